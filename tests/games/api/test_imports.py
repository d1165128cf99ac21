from games.imports.models import ImportedSolution
from tests.support.api import refusal
from tests.support.reference import solution

TEXT = f"#1 Ada\n{' '.join(solution())}\n#1 Bo\n5a 12\n"


def test_each_solution_is_judged_and_a_key_is_its_callers_own(ann, bo):
    body = {"text": TEXT, "key": "k"}
    won, illegal = ann.post("/imports", body).json()["solutions"]
    assert (won["result"], won["deal"], won["line"], won["refusal"]) == ("won", 1, solution(), None)
    assert (illegal["line"], "12" in illegal["refusal"]) == (["5a"], True)
    assert "Ada" in ann.client.get(won["link"]).text

    assert ann.post("/imports", body).json()["solutions"] == [won, illegal]
    assert bo.post("/imports", body).json()["solutions"][0]["link"] != won["link"]


def test_a_text_that_cannot_be_read_is_refused_and_stores_nothing(ann):
    assert refusal(ann.post("/imports", {"text": "5a 5b"})) == (400, "invalid")
    assert not ImportedSolution.objects.exists()
    assert ann.post("/imports", {"text": "5a 5b", "deal": 1}).status_code == 201

import jsonschema
import pytest
from django.core.management import call_command

from tests.support.engine import lobby, play, run_worker, running_race
from tests.support.reference import solution


def as_json_schema(node):
    """OpenAPI 3.0 has its own word for null, and leaves undeclared fields unremarked."""
    if isinstance(node, list):
        return [as_json_schema(each) for each in node]
    if not isinstance(node, dict):
        return node
    schema = {key: as_json_schema(value) for key, value in node.items()}
    if "properties" in schema:
        schema["additionalProperties"] = False
    return {"anyOf": [schema, {"type": "null"}]} if node.get("nullable") else schema


@pytest.fixture
def shown(ann, bo):
    """The codes of a lobby, a running race and a finished one, and the id of a won game."""
    running, done = running_race(ann.player, bo.player), running_race(ann.player)
    game_id = play(done, ann.player, ["1a", "undo", *solution()])
    run_worker()
    return [lobby(ann.player, deal=None), running, done], game_id


def test_the_document_is_valid_and_made_without_warnings(tmp_path):
    call_command("spectacular", validate=True, fail_on_warn=True, file=tmp_path / "schema.yaml")


def test_answers_are_as_the_document_says(ann, shown):
    document = ann.client.get("/api/schema").json()
    codes, game_id = shown
    examples = [
        ("/deals/{number}", "/deals/1", "200"),
        ("/deals/{number}", "/deals/0", "default"),
        ("/games/{game_id}", f"/games/{game_id}", "200"),
        ("/leaderboards/deals/{variant}/{number}", "/leaderboards/deals/freecell/1", "200"),
        *[("/races/{code}", f"/races/{code}", "200") for code in codes],
    ]
    for route, path, status in examples:
        content = document["paths"][f"/api/v1{route}"]["get"]["responses"][status]["content"]
        schema = content["application/json"]["schema"] | {"components": document["components"]}
        jsonschema.validate(ann.get(path).json(), as_json_schema(schema))


def test_the_document_says_that_a_deal_needs_64_bits(ann):
    schemas = ann.client.get("/api/schema").json()["components"]["schemas"]
    for component, name in ("Race", "deal"), ("Game", "deal"), ("Deal", "number"):
        assert schemas[component]["properties"][name]["format"] == "int64"

import csv
import io

import pytest

from tests.support.engine import age, guests, play, run_worker, running_race
from tests.support.reference import solution
from tests.support.tournaments import play_deal, tournament_on

pytestmark = pytest.mark.usefixtures("storage")


def rows_of(response, separator=","):
    assert response["Content-Disposition"].startswith("attachment")
    assert response.content.startswith(b"\xef\xbb\xbf")
    return [*csv.reader(io.StringIO(response.content.decode("utf-8-sig")), delimiter=separator)]


def test_a_races_file_has_everyone_in_order_with_numbers_as_the_language_writes_them(client):
    loser, winner, slow = guests("Åse", 'Bo, "the best"', "Cy")
    code = running_race(loser, winner, slow)
    age(code, 60_000)
    play(code, winner, solution())
    play(code, slow, [*solution()[:9], "resign"])
    play(code, loser, ["resign"])

    headings, *rows = rows_of(client.get(f"/r/{code}/results.csv"))
    assert headings[:4] == ["Player", "Rank", "Result", "Seconds"]
    assert [row[:3] for row in rows] == [
        ['Bo, "the best"', "1", "won"],
        ["Cy", "2", "gave up"],
        ["Åse", "3", "gave up"],
    ]
    [seat] = [s for s in client.get(f"/api/v1/races/{code}").json()["seats"] if s["time_ms"]]
    assert rows[0][3:] == [f"{seat['time_ms'] / 1000:.3f}", "100", str(len(solution())), ""]

    in_norwegian = client.get(f"/r/{code}/results.csv", headers={"Accept-Language": "nb"})
    assert rows_of(in_norwegian, ";")[1][2:4] == ["vant", rows[0][3].replace(".", ",")]


def test_a_name_stays_text_whichever_separator_the_spreadsheet_expects(client):
    risky = ["=1+1", "+47", "-2", "@SUM(A1)", "007", "1/2", "＝2+2", "May 5", "True"]
    code = running_race(*guests(*risky, "a;=1+1"))
    response = client.get(f"/r/{code}/results.csv")

    assert [row[0] for row in rows_of(response)[1:]] == [*(f"'{n}" for n in risky), "a;=1+1"]
    assert all(len(row) == 1 for row in rows_of(response, ";"))


def test_a_series_file_has_each_round(client):
    ann, bo = guests("Ann", "Bo")
    code = running_race(ann, bo, rounds=2)
    play(code, bo, solution())
    play(code, ann, ["resign"])
    run_worker()

    assert rows_of(client.get(f"/r/{code}/series.csv")) == [
        ["Player", "Rank", "Points", "Wins", "Round 1"],
        ["Bo", "1", "2", "1", "2"],
        ["Ann", "2", "1", "0", "1"],
    ]


def test_a_tournaments_file_goes_past_the_first_page_and_has_flagged_wins_on_request(client):
    cheat, winner, *others = guests("Cheat", "Winner", *(f"Pupil {n}" for n in range(25)))
    cup = tournament_on(winner, 1)
    play_deal(cup, cheat, solution(), seconds=0)
    play_deal(cup, winner, solution())
    for player in others:
        play_deal(cup, player, ["resign"])
    run_worker()

    _, *rows = rows_of(client.get(f"/tournaments/{cup.pk}/standings.csv"))
    assert (len(rows), rows[0][:3], rows[-1][2:5]) == (26, ["Winner", "1", "1"], ["0", "", "1"])
    _, first, *_ = rows_of(client.get(f"/tournaments/{cup.pk}/standings.csv?all=true"))
    assert (first[0], first[-1]) == ("Cheat", "flagged")

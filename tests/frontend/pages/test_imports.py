import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from pytest_django.asserts import assertContains, assertNotContains

from games.freecell.deals import deal
from games.imports.models import ImportedSolution
from games.models import Game
from server.accounts.models import Player
from tests.support.engine import guests, play, running_race
from tests.support.reference import solution

WIN = " ".join(solution())
BOARD = "\n".join(" ".join(column) for column in deal(1).columns)


def submit(client, **fields):
    return client.post("/import", fields, follow=True)


def test_an_import_can_be_watched_by_anyone_and_is_no_game(client):
    page = submit(client, text=f"#1 <b>Ada</b>\n{WIN.replace('v4', '')}")
    shared = Client().get(page.redirect_chain[0][0])
    recording = shared.context["recording"]
    assert [entry["move"] for entry in recording["history"]] == solution()
    assert recording["rules"] == {"variant": "freecell", "cells": 4, "autoplay": True}
    assert recording["layout"] == deal(1).to_data()
    assertContains(shared, "Wins in 80 moves.")
    assertNotContains(shared, "<b>Ada")
    assert (Game.objects.count(), Player.objects.count()) == (0, 0)


def test_a_failure_opens_where_it_went_wrong(client):
    page = submit(client, text="\n5a 5b\n6a", deal="1")
    assert page.redirect_chain[0][0].endswith("?move=2")
    assertContains(page, "Line 3, move 3 (6a): That cell already holds 6♣.")


def test_a_files_solutions_are_listed_in_order(client):
    content = f"#1 Åse\r\n{WIN} 1h\r\n#2\r\n1a".encode("utf-16")
    page = submit(client, file=SimpleUploadedFile("moves.txt", content))
    listed = [(row["title"], row["result"], row["notes"]) for row in page.context["solutions"]]
    assert listed == [
        ("FreeCell #1 Åse", "won", ["Moves left over after the win: 1."]),
        ("FreeCell #2", "unfinished", []),
    ]
    assertContains(page, "1 of 2 wins.")


def test_moves_that_name_cards_are_kept_by_their_piles(client):
    page = submit(client, text="#1 É–É\n6♣ to temp\n10♠ to empty pile")
    assert [entry["move"] for entry in page.context["recording"]["history"]] == ["5a"]
    assertContains(page, "É–É")
    assertContains(page, "Line 3, move 2 (10♠ to empty pile): No column is empty.")


def test_a_board_and_a_variant_can_be_given(client):
    assertContains(submit(client, text=WIN, board=BOARD), "Wins in 80 moves.")
    as_bakers = submit(client, text=WIN, board=BOARD, variant="bakers")
    assertContains(as_bakers, "It would pass as “FreeCell”.")


def test_the_rules_in_a_title_hold_unless_a_variant_is_chosen(client):
    page = submit(client, text="#1 [bakers, cells 2, autoplay off]\n5a", variant="")
    assert page.context["recording"]["rules"] == {
        "variant": "bakers",
        "cells": 2,
        "autoplay": False,
    }


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"text": ""}, "No moves were found."),
        ({"text": "#1\n5a 5x"}, "Line 2: “5x” is not a move."),
        ({"text": "5a", "deal": "0"}, "A deal is a whole number"),
        ({"text": "5a", "board": BOARD[3:]}, "The board is missing J♦."),
        (
            {"text": "5a", "board": BOARD.replace("TS", "TH")},
            "10♥ more than once, and is missing 10♠",
        ),
        ({"text": "#1\n5a TS"}, "“TS” is not a move."),
        ({"text": "5a", "board": BOARD, "deal": "1"}, "not both"),
        ({"text": "5a", "file": SimpleUploadedFile("moves.txt", b"5a")}, "not both"),
        ({"text": "#1\n" * 101}, "more than 100 solutions"),
        ({"text": "#1\n" + "5a " * 20_001}, "more than 20000 moves"),
        ({"text": "5a " * 340_000}, "more than 1 MB"),
    ],
)
def test_a_fault_is_explained_and_what_was_pasted_is_kept(client, fields, message):
    page = submit(client, **fields)
    assertContains(page, message)
    assertContains(page, f"{fields['text']}</textarea>")
    assert not ImportedSolution.objects.exists()


def test_a_huge_request_is_refused_unread_and_a_small_one_needs_its_token():
    strict = Client(enforce_csrf_checks=True)
    assertContains(submit(strict, text="5a " * 1_000_000), "more than 1 MB", status_code=413)
    assert submit(strict, text="#1\n5a").status_code == 403


@pytest.mark.parametrize("path", ["abcdefghijkl", "%00", "all/abcdefghijkl", "all/%00"])
def test_an_unknown_import_is_not_found(client, path):
    assert client.get(f"/import/{path}").status_code == 404


@pytest.mark.parametrize("form", ["json", "notation"])
def test_what_a_replay_saves_can_be_imported(client, form):
    (player,) = guests("3a 32 7b")
    game_id = play(running_race(player), player, ["1a", "undo", *solution()])
    saved = client.get(f"/replay/{game_id}/{form}").content
    page = submit(client, file=SimpleUploadedFile("saved", saved))
    assert [entry["move"] for entry in page.context["recording"]["history"]] == solution()
    assert "3a 32 7b" in page.context["solution"]["remark"]

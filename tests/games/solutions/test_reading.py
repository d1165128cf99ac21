import pytest

from games.freecell.deals import deal
from games.solutions import scanning
from games.solutions.faults import Fault, UnreadableError
from games.solutions.reading import Start, read_solutions
from games.solutions.text import MAX_BYTES, decode

PLAIN = "#1 Åse (2nd try)\n5a 5b 8h\n13v2 b2\n"
MOVES = ["5a", "5b", "8h", "13v2", "b2"]


def summary(text, given=None):
    return [
        (found.start.deal, found.remark, [str(written.move) for written in found.moves])
        for found in read_solutions(text, given)
    ]


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_however_a_file_was_saved_it_has_the_same_lines(encoding, line_end):
    text = decode(PLAIN.replace("\n", line_end).encode(encoding))
    assert summary(text) == [(1, "Åse (2nd try)", MOVES)]
    assert [written.line for written in read_solutions(text)[0].moves] == [2, 2, 2, 3, 3]


@pytest.mark.parametrize(
    "moves",
    [
        "5A 5B 8H 13V2 B2",
        "5a,5b, 8f,\n\n \n13v2;b2.",
        "\t5a\t5b\xa08F\u202f13v2 \u200bb2\x1a",
        '"5a","5b","8h"\n,,\n"13v2","b2",',
        "1. 5a 2. 5b\n3) 8h\n4. 13v2 5. b2",
        "Moves: 5a 5b (the hard part) 8h # or 8c\n# Now the run\n13v2 b2",
        "```\n> 5a 5b 8h\n> > 13v2 \x1b[32mb2\x1b[0m\n```",
    ],
)
def test_moves_are_read_as_people_write_them(moves):
    assert summary(f"#1\n{moves}") == [(1, "", MOVES)]


@pytest.mark.parametrize(
    "title",
    [
        "#11982 Ada",
        "# 11,982  Ada",
        "Game 11982 Ada",
        "GAME #11982: Ada",
        "FreeCell deal 11982 Ada",
        "#11 982 Ada",
        "Deal - 11982 Ada",
        "FreeCell-11982 Ada",
        "Game +11982 Ada",
    ],
)
def test_a_title_names_the_deal(title):
    assert summary(f"{title}\n5a") == [(11982, "Ada", ["5a"])]


def test_each_title_begins_a_solution():
    assert summary("# My collection\n#1 Ada\n5a\n\ufeffGame 2\n\n6b 7c\n#3 none yet") == [
        (1, "Ada", ["5a"]),
        (2, "", ["6b", "7c"]),
        (3, "none yet", []),
    ]


def test_prose_is_passed_over_and_remembered():
    [found] = read_solutions("#1\nHere is my best try:\n5a\nRegards, Ada")
    assert (len(found.moves), found.skipped_lines) == (1, [2, 4])


def test_a_board_above_the_moves_is_their_start():
    columns = "\n".join(" ".join(column) for column in deal(617).columns)
    [found] = read_solutions(f"{columns}\n8a 2c\n")
    assert (found.start, len(found.moves)) == (Start(deal(617)), 2)


def test_moves_that_look_like_cards_are_moves():
    assert summary("#1\n2c 3d\n8h ah") == [(1, "", ["2c", "3d", "8h", "ah"])]


def test_a_given_deal_serves_the_solutions_that_name_none():
    assert summary("5a\n#2\n6b", Start.of_deal(1)) == [(1, "", ["5a"]), (2, "", ["6b"])]


def test_a_given_deal_outranks_the_titles_if_nothing_else_needs_it():
    same, other = read_solutions("#1\n5a\n#2\n6b", Start.of_deal(1))
    assert (same.is_on_another_deal, other.is_on_another_deal, other.start.deal) == (False, True, 1)


@pytest.mark.parametrize(
    ("text", "fault", "line", "word"),
    [
        ("", Fault.NO_MOVES, None, None),
        ("Dear all,\n# nothing", Fault.NO_MOVES, None, None),
        ("\n5a 5b", Fault.NO_DEAL, 2, None),
        ("Deal -2\n5a", Fault.NO_SUCH_DEAL, 1, "-2"),
        ("#1\n5a\n#-1 Ada\n5a", Fault.NO_SUCH_DEAL, 3, "-1"),
        ("Game: −2\n5a", Fault.NO_SUCH_DEAL, 1, "−2"),
        ("Game #–2\n5a", Fault.NO_SUCH_DEAL, 1, "–2"),
        ("#2.5\n5a", Fault.NO_SUCH_DEAL, 1, "2.5"),
        ("1:5a5b5c5db28ba87ab7x8", Fault.NOT_A_MOVE, 1, "5a5b5c5db28ba87ab7x8"),
        ("#0\n5a", Fault.NO_SUCH_DEAL, 1, "0"),
        (f"#{'9' * 5000}\n5a", Fault.NO_SUCH_DEAL, 1, "9" * 50),
        ("#1\n5a\n\n5b 9c", Fault.NOT_A_MOVE, 4, "9c"),
        ("#1\n5x", Fault.NOT_A_MOVE, 2, "5x"),
        ("#1\n13v0", Fault.NOT_A_MOVE, 2, "13v0"),
        ("#1\n5a and then more", Fault.NOT_A_MOVE, 2, "and"),
        ("#1\nMove a card to stack 8", Fault.NOT_A_MOVE, 2, "Move a card to stack 8"),
        ("#1\n5a\nKS QD ten", Fault.NOT_A_CARD, 3, "ten"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_fault_names_its_line_and_its_cause(text, fault, line, word):
    with pytest.raises(UnreadableError) as raised:
        read_solutions(text)
    error = raised.value
    assert (error.fault, error.line, error.details.get("word")) == (fault, line, word)


def test_one_byte_over_the_limit_is_refused():
    assert len(decode(b" " * MAX_BYTES)) == MAX_BYTES
    with pytest.raises(UnreadableError) as raised:
        decode(b" " * (MAX_BYTES + 1))
    assert raised.value.fault is Fault.TOO_LARGE


@pytest.mark.parametrize(
    ("text", "remark"),
    [
        ("#1 5a 5b 8h 13v2 b2", ""),
        ("Game 1: 5a\n5b 8h 13v2 b2", ""),
        ('"#1","5a","5b","8h","13v2","b2"', ""),
        ("#1,Ada,5a,5b,8h,13v2,b2", "Ada"),
        ("#1 Ada (12 13 14) 5a 5b 8h\n13v2 b2", "Ada (12 13 14)"),
        ("#1 AB\n5a 5b 8h 13v2 b2", "AB"),
    ],
)
def test_moves_may_begin_on_the_titles_line(text, remark):
    assert summary(text) == [(1, remark, MOVES)]


@pytest.mark.parametrize(
    "title",
    [
        "Solution to game #2",
        "Solution for #2:",
        "Microsoft FreeCell Game #2",
        "FreeCell 2",
        "MS #2",
        "No. 2",
        "Subject: Re: Game 2",
        "## Game 2",
        "**Game 2**",
        "Spill nr. 2",
    ],
)
def test_any_usual_title_parts_two_solutions(title):
    assert summary(f"#1\n5a\n{title}\n6b") == [(1, "", ["5a"]), (2, "", ["6b"])]


@pytest.mark.parametrize(
    "stray",
    [
        "Game 1 is easy.",
        "#11982 is impossible",
        "# 2024 solutions",
        "1998-03-12",
        "12 March 1998",
        "45 moves",
        "Al",
        "J. R.",
        "As to your question, see below",
        "Cell: 555-0100",
        "Home: Oslo",
        "*****",
        "1 - 1000",
        "done",
        "!",
        ":-)",
    ],
)
def test_a_stray_line_changes_no_solution(stray):
    text = f"{stray}\n#1\n5a\n{stray}\n#2\n6b\n{stray}"
    assert summary(text) == [(1, "", ["5a"]), (2, "", ["6b"])]


@pytest.mark.parametrize(
    "moves",
    [
        "5a 5b 8h 13v2 b2 done",
        "5a 5b 8h 13v2 b2!",
        "5-a 5-b [the key move] 8->h 13v2 b2 !",
        "#11982 is impossible, unlike this\n5a 5b 8h 13v2 b2",
    ],
)
def test_comments_beside_the_moves_are_left_out(moves):
    assert summary(f"#1\n{moves}") == [(1, "", MOVES)]


def test_a_column_of_numbers_is_not_read_as_moves():
    numbered = "\n".join(f"{number}\t{move}" for number, move in enumerate(MOVES * 3, start=1))
    assert summary(f"#1\n{numbered}") == [(1, "", MOVES * 3)]
    assert len(summary("#1\n" + "5a\t5b\n" * 6 + "13\t8h")[0][2]) == 14


@pytest.mark.parametrize(
    ("text", "fault", "line"),
    [
        ("#1 5a 5x 8h", Fault.NOT_A_MOVE, 1),
        ("#1 5x 5a 5y 8h 5b 5c", Fault.NOT_A_MOVE, 1),
        ("#1\n5a la 8h", Fault.NOT_A_MOVE, 2),
        ("#1\n5a\n5b8h13b2", Fault.NOT_A_MOVE, 3),
        ("#1\nMove a card from stack 2 to freecell 4", Fault.TOO_MANY_CELLS, 2),
    ],
)
def test_a_misprint_is_never_passed_over(text, fault, line):
    with pytest.raises(UnreadableError) as raised:
        read_solutions(text)
    assert (raised.value.fault, raised.value.line) == (fault, line)


def test_a_count_after_the_number_is_no_part_of_it():
    assert summary("#617 100 moves\n5a") == [(617, "100 moves", ["5a"])]


@pytest.mark.parametrize(
    "text",
    ["1:5a5b5c5db28ba87ab758", "#1 5A5B5C5DB28BA87AB758", "Game 1\n5a5b5c5db28ba87a\nb758"],
)
def test_moves_may_be_run_together(text):
    assert summary(text) == [(1, "", ["5a", "5b", "5c", "5d", "b2", "8b", "a8", "7a", "b7", "58"])]


@pytest.mark.parametrize("line", ["Column 1:", "1 2 3 4 5 6 7 8 ", "KS QD"])
def test_lines_that_could_begin_a_board_are_read_a_few_times_each(line, monkeypatch):
    read, is_row_of_cards = [], scanning.is_row_of_cards
    monkeypatch.setattr(
        scanning, "is_row_of_cards", lambda line: read.append(line) or is_row_of_cards(line)
    )
    with pytest.raises(UnreadableError):
        read_solutions(f"{line}\n" * 300)
    assert len(read) < 5 * 300

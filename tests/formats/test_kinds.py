"""Five habits of other people's records, in every format that can have them."""

import pytest

from fireflies import Hive, Result
from fireflies.formats import AnnotatedGame, find
from fireflies.formats.naming import read_game_string
from fireflies.formats.record import timeline_of
from fireflies.log import Finding
from tests.formats.samples import (
    MOVES,
    OPENING,
    fault,
    game_string,
    numbered,
    record,
    report,
    reports,
    sgf,
)
from tests.support import ROOT

CASES = ROOT / "tests/formats/cases"
TYPE = '[GameType "Base"]\n'


# hivegame.com's types in HOP


@pytest.mark.parametrize("letters", ["", "m", "l", "p", "ml", "lp", "mp", "mlp"])
def test_each_type_of_hop(letters):
    game_type = f"Base+{letters.upper()}".rstrip("+")
    for spelt in game_type.lower(), game_type, "+".join(["base", *letters[::-1]]):
        assert Hive.from_position(f"{spelt},Qq,w")[0].type == game_type
        assert record(f'[FEN "{spelt},Qq,w"]\n1. wA1 -wQ').game.type == game_type


@pytest.mark.parametrize("spelt", ["base+mm", "base+q", "base+Ml", "ultimate+m"])
def test_unequal_sides_are_still_refused(spelt):
    assert fault(f'[FEN "{spelt},Qq,w"]')[0] == "unsupported"


# A forced pass left out

# White's Beetle covers Black's Ant, and Black's Queen is shut in: Black can only pass, twice.
SHUT_IN = [
    *("wB1", "bA1 wB1-", "wS1 -wB1", "bQ bA1-", "wS2 wS1\\", "bQ bA1\\", "wQ wS2\\", "bQ wB1\\"),
    "wB1 bA1",
]
GOING_ON = ["wS1 /wQ", "wA1 -wS1"]
WHOLE = [*SHUT_IN, "pass", GOING_ON[0], "pass", GOING_ON[1]]
SGF = (CASES / "forced-pass-left-out.sgf").read_text("utf-8")


def clauses(found):
    return [(note.ply, note.clause) for note in found.notes]


@pytest.mark.clause("H19")
@pytest.mark.parametrize(
    "text",
    [
        game_string(SHUT_IN + GOING_ON),
        game_string(WHOLE).replace(";pass", ""),
        TYPE + numbered(SHUT_IN + GOING_ON),
        TYPE + "".join(f"{n}. {move}\n" for n, move in enumerate(WHOLE, 1) if move != "pass"),
        TYPE + "".join(f"{n // 2 + 1}. {m}\n" for n, m in enumerate(WHOLE) if m != "pass"),
        SGF.replace("\n)", "\n; P0[31 movedone W wA1 K 10 -wS1]\n)"),
    ],
)
def test_forced_passes_are_put_back(text):
    found = record(text)
    assert (found.report.ok, found.plies) == (True, record(game_string(WHOLE)).plies)
    assert clauses(found.report) == [(10, "H19"), (12, "H19")]
    assert "Black had no move" in found.report.notes[0].message
    assert found.report.strict().verdict == "illegal"


def test_the_engine_and_the_search_count_the_pass():
    assert read_game_string(game_string(SHUT_IN + GOING_ON))[1] == WHOLE
    [found] = find(game_string(WHOLE[:11]), CASES / "forced-pass-left-out.sgf")
    assert found.ply == 11


def test_a_pass_is_put_back_in_a_side_line():
    found = record(f"{TYPE}{numbered(SHUT_IN)} (9. wB1 bA1 wS1 /wQ)")
    [side] = found.annotated().end().side_lines
    assert [(node.ply, node.text[:4]) for node in side.main_line()] == [(10, "pass"), (11, "wS1 ")]
    assert clauses(found.report) == [(10, "H19")]


def test_a_pass_that_is_put_back_is_told_at_the_line_of_the_next_move():
    found = record(f"{TYPE}{numbered(SHUT_IN)}(9. wB1 bA1\nwS1 /wQ)\nwS1 /wQ\n")
    said = "Black had no move, and the record leaves out the pass, which is counted here"
    assert found.report.notes == (
        Finding(10, 13, "H19", said),
        Finding(10, 12, "H19", f"in a side line, {said}"),
    )
    [side] = timeline_of(found).items[8].side_lines
    assert [(item.number, item.spelling) for item in side] == [
        (9, "wB1 bA1"),
        (10, "pass"),
        (11, "wS1 /wQ"),
    ]


def test_a_pass_is_put_back_before_a_throw_of_the_passers_piece():
    # Black's Queen is shut in, but White's Pillbug may lift it out.
    found = record('[FEN "Base-P_1A1A2.Pq.1QG1_b9"]\nbQ -wP')
    assert (found.report.ok, found.report.plies, found.actions[0]) == (True, 2, "pass")


@pytest.mark.parametrize(
    ("moves", "ply", "notes"),
    [
        ([*MOVES[:3], "wA1 -wQ"], 4, []),  # Black had a move
        ([*SHUT_IN, "bQ bA1-"], 10, []),  # Black tries one
        ([*SHUT_IN, "wQ bA1-"], 11, [(10, "H19")]),  # White's move is illegal in its own turn
    ],
)
def test_only_the_pass_is_forgiven(moves, ply, notes):
    found = report(game_string(moves))
    assert (found.verdict, found.findings[0].ply, clauses(found)) == ("illegal", ply, notes)


@pytest.mark.parametrize("more", [1, 2])
def test_whoever_is_to_move_resigns(more):
    text = f'{TYPE}[Result "1-0"]\n{numbered(SHUT_IN + GOING_ON[:more])}resigns'
    found = record(text)
    assert (found.report.ok, found.result) == (True, Result((0,), "resignation"))
    assert fault(f"{text}\nwG1 -wS1")[2:] == (10 + 2 * more, "H22")


def test_a_bare_done_after_a_pass_left_out_is_a_pass():
    found = report(SGF.replace("\n)", "\n; P1[31 Done]\n)"))
    assert (found.ok, found.plies, clauses(found)) == (True, 12, [(10, "H19")])


def test_a_wrong_number_before_the_pass_is_still_told():
    found = report(TYPE + numbered(SHUT_IN + GOING_ON[:1]).replace("3. ", "7. "))
    assert clauses(found) == [(None, "format"), (10, "H19")]


# Tables with no headings

ONE, TWO, THREE = (game_string(MOVES[:plies]).strip() for plies in (1, 2, 3))


@pytest.mark.parametrize("delimiter", ["\t", ",", ", ", "|", "| "])
@pytest.mark.parametrize(
    "rows",
    [
        [[ONE, "bS1 wS1-"], [TWO, "wQ -wS1;wQ /wS1"], [THREE, "pass"]],
        [[ONE, "3", "bS1 wS1-", ".5"], [TWO, "2", "wQ -wS1", "1"], [THREE, "", "", ""]],
        [[ONE], [TWO, "wQ -wS1"], [THREE, "Ann"]],
        [[ONE, ""], [TWO, "wQ -wS1"], [THREE, "bQ bS1-"]],
        [[f'"{game}"', '"wQ;wA1"'] for game in (ONE, TWO, THREE)],
        [["wS1;wG1", game] for game in (ONE, TWO, THREE)],
        [["7", game, "wS1;wG1"] for game in (ONE, TWO, THREE)],
    ],
)
def test_moves_in_other_cells_are_no_part_of_the_game(rows, delimiter):
    found = reports("".join(delimiter.join(row) + "\n" for row in rows))
    assert [(r.ok, r.plies, r.notes) for r in found] == [(True, n, ()) for n in (1, 2, 3)]


@pytest.mark.parametrize(
    "line",
    [
        THREE.replace("wQ -", "wQ\t-"),
        THREE.replace("bS1 wS1", "bS1\twS1"),
        THREE.replace(";wQ", "\t;wQ"),
    ],
)
def test_a_tab_within_a_game_cuts_nothing_off(line):
    assert [(r.ok, r.plies) for r in reports(f"{line}\n{line}")] == [(True, 3)] * 2


def test_a_comma_for_a_semicolon_cuts_nothing_off():
    line = THREE.replace(";wQ", ",wQ")
    assert [r.verdict for r in reports(f"{line}\n{line}")] == ["unreadable"] * 2


# Moves numbered from a set-up's turn

WHITE_FIRST, BLACK_FIRST = "{}wA1 -wQ {}bA1 bQ- {}wB1 -wA1", "{}bA1 bQ- {}wA1 -wQ {}bB1 bA1-"


@pytest.mark.parametrize(
    ("fen", "numbers", "fits"),
    [
        *(("Base_QG1s1q_w7", n, True) for n in ["1 2 3", "1 - 2", "7 - 8", "7 7 8", "13 14 15"]),
        *(("Base_QG1s1q_b7", n, True) for n in ["1 2 3", "1 2 -", "7 8 -", "7 8 8", "14 15 16"]),
        *(("base,QGsq,w", n, True) for n in ["3 - 4", "5 6 7", "20 - 21"]),
        *(("base,QGsq,b", n, True) for n in ["3 4 -", "6 7 8"]),
        *(("Base_QG1s1q_w7", n, False) for n in ["6 - 7", "7 - 9", "7 - 7", "13 13 14", "1 - 8"]),
        ("base,QGsq,w", "3 - 6", False),
    ],
)
def test_numbers_after_a_set_up(fen, numbers, fits):
    moves = BLACK_FIRST if fen.rstrip("7").endswith("b") else WHITE_FIRST
    moves = moves.format(*("" if n == "-" else f"{n}. " for n in numbers.split()))
    found = report(f'[FEN "{fen}"]\n{moves}')
    assert (found.ok, found.plies, len(found.notes)) == (True, 3, 0 if fits else 1)


# Signs. The numbers are those of the PGN standard's table of glyphs.

SIGNS = {"=": 10, "∞": 13, "⩲": 14, "+=": 14, "+/=": 14, "⩱": 15, "=+": 15, "±": 16, "+/-": 16}
SIGNS |= {"∓": 17, "-/+": 17, "+-": 18, "+\N{MINUS SIGN}": 18, "-+": 19, "\N{EN DASH}+": 19, "□": 7}


@pytest.mark.parametrize("gap", ["", "?! "])
@pytest.mark.parametrize("sign", SIGNS)
def test_a_sign_is_a_mark(sign, gap):
    moves = MOVES[:6]
    marked = [move + gap + sign for move in moves]
    marks = (*gap.split(), f"${SIGNS[sign]}")
    for text in TYPE + numbered(marked), TYPE + " ".join(marked) + " *", game_string(marked):
        found = record(text)
        assert (found.spellings, found.report.notes) == (tuple(moves), ())
        assert [node.marks for node in found.annotated().main_line()] == [marks] * 6


@pytest.mark.parametrize("sign", ["±", "∓", "∞"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_sign_in_a_very_short_file(sign, encoding):
    text = f"1. wS1{sign} 2. bS1 wS1-{sign}".encode(encoding)
    assert record(text).annotated().end().marks == (f"${SIGNS[sign]}",)


def test_signs_among_comments_and_side_lines():
    found = record(TYPE + "1. wS1\n{Slow.} ± (1. wG1 =) 2. bS1 wS1- (∞) {Even.}\n")
    assert [(node.text, node.marks, node.comment) for node in found.annotated().walk()][1:] == [
        ("wS1", ("$16",), "Slow."),
        ("bS1 wS1-", ("$13",), "Even."),
        ("wG1", ("$10",), ""),
    ]


def test_sgf_judges_a_position_by_a_property():
    text = sgf(*OPENING).replace("P1[1 ", "GW[1]P1[1 ").replace("P0[2 ", "GB[2]P0[2 ")
    marks = [node.marks for node in record(text).annotated().main_line()]
    assert marks == [(), ("$16",), ("$19",), ()]


def test_a_node_takes_a_sign():
    assert AnnotatedGame(Hive()).add("wS1", marks="⁉ ±").marks == ("!?", "$16")


def test_a_record_whose_encoding_is_mistaken_is_told_to_use_utf_8():
    [finding] = report('[White "Ðœ€"]\n1. wS1'.encode("cp1252")).findings
    assert finding.message.endswith("its encoding could not be told: save it as UTF-8")

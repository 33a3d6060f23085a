"""BoardSpace's SGF."""

import pytest

from fireflies import Result
from fireflies.formats.sgf import winners_in
from tests.formats.samples import MOVES, OPENING, SGF, UHP, fault, record, report, reports, sgf


def test_what_is_kept():
    found = record(SGF.replace('P1[id "Zoë"]', r'P1[id "Zoë"]P1[ranking 1500]PC[a \] (b]'))
    assert found.meta == {
        "date": "1 May 2024",
        "event": "Spring Open",
        "site": "a ] (b",
        "result_text": "Game won by Zoë",
        "black_ranking": "1500",
    }


@pytest.mark.parametrize(
    "turn",
    [
        ["0 pick w 1 A1", "0 dropb a1 N 14 .", "0 done"],
        ["0 pick w 1 A1", "0 pdropb wa1 N 14 bQ-", "0 done"],
        ["0 move W A1 N 14 wQ\\", "0 done"],
        ["0 pick W 2 wG1", "0 drop W 2 wG1 Rack", "0 PMoveDone W wA1 N 14 ."],
        ["0 dropb wA1 L 13 .", "0 pickb L 13 wA1", "0 dropb wA1 N 14 .", "0 done"],
        ["0 dropb wG1 L 13 .", "0 pick W 1 wA1", "0 dropb wA1 N 14 .", "0 reset", "0 done"],
        ["0 pickb M 13 wQ", "0 dropb wQ M 13 .", "0 movedone W wA1 N 14 ."],
        ["0 resign", "0 resign", "0 movedone W wA1 N 14 ."],
        ["0 offerdraw", "0 done", "1 declinedraw", "1 done", "0 movedone W wA1 N 14 ."],
    ],
)
def test_a_turn_is_what_stands_at_done(turn):
    found = record(sgf(*OPENING, *turn))
    assert (found.actions, found.result) == (record(UHP).actions[:5], None)
    assert (found.report.ok, found.report.notes) == (True, ())


def test_an_old_name_has_the_colour_of_the_piece_that_was_picked_up():
    commands = [
        *("0 movedone W P N 13 .", "1 movedone B A1 O 13 .", "0 movedone W Q M 13 ."),
        *("1 movedone B Q P 13 .", "0 movedone W A1 L 13 .", "1 movedone B Q O 12 ."),
        *("0 movedone W B1 K 13 .", "1 movedone B Q N 12 .", "0 movedone W B2 J 13 ."),
        *("1 movedone B B1 P 13 .", "0 pickb N 12 q", "0 dropb q N 14 .", "0 done"),
    ]
    found = record(sgf(*commands, variant="Hive-P"))
    assert (found.report.ok, found.state.cell_of("bQ")) == (True, (0, -1))


@pytest.mark.parametrize(
    "cells",
    [
        ["A -1", "B -1", "1A -1", "C -1"],
        ["1Z 30", "2Z 30", "Z 30", "3Z 30"],
        ["Z 26", "A 26", "Y 26", "B 26"],  # over the joined edge of the old board
    ],
)
def test_columns_at_the_edges(cells):
    commands = [f"{' '.join(c.split()[:4])} {at} ." for c, at in zip(OPENING, cells, strict=True)]
    assert record(sgf(*commands)).actions == tuple(MOVES[:4])


@pytest.mark.parametrize("commands", [["0 done"], ["0 pass", "0 done"], ["0 PassDone"]])
def test_passes(commands):
    assert fault(sgf(*OPENING, *commands)) == ("illegal", 6, 5, "H19")


def test_a_move_after_the_end_is_found_behind_a_done_or_a_resignation():
    late = SGF.replace(";\nP0[time", "; P1[17 Done]\n; P1[18 movedone B bG2 U 13 bG1-]\n;\nP0[time")
    assert fault(late)[2:] == (14, "H20")
    resigned = SGF.replace("; P0[6 ", "; P0[6 Resign]; P0[6 Done]\n; P0[6 ")
    assert report(resigned).findings[0].message == "the match is over: it ended by resignation"


def test_a_done_after_the_end_is_no_pass():
    assert report(SGF.replace(";\nP0[time", "; P1[17 Done]\nP0[time")) == report(SGF)


@pytest.mark.parametrize(
    ("commands", "result"),
    [
        (["0 Resign", "0 Done"], Result((1,), "resignation")),
        (["1 resign"], Result((0,), "resignation")),
        (["0 dropb wA1 N 14 .", "0 Resign", "0 Done"], Result((1,), "resignation")),
        (["0 OfferDraw", "0 Done", "1 AcceptDraw", "1 Done"], Result((), "agreement")),
        (["1 WinOnTime"], Result((1,), "timeout")),
    ],
)
def test_endings_off_the_board(commands, result):
    found = record(sgf(*OPENING, *commands))
    assert (found.report.ok, found.report.plies, found.result) == (True, 4, result)
    assert found.to_match().result == result


@pytest.mark.parametrize(
    ("commands", "plies", "said"),
    [
        (["0 dropb wA1 N 14 ."], 4, "no Done confirms it"),
        (["0 dropb wA1 N 14 .", "1 movedone B bA1 Q 13 ."], 6, "the game went on from it"),
        (["0 move W wA1 N 14 .", "0 movedone W wG1 N 14 ."], 5, "another was made before Done"),
        (["1 done"], 4, "it is the other player's turn"),
        (["1 movedone W wA1 N 14 ."], 5, "P1 makes this move, but it is P0's turn"),
        (["0 movedone W wA3 N 14 ."], 5, "wA3 was placed out of number order, and is called wA1"),
    ],
)
def test_what_is_forgiven_is_told(commands, plies, said):
    found = report(sgf(*OPENING, *commands))
    [note] = found.notes
    assert (found.ok, found.plies, note.line) == (True, plies, 6)
    assert said in note.message


def test_whoever_starts_is_white():
    commands = ["1 Start P1", "1 movedone B S1 N 13 .", "0 movedone W S1 O 13 .", "1 resign"]
    found = record(sgf(*commands))
    assert (found.actions, found.players) == (tuple(MOVES[:2]), ("bob", "ann"))
    assert found.result == Result((1,), "resignation")
    assert "colours are exchanged" in found.report.notes[0].message


def test_only_the_main_line_is_read():
    text = SGF.replace("; P0[6", "(; P0[6").replace("\n)", "\n)(; P0[6 pass]; P0[7 done]))")
    found = report(text)
    assert (found.ok, found.plies) == (True, 13)
    assert "variations" in found.notes[0].message


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (SGF.replace("won by Zoë", "won by José"), ("tampered", 6, None, "result")),
        (SGF.replace("wQ M 13", "wQ Q 13"), ("illegal", 15, 3, "H2")),
        (SGF.replace("wQ M 13", "wQ2 M 13"), ("illegal", 15, 3, "H1")),
        (sgf(*OPENING[:2], "0 resign", "0 done", OPENING[2]), ("illegal", 6, 3, "H22")),
        (sgf("0 Start P0", OPENING[1]), ("illegal", 3, 1, "H1")),
        (SGF.replace("wQ M 13", "wQ M"), ("unreadable", 15, None, "format")),
        (SGF.replace("6 movedone", "6 fly"), ("unreadable", 15, None, "format")),
        (SGF.replace("P0[6", "P7[6"), ("unreadable", 15, None, "format")),
        (SGF.replace("-wS1]", "-wS1"), ("unreadable", 15, None, "format")),
        (SGF.replace("; P0[6", "oops ; P0[6"), ("unreadable", 15, None, "format")),
        (SGF.replace("\n)\n", ""), ("unreadable", 28, None, "format")),
        (SGF.replace("SU[hive-plm 2 0 101]", ""), ("unreadable", 9, None, "format")),
        (SGF.replace("GM[27]", "GM[1]"), ("unsupported", 2, None, "format")),
        (SGF.replace("hive-plm", "hive-ultimate"), ("unsupported", 3, None, "format")),
        (sgf(*OPENING, "0 edit", "0 dropb wA1 N 14 ."), ("unsupported", 7, None, "format")),
        (sgf(*OPENING, "0 swap"), ("unsupported", 6, None, "format")),
    ],
)
def test_faults(text, expected):
    assert fault(text) == expected


def test_several_games_keep_their_lines():
    found = reports(f"{SGF}Round two\n{sgf(*OPENING, '0 done')}{SGF.replace(chr(10), '')}")
    assert [(r.game, r.verdict, r.plies) for r in found] == [
        (1, "ok", 13),
        (2, "illegal", 4),
        (3, "ok", 13),
    ]
    assert (found[1].notes[0].line, found[1].findings[0].line) == (30, 36)


@pytest.mark.parametrize(
    ("sentence", "players", "winners"),
    [
        ("Game won by ann", ("anna", "ann"), (1,)),
        ("Game won by won", ("by", "won"), (1,)),
        ("ann hat gewonnen", ("ann", "bob"), (0,)),
        ("bob获胜", ("ann", "bob"), (1,)),
        ("Partie gagnée par Dumbot", ("Dumbot0", "bob"), (0,)),
        ("Partida ganada por invitado1476", ("ann", "guest"), (1,)),
        ("The game is a draw", ("draw", "a"), ()),
        ("La partida finaliza en empate", ("en", "bob"), ()),
        ("W+Resign", ("ann", "bob"), (0,)),
        ("Game won by guest.cy", ("guest", "guest.di"), None),
        ("Game won by Dumbot", ("Dumbot0", "Dumbot1"), None),
        ("Game won by cy", ("ann", None), None),
        ("ann left", ("ann", "bob"), None),
    ],
)
def test_result_sentences(sentence, players, winners):
    assert winners_in(sentence, players) == winners

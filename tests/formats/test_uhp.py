"""Game strings, and the judging that all foreign records share."""

import json

import pytest

from fireflies import FailedAudit, Hive, Match, Result, UnreadableRecord
from fireflies.log import Finding, limits
from tests.formats.samples import (
    MOVES,
    THRICE,
    UHP,
    fault,
    game_string,
    played,
    record,
    report,
    reports,
)
from tests.log.helpers import rechained, text_of
from tests.log.signed import ANN, do, sign

# The Firefly takes two steps along the top of the hive, which only `written` lets it (FW1).
CLIMB = ["wQ", "bQ wQ-", "wF1 -wQ", "bA1 bQ-", "wF1 bQ"]


def notes(text):
    return [(note.ply, note.clause) for note in report(text).notes]


def test_each_line_is_a_game_and_a_bad_one_stops_no_other():
    text = f"{UHP}\nBase;oops\nand\nmore\nBase\n# done\n{game_string(['wS1', 'pass'])}"
    assert [(r.game, r.verdict, [f.line for f in r.findings]) for r in reports(text)] == [
        (1, "ok", []),
        (2, "unreadable", [3]),
        (3, "unreadable", [4]),
        (4, "ok", []),
        (5, "illegal", [8]),
    ]


@pytest.mark.parametrize("line", ['"{}"', "{};", "{} # a loss", "{};;;"])
def test_as_spreadsheets_and_people_leave_it(line):
    assert record(line.format(UHP.strip())).actions == record(UHP).actions


def test_an_illegal_game_is_a_record_up_to_its_fault():
    text = game_string([*MOVES[:4], "wS1 bQ-", *MOVES[5:]])
    found = record(text)
    assert fault(text) == ("illegal", 1, 5, "H7")
    assert (found.actions, found.report.plies, found.result) == (tuple(MOVES[:4]), 4, None)
    assert found.state == played(found.game, MOVES[:4]).state
    with pytest.raises(FailedAudit, match="pinned"):
        found.to_match()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (game_string(["wS1", "bX1 wS1-"]), ("unreadable", 1, 2, "format")),
        (game_string(["wS1", "", "bS1 wS1-"]), ("unreadable", 1, 2, "format")),
        (game_string(["wS1", "bS3 wS1-"]), ("illegal", 1, 2, "H1")),
        (game_string(["wS3"]), ("illegal", 1, 1, "H1")),
        (game_string(["wM"]), ("illegal", 1, 1, "H1")),
        (game_string([*MOVES, "pass"]), ("illegal", 1, 14, "H20")),
        (game_string([], game_type="Base+MLPD"), ("unsupported", 1, None, "format")),
        (game_string([], game_type="Base+F:other"), ("unsupported", 1, None, "format")),
        (game_string([], game_type="Bass"), ("unreadable", 1, None, "format")),
        (game_string(MOVES, "WhiteWins"), ("tampered", 1, None, "result")),
        (game_string(MOVES, "Draw"), ("tampered", 1, None, "result")),
        (game_string(MOVES, "InProgress"), ("tampered", 1, None, "result")),
        (game_string(MOVES[:-1], "BlackWins"), ("tampered", 1, None, "result")),
    ],
)
def test_faults(text, expected):
    assert fault(text) == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (game_string(["wS1", "bS3 wS1-"]), "there is no bS3 in the box"),
        (
            game_string(MOVES, "WhiteWins"),
            "the record states WhiteWins, but the board is BlackWins",
        ),
        ('[Result "1-0"]\n1. wS1\n0-1\n', "the record states both WhiteWins and BlackWins"),
    ],
)
def test_what_a_finding_says(text, message):
    assert [finding.message for finding in report(text).findings] == [message]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (game_string([], game_type="Base+MLPD"), "'Base+MLPD' has an expansion other than M, L,"),
        (game_string([], game_type="Base+F:other"), "there is no Firefly rule set 'other'"),
        (game_string([], game_type="Bass"), "'Bass' is no"),
        (f'[White "{"x" * 1001}"]\n1. wS1\n', "a player's name"),
    ],
    ids=["expansion", "rule set", "type", "name"],
)
def test_why_no_game_can_be_started(text, cause):
    assert report(text).findings[0].message.startswith(cause)


def test_an_impossible_set_up_is_told_at_its_line():
    found = report('[Event "Open"]\n[FEN "Base_QxA1q_b"]\n')
    cause = "its position is impossible: wA1 cannot get on top of the hive (H14)"
    assert (found.verdict, found.findings) == ("unreadable", (Finding(None, 2, "format", cause),))


def test_an_unreadable_move_is_an_error_to_read():
    with pytest.raises(UnreadableRecord, match="line 2: 'bX1' is no Hive move"):
        record("\n" + game_string(["wS1", "bX1"]))


def test_a_turn_that_the_moves_do_not_lead_to_is_noted():
    [note] = report("Base;InProgress;White[9];wS1").notes
    assert note.message == "the record states the turn White[9], but its moves lead to Black[1]"


@pytest.mark.clause("H4")
def test_a_first_turn_queen_is_a_note():
    text = game_string(["wS1", "bQ wS1-"])
    assert (report(text).ok, notes(text)) == (True, [(2, "H4")])
    assert report(text).notes[0].message == "a Queen was placed on a first turn"
    assert record(text).game == Hive(firefly=None, queen_first=True)
    assert report(text).strict().verdict == "illegal"


@pytest.mark.clause("H21")
@pytest.mark.parametrize("more", [[], [r"wQ \wS1"]])
def test_play_to_or_past_a_third_repetition_is_a_note(more):
    text = game_string(THRICE + more)
    assert (report(text).ok, report(text).status, notes(text)) == (
        True,
        "InProgress",
        [(12, "H21")],
    )
    assert record(text).result is None


@pytest.mark.parametrize(
    ("more", "sequel"), [([], "the record states no draw"), ([r"wQ \wS1"], "play went on")]
)
def test_the_note_on_a_repetition_has_the_line_of_its_ply(more, sequel):
    text = "\n".join(['[GameType "Base"]', *THRICE, *more])
    message = f"a position occurred for the third time, and {sequel}"
    assert report(text).notes == (Finding(12, 13, "H21", message),)


@pytest.mark.clause("H21")
def test_a_draw_by_repetition():
    found = record(game_string(THRICE, "Draw"))
    assert (found.report.status, found.report.notes) == ("Draw", ())
    assert found.result == Result((), "repetition")


@pytest.mark.parametrize("moves", [[], MOVES[:4], THRICE[:-1]])
def test_draw_on_an_unfinished_board_is_agreed(moves):
    found = record(game_string(moves, "Draw"))
    assert (found.report.ok, found.result) == (True, Result((), "agreement"))
    assert (found.report.status != "Draw", found.report.ending) == (True, "agreement")
    assert [note.clause for note in found.report.notes] == ["result"]
    assert found.to_match().result == found.result


def test_a_fault_after_what_was_forgiven():
    assert fault(game_string([*THRICE, "pass"])) == ("illegal", 1, 13, "H19")


@pytest.mark.parametrize(
    ("game_type", "moves", "verdict", "said"),
    [
        ("Base+F", CLIMB[:4], "ok", "assumed; the game is legal under the written, diagram and al"),
        ("Base+F", CLIMB, "illegal", "diagram is assumed; the game is legal under the written r"),
        ("Base+F:alternative", CLIMB, "illegal", "the game is legal under the written rules"),
        ("Base+F:written", [*CLIMB, "pass"], "illegal", "legal under none of the three"),
    ],
)
def test_under_which_rule_sets_a_firefly_game_is_legal(game_type, moves, verdict, said):
    found = report(game_string(moves, game_type=game_type))
    assert found.verdict == verdict
    assert said in found.notes[-1].message


def test_the_note_on_rule_sets_is_placed_at_the_games_first_line():
    text = "\n" + game_string(["wS1", "pass"], game_type="Base+F:written")
    message = "the game is legal under none of the three Firefly rule sets"
    assert report(text).notes == (Finding(None, 2, "F3", message),)


def test_nothing_is_said_of_a_game_that_is_legal_under_its_own_rule_set():
    assert notes(game_string(CLIMB, game_type="Base+F:written")) == [(1, "H4")]


def test_under_which_rule_sets_a_log_is_legal():
    entries = played(Hive(firefly="written", queen_first=True), CLIMB).entries
    entries[0]["options"]["firefly"] = "diagram"
    text = "".join(json.dumps({k: e[k] for k in e if k != "hash"}) + "\n" for e in entries)
    assert report(text).verdict == "illegal"
    assert report(text).notes[-1].message == "the game is legal under the written rules"


@pytest.mark.clause("F3")
@pytest.mark.parametrize("changed", [{}, {"events": []}, {"meta": 5}])
def test_only_a_logs_actions_decide_under_which_rule_sets_it_is_legal(changed):
    match = Match(Hive(firefly="diagram", queen_first=True), signers=[ANN, None])
    for move in CLIMB[:4]:
        do(match, match.actor, "play", move)
    climb = {"n": 5, "action": CLIMB[4], "signature": sign(match, 0, "play", CLIMB[4])}
    entries = [*match.entries, climb, {"n": 6, "action": "bA2 bA1-", **changed}]
    found = report("\n" + text_of(rechained(entries)))
    note = Finding(None, 2, "F3", "the game is legal under the written rules")
    assert (found.verdict, found.notes) == ("illegal", (note,))


@pytest.mark.clause("F3")
def test_a_game_is_not_legal_under_rules_that_forbid_its_set_up():
    # The Firefly stands on its Queen, and Black passes though it has a move.
    found = report('[FEN "Base-F-written_QxF1q_b"]\npass')
    note = Finding(None, 1, "F3", "the game is legal under none of the three Firefly rule sets")
    assert (found.verdict, found.notes) == ("illegal", (note,))


def test_the_limit_on_plies(monkeypatch):
    monkeypatch.setattr(limits, "PLIES", 12)
    assert "more plies than the limit of 12" in report(UHP).findings[0].message
    assert report(game_string(MOVES[:12])).ok


def test_what_is_forgiven_in_a_heading_is_told_at_its_line():
    draw = "the record states Draw on an unfinished board, so it is taken as an agreed draw"
    assert report("\nBase M;Draw;Black[1];wS1").notes == (
        Finding(None, 2, "format", "the type 'Base M' is read as 'Base+M'"),
        Finding(None, 2, "result", draw),
    )

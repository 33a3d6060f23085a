"""The writers."""

import json

import pytest

from fireflies import Clock, FailedAudit, Flashlights, Hive, InvalidValue, Match, UnsupportedRecord
from fireflies.formats import write
from fireflies.formats.writing import losses
from fireflies.hive import Setup
from tests.formats.samples import LOG, MOVES, SAMPLES, THRICE, game_string, log_of, played, record
from tests.log.signed import ANN
from tests.support import ROOT

WRITERS = ["log", "uhp", "pgn"]
QUEENS = Setup({(0, 0): "wQ", (1, 0): "bQ"})
PLAIN = Hive(firefly=None)


@pytest.mark.parametrize("source", SAMPLES)
@pytest.mark.parametrize("to", WRITERS)
def test_every_format_through_every_writer(source, to):
    before = record(SAMPLES[source])
    after = record(write(before, to))
    assert (after.format, after.report.ok, after.report.notes) == (to, True, ())
    assert (after.game, after.plies, after.result) == (before.game, before.plies, before.result)
    if to != "uhp":
        assert after.players == before.players
        assert after.meta.items() >= before.meta.items()


def test_pgn_is_in_mzingas_dialect():
    match = played(PLAIN, MOVES[:2], players=['A "B"', None], meta={"event": "E", "table": 4})
    match.resign(0)
    assert write(record(log_of(match)), "pgn").split("\n") == [
        *('[GameType "Base"]', '[Date ""]', '[Event "E"]', '[Site ""]', '[Round ""]'),
        *(r'[White "A \"B\""]', '[Black ""]', '[Result "BlackWins"]'),
        *('[Termination "resignation"]', '[table "4"]', ""),
        *("1. wS1", "2. bS1 wS1-", "", "BlackWins", ""),
    ]


def test_a_log_is_written_as_it_was():
    assert write(record(LOG), "log") == LOG


def test_firefly_games_survive_every_writer():
    lines = (ROOT / "tests/vectors/hive-firefly-positions.jsonl").read_text("utf-8").splitlines()
    games = [json.loads(line)["game"] for line in lines[::5]]
    assert any("&" in game for game in games)
    for game in [*games, game_string(["wF1"], game_type="Base+MF3:alternative-strict")]:
        before = record(game)
        for to in WRITERS:
            after = record(write(before, to))
            assert (after.game, after.plies) == (before.game, before.plies)


@pytest.mark.parametrize(
    "end",
    [
        lambda match: match.resign(1),
        lambda match: match.time_out(0),
        lambda match: match.adjudicate([0]),
        lambda match: match.adjudicate([]),
        Match.agree_draw,
        Match.abandon,
        lambda match: match.play(THRICE[-1]),
    ],
)
def test_endings_survive_pgn(end):
    end(match := played(PLAIN, THRICE[:-1]))
    as_pgn = record(write(record(log_of(match)), "pgn"))
    assert as_pgn.result == as_pgn.to_match().result == match.result


@pytest.mark.parametrize(
    ("game", "cause", "to"),
    [
        *((Flashlights(), "only Hive", to) for to in ("uhp", "pgn", "mzinga")),
        *((Hive("", None, setup=QUEENS), "set-up", to) for to in ("uhp", "mzinga")),
        (Hive(), "no Firefly", "mzinga"),
    ],
)
def test_a_game_that_the_format_cannot_hold(game, cause, to):
    with pytest.raises(UnsupportedRecord, match=cause):
        write(record(log_of(Match(game, seed=1))), to)


@pytest.mark.parametrize("to", WRITERS)
def test_a_record_with_findings_is_refused(to):
    with pytest.raises(FailedAudit, match="H19"):
        write(record(game_string(["pass"])), to)


def test_wrong_arguments():
    with pytest.raises(InvalidValue, match="log, uhp, pgn"):
        write(record(LOG), "sgf")
    with pytest.raises(InvalidValue, match="no record"):
        write(LOG, "pgn")


def test_what_a_format_cannot_keep():
    meta = {"event": "E", "clock": {"base": 5}, "Result": "1-0", "round": 3}
    match = played(Hive(queen_first=True), MOVES[:3], players=["a\x1b[2J", None], meta=meta)
    match.undo()
    match.resign(0)
    found = record(log_of(match))
    always = ["the hash chain", "undone moves", "the option queen_first"]
    assert losses(found, "log") == []
    assert losses(found, "uhp") == [
        *(*always, "the players", "an ending off the board"),
        *("the event", "the clock", "the Result", "the round"),
    ]
    assert losses(found, "pgn") == [
        *always,
        *("the clock", "the Result", "the round exactly"),
    ]
    assert record(write(found, "pgn")).players == found.players
    assert "\x1b" not in write(found, "pgn")
    assert losses(record(SAMPLES["sgf"]), "log") == ["clock times"]


@pytest.mark.parametrize(
    ("keywords", "do", "lost"),
    [
        ({}, lambda match: match.play("wS1", meta={"comment": "Solid."}), []),
        ({}, lambda match: match.play("wS1", meta={"table": 4}), ["the entries' metadata"]),
        ({}, lambda match: match.resign(0, meta={"comment": "Late."}), ["the entries' metadata"]),
        ({}, lambda match: match.offer("draw", 0), ["offers"]),
        ({"clock": Clock(60), "now": lambda: 0}, Match.abandon, ["the time control"]),
        ({"signers": [None, ANN]}, Match.abandon, ["the signatures"]),
    ],
)
def test_what_only_a_log_can_keep(keywords, do, lost):
    do(match := Match(PLAIN, **keywords))
    assert losses(record(log_of(match)), "pgn") == ["the hash chain", *lost]

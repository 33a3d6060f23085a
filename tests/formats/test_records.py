"""What a record gives those who show it: frames, spellings and the refused move."""

import json
import pickle

import pytest

from fireflies import MESSAGES, Clock, Flashlights, Hive, InvalidValue, Match, audit, read
from fireflies.core.registry import GAMES
from fireflies.formats import write
from fireflies.formats.referee import HiveRecordDetails
from fireflies.hive import Move, Share
from fireflies.hive.actions import PASS
from tests.formats.samples import (
    MOVES,
    OPENING,
    PGN,
    SAMPLES,
    game_string,
    log_of,
    played,
    record,
    sgf,
)
from tests.support import install_example

PLAIN = Hive(firefly=None)


@pytest.mark.parametrize("format", SAMPLES)
def test_a_records_frames_are_its_matchs(format):
    found = record(SAMPLES[format])
    assert found.frames(1) == found.to_match().frames(1)
    assert [frame.action for frame in found.frames(None) if frame.last] == list(found.actions)


def test_an_ending_off_the_board_is_a_frame():
    found = record(sgf(*OPENING, "0 Resign", "0 Done"))
    assert found.frames(None) == found.to_match().frames(None)
    assert found.frames("all")[-1].sentences == ("bob wins (resignation).",)


def test_a_logs_frames_have_its_clocks_and_offers():
    match = played(PLAIN, MOVES[:2], clock=Clock(60, increment=1), now=lambda: 5.0)
    match.offer("draw", seat=0)
    match.decline(seat=1)
    frames = record(log_of(match)).frames(0)
    assert frames == match.frames(0)
    assert (frames[-1].clocks, frames[-2].offers[0].kind) == ((61, 61), "draw")


def test_a_seats_frames_hold_only_what_it_may_know():
    match = Match(Flashlights(), seed=1)
    for _ in range(10):
        match.play(match.game.legal_actions(match.state)[0])
    found = record(log_of(match))
    for seat in 0, 1, None:
        assert found.frames(seat) == match.frames(seat) != found.frames("all")
    with pytest.raises(InvalidValue, match="no seat 2"):
        record(log_of(Match(PLAIN))).frames(2)


def test_an_installed_games_log_is_read_and_audited(tmp_path, monkeypatch):
    install_example("third_game", tmp_path, monkeypatch)
    match = Match(GAMES.get("jar").from_options({}), seed=1)
    while match.actor is not None:
        match.play(match.game.legal_actions(match.state)[-1])
    match.save(path := tmp_path / "jar.jsonl")
    [found], [report] = read(path), audit(path)
    assert (report.ok, report.unchecked, report.winners) == (True, (), match.result.winners)
    assert (found.frames(0), found.annotated().end().state) == (match.frames(0), match.state)
    assert write(found, "log") == path.read_text("utf-8")


def test_moves_are_kept_as_the_record_spells_them():
    found = record(PGN.replace("wA2 \\wQ", "WA2 -wa1"))
    assert (found.spellings[6], found.actions[6]) == ("WA2 -wa1", "wA2 -wA1")
    assert len(found.spellings) == 13
    assert record("wS2 .;bS1 wS2-;pass").spellings == ("wS2 .", "bS1 wS2-")


def unhashed(moves):
    header = {"format": "fireflies-log", "version": 1, "game": "hive", "options": PLAIN.options}
    return "".join(json.dumps(line) + "\n" for line in [header, *({"action": m} for m in moves)])


@pytest.mark.parametrize("written", [game_string, unhashed])
@pytest.mark.parametrize(
    ("text", "action", "clause"),
    [("wS1 bQ-", Move("wS1", (3, 0)), "H7"), ("wA1 wG1-", None, "H2")],
)
def test_the_move_that_was_refused(written, text, action, clause):
    found = record(written([*MOVES[:4], text, MOVES[5]]))
    refused = pickle.loads(pickle.dumps(found)).refused
    assert (refused.ply, refused.text, refused.action) == (5, text, action)
    assert refused.refusal.clause == clause == found.report.findings[0].clause
    assert MESSAGES[refused.refusal.key].format(**refused.refusal.params) == refused.refusal.message
    assert found.frames(None)[-1].view == PLAIN.view(found.state, None)
    assert (found.annotated().end().ply, record(PGN).refused) == (4, None)


def test_a_legal_log_has_no_refused_move():
    assert record(unhashed(MOVES[:2])).refused is None


@pytest.mark.parametrize(
    ("action", "drawn"),
    [
        (Move("wS1", (3, 0)), [("wS1", (3, 0))]),
        (Share(Move("wA1", (1, 0)), Move("wF1", (0, 1))), [("wA1", (1, 0)), ("wF1", (0, 1))]),
        (PASS, []),
        (None, []),
    ],
)
def test_where_a_refused_move_is_drawn(action, drawn):
    assert HiveRecordDetails(PLAIN).destinations(action) == drawn


def test_the_line_from_which_a_replay_is_played_on():
    assert HiveRecordDetails(PLAIN).position(played(PLAIN, MOVES[:2]).state) == "Base_S1s1z_w2"

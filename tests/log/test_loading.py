"""A match comes back the same from a file, from text, from entries and from a pickle."""

import copy
import json
import pickle

import pytest

from fireflies import FailedAudit, Flashlights, Hive, InvalidValue, Match, UnreadableRecord, read
from fireflies.core.registry import GAMES
from fireflies.formats import AnnotatedGame
from fireflies.log import Clock, Dice
from fireflies.log.audit import Replay
from fireflies.log.storage.reader import parse_log
from tests.log.helpers import (
    HEADER,
    QUICK_WIN,
    Time,
    hive_match,
    play_on,
    raises,
    rechained,
    sample,
    text_of,
    without,
    written,
)


class House(Hive):
    name = "house"


def test_text_with_its_dice_and_its_time_goes_on_as_the_match_would():
    match = play_on(Match(Flashlights(track=1), 1, clock=Clock(60), now=(now := Time())), 9)
    loaded = Match._from_text(text_of(match.entries), match.dice, now=now)
    now.wait(5)
    assert loaded.time_left(loaded.actor) == 55
    assert play_on(loaded).entries == play_on(match).entries


def test_text_with_half_a_character_is_read_and_a_bad_line_is_placed():
    header = json.dumps(HEADER | {"game": "hive"})
    assert Match._from_text(f"# \ud83d\n{header}\n").revision == 0
    told = raises(FailedAudit, Match._from_text, f'{header}\n{{"action": "wQ"}}\n')
    assert told == "line 2: the Queen may not be placed on a side's first turn (H4)"


def test_a_log_without_hashes_keeps_its_clock_running():
    now = Time()
    entries = without(hive_match(QUICK_WIN[:2], clock=Clock(60), now=now).entries, "hash")
    now.wait(5)
    assert Match.from_entries(entries, now=now).time_left(0) == 55


def test_a_game_that_is_not_installed_is_pickled_with_its_match():
    match = play_on(Match(House()), 3)
    twin = pickle.loads(pickle.dumps(match))
    assert (twin.game, twin.entries) == (match.game, match.entries)


def test_a_deep_copy_keeps_a_circle_through_the_match():
    match = Match(Hive())
    match.lobby = [match]
    twin = copy.deepcopy(match)
    assert twin.lobby[0] is twin


@pytest.mark.parametrize("version", [1, 2])
def test_a_file_of_format_1_is_saved_with_its_keys_in_their_order(tmp_path, version):
    entries = rechained([HEADER | {"version": version, "game": "hive"}, {"n": 1, "action": "wS1"}])
    saved = tmp_path / "saved"
    for match, as_written in [
        (Match.load(written(tmp_path, entries)), version == 1),
        (Match.from_entries(entries), False),
    ]:
        match.save(saved)
        lines = [json.loads(line) for line in saved.read_text().splitlines()]
        assert lines == entries
        assert list(lines[1]) == (
            ["n", "action", "hash"] if as_written else ["action", "n", "hash"]
        )


def test_entries_are_neither_changed_nor_kept():
    match = play_on(Match(Flashlights(), seed=1), 9)
    match.play(match.view(match.actor).legal_actions[0], meta={"by": "phone"})
    match.offer("draw", 0)
    entries = match.entries
    loaded = Match.from_entries(entries, match.dice)
    assert loaded.entries == entries == match.entries
    for entry in entries:
        entry.clear()
    assert loaded.entries == match.entries


def test_entries_that_are_no_json_are_told_so():
    entries = sample("hive")
    entries[1]["events"] = {1, 2}
    assert raises(InvalidValue, Match.from_entries, entries) == "{1, 2} cannot be written as JSON"
    for bad in "action hash", ["action", "hash"]:
        told = raises(InvalidValue, Match.from_entries, [entries[0], bad])
        assert told == f"an entry is a mapping, not {bad!r}"


def test_a_chosen_die_among_entries_is_placed():
    match = Match(Flashlights(), dice=(dice := Dice("01" * 32)))
    header, first = match.entries[:2]
    other = "draw tree" if first["action"] != "draw tree" else "draw bat"
    told = raises(FailedAudit, Match.from_entries, rechained([header, {"action": other}]), dice)
    assert told == f"line 2: the dice give {first['action']!r}, not {other!r}"


def test_the_actions_in_force_leave_out_those_taken_back():
    match = hive_match(QUICK_WIN[:2])
    match.undo()
    match.offer("draw", 0)
    for move in "bG1 wS1-", "wQ -wS1":
        match.play(move)
    moves = ["wS1", "bG1 wS1-", "wQ -wS1"]
    assert [node.text for node in AnnotatedGame.from_match(match).main_line()] == moves
    assert [c.played.text for c in Replay(parse_log(text_of(match.entries))).in_force()] == moves
    assert Replay(parse_log("")).in_force() == []


def test_a_replay_keeps_the_action_that_it_refused():
    header = HEADER | {"game": "hive", "meta": {"date": 2024}}
    replay = Replay(parse_log(text_of([header, {"action": "wQ"}])))
    assert (replay.refused[0], replay.refused[1].clause) == ("wQ", "H4")
    assert replay.report("log").date is None
    for entry in {"undo": 1}, {"action": "wS1", "events": []}, {"action": "wS1"}:
        assert Replay(parse_log(text_of([header, entry]))).refused is None


def test_an_empty_text_is_no_match():
    assert raises(UnreadableRecord, Match._from_text, "") == "there is no header: the log is empty"


def test_a_sink_gets_plain_strings_and_no_empty_metadata():
    stored = []
    match = Match(Flashlights(), sink=stored.extend)
    match.resign(0, meta={})
    assert type(stored[1]["actor"]) is str
    assert "meta" not in stored[-2]


def test_a_replay_with_no_header_holds_nothing():
    replay = Replay(parse_log(""))
    assert (replay.header, replay.snapshot, replay.dice) == (None, None, None)
    assert (replay.hashed, replay.head, replay.other_dice) == (False, "", False)


@pytest.mark.parametrize("entries", [[], [{"action": "wS1"}]])
def test_a_replay_without_hashes_has_no_head(entries):
    replay = Replay(parse_log(text_of([HEADER | {"game": "hive"}, *entries])))
    assert (len(replay.changes), replay.head) == (len(entries), "")


def test_a_replay_keeps_an_action_that_came_too_late():
    header = Match(Hive(), clock=Clock(1), now=Time(0)).entries[0]
    entries = rechained([header, {"action": "wS1", "at": 1000, "clocks": [0, 1000]}])
    text, refusal = Replay(parse_log(text_of(entries))).refused
    assert (text, refusal.key) == ("wS1", "clock.ran_out")


def test_each_change_of_a_replay_has_the_kind_and_the_values_of_its_entry():
    match = Match(Flashlights(), seed=1)
    match.offer("draw", 0)
    match.decline(1)
    match.offer("draw", 1)
    match.accept(0)
    changes = Replay(parse_log(text_of(match.entries))).changes[3:]
    assert [(change.kind, change.fields[change.kind]) for change in changes] == [
        *((kind, "draw") for kind in ("offer", "decline", "offer", "accept")),
        ("end", "agreement"),
        ("secret", match.dice.secret),
    ]


def test_a_game_is_found_by_its_own_name_or_else_in_small_letters(monkeypatch):
    class Capital(Hive):
        name = "Capital"

    monkeypatch.setitem(GAMES._loaders, "Capital", lambda: Capital)
    for name, kind in ("Capital", Capital), ("Hive", Hive):
        assert type(Match.from_entries([HEADER | {"game": name}]).game) is kind


def test_a_log_without_hashes_loses_its_nonces_with_its_dice():
    entries = without(Match(Flashlights(), nonces=["ann", "bo"]).entries, "hash")
    match = Match.from_entries(entries)
    assert (match.commitment, match.nonces) == (None, ())


def test_a_saved_line_has_its_metadata_in_order_and_its_hash_last():
    entries = hive_match([], meta={"z": 1, "a": 2}).entries
    assert list(entries[0]["meta"]) == ["z", "a"]
    [header] = Match.from_entries([dict(reversed(entries[0].items()))]).entries
    assert list(header)[-1] == "hash"


def test_a_record_of_another_format_becomes_a_log_that_says_so(tmp_path):
    [record] = read(written(tmp_path, b"Base;InProgress;Black[1];wS1"))
    header, move = record.to_match().entries
    assert (header["meta"], move["action"]) == ({"converted_from": "uhp"}, "wS1")


def test_the_match_of_a_record_runs_on_the_wall_clock(tmp_path):
    [record] = read(written(tmp_path, Match(Hive(), clock=Clock(60), now=Time(0)).entries))
    assert record.to_match().time_left(0) == 0  # since it began in 1970


def test_a_record_that_makes_no_match_names_its_file(tmp_path):
    [record] = read(path := written(tmp_path, [HEADER | {"game": "hive"}, {"action": "wQ"}]))
    assert raises(FailedAudit, record.to_match).startswith(f"{path}, line 2: the Queen")

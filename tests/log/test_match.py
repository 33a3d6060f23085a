import json
import threading

import jsonschema
import numpy as np
import pytest

from fireflies import (
    CHANCE,
    Clock,
    FailedAudit,
    Flashlights,
    GameOver,
    Hive,
    IllegalAction,
    InvalidValue,
    Match,
    NotationError,
    Result,
    UnsupportedRecord,
    read,
)
from fireflies.core.registry import GAMES
from fireflies.flashlights import Draw, Hid, Tile, TileDrawn
from fireflies.formats.tree import match_of
from fireflies.hive import Move, Placed, Setup
from fireflies.log import (
    Dice,
    DiceRevealed,
    FeedItem,
    Undone,
    feed_codec,
    frame_codec,
    limits,
    log_schema,
)
from fireflies.log.canonical import chain_lines
from tests.log.helpers import (
    QUICK_WIN,
    Time,
    audited,
    hive_match,
    play_on,
    raises,
    refused,
    sample,
    until,
    without,
)
from tests.support import install_example


def test_the_header_holds_every_option():
    dice = Dice.from_seed(1)
    match = Match(
        Flashlights(3), dice=dice, players=("Ann", None, "Bo"), nonces=["x"], meta={"a": 1}
    )
    assert without(match.entries, "hash")[0] == {
        "format": "fireflies-log",
        "version": 2,
        "game": "flashlights",
        "rules_version": 1,
        "options": {
            "players": 3,
            "trees": 30,
            "bats": 2,
            "raccoons": 2,
            "opossums": 2,
            "tokens": [9, 5, 2],
            "mosquitoes": 4,
            "die": [1, 1, 2, 2, 3, 3],
            "track": 5,
            "first": 0,
            "lead_passes": True,
        },
        "players": ["Ann", None, "Bo"],
        "dice": {"source": "committed", "commitment": dice.commitment, "nonces": ["x"]},
        "meta": {"a": 1},
    }
    assert (match.players, match.names) == (("Ann", None, "Bo"), ("Ann", "Seat 1", "Bo"))
    assert (match.game, match.meta, match.dice, match.notes) == (Flashlights(3), {"a": 1}, dice, ())
    assert repr(match) == "<Match of flashlights at revision 3>"


def test_a_move_is_an_entry_a_ply_and_a_feed_item():
    match = Match(Hive(), players=["Ann", "Bo"])
    placed = Placed(0, "wS1", (0, 0))
    item = FeedItem(1, 0, "wS1", (placed,), ("Ann places Spider wS1.",))
    assert match.play("ws1", meta={"clock": 1.5}) == (item,) == match.feed(None)
    assert without(match.entries, "hash")[1] == {
        "n": 1,
        "actor": 0,
        "action": "wS1",
        "events": [{"type": "placed", "seat": 0, "piece": "wS1", "to": [0, 0]}],
        "meta": {"clock": 1.5},
    }
    [ply] = match.plies
    assert (ply.number, ply.actor, ply.action, ply.text) == (1, 0, Move("wS1", (0, 0)), "wS1")
    assert (ply.before, ply.after) == (Hive().start(), match.state)
    assert (match.revision, match.actor, match.head) == (1, 1, match.entries[-1]["hash"])


def test_the_state_at_any_ply():
    match = hive_match()
    assert [match.state_at(ply).ply for ply in range(16)] == list(range(16))
    assert match.result == Result((0,), "queen surrounded")
    assert raises(InvalidValue, match.state_at, 16) == "there is no ply 16: they are 0 to 15"
    for ply in -1, True:
        raises(InvalidValue, match.state_at, ply)


def test_a_refusal_changes_nothing():
    match = hive_match(QUICK_WIN[:2])
    before = match.entries, match.state
    assert refused(match.play, "nonsense", seat=1) == "it is White's turn, not Black's (H1)"
    assert refused(match.play, "wQ -wS1", seat=CHANCE) == "it is White's turn, not chance's (H1)"
    assert refused(match.play, "wQ -wS1", seat=None) == "a spectator has no turn (H1)"
    raises(InvalidValue, match.undo, None)
    stale = "the match is at revision 2, not 1 (revision)"
    assert refused(match.play, "wQ -wS1", seat=0, expect=1) == stale
    for change in match.undo, match.agree_draw, match.abandon:
        assert refused(change, expect=1) == stale
    for change, whom in (match.resign, 0), (match.time_out, 0), (match.adjudicate, [0]):
        assert refused(change, whom, expect=1) == stale
    refused(match.play, "wQ -wS1", expect=2.0)
    refused(match.play, "wQ bS1-")
    raises(NotationError, match.play, "nonsense")
    raises(InvalidValue, match.play, 7)
    raises(InvalidValue, match.play, "wQ -wS1", meta={"at": object()})
    for call in match.view, match.feed, match.resign, match.undo:
        assert raises(InvalidValue, call, 2) == "there is no seat 2: the seats are 0 to 1"
    raises(InvalidValue, match.play, "wQ -wS1", seat=2)
    assert (match.entries, match.state) == before


def test_why_not_asks_without_playing():
    match = Match(Hive())
    assert match.why_not("wS1", 0) is None
    assert (match.why_not("wQ", 0).clause, match.why_not("wS1", 1).clause) == ("H4", "H1")
    raises(InvalidValue, match.why_not, "wS1", None)
    assert match.revision == 0


def test_of_many_threads_that_send_one_action_one_succeeds():
    match, outcomes = Match(Flashlights(), seed=1), []
    revision = match.revision

    def send():
        try:
            outcomes.append(bool(match.play("hide 0", expect=revision)))
        except IllegalAction:
            outcomes.append(False)

    threads = [threading.Thread(target=send) for _ in range(8)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert sorted(outcomes) == [False] * 7 + [True]


def test_a_feed_shows_a_seat_only_its_own_tiles():
    match = Match(Flashlights(trees=6, bats=0, raccoons=0, opossums=0), seed=1)
    own = FeedItem(1, CHANCE, "draw tree", (TileDrawn(0, Tile.TREE),), ("Seat 0 draws a tree.",))
    other = FeedItem(1, CHANCE, None, (TileDrawn(0, None),), ("Seat 0 draws a woods tile.",))
    assert [match.feed(seat)[0] for seat in (0, 1, None)] == [own, other, other]
    told = match.play("hide 2")
    assert told == match.feed(0, since=3)
    assert [item.action for item in told] == ["hide 2", *["lay tree"] * 3, None, None, None]
    assert match.feed(1, since=3)[0].events == (Hid(0, 4, None),)
    assert [item.n for item in match.feed(1)] == list(range(1, match.revision + 1))
    assert match.feed(1, since=99) == ()
    assert raises(InvalidValue, match.feed, 0, -1) == "since is an entry's number, from 0, not -1"
    raises(InvalidValue, match.feed, 0, "1")


def test_feeds_round_trip_and_hold_neither_hash_nor_secret():
    game = Flashlights(track=2)
    match = play_on(Match(game, seed=3), 12)
    match.undo(force=True)
    codec = feed_codec(game)
    check = jsonschema.Draft202012Validator(codec.schema())
    items = play_on(match).feed(1)
    sent = json.dumps([codec.dump(item) for item in items])
    assert tuple(map(codec.load, json.loads(sent))) == items
    for item in json.loads(sent)[::5]:
        check.validate(item)
    assert not any(
        text in sent for text in (match.dice.secret, *(e["hash"] for e in match.entries))
    )
    assert codec.dump(items[-1]) == {
        "n": match.revision,
        "seat": None,
        "by_chance": False,
        "action": None,
        "events": [{"type": "dice_revealed"}],
        "sentences": ["The dice can now be checked against the log."],
    }
    assert raises(InvalidValue, codec.dump, 5) == "5 is no feed item"
    assert raises(InvalidValue, codec.load, 5) == "this is no feed item: expected an object, not 5"
    assert Match.from_entries(match.entries).feed(1) == items


def test_undo_in_hive_goes_back_to_the_start_and_the_revision_rises():
    match = hive_match()
    assert match.undo() == (
        FeedItem(16, None, None, (Undone(1, False),), ("The last action is taken back.",)),
    )
    assert (match.result, len(match.plies)) == (None, 14)
    assert match.undo(0)[0].sentences == ("The last 2 actions are taken back.",)
    assert without(match.entries, "hash")[-1] == {"n": 17, "actor": 0, "undo": 2, "forced": False}
    assert match.state == hive_match(QUICK_WIN[:12]).state
    for _ in range(11):
        match.undo()
    assert refused(match.undo, 1) == "there is nothing to take back (undo)"
    match.undo(0)
    assert (match.state, match.plies, match.revision) == (match.game.start(), (), 29)
    refused(match.undo)
    assert Match.from_entries(match.entries).revision == 29


def test_undo_stops_at_a_die_or_a_turned_tile_unless_forced():
    match = Match(Flashlights(), seed=1)
    assert refused(match.undo, force=True) == "there is nothing to take back (undo)"
    barred = "a die was rolled or something hidden was shown, so that cannot be taken back (undo)"
    before = until(match, "shine.aim").state
    assert refused(match.undo) == barred
    match.play(match.view(match.actor).legal_actions[0])
    assert match.undo(force=True)[0].events == (Undone(1, False),)
    assert match.state == before
    before = until(match, "shine.reveal").state
    assert len(match.play("reveal 3")) == 1
    assert refused(match.undo) == barred
    assert match.undo(force=True)[0].sentences == ("The last action is taken back, by force.",)
    assert (match.state, match.entries[-1]["forced"]) == (before, True)


def test_nothing_follows_the_secret():
    match = play_on(Match(Flashlights(track=1), seed=1))
    n = match.revision
    assert without(match.entries, "hash")[-1] == {
        "n": n,
        "actor": None,
        "secret": match.dice.secret,
    }
    assert refused(match.undo, force=True) == "the match is over, and its dice are revealed (undo)"
    assert refused(match.resign, 0) == "the game has already ended on the board (ended)"
    assert refused(match.play, "shine", match.actor).startswith("the game is over")


@pytest.mark.clause("H22")
@pytest.mark.parametrize(
    ("end", "actor", "winners", "reason", "sentence"),
    [
        (lambda m: m.resign(0), 0, (1,), "resignation", "Black wins (resignation)."),
        (lambda m: m.time_out(1), 1, (0,), "timeout", "White wins (timeout)."),
        (lambda m: m.agree_draw(), None, (), "agreement", "The game is drawn (agreement)."),
        (lambda m: m.abandon(), None, (), "abandonment", "Nobody wins (abandonment)."),
        (
            lambda m: m.adjudicate([1, 0, 1]),
            None,
            (0, 1),
            "adjudication",
            "White and Black win (adjudication).",
        ),
    ],
)
def test_endings_off_the_board(end, actor, winners, reason, sentence):
    match, result = hive_match(QUICK_WIN[:4]), Result(winners, reason)
    assert end(match) == (FeedItem(5, actor, None, (GameOver(result),), (sentence,)),)
    entry = {"n": 5, "actor": actor, "end": reason, "winners": list(winners)}
    assert without(match.entries, "hash")[-1] == entry
    assert (match.result, match.actor, len(match.plies)) == (result, None, 4)
    assert (match.view(0).result, match.view(0).legal_actions) == (result, ())
    for call in lambda: match.play(QUICK_WIN[4]), match.undo, match.abandon:
        assert refused(call) == f"the match is over: it ended by {reason} (H22)"
    assert Match.from_entries(match.entries).result == result


def test_an_ending_off_the_board_reveals_the_dice():
    match = Match(Flashlights(3), seed=1)
    ending, secret = match.resign(1)
    assert (ending.events, secret.events) == (
        (GameOver(Result((0, 2), "resignation")),),
        (DiceRevealed(),),
    )
    assert match.view(0).legal_actions == ()
    assert refused(match.play, "hide 0") == "the match is over: it ended by resignation (ended)"


def test_only_seats_can_be_adjudicated_winners():
    match = Match(Hive())
    assert raises(InvalidValue, match.adjudicate, 0) == "winners are a list of seats, not 0"
    raises(InvalidValue, match.adjudicate, [2])
    raises(InvalidValue, match.resign, None)


def test_outside_dice_are_played_by_the_caller():
    match = Match(Flashlights(), dice="outside")
    assert (match.actor, match.entries[0]["dice"]) == (CHANCE, {"source": "outside"})
    assert refused(match.play, "draw bat", 0) == "it is chance's turn, not Seat 0's (R1)"
    assert match.play("draw bat", "chance")[0].action is None  # it is told as to a spectator
    match.play("draw tree")
    refused(match.undo)
    match.undo(force=True)
    assert [ply.text for ply in match.plies] == ["draw bat"]
    match.abandon()
    assert "secret" not in match.entries[-1]


def test_a_sink_gets_each_batch_first_and_can_veto_it():
    batches, broken, seen = [], [], []

    def sink(batch):
        if broken:
            seen.append(match.revision)
            raise ConnectionError
        batches.append(json.loads(json.dumps(batch)))

    match = Match(Flashlights(), seed=5, sink=sink)
    broken.append(True)
    raises(ConnectionError, match.play, "hide 0")
    assert seen == [match.revision] == [3]
    broken.clear()
    match.play("hide 0")
    assert [len(batch) for batch in batches] == [4, 7]
    stored = [entry for batch in batches for entry in batch]
    assert stored == match.entries

    rebuilt = Match.from_entries(stored, Dice(match.dice.secret), sink=sink)
    assert len(batches) == 2
    assert play_on(rebuilt).entries == play_on(Match.from_entries(stored, match.dice)).entries
    assert [entry for batch in batches for entry in batch] == rebuilt.entries


def test_entries_that_stop_within_a_batch_are_completed():
    match, added = Match(Flashlights(), seed=5), []
    assert Match.from_entries(match.entries[:2], match.dice, sink=added.extend).head == match.head
    assert added == match.entries[2:]


def test_rebuilding_needs_the_right_dice_and_sound_entries():
    entries = Match(Flashlights(), seed=5).entries
    blind = Match.from_entries(entries)
    missing = (
        "the dice's secret is missing, so play cannot go on: it is kept beside the log, "
        "in a file whose name ends in .secret (dice)"
    )
    assert refused(blind.play, "hide 0") == refused(blind.undo) == missing
    blind.abandon()
    assert refused(blind.play, "hide 0").startswith("the match is over")
    load = Match.from_entries
    assert (
        raises(InvalidValue, load, entries, Dice())
        == "these are not the dice that the header commits to"
    )
    assert raises(InvalidValue, load, entries, "ab") == "dice are a Dice, not a str"
    assert raises(InvalidValue, load, ["{}"]) == "an entry is a mapping, not '{}'"
    assert raises(InvalidValue, load, 5) == "entries are a list of mappings, not 5"
    raises(InvalidValue, load, [{"meta": {1}}])
    assert (
        raises(FailedAudit, load, entries[:1] + entries[2:])
        == "line 2: the hash does not fit: entry 1 should be here"
    )
    bare = without(entries, "hash")
    assert (
        raises(UnsupportedRecord, load, bare, sink=print)
        == "only entries with hashes can be added to"
    )


def test_a_set_up_is_in_the_header():
    game = Hive(setup=Setup({(0, 0): "wQ", (1, 0): "bQ"}))
    match = play_on(Match(game), 6)
    rebuilt = Match.from_entries(match.entries)
    assert (rebuilt.game, rebuilt.state) == (game, match.state)


def nested(depth):
    return {"a": nested(depth - 1)} if depth else 1


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        (
            {"game": Hive},
            "this needs a game, such as Hive(), not <class 'fireflies.hive.game.Hive'>",
        ),
        ({"game": "hive"}, "this needs a game, such as Hive(), not 'hive'"),
        ({"seed": 0, "dice": "outside"}, "a match takes a seed or dice, not both"),
        ({"dice": 5}, "dice are a Dice, not a int"),
        ({"log": "x", "sink": print}, "a match writes to a log file or to a sink, not to both"),
        ({"log": 5}, "5 is no path"),
        ({"log": "a\0"}, "'a\\x00' is no path"),
        ({"players": "ab"}, "players must be a list of 2 names, not 'ab'"),
        ({"players": ["a"]}, "players must be a list of 2 names, not ['a']"),
        ({"players": ["a", 1]}, "a player's name is text of up to 1,000 characters, not 1"),
        ({"nonces": "ab"}, "nonces are a list of up to 100 texts, not 'ab'"),
        ({"nonces": [""] * 101}, "nonces are a list of up to 100 texts, not ['', '', "),
        ({"nonces": ["x" * 1001]}, "a nonce is text of up to 1,000 characters, not 'xx"),
        ({"meta": [1]}, "metadata is a mapping, not [1]"),
        ({"meta": {1: 2}}, "the key 1 is not text"),
        ({"meta": {"a": [b""]}}, "b'' cannot be written as JSON"),
        ({"meta": {"a": float("nan")}}, "the number nan is out of range"),
        ({"meta": {"a": -1e300}}, "the number -1e+300 is out of range"),
        ({"meta": nested(32)}, "nested deeper than the limit of 32"),
        ({"meta": {"a": "x" * (2**16 - 8)}}, "metadata is larger than the limit of 65,536 bytes"),
    ],
)
def test_bad_arguments(keywords, message):
    assert raises(InvalidValue, Match, **{"game": Flashlights(), **keywords}).startswith(message)


@pytest.mark.parametrize(
    "meta", [nested(31), {"a": "x" * (2**16 - 9)}, {"a": [None, 9e299, "\ud800"]}]
)
def test_all_that_is_within_the_limits_is_read_back(meta, tmp_path):
    match = Match(Flashlights(), players=["x" * 1000, "\x1b[2J"], nonces=[""] * 100, meta=meta)
    match.save(tmp_path / "log")
    assert Match.load(tmp_path / "log").meta == meta
    assert b"\x1b" not in (tmp_path / "log").read_bytes()


def test_metadata_is_copied_both_ways():
    meta = {"tags": ["a"]}
    match = Match(Hive(), meta=meta)
    meta["tags"].append("b")
    match.meta["tags"].append("c")
    assert match.meta == {"tags": ["a"]}


def test_a_match_writes_no_log_that_it_would_refuse_to_read(monkeypatch):
    longest = sample("hive")[:7]
    monkeypatch.setattr(limits, "PLIES", 6)
    match = hive_match(QUICK_WIN[:4])
    full = "the log has reached its limit: the match can only be ended (limit)"
    assert refused(match.play, QUICK_WIN[4]) == full
    match.abandon()
    assert Match.from_entries(longest).revision == 6

    monkeypatch.undo()
    size = sum(len(json.dumps(entry, separators=",:")) + 1 for entry in sample("hive")[:4])
    monkeypatch.setattr(limits, "FILE_BYTES", size + 1024)
    assert refused(hive_match(QUICK_WIN[:3]).play, QUICK_WIN[3]) == full
    monkeypatch.setattr(limits, "FILE_BYTES", size + 1023)
    assert refused(hive_match(QUICK_WIN[:2]).play, QUICK_WIN[2]) == full


def test_a_seat_that_has_not_acted_has_nothing_to_take_back():
    match = hive_match(QUICK_WIN[:1])
    assert refused(match.undo, 1) == "there is nothing to take back (undo)"


def test_numpys_integers_are_seats_seeds_and_revisions():
    def played(number):
        match = Match(Flashlights(), seed=number(7))
        assert match.why_not("hide 0", number(0)) is None
        match.play("hide 0", number(0), expect=number(3))
        match.undo(number(0), force=True)
        match.offer("draw", number(1))
        match.decline(number(0))
        resigned = match.copy()
        resigned.resign(number(1))
        match.adjudicate([number(1)])
        seen = match.view(number(1)), match.feed(number(0), number(2)), match.state_at(number(1))
        return repr((match.entries, resigned.entries, seen, match.frames(number(1), number(9))))

    assert played(np.int64) == played(np.uint8) == played(int)
    stale = refused(Match(Hive()).play, "wS1", expect=np.int64(4))
    assert stale == "the match is at revision 0, not 4 (revision)"
    raises(InvalidValue, Match(Hive()).play, "wS1", np.False_)
    match = Match(Hive())
    match.adjudicate(np.flatnonzero([0, 1]))
    assert match.entries[-1]["winners"] == [1]


def test_why_not_takes_chance():
    match = Match(Flashlights(bats=0), dice="outside")
    assert match.why_not("draw tree", CHANCE) is match.why_not("draw tree", "chance") is None
    assert match.why_not("draw bat", CHANCE) == match.game.why_not(match.state, Draw(Tile.BAT))
    assert str(Match(Hive()).why_not("wS1", CHANCE)) == "it is White's turn, not chance's (H1)"


def test_metadata_is_counted_in_the_bytes_of_its_utf_8(tmp_path):
    room = limits.META_BYTES - len('{"a":""}\n')
    for letter in "ж", "名", "😀":
        meta = {"a": letter * (room // len(letter.encode()))}
        match = Match(Hive(), meta=meta)
        match.play("wS1", meta=meta)
        match.save(tmp_path / "log")
        assert [entry["meta"] for entry in Match.load(tmp_path / "log").entries] == [meta] * 2
        raises(InvalidValue, Match, Hive(), meta={"a": meta["a"] + letter})


def test_a_secret_that_is_not_the_logs_is_not_called_missing(tmp_path):
    log, secret = tmp_path / "log", tmp_path / "log.secret"
    Match(Flashlights(), seed=1).save(log)

    def why(**keywords):
        with pytest.raises(IllegalAction) as caught:
            Match.load(log, **keywords).play("hide 0")
        assert (Match.load(log, **keywords).why_not("hide 0", 0), caught.value.clause) == (
            caught.value,
            "dice",
        )
        return caught.value.message

    secret.write_text(Dice.from_seed(2).secret)
    assert why().startswith("the dice's secret is another match's")
    secret.write_text("abc")
    assert why().startswith("no secret of the dice can be read from log.secret")
    secret.unlink()
    assert why().startswith("the dice's secret is missing")
    assert why(dice=Dice()).startswith("the dice's secret is another match's")


def test_an_entry_is_checked_once_and_played_once(monkeypatch, tmp_path):
    entries, calls = sample("hive"), []
    for name in "transition", "apply", "events", "why_not", "parse":
        monkeypatch.setattr(Hive, name, counted(getattr(Hive, name), name, calls))
    for work in hive_match, lambda: Match.from_entries(entries), lambda: audited(tmp_path, entries):
        calls.clear()
        work()
        assert calls == ["transition"] * len(QUICK_WIN)


def counted(method, name, calls):
    def counting(*args):
        calls.append(name)
        return method(*args)

    return counting


def test_text_that_holds_the_halves_of_an_emoji_is_read_back(tmp_path):
    halves = "\ud83d" + "\ude00"
    match = Match(Flashlights(), players=[halves, None], nonces=[halves], meta={"a": halves})
    match.adjudicate([0], halves, meta={"a": halves})
    match.save(tmp_path / "log")
    assert Match.load(tmp_path / "log").players == ("😀", None)


@pytest.mark.parametrize("half", ["Ann\ud83d", "\ude00\ud83d", "caf\udce9"])
def test_half_of_one_is_refused_but_opens_where_it_was_stored(half, tmp_path):
    why = f"holds half of a character, such as a cut emoji: {half!a}"
    log, match = tmp_path / "log", Match(Hive())
    assert raises(InvalidValue, Match, Hive(), players=[None, half], log=log).endswith(
        f"name {why}"
    )
    assert raises(InvalidValue, Match, Flashlights(), nonces=[half], log=log) == f"a nonce {why}"
    assert raises(InvalidValue, match.adjudicate, [0], half) == f"a reason {why}"
    assert (match.revision, list(tmp_path.iterdir())) == (0, [])
    header = match.entries[0] | {"players": [half, None]}
    _, lines = chain_lines([header, {"end": "adjudication", "winners": [0], "reason": half}])
    log.write_text("\n".join(lines))
    assert Match.load(log).copy().players == (half, None)
    [record] = read(log)
    assert match_of(record.annotated()).players == (half, None)


def test_another_installed_game_has_all_that_ours_have(tmp_path, monkeypatch):
    install_example("third_game", tmp_path, monkeypatch)
    match = play_on(Match(GAMES.get("jar")(), seed=1, clock=Clock(60), now=Time()), 5)
    match.offer("undo", asker := match.plies[-1].actor)
    match.accept(1 - asker)
    assert audited(tmp_path, play_on(match).entries, strict=True).ok
    codec, check = frame_codec(match.game), jsonschema.Draft202012Validator(log_schema())
    for entry in match.entries[:8]:
        check.validate(entry)
    frames = Match.load(tmp_path / "match.jsonl").frames(1)
    assert tuple(codec.load(codec.dump(frame)) for frame in frames) == match.frames(1)
    assert (frames[0].action, "score" in {frame.target for frame in frames}) == (None, True)


def test_the_view_of_whoever_is_to_act_can_always_be_asked_for():
    match = Match(Flashlights(), dice="outside")
    assert match.actor is CHANCE
    assert match.view(match.actor) == match.view(None)
    match.abandon()
    assert match.view(match.actor) == match.view(None)


def test_a_forced_undo_of_several_actions_counts_them():
    told = "The last 7 actions are taken back, by force."
    assert Undone(7, True).sentence(["Ann", "Bo"]) == told


def test_whether_an_action_showed_a_secret_is_asked_of_the_state_before_it():
    class Opening(Hive):
        def shows_secret(self, state, action):
            return state.ply == 0

    match = Match(Opening())
    match.play("wS1")
    match.play("bS1 wS1-")
    assert match.undo()[0].events == (Undone(1, False),)
    assert "something hidden was shown" in refused(match.undo)


def test_an_ending_may_fill_a_log_to_its_last_entry_and_byte(monkeypatch):
    match = Match(Flashlights(), seed=1)
    (ended := match.copy()).resign(0)
    size = sum(len(json.dumps(entry, separators=",:")) + 1 for entry in ended.entries)
    monkeypatch.setattr(limits, "PLIES", 5)  # three tiles, the ending and the secret
    monkeypatch.setattr(limits, "FILE_BYTES", size)
    match.resign(0)
    assert match.revision == 5

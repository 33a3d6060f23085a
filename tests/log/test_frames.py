import copy
import json
import pickle
import random
from itertools import groupby, pairwise

import attrs
import jsonschema
import pytest

from fireflies import CHANCE, Flashlights, Hive, InvalidValue, Match, Result
from fireflies.core.sight import Sight
from fireflies.flashlights import Tile
from fireflies.log import Clock, frame_codec
from fireflies.log.frames import make_frames
from fireflies.log.rules import changes_of_plies
from tests.log.helpers import QUICK_WIN, Time, hive_match, play_on, raises, until


def frames_of_plies(game, plies, seat, names, ending=None):
    return make_frames(changes_of_plies(game, plies, ending), Sight(game, seat), names)


def eventful(game):
    """A match with every kind of entry."""
    match = play_on(Match(game, seed=2, clock=Clock(60, 1), now=Time()), 30)
    match.offer("draw", 0)
    match.decline(1)
    match.undo(force=True)
    play_on(match, 36).adjudicate([0], "time for bed")
    return match


GAMES = pytest.mark.parametrize("game", [Flashlights(3), Hive("MLP")], ids=["flashlights", "hive"])


class Painter:
    """Draws Flashlights from what each frame's view shows, and knows no rule."""

    def __init__(self):
        self.drawn, self.view = [], None

    def on_exit_catch_roll(self, frame):
        self.drawn.append(f"roll {frame.events[0].face}")

    def on_exit_catch_draw(self, frame):
        if frame.trigger == "catch":
            self.drawn.append(f"catch {frame.events[0].token}")

    def on_exit_shine_reveal(self, frame):
        [turned] = [event for event in frame.events if type(event).__name__ == "Revealed"]
        tile = frame.view.players[turned.target].row[turned.slot].tile
        self.drawn.append(f"turn {turned.target}/{turned.slot} {tile}")

    def on_enter_sneak(self, frame):
        players = frame.view.players
        up = [f"{s}/{i}" for s, p in enumerate(players) for i, t in enumerate(p.row) if t.face_up]
        self.drawn.append(f"sneak with {' '.join(up)} up")

    def on_exit_sneak(self, frame):
        self.drawn.append(f"track {[player.position for player in frame.view.players]}")


ROUND = [
    *("draw tree", "draw bat", "draw tree", "hide 2", "lay tree", "lay bat", "lay tree"),
    *("draw tree", "draw tree", "draw tree", "hide 0", "lay tree", "lay tree", "lay tree"),
    *("roll 2", "catch 1", "catch 2", "roll 1", "catch 1"),
    *("aim 2 at 1", "shine", "reveal 3", "reveal 0", "shine"),
]


def test_a_whole_round_is_drawn_from_frames_alone(tmp_path):
    match, live, loaded = Match(Flashlights(), dice="outside"), Painter(), Painter()
    match.watch(match.game.chart.follower(live))
    for text in ROUND:
        match.play(text)
    assert live.drawn == [
        *("roll 2", "catch 1", "catch 2", "roll 1", "catch 1"),
        *("turn 1/3 tree", "turn 1/0 player", "sneak with 1/0 1/3 up", "track [1, 0]"),
    ]
    assert (live.state, match.state.round) == ("hide.draw", 2)
    match.save(tmp_path / "log")
    Match.load(tmp_path / "log").watch(match.game.chart.follower(loaded), since=0)
    assert loaded.drawn == live.drawn


def forms(match, seat):
    frames, codec = match.frames(seat), frame_codec(match.game)
    dumped = json.dumps([codec.dump(frame) for frame in frames])
    return frames, repr(frames), pickle.dumps(frames), copy.deepcopy(frames), dumped


def test_twins_that_differ_in_one_seats_secrets_look_the_same_until_a_tile_is_turned():
    secrets = ["draw opossum", "draw tree", "draw bat", "hide 3", "lay bat", "lay opossum"]
    scripts = ROUND, [*ROUND[:7], *secrets, "lay tree", *ROUND[14:]]
    one, other = (Match(Flashlights(), dice="outside") for _ in scripts)
    for texts in list(zip(*scripts, strict=True))[: ROUND.index("reveal 3")]:
        one.play(texts[0])
        other.play(texts[1])
    for seat in 0, None:
        assert forms(one, seat) == forms(other, seat)
    assert one.frames(1) != other.frames(1)
    since = one.revision
    one.play("reveal 3")
    other.play("reveal 3")
    turned = [match.frames(0, since)[0].events[0].tile for match in (one, other)]
    assert turned == [Tile.TREE, Tile.PLAYER]


@GAMES
def test_frames_agree_with_the_feed_the_chart_and_the_view(game):
    match, rng = Match(game, seed=1), random.Random(1)
    while match.revision < 90:
        since = match.revision
        match.play(rng.choice(match.view(match.actor).legal_actions))
        seat = rng.choice([match.actor, 0, None])
        assert match.frames(seat, since)[-1].view == match.view(seat)
    entries = [list(group) for _, group in groupby(match.frames(0), lambda frame: frame.n)]
    for frames, item, ply in zip(entries, match.feed(0), match.plies, strict=True):
        assert {(f.n, f.actor, f.action) for f in frames} == {(item.n, item.actor, item.action)}
        assert sum((frame.events for frame in frames), ()) == item.events
        assert sum((frame.sentences for frame in frames), ()) == item.sentences
        assert [frame.hop for frame in frames] == list(range(len(frames)))
        assert [frame.last for frame in frames] == [False] * (len(frames) - 1) + [True]
        assert not any(frame.view.legal_actions for frame in frames[:-1])
        assert all(game.chart.table[f.source][f.trigger] == f.target for f in frames)
        routes = game.routes(ply.before, ply.action) if isinstance(game, Hive) else ()
        assert {frame.routes for frame in frames} == {tuple(routes)}


@GAMES
def test_frames_are_the_same_live_loaded_and_through_json(game):
    match, codec = eventful(game), frame_codec(game)
    frames, check = match.frames(1), jsonschema.Draft202012Validator(codec.schema())
    assert Match.from_entries(match.entries).frames(1) == frames
    assert pickle.loads(pickle.dumps(frames)) == frames
    sent = json.loads(json.dumps([codec.dump(frame) for frame in frames]))
    assert tuple(map(codec.load, sent)) == frames
    for data in sent[0], *[data for data in sent if data["trigger"] is None]:
        check.validate(data)
    assert list(sent[0]) == [field.name for field in attrs.fields(type(frames[0]))]
    assert sent[0]["actor"] == ("chance" if game.has_chance else 0)
    assert raises(InvalidValue, codec.dump, 5) == "5 is no frame"
    raises(InvalidValue, codec.load, sent[0] | {"actor": "host"})
    raises(attrs.exceptions.FrozenInstanceError, setattr, frames[0], "n", 0)
    assert len(set(frames)) == len(frames)


@GAMES
def test_an_entry_that_is_no_action_is_one_frame_without_a_trigger(game):
    match = eventful(game)
    others = [entry["n"] for entry in match.entries[1:] if "action" not in entry]
    frames = [frame for frame in match.frames(0) if frame.n in others]
    assert [(f.n, f.trigger, f.action, f.last) for f in frames] == [
        (n, None, None, True) for n in others
    ]
    assert len(others) == 4 + game.has_chance
    assert (frames[-1].view, frames[-1].view.legal_actions) == (match.view(0), ())


def test_a_follower_catches_up_after_an_undo():
    match, painter = Match(Flashlights(), seed=1), Painter()
    match.watch(match.game.chart.follower(painter))
    until(match, "shine.aim").undo(force=True)
    assert painter.state == match.state.step != "shine.aim"
    assert all(one.target == other.source for one, other in pairwise(match.frames(None)))


def test_since_and_seats_are_checked_and_no_seat_is_all():
    match = hive_match(QUICK_WIN[:3])
    assert {frame.n for frame in match.frames(0, since=1)} == {2, 3}
    assert match.frames(0, since=3) == match.frames(0, since=99) == ()
    raises(InvalidValue, match.frames, 0, -1)
    for seat in "all", 2, True, CHANCE:
        for ask in match.frames, match.feed, match.view, lambda seat: match.watch(print, seat):
            raises(InvalidValue, ask, seat)


@GAMES
def test_the_frames_of_plies_are_those_of_a_match_with_nothing_else(game):
    match = play_on(Match(game, seed=1), 20)
    match.abandon() if game.has_chance else match.resign(1)
    frames = frames_of_plies(game, match.plies, 0, match.names, match.result)
    assert frames == match.frames(0)[: -1 if game.has_chance else None]
    assert all(frame.action for frame in frames_of_plies(game, match.plies, "all", match.names))


def test_an_offer_an_answer_and_the_secret_are_frames_that_stay_at_their_step():
    match = Match(Flashlights(), seed=1)
    since = match.revision
    for answer in match.decline, match.accept:
        seat = int(answer == match.accept)
        match.offer("draw", seat)
        answer(1 - seat)
    frames = match.frames(None, since)
    assert [(f.source, f.trigger, f.target) for f in frames] == [
        ("hide.choose", None, "hide.choose")
    ] * 6


def test_a_frame_of_hive_tells_whose_chart_its_edge_is_of():
    assert [frame.side for frame in hive_match().frames(None, 13)] == [1, 0, 0, 1]


@pytest.mark.parametrize(
    ("ending", "actor"),
    [
        (Result((1,), "timeout"), 0),
        (Result((1,), "adjudication"), None),
        (Result((), "timeout"), None),
    ],
)
def test_plies_without_a_log_keep_their_text_and_tell_who_lost(ending, actor):
    match = hive_match(QUICK_WIN[:2])
    plies = [attrs.evolve(ply, text=ply.text.upper()) for ply in match.plies]
    frames = frames_of_plies(match.game, plies, None, match.names, ending)
    assert [(f.n, f.actor, f.action) for f in frames] == [
        (1, 0, "WS1"),
        (2, 1, "BS1 WS1-"),
        (3, actor, None),
    ]


def test_plies_without_a_log_make_the_changes_that_a_match_does():
    match = hive_match(QUICK_WIN[:2])
    match.resign(0)
    changes = changes_of_plies(match.game, match.plies, match.result)
    assert [change.kind for change in changes] == ["action", "action", "end"]
    assert [change.events for change in changes] == [item.events for item in match.feed(0)]
    assert changes[-1].after.plies() == match.plies
    assert changes[-1].after.in_force(changes) == changes[:2]


def test_the_routes_of_a_secret_action_are_for_its_seat_alone():
    class Tracked(Flashlights):
        def routes(self, state, action):
            return ["to the hiding place"]

    match = Match(Tracked(), seed=1)
    match.play("hide 0")
    routes = [match.frames(seat, 3)[0].routes for seat in (0, 1, None)]
    assert routes == [("to the hiding place",), (), ()]


def test_the_schema_of_a_frame_describes_it_and_knows_its_steps():
    codec = frame_codec(Hive())
    schema, sent = codec.schema(), codec.dump(hive_match(["wS1"]).frames(0)[0])
    assert schema["$defs"]["Frame"]["description"].startswith("One hop of an action")
    check = jsonschema.Draft202012Validator(schema)
    assert (check.is_valid(sent), check.is_valid(sent | {"source": "nowhere"})) == (True, False)

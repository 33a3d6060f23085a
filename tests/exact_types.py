"""A user's program, whose `assert_type` calls fail if a type is `Any`. See test_typing.py."""

from typing import assert_type

from fireflies import Event, Flashlights, Hive, Match
from fireflies.bots import make_bot
from fireflies.flashlights import FlashlightsAction, FlashlightsState, FlashlightsView
from fireflies.formats import AnnotatedGame
from fireflies.hive import HiveAction, HiveState, HiveView, Piece, Route

hive, flashlights = Hive(), Flashlights()
match = Match(hive)
match.play("wS1")

[route] = match.frames(0)[0].routes
assert_type(route.piece, str)
assert_type(route.cells[0], tuple[int, int])
if isinstance(route, Route):
    assert_type(route.piece, Piece)

assert_type(Match.from_entries(match.entries, game=hive).state, HiveState)
hiding = Match(flashlights)
assert_type(Match.from_entries(hiding.entries, game=flashlights).state, FlashlightsState)

assert_type(match.view(match.actor), HiveView)
assert_type(hiding.view(hiding.actor), FlashlightsView)

assert_type(make_bot("random", hive).choose(match.view(1)), HiveAction)
assert_type(make_bot("best", flashlights).choose(hiding.view(0)), FlashlightsAction)

for codec, played in (hive.json.event, match), (flashlights.json.event, hiding):
    assert_type(codec.load(codec.dump(played.feed(0)[0].events[0])), Event)

tree = AnnotatedGame(hive)
assert_type(tree.add("wS1").state, HiveState)
assert_type(tree.end().action, HiveAction | None)
assert_type(AnnotatedGame.from_match(hiding).end().state, FlashlightsState)

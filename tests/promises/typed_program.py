"""A user's program. It must pass strict mypy and pyright with no cast, and run."""

import json
import random
import tempfile
from pathlib import Path
from typing import TypeVar, assert_type

from fireflies import CHANCE, Flashlights, Game, Hive, IllegalAction, Match, Result, audit, read
from fireflies.bots import make_bot, simulate
from fireflies.flashlights import FlashlightsState, FlashlightsView, Hide, Revealed, Tile
from fireflies.hive import HiveAction, HiveState, HiveView, Move, Pass, Piece, Setup, Share
from fireflies.hive.firefly import Board, Cells, FireflyRules, Spot
from fireflies.log import Dice, feed_codec
from fireflies.render import svg, text

S = TypeVar("S")
A = TypeVar("A")
V = TypeVar("V")


def playout(game: Game[S, A, V], plies: int) -> S:
    state = game.start()
    for _ in range(plies):
        if game.actor(state) is CHANCE:
            state = game.apply(state, game.chances(state)[0][0])
        elif actions := game.legal_actions(state):
            state = game.apply(state, random.choice(actions))
    return state


def words(action: HiveAction) -> str:
    match action:
        case Move(piece, (q, r)):
            return f"{piece.bug.noun} to {q + r}"
        case Share(first, second):
            return f"{words(first)} and {words(second)}"
        case Pass():
            return "pass"


class Hopping(FireflyRules):
    name = "hopping"

    def destinations(self, board: Board, start: Spot) -> Cells:
        return board.jumps(start)


hive = Hive("MLP", firefly=Hopping(), setup=Setup({(0, 0): "wQ", (1, 0): [Piece.bQ]}))
state = assert_type(playout(hive, 10), HiveState)
assert_type(hive.json.state.load(json.loads(json.dumps(hive.json.state.dump(state)))), HiveState)
view = assert_type(hive.view(state, 0), HiveView)
print([words(choice.action) for choice in view.choices("wA1")], text(view), len(svg(view)))
if refusal := hive.why_not(state, Move("wQ", (9, 9))):
    print(refusal.clause.lower(), refusal.message)

game = Flashlights(players=3, die=[1, 2, 3])
match = Match(game, dice=Dice(), players=["Ann", None, "Bo"])
assert_type(match.state, FlashlightsState)
assert_type(match.view(0), FlashlightsView)
try:
    match.play(Hide(9), seat=0, expect=match.revision)
except IllegalAction as error:
    print(error.clause)
bot = make_bot("best", game)
while isinstance(seat := match.actor, int):
    for item in match.play(bot.choose(match.view(seat)), seat):
        feed_codec(game).dump(item)
        print([e.slot for e in item.events if isinstance(e, Revealed) and e.tile is Tile.PLAYER])
assert_type(match.result, Result | None)

with tempfile.TemporaryDirectory() as folder:
    match.save(log := Path(folder) / "log.jsonl")
    assert_type(Match.load(log, game=game).state, FlashlightsState)
    print(Match.load(log).revision, [record.names for record in read(log)])
    print([(report.ok, [f.line for f in report.findings]) for report in audit(log)])
print(simulate(Hive.from_type("Base", repetition=False), games=1, bots=["random"]))

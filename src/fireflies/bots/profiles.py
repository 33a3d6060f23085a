"""What differs by game for bots: which bots suit it, and what a simulation of it counts."""

import math
from collections.abc import Mapping
from typing import Any, ClassVar, Generic, TypeVar

from fireflies.core.game import ActionT, AnyGame, StateT
from fireflies.core.registry import implementation_for, register_for
from fireflies.flashlights import Flashlights, FlashlightsAction, FlashlightsState
from fireflies.hive import Bug, Hive, HiveAction, HiveState, Move

GameT = TypeVar("GameT", bound=AnyGame)


class GameProfile(Generic[GameT, StateT, ActionT]):
    """How bots and simulations treat one game. This base class serves any game.

    Attributes:
        best_bot: The name of our strongest bot for the game, if we have one.
        levels: The difficulty levels that a server offers, each with its name for `make_bot`.
            None of them may think for more than two seconds.
    """

    best_bot: ClassVar[str | None] = None
    levels: ClassVar[Mapping[str, str]] = {}

    def label(self, game: GameT) -> str:
        """The heading of a simulation's table and plot."""
        return game.name

    def rounds(self, game: GameT, state: StateT, decisions: int) -> int:
        """The round that a game has reached. By default, a round is one decision by each seat."""
        return math.ceil(decisions / len(game.seat_names))

    def count_as(self, game: GameT, state: StateT, action: ActionT) -> str | None:
        """The name that an action is counted under in `Outcome.firefly`, or `None`."""
        return None


def profile_of(game: AnyGame) -> GameProfile[AnyGame, Any, Any]:
    """The profile of a game's class, or of its nearest base class that has one."""
    return implementation_for(GameProfile, game)()


@register_for(Flashlights)
class FlashlightsProfile(GameProfile[Flashlights, FlashlightsState, FlashlightsAction]):
    """Flashlights & Fireflies is played by the odds, and numbers its own rounds."""

    best_bot = "odds"
    levels: ClassVar[Mapping[str, str]] = {"odds": "odds"}

    def rounds(self, game: Flashlights, state: FlashlightsState, decisions: int) -> int:
        return state.round


@register_for(Hive)
class HiveProfile(GameProfile[Hive, HiveState, HiveAction]):
    """Hive is played by search, and its simulations count the uses of the Firefly."""

    best_bot = "search"
    levels: ClassVar[Mapping[str, str]] = {
        "easy": "search:nodes=100,depth=1,seconds=2",
        "search": "search:nodes=1500,seconds=2",
        "strong": "search:nodes=15000,seconds=2",
    }

    def label(self, game: Hive) -> str:
        return game.type

    def count_as(self, game: Hive, state: HiveState, action: HiveAction) -> str | None:
        return firefly_use(game, state, action)


def firefly_use(game: Hive, state: HiveState, action: HiveAction) -> str | None:
    """The Firefly power that an action needs, or `None` if it can be made without one."""
    ways = game.ways(state, action) if game.firefly else ()
    if not ways or any(way.bug is not Bug.FIREFLY for way in ways):
        return None
    kind = ways[0].kind
    if kind == "move" and isinstance(action, Move) and state.pieces_at(action.to):
        start = state.cell_of(action.piece)
        if start and len(state.pieces_at(start)) == 1:
            kind = "climb"
    return kind if any(way.by.bug is Bug.FIREFLY for way in ways) else f"{kind} by Mosquito"

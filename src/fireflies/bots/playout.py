"""One game between bots, and what is counted in it."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from attrs import frozen

from fireflies.bots.bot import Bot
from fireflies.bots.luck import Luck
from fireflies.core.game import AnyGame, Result
from fireflies.flashlights import FlashlightsState
from fireflies.hive import Bug, Hive, HiveAction, HiveState, Move


@frozen
class Outcome:
    """What one simulated game came to.

    Attributes:
        result: How it ended; `None` if it was cut at the ply limit.
        plies: How many actions there were, chance's included.
        rounds: The round that it reached; in Hive a round is a turn for each side.
        decisions: How many actions the bots chose.
        choices: How many legal actions they had, over all those decisions.
        firefly: Each use of a Firefly with its count, in order of name: `"placement"`, `"move"`,
            `"climb"`, `"attraction"`, `"share"` or another rule set's `power`, with
            `" by Mosquito"` added for a copy. A move that needed no Firefly is not counted.
    """

    result: Result | None
    plies: int
    rounds: int
    decisions: int
    choices: int
    firefly: tuple[tuple[str, int], ...]


def play_out(game: AnyGame, bots: Sequence[Bot[Any, Any]], luck: Luck, max_plies: int) -> Outcome:
    """Play a game to its end or to the limit. Every action is checked."""
    state, plies, decisions, choices = game.start(), 0, 0, 0
    uses: Counter[str] = Counter()
    while plies < max_plies and (actor := game.actor(state)) is not None:
        if isinstance(actor, int):
            action = bots[actor].choose(game.view(state, actor))
            decisions += 1
            choices += len(game.legal_actions(state))
        else:
            action = luck.weighted(game.chances(state))
        if isinstance(game, Hive) and game.firefly and (use := firefly_use(game, state, action)):
            uses[use] += 1
        state = game.apply(state, action)
        plies += 1
    seats = len(game.seat_names)
    rounds = state.round if isinstance(state, FlashlightsState) else -(-decisions // seats)
    firefly = tuple(sorted(uses.items()))
    return Outcome(game.result(state), plies, rounds, decisions, choices, firefly)


def firefly_use(game: Hive, state: HiveState, action: HiveAction) -> str | None:
    """The name of the Firefly's power that an action cannot do without, if there is one."""
    ways = game.ways(state, action)
    if not ways or any(way.bug is not Bug.FIREFLY for way in ways):
        return None
    kind = ways[0].kind
    if kind == "move" and isinstance(action, Move) and state.pieces_at(action.to):
        start = state.cell_of(action.piece)
        if start and len(state.pieces_at(start)) == 1:
            kind = "climb"
    return kind if any(way.by.bug is Bug.FIREFLY for way in ways) else f"{kind} by Mosquito"

"""Many seeded games between bots, on any executor."""

import contextlib
import functools
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

from fireflies.bots.bot import Bot
from fireflies.bots.luck import Luck
from fireflies.bots.names import make_bot
from fireflies.bots.playout import Outcome, play_out
from fireflies.bots.simulation import Simulation
from fireflies.core.errors import InvalidValue, quoted
from fireflies.core.game import AnyGame, check_game
from fireflies.core.workers import ordered_map

if TYPE_CHECKING:
    from concurrent.futures import Executor

Player: TypeAlias = str | Callable[[int], Bot[Any, Any]]

_MOST = 10**7  # games, or plies in one
_PLIES, _PLIES_WITH_CHANCE = 300, 100_000
_TASKS, _LARGEST_TASK = 200, 25  # few games a task spread the work well; many save on messages


def simulate(
    game: AnyGame,
    games: int,
    bots: Player | Sequence[Player] = "best",
    *,
    seed: int | None = None,
    max_plies: int | None = None,
    executor: "Executor | None" = None,
    progress: Callable[[int], object] | None = None,
) -> Simulation:
    """Play bots against bots. A game depends only on the seed and its own number.

    Args:
        game: Any game.
        games: How many to play.
        bots: One for each seat, or one for all. Each is a name for `make_bot`, or a function
            that makes a bot from a seed; processes need one that they can import.
        seed: By default a new one, which the result holds.
        max_plies: Where a game is cut: by default 300, or 100,000 in a game with chance.
        executor: Where to play; by default in this process.
        progress: Called with the number of games done, as it grows.
    """
    check_game(game)
    if max_plies is None:
        max_plies = _PLIES_WITH_CHANCE if game.has_chance else _PLIES
    for name, count in ("games", games), ("max_plies", max_plies):
        if type(count) is not int or not 1 <= count <= _MOST:
            raise InvalidValue(f"{name} is a whole number from 1 to {_MOST:,}, not {quoted(count)}")
    players = _seated(game, bots)
    if seed is None:
        seed = Luck(None).below(10**9)

    luck, size = Luck(seed, "simulation"), min(games // _TASKS + 1, _LARGEST_TASK)
    tasks = ([luck.seed() for _ in range(min(size, games - at))] for at in range(0, games, size))
    play = functools.partial(_play, game, players, max_plies)
    outcomes: list[Outcome] = []
    with contextlib.closing(ordered_map(play, tasks, executor)) as batches:
        for batch in batches:
            outcomes += batch
            if progress:
                progress(len(outcomes))
    return Simulation(game, tuple(map(_name, players)), seed, max_plies, tuple(outcomes))


def _seated(game: AnyGame, bots: Player | Sequence[Player]) -> tuple[Player, ...]:
    """A player for each seat. A wrong name is refused here, before any worker starts."""
    seats = len(game.seat_names)
    players = tuple(bots) if isinstance(bots, Sequence) and not isinstance(bots, str) else (bots,)
    if len(players) not in (1, seats):
        raise InvalidValue(
            f"name one bot for all {seats} seats or one for each, not {len(players)}"
        )
    for player in players:
        if isinstance(player, str):
            make_bot(player, game)
        elif not callable(player):
            raise InvalidValue(
                f"each game needs new bots, so give a name or a function that makes one from a "
                f"seed, not {quoted(player)}"
            )
    return players * (seats // len(players))


def _name(player: Player) -> str:
    return player if isinstance(player, str) else getattr(player, "__name__", type(player).__name__)


def _play(
    game: AnyGame, players: Sequence[Player], max_plies: int, seeds: Sequence[int]
) -> list[Outcome]:
    outcomes = []
    for seed in seeds:
        luck = Luck(seed, "game")
        bots = [
            make_bot(player, game, luck.seed()) if isinstance(player, str) else player(luck.seed())
            for player in players
        ]
        outcomes.append(play_out(game, bots, luck, max_plies))
    return outcomes

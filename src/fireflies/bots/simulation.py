"""`simulate`: many seeded games between bots, and their statistics."""

import contextlib
import hashlib
import math
import os
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple, Self, TypeVar

from attrs import asdict, evolve, field, frozen

from fireflies.bots.bot import SeededRandom
from fireflies.bots.estimate import Estimate, mean, rate, ratio, score, widen_for_repeats
from fireflies.bots.plot import save_plot
from fireflies.bots.profiles import profile_of
from fireflies.bots.registry import Player, ResolvedPlayer, player_name, resolve_players, supervised
from fireflies.bots.supervisor import (
    CALLED_DRAW,
    BotFailure,
    DrawCalled,
    Forfeit,
    SupervisedBot,
    check_seconds,
    declare_called_draw,
    declare_forfeit,
    winners_by_forfeit,
)
from fireflies.core.checks import to_int
from fireflies.core.compat import require_odds, transition_of_action
from fireflies.core.errors import InvalidValue, StorageError, printable, quoted
from fireflies.core.events import Result
from fireflies.core.game import AnyGame, require_game
from fireflies.core.workers import ordered_map
from fireflies.log import Match, limits
from fireflies.log.storage.files import PathLike, as_path, storage_errors

T = TypeVar("T")

_MAX_COUNT = 10**7  # of games, or of plies in one game
_DEFAULT_MAX_PLIES = 300
_DEFAULT_MAX_PLIES_WITH_CHANCE = 100_000
_PAIRED_OPENING_PLIES = 4
# Small batches spread the work evenly over workers; large ones save messages between them.
_BATCHES = 200
_MAX_BATCH_SIZE = 25


@frozen
class Outcome:
    """What one simulated game came to.

    Attributes:
        result: How it ended; `None` if it was cut at the ply limit.
        plies: How many actions there were, chance's included.
        rounds: The round that it reached; in Hive a round is a turn for each side.
        decisions: How many actions the seats took.
        choices: How many legal actions they had, over all those decisions.
        firefly: Each use of a Firefly with its count, in order of name: `"placement"`, `"move"`,
            `"climb"`, `"attraction"`, `"share"` or another rule set's `power`, with
            `" by Mosquito"` added for a copy. A move that needed no Firefly is not counted.
        forfeit: What ended it, if a bot failed. Then all the other seats won.
        digest: The same for two games only if all their actions are.
    """

    result: Result | None
    plies: int
    rounds: int
    decisions: int
    choices: int
    firefly: tuple[tuple[str, int], ...]
    forfeit: Forfeit | None = field(default=None, kw_only=True)
    digest: str | None = field(default=None, kw_only=True, eq=False, repr=False)


@frozen
class Simulation:
    """What `simulate` found. A rate is of all the games, cut ones included.

    A game that repeats another, action for action, is no new evidence, and narrows no interval.

    Attributes:
        game: The game that was played.
        bots: The name of each seat's bot; in a paired run, in the first game of each opening.
        seed: What repeats the run.
        max_plies: Where a game was cut.
        outcomes: Each game, in order.
        paired: Whether each opening was played once for each seat. From one of those games to the
            next, every bot moves on by a seat.
        opening_plies: How many plies of each game were random.
    """

    game: AnyGame
    bots: tuple[str, ...]
    seed: int
    max_plies: int
    outcomes: tuple[Outcome, ...] = field(repr=False)
    paired: bool = field(default=False, kw_only=True)
    opening_plies: int = field(default=0, kw_only=True)

    @property
    def distinct(self) -> int:
        """How many of the games differ from each other."""
        return self._distinct

    @property
    def scores(self) -> tuple[Estimate, ...]:
        """For each of `bots`, its share of the points. Paired, an opening is one sample.

        A game's point is split between its winners, or between all if it is drawn or cut.
        """
        size = self._games_per_opening
        openings = [self.outcomes[at : at + size] for at in range(0, len(self.outcomes), size)]
        samples = _count_distinct(openings)
        return tuple(
            score([self._share_of_points(bot, games) for games in openings], samples)
            for bot in range(len(self.bots))
        )

    @property
    def wins(self) -> tuple[Estimate, ...]:
        """For each seat, the rate of games that it won."""
        return tuple(map(self._rate, self._wins))

    @property
    def draws(self) -> Estimate:
        """The rate of games that ended with no winner."""
        return self._rate(self._draws)

    @property
    def cut(self) -> Estimate:
        """The rate of games that were stopped at `max_plies`. They are neither won nor drawn."""
        return self._rate(self._cut)

    @property
    def plies(self) -> Estimate:
        """The mean length in plies. A game that was cut counts as far as it got."""
        return self._mean([outcome.plies for outcome in self.outcomes])

    @property
    def rounds(self) -> Estimate:
        """The mean length in rounds."""
        return self._mean([outcome.rounds for outcome in self.outcomes])

    @property
    def branching(self) -> Estimate:
        """The mean number of legal actions that a bot chose from."""
        choices = [outcome.choices for outcome in self.outcomes]
        decisions = [outcome.decisions for outcome in self.outcomes]
        return widen_for_repeats(ratio(choices, decisions), len(self.outcomes), self.distinct)

    @property
    def firefly(self) -> dict[str, Estimate]:
        """For each use of a Firefly that was seen, its mean count in a game, both sides'."""
        games = [dict(outcome.firefly) for outcome in self.outcomes]
        names = sorted({name for uses in games for name in uses})
        return {name: self._mean([uses.get(name, 0) for uses in games]) for name in names}

    def summary(self) -> dict[str, Any]:
        """The run and its statistics, ready for JSON: what `simulate --json` prints."""
        lengths = sorted(outcome.plies for outcome in self.outcomes)
        median = (lengths[len(lengths) // 2] + lengths[(len(lengths) - 1) // 2]) / 2
        endings = Counter(outcome.result.reason for outcome in self.outcomes if outcome.result)
        bots = ["each in turn"] * len(self.bots) if self.paired else self.bots
        return {
            "game": self.game.name,
            "options": self.game.options,
            "games": len(lengths),
            "seed": self.seed,
            "max_plies": self.max_plies,
            "seats": [
                {"name": name, "bot": bot, "wins": self._count_json(wins)}
                for name, bot, wins in zip(self.game.seat_names, bots, self._wins, strict=True)
            ],
            "draws": self._count_json(self._draws),
            "cut": self._count_json(self._cut),
            "endings": dict(sorted(endings.items())),
            "plies": {
                **_estimate_json(self.plies),
                "min": lengths[0],
                "median": median,
                "max": lengths[-1],
            },
            "rounds": _estimate_json(self.rounds),
            "branching": _estimate_json(self.branching),
            "firefly": {name: _estimate_json(uses) for name, uses in self.firefly.items()},
            "paired": self.paired,
            "opening_plies": self.opening_plies,
            "distinct": self.distinct,
            "scores": [
                {"bot": bot, **_estimate_json(share)}
                for bot, share in zip(self.bots, self.scores, strict=True)
            ],
            "forfeits": [
                {
                    "game": index + 1,
                    "bot": _rotated(self.bots, index % self._games_per_opening)[forfeit.seat],
                    **asdict(forfeit),
                }
                for index, outcome in enumerate(self.outcomes)
                if (forfeit := outcome.forfeit)
            ],
        }

    def plot(self, path: str | os.PathLike[str], *, overwrite: bool = False) -> None:
        """Draw the results and lengths in a `.png`, `.svg` or `.pdf` file. Needs the plot extra."""
        title = profile_of(self.game).label(self.game)
        lengths = [outcome.plies for outcome in self.outcomes]
        save_plot(title, self.summary(), lengths, path, overwrite)

    @cached_property
    def _distinct(self) -> int:
        return _count_distinct([[outcome] for outcome in self.outcomes])

    @property
    def _games_per_opening(self) -> int:
        return len(self.bots) if self.paired else 1

    @property
    def _wins(self) -> list[int]:
        results = [outcome.result for outcome in self.outcomes if outcome.result]
        wins = Counter(seat for result in results for seat in result.winners)
        return [wins[seat] for seat in range(len(self.bots))]

    @property
    def _draws(self) -> int:
        return sum(not outcome.result.winners for outcome in self.outcomes if outcome.result)

    @property
    def _cut(self) -> int:
        return sum(outcome.result is None for outcome in self.outcomes)

    def _share_of_points(self, bot: int, games: Sequence[Outcome]) -> float:
        """A bot's mean points in the games of one opening, in each of which it sits a seat on."""
        seats = len(self.bots)
        points = []
        for rotation, outcome in enumerate(games):
            winners = (outcome.result and outcome.result.winners) or range(seats)
            if (bot + rotation) % seats in winners:
                points.append(1 / len(winners))
        return math.fsum(points) / len(games)

    def _rate(self, count: int) -> Estimate:
        """The rate of some games among all, with the interval that the distinct ones give."""
        games, distinct = len(self.outcomes), self.distinct
        return evolve(rate(count * distinct / games, distinct), value=count / games)

    def _mean(self, counts: Sequence[int]) -> Estimate:
        return widen_for_repeats(mean(counts), len(counts), self.distinct)

    def _count_json(self, count: int) -> dict[str, float | None]:
        return {"count": count, **_estimate_json(self._rate(count))}


def _count_distinct(samples: Sequence[Sequence[Outcome]]) -> int:
    """How many samples differ in their games' actions. A game without a digest is like no other."""
    keys = {
        tuple(outcome.digest or index for outcome in games) for index, games in enumerate(samples)
    }
    return len(keys)


def _estimate_json(estimate: Estimate) -> dict[str, float | None]:
    """An estimate as a JSON object. JSON has no infinity, so an unbounded end is `None`."""
    return {
        key: round(number, 6) if math.isfinite(number) else None
        for key, number in asdict(estimate).items()
    }


def _rotated(players: Sequence[T], rotation: int) -> tuple[T, ...]:
    """Who sits in each seat once everyone has moved on by `rotation` seats."""
    return (*players[-rotation:], *players[:-rotation])


# Playing the games


def simulate(
    game: AnyGame,
    games: int,
    bots: Player | Sequence[Player] = "best",
    *,
    seed: int | None = None,
    max_plies: int | None = None,
    executor: Executor | None = None,
    progress: Callable[[int], object] | None = None,
    paired: bool = False,
    opening_plies: int | None = None,
    logs: str | os.PathLike[str] | None = None,
    overwrite: bool = False,
    timeout: float | None = None,
) -> Simulation:
    """Play bots against bots. A game depends only on the seed and its own number.

    A bot that raises, runs out of time or chooses an illegal action forfeits that game. A fault
    in the game itself is raised.

    Args:
        game: Any game.
        games: How many to play. Paired, it is rounded up to a multiple of the seats.
        bots: One for each seat, or one for all. Each is a name for `make_bot`, or a function
            that makes a bot from a seed; processes need one that they can import.
        seed: By default a new one, which the result holds.
        max_plies: Where a game is cut: by default 300, or 100,000 in a game with chance.
        executor: Where to play; by default in this process.
        progress: Called with the number of games done, as it grows.
        paired: Play each opening once for each seat, with the bots moving round the table.
        opening_plies: How many plies are random before the bots take over: 4 if paired, else 0.
        logs: A folder to keep each game in, as `game-0001.jsonl` and so on.
        overwrite: Whether those may replace an earlier run's.
        timeout: The seconds that a bot may take for an action, beyond any in its name. By default
            an installed bot has 10, and any other all that it wants.
    """
    require_game(game)
    require_odds(game, "a simulation")
    if max_plies is None:
        max_plies = _DEFAULT_MAX_PLIES_WITH_CHANCE if game.has_chance else _DEFAULT_MAX_PLIES
        if logs is not None:
            max_plies = min(max_plies, limits.PLIES - 1)
    if opening_plies is None:
        opening_plies = _PAIRED_OPENING_PLIES if paired else 0
    games = _as_count("games", games, minimum=1)
    max_plies = _as_count("max_plies", max_plies, minimum=1)
    opening_plies = _as_count("opening_plies", opening_plies, minimum=0)
    if timeout is not None:
        check_seconds("timeout", timeout)
    players = resolve_players(game, bots, len(game.seat_names))
    names = tuple(map(player_name, players))
    if seed is None:
        seed = SeededRandom(None).below(10**9)
    random = SeededRandom(seed, "simulation")  # which refuses what is no seed
    seed = int(seed)
    games_per_opening = len(players) if paired else 1
    games = math.ceil(games / games_per_opening) * games_per_opening
    folder = None if logs is None else _LogFolder.create(logs, games, max_plies, overwrite)

    runner = _Runner(game, players, max_plies, opening_plies, timeout, keeps_actions=bool(folder))
    batches = _batches(random, games, games_per_opening)
    outcomes: list[Outcome] = []
    with contextlib.closing(ordered_map(runner.play_batch, batches, executor)) as finished:
        for batch in finished:
            for played in batch:
                seated = _rotated(names, len(outcomes) % games_per_opening)
                outcomes.append(played.outcome)
                if folder:
                    folder.save(game, len(outcomes), seated, played, seed)
            if progress:
                progress(len(outcomes))
    return Simulation(
        game,
        names,
        seed,
        max_plies,
        tuple(outcomes),
        paired=bool(paired),
        opening_plies=opening_plies,
    )


def _as_count(name: str, value: object, minimum: int) -> int:
    count = to_int(value)
    if count is None or not minimum <= count <= _MAX_COUNT:
        raise InvalidValue(
            f"{name} is a whole number from {minimum} to {_MAX_COUNT:,}, not {quoted(value)}"
        )
    return count


class _Pairing(NamedTuple):
    """One game to play: its seed, and by how many seats the bots have moved on."""

    seed: int
    rotation: int


class _PlayedGame(NamedTuple):
    """A game's outcome, and its actions with chance's."""

    outcome: Outcome
    actions: list[object]


def _batches(random: SeededRandom, games: int, games_per_opening: int) -> Iterator[list[_Pairing]]:
    """The games to play, a few at a time. Those of one opening share a seed."""
    seeds = (random.seed() for _ in range(games // games_per_opening))
    pairings = (_Pairing(seed, rotation) for seed in seeds for rotation in range(games_per_opening))
    size = min(games // _BATCHES + 1, _MAX_BATCH_SIZE)
    while batch := list(islice(pairings, size)):
        yield batch


@frozen
class _Runner:
    """Plays a simulation's games. It is pickled and sent to workers with each batch."""

    game: AnyGame
    players: tuple[ResolvedPlayer, ...]
    max_plies: int
    opening_plies: int
    timeout: float | None
    keeps_actions: bool

    def play_batch(self, pairings: Sequence[_Pairing]) -> list[_PlayedGame]:
        return [self._play(pairing) for pairing in pairings]

    def _play(self, pairing: _Pairing) -> _PlayedGame:
        random = SeededRandom(pairing.seed, "game")
        # Seeded before they are seated, so that a bot keeps its seed in each game of an opening.
        bots = [supervised(player, random.seed(), self.timeout) for player in self.players]
        with contextlib.ExitStack() as stack:
            for bot in bots:
                stack.callback(bot.close)
            return self._play_out(_rotated(bots, pairing.rotation), random)

    def _play_out(self, bots: Sequence[SupervisedBot], random: SeededRandom) -> _PlayedGame:
        """Play to the end, a forfeit or the limit. `random` plays chance and the opening."""
        game, profile = self.game, profile_of(self.game)
        state = game.start()
        actions: list[object] = []
        uses: Counter[str] = Counter()
        digest = hashlib.blake2b(digest_size=8)
        decisions = choices = 0
        forfeit = ruling = None
        while len(actions) < self.max_plies and (actor := game.actor(state)) is not None:
            if isinstance(actor, int):
                legal = game.legal_actions(state)
                if len(actions) < self.opening_plies:
                    action = random.pick(legal)
                else:
                    try:
                        action = bots[actor].action(game, state, actor, actions)
                    except DrawCalled:
                        ruling = CALLED_DRAW
                        break
                    except BotFailure as failure:
                        forfeit = Forfeit(actor, failure.cause, failure.message)
                        ruling = Result(winners_by_forfeit(game, forfeit), "forfeit")
                        break
                decisions += 1
                choices += len(legal)
            else:
                action = random.weighted(game.chances(state))
            if use := profile.count_as(game, state, action):
                uses[use] += 1
            digest.update(f"{game.format(state, action)}\n".encode(errors="replace"))
            state = transition_of_action(game, state, action).after
            actions.append(action)
        outcome = Outcome(
            ruling or game.result(state),
            plies=len(actions),
            rounds=profile.rounds(game, state, decisions),
            decisions=decisions,
            choices=choices,
            firefly=tuple(sorted(uses.items())),
            forfeit=forfeit,
            digest=digest.hexdigest(),
        )
        return _PlayedGame(outcome, actions if self.keeps_actions else [])


# Keeping the games as logs


def name_for_log(name: str) -> str:
    """A bot's name, made printable and short enough to be a player's name in a log."""
    return printable(name)[: limits.NAME_CHARACTERS]


@frozen
class _LogFolder:
    """Where a simulation's logs go. The caller writes them, since workers may be remote."""

    path: Path
    games: int
    overwrite: bool

    @classmethod
    def create(cls, path: PathLike, games: int, max_plies: int, overwrite: bool) -> Self:
        """Make the folder, or refuse it before a long run is wasted."""
        if max_plies >= limits.PLIES:
            raise InvalidValue(f"a kept game has at most {limits.PLIES - 1:,} plies")
        given = as_path(path)
        folder = given.absolute()
        if folder.exists() and not folder.is_dir():
            raise StorageError(printable(f"{given} is no folder"))
        with storage_errors(folder):
            folder.mkdir(parents=True, exist_ok=True)
            earlier = None if overwrite else next(folder.glob("game-*.jsonl"), None)
        if earlier:
            raise StorageError(
                printable(f"{given} already holds {earlier.name}: name another folder, ")
                + "or replace its logs with --force (overwrite=True)"
            )
        return cls(folder, games, overwrite)

    def save(
        self, game: AnyGame, number: int, names: Sequence[str], played: _PlayedGame, seed: int
    ) -> None:
        """Write one game's log. The simulation played chance, so the log has outside dice."""
        players = [name_for_log(name) for name in names]
        meta = {"simulation": {"seed": str(seed), "game": number}}
        match = Match(game, players=players, dice="outside", meta=meta)
        for action in played.actions:
            match.play(action)
        if played.outcome.forfeit:
            declare_forfeit(match, played.outcome.forfeit)
        elif played.outcome.result == CALLED_DRAW:
            declare_called_draw(match)
        elif not match.result:
            match.abandon()
        digits = max(4, len(str(self.games)))
        match.save(self.path / f"game-{number:0{digits}}.jsonl", overwrite=self.overwrite)

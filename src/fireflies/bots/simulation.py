"""The statistics of many games."""

import math
import os
from collections import Counter
from typing import Any

from attrs import asdict, field, frozen

from fireflies.bots.estimate import Estimate, mean, rate, ratio
from fireflies.bots.playout import Outcome
from fireflies.core.game import AnyGame


@frozen
class Simulation:
    """What `simulate` found. A rate is of all the games, cut ones included.

    Attributes:
        game: The game that was played.
        bots: The name of each seat's bot.
        seed: What repeats the run.
        max_plies: Where a game was cut.
        outcomes: Each game, in order.
    """

    game: AnyGame
    bots: tuple[str, ...]
    seed: int
    max_plies: int
    outcomes: tuple[Outcome, ...] = field(repr=False)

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
        return mean([outcome.plies for outcome in self.outcomes])

    @property
    def rounds(self) -> Estimate:
        """The mean length in rounds."""
        return mean([outcome.rounds for outcome in self.outcomes])

    @property
    def branching(self) -> Estimate:
        """The mean number of legal actions that a bot chose from."""
        return ratio([o.choices for o in self.outcomes], [o.decisions for o in self.outcomes])

    @property
    def firefly(self) -> dict[str, Estimate]:
        """For each use of a Firefly that was seen, its mean count in a game, both sides'."""
        games = [dict(outcome.firefly) for outcome in self.outcomes]
        names = sorted({name for uses in games for name in uses})
        return {name: mean([uses.get(name, 0) for uses in games]) for name in names}

    def summary(self) -> dict[str, Any]:
        """The run and its statistics, ready for JSON: what `simulate --json` prints."""
        lengths = sorted(outcome.plies for outcome in self.outcomes)
        median = (lengths[len(lengths) // 2] + lengths[(len(lengths) - 1) // 2]) / 2
        endings = Counter(outcome.result.reason for outcome in self.outcomes if outcome.result)
        seats = zip(self.game.seat_names, self.bots, self._wins, strict=True)
        return {
            "game": self.game.name,
            "options": self.game.options,
            "games": len(lengths),
            "seed": self.seed,
            "max_plies": self.max_plies,
            "seats": [{"name": name, "bot": bot, "wins": self._tally(n)} for name, bot, n in seats],
            "draws": self._tally(self._draws),
            "cut": self._tally(self._cut),
            "endings": dict(sorted(endings.items())),
            "plies": {
                **_plain(self.plies),
                "min": lengths[0],
                "median": median,
                "max": lengths[-1],
            },
            "rounds": _plain(self.rounds),
            "branching": _plain(self.branching),
            "firefly": {name: _plain(estimate) for name, estimate in self.firefly.items()},
        }

    def plot(self, path: str | os.PathLike[str], *, overwrite: bool = False) -> None:
        """Draw the results and lengths in a `.png`, `.svg` or `.pdf` file. Needs the plot extra."""
        from fireflies.bots.plot import save_plot

        save_plot(self, path, overwrite)

    @property
    def _wins(self) -> list[int]:
        winners = Counter(seat for o in self.outcomes if o.result for seat in o.result.winners)
        return [winners[seat] for seat in range(len(self.bots))]

    @property
    def _draws(self) -> int:
        return sum(not o.result.winners for o in self.outcomes if o.result)

    @property
    def _cut(self) -> int:
        return sum(outcome.result is None for outcome in self.outcomes)

    def _rate(self, count: int) -> Estimate:
        return rate(count, len(self.outcomes))

    def _tally(self, count: int) -> dict[str, Any]:
        return {"count": count, **_plain(self._rate(count))}


def _plain(estimate: Estimate) -> dict[str, float | None]:
    """JSON has no infinity."""
    return {k: round(v, 6) if math.isfinite(v) else None for k, v in asdict(estimate).items()}

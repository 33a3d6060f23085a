"""What a sample says, and how surely."""

import math
from collections.abc import Sequence

from attrs import frozen

_Z = 1.959963984540054  # a normal variable is within so many deviations 95 times in 100


@frozen
class Estimate:
    """A measured `value`, with its 95% confidence interval from `low` to `high`."""

    value: float
    low: float
    high: float


def rate(hits: int, tries: int) -> Estimate:
    """A proportion with Wilson's interval, which holds up near 0 and 1 and in small samples."""
    spread = _Z * math.sqrt(hits * (tries - hits) / tries + _Z * _Z / 4)
    centre, scale = hits + _Z * _Z / 2, tries + _Z * _Z
    low = (centre - spread) / scale if hits else 0.0
    return Estimate(hits / tries, low, (centre + spread) / scale if hits < tries else 1.0)


def mean(counts: Sequence[int]) -> Estimate:
    """The mean of a count over games."""
    return ratio(counts, [1] * len(counts))


def ratio(counts: Sequence[int], chances: Sequence[int]) -> Estimate:
    """All of one count over all of another, with games as the independent samples.

    The interval is the normal one, so it is too narrow for a handful of games. One game has none.
    """
    games, top, bottom = len(counts), sum(counts), sum(chances) or 1
    if games < 2:
        return Estimate(top / bottom, 0.0, math.inf)
    squares = sum((c * bottom - n * top) ** 2 for c, n in zip(counts, chances, strict=True))
    spread = _Z * math.sqrt(squares * games / (games - 1)) / bottom**2
    return Estimate(top / bottom, max(top / bottom - spread, 0.0), top / bottom + spread)

"""Rates, means and scores with their 95% confidence intervals."""

import math
from collections.abc import Sequence

from attrs import frozen

_Z = 1.959963984540054  # the z-score of a two-sided 95% interval


@frozen
class Estimate:
    """A measured `value`, with its 95% confidence interval from `low` to `high`."""

    value: float
    low: float
    high: float


def rate(hits: float, tries: float) -> Estimate:
    """A proportion with Wilson's interval, which holds up near 0 and 1 and in small samples."""
    spread = _Z * math.sqrt(hits * (tries - hits) / tries + _Z * _Z / 4)
    centre, scale = hits + _Z * _Z / 2, tries + _Z * _Z
    low = (centre - spread) / scale if hits else 0.0
    return Estimate(hits / tries, low, (centre + spread) / scale if hits < tries else 1.0)


def mean(counts: Sequence[int]) -> Estimate:
    """The mean of a count over games."""
    return ratio(counts, [1] * len(counts))


def ratio(numerators: Sequence[int], denominators: Sequence[int]) -> Estimate:
    """The total of one count over the total of another. Each game is an independent sample.

    The interval is the normal one, so it is too narrow for a handful of games. One game has none.
    """
    games, top, bottom = len(numerators), sum(numerators), sum(denominators) or 1
    if games < 2:
        return Estimate(top / bottom, 0.0, math.inf)
    pairs = zip(numerators, denominators, strict=True)
    squares = sum((above * bottom - below * top) ** 2 for above, below in pairs)
    spread = _Z * math.sqrt(squares * games / (games - 1)) / bottom**2
    return Estimate(top / bottom, max(top / bottom - spread, 0.0), top / bottom + spread)


def score(shares: Sequence[float], samples: float) -> Estimate:
    """The mean of some shares from 0 to 1, of which `samples` are independent.

    The interval is Agresti and Coull's: the normal one, once about two samples of 0 and two of 1
    are added. So it is never a point, and it narrows where a pair's games cancel out.
    """
    value = math.fsum(shares) / len(shares)
    squares = math.fsum(share * share for share in shares) / len(shares)
    count = samples + _Z * _Z
    centre = (samples * value + _Z * _Z / 2) / count
    spread = _Z * math.sqrt(((samples * squares + _Z * _Z / 2) / count - centre * centre) / count)
    return Estimate(value, max(centre - spread, 0.0), min(centre + spread, 1.0))


def widen_for_repeats(estimate: Estimate, games: int, distinct: int) -> Estimate:
    """A mean over `games` games, with the wider interval that only `distinct` samples give."""
    if distinct == games:
        return estimate
    if distinct < 2:
        return Estimate(estimate.value, 0.0, math.inf)
    spread = (estimate.high - estimate.value) * math.sqrt((games - 1) / (distinct - 1))
    return Estimate(estimate.value, max(estimate.value - spread, 0.0), estimate.value + spread)

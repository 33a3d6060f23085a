"""From the search's own units to an expected result.

`python -m tools.benchmarks.calibration` fits the constants to finished games.
"""

import math
import re
from typing import Final

from fireflies.core.events import Result

SCALE: Final = 220
"""A lead of so many of the search's units multiplies a side's odds by e."""

DOUBT: Final = 0.01
"""How near to 0 or 1 a score may come without a proof."""

SCORE_TAG = re.compile(r"\[%score (0(?:\.\d{1,9})?|1(?:\.0{1,9})?)\] ?")
"""How a comment holds White's score, as PGN's `[%clk]` holds a clock. The verdict follows it."""


def expected_result(value: int, scale: float = SCALE) -> float:
    """What a side can expect, from 0 to 1, in a position to which the search gives that value."""
    return 0.5 + (0.5 - DOUBT) * math.tanh(value / scale / 2)


def points(result: Result, seat: int) -> float:
    """What a side has from a finished game: 1 for a win, 0 for a loss, and else a half."""
    return float(seat in result.winners) if len(result.winners) == 1 else 0.5

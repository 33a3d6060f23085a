"""Tests for a game, a rule set or a frontend of your own.

The strategies, `playouts` and `states`, need the extra `fireflies[testing]`.
"""

from fireflies.testing import hive  # noqa: F401  (it registers Hive's own checks)
from fireflies.testing.conformance import check_game
from fireflies.testing.contract import ConformanceError
from fireflies.testing.strategies import playouts, states
from fireflies.testing.verification import Fault, Verification, verify

__all__ = [
    "ConformanceError",
    "Fault",
    "Verification",
    "check_game",
    "playouts",
    "states",
    "verify",
]

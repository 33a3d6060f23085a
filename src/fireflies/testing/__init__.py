"""Tests for a rule set or a frontend of your own. It needs the extra `fireflies[testing]`."""

from fireflies.core.errors import require_extra

require_extra("testing", "hypothesis")

from fireflies.testing.conformance import check_game  # noqa: E402
from fireflies.testing.failure import ConformanceError  # noqa: E402
from fireflies.testing.strategies import playouts, states  # noqa: E402

__all__ = ["ConformanceError", "check_game", "playouts", "states"]

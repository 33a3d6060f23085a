"""The Firefly's rule sets, and what is needed to write another."""

from fireflies.hive.board import Board
from fireflies.hive.firefly.interface import FireflyRules
from fireflies.hive.firefly.registry import RULE_SETS
from fireflies.hive.grid import Cells, Spot

__all__ = ["RULE_SETS", "Board", "Cells", "FireflyRules", "Spot"]

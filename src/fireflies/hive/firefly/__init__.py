"""The Firefly's rule sets, and what is needed to write another."""

from fireflies.core.javascript import accept_javascript_values
from fireflies.hive.board import Board
from fireflies.hive.engine.grid import Cells, Spot
from fireflies.hive.firefly.alternative import Alternative, StrictAlternative
from fireflies.hive.firefly.diagram import Diagram
from fireflies.hive.firefly.interface import FireflyRules
from fireflies.hive.firefly.registry import RULE_SETS
from fireflies.hive.firefly.written import Written
from fireflies.hive.tracing import trace

__all__ = [
    "RULE_SETS",
    "Alternative",
    "Board",
    "Cells",
    "Diagram",
    "FireflyRules",
    "Spot",
    "StrictAlternative",
    "Written",
    "trace",
]

accept_javascript_values(globals())

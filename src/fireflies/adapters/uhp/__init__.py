"""The Universal Hive Protocol (UHP), which viewers and arenas speak: an engine and a client."""

from fireflies.adapters.uhp.client import UhpBot
from fireflies.adapters.uhp.engine import Engine

__all__ = ["Engine", "UhpBot"]

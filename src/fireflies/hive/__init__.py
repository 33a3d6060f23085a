"""Hive with the Firefly: its pieces, actions, states, views and events."""

from fireflies.core.javascript import accept_javascript_values
from fireflies.hive.actions import HiveAction, Move, Pass, Route, Share, Way
from fireflies.hive.cells import Cell
from fireflies.hive.chart import HiveStep
from fireflies.hive.events import HiveEvent, Moved, Passed, Placed
from fireflies.hive.game import Hive, HiveView
from fireflies.hive.pieces import Bug, Piece
from fireflies.hive.positions import Setup
from fireflies.hive.state import HiveState, Stack
from fireflies.hive.view import Choice, Stuck

__all__ = [
    "Bug",
    "Cell",
    "Choice",
    "Hive",
    "HiveAction",
    "HiveEvent",
    "HiveState",
    "HiveStep",
    "HiveView",
    "Move",
    "Moved",
    "Pass",
    "Passed",
    "Piece",
    "Placed",
    "Route",
    "Setup",
    "Share",
    "Stack",
    "Stuck",
    "Way",
]

accept_javascript_values(globals())

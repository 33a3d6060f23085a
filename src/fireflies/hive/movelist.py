"""FORWARD"""

from fireflies.hive.engine.movelist import MoveList as MoveList

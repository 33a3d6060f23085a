"""FORWARD"""

from fireflies.hive.options import GameType as GameType

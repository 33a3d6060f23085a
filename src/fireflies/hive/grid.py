"""FORWARD"""

from fireflies.hive.cells import DIRECTIONS as DIRECTIONS

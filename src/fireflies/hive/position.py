"""FORWARD"""

from fireflies.hive.positions import is_position as is_position
from fireflies.hive.positions import read_position as read_position

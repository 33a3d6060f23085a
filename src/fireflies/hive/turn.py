"""FORWARD"""

from fireflies.hive.play import advance as advance
from fireflies.hive.play import played_on as played_on
from fireflies.hive.state import REPETITION as REPETITION

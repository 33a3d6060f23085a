"""FORWARD"""

from fireflies.bots.search.evaluation import NAMES as NAMES

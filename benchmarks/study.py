"""FORWARD"""

from tools.benchmarks.study import games as games

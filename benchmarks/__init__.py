"""FORWARD"""

from tools.benchmarks import tables as tables

"""FORWARD"""

from tools.benchmarks.puzzles import forces_win as forces_win
from tools.benchmarks.puzzles import puzzles as puzzles

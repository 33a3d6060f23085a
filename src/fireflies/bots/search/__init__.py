"""The Hive bot: a search for forced wins, then alpha-beta, under any rule set or house rule."""

from fireflies.bots.search.alphabeta import DECIDED, WIN, Line
from fireflies.bots.search.bot import Ranking, SearchBot, best_lines, check_limits

__all__ = ["DECIDED", "WIN", "Line", "Ranking", "SearchBot", "best_lines", "check_limits"]

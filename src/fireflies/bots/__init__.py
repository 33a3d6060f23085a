"""Computer players, and statistics from their games."""

from fireflies.bots.analysis.game import ReviewedGame, ReviewedMove, review
from fireflies.bots.analysis.position import Analysis, Candidate, analyse
from fireflies.bots.bot import Bot, RandomBot
from fireflies.bots.estimate import Estimate
from fireflies.bots.odds import OddsBot
from fireflies.bots.registry import make_bot
from fireflies.bots.search import SearchBot
from fireflies.bots.simulation import Outcome, Simulation, simulate
from fireflies.bots.supervisor import BotFailure, Forfeit
from fireflies.core.javascript import accept_javascript_values

__all__ = [
    "Analysis",
    "Bot",
    "BotFailure",
    "Candidate",
    "Estimate",
    "Forfeit",
    "OddsBot",
    "Outcome",
    "RandomBot",
    "ReviewedGame",
    "ReviewedMove",
    "SearchBot",
    "Simulation",
    "analyse",
    "make_bot",
    "review",
    "simulate",
]

accept_javascript_values(globals())

"""Computer players, and statistics from their games."""

from fireflies.bots.bot import Bot, RandomBot
from fireflies.bots.estimate import Estimate
from fireflies.bots.odds import OddsBot
from fireflies.bots.registry import make_bot
from fireflies.bots.search import SearchBot
from fireflies.bots.simulation import Outcome, Simulation, simulate
from fireflies.bots.supervisor import BotFailure, Forfeit
from fireflies.core.javascript import accept_javascript_values

__all__ = [
    "Bot",
    "BotFailure",
    "Estimate",
    "Forfeit",
    "OddsBot",
    "Outcome",
    "RandomBot",
    "SearchBot",
    "Simulation",
    "make_bot",
    "simulate",
]

accept_javascript_values(globals())

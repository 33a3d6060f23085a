"""Players that are programs."""

from fireflies.bots.bot import Bot, RandomBot
from fireflies.bots.names import make_bot
from fireflies.bots.odds import OddsBot
from fireflies.bots.search import SearchBot

__all__ = ["Bot", "OddsBot", "RandomBot", "SearchBot", "make_bot"]

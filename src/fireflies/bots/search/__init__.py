"""The Hive bot: a hunt for forced wins, then alpha-beta. It never asks which rules are in play."""

from fireflies.bots.search.bot import SearchBot

__all__ = ["SearchBot"]

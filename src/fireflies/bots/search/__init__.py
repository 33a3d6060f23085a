"""The Hive bot: a search for forced wins, then alpha-beta, under any rule set or house rule."""

from fireflies.bots.search.bot import SearchBot

__all__ = ["SearchBot"]

"""Matches, their dice and their logs. It works on any `Game`."""

from fireflies.log.canonical import Entry
from fireflies.log.dice import Dice
from fireflies.log.feed import DiceRevealed, FeedItem, Undone, feed_codec
from fireflies.log.journal import Sink
from fireflies.log.ledger import Ply
from fireflies.log.match import Match
from fireflies.log.report import Finding, Report, Verdict
from fireflies.log.schema import log_schema

__all__ = [
    "Dice",
    "DiceRevealed",
    "Entry",
    "FeedItem",
    "Finding",
    "Match",
    "Ply",
    "Report",
    "Sink",
    "Undone",
    "Verdict",
    "feed_codec",
    "log_schema",
]

"""Matches, with their dice, clocks, frames and logs. It works on any `Game`."""

from fireflies.core.javascript import accept_javascript_values
from fireflies.log.canonical import Entry
from fireflies.log.clock import Clock
from fireflies.log.dice import Dice
from fireflies.log.events import Accepted, Adjudicated, Declined, DiceRevealed, Offered, Undone
from fireflies.log.format import log_schema
from fireflies.log.frames import FeedItem, Frame, feed_codec, frame_codec
from fireflies.log.match import Match
from fireflies.log.report import Finding, Report, Verdict
from fireflies.log.signatures import Signer
from fireflies.log.state import Offer, Ply
from fireflies.log.storage.sinks import Batch, Sink, async_sink

__all__ = [
    "Accepted",
    "Adjudicated",
    "Batch",
    "Clock",
    "Declined",
    "Dice",
    "DiceRevealed",
    "Entry",
    "FeedItem",
    "Finding",
    "Frame",
    "Match",
    "Offer",
    "Offered",
    "Ply",
    "Report",
    "Signer",
    "Sink",
    "Undone",
    "Verdict",
    "async_sink",
    "feed_codec",
    "frame_codec",
    "log_schema",
]

accept_javascript_values(globals())

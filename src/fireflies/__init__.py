"""Rules, logs and audits for Flashlights & Fireflies, and for Hive with the Firefly."""

from fireflies.core.chart import Chart
from fireflies.core.codec import Codec, Codecs
from fireflies.core.errors import (
    FailedAudit,
    FirefliesError,
    IllegalAction,
    ImpossiblePosition,
    InvalidOptions,
    InvalidValue,
    MissingExtra,
    NotationError,
    RecordError,
    StorageError,
    UnreadableRecord,
    UnsupportedRecord,
)
from fireflies.core.game import CHANCE, Actor, Chance, Event, Game, GameOver, Result
from fireflies.flashlights import Flashlights
from fireflies.formats import Record, audit, read
from fireflies.hive import Hive
from fireflies.log import Match, Report

__version__ = "1.0.0"

__all__ = [
    "CHANCE",
    "Actor",
    "Chance",
    "Chart",
    "Codec",
    "Codecs",
    "Event",
    "FailedAudit",
    "FirefliesError",
    "Flashlights",
    "Game",
    "GameOver",
    "Hive",
    "IllegalAction",
    "ImpossiblePosition",
    "InvalidOptions",
    "InvalidValue",
    "Match",
    "MissingExtra",
    "NotationError",
    "Record",
    "RecordError",
    "Report",
    "Result",
    "StorageError",
    "UnreadableRecord",
    "UnsupportedRecord",
    "audit",
    "read",
]

"""Rules, logs and audits for Flashlights & Fireflies, and for Hive with the Firefly."""

from importlib import import_module
from typing import TYPE_CHECKING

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

if TYPE_CHECKING:
    from fireflies.flashlights import Flashlights
    from fireflies.formats import Record, audit, read
    from fireflies.hive import Hive
    from fireflies.log import Match, Report
else:
    # Each is loaded when it is first used, so that a Hive bot pays for no dice or readers.
    _HOMES = {
        "Flashlights": "flashlights",
        "Hive": "hive",
        "Match": "log",
        "Report": "log",
        "Record": "formats",
        "audit": "formats",
        "read": "formats",
    }

    def __getattr__(name):
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
        return globals()[name]

    def __dir__():
        return sorted({*globals(), *_HOMES})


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

"""Rules, logs and audits for Flashlights & Fireflies, and for Hive with the Firefly."""

from contextlib import suppress
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, Any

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
from fireflies.core.events import Event, GameOver, Result
from fireflies.core.game import CHANCE, Actor, Chance, Game
from fireflies.core.javascript import accept_javascript_values
from fireflies.core.messages import MESSAGES
from fireflies.core.notebook import ShownInNotebooks
from fireflies.core.registry import GAMES
from fireflies.core.transition import Hop, Transition

# Each is loaded when it is first used, so that a Hive bot pays for no dice or readers.
_HOMES = {
    "LANGUAGES": "core.languages",
    "translate": "core.languages",
    "Flashlights": "flashlights",
    "Hive": "hive",
    "Clock": "log",
    "Frame": "log",
    "Match": "log",
    "Offer": "log",
    "Report": "log",
    "Record": "formats",
    "audit": "formats",
    "read": "formats",
}


def _load(home: str, name: str) -> Any:
    return getattr(import_module(f"{__name__}.{home}"), name)


def _load_messages() -> None:
    """Import every package that registers refusals, so that `MESSAGES` is complete."""
    _load("adapters.protocol", "Dispatcher")  # which brings the match and the formats
    for name in GAMES.names():
        with suppress(InvalidValue):  # another package's game that fails to load
            GAMES.get(name)


for _game in "Flashlights", "Hive":
    GAMES.add_lazily(_HOMES[_game], partial(_load, _HOMES[_game], _game))
GAMES.add_lazily("flashlights-scoresheet", partial(_load, "flashlights", "Scoresheet"))
ShownInNotebooks._draw = lambda view: _load("render", "svg")(view)
MESSAGES._sources.append(_load_messages)

if TYPE_CHECKING:
    from fireflies.core.languages import LANGUAGES, translate
    from fireflies.flashlights import Flashlights
    from fireflies.formats import Record, audit, read
    from fireflies.hive import Hive
    from fireflies.log import Clock, Frame, Match, Offer, Report
else:

    def __getattr__(name):
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = _load(_HOMES[name], name)
        return globals()[name]

    def __dir__():
        return sorted({*globals(), *_HOMES})


__version__ = "1.2.0"

__all__ = [
    "CHANCE",
    "LANGUAGES",
    "MESSAGES",
    "Actor",
    "Chance",
    "Chart",
    "Clock",
    "Codec",
    "Codecs",
    "Event",
    "FailedAudit",
    "FirefliesError",
    "Flashlights",
    "Frame",
    "Game",
    "GameOver",
    "Hive",
    "Hop",
    "IllegalAction",
    "ImpossiblePosition",
    "InvalidOptions",
    "InvalidValue",
    "Match",
    "MissingExtra",
    "NotationError",
    "Offer",
    "Record",
    "RecordError",
    "Report",
    "Result",
    "StorageError",
    "Transition",
    "UnreadableRecord",
    "UnsupportedRecord",
    "audit",
    "read",
    "translate",
]

accept_javascript_values(globals())

"""The file of a table that waits for its people. Its log takes its place once they have joined."""

import contextlib
import json
from collections.abc import Mapping
from pathlib import Path

import attrs

from fireflies.adapters.protocol.settings import TableSettings
from fireflies.core.errors import FirefliesError, UnreadableRecord
from fireflies.core.schema import Json
from fireflies.formats.naming import game_named
from fireflies.log import Clock, Dice
from fireflies.log.storage.files import Reservation, read_file, storage_errors
from fireflies.log.storage.logfile import SECRET_SUFFIX

SUFFIX = f".waiting{SECRET_SUFFIX}"
"""It holds the dice's secret, and so has the ending that audits and backups know for one."""

_LISTS = ("players", "bots", "nonces", "signers", "earlier_signers", "waiting")


def write(path: Path, settings: TableSettings, meta: Mapping[str, object]) -> None:
    """Keep a table's settings and its log's metadata, all at once, for the file's owner alone."""
    data = {
        "game": settings.game.name,
        "options": settings.game.options,
        "clock": attrs.asdict(settings.clock) if settings.clock else None,
        "secret": settings.dice.secret if settings.dice else None,
        **{name: getattr(settings, name) for name in _LISTS},
        "meta": meta,
    }
    with (
        storage_errors(path),
        contextlib.closing(Reservation(path, overwrite=True, private=True)) as file,
    ):
        file.write(f"{json.dumps(data)}\n".encode())


def read(path: Path) -> tuple[TableSettings, Json]:
    """What `write` kept. Raises a `RecordError` if the file is damaged."""
    try:
        data = json.loads(read_file(path))
        settings = TableSettings(
            game=game_named(data["game"], data["options"]),
            clock=Clock(**data["clock"]) if data["clock"] else None,
            dice=Dice(data["secret"]) if data["secret"] else None,
            gathers=True,
            **{name: data[name] for name in _LISTS},
        )
        return settings, dict(data["meta"])
    except (FirefliesError, KeyError, TypeError, ValueError) as error:
        cause = f"this is no table that waits: {type(error).__name__}: {error}"
        raise UnreadableRecord(cause, file=str(path)) from None


def remove(path: Path) -> None:
    """Leave no such file, if the disk allows it. One that stays beside a log does no harm."""
    with contextlib.suppress(OSError):
        path.unlink()

"""Journals from what was stored. Whatever is loaded has passed its audit."""

import json
from collections.abc import Iterable, Mapping

from attrs import evolve

from fireflies.core.errors import (
    InvalidValue,
    RecordError,
    UnreadableRecord,
    UnsupportedRecord,
    printable,
    quoted,
)
from fireflies.core.game import AnyGame
from fireflies.log import store
from fireflies.log.canonical import check_plain
from fireflies.log.dice import Dice
from fireflies.log.journal import Journal, Sink
from fireflies.log.replay import UNHASHED, Replay
from fireflies.log.scan import Scan, looks_like_a_log, scan
from fireflies.log.source import PathLike, as_path, decode, read_file


def from_file(
    path: PathLike, append: bool, dice: tuple[Dice, ...], game: AnyGame | None
) -> Journal:
    """The journal of a log file, with any chance or secret that a crash kept from it."""
    file = as_path(path)
    log = store.LogFile(file) if append and file.is_file() else None
    try:
        data = log.read() if log else read_file(file)
        text = decode(data)
        if text.strip() and not looks_like_a_log(text):
            raise UnreadableRecord("this is no log: read() and convert take other formats")
        found = scan(text)
        replay = Replay(found, game=game, dice=dice + store.kept_dice(file))
        journal = from_replay(replay, str(path))
        if append and not (log and replay.hashed):
            raise UnsupportedRecord("only a log file with hashes can be added to: convert it first")
        if log:
            log.continue_after(data, torn=found.torn is not None)
            journal.file = log
        journal.add()
    except BaseException as error:
        if log:
            log.close()
        if isinstance(error, RecordError):
            raise error.within(str(path)) from None
        raise
    if found.torn:
        import logging  # slow to import, and seldom needed

        warning = f"{path}, line {found.torn.line}: {found.torn.message}"
        logging.getLogger("fireflies").warning(printable(warning))
    return journal


def from_entries(
    entries: Iterable[object], dice: tuple[Dice, ...], game: AnyGame | None, sink: Sink | None
) -> Journal:
    """The journal of the entries that a sink was given."""
    if not isinstance(entries, Iterable):
        raise InvalidValue(f"entries are a list of mappings, not {quoted(entries)}")
    found = Scan()
    for line, entry in enumerate(entries, 1):
        if not isinstance(entry, Mapping):
            raise InvalidValue(f"an entry is a mapping, not {quoted(entry)}")
        check_plain(dict(entry))
        found.entries.append((line, json.loads(json.dumps(dict(entry)))))
    replay = Replay(found, game=game, dice=dice)
    journal = from_replay(replay, "")
    if dice and journal.dice not in dice:
        raise InvalidValue("these are not the dice that the header commits to")
    if sink and not replay.hashed:
        raise UnsupportedRecord("only entries with hashes can be added to")
    journal.sink = sink
    journal.add()
    return journal


def from_replay(replay: Replay, file: str) -> Journal:
    """The journal of just what a log holds. One without hashes gets them, and says so."""
    report = replay.report(file)
    report._raise_if_bad()
    header, ledger = replay.header, replay.ledger
    assert header
    assert ledger
    if replay.hashed:
        journal = Journal(header, ledger, replay.dice)
        entries = [entry for _, entry in replay.scan.entries]
    else:
        # Anyone could have rewritten the commitment, so these dice must never pass as checked.
        meta = {**header.meta, "converted_from": UNHASHED}
        header = evolve(header, commitment=None, nonces=(), meta=meta)
        ledger = evolve(ledger, n=ledger.n - ledger.revealed, revealed=False)
        journal = Journal(header, ledger, None)
        entries = [header.to_entry(), *replay.entries[: ledger.n]]
    journal.store(entries, ledger)
    journal.told, journal.notes = replay.told[: ledger.n], report.notes
    return journal

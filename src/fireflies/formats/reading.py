"""From files to records: tells each file's format, cuts it into games and has them judged."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from fireflies.core.errors import RecordError, UnreadableRecord
from fireflies.formats import logs, pgn, referee, sgf, uhp
from fireflies.formats.record import Record
from fireflies.formats.sources import Source, files_at, files_named, unpacked
from fireflies.formats.transcript import Excerpt
from fireflies.log import Report, Verdict
from fireflies.log.scan import looks_like_a_log
from fireflies.log.source import PathLike, decode

_READERS = {
    "uhp": (uhp.split, uhp.parse),
    "pgn": (pgn.split, pgn.parse),
    "sgf": (sgf.split, sgf.parse),
}


def _first_of(**signs: str) -> re.Pattern[str]:
    named = "|".join(f"(?P<{name}>{sign})" for name, sign in signs.items())
    return re.compile(rf"^[^\S\n]*+(?:{named})", re.IGNORECASE | re.MULTILINE)


_SIGNS = _first_of(log=r'\{\s*+"[^"\n]*+"\s*+:', uhp=uhp.SIGN, pgn=pgn.SIGN, sgf=sgf.SIGN)
_FAINT_SIGNS = (_first_of(pgn=pgn.FAINT_SIGN, sgf=sgf.FAINT_SIGN), _first_of(uhp=uhp.FAINT_SIGN))


class Case(NamedTuple):
    """One game that is yet to be judged. It is small and plain, to be sent to a worker."""

    file: str
    number: int
    format: str
    excerpt: Excerpt


def read(path: PathLike) -> Iterator[Record]:
    """Each game in a file, zip archive or folder. The format is told from the content.

    A game that is illegal or was tampered with is a record too: see its `report`. One that is
    unreadable or unsupported raises a `RecordError` when its turn comes.
    """
    for record in records(files_at(path)):
        if isinstance(record, RecordError):
            raise record
        yield record


def records_of(name: str) -> Iterator[Record | RecordError]:
    """Each game that a command's argument names, or its error; `-` is standard input."""
    return records(files_named(name))


def records(files: Iterable[Source]) -> Iterator[Record | RecordError]:
    """Each game of some files, or its error."""
    for case in cases(files):
        judged = judge(case)
        report = judged if isinstance(judged, Report) else judged.report
        if isinstance(judged, Record) and report.verdict is not Verdict.UNREADABLE:
            yield judged
            continue
        try:
            report._raise_if_bad()
        except RecordError as error:
            yield error


def cases(files: Iterable[Source]) -> Iterator[Case | Report]:
    """Each game of some files, or the report on a file that holds none."""
    for file in files:
        for name, data in unpacked(file):
            number = 0
            try:
                if isinstance(data, RecordError):
                    raise data
                text = decode(data).rstrip("\x1a")  # with which DOS ends a file
                told = _format_of(text)
                excerpts = [Excerpt(1, text)] if told == "log" else _READERS[told][0](text)
                for number, excerpt in enumerate(excerpts, 1):
                    yield Case(name, number, told, excerpt)
                if not number:
                    raise UnreadableRecord("there is no game in it")
            except RecordError as error:
                yield Report._of_error(name, number + 1, error)


def _format_of(text: str) -> str:
    if found := _SIGNS.search(text):
        return str(found.lastgroup)
    if looks_like_a_log(text):
        return "log"
    for signs in _FAINT_SIGNS:
        if found := signs.search(text):
            return str(found.lastgroup)
    if not text.strip():
        raise UnreadableRecord("the file is empty")
    # Its content is never quoted: it may be a secret.
    raise UnreadableRecord("this is no log, game string, PGN, SGF or zip archive")


def judge(case: Case | Report, head: str | None = None) -> Record | Report:
    """A game's record; just its report, if no game could be started."""
    if isinstance(case, Report):
        return case
    if case.format == "log":
        return logs.judge(case.excerpt.text, case.file, head)
    try:
        told = _READERS[case.format][1](case.excerpt)
        told.notes[:0] = case.excerpt.notes
        return referee.judge(told, case.file, case.number)
    except RecordError as error:
        return Report._of_error(case.file, case.number, error)

"""From files to records: tells each file's format, cuts it into games and has each one audited."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, TypeVar

from fireflies.core.errors import InvalidValue, RecordError, UnreadableRecord, quoted
from fireflies.core.text import normalize
from fireflies.formats import logs, pgn, referee, sgf, uhp
from fireflies.formats.record import AuditedGame, Record
from fireflies.formats.sources import NO_MEMORY, Source, files_at, files_named, unpacked
from fireflies.formats.transcript import Excerpt, Transcript
from fireflies.log import Report, Verdict
from fireflies.log.storage.files import PathLike
from fireflies.log.storage.reader import check_line_lengths, decode_log, looks_like_a_log
from fireflies.log.witness import Witness

T = TypeVar("T")

FAILED = "reading it failed with"
"""How the finding begins if the fault is in a game's or a rule set's code, or in ours."""

_NO_FORMAT = "this is no log, game string, PGN, SGF or zip archive"
_SPLITTERS = {"uhp": uhp.split, "pgn": pgn.split, "sgf": sgf.split}
_PARSERS = {"uhp": uhp.parse, "pgn": pgn.parse, "sgf": sgf.parse}


def read(
    path: PathLike, *, on_error: Callable[[RecordError], object] | None = None
) -> Iterator[Record]:
    """Each game in a file, zip archive or folder. The format is told from the content.

    A game that is illegal or was tampered with is a record too: see its `report`. One that is
    unreadable or unsupported raises a `RecordError` when its turn comes.

    Args:
        path: What to read. A folder is searched to any depth, in the order of its names.
        on_error: Is given each such error instead, and reading goes on: `errors.append`, `print`.
    """
    return without_errors(records(files_at(path)), on_error)


def without_errors(
    results: Iterable[T | RecordError], on_error: Callable[[RecordError], object] | None
) -> Iterator[T]:
    """The results that are no errors. Each error goes to `on_error`, or else is raised."""
    if on_error is not None and not callable(on_error):
        raise InvalidValue(f"on_error is a function, such as print, not {quoted(on_error)}")
    for result in results:
        if not isinstance(result, RecordError):
            yield result
        elif on_error is None:
            raise result
        else:
            on_error(result)


def records_of(name: str) -> Iterator[Record | RecordError]:
    """Each game that a command's argument names, or its error; `-` is standard input."""
    return records(files_named(name))


def records(files: Iterable[Source]) -> Iterator[Record | RecordError]:
    """Each game of some files, or its error."""
    return (record_or_error(audit_game(game)) for game in split_games(files))


# From files to games


class RawGame(NamedTuple):
    """One game's text, yet to be read. It is small and plain, so it can be sent to a worker."""

    file: str
    number: int
    format: str
    excerpt: Excerpt
    path: str | None


def split_games(files: Iterable[Source]) -> Iterator[RawGame | Report]:
    """Each game of some files; for a file or a part of one that cannot be read, its report."""
    for file in files:
        for source in unpacked(file):
            yield from _games_of(source)
        del file, source  # so that two large files are never held at once


def _games_of(source: Source) -> Iterator[RawGame | Report]:
    (name, data, path), number = source, 0
    try:
        if isinstance(data, RecordError):
            raise data
        text = _text_of(data).rstrip("\x1a")  # with which DOS ends a file
        if not (format := _format_of(text)):
            raise UnreadableRecord(_why_no_format(data, text))
        excerpts = [Excerpt(1, text)] if format == "log" else _SPLITTERS[format](text)
        for number, excerpt in enumerate(excerpts, 1):
            yield RawGame(name, number, format, excerpt, path)
        if not number:
            raise UnreadableRecord("there is no game in it")
    except Exception as error:
        yield Report._of_error(name, number + 1, _as_record_error(error))


def _why_no_format(data: bytes, text: str) -> str:
    """What is wrong with a file of no known format. It is never quoted: it may be a secret."""
    if not text.strip():
        return "the file is empty"
    # A short text with a few rare letters may be taken for UTF-16, which garbles all of it.
    if not data.isascii() and _format_of_bytes(data):
        return "this looks like a record, but its encoding could not be told: save it as UTF-8"
    return _NO_FORMAT


def _format_of_bytes(data: bytes) -> str | None:
    """The format that a file's ASCII characters show."""
    return _format_of(normalize(data.decode("ascii", "replace")))


def _text_of(data: bytes) -> str:
    """A file's text: in the character set that it names if it is SGF, or else as any file's."""
    charsets = sgf.named_charsets(data)
    if charsets and _format_of_bytes(data) == "sgf":
        check_line_lengths(text := sgf.decode(data, charsets))
        return text
    try:
        return decode_log(data)
    except UnreadableRecord as error:
        if error.line:
            raise
        # Bytes that are no text are more often a picture than a record in a rare encoding.
        raise UnreadableRecord(f"{_NO_FORMAT}, or else {error.message}") from None


def _any_signature(**signatures: str) -> re.Pattern[str]:
    """Matches a line that begins with one of some patterns, in a group named for its format."""
    groups = "|".join(f"(?P<{format}>{pattern})" for format, pattern in signatures.items())
    return re.compile(rf"^[^\S\n]*+(?:{groups})", re.IGNORECASE | re.MULTILINE)


_SIGNATURES = _any_signature(
    log=logs.SIGNATURE, uhp=uhp.SIGNATURE, pgn=pgn.SIGNATURE, sgf=sgf.SIGNATURE
)
_WEAK_SIGNATURES = (
    _any_signature(pgn=pgn.WEAK_SIGNATURE, sgf=sgf.WEAK_SIGNATURE),
    _any_signature(uhp=uhp.WEAK_SIGNATURE),
)
_PGN_COMMENT_AHEAD = re.compile(r'\s*+(?=\{(?!\s*+"))')


def _format_of(text: str) -> str | None:
    """The format of the first line that plainly has one, or else of the first that may."""
    offset = 0
    while ahead := _PGN_COMMENT_AHEAD.match(text, offset):  # which may quote any format
        end = pgn.comment_end(text, ahead.end())
        if text[end - 1] != "}":
            break
        offset = end
    if found := _SIGNATURES.search(text, offset):
        return found.lastgroup
    if looks_like_a_log(text):
        return "log"
    for signatures in _WEAK_SIGNATURES:
        if found := signatures.search(text, offset):
            return found.lastgroup
    return None


# From a game's text to its record


def transcript_of(game: RawGame) -> Transcript:
    """What a game in another program's format says."""
    transcript = _PARSERS[game.format](game.excerpt)
    transcript.notes[:0] = game.excerpt.notes
    return transcript


def audit_game(
    game: RawGame | Report,
    head: str | None = None,
    transcript: Transcript | None = None,
    witness: Witness | None = None,
) -> AuditedGame | Report:
    """Check a game against the rules. If no game could be started, there is only a report.

    Args:
        game: What `split_games` gave.
        head: The last hash that a log should have.
        transcript: The game's transcript, if the caller has made it already.
        witness: What a seat kept, which a log should agree with.
    """
    if isinstance(game, Report):
        return game
    try:
        if game.format == "log":
            return logs.audit(game.excerpt.text, game.file, game.path, head, witness)
        return referee.audit(transcript or transcript_of(game), game.file, game.number)
    except Exception as error:
        return Report._of_error(game.file, game.number, _as_record_error(error))


def report_of(audited: AuditedGame | Report) -> Report:
    """The report in what `audit_game` gave."""
    return audited if isinstance(audited, Report) else audited.report


def record_or_error(audited: AuditedGame | Report) -> Record | RecordError:
    """A game's record, or the error if it cannot be read to its end or its first illegal move."""
    report = report_of(audited)
    try:
        if isinstance(audited, Report) or report.verdict is Verdict.UNREADABLE:
            report._raise_if_bad()
        assert isinstance(audited, AuditedGame)
        return audited.record()
    except RecordError as error:
        return error.with_traceback(None)
    except Exception as error:
        return _as_record_error(error).within(report.file)


def _as_record_error(error: Exception) -> RecordError:
    """Whatever goes wrong with one game, even in someone's own rules, the others are read."""
    if isinstance(error, RecordError):
        return error
    if isinstance(error, MemoryError):
        return UnreadableRecord(NO_MEMORY)
    return UnreadableRecord(f"{FAILED} {type(error).__name__}: {quoted(str(error))}")

"""Reads a log's bytes into JSON objects, however an editor has spaced or saved them.

Parsed JSON can take thirty times the memory of its text. So only the start of a large log is kept
parsed, and the rest is parsed again, an entry at a time, as it is needed.
"""

# Compiled by mypyc.

import json
import re
from collections.abc import Callable, Iterable, Iterator

from fireflies.core.errors import InvalidValue, UnreadableRecord, quoted
from fireflies.core.text import decode, normalize
from fireflies.log import limits
from fireflies.log.canonical import Entry, check_json, object_of, too_deep
from fireflies.log.limits import PastLimit
from fireflies.log.report import Finding

_GAP = re.compile(r"(?:\s++|(?:#|//|```)[^\n]*+)*+")  # blank lines, comments, Markdown's fences
_ARRAY = re.compile(r'\[\s*+\{\s*+"')
_LIKE_JSON = re.compile(r'^\s*\{\s*("|$)|"\s*:')
_LIKE_A_LOG = re.compile(
    r'^[^\S\n]*\{\s*"[^"\n]*"\s*:|"format"\s*:\s*"fireflies-log"', re.MULTILINE
)
_SECRET = re.compile(r'"secret"\s*+:\s*+"(\w{64})"')
# Up to the next comma or opening bracket outside a string. Each of those brings one value.
_TO_A_VALUE = r'(?:[^"\[{,]++|"(?:[^"\\]++|\\.)*+")*+[\[{,]'
# One of these finishes whatever number, string, escape or word a text is cut in.
_TOKEN_ENDS = ("", '0000"', 'n"', "0", "rue", "ue", "e", "alse", "lse", "se", "ull", "ll", "l")

_KEPT_CHARACTERS = 2**20  # how much of a log is kept parsed
_VALUES_AHEAD = 2**21  # how much more is looked at before any replay: more than any real game
_FIRST_WINDOW = 2**11  # characters, enough for nearly every entry

_DECODER = json.JSONDecoder(object_pairs_hook=object_of)


# From bytes to text


def decode_log(data: bytes) -> str:
    """The text of a file that may be a log. Raises `UnreadableRecord`.

    A log is UTF-8 by its format, so one that is needs no detection. Any other file, such as a log
    that an editor saved otherwise, is decoded as other people's files are.
    """
    text = _utf8_log(data) or decode(data)
    check_line_lengths(text)
    return text


def _utf8_log(data: bytes) -> str | None:
    """The text of a log in UTF-8, which a crash may have cut in the middle of a letter."""
    data = data.replace(b"\r\n", b"\n")  # as text, one emoji would make this copy four times larger
    try:
        text = data.decode()
    except UnicodeDecodeError as error:
        in_an_entry = data.startswith(b"{", data.rfind(b"\n") + 1)
        if not in_an_entry or data[error.end :].strip(b"\0"):
            return None
        text = data.decode(errors="replace")
    text = normalize(text)
    return text if looks_like_a_log(text) else None


def check_line_lengths(text: str) -> None:
    """Raise `UnreadableRecord` at the first line that is longer than the limit."""
    start, most = 0, limits.LINE_CHARACTERS
    while len(text) - start > most:
        end = text.rfind("\n", start, start + most + 1)
        if end < 0:
            raise UnreadableRecord(
                f"longer than the limit of {most:,} characters", text.count("\n", 0, start) + 1
            )
        start = end + 1


def looks_like_a_log(text: str) -> bool:
    """Whether a text is one of our logs, sound or not, and no other format."""
    start = _after_gap(text, 0)
    return bool(_LIKE_A_LOG.search(text[start : start + 2 * limits.META_BYTES]))


# From text to entries


class _Position:
    """A place in a log's text, between two entries.

    Attributes:
        offset: Its index in the text.
        line: Its line.
        entries: How many entries come before it, the header included.
        entry_line: The line on which the last of those began.
    """

    def __init__(
        self, offset: int = 0, line: int = 1, entries: int = 0, entry_line: int = 0
    ) -> None:
        self.offset = offset
        self.line = line
        self.entries = entries
        self.entry_line = entry_line


class ParsedLog:
    """A log's JSON objects with their line numbers, up to the first thing that is no object.

    `parse_log` makes one of a text. It can be iterated any number of times.

    Attributes:
        notes: The titles that were passed over.
        hashed: Whether any object has a hash.
        secret: The first secret that an object reveals.
        fatal: Why none of it is worth replaying: it is past a limit, or broken from the start.
            A limit that is passed only far into a large log raises `UnreadableRecord` when met.
        broken: What stopped the parsing. It is known once all the objects have been iterated.
        torn: An unfinished last line, as a crash leaves it. It is known likewise.
    """

    def __init__(self, entries: Iterable[Entry] = ()) -> None:
        self.notes: list[Finding] = []
        self.hashed = False
        self.secret: object = None
        self.fatal: Finding | None = None
        self.broken: Finding | None = None
        self.torn: Finding | None = None
        self._kept: list[tuple[int, Entry]] = list(enumerate(entries, 1))
        self._text, self._rest = "", _Position()  # where the entries that are not kept begin
        for _, entry in self._kept:
            self._note_hash_and_secret(entry)

    def __iter__(self) -> Iterator[tuple[int, Entry]]:
        yield from self._kept
        for entry, after in self._parse(self._text, self._rest):
            if "hash" in entry and not self.hashed:
                self.hashed = True
                message = "this line has a hash, and others none"
                self.broken = Finding(None, after.entry_line, "chain", message)
                return
            yield after.entry_line, entry
        if self._text and self.fatal:
            raise UnreadableRecord(self.fatal.message, self.fatal.line)

    def edited(self, edit: Callable[[int, Entry], Entry]) -> "ParsedLog":
        """The objects as `edit(number, entry)` gives them, one at a time. The header is number 0.

        The result counts as a log without hashes.
        """
        return _EditedLog(self, edit)

    def _note_hash_and_secret(self, entry: Entry) -> None:
        if "hash" in entry:
            self.hashed = True
        if self.secret is None:
            self.secret = entry.get("secret")

    def _read_ahead(self, text: str) -> None:
        """Keep the first entries, and look through the others for hashes, a secret and limits."""
        before, values = self._skip_titles(text), 0
        for entry, after in self._parse(text, before):
            self._note_hash_and_secret(entry)
            if after.offset <= _KEPT_CHARACTERS or not self._kept:
                self._kept.append((after.entry_line, entry))
            elif not self._text:
                self._text, self._rest = text, before
            else:
                source = text[before.offset : after.offset]
                values += _most_values_in(source) + len(source) // 16  # long strings cost time too
                if values > _VALUES_AHEAD:
                    self.secret = self.secret or _last_secret(text)
                    return
            before = after
        if not self._kept:
            self.fatal = self.broken

    def _skip_titles(self, text: str) -> _Position:
        """Where the log begins, after any lines of free text at the top."""
        end = 0
        while True:
            start = _after_gap(text, end)
            line, end = 1 + text.count("\n", 0, start), text.find("\n", start)
            if end < 0 or len(self.notes) == limits.TITLE_LINES:
                return _Position(start, line)
            if _ARRAY.match(text, start) or _LIKE_JSON.search(text[start:end]):
                return _Position(start, line)
            title = f"passed over as a title: {quoted(text[start:end].strip())}"
            self.notes.append(Finding(None, line, "format", title))

    def _parse(self, text: str, at: _Position) -> Iterator[tuple[Entry, _Position]]:
        """Each object after a position, with the position after it. It notes what stops it."""
        while (start := _after_gap(text, at.offset)) < len(text):
            line = at.line + text.count("\n", at.offset, start)
            try:
                if not at.entries and _ARRAY.match(text, start):
                    raise InvalidValue("this is a JSON array, and a log has one object a line")
                if at.entries > limits.PLIES:
                    raise PastLimit(f"more entries than the limit of {limits.PLIES:,}")
                entry, end = _object_at(text, start)
            except InvalidValue as error:
                self.broken = Finding(None, line, "format", str(error))
                if isinstance(error, PastLimit):
                    self.fatal = self.broken
                return
            except json.JSONDecodeError as error:
                is_last_line = line != at.entry_line and text.find("\n", start) < 0
                if at.entries and is_last_line and _is_torn(text[start:]):
                    # The line is not quoted, since it may name a hidden tile.
                    left_out = f"its {len(text) - start} characters were left out"
                    message = f"the last line is torn, and {left_out}"
                    self.torn = Finding(None, line, "format", message)
                else:
                    self.broken = Finding(None, line, "format", f"this is not JSON: {error.msg}")
                return
            at = _Position(end, line + text.count("\n", start, end), at.entries + 1, line)
            yield entry, at


class _EditedLog(ParsedLog):
    def __init__(self, source: ParsedLog, edit: Callable[[int, Entry], Entry]) -> None:
        super().__init__()
        self._source, self._edit, self.secret = source, edit, source.secret

    def __iter__(self) -> Iterator[tuple[int, Entry]]:
        for number, (line, entry) in enumerate(self._source):
            yield line, self._edit(number, entry)


def parse_log(text: str) -> ParsedLog:
    """Parse a log's text as far as it goes. What is wrong with it is noted, and not raised."""
    log = ParsedLog()
    log._read_ahead(text)
    return log


def _after_gap(text: str, start: int) -> int:
    gap = _GAP.match(text, start)
    return gap.end() if gap else start


def _last_secret(text: str) -> str | None:
    found = _SECRET.match(text, max(text.rfind('"secret"'), 0))
    return found[1] if found else None


def _is_torn(line: str) -> bool:
    """Whether a last line is what a crash leaves of an entry, and not a typing mistake."""
    line = line.rstrip("\0")  # a power cut can leave zeros in place of the data
    if not line:
        return True
    if not line.startswith("{") or not _is_unfinished(line):
        return False
    # Whoever typed a closing brace had finished, and left out a quotation mark before it.
    in_a_string = _is_unfinished(line + "\\n")
    return line.startswith('{"n":') or not (in_a_string and line.rstrip().endswith("}"))


# One object, within the limits


def _object_at(text: str, start: int) -> tuple[Entry, int]:
    """The JSON object that begins at an index, and the index after it.

    The decoder is shown only a window of the text, which grows until the object fits or a limit
    is reached. So a huge object is refused before it fills the memory.
    """
    size = _FIRST_WINDOW
    while True:
        window, limit = _window(text, start, size)
        try:
            value, length = _decode_json(window)
            break
        except json.JSONDecodeError:
            if start + len(window) == len(text) or (limit and not _is_unfinished(window)):
                raise
            if limit:
                raise PastLimit(f"an entry has more than the limit of {limit}") from None
            size *= 4
    if not isinstance(value, dict):
        raise InvalidValue("each line of a log is a JSON object")
    check_json(value)
    return value, start + length


def _window(text: str, start: int, size: int) -> tuple[str, str | None]:
    """Up to `size` characters of a text, and the limit that allows no more, if one is reached."""
    values, characters = limits.ENTRY_VALUES, limits.LINE_CHARACTERS
    window = text[start : start + min(size, characters)]
    if size > values and _most_values_in(window) > values:
        if allowed := re.match(f"(?:{_TO_A_VALUE}){{{values + 1}}}+", window):
            return allowed[0], f"{values:,} values"
    return window, f"{characters:,} characters" if size >= characters else None


def _most_values_in(text: str) -> int:
    """An upper bound on the values within some JSON: what is inside strings counts too."""
    return sum(map(text.count, "[{,"))


def _decode_json(text: str) -> tuple[object, int]:
    """The value that a text begins with, and its length."""
    try:
        return _DECODER.raw_decode(text)
    except RecursionError:
        raise too_deep() from None
    except (InvalidValue, json.JSONDecodeError):
        raise
    except ValueError:  # Python's own limit on the digits of an integer
        raise PastLimit("a number is longer than the limit") from None


def _is_unfinished(text: str) -> bool:
    """Whether a text is no JSON value, and would be one if more were added at its end."""
    for ending in _TOKEN_ENDS:
        try:
            _decode_json(text + ending)
        except json.JSONDecodeError as error:
            if error.pos == len(text) + len(ending):
                return True
        except InvalidValue:
            continue
        else:
            return bool(ending)
    return False

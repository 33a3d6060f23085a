"""Finds the JSON objects in a log's text, however they are spaced, and their lines."""

import json
import re
from typing import Any

from attrs import Factory, define

from fireflies.core.errors import InvalidValue, quoted
from fireflies.log import limits
from fireflies.log.canonical import Entry, check_plain
from fireflies.log.report import Finding

_GAP = re.compile(r"(?:\s++|(?:#|//|```)[^\n]*+)*+")  # blank lines, comments, Markdown's fences
_ARRAY = re.compile(r'\[\s*+\{\s*+"')
_LIKE_JSON = re.compile(r'^\s*\{\s*("|$)|"\s*:')
_LIKE_A_LOG = re.compile(
    r'^[^\S\n]*\{\s*"[^"\n]*"\s*:|"format"\s*:\s*"fireflies-log"', re.MULTILINE
)


@define
class Scan:
    """A log's objects, each with its line, up to the first thing that is no object."""

    entries: list[tuple[int, Entry]] = Factory(list)
    notes: list[Finding] = Factory(list)
    broken: Finding | None = None  # what stopped the scan
    past_a_limit: bool = False
    torn: Finding | None = None  # an unfinished last line, as a crash leaves it


def looks_like_a_log(text: str) -> bool:
    """Whether a text is one of our logs, sound or not, and no other format."""
    start = _GAP.match(text).end()  # type: ignore[union-attr]
    return bool(_LIKE_A_LOG.search(text[start : start + 2 * limits.META_BYTES]))


def _no_key_twice(pairs: list[tuple[str, Any]]) -> Entry:
    entry = dict(pairs)
    if len(entry) != len(pairs):
        raise InvalidValue("a key is given twice, so readers could disagree about it")
    return entry


_decode = json.JSONDecoder(object_pairs_hook=_no_key_twice).raw_decode


def scan(text: str) -> Scan:
    """Read a log's text as far as it goes."""
    found, at, line, counted = Scan(), 0, 1, 0
    while (at := _GAP.match(text, at).end()) < len(text):  # type: ignore[union-attr]
        line, counted = line + text.count("\n", counted, at), at
        end = text.find("\n", at)
        rest = text[at:] if end < 0 else None
        if not found.entries and _ARRAY.match(text, at):
            advice = "this is a JSON array, and a log has one object a line"
            found.broken = Finding(None, line, "format", advice)
            break
        if not found.entries and end >= 0 and not _LIKE_JSON.search(text[at:end]):
            if len(found.notes) < limits.TITLE_LINES:
                title = f"passed over as a title: {quoted(text[at:end].strip())}"
                found.notes.append(Finding(None, line, "format", title))
                at = end
                continue
        try:
            if len(found.entries) > limits.PLIES:
                raise InvalidValue(f"more entries than the limit of {limits.PLIES:,}")
            entry, at = _object(text, at)
        except InvalidValue as error:
            found.broken = Finding(None, line, "format", str(error))
            found.past_a_limit = "limit" in str(error)
            break
        except json.JSONDecodeError as error:
            if rest is not None and found.entries and found.entries[-1][0] != line:
                # Not quoted, since it may name a hidden tile.
                torn = f"the last line is torn, and its {len(rest)} characters were left out"
                found.torn = Finding(None, line, "format", torn)
            else:
                found.broken = Finding(None, line, "format", f"this is not JSON: {error.msg}")
            break
        found.entries.append((line, entry))
    return found


def _object(text: str, start: int) -> tuple[Entry, int]:
    try:
        entry, end = _decode(text, start)
    except RecursionError:
        raise InvalidValue(f"nested deeper than the limit of {limits.NESTING}") from None
    except (InvalidValue, json.JSONDecodeError):
        raise
    except ValueError:
        raise InvalidValue("a number is longer than the limit") from None
    if not isinstance(entry, dict):
        raise InvalidValue("each line of a log is a JSON object")
    check_plain(entry)
    return entry, end

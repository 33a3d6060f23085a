"""The JSON that a log may hold, its canonical form, and the hash chain over that."""

# Compiled by mypyc.

import hashlib
import json
from collections.abc import Iterable, Mapping
from typing import Any, Final, TypeAlias

from fireflies.core.errors import InvalidValue, quoted
from fireflies.log import limits
from fireflies.log.limits import PastLimit

Entry: TypeAlias = dict[str, Any]
"""One line of a log, the header included, as `json.loads` gives it."""

_SORTED: Final = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), sort_keys=True)
_UNSORTED: Final = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"))
_NUMBER_LIMIT: Final = 1e300


def canonical(value: object) -> str:
    """JSON with sorted keys, no spaces, and numbers in their shortest digits with no exponent."""
    if isinstance(value, dict):
        pairs = [f"{canonical(key)}:{canonical(value[key])}" for key in sorted(value)]
        return f"{{{','.join(pairs)}}}"
    if isinstance(value, (list, tuple)):
        return f"[{','.join([canonical(item) for item in value])}]"
    if isinstance(value, float):
        from decimal import Decimal  # slow to import, and seldom needed

        digits = format(Decimal(repr(value)), "f") if value else "0"
        return digits.removesuffix(".0")
    return str(value) if type(value) is int else _SORTED.encode(value)


def to_utf8(text: str) -> bytes:
    """A text's bytes, with the halves of any surrogate pair joined, as reading JSON joins them."""
    try:
        return text.encode()
    except UnicodeEncodeError:
        joined = text.encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")
        return joined.encode("utf-8", "surrogatepass")


def chained(previous: str, entry: Entry) -> tuple[str, str]:
    """The hash of an entry that follows the hash `previous`, and the line that stores both.

    The hash is the SHA-256 of `previous` and the canonical JSON of all but the key `"hash"`.
    """
    text = _hashed_text(entry)
    digest = _sha256(previous + text)
    if "meta" not in entry and text != "{}" and text.isprintable():
        return digest, f'{text[:-1]},"hash":"{digest}"}}'
    body = {key: value for key, value in entry.items() if key != "hash"}
    return digest, line_of({**body, "hash": digest})  # metadata keeps the order of its keys


def chain_lines(entries: Iterable[Entry]) -> tuple[str, list[str]]:
    """The last hash of a whole log, and its lines."""
    head, lines = "", []
    for entry in entries:
        head, line = chained(head, entry)
        lines.append(line)
    return head, lines


def first_broken_link(lines: Iterable[tuple[int, Entry]]) -> int | None:
    """The index of the first of a log's numbered lines whose hash is wrong or missing."""
    head = ""
    for index, (_, entry) in enumerate(lines):
        head = _sha256(head + _hashed_text(entry))
        if entry.get("hash") != head:
            return index
    return None


def _hashed_text(entry: Entry) -> str:
    body = entry.copy()
    body.pop("hash", None)
    # The format allows fractions only in metadata. Without them, sorted JSON is canonical.
    return canonical(body) if "meta" in body else _SORTED.encode(body)


def _sha256(text: str) -> str:
    return hashlib.sha256(to_utf8(text)).hexdigest()


def line_of(entry: Entry) -> str:
    """An entry as one line. It is escaped to ASCII if it holds what a terminal might obey."""
    line = _UNSORTED.encode(entry)
    return line if line.isprintable() else json.dumps(entry, separators=(",", ":"))


def same(stated: object, expected: object) -> bool:
    """Whether parsed JSON is what `expected` is written as. `true` and `1.0` are not `1`."""
    if isinstance(expected, dict):  # whose keys JSON writes as text; `...` equals no value
        if not isinstance(stated, dict) or len(stated) != len(expected):
            return False
        return all(same(stated.get(str(key), ...), value) for key, value in expected.items())
    if isinstance(expected, (list, tuple)):
        if not isinstance(stated, list) or len(stated) != len(expected):
            return False
        return all(same(stated[index], item) for index, item in enumerate(expected))
    return (
        stated == expected
        and isinstance(stated, bool) == isinstance(expected, bool)
        and isinstance(stated, float) == isinstance(expected, float)
    )


def object_of(pairs: list[tuple[str, object]]) -> Entry:
    """A JSON decoder's `object_pairs_hook` that refuses a repeated key."""
    entry = dict(pairs)
    if len(entry) != len(pairs):
        raise InvalidValue("a key is given twice, so readers could disagree about it")
    return entry


def too_deep() -> PastLimit:
    """The error for JSON that is nested past the limit."""
    return PastLimit(f"nested deeper than the limit of {limits.NESTING}")


def check_json(value: object, depth: int = 0) -> None:
    """Refuse what JSON cannot hold, or holds deeper than the limit."""
    if depth > limits.NESTING:
        raise too_deep()
    if value is None or isinstance(value, str):
        return
    if isinstance(value, dict):
        for key, item in value.items():
            if not isinstance(key, str):
                raise InvalidValue(f"the key {quoted(key)} is not text")
            check_json(item, depth + 1)
    elif isinstance(value, (list, tuple)):
        for item in value:
            check_json(item, depth + 1)
    elif not isinstance(value, (int, float)):
        raise InvalidValue(f"{quoted(value)} cannot be written as JSON")
    elif not _in_range(value):
        raise InvalidValue(f"the number {quoted(value)} is out of range")


def _in_range(number: Any) -> bool:  # as `float`, mypyc would convert a huge integer and overflow
    return bool(abs(number) < _NUMBER_LIMIT)


def as_entry(entry: object) -> Entry:
    """A copy of a mapping as `json.loads` would give it, or a clear error if it is no JSON."""
    if not isinstance(entry, Mapping):
        raise InvalidValue(f"an entry is a mapping, not {quoted(entry)}")
    check_json(dict(entry))
    copy: Entry = json.loads(json.dumps(dict(entry)))
    return copy


def meta_text(meta: object) -> str:
    """A user's metadata as JSON, checked against the limits; empty if there is none."""
    if meta is None:
        return ""
    if not isinstance(meta, Mapping):
        raise InvalidValue(f"metadata is a mapping, not {quoted(meta)}")
    check_json(dict(meta), 1)
    text = _UNSORTED.encode(dict(meta))
    # Measured in UTF-8, since escapes would make Cyrillic three times as long.
    if len(to_utf8(f"{text}\n")) > limits.META_BYTES:
        raise InvalidValue(f"metadata is larger than the limit of {limits.META_BYTES:,} bytes")
    return text if meta else ""


def as_meta(meta: object) -> dict[str, Any]:
    """A copy of a user's metadata, checked against the limits."""
    copy: dict[str, Any] = json.loads(meta_text(meta) or "{}")
    return copy

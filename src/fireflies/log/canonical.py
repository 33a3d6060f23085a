"""Canonical JSON, and the hash chain over it."""

# Compiled by mypyc.

import hashlib
import json
import re
from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

from fireflies.core.errors import InvalidValue, quoted
from fireflies.log import limits

Entry: TypeAlias = dict[str, Any]
"""One line of a log, the header included, as `json.loads` gives it."""


def _sorting_encoder() -> Callable[[object], str]:
    """The standard encoder. `encode` makes its C part anew for each value, at half the cost."""
    encoder = json.JSONEncoder(ensure_ascii=False, sort_keys=True, separators=(",", ":"))
    make: Any = getattr(json.encoder, "c_make_encoder", None)
    try:
        quote = json.encoder.encode_basestring
        chunks = make(None, encoder.default, quote, None, ":", ",", True, False, True)
    except TypeError:  # a Python that has none, or another
        return encoder.encode
    return lambda value: "".join(chunks(value, 0))


_sorted = _sorting_encoder()
_as_given = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode
_VAST: Any = 1e300
_LIKE_A_FRACTION = re.compile(r"(?:^|[:,\[])-?\d++[.e]")


def canonical(value: object) -> str:
    """JSON with sorted keys, no spaces, and numbers in their shortest digits with no exponent."""
    text = _sorted(value)  # which is canonical unless it holds a fraction
    return _with_fractions(value) if _LIKE_A_FRACTION.search(text) else text


def _with_fractions(value: object) -> str:
    if isinstance(value, dict):
        pairs = (f"{_sorted(key)}:{_with_fractions(value[key])}" for key in sorted(value))
        return f"{{{','.join(pairs)}}}"
    if isinstance(value, list):
        return f"[{','.join(map(_with_fractions, value))}]"
    if isinstance(value, float):
        from decimal import Decimal  # slow to import, and seldom needed

        digits = format(Decimal(repr(value)), "f") if value else "0"
        return digits.removesuffix(".0")
    return _sorted(value)


def utf_8(text: str) -> bytes:
    """A text's bytes, with the halves of any surrogate pair joined, as reading JSON does."""
    try:
        return text.encode()
    except UnicodeEncodeError:
        joined = text.encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")
        return joined.encode("utf-8", "surrogatepass")


def chained(previous: str, entry: Entry) -> tuple[str, str]:
    """An entry's hash and its line, for one encoding: the line is the text that was hashed.

    The hash is SHA-256 over the hash before it and the canonical JSON of all but `"hash"`.
    """
    body = entry.copy()
    body.pop("hash", None)
    free = "meta" in body  # only that may hold a fraction, and its keys keep their order
    text = canonical(body) if free else _sorted(body)
    digest = hashlib.sha256(utf_8(previous + text)).hexdigest()
    printable = "\x7f" not in text if text.isascii() else text.isprintable()
    if free or not body or not printable:
        return digest, line_of({**body, "hash": digest})
    return digest, f'{text[:-1]},"hash":"{digest}"}}'


def line_of(entry: Mapping[str, object]) -> str:
    """An entry as it is written: escaped, if it holds anything that a terminal might obey."""
    line = _as_given(entry)
    return line if line.isprintable() else json.dumps(entry, separators=(",", ":"))


def same(one: Any, other: Any) -> bool:
    """Whether two JSON values are equal; unlike `==`, it tells `true` and `1.0` from `1`."""
    return _sorted(one) == _sorted(other)


def no_key_twice(pairs: list[tuple[str, Any]]) -> Entry:
    """An object of the keys and values that a decoder has read."""
    entry = dict(pairs)
    if len(entry) != len(pairs):
        raise InvalidValue("a key is given twice, so readers could disagree about it")
    return entry


def check_plain(value: object, depth: int = 0) -> None:
    """Refuse what JSON cannot hold, or holds deeper than the limit."""
    if depth > limits.NESTING:
        raise InvalidValue(f"nested deeper than the limit of {limits.NESTING}")
    if isinstance(value, dict):
        for key, item in value.items():
            if not isinstance(key, str):
                raise InvalidValue(f"the key {quoted(key)} is not text")
            check_plain(item, depth + 1)
    elif isinstance(value, list | tuple):
        for item in value:
            check_plain(item, depth + 1)
    elif isinstance(value, float | int):
        number: Any = value  # or the compiled build would make a float of a vast integer
        if not -_VAST < number < _VAST:
            raise InvalidValue(f"the number {quoted(value)} is out of range")
    elif value is not None and not isinstance(value, str):
        raise InvalidValue(f"{quoted(value)} cannot be written as JSON")


def meta_text(meta: object) -> str:
    """Someone's metadata as JSON, once it is seen to fit in a log; empty if there is none."""
    if meta is None:
        return ""
    if not isinstance(meta, Mapping):
        raise InvalidValue(f"metadata is a mapping, not {quoted(meta)}")
    check_plain(dict(meta), 1)
    text = _as_given(dict(meta))
    # As a line of its own in UTF-8, and not with the escapes that make Cyrillic thrice as long.
    if len(utf_8(f"{text}\n")) > limits.META_BYTES:
        raise InvalidValue(f"metadata is larger than the limit of {limits.META_BYTES:,} bytes")
    return text if meta else ""


def as_meta(meta: object) -> dict[str, Any]:
    """A copy of someone's metadata, once it is seen to fit in a log."""
    copy: dict[str, Any] = json.loads(meta_text(meta) or "{}")
    return copy

"""Canonical JSON, and the hash chain over it."""

import hashlib
import json
import math
from collections.abc import Mapping
from typing import Any, TypeAlias

from fireflies.core.errors import InvalidValue, quoted
from fireflies.log import limits

Entry: TypeAlias = dict[str, Any]
"""One line of a log, the header included, as `json.loads` gives it."""

_sorted = json.JSONEncoder(ensure_ascii=False, sort_keys=True, separators=(",", ":")).encode
_as_given = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


def canonical(value: object) -> str:
    """JSON with sorted keys, no spaces, and numbers in their shortest digits with no exponent."""
    if isinstance(value, dict):
        pairs = (f"{_sorted(key)}:{canonical(value[key])}" for key in sorted(value))
        return f"{{{','.join(pairs)}}}"
    if isinstance(value, list):
        return f"[{','.join(map(canonical, value))}]"
    if isinstance(value, float):
        from decimal import Decimal  # slow to import, and seldom needed

        digits = format(Decimal(repr(value)), "f") if value else "0"
        return digits.removesuffix(".0")
    return _sorted(value)


def link(previous: str, entry: Mapping[str, object]) -> str:
    """An entry's hash: SHA-256 over the hash before it and its own canonical JSON."""
    body = {key: value for key, value in entry.items() if key != "hash"}
    # Only metadata may hold a fraction, and without one the standard encoder is canonical.
    text = canonical(body) if "meta" in body else _sorted(body)
    return hashlib.sha256((previous + text).encode("utf-8", "surrogatepass")).hexdigest()


def line_of(entry: Mapping[str, object]) -> str:
    """An entry as it is written: escaped, if it holds anything that a terminal might obey."""
    line = _as_given(entry)
    return line if line.isprintable() else json.dumps(entry, separators=(",", ":"))


def same(one: object, other: object) -> bool:
    """Whether two JSON values are equal; unlike `==`, it tells `true` from `1`."""
    return _sorted(one) == _sorted(other)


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
        if not (abs(value) < 1e300 and math.isfinite(value)):
            raise InvalidValue(f"the number {quoted(value)} is out of range")
    elif value is not None and not isinstance(value, str):
        raise InvalidValue(f"{quoted(value)} cannot be written as JSON")


def as_meta(meta: Mapping[str, object] | None) -> dict[str, Any]:
    """A copy of someone's metadata, once it is seen to fit in a log."""
    if meta is None:
        return {}
    if not isinstance(meta, Mapping):
        raise InvalidValue(f"metadata is a mapping, not {quoted(meta)}")
    check_plain(dict(meta), 1)
    text = json.dumps(dict(meta))
    if len(text) > limits.META_BYTES:
        raise InvalidValue(f"metadata is larger than the limit of {limits.META_BYTES:,} bytes")
    copy: dict[str, Any] = json.loads(text)
    return copy

"""Checks of the numbers and flags that callers pass in."""

import operator
from typing import SupportsIndex, cast

from fireflies.core.errors import InvalidOptions, quoted
from fireflies.core.phrases import Phrase, phrase


def to_int(value: object) -> int | None:
    """Any integer, such as numpy's, as an `int`; `None` for all else, `bool` included."""
    if type(value) is int:
        return value
    if type(value).__name__ in ("bool", "bool_"):  # Python's and numpy's
        return None
    try:
        return int(operator.index(cast("SupportsIndex", value)))
    except TypeError:
        return None


def normalise_int(value: int) -> int:
    """An attrs converter that gives an integer of any kind as an `int`.

    Anything else passes unchanged, for `check_number` to refuse with its clause.
    """
    number = to_int(value)
    return value if number is None else number


def check_number(clause: str, name: str | Phrase, value: object, least: int, most: int) -> None:
    """Refuse an option that is not an `int` from `least` to `most`."""
    if type(value) is not int or not least <= value <= most:
        raise InvalidOptions(
            clause,
            phrase(
                "{name} must be a whole number from {least} to {most}, not {value}",
                name=name,
                least=least,
                most=most,
                value=quoted(value),
            ),
        )


def check_flag(clause: str, name: str, value: object) -> None:
    """Refuse an option that is neither `True` nor `False`."""
    if type(value) is not bool:
        raise InvalidOptions(
            clause,
            phrase("{name} must be True or False, not {value}", name=name, value=quoted(value)),
        )

"""The UHP engine's options, in the form that viewers list and set."""

import re
from typing import NamedTuple

from fireflies.core.errors import IllegalAction, InvalidValue, quoted


class _Option(NamedTuple):
    default: int
    bounds: tuple[int, int] | None = None  # None for a boolean option


MAX_SEED = 2**31 - 1  # viewers hold an option in 32 bits
_OPTIONS = {
    "MaxSeconds": _Option(30, (1, 86400)),
    "QueenFirst": _Option(False),
    "Repetition": _Option(True),
    "Seed": _Option(0, (0, MAX_SEED)),
}
_BY_LOWER_CASE = {name.lower(): name for name in _OPTIONS}


class Options:
    """The current value of each option, and the `options` command that lists and sets them."""

    def __init__(self) -> None:
        self._values = {name: option.default for name, option in _OPTIONS.items()}

    def __getitem__(self, name: str) -> int:
        return self._values[name]

    def command(self, text: str) -> list[str]:
        """The reply to `options` with these arguments."""
        match text.lower().split():
            case []:
                return [self._line(name) for name in _OPTIONS]
            case ["get", name]:
                return [self._line(_canonical_name(name))]
            case ["set", name, value]:
                name = _canonical_name(name)
                self._values[name] = _parse_value(name, value)
                return [self._line(name)]
        raise InvalidValue("say options, options get NAME or options set NAME VALUE")

    def _line(self, name: str) -> str:
        default, bounds = _OPTIONS[name]
        parts = name, "int" if bounds else "bool", self._values[name], default, *(bounds or ())
        return ";".join(map(str, parts))


def explain_refusal(refusal: IllegalAction) -> str:
    """A refusal as text. If an option of the game would lift it, this says how to set that."""
    option = refusal.params.get("option")
    if option == "queen_first":
        return f"{refusal}; options set QueenFirst True allows it, from the next newgame"
    return f"{refusal}; another type for newgame allows it" if option else str(refusal)


def _canonical_name(name: str) -> str:
    if name not in _BY_LOWER_CASE:
        raise InvalidValue(f"there is no option {quoted(name)}; there are {', '.join(_OPTIONS)}")
    return _BY_LOWER_CASE[name]


def _parse_value(name: str, text: str) -> int:
    if bounds := _OPTIONS[name].bounds:
        return parse_int(name, text, *bounds)
    if text not in ("true", "false"):
        raise InvalidValue(f"{name} is True or False, not {quoted(text)}")
    return text == "true"


def parse_int(what: str, text: str, low: int, high: int) -> int:
    """Read a command's argument, which must be a whole number within bounds."""
    if not re.fullmatch("[0-9]{1,18}", text) or not low <= int(text) <= high:
        raise InvalidValue(f"{what} is a whole number from {low} to {high}, not {quoted(text)}")
    return int(text)

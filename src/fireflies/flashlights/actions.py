"""What players and chance can do, and its text."""

import re
from functools import lru_cache
from typing import ClassVar, TypeAlias

from attrs import astuple, field, frozen

from fireflies.core.checks import to_int
from fireflies.core.errors import InvalidValue, NotationError, quoted
from fireflies.flashlights.options import MOSQUITO, Tile


def _as_tile(name: Tile | str) -> Tile:
    try:
        return Tile(name)
    except ValueError:
        raise InvalidValue(f"{quoted(name)} is no tile: they are {', '.join(Tile)}") from None


def _as_number(number: int) -> int:
    whole = to_int(number)
    if whole is None or abs(whole) >= 10**9:
        raise InvalidValue(f"a slot, seat or token is a small whole number, not {quoted(number)}")
    return whole


@frozen
class Draw:
    """Chance: the woods tile that a player draws."""

    _form: ClassVar[str] = "draw {}"
    tile: Tile = field(converter=_as_tile)


@frozen
class Hide:
    """The slot in which a player lays their own tile."""

    _form: ClassVar[str] = "hide {}"
    slot: int = field(converter=_as_number)


@frozen
class Lay:
    """Chance: the woods tile that goes in the lowest open slot."""

    _form: ClassVar[str] = "lay {}"
    tile: Tile = field(converter=_as_tile)


@frozen
class Roll:
    """Chance: the face that the die shows."""

    _form: ClassVar[str] = "roll {}"
    face: int = field(converter=_as_number)


@frozen
class Catch:
    """Chance: the token that is drawn, as its number of fireflies; 0 is a mosquito."""

    _form: ClassVar[str] = "catch {}"
    token: int = field(converter=_as_number)


@frozen
class Discard:
    """The token that a player puts back."""

    _form: ClassVar[str] = "discard {}"
    token: int = field(converter=_as_number)


@frozen
class Aim:
    """A token that a player aims at a seat."""

    _form: ClassVar[str] = "aim {} at {}"
    token: int = field(converter=_as_number)
    at: int = field(converter=_as_number)


@frozen
class Shine:
    """The end of a player's aiming."""

    _form: ClassVar[str] = "shine"


@frozen
class Seek:
    """The target that a player looks for next."""

    _form: ClassVar[str] = "seek {}"
    seat: int = field(converter=_as_number)


@frozen
class Reveal:
    """The target's slot that a player turns face up."""

    _form: ClassVar[str] = "reveal {}"
    slot: int = field(converter=_as_number)


FlashlightsAction: TypeAlias = (
    Draw | Hide | Lay | Roll | Catch | Discard | Aim | Shine | Seek | Reveal
)
"""Any action of Flashlights & Fireflies."""

_TILE, _NUMBER = f"({'|'.join(Tile)})", "([0-9]{1,9})"
_PATTERNS = {
    kind._form.split()[0]: (
        kind,
        kind._form.replace("{}", _TILE if kind in (Draw, Lay) else _NUMBER),
    )
    for kind in (Draw, Hide, Lay, Roll, Catch, Discard, Aim, Shine, Seek, Reveal)
}
_CATCH_MOSQUITO = "catch mosquito"


def check_action(action: object) -> None:
    """Refuse what is no action of this game."""
    if not isinstance(action, FlashlightsAction):
        hint = "; parse() turns text into one" if isinstance(action, str) else ""
        raise InvalidValue(f"{quoted(action)} is no action of Flashlights & Fireflies{hint}")


def write(action: FlashlightsAction) -> str:
    """An action as text."""
    check_action(action)
    return _text_of(action)


@lru_cache(maxsize=1024)
def _text_of(action: FlashlightsAction) -> str:
    if isinstance(action, Catch) and action.token == MOSQUITO:
        return _CATCH_MOSQUITO
    return action._form.format(*astuple(action, recurse=False))


def read(text: str) -> FlashlightsAction:
    """The action that a text names, legal or not."""
    if not isinstance(text, str):
        raise InvalidValue(f"an action's text is a str, not {quoted(text)}")
    return _action_of(text)


@lru_cache(maxsize=1024)
def _action_of(text: str) -> FlashlightsAction:
    tidy = " ".join(text.lower().split()) if len(text) < 200 else ""
    if tidy == _CATCH_MOSQUITO:
        return Catch(MOSQUITO)
    kind, pattern = _PATTERNS.get(tidy.partition(" ")[0], (Shine, "shine"))
    if not (found := re.fullmatch(pattern, tidy)):
        raise NotationError(
            f"{quoted(text)} is no action of Flashlights & Fireflies: write it like hide 2, "
            "discard 1, aim 2 at 1, shine, seek 1 or reveal 0"
        )
    return kind(*(int(word) if word.isdigit() else word for word in found.groups()))  # type: ignore[arg-type]

"""What players and chance can do, and its text."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import ClassVar, Generic, TypeAlias, TypeVar, get_args

from attrs import astuple, field, frozen

from fireflies.core.checks import to_int
from fireflies.core.errors import InvalidValue, NotationError, quoted
from fireflies.core.phrases import OR, Phrase, listing, phrase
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


@frozen
class Show:
    """Chance, on a scoresheet: the tile that was turned face up (T2)."""

    _form: ClassVar[str] = "show {}"
    tile: Tile = field(converter=_as_tile)


FlashlightsAction: TypeAlias = (
    Draw | Hide | Lay | Roll | Catch | Discard | Aim | Shine | Seek | Reveal
)
"""Any action of Flashlights & Fireflies."""

ScoresheetAction: TypeAlias = Roll | Catch | Discard | Aim | Shine | Seek | Show
"""Any action that a scoresheet records."""

AnyAction: TypeAlias = FlashlightsAction | Show
ActionT = TypeVar("ActionT", bound=AnyAction)

_TILE, _NUMBER = f"({'|'.join(Tile)})", "([0-9]{1,9})"
_CATCH_MOSQUITO = "catch mosquito"


class Notation(Generic[ActionT]):
    """Reads and writes the actions that one game knows.

    Args:
        title: What errors call the game.
        kinds: The classes of its actions.
        examples: Some of their texts, for the error about a text that names none.
    """

    def __init__(
        self, title: str | Phrase, kinds: Iterable[type[ActionT]], examples: Sequence[str]
    ) -> None:
        self._title, self._kinds, self._examples = title, tuple(kinds), listing(examples, OR)
        self._by_verb = {kind._form.split()[0]: kind for kind in self._kinds}
        self._cached_action_of = lru_cache(maxsize=1024)(self._action_of)

    def check(self, action: object) -> None:
        """Refuse what is no action of this game."""
        if not isinstance(action, self._kinds):
            hint = "; parse() turns text into one" if isinstance(action, str) else ""
            raise InvalidValue(f"{quoted(action)} is no action of {self._title}{hint}")

    def write(self, action: ActionT) -> str:
        """An action as text."""
        self.check(action)
        return _text_of(action)

    def read(self, text: str) -> ActionT:
        """The action that a text names, legal or not."""
        if not isinstance(text, str):
            raise InvalidValue(f"an action's text is a str, not {quoted(text)}")
        return self._cached_action_of(text)

    def _action_of(self, text: str) -> ActionT:
        tidy = " ".join(text.lower().split()) if len(text) < 200 else ""
        if tidy == _CATCH_MOSQUITO:
            tidy = Catch._form.format(MOSQUITO)
        kind = self._by_verb.get(tidy.partition(" ")[0])
        if kind is None or not (found := re.fullmatch(_pattern_of(kind._form), tidy)):
            raise NotationError(
                phrase(
                    "{text} is no action of {game}: write it like {examples}",
                    text=quoted(text),
                    game=self._title,
                    examples=self._examples,
                )
            )
        return kind(*(int(word) if word.isdigit() else word for word in found.groups()))  # type: ignore[arg-type]


def _pattern_of(form: str) -> str:
    return form.replace("{}", _TILE if form in (Draw._form, Lay._form, Show._form) else _NUMBER)


@lru_cache(maxsize=1024)
def _text_of(action: AnyAction) -> str:
    if isinstance(action, Catch) and action.token == MOSQUITO:
        return _CATCH_MOSQUITO
    return action._form.format(*astuple(action, recurse=False))


NOTATION: Notation[FlashlightsAction] = Notation(
    "Flashlights & Fireflies",
    get_args(FlashlightsAction),
    ("hide 2", "discard 1", "aim 2 at 1", "shine", "seek 1", "reveal 0"),
)
write = NOTATION.write

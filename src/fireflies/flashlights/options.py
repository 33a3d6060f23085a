"""The components and table choices of a game, and which of them are refused (C1 to C6)."""

from collections.abc import Iterable
from enum import StrEnum
from functools import lru_cache
from operator import attrgetter
from typing import Any

from attrs import field, fields_dict, frozen

from fireflies.core.checks import check_flag, check_number, normalise_int
from fireflies.core.errors import InvalidOptions, quoted
from fireflies.core.phrases import Phrase, phrase

MOSQUITO = 0
"""A token is the number of fireflies on it, and a mosquito has none."""

FIRST_TILES = 3  # HI1

# Limits on the options, all far above any real box.
_MAX_OF_A_KIND = 200
_MAX_FIREFLIES = 9
_MAX_FACES = 100
_MAX_TRACK = 100


class Tile(StrEnum):
    """A woods tile, or a player's own."""

    TREE = "tree"
    BAT = "bat"
    RACCOON = "raccoon"
    OPOSSUM = "opossum"
    PLAYER = "player"

    @property
    def is_pest(self) -> bool:
        """Whether it is a bat, a raccoon or an opossum (C2)."""
        return self not in (Tile.TREE, Tile.PLAYER)


WOODS = (Tile.TREE, Tile.BAT, Tile.RACCOON, Tile.OPOSSUM)


def _as_numbers(numbers: Iterable[int]) -> tuple[int, ...]:
    if not isinstance(numbers, tuple | list | range) or len(numbers[: _MAX_FACES + 1]) > _MAX_FACES:
        raise InvalidOptions(
            "C6",
            phrase(
                "tokens and die are lists of up to {most} numbers, not {value}",
                most=_MAX_FACES,
                value=quoted(numbers),
            ),
        )
    return tuple(map(normalise_int, numbers))


@frozen
class Options:
    """The options of a game of Flashlights & Fireflies."""

    players: int = field(default=2, converter=normalise_int)
    trees: int = field(default=30, kw_only=True, converter=normalise_int)
    bats: int = field(default=2, kw_only=True, converter=normalise_int)
    raccoons: int = field(default=2, kw_only=True, converter=normalise_int)
    opossums: int = field(default=2, kw_only=True, converter=normalise_int)
    tokens: tuple[int, ...] = field(default=(9, 5, 2), kw_only=True, converter=_as_numbers)
    mosquitoes: int = field(default=4, kw_only=True, converter=normalise_int)
    die: tuple[int, ...] = field(default=(1, 1, 2, 2, 3, 3), kw_only=True, converter=_as_numbers)
    track: int = field(default=5, kw_only=True, converter=normalise_int)
    first: int = field(default=0, kw_only=True, converter=normalise_int)
    lead_passes: bool = field(default=True, kw_only=True)

    def __attrs_post_init__(self) -> None:
        check_number("C1", "players", self.players, 2, 6)
        for name in "trees", "bats", "raccoons", "opossums":
            check_number("C2", name, getattr(self, name), 0, _MAX_OF_A_KIND)
        if len(self.tokens) > _MAX_FIREFLIES:
            raise InvalidOptions(
                "C3", phrase("a token shows at most {most} fireflies", most=_MAX_FIREFLIES)
            )
        for count in self._field:
            check_number("C3", phrase("a count of tokens"), count, 0, _MAX_OF_A_KIND)
        for face in self.die:
            check_number("C4", phrase("a face of the die"), face, 1, _MAX_FIREFLIES)
        if type(self.track) is not int or self.track > 0:
            check_number("C5", "track", self.track, 1, _MAX_TRACK)
        check_number("R2", "first", self.first, 0, self.players - 1)
        check_flag("R2", "lead_passes", self.lead_passes)
        if reason := self._why_unplayable():
            raise InvalidOptions("C6", reason)

    @property
    def _pile(self) -> tuple[int, ...]:
        """How many there are of each of WOODS."""
        return self.trees, self.bats, self.raccoons, self.opossums

    @property
    def _field(self) -> tuple[int, ...]:
        """How many tokens there are with no firefly, with one, with two and so on."""
        return self.mosquitoes, *self.tokens

    def _why_unplayable(self) -> Phrase | None:
        """Options under which a game could not start or could not end are refused (C6)."""
        if sum(self._field) < self.players:
            return phrase("there are fewer tokens than players, so a contest could not be drawn")
        if sum(map(bool, self._field)) < 2:
            return phrase("the tokens are all alike, so no contest could be settled")
        if sum(self._pile) < FIRST_TILES * self.players:
            return phrase(
                "{players} players need at least {tiles} woods tiles",
                players=self.players,
                tiles=FIRST_TILES * self.players,
            )
        if not self.die:
            return phrase("the die has no face")
        return phrase("home must be at least one step away") if self.track < 1 else None


_NAMES = tuple(fields_dict(Options))
_values_of = attrgetter(*_NAMES)


def options_of(game: Options) -> Options:
    """A game's options without its rules."""
    return _options_with(_values_of(game))


@lru_cache(maxsize=256)
def _options_with(values: tuple[Any, ...]) -> Options:
    return Options(**dict(zip(_NAMES, values, strict=True)))

"""Events and results: what every game tells in the same way."""

from collections.abc import Sequence
from typing import ClassVar, Self

from attrs import frozen

from fireflies.core.phrases import Phrase, if_translated, keyed, listing, term

_WINS = keyed("result.wins", "{name} wins ({reason}).")
_WIN = keyed("result.win", "{names} win ({reason}).")
_DRAWN = keyed("result.drawn", "The game is drawn ({reason}).")
_NOBODY = keyed("result.nobody", "Nobody wins ({reason}).")

# The reasons for which any game may end. Each game names its own.
for _reason in "resignation", "timeout", "agreement", "abandonment", "adjudication", "forfeit":
    term(f"result.{_reason}", _reason)


@frozen
class Result:
    """How a game or a match ended.

    Attributes:
        winners: The winning seats; none for a draw.
        reason: A few fixed words, such as `"queen surrounded"` or `"resignation"`.
    """

    winners: tuple[int, ...]
    reason: str

    def sentence(self, names: Sequence[str]) -> str:
        """The result in words, given a name for each seat."""
        return str(self._phrase(names))

    def _phrase(self, names: Sequence[str]) -> Phrase:
        reason = if_translated(f"result.{self.reason}", self.reason)
        winners = [names[seat] for seat in self.winners]
        if not winners:
            return (_NOBODY if self.reason == "abandonment" else _DRAWN).filled(reason=reason)
        if len(winners) == 1:
            return _WINS.filled(name=winners[0], reason=reason)
        return _WIN.filled(names=listing(winners), reason=reason)


class Event:
    """Something that an action made happen. Each game's events are frozen attrs subclasses."""

    __slots__ = ()

    def seen_by(self, seat: int | None) -> Self:
        """The event with `None` for whatever a seat, or a spectator, may not know."""
        return self

    def sentence(self, names: Sequence[str]) -> str:
        """The event in words for players, given a name for each seat."""
        raise NotImplementedError


class WordedEvent(Event):
    """An event whose sentence is in the catalogue, so that it can be translated."""

    __slots__ = ()

    _seat_names: ClassVar[tuple[str, ...] | None] = None  # those of its game, if it has but one

    def sentence(self, names: Sequence[str]) -> str:
        return str(self._phrase(names))

    def _phrase(self, names: Sequence[str]) -> Phrase | str:
        raise NotImplementedError


@frozen
class GameOver(WordedEvent):
    """The last event of a game that ends on the board."""

    result: Result

    def _phrase(self, names: Sequence[str]) -> Phrase | str:
        if type(self.result).sentence is not Result.sentence:  # another game's own wording
            return self.result.sentence(names)
        return self.result._phrase(names)

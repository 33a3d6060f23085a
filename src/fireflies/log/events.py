"""The events of a match that are not its game's: undos, offers, rulings and the dice's secret."""

from collections.abc import Sequence
from typing import Literal, TypeAlias, get_args

from attrs import frozen

from fireflies.core.events import Event

OfferKind: TypeAlias = Literal["draw", "undo"]
OFFER_KINDS: tuple[OfferKind, ...] = get_args(OfferKind)


@frozen
class Undone(Event):
    """So many plies were taken back; `forced` if that went past a die or a turned tile."""

    plies: int
    forced: bool

    def sentence(self, names: Sequence[str]) -> str:
        what = "The last action is" if self.plies == 1 else f"The last {self.plies} actions are"
        return f"{what} taken back{', by force' if self.forced else ''}."


@frozen
class DiceRevealed(Event):
    """The dice's secret was written into the log. A feed never holds the secret itself."""

    def sentence(self, names: Sequence[str]) -> str:
        return "The dice can now be checked against the log."


_OFFERED = {"draw": "the draw", "undo": "the take-back"}


@frozen
class Offered(Event):
    """A seat offered a `"draw"`, or asked for an `"undo"` of its last action."""

    seat: int
    kind: OfferKind

    def sentence(self, names: Sequence[str]) -> str:
        what = "offers a draw" if self.kind == "draw" else "asks to take back their last action"
        return f"{names[self.seat]} {what}."


@frozen
class Accepted(Event):
    """A seat accepted an offer. If it was the last to, the next entry carries the offer out."""

    seat: int
    kind: OfferKind

    def sentence(self, names: Sequence[str]) -> str:
        return f"{names[self.seat]} accepts {_OFFERED[self.kind]}."


@frozen
class Declined(Event):
    """A seat declined an offer, which no longer stands."""

    seat: int
    kind: OfferKind

    def sentence(self, names: Sequence[str]) -> str:
        return f"{names[self.seat]} declines {_OFFERED[self.kind]}."


@frozen
class Adjudicated(Event):
    """A director gave a `reason` for ending the match. It is their own text, shown to all."""

    reason: str

    def sentence(self, names: Sequence[str]) -> str:
        return f'The director rules: "{self.reason}".'


MatchEvent: TypeAlias = Undone | DiceRevealed | Offered | Accepted | Declined | Adjudicated

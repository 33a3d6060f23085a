"""The events of a match that are not its game's: undos, offers, rulings and the dice's secret."""

from collections.abc import Sequence
from typing import Literal, TypeAlias, get_args

from attrs import frozen

from fireflies.core.events import WordedEvent
from fireflies.core.phrases import Phrase, phrase, plural

OfferKind: TypeAlias = Literal["draw", "undo"]
OFFER_KINDS: tuple[OfferKind, ...] = get_args(OfferKind)


@frozen
class Undone(WordedEvent):
    """So many plies were taken back; `forced` if that went past a die or a turned tile."""

    plies: int
    forced: bool

    def _phrase(self, names: Sequence[str]) -> Phrase:
        if self.forced:
            return plural(
                "The last action is taken back, by force.",
                "The last {count} actions are taken back, by force.",
                self.plies,
            )
        return plural(
            "The last action is taken back.", "The last {count} actions are taken back.", self.plies
        )


@frozen
class DiceRevealed(WordedEvent):
    """The dice's secret was written into the log. A feed never holds the secret itself."""

    def _phrase(self, names: Sequence[str]) -> Phrase:
        return phrase("The dice can now be checked against the log.")


@frozen
class Offered(WordedEvent):
    """A seat offered a `"draw"`, or asked for an `"undo"` of its last action."""

    seat: int
    kind: OfferKind

    def _phrase(self, names: Sequence[str]) -> Phrase:
        if self.kind == "draw":
            return phrase("{name} offers a draw.", name=names[self.seat])
        return phrase("{name} asks to take back their last action.", name=names[self.seat])


@frozen
class Accepted(WordedEvent):
    """A seat accepted an offer. If it was the last to, the next entry carries the offer out."""

    seat: int
    kind: OfferKind

    def _phrase(self, names: Sequence[str]) -> Phrase:
        if self.kind == "draw":
            return phrase("{name} accepts the draw.", name=names[self.seat])
        return phrase("{name} accepts the take-back.", name=names[self.seat])


@frozen
class Declined(WordedEvent):
    """A seat declined an offer, which no longer stands."""

    seat: int
    kind: OfferKind

    def _phrase(self, names: Sequence[str]) -> Phrase:
        if self.kind == "draw":
            return phrase("{name} declines the draw.", name=names[self.seat])
        return phrase("{name} declines the take-back.", name=names[self.seat])


@frozen
class Adjudicated(WordedEvent):
    """A director gave a `reason` for ending the match. It is their own text, shown to all."""

    reason: str

    def _phrase(self, names: Sequence[str]) -> Phrase:
        return phrase('The director rules: "{reason}".', reason=self.reason)


MatchEvent: TypeAlias = Undone | DiceRevealed | Offered | Accepted | Declined | Adjudicated

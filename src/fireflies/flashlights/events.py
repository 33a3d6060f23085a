"""What happens in Flashlights & Fireflies, and who may know it (HI4)."""

from collections.abc import Sequence
from typing import Self, TypeAlias

from attrs import evolve, frozen

from fireflies.core.events import GameOver, WordedEvent
from fireflies.core.phrases import NUMBERED_SEATS, Phrase, listing, phrase, plural
from fireflies.flashlights.options import Tile
from fireflies.flashlights.words import TILES, token_words


class _Event(WordedEvent):
    __slots__ = ()

    _seat_names = NUMBERED_SEATS


@frozen
class TileDrawn(_Event):
    """A player drew a woods tile. Only they see which."""

    seat: int
    tile: Tile | None

    def seen_by(self, seat: int | None) -> Self:
        return self if seat == self.seat else evolve(self, tile=None)

    def _phrase(self, names: Sequence[str]) -> Phrase:
        if self.tile is None:
            return phrase("{name} draws a woods tile.", name=names[self.seat])
        return phrase("{name} draws {tile:a}.", name=names[self.seat], tile=TILES[self.tile])


@frozen
class Hid(_Event):
    """A player chose their own slot in a row of `slots`. Only they see which."""

    seat: int
    slots: int
    slot: int | None

    def seen_by(self, seat: int | None) -> Self:
        return self if seat == self.seat else evolve(self, slot=None)

    def _phrase(self, names: Sequence[str]) -> Phrase:
        name, count, slot = names[self.seat], self.slots, self.slot
        if slot is None:
            return plural(
                "{name} hides among {count} tile.",
                "{name} hides among {count} tiles.",
                count,
                name=name,
            )
        return plural(
            "{name} hides in slot {slot} among {count} tile.",
            "{name} hides in slot {slot} among {count} tiles.",
            count,
            name=name,
            slot=slot,
        )


@frozen
class TileLaid(_Event):
    """A woods tile was laid face down. Only its owner sees which, and where."""

    seat: int
    slot: int | None
    tile: Tile | None

    def seen_by(self, seat: int | None) -> Self:
        # The slot is secret too: the one that is passed over is the player's.
        return self if seat == self.seat else evolve(self, slot=None, tile=None)

    def _phrase(self, names: Sequence[str]) -> Phrase:
        name = names[self.seat]
        if self.tile is None:
            return phrase("{name} lays a tile face down.", name=name)
        tile = TILES[self.tile]
        return phrase("{name} lays {tile:a} in slot {slot}.", name=name, tile=tile, slot=self.slot)


@frozen
class Rolled(_Event):
    """A player rolled the die."""

    seat: int
    face: int

    def _phrase(self, names: Sequence[str]) -> Phrase:
        return phrase("{name} rolls {face}.", name=names[self.seat], face=self.face)


@frozen
class Caught(_Event):
    """A player drew a token, in Catch or in a contest."""

    seat: int
    token: int

    def _phrase(self, names: Sequence[str]) -> Phrase:
        return phrase(
            "{name} catches {token}.", name=names[self.seat], token=token_words(self.token)
        )


@frozen
class Discarded(_Event):
    """A player put a token back into the field."""

    seat: int
    token: int

    def _phrase(self, names: Sequence[str]) -> Phrase:
        return phrase(
            "{name} lets {token} go.", name=names[self.seat], token=token_words(self.token)
        )


@frozen
class Aimed(_Event):
    """A player aimed a token at another."""

    seat: int
    token: int
    at: int

    def _phrase(self, names: Sequence[str]) -> Phrase:
        name, token, target = names[self.seat], token_words(self.token), names[self.at]
        return phrase("{name} aims {token} at {target}.", name=name, token=token, target=target)


@frozen
class Shone(_Event):
    """A player finished aiming, with these targets."""

    seat: int
    targets: tuple[int, ...]

    def _phrase(self, names: Sequence[str]) -> Phrase:
        if not self.targets:
            return phrase("{name} saves their fireflies.", name=names[self.seat])
        targets = listing(names[seat] for seat in self.targets)
        return phrase("{name} shines at {targets}.", name=names[self.seat], targets=targets)


@frozen
class Skipped(_Event):
    """A player could not shine, for a `reason` of `"no token"` or `"no target"`."""

    seat: int
    reason: str

    def _phrase(self, names: Sequence[str]) -> Phrase:
        if self.reason == "no token":
            return phrase("{name} has no fireflies and is skipped.", name=names[self.seat])
        return phrase("{name} has nobody to look for and is skipped.", name=names[self.seat])


@frozen
class Sought(_Event):
    """A player began to look for a target, with so many tiles to turn."""

    seat: int
    target: int
    looks: int

    def _phrase(self, names: Sequence[str]) -> Phrase:
        name, target, token = names[self.seat], names[self.target], token_words(self.looks)
        return phrase(
            "{name} looks for {target} with {token}.", name=name, target=target, token=token
        )


@frozen
class Revealed(_Event):
    """A player turned one of a target's tiles."""

    seat: int
    target: int
    slot: int
    tile: Tile

    def _phrase(self, names: Sequence[str]) -> Phrase:
        params = {"name": names[self.seat], "slot": self.slot, "target": names[self.target]}
        if self.tile is Tile.PLAYER:
            return phrase("{name} turns slot {slot} of {target}: found.", **params)
        return phrase(
            "{name} turns slot {slot} of {target}: {tile:a}.", tile=TILES[self.tile], **params
        )


@frozen
class Shown(_Event):
    """On a scoresheet, a player turned one of a target's tiles. Its slot is not recorded (T2)."""

    seat: int
    target: int
    tile: Tile

    def _phrase(self, names: Sequence[str]) -> Phrase:
        params = {"name": names[self.seat], "target": names[self.target]}
        if self.tile is Tile.PLAYER:
            return phrase("{name} turns a tile of {target}: found.", **params)
        return phrase("{name} turns a tile of {target}: {tile:a}.", tile=TILES[self.tile], **params)


@frozen
class Froze(_Event):
    """A player was found, and is frozen for the round."""

    seat: int

    def _phrase(self, names: Sequence[str]) -> Phrase:
        return phrase("{name} is frozen for the round.", name=names[self.seat])


@frozen
class Scared(_Event):
    """A pest ended a player's turn, and the tokens that they aimed went back."""

    seat: int
    tokens: tuple[int, ...]

    def _phrase(self, names: Sequence[str]) -> Phrase:
        return phrase(
            "{name} is scared off and loses every token aimed this turn.", name=names[self.seat]
        )


@frozen
class Sneaked(_Event):
    """These players moved one step."""

    seats: tuple[int, ...]

    def _phrase(self, names: Sequence[str]) -> Phrase:
        who = [names[seat] for seat in self.seats]
        if not who:
            return phrase("Nobody sneaks a step closer to home.")
        return plural(
            "{names} sneaks a step closer to home.",
            "{names} sneak a step closer to home.",
            len(who),
            names=listing(who),
        )


@frozen
class RoundBegan(_Event):
    """A round after the first began."""

    round: int
    first: int

    def _phrase(self, names: Sequence[str]) -> Phrase:
        return phrase(
            "Round {round} begins, and {name} leads.", round=self.round, name=names[self.first]
        )


@frozen
class ContestBegan(_Event):
    """All tokens went back into the field, and these players draw one each."""

    seats: tuple[int, ...]

    def _phrase(self, names: Sequence[str]) -> Phrase:
        tied = listing(names[seat] for seat in self.seats)
        return phrase("{names} are tied, and draw a token each.", names=tied)


FlashlightsEvent: TypeAlias = (
    TileDrawn
    | Hid
    | TileLaid
    | Rolled
    | Caught
    | Discarded
    | Aimed
    | Shone
    | Skipped
    | Sought
    | Revealed
    | Froze
    | Scared
    | Sneaked
    | RoundBegan
    | ContestBegan
    | GameOver
)
"""Any event of Flashlights & Fireflies."""

ScoresheetEvent: TypeAlias = (
    TileDrawn
    | Hid
    | Rolled
    | Caught
    | Discarded
    | Aimed
    | Shone
    | Skipped
    | Sought
    | Shown
    | Froze
    | Scared
    | Sneaked
    | RoundBegan
    | ContestBegan
    | GameOver
)
"""Any event of a scoresheet. No `TileDrawn` has a tile, and no `Hid` a slot."""

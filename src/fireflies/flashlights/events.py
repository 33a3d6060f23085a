"""What happens in Flashlights & Fireflies, and who may know it (HI4)."""

from collections.abc import Sequence
from typing import Self, TypeAlias

from attrs import evolve, frozen

from fireflies.core.errors import listed
from fireflies.core.events import Event, GameOver
from fireflies.flashlights.options import MOSQUITO, Tile


@frozen
class TileDrawn(Event):
    """A player drew a woods tile. Only they see which."""

    seat: int
    tile: Tile | None

    def seen_by(self, seat: int | None) -> Self:
        return self if seat == self.seat else evolve(self, tile=None)

    def sentence(self, names: Sequence[str]) -> str:
        return f"{names[self.seat]} draws {_a(self.tile or 'woods tile')}."


@frozen
class Hid(Event):
    """A player chose their own slot in a row of `slots`. Only they see which."""

    seat: int
    slots: int
    slot: int | None

    def seen_by(self, seat: int | None) -> Self:
        return self if seat == self.seat else evolve(self, slot=None)

    def sentence(self, names: Sequence[str]) -> str:
        where = "" if self.slot is None else f" in slot {self.slot}"
        return f"{names[self.seat]} hides{where} among {self.slots} tiles."


@frozen
class TileLaid(Event):
    """A woods tile was laid face down. Only its owner sees which, and where."""

    seat: int
    slot: int | None
    tile: Tile | None

    def seen_by(self, seat: int | None) -> Self:
        # The slot is secret too: the one that is passed over is the player's.
        return self if seat == self.seat else evolve(self, slot=None, tile=None)

    def sentence(self, names: Sequence[str]) -> str:
        what = f"{_a(self.tile)} in slot {self.slot}" if self.tile else "a tile face down"
        return f"{names[self.seat]} lays {what}."


@frozen
class Rolled(Event):
    """A player rolled the die."""

    seat: int
    face: int

    def sentence(self, names: Sequence[str]) -> str:
        return f"{names[self.seat]} rolls {self.face}."


@frozen
class Caught(Event):
    """A player drew a token, in Catch or in a contest."""

    seat: int
    token: int

    def sentence(self, names: Sequence[str]) -> str:
        return f"{names[self.seat]} catches {token_words(self.token)}."


@frozen
class Discarded(Event):
    """A player put a token back into the field."""

    seat: int
    token: int

    def sentence(self, names: Sequence[str]) -> str:
        return f"{names[self.seat]} lets {token_words(self.token)} go."


@frozen
class Aimed(Event):
    """A player aimed a token at another."""

    seat: int
    token: int
    at: int

    def sentence(self, names: Sequence[str]) -> str:
        return f"{names[self.seat]} aims {token_words(self.token)} at {names[self.at]}."


@frozen
class Shone(Event):
    """A player finished aiming, with these targets."""

    seat: int
    targets: tuple[int, ...]

    def sentence(self, names: Sequence[str]) -> str:
        if not self.targets:
            return f"{names[self.seat]} saves their fireflies."
        return f"{names[self.seat]} shines at {_listed(self.targets, names)}."


@frozen
class Skipped(Event):
    """A player could not shine, for a `reason` of `"no token"` or `"no target"`."""

    seat: int
    reason: str

    def sentence(self, names: Sequence[str]) -> str:
        lack = "no fireflies" if self.reason == "no token" else "nobody to look for"
        return f"{names[self.seat]} has {lack} and is skipped."


@frozen
class Sought(Event):
    """A player began to look for a target, with so many tiles to turn."""

    seat: int
    target: int
    looks: int

    def sentence(self, names: Sequence[str]) -> str:
        return f"{names[self.seat]} looks for {names[self.target]} with {token_words(self.looks)}."


@frozen
class Revealed(Event):
    """A player turned one of a target's tiles."""

    seat: int
    target: int
    slot: int
    tile: Tile

    def sentence(self, names: Sequence[str]) -> str:
        what = _turned(self.tile)
        return f"{names[self.seat]} turns slot {self.slot} of {names[self.target]}: {what}."


@frozen
class Shown(Event):
    """On a scoresheet, a player turned one of a target's tiles. Its slot is not recorded (T2)."""

    seat: int
    target: int
    tile: Tile

    def sentence(self, names: Sequence[str]) -> str:
        return f"{names[self.seat]} turns a tile of {names[self.target]}: {_turned(self.tile)}."


@frozen
class Froze(Event):
    """A player was found, and is frozen for the round."""

    seat: int

    def sentence(self, names: Sequence[str]) -> str:
        return f"{names[self.seat]} is frozen for the round."


@frozen
class Scared(Event):
    """A pest ended a player's turn, and the tokens that they aimed went back."""

    seat: int
    tokens: tuple[int, ...]

    def sentence(self, names: Sequence[str]) -> str:
        return f"{names[self.seat]} is scared off and loses every token aimed this turn."


@frozen
class Sneaked(Event):
    """These players moved one step."""

    seats: tuple[int, ...]

    def sentence(self, names: Sequence[str]) -> str:
        verb = "sneak" if len(self.seats) > 1 else "sneaks"
        return f"{_listed(self.seats, names) or 'Nobody'} {verb} a step closer to home."


@frozen
class RoundBegan(Event):
    """A round after the first began."""

    round: int
    first: int

    def sentence(self, names: Sequence[str]) -> str:
        return f"Round {self.round} begins, and {names[self.first]} leads."


@frozen
class ContestBegan(Event):
    """All tokens went back into the field, and these players draw one each."""

    seats: tuple[int, ...]

    def sentence(self, names: Sequence[str]) -> str:
        return f"{_listed(self.seats, names)} are tied, and draw a token each."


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


def token_words(token: int) -> str:
    """A token as a player would say it."""
    return {MOSQUITO: "a mosquito", 1: "1 firefly"}.get(token, f"{token} fireflies")


def _turned(tile: Tile) -> str:
    return "found" if tile is Tile.PLAYER else _a(tile)


def _a(noun: str) -> str:
    return f"an {noun}" if noun[0] in "aeiou" else f"a {noun}"


def _listed(seats: Sequence[int], names: Sequence[str]) -> str:
    return listed([names[seat] for seat in seats]) if seats else ""

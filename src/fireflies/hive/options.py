"""A game's options in two forms: as a game type such as `Base+MLPF:written`, and as `Rules`."""

import re
from functools import cache
from typing import NamedTuple, Self

from fireflies.core.errors import NotationError, quoted
from fireflies.core.phrases import phrase
from fireflies.hive.firefly.adapter import Abilities, adapt
from fireflies.hive.firefly.interface import FireflyRules
from fireflies.hive.firefly.registry import DEFAULT, rule_set
from fireflies.hive.pieces import WHITE, Bug, PieceMask, mask_of, pieces_in, pieces_in_play

DEFAULT_FIREFLIES = 2  # F1
_TYPE = re.compile(r"base(?:\+(?=[mlpf])([mlp]{0,3})(?:(f)([123])?(?::([a-z0-9-]{1,40}))?)?)?")


class GameType(NamedTuple):
    """The options that a game type holds. `str` gives its text."""

    expansions: str
    firefly: str | None
    fireflies: int

    @classmethod
    def read(cls, text: str) -> Self:
        """The options of a type in any letter case. A bare `F` is the default rule set (F3)."""
        found = isinstance(text, str) and _TYPE.fullmatch(text.strip().lower())
        if not found or len(set(found[1] or "")) != len(found[1] or ""):
            raise NotationError(
                phrase(
                    "{text} is no Hive game type: write it like Base, Base+MLP or "
                    "Base+MLPF:written",
                    text=quoted(text),
                )
            )
        letters, firefly, count, name = found.groups()
        rules = (name or DEFAULT) if firefly else None
        return cls((letters or "").upper(), rules, int(count or DEFAULT_FIREFLIES))

    def __str__(self) -> str:
        letters = self.expansions
        if self.firefly:
            count = "" if self.fireflies == DEFAULT_FIREFLIES else self.fireflies
            letters += f"F{count}:{self.firefly}"
        return f"Base+{letters}" if letters else "Base"


class Rules(NamedTuple):
    """All that differs from one game of Hive to another, in the form that the generator reads.

    Attributes:
        firefly: The Firefly's rule set, if it is played with.
        abilities: What that rule set may do.
        queen_first: The option of H4.
        repetition: The option of H21.
        has_setup: Whether the game starts from a set-up.
        in_play: The pieces that it is played with.
        grounded: Those of them that can never be on top of the hive.
        special_slots: The slots of the Mosquito, the Pillbug and the Fireflies, in the order in
            which their moves are listed.
    """

    firefly: FireflyRules | None
    abilities: Abilities
    queen_first: bool
    repetition: bool
    has_setup: bool
    in_play: PieceMask
    grounded: PieceMask
    special_slots: tuple[int, ...]


def make_rules(
    expansions: str,
    firefly: str | FireflyRules | None,
    *,
    fireflies: int,
    queen_first: bool,
    repetition: bool,
    has_setup: bool,
) -> Rules:
    """The rules of some options. Raises `InvalidOptions` if `firefly` is no rule set."""
    adapted, abilities = (None, Abilities()) if firefly is None else adapt(rule_set(firefly))
    in_play = _in_play(expansions, fireflies if adapted else 0)
    return Rules(
        firefly=adapted,
        abilities=abilities,
        queen_first=queen_first,
        repetition=repetition,
        has_setup=has_setup,
        in_play=in_play,
        grounded=_grounded(in_play, adapted.climbers if adapted else frozenset()),
        special_slots=_slots(in_play, "MPF" if abilities.sends or abilities.shares else "FMP"),
    )


# These are cached, since a program that replays records makes a game for each.


@cache
def _in_play(expansions: str, fireflies: int) -> PieceMask:
    return mask_of(pieces_in_play(expansions, fireflies))


@cache
def _grounded(in_play: PieceMask, climbers: frozenset[Bug]) -> PieceMask:
    climbing = {Bug.BEETLE, Bug.MOSQUITO, *climbers}
    return mask_of(piece for piece in pieces_in(in_play, WHITE) if piece.bug not in climbing)


@cache
def _slots(in_play: PieceMask, bugs: str) -> tuple[int, ...]:
    pieces = pieces_in(in_play, WHITE)
    return tuple(piece._slot for bug in bugs for piece in pieces if piece.bug == bug)

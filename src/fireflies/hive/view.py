"""What a seat sees of a game of Hive, which is everything."""

from collections.abc import Sequence
from functools import cache
from random import Random
from typing import Generic, Protocol, TypeVar

from attrs import field, frozen

from fireflies.core.errors import IllegalAction
from fireflies.core.events import Result
from fireflies.core.notebook import ShownInNotebooks
from fireflies.hive.actions import HiveAction, Move, Share, Way, halves
from fireflies.hive.cells import Cell, as_cell
from fireflies.hive.chart import HiveStep
from fireflies.hive.generator import Hindrance
from fireflies.hive.options import Rules
from fireflies.hive.pieces import Piece, as_piece
from fireflies.hive.play import generator_for, legal_moves
from fireflies.hive.refusals import refusal_of, why_idle, why_not_sent
from fireflies.hive.state import HiveState, Stack
from fireflies.hive.ways import ways_of_all


@frozen
class Choice:
    """A legal action, with its text and every way in which it can be made."""

    action: HiveAction
    text: str
    ways: tuple[Way, ...]


@frozen
class Stuck:
    """Why a piece on the board cannot move.

    Attributes:
        piece: The piece.
        reason: `"pinned"`, `"covered"` or `"resting"`.
        clause: The clause that says so.
        message: A sentence for the player.
    """

    piece: Piece
    reason: str
    clause: str
    message: str
    _cover: Piece | None = field(default=None, init=False, eq=False, repr=False)

    @property
    def key(self) -> str:
        """The message's key in `MESSAGES`, as a refusal has it."""
        return f"hive.{self.reason}"

    @property
    def params(self) -> dict[str, str | int]:
        """The names that go into the message."""
        return {"piece": str(self.piece), **({"other": str(self._cover)} if self._cover else {})}


@cache
def _stuck(hindrance: Hindrance) -> Stuck:
    refusal = refusal_of(hindrance)
    stuck = Stuck(hindrance.piece, hindrance.reason, refusal.clause, refusal.message)
    # It is no argument of the constructor, or it would be a key of the JSON.
    object.__setattr__(stuck, "_cover", hindrance.covered_by)
    return stuck


class HiveLike(Protocol):
    """What views and codecs ask of `Hive`. They cannot import it, since it imports them."""

    @property
    def _rules(self) -> Rules: ...
    @property
    def type(self) -> str: ...
    def actor(self, state: HiveState) -> int | None: ...
    def legal_actions(self, state: HiveState) -> Sequence[HiveAction]: ...
    def why_not(self, state: HiveState, action: HiveAction) -> IllegalAction | None: ...
    def apply(self, state: HiveState, action: HiveAction) -> HiveState: ...
    def _choice(self, state: HiveState, action: HiveAction) -> Choice: ...
    def _all_choices(self, state: HiveState) -> tuple[Choice, ...]: ...


GameT = TypeVar("GameT", bound=HiveLike)


@frozen
class BaseView(ShownInNotebooks, Generic[GameT]):
    """All of `HiveView`, which only adds that its game is a `Hive`."""

    game: GameT
    state: HiveState
    seat: int | None
    ending: Result | None = None

    @property
    def step(self) -> HiveStep:
        """The step of the side to move."""
        return self.state.step

    @property
    def actor(self) -> int | None:
        """The side to move, or `None` when play is over."""
        return None if self.ending else self.game.actor(self.state)

    @property
    def result(self) -> Result | None:
        """How play ended, on the board or off it."""
        return self.ending or self.state.result

    @property
    def stacks(self) -> tuple[Stack, ...]:
        """The occupied cells, row by row."""
        return self.state.stacks

    @property
    def hands(self) -> tuple[tuple[Piece, ...], tuple[Piece, ...]]:
        """The pieces that White and Black have yet to place."""
        return self.state.hands

    @property
    def stuck(self) -> tuple[Stuck, ...]:
        """Each reason for which a piece of either side cannot move or be moved."""
        return tuple(map(_stuck, generator_for(self.game._rules, self.state).hindrances()))

    @property
    def legal_actions(self) -> Sequence[HiveAction]:
        """What this seat may do: nothing, unless it is its turn."""
        return self.game.legal_actions(self.state) if self._is_to_move else ()

    def choices(
        self, piece: Piece | str | None = None, to: Cell | None = None
    ) -> tuple[Choice, ...]:
        """The legal actions with their texts and ways: all, or those of a piece or to a cell."""
        if piece is None and to is None:
            return self.game._all_choices(self.state) if self._is_to_move else ()
        piece = None if piece is None else as_piece(piece)
        to = None if to is None else as_cell(to)
        return tuple(
            self.game._choice(self.state, action)
            for action in self.legal_actions
            if any(piece in (None, move.piece) and to in (None, move.to) for move in halves(action))
        )

    def targets(self, piece: Piece | str) -> tuple[Cell, ...]:
        """Where a piece may be dropped, as a whole move or as half of a shared one."""
        piece = as_piece(piece)
        moves = (move for action in self.legal_actions for move in halves(action))
        return tuple(dict.fromkeys(move.to for move in moves if move.piece is piece))

    def why_idle(self, piece: Piece | str, by: Piece | str | None = None) -> IllegalAction | None:
        """The rule that keeps this seat from playing a piece, on the board or in a hand.

        It is `None` if the piece has `targets`, if it merely has nowhere to go, and if the seat
        is not due. With `by`, it is the rule that keeps that piece from throwing or attracting
        this one, and `None` if it may, or has no power that bears on it.
        """
        piece, rules = as_piece(piece), self.game._rules
        if by is not None:
            return self._why_not_sent(piece, as_piece(by)) if self._is_to_move else None
        if self.targets(piece) or not self._is_to_move:
            return None
        for action in legal_moves(rules, self.state):
            if any(move.piece is piece for move in halves(action)):  # so a house rule refuses it
                return self.game.why_not(self.state, action)
        return why_idle(generator_for(rules, self.state), piece)

    def partners(self, half: Move) -> tuple[Move, ...]:
        """The moves that would make a legal shared move of this one."""
        shares = (halves(action) for action in self.legal_actions if isinstance(action, Share))
        return tuple(move for pair in shares if half in pair for move in pair if move != half)

    def sample(self, rng: Random) -> HiveState:
        """A whole state that gives this view. Nothing is hidden, so it is `state`."""
        return self.state

    def _why_not_sent(self, piece: Piece, by: Piece) -> IllegalAction | None:
        rules = self.game._rules
        refusals = [  # a house rule may refuse what the engine allows
            self.game.why_not(self.state, action)
            for action, ways in ways_of_all(generator_for(rules, self.state))
            if isinstance(action, Move) and action.piece is piece
            if any(way.by is by for way in ways)
        ]
        if refusals:
            return refusals[0] if all(refusals) else None
        return why_not_sent(generator_for(rules, self.state), piece, by)

    @property
    def _is_to_move(self) -> bool:
        return self.seat is not None and self.seat == self.actor

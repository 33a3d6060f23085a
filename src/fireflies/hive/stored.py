"""The JSON forms of Hive's options, states and views."""

from collections.abc import Callable
from typing import Literal, TypeVar

from attrs import frozen

from fireflies.core.codec import Codec
from fireflies.core.errors import (
    IllegalAction,
    ImpossiblePosition,
    InvalidValue,
    NotationError,
    quoted,
)
from fireflies.core.events import Result
from fireflies.hive import notation
from fireflies.hive.actions import PASS, HiveAction, Move, Share, halves
from fireflies.hive.cells import Cell, unlimited
from fireflies.hive.chart import HiveStep
from fireflies.hive.engine.grid import each
from fireflies.hive.engine.history import layouts_of
from fireflies.hive.engine.layout import Layout, cell_of, cells_of, contents_of, snapshot, top
from fireflies.hive.firefly.registry import DEFAULT
from fireflies.hive.options import DEFAULT_FIREFLIES
from fireflies.hive.pieces import Piece
from fireflies.hive.play import checked_layout
from fireflies.hive.positions import Setup, set_up
from fireflies.hive.state import HiveState, Stack
from fireflies.hive.view import BaseView, Choice, HiveLike, Stuck

ViewT = TypeVar("ViewT")


@frozen
class HiveOptions:
    """The options of a game of Hive."""

    expansions: str = ""
    firefly: str | None = DEFAULT
    fireflies: int = DEFAULT_FIREFLIES
    queen_first: bool = False
    repetition: bool = True
    setup: Setup | None = None


@frozen
class StoredHistory:
    """What H21 remembers: the position after the last placement, and the moves since."""

    start: Setup
    moves: tuple[str, ...]


@frozen
class StoredState:
    """A state of Hive."""

    version: Literal[1]
    type: str
    position: Setup
    history: StoredHistory | None


@frozen
class PieceTargets:
    """The cells that a piece may go to, and the indexes of the choices that move it."""

    piece: Piece
    cells: tuple[Cell, ...]
    choices: tuple[int, ...]


@frozen
class CellArrivals:
    """The pieces that may go to a cell, and the indexes of the choices that end there."""

    cell: Cell
    pieces: tuple[Piece, ...]
    choices: tuple[int, ...]


@frozen
class StoredView:
    """A seat's view of Hive."""

    seat: int | None
    step: HiveStep
    actor: int | None
    turn: int
    result: Result | None
    stacks: tuple[Stack, ...]
    hands: tuple[tuple[Piece, ...], tuple[Piece, ...]]
    stuck: tuple[Stuck, ...]
    choices: tuple[Choice, ...]
    by_piece: tuple[PieceTargets, ...]
    by_cell: tuple[CellArrivals, ...]
    state: StoredState


def state_codec(game: HiveLike) -> Codec[HiveState]:
    """The codec of a game's states. Loading one replays its history."""
    return Codec(
        "Hive state",
        StoredState,
        lambda state: _pack_state(game, state),
        lambda stored: _unpack_state(game, stored),
    )


def view_codec(
    game: HiveLike, make_view: Callable[[HiveState, int | None, Result | None], ViewT]
) -> Codec[ViewT]:
    """The codec of a game's views, which `make_view` makes of a state, a seat and an ending."""

    def unpack(stored: StoredView) -> ViewT:
        state = _unpack_state(game, stored.state)
        view = make_view(state, stored.seat, None if state.result else stored.result)
        if (state.stacks, state.hands, state.step) != (stored.stacks, stored.hands, stored.step):
            raise ImpossiblePosition("H1", "the view does not show the state that it holds")
        return view

    return Codec("Hive view", StoredView, _pack_view, unpack)


def _position(layout: Layout, ply: int) -> Setup:
    stacks = [Stack(cell, pieces) for cell, pieces in contents_of(layout)]
    resting = [top(layout, spot) for spot in each(layout.resting)]
    return Setup(stacks, ply % 2, ply // 2 + 1, resting, cells_of(layout, layout.came_from))


def _last_action(layout: Layout) -> HiveAction:
    moves = [
        Move(top(layout, spot), unlimited(cell_of(layout, spot))) for spot in each(layout.resting)
    ]
    return Share(*moves) if len(moves) == 2 else moves[0] if moves else PASS


def _pack_state(game: HiveLike, state: HiveState) -> StoredState:
    layout, history = checked_layout(game._rules, state), None
    if game._rules.repetition and state._history.length:
        layouts = layouts_of(state._history)
        moves = tuple(map(notation.write, layouts, map(_last_action, layouts[1:])))
        history = StoredHistory(_position(layouts[0], state.ply - len(moves)), moves)
    return StoredState(1, game.type, _position(layout, state.ply), history)


def _unpack_state(game: HiveLike, stored: StoredState) -> HiveState:
    if stored.type != game.type:
        raise InvalidValue(f"this is a state of {quoted(stored.type)}, not of {game.type}")
    stated = set_up(game._rules, stored.position)
    if stored.history is None:
        return stated
    state = set_up(game._rules, stored.history.start)
    for number, text in enumerate(stored.history.moves, 1):
        try:
            state = game.apply(state, notation.read(state._history.layout, text))
        except (IllegalAction, NotationError) as error:
            raise ImpossiblePosition("H21", f"move {number} of the history: {error}") from None
    reached, wanted = state._history.layout, stated._history.layout
    if state.ply != stated.ply or snapshot(reached) != snapshot(wanted):
        raise ImpossiblePosition("H21", "the history does not lead to the position")
    return state


def _pack_view(view: object) -> StoredView:
    if not isinstance(view, BaseView):
        raise InvalidValue(f"{quoted(view)} is no Hive view")
    choices = view.choices()
    by_piece: dict[Piece, list[tuple[Cell, int]]] = {}
    by_cell: dict[Cell, list[tuple[Piece, int]]] = {}
    for index, choice in enumerate(choices):
        for move in halves(choice.action):
            by_piece.setdefault(move.piece, []).append((move.to, index))
            by_cell.setdefault(move.to, []).append((move.piece, index))
    return StoredView(
        seat=view.seat,
        step=view.step,
        actor=view.actor,
        turn=view.state.turn,
        result=view.result,
        stacks=view.stacks,
        hands=view.hands,
        stuck=view.stuck,
        choices=choices,
        by_piece=tuple(
            PieceTargets(piece, tuple(dict(found)), tuple(index for _, index in found))
            for piece, found in by_piece.items()
        ),
        by_cell=tuple(
            CellArrivals(cell, tuple(dict(found)), tuple(index for _, index in found))
            for cell, found in by_cell.items()
        ),
        state=_pack_state(view.game, view.state),
    )

"""Hive's two encodings: a flat list of the pieces, and planes for a convolutional network.

Neither depends on where the hive has drifted. The planes are a torus about one of the pieces.
Turning or mirroring a torus loses no corner, so each symmetry is one fixed permutation, whatever
the position.
"""

from collections.abc import Callable, Sequence
from functools import cached_property, reduce
from itertools import combinations
from operator import or_
from typing import Any, SupportsIndex, TypeAlias, TypeVar

import numpy as np
from attrs import define
from numpy.typing import ArrayLike, NDArray

from fireflies.adapters.encodings.encoding import Encoding, wrong_view
from fireflies.core.checks import to_int
from fireflies.core.errors import InvalidValue, quoted
from fireflies.core.registry import register_for
from fireflies.hive import Bug, Cell, Hive, HiveAction, HiveStep, HiveView, Move, Piece, Share
from fireflies.hive.engine.movelist import MoveList

_SIDES = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))  # clockwise from the east
_SPECTATOR = 2  # what stands for the seat in a spectator's observation

_STEPS = {step: number for number, step in enumerate(HiveStep)}

_Coordinate = TypeVar("_Coordinate", int, NDArray[np.int_])

_CellNumbers: TypeAlias = Callable[[Sequence[Cell]], Sequence[int]]
"""Gives each of some cells its number, in one position."""


@define
class _Placed:
    """A piece on the board, known by its number. Only an uncovered one is pinned or resting."""

    number: int
    q: int
    r: int
    level: int
    pinned: bool
    covered: bool
    resting: bool


class _Numbering:
    """How both encodings number one game's pieces and actions.

    Each seat counts its own pieces first, and a spectator White's.

    Attributes:
        pieces: How many the game has.
        other_actions: How many indexes the shared moves and the pass take.
    """

    def __init__(self, game: Hive) -> None:
        if not isinstance(game, Hive):
            raise InvalidValue(f"this encoding needs a Hive, not {quoted(game)}")
        self._game, self._all_pieces = game, _pieces_of(game)
        white, black = ([p for p in Piece if p in self._all_pieces and p.seat == s] for s in (0, 1))
        self._numbers = [
            {piece: number for number, piece in enumerate(order)}
            for order in (white + black, black + white)
        ]
        sharers = [n for n, piece in enumerate(white) if piece.bug in (Bug.MOSQUITO, Bug.FIREFLY)]
        self._pairs = list(combinations(sharers, 2))
        self.pieces = len(self._all_pieces)
        self.other_actions = len(self._pairs) * len(_SIDES) ** 2 + 1
        self._last: tuple[HiveView, list[_Placed]] | None = None  # for the mask that follows

    def numbers(self, view: HiveView) -> dict[Piece, int]:
        """Each piece's number in a view, which must be of a game with these pieces."""
        if not isinstance(view, HiveView) or (
            view.game is not self._game and _pieces_of(view.game) != self._all_pieces
        ):
            raise wrong_view(view)
        return self._numbers[view.seat or 0]

    def placed(self, view: HiveView) -> list[_Placed]:
        """The pieces on the board, in the order of their numbers."""
        if (last := self._last) and last[0] is view:
            return last[1]
        numbers, board = self.numbers(view), view.game.board(view.state)
        pinned, stacked = board.occupied ^ board.unpinned(board.occupied), board.stacked
        resting = board.resting
        placed = []
        for piece, number in numbers.items():
            if not (spot := board.find(piece)):
                continue
            q, r = board.cell(spot)
            level, covered = 0, False
            if spot & stacked:
                stack = view.state.pieces_at((q, r))
                level, covered = stack.index(piece), piece is not stack[-1]
            is_pinned = not covered and bool(spot & pinned)
            is_resting = not covered and bool(spot & resting)
            placed.append(_Placed(number, q, r, level, is_pinned, covered, is_resting))
        self._last = view, placed
        return placed

    def indexes(
        self,
        view: HiveView,
        actions: Sequence[HiveAction],
        cells: int,
        cell_numbers: Callable[[list[_Placed]], _CellNumbers],
    ) -> list[int]:
        """The legal actions' indexes: `cells` for each piece, and then the `other_actions`."""
        numbers = self.numbers(view)
        if not actions:
            return []
        number_cells = cell_numbers(self.placed(view))
        indexes = []
        if isinstance(actions, MoveList):
            indexes = self._move_indexes(view, actions, cells, number_cells)
        for place in range(len(indexes), len(actions)):
            if isinstance(action := actions[place], Move):
                indexes.append(numbers[action.piece] * cells + number_cells([action.to])[0])
            else:
                indexes.append(self.pieces * cells + self._other_index(view, action))
        return indexes

    def _move_indexes(
        self, view: HiveView, moves: MoveList, cells: int, number_cells: _CellNumbers
    ) -> list[int]:
        """The indexes of the one-piece moves that a lazy list begins with, without making them."""
        numbers, board = self.numbers(view), view.game.board(view.state)
        spots = board.each(reduce(or_, moves.targets.values(), 0))
        ends = list(zip(spots, number_cells([board.cell(spot) for spot in spots]), strict=True))
        indexes: list[int] = []
        reached: dict[int, list[int]] = {0: []}  # by targets, which all the pieces in hand share
        for piece, targets in moves.targets.items():
            if targets not in reached:
                reached[targets] = [end for spot, end in ends if spot & targets]
            first = numbers[piece] * cells
            indexes += [first + end for end in reached[targets]]
        return indexes

    def _other_index(self, view: HiveView, action: HiveAction) -> int:
        """The place of a shared move or the pass among the `other_actions`."""
        if not isinstance(action, Share):
            return self.other_actions - 1
        numbers = self.numbers(view)
        halves = sorted((action.first, action.second), key=lambda move: numbers[move.piece])
        try:
            index = self._pairs.index((numbers[halves[0].piece], numbers[halves[1].piece]))
            for move in halves:
                q, r = view.state.cell_of(move.piece) or move.to
                index = index * len(_SIDES) + _SIDES.index((move.to[0] - q, move.to[1] - r))
        except ValueError:
            raise InvalidValue(
                f"{action} has no index: a shared move here takes two Fireflies, or one and a "
                "Mosquito, one cell each"
            ) from None
        return index


def _pieces_of(game: Hive) -> set[Piece]:
    """Every piece that a game has, on the board or in hand."""
    start = game.start()
    placed = [piece for stack in start.stacks for piece in stack.pieces]
    return {*placed, *start.hands[0], *start.hands[1]}


def _situation(view: HiveView) -> tuple[int, int, int]:
    """The seat, whether it must act, and the step."""
    if view.seat is None:
        return _SPECTATOR, 0, _STEPS[view.step]
    return view.seat, int(view.actor == view.seat), _STEPS[view.step]


# The flat encoding

_PLACES = ((0, 0), *_SIDES)  # on top of a piece, or beside it
_ROW = 64  # wider than any hive, so that a cell can be one number, which is quicker than a pair
# Each place with its offset. The first comes last, so that it wins when they fill a dict.
_OFFSETS = [(place, q + _ROW * r) for place, (q, r) in enumerate(_PLACES)][::-1]
_NUMBERS_PER_PIECE = 7


@register_for(Hive)
class HiveEncoding(Encoding[HiveView, HiveAction]):
    """Seven numbers for each piece. A move is a piece, and a place on or beside another."""

    def __init__(self, game: Hive) -> None:
        self._numbering = numbering = _Numbering(game)
        self._cells = numbering.pieces * len(_PLACES)
        self.actions = numbering.pieces * self._cells + numbering.other_actions
        self.shape = (3 + numbering.pieces * _NUMBERS_PER_PIECE,)
        self.highest = numbering.pieces

    def observe(self, view: HiveView) -> NDArray[np.int16]:
        placed = self._numbering.placed(view)
        numbers = bytearray(self.shape[0])
        numbers[:3] = _situation(view)
        if placed:
            west, north = min(piece.q for piece in placed), min(piece.r for piece in placed)
            for piece in placed:
                place = 1, piece.q - west, piece.r - north, piece.level
                flags = piece.pinned, piece.covered, piece.resting
                start = 3 + piece.number * _NUMBERS_PER_PIECE
                numbers[start : start + _NUMBERS_PER_PIECE] = place + flags
        return np.frombuffer(numbers, np.int8).astype(np.int16)

    def indexes(self, view: HiveView, actions: Sequence[HiveAction]) -> Sequence[int]:
        return self._numbering.indexes(view, actions, self._cells, _number_by_anchor)


def _number_by_anchor(placed: list[_Placed]) -> _CellNumbers:
    """Number each cell by its first place on or beside a top piece; on an empty board, by 0."""
    tops = [
        (piece.q + _ROW * piece.r, piece.number * len(_PLACES))
        for piece in placed
        if not piece.covered
    ]
    numbers = {at + offset: first + place for place, offset in _OFFSETS for at, first in tops}
    return lambda cells: [numbers.get(q + _ROW * r, 0) for q, r in cells]


# The planes

_SHARED_PLANES = 8  # which follow the pieces' planes, so are indexed from the end
_OWN, _OTHERS, _HEIGHT, _PINNED, _RESTING, _SEAT, _ACTS, _STEP = range(-_SHARED_PLANES, 0)


class HivePlanes(Encoding[HiveView, HiveAction]):
    """A plane for each piece and eight more. A move is a piece and a cell of the planes."""

    def __init__(self, game: Hive) -> None:
        self._numbering = numbering = _Numbering(game)
        self._width = width = numbering.pieces + 2  # the longest hive, and a cell at each end
        self.actions = numbering.pieces * width**2 + numbering.other_actions
        self.shape = (numbering.pieces + _SHARED_PLANES, width, width)
        self.highest = numbering.pieces

    @cached_property
    def symmetries(self) -> tuple["Symmetry", ...]:
        """The six turns, from none, and then the same after mirroring."""
        sizes = self._numbering.pieces, self._width, self.actions
        return tuple(
            Symmetry(turns, mirrored, *sizes) for mirrored in (False, True) for turns in range(6)
        )

    def observe(self, view: HiveView) -> NDArray[np.int16]:
        placed = self._numbering.placed(view)
        observation = np.zeros(self.shape, np.int16)
        planes = observation.reshape(self.shape[0], -1)
        cells = self._number_by_cell(placed)([(piece.q, piece.r) for piece in placed])
        for cell, piece in zip(cells, placed, strict=True):
            planes[piece.number, cell] = piece.level + 1
            if not piece.covered:
                is_own = 2 * piece.number < self._numbering.pieces
                planes[_OWN if is_own else _OTHERS, cell] = 1
                planes[_HEIGHT, cell] = piece.level + 1
                planes[_PINNED, cell], planes[_RESTING, cell] = piece.pinned, piece.resting
        planes[_SEAT], planes[_ACTS], planes[_STEP] = _situation(view)
        return observation

    def indexes(self, view: HiveView, actions: Sequence[HiveAction]) -> Sequence[int]:
        return self._numbering.indexes(view, actions, self._width**2, self._number_by_cell)

    def _number_by_cell(self, placed: list[_Placed]) -> _CellNumbers:
        """Number each cell by its place in a plane, whose centre is the first placed piece."""
        width = self._width
        centre_q, centre_r = (placed[0].q, placed[0].r) if placed else (0, 0)
        west, north = centre_q - width // 2, centre_r - width // 2
        return lambda cells: [(r - north) % width * width + (q - west) % width for q, r in cells]


class Symmetry:
    """One way to turn or mirror the hive. `HivePlanes.symmetries` holds all twelve.

    Attributes:
        turns: How many sixths of a circle it turns, clockwise.
        mirrored: Whether it first mirrors, so that north and south change places.
    """

    def __init__(self, turns: int, mirrored: bool, pieces: int, width: int, actions: int) -> None:
        self.turns, self.mirrored = turns, mirrored
        self._pieces, self._width, self._actions = pieces, width, actions
        rows, columns = np.divmod(np.arange(width**2), width)
        q, r = self._transform(columns - width // 2, rows - width // 2)
        cells = (r + width // 2) % width * width + (q + width // 2) % width
        sides = np.array([_SIDES.index(self.cell(side)) for side in _SIDES])
        both_sides = (sides[:, None] * len(_SIDES) + sides).ravel()
        moves = np.arange(pieces)[:, None] * width**2 + cells
        shares = np.arange(moves.size, actions - 1, both_sides.size)[:, None] + both_sides
        # Permutations: where each index goes to, and where each cell and index comes from.
        self._action_to = np.concatenate([moves.ravel(), shares.ravel(), [actions - 1]])
        self._cell_from, self._action_from = np.argsort(cells), np.argsort(self._action_to)

    @cached_property
    def inverse(self) -> "Symmetry":
        """The symmetry that undoes this one."""
        if self.mirrored:
            return self
        return Symmetry(-self.turns % 6, False, self._pieces, self._width, self._actions)

    def cell(self, cell: Cell) -> Cell:
        """Where a cell of the board goes. `(0, 0)` stays."""
        return self._transform(*cell)

    def observation(self, planes: ArrayLike) -> NDArray[Any]:
        """The planes of the turned position. Only the last two axes change, so a batch serves."""
        array, width = np.asarray(planes), self._width
        if array.shape[-2:] != (width, width):
            raise InvalidValue(f"planes are {width} by {width}, and these are {array.shape}")
        flat = array.reshape(*array.shape[:-2], width**2)
        return flat.take(self._cell_from, axis=-1).reshape(array.shape)

    def policy(self, values: ArrayLike) -> NDArray[Any]:
        """A mask or a policy for the turned position. The last axis is that of the indexes."""
        array, actions = np.asarray(values), self._actions
        if array.shape[-1:] != (actions,):
            raise InvalidValue(f"a policy has {actions:,} values, and this is {array.shape}")
        return array.take(self._action_from, axis=-1)

    def index(self, index: SupportsIndex) -> int:
        """The index that an action has in the turned position."""
        if (number := to_int(index)) is None or not 0 <= number < self._actions:
            raise InvalidValue(f"an index is from 0 to {self._actions - 1}, not {quoted(index)}")
        return int(self._action_to[number])

    def _transform(self, q: _Coordinate, r: _Coordinate) -> tuple[_Coordinate, _Coordinate]:
        if self.mirrored:
            q, r = q + r, -r
        for _ in range(self.turns):
            q, r = -r, q + r
        return q, r

    def __repr__(self) -> str:
        return f"<Symmetry of {self.turns} turns{', mirrored' if self.mirrored else ''}>"

"""Hive's views and actions as numbers that do not depend on where the hive has drifted."""

from itertools import combinations

from fireflies.core.errors import InvalidValue
from fireflies.hive import Bug, Hive, HiveAction, HiveStep, HiveView, Move, Piece, Share

_SIDES = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))  # clockwise from the east
_PLACES = ((0, 0), *_SIDES)  # on top of a piece, or beside it
_REASONS = ("pinned", "covered", "resting")


class HiveNumbers:
    """The numbering of one game. Each seat counts its own pieces first."""

    def __init__(self, game: Hive) -> None:
        start = game.start()
        placed = [piece for stack in start.stacks for piece in stack.pieces]
        box = {*placed, *start.hands[0], *start.hands[1]}
        white, black = ([p for p in Piece if p in box and p.seat == s] for s in (0, 1))
        self._pieces = [
            {piece: number for number, piece in enumerate(order)}
            for order in (white + black, black + white)
        ]
        sharers = [n for n, piece in enumerate(white) if piece.bug in (Bug.MOSQUITO, Bug.FIREFLY)]
        self._pairs = list(combinations(sharers, 2))
        self._moves = len(box) * len(box) * len(_PLACES)
        self.actions = self._moves + len(self._pairs) * len(_SIDES) ** 2 + 1
        self.highest = len(box)

    def observe(self, view: HiveView) -> list[int]:
        """The seat, whether it acts, the step, and seven numbers for each piece."""
        assert view.seat is not None
        stacks, stuck = view.stacks, {(each.piece, each.reason) for each in view.stuck}
        west, north = (min((stack.cell[axis] for stack in stacks), default=0) for axis in (0, 1))
        places = {
            piece: (1, stack.cell[0] - west, stack.cell[1] - north, level)
            for stack in stacks
            for level, piece in enumerate(stack.pieces)
        }
        numbers = [view.seat, int(view.actor == view.seat), list(HiveStep).index(view.step)]
        for piece in self._pieces[view.seat]:
            numbers += places.get(piece, (0, 0, 0, 0))
            numbers += [int((piece, reason) in stuck) for reason in _REASONS]
        return numbers

    def legal(self, view: HiveView) -> dict[int, HiveAction]:
        """The view's legal actions by index."""
        assert view.seat is not None
        pieces, state = self._pieces[view.seat], view.state
        # A cell is named by the first place that it has on or beside a top piece.
        names = {
            (stack.cell[0] + dq, stack.cell[1] + dr): pieces[stack.pieces[-1]] * len(_PLACES)
            + place
            for place, (dq, dr) in reversed(list(enumerate(_PLACES)))
            for stack in view.stacks
        }

        def side(move: Move) -> int:
            q, r = state.cell_of(move.piece) or move.to
            return _SIDES.index((move.to[0] - q, move.to[1] - r))

        def index(action: HiveAction) -> int:
            if isinstance(action, Move):
                return pieces[action.piece] * len(pieces) * len(_PLACES) + names.get(action.to, 0)
            if not isinstance(action, Share):
                return self.actions - 1
            first, second = sorted((action.first, action.second), key=lambda m: pieces[m.piece])
            try:
                pair = self._pairs.index((pieces[first.piece], pieces[second.piece]))
                return self._moves + (pair * len(_SIDES) + side(first)) * len(_SIDES) + side(second)
            except ValueError:
                raise InvalidValue(
                    f"{action} has no index: a shared move here takes two Fireflies, or one and a "
                    "Mosquito, one cell each"
                ) from None

        return {index(action): action for action in view.legal_actions}

"""A view of Hive as text."""

from collections.abc import Mapping, Sequence

from fireflies.hive import Cell, HiveView, Piece
from fireflies.hive.cells import DIRECTIONS
from fireflies.hive.pieces import SIDES

_HALF_CELL = 3  # characters; each row is shifted this much against the one above
_EMPTY_CELL = "  ."


def view_lines(view: HiveView, names: Sequence[str]) -> list[str]:
    """Whose turn it is, the board, its stacks and the hands."""
    state = view.state
    sides = [n if n == side else f"{side} ({n})" for n, side in zip(names, SIDES, strict=True)]
    status = f"turn {state.turn}, {sides[state.to_move]} to move"
    lines = [f"{view.game.type}: {view.result.sentence(sides) if view.result else status}"]
    lines += ["", *board_lines(view), "", *stack_lines(view)]
    for side, hand in zip(SIDES, view.hands, strict=True):
        lines.append(f"{side}'s hand: {' '.join(hand) or 'empty'}")
    return lines


def board_lines(view: HiveView, marks: Mapping[Cell, str] | None = None) -> list[str]:
    """The hive, with a dot on each empty cell around it, and `marks` written on their cells.

    A piece that moved last is in brackets, and one on top of a stack is followed by `^`.
    """
    labels: dict[Cell, str] = {}
    for stack in view.stacks:
        q, r = stack.cell
        for dq, dr in DIRECTIONS:
            labels.setdefault((q + dq, r + dr), _EMPTY_CELL)
        labels[q, r] = _stack_label(stack.pieces, view.state.resting)
    for cell, mark in (marks or {}).items():
        under = view.state.pieces_at(cell)
        labels[cell] = f"{mark}:{under[-1]}" if under else f"({mark})".center(5)
    labels = labels or {(0, 0): _EMPTY_CELL}
    left = min(2 * q + r for q, r in labels)
    rows: dict[int, str] = {}
    for r, q in sorted((r, q) for q, r in labels):
        rows[r] = rows.get(r, "").ljust((2 * q + r - left) * _HALF_CELL) + labels[q, r]
    return [f"  {row}".rstrip() for row in rows.values()]


def stack_lines(view: HiveView) -> list[str]:
    """A line for each stack of two or more, with its pieces from the top down."""
    return [f"^ {' on '.join(reversed(s.pieces))}" for s in view.stacks if len(s.pieces) > 1]


def _stack_label(pieces: Sequence[Piece], resting: Sequence[Piece]) -> str:
    label = f"{pieces[-1]}^" if len(pieces) > 1 else pieces[-1]
    return f"[{label}]" if pieces[-1] in resting else f" {label}"

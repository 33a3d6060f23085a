"""A view of Hive as text."""

from collections.abc import Mapping, Sequence

from fireflies.core.phrases import Phrase, phrase
from fireflies.core.words import ENGLISH, Words
from fireflies.hive import Cell, HiveView, Piece
from fireflies.hive.cells import DIRECTIONS
from fireflies.hive.pieces import SIDES
from fireflies.hive.words import SIDE_TERMS

_HALF_CELL = 3  # characters; each row is shifted this much against the one above
_EMPTY_CELL = "  ."


def view_lines(view: HiveView, names: Sequence[str], words: Words) -> list[str]:
    """Whose turn it is, the board, its stacks and the hands."""
    state, colours = view.state, words.names(SIDES)
    sides = [n if n == side else f"{side} ({n})" for n, side in zip(names, colours, strict=True)]
    if view.result:
        status = words.sentence(view.result, sides)
    else:
        status = words.t("turn {turn}, {name} to move", turn=state.turn, name=sides[state.to_move])
    lines = [f"{view.game.type}: {status}", "", *board_lines(view), "", *stack_lines(view, words)]
    for side, hand in zip(SIDE_TERMS, view.hands, strict=True):
        pieces = " ".join(hand) or phrase("empty")
        lines.append(words.t("{side}'s hand: {pieces}", side=side, pieces=pieces))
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


def stack_lines(view: HiveView, words: Words = ENGLISH) -> list[str]:
    """A line for each stack of two or more, with its pieces from the top down."""
    return [f"^ {words.say(stacked(s.pieces))}" for s in view.stacks if len(s.pieces) > 1]


def stacked(pieces: Sequence[Phrase | str]) -> Phrase | str:
    """Pieces that are given from the ground up, as they are said from the top down."""
    if len(pieces) == 1:
        return pieces[0]
    return phrase("{top} on {below}", top=pieces[-1], below=stacked(pieces[:-1]))


def _stack_label(pieces: Sequence[Piece], resting: Sequence[Piece]) -> str:
    label = f"{pieces[-1]}^" if len(pieces) > 1 else pieces[-1]
    return f"[{label}]" if pieces[-1] in resting else f" {label}"

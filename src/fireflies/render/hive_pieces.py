"""Hive's pieces and stacks, and where a cell is in a picture."""

import math
from collections.abc import Sequence

from fireflies.hive import Bug, Cell, Piece
from fireflies.hive.pieces import SIDES
from fireflies.render.art import drawing
from fireflies.render.markup import INK, PAPER, at, label, tag

CELL_WIDTH, ROW_HEIGHT = 56, 48
RISE = 5  # of a piece above the one that it covers

_HEXAGON = "M0-30L26-15V15L0 30-26 15V-15z"
_FACES, _EDGES, _LETTERS = (PAPER, INK), ("#a79c7e", "#8b9ba1"), (INK, PAPER)
_COLOURS = {  # on a white piece, and on a black one
    Bug.QUEEN: ("#a86a00", "#ffc53d"),
    Bug.SPIDER: ("#7a4020", "#e0a070"),
    Bug.BEETLE: ("#6b3fa0", "#c4a0f5"),
    Bug.GRASSHOPPER: ("#2c7a2c", "#86d96f"),
    Bug.ANT: ("#1c5fb0", "#79b8ff"),
    Bug.MOSQUITO: ("#525c66", "#c3ccd4"),
    Bug.LADYBUG: ("#c02626", "#ff8073"),
    Bug.PILLBUG: ("#087c80", "#5fdcd4"),
    Bug.FIREFLY: ("#c24d00", "#f4ff7a"),
}


def centre(cell: Cell, origin: Cell) -> tuple[float, float]:
    """The middle of a cell, in a picture whose origin is the middle of another."""
    q, r = cell[0] - origin[0], cell[1] - origin[1]
    return CELL_WIDTH * (q + r / 2), ROW_HEIGHT * r


def hexagon(fill: str, stroke: str | None = None, width: float = 1.5, **more: object) -> str:
    """A cell's shape, about the origin."""
    outline = {"stroke": stroke, "stroke_width": width, "stroke_linejoin": "round"}
    return tag("path", d=_HEXAGON, fill=fill, **(outline if stroke else {}), **more)


def face(piece: Piece) -> str:
    """A piece, about the origin: its bug's drawing over its letter and number."""
    return (
        hexagon(_FACES[piece.seat], _EDGES[piece.seat])
        + drawing(piece.bug.name.lower(), 0, -6, _COLOURS[piece.bug][piece.seat], 0.92)
        + label(piece[1:], 0, 22, 11.5, _LETTERS[piece.seat], anchor="middle", bold=True)
    )


def stack(pieces: Sequence[Piece]) -> str:
    """A stack's top piece, raised on the edge of the one below."""
    if len(pieces) == 1:
        return face(pieces[0])
    below = pieces[-2].seat
    return hexagon(_FACES[below], _EDGES[below]) + tag(
        "g", face(pieces[-1]), transform=at(0, -RISE, 0.94)
    )


def covered(pieces: Sequence[Piece]) -> str:
    """A small piece for each one that is covered, from the ground up."""
    pitch = min(18, 54 / len(pieces))
    return "".join(
        tag(
            "g",
            hexagon(_FACES[piece.seat], _LETTERS[piece.seat], 4),
            label(piece.bug, 0, 13, 36, _LETTERS[piece.seat], anchor="middle", bold=True),
            transform=at(21, 16 - pitch * level, 0.36),
        )
        for level, piece in enumerate(pieces[:-1])
    )


def described(pieces: Sequence[Piece]) -> str:
    """A stack in words, from the top down."""
    return " on ".join(f"{SIDES[p.seat]} {p.bug.noun} {p}" for p in reversed(pieces))


def heading(start: Cell, to: Cell) -> float:
    """The direction from one cell to another, in degrees clockwise from east."""
    x, y = centre(to, start)
    return round(math.degrees(math.atan2(y, x)))

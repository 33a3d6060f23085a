"""Moves as text: the Universal Hive Protocol's notation, with shared moves."""

# Compiled by mypyc.

import re
from collections.abc import Sequence
from typing import Final

from fireflies.core.errors import InvalidValue, NotationError, quoted
from fireflies.core.phrases import Phrase, phrase
from fireflies.hive.actions import PASS, HiveAction, Move, Share, halves
from fireflies.hive.cells import DIRECTIONS, Cell, unlimited
from fireflies.hive.engine.layout import Layout, cell_of, find, spot_of, stack
from fireflies.hive.messages import refusal
from fireflies.hive.pieces import Piece

# How a piece in each of DIRECTIONS from a cell names that cell. Mzinga tries them in this order.
_MARKS: Final[tuple[str, ...]] = ("{}\\", "/{}", "-{}", "\\{}", "{}/", "{}-")
_AROUND: Final = [("{}", (0, 0)), *zip(_MARKS, DIRECTIONS, strict=True)]

_NAMES: Final[dict[str, Piece]] = {
    **{piece.value: piece for piece in Piece},
    **{piece.lower(): piece for piece in Piece},
    **{f"{piece.lower()}1": piece for piece in Piece if len(piece) == 2},
}
# Each spelling of a reference, such as `-wQ`: its piece, and the step from there to the cell
_REFERENCES: Final = {
    mark.format(name): (piece, -q, -r) for name, piece in _NAMES.items() for mark, (q, r) in _AROUND
}
_MAX_LENGTH: Final = 200
_STATUS_AND_TURN: Final = r"(NotStarted|InProgress|Draw|WhiteWins|BlackWins);(White|Black)\[\d+\]"


def write(layout: Layout, action: object) -> str:
    """An action as text, with the reference piece that Mzinga would choose."""
    moves = halves(action)
    if len(moves) == 1:
        return _write_move(layout, moves[0], [moves[0].piece])
    moving = [move.piece for move in moves]
    return " & ".join([_write_move(layout, move, moving) for move in moves]) or "pass"


def write_all(layout: Layout, actions: Sequence[HiveAction]) -> list[str]:
    """`write` for many actions. It finds each cell's reference once, since many end there."""
    texts: list[str] = []
    references: dict[Cell, tuple[Piece, str] | None] = {}
    for action in actions:
        if isinstance(action, Move):
            if action.to not in references:
                references[action.to] = _reference(layout, action.to, [])
            if (reference := references[action.to]) and reference[0] is not action.piece:
                texts.append(action.piece + reference[1])
                continue
        texts.append(write(layout, action))
    return texts


def _write_move(layout: Layout, move: Move, moving: list[Piece]) -> str:
    if not layout.occupied and move.to == (0, 0):
        return str(move.piece)
    # An illegal move may touch no piece that stays put; then one that moves has to serve.
    if reference := _reference(layout, move.to, moving) or _reference(layout, move.to, []):
        return move.piece + reference[1]
    raise InvalidValue(f"{move.piece} to {move.to} cannot be written: no piece touches that cell")


def _reference(layout: Layout, cell: Cell, unwanted: list[Piece]) -> tuple[Piece, str] | None:
    """The piece by which a cell is named, and the text that follows the mover's name."""
    q, r = cell
    for mark, (dq, dr) in _AROUND:
        if spot := spot_of(layout, (q + dq, r + dr)) & layout.occupied:
            for piece in stack(layout, spot)[::-1]:
                if piece not in unwanted:
                    return piece, " " + mark.replace("{}", piece)
    return None


def read(layout: Layout, text: object) -> HiveAction:
    """The action that a text names in a position, legal or not."""
    if not isinstance(text, str):
        raise InvalidValue(f"a move's text is a str, not {quoted(text)}")
    name, _, reference = text.partition(" ")
    if (piece := _NAMES.get(name)) is not None and reference in _REFERENCES:  # the usual spelling
        return _move(layout, piece, reference)
    parts = [part.split() for part in text.lower().split("&")] if len(text) < _MAX_LENGTH else []
    if parts == [["pass"]]:
        return PASS
    if not 1 <= len(parts) <= 2 or not all(map(_is_move, parts)):
        raise NotationError(
            phrase(
                "{text} is no Hive move{hint}: write it like wS1, bA1 wS1-, wB1 bQ or pass",
                text=quoted(text),
                hint=_hint(text[:_MAX_LENGTH]),
            )
        )
    moves = [_move(layout, _NAMES[words[0]], "".join(words[1:])) for words in parts]
    return Share(moves[0], moves[1]) if len(moves) == 2 else moves[0]


def piece_named(name: str) -> Piece | None:
    """The piece of a name in any letter case, where `wL1` is `wL`."""
    return _NAMES.get(name.lower())


def read_piece(name: str) -> Piece:
    """The piece that someone typed."""
    if piece := piece_named(name):
        return piece
    raise NotationError(
        phrase("{name} is no piece{hint}", name=quoted(name), hint=_hint(name[:_MAX_LENGTH]))
    )


def _is_move(words: list[str]) -> bool:
    return (
        bool(words) and words[0] in _NAMES and (not words[1:] or "".join(words[1:]) in _REFERENCES)
    )


def _hint(text: str) -> Phrase | str:
    unnumbered = re.search(r"\b[wb][SBGAF]\b", text, re.IGNORECASE)
    return phrase(" ({piece} needs its number)", piece=unnumbered[0]) if unnumbered else ""


def _move(layout: Layout, piece: Piece, reference: str) -> Move:
    if not reference:
        if layout.occupied:
            raise refusal("no_reference", piece=piece)
        return Move(piece, (0, 0))
    anchor, dq, dr = _REFERENCES[reference]
    spot = find(layout, anchor)
    if not spot:
        raise refusal("reference_in_hand", piece=piece, reference=anchor)
    q, r = cell_of(layout, spot)
    return Move(piece, unlimited((q + dq, r + dr)))


def split_game_string(text: object) -> tuple[str, list[str]]:
    """The type and the moves of a game string, or of a bare type."""
    if not isinstance(text, str):
        raise InvalidValue(f"a game string is a str, not {quoted(text)}")
    game_type, *rest = [part.strip() for part in text.strip().removesuffix(";").split(";")]
    if rest and not re.fullmatch(_STATUS_AND_TURN, ";".join(rest[:2]), re.IGNORECASE):
        raise NotationError(
            phrase(
                "{text} is no game string: after the type come a status and a turn, as in "
                "Base;InProgress;Black[1];wS1",
                text=quoted(text),
            )
        )
    return game_type, rest[2:]

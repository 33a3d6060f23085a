"""A Hive move as a series of clicks: what is picked so far, and what each next click does."""

import re

from attrs import Factory, frozen

from fireflies.core.errors import InvalidValue, quoted
from fireflies.hive import Cell, Choice, HiveView, Move, Piece, Share
from fireflies.hive.actions import halves
from fireflies.hive.pieces import as_piece

# A piece; then the cell for its half of a shared move; then the partner.
_SELECTION = re.compile(r"(\w+)(?:@(-?[0-9]{1,9}),(-?[0-9]{1,9})(?:&(\w+))?)?")

_VERBS = {"throw": "throw", "attraction": "attract"}


@frozen
class Target:
    """A cell to click. It plays an `action`, or else leads on to a further `selection`."""

    kind: str
    action: str | None = None
    selection: str | None = None


@frozen
class Selection:
    """What a picture offers next.

    Attributes:
        hint: What to do, or why the piece cannot move.
        pickable: The pieces that are worth picking, each with the selection that it leads to.
        piece: The piece that is picked.
        targets: Where it may go.
        sends: The moves of other pieces that it can bring about.
        half: The half of a shared move that is already chosen.
        alone: That half's text, if it is also a whole move.
    """

    hint: str
    pickable: dict[Piece, str] = Factory(dict)
    piece: Piece | None = None
    targets: dict[Cell, Target] = Factory(dict)
    sends: tuple[Move, ...] = ()
    half: Move | None = None
    alone: str | None = None


def select(view: HiveView, selected: str | None) -> Selection:
    """What a selection offers. A half move that is no longer open falls back to its piece."""
    if selected is None or selected == "":
        return _nothing(view)
    if not (found := isinstance(selected, str) and _SELECTION.fullmatch(selected)):
        raise InvalidValue(
            f"{quoted(selected)} is no selection: give a piece, or a picture's data-select"
        )
    name, q, r, partner = found.groups()
    piece = as_piece(name)
    if q and view.partners(half := Move(piece, (int(q), int(r)))):
        return _half(view, half, as_piece(partner) if partner else None)
    return _piece(view, piece)


def _nothing(view: HiveView) -> Selection:
    pieces = {move.piece: str(move.piece) for a in view.legal_actions for move in halves(a)}
    if pieces:
        return Selection("Pick a piece with a dot.", pieces)
    return Selection("There is no move to make." if view.legal_actions else "")


def _piece(view: HiveView, piece: Piece) -> Selection:
    targets: dict[Cell, Target] = {}
    sends: dict[Move, str] = {}
    for choice in view.choices():
        for move in halves(choice.action):
            if move.piece is not piece:
                powers = [way.kind for way in choice.ways if way.by is piece]
                if powers and isinstance(choice.action, Move):
                    sends[move] = _VERBS.get(powers[0], "move")
            elif isinstance(choice.action, Share):
                targets[move.to] = Target("share", selection=_written(move))
            else:
                targets.setdefault(move.to, _target(choice))
    name = f"{piece.bug.noun} {piece}"
    hints = [f"Pick a ring for {name}."] if targets else []
    if sends:
        verbs = " or ".join(dict.fromkeys(sends.values()))
        hints.append(f"To {verbs} a piece, pick that piece.")
    pickable = {move.piece: str(move.piece) for move in sends}
    if not hints:
        hints, pickable = [_why_still(view, piece)], _nothing(view).pickable
    return Selection(" ".join(hints), pickable, piece, targets, tuple(sends))


def _half(view: HiveView, half: Move, partner: Piece | None) -> Selection:
    choices = view.choices(half.piece, half.to)
    alone = next((choice.text for choice in choices if choice.action == half), None)
    shares = {move: c for c in choices for move in halves(c.action) if move != half}
    partners = {move.piece: f"{_written(half)}&{move.piece}" for move in shares}
    if len(partners) == 1:
        [partner] = partners
    if partner not in partners:
        return Selection("Pick the piece that shares the move.", partners, half=half, alone=alone)
    targets = {move.to: _target(c) for move, c in shares.items() if move.piece is partner}
    hint = f"{half.piece} shares its move: pick a ring for {partner}."
    del partners[partner]
    return Selection(hint, partners, partner, targets, half=half, alone=alone)


def _target(choice: Choice) -> Target:
    return Target(choice.ways[0].kind if choice.ways else "move", choice.text)


def _written(half: Move) -> str:
    return f"{half.piece}@{half.to[0]},{half.to[1]}"


def _why_still(view: HiveView, piece: Piece) -> str:
    for stuck in view.stuck:
        if stuck.piece is piece:
            return f"{stuck.message}."
    if refusal := view.why_idle(piece):
        return f"{refusal.message}."
    return f"{piece} has nowhere to go." if view.legal_actions else ""

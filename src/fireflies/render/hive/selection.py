"""A Hive move as a series of clicks: what is selected so far, and what each next click does.

A picture keeps no state, so a selection travels as text, in one of these forms:

    wA1            a piece
    wP:bA1         a piece that is to send another, as a Pillbug throws
    wF1@0,1        the first half of a shared move
    wF1@0,1&wF2    that half, and the piece that is to make the other
"""

import re

from attrs import Factory, frozen

from fireflies.core.errors import InvalidValue, quoted
from fireflies.core.phrases import OR, listing
from fireflies.core.words import ENGLISH, Words
from fireflies.hive import Cell, Choice, HiveView, Move, Piece, Share
from fireflies.hive.actions import halves
from fireflies.hive.pieces import as_piece
from fireflies.hive.words import BUGS, verb_for

_SELECTION = re.compile(r"(\w+)(?::(\w+)|@(-?[0-9]{1,9}),(-?[0-9]{1,9})(?:&(\w+))?)?")

OWN_WAYS = ("placement", "move", "share")
"""The kinds of `Way` in which a piece moves by itself. In all others, another piece sends it."""


@frozen
class Target:
    """A cell that can be clicked.

    Attributes:
        kind: The kind of `Way` in which the selected piece would get there.
        action: The text of the action that the click plays, if it completes one.
        selection: Otherwise, the selection that it leads to.
    """

    kind: str
    action: str | None = None
    selection: str | None = None


@frozen
class Selection:
    """What is selected in a picture, and what can be clicked next.

    Attributes:
        hint: What to do next, or why the piece cannot move.
        selectable: The pieces that lead on to a move, each with the selection that a click makes.
        piece: The piece that is selected.
        targets: Where it may go.
        sends: The moves of other pieces that it can bring about.
        sender: The piece that is to send the selected one.
        half: The half of a shared move that is already chosen.
        half_as_move: That half's text, if it is also a legal move by itself.
    """

    hint: str = ""
    selectable: dict[Piece, str] = Factory(dict)
    piece: Piece | None = None
    targets: dict[Cell, Target] = Factory(dict)
    sends: tuple[Move, ...] = ()
    sender: Piece | None = None
    half: Move | None = None
    half_as_move: str | None = None


@frozen
class Send:
    """A legal move in which one piece stays and moves another, by a throw or an attraction.

    Attributes:
        kind: The kind of `Way` in which it does so.
        move: The move of the other piece.
        choice: That move with its text and all its ways.
    """

    kind: str
    move: Move
    choice: Choice


def parse_selection(view: HiveView, selected: str | None, words: Words = ENGLISH) -> Selection:
    """The selection that a text names. One that leads to no move falls back to its first piece."""
    if selected is None or selected == "":
        return _no_selection(view, words)
    if not (found := isinstance(selected, str) and _SELECTION.fullmatch(selected)):
        raise InvalidValue(
            f"{quoted(selected)} is no selection: give a piece, or a picture's data-select"
        )
    name, sent, q, r, partner = found.groups()
    piece = as_piece(name)
    if sent and (selection := _select_sent_piece(view, piece, as_piece(sent), words)):
        return selection
    if q and view.partners(half := Move(piece, (int(q), int(r)))):
        return _select_half(view, half, as_piece(partner) if partner else None, words)
    return _select_piece(view, piece, words)


def sends_by(view: HiveView, sender: Piece) -> list[Send]:
    """The legal moves of other pieces that a piece can bring about."""
    sends = []
    for choice in view.choices():
        kinds = [way.kind for way in choice.ways if way.by is sender]
        if kinds and isinstance(choice.action, Move) and choice.action.piece is not sender:
            sends.append(Send(kinds[0], choice.action, choice))
    return sends


def _no_selection(view: HiveView, words: Words) -> Selection:
    movable = {move.piece: str(move.piece) for a in view.legal_actions for move in halves(a)}
    if movable:
        return Selection(words.t("Pick a piece with a dot."), movable)
    return Selection(words.t("There is no move to make.") if view.legal_actions else "")


def _select_piece(view: HiveView, piece: Piece, words: Words) -> Selection:
    targets: dict[Cell, Target] = {}
    for choice in view.choices(piece):
        [move] = (move for move in halves(choice.action) if move.piece is piece)
        if isinstance(choice.action, Share):
            targets[move.to] = Target("share", selection=_half_as_selection(move))
        else:
            targets.setdefault(move.to, _target(choice))
    sends = sends_by(view, piece)
    if not targets and not sends:
        selectable = _no_selection(view, words).selectable
        return Selection(_why_immobile(view, piece, words), selectable, piece)
    hints = []
    if targets and sends:  # two hints leave less room
        hints.append(words.t("Pick a ring for {piece}.", piece=piece))
    elif targets:
        hints.append(words.t("Pick a ring for {bug} {piece}.", bug=BUGS[piece.bug], piece=piece))
    if sends:
        verbs = listing(dict.fromkeys(verb_for(send.kind) for send in sends), OR)
        hints.append(words.t("To {verb} a piece, pick its pink arrow.", verb=verbs))
    moves = tuple(send.move for send in sends)
    selectable = {move.piece: f"{piece}:{move.piece}" for move in moves}
    return Selection(" ".join(hints), selectable, piece, targets, sends=moves)


def _select_sent_piece(
    view: HiveView, sender: Piece, piece: Piece, words: Words
) -> Selection | None:
    sends = [send for send in sends_by(view, sender) if send.move.piece is piece]
    if not sends:
        return None
    verbs = listing(dict.fromkeys(verb_for(send.kind) for send in sends), OR)
    return Selection(
        words.t(
            "{by} {verb:s} {piece}: pick a pink ring for it.", by=sender, verb=verbs, piece=piece
        ),
        piece=piece,
        targets={send.move.to: Target(send.kind, send.choice.text) for send in sends},
        sender=sender,
    )


def _select_half(view: HiveView, half: Move, partner: Piece | None, words: Words) -> Selection:
    choices = view.choices(half.piece, half.to)
    as_move = next((choice.text for choice in choices if choice.action == half), None)
    other_halves = {move: c for c in choices for move in halves(c.action) if move != half}
    partners = {move.piece: f"{_half_as_selection(half)}&{move.piece}" for move in other_halves}
    if len(partners) == 1:
        [partner] = partners
    if partner not in partners:
        hint = words.t("Pick the piece that shares the move.")
        return Selection(hint, partners, half=half, half_as_move=as_move)
    targets = {move.to: _target(c) for move, c in other_halves.items() if move.piece is partner}
    hint = words.t("{by} shares its move: pick a ring for {piece}.", by=half.piece, piece=partner)
    del partners[partner]
    return Selection(hint, partners, partner, targets, half=half, half_as_move=as_move)


def _target(choice: Choice) -> Target:
    """The target that plays a choice. If the piece can get there by itself, it is shown so."""
    kinds = [way.kind for way in choice.ways] or ["move"]
    return Target(next((kind for kind in kinds if kind in OWN_WAYS), kinds[0]), choice.text)


def _half_as_selection(half: Move) -> str:
    return f"{half.piece}@{half.to[0]},{half.to[1]}"


def _why_immobile(view: HiveView, piece: Piece, words: Words) -> str:
    for stuck in view.stuck:
        if stuck.piece is piece:
            return f"{words.refusal(stuck)}."
    if refusal := view.why_idle(piece):
        return f"{words.refusal(refusal)}."
    return words.t("{piece} has nowhere to go.", piece=piece) if view.legal_actions else ""

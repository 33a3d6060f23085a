"""A view of Hive as SVG."""

import math
from collections.abc import Iterator, Sequence

from fireflies.core.phrases import Phrase, phrase
from fireflies.core.words import ENGLISH, Words
from fireflies.hive import Bug, Cell, HiveView, Pass, Piece
from fireflies.hive.actions import halves
from fireflies.hive.cells import DIRECTIONS
from fireflies.hive.pieces import SIDES
from fireflies.hive.words import BUGS, SIDE_TERMS
from fireflies.render.art import definitions, drawing
from fireflies.render.hive.selection import OWN_WAYS, Selection, Target, parse_selection
from fireflies.render.hive.text import stacked
from fireflies.render.markup import (
    FAINT,
    GLOW,
    ICE,
    INK,
    LINE,
    MARGIN,
    PANEL,
    PAPER,
    PINK,
    WIDTH,
    Attributes,
    SvgOptions,
    button,
    caption,
    click_to_play,
    click_to_select,
    document,
    label,
    tag,
    tooltip,
    translate,
)

_CELL_WIDTH, _ROW_HEIGHT = 56, 48
_CAPTION_HEIGHT, _HAND_HEIGHT, _BOARD_HEIGHT = 60, 88, 430
_STACK_RISE = 5  # of a piece above the one that it covers
_MAX_SCALE = 1.3  # to which a small hive is enlarged
_MAX_ARROWS = 6  # more would hide the pieces

_HEXAGON = "M0-30L26-15V15L0 30-26 15V-15z"

# Each pair of colours is for a white piece and for a black one.
_FACE_COLOURS = PAPER, INK
_EDGE_COLOURS = "#a79c7e", "#8b9ba1"
_LETTER_COLOURS = INK, PAPER
BUG_COLOURS = {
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

# What a target's ring says, by the kind of way. Any other kind is written as it is.
_RING_LABELS = {
    "placement": "",
    "move": "",
    "attraction": phrase("attract"),
    "throw": phrase("throw"),
    "share": phrase("share"),
}


def draw(view: HiveView, names: Sequence[str], options: SvgOptions, words: Words) -> str:
    """The whole picture. The viewer's hand is below the board, and for a spectator White's is."""
    # A spectator's view has no legal actions, so drawing that one marks no move.
    shown = view if options.moves else view.game.view(view.state, None, view.ending)
    selection = parse_selection(shown, options.selected, words)
    painter = HivePainter(shown, selection, words)
    colours = words.names(SIDES)
    sides = [n if n == side else f"{n} ({side})" for n, side in zip(names, colours, strict=True)]
    if view.result:
        status = words.sentence(view.result, sides)
    else:
        status = words.t("{name} to move", name=sides[view.state.to_move])
    left, top, width, height = painter.bounds()
    if options.hands:
        near = view.seat or 0
        board_top = _CAPTION_HEIGHT + _HAND_HEIGHT
        board_bottom = board_top + _BOARD_HEIGHT
        scale = min(_MAX_SCALE, WIDTH / width, _BOARD_HEIGHT / height)
        x = WIDTH / 2 - scale * (left + width / 2)
        y = board_top + _BOARD_HEIGHT / 2 - scale * (top + height / 2)
        width, height = WIDTH, board_bottom + _HAND_HEIGHT + 8
        turn = words.t("{game}, turn {turn}", game=view.game.type, turn=view.state.turn)
        parts = [
            *caption(status, selection.hint or turn),
            *painter.hand(1 - near, sides[1 - near], _CAPTION_HEIGHT),
            *painter.board(translate(x, y, scale)),
            *painter.hand(near, sides[near], board_bottom),
            *painter.buttons(width, board_bottom),
        ]
    else:
        parts = [*painter.board(translate(-left, -top)), *painter.buttons(width, height)]
    if painter.interactive and options.selected:  # a click on the background deselects
        deselect = click_to_select("", focusable=False)
        parts.insert(0, tag("rect", width=width, height=height, fill_opacity=0, **deselect))
    parts = definitions(parts) + parts
    return document(f"Hive: {status}", width, height, parts, interactive=painter.interactive)


class HivePainter:
    """Draws the board, the hands and the buttons of one view, with the marks of a selection.

    Attributes:
        view: What is drawn.
        interactive: Whether the viewer is to move, so that pieces can be clicked.
    """

    def __init__(self, view: HiveView, selection: Selection, words: Words = ENGLISH) -> None:
        self.view = view
        self.interactive = bool(view.legal_actions)
        self._selection = selection
        self._words = words
        # Browsers draw in single precision, so a hive that has drifted far is moved back.
        q, r = view.stacks[0].cell if view.stacks else (0, 0)
        self._origin = round(q, -2), round(r, -2)

    def centre(self, cell: Cell) -> tuple[float, float]:
        """The middle of a cell, in the board's coordinates."""
        return _offset(self._origin, cell)

    def bounds(self) -> tuple[float, float, float, float]:
        """The left, top, width and height of the board."""
        xs, ys = zip(*map(self.centre, self._visible_cells()), strict=True)
        pad = _CELL_WIDTH * 2 // 3
        return (
            min(xs) - pad,
            min(ys) - pad,
            max(xs) - min(xs) + 2 * pad,
            max(ys) - min(ys) + 2 * pad,
        )

    def board(self, transform: str) -> Iterator[str]:
        """The elements of the board, from the bottom layer up."""
        selection, stacks = self._selection, self.view.stacks
        occupied = {stack.cell for stack in stacks}
        yield f'<g transform="{transform}">'
        for cell in self._visible_cells():
            if cell not in occupied:
                position = translate(*self.centre(cell))
                yield _hexagon(PANEL, transform=position, pointer_events="none")
        for stack in stacks:
            yield self._group_at(
                stack.cell,
                tooltip(self._words.say(stacked([_named(piece) for piece in stack.pieces]))),
                _stack(stack.pieces),
                data_piece=stack.pieces[-1],
                data_cell=_format_cell(stack.cell),
                **self._on_click(stack.pieces[-1]),
            )
        yield from self._last_move()
        yield from self._selected_pieces()
        for cell, target in selection.targets.items():
            yield self._target(cell, target, cell in occupied)
        for stack in stacks:
            if len(stack.pieces) > 1:
                yield self._mark(stack.cell, "covered", _covered_pieces(stack.pieces))
            if stack.pieces[-1] in selection.selectable and not selection.sends:
                yield self._mark(stack.cell, "movable", _movable_dot())
        yield from self._send_arrows()
        if not (selection.piece or selection.half):
            yield from self._all_targets(occupied)
        yield "</g>"

    def hand(self, seat: int, name: str, top: float) -> Iterator[str]:
        """A side's pieces in hand: the next of each bug, and how many there are."""
        to_move, hand = seat == self.view.actor, self.view.hands[seat]
        size = {"width": WIDTH - 16, "height": _HAND_HEIGHT, "rx": 10}
        yield tag("rect", x=8, y=top, **size, fill=PANEL, stroke=GLOW if to_move else None)
        yield label(name, MARGIN + 2, top + 19, 14, bold=to_move, max_width=WIDTH - 2 * MARGIN)
        piles = [pile for bug in Bug if (pile := [piece for piece in hand if piece.bug is bug])]
        for index, pile in enumerate(piles):
            piece = min(pile)
            tip = self._words.t("{piece}: {number} in hand", piece=_named(piece), number=len(pile))
            yield tag(
                "g",
                tooltip(tip),
                _piece(piece),
                _selected_outline() if piece is self._selection.piece else "",
                _count_badge(len(pile)) if len(pile) > 1 else "",
                _movable_dot() if piece in self._selection.selectable else "",
                transform=translate(43 + 54 * index, top + 55, 0.9),
                data_piece=piece,
                **self._on_click(piece),
            )
        if not hand:
            yield label(self._words.t("Every piece is in play."), MARGIN + 2, top + 58, 14, FAINT)

    def buttons(self, right: float, bottom: float) -> Iterator[str]:
        """A button in the corner, for an action that no click on a cell can play."""
        view, x, y = self.view, right - 128, bottom - 46
        if self._selection.half_as_move:
            yield button(self._words.t("Move alone"), x, y, 120, self._selection.half_as_move)
        elif self.interactive and isinstance(only := view.legal_actions[0], Pass):
            yield button(self._words.t("Pass"), x, y, 120, view.game.format(view.state, only))

    def _visible_cells(self) -> list[Cell]:
        """The hive and the cells around it. No selection changes them, so the board keeps still."""
        hive = [stack.cell for stack in self.view.stacks]
        around = [(q + dq, r + dr) for q, r in hive for dq, dr in DIRECTIONS]
        return sorted({*hive, *around, *self.view.state.came_from} or {(0, 0)})

    def _group_at(self, cell: Cell, *children: str, **attributes: object) -> str:
        return tag("g", *children, transform=translate(*self.centre(cell)), **attributes)

    def _mark(self, cell: Cell, name: str, *children: str) -> str:
        """A decoration of a cell, which lets clicks through."""
        return self._group_at(cell, *children, data_mark=name, pointer_events="none")

    def _on_click(self, piece: Piece) -> Attributes:
        """Any piece can be clicked, if only to learn why it cannot move."""
        if not self.interactive:
            return {}
        if piece is self._selection.piece:
            return click_to_select("")
        if selection := self._selection.selectable.get(piece):
            return click_to_select(selection)
        return click_to_select(piece, focusable=False)

    def _last_move(self) -> Iterator[str]:
        """Outlines on the pieces that moved last, and arrows on the cells that they left."""
        state = self.view.state
        ends = [cell for piece in state.resting if (cell := state.cell_of(piece))]
        for cell in ends:
            dashes = _hexagon("none", ICE, 3, stroke_dasharray="7 4", transform="scale(1.08)")
            yield self._mark(cell, "last", dashes)
        for start in state.came_from:
            end = min(ends, key=lambda cell: math.hypot(*_offset(start, cell)))
            if state.pieces_at(start):
                yield self._mark(start, "from", _arrow(start, end, ICE, 20))
            else:
                dashes = _hexagon("none", ICE, stroke_dasharray="4 4", transform="scale(.9)")
                yield self._mark(start, "from", dashes, _arrow(start, end, ICE, 0))

    def _selected_pieces(self) -> Iterator[str]:
        """Marks on the selected piece, the chosen half of a shared move, and who sends whom."""
        selection, state = self._selection, self.view.state
        if half := selection.half:
            yield self._mark(half.to, "half", tag("g", _piece(half.piece), opacity=0.55))
        if selection.piece and (cell := state.cell_of(selection.piece)):
            yield self._mark(cell, "selected", _selected_outline())
        if half and (start := state.cell_of(half.piece)):
            yield self._mark(start, "send", _arrow(start, half.to, GLOW, 29))
        for piece in dict.fromkeys([selection.sender, *(move.piece for move in selection.sends)]):
            if piece and (cell := state.cell_of(piece)):
                yield self._mark(cell, "power", _send_outline())

    def _send_arrows(self) -> Iterator[str]:
        """Pink arrows on the pieces that the selected piece can send.

        Each points to where its piece would go. If there would be too many, each piece has one,
        which points at the sender.
        """
        sends, sender = self._selection.sends, self._selection.piece
        cell_of = self.view.state.cell_of
        for piece in dict.fromkeys(move.piece for move in sends):
            start = cell_of(piece)
            assert start
            assert sender
            ends = [move.to for move in sends if move.piece is piece]
            for end in ends if len(sends) <= _MAX_ARROWS else [cell_of(sender) or start]:
                yield self._group_at(
                    start,
                    tooltip(self._words.t("Move {piece} with {by}", piece=piece, by=sender)),
                    _send_arrow(start, end),
                    data_mark="send",
                    **click_to_select(self._selection.selectable[piece]),
                )

    def _target(self, cell: Cell, target: Target, occupied: bool) -> str:
        """The ring on a cell that the selected piece may go to."""
        colour = GLOW if target.kind in OWN_WAYS else PINK
        if occupied:
            ring = tag("circle", r=27, fill="none", stroke=INK, stroke_width=6)
            ring += tag("circle", r=27, fill="none", stroke=colour, stroke_width=3.5)
        else:
            ring = tag(
                "circle", r=20, fill=colour, fill_opacity=0.16, stroke=colour, stroke_width=3
            )
            if word := self._words.say(_RING_LABELS.get(target.kind, target.kind)):
                ring += label(word, 0, 3.5, 11, colour, anchor="middle", bold=True, max_width=40)
        if target.action:
            tip, on_click = target.action, click_to_play(target.action)
        else:
            piece = self._selection.piece
            tip = self._words.t("{piece} here, as half of a shared move", piece=piece)
            on_click = click_to_select(target.selection or "")
        return self._group_at(
            cell,
            tooltip(tip),
            _hexagon(GLOW, fill_opacity=0),  # so that the whole cell takes the click
            ring,
            data_mark="target",
            data_cell=_format_cell(cell),
            **on_click,
        )

    def _all_targets(self, occupied: set[Cell]) -> Iterator[str]:
        """A small ring on every cell that some legal move ends on."""
        ends = {move.to for action in self.view.legal_actions for move in halves(action)}
        for cell in sorted(ends):
            y = -25 if cell in occupied else 0
            ring = tag("circle", cy=y, r=4, fill=PANEL, stroke=GLOW, stroke_width=1.5)
            yield self._mark(cell, "target", ring)


# Geometry.


def _offset(start: Cell, end: Cell) -> tuple[float, float]:
    """How far right and down the middle of one cell is from the middle of another."""
    q, r = end[0] - start[0], end[1] - start[1]
    return _CELL_WIDTH * (q + r / 2), _ROW_HEIGHT * r


def _angle(start: Cell, end: Cell) -> int:
    """The direction from one cell to another, in degrees clockwise from east."""
    x, y = _offset(start, end)
    return round(math.degrees(math.atan2(y, x)))


def _format_cell(cell: Cell) -> str:
    return f"{cell[0]},{cell[1]}"


# Pieces and marks. Each is drawn about the origin.


def _hexagon(fill: str, stroke: str | None = None, width: float = 1.5, **more: object) -> str:
    outline = {"stroke": stroke, "stroke_width": width, "stroke_linejoin": "round"}
    return tag("path", d=_HEXAGON, fill=fill, **(outline if stroke else {}), **more)


def _piece(piece: Piece) -> str:
    """A tile with its bug's icon above its letter and number."""
    return (
        _hexagon(_FACE_COLOURS[piece.seat], _EDGE_COLOURS[piece.seat])
        + drawing(piece.bug.name.lower(), 0, -6, BUG_COLOURS[piece.bug][piece.seat], 0.92)
        + label(piece[1:], 0, 22, 11.5, _LETTER_COLOURS[piece.seat], anchor="middle", bold=True)
    )


def _stack(pieces: Sequence[Piece]) -> str:
    """A stack's top piece, raised so that the edge of the one below shows."""
    if len(pieces) == 1:
        return _piece(pieces[0])
    below = pieces[-2].seat
    top = tag("g", _piece(pieces[-1]), transform=translate(0, -_STACK_RISE, 0.94))
    return _hexagon(_FACE_COLOURS[below], _EDGE_COLOURS[below]) + top


def _covered_pieces(pieces: Sequence[Piece]) -> str:
    """A miniature of each piece that lies under the top of a stack, from the ground up."""
    spacing = min(18, 54 / len(pieces))
    return "".join(
        tag(
            "g",
            _hexagon(_FACE_COLOURS[piece.seat], _LETTER_COLOURS[piece.seat], 4),
            label(piece.bug, 0, 13, 36, _LETTER_COLOURS[piece.seat], anchor="middle", bold=True),
            transform=translate(21, 16 - spacing * level, 0.36),
        )
        for level, piece in enumerate(pieces[:-1])
    )


def _named(piece: Piece) -> Phrase:
    side, bug = SIDE_TERMS[piece.seat], BUGS[piece.bug]
    return phrase("{side} {bug} {piece}", side=side, bug=bug, piece=piece)


def _count_badge(count: int) -> str:
    disc = tag("circle", cx=20, cy=19, r=9.5, fill=LINE)
    return disc + label(str(count), 20, 23.5, 13, anchor="middle", bold=True)


def _movable_dot() -> str:
    return tag("circle", cx=-19, cy=-17, r=5, fill=GLOW, stroke=INK, stroke_width=1.5)


def _selected_outline() -> str:
    return tag("g", _hexagon("none", INK, 8), _hexagon("none", GLOW, 4), transform="scale(1.08)")


def _send_outline() -> str:
    return tag("g", _hexagon("none", INK, 6), _hexagon("none", PINK, 3), transform="scale(1.1)")


def _send_arrow(start: Cell, end: Cell) -> str:
    return tag(
        "g",
        tag("circle", cx=23, r=10, fill=PINK, stroke=INK, stroke_width=1.5),
        tag("path", d="M17-2h6v-4l7 6-7 6V2h-6z", fill=INK),
        transform=f"rotate({_angle(start, end)})",
    )


def _arrow(start: Cell, end: Cell, colour: str, shift: int) -> str:
    """An arrow that points from one cell to another, `shift` along the way."""
    turned = f"rotate({_angle(start, end)}) translate({shift} 0)"
    shape = "M-10-3H0v-5l11 8-11 8V3h-10z"
    return tag("path", d=shape, fill=colour, stroke=INK, stroke_width=1.5, transform=turned)

"""One position of Hive under several Firefly rule sets, with the moves that differ."""

import math
import textwrap
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from attrs import evolve, frozen

from fireflies.core.errors import ImpossiblePosition, printable
from fireflies.formats.naming import setup_of
from fireflies.hive import Choice, Hive, HiveAction, HiveState, HiveView, Setup
from fireflies.hive.actions import halves
from fireflies.hive.pieces import SIDES
from fireflies.render.art import definitions
from fireflies.render.hive.picture import HivePainter
from fireflies.render.hive.selection import OWN_WAYS, Selection
from fireflies.render.hive.text import board_lines, stack_lines
from fireflies.render.markup import (
    FAINT,
    GLOW,
    INK,
    LINE,
    MARGIN,
    PINK,
    caption,
    coordinate,
    document,
    label,
    tag,
    tooltip,
    translate,
)
from fireflies.render.renderer import svg

_GUTTER = 4  # characters between boards of text

_MIN_PANEL_WIDTH, _MAX_PANELS_ACROSS = 320, 4
_CAPTION_HEIGHT, _TITLE_HEIGHT, _LINE_HEIGHT = 64, 56, 20
_ROUTE_INSET = 14  # a route starts this far from the middle of its piece, so that the piece shows

EXAMPLE = Setup(
    {(0, 0): "wQ", (-1, 1): "wF1", (0, -1): "wF2", (1, 0): "bQ bB1", (2, -1): "bA1", (2, 0): "bS1"}
)
"""A position in which each of the three rule sets gives wF1 other moves."""


def example_svg(name: str, language: str = "en") -> str:
    """What wF1 may do in the example, under one rule set."""
    game = Hive(firefly=name, setup=EXAMPLE)
    return svg(game.view(game.start(), 0), selected="wF1", hands=False, language=language)


@frozen
class Column:
    """The position under one rule set.

    Attributes:
        name: The rule set's name.
        view: The view of the side to move; `None` if the position cannot arise.
        why_impossible: In that case, the cause and its clause.
        differing: The legal moves that some other rule set does not have.
    """

    name: str
    view: HiveView | None
    why_impossible: str = ""
    differing: tuple[Choice, ...] = ()

    @property
    def summary(self) -> str:
        """How many moves there are, and how many of them differ."""
        if not self.view:
            return "cannot arise"
        count = len(self.view.legal_actions)
        return f"{count} {'move' if count == 1 else 'moves'}, {len(self.differing)} marked"


def compare(game: Hive, state: HiveState, names: Sequence[str], ways: bool = False) -> list[Column]:
    """A column for each named rule set.

    With `ways`, a move that all of them allow still differs if they make it in different ways.
    """

    def key(choice: Choice) -> tuple[HiveAction, str]:
        return choice.action, _describe_ways(choice) if ways else ""

    columns = [_column(game, state, name) for name in names]
    legal = [set(map(key, column.differing)) for column in columns if column.view]
    common = set.intersection(*legal) if legal else set()
    return [
        evolve(column, differing=tuple(c for c in column.differing if key(c) not in common))
        for column in columns
    ]


def differing_moves(columns: Sequence[Column]) -> dict[HiveAction, str]:
    """Every move that differs, with its text."""
    return {choice.action: choice.text for column in columns for choice in column.differing}


def _column(game: Hive, state: HiveState, name: str) -> Column:
    """A rule set's column before it is compared, so with every legal move as differing."""
    try:
        variant = evolve(game, firefly=name, setup=setup_of(state))
    except ImpossiblePosition as error:
        return Column(name, None, str(error))
    view = variant.view(variant.start(), state.to_move)
    return Column(name, view, differing=view.choices())


def _status(state: HiveState) -> str:
    """Whose turn it is, or how the game ended."""
    if state.result:
        return state.result.sentence(SIDES)
    return f"{SIDES[state.to_move]} to move, turn {state.turn}"


def _describe_ways(choice: Choice) -> str:
    """The ways in which a move can be made, such as "move, throw by wP"."""
    moving = {move.piece for move in halves(choice.action)}
    ways = []
    for kind in dict.fromkeys(way.kind for way in choice.ways):
        senders = sorted({way.by for way in choice.ways if way.kind == kind} - moving)
        ways.append(f"{kind} by {' or '.join(senders)}" if senders else kind)
    return ", ".join(ways) or "pass"


# As text.


def as_text(state: HiveState, columns: Sequence[Column], width: int) -> Iterator[str]:
    """The boards side by side, as many as fit in a width, and a table of the moves that differ."""
    yield _status(state)
    blocks = [[column.name, column.summary, *_marked_board(column)] for column in columns]
    block_width = max(len(line) for block in blocks for line in block) + _GUTTER
    across = max(1, (width + _GUTTER) // block_width)
    for first in range(0, len(blocks), across):
        yield ""
        for lines in zip_longest(*blocks[first : first + across], fillvalue=""):
            yield "".join(line.ljust(block_width) for line in lines).rstrip()
    views = [column.view for column in columns if column.view]
    notes = stack_lines(views[0]) if views else []
    if any(column.differing for column in columns):
        notes.append("* marks the end of a move that differs")
    notes += [f"Under {c.name}, {c.why_impossible}." for c in columns if not c.view]
    if notes:
        yield from ["", *notes]
    if len(views) > 1:
        yield from ["", *_move_table([column for column in columns if column.view])]


def _marked_board(column: Column) -> list[str]:
    if not column.view:
        return []
    ends = {move.to: "*" for choice in column.differing for move in halves(choice.action)}
    return ["", *(line[2:] for line in board_lines(column.view, ends))]


def _move_table(columns: Sequence[Column]) -> Iterator[str]:
    """A row for each move that differs, and a column for each rule set."""
    if not (moves := differing_moves(columns)):
        yield "No move differs."
        return
    rows = [["move", *(column.name for column in columns)]]
    for action in sorted(moves, key=lambda a: (len(halves(a)), [m.piece for m in halves(a)])):
        rows.append([moves[action], *(_ruling(column, action) for column in columns)])
    widths = [max(map(len, cells)) + _GUTTER - 1 for cells in zip(*rows, strict=True)]
    for row in rows:
        yield printable("".join(map(str.ljust, row, widths)).rstrip())


def _ruling(column: Column, action: HiveAction) -> str:
    """How a rule set makes a move, or else the clause by which it forbids it."""
    assert column.view
    if refusal := column.view.game.why_not(column.view.state, action):
        return f"no ({refusal.clause})"
    return next(_describe_ways(c) for c in column.differing if c.action == action)


# As SVG.


def as_svg(state: HiveState, columns: Sequence[Column]) -> str:
    """A panel for each rule set: the board with the routes of its differing moves, and a list."""
    painters = [_painter(column.view) if column.view else None for column in columns]
    bounds = (painter.bounds() for painter in painters if painter)
    left, top, board_width, board_height = next(bounds, (0, 0, 0, 100))
    longest_list = max(len(column.differing) for column in columns)
    width = max(_MIN_PANEL_WIDTH, board_width + MARGIN)
    height = _TITLE_HEIGHT + board_height + _LINE_HEIGHT * longest_list + MARGIN
    across = math.ceil(len(columns) / math.ceil(len(columns) / _MAX_PANELS_ACROSS))
    down = math.ceil(len(columns) / across)
    board_position = translate((width - 8 - board_width) / 2 - left, _TITLE_HEIGHT - top)
    frame = {"width": width - 8, "height": height, "rx": 10, "fill": "none", "stroke": LINE}

    parts = caption(_status(state), "The moves that differ are marked.", across * width - MARGIN)
    for index, (column, painter) in enumerate(zip(columns, painters, strict=True)):
        row, place = divmod(index, across)
        position = translate(8 + place * width, _CAPTION_HEIGHT + row * (height + 8))
        parts += [
            f'<g transform="{position}">',
            tag("rect", **frame, data_rule_set=column.name),
            label(column.name, MARGIN, 26, 17, bold=True, max_width=width - 2 * MARGIN),
            label(column.summary, MARGIN, 46, 14, FAINT),
        ]
        if painter:
            routes = [route for choice in column.differing for route in _routes(painter, choice)]
            parts += [*painter.board(board_position), tag("g", *routes, transform=board_position)]
            parts += _move_list(column.differing, _TITLE_HEIGHT + board_height, width)
        else:
            for n, line in enumerate(textwrap.wrap(column.why_impossible, 36), 1):
                parts.append(label(line, MARGIN, _TITLE_HEIGHT + _LINE_HEIGHT * n, 14))
        parts.append("</g>")
    title = f"{', '.join(column.name for column in columns)} compared: {_status(state)}"
    size = 8 + across * width, _CAPTION_HEIGHT + down * (height + 8)
    return document(title, *size, definitions(parts) + parts, interactive=False)


def _painter(view: HiveView) -> HivePainter:
    """A painter of the board as a spectator sees it, with no move marked."""
    return HivePainter(view.game.view(view.state, None), Selection())


def _colour(choice: Choice) -> str:
    return GLOW if any(way.kind in OWN_WAYS for way in choice.ways) else PINK


def _routes(painter: HivePainter, choice: Choice) -> Iterator[str]:
    """For each piece that a move takes somewhere, its first route as a line that ends in a dot."""
    view, colour = painter.view, _colour(choice)
    routes = {route.piece: route for route in reversed(view.game.routes(view.state, choice.action))}
    dashes = "2 6" if len(routes) > 1 else None
    for route in routes.values():
        points = [painter.centre(cell) for cell in route.cells]
        if len(points) > 1:
            (x, y), (next_x, next_y) = points[:2]
            fraction = _ROUTE_INSET / math.hypot(next_x - x, next_y - y)
            points[0] = x + (next_x - x) * fraction, y + (next_y - y) * fraction
        path = "M" + "L".join(f"{coordinate(x)} {coordinate(y)}" for x, y in points)
        x, y = points[-1]
        yield tag(
            "g",
            tooltip(f"{choice.text}: {_describe_ways(choice)}"),
            tag("path", d=path, stroke=INK, stroke_width=6, stroke_dasharray=dashes),
            tag("path", d=path, stroke=colour, stroke_width=3, stroke_dasharray=dashes),
            tag("circle", cx=x, cy=y, r=7, fill=colour, stroke=INK, stroke_width=1.5),
            fill="none",
            stroke_linecap="round",
            stroke_linejoin="round",
            data_mark="route",
        )


def _move_list(choices: Sequence[Choice], top: float, width: float) -> Iterator[str]:
    """A line for each move: its text on the left, and its ways on the right."""
    for n, choice in enumerate(choices, 1):
        y, ways = top + _LINE_HEIGHT * n - 4, _describe_ways(choice)
        space_left = width - 3 * MARGIN - 8 * len(choice.text)
        yield label(choice.text, MARGIN, y, 14, _colour(choice))
        yield label(ways, width - MARGIN - 8, y, 14, FAINT, anchor="end", max_width=space_left)

"""Showing a view of any game: `text`, `svg`, and the `Renderer` that each game may specialise."""

import dataclasses
import textwrap
from collections.abc import Mapping, Sequence, Set
from enum import Enum
from typing import Any, Generic, Literal, TypedDict

import attrs

from fireflies.core.errors import InvalidValue, printable, quoted
from fireflies.core.game import AnyGame, ViewT
from fireflies.core.languages import words_of
from fireflies.core.registry import implementation_for
from fireflies.core.words import ENGLISH, Words
from fireflies.render.markup import MARGIN, WIDTH, SvgOptions, document, label

_COLUMNS = 58  # characters across a picture of text
_LINE_HEIGHT = 20
_MAX_DEPTH = 8  # of nested fields, which may hold a cycle


def text(view: object, names: Sequence[str | None] | None = None, *, language: str = "en") -> str:
    """A view as lines of plain text. Control characters in the players' names are escaped.

    Another game's view is shown by its own `__str__`, or else field by field. `language` is one
    of `fireflies.LANGUAGES`.
    """
    renderer = _checked_renderer(view, language)
    return "\n".join(renderer.lines([printable(name) for name in renderer.player_names(names)]))


def svg(
    view: object,
    *,
    names: Sequence[str | None] | None = None,
    selected: str | None = None,
    moves: bool = True,
    hands: bool = True,
    language: str = "en",
) -> str:
    """A view as one SVG element, to save as a file or to put in a page.

    If the view has legal actions, the picture can be played by clicking. An element with
    `data-action` holds the text of an action to play. One with `data-select` holds the
    `selected` to draw the same view with next.

    Another game's view is drawn by its own `_repr_svg_`, or else as its `text`.

    Args:
        view: What to draw. The picture holds nothing that the view does not.
        names: A name, or `None`, for each seat.
        selected: In Hive, the piece whose targets to mark, or the value of a `data-select`.
            Without one, all targets are marked.
        moves: Whether to mark the legal actions and make them clickable.
        hands: In Hive, whether to draw the hands and the caption, or the board alone.
        language: That of its captions: one of `fireflies.LANGUAGES`.
    """
    renderer = _checked_renderer(view, language)
    return renderer.svg(renderer.player_names(names), SvgOptions(selected, moves, hands))


def renderable(game: AnyGame, view: object) -> object:
    """A game's view in a form that `text` and `svg` accept.

    They refuse a bare value, such as a number or a list, so that is replaced by its JSON.
    """
    if _is_view(view):
        return view
    data = game.json.view.dump(view)
    return data if _is_view(data) else {"view": data}


class PlainBoard(TypedDict):
    """Any other game's view as its own JSON, with its own words and picture if it has them."""

    type: Literal["plain"]
    data: Any
    text: str | None
    svg: str | None


class Renderer(Generic[ViewT]):
    """Shows one view as text, as SVG and as the board of a scene.

    This class serves any game: it uses the view's own `__str__` and `_repr_svg_`, or else lists
    its fields. A game with pictures of its own registers a subclass for the class of its views.
    """

    def __init__(self, view: ViewT, words: Words = ENGLISH) -> None:
        self.view = view
        self.words = words

    def seat_names(self) -> Sequence[str] | None:
        """What each seat is called when its player has no name; `None` if that is unknown."""
        return None

    def player_names(self, names: Sequence[str | None] | None) -> list[str]:
        """A name for each seat: the one that the caller gave, or else the seat's own."""
        seats = self.seat_names()
        if seats is None or names is None:
            return self.words.names(seats or ())
        if (
            isinstance(names, str)
            or not isinstance(names, Sequence)
            or len(names) != len(seats)
            or not all(isinstance(name, str | None) for name in names)
        ):
            raise InvalidValue(f"this view needs {len(seats)} names, not {quoted(names)}")
        return self.words.names(
            [name or seat for name, seat in zip(names, seats, strict=True)], seats
        )

    def lines(self, names: Sequence[str]) -> list[str]:
        """The view as lines of text."""
        if _has_own_str(self.view):
            lines = str(self.view).split("\n")
        else:
            fields = _public_fields(self.view) or {"view": self.view}
            lines = [
                f"{_describe(name).replace('_', ' ')}: {_describe(value)}"
                for name, value in fields.items()
            ]
        return [printable(line) for line in lines]

    def svg(self, names: Sequence[str], options: SvgOptions) -> str:
        """The view as one SVG element."""
        picture = self._own_svg()
        return picture if isinstance(picture, str) else _text_as_svg(self.lines(names))

    def board_and_actions(self, game: AnyGame) -> tuple[Mapping[str, object], list[str]]:
        """The board of the view's scene, as JSON, and the text of each legal action.

        This class gives no actions, since a game needs its state to format them.
        """
        board = PlainBoard(
            type="plain",
            data=game.json.view.dump(self.view),
            text=str(self.view) if _has_own_str(self.view) else None,
            svg=self._own_svg(),
        )
        return board, []

    def _own_svg(self) -> str | None:
        draw = getattr(self.view, "_repr_svg_", None)
        return draw() if draw else None


def renderer_for(view: ViewT, words: Words = ENGLISH) -> Renderer[ViewT]:
    """The renderer of a view: its game's own, or else the plain one."""
    return implementation_for(Renderer, view)(view, words)


def _checked_renderer(view: object, language: str) -> Renderer[object]:
    if not _is_view(view):
        raise InvalidValue(f"{quoted(view)} is no view: game.view(state, seat) makes one")
    return renderer_for(view, words_of(language))


def _is_view(value: object) -> bool:
    """Whether a value is one of our views, or could be a view of another package's game."""
    if isinstance(value, type):
        return False
    if implementation_for(Renderer, value) is not Renderer:
        return True
    # Anything else of ours is a state, a game or a match, whose fields may be secrets.
    if type(value).__module__.startswith("fireflies."):
        return False
    return bool(_public_fields(value)) or _has_own_str(value) or hasattr(value, "_repr_svg_")


def _has_own_str(value: object) -> bool:
    return type(value).__str__ is not object.__str__ and type(value).__module__ != "builtins"


def _public_fields(value: object) -> Mapping[object, object] | None:
    """The items of a mapping, or the fields of an attrs class, dataclass or named tuple."""
    if isinstance(value, Mapping):
        return value
    kind = type(value)
    if attrs.has(kind):
        names = [field.name for field in attrs.fields(kind)]
    elif dataclasses.is_dataclass(kind):
        names = [field.name for field in dataclasses.fields(kind)]
    elif isinstance(value, tuple) and hasattr(value, "_fields"):
        names = list(value._fields)
    else:
        return None
    return {name: getattr(value, name) for name in names if not name.startswith("_")}


def _describe(value: object, depth: int = 0) -> str:
    """A field's value in words, on one line."""
    if value is None or depth > _MAX_DEPTH:
        return "-"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Enum):
        return str(value.value if isinstance(value.value, str) else value.name)
    if (fields := _public_fields(value)) is not None:
        kind = "" if isinstance(value, Mapping) else type(value).__name__
        inside = ", ".join(f"{_describe(k)} {_describe(v, depth + 1)}" for k, v in fields.items())
        return f"{kind}({inside})" if inside else kind or "none"
    if isinstance(value, list | tuple | Set):
        items = [_describe(item, depth + 1) for item in value]
        inside = ", ".join(sorted(items) if isinstance(value, Set) else items)
        return f"[{inside}]" if depth else inside or "none"
    return str(value)


def _text_as_svg(lines: Sequence[str]) -> str:
    """A picture of some lines of text, wrapped to its width. The first is also its title."""
    rows = [
        row
        for line in lines
        for row in textwrap.wrap(line, _COLUMNS, subsequent_indent="  ") or [""]
    ]
    parts = [
        '<g font-family="ui-monospace,monospace" xml:space="preserve">',
        *(label(row, MARGIN, MARGIN + _LINE_HEIGHT * n - 6, 14) for n, row in enumerate(rows, 1)),
        "</g>",
    ]
    height = 2 * MARGIN + _LINE_HEIGHT * len(rows)
    return document(lines[0], WIDTH, height, parts, interactive=False)

"""The SVG elements that every picture is made of. All text and attributes are escaped here."""

import unicodedata
from collections.abc import Iterable, Mapping
from html import escape
from typing import TypeAlias

from attrs import frozen

from fireflies.core.errors import printable

WIDTH = 520
MARGIN = 16

# The palette.
NIGHT = "#16262e"  # the background
PANEL = "#21373f"
LINE = "#4a666e"
PAPER = "#f6efdc"  # text, and light pieces
FAINT = "#a9bfc2"  # text of less importance
INK = "#14171a"  # text on a light ground, and dark pieces
GLOW = "#ffd95a"  # whatever can be clicked
ICE = "#8fdcff"
PINK = "#ff8fd0"

Attributes: TypeAlias = Mapping[str, object]

_FONT = "system-ui,Helvetica,Arial,sans-serif"
_MIN_FONT_SCALE = 0.8  # how far a long label shrinks before it is truncated
_BUTTON_ROLE: Attributes = {"role": "button", "tabindex": 0, "cursor": "pointer"}


@frozen
class SvgOptions:
    """The keyword arguments of `render.svg` that say what to draw."""

    selected: str | None
    moves: bool
    hands: bool


def tag(name: str, *children: str, **attributes: object) -> str:
    """An element. `_` in an attribute's name becomes `-`, and `None` leaves the attribute out."""
    written = "".join(
        f' {key.replace("_", "-")}="{_escaped(value)}"'
        for key, value in attributes.items()
        if value is not None
    )
    inside = "".join(children)
    return f"<{name}{written}>{inside}</{name}>" if inside else f"<{name}{written}/>"


def coordinate(value: float) -> str:
    """A number to two decimal places, so that it is written the same on every machine."""
    return f"{round(value, 2) + 0.0:g}"  # adding 0.0 turns -0.0 into 0.0


def _escaped(value: object) -> str:
    return coordinate(value) if isinstance(value, float) else escape(printable(str(value)))


def translate(x: float, y: float, scale: float = 1) -> str:
    """The `transform` that moves the origin to a point, and scales about it."""
    moved = f"translate({coordinate(x)} {coordinate(y)})"
    return moved if scale == 1 else f"{moved} scale({scale:.3g})"


def tooltip(text: str) -> str:
    """The `<title>` of an element, which shows on hover and which screen readers speak."""
    return tag("title", _escaped(text))


def label(
    text: str,
    x: float,
    y: float,
    size: float,
    fill: str = PAPER,
    *,
    anchor: str | None = None,
    bold: bool = False,
    max_width: float | None = None,
) -> str:
    """One line of text. If it is wider than `max_width`, it is made smaller and then truncated."""
    text = printable(text)
    if max_width is not None:
        max_width /= 1.1 if bold else 1
        size = max(size * _MIN_FONT_SCALE, min(size, max_width / (width_in_ems(text) or 1)))
        text = _truncated(text, max_width / size)
    return tag(
        "text",
        _escaped(text),
        x=x or None,
        y=y,
        font_size=size,
        fill=fill,
        text_anchor=anchor,
        font_weight=700 if bold else None,
    )


def width_in_ems(text: str) -> float:
    """An estimate of a text's width, since the reader's fonts are unknown."""
    return sum(
        1 if c in "MWmw@%" or unicodedata.east_asian_width(c) in "WF" else 0.54 + 0.2 * c.isupper()
        for c in text
    )


def _truncated(text: str, ems: float) -> str:
    if width_in_ems(text) <= ems + 0.01:
        return text
    text = text[: int(ems * 2)]  # no character is narrower than half an em
    while width_in_ems(text) > ems - 1:
        text = text[:-1]
    return text + "…"


def click_to_play(action: str) -> Attributes:
    """The attributes of an element that plays an action when it is clicked."""
    return {"data_action": action, **_BUTTON_ROLE}


def click_to_select(selection: str, *, focusable: bool = True) -> Attributes:
    """The attributes of an element that asks for the same view with another `selected`."""
    return {"data_select": selection, **(_BUTTON_ROLE if focusable else {})}


def button(text: str, x: float, y: float, width: float, action: str, tip: str = "") -> str:
    """A button that plays an action, with its top left corner at a point."""
    return tag(
        "g",
        tooltip(tip or text),
        tag("rect", width=width, height=38, rx=19, fill=GLOW),
        label(text, width / 2, 24, 15, INK, anchor="middle", bold=True, max_width=width - 8),
        transform=translate(x, y),
        **click_to_play(action),
    )


def caption(status: str, hint: str, max_width: float = WIDTH - 2 * MARGIN) -> list[str]:
    """The two lines at the top of a picture."""
    return [
        label(status, MARGIN, 29, 18, bold=True, max_width=max_width),
        label(hint, MARGIN, 50, 14, FAINT, max_width=max_width),
    ]


def document(
    title: str, width: float, height: float, parts: Iterable[str], *, interactive: bool
) -> str:
    """A whole picture, one part a line. It has its own background, so that it suits any page."""
    background = tag("rect", width=width, height=height, rx=14, fill=NIGHT)
    return tag(
        "svg",
        "\n".join(["", background, *filter(None, parts), ""]),
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {coordinate(width)} {coordinate(height)}",
        width=width,
        height=height,
        font_family=_FONT,
        role="group" if interactive else "img",
        aria_label=title,
    )

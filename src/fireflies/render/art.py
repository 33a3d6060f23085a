"""The icons of bugs, tiles and tokens.

Each is of one colour, and fits a square of 36 units centred on the origin.
"""

import re
from collections.abc import Sequence

from fireflies.render.markup import tag, translate


def _solid(path: str) -> str:
    return tag("path", d=path, fill="currentColor", fill_rule="evenodd")


def _lines(path: str, width: float = 1.6) -> str:
    return tag(
        "path",
        d=path,
        fill="none",
        stroke="currentColor",
        stroke_width=width,
        stroke_linecap="round",
        stroke_linejoin="round",
    )


def _oval(x: float, y: float, rx: float, ry: float | None = None) -> str:
    """The path data of an ellipse. Inside another filled path, it cuts a hole."""
    arc = f"a{rx:g} {ry or rx:g} 0 1 0"
    return f"M{x - rx:g} {y:g}{arc} {2 * rx:g} 0{arc} {-2 * rx:g} 0z"


def _mirrored(*right: str) -> str:
    """The right half of a symmetrical icon, with its reflection."""
    return "".join(right) + tag("g", *right, transform="scale(-1 1)")


DRAWINGS = {
    "queen": _solid(
        "M-5.5-10l-1.5-7 4 3 3-4.5 3 4.5 4-3-1.5 7z"
        "M-4.5 0h9l2 3.5h-13zM-6.5 5.3h13l-1 3.7h-11zM-4.5 10.8h9L0 17z" + _oval(0, -5, 4, 3.8)
    )
    + _mirrored(_lines("M5-2c5-8 14-6 11 0-2 3-7 2-11 0")),
    "spider": _solid(_oval(0, 6, 5.5, 7) + _oval(0, -4.5, 3.6))
    + _mirrored(_lines("M2-6l5-4-1-6M3-4l9-3 3-6M3-2l10 2 3 6M3 0l7 6 1 9")),
    "beetle": _mirrored(
        _solid("M.7-1h7.8c1.5 9-2 16-7.8 17zM0-9.5c5 0 7 3 7 7h-7.2z"),
        _lines("M2.5-9c4-3 4-7-.5-8", 2.2),
        _lines("M6-5l5-2 1-4M8 3l5 1 2 3M7 9l4 3v4"),
    ),
    "grasshopper": _solid("M-8-2C0-2 10 2 17 8 8 9-3 8-9 4z" + _oval(-12, -1.5, 3.6, 4.8))
    + _lines("M0 3L9-11", 3.4)
    + _lines("M9-11l4 24h4M-7 4l-3 9h-3M-3 6l1 7h3M-12-6c0-5 3-9 8-10M-13-6c-2-3-2-7-1-10"),
    "ant": _solid(_oval(0, -9, 3.8) + _oval(0, -1, 2.6, 4.2) + _oval(0, 10, 4.8, 6.8))
    + _mirrored(_lines("M1.5-12l2-4.5 4.5-.5M2-3l6-2 3-5M2-1l8 1 4 3M2 1l6 5 2 8")),
    "mosquito": _solid(_oval(0, -7, 2.4) + _oval(0, -1.5, 2.8, 3.1) + _oval(0, 9, 1.9, 7.4))
    + _lines("M0-9v-9", 1.2)
    + _mirrored(
        _solid("M2-3c6-3 15-1 15 3-3 3-11 1-15-3z"), _lines("M2-4l6-6 4-6M2 1l6 6 3 9", 1.1)
    ),
    "ladybug": _mirrored(
        _solid(
            "M.6-8a12 12 0 0 1 0 24z" + _oval(5, -1.5, 2) + _oval(8.3, 4.5, 2) + _oval(4.3, 10, 2)
        ),
        _lines("M2-12l3-4"),
    )
    + _solid("M-6-8.5a6.1 6.1 0 0 1 12 0q-6-1.5-12 0z"),
    "pillbug": _solid(
        "M-8-8a8.3 8.3 0 0 1 16 0q-8-2-16 0zM-8.6-6.3q8.6-2 17.2 0l1 4.3"
        "q-9.6-2-19.2 0zM-9.7-.3q9.7-2 19.4 0v4.3q-9.7-2-19.4 0z"
        "M-9.6 5.7q9.6-2 19.2 0l-1 4.3q-8.6-2-17.2 0z"
        "M-8 11.7q8-2 16 0c-3 6-13 6-16 0z"
    )
    + _mirrored(_lines("M3-14l4-3 3 1M10-4l3-1M10 2h3.5M10 8l3 1", 1.3)),
    "firefly": _solid(_oval(0, -11, 3.2))
    + _lines(_oval(0, 6.5, 4.6), 2)
    + _lines("M0 14.5v3")
    + _mirrored(
        _solid("M0-7.5C7-9 13-4 14 2 7 2 1-1 0-4z"),
        _lines("M1.5-13l3.5-4M5.7 12.2l2.3 2.3M8 7l3.5.5"),
    ),
    "tree": _solid("M0-17l8 11h-4l8 10h-5l8 9H2.5v5h-5v-5H-15l8-9h-5l8-10h-4z"),
    "bat": _solid(
        "M0-5h2l2-5 1 7q5-1 7-6 6 5 6 14-4-3-6 1-5-3-7 2-3 0-5 4-2-4-5-4-2-5-7-2-2-4-6-1"
        " 0-9 6-14 2 5 7 6l1-7 2 5z" + _oval(-2, -1, 0.9) + _oval(2, -1, 0.9)
    ),
    "raccoon": _lines("M-13-4l-1-10 8 4q6-2 12 0l8-4-1 10 4 8L0 15-17 4z", 1.8)
    + _mirrored(_solid("M0-3q8-3 13 0l3 6-7 3-9-5z" + _oval(6.5, 0.3, 1.8)))
    + _solid(_oval(0, 9, 2.6, 2)),
    "opossum": _solid(
        "M-18 3l9-7c5-7 20-6 20 5 0 3-1 5-2 6v4H5V7h-7v4h-4V6z"
        + _oval(-10, 0.3, 1.1)
        + _oval(-9.5, -7.3, 2.6)
    )
    + _lines("M10 2c8 0 9-9 5-13-3-3-7 1-4 3"),
    "player": _solid(_oval(0, -11, 5.5) + "M-5-4H5l2 11H5v10H1V8h-2v9h-4V7h-2z")
    + _mirrored(_lines("M5-2l7-6", 3)),
    "moon": _solid("M2-10A10 10 0 1 0 10 4 9 9 0 0 1 2-10zM10-12l1 3 3 1-3 1-1 3-1-3-3-1 3-1z"),
    "flashlight": _solid("M-18-5H2l8-5h5v20h-5L2 5h-20zM-8-1.5h6v3h-6z"),
    "home": _solid("M0-15l17 15h-5v14H4V4h-8v10h-8V0h-5z"),
    "frost": "".join(
        tag("g", _lines("M0-15v30M-5-13l5 5 5-5M-5 13l5-5 5 5", 2.4), transform=f"rotate({turn})")
        for turn in (0, 60, 120)
    ),
}


def drawing(name: str, x: float, y: float, colour: str, scale: float = 1) -> str:
    """A reference to an icon, centred on a point. The picture must also hold `definitions`."""
    return tag("use", href=f"#fireflies-{name}", transform=translate(x, y, scale), color=colour)


def definitions(parts: Sequence[str]) -> list[str]:
    """The `<defs>` element with each icon that the parts of a picture refer to."""
    used = set(re.findall(r'<use href="#fireflies-(\w+)"', "".join(parts)))
    shapes = [tag("g", DRAWINGS[name], id=f"fireflies-{name}") for name in sorted(used)]
    return ["<defs>", *shapes, "</defs>"]

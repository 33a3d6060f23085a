"""Writes the screen's `art.js` from the drawings of the SVG pictures, which stay the one source.

python -m tools.screen_art
"""

import json
from pathlib import Path
from xml.etree import ElementTree

from fireflies.render.art import DRAWINGS
from fireflies.render.hive.picture import BUG_COLOURS

TARGET = Path(__file__).parent.parent / "src/fireflies/render/screen/art.js"


def sketch(element):
    """An SVG element as `dom.js` describes one."""
    return {"tag": element.tag, "props": element.attrib, "children": [*map(sketch, element)]}


def table(name, kind, rows):
    lines = "".join(f"  {key}: {json.dumps(value)},\n" for key, value in rows.items())
    return f"\n/** @type {{Record<string, {kind}>}} */\nexport const {name} = {{\n{lines}}};\n"


def module():
    drawings = {
        name: sketch(ElementTree.fromstring(f"<g>{shapes}</g>"))
        for name, shapes in DRAWINGS.items()
    }
    return (
        "// Made by `python -m tools.screen_art` from render/art.py. Do not edit.\n"
        + table("DRAWINGS", 'import("./dom.js").Sketch', drawings)
        + table("BUG_COLOURS", "string[]", {bug.value: pair for bug, pair in BUG_COLOURS.items()})
    )


if __name__ == "__main__":
    TARGET.write_text(module(), encoding="utf-8")

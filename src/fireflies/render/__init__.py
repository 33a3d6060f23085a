"""Views and matches as text, pictures and pages."""

from typing import TypeAlias

from fireflies.core.javascript import accept_javascript_values
from fireflies.render.flashlights.renderer import FlashlightsBoard
from fireflies.render.hive.renderer import HiveBoard
from fireflies.render.page import html
from fireflies.render.renderer import PlainBoard, svg, text

__all__ = ["html", "svg", "text"]

# Every board that a scene may hold. Importing a game's board also registers its renderer.
Board: TypeAlias = HiveBoard | FlashlightsBoard | PlainBoard

accept_javascript_values(globals())

"""FORWARD"""

from fireflies.render.renderer import renderable as showable  # noqa: F401

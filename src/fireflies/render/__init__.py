"""Views and matches as text, pictures and pages."""

from fireflies.render.page import html
from fireflies.render.picture import svg
from fireflies.render.terminal import text

__all__ = ["html", "svg", "text"]

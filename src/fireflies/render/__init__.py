"""Views and matches as text, pictures and pages."""

from fireflies.render.terminal import text

__all__ = ["text"]

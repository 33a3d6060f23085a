"""Lets a view show itself in Jupyter, though the games lie below the pictures."""

import importlib


def svg_of(view: object) -> str:
    """A view's picture. The renderer is found by name, and only when a notebook asks."""
    picture: str = importlib.import_module("fireflies.render").svg(view)
    return picture

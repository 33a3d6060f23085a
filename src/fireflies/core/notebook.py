"""Pictures of views in Jupyter."""

from collections.abc import Callable
from typing import ClassVar


class ShownInNotebooks:
    """A mixin for a view that a notebook shows as its picture."""

    __slots__ = ()

    # The games cannot import `render`, which imports them. So the top package supplies it.
    _draw: ClassVar[Callable[[object], str]]

    def _repr_svg_(self) -> str:
        return ShownInNotebooks._draw(self)

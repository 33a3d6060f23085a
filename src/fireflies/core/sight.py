"""What a seat may know. Feeds, frames, pages and the terminal all ask here."""

from collections.abc import Iterable
from typing import Any, Final, Literal, TypeAlias

import attrs

from fireflies.core.compat import has_secrets
from fireflies.core.events import Event, Result
from fireflies.core.game import AnyGame, as_seat

ALL: Final = "all"

Viewer: TypeAlias = int | Literal["all"] | None
"""A seat, `None` for a spectator, or `"all"` for someone who is shown every secret."""

_NOBODY_ACTS: dict[str, object] = {"actor": None, "legal_actions": ()}


class Sight:
    """Redacts a game's actions, events and states for one viewer."""

    __slots__ = ("game", "seat")

    def __init__(self, game: AnyGame, seat: Viewer) -> None:
        self.game = game
        self.seat: Viewer = (
            seat if seat is None or (type(seat) is str and seat == ALL) else as_seat(game, seat)
        )

    @property
    def sees_everything(self) -> bool:
        """Whether nothing is hidden from this viewer, who may then read findings and metadata."""
        return self.seat == ALL or not has_secrets(self.game)

    def action(self, state: object, action: object, text: str) -> str | None:
        """An action's text, or `None` if it is another seat's secret."""
        hidden = self.seat != ALL and self.game.private_to(state, action) not in (None, self.seat)
        return None if hidden else text

    def events(self, events: Iterable[Event]) -> tuple[Event, ...]:
        """Events, with `None` in place of what may not be known."""
        seat = self.seat
        return tuple(events if isinstance(seat, str) else [e.seen_by(seat) for e in events])

    def view(self, state: object, ending: Result | None = None, passing: bool = False) -> Any:
        """The view of a state. In one that an action is only `passing` through, nobody acts."""
        game, seat = self.game, self.seat
        if not isinstance(seat, str):
            view = game.view(state, seat, ending)
        elif open_view := getattr(game, "open_view", None):
            view = open_view(state, ending)
        else:
            view = game.view(state, None, ending)
        if passing and attrs.has(type(view)):
            fields = attrs.fields_dict(type(view))
            changes = {
                name: value
                for name, value in _NOBODY_ACTS.items()
                if name in fields and getattr(view, name) != value
            }
            if changes:
                return attrs.evolve(view, **changes)
        return view

"""The renderer of Flashlights & Fireflies, and the JSON of its board in a scene."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal, TypedDict

from fireflies.core.codec import dumper
from fireflies.core.game import AnyGame
from fireflies.core.phrases import NUMBERED_SEATS
from fireflies.core.registry import register_for
from fireflies.core.schema import Json
from fireflies.flashlights import FlashlightsView, ScoresheetView, SeenPlayer
from fireflies.flashlights.actions import FlashlightsAction, write
from fireflies.flashlights.options import Options
from fireflies.flashlights.state import Beam
from fireflies.render.flashlights import picture, text
from fireflies.render.markup import SvgOptions
from fireflies.render.renderer import Renderer


class FlashlightsBoard(TypedDict):
    """What a seat sees of Flashlights & Fireflies. `legal_actions[i]` is its `actions[i]`."""

    type: Literal["flashlights"]
    options: Annotated[Json, Options]
    round: int
    first: int
    turn: int
    players: Annotated[list[Json], list[SeenPlayer]]
    pile: int
    field: list[int]
    beams: Annotated[list[Json], list[Beam]]
    waiting: list[int]
    target: int | None
    left: int
    contenders: list[int]
    drawn: list[int]
    legal_actions: Annotated[list[Json], list[FlashlightsAction]]


@register_for(FlashlightsView)
class FlashlightsRenderer(Renderer[FlashlightsView]):
    """Shows each player's track, tokens and row of tiles."""

    def seat_names(self) -> Sequence[str]:
        return NUMBERED_SEATS[: len(self.view.players)]

    def lines(self, names: Sequence[str]) -> list[str]:
        return text.view_lines(self.view, names, self.words)

    def svg(self, names: Sequence[str], options: SvgOptions) -> str:
        return picture.draw(self.view, names, options, self.words)

    def board_and_actions(self, game: AnyGame) -> tuple[Mapping[str, object], list[str]]:
        # The board is the view's own JSON, less the keys that every scene has beside its board.
        data = {"type": "flashlights", **dumper(FlashlightsView)(self.view)}
        board = {key: data[key] for key in FlashlightsBoard.__annotations__}
        return board, [write(action) for action in self.view.legal_actions]


@register_for(ScoresheetView)
class ScoresheetRenderer(FlashlightsRenderer):
    """Shows a scoresheet as it does the game, but gives no slot a number (T2)."""

    view: ScoresheetView

    def lines(self, names: Sequence[str]) -> list[str]:
        return text.scoresheet_lines(self.view, names, self.words)

    def svg(self, names: Sequence[str], options: SvgOptions) -> str:
        return picture.draw(self.view, names, options, self.words, numbered=False)

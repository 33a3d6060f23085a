"""A scoresheet as a view, which whatever draws the game can draw too."""

from typing import Never

from attrs import asdict, frozen

from fireflies.core.errors import InvalidValue
from fireflies.core.events import Result
from fireflies.flashlights.actions import ScoresheetAction
from fireflies.flashlights.options import Options, Tile
from fireflies.flashlights.scoresheet.state import ScoresheetPlayer, ScoresheetState, row_of
from fireflies.flashlights.view import FlashlightsView, Randomness, SeenPlayer, Slot


@frozen
class ScoresheetView(FlashlightsView):
    """What everyone at the table knows. Seats differ only in their `legal_actions`.

    No player has `woods`, and no face-down slot a tile. A row lists the tiles that are face up
    first, since their slots are not recorded (T2).

    Attributes:
        known: For each seat, the woods tiles that it is known to hold (T3).
    """

    known: tuple[tuple[Tile, ...], ...]

    def sample(self, rng: Randomness) -> Never:
        """Refused: a scoresheet invents no hidden tile."""
        raise InvalidValue("a scoresheet deals no hidden tiles, so its view has no sample")


def view_of(
    options: Options,
    sheet: ScoresheetState,
    seat: int | None,
    actor: int | None,
    actions: tuple[ScoresheetAction, ...],
    result: Result | None,
) -> ScoresheetView:
    """One seat's view of a scoresheet."""
    fields = asdict(sheet, recurse=False)
    fields |= {"players": tuple(map(_see_player, sheet.players)), "result": result}
    fields |= {"options": options, "seat": seat, "actor": actor, "legal_actions": actions}
    return ScoresheetView(**fields, known=tuple(player.known for player in sheet.players))


def _see_player(player: ScoresheetPlayer) -> SeenPlayer:
    row = tuple(Slot(tile, tile is not None) for tile in row_of(player.shown, player.tiles + 1))
    return SeenPlayer(player.tiles, None, row, player.flashlight, player.position, player.frozen)

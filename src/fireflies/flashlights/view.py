"""What a seat may know (HI4). A view is built up from what is public, not cut down."""

from attrs import frozen

from fireflies.core.game import Result
from fireflies.core.notebook import svg_of
from fireflies.flashlights.actions import FlashlightsAction
from fireflies.flashlights.chart import FlashlightsStep
from fireflies.flashlights.options import Options, Tile
from fireflies.flashlights.state import Beam, FlashlightsState, Player


@frozen
class Slot:
    """A place in a row. `tile` is `None` where the viewer cannot see it, or none is laid yet."""

    tile: Tile | None
    face_up: bool


@frozen
class SeenPlayer:
    """One player, as the viewer sees them.

    Attributes:
        tiles: How many woods tiles they have.
        woods: Which, if they are the viewer.
        row: This round's row; empty until they hide.
        flashlight: Their tokens.
        position: How many steps they have sneaked.
        frozen: Whether they have been found this round.
    """

    tiles: int
    woods: tuple[Tile, ...] | None
    row: tuple[Slot, ...]
    flashlight: tuple[int, ...]
    position: int
    frozen: bool


@frozen
class FlashlightsView:
    """What a seat may know. Fields not told of here are those of `FlashlightsState`.

    Attributes:
        options: The components of the game, as `Flashlights` names them.
        seat: Whose view it is; `None` for a spectator.
        actor: The seat that must act; `None` when chance must, or when play is over.
        pile: How many tiles are in the pile.
        result: How play ended, on the board or off it.
        legal_actions: What this seat may do: nothing, unless it must act.
    """

    options: Options
    seat: int | None
    step: FlashlightsStep
    actor: int | None
    round: int
    first: int
    turn: int
    players: tuple[SeenPlayer, ...]
    pile: int
    field: tuple[int, ...]
    beams: tuple[Beam, ...]
    waiting: tuple[int, ...]
    target: int | None
    left: int
    contenders: tuple[int, ...]
    drawn: tuple[int, ...]
    result: Result | None
    legal_actions: tuple[FlashlightsAction, ...]

    def _repr_svg_(self) -> str:
        return svg_of(self)


def see_player(player: Player, own: bool) -> SeenPlayer:
    """A player sees their own tiles; of anyone else's, the number and those face up (HI4)."""
    row = tuple(
        Slot(tile if own or slot in player.face_up else None, slot in player.face_up)
        for slot, tile in enumerate(player.row)
    )
    woods = player.woods if own else None
    return SeenPlayer(
        len(player.woods), woods, row, player.flashlight, player.position, player.frozen
    )


def see(
    options: Options,
    state: FlashlightsState,
    seat: int | None,
    actor: int | None,
    actions: tuple[FlashlightsAction, ...],
    result: Result | None,
) -> FlashlightsView:
    """One seat's view of a state."""
    return FlashlightsView(
        options=options,
        seat=seat,
        step=state.step,
        actor=actor,
        round=state.round,
        first=state.first,
        turn=state.turn,
        players=tuple(see_player(player, at == seat) for at, player in enumerate(state.players)),
        pile=sum(state.pile),
        field=state.field,
        beams=state.beams,
        waiting=state.waiting,
        target=state.target,
        left=state.left,
        contenders=state.contenders,
        drawn=state.drawn,
        result=result,
        legal_actions=actions,
    )

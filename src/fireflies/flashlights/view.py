"""What a seat may know (HI4). A view is built from what is public, not cut down from a state."""

from typing import Protocol, TypeVar

from attrs import frozen

from fireflies.core.errors import InvalidValue, quoted
from fireflies.core.events import Result
from fireflies.core.notebook import ShownInNotebooks
from fireflies.flashlights.actions import FlashlightsAction
from fireflies.flashlights.chart import FlashlightsStep
from fireflies.flashlights.hide import tiles_for_the_frozen
from fireflies.flashlights.options import FIRST_TILES, WOODS, Options, Tile
from fireflies.flashlights.state import Beam, FlashlightsState, Player, made_by

T = TypeVar("T")


class Randomness(Protocol):
    """A source of numbers from 0 up to 1, such as `random.Random` or a numpy generator."""

    def random(self) -> float: ...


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
class FlashlightsView(ShownInNotebooks):
    """What a seat may know. Fields not described here are those of `FlashlightsState`.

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

    def sample(self, rng: Randomness) -> FlashlightsState:
        """A whole state that gives this same view, with all that is hidden dealt at random.

        A view has no memory: tiles that were turned in earlier rounds count as unseen.

        Args:
            rng: A `random.Random`, or anything else with its `random()`.
        """
        if not callable(getattr(rng, "random", None)) or isinstance(rng, type):
            raise InvalidValue(f"a sample needs a random.Random, not {quoted(rng)}")
        players, pile = _deal(self, rng)
        state = FlashlightsState(
            self.step,
            self.round,
            self.first,
            self.turn,
            players,
            pile,
            self.field,
            self.beams,
            self.waiting,
            self.target,
            self.left,
            self.contenders,
            self.drawn,
            self.result if self.step is FlashlightsStep.OVER else None,
        )
        return made_by(self.options, state)


def view_of(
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
        players=tuple([see_player(player, at == seat) for at, player in enumerate(state.players)]),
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


_FACE_DOWN = {tile: Slot(tile, False) for tile in (None, *Tile)}
_FACE_UP = {tile: Slot(tile, True) for tile in (None, *Tile)}


# Not cached: whether two views shared an object would then leak the secrets behind them.
def see_player(player: Player, own: bool) -> SeenPlayer:
    """A player sees their own tiles; of anyone else's, the number and those face up (HI4)."""
    row = [_FACE_DOWN[tile if own else None] for tile in player.row]
    for slot in player.face_up:
        row[slot] = _FACE_UP[player.row[slot]]
    woods = player.woods if own else None
    return SeenPlayer(
        len(player.woods), woods, tuple(row), player.flashlight, player.position, player.frozen
    )


def _deal(view: FlashlightsView, rng: Randomness) -> tuple[tuple[Player, ...], tuple[int, ...]]:
    """Whole players and a pile, with the tiles that a view does not show dealt at random."""
    options, players = view.options, view.players
    mixing = view.turn if view.step is FlashlightsStep.HIDE_MIX else None  # whose row is half laid
    seen = [tile for player in players for tile in _known_woods(player)]
    unseen = [
        tile
        for tile, count in zip(WOODS, options._pile, strict=True)
        for _ in range(count - seen.count(tile))
    ]
    dealt = []
    for seat, player in enumerate(players):
        known = _known_woods(player)
        hidden = [_pop_random(unseen, rng) for _ in range(player.tiles - len(known))]
        woods = tuple(sorted(known + hidden, key=WOODS.index))
        row = [slot.tile for slot in player.row]
        if player.woods is None and row:
            _lay(
                row, hidden, len(hidden) if seat != mixing else _random_below(len(hidden), rng), rng
            )
        face_up = tuple(number for number, slot in enumerate(player.row) if slot.face_up)
        owed = 0 if row else _owed(options, player, view.round)
        dealt.append(
            Player(
                woods, tuple(row), face_up, player.flashlight, player.position, player.frozen, owed
            )
        )
    return tuple(dealt), tuple(unseen.count(tile) for tile in WOODS)


def _known_woods(player: SeenPlayer) -> list[Tile]:
    if player.woods is not None:
        return list(player.woods)
    return [slot.tile for slot in player.row if slot.tile and slot.tile is not Tile.PLAYER]


def _lay(row: list[Tile | None], hidden: list[Tile], laid: int, rng: Randomness) -> None:
    """Put the player in any open slot, and then so many tiles in the lowest (HI3)."""
    open_slots = [number for number, tile in enumerate(row) if tile is None]
    if Tile.PLAYER not in row:
        row[_pop_random(open_slots, rng)] = Tile.PLAYER
    for number, tile in zip(open_slots[:laid], hidden, strict=False):
        row[number] = tile


def _owed(options: Options, player: SeenPlayer, round_: int) -> int:
    """Each round in which a player did not sneak, they were frozen, and earned tiles (HI1)."""
    extra = tiles_for_the_frozen(options.players)
    earned = FIRST_TILES + extra * (round_ - 1 - player.position)
    return max(0, min(earned - player.tiles, extra if round_ > 1 else FIRST_TILES))


def _random_below(count: int, rng: Randomness) -> int:
    return int(rng.random() * count)


def _pop_random(things: list[T], rng: Randomness) -> T:
    return things.pop(_random_below(len(things), rng))

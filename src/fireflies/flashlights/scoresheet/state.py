"""What a scoresheet knows of a game, and the same in the form that the phases' rules work on."""

from attrs import asdict, evolve, frozen

from fireflies.core.events import Result
from fireflies.flashlights.chart import FlashlightsStep
from fireflies.flashlights.options import FIRST_TILES, Options, Tile
from fireflies.flashlights.state import (
    Beam,
    FlashlightsState,
    HasOrigin,
    Player,
    earliest_round,
    made_by,
    origin,
)


@frozen
class ScoresheetPlayer:
    """What everyone at the table knows of one player.

    Attributes:
        tiles: How many woods tiles they have. Their row has one more, which is their own.
        known: The woods tiles that they are known to hold, trees first: of each kind, the most
            that they have shown in one round (T3).
        shown: Their tiles that are face up in this round, trees first and their own last.
        flashlight: Their tokens, fewest fireflies first.
        position: How many steps they have sneaked.
        frozen: Whether they have been found this round.
    """

    tiles: int = FIRST_TILES
    known: tuple[Tile, ...] = ()
    shown: tuple[Tile, ...] = ()
    flashlight: tuple[int, ...] = ()
    position: int = 0
    frozen: bool = False


@frozen
class ScoresheetState(HasOrigin):
    """A position on a scoresheet. Fields not described here are those of `FlashlightsState`.

    Attributes:
        players: What is known of each seat.
        pile: How many woods tiles are in the pile.
    """

    step: FlashlightsStep
    round: int
    first: int
    turn: int
    players: tuple[ScoresheetPlayer, ...]
    pile: int
    field: tuple[int, ...]
    beams: tuple[Beam, ...] = ()
    waiting: tuple[int, ...] = ()
    target: int | None = None
    left: int = 0
    contenders: tuple[int, ...] = ()
    drawn: tuple[int, ...] = ()
    result: Result | None = None


def to_position(sheet: ScoresheetState) -> FlashlightsState:
    """A scoresheet as the phases' rules take it. It has gaps, so it never leaves this package.

    A row is the tiles that are face up, and then `None` for each that is face down. A player's
    `woods` are only those that are known, and the pile is one count for all kinds.
    """
    players = tuple(
        Player(
            woods=player.known,
            row=row_of(player.shown, player.tiles + 1),
            face_up=tuple(range(len(player.shown))),
            flashlight=player.flashlight,
            position=player.position,
            frozen=player.frozen,
        )
        for player in sheet.players
    )
    fields = asdict(sheet, recurse=False)
    fields |= {"players": players, "pile": (sheet.pile,)}
    return made_by(origin(sheet), FlashlightsState(**fields))


def to_sheet(options: Options, position: FlashlightsState) -> ScoresheetState:
    """The reverse of `to_position`, for a position that a game's rules have made."""
    players = tuple(
        ScoresheetPlayer(
            tiles=woods_count(player),
            known=player.woods,
            shown=shown_by(player),
            flashlight=player.flashlight,
            position=player.position,
            frozen=player.frozen,
        )
        for player in position.players
    )
    fields = asdict(position, recurse=False)
    fields |= {"players": players, "pile": sum(position.pile)}
    return made_by(options, ScoresheetState(**fields))


def row_of(shown: tuple[Tile, ...], slots: int) -> tuple[Tile | None, ...]:
    """A row of so many slots, in which only the tiles that are face up are known."""
    return shown + (None,) * (slots - len(shown))


def shown_by(player: Player) -> tuple[Tile, ...]:
    """The tiles of a row that are face up."""
    return tuple(tile for tile in player.row if tile)


def woods_count(player: Player) -> int:
    """How many woods tiles a player has: all of their row but their own."""
    return len(player.row) - 1


def in_order(*tiles: Tile) -> tuple[Tile, ...]:
    """Tiles with the trees first, and a player's own last."""
    return tuple(sorted(tiles, key=list(Tile).index))


def tells_of_earlier_rounds(player: Player) -> bool:
    """Whether a player has drawn more tiles, or is known to hold one that is now face down."""
    face_up = tuple(tile for tile in shown_by(player) if tile is not Tile.PLAYER)
    return woods_count(player) != FIRST_TILES or player.woods != face_up


def fold(options: Options, sheet: ScoresheetState) -> ScoresheetState:
    """The state in its `earliest_round`."""
    position = to_position(sheet)
    past_round_one = any(map(tells_of_earlier_rounds, position.players))
    round_ = earliest_round(options, position, past_round_one=past_round_one)
    return sheet if round_ == sheet.round else evolve(sheet, round=round_)

"""A position in a game of Flashlights & Fireflies, secrets and all."""

from collections.abc import Callable
from typing import TypeVar, cast

from attrs import AttrsInstance, astuple, evolve, frozen

from fireflies.core.events import Result
from fireflies.core.game import key_of_text
from fireflies.flashlights.chart import FlashlightsStep, Step
from fireflies.flashlights.options import FIRST_TILES, Options, Tile, options_of


@frozen
class Player:
    """One player's part of a state.

    Attributes:
        woods: All their woods tiles, trees first. A secret.
        row: This round's row: empty until they hide, and `None` in a slot not yet laid. A secret.
        face_up: The slots that have been turned, in order of number.
        flashlight: Their tokens, fewest fireflies first.
        position: How many steps they have sneaked.
        frozen: Whether they have been found this round.
        owed: How many woods tiles they are yet to draw this round.
    """

    woods: tuple[Tile, ...] = ()
    row: tuple[Tile | None, ...] = ()
    face_up: tuple[int, ...] = ()
    flashlight: tuple[int, ...] = ()
    position: int = 0
    frozen: bool = False
    owed: int = 0


@frozen
class Beam:
    """A token that the seat `by` has aimed at the seat `at`."""

    by: int
    at: int
    token: int


class HasOrigin:
    """Holds the game whose rules made a state, so that it need not check the state again.

    It is no field: it does not count in equality, and a state that is built by hand has none.
    """

    __slots__ = ("_made_by",)

    def __reduce__(self) -> tuple[object, ...]:
        fields = astuple(cast("AttrsInstance", self), recurse=False)
        return _unpickle, (type(self), fields, origin(self))


StateT = TypeVar("StateT", bound=HasOrigin)


@frozen
class FlashlightsState(HasOrigin):
    """A position. It holds every secret: give players a view.

    Attributes:
        step: What the game waits for.
        round: The round, from 1.
        first: The round's first player.
        turn: Whose turn it is, also while chance acts for them.
        players: Each seat's tiles, tokens and pawn.
        pile: How many trees, bats, raccoons and opossums are in the pile. A secret.
        field: How many tokens are in the field with no firefly, with one, with two and so on.
        beams: The tokens that are aimed.
        waiting: The targets that this turn has yet to look for.
        target: The seat that is being looked for.
        left: How many tokens are yet to be drawn, or tiles to be turned.
        contenders: Those in the contest, in the order in which they draw.
        drawn: The tokens that they have drawn so far.
        result: How the game ended, or `None` while it goes on.
    """

    step: FlashlightsStep
    round: int
    first: int
    turn: int
    players: tuple[Player, ...]
    pile: tuple[int, ...]
    field: tuple[int, ...]
    beams: tuple[Beam, ...] = ()
    waiting: tuple[int, ...] = ()
    target: int | None = None
    left: int = 0
    contenders: tuple[int, ...] = ()
    drawn: tuple[int, ...] = ()
    result: Result | None = None


def made_by(game: Options | None, state: StateT) -> StateT:
    """A new state, marked with the game whose rules made it."""
    object.__setattr__(state, "_made_by", game)
    return state


def origin(state: HasOrigin) -> Options | None:
    """The options of the game that made a state; `None` for one that was built by hand."""
    game = getattr(state, "_made_by", None)
    return None if game is None else options_of(game)


def _unpickle(
    cls: Callable[..., StateT], fields: tuple[object, ...], options: Options | None
) -> StateT:
    return made_by(options, cls(*fields))


def key(state: FlashlightsState) -> int:
    """The key of all but the round's number and the order in which tokens were aimed.

    Keys are promised to stay, so the text that is hashed never changes.
    """
    beams = sorted([beam.by, beam.at, beam.token] for beam in state.beams)
    counts = state.pile, state.field, state.waiting, state.contenders, state.drawn
    turn = state.step, state.first, state.turn, state.target, state.left
    parts = [*turn, beams, *map(list, counts), *map(_describe, state.players)]
    return key_of_text("|".join(map(str, parts)))


def _describe(player: Player) -> str:
    tiles = " ".join([*player.woods, "/", *[tile or "-" for tile in player.row]])
    counts = [*player.face_up], [*player.flashlight], player.position, player.frozen, player.owed
    return f"{tiles} {counts}"


def fold(options: Options, state: FlashlightsState) -> FlashlightsState:
    """The state in its `earliest_round`."""
    drew_more = any(len(player.woods) + player.owed != FIRST_TILES for player in state.players)
    round_ = earliest_round(options, state, past_round_one=drew_more)
    return state if round_ == state.round else evolve(state, round=round_)


def earliest_round(options: Options, state: FlashlightsState, *, past_round_one: bool) -> int:
    """The earliest round that has the same leader, and in which a state could be.

    `past_round_one` is whether the players' tiles rule out the first.
    """
    period = options.players if options.lead_passes else 1
    sneaked = max(player.position for player in state.players)
    ended = state.step in (Step.CONTEST_DRAW, Step.OVER)
    earliest = max(1 + past_round_one, sneaked + (not ended))
    return min(state.round, earliest + (state.round - earliest) % period)

"""What holds of the tiles on every scoresheet. Its other invariants are the game's."""

from collections import Counter

from fireflies.core.errors import InvalidValue, quoted
from fireflies.flashlights import invariants
from fireflies.flashlights.hide import tiles_for_the_frozen
from fireflies.flashlights.invariants import Checks, require
from fireflies.flashlights.options import FIRST_TILES, WOODS, Options, Tile
from fireflies.flashlights.scoresheet.state import (
    ScoresheetState,
    in_order,
    shown_by,
    tells_of_earlier_rounds,
    to_position,
    woods_count,
)
from fireflies.flashlights.state import FlashlightsState


def as_sheet(state: object) -> ScoresheetState:
    """A value that was passed as a state of a scoresheet, unless it is something else."""
    if not isinstance(state, ScoresheetState):
        raise InvalidValue(f"{quoted(state)} is no state of a scoresheet")
    return state


def check_state(options: Options, sheet: ScoresheetState) -> None:
    """Raise `ImpossiblePosition` at the first invariant that a state breaks."""
    require(_row_lengths(options, sheet))
    invariants.check_state(options, to_position(sheet), _tiles)


def check_belongs(options: Options, state: object) -> None:
    """Refuse a state that a scoresheet with these options could not have made."""
    invariants.check_belongs(options, to_position(as_sheet(state)), _tiles)


def _row_lengths(options: Options, sheet: ScoresheetState) -> Checks:
    """What must hold before the rows can be laid out."""
    yield len(sheet.players) == options.players, "C1", f"this game has {options.players} players"
    for seat, player in enumerate(sheet.players):
        possible = FIRST_TILES <= player.tiles <= sum(options._pile)
        yield possible, "HI1", f"seat {seat} cannot have {quoted(player.tiles)} woods tiles"
        yield len(player.shown) <= player.tiles + 1, "T3", f"seat {seat} shows more than they have"


def _tiles(options: Options, state: FlashlightsState) -> Checks:
    yield not state.step.startswith("hide"), "T1", f"nothing is awaited at {state.step}"
    counts, pile = [woods_count(player) for player in state.players], sum(state.pile)
    yield pile == sum(options._pile) - sum(counts) >= 0, "C2", "the woods tiles do not add up"
    # Only the player who emptied the pile can have drawn fewer than were due.
    draw = tiles_for_the_frozen(options.players)
    short = sum((count - FIRST_TILES) % draw != 0 for count in counts)
    yield short <= (pile == 0), "HI1", f"a frozen player draws {draw} woods tiles"

    for seat, player in enumerate(state.players):
        who, known, shown = f"seat {seat}", player.woods, shown_by(player)
        ordered = (known, shown) == (in_order(*known), in_order(*shown))
        yield ordered, "T2", f"{who}'s tiles are not listed in the order {', '.join(Tile)}"
        yield Tile.PLAYER not in known, "C2", "a player tile is among the woods tiles"
        held = Counter(shown) <= Counter([*known, Tile.PLAYER])
        yield held, "T3", f"{who} shows a tile that they are not known to hold"
        yield len(known) <= counts[seat], "T3", f"{who} has shown more woods tiles than they have"
        possible = state.round > 1 or not tells_of_earlier_rounds(player)
        yield possible, "HI1", f"{who} cannot have those woods tiles in round one"

    for tile, in_box in zip(WOODS, options._pile, strict=True):
        known_to_all = sum(player.woods.count(tile) for player in state.players)
        yield known_to_all <= in_box, "T4", f"more have been shown than the option {tile}s allows"

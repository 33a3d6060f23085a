"""Hide: draw woods tiles, and lay them face down with your own (HI1 to HI3)."""

# Compiled by mypyc.

from fireflies.core.errors import IllegalAction
from fireflies.flashlights.actions import Draw, FlashlightsAction, Hide, Lay
from fireflies.flashlights.chart import Step
from fireflies.flashlights.events import Hid, TileDrawn, TileLaid
from fireflies.flashlights.messages import refusal
from fireflies.flashlights.options import WOODS, Options, Tile
from fireflies.flashlights.rule import LegalActions, Rule, cached, choice, weighted
from fireflies.flashlights.state import FlashlightsState
from fireflies.flashlights.working_state import WorkingState


def tiles_for_the_frozen(players: int) -> int:
    """A player frozen last round draws 2 with 2 or 3 players, and 1 with more (HI1, C1)."""
    return 2 if players <= 3 else 1


def has_tiles_to_draw(state: FlashlightsState | WorkingState) -> bool:
    """When the pile runs out, a player draws what is left (HI1)."""
    return state.players[state.turn].owed > 0 and any(state.pile)


def stop_drawing(state: WorkingState) -> str:
    if state.player.owed:
        state.update_player(state.turn, owed=0)
    return "drawn"


@cached
def _draws(pile: tuple[int, ...]) -> LegalActions[Draw]:
    return weighted((Draw(tile), count) for tile, count in zip(WOODS, pile, strict=True))


def _draw(state: WorkingState, action: Draw) -> str:
    """A player keeps all their woods tiles from round to round (HI2)."""
    state.take_from_pile(action.tile)
    woods = tuple(sorted((*state.player.woods, action.tile), key=WOODS.index))
    state.update_player(state.turn, woods=woods, owed=state.player.owed - 1)
    state.events.append(TileDrawn(state.turn, action.tile))
    return "draw"


@cached
def _slots(woods: int) -> LegalActions[Hide]:
    """A row has a slot for each woods tile, and one more (HI3)."""
    return choice(map(Hide, range(woods + 1)))


def _why_not_hide(state: FlashlightsState, action: object) -> IllegalAction | None:
    last = len(state.players[state.turn].woods)
    return refusal("HI3", "no_own_slot", last=last) if isinstance(action, Hide) else None


def _hide(state: WorkingState, action: Hide) -> str:
    """A new row holds all their woods tiles and their own, whose slot they choose (HI3)."""
    row: list[Tile | None] = [None] * len(state.player.woods)
    row.insert(action.slot, Tile.PLAYER)
    state.update_player(state.turn, row=tuple(row))
    state.events.append(Hid(state.turn, len(row), action.slot))
    return "hide"


def _open_slot(state: FlashlightsState | WorkingState) -> int | None:
    """The lowest slot of the row that has no tile yet."""
    for slot, tile in enumerate(state.players[state.turn].row):
        if tile is None:
            return slot
    return None


def _yet_to_lay(options: Options, state: FlashlightsState) -> LegalActions[Lay]:
    player = state.players[state.turn]
    unlaid = list(player.woods)
    for tile in player.row:
        if tile is not None and tile in unlaid:
            unlaid.remove(tile)
    return _lays(tuple(unlaid))


@cached
def _lays(unlaid: tuple[Tile, ...]) -> LegalActions[Lay]:
    return weighted((Lay(tile), unlaid.count(tile)) for tile in WOODS)


def _lay(state: WorkingState, action: Lay) -> str:
    """Chance lays the woods tiles in the other slots, lowest first (HI3)."""
    row, slot = list(state.player.row), _open_slot(state)
    assert slot is not None
    row[slot] = action.tile
    state.update_player(state.turn, row=tuple(row))
    state.events.append(TileLaid(state.turn, slot, action.tile))
    return "lay"


RULES: dict[Step, Rule[FlashlightsAction]] = {
    Step.HIDE_DRAW: Rule(
        kinds=(Draw,),
        waits=has_tiles_to_draw,
        move_on=stop_drawing,
        legal=lambda options, state: _draws(state.pile),
        act=_draw,
        by_chance=True,
        awaits=("HI1", "must_draw"),
    ),
    Step.HIDE_CHOOSE: Rule(
        kinds=(Hide,),
        legal=lambda options, state: _slots(len(state.players[state.turn].woods)),
        act=_hide,
        awaits=("HI3", "must_hide"),
        why_not=_why_not_hide,
    ),
    Step.HIDE_MIX: Rule(
        kinds=(Lay,),
        waits=lambda state: _open_slot(state) is not None,
        legal=_yet_to_lay,
        act=_lay,
        by_chance=True,
        awaits=("HI3", "must_lay"),
    ),
}

"""Hide: draw woods tiles, and lay them face down with your own (HI1 to HI3)."""

# Compiled by mypyc.

from typing import Final

from fireflies.core.errors import IllegalAction
from fireflies.flashlights.actions import Draw, Hide, Lay
from fireflies.flashlights.chart import Step
from fireflies.flashlights.events import Hid, TileDrawn, TileLaid
from fireflies.flashlights.messages import refusal
from fireflies.flashlights.options import WOODS, Options, Tile
from fireflies.flashlights.rule import Offer, Rule, choice, remembered, weighted
from fireflies.flashlights.state import FlashlightsState
from fireflies.flashlights.table import Table

_OWN: Final = Tile.PLAYER  # looking up a member of an enum is slow


def tiles_for_the_frozen(players: int) -> int:
    """A player frozen last round draws 2 with 2 or 3 players, and 1 with more (HI1, C1)."""
    return 2 if players <= 3 else 1


def _has_tiles_to_draw(state: FlashlightsState | Table) -> bool:
    """When the pile runs out, a player draws what is left (HI1)."""
    return state.players[state.turn].owed > 0 and any(state.pile)


def _stop_drawing(table: Table) -> str:
    if table.player.owed:
        table.change(table.turn, owed=0)
    return "drawn"


@remembered
def _draws(pile: tuple[int, ...]) -> Offer:
    return weighted((Draw(tile), count) for tile, count in zip(WOODS, pile, strict=True))


def _draw(table: Table, action: Draw) -> str:
    """A player keeps all their woods tiles from round to round (HI2)."""
    table.take_from_pile(action.tile)
    woods = tuple(sorted((*table.player.woods, action.tile), key=WOODS.index))
    table.change(table.turn, woods=woods, owed=table.player.owed - 1)
    table.events.append(TileDrawn(table.turn, action.tile))
    return "draw"


@remembered
def _slots(woods: int) -> Offer:
    return choice(map(Hide, range(woods + 1)))


def _why_not_hide(state: FlashlightsState, action: object) -> IllegalAction | None:
    last = len(state.players[state.turn].woods)
    return refusal("HI3", "no_own_slot", last=last) if isinstance(action, Hide) else None


def _hide(table: Table, action: Hide) -> str:
    """A new row holds all their woods tiles and their own, whose slot they choose (HI3)."""
    row: list[Tile | None] = [None] * len(table.player.woods)
    row.insert(action.slot, _OWN)
    table.change(table.turn, row=tuple(row))
    table.events.append(Hid(table.turn, len(row), action.slot))
    return "hide"


def _open_slot(state: FlashlightsState | Table) -> int | None:
    """The lowest slot of the row that has no tile yet."""
    for slot, tile in enumerate(state.players[state.turn].row):
        if tile is None:
            return slot
    return None


def _yet_to_lay(options: Options, state: FlashlightsState) -> Offer:
    player = state.players[state.turn]
    unlaid = list(player.woods)
    for tile in player.row:
        if tile is not None and tile is not _OWN and tile in unlaid:
            unlaid.remove(tile)
    return _lays(tuple(unlaid))


@remembered
def _lays(unlaid: tuple[Tile, ...]) -> Offer:
    return weighted((Lay(tile), unlaid.count(tile)) for tile in WOODS)


def _lay(table: Table, action: Lay) -> str:
    """Chance lays the woods tiles in the other slots, lowest first (HI3)."""
    row, slot = list(table.player.row), _open_slot(table)
    assert slot is not None
    row[slot] = action.tile
    table.change(table.turn, row=tuple(row))
    table.events.append(TileLaid(table.turn, slot, action.tile))
    return "lay"


RULES: dict[Step, Rule] = {
    Step.HIDE_DRAW: Rule(
        takes=(Draw,),
        waits=_has_tiles_to_draw,
        move_on=_stop_drawing,
        offer=lambda options, state: _draws(state.pile),
        act=_draw,
        by_chance=True,
        duty=("HI1", "must_draw"),
    ),
    Step.HIDE_CHOOSE: Rule(
        takes=(Hide,),
        offer=lambda options, state: _slots(len(state.players[state.turn].woods)),
        act=_hide,
        duty=("HI3", "must_hide"),
        refuse=_why_not_hide,
    ),
    Step.HIDE_MIX: Rule(
        takes=(Lay,),
        waits=lambda state: _open_slot(state) is not None,
        offer=_yet_to_lay,
        act=_lay,
        by_chance=True,
        duty=("HI3", "must_lay"),
    ),
}

"""Hide: draw woods tiles, and lay them face down with your own (HI1 to HI3)."""

from collections import Counter

from fireflies.flashlights.actions import Draw, Hide, Lay
from fireflies.flashlights.chart import Step
from fireflies.flashlights.events import Hid, TileDrawn, TileLaid
from fireflies.flashlights.options import WOODS, Options, Tile
from fireflies.flashlights.rule import Offer, Rule
from fireflies.flashlights.state import FlashlightsState
from fireflies.flashlights.table import Table


def tiles_for_the_frozen(players: int) -> int:
    """A player frozen last round draws 2 with 2 or 3 players, and 1 with more (HI1, C1)."""
    return 2 if players <= 3 else 1


def _before_draw(table: Table) -> str | None:
    """When the pile runs out, a player draws what is left (HI1)."""
    if table.player.owed and any(table.pile):
        return None
    table.change(table.turn, owed=0)
    return "drawn"


def _in_the_pile(options: Options, state: FlashlightsState) -> Offer:
    return {Draw(tile): count for tile, count in zip(WOODS, state.pile, strict=True) if count}


def _draw(table: Table, action: Draw) -> str:
    """A player keeps all their woods tiles from round to round (HI2)."""
    table.pile[WOODS.index(action.tile)] -= 1
    woods = tuple(sorted((*table.player.woods, action.tile), key=WOODS.index))
    table.change(table.turn, woods=woods, owed=table.player.owed - 1)
    table.events.append(TileDrawn(table.turn, action.tile))
    return "draw"


def _slots(options: Options, state: FlashlightsState) -> Offer:
    return {Hide(slot): 1 for slot in range(len(state.players[state.turn].woods) + 1)}


def _hide(table: Table, action: Hide) -> str:
    """A new row holds all their woods tiles and their own, whose slot they choose (HI3)."""
    row: list[Tile | None] = [None] * len(table.player.woods)
    row.insert(action.slot, Tile.PLAYER)
    table.change(table.turn, row=tuple(row))
    table.events.append(Hid(table.turn, len(row), action.slot))
    return "hide"


def _before_lay(table: Table) -> str | None:
    return None if None in table.player.row else table.end_turn()


def _yet_to_lay(options: Options, state: FlashlightsState) -> Offer:
    player = state.players[state.turn]
    held, laid = Counter(player.woods), Counter(player.row)
    return {Lay(tile): held[tile] - laid[tile] for tile in WOODS if held[tile] > laid[tile]}


def _lay(table: Table, action: Lay) -> str:
    """Chance lays the woods tiles in the other slots, lowest first (HI3)."""
    row = list(table.player.row)
    slot = row.index(None)
    row[slot] = action.tile
    table.change(table.turn, row=tuple(row))
    table.events.append(TileLaid(table.turn, slot, action.tile))
    return "lay"


RULES = {
    Step.HIDE_DRAW: Rule(
        arrive=_before_draw,
        offer=_in_the_pile,
        act=_draw,
        by_chance=True,
        duty=("HI1", "a woods tile must be drawn from those in the pile"),
    ),
    Step.HIDE_CHOOSE: Rule(
        offer=_slots, act=_hide, duty=("HI3", "you must choose the slot for your own tile")
    ),
    Step.HIDE_MIX: Rule(
        arrive=_before_lay,
        offer=_yet_to_lay,
        act=_lay,
        by_chance=True,
        duty=("HI3", "one of the player's remaining woods tiles must be laid"),
    ),
}

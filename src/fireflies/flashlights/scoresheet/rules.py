"""The scoresheet's own rules (T1 to T4). All others are those of the game's phases."""

from typing import Final, TypeAlias, get_args

from attrs import evolve

from fireflies.core.chart import Chart
from fireflies.core.errors import IllegalAction
from fireflies.core.phrases import phrase
from fireflies.flashlights import catch, hide, shine, sneak
from fireflies.flashlights.actions import AnyAction, Draw, Hide, Lay, Notation, Reveal, Show
from fireflies.flashlights.chart import EDGES, Step
from fireflies.flashlights.events import Hid, Shown, TileDrawn
from fireflies.flashlights.machine import Machine
from fireflies.flashlights.messages import refusal
from fireflies.flashlights.options import WOODS, Options, Tile
from fireflies.flashlights.rule import LegalActions, Rule, choice
from fireflies.flashlights.scoresheet.state import in_order, row_of, shown_by, woods_count
from fireflies.flashlights.state import FlashlightsState, Player
from fireflies.flashlights.working_state import WorkingState

# Round one's Hide is over before anything is recorded, and no tile is laid in a known slot (T1).
CHART = Chart(Step, Step.CATCH_ROLL, [edge for edge in EDGES if edge[1] != "lay"])

# It reads the game's other actions too, so that their refusal can name T1 or T2.
NOTATION: Notation[AnyAction] = Notation(
    phrase("a scoresheet"),
    get_args(AnyAction),
    (
        "roll 2",
        "catch 1",
        "catch mosquito",
        "discard 1",
        "aim 2 at 1",
        "shine",
        "seek 1",
        "show bat",
    ),
)


# Hide


def _draw(state: WorkingState) -> str:
    """A player draws as many tiles as HI1 gives them, and nobody says which (T1)."""
    if not hide.has_tiles_to_draw(state):
        return hide.stop_drawing(state)
    state.pile = (sum(state.pile) - 1,)
    state.update_player(state.turn, row=(*state.player.row, None), owed=state.player.owed - 1)
    state.events.append(TileDrawn(state.turn, None))
    return "draw"


def _hide(state: WorkingState) -> str:
    """Nobody says where they hide (T1)."""
    state.events.append(Hid(state.turn, len(state.player.row), None))
    return "hide"


def _sneak(state: WorkingState) -> str:
    """A new round clears the rows, which are the only count of the tiles that are kept (HI2)."""
    slots = [len(player.row) for player in state.players]
    trigger = sneak.RULES[Step.SNEAK].move_on(state)
    for seat, player in enumerate(state.players):
        state.update_player(seat, row=row_of(shown_by(player), slots[seat]))
    return trigger


# Shine


def _known_after(target: Player, tile: Tile) -> tuple[Tile, ...]:
    """Of each kind, a player holds at least the most that they have shown in one round (T3)."""
    is_new = tile in WOODS and shown_by(target).count(tile) == target.woods.count(tile)
    return in_order(*target.woods, tile) if is_new else target.woods


def _why_not_show(options: Options, state: FlashlightsState, tile: Tile) -> IllegalAction | None:
    """A tile must fit among the target's woods tiles (T3), and then among those of the box (T4)."""
    assert state.target is not None
    target = state.players[state.target]
    known = _known_after(target, tile)
    if known == target.woods:
        return None
    if len(known) > woods_count(target):
        return refusal("T3", "tile_not_held", tile=tile, tiles=woods_count(target))
    in_box = options._pile[WOODS.index(tile)]
    if sum(player.woods.count(tile) for player in state.players) >= in_box:
        return refusal("T4", "tile_not_in_box", tile=tile, option=f"{tile}s", count=in_box)
    return None


def _legal_shows(options: Options, state: FlashlightsState) -> LegalActions[Show]:
    """The weights are all 1, and are no odds (T2)."""
    return choice(Show(tile) for tile in Tile if not _why_not_show(options, state, tile))


def _show(state: WorkingState, action: Show) -> str:
    """Chance says what was turned, and which slot it was is not recorded (T2)."""
    assert state.target is not None
    target = state.players[state.target]
    shown = in_order(*shown_by(target), action.tile)
    state.update_player(
        state.target,
        woods=_known_after(target, action.tile),
        row=row_of(shown, len(target.row)),
        face_up=tuple(range(len(shown))),
    )
    state.events.append(Shown(state.turn, state.target, action.tile))
    return shine.follow_tile(state, action.tile)


# The machine

_Phase: TypeAlias = dict[Step, Rule[AnyAction]]

_HIDE: _Phase = {
    Step.HIDE_DRAW: Rule(waits=lambda state: False, move_on=_draw),
    Step.HIDE_CHOOSE: Rule(waits=lambda state: False, move_on=_hide),
    Step.HIDE_MIX: Rule(waits=lambda state: False),
}
_CATCH: _Phase = {**catch.RULES}
_SHINE: _Phase = {**shine.RULES}
_SHINE[Step.SHINE_REVEAL] = evolve(
    _SHINE[Step.SHINE_REVEAL], kinds=(Show,), legal=_legal_shows, act=_show, by_chance=True
)
_SNEAK: _Phase = {**sneak.RULES, Step.SNEAK: evolve(sneak.RULES[Step.SNEAK], move_on=_sneak)}

MACHINE: Final = Machine(CHART, (_HIDE, _CATCH, _SHINE, _SNEAK), NOTATION.check)


def why_not(options: Options, state: FlashlightsState, action: object) -> IllegalAction | None:
    """The refusal of an action: by T1 to T4, or else as in the game itself."""
    if isinstance(action, Draw | Hide | Lay) and not state.result:
        return refusal("T1", "hide_not_recorded")
    if isinstance(action, Reveal) and not state.result:
        return refusal("T2", "slot_not_recorded")
    if isinstance(action, Show) and state.step is Step.SHINE_REVEAL:
        return _why_not_show(options, state, action.tile)
    return MACHINE.why_not(options, state, action)

"""Catch: roll, and draw tokens for your flashlight (CA1 to CA4)."""

from fireflies.flashlights.actions import Catch, Discard, Roll
from fireflies.flashlights.chart import Step
from fireflies.flashlights.events import Caught, Discarded, Rolled
from fireflies.flashlights.options import MOSQUITO, Options
from fireflies.flashlights.rule import Offer, Rule
from fireflies.flashlights.state import FlashlightsState
from fireflies.flashlights.table import Table

FLASHLIGHT_HOLDS = 3  # CA4


def _faces(options: Options, state: FlashlightsState) -> Offer:
    return {Roll(face): options.die.count(face) for face in sorted(set(options.die))}


def _roll(table: Table, action: Roll) -> str:
    """The player rolls, then draws that many tokens (CA1)."""
    table.left = action.face
    table.events.append(Rolled(table.turn, action.face))
    return "roll"


def _before_catch(table: Table) -> str | None:
    """Drawing stops if the field is empty (CA1)."""
    if table.left and any(table.field):
        return None
    table.left = 0
    return "drawn"


def in_the_field(options: Options, state: FlashlightsState) -> Offer:
    """The tokens that can be drawn: fewest fireflies first, and mosquitoes last."""
    tokens = (*range(1, len(state.field)), MOSQUITO)
    return {Catch(token): state.field[token] for token in tokens if state.field[token]}


def _catch(table: Table, action: Catch) -> str:
    """Fireflies go on the flashlight (CA2). A mosquito counts, and goes back at once (CA3)."""
    table.left -= 1
    if action.token != MOSQUITO:
        table.field[action.token] -= 1
        table.change(table.turn, flashlight=tuple(sorted((*table.player.flashlight, action.token))))
    table.events.append(Caught(table.turn, action.token))
    return "catch"


def _before_discard(table: Table) -> str | None:
    """After the last draw the player discards down to exactly 3 tokens (CA4)."""
    return None if len(table.player.flashlight) > FLASHLIGHT_HOLDS else table.end_turn()


def _held(options: Options, state: FlashlightsState) -> Offer:
    return {Discard(token): 1 for token in state.players[state.turn].flashlight}


def _discard(table: Table, action: Discard) -> str:
    """Discards go back into the field at once (CA4)."""
    table.take_from_flashlight(action.token)
    table.put_back([action.token])
    table.events.append(Discarded(table.turn, action.token))
    return "discard"


RULES = {
    Step.CATCH_ROLL: Rule(
        offer=_faces,
        act=_roll,
        by_chance=True,
        duty=("CA1", "the die must be rolled, and show one of its faces"),
    ),
    Step.CATCH_DRAW: Rule(
        arrive=_before_catch,
        offer=in_the_field,
        act=_catch,
        by_chance=True,
        duty=("CA1", "a token must be drawn from those in the field"),
    ),
    Step.CATCH_DISCARD: Rule(
        arrive=_before_discard,
        offer=_held,
        act=_discard,
        duty=("CA4", "a flashlight holds 3 tokens, so you must discard one of yours"),
    ),
}

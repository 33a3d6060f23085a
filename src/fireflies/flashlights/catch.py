"""Catch: roll, and draw tokens for your flashlight (CA1 to CA4)."""

# Compiled by mypyc.

from fireflies.core.errors import IllegalAction
from fireflies.flashlights.actions import Catch, Discard, FlashlightsAction, Roll
from fireflies.flashlights.chart import Step
from fireflies.flashlights.events import Caught, Discarded, Rolled
from fireflies.flashlights.messages import no_such_token, refusal
from fireflies.flashlights.options import MOSQUITO, Options
from fireflies.flashlights.rule import LegalActions, Rule, cached, choice, weighted
from fireflies.flashlights.state import FlashlightsState
from fireflies.flashlights.working_state import WorkingState

FLASHLIGHT_HOLDS = 3  # CA4


@cached
def _faces(die: tuple[int, ...]) -> LegalActions[Roll]:
    return weighted((Roll(face), die.count(face)) for face in sorted(set(die)))


def _roll(state: WorkingState, action: Roll) -> str:
    """The player rolls, then draws that many tokens (CA1)."""
    state.left = action.face
    state.events.append(Rolled(state.turn, action.face))
    return "roll"


def _has_tokens_to_draw(state: FlashlightsState | WorkingState) -> bool:
    """Drawing stops if the field is empty (CA1)."""
    return state.left > 0 and any(state.field)


def _stop_drawing(state: WorkingState) -> str:
    state.left = 0
    return "drawn"


def in_the_field(options: Options, state: FlashlightsState) -> LegalActions[Catch]:
    """The tokens that can be drawn: fewest fireflies first, and mosquitoes last."""
    return _catches(state.field)


@cached
def _catches(field: tuple[int, ...]) -> LegalActions[Catch]:
    return weighted((Catch(token), field[token]) for token in (*range(1, len(field)), MOSQUITO))


def _catch(state: WorkingState, action: Catch) -> str:
    """Fireflies go on the flashlight (CA2). A mosquito counts, and goes back at once (CA3)."""
    state.left -= 1
    if action.token != MOSQUITO:
        state.take_from_field(action.token)
        state.update_player(
            state.turn, flashlight=tuple(sorted((*state.player.flashlight, action.token)))
        )
    state.events.append(Caught(state.turn, action.token))
    return "catch"


def _holds_too_many(state: FlashlightsState | WorkingState) -> bool:
    """After the last draw the player discards down to exactly 3 tokens (CA4)."""
    return len(state.players[state.turn].flashlight) > FLASHLIGHT_HOLDS


@cached
def _discards(flashlight: tuple[int, ...]) -> LegalActions[Discard]:
    return choice(map(Discard, flashlight))


def _why_not_discard(state: FlashlightsState, action: object) -> IllegalAction:
    """Whatever else a player tries, such as aiming, they are told of the discard (CA4)."""
    if isinstance(action, Discard):
        return no_such_token("CA4", "no_token_to_discard", action.token)
    return refusal("CA4", "must_discard")


def _discard(state: WorkingState, action: Discard) -> str:
    """Discards go back into the field at once (CA4)."""
    state.take_from_flashlight(action.token)
    state.put_back([action.token])
    state.events.append(Discarded(state.turn, action.token))
    return "discard"


RULES: dict[Step, Rule[FlashlightsAction]] = {
    Step.CATCH_ROLL: Rule(
        kinds=(Roll,),
        legal=lambda options, state: _faces(options.die),
        act=_roll,
        by_chance=True,
        awaits=("CA1", "must_roll"),
    ),
    Step.CATCH_DRAW: Rule(
        kinds=(Catch,),
        waits=_has_tokens_to_draw,
        move_on=_stop_drawing,
        legal=in_the_field,
        act=_catch,
        by_chance=True,
        awaits=("CA1", "must_catch"),
    ),
    Step.CATCH_DISCARD: Rule(
        kinds=(Discard,),
        waits=_holds_too_many,
        legal=lambda options, state: _discards(state.players[state.turn].flashlight),
        act=_discard,
        why_not=_why_not_discard,
    ),
}

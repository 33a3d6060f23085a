"""Why an action was refused. No sentence here depends on a hidden tile."""

from fireflies.core.errors import IllegalAction
from fireflies.flashlights import actions as do
from fireflies.flashlights.chart import Step
from fireflies.flashlights.events import token_words
from fireflies.flashlights.state import FlashlightsState

_ENDINGS = {"home alone": "E1", "most tiles": "E2", "contest": "E3"}
_PHASES = {
    "hide": (do.Draw, do.Hide, do.Lay),
    "catch": (do.Roll, do.Catch, do.Discard),
    "shine": (do.Aim, do.Shine, do.Seek, do.Reveal),
    "contest": do.FlashlightsAction,
}


def explain(
    state: FlashlightsState, action: do.FlashlightsAction, duty: tuple[str, str]
) -> IllegalAction:
    """The refusal of an illegal action, given what its step awaits."""
    if state.result:
        return IllegalAction(_ENDINGS[state.result.reason], "the game is over")
    phase = state.step.partition(".")[0]
    if state.step is not Step.CATCH_DISCARD and not isinstance(action, _PHASES[phase]):  # type: ignore[arg-type]
        return IllegalAction("R1", f"this is the {phase.title()} phase: {duty[1]}")
    return IllegalAction(*(_particular(state, action) or duty))


def _particular(state: FlashlightsState, action: do.FlashlightsAction) -> tuple[str, str] | None:
    player = state.players[state.turn]
    match state.step, action:
        case Step.HIDE_CHOOSE, do.Hide():
            return "HI3", f"your row has the slots 0 to {len(player.woods)}"
        case Step.CATCH_DISCARD, do.Discard(token):
            return "CA4", f"you hold no token with {token_words(token)}"
        case Step.SHINE_AIM, do.Aim(token, at):
            if token not in player.flashlight:
                return "SH1", f"you hold no token with {token_words(token)}, and none may be split"
            if at == state.turn:
                return "SH1", "you aim at other players, not at yourself"
            if 0 <= at < len(state.players):
                return "SH1", f"seat {at} is already frozen"
            return "SH1", f"there is no seat {at}"
        case Step.SHINE_PICK | Step.SHINE_REVEAL, do.Aim():
            return "SH1", "all aiming is done before any tile is turned"
        case Step.SHINE_REVEAL, do.Seek(seat) if seat != state.target:
            return "SH4", f"you must finish with seat {state.target} first"
        case Step.SHINE_REVEAL, do.Reveal(slot) if state.target is not None:
            target = state.players[state.target]
            if slot in target.face_up:
                return "SH5", f"slot {slot} is already face up, and stays so until the round ends"
            return "SH5", f"that row has the slots 0 to {len(target.row) - 1}"
    return None

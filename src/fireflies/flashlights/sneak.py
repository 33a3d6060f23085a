"""Sneak, the next round, and the end of the game (SN1, SN2, E1 to E4)."""

# Compiled by mypyc.

from collections.abc import Sequence

from fireflies.core.errors import IllegalAction
from fireflies.core.events import GameOver, Result
from fireflies.flashlights.actions import Catch, FlashlightsAction
from fireflies.flashlights.catch import in_the_field
from fireflies.flashlights.chart import Step
from fireflies.flashlights.events import Caught, ContestBegan, RoundBegan, Sneaked
from fireflies.flashlights.hide import tiles_for_the_frozen
from fireflies.flashlights.messages import refusal
from fireflies.flashlights.rule import Rule
from fireflies.flashlights.state import FlashlightsState, Player
from fireflies.flashlights.working_state import WorkingState


def _sneak(state: WorkingState) -> str:
    """All who are not frozen move one step (SN1), and tokens still aimed go back (SN2)."""
    movers = tuple(seat for seat, player in enumerate(state.players) if not player.frozen)
    for seat in movers:
        state.update_player(seat, position=state.players[seat].position + 1)
    state.events.append(Sneaked(movers))
    state.put_back([beam.token for beam in state.beams])
    state.beams = ()

    home, tied = leaders(state.players, state.first, state.options.track)
    if not home:
        return _new_round(state)
    if len(tied) == 1:
        return _win(state, tied[0], "home alone" if len(home) == 1 else "most tiles")
    return _contest(state, tied)


def leaders(players: Sequence[Player], first: int, track: int) -> tuple[list[int], list[int]]:
    """Who is home (E1), and which of them have most tiles face down (E2), from `first` on."""
    order = [*range(first, len(players)), *range(first)]
    home = [seat for seat in order if players[seat].position == track]
    return home, _most(home, [len(players[s].row) - len(players[s].face_up) for s in home])


def _most(seats: Sequence[int], scores: Sequence[int]) -> list[int]:
    return [seat for seat, score in zip(seats, scores, strict=True) if score == max(scores)]


def _new_round(state: WorkingState) -> str:
    """Nobody is frozen any more (SN2), and the lead passes left (R2)."""
    extra = tiles_for_the_frozen(len(state.players))
    for seat, player in enumerate(state.players):
        state.update_player(
            seat, row=(), face_up=(), frozen=False, owed=extra if player.frozen else 0
        )
    state.round += 1
    if state.options.lead_passes:
        state.first = (state.first + 1) % len(state.players)
    state.turn = state.first
    state.events.append(RoundBegan(state.round, state.first))
    return "new_round"


def _contest(state: WorkingState, tied: Sequence[int]) -> str:
    """Before each round of draws all tokens go back, from the flashlights too (E4)."""
    state.put_back(state.drawn)
    for seat, player in enumerate(state.players):
        state.put_back(player.flashlight)
        state.update_player(seat, flashlight=())
    state.contenders, state.drawn, state.turn = tuple(tied), (), tied[0]
    state.events.append(ContestBegan(state.contenders))
    return "tie"


def _draw(state: WorkingState, action: Catch) -> str:
    """Each draws one token, which stays out (E4). Only those tied for most draw again (E3)."""
    state.take_from_field(action.token)
    state.drawn += (action.token,)
    state.events.append(Caught(state.turn, action.token))
    if len(state.drawn) < len(state.contenders):
        state.turn = state.contenders[len(state.drawn)]
        return "catch"
    best = _most(state.contenders, state.drawn)
    return _win(state, best[0], "contest") if len(best) == 1 else _contest(state, best)


def _win(state: WorkingState, seat: int, reason: str) -> str:
    state.result = Result((seat,), reason)
    state.events.append(GameOver(state.result))
    return "win"


def _why_over(state: FlashlightsState, action: object) -> IllegalAction:
    assert state.result
    return refusal({"most tiles": "E2", "contest": "E3"}.get(state.result.reason, "E1"), "over")


RULES: dict[Step, Rule[FlashlightsAction]] = {
    Step.SNEAK: Rule(
        waits=lambda state: False,
        move_on=_sneak,
        why_not=lambda state, action: refusal("SN1", "sneaking"),
    ),
    Step.CONTEST_DRAW: Rule(
        kinds=(Catch,),
        legal=in_the_field,
        act=_draw,
        by_chance=True,
        why_not=lambda state, action: refusal("E3", "must_contest"),
    ),
    Step.OVER: Rule(why_not=_why_over),
}

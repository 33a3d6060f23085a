"""Sneak, the next round, and the end of the game (SN1, SN2, E1 to E4)."""

# Compiled by mypyc.

from collections.abc import Sequence

from fireflies.core.errors import IllegalAction
from fireflies.core.events import GameOver, Result
from fireflies.flashlights.actions import Catch
from fireflies.flashlights.catch import in_the_field
from fireflies.flashlights.chart import Step
from fireflies.flashlights.events import Caught, ContestBegan, RoundBegan, Sneaked
from fireflies.flashlights.hide import tiles_for_the_frozen
from fireflies.flashlights.messages import refusal
from fireflies.flashlights.rule import Rule
from fireflies.flashlights.state import FlashlightsState, Player
from fireflies.flashlights.table import Table


def _sneak(table: Table) -> str:
    """All who are not frozen move one step (SN1), and tokens still aimed go back (SN2)."""
    movers = tuple(seat for seat, player in enumerate(table.players) if not player.frozen)
    for seat in movers:
        table.change(seat, position=table.players[seat].position + 1)
    table.events.append(Sneaked(movers))
    table.put_back([beam.token for beam in table.beams])
    table.beams = ()

    home, tied = leaders(table.players, table.first, table.options.track)
    if not home:
        return _new_round(table)
    if len(tied) == 1:
        return _win(table, tied[0], "home alone" if len(home) == 1 else "most tiles")
    return _contest(table, tied)


def leaders(players: Sequence[Player], first: int, track: int) -> tuple[list[int], list[int]]:
    """Who is home (E1), and which of them have most tiles face down (E2), from `first` on."""
    order = [*range(first, len(players)), *range(first)]
    home = [seat for seat in order if players[seat].position == track]
    return home, _most(home, [len(players[s].row) - len(players[s].face_up) for s in home])


def _most(seats: Sequence[int], scores: Sequence[int]) -> list[int]:
    return [seat for seat, score in zip(seats, scores, strict=True) if score == max(scores)]


def _new_round(table: Table) -> str:
    """Nobody is frozen any more (SN2), and the lead passes left (R2)."""
    extra = tiles_for_the_frozen(len(table.players))
    for seat, player in enumerate(table.players):
        table.change(seat, row=(), face_up=(), frozen=False, owed=extra if player.frozen else 0)
    table.round += 1
    if table.options.lead_passes:
        table.first = (table.first + 1) % len(table.players)
    table.turn = table.first
    table.events.append(RoundBegan(table.round, table.first))
    return "new_round"


def _contest(table: Table, tied: Sequence[int]) -> str:
    """Before each round of draws all tokens go back, from the flashlights too (E4)."""
    table.put_back(table.drawn)
    for seat, player in enumerate(table.players):
        table.put_back(player.flashlight)
        table.change(seat, flashlight=())
    table.contenders, table.drawn, table.turn = tuple(tied), (), tied[0]
    table.events.append(ContestBegan(table.contenders))
    return "tie"


def _draw(table: Table, action: Catch) -> str:
    """Each draws one token, which stays out (E4). Only those tied for most draw again (E3)."""
    table.take_from_field(action.token)
    table.drawn += (action.token,)
    table.events.append(Caught(table.turn, action.token))
    if len(table.drawn) < len(table.contenders):
        table.turn = table.contenders[len(table.drawn)]
        return "catch"
    best = _most(table.contenders, table.drawn)
    return _win(table, best[0], "contest") if len(best) == 1 else _contest(table, best)


def _win(table: Table, seat: int, reason: str) -> str:
    table.result = Result((seat,), reason)
    table.events.append(GameOver(table.result))
    return "win"


def _why_over(state: FlashlightsState, action: object) -> IllegalAction:
    assert state.result
    return refusal({"most tiles": "E2", "contest": "E3"}.get(state.result.reason, "E1"), "over")


RULES: dict[Step, Rule] = {
    Step.SNEAK: Rule(
        waits=lambda state: False,
        move_on=_sneak,
        refuse=lambda state, action: refusal("SN1", "sneaking"),
    ),
    Step.CONTEST_DRAW: Rule(
        takes=(Catch,),
        offer=in_the_field,
        act=_draw,
        by_chance=True,
        refuse=lambda state, action: refusal("E3", "must_contest"),
    ),
    Step.OVER: Rule(refuse=_why_over),
}

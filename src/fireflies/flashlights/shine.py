"""Shine: aim your fireflies, and turn tiles to find the others (SH1 to SH9)."""

# Compiled by mypyc.

from collections.abc import Sequence

from fireflies.core.errors import IllegalAction
from fireflies.flashlights.actions import Aim, Reveal, Seek, Shine
from fireflies.flashlights.chart import Step
from fireflies.flashlights.events import Aimed, Froze, Revealed, Scared, Shone, Skipped, Sought
from fireflies.flashlights.messages import no_such_token, refusal
from fireflies.flashlights.options import Options, Tile
from fireflies.flashlights.rule import Offer, Rule, choice, remembered
from fireflies.flashlights.state import Beam, FlashlightsState, Player
from fireflies.flashlights.table import Table


def _in_sight(players: Sequence[Player], seat: int) -> list[int]:
    """Tokens are aimed at other players who are not frozen (SH1)."""
    return [other for other, player in enumerate(players) if other != seat and not player.frozen]


def _may_aim(state: FlashlightsState | Table) -> object:
    """A player with no token, or with nobody to aim at, is skipped; a frozen one is not (SH3)."""
    players, turn = state.players, state.turn
    return state.waiting or (players[turn].flashlight and _in_sight(players, turn))


def _skip(table: Table) -> str:
    table.events.append(Skipped(table.turn, "no target" if table.player.flashlight else "no token"))
    return "skip"


def _any_aim(options: Options, state: FlashlightsState) -> Offer:
    return _aims(state.players[state.turn].flashlight, tuple(_in_sight(state.players, state.turn)))


@remembered
def _aims(tokens: tuple[int, ...], targets: tuple[int, ...]) -> Offer:
    """All, some or none of their tokens (SH1)."""
    return choice([*(Aim(token, at) for token in tokens for at in targets), Shine()])


def _why_not_aim(state: FlashlightsState, action: object) -> IllegalAction | None:
    if not isinstance(action, Aim):
        return None
    if action.token not in state.players[state.turn].flashlight:
        return no_such_token("SH1", "no_token_to_aim", action.token)
    if action.at == state.turn:
        return refusal("SH1", "aim_at_self")
    is_a_seat = 0 <= action.at < len(state.players)
    return refusal("SH1", "aim_at_frozen" if is_a_seat else "aim_at_nobody", seat=action.at)


def _aim(table: Table, action: Aim | Shine) -> str:
    """All aiming is done before any tile is turned (SH1). Tokens not aimed stay (SH2)."""
    if isinstance(action, Shine):
        table.events.append(Shone(table.turn, table.waiting))
        return "shine"
    table.take_from_flashlight(action.token)
    table.beams += (Beam(table.turn, action.at, action.token),)
    table.waiting = tuple(sorted({*table.waiting, action.at}))
    table.events.append(Aimed(table.turn, action.token, action.at))
    return "aim"


def _must_pick(state: FlashlightsState | Table) -> bool:
    """Only with two or more targets waiting does the player pick one (SH4)."""
    return len(state.waiting) > 1


def _seek_or_end(table: Table) -> str:
    return _seek(table, Seek(table.waiting[0])) if table.waiting else table.end_turn()


@remembered
def _seeks(waiting: tuple[int, ...]) -> Offer:
    return choice(map(Seek, waiting))


def _why_not_seek(state: FlashlightsState, action: object) -> IllegalAction | None:
    return refusal("SH1", "aim_too_late") if isinstance(action, Aim) else None


def _seek(table: Table, action: Seek) -> str:
    """They turn one tile for each firefly aimed there (SH5)."""
    table.target = action.seat
    table.waiting = tuple(seat for seat in table.waiting if seat != action.seat)
    table.left = sum(b.token for b in table.beams if (b.by, b.at) == (table.turn, action.seat))
    table.events.append(Sought(table.turn, action.seat, table.left))
    return "seek"


def _face_down(options: Options, state: FlashlightsState) -> Offer:
    assert state.target is not None
    target = state.players[state.target]
    return _reveals(len(target.row), target.face_up)


@remembered
def _reveals(slots: int, face_up: tuple[int, ...]) -> Offer:
    return choice(Reveal(slot) for slot in range(slots) if slot not in face_up)


def _why_not_reveal(state: FlashlightsState, action: object) -> IllegalAction | None:
    assert state.target is not None
    target = state.players[state.target]
    if isinstance(action, Seek) and action.seat != state.target:
        return refusal("SH4", "target_unfinished", seat=state.target)
    if not isinstance(action, Reveal):
        return _why_not_seek(state, action)
    if action.slot in target.face_up:
        return refusal("SH5", "already_face_up", slot=action.slot)
    return refusal("SH5", "no_such_slot", last=len(target.row) - 1)


def _reveal(table: Table, action: Reveal) -> str:
    """A turned tile stays face up until the round ends (SH9)."""
    assert table.target is not None
    target = table.players[table.target]
    tile = target.row[action.slot]
    assert tile
    table.change(table.target, face_up=tuple(sorted((*target.face_up, action.slot))))
    table.events.append(Revealed(table.turn, table.target, action.slot, tile))
    if tile is Tile.PLAYER:  # SH6: frozen; fireflies left on that target are spent
        table.change(table.target, frozen=True)
        table.events.append(Froze(table.target))
        return _done_looking(table, "found")
    if tile.is_pest:
        return _scared(table)
    table.left -= 1  # SH7: a tree
    return "keep_looking" if table.left else _done_looking(table, "spent")


def _done_looking(table: Table, trigger: str) -> str:
    table.target, table.left = None, 0
    return trigger


def _scared(table: Table) -> str:
    """The turn ends, and every token aimed in it goes back into the field at once (SH8)."""
    lost = tuple(sorted(beam.token for beam in table.beams if beam.by == table.turn))
    table.put_back(lost)
    table.beams = tuple(beam for beam in table.beams if beam.by != table.turn)
    table.waiting = ()
    table.events.append(Scared(table.turn, lost))
    return _done_looking(table, "scared")


RULES: dict[Step, Rule] = {
    Step.SHINE_AIM: Rule(
        takes=(Aim, Shine),
        waits=_may_aim,
        move_on=_skip,
        offer=_any_aim,
        act=_aim,
        duty=("SH1", "must_aim"),
        refuse=_why_not_aim,
    ),
    Step.SHINE_PICK: Rule(
        takes=(Seek,),
        waits=_must_pick,
        move_on=_seek_or_end,
        offer=lambda options, state: _seeks(state.waiting),
        act=_seek,
        duty=("SH4", "must_seek"),
        refuse=_why_not_seek,
    ),
    Step.SHINE_REVEAL: Rule(
        takes=(Reveal,),
        offer=_face_down,
        act=_reveal,
        duty=("SH5", "must_reveal"),
        refuse=_why_not_reveal,
    ),
}

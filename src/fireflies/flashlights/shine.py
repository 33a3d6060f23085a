"""Shine: aim your fireflies, and turn tiles to find the others (SH1 to SH9)."""

# Compiled by mypyc.

from collections.abc import Sequence

from fireflies.core.errors import IllegalAction
from fireflies.flashlights.actions import Aim, FlashlightsAction, Reveal, Seek, Shine
from fireflies.flashlights.chart import Step
from fireflies.flashlights.events import Aimed, Froze, Revealed, Scared, Shone, Skipped, Sought
from fireflies.flashlights.messages import no_such_token, refusal
from fireflies.flashlights.options import Options, Tile
from fireflies.flashlights.rule import LegalActions, Rule, cached, choice
from fireflies.flashlights.state import Beam, FlashlightsState, Player
from fireflies.flashlights.working_state import WorkingState


def _possible_targets(players: Sequence[Player], seat: int) -> list[int]:
    """Tokens are aimed at other players who are not frozen (SH1)."""
    return [other for other, player in enumerate(players) if other != seat and not player.frozen]


def _may_aim(state: FlashlightsState | WorkingState) -> bool:
    """A player with no token, or with nobody to aim at, is skipped; a frozen one is not (SH3)."""
    players, turn = state.players, state.turn
    return bool(state.waiting or (players[turn].flashlight and _possible_targets(players, turn)))


def _skip(state: WorkingState) -> str:
    state.events.append(Skipped(state.turn, "no target" if state.player.flashlight else "no token"))
    return "skip"


def _legal_aims(options: Options, state: FlashlightsState) -> LegalActions[Aim | Shine]:
    return _aims(
        state.players[state.turn].flashlight, tuple(_possible_targets(state.players, state.turn))
    )


@cached
def _aims(tokens: tuple[int, ...], targets: tuple[int, ...]) -> LegalActions[Aim | Shine]:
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


def _aim(state: WorkingState, action: Aim | Shine) -> str:
    """All aiming is done before any tile is turned (SH1). Tokens not aimed stay (SH2)."""
    if isinstance(action, Shine):
        state.events.append(Shone(state.turn, state.waiting))
        return "shine"
    state.take_from_flashlight(action.token)
    state.beams += (Beam(state.turn, action.at, action.token),)
    state.waiting = tuple(sorted({*state.waiting, action.at}))
    state.events.append(Aimed(state.turn, action.token, action.at))
    return "aim"


def _must_pick(state: FlashlightsState | WorkingState) -> bool:
    """Only with two or more targets waiting does the player pick one (SH4)."""
    return len(state.waiting) > 1


def _seek_or_end(state: WorkingState) -> str:
    return _seek(state, Seek(state.waiting[0])) if state.waiting else state.end_turn()


@cached
def _seeks(waiting: tuple[int, ...]) -> LegalActions[Seek]:
    return choice(map(Seek, waiting))


def _why_not_seek(state: FlashlightsState, action: object) -> IllegalAction | None:
    return refusal("SH1", "aim_too_late") if isinstance(action, Aim) else None


def _seek(state: WorkingState, action: Seek) -> str:
    """They turn one tile for each firefly aimed there (SH5)."""
    state.target = action.seat
    state.waiting = tuple(seat for seat in state.waiting if seat != action.seat)
    state.left = sum(b.token for b in state.beams if (b.by, b.at) == (state.turn, action.seat))
    state.events.append(Sought(state.turn, action.seat, state.left))
    return "seek"


def _legal_reveals(options: Options, state: FlashlightsState) -> LegalActions[Reveal]:
    assert state.target is not None
    target = state.players[state.target]
    return _reveals(len(target.row), target.face_up)


@cached
def _reveals(slots: int, face_up: tuple[int, ...]) -> LegalActions[Reveal]:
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


def _reveal(state: WorkingState, action: Reveal) -> str:
    """A turned tile stays face up until the round ends (SH9)."""
    assert state.target is not None
    target = state.players[state.target]
    tile = target.row[action.slot]
    assert tile
    state.update_player(state.target, face_up=tuple(sorted((*target.face_up, action.slot))))
    state.events.append(Revealed(state.turn, state.target, action.slot, tile))
    return follow_tile(state, tile)


def follow_tile(state: WorkingState, tile: Tile) -> str:
    """Do what the tile that was just turned calls for (SH6 to SH8), and pick the trigger."""
    assert state.target is not None
    if tile is Tile.PLAYER:  # SH6: frozen; fireflies left on that target are spent
        state.update_player(state.target, frozen=True)
        state.events.append(Froze(state.target))
        return _done_looking(state, "found")
    if tile.is_pest:
        return _scared(state)
    state.left -= 1  # SH7: a tree
    return "keep_looking" if state.left else _done_looking(state, "spent")


def _done_looking(state: WorkingState, trigger: str) -> str:
    state.target, state.left = None, 0
    return trigger


def _scared(state: WorkingState) -> str:
    """The turn ends, and every token aimed in it goes back into the field at once (SH8)."""
    lost = tuple(sorted(beam.token for beam in state.beams if beam.by == state.turn))
    state.put_back(lost)
    state.beams = tuple(beam for beam in state.beams if beam.by != state.turn)
    state.waiting = ()
    state.events.append(Scared(state.turn, lost))
    return _done_looking(state, "scared")


RULES: dict[Step, Rule[FlashlightsAction]] = {
    Step.SHINE_AIM: Rule(
        kinds=(Aim, Shine),
        waits=_may_aim,
        move_on=_skip,
        legal=_legal_aims,
        act=_aim,
        awaits=("SH1", "must_aim"),
        why_not=_why_not_aim,
    ),
    Step.SHINE_PICK: Rule(
        kinds=(Seek,),
        waits=_must_pick,
        move_on=_seek_or_end,
        legal=lambda options, state: _seeks(state.waiting),
        act=_seek,
        awaits=("SH4", "must_seek"),
        why_not=_why_not_seek,
    ),
    Step.SHINE_REVEAL: Rule(
        kinds=(Reveal,),
        legal=_legal_reveals,
        act=_reveal,
        awaits=("SH5", "must_reveal"),
        why_not=_why_not_reveal,
    ),
}

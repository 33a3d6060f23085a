"""Shine: aim your fireflies, and turn tiles to find the others (SH1 to SH9)."""

from collections.abc import Sequence

from fireflies.flashlights.actions import Aim, Reveal, Seek, Shine
from fireflies.flashlights.chart import Step
from fireflies.flashlights.events import Aimed, Froze, Revealed, Scared, Shone, Skipped, Sought
from fireflies.flashlights.options import Options, Tile
from fireflies.flashlights.rule import Offer, Rule
from fireflies.flashlights.state import Beam, FlashlightsState, Player
from fireflies.flashlights.table import Table


def in_sight(players: Sequence[Player], seat: int) -> list[int]:
    """Tokens are aimed at other players who are not frozen (SH1)."""
    return [other for other, player in enumerate(players) if other != seat and not player.frozen]


def _before_aim(table: Table) -> str | None:
    """A player with no token, or with nobody to aim at, is skipped; a frozen one is not (SH3)."""
    if table.waiting or (table.player.flashlight and in_sight(table.players, table.turn)):
        return None
    table.events.append(Skipped(table.turn, "no target" if table.player.flashlight else "no token"))
    return "skip"


def _aims(options: Options, state: FlashlightsState) -> Offer:
    """All, some or none of their tokens (SH1)."""
    tokens, targets = state.players[state.turn].flashlight, in_sight(state.players, state.turn)
    return dict.fromkeys([*(Aim(token, at) for token in tokens for at in targets), Shine()], 1)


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


def _before_pick(table: Table) -> str | None:
    """Only with two or more targets waiting does the player pick one (SH4)."""
    table.target, table.left = None, 0
    if len(table.waiting) == 1:
        return _seek(table, Seek(table.waiting[0]))
    return None if table.waiting else table.end_turn()


def _waiting(options: Options, state: FlashlightsState) -> Offer:
    return {Seek(seat): 1 for seat in state.waiting}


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
    return {Reveal(slot): 1 for slot in range(len(target.row)) if slot not in target.face_up}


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
        return "found"
    if tile.is_pest:
        return _scared(table)
    table.left -= 1  # SH7: a tree
    return "keep_looking" if table.left else "spent"


def _scared(table: Table) -> str:
    """The turn ends, and every token aimed in it goes back into the field at once (SH8)."""
    lost = tuple(sorted(beam.token for beam in table.beams if beam.by == table.turn))
    table.put_back(lost)
    table.beams = tuple(beam for beam in table.beams if beam.by != table.turn)
    table.waiting = ()
    table.events.append(Scared(table.turn, lost))
    return "scared"


RULES = {
    Step.SHINE_AIM: Rule(
        arrive=_before_aim,
        offer=_aims,
        act=_aim,
        duty=("SH1", "you are aiming: aim a token, or end with shine before any tile is turned"),
    ),
    Step.SHINE_PICK: Rule(
        arrive=_before_pick,
        offer=_waiting,
        act=_seek,
        duty=("SH4", "you must pick one of the targets that are waiting"),
    ),
    Step.SHINE_REVEAL: Rule(
        offer=_face_down,
        act=_reveal,
        duty=("SH5", "you must turn one face-down tile for each firefly, and may not stop early"),
    ),
}

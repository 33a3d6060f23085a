"""A view of Flashlights & Fireflies as text."""

from collections import Counter
from collections.abc import Sequence

from fireflies.flashlights import FlashlightsStep as Step
from fireflies.flashlights import FlashlightsView, ScoresheetView, SeenPlayer, Slot

_TILES_PER_LINE = 7
_INDENT = "    "

# What is going on at each step, given the name of the player whose turn it is.
_STATUS = {
    Step.HIDE_DRAW: "{} draws woods tiles",
    Step.HIDE_CHOOSE: "{} chooses where to hide",
    Step.HIDE_MIX: "{} lays their row",
    Step.CATCH_ROLL: "{} rolls the die",
    Step.CATCH_DRAW: "{} catches fireflies",
    Step.CATCH_DISCARD: "{} must discard a token",
    Step.SHINE_AIM: "{} aims their fireflies",
    Step.SHINE_PICK: "{} picks whom to look for",
    Step.SHINE_REVEAL: "{} turns tiles",
    Step.SNEAK: "Whoever is not frozen sneaks a step",
    Step.CONTEST_DRAW: "{} draws in the contest",
    Step.OVER: "The game is over",
}
# The same, for a frame in which play only passes through the step, with no choice to make.
_PASSING_STATUS = {
    Step.CATCH_DISCARD: "{} checks their flashlight",
    Step.SHINE_AIM: "It is {}'s turn to shine",
    Step.SHINE_PICK: "It is {}'s turn to shine",
}


def view_lines(view: FlashlightsView, names: Sequence[str]) -> list[str]:
    """What is going on, and each player's track, tokens and row."""
    lines = []
    for seat, player in enumerate(view.players):
        facts = _facts(view, names, seat, is_viewer=seat == view.seat) + _aimed_at(view, seat)
        lines += ["  |  ".join(facts), *_wrapped(_row(player))]
    return _framed(view, names, lines)


def scoresheet_lines(view: ScoresheetView, names: Sequence[str]) -> list[str]:
    """The same for all seats alike, with no slot numbers (T2), and with what T3 remembers."""
    lines = []
    for seat, player in enumerate(view.players):
        notes = _aimed_at(view, seat)
        face_up = Counter(slot.tile for slot in player.row if slot.tile)
        if remembered := Counter(view.known[seat]) - face_up:
            counts = (f"{count} {tile}{'s' * (count > 1)}" for tile, count in remembered.items())
            notes.append(f"face down, but seen in an earlier round: {', '.join(counts)}")
        lines.append("  |  ".join(_facts(view, names, seat, is_viewer=False)))
        lines += _wrapped([_slot(slot) for slot in player.row])
        lines += [_INDENT + note for note in notes]
    return _framed(view, names, lines)


def _framed(view: FlashlightsView, names: Sequence[str], players: list[str]) -> list[str]:
    return [f"Round {view.round}: {status(view, names)}", "", *players, "", supply(view)]


def _facts(view: FlashlightsView, names: Sequence[str], seat: int, *, is_viewer: bool) -> list[str]:
    """A player's name, track and flashlight."""
    player = view.players[seat]
    track = "".join("@" if at == player.position else "." for at in range(view.options.track + 1))
    name = names[seat] if names[seat] == f"Seat {seat}" else f"Seat {seat}, {names[seat]}"
    if is_viewer:
        name += " (you)"
    if player.frozen:
        name += " FROZEN"
    return [name, f"start {track} home", f"flashlight {_tokens(player.flashlight)}"]


def _aimed_at(view: FlashlightsView, seat: int) -> list[str]:
    aimed = [beam.token for beam in view.beams if beam.at == seat]
    return [f"aimed at with {_tokens(aimed)}"] if aimed else []


def status(view: FlashlightsView, names: Sequence[str]) -> str:
    """The result, or what is going on."""
    if view.result:
        return view.result.sentence(names)
    name = names[view.turn]
    if view.step is Step.SHINE_REVEAL and view.target is not None:
        tiles = "1 tile" if view.left == 1 else f"{view.left} tiles"
        return f"{name} looks for {names[view.target]}, with {tiles} left to turn"
    if view.actor is None and view.step in _PASSING_STATUS:
        return _PASSING_STATUS[view.step].format(name)
    return _STATUS[view.step].format(name)


def supply(view: FlashlightsView) -> str:
    """How many tiles and tokens are left to draw."""
    return f"{view.pile} tiles in the woods, {sum(view.field)} tokens in the field"


def _tokens(tokens: Sequence[int]) -> str:
    return " ".join(f"({token})" for token in tokens) or "empty"


def _row(player: SeenPlayer) -> list[str]:
    """A player's tiles. Those face down are in brackets, and those face up in capitals."""
    if player.row:
        return [f"{number}:{_slot(slot)}" for number, slot in enumerate(player.row)]
    return ["in hand:", *(player.woods or ["?"] * player.tiles or ["nothing"])]


def _slot(slot: Slot) -> str:
    return slot.tile.upper() if slot.face_up and slot.tile else f"[{slot.tile or '?'}]"


def _wrapped(tiles: Sequence[str]) -> list[str]:
    starts = range(0, len(tiles), _TILES_PER_LINE)
    return [_INDENT + " ".join(tiles[start : start + _TILES_PER_LINE]) for start in starts]

"""A view of Flashlights & Fireflies as text."""

from collections import Counter
from collections.abc import Sequence

from fireflies.core.phrases import NUMBERED_SEATS, phrase
from fireflies.core.words import Words
from fireflies.flashlights import FlashlightsStep as Step
from fireflies.flashlights import FlashlightsView, ScoresheetView, SeenPlayer, Slot
from fireflies.flashlights.words import TILES, counted_tiles

_TILES_PER_LINE = 7
_INDENT = "    "

# What is going on at each step, given the name of the player whose turn it is.
_STATUS = {
    Step.HIDE_DRAW: phrase("{name} draws woods tiles"),
    Step.HIDE_CHOOSE: phrase("{name} chooses where to hide"),
    Step.HIDE_MIX: phrase("{name} lays their row"),
    Step.CATCH_ROLL: phrase("{name} rolls the die"),
    Step.CATCH_DRAW: phrase("{name} catches fireflies"),
    Step.CATCH_DISCARD: phrase("{name} must discard a token"),
    Step.SHINE_AIM: phrase("{name} aims their fireflies"),
    Step.SHINE_PICK: phrase("{name} picks whom to look for"),
    Step.SHINE_REVEAL: phrase("{name} turns tiles"),
    Step.SNEAK: phrase("Whoever is not frozen sneaks a step"),
    Step.CONTEST_DRAW: phrase("{name} draws in the contest"),
    Step.OVER: phrase("The game is over"),
}
# The same, for a frame in which play only passes through the step, with no choice to make.
_PASSING_STATUS = {
    Step.CATCH_DISCARD: phrase("{name} checks their flashlight"),
    Step.SHINE_AIM: phrase("It is {name}'s turn to shine"),
    Step.SHINE_PICK: phrase("It is {name}'s turn to shine"),
}


def view_lines(view: FlashlightsView, names: Sequence[str], words: Words) -> list[str]:
    """What is going on, and each player's track, tokens and row."""
    lines = []
    for seat, player in enumerate(view.players):
        facts = _facts(view, names, seat, words, is_viewer=seat == view.seat)
        lines += [
            "  |  ".join(facts + _aimed_at(view, seat, words)),
            *_wrapped(_row(player, words)),
        ]
    return _framed(view, names, lines, words)


def scoresheet_lines(view: ScoresheetView, names: Sequence[str], words: Words) -> list[str]:
    """The same for all seats alike, with no slot numbers (T2), and with what T3 remembers."""
    lines = []
    for seat, player in enumerate(view.players):
        notes = _aimed_at(view, seat, words)
        face_up = Counter(slot.tile for slot in player.row if slot.tile)
        if remembered := Counter(view.known[seat]) - face_up:
            tiles = ", ".join(words.say(counted_tiles(*each)) for each in remembered.items())
            notes.append(words.t("face down, but seen in an earlier round: {tiles}", tiles=tiles))
        lines.append("  |  ".join(_facts(view, names, seat, words, is_viewer=False)))
        lines += _wrapped([_slot(slot, words) for slot in player.row])
        lines += [_INDENT + note for note in notes]
    return _framed(view, names, lines, words)


def _framed(
    view: FlashlightsView, names: Sequence[str], players: list[str], words: Words
) -> list[str]:
    heading = words.t("Round {round}", round=view.round)
    return [f"{heading}: {status(view, names, words)}", "", *players, "", supply(view, words)]


def _facts(
    view: FlashlightsView, names: Sequence[str], seat: int, words: Words, *, is_viewer: bool
) -> list[str]:
    """A player's name, track and flashlight."""
    player, number = view.players[seat], words.names(NUMBERED_SEATS)[seat]
    track = "".join("@" if at == player.position else "." for at in range(view.options.track + 1))
    name = number if names[seat] == number else f"{number}, {names[seat]}"
    if is_viewer:
        name = words.t("{name} (you)", name=name)
    if player.frozen:
        name += f" {words.t('Frozen').upper()}"
    light = words.t("flashlight {tokens}", tokens=_tokens(player.flashlight) or phrase("empty"))
    return [name, words.t("start {track} home", track=track), light]


def _aimed_at(view: FlashlightsView, seat: int, words: Words) -> list[str]:
    aimed = [beam.token for beam in view.beams if beam.at == seat]
    return [words.t("aimed at with {tokens}", tokens=_tokens(aimed))] if aimed else []


def status(view: FlashlightsView, names: Sequence[str], words: Words) -> str:
    """The result, or what is going on."""
    if view.result:
        return words.sentence(view.result, names, NUMBERED_SEATS)
    name = names[view.turn]
    if view.step is Step.SHINE_REVEAL and view.target is not None:
        return words.tn(
            "{name} looks for {target}, with {count} tile left to turn",
            "{name} looks for {target}, with {count} tiles left to turn",
            view.left,
            name=name,
            target=names[view.target],
        )
    is_passing = view.actor is None and view.step in _PASSING_STATUS
    return words.say((_PASSING_STATUS if is_passing else _STATUS)[view.step].filled(name=name))


def supply(view: FlashlightsView, words: Words) -> str:
    """How many tiles and tokens are left to draw."""
    tiles = words.tn("{count} tile in the woods", "{count} tiles in the woods", view.pile)
    tokens = words.tn("{count} token in the field", "{count} tokens in the field", sum(view.field))
    return f"{tiles}, {tokens}"


def _tokens(tokens: Sequence[int]) -> str:
    return " ".join(f"({token})" for token in tokens)


def _row(player: SeenPlayer, words: Words) -> list[str]:
    """A player's tiles. Those face down are in brackets, and those face up in capitals."""
    if player.row:
        return [f"{number}:{_slot(slot, words)}" for number, slot in enumerate(player.row)]
    woods = [words.say(TILES[tile]) for tile in player.woods or ()]
    return [words.t("in hand:"), *(woods or ["?"] * player.tiles or [words.t("nothing")])]


def _slot(slot: Slot, words: Words) -> str:
    tile = words.say(TILES[slot.tile]) if slot.tile else "?"
    return tile.upper() if slot.face_up and slot.tile else f"[{tile}]"


def _wrapped(tiles: Sequence[str]) -> list[str]:
    starts = range(0, len(tiles), _TILES_PER_LINE)
    return [_INDENT + " ".join(tiles[start : start + _TILES_PER_LINE]) for start in starts]

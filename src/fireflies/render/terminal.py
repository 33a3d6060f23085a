"""Views as plain text."""

from collections.abc import Sequence

from fireflies.core.errors import InvalidValue, printable, quoted
from fireflies.flashlights import FlashlightsStep, FlashlightsView, SeenPlayer, Slot
from fireflies.hive import Cell, HiveView, Piece
from fireflies.hive.pieces import SIDES

_HALF_CELL = 3  # characters; each row is shifted this much against the one above


def text(view: HiveView | FlashlightsView, names: Sequence[str] | None = None) -> str:
    """A view as lines of plain text. Control characters in the players' names are escaped."""
    if isinstance(view, HiveView):
        return "\n".join(_hive(view, _names(names, SIDES)))
    if isinstance(view, FlashlightsView):
        seats = [f"Seat {seat}" for seat in range(len(view.players))]
        return "\n".join(_flashlights(view, _names(names, seats)))
    raise InvalidValue(f"{quoted(view)} is no view: game.view(state, seat) makes one")


def _names(names: Sequence[str] | None, seats: Sequence[str]) -> list[str]:
    if names is not None and len(names) != len(seats):
        raise InvalidValue(f"this view needs {len(seats)} names, not {quoted(names)}")
    return [printable(name) for name in names or seats]


def _hive(view: HiveView, names: Sequence[str]) -> list[str]:
    state = view.state
    sides = [n if n == side else f"{side} ({n})" for n, side in zip(names, SIDES, strict=True)]
    status = f"turn {state.turn}, {sides[state.to_move]} to move"
    lines = [f"{view.game.type}: {view.result.sentence(sides) if view.result else status}", ""]
    lines += hive_board(view)
    lines.append("")
    for stack in view.stacks:
        if len(stack.pieces) > 1:
            lines.append(f"^ {' on '.join(reversed(stack.pieces))}")
    for side, hand in zip(SIDES, view.hands, strict=True):
        lines.append(f"{side}'s hand: {' '.join(hand) or 'empty'}")
    return lines


def hive_board(view: HiveView, marks: dict[Cell, str] | None = None) -> list[str]:
    """The hive: the last move in brackets, `^` on a stack, a dot on each empty cell around it."""
    labels: dict[Cell, str] = {}
    for stack in view.stacks:
        q, r = stack.cell
        for dq, dr in (1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1):
            labels.setdefault((q + dq, r + dr), "  .")
        labels[q, r] = _piece_label(stack.pieces, view.state.resting)
    for cell, mark in (marks or {}).items():
        under = view.state.pieces_at(cell)
        labels[cell] = f"{mark}:{under[-1]}" if under else f"({mark})".center(5)
    labels = labels or {(0, 0): "  ."}
    left = min(2 * q + r for q, r in labels)
    rows: dict[int, str] = {}
    for (q, r), label in sorted(labels.items(), key=lambda item: item[0][::-1]):
        rows[r] = rows.get(r, "").ljust((2 * q + r - left) * _HALF_CELL) + label
    return [f"  {row}".rstrip() for row in rows.values()]


def _piece_label(pieces: Sequence[Piece], resting: Sequence[Piece]) -> str:
    label = pieces[-1] + "^" * (len(pieces) > 1)
    return f"[{label}]" if pieces[-1] in resting else f" {label}"


def _flashlights(view: FlashlightsView, names: Sequence[str]) -> list[str]:
    status = view.result.sentence(names) if view.result else _awaited(view, names)
    lines = [f"Round {view.round}: {status}", ""]
    for seat, player in enumerate(view.players):
        track = "".join(
            "@" if at == player.position else "." for at in range(view.options.track + 1)
        )
        name = names[seat] if names[seat] == f"Seat {seat}" else f"Seat {seat}, {names[seat]}"
        facts = [f"start {track} home", f"flashlight {_tokens(player.flashlight)}"]
        if aimed := [beam.token for beam in view.beams if beam.at == seat]:
            facts.append(f"aimed at with {_tokens(aimed)}")
        title = name + " (you)" * (seat == view.seat) + " FROZEN" * player.frozen
        lines += [f"{title}  |  {'  |  '.join(facts)}", *_wrapped(_row(player))]
    tokens = sum(view.field)
    return [*lines, "", f"{view.pile} tiles in the woods, {tokens} tokens in the field"]


def _awaited(view: FlashlightsView, names: Sequence[str]) -> str:
    name = names[view.turn]
    if view.target is not None:
        tiles = "1 tile" if view.left == 1 else f"{view.left} tiles"
        return f"{name} looks for {names[view.target]}, with {tiles} left to turn"
    doing = {
        FlashlightsStep.HIDE_DRAW: "draws woods tiles",
        FlashlightsStep.HIDE_CHOOSE: "chooses where to hide",
        FlashlightsStep.HIDE_MIX: "lays their row",
        FlashlightsStep.CATCH_ROLL: "rolls the die",
        FlashlightsStep.CATCH_DRAW: "catches fireflies",
        FlashlightsStep.CATCH_DISCARD: "must discard a token",
        FlashlightsStep.SHINE_AIM: "aims their fireflies",
        FlashlightsStep.SHINE_PICK: "picks whom to look for",
        FlashlightsStep.CONTEST_DRAW: "draws in the contest",
    }
    return f"{name} {doing[view.step]}"


def _tokens(tokens: Sequence[int]) -> str:
    return " ".join(f"({token})" for token in tokens) or "empty"


def _row(player: SeenPlayer) -> list[str]:
    """Face-down tiles are in brackets, and turned ones in capitals."""
    if player.row:
        return [f"{number}:{_slot(slot)}" for number, slot in enumerate(player.row)]
    return ["in hand:", *(player.woods or ["?"] * player.tiles or ["nothing"])]


def _slot(slot: Slot) -> str:
    return slot.tile.upper() if slot.face_up and slot.tile else f"[{slot.tile or '?'}]"


def _wrapped(words: Sequence[str]) -> list[str]:
    return ["    " + " ".join(words[at : at + 7]) for at in range(0, len(words), 7)]

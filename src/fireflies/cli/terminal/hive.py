"""The terminal's guide to Hive."""

import re
from collections.abc import Iterator, Sequence

import click

from fireflies.cli.terminal.guide import Guide, hanging, wrap_list
from fireflies.core.errors import InvalidValue
from fireflies.core.registry import register_for
from fireflies.hive import Bug, Cell, Choice, Hive, HiveStep, HiveView, Piece, Share
from fireflies.hive.actions import halves
from fireflies.hive.firefly.registry import words_for
from fireflies.hive.notation import read_piece
from fireflies.hive.words import GOAL, LESSONS, verb_for
from fireflies.render.hive.selection import OWN_WAYS, sends_by
from fireflies.render.hive.text import board_lines

_RULES = """On your turn, place a piece where it touches only your own colour, or move one.
Place your Queen by your fourth turn; until it is down, nothing of yours moves.
The hive must stay in one piece, and nothing slides through too narrow a gap."""

_NOTATION = r"""A move is a piece, then a neighbour with a mark on the side where it lands:
      wA1 \bQ   wA1 bQ/       The first move is the piece alone: wS1
  wA1 -bQ    bQ    wA1 bQ-    On top of a piece: wB1 bQ
      wA1 /bQ   wA1 bQ\       A shared move: wF1 wQ/ & wF2 -bA1
Or type a piece, such as wA1, to see its moves, and then the number of one.
wA1 is White's first Ant. On the board [wA1] moved last, and wB1^ tops a stack.
Type position for the board in one line, which other commands take."""

_PIECE = re.compile(r"\b[wb][QSBGAMLPF][123]?\b")


@register_for(Hive)
class HiveGuide(Guide[HiveView]):
    """Shows a piece's moves on the board with numbers, and takes a move by its number."""

    game: Hive
    _numbered: tuple[str, ...] = ()  # the moves that were last shown, in this turn

    def introduction(self) -> str:
        return str(GOAL)

    def rules(self) -> str:
        lessons: dict[Bug, object] = {
            bug: text for bug, text in LESSONS.items() if bug in f"QSBGA{self.game.expansions}"
        }
        if self.game.firefly is not None:
            lessons[Bug.FIREFLY] = words_for(self.game.firefly).lesson
        bugs = (hanging(f"  {bug} {bug.noun:<12}", text) for bug, text in lessons.items())
        return "\n".join([self.introduction(), _RULES, *bugs])

    def notation(self) -> str:
        return _NOTATION

    def colourize(self, text: str) -> str:
        return _PIECE.sub(_colour_piece, text)

    def turn_prompt(self, view: HiveView, actions: Sequence[str]) -> str:
        self._numbered = ()
        if not view.stacks:
            return wrap_list("Type a piece to place:", actions)
        if list(actions) == ["pass"]:
            return "You have no move: type pass."
        title = "Your Queen is due." if view.step is HiveStep.QUEEN else ""
        pieces = {move.piece for action in view.legal_actions for move in halves(action)}
        pieces |= {way.by for choice in view.choices() for way in choice.ways}
        return wrap_list(
            f"{title} Type a piece to see its moves:", (p for p in Piece if p in pieces)
        )

    def list_moves(self, view: HiveView, actions: Sequence[str], argument: str = "") -> str:
        if argument:
            return "\n".join(self._number_moves(view, read_piece(argument)))
        pieces = dict.fromkeys(text.split()[0] for text in actions)
        return "\n".join(wrap_list("", (t for t in actions if t.split()[0] == p)) for p in pieces)

    def run_command(self, view: HiveView, line: str) -> str | None:
        if line == "position":
            return self.game.position(view.state)
        is_piece = view.stacks and " " not in line and line != "pass"
        return self.list_moves(view, (), line) if is_piece else None

    def action_for_number(self, number: int, actions: Sequence[str]) -> str:
        if not 1 <= number <= len(self._numbered):
            raise InvalidValue(f"No move has the number {number}: type a piece to number its moves")
        return self._numbered[number - 1]

    def _number_moves(self, view: HiveView, piece: Piece) -> Iterator[str]:
        """The lines that show a piece's moves, whose numbers can then be typed."""
        groups = _group_moves(view, piece)
        self._numbered = tuple(choice.text for group in groups.values() for choice in group)
        if not groups:
            if refusal := view.why_idle(piece):
                raise refusal
            yield f"{piece} has nowhere to go."
            return
        only_own_moves = list(groups) == [f"{piece} moves:"]
        number = 1
        for title, group in groups.items():
            numbered = list(enumerate(group, number))
            number += len(group)
            yield ""
            if marks := _numbers_by_cell(numbered):
                yield from (*board_lines(view, marks), "")
            items = (f"{n}={choice.text}" for n, choice in numbered)
            yield wrap_list("Type a number:" if only_own_moves else title, items)
        if not only_own_moves:
            yield "Type a number."


def _group_moves(view: HiveView, piece: Piece) -> dict[str, list[Choice]]:
    """The moves that involve a piece, by title: its own, shared, sent by others, and sending."""
    groups: dict[str, list[Choice]] = {f"{piece} moves:": []}  # which comes first
    for choice in view.choices(piece):
        if isinstance(choice.action, Share):
            title = f"{piece} shares its move:"
        elif any(way.kind in OWN_WAYS for way in choice.ways):
            title = f"{piece} moves:"
        else:
            title = f"{choice.ways[0].by} {verb_for(choice.ways[0].kind):s} {piece}:"
        groups.setdefault(title, []).append(choice)
    for send in sends_by(view, piece):
        title = f"{piece} stays, and {verb_for(send.kind):s} a piece:"
        groups.setdefault(title, []).append(send.choice)
    return {title: group for title, group in groups.items() if group}


def _numbers_by_cell(numbered: Sequence[tuple[int, Choice]]) -> dict[Cell, str]:
    """Each move's number, by the cell that it ends on. Empty if two moves end on one cell."""
    ends = [(move.to, str(n)) for n, choice in numbered for move in halves(choice.action)]
    return dict(ends) if len(dict(ends)) == len(ends) else {}


def _colour_piece(found: re.Match[str]) -> str:
    return click.style(found[0], fg="yellow" if found[0][0] == "w" else "cyan", bold=True)

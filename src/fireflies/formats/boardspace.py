"""BoardSpace's commands, which record clicks and not plies: a turn is what stands at `Done`."""

import re
from typing import NamedTuple

from fireflies.core.errors import UnreadableRecord, UnsupportedRecord, quoted
from fireflies.core.game import Result
from fireflies.formats.renumbering import Renumbering
from fireflies.formats.transcript import Transcript
from fireflies.hive import Cell, Move, Piece
from fireflies.hive.actions import PASS
from fireflies.hive.notation import piece_named

_NAME = r"(?P<name>[wb]?[qsbgamlpf]\d?)"
_CELL = r"(?P<column>[a-z]|\d{1,6}[az]) (?P<row>-?\d{1,6})"
_HINT = r"(?: [^\[;]*)?"  # the move in words, which is often wrong; the cell is the truth
_ARGUMENTS = {
    "pick": re.compile(rf"(?P<colour>[wb]) \d+ {_NAME}"),
    "pickb": re.compile(rf"{_CELL}(?: {_NAME})?"),
    "dropb": re.compile(rf"{_NAME} {_CELL}{_HINT}"),
    "move": re.compile(rf"(?P<colour>[wb]) {_NAME} {_CELL}{_HINT}"),
    "start": re.compile(r"p(?P<player>[01])"),
    "drop": re.compile(r"[^\[;]*"),
}
_OLD_BOARD = 26  # columns, and rows
_NOTHING = re.compile("")
_ALIASES = {"pdropb": "dropb", "pmove": "move", "nullmove": "passdone", "pmovedone": "movedone"}
_TALK = ("resign", "offerdraw", "acceptdraw", "declinedraw")  # the same again takes one back
_IDLE = ("reset", "pleaseundo", "dontundo")
_UNSUPPORTED = ("swap", "playwhite", "playblack", "undo", "allowundo")
_VERBS = {*_ARGUMENTS, *_TALK, *_IDLE, "done", "pass", "edit", "winontime", "loseontime"}


class _Draft(NamedTuple):
    """A turn before its `Done`: a piece put down or, with none, a pass."""

    line: int
    player: int
    piece: str = ""
    cell: Cell = (0, 0)


class Table:
    """Follows the commands of one game, and adds each finished turn to a transcript.

    Attributes:
        first: The player who moves first, and so is White to us.
    """

    def __init__(self, told: Transcript) -> None:
        self.first = 0
        self._told = told
        self._names = Renumbering(told)
        self._cells: dict[str, Cell] = {}  # of the pieces on the board, all in the record's terms
        self._origin: Cell = (0, 0)
        self._colours = "wb"  # what the record calls our White and our Black
        self._held: str | None = None  # the colour of the piece in hand, which old records omit
        self._draft: _Draft | None = None
        self._talk: tuple[int, str] | None = None
        self._editing = self._muddled = False

    def obey(self, line: int, player: int, command: str) -> None:
        """Follow one command, such as `7 dropb wQ O 13 wS1-`."""
        words = command.lower().split()
        verb, *rest = (words[1:] if words and words[0].isdigit() else words) or [""]
        verb = _ALIASES.get(verb, verb)
        if verb in _UNSUPPORTED:
            raise UnsupportedRecord(
                f"BoardSpace's {verb} is not part of the game that we play", line
            )
        ends_turn = verb in ("movedone", "passdone")
        verb = verb.removesuffix("done") if ends_turn else verb
        given = verb in _VERBS and _ARGUMENTS.get(verb, _NOTHING).fullmatch(" ".join(rest))
        if not given:
            raise UnreadableRecord(f"{quoted(command)} is no command of BoardSpace's Hive", line)
        if verb in ("pick", "pickb", "dropb", "move", "drop", "pass"):
            self._handle(line, player, verb, given.groupdict())
        elif verb == "start":
            self.first = self.first if self._told.turns else int(given["player"])
            self._editing = False
        elif verb == "edit":
            self._editing = True
        elif verb in _TALK:
            self._talk = None if self._talk == (player, verb) else (player, verb)
        elif verb.endswith("ontime"):
            self._end("timeout", player if verb == "winontime" else 1 - player)
        if ends_turn or verb == "done":
            self._done(line, player)

    def finish(self) -> None:
        """The record has no more commands."""
        if self._draft:
            self._told.note(self._draft.line, "this move was left out: no Done confirms it")
        self._settle_talk()

    def _handle(self, line: int, player: int, verb: str, given: dict[str, str]) -> None:
        """A command that touches the pieces."""
        if self._editing:
            raise UnsupportedRecord("the board was edited, so this is no game from the start", line)
        cell = self._unwrapped(_cell(given["column"], given["row"])) if "row" in given else (0, 0)
        if (draft := self._draft) and draft.player != player:
            self._told.note(draft.line, "no Done confirms this move, but the game went on from it")
            self._commit(draft)
        elif draft and draft.piece and verb != "pick" and (verb, cell) != ("pickb", draft.cell):
            self._told.note(draft.line, "this move was left out: another was made before Done")
        self._draft = self._talk = None
        if verb == "pick":
            self._held = given["colour"]
        elif verb == "pickb":
            there = [piece for piece, at in self._cells.items() if at == cell]
            self._held = there[-1][0] if there else self._held
            self._held = draft.piece[:1] if draft and draft.cell == cell else self._held
        elif verb == "pass":
            self._draft = _Draft(line, player)
        elif verb != "drop":
            name = given["name"]
            if name[1:2].isdigit() or len(name) == 1:
                name = (given.get("colour") or self._held or "wb"[player]) + name
            piece = piece_named(name) or name
            if self._cells.get(piece) != cell:  # or it was only put back
                self._draft = _Draft(line, player, piece, cell)

    def _unwrapped(self, cell: Cell) -> Cell:
        """The old board's edges are joined: a cell that is off the hive may touch it that way."""
        (q, r), half, across = cell, _OLD_BOARD // 2, cell
        for near_q, near_r in reversed(self._cells.values()):
            dq, dr = (
                (q - near_q + half) % _OLD_BOARD - half,
                (r - near_r + half) % _OLD_BOARD - half,
            )
            if -1 <= dq <= 1 and -1 <= dr <= 1 and dq * dr != 1:
                if (near_q + dq, near_r + dr) == cell:
                    return cell
                across = near_q + dq, near_r + dr
        return across

    def _done(self, line: int, player: int) -> None:
        told = self._told
        if self._draft and self._talk == (self._draft.player, "resign"):
            told.note(self._draft.line, "this move was left out: its player resigned instead")
            self._draft = None
        if self._draft:
            self._commit(self._draft)
        elif not (self._talk or told.ending or self._editing):
            if self._seat(player) == len(told.turns) % 2:
                told.add(line, None)
            else:
                told.note(line, "this Done was passed over: it is the other player's turn")
        self._settle_talk()
        self._held = None

    def _commit(self, draft: _Draft) -> None:
        line, player, name, (q, r) = draft
        told, self._draft = self._told, None
        if not told.turns and name.startswith("b") and player == self.first:
            self._colours = "bw"
            told.note(line, "the black pieces moved first, so the colours are exchanged")
        if self._seat(player) != len(told.turns) % 2 and not self._muddled:
            self._muddled = True
            told.note(line, f"P{player} makes this move, but it is P{1 - player}'s turn")
        if not name:
            told.add(line, PASS)
            return
        if not self._cells:
            self._origin = q, r
        self._cells.pop(name, None)  # so that the last on a cell is its top
        self._cells[name] = q, r
        ours = "wb"[self._colours.index(name[0])] + name[1:].upper()
        piece: Piece | None = piece_named(ours)
        to = q - self._origin[0], r - self._origin[1]
        told.add(line, Move(self._names.played(piece, line), to) if piece else ours)

    def _settle_talk(self) -> None:
        (player, verb), self._talk = self._talk or (0, ""), None
        if verb == "resign":
            self._end("resignation", 1 - player)
        elif verb == "acceptdraw":
            self._end("agreement", None)
        elif verb:
            self._told.extras.add("draw offers")

    def _end(self, reason: str, winner: int | None) -> None:
        if not self._told.ending:
            self._told.ending = Result(() if winner is None else (self._seat(winner),), reason)
            self._told.ended_after = len(self._told.turns)

    def _seat(self, player: int) -> int:
        return player ^ self.first


def _cell(column: str, row: str) -> Cell:
    """Columns run east and rows north-west. West of A comes 1A, and east of Z comes 1Z."""
    beyond = int(column[:-1] or 0)
    return ord(column[-1]) + (beyond if column[-1] == "z" else -beyond), -int(row)

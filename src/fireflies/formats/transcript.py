"""What another program's record of Hive says, before any of it is checked.

The readers of PGN, SGF and game strings each cut a file into `Excerpt`s, one a game, and parse an
excerpt into a `Transcript`. This file also has the words and patterns that those formats share.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from attrs import Factory, define

from fireflies.core.errors import UnreadableRecord, quoted
from fireflies.core.events import Result
from fireflies.formats.timeline import Annotation, as_marks
from fireflies.hive import HiveAction, Setup
from fireflies.log import Finding, limits

WINNERS = {"WhiteWins": (0,), "BlackWins": (1,), "Draw": ()}
"""UHP's words for a game that is over, with the seats that won."""

STATUSES = {status.lower(): status for status in ("NotStarted", "InProgress", *WINNERS)}
"""All of UHP's words for a game's status, by their lower case."""

AGREED_DRAW = Result((), "agreement")

REMARK = re.compile(r"\s*(?:#|//|```|$)")
"""Matches a line that is blank, a remark or a Markdown fence, in every format."""

PIECE = r"[wb][QSBGAMLPF]\d?(?![^\WÂâ])"  # those two may begin a sign: see `SIGN`
PIECES = re.compile(PIECE, re.IGNORECASE)

DRAW_WORDS = (
    r"(?:offer|accept|decline|reject|refuse)s?[-_ ]?draw"
    r"|draw[-_ ]?(?:offer|accept|decline|reject|refuse|agree)(?:ed|d)?"
)
"""The words for an offer of a draw and for its answers, which are no plies."""

USUAL_TAGS = ("Date", "Event", "Site", "Round")
"""The tags that a record's metadata has in lower case. Other tags keep their spelling."""


def status_of(result: Result | None) -> str | None:
    """UHP's word for how a game of Hive ended, if it has one."""
    if result is None or result.reason == "abandonment":
        return None
    winners = set(result.winners)
    return next((word for word, seats in WINNERS.items() if set(seats) == winners), None)


class Excerpt(NamedTuple):
    """One game's part of a file.

    Attributes:
        line: The line of the file on which it starts.
        text: The game.
        notes: What was passed over around it, such as a title.
        columns: If it stands in a table, the other cells of its row, each with its heading.
    """

    line: int
    text: str
    notes: tuple[Finding, ...] = ()
    columns: tuple[tuple[str, str], ...] = ()


@define
class Commentary:
    """What a parser has gathered so far about one move, or about the whole game."""

    comments: list[str] = Factory(list)
    comments_before: list[str] = Factory(list)
    marks: list[str] = Factory(list)
    clock: float | None = None
    side_lines: list[list["Turn"]] = Factory(list)  # each is played instead of the move

    def annotation(self) -> Annotation:
        """The same, with the comments joined, and without the side lines."""
        comment, comment_before = "\n".join(self.comments), "\n".join(self.comments_before)
        return Annotation(comment, comment_before, as_marks(self.marks), self.clock)


class Turn(NamedTuple):
    """One ply of a record.

    Attributes:
        line: Its line in the file.
        action: The move, as text or as an action. `None` is a pass that the record only implies.
        spelling: The move as the record spells it.
        commentary: What is said of it, if anything is.
    """

    line: int
    action: str | HiveAction | None
    spelling: str
    commentary: Commentary | None = None


def last_commentary(turns: list[Turn], otherwise: Commentary) -> Commentary:
    """The commentary to add to: that of the last turn, which is given one if it has none."""
    if not turns:
        return otherwise
    commentary = turns[-1].commentary
    if commentary is None:
        commentary = Commentary()
        turns[-1] = turns[-1]._replace(commentary=commentary)
    return commentary


class Claim(NamedTuple):
    """What a line of a record says of the outcome, in UHP's words."""

    line: int
    status: str


@define
class Transcript:
    """A game of Hive as its record tells it.

    Attributes:
        format: `"uhp"`, `"pgn"` or `"sgf"`.
        line: The line that gives the type, or else the game's first.
        type: The game type, such as `Base+MLP`.
        setup: The starting position, unless that is the empty board.
        turns: The main line.
        commentary: What is said of the whole game.
        players: White's and Black's names.
        meta: Other tags or columns.
        claims: Each statement of the outcome.
        claims_board_status: Whether the claims are about the board, as a game string's are, and
            not about the match, which may also end by resignation or on time.
        ending: How the game ended off the board, if the record tells.
        ended_after: How many plies came before that ending, if the record tells.
        resigned_in_turn: Whether that ending is the word "resigns" in place of a move, so that
            only the count of plies tells who resigned.
        notes: What was forgiven.
        miscounts: The notes that rest on a count of plies, each with the turns before it.
        extras: What the file holds and a `Record` does not, in words, such as "draw offers".
        side_plies: How many plies the side lines hold.
    """

    format: str
    line: int
    type: str = ""
    setup: Setup | None = None
    turns: list[Turn] = Factory(list)
    commentary: Commentary = Factory(Commentary)
    players: tuple[str | None, str | None] = (None, None)
    meta: dict[str, str] = Factory(dict)
    claims: list[Claim] = Factory(list)
    claims_board_status: bool = False
    ending: Result | None = None
    ended_after: int | None = None
    resigned_in_turn: bool = False
    notes: list[Finding] = Factory(list)
    miscounts: dict[Finding, int] = Factory(dict)
    extras: set[str] = Factory(set)
    side_plies: int = 0

    @property
    def all_claims(self) -> list[Claim]:
        """Each statement of the outcome, with the one that the word "resigns" makes."""
        status = status_of(self.ending) if self.resigned_in_turn else None
        return [*self.claims, Claim(self.line, status)] if status else self.claims

    @property
    def stated(self) -> str | None:
        """The stated outcome: the first that is final, if there are several."""
        words = [claim.status for claim in self.all_claims]
        return next((word for word in words if word in WINNERS), words[0] if words else None)

    def add(self, turn: Turn, side_line: list[Turn] | None = None) -> None:
        """Add a ply to the main line or to a side line, within the limit."""
        if len(self.turns) + self.side_plies >= limits.PLIES:
            raise UnreadableRecord(f"more plies than the limit of {limits.PLIES:,}", turn.line)
        (self.turns if side_line is None else side_line).append(turn)
        self.side_plies += side_line is not None

    def note(self, line: int, message: str) -> None:
        """Note a fault of form that was forgiven."""
        self.notes.append(Finding(None, line, "format", message))

    def note_miscount(self, line: int, message: str) -> None:
        """Note a move's number, a turn or a player that does not fit the turns so far."""
        self.note(line, message)
        self.miscounts[self.notes[-1]] = len(self.turns)

    def allow_for_passes(self, left_out: Sequence[int]) -> None:
        """Correct what was inferred by counting turns, given the turns before each missing pass.

        A record may or may not count a pass that it leaves out, so it has no miscount after one.
        """
        if not left_out:
            return
        self.notes = [note for note in self.notes if self.miscounts.get(note, -1) < left_out[0]]
        if self.ending and self.resigned_in_turn and len(left_out) % 2:
            self.ending = Result((1 - self.ending.winners[0],), self.ending.reason)

    def end(self, ending: Result) -> None:
        """End the game here, off the board, unless it has ended already."""
        if not self.ending:
            self.ending, self.ended_after = ending, len(self.turns)

    def resign(self) -> None:
        """End the game here with the resignation of the side to move."""
        if not self.ending:
            mover = (len(self.turns) + (self.setup.to_move if self.setup else 0)) % 2
            self.end(Result((1 - mover,), "resignation"))
            self.resigned_in_turn = True

    def add_draw_words(self, words: str) -> None:
        """Follow an offer of a draw, or its answer."""
        if re.search("accept|agree", words, re.IGNORECASE):
            self.end(AGREED_DRAW)
        else:
            self.extras.add("draw offers")

    def add_meta(self, name: str, value: str) -> None:
        """Keep a tag or a column."""
        self.meta[name.lower() if name.title() in USUAL_TAGS else name] = value

    def infer_type(self, reason: str) -> None:
        """Take the type from the pieces that are played, and note why that was needed."""
        played = " ".join(turn.spelling for turn in _every_turn(self.turns)).upper()
        names = {name[1:] for name in PIECES.findall(played)}
        bugs = {name[0] for name in names}
        letters = "".join(letter for letter in "MLPF" if letter in bugs) + "3" * ("F3" in names)
        self.type = f"Base+{letters}" if letters else "Base"
        self.note(self.line, f"{reason}; the pieces played make it {self.type}")


def _every_turn(turns: list[Turn]) -> Iterator[Turn]:
    for turn in turns:
        yield turn
        for side_line in turn.commentary.side_lines if turn.commentary else ():
            yield from _every_turn(side_line)


# Lines, and the free text around a game


class LineCounter:
    """Gives the line numbers of offsets in a text. They must be asked for in rising order."""

    def __init__(self, text: str, first: int = 1) -> None:
        self._text, self._line, self._offset = text, first, 0

    def at(self, offset: int) -> int:
        """The line of an offset."""
        self._line += self._text.count("\n", self._offset, offset)
        self._offset = offset
        return self._line


def numbered_lines(text: str, first: int = 1) -> Iterator[tuple[int, str]]:
    """Each line that is not blank, with its number."""
    lines = LineCounter(text, first)
    return ((lines.at(found.start()), found[0].rstrip()) for found in re.finditer(r"\S.*", text))


def title_note(line: int, text: str) -> Finding:
    """The note on a line of free text above a record."""
    return Finding(None, line, "format", f"passed over as a title: {quoted(text)}")


def title_notes(first: int, text: str) -> tuple[Finding, ...]:
    """The notes on some lines of free text. Raises `UnreadableRecord` past their limit."""
    found = ((n, words) for n, words in numbered_lines(text, first) if not REMARK.match(words))
    notes = tuple(title_note(*line) for line in islice(found, limits.TITLE_LINES + 1))
    if len(notes) > limits.TITLE_LINES:
        raise too_much_free_text(notes[-1].line)
    return notes


def too_much_free_text(line: int | None) -> UnreadableRecord:
    """The error for the line that passes the limit on titles."""
    return UnreadableRecord(f"more lines of free text than the limit of {limits.TITLE_LINES}", line)

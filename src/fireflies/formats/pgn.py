"""PGN for Hive, as Mzinga, hivegame.com and the converters of BoardSpace's games write it.

In order: comments, tokens, cutting a file into games (`split`), reading one game (`parse`), and
writing (`write`, `write_for_mzinga`).
"""

import contextlib
import re
import unicodedata
from collections.abc import Callable, Iterator
from decimal import Decimal
from functools import partial
from itertools import pairwise
from typing import NamedTuple
from urllib.parse import quote, unquote

from attrs import Factory, define, evolve

from fireflies.core.errors import (
    InvalidValue,
    NotationError,
    UnreadableRecord,
    UnsupportedRecord,
    printable,
    quoted,
)
from fireflies.core.events import Result
from fireflies.core.text import decode
from fireflies.formats.timeline import MARK, SIGN
from fireflies.formats.transcript import (
    AGREED_DRAW,
    DRAW_WORDS,
    PIECE,
    PIECES,
    STATUSES,
    USUAL_TAGS,
    WINNERS,
    Claim,
    Commentary,
    Excerpt,
    LineCounter,
    Transcript,
    Turn,
    last_commentary,
    status_of,
    title_note,
    too_much_free_text,
)
from fireflies.formats.tree import AnnotatedGame, Node
from fireflies.hive import Hive, Setup
from fireflies.hive.positions import read_position, write_position
from fireflies.hive.state import REPETITION
from fireflies.log import Finding, limits
from fireflies.log.canonical import as_meta
from fireflies.log.state import as_players

# In the patterns of this file, `[^\S\n]` is a space within a line. Their quantifiers are
# possessive (`*+`), so that no input makes them backtrack for long.
_TAG_START = r'\[[^\S\n]*+\w++[^\S\n]*+"'
_NUMBERED_MOVE = rf"\d++[^\S\n]*+[.)][^\S\n]*+{PIECE}"
_BESIDE = rf"(?:[-/\\][^\S\n]*+{PIECE}|{PIECE}[^\S\n]*+(?!//)[-/\\])"

SIGNATURE = _TAG_START
"""How a line of this format begins."""

WEAK_SIGNATURE = (
    rf"{_NUMBERED_MOVE}|{PIECE}(?: \.)?[^\S\n]*+\n\s*+{PIECE}[^\S\n]++[-/\\]?{PIECE}(?!.*;)"
)
"""A numbered move, or a move a line, for a game with no tags."""

_LIKE_A_GAME = re.compile(
    rf"""{_TAG_START}|"\]|\[GameType|(?<!\w)(?:{_NUMBERED_MOVE}|[wb][SBGAF]\d(?!\w)|{_BESIDE})""",
    re.IGNORECASE,
)
"""Enough of a tag or a move that a damaged game is never taken for free text."""

_RESULTS = STATUSES | {"1-0": "WhiteWins", "0-1": "BlackWins", "1/2-1/2": "Draw", "½-½": "Draw"}
# All other tags are metadata.
_RESERVED_TAGS = ("gametype", "white", "black", "result", "fen", "setuplastmove")
_UNKNOWN_VALUES = ("", "?", "*", "????.??.??")
_TERMINATIONS = {
    **dict.fromkeys(("resignation", "resign", "resigned"), "resignation"),
    **dict.fromkeys(("timeout", "time forfeit", "time"), "timeout"),
    **dict.fromkeys(("abandonment", "abandoned"), "abandonment"),
    **{reason: reason for reason in ("agreement", "adjudication", "repetition")},
}


# Comments
#
# The standard ends a comment at its first closing brace. Mzinga writes a comment's own braces as
# they are, and ends it at the brace that ends a line. What follows a brace tells the two apart.

_INNER_END = r"\}(?![^\S\n]*+$)"
_INNER_PAIR = rf"\{{(?:[^{{}}]++|\{{[^{{}}]*+{_INNER_END})*+{_INNER_END}"
_BALANCED = re.compile(rf"\{{(?:[^{{}}]++|{_INNER_PAIR})*+\}}", re.MULTILINE)
# A comment that is left open stops at the next tag, so that it cannot swallow the next game.
_TO_A_BRACE_OR_TAG = re.compile(rf"\{{(?:[^}}\n]++|\n(?![^\S\n]*+{_TAG_START}))*+\}}?")

_MOVE_OR_TAG = rf"\d++[^\S\n]*+[.):]|{PIECE}|pass\b|{_TAG_START}"
_TOKEN_AHEAD = re.compile(rf"\s*+(?:{_MOVE_OR_TAG}|[(){{;%#$]|//|\Z)", re.IGNORECASE)
_PROSE = rf"(?:[^{{}}\n]++|\n(?![^\S\n]*+(?:{_MOVE_OR_TAG}|[;%#])))*+"
_PROSE_TO_A_BRACE = re.compile(
    rf"{_PROSE}(?:\{{[^{{}}\n]*+{_INNER_END}{_PROSE}){{0,16}}+\}}", re.IGNORECASE | re.MULTILINE
)
_PLAIN_TEXT_TO_THE_LAST_BRACE = re.compile(r"[^{};\n]*+\}(?=[^\S\n]*+$)", re.MULTILINE)
_ANY_TEXT_TO_THE_LAST_BRACE = re.compile(
    rf"(?![^\S\n]*+(?:[!?*\d]|{SIGN}|resign|{DRAW_WORDS}|(?:{'|'.join(STATUSES)})\b))"
    r".*\}(?=[^\S\n]*+$)",
    re.IGNORECASE | re.MULTILINE,
)
_INDENT = re.compile(r"\n[^\S\n]*+\Z")

_CLOCK = re.compile(r"\[%clk\s++(?:(\d{1,6}):)?(\d{1,6}):(\d\d?(?:\.\d{1,9})?)\s*+\] ?")
_ESCAPED = "[%escaped] "
_NEEDS_ESCAPE = re.compile(r"[%{}\[]|^\s|\s\Z|[^ -~]")
_BRACE_ENDS_A_LINE = re.compile(r"\}[^\S\n]*+\n")


def comment_end(text: str, start: int) -> int:
    """The offset after the comment that opens at `start`, whether or not a brace closes it."""
    found = _BALANCED.match(text, start) or _TO_A_BRACE_OR_TAG.match(text, start)
    assert found
    end = found.end()
    # Mzinga's comments begin a line.
    begins_a_line = not start or _INDENT.search(text, max(start - 80, 0), start)
    while text[end - 1] == "}":
        if _TOKEN_AHEAD.match(text, end):
            more = _PLAIN_TEXT_TO_THE_LAST_BRACE.match(text, end) if begins_a_line else None
        else:
            more = _PROSE_TO_A_BRACE.match(text, end)
            if begins_a_line and not more:
                more = _ANY_TEXT_TO_THE_LAST_BRACE.match(text, end)
        if not more:
            break
        end = more.end()
    return end


def _read_comment(inside: str) -> tuple[str, float | None]:
    """The words that stand between a comment's braces, and the seconds of its `[%clk]`."""
    seconds = None
    if clock := _CLOCK.search(inside):
        hours, minutes, rest = clock.groups("0")
        seconds = round(3600 * int(hours) + 60 * int(minutes) + float(rest), 6)
        inside = inside[: clock.start()] + inside[clock.end() :]
    return _unescaped(inside.strip()), seconds


def _escaped(words: str, only_ascii: bool) -> str:
    """A comment or a tag's value with percent escapes, for one that would not read back."""

    def escape(found: re.Match[str]) -> str:
        harmless = not (only_ascii or found[0].isascii()) and found[0].isprintable()
        return found[0] if harmless else quote(found[0], errors="surrogatepass")

    return _ESCAPED + _NEEDS_ESCAPE.sub(escape, words)


def _unescaped(words: str) -> str:
    if words.startswith(_ESCAPED):
        with contextlib.suppress(UnicodeDecodeError):  # then the escapes are not ours
            return unquote(words.removeprefix(_ESCAPED), errors="surrogatepass")
    return words


def _write_comment(words: str, seconds: float | None, only_ascii: bool) -> str:
    """A comment that reads back the same if it ends a line. Words are escaped only if need be."""
    if not _reads_back(words) or (only_ascii and not words.isascii()):
        words = _escaped(words, only_ascii)
    return f"{{{' '.join(filter(None, (_write_clock(seconds), words)))}}}"


def _write_clock(seconds: float | None) -> str:
    if seconds is None:
        return ""
    minutes, rest = divmod(Decimal(f"{seconds:.6f}"), 60)
    fraction = f"{rest:09.6f}".rstrip("0").removesuffix(".")
    return f"[%clk {minutes // 60}:{minutes % 60:02}:{fraction}]"


def _reads_back(words: str) -> bool:
    comment = f"{{{words}}}"
    return (
        re.sub("[\n\t\u00a0\u200c\u200d\u3000]", "", words).isprintable()
        and not _BRACE_ENDS_A_LINE.search(words)
        and comment_end(comment, 0) == len(comment)
        and _read_comment(words) == (words, None)
    )


# Tokens. Both `split` and `parse` go by them, so that the two agree on where a comment ends.

_PLACE = rf"(?:{_BESIDE}|{PIECE}\.?)"
_WORD_END = rf"(?=[!?]{{0,2}}(?:{SIGN}){{0,2}}(?![^\s{{}}()\[;,$]))"


class _Token(NamedTuple):
    """One word of PGN. A tag has a name beside its value, and a comment's value is its inside."""

    kind: str
    start: int
    end: int
    value: str
    name: str = ""


def _token_pattern(move: str) -> re.Pattern[str]:
    """The pattern of one token. The name of the group that matches is its kind."""
    return re.compile(
        rf"""[\s,]*+(?:(?P<tag>\[[^\S\n]*+(?P<name>\w++)[^\S\n]*+
                "(?P<value>(?:[^"\\\n]|\\.)*+(?="[^\S\n]*+\])|[^\[\n]*(?="[^\S\n]*+\]))"[^\S\n]*+\])
        |(?P<result>(?:{"|".join(_RESULTS)}|\*)(?=[^\S\n]*+(?:$|[{{\[;\#)])))
        |(?P<number>\d{{1,9}})[^\S\n]*+(?:\.++|[):])
        |(?P<move>pass|{move}){_WORD_END}
        |(?P<comment>\{{)
        |(?P<line_comment>;.*+)
        |(?P<remark>(?:[%\#]|//|```).*+)
        |(?P<mark>{MARK}|(?-i:{SIGN}){_WORD_END})
        |(?P<resign>resigns?){_WORD_END}
        |(?P<draw_words>(?:{DRAW_WORDS}){_WORD_END}|\(=\))
        |(?P<open>\()
        |(?P<close>\))
        |(?P<other>\S[^(){{\n]*+))""",
        re.IGNORECASE | re.MULTILINE | re.VERBOSE,
    )


_TOKEN = _token_pattern(rf"{PIECE}(?:[\s,]++{_PLACE}(?:\s*+&\s*+{PIECE}\s++{_PLACE})?)?")
# The first piece stands alone, so a bare name after it is the next ply's.
_TOKEN_ON_AN_EMPTY_BOARD = _token_pattern(rf"{PIECE}(?:[^\S\n]++{_BESIDE}|[^\S\n]*+\.)?")


def _token_at(text: str, offset: int, empty_board: bool = False) -> _Token | None:
    """The next token, or `None` at the end of the text."""
    found = (_TOKEN_ON_AN_EMPTY_BOARD if empty_board else _TOKEN).match(text, offset)
    if not found:
        return None
    kind = found.lastgroup or ""
    start = found.start(kind)
    if kind == "tag":
        return _Token(kind, start, found.end(), found["value"], found["name"])
    if kind == "comment":
        end = comment_end(text, start)
        closed = text[end - 1] == "}"
        return _Token(kind if closed else "unclosed", start, end, text[start + 1 : end - 1])
    return _Token(kind, start, found.end(), found[kind])


# Cutting a file into games


def split(text: str) -> Iterator[Excerpt]:
    """Each game. The next begins with a tag after moves, a tag given again, or a first move."""
    lines = LineCounter(text)
    start, comments, notes = _preamble(text, lines)
    for begin, end in pairwise(_game_boundaries(text, start)):
        if begin < end:
            # The comments above the first game are its own, but must not shift its line numbers.
            line = lines.at(begin) - comments.count("\n")
            yield Excerpt(line, comments + text[begin:end], notes)
            comments, notes = "", ()


def _preamble(text: str, lines: LineCounter) -> tuple[int, str, tuple[Finding, ...]]:
    """Where the first game starts, with the comments above it and the notes on its titles."""
    offset, comments, notes = 0, list[str](), list[Finding]()
    while token := _token_at(text, offset):
        offset = token.end
        if token.kind == "comment":
            comments.append(f"{text[token.start : offset]}\n")
        elif token.kind not in ("remark", "line_comment", "unclosed"):
            line_end = text.find("\n", token.start)
            words = text[token.start : line_end if line_end >= 0 else None]
            is_one_move = token.kind == "move" and words.strip() == token.value
            if is_one_move or _LIKE_A_GAME.search(words):
                return token.start, "".join(comments), tuple(notes)
            offset = token.start + len(words)
            notes.append(title_note(lines.at(token.start), words.rstrip()))
            if len(notes) > limits.TITLE_LINES:
                raise too_much_free_text(notes[-1].line)
    return len(text), "", ()


def _game_boundaries(text: str, offset: int) -> Iterator[int]:
    """The offset of each game from the first on, and then the end of the text."""
    yield offset
    tags: dict[str, _Token] = {}
    moved = ended = False
    while token := _token_at(text, offset):
        kind, offset = token.kind, token.end
        is_first_number = kind == "number" and int(token.value) == 1
        if (kind == "tag" and (moved or ended)) or (ended and is_first_number):
            yield token.start
            tags, moved, ended = {}, False, False
        if kind == "tag":
            name = token.name.lower()
            if name in tags:
                start = _start_after_an_empty_game(text, tags, token)
                yield start
                tags = {key: tag for key, tag in tags.items() if tag.start >= start}
            tags[name] = token
        elif kind in ("number", "move"):
            moved = True
        elif kind in ("result", "open", "close"):  # a bracket makes it a side line's result
            ended = kind == "result"
    yield len(text)


def _start_after_an_empty_game(text: str, tags: dict[str, _Token], again: _Token) -> int:
    """Where the next game begins when a tag comes again: at the widest gap since it first came."""
    first = tags[again.name.lower()]
    since = [*(tag for tag in tags.values() if tag.start >= first.start), again]
    gaps = ((max(text.count("\n", a.end, b.start), 1), b.start) for a, b in pairwise(since))
    return max(gaps)[1]


# Reading one game

_CELL = re.compile(r"(-?\d{1,9})\.(-?\d{1,9})")
_MOVE_IN_A_COMMENT = re.compile(rf";\s*+(?:{_NUMBERED_MOVE}|{PIECE}\s++{_BESIDE})", re.IGNORECASE)


def parse(excerpt: Excerpt) -> Transcript:
    """What one game of PGN says."""
    return _Parser(excerpt).parse()


@define
class _OpenLine:
    """The main line, or a side line whose bracket is not yet closed.

    Attributes:
        turns: Its moves so far.
        line: The line of the file on which it began.
        plies_before: How many plies lead to its first move.
        pending: What has been said of a move that is yet to come.
        strays: Free text with its lines, which is harmless unless a move follows it.
    """

    turns: list[Turn]
    line: int = 0
    plies_before: int = 0
    pending: Commentary | None = None
    strays: list[tuple[int, str]] = Factory(list)

    def next_commentary(self) -> Commentary:
        """The commentary of the move that is yet to come."""
        self.pending = self.pending or Commentary()
        return self.pending


class _Numbering(NamedTuple):
    """A way to number moves: by ply or by pair, as if some plies had come before the first."""

    plies_per_number: int
    plies_before: int

    def number_after(self, plies: int) -> int:
        """The number of the move that follows so many of the record's plies."""
        return (self.plies_before + plies) // self.plies_per_number + 1


def _numberings(setup: Setup | None, first_number: int) -> set[_Numbering]:
    """The ways to number a game's moves: from 1, or on from the turn of its set-up."""
    from_one = {_Numbering(1, 0), _Numbering(2, 0)}
    if not setup:
        return from_one
    # Where a set-up does not say which turn it is, the first number does.
    ply = 2 * ((setup.turn or first_number) - 1) + setup.to_move
    by_ply = _Numbering(1, ply if setup.turn else first_number - 1)
    return {*from_one, _Numbering(2, setup.to_move), _Numbering(2, ply), by_ply}


class _Parser:
    """Reads one game, token by token."""

    def __init__(self, excerpt: Excerpt) -> None:
        self._text, self._lines = excerpt.text, LineCounter(excerpt.text, excerpt.line)
        self._offset = 0
        self._transcript = Transcript("pgn", excerpt.line)
        self._tags: dict[str, str] = {}
        self._number: tuple[int, int] | None = None  # and its line, while its move is awaited
        self._numberings: set[_Numbering] | None = None  # those that the numbers so far fit
        self._numbered_words = 0  # the offers and answers that took a number, and are no plies
        self._noted_bracketed_text = False
        self._main = self._current = _OpenLine(self._transcript.turns)
        self._enclosing: list[_OpenLine] = []  # the lines that the current one is within

    def parse(self) -> Transcript:
        transcript = self._transcript
        while token := _token_at(self._text, self._offset, self._board_is_empty()):
            self._offset = token.end
            self._take(token, self._lines.at(token.start))
        if self._enclosing:
            outermost = [*self._enclosing, self._current][1]
            raise UnreadableRecord("a variation is never closed with )", outermost.line)
        if self._number:
            number, line = self._number
            transcript.note(line, f"the record stops before its move {number}")
        self._skip_strays()
        self._finish_line(self._main)
        if not transcript.type:
            self._infer_type()
        if transcript.setup and (last_move := self._tags.get("setuplastmove")):
            transcript.setup = _with_last_move(transcript.setup, last_move, transcript.line)
        transcript.players = (self._tags.get("white"), self._tags.get("black"))
        self._read_termination()
        return transcript

    def _take(self, token: _Token, line: int) -> None:
        transcript, value = self._transcript, token.value
        match token.kind:
            case "move":
                self._move(self._whole_move(token), line)
            case "number":
                self._move_number(int(value), line)
            case "tag":
                value = re.sub(r'\\(["\\])', r"\1", value).strip()
                self._tag(token.name, _unescaped(value), line)
            case "comment":
                self._comment(value)
            case "line_comment":
                if _MOVE_IN_A_COMMENT.match(value):
                    message = f"a semicolon begins a comment, so {quoted(value)} is no move"
                    transcript.note(line, message)
                self._comment(value.lstrip(";"))
            case "unclosed":
                raise UnreadableRecord("a comment is never closed with }", line)
            case "remark":
                transcript.extras.add("remarks after #, // or %")
            case "mark":
                self._commentary().marks.append(value)
            case "open":
                self._open_side_line(line)
            case "close":
                self._close_side_line(line)
            case "other":
                self._free_text(value.strip(), line)
            case _ if self._enclosing:  # how a side line ends is kept only as a comment
                self._number = None
                self._comment(value if value != "*" else "")
            case "result":
                self._result(value, line)
            case _:
                self._resignation_or_draw(token)

    # Moves

    def _board_is_empty(self) -> bool:
        return not (self._current.turns or self._current.plies_before or self._transcript.setup)

    def _whole_move(self, token: _Token) -> str:
        """A move's text. Only a first move is a piece alone: any other takes its garbled place."""
        if PIECES.fullmatch(token.value) and not self._board_is_empty():
            rest = _token_at(self._text, token.end)
            if rest and _is_garbled_place(rest, self._text[token.end : rest.start]):
                self._offset = rest.end
                return f"{token.value} {rest.value}"
        return token.value.removesuffix(".").replace(",", " ")

    def _move(self, text: str, line: int) -> None:
        transcript, current = self._transcript, self._current
        if current.strays:
            if current.turns:  # text among the moves is a garbled move, for the referee to refuse
                stray_line, stray = current.strays[0]
                transcript.add(Turn(stray_line, stray, stray))
                current.strays.clear()
            self._skip_strays()
        text = " ".join(text.split())
        side_line = current.turns if self._enclosing else None
        transcript.add(Turn(line, text, text, current.pending), side_line)
        self._number = current.pending = None

    def _move_number(self, number: int, line: int) -> None:
        """Note the first number of the main line that counts neither plies nor pairs of them."""
        self._number = number, line
        if self._enclosing:
            return
        plies = len(self._transcript.turns)
        if self._numberings is None:
            self._numberings = _numberings(self._transcript.setup, number)
        counts = (plies, plies + self._numbered_words)
        fitting = {each for each in self._numberings if number in map(each.number_after, counts)}
        if self._numberings and not fitting:
            message = f"the move numbers repeat or skip: {number} is ply {plies + 1}"
            self._transcript.note_miscount(line, message)
        self._numberings = fitting

    def _resignation_or_draw(self, token: _Token) -> None:
        transcript = self._transcript
        if token.kind == "resign":
            transcript.resign()
        else:
            transcript.add_draw_words(token.value)
        self._numbered_words += self._number is not None
        self._number = None

    # Comments and side lines

    def _commentary(self) -> Commentary:
        """That of the line's last move; before any, of a side line's first move or of the game."""
        current = self._current
        if self._enclosing and not current.turns:
            return current.next_commentary()
        return last_commentary(current.turns, self._transcript.commentary)

    def _comment(self, inside: str) -> None:
        if self._number or (self._enclosing and not self._current.turns):
            commentary = self._current.next_commentary()
            comments = commentary.comments_before
        else:
            commentary = self._commentary()
            comments = commentary.comments
        words, clock = _read_comment(inside)
        if commentary.clock is None:
            commentary.clock = clock
        elif clock is not None:  # a second clock stays in the text
            words = inside.strip()
        if words:
            comments.append(words)

    def _open_side_line(self, line: int) -> None:
        if len(self._enclosing) == limits.NESTING:
            raise UnreadableRecord(f"nested deeper than the limit of {limits.NESTING}", line)
        outer, self._number = self._current, None
        self._enclosing.append(outer)
        self._current = _OpenLine([], line, outer.plies_before + max(len(outer.turns) - 1, 0))

    def _close_side_line(self, line: int) -> None:
        if not self._enclosing:
            raise UnreadableRecord("this ) closes no variation", line)
        closed, outer = self._current, self._enclosing.pop()
        self._current, self._number = outer, None
        if closed.turns:
            replaced = self._commentary() if outer.turns else outer.next_commentary()
            replaced.side_lines.append(closed.turns)
        self._finish_line(closed)

    def _finish_line(self, ended: _OpenLine) -> None:
        """Give the last move what was said of a next move that never came."""
        if pending := ended.pending:
            commentary = last_commentary(ended.turns, self._commentary())
            commentary.comments += pending.comments_before
            commentary.marks += pending.marks
            if pending.side_lines:
                message = "a side line was passed over: it stands for no move"
                self._transcript.note(pending.side_lines[0][0].line, message)

    # Free text

    def _free_text(self, text: str, line: int) -> None:
        if not self._enclosing and (text.startswith("[") or '"]' in text):
            raise UnreadableRecord(
                f'{quoted(text)} is no tag: write it like [GameType "Base+MLP"]', line
            )
        if self._number or (not self._enclosing and _LIKE_A_GAME.search(text)):
            self._move(text, line)
        elif self._enclosing:
            if not self._noted_bracketed_text:
                message = f"free text in brackets is kept as a comment: {quoted(text)}"
                self._transcript.note(line, message)
            self._noted_bracketed_text = True
            self._comment(text)
        else:
            self._main.strays.append((line, text))

    def _skip_strays(self) -> None:
        strays = self._main.strays
        if len(strays) > limits.TITLE_LINES:
            raise too_much_free_text(strays[limits.TITLE_LINES][0])
        for line, text in strays:
            self._transcript.note(line, f"passed over as free text: {quoted(text)}")
        strays.clear()

    # Tags and results

    def _tag(self, name: str, value: str, line: int) -> None:
        key, transcript = name.lower(), self._transcript
        if value in _UNKNOWN_VALUES:
            return
        self._tags[key] = value
        if key == "fen":
            self._set_up(value, line)
        elif key == "gametype" and "fen" not in self._tags:
            transcript.type, transcript.line = value, line
        elif key == "result":
            self._result(value, line)
        elif key not in _RESERVED_TAGS:
            transcript.add_meta(name, value)

    def _set_up(self, position: str, line: int) -> None:
        try:
            self._transcript.type, self._transcript.setup = read_position(position)
        except NotationError as error:
            raise UnsupportedRecord(f"the FEN tag must hold a position: {error}", line) from None
        self._transcript.line = line

    def _result(self, text: str, line: int) -> None:
        if status := _RESULTS.get(text.lower().replace(" ", "").replace("\N{EN DASH}", "-")):
            self._transcript.claims.append(Claim(line, status))
        elif text != "*":
            self._transcript.meta["result_text"] = text

    def _infer_type(self) -> None:
        turns, line = self._transcript.turns, self._transcript.line
        if not turns and not self._tags.keys() & _RESERVED_TAGS:
            raise UnreadableRecord("these tags have no GameType and no moves", line)
        if turns and not any(PIECES.search(turn.spelling) for turn in turns):
            raise UnsupportedRecord("this PGN is not of Hive: it has no GameType tag", line)
        self._transcript.infer_type("there is no GameType tag")

    def _read_termination(self) -> None:
        """Take the Termination tag for the reason of the ending, if it fits the result."""
        transcript = self._transcript
        if transcript.ending == AGREED_DRAW:
            transcript.claims.append(Claim(transcript.line, "Draw"))
        ending = _ending_of(self._tags.get("termination", ""), transcript.stated)
        if ending and not transcript.ending:
            transcript.ending = ending
            tags = transcript.meta.items()
            transcript.meta = {name: value for name, value in tags if name.lower() != "termination"}


def _ending_of(termination: str, status: str | None) -> Result | None:
    """The ending that a Termination tag gives to a game with a stated result, if the two fit."""
    reason, winners = _TERMINATIONS.get(termination.lower()), WINNERS.get(status or "")
    fits = {
        "resignation": bool(winners),
        "timeout": bool(winners),
        "abandonment": winners is None,
        "adjudication": winners is not None,
    }
    return Result(winners or (), reason) if reason and fits.get(reason, winners == ()) else None


def _with_last_move(setup: Setup, tag: str, line: int) -> Setup:
    """A set-up with the resting pieces, and the cells that they left, of a SetUpLastMove tag."""
    cells = [(int(q), int(r)) for q, r in _CELL.findall(tag)]
    try:
        return evolve(setup, resting=_CELL.sub("", tag), came_from=cells)
    except InvalidValue:
        raise UnreadableRecord(
            f"SetUpLastMove has pieces and then cells, like wB1 0.-1, not {quoted(tag)}", line
        ) from None


def _is_garbled_place(token: _Token, gap: str) -> bool:
    """Whether the token after a lone piece stands where the piece's place should."""
    if token.kind in ("mark", "remark"):
        return gap.isspace() and "\n" not in gap and not token.value.startswith("$")
    return token.kind == "other" and not token.value.startswith("[")


# Writing, in Mzinga's dialect: its tags in its order, and a number and a line for every ply

_TAG_NAME = re.compile(r"\w+", re.ASCII)
_MUST_END_ITS_LINE = re.compile(r"[}%#`]|//")  # a comment's end, or what reads as a remark
_ASCII_LOOKALIKES = str.maketrans(
    {
        **dict.fromkeys("\u2018\u2019\u201c\u201d\u201e", "'"),
        **dict.fromkeys("\u2013\u2014", "-"),
        "ß": "ss",
        "æ": "ae",
        "Æ": "AE",
        "ø": "o",
        "Ø": "O",
        "ł": "l",
        "Ł": "L",
    }
)


def write(game: Hive, tree: AnnotatedGame) -> list[str]:
    """The lines of a game with all its annotations."""
    lines = _write_game(game, tree, only_ascii=False)
    return lines if _is_read_as_utf8("\n".join(lines)) else _write_game(game, tree, only_ascii=True)


def _is_read_as_utf8(text: str) -> bool:
    """PGN names no encoding, and a few rare letters can make the reader guess another."""
    try:
        return text.isascii() or decode(f"{text}\n".encode()) == f"{text}\n"
    except UnreadableRecord:
        return False


def _write_game(game: Hive, tree: AnnotatedGame, only_ascii: bool) -> list[str]:
    moves = [" ".join(tree.marks)] if tree.marks else []
    moves += _comment_after(tree, only_ascii)
    if tree.children:
        moves += _write_line(tree.children[0], 0, only_ascii)
    _check_tag_limits(game, tree, str)
    return _with_tags(game, tree, moves, partial(_escape_tag, only_ascii=only_ascii))


def write_for_mzinga(game: Hive, tree: AnnotatedGame) -> list[str]:
    """The lines that Mzinga can load: ASCII, no side lines, and a move or a comment to a line."""
    if game.firefly:
        raise UnsupportedRecord("Mzinga's PGN holds no Firefly, and this game is played with it")
    nodes, moves = [tree, *tree.main_line()], []
    if any(node.text[1] == "Q" for node in nodes[1:3]):
        raise UnsupportedRecord(
            "Mzinga's PGN holds no Queen on a first turn, and this game has one"
        )
    for node, following in zip(nodes, [*nodes[1:], None], strict=True):
        if node.ply:
            moves.append(f"{node.ply}. {node.text}")
        comment = " ".join(filter(None, (*node.marks, _write_clock(node.clock), node.comment)))
        comment = f"{comment}\n{following.comment_before if following else ''}".strip()
        if comment:
            lines = "\n".join(map(in_ascii, comment.expandtabs().splitlines()))
            moves.append(f"{{{lines.replace('{', '(').replace('}', ')')}}}")
    _check_tag_limits(game, tree, _ascii_tag)
    return _with_tags(game, tree, moves, _ascii_tag)


def _write_line(node: Node | None, depth: int, only_ascii: bool) -> Iterator[str]:
    """The lines of text for a move and all that follows it. A side line is indented by depth."""
    if depth > limits.NESTING:
        raise UnsupportedRecord(f"side lines are nested deeper than the limit of {limits.NESTING}")
    indent = "  " * depth
    while node:
        number, marks = f"{node.ply}.", " ".join(node.marks)
        # What stood for a move in a side line may be any text.
        text = printable(node.text).replace("}", "<U+007D>")
        move = f"{text} {marks}" if marks.startswith("$") else text + marks
        if node.comment_before:
            parts = [number, _write_comment(node.comment_before, None, only_ascii), move]
        else:
            parts = [f"{number} {move}"]
        yield from (indent + part for part in (*parts, *_comment_after(node, only_ascii)))
        for side_line in node.side_lines:
            first, *rest = _write_line(side_line, depth + 1, only_ascii)
            lines = [f"{indent} ({first.lstrip()}", *rest]
            if _MUST_END_ITS_LINE.search(lines[-1]):
                lines.append(f"{indent} ")
            yield from (*lines[:-1], f"{lines[-1]})")
        node = node.children[0] if node.children else None


def _comment_after(node: Node, only_ascii: bool) -> list[str]:
    has_one = node.comment or node.clock is not None
    return [_write_comment(node.comment, node.clock, only_ascii)] if has_one else []


def _with_tags(
    game: Hive, tree: AnnotatedGame, moves: list[str], escape: Callable[[str], str]
) -> list[str]:
    """A whole game: its tags, the lines of its moves, and its result."""
    others, final = meta_tags(tree), status_of(tree.result)
    if tree.result and tree.result.winners and not final:
        raise UnsupportedRecord("PGN holds no win that both sides share, and this game ends in one")
    tags = {"GameType": game.type, **{tag: others.pop(tag.lower(), "") for tag in USUAL_TAGS}}
    tags |= {side: name or "" for side, name in zip(game.seat_names, tree.players, strict=True)}
    tags["Result"] = final or game.status(tree.end().state)
    if reason := _termination(tree):
        tags["Termination"] = reason
    if game.setup and is_set_up(game):
        tags |= _set_up_tags(game.type, game.setup)
    head = [f'[{tag} "{escape(value)}"]' for tag, value in (tags | others).items()]
    return [*head, *(["", *moves] if moves else []), *(["", final] if final else [])]


def _check_tag_limits(game: Hive, tree: AnnotatedGame, as_read: Callable[[str], str]) -> None:
    """Refuse names or metadata that grow past a limit when they become the text of tags."""
    try:
        as_players(game, [as_read(name or "") for name in tree.players])
        as_meta({name: as_read(value) for name, value in meta_tags(tree).items()})
    except InvalidValue as error:
        raise UnsupportedRecord(f"the tags could not be read back: {error}") from None


def _set_up_tags(game_type: str, setup: Setup) -> dict[str, str]:
    """FEN, and a tag for what a position line does not tell of the move before it."""
    tags = {"FEN": write_position(game_type, setup)}
    if read_position(tags["FEN"])[1] != setup:
        cells = [f"{q}.{r}" for q, r in setup.came_from]
        tags["SetUpLastMove"] = " ".join([*setup.resting, *cells])
    return tags


def is_set_up(game: Hive) -> bool:
    """Whether a game starts from anything but the empty board."""
    return bool(game.setup and (game.setup.stacks or game.start().ply))


def _termination(tree: AnnotatedGame) -> str | None:
    """Why the game ended, where a reader could not tell it from the moves and the result."""
    result = tree.result
    if result and (result == REPETITION or not tree.game.result(tree.end().state)):
        return None if result.reason == "adjudication" else result.reason
    return None


def meta_tags(tree: AnnotatedGame) -> dict[str, str]:
    """The metadata that tags can hold: text and numbers, under names that are not taken."""
    taken = {*_RESERVED_TAGS, "converted_from", *(["termination"] if _termination(tree) else [])}
    tags = {}
    for key, value in tree.meta.items():
        if key.lower() == "termination" and _ending_of(str(value), status_of(tree.result)):
            continue  # it would be read as how the game ended
        is_free = key.lower() not in taken and (key.islower() or key.title() not in USUAL_TAGS)
        if _TAG_NAME.fullmatch(key) and is_free and type(value) in (str, int, float):
            taken.add(key.lower())
            tags[key] = str(value)
    return tags


def survives_as_tag(value: object, for_mzinga: bool) -> bool:
    """Whether a name or a value of the metadata reads back from a tag just as it is."""
    text = str(value)
    as_read = _ascii_tag(text).strip() if for_mzinga else text
    return value == as_read and text not in _UNKNOWN_VALUES


def _escape_tag(value: str, only_ascii: bool) -> str:
    is_plain = value == printable(value).strip() and not value.startswith(_ESCAPED)
    if not is_plain or (only_ascii and not value.isascii()):
        value = _escaped(value, only_ascii)
    return value.replace("\\", "\\\\").replace('"', '\\"')


def _ascii_tag(value: str) -> str:
    """A tag's value for Mzinga, which knows no escapes."""
    return in_ascii(value).replace('"', "'").rstrip("\\")


def in_ascii(text: str) -> str:
    """Letters without their accents, and any other character by its number, as `<U+0416>`."""
    return "".join(map(_ascii_character, printable(text).translate(_ASCII_LOOKALIKES)))


def _ascii_character(character: str) -> str:
    parts = unicodedata.normalize("NFKD", character)
    bare = "".join(part for part in parts if not unicodedata.combining(part))
    return bare if bare.isascii() else f"<U+{ord(character):04X}>"

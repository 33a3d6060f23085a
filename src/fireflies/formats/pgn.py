"""PGN for Hive, as Mzinga, hivegame.com and the converters of BoardSpace's games write it."""

import re
from collections.abc import Iterator

from fireflies.core.errors import UnreadableRecord, UnsupportedRecord, quoted
from fireflies.core.game import Result
from fireflies.formats.renumbering import Renumbering
from fireflies.formats.transcript import (
    STATUSES,
    WINNERS,
    Excerpt,
    Lines,
    Stated,
    Transcript,
    titles,
)
from fireflies.hive.notation import piece_named
from fireflies.hive.pieces import SIDES
from fireflies.log import limits

SIGN = r'\[[^\S\n]*+\w++[^\S\n]*+"'
"""How a line of this format begins."""

_PIECE = r"[wb][QSBGAMLPF]\d?(?!\w)"
FAINT_SIGN = rf"\d++[^\S\n]*+[.)][^\S\n]*+{_PIECE}"
"""A numbered move, for a game with no tags."""

USUAL_TAGS = ("Date", "Event", "Site", "Round")
"""Those whose keys in a record's metadata are in small letters. Other tags keep their names."""

OWN_TAGS = ("gametype", "white", "black", "result", "fen")
"""Those that are no metadata."""

UNKNOWN = ("", "?", "*", "????.??.??")
"""The values of a tag that say nothing."""

_RESULTS = STATUSES | {"1-0": "WhiteWins", "0-1": "BlackWins", "1/2-1/2": "Draw", "½-½": "Draw"}
_TERMINATIONS = {
    **dict.fromkeys(("resignation", "resign", "resigned"), "resignation"),
    **dict.fromkeys(("timeout", "time forfeit", "time"), "timeout"),
    **dict.fromkeys(("abandonment", "abandoned"), "abandonment"),
    **{reason: reason for reason in ("agreement", "adjudication", "repetition")},
}

_BRACES = rf"\{{(?:[^}}\n]++|\n(?!{SIGN}))*+\}}?"  # one left open never swallows the next game
_BESIDE = rf"(?:[-/\\][^\S\n]*+{_PIECE}|{_PIECE}[^\S\n]*+(?!//)[-/\\])"
_PLACE = rf"(?:{_BESIDE}|{_PIECE}\.?)"
_WORD_END = r"[!?]{0,2}(?![^\s{}()\[;,])"


def _tokens(move: str) -> re.Pattern[str]:
    return re.compile(
        rf"""(?P<tag>\[[^\S\n]*+(?P<name>\w++)[^\S\n]*+
                "(?P<value>(?:[^"\\\n]|\\.)*+(?="[^\S\n]*+\])|[^\[\n]*(?="[^\S\n]*+\]))"[^\S\n]*+\])
        |(?P<comment>{_BRACES}|(?:[;%\#]|//|```).*+|\$\d++|[!?]{{1,2}})
        |(?P<result>(?:{"|".join(_RESULTS)}|\*)(?=[^\S\n]*+(?:$|[{{\[;\#)])))
        |(?P<number>(?P<digits>\d{{1,9}})[^\S\n]*+(?:\.++|[):]))
        |(?P<move>(?P<text>pass|{move}){_WORD_END},?)
        |(?P<resign>resigns?{_WORD_END})
        |(?P<branch>[()])
        |(?P<other>\S[^()\n]*+)""",
        re.IGNORECASE | re.MULTILINE | re.VERBOSE,
    )


# The first piece stands alone, so a bare name after it is the next ply's.
_FIRST_TOKEN = _tokens(rf"{_PIECE}(?:[^\S\n]++(?:{_BESIDE}|\.))?")
_TOKEN = _tokens(rf"{_PIECE}(?:\s++{_PLACE}(?:\s*+&\s*+{_PIECE}\s++{_PLACE})?)?")
_PIECES = re.compile(_PIECE, re.IGNORECASE)
# Enough of a tag or a move that a damaged game is never taken for free text.
_LIKE_A_GAME = re.compile(
    rf"""{SIGN}|"\]|\[GameType|(?<!\w)(?:{FAINT_SIGN}|[wb][SBGAF]\d(?!\w)|{_BESIDE})""",
    re.IGNORECASE,
)
_HEAD = re.compile(  # the comments and titles above the first game
    rf"(?:\s++|{_BRACES}|(?:[;%#]|//).*+|(?:(?!{_LIKE_A_GAME.pattern}).)++$)*+",
    re.IGNORECASE | re.MULTILINE,
)
_MOVE_IN_A_COMMENT = re.compile(rf";\s*+(?:{FAINT_SIGN}|{_PIECE}\s++{_BESIDE})", re.IGNORECASE)
_HEAD_COMMENT = re.compile(rf"^[^\S\n]*+(?:{_BRACES}|[;%].*+)", re.MULTILINE)


def split(text: str) -> Iterator[Excerpt]:
    """Each game. The next begins with a tag after moves, a tag given again, or a first move."""
    start = _HEAD.match(text).end()  # type: ignore[union-attr]
    notes = titles(1, _HEAD_COMMENT.sub(lambda found: "\n" * found[0].count("\n"), text[:start]))
    lines, tags, moved, ended = Lines(text), set[str](), False, False
    for token in _TOKEN.finditer(text, start):
        kind, name = token.lastgroup, (token["name"] or "").lower()
        again = moved or ended or name in tags
        if (kind == "tag" and again) or (ended and token["digits"] == "1"):
            yield Excerpt(lines.at(start), text[start : token.start()], notes)
            start, notes, tags, moved, ended = token.start(), (), set(), False, False
        if kind == "tag":
            tags.add(name)
        moved, ended = moved or kind in ("number", "move"), kind == "result" or ended
        ended = ended and kind != "branch"  # that was the result of a variation
    if start < len(text):
        yield Excerpt(lines.at(start), text[start:], notes)


def parse(excerpt: Excerpt) -> Transcript:
    """What one game of PGN says."""
    return _Reader(excerpt).read()


class _Reader:
    def __init__(self, excerpt: Excerpt) -> None:
        self._text, self._lines = excerpt.text, Lines(excerpt.text, excerpt.line)
        self._told = Transcript("pgn", excerpt.line)
        self._names = Renumbering(self._told)
        self._tags: dict[str, str] = {}
        self._number: tuple[int, int] | None = None  # and its line, while its move is awaited
        self._plies_a_number = {1, 2}  # the ways of counting that the numbers so far fit
        self._branches: list[int] = []  # the lines on which the open variations began
        self._strays: list[tuple[int, str]] = []  # text that is harmless if no move follows

    def read(self) -> Transcript:
        told, at = self._told, 0
        while token := (_TOKEN if told.turns else _FIRST_TOKEN).search(self._text, at):
            self._take(token, self._lines.at(token.start()))
            at = token.end()
        if self._branches:
            raise UnreadableRecord("a variation is never closed with )", self._branches[0])
        if self._number:
            told.note(self._number[1], f"the record stops before its move {self._number[0]}")
        self._pass_over_strays()
        if not told.type:
            self._infer_type()
        told.players = (self._tags.get("white"), self._tags.get("black"))
        self._termination()
        return told

    def _take(self, token: re.Match[str], line: int) -> None:
        kind, told = token.lastgroup, self._told
        if kind == "comment":
            self._comment(token[0], line)
        elif kind == "branch":
            self._branch(token[0], line)
        elif self._branches:
            return
        elif kind == "tag":
            self._tag(token["name"], re.sub(r'\\(["\\])', r"\1", token["value"]).strip(), line)
        elif kind == "number":
            self._count(int(token["digits"]), line)
        elif kind == "move":
            self._move(" ".join(token["text"].removesuffix(".").split()), line)
        elif kind == "resign":
            told.ending = Result((1 - len(told.turns) % 2,), "resignation")
            told.ended_after, self._number = len(told.turns), None
        elif kind == "result":
            self._result(token[0], line)
        else:
            self._other(token[0].strip(), line)

    def _comment(self, text: str, line: int) -> None:
        if text.startswith("{") and not text.endswith("}"):
            raise UnreadableRecord("a comment is never closed with }", line)
        if _MOVE_IN_A_COMMENT.match(text):
            self._told.note(line, f"a semicolon begins a comment, so {quoted(text)} is no move")
        self._told.extras.add("comments")

    def _branch(self, mark: str, line: int) -> None:
        if mark == ")":
            if not self._branches:
                raise UnreadableRecord("this ) closes no variation", line)
            self._branches.pop()
        elif len(self._branches) == limits.NESTING:
            raise UnreadableRecord(f"nested deeper than the limit of {limits.NESTING}", line)
        else:
            if "variations" not in self._told.extras:
                self._told.note(line, "variations were passed over: only the main line is read")
                self._told.extras.add("variations")
            self._branches.append(line)

    def _tag(self, name: str, value: str, line: int) -> None:
        key, told = name.lower(), self._told
        if value in UNKNOWN:
            return
        self._tags[key] = value
        if key == "fen":
            raise UnsupportedRecord("a game from a set-up position is read only as a log", line)
        if key == "gametype":
            told.type, told.line = value, line
        elif key == "result":
            self._result(value, line)
        elif key not in OWN_TAGS:
            told.meta[key if key.title() in USUAL_TAGS else name] = value

    def _result(self, text: str, line: int) -> None:
        if status := _RESULTS.get(text.lower().replace(" ", "").replace("\N{EN DASH}", "-")):
            self._told.claims.append(Stated(line, status))
        elif text != "*":
            self._told.meta["result_text"] = text

    def _count(self, number: int, line: int) -> None:
        plies = len(self._told.turns)
        fitting = {each for each in self._plies_a_number if number == plies // each + 1}
        if self._plies_a_number and not fitting:
            self._told.note(line, f"the move numbers repeat or skip: {number} is ply {plies + 1}")
        self._plies_a_number, self._number = fitting, (number, line)

    def _move(self, text: str, line: int) -> None:
        if self._told.turns and self._strays:
            self._told.add(*self._strays[0])  # for the referee to refuse in its turn
            self._strays.clear()
        self._pass_over_strays()
        if (mover := _PIECES.match(text)) and (piece := piece_named(mover[0])):
            self._names.played(piece, line)
        self._told.add(line, _PIECES.sub(self._renamed, text))
        self._number = None

    def _renamed(self, name: re.Match[str]) -> str:
        piece = piece_named(name[0])
        return self._names.ours(piece) if piece else name[0]

    def _other(self, text: str, line: int) -> None:
        if text.startswith("[") or '"]' in text:
            raise UnreadableRecord(
                f'{quoted(text)} is no tag: write it like [GameType "Base+MLP"]', line
            )
        if self._number or _LIKE_A_GAME.search(text):
            self._move(text, line)
        else:
            self._strays.append((line, text))

    def _pass_over_strays(self) -> None:
        if len(self._strays) > limits.TITLE_LINES:
            raise UnreadableRecord(
                f"more lines of free text than the limit of {limits.TITLE_LINES}",
                self._strays[limits.TITLE_LINES][0],
            )
        for line, text in self._strays:
            self._told.note(line, f"passed over as free text: {quoted(text)}")
        self._strays.clear()

    def _infer_type(self) -> None:
        told = self._told
        if not told.turns and not self._tags.keys() & OWN_TAGS:
            raise UnreadableRecord("these tags have no GameType and no moves", told.line)
        bugs = {
            name[1].upper() for turn in told.turns for name in _PIECES.findall(str(turn.action))
        }
        if told.turns and not bugs:
            raise UnsupportedRecord("this PGN is not of Hive: it has no GameType tag", told.line)
        letters = "".join(letter for letter in "MLPF" if letter in bugs)
        told.type = f"Base+{letters}" if letters else "Base"
        told.note(told.line, f"there is no GameType tag; the pieces played make it {told.type}")

    def _termination(self) -> None:
        """Take the Termination tag for the reason of the ending, if it fits the result."""
        told = self._told
        reason = _TERMINATIONS.get(self._tags.get("termination", "").lower())
        winners = WINNERS.get(told.stated or "")
        fits = {
            "resignation": bool(winners),
            "timeout": bool(winners),
            "abandonment": winners is None,
            "adjudication": winners is not None,
        }
        if told.ending:
            told.claims.append(Stated(told.line, f"{SIDES[told.ending.winners[0]]}Wins"))
        elif reason and fits.get(reason, winners == ()):
            told.ending = Result(winners or (), reason)
            told.meta = {k: value for k, value in told.meta.items() if k.lower() != "termination"}

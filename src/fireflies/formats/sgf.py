"""The Smart Game Format, as BoardSpace.net keeps games of Hive in it.

In order: character sets, tokens, cutting a file into games (`split`), reading one game (`parse`),
BoardSpace's commands, and the sentence in which it states a result.
"""

import codecs
import contextlib
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from fireflies.core.errors import UnreadableRecord, UnsupportedRecord, quoted
from fireflies.core.events import Result
from fireflies.core.text import normalize
from fireflies.formats.transcript import (
    WINNERS,
    Claim,
    Commentary,
    Excerpt,
    LineCounter,
    Transcript,
    Turn,
    last_commentary,
    status_of,
    title_notes,
)
from fireflies.hive import Cell, Move
from fireflies.hive.actions import PASS
from fireflies.hive.notation import piece_named
from fireflies.log import Finding

SIGNATURE = r"\(\s*+;\s*+[A-Z][A-Z\d]?\s*+\["
"""How a line of this format begins."""

WEAK_SIGNATURE = r"(?:;[^\S\n]*+)?(?:P[01]|GM)\["
"""A command, in a file whose beginning is damaged."""


# Character sets. A file may name its own in the property CA.

# Within a comment the closing bracket would be escaped, so a comment that quotes CA is no match.
_CA = re.compile(rb"[\];]\s*+CA\s*+\[\s*+([\w.:-]{1,40}+)\s*+\]", re.IGNORECASE)

# Python also has codecs that are no character sets, such as zlib and unicode_escape.
_CHARSETS = re.compile(
    r"ascii|utf-8|cp(?:437|[789]\d\d|125\d)|iso8859-\d+|koi8-.|mac-.*|tis-620"
    r"|shift_jis.*|euc_.*|gb.*|big5.*|iso2022_.*|johab"
)
_CHARSET_ALIASES = {"windows-31j": "cp932", "windows-874": "cp874", "windows-949": "cp949"}
# Programs name the standard, and write their system's extension of it.
_SUPERSETS = {
    "iso8859-1": "cp1252",
    "shift_jis": "cp932",
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "euc_kr": "cp949",
    "big5": "cp950",
}


def named_charsets(data: bytes) -> dict[str, str]:
    """The known character sets that a file names: for each codec, its name in the file.

    A byte-order mark overrules them, since an editor that adds one leaves CA as it was.
    """
    if data.startswith(codecs.BOM_UTF8):
        return {}
    names = dict.fromkeys(found[1].decode() for found in _CA.finditer(data))
    return {codec: name for name in names if (codec := _codec_of(name))}


def decode(data: bytes, charsets: dict[str, str]) -> str:
    """The text of a file in the character set that it names. Raises `UnreadableRecord`."""
    (codec, name), *others = charsets.items()
    if others and not (data.isascii() and b"\x1b" not in data):  # ISO 2022 shifts by an escape
        both = f"{quoted(name)} and {quoted(others[0][1])}"
        raise UnreadableRecord(f"its games name two character sets, {both}: give each its own file")
    try:
        return normalize(data.decode(codec))
    except UnicodeDecodeError as error:
        raise UnreadableRecord(
            f"this is no text in {quoted(name)}, the character set that CA names: correct CA",
            data.count(b"\n", 0, error.start) + 1,
        ) from None


def _codec_of(charset: str) -> str | None:
    """Python's codec for a character set, if it has one."""
    name = charset.strip().lower().removeprefix("x-")
    if not re.fullmatch(r"[a-z\d_.:-]{1,40}", name):
        return None
    try:
        codec = codecs.lookup(_CHARSET_ALIASES.get(name, name)).name
    except LookupError:
        return None
    return _SUPERSETS.get(codec, codec) if _CHARSETS.fullmatch(codec) else None


# Tokens. Both `split` and `parse` go by them, so that the two agree on where a value ends.

_ROOT = r"\s*+;\s*+(?:GM|FF|SU|VV|CA|AP)\s*+\["
# A value that was cut short ends where the next game plainly begins. In a comment, that game's
# first closing bracket would have been escaped.
_PARENTHESIS_IN_A_VALUE = rf"\((?!{_ROOT}[^\]\\\[]{{0,40}}+\]\s*+[A-Z])"
_TEXT = rf"(?:[^\]\\(]++|\\[\s\S]?|{_PARENTHESIS_IN_A_VALUE})*+"
# A player's command holds no bracket, and its hint may end in a bare backslash, as `wQ\` does.
_COMMAND = rf"(?:[^\](]++|{_PARENTHESIS_IN_A_VALUE})*+"
_REMARK = r"(?:#|//|```).*+"
_PLAYER = r"P[01](?=\s*+\[(?!\s*+id\b))"
_NAME = r"[A-Z][\w-]*+"

_TOKEN = re.compile(
    rf"(?:\s++|{_REMARK})*+(?:"
    rf"(?P<player>{_PLAYER})\s*+\[(?P<command>{_COMMAND})\]"
    rf"|(?P<name>{_NAME})?\s*+\[(?:(?P<value>{_TEXT})\]|(?P<unclosed>{_TEXT}))"
    rf"|(?P<node>;)|(?P<game>\((?={_ROOT}))|(?P<open>\()|(?P<close>\))"
    r"|(?P<other>[^()\[\n]++))",
    re.IGNORECASE,
)
"""Matches the next token, whose kind is the match's `lastgroup`."""

_PROPERTIES = re.compile(
    rf"(?:[\s;]++|{_REMARK}|{_PLAYER}\s*+\[{_COMMAND}\]|(?:{_NAME})?\s*+\[{_TEXT}\])*+",
    re.IGNORECASE,
)
"""Matches a run of nodes and properties, as `_TOKEN` would one by one."""

_ESCAPE = re.compile(r"\\([\s\S])")


def _unescape(value: str) -> str:
    return _ESCAPE.sub(lambda found: found[1].strip("\n"), value).strip()


def _skip(pattern: re.Pattern[str], text: str, offset: int) -> int:
    """The offset after whatever a pattern matches there."""
    found = pattern.match(text, offset)
    return found.end() if found else offset


# Cutting a file into games

_TREE_START = re.compile(r"\(\s*+;")
_FREE_TEXT = re.compile(r"(?:^[^\S\n]*+(?:#|//).*+|[^(\n]++|\n|\((?!\s*+;))*+", re.MULTILINE)
_LIKE_A_GAME = re.compile(r"^(?![^\S\n]*+(?:#|//)).*?\b(?:P[01]|GM|SU)\[", re.IGNORECASE | re.M)


def split(text: str) -> Iterator[Excerpt]:
    """Each game tree. Free text around them is noted; what is left of a damaged game is a game."""
    lines, previous = LineCounter(text), None  # held back, since free text may yet follow it
    notes: tuple[Finding, ...] = ()
    for start, end, is_tree in _trees_and_gaps(text):
        part, line = text[start:end], lines.at(start)
        if not is_tree and not _LIKE_A_GAME.search(part):
            with contextlib.suppress(UnreadableRecord):  # too much of it is reported as a game
                notes += title_notes(line, part)
                continue
        if previous:
            yield previous
        previous, notes = Excerpt(line, part, notes), ()
    if previous:
        yield previous._replace(notes=previous.notes + notes)


def _trees_and_gaps(text: str) -> Iterator[tuple[int, int, bool]]:
    """The start and end of each part of a text, and whether it is a tree."""
    offset = 0
    while (start := _skip(_FREE_TEXT, text, offset)) < len(text):
        yield offset, start, False
        offset = _end_of_tree(text, start)
        yield start, offset, True
    yield offset, len(text), False


def _end_of_tree(text: str, start: int) -> int:
    """The offset after a tree. One that is cut short ends where the next game starts."""
    offset, depth = start + 1, 1
    while depth:
        token = _TOKEN.match(text, _skip(_PROPERTIES, text, offset))
        if not token or token.lastgroup == "game":
            return token.start("game") if token else len(text)
        offset = token.end()
        depth += {"open": 1, "close": -1}.get(token.lastgroup or "", 0)
    return offset


# Reading one game

_NEW_NODE = ";"
_HIVE = ("27", "hive")
_VARIANT = re.compile(r"hive(?:-([plm]{1,3}))?")
_META = {
    "DT": "date",
    "EV": "event",
    "PC": "site",
    "RO": "round",
    "GN": "name",
    "RE": "result_text",
}
_CLOCKS = ("TM", "TC")
# Each property that judges a move or a position: its mark, and its mark when its value is 2
_MARKS = {
    "TE": ("!", "!!"),
    "BM": ("?", "??"),
    "IT": ("!?", "!?"),
    "DO": ("?!", "?!"),
    "DM": ("$10", "$10"),
    "UC": ("$13", "$13"),
    "GW": ("$16", "$18"),
    "GB": ("$17", "$19"),
}
_LIKE_A_COMMAND = re.compile(r"\d++ (?:p?move|p?drop|pick|done|pass|resign)", re.IGNORECASE)
_NO_VARIANT = "no SU[hive] says which pieces are played with"


def parse(excerpt: Excerpt) -> Transcript:
    """What one game of SGF says."""
    transcript = Transcript("sgf", excerpt.line)
    commands = _CommandReader(transcript)
    names, rankings, result_line = ["", ""], ["", ""], excerpt.line
    for line, name, value in _main_line(excerpt, transcript):
        if name == _NEW_NODE:
            commands.end_node()
        elif name in ("P0", "P1"):
            player, (word, _, rest) = int(name[1]), " ".join(value.split()).partition(" ")
            if word.lower() == "id":
                names[player] = _unescape(value.strip()[2:]).removeprefix('"').removesuffix('"')
            elif word.lower() == "ranking":
                rankings[player] = rest
            elif word.lower() == "time":
                transcript.extras.add("clock times")
            elif not transcript.type:
                raise UnreadableRecord(_NO_VARIANT, line)
            else:
                commands.read(line, player, value)
        elif name in _CLOCKS:
            transcript.extras.add("clock times")
        elif name == "SU":
            transcript.type, transcript.line = _game_type(value, line), line
        elif name in _META and value.strip():
            transcript.meta[_META[name]] = _unescape(value)
            result_line = line if name == "RE" else result_line
        else:
            _other_property(transcript, commands, line, name, value)
    if not transcript.type:
        raise UnreadableRecord(_NO_VARIANT, excerpt.line)
    commands.finish()
    white, black = commands.first_player, 1 - commands.first_player
    transcript.players = (names[white] or None, names[black] or None)
    ranked = {"white_ranking": rankings[white], "black_ranking": rankings[black]}
    transcript.meta |= {key: ranking for key, ranking in ranked.items() if ranking}
    _read_result(transcript, result_line)
    return transcript


def _main_line(excerpt: Excerpt, transcript: Transcript) -> Iterator[tuple[int, str, str]]:
    """The line, name and value of each property, following the first branch at every fork."""
    text, lines = excerpt.text, LineCounter(excerpt.text, excerpt.line)
    if not _TREE_START.match(text):
        line = lines.at(len(text) - len(text.lstrip()))
        raise UnreadableRecord(
            f"{quoted(text.strip())} is outside a game, which begins with (;", line
        )
    offset, depth, name, on_main_line = 0, 0, "", True
    while token := _TOKEN.match(text, offset):
        kind = token.lastgroup or ""
        offset, line = token.end(), lines.at(token.start(kind))
        if kind in ("command", "value"):
            name = (token["player"] or token["name"] or name).upper()
            if on_main_line:
                yield line, name, token[kind]
        elif kind == "node":
            yield line, _NEW_NODE, ""
        elif kind == "close":
            depth, on_main_line = depth - 1, False
        elif kind in ("open", "game"):
            depth += 1
            if not on_main_line and "variations" not in transcript.extras:
                transcript.note(line, "variations were passed over: only the main line is read")
                transcript.extras.add("variations")
        elif kind == "unclosed":
            raise UnreadableRecord("the game is cut short: a value never closes with ]", line)
        else:
            raise UnreadableRecord(
                f"{quoted(token[kind])} is no property: that is a name and a value, as in GM[27]",
                line,
            )
    if depth:
        raise UnreadableRecord("the game is cut short: it never closes with )", lines.at(offset))


def _other_property(
    transcript: Transcript, commands: "_CommandReader", line: int, name: str, value: str
) -> None:
    if name in ("C", "GC"):
        if words := _unescape(value):
            commentary = commands.commentary() if name == "C" else transcript.commentary
            commentary.comments.append(words)
    elif name in _MARKS:
        usual, emphatic = _MARKS[name]
        commands.commentary().marks.append(emphatic if value.strip() == "2" else usual)
    elif name == "GM" and value.strip().lower() not in _HIVE:
        raise UnsupportedRecord(f"this is game {quoted(value)} of SGF, and Hive is 27", line)
    elif name == "CA" and value.strip() and not _codec_of(value):
        message = f"the character set {quoted(value)} is unknown, so names may be misread"
        transcript.note(line, message)
    elif name != "P-1" and _LIKE_A_COMMAND.match(value):  # P-1 is the viewer, which plays no move
        raise UnreadableRecord(f"{quoted(name)} is no player: they are P0 and P1", line)


def _game_type(setup: str, line: int) -> str:
    """Our type for the value of SU."""
    variant = "".join(setup.lower().split()[:1])  # the numbers after it do not bear on the rules
    if not (found := _VARIANT.fullmatch(variant)):
        raise UnsupportedRecord(f"the variant {quoted(variant)} is not one that we play", line)
    return f"Base+{found[1].upper()}" if found[1] else "Base"


# BoardSpace's commands. They record clicks and not plies: a turn is what stands at `Done`.

_PIECE = r"(?P<name>[wb]?[qsbgamlpf]\d?)"
_CELL = r"(?P<column>[a-z]|\d{1,6}[az]) (?P<row>-?\d{1,6})"
_HINT = r"(?P<hint> [^\[;]*)?"  # the move in words, which is often wrong; the cell is the truth
_NO_ARGUMENTS = re.compile("")
_PIECE_COMMANDS = {
    "pick": re.compile(rf"(?P<colour>[wb]) \d+ {_PIECE}"),
    "pickb": re.compile(rf"{_CELL}(?: {_PIECE})?"),
    "dropb": re.compile(rf"{_PIECE} {_CELL}{_HINT}"),
    "move": re.compile(rf"(?P<colour>[wb]) {_PIECE} {_CELL}{_HINT}"),
    "drop": re.compile(r"[^\[;]*"),
    "pass": _NO_ARGUMENTS,
}
_DECLARATIONS = ("resign", "offerdraw", "acceptdraw", "declinedraw")  # a second one takes it back
_ARGUMENTS = {
    **_PIECE_COMMANDS,
    "start": re.compile(r"p(?P<player>[01])"),
    **dict.fromkeys(_DECLARATIONS, _NO_ARGUMENTS),
    **dict.fromkeys(("done", "reset", "edit", "winontime", "loseontime"), _NO_ARGUMENTS),
    **dict.fromkeys(("pleaseundo", "dontundo"), _NO_ARGUMENTS),  # which change nothing
}
_VERB_ALIASES = {
    "pdropb": "dropb",
    "pmove": "move",
    "nullmove": "passdone",
    "pmovedone": "movedone",
}
_UNSUPPORTED_VERBS = ("swap", "playwhite", "playblack", "undo", "allowundo")
_OLD_BOARD_SIZE = 26  # columns, and rows


class _PendingTurn(NamedTuple):
    """A turn before its `Done`: a piece that was put down or, with no piece, a pass."""

    line: int
    player: int
    piece: str = ""
    cell: Cell = (0, 0)
    hint: str = ""


class _CommandReader:
    """Follows the commands of one game, and adds each finished turn to a transcript.

    Attributes:
        first_player: The player, 0 or 1, who moves first, and so is White to us.
    """

    def __init__(self, transcript: Transcript) -> None:
        self.first_player = 0
        self._transcript = transcript
        self._cells: dict[str, Cell] = {}  # of the pieces on the board, all in the record's terms
        self._origin: Cell = (0, 0)
        self._colours = "wb"  # what the record calls our White and our Black
        self._held_colour: str | None = None  # of the piece in hand: old records leave it out
        self._pending: _PendingTurn | None = None
        self._declaration: tuple[int, str] | None = None  # player and verb, until `Done`
        self._commentary: Commentary | None = None  # of this node, or of the turn in hand
        self._seat_to_move = 0
        self._editing = False
        self._noted_wrong_player = False

    def read(self, line: int, player: int, command: str) -> None:
        """Follow one command, such as `7 dropb wQ O 13 wS1-`."""
        words = command.lower().split()
        verb, *rest = (words[1:] if words and words[0].isdigit() else words) or [""]
        verb = _VERB_ALIASES.get(verb, verb)
        if verb in _UNSUPPORTED_VERBS:
            raise UnsupportedRecord(
                f"BoardSpace's {verb} is not part of the game that we play", line
            )
        ends_turn = verb in ("movedone", "passdone")
        verb = verb.removesuffix("done") if ends_turn else verb
        given = verb in _ARGUMENTS and _ARGUMENTS[verb].fullmatch(" ".join(rest))
        if not given:
            raise UnreadableRecord(f"{quoted(command)} is no command of BoardSpace's Hive", line)
        if verb in _PIECE_COMMANDS:
            hint = command.split()[-1] if given.groupdict().get("hint") else ""
            self._handle_piece(line, player, verb, given.groupdict(), hint)
        elif verb == "reset":
            self._reset(player)
        elif verb == "start":
            if not self._transcript.turns:
                self.first_player = int(given["player"])
            self._editing = False
        elif verb == "edit":
            self._editing = True
        elif verb in _DECLARATIONS:
            self._declaration = None if self._declaration == (player, verb) else (player, verb)
        elif verb.endswith("ontime"):
            self._end("timeout", player if verb == "winontime" else 1 - player)
        if ends_turn or verb == "done":
            self._done(line, player)

    def commentary(self) -> Commentary:
        """Where to put what a node says of its move."""
        self._commentary = self._commentary or Commentary()
        return self._commentary

    def end_node(self) -> None:
        """Give the node's commentary to the last turn, unless it must wait for a turn in hand."""
        if self._commentary and not (self._pending or self._held_colour):
            last = last_commentary(self._transcript.turns, self._transcript.commentary)
            last.comments += self._commentary.comments
            last.marks += self._commentary.marks
            self._commentary = None

    def finish(self) -> None:
        """Settle what is left open after the last command."""
        if self._pending:
            self._transcript.note(self._pending.line, "this move was left out: no Done confirms it")
        self._carry_out_declaration()
        self._pending = self._held_colour = None
        self.end_node()

    def _reset(self, player: int) -> None:
        """Take back a declaration or a pass. A piece that was put down stays until picked up."""
        if self._declaration and self._declaration[0] == player:
            self._declaration = None
        if self._pending and self._pending.player == player and not self._pending.piece:
            self._pending = None

    def _handle_piece(
        self, line: int, player: int, verb: str, given: dict[str, str], hint: str
    ) -> None:
        """Follow a command that picks a piece up, puts it down or passes."""
        if self._editing:
            raise UnsupportedRecord("the board was edited, so this is no game from the start", line)
        cell = self._unwrapped(_cell(given["column"], given["row"])) if "row" in given else (0, 0)
        pending, note = self._pending, self._transcript.note
        if pending and pending.player != player:
            note(pending.line, "no Done confirms this move, but the game went on from it")
            self._commit(pending)
        elif pending and pending.piece:
            if verb != "pick" and (verb, cell) != ("pickb", pending.cell):
                note(pending.line, "this move was left out: another was made before Done")
        self._pending = self._declaration = None
        if verb == "pick":
            self._held_colour = given["colour"]
        elif verb == "pickb":
            if pending and pending.cell == cell:
                self._held_colour = pending.piece[:1]
            elif stack := [piece for piece, at in self._cells.items() if at == cell]:
                self._held_colour = stack[-1][0]
        elif verb == "pass":
            self._pending = _PendingTurn(line, player)
        elif verb != "drop":
            name = given["name"]
            if name[1:2].isdigit() or len(name) == 1:
                name = (given.get("colour") or self._held_colour or "wb"[player]) + name
            piece = piece_named(name) or name
            if self._cells.get(piece) != cell:  # or it was only put back
                self._pending = _PendingTurn(line, player, piece, cell, hint)

    def _unwrapped(self, cell: Cell) -> Cell:
        """A cell's place beside the hive. The old board's edges are joined, so it may wrap."""
        (q, r), half, wrapped = cell, _OLD_BOARD_SIZE // 2, cell
        for near_q, near_r in reversed(self._cells.values()):
            dq = (q - near_q + half) % _OLD_BOARD_SIZE - half
            dr = (r - near_r + half) % _OLD_BOARD_SIZE - half
            if -1 <= dq <= 1 and -1 <= dr <= 1 and dq * dr != 1:  # that cell, or a neighbour
                if (near_q + dq, near_r + dr) == cell:
                    return cell
                wrapped = near_q + dq, near_r + dr
        return wrapped

    def _done(self, line: int, player: int) -> None:
        transcript = self._transcript
        if self._pending and self._declaration == (self._pending.player, "resign"):
            message = "this move was left out: its player resigned instead"
            transcript.note(self._pending.line, message)
            self._pending = None
        if self._pending:
            self._commit(self._pending)
        elif not (self._declaration or transcript.ending or self._editing):
            if self._is_to_move(player):
                transcript.add(Turn(line, None, "pass"))
                self._seat_to_move = 1 - self._seat_to_move
            else:
                transcript.note(line, "this Done was passed over: it is the other player's turn")
        self._carry_out_declaration()
        self._held_colour = None

    def _commit(self, turn: _PendingTurn) -> None:
        line, player, name, (q, r), hint = turn
        transcript, self._pending = self._transcript, None
        if not transcript.turns and name.startswith("b") and player == self.first_player:
            self._colours = "bw"
            transcript.note(line, "the black pieces moved first, so the colours are exchanged")
        if not self._is_to_move(player) and not self._noted_wrong_player:
            self._noted_wrong_player = True
            message = f"P{player} makes this move, but it is P{1 - player}'s turn"
            transcript.note_miscount(line, message)
        # Whoever plays a piece of their own has had the turn, even if a pass was left out.
        is_own_piece = name[:1] == self._colours[self._seat(player)]
        self._seat_to_move = 1 - (self._seat(player) if is_own_piece else self._seat_to_move)
        if not name:
            transcript.add(Turn(line, PASS, "pass"))
            return
        if not self._cells:
            self._origin = q, r
        self._cells.pop(name, None)  # so that the last on a cell is its top
        self._cells[name] = q, r
        ours = "wb"[self._colours.index(name[0])] + name[1:].upper()
        piece = piece_named(ours)
        to = q - self._origin[0], r - self._origin[1]
        spelling = f"{piece or ours} {hint}".replace("\\\\", "\\").rstrip(" .")
        transcript.add(Turn(line, Move(piece, to) if piece else ours, spelling))

    def _carry_out_declaration(self) -> None:
        if not self._declaration:
            return
        (player, verb), self._declaration = self._declaration, None
        if verb == "resign":
            self._end("resignation", 1 - player)
        elif verb == "acceptdraw":
            self._end("agreement", None)
        else:
            self._transcript.extras.add("draw offers")

    def _end(self, reason: str, winner: int | None) -> None:
        self._transcript.end(Result(() if winner is None else (self._seat(winner),), reason))

    def _seat(self, player: int) -> int:
        return player ^ self.first_player

    def _is_to_move(self, player: int) -> bool:
        return self._seat(player) == self._seat_to_move


def _cell(column: str, row: str) -> Cell:
    """Columns run east and rows north-west. West of A comes 1A, and east of Z comes 1Z."""
    beyond = int(column[:-1] or 0)
    return ord(column[-1]) + (beyond if column[-1] == "z" else -beyond), -int(row)


# The result. BoardSpace states it as a sentence, in the language of whoever saved the game.

_DRAWN = re.compile(
    r"\bdraw|\btie\b|empat|\bnulle?\b|unentschieden|remi[sz]|gelijk|oavgjor|uavgjort|pareggio"
    r"|\bpatta\b|\btaules\b|tasapeli|ничь|平局|和局|引き分け"
)
_WON = re.compile(
    r"\bw[io]ns?\b|gagn|gan[aoóh]|guany|gew[io]nn|\bvan[nt]\b|vunn|vin[tc]|venc|wygra|vyhr|voitt"
    r"|выигр|побед|胜|勝"
)
_STANDARD_RESULTS = {"w+": (0,), "b+": (1,), "0": ()}  # as other programs write them
_GUEST = re.compile(r"guest|[^\W\d]\d{3}")  # the word is translated, and gets a number
_MAX_SENTENCE = 2_000  # characters


def _read_result(transcript: Transcript, line: int) -> None:
    """Add the claim of RE, and a note if the commands end the game otherwise."""
    winners = winners_in(transcript.meta.get("result_text", ""), transcript.players)
    for status, seats in WINNERS.items():
        if seats == winners:
            transcript.claims.append(Claim(line, status))
    if (ending := transcript.ending) and winners not in (None, ending.winners):
        ended = f"{status_of(ending)} by {ending.reason}"
        message = f"the record states {transcript.stated}, but its commands end it {ended}"
        transcript.notes.append(Finding(None, line, "result", message))


def winners_in(sentence: str, players: Sequence[str | None]) -> tuple[int, ...] | None:
    """The winners that a sentence names, none for a draw, or `None` if it cannot be told."""
    sentence = sentence[:_MAX_SENTENCE].lower()
    if sentence[:2] in _STANDARD_RESULTS:
        return _STANDARD_RESULTS[sentence[:2]]
    if sentence == "the game is a draw":
        return ()
    names = [(name or "")[:_MAX_SENTENCE].lower() for name in players]
    without_names = sentence  # a player may be called "draw" or "winner"
    for name in names:
        without_names = _mention(name).sub(" ", without_names)
    if sentence.startswith("game won by ") or _WON.search(without_names):
        winner = _seat_named_in(sentence.removeprefix("game won by "), names)
        return None if winner is None else (winner,)
    return () if _DRAWN.search(without_names) else None


def _seat_named_in(sentence: str, names: list[str]) -> int | None:
    """The one seat that a sentence names, if it can mean no other."""
    # A bot's id may end in the digit of its seat, which the sentence leaves out.
    bots = [re.sub(r"(?<=bot)[01]$", "", name) for name in names]
    guests = [seat for seat, name in enumerate(names) if name.startswith("guest")]
    for spellings in names, bots:
        seats = [seat for seat, name in enumerate(spellings) if _mention(name).search(sentence)]
        if seats:
            # The sentence may call any guest "guest", and a bot by its name alone.
            name = spellings[seats[0]]
            fits_both = name == bots[0] == bots[1] or (name == "guest" and len(guests) > 1)
            return seats[0] if len(seats) == 1 and not fits_both else None
    return guests[0] if len(guests) == 1 and _GUEST.search(sentence) else None


def _mention(name: str) -> re.Pattern[str]:
    """Matches a name that is not part of a longer one. Chinese has no spaces to set it apart."""
    whole = rf"(?<![a-z\d_.-]){re.escape(name)}(?![a-z\d_-]|\.\w)"
    return re.compile(whole if name else "(?!)")

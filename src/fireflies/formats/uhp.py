"""The Universal Hive Protocol's game strings: one a line, in links, or in a column of a table.

In order: the fields of a game string, reading one (`parse`), writing one (`write`), cutting a file
into games (`split`), and tables.
"""

import csv
import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple
from urllib.parse import unquote

from fireflies.core.errors import UnreadableRecord, quoted
from fireflies.core.phrases import phrase
from fireflies.formats.timeline import MARK, SIGN
from fireflies.formats.transcript import (
    DRAW_WORDS,
    PIECE,
    PIECES,
    REMARK,
    STATUSES,
    Claim,
    Commentary,
    Excerpt,
    Transcript,
    Turn,
    numbered_lines,
    title_note,
)
from fireflies.formats.tree import AnnotatedGame
from fireflies.hive import Hive
from fireflies.hive.pieces import SIDES
from fireflies.log import Finding, limits

_GAP = r"[^\S\n]*+"  # any spaces within a line
_TYPE = rf"base(?:{_GAP}\+{_GAP}[\w:-]*+|[^\S\n]++[mlpf]{{1,4}}+\d?(?::[\w-]++)?)?"
_STATUS = "|".join(STATUSES)
_BARE_MOVES = rf"{PIECE}{_GAP}\.?{_GAP}(?:(?:{MARK}|{SIGN}){_GAP}){{0,8}}+;{_GAP}{PIECE}"
_START = rf"{_TYPE}{_GAP};|{_BARE_MOVES}"  # of a game string with moves
_ESCAPED_START = rf"(?:base[\w+%:-]{{0,60}}?|{PIECE}(?:%20|\+)?\.?)%(?:25)?3B"  # of one in a link

SIGNATURE = rf"""["'`]?(?:{_START}|[^\s;#"]*+{_GAP};{_GAP}(?:{_STATUS}){_GAP};)"""
"""How a line of this format begins."""

WEAK_SIGNATURE = (
    rf"(?!#|//).*?(?<!\w)(?:{_TYPE}{_GAP};|{_BARE_MOVES}|{_ESCAPED_START}|(?<==)base%20)"
    rf"|(?:{_TYPE}|{PIECE}){_GAP}$"
)
"""A game string in a link or a table; or a bare type or first move, unless that is a title."""


# The fields of a game string

_TYPE_FIELD = re.compile(_TYPE, re.IGNORECASE)
_TURN_FIELD = re.compile(r"(?:white|black)[\s\d\[\]()]*+", re.IGNORECASE)
_MOVE_FIELD = re.compile(rf"{PIECE}|pass$", re.IGNORECASE)
_TRAILING_REMARK = re.compile(r"\s(?:#|//)")

_LINK = re.compile(r"(?:https?://|www\.|\?(?=\w++=))\S*+", re.IGNORECASE)
_GAME_IN_A_LINK = re.compile(
    rf"(?<=[=/?#])(?={_START}|{_ESCAPED_START}|base%20|(?<=uhp=){_TYPE}$)", re.IGNORECASE
)
_END_OF_LINK = re.compile(rf"""[#>)"']|&(?!{_GAP}{PIECE})""", re.IGNORECASE)
_PERCENT_ESCAPE = re.compile(r"%(?:25)?(?:20|2B|2F|3B|5B|5C)", re.IGNORECASE)
_MAX_BEFORE_A_LINKED_GAME = 4000  # characters of its line


class _Fields(NamedTuple):
    """A game string's fields. One that is left out is `None`."""

    type: str | None
    status: str | None
    turn: str | None
    moves: list[str]


def _fields_of(line: str) -> _Fields:
    """The fields of the game string in a line."""
    rest = [field.strip() for field in _unwrapped(line).split(";")]
    while len(rest) > 1 and not rest[-1]:
        rest.pop()
    game_type = None if _MOVE_FIELD.match(rest[0]) or rest[0].lower() in STATUSES else rest.pop(0)
    status = rest.pop(0) if rest and (not rest[0] or rest[0].lower() in STATUSES) else None
    turn = rest.pop(0) if rest and (not rest[0] or _TURN_FIELD.fullmatch(rest[0])) else None
    return _Fields(game_type, status, turn, rest)


def _unwrapped(line: str) -> str:
    """A game string without the remark, quotes or link that it stood in."""
    text = _without_remark(line)
    if link := _linked_game(text):
        text = _END_OF_LINK.split(text[link.end() :], maxsplit=1)[0]
        if "%20" in text or "%3b" in text.lower():  # its spaces are escaped, so a bare one ends it
            text = text.split()[0]
    elif text[:1] in ("'", '"', "`"):  # as a spreadsheet, a shell or a chat has it
        inside, quote, after = text[1:].rpartition(text[0])
        text = inside if quote and not after.strip(",; \t") else text
    if link or _PERCENT_ESCAPE.search(text):
        game_type, semicolon, rest = unquote(unquote(text)).partition(";")
        return game_type + semicolon + rest.replace("+", " ")  # as a form writes a space
    return text.rstrip(", \t")


def _without_remark(line: str) -> str:
    """A line up to any `#` or `//` that follows a space."""
    return _TRAILING_REMARK.split(line, maxsplit=1)[0].strip()


def _linked_game(line: str) -> re.Match[str] | None:
    """If a link in a line holds a game string, a match at that string's start."""
    if "?" in line or "//" in line or "www." in line:
        for link in _LINK.finditer(line, 0, _MAX_BEFORE_A_LINKED_GAME):
            # Its own spaces may be bare, so the first move may reach past the link's end.
            game = _GAME_IN_A_LINK.search(line, link.start(), link.end() + 20)
            if game and game.start() < link.end():
                return game
    return None


# Reading and writing one game

_TURN = re.compile(r"(white|black)\s*\[\s*(\d{1,9})\s*\]", re.IGNORECASE)
_DRAW_WORDS = re.compile(DRAW_WORDS, re.IGNORECASE)
_MARK = re.compile(f"{MARK}|{SIGN}")
_MARKED_MOVE = re.compile(
    rf"(?P<move>.{{0,60}}?(?:[-/\\]{PIECE}|\s{PIECE}[-/\\]?|^{PIECE}|^pass)(?: ?\.)?)"
    rf"(?P<marks>(?:\s*+(?:{MARK}|{SIGN})){{1,8}}+)",
    re.IGNORECASE,
)
_NOT_OF_A_MOVE = re.compile(r"[^\w\s/\\&.-]", re.ASCII)  # far quicker to look for than marks
_DOTTED = re.compile(rf"(?:^{PIECE}\s*+|\s{PIECE})\.$", re.IGNORECASE)


def parse(excerpt: Excerpt) -> Transcript:
    """What a game string says."""
    line, fields = excerpt.line, _fields_of(excerpt.text)
    if not _is_game_string(fields):
        raise UnreadableRecord(
            phrase(
                "{text} is no game string: that is a type, a status, a turn and then the moves, "
                "as in Base;InProgress;Black[1];wS1",
                text=quoted(excerpt.text),
            ),
            line,
        )
    transcript = Transcript("uhp", line, fields.type or "", claims_board_status=True)
    for move in fields.moves:
        if _DRAW_WORDS.fullmatch(move):
            transcript.add_draw_words(move)
        else:
            transcript.add(_turn_of(line, move, is_first=not transcript.turns))
    if fields.status:
        transcript.claims.append(Claim(line, STATUSES[fields.status.lower()]))
    if not transcript.type:
        transcript.infer_type("the line gives no type")
    elif fields.moves and not fields.status:
        transcript.note(line, "the game string states no status")
    _check_turn(transcript, fields)
    _add_columns(transcript, excerpt.columns)
    return transcript


def _is_game_string(fields: _Fields) -> bool:
    if fields.status and fields.turn:
        return True
    if fields.type and not _TYPE_FIELD.fullmatch(fields.type):
        return False
    if fields.moves:
        return bool(_MOVE_FIELD.match(fields.moves[0]))
    return bool(fields.type) and (fields.status or "notstarted").lower() == "notstarted"


def _turn_of(line: int, field: str, is_first: bool) -> Turn:
    """The move in a field, with any marks that an annotator has put after it."""
    move, commentary = field, None
    if _NOT_OF_A_MOVE.search(field) and (marked := _MARKED_MOVE.fullmatch(field)):
        move, commentary = marked["move"], Commentary(marks=_MARK.findall(marked["marks"]))
    return Turn(line, _without_dot(move, is_first), move, commentary)


def _without_dot(move: str, is_first: bool) -> str:
    """Drop the dot that BoardSpace writes after the first piece, or after one that is climbed."""
    dotted = move.endswith(".") and _DOTTED.search(move)
    return move[:-1].rstrip() if dotted and (dotted.start() > 0 or is_first) else move


def _check_turn(transcript: Transcript, fields: _Fields) -> None:
    """Note a turn that is missing, or is not the one that the moves lead to."""
    line, due = transcript.line, _turn_after(len(transcript.turns))
    if fields.turn:
        if (stated := _stated_turn(fields.turn)) != due:
            message = f"the record states the turn {stated}, but its moves lead to {due}"
            transcript.note_miscount(line, message)
    elif fields.status:
        transcript.note(line, "the game string states no turn")


def _stated_turn(field: str) -> str:
    """A turn as `_turn_after` spells it; anything else, in quotes."""
    turn = _TURN.fullmatch(field)
    return f"{turn[1].title()}[{int(turn[2])}]" if turn else quoted(field)


def _add_columns(transcript: Transcript, columns: tuple[tuple[str, str], ...]) -> None:
    """Take the players and the metadata from the rest of the game's row in a table."""
    names = {}
    for heading, cell in columns:
        side = re.sub(r"[\s_-]|player|name", "", heading.lower()).title()
        if side in SIDES:
            names[side] = cell
        else:
            transcript.add_meta(heading, cell)
    transcript.players = (names.get(SIDES[0]), names.get(SIDES[1]))


def write(game: Hive, tree: AnnotatedGame) -> list[str]:
    """The one line that holds a game's main line."""
    end, moves = tree.end(), (node.text for node in tree.main_line())
    return [";".join([game.type, game.status(end.state), _turn_after(end.ply), *moves])]


def _turn_after(plies: int) -> str:
    """A game string's word for whose turn it is."""
    return f"{SIDES[plies % 2]}[{plies // 2 + 1}]"


# Cutting a file into games

# Enough of a game that a damaged one is never taken for a title.
_LIKE_A_GAME = re.compile(
    rf"""^["'`]?(?:{_TYPE}|{PIECE})\s*+(?:;|$)|;\s*+(?:{_STATUS})\s*+;|(?:white|black)\[\d"""
    rf"|^{_ESCAPED_START}"
    r"|;\s*+[wb](?:[QMLP]|[SBGAF]\d)\b|\b[wb][SBGAF]\d(?:;|\s++[-/\\]?[wb][QMLPSBGAF])",
    re.IGNORECASE,
)
_LONE_HEADING = re.compile(r'"?(?:games?|uhp|moves|(?:uhp|game)[ _]?strings?)"?', re.IGNORECASE)


def split(text: str) -> Iterator[Excerpt]:
    """Each game, from its line or its row of a table."""
    layout = _table_layout(text)
    return _split_table(text, layout) if layout else _split_lines(text)


def _split_lines(text: str) -> Iterator[Excerpt]:
    """Each game's line. Of a run of lines that are no games, only the first is reported."""
    titles: list[Finding] = []
    past_titles = after_junk = False
    for line, words in numbered_lines(text):
        if REMARK.match(words) or _LONE_HEADING.fullmatch(words):
            continue
        like_a_game = bool(_LIKE_A_GAME.search(words) or _linked_game(words))
        if not (past_titles or like_a_game) and len(titles) < limits.TITLE_LINES:
            titles.append(title_note(line, words))
            continue
        if like_a_game or not after_junk:
            yield Excerpt(line, _first_cell(words), () if past_titles else tuple(titles))
        past_titles, after_junk = True, not like_a_game


# Tables, as a spreadsheet, a database or Markdown gives them

_DELIMITERS = "\t,|;"
_GAME_CELL = re.compile(rf"\s*+(?:{_START})", re.IGNORECASE)
_GAME_ANYWHERE = re.compile(rf"(?<!\w)(?:{_START})|%(?:25)?3B", re.IGNORECASE)
_RULER = re.compile(r"[\s|:+=-]*+|sep=.", re.IGNORECASE)  # Markdown's line, and Excel's hint
_PART_OF_A_MOVE = re.compile(rf"\s*+(?:[-/\\]?{PIECE}|[;.#])", re.IGNORECASE)
_REST_OF_A_GAME = re.compile(r"\s*+(?:[;&]|\.(?!\d))")
_WHOLE_MOVE = re.compile(rf"pass|{PIECE}\s++(?:[-/\\]\s*+)?{PIECE}.*+", re.IGNORECASE)
_MAX_LINES_ABOVE_A_TABLE = 200  # above its first game


class _TableLayout(NamedTuple):
    """How a table is written.

    Attributes:
        delimiter: What stands between its cells.
        column: The index of the column that holds the games.
        headings: Each column's heading, if there are any.
        first_line: The line of its first row, which may be the headings.
        titles: The notes on free text above it.
        unquoted: Whether the games' semicolons look just like the table's own.
    """

    delimiter: str
    column: int
    headings: list[str]
    first_line: int
    titles: tuple[Finding, ...]
    unquoted: bool


def _table_layout(text: str) -> _TableLayout | None:
    """The layout, if the first game string of a text stands in a table."""
    above: list[tuple[int, str]] = []
    for line, words in islice(_lines_without_remarks(text), _MAX_LINES_ABOVE_A_TABLE):
        if _GAME_ANYWHERE.search(words) or _linked_game(words):
            opened = [index for index, (_, row) in enumerate(above) if row.count('"') % 2]
            if opened and words.count('"') % 2:  # a cell of this row began on an earlier line
                line, beginning = above[opened[-1]]
                words, above = f"{beginning} {words}", above[: opened[-1]]
            return _layout_of_row(line, words, above)
        if not _RULER.fullmatch(words):
            above.append((line, words))
    return None


def _lines_without_remarks(text: str) -> Iterator[tuple[int, str]]:
    for line, found in enumerate(re.finditer(r".*+\n?", text), 1):
        words = found[0].rstrip("\n")
        # A heading may be "#", which then begins no remark.
        if not REMARK.match(words) or (words[:1] == "#" and words[1:2] in tuple(_DELIMITERS)):
            yield line, words


def _layout_of_row(line: int, words: str, above: list[tuple[int, str]]) -> _TableLayout | None:
    """The layout by the first delimiter that sets a game apart in the first row that has one."""
    for delimiter in _DELIMITERS:
        cells = _cells(words, delimiter)
        games = [n for n, cell in enumerate(cells) if _holds_a_game(cell)]
        # Beside a game string with a type, bare moves are only a list of moves.
        column = min(games, key=lambda n: bool(_MOVE_FIELD.match(cells[n].strip())), default=None)
        unquoted = column is None and delimiter == ";"
        if unquoted:
            types = (n for n, cell in enumerate(cells) if _TYPE_FIELD.fullmatch(cell.strip()))
            column = next(types, None)
        if column is None or len(cells) < 2:
            continue
        # Rows with no game may stand between the headings and the first game.
        candidates = [row for row in above if _could_be_headings(_cells(row[1], delimiter), column)]
        if column == 0:  # this may be a plain game string, with the delimiter in a move or remark
            rest = _cells(_without_remark(words), delimiter)[1:]
            if unquoted or not rest:
                continue
            if not candidates and any(map(_PART_OF_A_MOVE.match, rest)):
                if not _ends_with_first_cell([cells[0], *rest], delimiter):
                    continue
        first_line, headings = candidates[0] if candidates else (line, "")
        titles = [(n, row) for n, row in above if n < first_line and row.strip(f' "{delimiter}')]
        notes = tuple(title_note(*title) for title in titles[: limits.TITLE_LINES])
        # Stripped as `_rows` strips each line, so that it knows this row when it meets it.
        names = [name.strip() for name in _cells(headings.rstrip(), delimiter)]
        return _TableLayout(delimiter, column, names, first_line, notes, unquoted)
    return None


def _first_cell(row: str) -> str:
    """A line without any cells after its game: a table's first row may have shown none."""
    for delimiter in "\t,|":
        if delimiter in row and _GAME_CELL.match(row.lstrip('"')):
            cells = _cells(_without_remark(row), delimiter)
            if len(cells) > 1 and _ends_with_first_cell(cells, delimiter):
                return cells[0]
    return row


def _ends_with_first_cell(cells: list[str], delimiter: str) -> bool:
    """Whether a row's first cell is a whole game, and not one cut short by a stray delimiter."""
    fields = _fields_of(cells[0])
    if _REST_OF_A_GAME.match(cells[1]):
        return False
    if len(fields.moves) > 1 and not _WHOLE_MOVE.fullmatch(fields.moves[-1]):
        return False
    if fields.turn:
        return _stated_turn(fields.turn) == _turn_after(len(fields.moves))
    return bool(fields.moves) and delimiter != ","  # which may be a mistyped semicolon


def _could_be_headings(cells: list[str], column: int) -> bool:
    named = [cell for cell in cells if cell.strip()]
    return len(named) > 1 and len(cells) > column and bool(cells[column].strip())


def _holds_a_game(cell: str) -> bool:
    return bool(_GAME_CELL.match(cell) or (_linked_game(cell) and not re.search(r"[\t,|]", cell)))


def _cells(row: str, delimiter: str) -> list[str]:
    try:
        return next(csv.reader([row], delimiter=delimiter, skipinitialspace=True), [])
    except csv.Error:
        return []


def _split_table(text: str, layout: _TableLayout) -> Iterator[Excerpt]:
    """The game of each row. A run of rows without one is noted on the game before it."""
    previous = None  # held back, since such rows may yet follow it
    notes, in_a_gap = list(layout.titles), False
    try:
        for line, cells in _rows(text, layout):
            game = cells[layout.column] if len(cells) > layout.column else ""
            if not game:
                if not in_a_gap:
                    message = "passed over: no game is in this row, or in any up to the next game"
                    notes.append(Finding(None, line, "format", message))
                in_a_gap = True
                continue
            in_a_gap = False
            if previous:
                yield previous._replace(notes=(*previous.notes, *notes))
                notes.clear()
            others = enumerate(zip(layout.headings, cells, strict=False))
            columns = tuple(pair for n, pair in others if n != layout.column and all(pair))
            previous, notes = Excerpt(line, game, tuple(notes), columns), []
    except UnreadableRecord:
        if previous:
            yield previous
        raise
    if previous:
        yield previous._replace(notes=(*previous.notes, *notes))


def _rows(text: str, layout: _TableLayout) -> Iterator[tuple[int, list[str]]]:
    """The line and cells of each row but headings, rulers and remarks."""
    lines = (found[0] for found in re.finditer(r".*+\n|.++", text))
    line = layout.first_line
    # Spaces at a line's end would follow a closing quote, which a strict reader refuses.
    rows = (f"{row.rstrip()}\n" for row in islice(lines, line - 1, None))
    reader = csv.reader(rows, delimiter=layout.delimiter, skipinitialspace=True, strict=True)
    try:
        for row in reader:
            cells = [cell.strip() for cell in row]
            whole = layout.delimiter.join(cells)
            says_nothing = not any(cells) or _RULER.fullmatch(whole) or cells == layout.headings
            is_remark = REMARK.match(whole) and not _GAME_ANYWHERE.search(whole)
            if not (says_nothing or is_remark):
                yield line, _rejoined(cells, layout.column) if layout.unquoted else cells
            line = layout.first_line + reader.line_num
    except csv.Error as error:
        raise UnreadableRecord(f"the table cannot be read from here on: {error}", line) from None


def _rejoined(cells: list[str], column: int) -> list[str]:
    """A row whose game string was cut at its semicolons, with that string as one cell again."""
    moves = [n for n, cell in enumerate(cells) if PIECES.search(cell) or cell.lower() == "pass"]
    end = max([column + 2, *moves]) + 1  # past its type, status and turn, and its last move
    return [*cells[:column], ";".join(cells[column:end]).strip(";"), *cells[end:]]

"""Positions to start from: a `Setup`, what makes one impossible, and its two forms as text."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import groupby

from attrs import field, frozen
from attrs.converters import optional

from fireflies.core.checks import normalise_int
from fireflies.core.errors import (
    ImpossiblePosition,
    InvalidValue,
    NotationError,
    quoted,
    wording_of,
)
from fireflies.core.phrases import phrase
from fireflies.hive.cells import COORDINATE_LIMIT, DIRECTIONS, Cell, as_cell
from fireflies.hive.chart import CHART, END, step_after_turns
from fireflies.hive.engine.history import begin
from fireflies.hive.engine.layout import Snapshot, lay_out
from fireflies.hive.options import GameType, Rules
from fireflies.hive.pieces import (
    BLACK,
    QUEENS,
    WHITE,
    Piece,
    PieceMask,
    as_piece,
    in_mask,
    pieces_in_play,
)
from fireflies.hive.play import surrounded
from fireflies.hive.state import HiveState, Stack
from fireflies.hive.words import BUGS, SIDE_TERMS

_MAX_TURNS = 10**9


def _as_stacks(stacks: Mapping[Cell, str | Iterable[str]] | Iterable[Stack]) -> tuple[Stack, ...]:
    try:
        if isinstance(stacks, Mapping):
            pairs = list(stacks.items())
        else:
            pairs = [(stack.cell, stack.pieces) for stack in stacks]
        made = [Stack(as_cell(cell), _as_pieces(pieces)) for cell, pieces in pairs]
    except InvalidValue:
        raise
    except (AttributeError, TypeError):
        raise InvalidValue(
            f"stacks map cells to pieces, like {{(0, 0): 'wQ bB1'}}, not {quoted(stacks)}"
        ) from None
    return tuple(sorted(made, key=lambda stack: stack.cell[::-1]))


def _as_pieces(names: str | Iterable[str]) -> tuple[Piece, ...]:
    return tuple(map(as_piece, names.split() if isinstance(names, str) else names))


def _as_resting(names: str | Iterable[str]) -> tuple[Piece, ...]:
    if not isinstance(names, Iterable):
        raise InvalidValue(f"resting lists pieces, not {quoted(names)}")
    return _as_pieces(names)


def _as_cells(cells: Iterable[Cell]) -> tuple[Cell, ...]:
    if not isinstance(cells, Iterable):
        raise InvalidValue(f"came_from lists cells, not {quoted(cells)}")
    return tuple(map(as_cell, cells))


@frozen
class Setup:
    """A position to start from: `Hive(setup=Setup({(0, 0): "wQ", (1, 0): "bQ wB1"}))`.

    Attributes:
        stacks: The pieces on each cell, from the ground up. All others are in hand.
        to_move: 0 for White, 1 for Black.
        turn: The number of that side's turn; by default the earliest that the pieces allow.
        resting: The pieces that were played in the turn before.
        came_from: The cells that they left, for pictures to mark.
    """

    stacks: tuple[Stack, ...] = field(converter=_as_stacks)
    to_move: int = field(default=WHITE, converter=normalise_int)
    turn: int | None = field(default=None, converter=optional(normalise_int))
    resting: tuple[Piece, ...] = field(default=(), converter=_as_resting)
    came_from: tuple[Cell, ...] = field(default=(), converter=_as_cells)


def set_up(rules: Rules, setup: Setup) -> HiveState:
    """The state of a set-up. Raises `ImpossiblePosition` if it breaks an invariant."""
    cells = _check_pieces(setup, rules.in_play)
    _check_hive(setup, rules.grounded)
    ply = _check_turn(setup, cells)
    _check_last_move(setup, cells)
    position = Snapshot(
        contents=tuple((stack.cell, stack.pieces) for stack in setup.stacks),
        in_play=rules.in_play,
        resting=tuple(cells[piece] for piece in setup.resting),
        came_from=setup.came_from,
    )
    layout = lay_out(position)
    steps = [step_after_turns(_turns_taken(ply, s), QUEENS[s] in cells) for s in (WHITE, BLACK)]
    if result := surrounded(layout):
        steps = [CHART.after(step, END) for step in steps]
    return HiveState(steps[ply % 2], ply, result, steps[1 - ply % 2], begin(layout))


@cache
def empty_board(in_play: PieceMask) -> HiveState:
    """The empty board, with all of a game's pieces in hand."""
    history = begin(lay_out(Snapshot((), in_play)))
    return HiveState(CHART.initial, 0, None, CHART.initial, history)


def _turns_taken(ply: int, seat: int) -> int:
    return (ply + 1 - seat) // 2


def _check_pieces(setup: Setup, in_play: PieceMask) -> dict[Piece, Cell]:
    """Check which pieces are on the board, and give the cell of each."""
    cells: dict[Piece, Cell] = {}
    for stack in setup.stacks:
        if not stack.pieces or stack.cell in cells.values():
            raise ImpossiblePosition(
                "H2", phrase("the cell {cell} needs exactly one stack", cell=stack.cell)
            )
        for piece in stack.pieces:
            if not in_mask(piece, in_play):
                raise ImpossiblePosition(
                    "H1", phrase("this game is played without {piece}", piece=piece)
                )
            if piece in cells:
                raise ImpossiblePosition("H1", phrase("{piece} is on the board twice", piece=piece))
            cells[piece] = stack.cell
    for piece in cells:
        if piece.number > 1 and (earlier := f"{piece[:2]}{piece.number - 1}") not in cells:
            raise ImpossiblePosition(
                "H3",
                phrase(
                    "{piece} is on the board, so {earlier} must be too",
                    piece=piece,
                    earlier=earlier,
                ),
            )
    for seat, side in enumerate(SIDE_TERMS):
        if QUEENS[seat] in cells:
            continue
        if sum(piece.seat == seat for piece in cells) > 3:
            raise ImpossiblePosition(
                "H5", phrase("{side} has placed four pieces and not its Queen", side=side)
            )
        for stack in setup.stacks:
            if any(piece.seat == seat for piece in stack.pieces[1:]):
                raise ImpossiblePosition(
                    "H6", phrase("{side} cannot climb before its Queen is placed", side=side)
                )
    return cells


def _check_hive(setup: Setup, grounded: PieceMask) -> None:
    for stack in setup.stacks:
        for piece in stack.pieces[1:]:
            if in_mask(piece, grounded):
                raise ImpossiblePosition(
                    "H14", phrase("{piece} cannot get on top of the hive", piece=piece)
                )
    apart = {stack.cell: stack for stack in setup.stacks[1:]}
    joined = [stack.cell for stack in setup.stacks[:1]]
    for q, r in joined:
        joined += [cell for dq, dr in DIRECTIONS if apart.pop(cell := (q + dq, r + dr), None)]
    if apart:
        one, other = setup.stacks[0].pieces[-1], next(iter(apart.values())).pieces[-1]
        raise ImpossiblePosition(
            "H7", phrase("the hive is split: {other} is not joined to {one}", other=other, one=one)
        )


def _check_turn(setup: Setup, cells: Mapping[Piece, Cell]) -> int:
    """Check whose turn it is and its number, and give the ply."""
    to_move, turn = setup.to_move, setup.turn
    if type(to_move) is not int or to_move not in (WHITE, BLACK):
        raise ImpossiblePosition(
            "H1", phrase("to_move is 0 or 1, not {value}", value=quoted(to_move))
        )
    placed = [sum(piece.seat == seat for piece in cells) for seat in (WHITE, BLACK)]
    earliest = max(placed[WHITE] - to_move, placed[BLACK]) + 1
    if turn is None:
        turn = earliest
    if type(turn) is not int or not earliest <= turn <= _MAX_TURNS:
        raise ImpossiblePosition(
            "H1",
            phrase(
                "with these pieces placed it is turn {earliest} or later, not {turn}",
                earliest=earliest,
                turn=quoted(turn),
            ),
        )
    ply = 2 * (turn - 1) + to_move
    for seat, side in enumerate(SIDE_TERMS):
        if _turns_taken(ply, seat) and not placed[seat]:
            raise ImpossiblePosition(
                "H1", phrase("{side} has had a turn, but has no piece on the board", side=side)
            )
    return ply


def _check_last_move(setup: Setup, cells: Mapping[Piece, Cell]) -> None:
    tops = {stack.pieces[-1] for stack in setup.stacks}
    for piece in setup.resting:
        if piece not in tops:
            raise ImpossiblePosition(
                "H10", phrase("{piece} cannot be resting: it tops no cell", piece=piece)
            )
    if not len(setup.came_from) <= len(set(setup.resting)) == len(setup.resting) <= 2:
        raise ImpossiblePosition(
            "H10", phrase("one turn moves at most two pieces, each from one cell")
        )
    for q, r in setup.came_from:
        if all(max(abs(q - cell[0]), abs(r - cell[1])) > 2 for cell in cells.values()):
            raise ImpossiblePosition(
                "H7", phrase("no piece can have come from {cell}, off the hive", cell=(q, r))
            )


# The position line: a whole position in one word, such as `Base-MLP_QS1s1.2qxB1z_b7`.
#
# Its fields are joined by `_`: the game type, the rows, the turn, and the cell of the first piece
# unless that is the origin. docs/formats.md has the grammar. It uses only letters, digits and
# `_.-`, which neither a link nor a shell escapes. Lines are stored: what one means never changes.

_MAX_LENGTH = 1000
_EXAMPLE = "Base-MLP_QS1s1.2q_w3"

_PIECE = r"(?:[QMLPqmlp]|[SBGAFsbgaf][123]?)"
_INDENT = re.compile(r"[0-9]{0,2}")
_STACK = re.compile(rf"(?:(-)([1-9][0-9]?)?)?({_PIECE}(?:x{_PIECE})*)(z)?")
_TURN = re.compile(r"([wb])([0-9]{1,10})?")
_CELL = re.compile(r"(-?[0-9]{1,9})\.(-?[0-9]{1,9})")


def is_position(text: str) -> bool:
    """Whether a text is meant as a position line or as HOP, and not as a type or a game string."""
    return not re.search("[;/]", text) and (
        "," in text or ("_" in text and text.lstrip()[:4].lower() == "base")
    )


def write_position(game_type: str, setup: Setup) -> str:
    """The line of a possible position under a type such as `Base+MLPF:written`.

    Raises `InvalidValue` if play has gone on past the last turn that a line may have.
    """
    if setup.turn and setup.turn > _MAX_TURNS:
        raise InvalidValue(f"a position line holds no turn past the limit of {_MAX_TURNS:,}")
    fields = [
        game_type.replace("+", "-").replace(":", "-"),
        ".".join(_write_rows(setup.stacks, setup.resting)),
        f"{'wb'[setup.to_move]}{setup.turn or ''}",
    ]
    if setup.stacks and setup.stacks[0].cell != (0, 0):
        fields.append("{}.{}".format(*setup.stacks[0].cell))
    return "_".join(fields)


def _write_rows(stacks: tuple[Stack, ...], resting: tuple[Piece, ...]) -> Iterator[str]:
    def column(stack: Stack) -> int:
        q, r = stack.cell
        return q + (r - stacks[0].cell[1]) // 2

    margin = min(map(column, stacks), default=0)
    for _, row in groupby(stacks, lambda stack: stack.cell[1]):
        text, free = "", margin
        for stack in row:
            if gap := column(stack) - free:
                text += str(gap) if not text else "-" if gap == 1 else f"-{gap}"
            text += "x".join(map(_letters_of, stack.pieces)) + "z" * (stack.pieces[-1] in resting)
            free = column(stack) + 1
        yield text


def read_position(line: str) -> tuple[str, Setup | None]:
    """The game type and the set-up of a position line or of HOP; no set-up for the start.

    Raises `NotationError`. Whether the position is possible is for the game to say.
    """
    if not isinstance(line, str):
        raise InvalidValue(f"a position line is a str, not {quoted(line)}")
    text = line.strip()
    try:
        if len(text) > _MAX_LENGTH:
            raise NotationError(phrase("it is longer than {most} characters", most=_MAX_LENGTH))
        game_type, setup = _read_hop(text) if "," in text else _read_line(text)
    except NotationError as error:
        raise NotationError(
            phrase("{text} is no position: {error}", text=quoted(text), error=wording_of(error))
        ) from None
    return game_type, None if setup in (Setup(()), Setup((), turn=1)) else setup


def _read_line(text: str) -> tuple[str, Setup]:
    if text.count("_") < 2:
        raise NotationError(
            phrase("a line has a type, rows and a turn, as in {example}", example=_EXAMPLE)
        )
    type_field, rows, turn, *last = text.split("_", 3)
    game_type = _read_type(type_field)
    letters, resting = _read_rows(rows)
    stacks = _numbered(letters)
    if not (due := _TURN.fullmatch(turn)):
        raise NotationError(
            phrase("the turn is w or b and its number, like w3, not {turn}", turn=quoted(turn))
        )
    if not (first := _CELL.fullmatch(last[0] if last else "0.0")):
        raise NotationError(
            phrase(
                "after the turn comes only the first piece's cell, like 0.-1, not {text}",
                text=quoted(last[0]),
            )
        )
    return game_type, Setup(
        _shifted(stacks, (int(first[1]), int(first[2]))),
        "wb".index(due[1]),
        int(due[2]) if due[2] else None,
        [stacks[cell][-1] for cell in resting],
    )


def _read_type(field: str) -> str:
    spelt = re.sub(r"^(base)[-+]([a-z0-9]*)[-:]?", r"\1+\2:", field, flags=re.IGNORECASE)
    try:
        return str(GameType.read(spelt.removesuffix(":")))
    except NotationError:
        raise NotationError(
            phrase(
                "it starts with a type, like Base, Base-MLP or Base-MLPF-written, not {text}",
                text=quoted(field),
            )
        ) from None


def _read_rows(field: str) -> tuple[dict[Cell, list[str]], list[Cell]]:
    """The letters on each cell, and the cells whose top pieces rest."""
    stacks: dict[Cell, list[str]] = {}
    resting = []
    for r, row in enumerate(field.split(".") if field else ()):
        indent = _INDENT.match(row)
        assert indent
        q, at = int(indent[0] or 0) - r // 2, indent.end()
        if at == len(row):
            raise NotationError(phrase("row {row} has no piece", row=r + 1))
        while at < len(row):
            if not (found := _STACK.match(row, at)):
                raise NotationError(
                    phrase(
                        "row {row} needs a piece, like Q, a1 or QxB1, at {text}",
                        row=r + 1,
                        text=quoted(row[at:]),
                    )
                )
            gap, width, letters, rests = found.groups()
            q += int(width or 1) if gap else 0
            stacks[q, r] = letters.split("x")
            if rests:
                resting.append((q, r))
            q, at = q + 1, found.end()
    return stacks, resting


def _shifted(stacks: dict[Cell, list[Piece]], first: Cell) -> dict[Cell, list[Piece]]:
    q0, r0 = next(iter(stacks), first)
    moved = {(q - q0 + first[0], r - r0 + first[1]): stack for (q, r), stack in stacks.items()}
    if any(abs(number) >= COORDINATE_LIMIT for cell in moved for number in cell):
        raise NotationError(phrase("its cells are too far from the origin"))
    return moved


# Hive Open Position (HOP), in which pepeke.app and hivegame.com write positions: `base,QA-a,w`.
#
# Its middle field is a walk over the hive. A letter puts a piece on the next cell ahead, `+` and
# `-` turn, `3+` and `3-` turn away from the third piece, `3=B` puts a piece on top of it, brackets
# count pieces afresh, and `!` marks the piece that rests. It has no Firefly.

_HEADINGS = ((1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1), (0, 1))  # anticlockwise from the east
_TURNS = {"+": 1, "-": -1}
_ALIASES = {"base": "", "ultimate": "MLP"}
_BUG = "[QSBGAMLPqsbgamlp]"
_COUNTED = rf"(?:[1-8]?{_BUG})+"
_COLLECTION = re.compile(rf"((?ai:base|ultimate))?((?(1)|{_COUNTED}))((?:[+-]{_COUNTED})*)")
# hivegame.com names each expansion once, for both sides: `base+ml`, or UHP's `Base+ML`. Elsewhere
# capitals count White's pieces, so `base+M` is not taken for it.
_SHARED_EXPANSIONS = re.compile(r"[Bb]ase(?:\+[mlp]+)+|(?:Base|BASE)(?:\+[MLP]+)+")
_SIDE = re.compile(r"([wb])[0-5]?m?")  # the rest says how to show the board
_STEP = re.compile(rf"([0-9]{{1,2}})?(?:([+-])|(?(1)=)({_BUG})(!)?)|([()])")


def _read_hop(text: str) -> tuple[str, Setup]:
    """The game type and the set-up of a HOP string. Raises `NotationError` with the cause."""
    fields = [field.strip() for field in text.split(",")]
    if len(fields) > 3:
        raise NotationError(phrase("HOP has at most three fields, as in base,QA-a,w"))
    collection, walk, side = ["", *fields][-3:]
    if "d" in (collection + walk).lower():
        raise NotationError(phrase("the Dragonfly is not played here"))
    game_type = _read_hop_type(collection or "ultimate")
    if not (due := _SIDE.fullmatch(side.lower())):
        raise NotationError(phrase("HOP ends with w or b, not {text}", text=quoted(side)))
    stacks, resting = _read_hop_walk(walk)
    return game_type, Setup(stacks, "wb".index(due[1]), resting=resting)


def _letter_counts(expansions: str) -> Counter[str]:
    return Counter(_letters_of(piece)[0] for piece in pieces_in_play(expansions, 0))


def _read_hop_type(collection: str) -> str:
    if not (found := _COLLECTION.fullmatch(collection)):
        raise NotationError(
            phrase(
                "HOP starts like base, ultimate or base+Mm, not with {text}",
                text=quoted(collection),
            )
        )
    alias, listed, changes = found.groups()
    if _SHARED_EXPANSIONS.fullmatch(collection):
        changes = changes.upper() + changes.lower()
    pieces = _letter_counts(_ALIASES[alias.lower()]) if alias else Counter[str]()
    for sign, group in re.findall(r"([+-])([^+-]+)", f"+{listed}{changes}"):
        for count, letter in re.findall(r"([1-8]?)(.)", group):
            pieces[letter] += _TURNS[sign] * int(count or 1)
    expansions = "".join(letter for letter in "MLP" if pieces[letter])
    if pieces != _letter_counts(expansions):
        raise NotationError(
            phrase(
                "{text} is not the base set with the same expansions for both sides",
                text=quoted(collection),
            )
        )
    return f"Base+{expansions}" if expansions else "Base"


def _read_hop_walk(walk: str) -> tuple[dict[Cell, list[Piece]], list[Piece]]:
    stacks: dict[Cell, list[Piece]] = {}
    resting: list[Piece] = []
    chains: list[list[tuple[Cell, int]]] = [[]]  # in each open bracket: cells and headings
    free, cell, heading, at = list(Piece), (0, 0), 0, 0
    while at < len(walk):
        if not (found := _STEP.match(walk, at)) or (found[5] == ")" and len(chains) == 1):
            raise NotationError(
                phrase("HOP's walk cannot go on with {text}", text=quoted(walk[at:]))
            )
        number, turn, letter, rests, bracket = found.groups()
        at = found.end()
        if number:
            if not 1 <= int(number) <= len(chains[-1]):
                raise NotationError(
                    phrase("HOP's walk has no piece {number} to go back to", number=number)
                )
            cell, faced = chains[-1][int(number) - 1]
            heading = faced if turn else heading
        if turn:
            heading = (heading + _TURNS[turn]) % 6
        elif letter:
            if stacks and not number:
                cell = cell[0] + _HEADINGS[heading][0], cell[1] + _HEADINGS[heading][1]
            stacks.setdefault(cell, []).append(_take_next(letter, free))
            chains[-1].append((cell, heading))
            resting = stacks[cell][-1:] if rests else resting
        elif bracket == "(":
            chains.append([])
        else:
            chains.pop()
    if len(chains) > 1:
        raise NotationError(phrase("HOP's walk leaves a bracket open"))
    if walk and not stacks:
        raise NotationError(phrase("HOP's walk has no piece"))
    return stacks, resting


# Pieces, as both forms spell them: capitals for White and small letters for Black


def _letters_of(piece: Piece) -> str:
    """`A1` for wA1, and `q` for bQ."""
    return piece[1:].lower() if piece.seat else piece[1:]


_PIECES = {_letters_of(piece): piece for piece in Piece}


def _piece_of(letters: str) -> Piece:
    if letters not in _PIECES:
        raise NotationError(phrase("{letters} is no piece", letters=letters))
    return _PIECES[letters]


def _numbered(stacks: Mapping[Cell, Sequence[str]]) -> dict[Cell, list[Piece]]:
    """The pieces of stacks of letters, where each bare letter takes the lowest free number."""
    named = {_piece_of(text) for stack in stacks.values() for text in stack if len(text) > 1}
    free = [piece for piece in Piece if piece not in named]
    return {
        cell: [_piece_of(text) if len(text) > 1 else _take_next(text, free) for text in stack]
        for cell, stack in stacks.items()
    }


def _take_next(letter: str, free: list[Piece]) -> Piece:
    """Take the first piece of a letter from those that are free."""
    for piece in free:
        if _letters_of(piece)[0] == letter:
            free.remove(piece)
            return piece
    like = _PIECES.get(letter) or _piece_of(f"{letter}1")
    raise NotationError(
        phrase("it gives {side} one {bug} too many", side=SIDE_TERMS[like.seat], bug=BUGS[like.bug])
    )

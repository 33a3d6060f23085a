"""Why an action was refused: the clause that a teacher would name first.

Nothing here decides what is legal. It runs only once the generator has said no.
"""

from collections.abc import Iterator

from fireflies.core.errors import IllegalAction
from fireflies.hive import bugs
from fireflies.hive.actions import HiveAction, Move, Share, halves
from fireflies.hive.board import Board, LooseBoard
from fireflies.hive.chart import HiveStep
from fireflies.hive.grid import Spot
from fireflies.hive.moves import Generator, acts_as
from fireflies.hive.pieces import QUEENS, SIDES, Bug, Piece

_NO_ROOM = "a piece must slide in touch with the hive, and cannot squeeze between two higher ones"


def explain(rules: Generator, board: Board, step: HiveStep, action: HiveAction) -> IllegalAction:
    """The refusal of an illegal action in a game that is not over."""
    for move in halves(action):
        if refusal := not_in_game(board, move.piece):
            return refusal
    if isinstance(action, Share):
        return _share(rules, board, step, action)
    if not isinstance(action, Move):
        count = len(rules.list_moves(board, step))
        moves = "1 move" if count == 1 else f"{count} moves"
        return IllegalAction("H19", f"{SIDES[board.seat]} passed with {moves} open")
    if board._layout.find(action.piece):
        return _move(rules, board, step, action)
    return _placement(rules, board, step, action)


def why_idle(rules: Generator, board: Board, step: HiveStep, piece: Piece) -> IllegalAction | None:
    """For a piece with no legal move: the refusal that it meets wherever it would go, if any."""
    if refusal := not_in_game(board, piece):
        return refusal
    if piece.seat != board.seat:
        return _not_yours(board, piece)
    if board._layout.find(piece):
        return _queen_first(board, step) or _hindrance(board, piece)
    return _out_of_order(rules, board, step, piece)


def not_in_game(board: Board, piece: Piece) -> IllegalAction | None:
    """The refusal of a piece that is neither on the board nor in a hand."""
    layout = board._layout
    if layout.find(piece) or piece in layout.hands[piece.seat].pieces:
        return None
    clause = "F1" if piece.bug is Bug.FIREFLY and piece.number > 1 else "H1"
    return IllegalAction(clause, f"this game is played without {piece}")


def hindrances(board: Board, piece: Piece) -> Iterator[tuple[str, IllegalAction]]:
    """What keeps a piece on the board where it is, each in a word and as a refusal."""
    start = board._layout.find(piece)
    if board.top(start) is not piece:
        yield "covered", IllegalAction("H8", f"{piece} is covered by {board.top(start)}")
        return
    if board.is_pinned(start):
        yield "pinned", IllegalAction("H7", f"{piece} is pinned: lifting it would split the hive")
    if start & board.resting:
        yield "resting", IllegalAction("H10", f"{piece} is resting: it was played last turn")


def _hindrance(board: Board, piece: Piece) -> IllegalAction | None:
    return next((refusal for _, refusal in hindrances(board, piece)), None)


def _not_yours(board: Board, piece: Piece) -> IllegalAction:
    return IllegalAction(
        "H1", f"it is {SIDES[board.seat]}'s turn, and {piece} is {SIDES[piece.seat]}'s piece"
    )


def _queen_first(board: Board, step: HiveStep) -> IllegalAction | None:
    side, queen = SIDES[board.seat], QUEENS[board.seat]
    if step is HiveStep.QUEEN:
        return IllegalAction("H5", f"{side} must place {queen} now: it is due by the fourth turn")
    if step is not HiveStep.PLAY:
        return IllegalAction("H6", f"{side} moves nothing until {queen} is placed")
    return None


def _out_of_order(
    rules: Generator, board: Board, step: HiveStep, piece: Piece
) -> IllegalAction | None:
    if piece in rules.placeable(board, step):
        return None
    if piece in QUEENS:
        return IllegalAction("H4", "the Queen may not be placed on a side's first turn")
    if step is HiveStep.QUEEN:
        return _queen_first(board, step)
    due = next(p for p in board._layout.hands[board.seat].ready if p.bug is piece.bug)
    return IllegalAction("H3", f"like pieces enter in number order: {due} before {piece}")


def _placement(rules: Generator, board: Board, step: HiveStep, move: Move) -> IllegalAction:
    piece, to = move.piece, board.spot(move.to)
    if piece.seat != board.seat:
        return _not_yours(board, piece)
    if refusal := _out_of_order(rules, board, step, piece):
        return refusal
    if not board.occupied:
        return IllegalAction("H2", "the first piece goes on the origin, (0, 0)")
    if to & board.occupied:
        return IllegalAction(
            "H2", f"{piece} must be placed on an empty cell, not on {board.top(to)}"
        )
    if step is HiveStep.FIRST:
        return IllegalAction("H2", "the second piece goes next to the first")
    if enemies := board.neighbours(to) & board.occupied & ~board.friends:
        enemy = board.top(board.each(enemies)[0])
        return IllegalAction(
            "H2", f"{piece} would touch {enemy}: a new piece may not touch the other colour"
        )
    return IllegalAction("H2", f"{piece} must be placed next to a piece of its own colour")


def _move(rules: Generator, board: Board, step: HiveStep, move: Move) -> IllegalAction:
    piece, to = move.piece, board.spot(move.to)
    start = board._layout.find(piece)
    theirs = piece.seat != board.seat
    misuse = _misused_power(rules, board, start, to) if theirs else None
    if theirs and not misuse:
        return _not_yours(board, piece)
    if refusal := _queen_first(board, step):
        return refusal
    if hindrance := _hindrance(board, piece):
        # A rule set may have a clause of its own for a resting target.
        specific = hindrance.clause == "H10" and start & board.stacked
        return misuse if misuse and specific and misuse.clause not in ("H8", "H17") else hindrance
    rest = board.occupied if start & board.stacked else board.occupied ^ start
    if not theirs and not to & (rest | board.neighbours(rest)):
        return IllegalAction("H7", f"{piece} would be cut off from the hive there")
    loose = LooseBoard(board._layout, board.seat)
    if rules.allows(loose, step, move):
        return IllegalAction("H9", f"{piece} is not free to move there: {_NO_ROOM}")
    return _idle_power(rules, loose, start, to) or misuse or _wrong_gait(rules, board, start, to)


def _helpers(board: Board, target: Spot) -> list[tuple[Spot, Bug]]:
    """The side's pieces with a power, able to use it or not, nearest to a target first."""
    layout, found = board._layout, []
    for start in board.each(board.occupied & ~target):
        copied = acts_as(board, start) if start & board.friends else ()
        covered = [piece.bug for piece in layout.stack(start)[:-1] if piece.seat == board.seat]
        found += [(start, bug) for bug in (Bug.PILLBUG, Bug.FIREFLY) if bug in (*copied, *covered)]
    q, r = board.cell(target)

    def distance(helper: tuple[Spot, Bug]) -> int:
        dq, dr = board.cell(helper[0])[0] - q, board.cell(helper[0])[1] - r
        return max(abs(dq), abs(dr), abs(dq + dr))

    return sorted(found, key=distance)


def _misused_power(rules: Generator, board: Board, target: Spot, to: Spot) -> IllegalAction | None:
    """What is wrong with the power that the player seems to have had in mind, if any."""
    throws, others = [], []
    for start, bug in _helpers(board, target):
        covered = not start & board.friends or bug not in acts_as(board, start)
        idle = _powerless(board, start, bug) if covered else None
        if bug is Bug.PILLBUG and target & board.neighbours(start):
            piece = board.top(target)
            why = (
                f"{piece} is part of a stack, so it cannot be thrown"
                if target & board.stacked
                else f"a thrown piece lands on another empty cell next to {board.top(start)}"
            )
            throws.append(idle or IllegalAction("H17", why))
        elif bug is Bug.FIREFLY and rules.firefly:
            if refusal := rules.firefly.why_not_send(board, start, target, to):
                others.append(idle or refusal)
    likely = others + throws if target & board.stacked else throws + others
    return likely[0] if likely else None


def _idle_power(rules: Generator, board: Board, target: Spot, to: Spot) -> IllegalAction | None:
    """The refusal for a move that a covered or resting piece could otherwise have caused."""
    for start, bug in _helpers(board, target):
        if any(to & cells for _, cells in rules.sends(board, start, bug, target)):
            if refusal := _powerless(board, start, bug):
                return refusal
    return None


def _powerless(board: Board, start: Spot, bug: Bug) -> IllegalAction | None:
    """The refusal of a helper's power, if it is covered or resting. A pin takes no power away."""
    stack = board._layout.stack(start)
    helper = next((p for p in stack if p.seat == board.seat and p.bug is bug), stack[-1])
    for word, refusal in hindrances(board, helper):
        if word != "pinned":
            return IllegalAction(refusal.clause, f"{refusal.message}, so it has no power")
    return None


def _wrong_gait(rules: Generator, board: Board, start: Spot, to: Spot) -> IllegalAction:
    piece, copied = board.top(start), acts_as(board, start)
    if Bug.FIREFLY in copied and rules.firefly:
        if refusal := rules.firefly.why_not_move(board, start, to):
            return refusal
        if piece.bug is Bug.FIREFLY:
            return IllegalAction("F2", f"the {rules.firefly.name} rules do not take {piece} there")
    if piece.bug is not Bug.MOSQUITO:
        clause, reminder = bugs.REMINDERS[piece.bug]
    elif start & board.stacked:
        clause, reminder = "H18", "on top of the hive a Mosquito moves one cell, as a Beetle"
    else:
        nouns = " or ".join(sorted(bug.noun for bug in copied)) or "nothing but a Mosquito"
        clause, reminder = "H18", f"a Mosquito moves as what it touches, which is {nouns}"
    if to & board.occupied & ~start and piece.bug not in (Bug.BEETLE, Bug.MOSQUITO):
        return IllegalAction(clause, f"{piece} cannot end on top of {board.top(to)}: {reminder}")
    return IllegalAction(clause, f"{piece} cannot get there: {reminder}")


def _share(rules: Generator, board: Board, step: HiveStep, share: Share) -> IllegalAction:
    pieces = share.first.piece, share.second.piece
    first, second = ((board._layout.find(m.piece), board.spot(m.to)) for m in halves(share))
    for piece in pieces:
        if piece.seat != board.seat:
            return _not_yours(board, piece)
    if pieces[0] is pieces[1] or not first[0] or not second[0]:
        return IllegalAction("H1", "only two different pieces on the board can move in one turn")
    covered = any(board.top(board._layout.find(piece)) is not piece for piece in pieces)
    own = rules.firefly and not covered and rules.firefly.why_not_share(board, first, second)
    if not own and not covered:
        return IllegalAction("H1", "in this game a turn moves one piece, not two")
    hindered = _queen_first(board, step) or _hindrance(board, pieces[0])
    refusal = hindered or _hindrance(board, pieces[1]) or own
    assert refusal
    return refusal

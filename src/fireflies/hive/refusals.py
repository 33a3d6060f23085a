"""Why an action was refused: the clause that a teacher would name first.

Nothing here decides what is legal. The generator says which of its rules barred a move, and this
puts that in words. Where none did, a bug's own rule did, and this guesses which the player meant.
"""

from fireflies.core.errors import IllegalAction
from fireflies.core.events import Result
from fireflies.hive import bugs
from fireflies.hive.actions import HiveAction, Move, Share, halves
from fireflies.hive.board import Board, UnobstructedBoard, copy_as
from fireflies.hive.cells import distance
from fireflies.hive.engine.grid import Cells, Spot
from fireflies.hive.engine.layout import hand_of, stack
from fireflies.hive.generator import Generator, Hindrance
from fireflies.hive.messages import refusal
from fireflies.hive.pieces import QUEENS, SIDES, Bug, Piece, in_mask
from fireflies.hive.state import REPETITION

_POWERS = (Bug.PILLBUG, Bug.FIREFLY)


def game_over(result: Result | None) -> IllegalAction:
    """The refusal of any action once a game has ended."""
    if result == REPETITION:
        return refusal("over_repetition", option="repetition")
    return refusal("over_surrounded")


def explain(generator: Generator, action: HiveAction) -> IllegalAction:
    """The refusal of an illegal action in a game that is not over."""
    for move in halves(action):
        if absent := _not_in_game(generator, move.piece):
            return absent
    if isinstance(action, Share):
        return _explain_share(generator, action)
    if not isinstance(action, Move):
        side, count = SIDES[generator.board.seat], len(generator.legal_moves())
        if count == 1:
            return refusal("pass_with_a_move", side=side)
        return refusal("pass_with_moves", side=side, count=count)
    if generator.board.find(action.piece):
        return _explain_move(generator, action)
    return why_idle(generator, action.piece) or _explain_placement(generator, action)


def why_idle(generator: Generator, piece: Piece) -> IllegalAction | None:
    """The refusal that a piece meets wherever it would go by itself, if any."""
    if unplayable := _not_in_game(generator, piece) or _not_yours(generator, piece):
        return unplayable
    if generator.board.find(piece):
        return _queen_not_placed(generator) or _why_stuck(generator, piece)
    if generator.placeable((piece,)):
        return None
    if generator.refused_by == "early_queen":
        return refusal(generator.refused_by, option="queen_first")
    if generator.refused_by == "out_of_order":
        due = next(p for p in hand_of(generator.layout, piece.seat).ready if p.bug is piece.bug)
        return refusal(generator.refused_by, piece=piece, other=due)
    return _queen_refusal(generator)


def why_not_sent(generator: Generator, piece: Piece, by: Piece) -> IllegalAction | None:
    """The refusal to move a piece by another's power; `None` if that has none that bears on it."""
    board = generator.board
    start, target = board.find(by), board.find(piece)
    if not start & board.friends or board.top(start) is not by or not target & ~start:
        return None
    powers = [(start, bug) for bug in _POWERS if bug in _acts_as(board, start)]
    cells = board.each(board.neighbours(target))
    nearer = min(cells, key=lambda to: distance(board.cell(to), board.cell(start)))
    if not (misuse := _misused_power(generator, powers, target, nearer)):
        return None
    if barred := _queen_not_placed(generator) or _why_held(generator, piece, misuse):
        return barred
    for _, bug in powers:
        if _reach_without_h9(generator, start, bug, target):
            return _why_powerless(generator, start, bug) or refusal("no_room", piece=piece)
    return misuse


def refusal_of(hindrance: Hindrance, power: bool = False) -> IllegalAction:
    """The refusal to move a piece that is covered, pinned or resting, or to use its power."""
    name = f"{hindrance.reason}_power" if power else hindrance.reason
    if hindrance.covered_by:
        return refusal(name, piece=hindrance.piece, other=hindrance.covered_by)
    return refusal(name, piece=hindrance.piece)


def _why_stuck(generator: Generator, piece: Piece, power: bool = False) -> IllegalAction | None:
    """What keeps a piece where it is, or from using its power, which a pin does not."""
    for hindrance in generator.hindrances():
        if hindrance.piece is piece and not (power and hindrance.reason == "pinned"):
            return refusal_of(hindrance, power)
    return None


def _not_in_game(generator: Generator, piece: Piece) -> IllegalAction | None:
    rules = generator.rules
    if in_mask(piece, rules.in_play):
        return None
    if piece.bug is not Bug.FIREFLY:
        return refusal("no_such_expansion", piece=piece, option="expansions")
    name = "no_such_firefly" if piece.number > 1 else "no_such_expansion"
    return refusal(name, piece=piece, option="fireflies" if rules.firefly else "firefly")


def _not_yours(generator: Generator, piece: Piece) -> IllegalAction | None:
    if piece.seat == (seat := generator.board.seat):
        return None
    return refusal("other_side", side=SIDES[seat], piece=piece, owner=SIDES[piece.seat])


def _queen_not_placed(generator: Generator) -> IllegalAction | None:
    return None if generator.may_move() else _queen_refusal(generator)


def _queen_refusal(generator: Generator) -> IllegalAction:
    seat = generator.board.seat
    return refusal(generator.refused_by, side=SIDES[seat], queen=QUEENS[seat])


def _explain_placement(generator: Generator, move: Move) -> IllegalAction:
    board, to = generator.board, generator.board.spot(move.to)
    generator.open_cells(to)
    if generator.refused_by == "cell_taken":
        return refusal(generator.refused_by, piece=move.piece, other=board.top(to))
    if generator.refused_by == "touches_enemy":
        enemies = board.each(board.neighbours(to) & board.occupied & ~board.friends)
        return refusal(generator.refused_by, piece=move.piece, other=board.top(enemies[0]))
    if generator.refused_by == "touches_no_friend":
        return refusal(generator.refused_by, piece=move.piece)
    return refusal(generator.refused_by)


def _explain_move(generator: Generator, move: Move) -> IllegalAction:
    board, piece = generator.board, move.piece
    start, to = board.find(piece), board.spot(move.to)
    theirs = _not_yours(generator, piece)
    powers = _pieces_with_powers(generator, start) if theirs else []
    misuse = _misused_power(generator, powers, start, to)
    if theirs and not misuse:
        return theirs
    if early := _queen_not_placed(generator):
        return early
    if hindrance := _why_held(generator, piece, misuse):
        return hindrance
    rest = board.occupied if start & board.stacked else board.occupied ^ start
    if not theirs and not to & (rest | board.neighbours(rest)):
        return refusal("cut_off", piece=piece)
    if _without_h9(generator).allows(move):
        return refusal("no_room", piece=piece)
    return _disabled_power(generator, start, to) or misuse or _out_of_reach(generator, start, to)


def _why_held(
    generator: Generator, piece: Piece, misuse: IllegalAction | None
) -> IllegalAction | None:
    """What keeps a piece where it is. A rule set may have its own clause for a resting target."""
    board, hindrance = generator.board, _why_stuck(generator, piece)
    specific = hindrance and hindrance.clause == "H10" and board.find(piece) & board.stacked
    return misuse if misuse and specific and misuse.clause not in ("H8", "H17") else hindrance


def _without_h9(generator: Generator) -> Generator:
    """A new generator for the same position, in which no gap is too narrow."""
    board = generator.board
    unobstructed = Generator(generator.rules, generator.layout, board.seat, generator.step)
    unobstructed.board = copy_as(board, UnobstructedBoard)
    return unobstructed


def _acts_as(board: Board, start: Spot) -> list[Bug]:
    bug = board.top(start).bug
    return bugs.mosquito(board, start) if bug is Bug.MOSQUITO else [bug]


def _pieces_with_powers(generator: Generator, target: Spot) -> list[tuple[Spot, Bug]]:
    """The side's pieces with a power, able to use it or not, nearest to a target first."""
    board, found = generator.board, []
    for start in board.each(board.occupied & ~target):
        copied = _acts_as(board, start) if start & board.friends else ()
        covered = [p.bug for p in stack(generator.layout, start)[:-1] if p.seat == board.seat]
        found += [(start, bug) for bug in _POWERS if bug in (*copied, *covered)]
    return sorted(found, key=lambda holder: distance(board.cell(holder[0]), board.cell(target)))


def _misused_power(
    generator: Generator, powers: list[tuple[Spot, Bug]], target: Spot, to: Spot
) -> IllegalAction | None:
    """What is wrong with the power that the player seems to have had in mind, if any."""
    board, firefly = generator.board, generator.rules.firefly
    throws, others = [], []
    for start, bug in powers:
        covered = not start & board.friends or bug not in _acts_as(board, start)
        disabled = _why_powerless(generator, start, bug) if covered else None
        if bug is Bug.PILLBUG and target & board.neighbours(start):
            if target & board.stacked:
                throws.append(disabled or refusal("throw_stacked", piece=board.top(target)))
            else:
                throws.append(disabled or refusal("throw_elsewhere", by=board.top(start)))
        elif bug is Bug.FIREFLY and firefly and to:
            if misuse := firefly.why_not_send(board, start, target, to):
                others.append(disabled or misuse)
    likely = others + throws if target & board.stacked else throws + others
    return likely[0] if likely else None


def _disabled_power(generator: Generator, target: Spot, to: Spot) -> IllegalAction | None:
    """The refusal for a move that a covered or resting piece could otherwise have caused."""
    for start, bug in _pieces_with_powers(generator, target):
        sent = to & _reach_without_h9(generator, start, bug, target)
        if sent and (disabled := _why_powerless(generator, start, bug)):
            return disabled
    return None


def _reach_without_h9(generator: Generator, start: Spot, bug: Bug, target: Spot) -> Cells:
    """Where the power of a bug on a cell could send a target, if no gap were too narrow."""
    unobstructed = _without_h9(generator)
    unobstructed.use_power(generator.board.top(start), start, bug, target)
    return unobstructed.targets.get(generator.board.top(target), 0)


def _why_powerless(generator: Generator, start: Spot, bug: Bug) -> IllegalAction | None:
    """The refusal of the power of a bug on a cell, if that is covered or resting."""
    pieces, seat = stack(generator.layout, start), generator.board.seat
    holder = next((p for p in pieces if p.seat == seat and p.bug is bug), pieces[-1])
    return _why_stuck(generator, holder, power=True)


def _out_of_reach(generator: Generator, start: Spot, to: Spot) -> IllegalAction:
    """The refusal for a piece that is free to move, but whose own rule does not take it there."""
    board, firefly = generator.board, generator.rules.firefly
    piece, copied = board.top(start), _acts_as(board, start)
    if Bug.FIREFLY in copied and firefly:
        if own := firefly.why_not_move(board, start, to):
            return own
        if piece.bug is Bug.FIREFLY:
            return refusal("firefly.move", rules=firefly.name, piece=piece)
    if piece.bug is Bug.MOSQUITO:
        if start & board.stacked:
            return refusal("mosquito.on_top", piece=piece)
        nouns = {f"bug{n}": noun for n, noun in enumerate(sorted(b.noun for b in copied), 1)}
        return refusal(f"mosquito.copies_{len(nouns)}", piece=piece, **nouns)
    name = piece.bug.name.lower()
    if to & board.occupied & ~start and piece.bug is not Bug.BEETLE:
        return refusal(f"{name}.onto", piece=piece, other=board.top(to))
    return refusal(f"{name}.elsewhere", piece=piece)


def _explain_share(generator: Generator, share: Share) -> IllegalAction:
    board, firefly = generator.board, generator.rules.firefly
    one, other = share.first.piece, share.second.piece
    first, second = ((board.find(move.piece), board.spot(move.to)) for move in halves(share))
    if theirs := _not_yours(generator, one) or _not_yours(generator, other):
        return theirs
    if one is other or not first[0] or not second[0]:
        return refusal("two_on_the_board")
    covered = board.top(first[0]) is not one or board.top(second[0]) is not other
    own = firefly.why_not_share(board, first, second) if firefly and not covered else None
    if not own and not covered:
        return refusal("one_piece_a_turn")
    found = (
        _queen_not_placed(generator)
        or _why_stuck(generator, one)
        or _why_stuck(generator, other)
        or own
    )
    assert found
    return found

"""How a legal action is made: its ways, the route of each, and the events that tell of it."""

# Compiled by mypyc.

from collections.abc import Sequence
from typing import Final

from fireflies.hive.actions import HiveAction, Move, Route, Share, Way, halves
from fireflies.hive.bugs import GAITS
from fireflies.hive.engine.grid import Cells, Spot, each
from fireflies.hive.engine.layout import Layout, cell_of, find_uncovered, spot_of, top
from fireflies.hive.events import HiveEvent, Moved, Passed, Placed
from fireflies.hive.generator import Generator, shared_move_of
from fireflies.hive.pieces import Bug, Piece
from fireflies.hive.tracing import trace

_RANKS: Final = {bug: rank for rank, bug in enumerate(Bug)}


def ways_of(generator: Generator, action: HiveAction) -> tuple[Way, ...] | None:
    """Every way in which an action can be made, the piece's own first; `None` if it is illegal."""
    found: dict[Piece, dict[Way, Cells]] = {}
    generator.ways = found
    if not generator.allows(action):
        return None
    if isinstance(action, Move):
        return _ways_to(generator.targets[action.piece], _ranked(found[action.piece]))
    return _ways_of_share(generator, action) if isinstance(action, Share) else ()


def ways_of_all(generator: Generator) -> list[tuple[HiveAction, tuple[Way, ...]]]:
    """Every legal action in order, with its ways, from one run of the generator."""
    found: dict[Piece, dict[Way, Cells]] = {}
    generator.ways = found
    moves = generator.legal_moves()
    listed: list[tuple[HiveAction, tuple[Way, ...]]] = []
    for piece, cells in moves.targets.items():
        ways = _ranked(found.get(piece, {}))
        listed += [(moves.move(piece, to), _ways_to(to, ways)) for to in each(cells)]
    for other in moves.others():
        listed.append((other, _ways_of_share(generator, other) if isinstance(other, Share) else ()))
    return listed


def _ranked(ways: dict[Way, Cells]) -> list[tuple[Way, Cells]]:
    """A piece's own moves in the order of `Bug`, then other pieces' powers."""
    return sorted(ways.items(), key=_rank) if len(ways) > 1 else list(ways.items())


def _rank(item: tuple[Way, Cells]) -> int:
    way, _ = item
    return _RANKS[way.bug] if way.kind == "move" else len(_RANKS)


def _ways_to(to: Spot, ways: list[tuple[Way, Cells]]) -> tuple[Way, ...]:
    return tuple([way for way, cells in ways if cells & to])


def _ways_of_share(generator: Generator, share: Share) -> tuple[Way, ...]:
    """Between like pieces, who gave and who received makes no difference (FA4)."""
    giver = generator.shared[shared_move_of(generator.layout, share)]
    pieces = [move.piece for move in halves(share) if move.piece.bug is giver.bug]
    return tuple([Way("share", piece, Bug.FIREFLY) for piece in pieces])


def events_of(
    layout: Layout, seat: int, action: HiveAction, ways: tuple[Way, ...]
) -> tuple[HiveEvent, ...]:
    """What an action makes happen, short of ending the game."""
    events: list[HiveEvent] = []
    for move in halves(action):
        if start := find_uncovered(layout, move.piece):
            under = spot_of(layout, move.to) & layout.occupied
            onto = top(layout, under) if under else None
            events.append(Moved(seat, move.piece, cell_of(layout, start), move.to, onto, ways))
        else:
            events.append(Placed(seat, move.piece, move.to))
    return tuple(events) or (Passed(seat),)


def routes_of(generator: Generator, action: HiveAction, ways: Sequence[Way]) -> tuple[Route, ...]:
    """The route of each piece that travels, for each way of a legal action."""
    layout, routes = generator.layout, []
    for way in ways:
        for move in halves(action):
            start, to = find_uncovered(layout, move.piece), spot_of(layout, move.to)
            spots = list(_route(generator, way, start, to)) if start else [to]
            if start and (spots[:1] != [start] or spots[-1:] != [to]):  # a rule set told none
                spots = [start, to]
            routes.append(Route(way, move.piece, tuple([cell_of(layout, spot) for spot in spots])))
    return tuple(routes)


def _route(generator: Generator, way: Way, start: Spot, to: Spot) -> Sequence[Spot]:
    board, firefly = generator.board, generator.rules.firefly
    if way.bug is Bug.FIREFLY and firefly is not None:
        if way.kind == "move":
            return firefly.route_of_move(board, start, to)
        if way.kind == "share":
            return firefly.route_of_share(board, start, to)
        return firefly.route_of_send(board, board.find(way.by), start, to)
    if way.kind == "move":
        return trace(board, GAITS[way.bug], start, to)
    return [start, board.find(way.by), to]  # a thrown piece goes over its thrower (H17)

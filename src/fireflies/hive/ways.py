"""How a legal action is made: its ways, the route of each, and the events that tell of it."""

# Compiled by mypyc.

from collections.abc import Sequence
from functools import cache
from typing import Final

from fireflies.core.drafts import draft_of
from fireflies.hive.actions import HiveAction, Move, Route, Share, Way, halves
from fireflies.hive.bugs import GAITS
from fireflies.hive.events import HiveEvent, Moved, Passed, Placed
from fireflies.hive.generator import Generator, Reach
from fireflies.hive.grid import Spot, each
from fireflies.hive.layout import Layout, cell_of, spot_of, top, uncovered
from fireflies.hive.movelist import MoveList
from fireflies.hive.notation import write, write_moves
from fireflies.hive.pieces import Bug, Piece
from fireflies.hive.tracing import trace

_RANKS: Final = {bug: rank for rank, bug in enumerate(Bug)}
_MovedDraft: Final = draft_of(Moved)
_way: Final = cache(Way)


def ways_of(generator: Generator, action: object) -> tuple[Way, ...] | None:
    """Every way in which an action can be made, the piece's own first; `None` if it is illegal."""
    reaches: list[Reach] = []
    generator.reaches = reaches
    if not generator.allows(action):
        return None
    if isinstance(action, Move):
        return _ways_to(generator.targets[action.piece], _reaches_of(action.piece, reaches))
    return _shared_ways(generator, action) if isinstance(action, Share) else ()


def all_ways(generator: Generator) -> list[tuple[HiveAction, str, tuple[Way, ...]]]:
    """Every legal action in order, with its text and its ways."""
    reaches: list[Reach] = []
    generator.reaches = reaches
    actions, layout = MoveList(generator), generator.layout
    found: list[tuple[HiveAction, str, tuple[Way, ...]]] = []
    texts = iter(write_moves(layout, generator.targets))
    for piece, cells in generator.targets.items():
        own = _reaches_of(piece, reaches)
        found += [(actions.move(piece, to), next(texts), _ways_to(to, own)) for to in each(cells)]
    for index in range(len(found), len(actions)):
        action = actions[index]
        ways = _shared_ways(generator, action) if isinstance(action, Share) else ()
        found.append((action, write(layout, action), ways))
    return found


def _reaches_of(piece: Piece, reaches: list[Reach]) -> list[tuple[int, Way]]:
    own = [(cells, _way(kind, by, bug)) for who, cells, kind, by, bug in reaches if who is piece]
    return sorted(own, key=_rank) if len(own) > 1 else own


def _rank(reach: tuple[int, Way]) -> int:
    return _RANKS[reach[1].bug] if reach[1].kind == "move" else len(_RANKS)


def _ways_to(to: Spot, reaches: list[tuple[int, Way]]) -> tuple[Way, ...]:
    if len(reaches) == 1:
        return (reaches[0][1],)
    return tuple(dict.fromkeys([way for cells, way in reaches if cells & to]))


def _shared_ways(generator: Generator, share: Share) -> tuple[Way, ...]:
    """Between like pieces, who gave and who received makes no difference (FA4)."""
    giver = generator.shared[generator.spots_of(share)]
    pieces = [move.piece for move in halves(share) if move.piece.bug is giver.bug]
    return tuple([_way("share", piece, Bug.FIREFLY) for piece in pieces])


def events_of(layout: Layout, seat: int, action: object, ways: tuple[Way, ...]) -> list[HiveEvent]:
    """What a legal action makes happen, short of ending the game."""
    events: list[HiveEvent] = []
    for move in halves(action):
        piece, to = move.piece, move.to
        if start := uncovered(layout, piece):
            under = spot_of(layout, to[0], to[1]) & layout.occupied
            moved = _MovedDraft()
            moved.seat, moved.piece, moved.ways = seat, piece, ways
            moved.start, moved.to = cell_of(layout, start), to
            moved.onto = top(layout, under) if under else None
            moved.__class__ = Moved
            events.append(moved)
        else:
            events.append(Placed(seat, piece, to))
    return events or [Passed(seat)]


def routes_of(generator: Generator, action: object, ways: tuple[Way, ...]) -> tuple[Route, ...]:
    """The route of each piece that travels, for each way of a legal action."""
    layout, routes = generator.layout, []
    for way in ways:
        for move in halves(action):
            start, to = uncovered(layout, move.piece), spot_of(layout, move.to[0], move.to[1])
            spots = list(_told_route(generator, way, start, to)) if start else [to]
            if start and (spots[:1] != [start] or spots[-1:] != [to]):
                spots = [start, to]
            routes.append(Route(way, move.piece, tuple([cell_of(layout, spot) for spot in spots])))
    return tuple(routes)


def _told_route(generator: Generator, way: Way, start: Spot, to: Spot) -> Sequence[Spot]:
    board, firefly = generator.board, generator.rules.firefly
    if way.bug is not Bug.FIREFLY:
        if way.kind == "move":
            return trace(board, GAITS[way.bug], start, to)
        return [start, board.find(way.by), to]  # a thrown piece goes over its thrower (H17)
    method = {"move": "route_of_move", "share": "route_of_share"}.get(way.kind, "route_of_send")
    tell = getattr(firefly, method, None)  # a rule set need not inherit from FireflyRules
    if tell is None:
        return []
    spots = [board.find(way.by), start, to] if method == "route_of_send" else [start, to]
    route: Sequence[Spot] = tell(board, *spots) or []
    return route

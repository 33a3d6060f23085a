"""Routes, walked step by step on the slow model."""

import json
from itertools import pairwise
from random import Random

import pytest

from fireflies import Hive
from fireflies.hive import Pass, Route, Way
from fireflies.hive.firefly import FireflyRules, trace
from tests.hive import model
from tests.hive.drawn import Drawn
from tests.hive.harness import SHAPES, model_of, plain, random_setup
from tests.hive.house_rules import Greedy, Still
from tests.hive.positions import FAR_APART
from tests.support import VECTORS

GAMES = [json.loads(line)["game"] for line in VECTORS.read_text("utf-8").splitlines()]


def slides_needed(rest, start):
    """How many slides an Ant needs to each cell that it can reach."""
    needed = {start: 0}
    for cell in (queue := [start]):
        for to in model.slides(rest, cell):
            if to not in needed:
                needed[to] = needed[cell] + 1
                queue.append(to)
    return needed


def walk(position, route, ants):
    """Fail unless each step of a route is one that its way may take."""
    way, cells, firefly = route.way, route.cells, position.rules.firefly
    if way.kind == "placement":
        assert len(cells) == 1
        return
    start = position.cells[route.piece]
    rest = model.lifted(position.stacks, start)
    slide, climb, descent, step = model.slides, model.climbs, model.descents, model.steps
    assert cells[0] == start
    match way.kind, way.bug, firefly:
        case "throw", _, _:
            assert cells[1] == position.cells[way.by]
            steps = [climb, descent]
        case "attraction", _, _:
            steps = [step]
        case ("share", _, _) | (_, "Q" | "P", _) | (_, "F", "diagram"):
            steps = [slide]
        case _, "S", _:
            steps = [slide] * 3
        case _, "A", _:
            if start not in ants:
                ants[start] = slides_needed(rest, start)
            steps = [slide] * ants[start][cells[-1]]
        case _, "B", _:
            steps = [model.beetle]
        case _, "L", _:
            steps = [climb, climb, descent]
        case _, "F", "written":
            steps = [step] if start in rest else [climb, climb]
        case _, "F", _:
            steps = [slide] * 2
        case _, "G", _:
            assert len({(b[0] - a[0], b[1] - a[1]) for a, b in pairwise(cells)}) == 1
            steps = [lambda rest, cell: set(model.neighbours(cell)) & rest.keys()] * (
                len(cells) - 2
            )
            steps += [lambda rest, cell: set(model.neighbours(cell)) - rest.keys()]
            assert len(steps) > 1
    assert len(set(cells)) == len(cells)
    for (here, there), allowed in zip(pairwise(cells), steps, strict=True):
        assert there in allowed(rest, here)


def walk_every_route(game, state):
    position, ants = model_of(game, state), {}
    for action in game.legal_actions(state):
        routes, halves = game.routes(state, action), plain(action)
        found = [((r.way.kind, r.way.by, r.way.bug), r.piece, r.cells[-1]) for r in routes]
        wanted = [(way, *half) for way in position.ways.get(halves, ()) for half in halves]
        assert sorted(found) == sorted(wanted), action
        for route in routes:
            walk(position, route, ants)


@pytest.mark.parametrize("number", range(len(GAMES)))
def test_every_route_of_the_vectors(number):
    walk_every_route(*Hive.from_game_string(GAMES[number], repetition=False))


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in range(1, 12))]
)
@pytest.mark.parametrize("shape", SHAPES)
def test_every_route_in_awkward_shapes(shape, seed):
    rng = Random(f"routes {shape} {seed}")
    pair = random_setup(rng, rng.choice(["written", "diagram", "alternative"]), shape)
    walk_every_route(pair.game, pair.state)


def cells(board, text):
    return [route.cells for route in board.game.routes(board.state, board.action(text))]


def test_each_way_has_its_route():
    board = Drawn("wQ wP bQ \n X")
    assert board.game.routes(board.state, board.action("wQ X")) == (
        Route(Way("move", "wQ", "Q"), "wQ", ((0, 0), (0, 1))),
        Route(Way("throw", "wP", "P"), "wQ", ((0, 0), (1, 0), (0, 1))),
    )


def test_a_pass_and_an_illegal_move_have_none():
    board = Drawn("wA1 bQ wQ X", to_move=1)
    assert board.game.routes(board.state, Pass()) == ()
    assert cells(board, "bQ X") == []


class Leaper(Still):
    def destinations(self, board, start):
        return board.jumps(start)


def test_a_rule_set_that_tells_no_route_gets_its_two_ends():
    assert cells(Drawn("wF1 wQ bQ X", Leaper()), "wF1 X") == [((0, 0), (3, 0))]
    assert cells(Drawn("wF1 wQ bQ bA1 \n . . X", Greedy()), "bA1 X") == [((3, 0), (2, 1))]


@pytest.mark.parametrize("told", [None, [], [1, 2]])
def test_so_does_one_whose_route_leads_elsewhere(told):
    lost = type("Lost", (Leaper,), {"route_of_move": lambda *_: told})
    assert cells(Drawn("wF1 wQ bQ X", lost()), "wF1 X") == [((0, 0), (3, 0))]


def test_so_does_one_that_inherits_nothing():
    members = {name: getattr(Leaper, name) for name in dir(FireflyRules) if name[0] != "_"}
    members = {name: value for name, value in members.items() if "route" not in name}
    bare = type("Bare", (), {**members, "name": "bare"})
    assert cells(Drawn("wF1 wQ bQ X", bare()), "wF1 X") == [((0, 0), (3, 0))]


def test_trace_joins_up_what_a_rule_set_asked():
    class SlideThenJump(Still):
        def destinations(self, board, start):
            ends = [board.jumps(spot) for spot in board.each(board.slides(start))]
            return ends[0] | ends[1]

        def route_of_move(self, board, start, to):
            return trace(board, self.destinations, start, to)

    board = Drawn(". A \n wF1 wQ bQ \n . . X", SlideThenJump())
    assert cells(board, "wF1 X") == [tuple(board[name] for name in ("wF1", "A", "wQ", "X"))]
    spots = board.game.board(board.state)
    assert not trace(spots, Leaper().destinations, spots.find("wF1"), spots.spot(board["X"]))


def test_a_rule_set_tells_the_routes_of_its_powers():
    class Showy(Greedy):
        def route_of_send(self, board, start, target, to):
            return [target, start, to]

        def route_of_share(self, board, start, to):
            return [start, board.find("wQ"), to]

    board = Drawn("wF1 wQ bQ wA1 \n X . Y", Showy())
    assert cells(board, "wA1 Y")[1:] == [((3, 0), (0, 0), (2, 1))]
    assert cells(board, "wF1 X wA1 Y") == [((3, 0), (1, 0), (2, 1)), ((0, 0), (1, 0), (0, 1))]


def test_routes_as_json():
    board = Drawn(FAR_APART, "alternative")
    routes, codec = (
        board.game.routes(board.state, board.action("wF1 A wF2 C")),
        board.game.json.route,
    )
    assert [(route.way.by, route.piece) for route in routes] == [
        (by, piece) for by in ("wF1", "wF2") for piece in ("wF1", "wF2")
    ]
    assert tuple(codec.load(json.loads(json.dumps(codec.dump(r)))) for r in routes) == routes


@pytest.mark.parametrize("told", ["wF1 wQ", "bQ X"])
def test_a_route_with_one_wrong_end_is_not_used(told):
    class Lost(Leaper):
        def route_of_move(self, board, start, to):
            return [board.spot(drawn[label]) for label in told.split()]

    drawn = Drawn("wF1 wQ bQ X", Lost())
    assert cells(drawn, "wF1 X") == [((0, 0), (3, 0))]


def test_the_route_of_a_power_may_depend_on_the_board():
    class OverTheQueen(Greedy):
        def route_of_send(self, board, start, target, to):
            return [target, board.find("bQ"), to]

    board = Drawn("wF1 wQ bQ bA1 \n . . X", OverTheQueen())
    assert cells(board, "bA1 X") == [((3, 0), (2, 0), (2, 1))]


def traced(drawn, gait, piece, to):
    board = drawn.game.board(drawn.state)
    return [*map(board.cell, trace(board, gait, board.find(piece), board.spot(drawn[to])))]


def test_trace_leads_only_where_the_function_does_for_the_side_to_move():
    def beside_a_friend(board, start):
        return board.slides(start) & board.neighbours(board.friends & ~start)

    drawn = Drawn(". X bQ \n bF1 wQ \n . Y", to_move=1)
    assert traced(drawn, beside_a_friend, "bF1", "X") == [(0, 1), (1, 0)]
    assert traced(drawn, beside_a_friend, "bF1", "Y") == []


def test_trace_supposes_another_slide_made_first():
    def after_the_queen(board, start):
        return board.slides(start, after=(board.find("wQ"), board.spot(drawn["A"])))

    drawn = Drawn("X A bQ \n wF1 wQ")
    assert traced(drawn, after_the_queen, "wF1", "X") == [(0, 1), (0, 0)]


@pytest.mark.clause("H9")
def test_trace_lifts_the_piece_off_a_stack_that_would_bar_its_second_step():
    def two_steps(board, start):
        return board.steps(start, board.climbs(start))

    drawn = Drawn(". bA1 bQ+bB1 \n wQ+wB1 wA1")
    assert traced(drawn, two_steps, "wB1", "wA1") == [(0, 1), (1, 0), (1, 1)]


def test_a_fireflys_own_move_comes_before_a_throw():
    assert Drawn("wF1 wP wQ bQ \n X").ways("wF1 X") == ["move wF1 F", "throw wP P"]

"""House variants: subclasses of our rule sets, and of the game."""

import pickle

import pytest
from attrs import evolve, frozen

from fireflies import GameOver, Hive, IllegalAction, Match, Result
from fireflies.hive import Bug, Move
from fireflies.hive.firefly import Alternative, Diagram, StrictAlternative, Written
from tests.hive.drawn import Drawn, played
from tests.hive.house_rules import FriendsOnly
from tests.hive.positions import FAR_APART

BEETLES = """
    .   A   B   .   .
      wF1 wQ+{} bQ  bG1 bG2+bM
    .   X   Y
"""


class EnemiesOnly(Diagram):
    name = "enemies-only"

    def sends(self, board, start):
        return [(spot, to) for spot, to in super().sends(board, start) if spot & ~board.friends]


class Strider(Diagram):
    name = "strider"

    def destinations(self, board, start):
        return board.walks(start, 2)


class HighFlyer(Written):
    name = "high-flyer"

    def destinations(self, board, start):
        return super().destinations(board, start) | board.jumps(start)


class Neighbourly(Alternative):
    name = "neighbourly"

    def shares(self, board, start):
        return [move for move in super().shares(board, start) if move[1] & board.neighbours(start)]


@pytest.mark.parametrize("kind", [Written, Diagram, Alternative, StrictAlternative])
def test_a_class_of_ours_is_its_name(kind):
    assert Hive(firefly=kind()) == Hive(firefly=kind.name)


def test_a_variant_changes_the_ways():
    assert Drawn(BEETLES.format("bB1"), EnemiesOnly()).ways("bB1 wF1") == ["attraction wF1 F"]
    assert Drawn(BEETLES.format("wB1"), EnemiesOnly()).ways("wB1 wF1") == ["move wB1 B"]
    assert Drawn(BEETLES.format("wB1")).ways("wB1 wF1") == ["move wB1 B", "attraction wF1 F"]


def test_it_keeps_its_parents_refusals_where_they_hold():
    board, parent = (Drawn(BEETLES.format("bB1"), rules) for rules in (EnemiesOnly(), "diagram"))
    for text, clause in ("bB1 bQ", "FD3"), ("bM bG1", "FD2"), ("wF1 B", "FD1"):
        assert board.refusal(text) == parent.refusal(text)
        assert board.refusal(text).startswith(clause)


def test_and_never_cites_a_clause_that_it_has_changed():
    assert Drawn(BEETLES.format("bB1"), FriendsOnly()).refusal("bB1 wF1") == (
        "F2: the friends-only rules do not let wF1 move bB1 there"
    )
    for text in "wF1 A", "wF1 bQ":
        assert Drawn(BEETLES.format("bB1"), Strider()).refusal(text) == (
            "F2: the strider rules do not take wF1 there"
        )
    assert Drawn(FAR_APART, Neighbourly()).refusal("wF1 A wF2 C") == (
        "F2: the neighbourly rules do not let wF1 and wF2 move so together"
    )


def test_its_routes_follow_its_moves():
    def route(board, text):
        [found] = board.game.routes(board.state, board.action(text))
        return [next(n for n, cell in board.cells.items() if n and cell == c) for c in found.cells]

    assert route(Drawn(BEETLES.format("bB1"), Strider()), "wF1 B") == ["wF1", "A", "B"]
    flyer = Drawn("wF1 wQ bQ X", HighFlyer())
    assert route(flyer, "wF1 bQ") == ["wF1", "wQ", "bQ"]
    assert route(flyer, "wF1 X") == ["wF1", "wQ", "bQ", "X"]


@frozen
class Short(Hive):
    """A subclass as one could be written for 1.0.0: a draw after three plies."""

    def apply(self, state, action):
        after = super().apply(state, action)
        return evolve(after, result=Result((), "too long")) if after.ply == 3 else after


class NoAnts(Hive):
    def why_not(self, state, action):
        if isinstance(action, Move) and action.piece.bug == "A":
            return IllegalAction("X1", "no Ants")
        return super().why_not(state, action)


def test_a_subclass_may_end_a_game():
    match = Match(game := Short())
    for text in "wS1", "bS1 wS1-":
        match.play(text)
    move = game.parse(before := match.state, "wQ -wS1")
    match.play(move)
    assert game.events(before, move)[-1] == GameOver(match.result)
    assert game.transition(before, move).after == match.state
    assert (match.result.reason, game.legal_actions(match.state)) == ("too long", ())
    assert pickle.loads(pickle.dumps(game)) == game


def test_a_subclass_may_refuse_more():
    game = NoAnts()
    for refuse in Match(game).play, lambda text: game.parse(game.start(), text):
        with pytest.raises(IllegalAction, match="no Ants"):
            refuse("wA1")
    assert game.view(game.start(), 0).choices("wA1") == ()
    assert game.ways(game.start(), Move("wA1", (0, 0))) == ()
    assert game.parse(game.start(), "wS1") == Move("wS1", (0, 0))


def test_a_subclass_with_its_own_apply_still_tells_how_a_piece_moved():
    moves = "wS1;bS1 wS1-;wQ -wS1;bQ bS1-"
    game, state = played(moves, "Base+F")
    move = game.parse(state, "wQ /wS1")
    assert Short().events(state, move) == game.events(state, move)


def test_a_variant_that_shares_alike_keeps_its_parents_refusal():
    class Same(Alternative):
        name = "same"

        def shares(self, board, start):
            return super().shares(board, start)

    told = Drawn(FAR_APART, Same()).refusal("wF1 E wF2 C")
    assert told == "FA2: in a shared move wF1 slides exactly one cell"


def test_a_variant_that_sends_the_same_piece_elsewhere_has_a_general_refusal():
    class Repelling(Diagram):
        name = "repelling"

        def sends(self, board, start):
            return [(spot, board.steps(spot) & ~to) for spot, to in super().sends(board, start)]

    assert Drawn(BEETLES.format("bB1"), Repelling()).refusal("bB1 wF1") == (
        "F2: the repelling rules do not let wF1 move bB1 there"
    )


def test_a_variant_may_give_a_pieces_cells_one_by_one():
    class OneByOne(EnemiesOnly):
        def sends(self, board, start):
            sends = super().sends(board, start)
            return [(spot, to) for spot, cells in sends for to in board.each(cells)]

    board = Drawn("wF1 wQ+wB1 \n X bQ+bB1 Y", OneByOne())
    assert board.ways("bB1 wQ") == board.ways("bB1 X") == ["attraction wF1 F"]
    assert board.refusal("bB1 Y") == "FD3: bB1 is attracted exactly one step nearer to wF1"


@pytest.mark.clause("H8")
@pytest.mark.parametrize(("cover", "text"), [("bB2", "bB1 wQ"), ("bF1", "bB1 X")])
def test_a_firefly_in_the_middle_of_a_stack_is_told_that_it_is_covered(cover, text):
    class Perching(Diagram):
        name = "perching"
        climbers = frozenset({Bug.FIREFLY})

    board = Drawn(f"wQ+wF1+{cover} bQ+bB1 X", Perching())
    assert board.refusal(text) == f"H8: wF1 is covered by {cover}, so it has no power"

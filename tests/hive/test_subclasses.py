"""A house rule in a subclass of `Hive` binds every way of playing."""

import pytest
from attrs import evolve

from fireflies import Hive, IllegalAction, Match, Result
from fireflies.bots import SearchBot
from fireflies.hive import Move, Moved, Pass, Placed, Setup

NO_ANTS = IllegalAction("X1", "no Ants")
ANT = Move("wA1", (0, 0))
# Black's Queen has one gap, to the east, which only White's Ant can fill.
ONE_GAP = {(0, 0): "bQ", (1, -1): "bS1", (0, -1): "wQ", (-1, 1): "bS2", (0, 1): "bG1"}
ONE_GAP |= {(-1, 0): "wS1", (0, -2): "wA1"}


def refuse_ants(action):
    if isinstance(action, Move) and action.piece.bug == "A":
        raise NO_ANTS


class InWhyNot(Hive):
    def why_not(self, state, action):
        if isinstance(action, Move) and action.piece.bug == "A":
            return NO_ANTS
        return super().why_not(state, action)


class InApply(Hive):
    def apply(self, state, action):
        refuse_ants(action)
        return super().apply(state, action)


class InTransition(Hive):
    def transition(self, state, action):
        refuse_ants(action)
        return super().transition(state, action)


@pytest.fixture(params=[InWhyNot, InApply, InTransition])
def house(request):
    return request.param


def test_no_way_of_playing_gets_round_it(house):
    game = house()
    listed = next(move for move in Hive().legal_actions(game.start()) if move == ANT)
    for play in (
        lambda: game.apply(game.start(), listed),
        lambda: game.events(game.start(), ANT),
        lambda: game.transition(game.start(), ANT),
        lambda: Match(game).play("wA1"),
        lambda: Match(game).play(ANT),
        lambda: game.game_string(["wA1"]),
        lambda: game.game_string([ANT]),
        lambda: house.from_game_string("Base;InProgress;Black[1];wA1"),
    ):
        with pytest.raises(IllegalAction, match="no Ants"):
            play()
    assert game.game_string(["wS1"]) == "Base+F:diagram;InProgress;Black[1];wS1"


def test_perft_counts_only_what_can_be_played(house):
    game = house(firefly=None)
    # A Spider, a Beetle or a Grasshopper, and then one of those on any of six cells.
    assert [game.perft(game.start(), depth) for depth in range(3)] == [1, 3, 3 * 3 * 6]


@pytest.mark.parametrize("seed", range(3))
def test_the_search_never_chooses_what_is_refused(house, seed):
    plain, game = Hive(setup=Setup(ONE_GAP)), house(setup=Setup(ONE_GAP))
    bot, state = SearchBot(seed, nodes=120), game.start()
    assert bot.choose(plain.view(state, 0)) == Move("wA1", (1, 0))
    for _ in range(4):
        action = bot.choose(game.view(state, state.to_move))
        assert action.piece.bug != "A"
        if (state := game.apply(state, action)).result:
            break


def test_the_search_sees_a_house_rules_ending():
    class BeetlesWin(Hive):
        def apply(self, state, action):
            after = super().apply(state, action)
            won = isinstance(action, Move) and action.piece.bug == "B"
            return evolve(after, result=Result((state.to_move,), "beetle")) if won else after

    game = BeetlesWin()
    assert SearchBot(1, depth=1).choose(game.view(game.start(), 0)).piece == "wB1"


def test_the_search_tells_why_it_can_play_nothing():
    class Frozen(Hive):
        def apply(self, state, action):
            raise NO_ANTS

    with pytest.raises(IllegalAction, match="no Ants"):
        SearchBot().choose(Frozen().view(Frozen().start(), 0))


def test_a_view_offers_nothing_that_why_not_refuses():
    game = InWhyNot(firefly=None)
    state = game.start()
    view = game.view(state, 0)
    assert [choice.text for choice in view.choices()] == ["wS1", "wB1", "wG1"]
    assert view.choices("wA1") == view.targets("wA1") == ()
    assert game.ways(state, ANT) == game.routes(state, ANT) == ()
    assert (view.why_idle("wA1"), view.why_idle("wS1")) == (NO_ANTS, None)
    assert view.why_idle("wQ").clause == "H4"


def test_why_not_may_ask_for_a_moves_ways():
    class NoThrows(Hive):
        def why_not(self, state, action):
            if {way.kind for way in self.ways(state, action)} == {"throw"}:
                return IllegalAction("X2", "no throws")
            return super().why_not(state, action)

    game = NoThrows("P", setup=Setup({(0, 0): "wQ", (1, 0): "wP", (2, 0): "bQ"}))
    view = game.view(game.start(), 0)
    assert (view.targets("bQ"), view.why_idle("bQ").clause) == ((), "X2")
    assert view.targets("wQ")


class Anything(Hive):
    def why_not(self, state, action):
        return None


LINE = Setup({(0, 0): "wQ", (1, 0): "wS1 bB1", (2, 0): "bQ", (3, 0): "wA1"})


def test_why_not_may_allow_more():
    game = Anything(setup=LINE)
    state = game.start()
    leap, beside_the_enemy = Move("wQ", (4, 0)), Move("wG1", (2, -1))
    assert game.events(state, leap) == (Moved(0, "wQ", (0, 0), (4, 0), None, ()),)
    assert game.events(state, beside_the_enemy) == (Placed(0, "wG1", (2, -1)),)
    assert game.apply(state, leap).cell_of("wQ") == (4, 0)
    assert game.apply(state, Pass()).stacks == state.stacks


@pytest.mark.parametrize(
    ("piece", "to", "clause"),
    [
        ("wQ", (9, 9), "H7"),
        ("wQ", (900, 0), "H7"),
        ("wQ", (0, 0), "H11"),
        ("wS1", (0, 1), "H8"),
        ("wA1", (2, 0), "H13"),
        ("wG1", (0, 0), "H2"),
        ("wG2", (-1, 0), "H3"),
        ("wM", (-1, 0), "H1"),
    ],
)
def test_but_not_what_no_state_could_hold(piece, to, clause):
    game = Anything(setup=LINE)
    with pytest.raises(IllegalAction) as caught:
        game.apply(game.start(), Move(piece, to))
    assert caught.value.clause == clause


def test_black_too_may_be_allowed_more():
    game = Anything(setup=evolve(LINE, to_move=1))
    assert game.events(game.start(), Move("bG1", (4, 0))) == (Placed(1, "bG1", (4, 0)),)


def test_a_move_that_only_apply_allows_has_its_event():
    class Leaping(Hive):
        def apply(self, state, action):
            return Hive(setup=Setup({(1, 0): "bQ", action.to: "wQ"}, 1)).start()

    game = Leaping(setup=Setup({(0, 0): "wQ", (1, 0): "bQ"}))
    assert game.events(game.start(), Move("wQ", (2, 0))) == (
        Moved(0, "wQ", (0, 0), (2, 0), None, ()),
    )


@pytest.mark.parametrize(
    ("rows", "expected"), [({-1, 1}, IllegalAction("X3", "not to (1, -1)")), ({-1}, None)]
)
def test_a_house_rule_is_against_a_throw_only_if_it_refuses_every_cell(rows, expected):
    class Fenced(Hive):
        def why_not(self, state, action):
            if action.to[1] in rows:
                return IllegalAction("X3", f"not to {action.to}")
            return super().why_not(state, action)

    game = Fenced("P", setup=Setup({(0, 0): "wQ", (1, 0): "wP", (2, 0): "bQ"}))
    assert game.view(game.start(), 0).why_idle("bQ", by="wP") == expected

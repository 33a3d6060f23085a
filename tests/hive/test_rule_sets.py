"""Someone else's rule set: what the engine does for it, and which ones it refuses."""

import pytest

from fireflies import Hive, IllegalAction, InvalidOptions, InvalidValue
from fireflies.hive import Bug
from fireflies.hive.firefly import Alternative, Diagram, Written
from fireflies.hive.firefly.registry import distinct_rule_sets
from tests.hive.drawn import Drawn
from tests.hive.house_rules import Greedy, Still
from tests.hive.positions import GATE
from tests.support import message


def named(name):
    return type("Named", (Still,), {"name": name})()


def test_one_method_is_enough():
    board = Drawn("wF1 wQ bQ+bB1 wF2 \n X . Y", Still())
    assert board.game.type == "Base+MLPF:still-1"
    assert (board.ends("wF1"), board.ends("bB1"), board.shares) == (set(), set(), set())
    assert board.refusal("wF1 X") == "F2: the still-1 rules do not take wF1 there"
    assert board.refusal("bB1 wQ").startswith("H1")
    assert board.refusal("wF1 X wF2 Y") == "H1: in this game a turn moves one piece, not two"
    assert Hive(firefly=Still()) == Hive(firefly=Still()) != Hive(firefly=named("other"))


@pytest.mark.clause("F2")
def test_the_engine_keeps_a_rule_set_to_the_common_rules():
    picture = "wF1 wQ bQ {} \n X . Y"
    theirs = Drawn(picture.format("bA1"), Greedy())
    assert theirs.ways("bA1 Y") == ["attraction wF1 F"]
    assert (theirs.ends("bQ"), theirs.shares) == (set(), set())
    assert theirs.refusal("wF1 X bA1 Y").startswith("H1")
    assert Drawn(picture.format("bA1"), Greedy(), resting="bA1").ends("bA1") == set()
    own = Drawn(picture.format("wA1"), Greedy())
    assert {share.first.piece for share in own.shares} == {"wA1"}
    assert own.ways("wF1 X wA1 Y") == ["share wF1 F"]
    assert Drawn(picture.format("wA1"), Greedy(), resting="wA1").shares == set()


@pytest.mark.parametrize("name", ["", "Mine", "1st", "a b", "a" * 41, "a\n", 7])
def test_names_that_no_game_type_could_hold(name):
    assert message(InvalidOptions, Hive, firefly=named(name)) == (
        f"a rule set's name is small letters, digits and hyphens, not {name!r} (F3)"
    )
    assert Hive(firefly=named("a" * 40)).type.endswith("a" * 40)


def test_our_names_are_taken_and_a_class_is_no_rule_set():
    assert message(InvalidOptions, Hive, firefly=named("written")) == (
        "the name written is taken: give the rule set its own (F3)"
    )
    assert message(InvalidOptions, Hive, firefly=Still).startswith("firefly must be a name")


def test_installed_rule_sets(monkeypatch, tmp_path):
    offered = {"still-1": f"{__name__}:Still", "alias": f"{__name__}:Still", "odd": "builtins:int"}
    offered |= {"lost": f"{__name__}:Lost", "needy": f"{__name__}:named"}
    (package := tmp_path / "house-1.dist-info").mkdir()
    (package / "METADATA").write_text("Name: house\n")
    points = [f"{name} = {value}" for name, value in offered.items()]
    (package / "entry_points.txt").write_text("\n".join(["[fireflies.rule_sets]", *points]))
    monkeypatch.syspath_prepend(tmp_path)

    def told(name):
        return message(InvalidOptions, Hive, firefly=name)

    assert Hive.from_type("Base+F:still-1") == Hive(firefly=Still())
    assert told("alias") == "the rule set installed as alias calls itself still-1 (F3)"
    assert told("odd") == "firefly must be a name, a FireflyRules object or None, not 0 (F3)"
    assert told("lost").startswith("the rule set lost failed to load: module ")
    assert told("lost").endswith("(F3)")
    assert told("needy").startswith("the rule set needy failed to load: named() missing ")
    assert told("needy").endswith("(F3)")
    assert told("none").endswith("alternative-strict, alias, lost, needy, odd, still-1 (F3)")
    assert distinct_rule_sets() == ["written", "diagram", "alternative", *sorted(offered)]


def test_what_a_board_answers():
    drawn = Drawn(". X Y \n wF1 wQ+wF2 bQ+bB1+bB2 bF1+wB1 bF2", "written", resting="bB2")
    board = drawn.game.board(drawn.state)

    def spots(labels):
        return sum(board.spot(drawn[label]) for label in labels.split())

    assert [board.cell(spot) for spot in board.each(spots("bQ X wF1"))] == [(1, 0), (0, 1), (2, 1)]
    assert (board.seat, board.occupied) == (0, spots("wF1 wQ bQ bF1 bF2"))
    assert (board.stacked, board.friends) == (spots("wQ bQ bF1"), spots("wF1 wQ bF1"))
    assert (board.resting, board.spot((99, 0))) == (spots("bQ"), 0)
    assert [board.height(spots(label)) for label in ("X", "wF1", "wQ", "bQ")] == [0, 1, 2, 3]
    assert board.tops(Bug.FIREFLY, 0) == spots("wF1 wF2")
    assert board.tops(Bug.FIREFLY, 1) == spots("bF2")
    assert sorted(board.touching(spots("Y"))) == ["bB2", "wF2"]
    assert board.neighbours(spots("X Y")).bit_count() == 8
    assert board.walks(spots("wF1"), 0) == spots("wF1")
    assert board.walks(spots("wF1"), 1) == board.slides(spots("wF1"))
    assert board.steps(spots("wF1")) == board.climbs(spots("wF1")) == spots("wQ")
    assert board.climbs(spots("wF1"), via=spots("wQ")) == spots("bQ")
    assert board.unpinned(board.occupied) == board.occupied
    assert (board.tops(Bug.BEETLE, 1), board.tops(Bug.BEETLE, 0)) == (spots("bQ"), spots("bF1"))
    assert board.climbs(spots("wQ"), via=spots("bQ")) == spots("wQ bF1")
    tower = Drawn("wQ+bB1+wB1 bQ")
    assert tower.game.board(tower.state).tops(Bug.BEETLE, 1) == 0


def test_a_board_knows_who_is_shut_in():
    drawn = Drawn(GATE.replace("X", "wA1"))
    board = drawn.game.board(drawn.state)
    assert board.roams(board.spot(drawn["wA1"])) == 0


def test_two_pieces_that_share_may_change_places():
    class Swapping(Still):
        def shares(self, board, start):
            return [(queen := board.find("wQ"), queen, start)]

    board = Drawn("wF1 bQ wQ", Swapping()).play("wF1 wQ wQ wF1")
    swapped = Drawn("wQ bQ wF1", to_move=1, resting="wQ wF1")
    assert board.state.stacks == swapped.state.stacks
    assert board.state.hands == swapped.state.hands
    assert board.game.key(board.state) == board.game.key(swapped.state)


def test_a_rule_set_may_climb_without_saying_so():
    class Climbing(Still):
        def destinations(self, board, start):
            return board.steps(start)

    board = Drawn("wF1 wQ bQ", Climbing()).play("wF1 wQ")
    assert board.state.pieces_at(board["wQ"]) == ("wQ", "wF1")
    assert board.legal


@pytest.mark.parametrize(
    ("ask", "told"),
    [
        (lambda b: b.each(-1), "this set is endless: narrow a complement, as in cells & ~others"),
        (lambda b: b.tops("X", 2), "this needs a bug and a seat, not 'X' and 2"),
        (lambda b: b.tops("Q", 1.0), "this needs a bug and a seat, not 'Q' and 1.0"),
        (lambda b: b.walks(b.find("wQ"), 1.5), "a walk's length is a whole number, not 1.5"),
        (lambda b: b.cell(1 << 100_000), "this needs one cell, not a cell off the board"),
    ],
)
def test_a_board_tells_what_is_wrong_with_a_question(ask, told):
    drawn = Drawn("wQ bQ")
    assert message(InvalidValue, ask, drawn.game.board(drawn.state)) == told


class Untidy(Greedy):
    """`Greedy`, with lists for tuples and sets, and `None` or `False` for nothing."""

    climbers = ["F"]  # noqa: RUF012

    def destinations(self, board, start):
        return None

    def sends(self, board, start):
        return [[spot, cells or None] for spot, cells in super().sends(board, start)] or None

    def shares(self, board, start):
        return [list(share) for share in Greedy().shares(board, start)] or None

    def route_of_send(self, board, start, target, to):
        return None

    def why_not_move(self, board, start, to):
        return False


@pytest.mark.parametrize("picture", ["wF1 wQ bQ wA1 \n X . Y", "wA1 wF1 wQ bQ \n X . Y"])
def test_a_rule_set_need_not_be_exact_about_types(picture):
    tidy, untidy = Drawn(picture, Greedy()), Drawn(picture, Untidy())
    assert untidy.view.choices() == tidy.view.choices()
    assert untidy.refusal("wF1 Y") == tidy.refusal("wF1 Y")
    for action in tidy.legal:
        assert untidy.game.routes(untidy.state, action) == tidy.game.routes(tidy.state, action)


def test_a_share_that_lacks_a_cell_is_no_move():
    class Halting(Still):
        def shares(self, board, start):
            to, friend, end = (board.spot(drawn[label]) for label in ("X", "wA1", "Y"))
            return [(None, friend, end), (to, None, end), (to, friend, 0)]

    drawn = Drawn("wF1 wQ bQ wA1 \n X . Y", Halting())
    assert drawn.shares == set()


def test_a_rule_sets_refusals_know_the_cell_that_was_meant():
    class Telling(Still):
        def why_not_move(self, board, start, to):
            return IllegalAction("X1", f"no move to {board.cell(to)}")

        def why_not_send(self, board, start, target, to):
            return IllegalAction("X2", f"no sending to {board.cell(to)}")

    board = Drawn("wF1 wQ bQ \n X Y", Telling())
    assert board.refusal("wF1 X") == "X1: no move to (0, 1)"
    assert board.refusal("bQ Y") == "X2: no sending to (1, 1)"


def test_a_firefly_that_stays_on_its_stack_is_not_told_that_it_would_be_cut_off():
    class Perching(Still):
        climbers = frozenset({Bug.FIREFLY})

    board = Drawn("X wQ+wF1 bQ", Perching())
    assert board.refusal("wF1 X") == "F2: the still-1 rules do not take wF1 there"


def test_a_lone_piece_has_nothing_to_jump():
    drawn = Drawn("wG1", to_move=1, turn=1)
    board = drawn.game.board(drawn.state)
    assert board.jumps(board.find("wG1")) == 0


@pytest.mark.parametrize("kind", [Written, Diagram, Alternative])
def test_a_rule_set_may_hand_every_question_to_another(kind):
    class Wrapper:
        name = "wrapper"

        def __getattr__(self, name):
            return getattr(kind(), name)

    picture = "wF1 wQ+bB1 bQ wF2 \n . . X"
    wrapped, plain = Drawn(picture, Wrapper()), Drawn(picture, kind())
    assert wrapped.legal == plain.legal
    assert wrapped.refusal("wF1 X") == plain.refusal("wF1 X")


def test_or_hold_a_plain_function_as_its_power():
    rules = Still()
    rules.sends = lambda board, start: [(board.find("bA1"), board.spot((2, 1)))]
    assert Drawn("wF1 wQ bQ bA1", rules).ends("bA1") == {(2, 1)}

"""What the Hive search makes of a position, and how it remembers."""

import pytest
from attrs import frozen

from fireflies import Hive
from fireflies.bots import RandomBot, SearchBot
from fireflies.bots.search import alphabeta
from fireflies.bots.search.evaluation import NAMES, counts, evaluate
from fireflies.bots.search.threats import ThreatSearch
from fireflies.bots.search.weights import WEIGHTS
from fireflies.hive import Setup
from fireflies.hive.firefly import Diagram
from tests.bots.helpers import Beckoner, endless_tree, play

# Black's Queen has gaps to the east and the west, and a Firefly is beside each.
SIEGE = {(0, 0): "bQ", (1, -1): "bS1", (0, -1): "wQ", (-1, 1): "bS2", (0, 1): "bG1"}
SIEGE |= {(2, -1): "wF1", (-2, 1): "wF2"}
# Black's Beetle is on White's Queen, two cells from White's Firefly.
COVERED = {(0, 0): "wQ bB1", (1, 0): "bQ", (-1, 0): "wS1", (-2, 0): "wF1"}
BESIDE = {(0, 0): "bQ", (0, -1): "wQ", (1, -1): "bS1", (2, -1): "bB1", (2, -2): "wF1"}


@frozen
class FriendsOnly(Diagram):
    name = "friends-only"

    def sends(self, board, start):
        return [(sent, to) for sent, to in super().sends(board, start) if sent & board.friends]


def whites(rules, stacks, to_move):
    game = Hive(firefly=rules, setup=Setup(stacks, to_move=to_move))
    tree, state = endless_tree(game), game.start()
    found = counts(tree, state, tree.mover(state))[1 + to_move * len(NAMES) :]
    return dict(zip(NAMES, found, strict=False))


@pytest.mark.parametrize("to_move", [0, 1])
@pytest.mark.parametrize(
    ("stacks", "feature", "knows", "does_not"),
    [
        (SIEGE, "can_cover_queen", "written", "diagram"),
        (SIEGE, "can_fill_all", "diagram", "written"),
        (SIEGE, "can_share_into_two", "alternative", "diagram"),
        (COVERED, "sends_from_queen", "diagram", "alternative"),
        (COVERED, "sends_from_queen", "diagram", FriendsOnly()),
        (BESIDE, "sends_to_gaps", Beckoner(), "diagram"),
    ],
)
def test_a_firefly_threatens_what_its_rule_set_says(stacks, feature, knows, does_not, to_move):
    assert whites(knows, stacks, to_move)[feature] == 1
    assert whites(does_not, stacks, to_move)[feature] == 0
    assert WEIGHTS[feature][to_move] > 0 or feature == "can_fill_all"


@pytest.mark.parametrize(
    ("rules", "kind"),
    [
        ("written", "climbing"),
        ("diagram", "sending"),
        (Beckoner(), "sending"),
        ("alternative", "sharing"),
    ],
)
def test_a_firefly_is_weighed_by_what_it_can_do(rules, kind):
    found = whites(rules, COVERED, 0)
    fireflies = {name for name in NAMES if name.endswith("firefly") and found[name]}
    assert fireflies == {f"free_{kind}_firefly", f"held_{kind}_firefly"}
    assert found["sender_guard"] == (kind == "sending")


def test_a_piece_pins_what_it_alone_touches():
    row = {(-3, 0): "wA1", (-2, 0): "wS1", (-1, 0): "wQ", (0, 0): "bQ", (1, 0): "bA1"}
    before, after = whites(None, row, 0), whites(None, row | {(2, 0): "wA2"}, 0)
    assert (before["can_pin_roamer"], before["pinning_roamers"]) == (1, 0)
    assert (after["can_pin_roamer"], after["pinning_roamers"]) == (0, 1)


def test_a_threat_is_judged_at_the_other_sides_step_and_with_nothing_resting():
    def waiter(moves):
        game, state = Hive.from_game_string(f"Base;InProgress;{moves}")
        tree = endless_tree(game)
        return tree.waiter(state, tree.mover(state))

    opening = "wS1;bS1 wS1-;wQ -wS1;bA1 bS1-;wA1 -wQ;bA2 bA1-"
    black = waiter(f"White[4];{opening}")
    assert (black.board.seat, black.board.resting, [*black.targets]) == (1, 0, ["bQ"])
    assert waiter(f"Black[4];{opening};wA1 \\wQ").targets["wA1"]


def test_every_feature_has_a_weight():
    assert tuple(WEIGHTS) == NAMES


def test_colours_and_directions_do_not_count():
    def worth(stacks, to_move):
        game = Hive("MLP", "alternative", setup=Setup(stacks, to_move=to_move))
        tree = endless_tree(game)
        return evaluate(tree, game.start(), tree.mover(game.start()))

    for stacks in SIEGE, COVERED, BESIDE:
        swap = str.maketrans("wb", "bw")
        image = {(r, q): pieces.translate(swap) for (q, r), pieces in stacks.items()}
        assert worth(stacks, 0) == worth(image, 1)


def test_a_position_reached_in_two_orders_has_one_entry():
    game = Hive(setup=Setup({(0, 0): "wQ", (1, 0): "bQ"}))
    tree = endless_tree(game)
    known = alphabeta.TranspositionTable(tree, ThreatSearch(tree), game.start())

    def entry(*moves):
        state = game.start()
        for move in moves:
            node = known.after(state, game.parse(state, move))
            state = node.state
        return node.entry

    one = entry("wA1 \\wQ", "bA1 bQ-", "wG1 /wQ")
    assert one is entry("wG1 /wQ", "bA1 bQ-", "wA1 \\wQ")
    assert one is not entry("wA1 /wQ", "bA1 bQ-", "wG1 \\wQ")


@pytest.fixture(scope="module")
def views():
    turns, _ = play(Hive(firefly="alternative", repetition=False), [RandomBot(5)] * 2, most=12)
    return [view for view, _ in turns[8:]]


def test_without_its_margins_the_search_is_minimax(monkeypatch, views):
    for name in "_REVERSE_FUTILITY", "_FUTILITY", "_LATE_MOVES":
        monkeypatch.setattr(alphabeta, name, 10**5)
    view = min(views, key=lambda view: len(view.legal_actions))
    game, tree = view.game, endless_tree(view.game)

    def minimax(state, depth, alpha=-(10**6), beta=10**6):
        if not depth:
            return evaluate(tree, state, tree.mover(state))
        for action in game.legal_actions(state):
            alpha = max(alpha, -minimax(game.apply(state, action), depth - 1, -beta, -alpha))
            if alpha >= beta:
                break
        return alpha

    search = alphabeta.AlphaBeta(tree, view.state, dict.fromkeys(view.legal_actions, 0))
    for depth in 1, 2, 3:
        search.search(depth)
        chosen = -minimax(game.apply(view.state, search.best), depth - 1)
        assert minimax(view.state, depth, chosen - 1) == chosen


def test_a_full_table_makes_room(monkeypatch, views):
    monkeypatch.setattr(alphabeta, "_MAX_ENTRIES", 10)
    tree, view = endless_tree(views[0].game), views[0]
    known = alphabeta.TranspositionTable(tree, ThreatSearch(tree), view.state)
    first = known.after(view.state, view.legal_actions[0]).entry
    for action in view.legal_actions:
        known.after(view.state, action)
    assert known.after(view.state, view.legal_actions[0]).entry is not first
    assert SearchBot(1, nodes=300).choose(view) in view.legal_actions

"""`review`: its marks, its sentences, and the tree that it makes."""

import pickle
from string import Formatter

import pytest

from fireflies import Flashlights, Hive, InvalidValue, Match
from fireflies.bots import Candidate, analyse, review
from fireflies.bots.analysis import position
from fireflies.bots.analysis.judgement import explain, mark_of
from fireflies.bots.analysis.prover import Prover, Refutations
from fireflies.bots.analysis.sentences import SENTENCES
from fireflies.core.workers import workers
from fireflies.formats import AnnotatedGame, read, write
from fireflies.hive import Move, Setup
from tests.bots.positions import OPEN_QUEEN, WIN_IN_THREE, match_of
from tests.render.helpers import played


def reviewed(*moves, nodes=60):
    return review(match_of(Hive(setup=OPEN_QUEEN), *moves), nodes=nodes)


def test_a_move_that_leaves_the_queen_open_is_marked_with_a_line_that_holds():
    tree = reviewed("bA1 /bS2", "wA1 bQ-")
    blunder, win = tree.rows
    assert (blunder.mark in ("?", "??"), blunder.score, blunder.win_in) == (True, 1, None)
    assert blunder.comment.startswith("This leaves Black's Queen open: wA1 ")
    assert (win.mark, win.win_in, win.best, win.score) == (None, 1, win.move, 1)
    node = tree.children[0]
    assert node.marks == (blunder.mark,)
    assert node.comment == f"[%score 1.000] {blunder.comment}"
    assert blunder.position == tree.game.position(node.state)
    [better] = node.side_lines
    assert [each.text for each in (better, *better.main_line())] == list(blunder.line)
    game, state = tree.game, better.state
    assert not any(game.apply(state, action).result for action in game.legal_actions(state))


def test_a_missed_win_is_marked():
    missed = reviewed("bA1 /bS2", "wA1 -bA1").rows[1]
    assert missed.mark
    assert missed.win_in == 1
    assert missed.comment.startswith(f"White could have won at once, with {missed.best}.")


def test_the_last_move_of_an_unfinished_game_is_judged_too():
    assert reviewed("bA1 /bS2").rows[0].score == 1


def candidate(score, win_in=None, piece="wA1"):
    return Candidate(Move(piece, (0, 0)), score, (), win_in)


@pytest.mark.parametrize(
    ("best", "move", "mark"),
    [
        ((0.6, None), (0.55, None), None),
        ((0.6, None), (0.5, None), "?!"),
        ((0.6, None), (0.4, None), "?"),
        ((0.6, None), (0.3, None), "??"),
        ((0.2, None), (0, -4), "??"),
        ((0.05, None), (0, -4), "?"),
        ((1, 3), (0.95, None), "?"),
        ((1, 3), (0.5, None), "??"),
        ((1, 3), (1, 5), "?!"),
        ((1, 3), (1, 3), None),
        ((0, -4), (0, -2), "?!"),
        ((0, -4), (0, -4), None),
    ],
)
def test_marks_follow_the_table_in_the_docs(best, move, mark):
    assert mark_of(candidate(*best), candidate(*move, piece="wA2")) == mark


ROW = {(0, 0): "wQ", (1, 0): "bQ"}


@pytest.mark.parametrize(
    ("stacks", "line", "better", "words"),
    [
        (
            ROW | {(-1, 0): "wA1", (2, 0): "bA1"},
            ["wA1 \\wQ", "bA1 \\wA1"],
            "wA1 bA1-",
            "This lets bA1 \\wA1 pin White's Ant wA1. wA1 bA1- would have pinned Black's Ant bA1.",
        ),
        (
            ROW | {(2, 0): "bA1", (3, 0): "wA1"},
            ["wA1 -wQ"],
            "wS1 -wQ",
            "This frees Black's Ant bA1, which was pinned. "
            "wS1 -wQ would have brought a new piece into play.",
        ),
        (
            ROW | {(-1, 0): "wA1"},
            ["wS1 -wA1"],
            "wS1 \\wQ",
            "This pins White's own Ant wA1. "
            "wS1 \\wQ would have left 2 of White's pieces free, not 1.",
        ),
        (
            ROW | {(-1, 0): "wA1", (1, -1): "bB1", (0, 1): "wB1"},
            ["wA1 /wQ", "bB1 wQ"],
            "wA1 bB1/",
            "This lets bB1 wQ cover White's Queen. wA1 bB1/ would have pinned Black's Beetle bB1.",
        ),
    ],
)
def test_a_reason_tells_what_differs_on_the_board(stacks, line, better, words):
    game = Hive(setup=Setup(stacks))

    def scored(score, texts):
        actions = tuple(ply.action for ply in match_of(game, *texts).plies)
        return Candidate(actions[0], score, actions, None)

    said = explain(game, game.start(), scored(0.6, [better]), scored(0.35, line))
    assert " ".join(map(str, said)) == f"{words} The cost is about 25% of a win."


def test_every_template_is_plain_to_translate():
    for template in SENTENCES.values():
        fields = [field for field in Formatter().parse(template.english) if field[1] is not None]
        assert all(name.isidentifier() and not (spec or how) for _, name, spec, how in fields)


def test_what_a_game_says_is_kept_and_a_second_review_replaces_the_first(tmp_path):
    game = AnnotatedGame(Hive(setup=OPEN_QUEEN), players=["Ada", "Ben"], meta={"event": "Club"})
    game.add("bA1 /bS2", comment="Bold.", marks="!", clock=5).add("wA1 bQ-")
    game.add("bA1 bG1-", comment="Or this.")
    untouched = pickle.dumps(game)
    tree = review(game, nodes=60)
    assert game == pickle.loads(untouched)
    first = tree.children[0]
    assert (first.marks, first.clock) == ((tree.rows[0].mark, "!"), 5)
    assert first.comment.startswith("Bold.\n[%score 1.000] This leaves")
    assert first.side_lines[0].comment == "Or this."
    assert (tuple(tree.players), tree.meta) == (("Ada", "Ben"), {"event": "Club"})
    assert review(tree, nodes=60) == tree
    assert pickle.loads(pickle.dumps(tree)).rows == tree.rows
    (tmp_path / "game.pgn").write_text(write(tree, "pgn"), encoding="utf-8")
    again = next(read(tmp_path / "game.pgn")).annotated()
    assert [(n.comment, n.marks) for n in again.walk()] == [
        (n.comment, n.marks) for n in tree.walk()
    ]


def test_an_illegal_record_is_reviewed_up_to_its_fault(tmp_path):
    (tmp_path / "game").write_text("Base;InProgress;White[3];wS1;bS1 wS1-;wQ bS1-;bQ bS1/")
    tree = review(next(read(tmp_path / "game")), nodes=10)
    assert [row.ply for row in tree.rows] == [1, 2]
    assert "ply 3, wQ bS1-, is illegal" in tree.end().comment
    assert "is illegal" in write(tree, "pgn")


def test_a_match_is_reviewed_as_it_stands_with_progress():
    match, done = match_of(Hive(), "wS1", "bS1 wS1-", "wA1 -wS1"), []
    match.undo()
    match.resign(0)
    tree = review(match, nodes=10, progress=done.append)
    assert ([row.move for row in tree.rows], done) == (["wS1", "bS1 wS1-"], [1, 2])
    assert tree.result == match.result
    assert review(Match(Hive()), nodes=1).rows == ()


@pytest.mark.slow
def test_workers_give_the_same_review():
    match = played(Hive("MLP", "alternative"), 4, 24)
    with workers(2) as executor:
        tree = review(match, nodes=200, executor=executor)
    alone = review(match, nodes=200)
    assert (tree, tree.rows) == (alone, alone.rows)
    assert any(row.mark for row in tree.rows)


def test_only_games_of_hive_are_reviewed():
    with pytest.raises(
        InvalidValue, match="a review needs a game of Hive, and this is Flashlights"
    ):
        review(Match(Flashlights(2), 1))
    with pytest.raises(InvalidValue, match="is no match, record or annotated game"):
        review("game.pgn")


def test_no_reply_to_a_proved_win_is_offered_as_a_way_out(monkeypatch):
    """Even if the attempt to prove the loss that follows runs out of budget."""

    def runs_out(self, state, plies, refuted=()):
        untried = (action for action in self._game.legal_actions(state) if action not in refuted)
        return Refutations([], next(untried), ran_out=True)

    monkeypatch.setattr(Prover, "refutations", runs_out)
    game = Hive(setup=Setup(WIN_IN_THREE))
    win = analyse(game, game.start(), nodes=60)
    rows = review(match_of(game, *win.line), nodes=60).rows
    assert [(row.win_in, row.mark) for row in rows] == [(3, None), (-2, None), (1, None)]


def test_a_move_that_there_was_no_budget_to_refute_is_not_called_better(monkeypatch):
    monkeypatch.setattr(position, "_MIN_PROOF_NODES", 4)
    monkeypatch.setattr(position, "_ATTEMPTS_AT_A_LOSS", 1)
    game = Hive(setup=Setup(WIN_IN_THREE))
    game, start = Hive.from_position(game.position(game.apply(game.start(), Move("wA2", (1, 0)))))
    found = analyse(game, start, nodes=1)
    assert (found.score, found.win_in) == (0.01, None)
    row = review(match_of(game, game.legal_actions(start)[0]), nodes=1).rows[0]
    assert (row.mark, row.best, row.win_in, row.score) == (None, row.move, None, 1)

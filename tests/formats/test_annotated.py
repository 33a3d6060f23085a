"""Annotated games: built, walked, edited, read and written."""

import copy
import pickle
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fireflies import (
    Clock,
    FailedAudit,
    Flashlights,
    Hive,
    IllegalAction,
    InvalidValue,
    Match,
    Result,
    UnsupportedRecord,
)
from fireflies.formats import AnnotatedGame, write
from fireflies.formats.writing import losses
from fireflies.hive import Setup
from fireflies.log import limits
from tests.formats.samples import (
    MOVES,
    OPENING,
    fault,
    log_of,
    played,
    record,
    records_in,
    report,
    sgf,
)

PLAIN = Hive(firefly=None)
TAGS = """\
[GameType "Base"]
[Date ""]
[Event ""]
[Site ""]
[Round ""]
[White "Ann"]
[Black "Bob"]
[Result "InProgress"]

"""
STUDY = (
    TAGS
    + """\
{A study.}
1. wS1!
{[%clk 0:04:55.5] Solid.}
 (1. wG1 $14
  2. bG1 wG1-
   (2.
    {Or}
    bA1 wG1-?!
    {Too early.}
   ))
 (1. wB1)
2. bS1 wS1-
3. wQ -wS1
"""
)
SET_UP = Setup({(2, 1): "wQ", (3, 1): "bQ wB1", (4, 1): "bA1"}, to_move=1, turn=9, resting="wB1")


def study():
    tree = AnnotatedGame(PLAIN, players=["Ann", "Bob"])
    tree.comment = "A study."
    tree.add("wS1", marks="!", comment="Solid.", clock=295.5).add_line(MOVES[1:3])
    grasshopper = tree.add("wG1", marks=["$14"])
    grasshopper.add("bG1 wG1-")
    grasshopper.add("bA1 wG1-", marks="?!", comment="Too early.").comment_before = "Or"
    tree.add("wB1")
    return tree


def texts(nodes):
    return [node.text for node in nodes]


def test_built_written_and_read():
    assert write(study(), "pgn") == STUDY
    assert record(STUDY).annotated() == study()
    assert (write(record(STUDY), "pgn"), losses(record(STUDY), "pgn")) == (STUDY, [])
    assert report(STUDY).notes == ()


def test_as_chess_programs_lay_it_out():
    moves = (
        "{A study.} 1. wS1 ! { Solid. [%clk 4:55.50] } (1. wG1 $14 bG1 wG1- ({Or} 1... bA1 wG1-?!"
        " ;Too early.\n) *) (1. wB1) 1... bS1 wS1- 2. wQ -wS1 *"
    )
    assert record(TAGS + moves).annotated() == study()


def test_walking():
    tree = study()
    first, grasshopper, beetle = tree.children
    assert texts(tree.main_line()) == MOVES[:3] == texts(tree.end().path())
    assert texts(tree.walk()) == ["", *MOVES[:3], "wG1", "bG1 wG1-", "bA1 wG1-", "wB1"]
    assert (first.side_lines, beetle.side_lines) == ((grasshopper, beetle), ())
    assert (beetle.parent, beetle.ply, beetle.end()) == (tree, 1, beetle)
    assert tree.end().state == played(PLAIN, MOVES[:3]).state
    assert first.action == PLAIN.parse(tree.state, "wS1")


def test_editing():
    tree = study()
    ant = tree.children[1].children[1]
    ant.promote()
    assert (texts(tree.main_line()), texts(tree.children)) == (
        ["wG1", "bA1 wG1-"],
        ["wG1", "wS1", "wB1"],
    )
    assert record(write(tree, "pgn")).annotated() == tree != study()
    ant.remove()
    assert texts(tree.main_line()) == ["wG1", "bG1 wG1-"]
    for gone in ant, tree:
        with pytest.raises(InvalidValue, match="start of the game, or a move that was removed"):
            gone.remove()


def test_a_move_is_not_added_twice_and_a_refused_line_adds_nothing():
    tree = study()
    assert tree.add_line(["ws1", "bS1 wS1-"]) is tree.children[0].children[0]
    with pytest.raises(IllegalAction, match="H2"):
        tree.add_line(["wA1", "bA1 wA1-", "wQ bA1-"])
    with pytest.raises(InvalidValue):
        tree.add("wA1", marks="good")
    assert tree == study()


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *(("marks", marks) for marks in ("!!!", ["$"], 1, [1], "}")),
        *(("clock", clock) for clock in (-1, "5", True, float("nan"), float("inf"))),
        ("comment", None),
    ],
)
def test_what_cannot_be_said_of_a_move(name, value):
    with pytest.raises(InvalidValue, match=name.rstrip("s")):
        setattr(study().end(), name, value)


def test_each_record_gives_a_tree_of_its_own():
    found = record(STUDY)
    found.annotated().children[0].remove()
    assert found.annotated() == study()


def test_a_long_game_is_copied_and_pickled():
    tree = AnnotatedGame(Hive("", None, repetition=False))
    end = tree.add_line([*MOVES[:4], *[r"wQ \wS1", "bQ bS1/", "wQ -wS1", "bQ bS1-"] * 300])
    assert copy.deepcopy(tree) == tree
    assert pickle.loads(pickle.dumps(end)).ply == 1204
    assert pickle.loads(pickle.dumps(study())) == study()


class Lesson(AnnotatedGame):
    """A user's subclass, with its own constructor, a slot, and an attribute that is a node."""

    __slots__ = ("level",)

    def __init__(self, topic):
        super().__init__(Hive("", None), meta={"event": topic})
        self.level, self.key_move = 3, self.add_line(MOVES[:3])
        self.key_move.add(MOVES[3], comment="Forced.")


@pytest.mark.parametrize(
    "duplicate", [copy.copy, copy.deepcopy, lambda tree: pickle.loads(pickle.dumps(tree))]
)
def test_a_copy_of_a_subclass_keeps_its_class_and_attributes(duplicate):
    lesson = Lesson("Openings")
    other = duplicate(lesson)
    assert (type(other), other, other.level, other.key_move.ply) == (Lesson, lesson, 3, 3)
    assert other.key_move is (lesson if duplicate is copy.copy else other).end().parent
    other.end().remove()
    other.meta["event"] = "Endings"
    assert lesson == Lesson("Openings")


def test_a_copy_of_a_node_is_in_a_tree_of_the_same_class():
    node = copy.deepcopy(Lesson("Openings").key_move)
    root = node.path()[0].parent
    assert (type(root), root.key_move) == (Lesson, node)


ILLEGAL = TAGS + "1. wS1\n2. bS1 wS1-\n3. wQ -wS1\n (3. wA1 bS1-?\n  {Oops.}\n  4. bQ wA1-)\n"


def test_an_illegal_side_line_is_a_note_and_is_kept():
    found = record(ILLEGAL)
    [note] = found.report.notes
    assert (found.report.ok, note.line, note.ply, note.clause) == (True, 13, 3, "H2")
    assert note.message.startswith("in a side line, ")
    assert found.report.strict().verdict == "illegal"
    [bad] = found.annotated().end().side_lines
    assert (bad.refusal.clause, bad.state, bad.comment, bad.marks) == ("H2", None, "Oops.", ("?",))
    assert write(found, "pgn") == ILLEGAL
    for refused in bad.promote, lambda: bad.add("pass"):
        with pytest.raises(InvalidValue, match="illegal"):
            refused()


@pytest.mark.parametrize("garbled", ["wG1 -wZ1", "wA1 %", "}", "x\x1b[2J"])
def test_a_garbled_side_line_is_a_note_and_harms_nothing(garbled):
    found = record(TAGS + f"1. wS1 2. bS1 wS1- (2. {{Or}}\n2. {garbled}\n) 3. wQ -wS1")
    text = write(found, "pgn")
    for each in found, record(text):
        assert (each.report.plies, [note.clause for note in each.report.notes]) == (3, ["format"])
    assert (write(record(text), "pgn"), "\x1b" in text) == (text, False)


@pytest.mark.parametrize("gap", [",", ", ", " ,\n"])
def test_a_comma_before_a_place_is_a_space_whatever_follows_the_move(gap):
    found = record(
        TAGS + f"1. wS1 2. bS1{gap}wS1-?! 3. wQ{gap}-wS1 (3. wA1{gap}-wS1 $14 ;Level.\n)"
    )
    assert (found.actions, found.report.notes) == (("wS1", "bS1 wS1-", "wQ -wS1"), ())
    tree = found.annotated()
    [side] = tree.end().side_lines
    assert (tree.end().parent.marks, side.marks, side.comment) == (("?!",), ("$14",), "Level.")
    assert record(write(found, "pgn")).annotated() == tree


def test_an_illegal_move_never_becomes_the_main_line():
    tree = record(ILLEGAL).annotated()
    tree.end().remove()
    with pytest.raises(FailedAudit, match=r"ply 3 of the main line is illegal.*H2"):
        write(tree, "pgn")
    tree.end().add("wG1 -wS1")
    assert record(write(tree, "pgn")).actions[2] == "wG1 -wS1"


def test_an_illegal_side_line_is_renumbered_with_the_game_and_so_stays_illegal():
    found = record(TAGS + "1. wA2 2. bS1 wA2- 3. wQ -wA2 (3. wQ -wA1 4. bQ /wA2)")
    for each in found, record(write(found, "pgn")):
        [side] = each.annotated().end().side_lines
        assert (side.text, side.refusal.clause) == ("wQ -wA2", "H2")  # that Ant is still in hand
        assert side.children[0].text == "bQ /wA1"
    assert found.annotated().end().side_lines[0].spelling == "wQ -wA1"


def test_a_side_line_has_its_own_numbers_for_like_pieces():
    found = record(TAGS + "1. wA3 2. bA1 wA3- 3. wA1 -wA3 (3. wA2 -wA3 4. bQ bA1- 5. wQ -wA2)")
    [side] = found.annotated().end().side_lines
    assert texts([side, *side.main_line()]) == ["wA2 -wA1", "bQ bA1-", "wQ -wA2"]
    assert found.spellings == ("wA3", "bA1 wA3-", "wA1 -wA3")
    assert (side.spelling, copy.deepcopy(side).spelling) == ("wA2 -wA3", "wA2 -wA3")


def test_side_lines_count_against_the_limits(monkeypatch):
    monkeypatch.setattr(limits, "NESTING", 1)
    with pytest.raises(UnsupportedRecord, match="deeper than the limit"):
        write(study(), "pgn")
    monkeypatch.undo()
    monkeypatch.setattr(limits, "PLIES", 6)
    assert "more plies than the limit" in report(STUDY).findings[0].message


TRAPS = ["[%clk 0:00:01]", "[%escaped] ", "%41", "wA1", "3. ", "1-0", '\n[Event "x"]\n']
PARTS = st.sampled_from([*"{}()[];%#\n\r\t \\aé\ud800\x1a", *TRAPS])
WORDS = st.text(max_size=8) | st.lists(PARTS, max_size=7).map("".join)
MARKS = st.lists(st.sampled_from(["!", "?", "!!", "??", "!?", "?!", "$1", "$140"]), max_size=3)
GAMES = [PLAIN, Hive("MLP", "alternative"), Hive("", None, setup=SET_UP)]


@st.composite
def trees(draw):
    name = st.sampled_from([None, "Ann", 'A "}" \\', "伊能 {"])
    ending = st.sampled_from([None, Result((), "agreement"), Result((1,), "timeout")])
    game = draw(st.sampled_from(GAMES))
    tree = AnnotatedGame(game, players=[draw(name), draw(name)], ending=draw(ending))
    nodes = [tree]
    for _ in range(draw(st.integers(0, 9))):
        parent = nodes[-1 - draw(st.integers(0, len(nodes) - 1))]
        if actions := game.legal_actions(parent.state):
            nodes.append(parent.add(actions[draw(st.integers(0, len(actions) - 1))]))
    for node in nodes:
        node.comment, node.marks = draw(WORDS), draw(MARKS)
        node.clock = draw(st.none() | st.floats(0, 10**9))
        node.comment_before = draw(WORDS) if node.parent else ""
    return tree


@settings(max_examples=120)
@given(trees())
def test_pgn_makes_the_round_trip(tree):
    text = write(tree, "pgn")
    first, second = records_in((text + text).encode())
    for found in first, second:
        assert (found.report.ok, found.report.notes) == (True, ())
        assert found.annotated() == tree
    assert write(first, "pgn") == text


def test_a_comments_braces_never_pair_with_the_next_comments():
    tree = study()
    tree.children[1].children[1].comment, tree.children[2].comment_before = "a}b{", "}c"
    tree.children[0].comment, tree.children[1].comment_before = "a}b{", "}c"
    tree.children[1].end().comment, tree.children[1].children[1].comment_before = "a}b{", "}c"
    assert record(write(tree, "pgn")).annotated() == tree


def test_a_comment_is_escaped_only_if_it_must_be():
    tree = AnnotatedGame(PLAIN)
    tree.add("wS1", comment="A quiet {and usual} é, 100%").add("bS1 wS1-", comment="a}\nb\x1b")
    assert write(tree, "pgn").splitlines()[-3::2] == [
        "{A quiet {and usual} é, 100%}",
        "{[%escaped] a%7D%0Ab%1B}",
    ]


def test_comments_of_sgf_go_with_the_turn_in_hand_or_else_the_last():
    text = sgf(*OPENING, "0 pick W 1 wA1", "0 dropb wA1 N 14 wQ/", "0 done")
    text = text.replace("SU[", "C[start]SU[").replace("P1[1 ", "C[first]BM[2]P1[1 ")
    text = text.replace("wA1]", "wA1]C[hm]").replace("done]", "done];C[so\\\n it is]")
    assert [(n.comment, n.marks) for n in record(text).annotated().walk()] == [
        *(("start", ()), ("", ()), ("first", ("??",)), ("", ()), ("", ())),
        ("hm\nso it is", ()),
    ]
    assert record(text).spellings[::4] == ("wS1", "wA1 wQ/")


def test_a_match_is_written_as_pgn_with_its_comments_and_clock():
    now = [0]
    meta = {"comment": "Final", "event": "Cup"}
    match = Match(PLAIN, meta=meta, clock=Clock(300, increment=2), now=lambda: now[0])
    for now[0], move, said in (4.5, "wS1", {"comment": "Hm"}), (6, "bG1 wS1-", {"comment": "No"}):
        match.play(move, meta=said)
    match.undo()
    now[0] = 10
    match.play("bS1 wS1-", meta={"comment": 7, "marks": "?"})
    match.resign(0)
    text = write(match, "pgn")
    assert text == write(record(write(match, "log")), "pgn")
    tree = record(text).annotated()
    assert [(node.comment, node.marks) for node in tree.walk()] == [
        *(("Final", ()), ("Hm", ()), ("", ("?",))),
    ]
    assert [node.clock for node in tree.main_line()] == [297.5, match.time_left(1)]
    assert (tree.meta, tree.result) == ({"event": "Cup"}, Result((1,), "resignation"))


def test_a_log_keeps_what_is_said_of_the_main_line():
    tree, found = study(), record(STUDY)
    for side_line in tree.children[1:]:
        side_line.remove()
    assert record(write(tree, "log")).annotated() == tree
    assert write(record(write(found, "log")), "pgn") == write(tree, "pgn")
    assert losses(found, "log") == ["side lines"]
    assert losses(found, "uhp") == ["side lines", "comments", "marks", "clock times", "the players"]


@pytest.mark.parametrize(("moves", "subject"), [("1. wS1 {}", "ply 1"), ("{} 1. wS1", "the game")])
def test_a_comment_that_is_too_long_for_a_log_is_refused(moves, subject):
    found = record(TAGS + moves.format(f"{{{'a' * limits.META_BYTES}}}"))
    for source in found, found.annotated():
        with pytest.raises(UnsupportedRecord, match=f"said of {subject} is larger than a log's"):
            write(source, "log")
    assert [ply.text for ply in found.to_match().plies] == ["wS1"]


def test_any_game_can_be_annotated():
    match = Match(Flashlights(), seed=1)
    for _ in range(6):
        match.play(match.game.legal_actions(match.state)[0], meta={"comment": "hm"})
    tree = record(log_of(match)).annotated()
    assert (tree, tree.end().state) == (AnnotatedGame.from_match(match), match.state)
    assert [node.comment for node in tree.walk()].count("hm") == 6
    assert record(write(tree, "log")).annotated() == tree


def test_a_game_from_a_set_up_is_written_as_pgn():
    match = played(Hive("", None, setup=SET_UP), ["bA1 -wQ", "wB1 wQ"])
    text = write(match, "pgn")
    assert f'[FEN "{match.game.position(match.game.start())}"]' in text
    found = record(text + "resigns")
    assert (found.state, found.result) == (match.state, Result((0,), "resignation"))
    assert fault('[FEN "Base_Q_q"]\n')[0] == "unsupported"


@pytest.mark.parametrize("ending", [Result((), "resignation"), Result((2,), "adjudication"), "1-0"])
def test_an_ending_that_cannot_be(ending):
    with pytest.raises(InvalidValue, match="an ending is a Result"):
        write(AnnotatedGame(PLAIN, ending=ending), "pgn")


def test_the_form_for_mzinga():
    tree = study()
    tree.players, tree.end().comment = ['Zoë "Z"', "Ия"], "a {b}\nc é"
    tree.end().comment_before = "Now"
    assert write(tree, "mzinga").splitlines()[5:] == [
        *("[White \"Zoe 'Z'\"]", '[Black "<U+0418><U+044F>"]', '[Result "InProgress"]', ""),
        *("{A study.}", "1. wS1", "{! [%clk 0:04:55.5] Solid.}", "2. bS1 wS1-", "{Now}"),
        *("3. wQ -wS1", "{a (b)", "c e}"),
    ]
    assert losses(record(write(tree, "pgn")), "mzinga") == [
        *("side lines", "the comments exactly", "the exact names of the players"),
    ]
    with pytest.raises(UnsupportedRecord, match="no Queen on a first turn"):
        write(record("wS1;bQ wS1-"), "mzinga")


@settings(max_examples=40)
@given(trees().filter(lambda tree: tree.game == PLAIN))
def test_each_line_for_mzinga_is_a_tag_a_move_a_result_or_within_a_comment(tree):
    text = write(tree, "mzinga")
    rest = re.sub(r"(?m)^\[\w+ \"[^\"\n]*\"\]$|^\{[^{}]*\}$|^(Draw|BlackWins)$", "", text)
    assert text.isascii()
    assert rest.split() == " ".join(f"{n.ply}. {n.text}" for n in tree.main_line()).split()

"""Whatever is written reads back the same, or is refused.

What a format is known not to keep is in the table of docs/formats.md, and is not compared.
"""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fireflies import Hive, InvalidValue, Match, Result, UnsupportedRecord
from fireflies.formats import AnnotatedGame, write
from fireflies.formats.writing import FORMATS, losses
from fireflies.hive import Setup
from fireflies.log import limits
from tests.formats.samples import MOVES, fault, played, record

PLAIN = Hive(firefly=None)
QUEENS = {(0, 0): "wQ", (1, 0): "bQ"}
TYPES = ["Base", "Base+MLP", "Base+PF:written", "Base+MF3:diagram", "Base+F1:alternative"]
UNKNOWN = (None, "", "?", "*")  # PGN's words for a name or a value that is not known

TRAPS = [
    *("[%clk 0:00:01]", "[%escaped] ", "%41", "wA1", "3. ", "1-0", '\n[Event "x"]\n', '"]'),
    *("Base;InProgress;Black[1];wS1", '\n{"format":"fireflies-log"}', "(;GM[27]CA[big5]"),
    *("+/-", "Ðœ€", "Ã©", "resigns", "abandoned", "resignation", "repetition", "```"),
]
CHARACTERS = '{}()[];%#"\n\r\t \\?*=±aéЖ伊😀\0\x1a\x85\xa0\ufeff\u2028\u200d\ud800'
WORDS = st.text(max_size=6) | st.lists(st.sampled_from([*CHARACTERS, *TRAPS]), max_size=5).map(
    "".join
)
KEYS = st.sampled_from(["date", "event", "Annotator", "Termination", "SetUp", "result_text", "x_1"])
MARKS = st.lists(st.sampled_from(["!", "?", "??", "!?", "$1", "$255", "±", "+-", "="]), max_size=3)
ENDINGS = st.sampled_from(
    [
        None,
        *(Result((), reason) for reason in ("agreement", "abandonment")),
        *(Result((seat,), reason) for seat in (0, 1) for reason in ("resignation", "timeout")),
        *(Result(winners, "adjudication") for winners in [(), (0,), (1,), (0, 1)]),
    ]
)


def random_states(game, seed, plies):
    random, state = Random(seed), game.start()
    yield state
    for _ in range(plies):
        if actions := game.legal_actions(state):
            yield (state := game.apply(state, random.choice(actions)))


@st.composite
def games(draw):
    game = Hive.from_type(draw(st.sampled_from(TYPES)))
    if draw(st.booleans()):
        return game
    *_, state = random_states(game, draw(st.integers(0, 999)), draw(st.integers(1, 30)))
    dq, dr = (draw(st.sampled_from([0, -7, 10**9 - 99, 99 - 10**9])) for _ in "qr")
    setup = Setup(
        {(stack.cell[0] + dq, stack.cell[1] + dr): stack.pieces for stack in state.stacks},
        state.to_move,
        draw(st.sampled_from([None, state.turn, *[10**9] * (state.turn > 4)])),
        state.resting[::-1],
        [(q + dq, r + dr) for q, r in state.came_from] if draw(st.booleans()) else (),
    )
    return Hive.from_type(game.type, setup=setup)


@st.composite
def trees(draw):
    game, names = draw(games()), st.none() | WORDS
    tree = AnnotatedGame(
        game,
        players=[draw(names), draw(names)],
        meta=draw(st.dictionaries(KEYS, WORDS, max_size=3)),
        ending=draw(ENDINGS),
    )
    tree.comment, nodes = draw(WORDS), [tree]
    for _ in range(draw(st.integers(0, 7))):
        parent = nodes[-1 - draw(st.integers(0, min(len(nodes) - 1, 1)))]
        if actions := game.legal_actions(parent.state):
            nodes.append(node := parent.add(actions[draw(st.integers(0, len(actions) - 1))]))
            node.comment, node.comment_before, node.marks = draw(WORDS), draw(WORDS), draw(MARKS)
            node.clock = draw(st.none() | st.floats(0, 10**9))
    return tree


def said(nodes):
    return [(n.ply, n.action, n.comment, n.comment_before, n.marks, n.clock) for n in nodes]


def known(values):
    return {key: value for key, value in values if value not in UNKNOWN}


def cannot_hold(tree, to):
    shared_win = tree.result == Result((0, 1), "adjudication")
    return {
        "log": False,
        "uhp": bool(tree.game.setup),
        "pgn": shared_win,
        "mzinga": bool(shared_win or tree.game.setup or tree.game.firefly),
    }[to]


def check_round_trips(tree):
    for to in FORMATS:
        if cannot_hold(tree, to):
            with pytest.raises(UnsupportedRecord, match="holds no"):
                write(tree, to)
            continue
        found = record(write(tree, to))
        back = found.annotated()
        assert (found.report.ok, found.report.notes, found.game) == (True, (), tree.game)
        assert [ply.action for ply in found.plies] == [node.action for node in tree.main_line()]
        if to != "uhp":
            assert found.result == tree.result
        if to == "log":
            assert (back.players, back.meta) == (tree.players, tree.meta)
            assert said([back, *back.main_line()]) == said([tree, *tree.main_line()])
        if to == "pgn":
            assert said(back.walk()) == said(tree.walk())
            assert known(enumerate(back.players)) == known(enumerate(tree.players))
            lost = known(tree.meta.items()).items() - back.meta.items()
            assert {key for key, _ in lost} <= {"Termination"}


@settings(max_examples=15)
@given(trees())
def test_every_writer(tree):
    check_round_trips(tree)


@pytest.mark.slow
@settings(max_examples=300)
@given(trees())
def test_every_writer_at_length(tree):
    check_round_trips(tree)


@pytest.mark.parametrize("game_type", TYPES)
def test_the_line_of_every_position_of_a_game(game_type):
    game = Hive.from_type(game_type, repetition=False)
    for state in random_states(game, 1, 80):
        again, start = Hive.from_position(game.position(state))
        assert (again.type, start.stacks, start.ply) == (game.type, state.stacks, state.ply)
        assert (start.resting, start.step) == (state.resting, state.step)


@pytest.mark.parametrize("q", [0, 10**9 - 2, 1 - 10**9])
@pytest.mark.parametrize("r", [0, 10**9 - 1, 1 - 10**9])
def test_a_position_at_the_limit_of_its_coordinates(q, r):
    game = Hive("", None, setup=Setup({(q, r): "wQ", (q + 1, r): "bQ"}, turn=2))
    assert Hive.from_position(game.position(game.start()))[0] == game
    for to in "log", "pgn":
        assert record(write(Match(game), to)).game == game


def test_a_position_past_the_last_turn_has_no_line():
    match = played(Hive("", None, setup=Setup(QUEENS, 1, 10**9)), ["bA1 bQ-"])
    with pytest.raises(InvalidValue, match="no turn past the limit of 1,000,000,000"):
        match.game.position(match.state)
    assert record(write(match, "pgn")).state == match.state


def test_a_set_up_keeps_its_lack_of_a_turn_and_its_last_move():
    game = Hive("", None, setup=Setup(QUEENS, resting="bQ", came_from=[(1, -1)]))
    text = write(Match(game), "pgn")
    assert '[FEN "Base_Qqz_w"]\n[SetUpLastMove "bQ 1.-1"]' in text
    assert record(text).game == game
    assert fault(text.replace("1.-1", "north"))[0] == "unreadable"


@pytest.mark.parametrize("to", ["pgn", "mzinga"])
def test_a_shared_win_is_refused(to):
    match = played(PLAIN, MOVES[:2])
    match.adjudicate([0, 1])
    with pytest.raises(UnsupportedRecord, match="no win that both sides share"):
        write(match, to)


@pytest.mark.parametrize("words", ["AAÂÀ", "Ã©", "Zoë", "Иван"])
def test_letters_come_back_whatever_encoding_they_suggest(words):
    named, commented = AnnotatedGame(PLAIN, players=[words, None]), AnnotatedGame(PLAIN)
    commented.comment = words
    for tree in named, commented:
        assert record(write(tree, "pgn")).annotated() == tree


def test_metadata_never_changes_how_a_game_ended():
    match = played(PLAIN, MOVES[:2], meta={"termination": "abandoned"})
    assert record(write(match, "pgn")).result is None
    assert "the termination" in losses(record(write(match, "log")), "pgn")


@pytest.mark.parametrize("to", ["pgn", "mzinga"])
@pytest.mark.parametrize(
    ("limit", "value", "cause"),
    [
        ("LINE_CHARACTERS", 301, "no line longer than the limit of 301 characters, and line 11 "),
        ("FILE_BYTES", 400, "no game larger than the limit"),
        ("PLIES", 1, "no more plies than the limit of 1"),
    ],
)
def test_what_is_past_a_readers_limit_is_refused(monkeypatch, to, limit, value, cause):
    tree = AnnotatedGame(PLAIN)
    tree.add("wS1", comment="a" * 300).add(MOVES[1])
    monkeypatch.setattr(limits, limit, value)
    with pytest.raises(UnsupportedRecord, match=cause):
        write(tree, to)


def test_a_line_just_at_the_limit_is_written(monkeypatch):
    monkeypatch.setattr(limits, "LINE_CHARACTERS", 302)
    tree = AnnotatedGame(PLAIN)
    tree.add("wS1", comment="a" * 300)
    assert record(write(tree, "pgn")).annotated() == tree


@pytest.mark.parametrize(
    ("to", "keywords"),
    [
        ("mzinga", {"players": ["Ж" * 200, None]}),
        ("mzinga", {"meta": {"event": "Ж" * 10_000}}),
        ("pgn", {"meta": {f"k{n}": 1 for n in range(6000)}}),
    ],
)
def test_tags_that_would_grow_past_a_limit_are_refused(to, keywords):
    with pytest.raises(UnsupportedRecord, match="the tags could not be read back"):
        write(AnnotatedGame(PLAIN, **keywords), to)


@pytest.mark.parametrize("to", FORMATS)
def test_nothing_comes_before_a_game(to):
    tree = AnnotatedGame(PLAIN)
    tree.comment_before = "First"
    with pytest.raises(InvalidValue, match="comment_before into its comment"):
        write(tree, to)


def test_what_a_log_does_not_keep_of_the_start_is_told():
    found = record('[GameType "Base"]\n[comment "a"]\n{b} = 1. wS1')
    assert losses(found, "log") == ["marks or a time before the first move", "the tag comment"]

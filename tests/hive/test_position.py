"""The position line, which is a stored format, and the community's HOP."""

import random
import shlex
from contextlib import suppress
from urllib.parse import quote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fireflies import Hive, ImpossiblePosition, InvalidValue, NotationError
from fireflies.hive import Move, Setup
from fireflies.hive.pieces import pieces_in_play
from fireflies.hive.positions import is_position, read_position, write_position
from tests.support import message

AROUND = ((1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1), (0, 1))

# Worked out on paper from the grammar. Never change a line here: people have stored them.
PINNED = [
    ("Base_S1z_b1", "Base", Setup({(0, 0): "wS1"}, 1, 1, "wS1")),
    (
        "Base-MLP_1S1s1.Q-q_w3_1.0",
        "Base+MLP",
        Setup({(1, 0): "wS1", (2, 0): "bS1", (0, 1): "wQ", (2, 1): "bQ"}, 0, 3),
    ),
    (
        "Base-F-diagram_1F1.QqxB1xb1z_w9_-2.5",
        "Base+F:diagram",
        Setup({(-2, 5): "wF1", (-3, 6): "wQ", (-2, 6): "bQ wB1 bB1"}, 0, 9, "bB1"),
    ),
    (
        "Base-MF3-alternative-strict_F1z-2F3z.QqF2.1a1_b12",
        "Base+MF3:alternative-strict",
        Setup(
            {
                (0, 0): "wF1",
                (3, 0): "wF3",
                (0, 1): "wQ",
                (1, 1): "bQ",
                (2, 1): "wF2",
                (0, 2): "bA1",
            },
            1,
            12,
            "wF1 wF3",
        ),
    ),
    ("Base_Q.q_w2_0.-1", "Base", Setup({(0, -1): "wQ", (0, 0): "bQ"}, 0, 2)),
]


def setup_of(state):
    return Setup(state.stacks, state.to_move, state.turn, state.resting)


@pytest.mark.parametrize(("line", "game_type", "setup"), PINNED)
def test_stored_lines_keep_their_meaning(line, game_type, setup):
    assert read_position(line) == (game_type, setup)
    assert Hive.position(*Hive.from_position(line)) == line


def test_the_start_needs_no_setup():
    assert write_position("Base+MLP", Setup((), turn=1)) == "Base-MLP__w1"
    assert read_position("Base-MLP__w1") == read_position(",w") == ("Base+MLP", None)


def test_a_typed_line_may_leave_out_numbers():
    game_type, setup = read_position(" base+f_AA1Q.qaa_b \n")
    assert write_position(game_type, setup) == "Base-F-diagram_A2A1Q.qa1a2_b"


@given(
    st.sampled_from(["Base", "Base+MLPF:written", "Base+MLPF:diagram", "Base+MF3:alternative"]),
    st.integers(0, 70),
    st.integers(),
)
def test_positions_from_play_make_the_round_trip(game_type, plies, seed):
    game, rng = Hive.from_type(game_type, repetition=False), random.Random(seed)
    state = game.start()
    for _ in range(plies):
        if actions := game.legal_actions(state):
            state = game.apply(state, rng.choice(actions))
    line = game.position(state)
    assert quote(line, safe="") == shlex.quote(line) == line
    assert line[-1].isalnum()
    assert is_position(line)
    again, there = Hive.from_position(line)
    assert (again.type, setup_of(there), there.result) == (game.type, setup_of(state), state.result)
    assert again.key(there) == game.key(state)
    assert set(again.legal_actions(there)) == set(game.legal_actions(state))


def longest_line(steps):
    """Every piece in a chain, far from the origin, late in the game, under the longest name."""
    cells = [(-999_999_900, -999_999_900)]
    for dq, dr in steps:
        q, r = cells[-1]
        while (q, r) in cells:
            q, r = q + dq, r + dr
        cells.append((q, r))
    stacks = Setup(dict(zip(cells, sorted(pieces_in_play("MLP", 2)), strict=True))).stacks
    setup = Setup(stacks, 0, 10**9, stacks[0].pieces + stacks[1].pieces)
    line = write_position(f"Base+MLPF:{'x' * 40}", setup)
    assert read_position(line) == (f"Base+MLPF:{'x' * 40}", setup)
    return len(line)


def test_no_straight_or_bent_hive_passes_220_characters():
    lengths = [
        longest_line([one] * bend + [other] * (31 - bend))
        for one in AROUND
        for other in AROUND
        for bend in (0, 1, 2, 11, 16, 20, 30)
    ]
    assert max(lengths) <= 220


@given(st.lists(st.sampled_from(AROUND), min_size=31, max_size=31))
def test_no_crooked_hive_passes_220_characters(steps):
    assert longest_line(steps) <= 220


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("", "a type, rows and a turn"),
        ("Base_Qq", "a type, rows and a turn"),
        ("Chess_Qq_w", "starts with a type"),
        ("Base-MLP-written_Qq_w", "starts with a type"),
        ("Base_Q..q_w", "row 2 has no piece"),
        ("Base_Q.qZ_w", "row 2 needs a piece, like Q, a1 or QxB1, at 'Z'"),
        ("Base_Qx_w", "at 'x'"),
        ("Base_QS3q_w", "S3 is no piece"),
        ("Base_QqAAAA_w", "White one Ant too many"),
        ("Base_Qq_w\u0663", "the turn is w or b"),
        ("Base_QzxB1q_w", "at 'xB1q'"),
        ("Base_Qq_w_0.0_q", "not '0.0_q'"),
        ("Base_Qq_w_", "not ''"),
        pytest.param("Base_" + "Q" * 10**6 + "_w", "longer than 1000", id="huge"),
        ("ultimate+Mm,Qq,w", "same expansions"),
        ("ba\u017fe,Qq,w", "HOP starts like"),
        ("Qq),w", "cannot go on with '\\)'"),
        ("!Qq,w", "cannot go on"),
        ("Qq3=B,w", "no piece 3"),
    ],
)
def test_a_bad_line_is_told_its_cause(line, cause):
    with pytest.raises(NotationError, match=cause) as refused:
        read_position(line)
    assert len(str(refused.value)) < 250


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Base_Qq_x3", "the turn is w or b and its number, like w3, not 'x3'"),
        ("X_Qq_w", "it starts with a type, like Base, Base-MLP or Base-MLPF-written, not 'X'"),
        ("Base_Qq_w_999999999.0", "its cells are too far from the origin"),
        ("a,b,c,d", "HOP has at most three fields, as in base,QA-a,w"),
        ("Qd,w", "the Dragonfly is not played here"),
        ("base+,Qq,w", "HOP starts like base, ultimate or base+Mm, not with 'base+'"),
        ("base+M,Qq,w", "'base+M' is not the base set with the same expansions for both sides"),
        ("Qq,w33", "HOP ends with w or b, not 'w33'"),
        ("Qq1+(a,w", "HOP's walk leaves a bracket open"),
        ("+-,w", "HOP's walk has no piece"),
        ("Qq),w", "HOP's walk cannot go on with ')'"),
        ("Qq3=B,w", "HOP's walk has no piece 3 to go back to"),
        ("Base_Qq", "a line has a type, rows and a turn, as in Base-MLP_QS1s1.2q_w3"),
        ("Base_Qq_w_x", "after the turn comes only the first piece's cell, like 0.-1, not 'x'"),
        ("Base_Q..q_w", "row 2 has no piece"),
        ("Base_Q.qZ_w", "row 2 needs a piece, like Q, a1 or QxB1, at 'Z'"),
        ("Base_QS3q_w", "S3 is no piece"),
        ("Base_Qqq_w", "it gives Black one Queen too many"),
    ],
)
def test_a_refusal_quotes_the_line_and_the_field(line, cause):
    assert message(NotationError, read_position, line) == f"{line!r} is no position: {cause}"


def test_a_line_may_have_a_thousand_characters():
    longest = "Qq," + " " * 996 + "w"
    assert read_position(longest) == read_position("Qq,w")
    assert message(NotationError, read_position, longest + "3").endswith(
        " is no position: it is longer than 1000 characters"
    )


def test_only_text_is_a_line():
    with pytest.raises(InvalidValue, match="a str, not b'Base__w1'"):
        read_position(b"Base__w1")


@pytest.mark.parametrize(
    ("line", "clause"),
    [("Base_Q-q_w", "H7"), ("Base_QqM_b", "H1"), ("Base_QxA1q_w", "H14"), ("Base__b", "H1")],
)
def test_an_impossible_position_names_its_clause(line, clause):
    with pytest.raises(ImpossiblePosition) as refused:
        Hive.from_position(line)
    assert refused.value.clause == clause


@settings(max_examples=200)
@given(
    st.sampled_from([line for line, *_ in PINNED] + ["base+Mm,A+Q+B+B3-(g+g1-g-q!)2=b,w3"]),
    st.integers(0, 60),
    st.integers(0, 3),
    st.text("QqAaBbFfxz0123_.-,+=!()w", max_size=4) | st.text(max_size=2),
)
def test_a_damaged_line_is_refused_or_is_a_position(line, at, cut, patch):
    with suppress(NotationError):
        game_type, setup = read_position(line[:at] + patch + line[at + cut :])
        with suppress(ImpossiblePosition):
            state = Hive("MLP", "written", fireflies=3, setup=setup).start()
            again = read_position(write_position(game_type, setup_of(state)))
            assert again == (game_type, setup and setup_of(state))


@pytest.mark.parametrize(
    ("hop", "setup"),
    [
        ("QA-a,w", Setup({(0, 0): "wQ", (1, 0): "wA1", (1, 1): "bA1"})),
        ("QA2=b!,w", Setup({(0, 0): "wQ", (1, 0): "wA1 bB1"}, 0, None, "bB1")),
        ("QA-a1=Bq,w", Setup({(0, 0): "wQ wB1", (1, 0): "wA1", (1, 1): "bA1", (0, 1): "bQ"})),
        ("QA-a2=B,b", Setup({(0, 0): "wQ", (1, 0): "wA1 wB1", (1, 1): "bA1"}, 1)),
        (
            "QA-a1+b!,b5m",
            Setup({(0, 0): "wQ", (1, 0): "wA1", (1, 1): "bA1", (1, -1): "bB1"}, 1, None, "bB1"),
        ),
        (
            "A+Q+B+B3-(g+g1-g-q!),w3",
            Setup(
                {(0, 0): "wA1", (1, -1): "wQ", (1, -2): "wB1", (0, -2): "wB2"}
                | {(2, -3): "bG1", (2, -4): "bG2", (3, -3): "bG3", (3, -2): "bQ"},
                resting="bQ",
            ),
        ),
    ],
)
def test_hop_is_a_walk(hop, setup):
    assert is_position(hop)
    assert read_position(hop) == ("Base+MLP", setup)


@pytest.mark.parametrize(
    ("collection", "game_type"),
    [
        ("base", "Base"),
        ("ultimate", "Base+MLP"),
        ("base+MLPmlp", "Base+MLP"),
        ("base+1M1m+Pp", "Base+MP"),
        ("base+ml", "Base+ML"),
        ("Base+MP", "Base+MP"),
        ("ultimate-Pp", "Base+ML"),
        ("Q3A2B3G2Sq3a2b3g2s", "Base"),
    ],
)
def test_hop_names_a_type_by_its_pieces(collection, game_type):
    assert read_position(f"{collection},Qq,w")[0] == game_type


def test_types_and_game_strings_are_no_lines():
    assert not any(map(is_position, ["Base+MLP", "hive", "my_game", "Base;NotStarted;White[1]"]))
    assert not any(map(is_position, ["Base;NotStarted;White[1] # one, two", "games/a,b"]))
    assert is_position("  Base_Qq_w")


def test_a_hive_at_the_limit_of_coordinates_can_be_played_past_it():
    game, state = Hive.from_position("Base_Qq_b2_999999998.0")
    past = [action for action in game.legal_actions(state) if action.to[0] == 10**9]
    assert past
    for action in past:
        assert game.parse(state, game.format(state, action)) == action
        assert game.apply(state, action).cell_of(action.piece) == action.to
    with pytest.raises(InvalidValue, match="is no cell"):
        Move("wQ", (10**9, 0))


@pytest.mark.parametrize(
    ("first", "past"),
    [
        ((-999_999_999, 0), (-(10**9), 0)),
        ((0, -999_999_999), (0, -(10**9))),
        ((0, 999_999_999), (0, 10**9)),
    ],
)
def test_so_can_one_at_the_other_limits(first, past):
    game = Hive(setup=Setup({first: "wS1"}, 1))
    assert past in game.view(game.start(), 1).targets("bS1")


def test_a_game_that_goes_past_the_last_turn_has_no_line():
    game, state = Hive.from_position("Base_Qq_b1000000000")
    after = game.apply(state, Move("bA1", (2, 0)))
    assert message(InvalidValue, game.position, after) == (
        "a position line holds no turn past the limit of 1,000,000,000"
    )

"""Right answers from elsewhere: our vectors, Mzinga's counts, OpenSpiel and real games."""

import csv
import json
from pathlib import Path
from random import Random

import pytest

from fireflies import Hive
from fireflies.hive import Move, Pass

VECTORS = Path(__file__).parent.parent / "vectors"
POSITIONS = [
    json.loads(line)
    for line in (VECTORS / "hive-firefly-positions.jsonl").read_text("utf-8").splitlines()
]
_, *_FIREFLY_COUNTS = csv.reader(
    (VECTORS / "hive-firefly-perft.tsv").read_text("utf-8").splitlines(), delimiter="\t"
)
COUNTS = [
    ("Base", 4, 96, 1_440, 21_600, 516_240),  # these two rows are Mzinga's
    ("Base+MLP", 7, 294, 6_678, 151_686, 5_427_108),
    *_FIREFLY_COUNTS,
]


@pytest.mark.parametrize("row", POSITIONS, ids=range(len(POSITIONS)))
def test_legal_moves_of_a_position(row):
    game, state = Hive.from_game_string(row["game"], repetition=False)
    legal = game.legal_actions(state)
    assert {game.parse(state, text) for text in row["legal"]} == set(legal)
    assert len(legal) == len(row["legal"])
    assert game.perft(state, 2) == row["perft2"]
    _, status, turn, *_ = row["game"].split(";")
    assert (game.status(state), f"{game.seat_names[state.to_move]}[{state.turn}]") == (status, turn)


@pytest.mark.parametrize("depth", [1, 2, 3, 4, pytest.param(5, marks=pytest.mark.slow)])
@pytest.mark.parametrize("row", COUNTS, ids=lambda row: row[0])
def test_counts_from_the_empty_board(row, depth):
    game = Hive.from_type(row[0])
    assert game.perft(game.start(), depth) == int(row[depth])


@pytest.mark.slow
def test_real_games_end_as_they_say(records):
    lines = (records / "games.uhp").read_text("utf-8").splitlines()
    assert lines
    for line in lines:
        game, state = Hive.from_game_string(line, queen_first=True, repetition=False)
        stated = line.split(";")[1]
        if stated != game.status(state):  # then it is a draw that only H21 gives
            game, state = Hive.from_game_string(line, queen_first=True)
        assert game.status(state) == stated


def _peer_move(state, text):
    """A move of OpenSpiel's, read without our parser, which would refuse its quirks."""
    if text == "pass":
        return Pass()
    piece, _, reference = text.partition(" ")
    if not reference:
        return Move(piece, (0, 0))
    anchor = reference.strip("-/\\")
    sides = {"x": (0, 0), "x-": (1, 0), "x/": (1, -1), "x\\": (0, 1)}
    sides |= {"-x": (-1, 0), "/x": (-1, 1), "\\x": (0, -1)}
    (q, r), (dq, dr) = state.cell_of(anchor), sides[reference.replace(anchor, "x")]
    return Move(piece, (q + dq, r + dr))


def _out_of_order(state, move):
    hand = state.hands[state.to_move]
    return (
        move != Pass()
        and move.piece in hand
        and move.piece[:2] + str(move.piece.number - 1) in hand
    )


@pytest.mark.peer
def test_openspiel_lists_the_same_moves(record_property):
    pyspiel = pytest.importorskip("pyspiel")
    peer_game = pyspiel.load_game("hive", {"board_size": 14})
    game = Hive("MLP", None, repetition=False)
    compared = skipped = 0
    for seed in range(200):
        rng, peer, state = Random(seed), peer_game.new_initial_state(), game.start()
        while not peer.is_terminal():
            ids = {_peer_move(state, peer.action_to_string(n)): n for n in peer.legal_actions()}
            ours = game.legal_actions(state)
            theirs = {move for move in ids if not _out_of_order(state, move)}
            # While only Black's Queen is down, OpenSpiel offers moves that split the hive.
            if state.cell_of("bQ") and not state.cell_of("wQ"):
                assert set(ours) <= theirs, (seed, state)
                skipped += 1
            else:
                assert set(ours) == theirs, (seed, state)
                compared += 1
            action = rng.choice(ours)
            peer.apply_action(ids[action])
            state = game.apply(state, action)
        if result := game.result(state):
            scores = [1 if seat in result.winners else -len(result.winners) for seat in (0, 1)]
            assert peer.returns() == scores
        else:
            assert peer.returns() == [0, 0]  # its ply limit, or its board's edge
    record_property("positions", (compared, skipped))
    assert compared > 20_000

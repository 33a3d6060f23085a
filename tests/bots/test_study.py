"""The study's own bookkeeping, on which its figures rest."""

import pytest

from fireflies import Hive
from fireflies.bots.profiles import firefly_use
from tools.benchmarks.study import games


@pytest.mark.parametrize("swapped", [False, True])
def test_one_side_never_places_a_firefly_and_a_record_tells_its_game(swapped):
    record = games.play(games.Deal("written", games.FREE, 60, 1, swapped))
    moves = record["game"].split(";")[3:]
    assert moves[:4] == games.opening(1)
    assert {move[0] for move in moves if move[1] == "F"} == {"b" if swapped else "w"}

    game = Hive(firefly="written")
    state, uses = game.start(), []
    for move in moves:
        action = game.parse(state, move)
        uses.append((state.to_move, firefly_use(game, state, action)))
        state = game.apply(state, action)
    assert state.result.winners == (record["winner"],)
    assert record["last_uses"] == [use for seat, use in uses[::-1] if seat == record["winner"]][:3]


@pytest.mark.parametrize("swapped", [False, True])
def test_an_early_firefly_is_down_by_its_sides_fifth_turn(swapped, monkeypatch):
    monkeypatch.setattr(games, "MOST_PLIES", 10)
    for opening in range(4):
        record = games.play(games.Deal("alternative", games.EAGER, 60, opening, swapped))
        moves = record["game"].split(";")[3:]
        assert {move[0] for move in moves if move[1] == "F"} == {"b" if swapped else "w"}


def test_a_stopped_study_goes_on_where_it_was(tmp_path, monkeypatch):
    monkeypatch.setattr(games, "MOST_PLIES", 6)
    path, wanted = tmp_path / "study.jsonl", games.deals({5: 1})
    games.play_missing(path, wanted, None)
    whole = games.kept(path)
    assert list(whole) == wanted
    path.write_bytes(path.read_bytes()[:1000])
    assert 0 < len(games.kept(path)) < len(wanted)
    games.play_missing(path, wanted, None)
    assert games.kept(path) == whole

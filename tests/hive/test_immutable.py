"""Nothing that a game or a state holds can change."""

import gc
from enum import Enum
from random import Random

import attrs
import pytest

from fireflies import Hive
from fireflies.hive import Piece
from tests.hive.harness import FIREFLIES


def reachable(root):
    """All that a value holds, short of classes and of the members of enums."""
    found = {id(root): root}
    for value in (queue := [root]):
        for held in gc.get_referents(value):
            if id(held) not in found and not isinstance(held, type | Enum):
                found[id(held)] = held
                queue.append(held)
    return found


@pytest.mark.parametrize("firefly", FIREFLIES)
def test_a_game_and_its_states_hold_only_what_is_frozen(firefly):
    game, rng = Hive("MLP", firefly), Random(3)
    state, before = game.start(), reachable(game)
    while state.ply < 150 and (legal := game.legal_actions(state)):
        state = game.apply(state, rng.choice(legal))
    assert state.ply > 100  # so that the history has indexes
    assert reachable(game).keys() == before.keys()
    for value in reachable((game, state)).values():
        assert not hasattr(value, "__dict__"), value
        if attrs.has(type(value)):
            with pytest.raises(attrs.exceptions.FrozenInstanceError):
                value.anything = None
        else:
            assert value is None or isinstance(value, tuple | int | str), value


@pytest.mark.parametrize("name", ["seat", "bug", "number"])
def test_nor_can_a_piece_be_changed(name):
    with pytest.raises(AttributeError, match="cannot be changed"):
        setattr(Piece.wA1, name, getattr(Piece.bS2, name))

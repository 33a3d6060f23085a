"""Whole games from a separate reading of the rules."""

import json
from pathlib import Path

import pytest

from tests.flashlights.script import Script

VECTORS = Path(__file__).parent.parent / "vectors" / "flashlights-games.jsonl"
GAMES = [json.loads(line) for line in VECTORS.read_text("utf-8").splitlines()]


@pytest.mark.parametrize("row", GAMES, ids=range(len(GAMES)))
def test_every_step_of_a_game(row):
    script = Script(row["players"])
    for step, actor, options, action in row["steps"]:
        assert script.at[:2] == (step, actor)
        assert sorted(script.legal) == sorted(options)
        assert script.chances == (options if actor == "chance" else {})
        script.play(action)
    assert script.state.result.winners == (row["winner"],)

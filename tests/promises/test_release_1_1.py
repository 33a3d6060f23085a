"""Release 1.1.0's surface, behaviour and stored files. That release wrote all that is expected."""

import json
from pathlib import Path

import pytest
from fastapi.testclient import TestClient

from fireflies import Flashlights, Hive, audit, read
from fireflies.web import create_app
from tests.promises.release_1_1 import behaviour
from tests.promises.signatures import broken
from tools.generate import surface

HERE = Path(__file__).parent
PINNED = json.loads((HERE / "release_1_1/behaviour.json").read_bytes())
STORED = json.loads((HERE / "release_1_1/stored.json").read_bytes())


def test_every_name_signature_flag_and_refusal_is_still_there():
    promised = (HERE / "surface-1.1.txt").read_text("utf-8").splitlines()
    assert broken(promised, surface().splitlines()) == []


@pytest.mark.parametrize(
    ("old", "new", "kept"),
    [
        ("a.f(x, *, y=1)", "a.f(x, z=2, *, y=1, w=None)", True),
        ("a.f(x, y=1)", "a.f(x, z=2, y=1)", False),
        ("a.f(x)", "a.f(x, *, y)", False),
        ("a.f(x)", "a.g(x)", False),
        ("a.E: A=a", "a.E: A=a B=b", True),
        ("a.E: A=a", "a.E: A=b", False),
        ("$ fireflies a --b (value)", "$ fireflies a --b (value, many)", True),
        ("$ fireflies a --b (value)", "$ fireflies a --b (value, required)", False),
        ("MESSAGES a.b x", "MESSAGES a.b x y", False),
    ],
)
def test_the_comparison_tells_a_break_from_an_addition(old, new, kept):
    assert (broken([old], [new]) == []) == kept


@pytest.mark.parametrize("subject", behaviour.SEEDED)
def test_seeded_games_go_as_they_did(subject):
    pinned = PINNED[subject]
    assert behaviour.digests(behaviour.SEEDED[subject](), pinned["keys"]) == pinned["digests"]


@pytest.mark.slow
@pytest.mark.parametrize("subject", behaviour.REAL)
def test_real_records_read_as_they_did(subject, records):
    pinned = PINNED[subject]
    assert behaviour.digests(behaviour.REAL[subject](records), pinned["keys"]) == pinned["digests"]


def test_stored_states_and_position_lines_open_whole():
    for kept in STORED["states"]:
        game = {"hive": Hive, "flashlights": Flashlights}[kept["game"]].from_options(
            kept["options"]
        )
        state = game.json.state.load(kept["state"])
        assert [game.format(state, a) for a in game.legal_actions(state)] == kept["actions"]
        if "position" in kept:
            game, state = Hive.from_position(kept["position"])
            assert game.key(state, symmetric=True) == kept["key"]


def test_written_records_open_whole(tmp_path):
    for name, text in STORED["records"].items():
        (tmp_path / name).write_text(text, "utf-8")
        [record] = read(tmp_path / name)
        tree = record.annotated()
        assert [[node.ply, node.text, node.comment] for node in tree.walk()] == STORED["trees"][
            name
        ]


def test_stored_tables_are_played_on(tmp_path):
    for name, text in STORED["table_files"].items():
        (tmp_path / name).write_text(text, "utf-8")
    with TestClient(create_app(tmp_path, pace=0, now=lambda: STORED["now"])) as client:

        def call(path, method, **params):
            request = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
            return client.post(f"{path}/rpc", json=request).json()["result"]

        for path, view in STORED["views"].items():
            assert behaviour.only(set(behaviour.paths(view)), call(path, "view")) == view
        for path, view in STORED["views"].items():
            if view["actions"]:
                assert call(path, "play", action=view["actions"][0])["revision"] > view["revision"]
    assert [report.verdict for report in audit(tmp_path)] == ["ok", "ok"]

"""The tasks of the playground's worker, in this Python."""

import json

import pytest

from fireflies import Flashlights, Hive
from tests.playground.support import blundered, dropped, witness_of
from tests.render.helpers import played
from tools.playground import host as module
from tools.playground.host import Host


def run(host, task, **params):
    return json.loads(host.run(task, json.dumps(params)))


def audited(files):
    """The rows of some files, or else the error's message."""
    host = Host()
    host.receive([dropped(name, data) for name, data in files.items()])
    if error := run(host, "open", language="en").get("error"):
        return error["message"]
    return run(host, "audit")["result"]


def test_each_seats_receipts_are_held_against_the_record():
    match, other = blundered(), played(Hive(), 1, most=2)
    files = {"a": witness_of(match), "log": match._text().encode(), "b": witness_of(other, 1)}
    [row] = audited(files)
    assert row["verdict"] == "tampered"
    assert row["witnesses"] == [{"file": "a", "agrees": True}, {"file": "b", "agrees": False}]


def test_receipts_that_cannot_be_checked_are_not_said_to_agree():
    match = played(Flashlights(), 1, most=2)  # whose log does not hold the dice's secret yet
    for record in match._text().encode(), b"Base;InProgress;Black[1];wS1":
        [row] = audited({"record": record, "kept": witness_of(match)})
        assert row["witnesses"] == [{"file": "kept", "agrees": None}]


@pytest.mark.parametrize(
    ("files", "told"),
    [
        ({"two": b"Base;;;wS1\nBase;;;wG1", "kept": b'{"seat": 0}'}, "that game's record alone"),
        ({"kept": b'{"seat": 0, "receipt": {}}'}, "kept: the witness: 'receipt' is none of its"),
    ],
)
def test_receipts_that_are_misspelt_or_of_no_one_game_are_refused(files, told):
    assert told in audited(files)


def test_a_review_tells_its_progress_ply_by_ply(monkeypatch):
    monkeypatch.setattr(module, "SLICE", 0)
    monkeypatch.setattr(module, "REVIEW_NODES", 0)
    host, source = Host(), {"text": played(Hive(), 1, most=3)._text()}
    assert run(host, "begin_review", source=source, language="en") == {"result": 3}
    steps = [run(host, "continue_review", language="en", home="./")["result"] for _ in range(4)]
    assert [step.get("done") for step in steps] == [1, 2, 3, None]
    assert '"score"' in steps[-1]["html"]


def test_the_chores_of_an_entry_are_not_given_again_after_an_undo():
    host = Host()

    def call(method, **params):
        request = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
        return json.loads(host.handle(json.dumps(request)))["result"]

    def chores():
        return run(host, "direct", match=match, language="en")["result"]["chores"]

    match = call("new", game="flashlights-scoresheet", players=["Ann", "Bo"])["match"]
    for action in "roll 1", "catch 2":
        call("play", match=match, seat="chance", action=action)
    assert chores() == ["Put the token on Ann's flashlight."]
    call("play", match=match, seat="chance", action="roll 3")
    call("undo", match=match, seat=None)
    assert chores() == []

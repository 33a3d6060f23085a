"""Logs with a clock per move or with refunds open whole, and an unfinished one goes on.

The first release with those clocks wrote clocks/. None of those files is ever changed.
"""

import json
from pathlib import Path

import jsonschema
import pytest

from fireflies import Clock, Match, audit
from fireflies.log import log_schema

HERE = Path(__file__).parent / "clocks"
DAY = 86400
START = 1_800_000_000

# Each log's clock, the seconds left after its last entry, and its deadline.
KEPT = {
    "hive-per-move": (Clock(3 * DAY, per_move=True), [3 * DAY, 3 * DAY], START + 8 * DAY),
    "hive-refunds": (Clock(300, 3, refunds=True), [293, 299], START + 411),
    "flashlights-timeout": (Clock(60, per_move=True, refunds=True), [60, 0], None),
}


@pytest.mark.parametrize("name", KEPT)
def test_logs_with_the_clocks_of_format_3_open_whole(name, tmp_path):
    log = HERE / f"{name}.jsonl"
    assert audit(log, strict=True)[0].ok
    last = max(json.loads(line).get("at", 0) for line in log.read_bytes().splitlines())
    match = Match.load(log, now=lambda: last / 1000)
    assert (match.clock, [match.time_left(0), match.time_left(1)], match.deadline) == KEPT[name]
    match.save(tmp_path / "log")
    assert (tmp_path / "log").read_bytes() == log.read_bytes()


def test_an_unfinished_one_goes_on_with_its_refunds():
    match = Match.load(HERE / "hive-refunds.jsonl", now=lambda: START + 200)
    match.undo(1)
    assert [match.time_left(0), match.time_left(1)] == [293, 300]


def test_the_schema_knows_their_keys():
    check = jsonschema.Draft202012Validator(log_schema())
    header = Match.load(HERE / "flashlights-timeout.jsonl").entries[0]
    check.validate(header)
    for flag in "per_move", "refunds":
        assert not check.is_valid(header | {"clock": header["clock"] | {flag: "yes"}})

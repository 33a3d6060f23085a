"""Signed logs open whole and agree with their witnesses, and an unfinished one goes on.

The first release with format 3 wrote format-3/. None of those files is ever changed or made again.
"""

import json
import shutil
from pathlib import Path

import jsonschema
import pytest

from fireflies import Match, audit
from fireflies.log import log_schema

HERE = Path(__file__).parent / "format-3"
LOGS = sorted(HERE.glob("*.jsonl"))
FACTS = "plies", "status", "ending", "winners", "signers"


def kept_beside(log):
    return json.loads(log.with_suffix(".json").read_bytes())


@pytest.mark.parametrize("log", LOGS, ids=lambda log: log.stem)
def test_logs_of_format_3_open_whole(log, tmp_path):
    kept = kept_beside(log)
    [report] = audit(log, head=kept["head"])
    assert (report.verdict, list(report.unchecked)) == ("ok", kept["unchecked"])
    assert [report.to_json()[key] for key in FACTS] == [kept[key] for key in FACTS]
    assert [note.line for note in report.notes] == kept["notes"]
    assert audit(log, witness=kept["witness"])[0].ok
    match = Match.load(log)
    assert match.state == match.game.json.state.load(kept["state"])
    receipts = {str(n): match.receipt(n) for n in range(match.revision + 1)}
    assert receipts == kept["witness"]["receipts"]
    match.save(tmp_path / "log")
    assert (tmp_path / "log").read_bytes() == log.read_bytes()


def test_between_them_they_sign_every_command_and_fit_the_schema():
    shapes = {tuple(line): line for log in LOGS for line in Match.load(log).entries}
    signed = {key for keys in shapes if "signature" in keys for key in keys}
    assert signed >= {"action", "offer", "accept", "decline", "end"}
    check = jsonschema.Draft202012Validator(log_schema())
    for line in shapes.values():
        check.validate(line)


def test_an_unfinished_signed_log_goes_on_with_the_signatures_that_its_seats_made(tmp_path):
    kept = kept_beside(log := HERE / "flashlights-unfinished.jsonl")
    path = Path(shutil.copytree(HERE, tmp_path / "copy"), log.name)
    with Match.load(path, append=True) as match:
        for action, signature in kept["plays"]:
            match.play(action, signature=signature)
    assert path.read_bytes().startswith(log.read_bytes())
    assert audit(path, head=kept["last_head"], witness=kept["witness"], strict=True)[0].ok

"""A scoresheet's log and states open whole. The files in scoresheet/ are never made again."""

import json
from pathlib import Path

import jsonschema

from fireflies import Match, audit
from fireflies.log import log_schema

LOG = Path(__file__).parent / "scoresheet" / "evening.jsonl"
KEPT = json.loads(LOG.with_suffix(".json").read_bytes())


def test_its_log_opens_whole_and_fits_the_schema():
    [report] = audit(LOG, head=KEPT["head"])
    assert (report.verdict, report.notes) == ("ok", ())
    assert (report.plies, report.status) == (KEPT["plies"], KEPT["status"])
    lines = [json.loads(line) for line in LOG.read_bytes().splitlines()]
    assert Match.load(LOG).entries == lines
    validator = jsonschema.Draft202012Validator(log_schema())
    for line in {tuple(line): line for line in lines}.values():
        validator.validate(line)


def test_its_options_states_and_keys_stay_the_same():
    match = Match.load(LOG)
    game = match.game
    assert game.json.options.load(KEPT["options"]) == game
    for ply, kept in KEPT["states"].items():
        state = game.json.state.load(kept["state"])
        assert (state, game.key(state)) == (match.state_at(int(ply)), kept["key"])

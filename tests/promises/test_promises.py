"""The two promises of docs/compatibility.md.

The files in format-1/ were written by release 1.0.0. They are never changed or made again.
"""

import json
import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

from fireflies import Match, audit
from tools.generate import PUBLIC, ROOT, generated

STORED = Path(__file__).parent / "format-1"
LOGS = sorted(STORED.glob("*.jsonl"))


@pytest.mark.parametrize("path", generated())
def test_generated_files_are_current(path):
    """After `make generated`, a line that is gone from surface.txt is a broken promise."""
    assert (ROOT / path).read_text("utf-8") == generated()[path]


def test_there_is_a_log_for_each_game_and_rule_set():
    games = [Match.load(log).game for log in LOGS]
    rule_sets = {None, "written", "diagram", "alternative", "alternative-strict"}
    assert {getattr(game, "firefly", game.name) for game in games} == {"flashlights", *rule_sets}


@pytest.mark.parametrize("log", LOGS, ids=lambda log: log.stem)
def test_logs_and_states_of_format_1_open_whole(log):
    kept = json.loads(log.with_suffix(".json").read_bytes())
    [report] = audit(log, head=kept["head"])
    assert (report.verdict, report.plies, report.status) == ("ok", kept["plies"], kept["status"])
    match = Match.load(log)
    assert match.game.json.options.load(kept["options"]) == match.game
    for ply, state in kept["states"].items():
        assert match.game.json.state.load(state) == match.state_at(int(ply))
    if kept["head"]:
        assert report.unchecked == ()
        assert match.entries == [json.loads(line) for line in log.read_bytes().splitlines()]


def test_each_public_module_lists_its_names():
    packages = (ROOT / "src").rglob("*.py")
    listing = {p for p in packages if re.search("^__all__", p.read_text("utf-8"), re.MULTILINE)}
    named = {".".join(p.relative_to(ROOT / "src").with_suffix("").parts) for p in listing}
    assert {name.removesuffix(".__init__") for name in named} >= set(PUBLIC)


@pytest.mark.slow
def test_each_public_name_has_a_docstring_and_is_in_the_reference(tmp_path):
    import griffe

    build = [sys.executable, "-m", "mkdocs", "build", "--strict", "--quiet", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True)
    page = (tmp_path / "reference" / "index.html").read_text("utf-8")
    package = griffe.load("fireflies", search_paths=[ROOT / "src"], resolve_aliases=True)
    for module in PUBLIC:
        for name in import_module(module).__all__:
            path = f"{module}.{name}"
            assert package[path.removeprefix("fireflies.")].docstring, path
            assert f'id="{path}"' in page, path

"""The examples in the README and the docs run, each page from the top in an empty folder."""

import doctest
import re
import runpy
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

from fireflies.cli import commands
from tests.support import ROOT, install_example

BLOCK = re.compile(r"^```(python|console|jsonl)(?: title=\"(.*?)\")?\n(.*?)^```", re.M | re.S)
PAGES = [
    p
    for p in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))
    if BLOCK.search(p.read_text("utf-8"))
]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "example"}
    for kind, title, block in BLOCK.findall(page.read_text("utf-8")):
        if title:
            Path(title).write_text(block, encoding="utf-8")
        if kind == "console":
            run_commands(block)
        elif kind == "python" and ">>>" in block:
            test = doctest.DocTestParser().get_doctest(block, {}, page.name, str(page), 0)
            test.globs = names
            assert not doctest.DocTestRunner(optionflags=FLAGS).run(test, clear_globs=False).failed
        elif kind == "python":
            exec(compile(block, page.name, "exec"), names)


def run_commands(block):
    for line, shown in re.findall(r"^\$ fireflies (.*)\n((?:[^$].*\n|\n)*)", block, re.M):
        output = CliRunner().invoke(commands, shlex.split(line), catch_exceptions=False).output
        assert doctest.OutputChecker().check_output(shown, output, FLAGS), output


def test_the_demo_ends_its_four_games_in_wins_within_two_screens(capsys):
    runpy.run_path(str(ROOT / "examples" / "demo.py"), run_name="__main__")
    output = capsys.readouterr().out
    assert len(re.findall(r"plies, audit ok\. .* wins", output)) == 4
    assert len(output.splitlines()) < 70


def test_the_variant_of_the_third_game_runs(tmp_path, monkeypatch):
    """Its blocks are marked `py` and `pycon`, since they need that example to be installed."""
    install_example("third_game", tmp_path, monkeypatch)
    guide = (ROOT / "docs/games.md").read_text("utf-8")
    code, session = re.findall(r"^```py(?:con)?\n(.*?)^```", guide, re.M | re.S)
    exec(code, names := {"__name__": "example"})
    test = doctest.DocTestParser().get_doctest(session, names, "games.md", "docs/games.md", 0)
    assert doctest.DocTestRunner(optionflags=FLAGS).run(test) == (0, 7)

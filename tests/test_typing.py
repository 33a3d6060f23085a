"""What a user writes passes mypy and pyright, in their strict modes and with no cast."""

import ast
import doctest
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import fireflies
from tests.support import ROOT

pytestmark = pytest.mark.slow

CHECKERS = {
    "mypy": ["mypy", "--strict", "--cache-dir", "cache"],
    "pyright": ["pyright", "--pythonpath", sys.executable],
}


def program_of(page):
    """A page's examples as one program, which prints what the prompt would show."""
    lines = []
    for block in re.findall(r"^```python.*?\n(.*?)^```", page.read_text("utf-8"), re.M | re.S):
        examples = [example.source for example in doctest.DocTestParser().get_examples(block)]
        for source in examples:
            last = ast.parse(source).body[-1]
            shown = isinstance(last, ast.Expr) and not isinstance(last.value, ast.Call)
            lines.append(f"print({source.strip()})\n" if shown else source)
        lines += [] if examples else [block]
    return "".join(lines)


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """A user's folder, outside this repository and its settings."""
    folder = tmp_path_factory.mktemp("user")
    guide = program_of(ROOT / "docs/embedding.md")
    assert "def animate" in guide
    assert "class Screen" in guide
    (folder / "guide.py").write_text(guide, "utf-8")
    (folder / "exact.py").write_bytes((ROOT / "tests/exact_types.py").read_bytes())
    (folder / "pyrightconfig.json").write_text(json.dumps({"typeCheckingMode": "strict"}), "utf-8")
    return folder


def run_in(folder, *arguments):
    installed = {"PYTHONPATH": str(Path(fireflies.__file__).parents[1])}
    done = subprocess.run(
        [sys.executable, *arguments],
        cwd=folder,
        env=os.environ | installed,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize("checker", CHECKERS)
def test_the_embedding_guide_and_the_exact_types_check(checker, project):
    run_in(project, "-m", *CHECKERS[checker], "guide.py", "exact.py")


def test_the_program_of_exact_types_runs(project):
    run_in(project, "exact.py")

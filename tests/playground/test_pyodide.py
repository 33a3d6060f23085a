"""The library in Pyodide under Node, and the folder that is built for a browser."""

import re
import subprocess
import zipfile
from pathlib import Path

import pytest

from fireflies.core.javascript import accept_javascript_values
from tests.support import ROOT


@pytest.mark.slow
def test_javascripts_values_are_accepted(built):
    script = Path(__file__).with_name("from_javascript.mjs")
    command = ["node", "--test-reporter=tap", script, built / "library.zip"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    assert f"# pass {len(re.findall(r'^test', script.read_text('utf-8'), re.M))}\n" in done.stdout


@pytest.mark.slow
def test_the_guides_example_runs(built):
    [code] = re.findall(r"```js\n(.*?)```", (ROOT / "docs/screen.md").read_text("utf-8"), re.S)
    code = code.replace("build/playground", built.as_posix())
    command = ["node", "--input-type=module", "--eval", code]
    assert subprocess.check_output(command, cwd=ROOT / "tools", text=True) == "1\n"


@pytest.mark.slow
def test_the_library_is_pure_and_keeps_its_licences(built):
    names = zipfile.ZipFile(built / "library.zip").namelist()
    assert not [name for name in names if name.endswith((".so", ".pyd"))]
    licensed = {name.partition("-")[0] for name in names if "LICENSE" in name}
    assert licensed == {name.partition("-")[0] for name in names if ".dist-info/" in name}
    assert {"fireflies", "attrs"} <= licensed


def test_outside_pyodide_nothing_is_wrapped():
    package = {"__all__": ["exported"], "exported": accept_javascript_values}
    accept_javascript_values(package)
    assert package["exported"] is accept_javascript_values

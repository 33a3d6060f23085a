"""Builds the wheel and the sdist, checks them, and tries them as a new user would.

Each install is into a new environment outside this folder: from the wheel, which is compiled, and
from a git URL with no C compiler, which is pure. Then one build is held against the other.
"""

import difflib
import os
import re
import shutil
import subprocess
import sys
import tempfile
import venv
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).parent.parent.resolve()
LIST_LANGUAGES = "import fireflies; print(ascii(fireflies.LANGUAGES))"
NEW_MATCH = '{"jsonrpc": "2.0", "id": 1, "method": "new", "params": {"game": "hive"}}\n'
EXTRAS = {
    "testing": "import fireflies.testing as t, fireflies as f; t.states(f.Hive())",
    "signing": "from fireflies.log import Signer; Signer()",
    "pettingzoo": "import fireflies.adapters.pettingzoo",
    "dask": "from fireflies.cli import main; main('audit log --scheduler 127.0.0.1:1'.split())",
    "web": "from fireflies.cli import main; main(['serve'])",
    "plot": "from fireflies.cli import main; main('simulate hive --games 1 --plot a.png'.split())",
}


def run(*command, cwd=ROOT, stdin="", ok=True, **env):
    done = subprocess.run(
        command,
        cwd=cwd,
        input=stdin,
        text=True,
        capture_output=True,
        check=False,
        env=os.environ | env,
    )
    if (done.returncode == 0) != ok:
        sys.exit(f"{command} gave {done.returncode}:\n{done.stdout}{done.stderr}")
    return done.stdout + done.stderr


def try_out(requirement, home, build, **env):
    venv.create(home / "env", with_pip=True)
    scripts = home / "env" / ("Scripts" if sys.platform == "win32" else "bin")
    python, fireflies = scripts / "python", scripts / "fireflies"
    run(python, "-m", "pip", "install", "--quiet", requirement, cwd=home, **env)
    assert f"({build})" in run(fireflies, "--version", cwd=home), f"{requirement} is not {build}"

    example = re.search(r"```python\n(.*?)```", (ROOT / "README.md").read_text("utf-8"), re.S)[1]
    (home / "example.txt").write_text(example, encoding="utf-8")
    run(python, *(["-m", "doctest"] if ">>>" in example else []), "example.txt", cwd=home)
    run(fireflies, "play", "flashlights", "--log", "log", cwd=home)
    run(fireflies, "audit", "log", "--strict", cwd=home)
    run(fireflies, "replay", "log", "--html", "page.html", cwd=home)
    assert "Black places" in run(fireflies, "play", "hive", "--human", "0", cwd=home, stdin="wS1\n")
    assert "Base;NotStarted" in run(scripts / "fireflies-uhp", cwd=home, stdin="newgame Base\n")
    assert '"result"' in run(fireflies, "serve", "--stdio", cwd=home, stdin=NEW_MATCH)
    assert "Deutsch" in run(python, "-c", LIST_LANGUAGES, cwd=home)
    third_game = shutil.copytree(ROOT / "examples/third_game", home / "third_game")
    run(python, "-m", "pip", "install", "--quiet", third_game, cwd=home)
    for line in "play jar --log jar", "audit jar --strict", "replay jar", "simulate jar --games 9":
        run(fireflies, *line.split(), cwd=home)
    assert "complete: no fault" in run(fireflies, "verify", "jar", cwd=home)
    for extra, code in EXTRAS.items():
        assert f"fireflies[{extra}]" in run(python, "-c", code, cwd=home, ok=False)
    return python


def type_check(python, home):
    """A user's program, against the installed package."""
    shutil.copy(ROOT / "tests/promises/typed_program.py", home)
    (home / "pyrightconfig.json").write_text('{"typeCheckingMode": "strict"}', encoding="utf-8")
    tool = sys.executable, "-m"
    run(*tool, "mypy", "--strict", "--python-executable", python, "typed_program.py", cwd=home)
    run(*tool, "pyright", "--pythonpath", python, "typed_program.py", cwd=home)
    run(python, "typed_program.py", cwd=home)


def compare(compiled, pure, home):
    """Both builds give the same results and errors on the same seeds, and take the same pickles."""
    script = ROOT / "tools/transcript.py"
    one = run(compiled, "-P", script, "compiled.pickle", cwd=home).splitlines()
    other = run(pure, "-P", script, "pure.pickle", "compiled.pickle", cwd=home).splitlines()
    if one != other or len(one) < 100:
        sys.exit("\n".join(difflib.unified_diff(one, other, "compiled", "pure", n=0)))


def build_wheel():
    """Build the sdist, and the wheel from it, and check both."""
    shutil.rmtree(ROOT / "dist", ignore_errors=True)
    run(sys.executable, "-m", "build")
    built = sorted((ROOT / "dist").iterdir())
    print(run(sys.executable, "-m", "twine", "check", "--strict", *built), end="")
    return next(path for path in built if path.suffix == ".whl")


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as one,
        tempfile.TemporaryDirectory() as other,
        ThreadPoolExecutor() as meanwhile,
    ):
        url = f"git+{ROOT.as_uri()}"
        pure = meanwhile.submit(try_out, url, Path(other), "pure Python", CC="no-such-compiler")
        compiled = try_out(build_wheel(), Path(one), "compiled")
        type_check(compiled, Path(one))
        compare(compiled, pure.result(), Path(one))
    print("Both builds install, run and agree, and a user's program type-checks.")

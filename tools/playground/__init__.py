"""Builds the playground: a static folder in which the library runs in the browser.

It takes the library from a pure wheel, its dependencies from this environment, and Pyodide from
tools/node_modules, so it downloads nothing.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import zipfile
from importlib import metadata
from pathlib import Path
from string import Template

from fireflies import LANGUAGES, Hive, Match
from fireflies.adapters.protocol import Dispatcher
from fireflies.render import html

ROOT = Path(__file__).resolve().parents[2]
PYODIDE = ROOT / "tools/node_modules/pyodide"
# With their own dependencies. click and rich are only for the command line.
DEPENDENCIES = "attrs", "cattrs", "charset_normalizer", "transitions", "six", "typing_extensions"
SCRIPTS = "tools/playground", "src/fireflies/render/screen", "src/fireflies/web/static"
FETCHED = "pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"
IMPORTED = "pyodide.mjs", "pyodide.asm.mjs"


def pack_library(archive):
    """One zip of all that the worker unpacks into its site-packages, licences included."""
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder]
        environment = os.environ | {"FIREFLIES_PURE": "1"}
        done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, check=False)
        if done.returncode:
            sys.exit(f"the wheel could not be built:\n{done.stderr.decode(errors='replace')}")
        [wheel] = Path(folder).glob("*-none-any.whl")
        shutil.copy(wheel, archive)
    with zipfile.ZipFile(archive, "a", zipfile.ZIP_DEFLATED, strict_timestamps=False) as library:
        library.write(ROOT / "tools/playground/host.py", "host.py")
        for name in DEPENDENCIES:
            for file in metadata.files(name):
                if file.suffix == ".py" or "LICENSE" in file.name or file.name == "METADATA":
                    library.write(file.locate(), file.as_posix())


def write_words(folder):
    """The protocol's `messages` in each language, which the page needs before Python is there."""
    folder.mkdir(exist_ok=True)
    for language in LANGUAGES:
        call = {"jsonrpc": "2.0", "id": 1, "method": "messages", "params": {"language": language}}
        result = json.loads(Dispatcher().handle(json.dumps(call)))["result"]
        del result["messages"]  # the catalogue has them too
        (folder / f"{language}.json").write_text(json.dumps(result), "utf-8")


def write_page(folder):
    """All of the playground but Python and the library."""
    for scripts in SCRIPTS:
        (folder / scripts).mkdir(parents=True, exist_ok=True)
        for file in (ROOT / scripts).iterdir():
            if file.suffix in (".js", ".css", ".svg"):
                shutil.copy(file, folder / scripts)
    write_words(folder / "words")
    # A replay that the page opens is bound by the page's policy as well as its own.
    replay_script = re.search(r"script-src ('[^']+')", html(Match(Hive())))[1]
    page = Template((ROOT / "tools/playground/index.html").read_text("utf-8"))
    text = page.substitute(replay_script=replay_script, languages=" ".join(LANGUAGES))
    (folder / "index.html").write_text(text, "utf-8")


def build(folder):
    """Write the playground into a folder, over any that is there."""
    write_page(folder)
    (folder / "pyodide").mkdir(exist_ok=True)
    for name in *FETCHED, *IMPORTED, "package.json":
        shutil.copy(PYODIDE / name, folder / "pyodide")
    pack_library(folder / "library.zip")
    fetched = [folder / "library.zip", *(folder / "pyodide" / name for name in FETCHED)]
    sizes = {"downloads": sum(file.stat().st_size for file in fetched)}
    (folder / "sizes.json").write_text(json.dumps(sizes), "utf-8")

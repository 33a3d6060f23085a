"""Builds the playground: a static folder in which the library runs in the browser."""

import argparse
import sys
from pathlib import Path

from tools.playground import PYODIDE, build

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("folder", nargs="?", type=Path, default=Path("build/playground"))
folder = parser.parse_args().folder
if not PYODIDE.is_dir():
    sys.exit("Pyodide is not in tools/node_modules: run `npm --prefix tools ci` first")
build(folder)
print(f"The playground is in {folder}. To try it at http://127.0.0.1:8000/, run:")
print(f"  python3 -m http.server --bind 127.0.0.1 --directory {folder}")

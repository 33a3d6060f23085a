"""The quick tests on each Python that we support, on both builds and on our lowest dependencies.

Interpreters are looked for on PATH, under pyenv, and failing that fetched by micromamba.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

# The dependencies, and whether the package is compiled. `make test` has 3.11 pure.
RUNS = {
    "3.11": ("lowest-direct", True),
    "3.12": ("highest", False),
    "3.13": ("highest", False),
    "3.14": ("highest", True),
}


def interpreter(version, scratch):
    pyenv = Path(os.environ.get("PYENV_ROOT", Path.home() / ".pyenv"))
    for found in shutil.which(f"python{version}"), *pyenv.glob(f"versions/{version}.*/bin/python"):
        if found and not subprocess.run([found, "-V"], capture_output=True, check=False).returncode:
            return found
    if not shutil.which("micromamba"):
        sys.exit(f"Python {version} is not installed, and there is no micromamba to fetch it")
    create = ["micromamba", "create", "-q", "-y", "-p", scratch / "python", "-c", "conda-forge"]
    subprocess.run([*create, f"python={version}"], check=True)
    return scratch / "python/bin/python"


def set_up(version, wheel, scratch):
    """Make the environment of one run, and return the folder of its programs."""
    resolution, compiled = RUNS[version]
    uv, env = [sys.executable, "-m", "uv", "--quiet", "--system-certs"], scratch / "env"
    subprocess.run([*uv, "venv", "--python", interpreter(version, scratch), env], check=True)
    install = [*uv, "pip", "install", "--python", env]
    fits = compiled and wheel and f"-cp{version.replace('.', '')}-" in wheel.name
    ours = [
        f"{wheel if fits else '.'}[dask,pettingzoo,plot,signing,testing,web]",
        "--resolution",
        resolution,
    ]
    how = ["--reinstall-package", "fireflies"] if compiled else ["-e"]
    pure = os.environ | {"FIREFLIES_PURE": "0" if compiled else "1"}
    subprocess.run([*install, *how, *ours], check=True, env=pure)
    subprocess.run([*install, "-r", "tools/requirements/test.txt"], check=True)
    return env / "bin"


def passes(version, programs):
    resolution, compiled = RUNS[version]
    build = subprocess.check_output([programs / "fireflies", "--version"], text=True).strip()
    print(f"Python {version}, {resolution} dependencies, {build}:", flush=True)
    if ("compiled" in build) != compiled:
        return False
    pytest = [programs / "python", "-m", "pytest", "-q", "-n", "auto", "--dist", "worksteal"]
    return subprocess.run(pytest, check=False).returncode == 0


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("versions", nargs="*", metavar="VERSION", help=", ".join(RUNS))
    parser.add_argument("--wheel", type=Path, help="of this tree, to save compiling for its Python")
    arguments = parser.parse_args()
    # Later environments are fetched and compiled while the tests run in earlier ones.
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(1) as meanwhile:
        runs = {
            version: meanwhile.submit(set_up, version, arguments.wheel, Path(folder, version))
            for version in arguments.versions or RUNS
        }
        failed = [version for version, run in runs.items() if not passes(version, run.result())]
    sys.exit(f"failed on {', '.join(failed)}" if failed else 0)


if __name__ == "__main__":
    main()

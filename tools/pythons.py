"""The quick tests on each Python that we support, and on our lowest dependencies.

Interpreters are looked for on PATH, under pyenv, and failing that fetched by micromamba.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

RUNS = {"3.11": "lowest-direct", "3.12": "highest", "3.13": "highest", "3.14": "highest"}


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


def passes(version, resolution, scratch):
    uv, env = [sys.executable, "-m", "uv", "--quiet", "--native-tls"], scratch / "env"
    subprocess.run([*uv, "venv", "--python", interpreter(version, scratch), env], check=True)
    install = [*uv, "pip", "install", "--python", env]
    ours = ["-e", ".[dask,pettingzoo,plot,testing]", "--resolution", resolution]
    subprocess.run([*install, *ours], check=True)
    subprocess.run([*install, "-r", "requirements/test.txt"], check=True)
    print(f"Python {version}, {resolution} dependencies:", flush=True)
    pytest = [env / "bin/python", "-m", "pytest", "-q", "-n", "auto"]
    return subprocess.run(pytest, check=False).returncode == 0


if __name__ == "__main__":
    failed = []
    for version in sys.argv[1:] or RUNS:
        with tempfile.TemporaryDirectory() as folder:
            failed += [] if passes(version, RUNS[version], Path(folder)) else [version]
    sys.exit(f"failed on {', '.join(failed)}" if failed else 0)

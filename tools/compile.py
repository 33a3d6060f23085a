"""The build hook that compiles the hot modules with mypyc. Each of them has the line `MARK`.

A wheel is pure if it is editable, if FIREFLIES_PURE is set, on a platform that has no mypyc,
or if compiling fails, as it does without a C compiler. The source goes into the wheel either way.
"""

import os
import platform
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

MARK = "# Compiled by mypyc."
NEEDS = ["mypy>=2.5,<2.6", "setuptools>=70", "attrs>=24.2"]
MACHINES = {"x86_64", "amd64", "aarch64", "arm64"}  # those that mypy has wheels for
SETUP = """
import sys

from mypyc.build import mypycify
from setuptools import setup

flags = ["--config-file=", "--ignore-missing-imports", "--follow-imports=silent"]
levels = dict(opt_level="3", debug_level="0")  # level 3 vectorises the loops over long integers
modules = mypycify([*flags, *{files!r}], group_name="fireflies._compiled", **levels)
if sys.platform == "linux":  # most of the time goes to calls into libpython
    for module in modules:
        module.extra_compile_args = [*module.extra_compile_args, "-fno-plt"]
        module.extra_compile_args.append("-fno-semantic-interposition")
setup(name="fireflies", packages=[], ext_modules=modules)
"""


def should_compile():
    """An installer gives up at a build requirement that it cannot get, so this is decided first."""
    return (
        os.environ.get("FIREFLIES_PURE", "") in ("", "0")
        and platform.python_implementation() == "CPython"
        and not sysconfig.get_config_var("Py_GIL_DISABLED")
        and platform.machine().lower() in MACHINES
    )


class Compile(BuildHookInterface):
    scratch = None

    def dependencies(self):
        return NEEDS if should_compile() else []

    def initialize(self, version, build_data):
        if version == "editable" or not should_compile():
            return
        self.scratch = Path(tempfile.mkdtemp())
        if failure := self.compile():
            self.app.display_warning(f"fireflies is built pure, since compiling failed:\n{failure}")
            return
        for path in (self.scratch / "fireflies").rglob("*"):
            if path.name.endswith(tuple(EXTENSION_SUFFIXES)):
                build_data["force_include"][str(path)] = path.relative_to(self.scratch).as_posix()
        build_data.update(pure_python=False, infer_tag=True)

    def compile(self):
        """Compile in a copy, so that nothing is left beside the source. Gives any failure."""
        shutil.copytree(Path(self.root, "src/fireflies"), self.scratch / "fireflies")
        files = [
            path.relative_to(self.scratch).as_posix()
            for path in sorted(self.scratch.rglob("*.py"))
            if MARK in path.read_text("utf-8").splitlines()
        ]
        (self.scratch / "setup.py").write_text(SETUP.format(files=files), "utf-8")
        done = subprocess.run(
            [sys.executable, "setup.py", "--quiet", "build_ext", "--inplace"],
            cwd=self.scratch,
            capture_output=True,
            text=True,
            errors="replace",
            check=False,
        )
        return (done.stdout + done.stderr)[-2000:] or "no cause given" if done.returncode else None

    def finalize(self, version, build_data, artifact_path):
        if self.scratch:
            shutil.rmtree(self.scratch, ignore_errors=True)

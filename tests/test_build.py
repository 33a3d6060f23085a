"""The Makefile and the build hook, on Pythons that cannot do all that they ask."""

import os
import platform
import shlex
import subprocess
import sys
import sysconfig
import zipfile

import pytest

from tests.support import ROOT

pytestmark = pytest.mark.slow


@pytest.fixture
def old_python(tmp_path):
    """This Python, made to say that it is 3.9."""
    (tmp_path / "sitecustomize.py").write_text("import sys; sys.version_info = 3, 9, 0", "utf-8")
    site, python = shlex.quote(str(tmp_path)), shlex.quote(sys.executable)
    program = tmp_path / "old-python"
    program.write_text(f'#!/bin/sh\nPYTHONPATH={site} exec {python} "$@"\n', "utf-8")
    program.chmod(0o700)
    return program


def set_up(venv, python):
    """Run the Makefile's first step, with nothing to install."""
    command = ["make", f"{venv}/.core", f"VENV={venv}", f"PYTHON={python}", "PIP=true"]
    environment = os.environ | {"MAKEFLAGS": ""}
    return subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)


def version_in(venv):
    command = [venv / "bin/python", "-c", "import pip, sys; print(*sys.version_info[:2])"]
    return tuple(map(int, subprocess.check_output(command).split()))


def test_make_refuses_an_old_python_and_then_works_with_a_new_one(tmp_path, old_python):
    venv = tmp_path / "venv"
    refused = set_up(venv, old_python)
    assert refused.returncode
    assert "needs Python 3.11 or later" in refused.stderr
    assert not venv.exists()
    assert set_up(venv, sys.executable).returncode == 0
    assert version_in(venv) == sys.version_info[:2]


def test_make_mends_an_environment_that_an_old_python_left(tmp_path, old_python):
    venv = tmp_path / "venv"
    (venv / "bin").mkdir(parents=True)
    for name in "python", "python3":
        (venv / "bin" / name).symlink_to(old_python)
    assert set_up(venv, sys.executable).returncode == 0
    assert version_in(venv) == sys.version_info[:2]

    (venv / ".core").unlink()  # once it works, it no longer matters what `python3` is
    assert set_up(venv, old_python).returncode == 0


@pytest.fixture
def backend(monkeypatch):
    """The build backend, as an installer calls it on an ordinary CPython."""
    import hatchling.build

    monkeypatch.chdir(ROOT)
    monkeypatch.delenv("FIREFLIES_PURE", raising=False)
    monkeypatch.setattr(platform, "machine", lambda: "x86_64")
    return hatchling.build


def test_an_ordinary_build_asks_for_mypy(backend):
    assert any(need.startswith("mypy") for need in backend.get_requires_for_build_wheel())


WITHOUT_MYPY = {
    "PyPy": lambda patch: patch.setattr(platform, "python_implementation", lambda: "PyPy"),
    "free-threaded": lambda patch: patch.setitem(sysconfig.get_config_vars(), "Py_GIL_DISABLED", 1),
    "RISC-V": lambda patch: patch.setattr(platform, "machine", lambda: "riscv64"),
    "on request": lambda patch: patch.setenv("FIREFLIES_PURE", "1"),
}


@pytest.mark.parametrize("case", WITHOUT_MYPY)
def test_a_build_that_cannot_get_mypy_asks_for_nothing_and_is_pure(
    case, backend, monkeypatch, tmp_path
):
    WITHOUT_MYPY[case](monkeypatch)
    assert backend.get_requires_for_build_wheel() == []
    wheel = backend.build_wheel(str(tmp_path))
    assert wheel.endswith("-py3-none-any.whl")
    assert "fireflies/__init__.py" in zipfile.ZipFile(tmp_path / wheel).namelist()

"""The tools and benchmarks, most of which CI does not run, still fit the library."""

import ast
from importlib import import_module

import pytest

from tests.support import ROOT
from tools.benchmarks.workloads import WORKLOADS

SCRIPTS = sorted(
    path.relative_to(ROOT).as_posix()
    for folder in ("tools", "tools/benchmarks", "tools/benchmarks/study", "tools/playground")
    for path in (ROOT / folder).glob("*.py")
)


@pytest.mark.parametrize("script", SCRIPTS)
def test_what_a_tool_imports_from_the_library_exists(script):
    for node in ast.walk(ast.parse((ROOT / script).read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.module.partition(".")[0] == "fireflies":
            for alias in node.names:
                assert hasattr(import_module(node.module), alias.name), (
                    f"{node.module}.{alias.name}"
                )


@pytest.mark.slow
@pytest.mark.usefixtures("records")
@pytest.mark.parametrize("name", WORKLOADS)
def test_each_workload_does_some_work(name):
    assert WORKLOADS[name](0)() > 0

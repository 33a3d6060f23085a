"""The rules of the house that import-linter cannot hold."""

import ast
from functools import cache

from fireflies.hive.firefly import RULE_SETS
from tests.support import ROOT


@cache
def nodes(folder):
    sources = {
        p.relative_to(ROOT).as_posix(): p.read_bytes() for p in (ROOT / folder).rglob("*.py")
    }
    return [(path, node) for path, text in sources.items() for node in ast.walk(ast.parse(text))]


def test_only_the_top_package_imports_by_name():
    by_name = {"import_module", "__import__"}
    importers = {
        path
        for path, node in nodes("src")
        if isinstance(node, ast.Call) and ast.unparse(node.func).rpartition(".")[2] in by_name
    }
    assert importers == {"src/fireflies/__init__.py"}


def test_no_test_module_is_imported():
    imported = {
        f"{node.module}.{alias.name}"
        for _, node in nodes("tests")
        if isinstance(node, ast.ImportFrom) and node.module.startswith("tests")
        for alias in node.names
    }
    assert "tests.support.ROOT" in imported
    assert not {name for name in imported if ".test_" in name or ".conftest" in name}


def test_every_value_is_made_by_its_constructor():
    swapped = {
        path
        for path, node in nodes("src")
        if isinstance(node, ast.Attribute)
        and (
            (node.attr == "__class__" and isinstance(node.ctx, ast.Store))
            or (node.attr == "__new__" and ast.unparse(node.value) == "tuple")
        )
    }
    assert swapped == set()


def test_only_the_rule_sets_own_package_compares_their_names():
    comparing = {
        path
        for path, node in nodes("src")
        if isinstance(node, ast.Compare | ast.Dict | ast.MatchValue)
        and any(
            isinstance(each, ast.Constant) and each.value in RULE_SETS for each in ast.walk(node)
        )
    }
    assert {path for path in comparing if "/hive/firefly/" not in path} == set()

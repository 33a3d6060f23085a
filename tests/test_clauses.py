"""Every clause in seeds/ has a test that cites it, and every citation has a clause."""

import ast
import re
from pathlib import Path

ROOT = Path(__file__).parent.parent
CLAUSES = {
    clause
    for path in (ROOT / "seeds").glob("*.md")
    for clause in re.findall(r"^\| ([A-Z]{1,2}\d+) \|", path.read_text("utf-8"), re.MULTILINE)
}


def cited(path):
    """The ids in the `clause` marks on a file's tests."""
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.FunctionDef) and node.name.startswith("test_"):
            for mark in node.decorator_list:
                if isinstance(mark, ast.Call) and ast.unparse(mark.func).endswith("clause"):
                    yield from map(ast.literal_eval, mark.args)


def test_each_clause_is_cited_and_each_citation_is_a_clause():
    assert {"H1", "FA6", "C1", "E4"} <= CLAUSES
    assert {id_ for path in (ROOT / "tests").rglob("test_*.py") for id_ in cited(path)} == CLAUSES


def test_the_source_cites_only_clauses_that_exist():
    ids = re.compile(r'"((?:H|F|FW|FD|FA|C|R|HI|CA|SH|SN|E|T)\d+)"')
    games = [ROOT / "src" / "fireflies" / game for game in ("hive", "flashlights")]
    texts = [path.read_text("utf-8") for game in games for path in game.rglob("*.py")]
    assert {"H7", "SH1"} <= {id_ for text in texts for id_ in ids.findall(text)} <= CLAUSES

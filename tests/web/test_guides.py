"""The guides' tables and their examples that are not Python, which tests/test_docs.py runs."""

import contextlib
import doctest
import functools
import http.server
import os
import re
import shlex
import subprocess
import sys
import threading

import attrs
import pytest

from fireflies.adapters.protocol import Dispatcher
from fireflies.adapters.protocol.context import HostContext
from fireflies.adapters.protocol.methods import METHODS
from fireflies.web import Limits
from tests.render.helpers import chromium
from tests.support import ROOT
from tests.web.serving import process


def guide(name):
    return (ROOT / "docs" / f"{name}.md").read_text("utf-8")


def block(name, language, holding=""):
    blocks = re.findall(rf"^```{language}\b.*?\n(.*?)^```", guide(name), re.M | re.S)
    [found] = [text for text in blocks if holding in text]
    return found


@pytest.mark.parametrize(
    ("holding", "count"), [('"Ada"', 4), ('"chance"', 4), ('"language"', 3), ('"gather"', 3)]
)
def test_the_protocols_examples_are_what_is_said(holding, count):
    handle = Dispatcher().handle
    exchanges = re.findall(r"--> (.*)\n<-- (.*)", block("protocol", "text", holding))
    assert len(exchanges) == count
    for request, shown in exchanges:
        response = handle(request)
        assert doctest.OutputChecker().check_output(shown, response, doctest.ELLIPSIS), response


def test_the_table_of_methods_is_current():
    def row(method):
        groups = [
            ", ".join(f"`{n}`" for n, p in method.params.items() if p.required == needed)
            for needed in (True, False)
        ]
        return "; ".join(filter(None, groups)), method.context_type is HostContext

    table = guide("protocol").partition("## Methods")[2].partition("\n## ")[0]
    rows = re.findall(r"^\| `(.*?)` \|(.*?)\| (Host only)?", table, re.M)
    assert {name: (takes.strip(), bool(host)) for name, takes, host in rows} == {
        name: row(method) for name, method in METHODS.items()
    }


def test_the_table_of_limits_is_current():
    rows = re.findall(r"^\| `(\w+)` \| (\d+) \|", guide("serving"), re.M)
    assert {name: int(value) for name, value in rows} == attrs.asdict(Limits())


@pytest.mark.slow
def test_the_example_in_another_language_runs(tmp_path):
    (tmp_path / "first-move.mjs").write_text(source := block("embedding", "js"), "utf-8")
    command = tmp_path / "fireflies"
    command.write_text(f'#!/bin/sh\nexec {shlex.quote(sys.executable)} -m fireflies "$@"\n')
    command.chmod(0o700)
    here = {**os.environ, "PATH": f"{tmp_path}{os.pathsep}{os.environ['PATH']}"}
    told = subprocess.check_output(["node", tmp_path / "first-move.mjs"], env=here, text=True)
    assert told == re.search(r"; // (.*\n)", source)[1]


@contextlib.contextmanager
def site(folder):
    """Another site, which serves a folder."""
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=folder)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


@pytest.mark.browser
def test_the_example_page_plays_from_an_allowed_site_and_from_no_other(tmp_path):
    with (
        site(tmp_path) as allowed,
        site(tmp_path) as other,
        process(
            "fireflies", "serve", "--logs", tmp_path / "logs", "--allow-origin", allowed
        ) as run,
        chromium() as visit,
    ):
        address = str(run[1].base_url).rstrip("/")
        text = block("embedding", "html").replace("http://127.0.0.1:8000", address)
        (tmp_path / "index.html").write_text(text, "utf-8")
        (tmp_path / "blank.html").touch()
        page = visit(allowed)
        page.locator('[data-holds="wS1"]').first.click()
        page.locator('[data-cell="0,0"]').first.click()
        page.get_by_text(re.compile("Bot places")).first.wait_for(state="attached")

        link = page.evaluate("document.querySelector('fireflies-table').src")
        resign = "link => fetch(link + '/resign', {method: 'POST', mode: 'no-cors'}).then(() => 0)"
        visit(f"{other}/blank.html").evaluate(resign, link)
        assert not run[1].get(f"{link}/board").json()["over"]
        page.evaluate(resign, link)
        assert run[1].get(f"{link}/board").json()["over"]


@pytest.mark.browser
def test_the_frontend_of_the_hosting_guide_can_be_played(tmp_path):
    (tmp_path / "tiny.py").write_text(block("hosting", "python", "FastAPI()"), "utf-8")
    with (
        process("uvicorn", "tiny:app", "--app-dir", tmp_path, "--no-access-log") as (_, client),
        chromium() as visit,
    ):
        page = visit(str(client.base_url))
        page.click('[data-piece="wF1"][data-select]')
        page.click("[data-action]")
        page.wait_for_selector('[data-cell][data-piece^="b"]')
        assert page.get_attribute('[data-cell="0,0"]', "data-piece") == "wF1"

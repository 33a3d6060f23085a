"""A copy of the playground that opens at once as it has no Pyodide."""

import json
import shutil
from pathlib import Path

import pytest

from tests.playground.support import serving
from tests.screen.support import DESKTOP
from tools.playground import write_page


@pytest.fixture(scope="package")
def quick_url(tmp_path_factory):
    folder = tmp_path_factory.mktemp("quick")
    write_page(folder)
    shutil.copy(Path(__file__).with_name("stand_in.js"), folder / "tools/playground/worker.js")
    with serving(folder) as url:
        yield url


@pytest.fixture
def visit(browser, quick_url):
    """Opens that copy in a profile of its own, which has stored some things already."""
    pages = []

    def open_page(fragment="", stored=None, viewport=DESKTOP, **options):
        items = [
            {"name": f"fireflies.{name}", "value": json.dumps(value)}
            for name, value in {"pace": "instant", **(stored or {})}.items()
        ]
        state = {"cookies": [], "origins": [{"origin": quick_url[:-1], "localStorage": items}]}
        url = quick_url + fragment
        pages.append(
            browser(url, viewport=viewport, storage_state=state, reduced_motion="reduce", **options)
        )
        return pages[-1]

    yield open_page
    for page in pages:
        page.close()

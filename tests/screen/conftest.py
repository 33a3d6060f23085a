"""One server for all of these tests."""

import pytest

from tests.screen.support import DESKTOP, Server
from tests.support import ROOT


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    plugin = ROOT / "examples/third_game/moth_jar.py"
    with Server(tmp_path_factory.mktemp("tables"), plugin=plugin).running() as running:
        yield running


@pytest.fixture
def visit(browser):
    """Opens a page in a profile of its own, at the pace that waits for nothing unless told."""
    pages = []

    def open_page(url, pace="instant", viewport=DESKTOP, **options):
        origin = "/".join(url.split("/")[:3])
        stored = [{"name": "fireflies.pace", "value": f'"{pace}"'}]
        state = {"cookies": [], "origins": [{"origin": origin, "localStorage": stored}]}
        pages.append(browser(url, viewport=viewport, storage_state=state, **options))
        return pages[-1]

    yield open_page
    for page in pages:
        page.close()

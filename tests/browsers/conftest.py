"""Firefox and WebKit, each started once."""

import re

import pytest

from tests.browsers import drivers
from tests.browsers.browser import Browser
from tests.screen.support import Server


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("tables")).running() as running:
        yield running


@pytest.fixture(scope="module", params=["firefox", "webkit"])
def started(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp(request.param)
    with getattr(drivers, request.param)(folder) as send, (folder / drivers.LOG).open("rb") as log:
        yield send, log


@pytest.fixture
def browser(started):
    send, log = started
    browser = Browser(send)
    [first] = browser.windows()
    yield browser
    for window in set(browser.windows()) - {first}:
        browser.switch_to(window)
        send("CloseWindow")
    browser.switch_to(first)
    # A page is heard only from the first look at it, but Firefox also prints its earlier errors.
    assert not re.findall(rb"JavaScript error: (?:blob:)?http.*", log.read())

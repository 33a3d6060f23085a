"""What the tests of pictures, pages and the web app share."""

import contextlib
import random
import shutil
from xml.etree import ElementTree

import pytest

from fireflies import Match

SCRIPT = "<script>alert(1)</script>"


def played(game, seed, most=1000, **keywords):
    """A match of random actions, to its end or for so many."""
    match, choose = Match(game, seed, **keywords), random.Random(seed).choice
    for _ in range(most):
        if match.result:
            break
        match.play(choose(match.view(match.actor).legal_actions))
    return match


def having(picture, attribute, value=None):
    """The elements of an SVG that have an attribute, or that value in it."""
    elements = ElementTree.fromstring(picture).iter()
    return [e for e in elements if attribute in e.attrib and value in (None, e.get(attribute))]


def values(picture, attribute):
    return {element.get(attribute) for element in having(picture, attribute)}


def words(picture, name="text"):
    """The texts that an SVG shows, or its tooltips."""
    return [e.text for e in ElementTree.fromstring(picture).iterfind(f".//{{*}}{name}")]


@contextlib.contextmanager
def chromium():
    """Gives a function that opens a page in a browser profile of its own.

    A script's error, or an alert, on any of the pages fails the test.
    """
    playwright = pytest.importorskip("playwright.sync_api")
    if not (path := shutil.which("chromium")):
        pytest.skip("chromium is not on PATH")
    playwright.expect.set_options(timeout=60_000)
    trouble = []

    def on_dialog(dialog):
        if dialog.type == "alert":
            trouble.append(dialog.message)
        dialog.accept()

    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=path, args=["--disable-quic"])

        def visit(url, **options):
            page = browser.new_page(**options)
            page.set_default_timeout(60_000)
            page.on("pageerror", trouble.append)
            page.on("dialog", on_dialog)
            page.goto(url)
            return page

        yield visit
        browser.close()
    assert not trouble, [getattr(each, "stack", each) for each in trouble]

"""Settings and fixtures for all tests."""

import gc
import os
import signal
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tests.render.helpers import chromium
from tests.support import ROOT

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=30,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
gc.set_threshold(20_000)  # at the usual 700, a tenth of a run goes to looking for cycles


@pytest.fixture(scope="session", autouse=True)
def _ctrl_c():
    """A shell starts a background job with SIGINT ignored, and some tests send it."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def records():
    """The folder of real Hive games, which are other people's and so not in this repository."""
    folder = Path(os.environ.get("FIREFLIES_RECORDS", ROOT.parent / "shared" / "records"))
    if not folder.is_dir():
        pytest.skip(f"the real records are not at {folder}; FIREFLIES_RECORDS names another place")
    return folder


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """The playground, as it is built."""
    from tools.playground import build

    folder = tmp_path_factory.mktemp("site") / "under/a/path"
    build(folder)
    return folder


@pytest.fixture(scope="module")
def browser():
    """Opens a page in Chromium. Each module starts its own, so that one runs at a time."""
    with chromium() as open_page:
        yield open_page


def pytest_configure(config):
    config.addinivalue_line("markers", "first: takes minutes, so no worker should start it last")


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: not item.get_closest_marker("first"))


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail any test that would skip")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome = "failed"
        report.longrepr = f"skipped, which --no-skips forbids: {report.longrepr[2]}"
    return report

"""A real server, tables set up at any point of a game, and what every screen must pass."""

import contextlib
import hashlib
import random
import secrets
import subprocess
import sys
from pathlib import Path

from fireflies import Match
from tests.support import ROOT

PHONE = {"width": 320, "height": 568}
USUAL_PHONE = {"width": 360, "height": 640}
LANDSCAPE = {"width": 568, "height": 320}
DESKTOP = {"width": 1280, "height": 800}

_FAULTS = (Path(__file__).parent / "faults.js").read_text("utf-8").replace("export ", "")


class Server:
    """`fireflies serve` in a process of its own. Started again, it has the same address."""

    def __init__(self, folder, *flags, plugin=None):
        self.folder, self.url = folder, "http://127.0.0.1:0"
        plugins = ["--plugin", str(plugin)] if plugin else []
        self._command = [*plugins, "serve", "--logs", str(folder), "--pace", "0", *flags]

    def start(self):
        port = self.url.rpartition(":")[2]
        command = [sys.executable, "-m", "fireflies", *self._command, "--port", port]
        self._process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        self.url = self._process.stdout.readline().split()[2]

    def kill(self):
        self._process.kill()
        self._process.communicate()

    @contextlib.contextmanager
    def running(self):
        self.start()
        try:
            yield self
        finally:
            self.kill()

    def table(self, game, actions=(), *, seed=0, bots=None, **keywords):
        """Stores a table after some actions. Gives each seat's link, and then the spectators'."""
        name, seats = secrets.token_hex(8), [*range(len(game.seat_names)), None]
        links = [f"{name}-{secrets.token_hex(16)}" for _ in seats]
        hashes = [hashlib.sha256(link.encode()).hexdigest() for link in links]
        meta = {
            "bots": bots or [None] * seats.index(None),
            "seats": dict(zip(hashes, seats, strict=True)),
        }
        log = self.folder / f"{name}.jsonl"
        with contextlib.closing(Match(game, seed, meta=meta, log=log, **keywords)) as match:
            for action in actions:
                match.play(action)
        return [f"{self.url}/seats/{link}" for link in links]


def leading_to(game, wanted):
    """A random match at the first point that is wanted, after its seed and its actions."""
    for seed in range(200):
        match, choose, actions = Match(game, seed), random.Random(seed).choice, []
        while not wanted(match) and not match.result:
            actions.append(choose(match.view(match.actor).legal_actions))
            match.play(actions[-1])
        if wanted(match):
            return seed, actions, match
    raise AssertionError("no match got there")


def layout_faults(page):
    """What is too small, cut or covered."""
    return page.evaluate(f"() => {{{_FAULTS}; return faults();}}")


def axe_faults(page):
    """What axe finds, however slight."""
    if not page.evaluate("'axe' in window"):
        page.evaluate((ROOT / "tools/node_modules/axe-core/axe.min.js").read_text("utf-8"))
    found = page.evaluate("axe.run({resultTypes: ['violations'], preload: false})")["violations"]
    return [(each["id"], node["html"][:120]) for each in found for node in each["nodes"]]


def expect(target):
    """Playwright's assertions, which wait. It is imported late, as `make test` does without it."""
    from playwright.sync_api import expect

    return expect(target)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def press(locator):
    """Works a control by its key, which unlike a click is never taken for half a double tap."""
    locator.press("Enter")


def cell(page, place):
    return page.locator(f'[data-cell="{place[0]},{place[1]}"]')


def marked(page, kind):
    """The cells of Hive that bear a mark."""
    names = page.locator(f".space.{kind}").evaluate_all("all => all.map(e => e.dataset.cell)")
    return {tuple(map(int, name.split(","))) for name in names}


def call(page, method, **params):
    """Asks the server directly, as the page's seat."""
    request = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
    return page.request.post(f"{page.url}/rpc", data=request).json()["result"]


def played(page, since=0):
    """The actions that the server has stored."""
    frames = call(page, "frames", since=since)["frames"]
    return [frame["action"] for frame in frames if frame["action"] and not frame["hop"]]


def stop_the_clock(page):
    page.clock.install(time=0)
    page.clock.pause_at(10)  # a longer leap could pass for a dead connection

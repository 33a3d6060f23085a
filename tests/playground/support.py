"""A server for the playground's files, and what its tests do on its screens."""

import contextlib
import functools
import http.server
import json
import threading
from types import SimpleNamespace

from fireflies import Hive, Match, audit
from fireflies.hive import Move
from tests.screen.positions import SHORT_GAME
from tests.screen.support import (
    DESKTOP,
    PHONE,
    axe_faults,
    button,
    cell,
    expect,
    layout_faults,
    press,
)
from tools.playground.host import Host

DROP = """files => {
    const dataTransfer = new DataTransfer();
    for (const [name, bytes] of files) {
        dataTransfer.items.add(new File([Uint8Array.from(bytes)], name));
    }
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


class Files(http.server.SimpleHTTPRequestHandler):
    missing = None

    def do_GET(self):
        if self.missing and self.path.endswith(self.missing):
            self.send_error(404)
        else:
            super().do_GET()

    def log_message(self, *_):
        pass

    def do_POST(self):
        """Answers stand_in.js. Each of its workers names a host of its own in the path."""
        method, given = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if method == "receive":
            given = [[dropped(file["name"], bytes(file["data"])) for file in given[0]]]
        result = getattr(self.server.hosts.setdefault(self.path, Host()), method)(*given)
        self.send_response(200)
        self.end_headers()
        with contextlib.suppress(ConnectionError):  # the page may have been closed meanwhile
            self.wfile.write(json.dumps(result).encode())


def dropped(name, data):
    """A file as it comes from JavaScript in Pyodide."""
    return SimpleNamespace(name=name, data=SimpleNamespace(to_bytes=lambda: data))


@contextlib.contextmanager
def serving(folder):
    files = functools.partial(Files, directory=folder)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), files) as server:
        server.hosts = {}
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def is_sound(page):
    """On a small phone, nothing is cut, covered or too small, and axe finds nothing."""
    page.set_viewport_size(PHONE)
    faults = [*layout_faults(page), *axe_faults(page)]
    assert not faults, faults
    page.set_viewport_size(DESKTOP)


def begin(page, game, *players, position=""):
    """A player is a name, or else the bot "random"."""
    page.get_by_role("radio", name=game).check()
    if game == "Hive":
        page.get_by_label("Start from a position").fill(position)
    else:
        page.get_by_label("How many").select_option(str(len(players)))
    for seat, name in enumerate(players):
        page.get_by_label("Name of").nth(seat).fill(name or "")
        page.get_by_label("Who plays").nth(seat).select_option("" if name else "random")
    press(button(page, "Play"))


def move(page, piece, to):
    expect(page.locator(".headline")).to_contain_text("Your turn")
    press(page.locator(f"[data-holds={piece}]"))
    press(cell(page, to))


def downloaded_report(page, folder):
    with page.expect_download() as download:
        press(button(page, "Download the record"))
    download.value.save_as(folder / "record.jsonl")
    [report] = audit(folder / "record.jsonl")
    return report


def drop(page, files):
    page.evaluate(DROP, [[name, list(data)] for name, data in files.items()])


def start_scoresheet(page, *names, box=None):
    """`box` has a value for some of the fields, by their labels."""
    press(page.get_by_role("link", name="Start a scoresheet"))
    form = page.locator("#box")
    for label, value in (box or {}).items():
        form.get_by_label(label).fill(str(value))
    form.get_by_label("How many").select_option(str(len(names)))
    for seat, name in enumerate(names):
        form.get_by_label("Name of").nth(seat).fill(name)
    press(button(page, "Start keeping score"))


def answer(page, *answers):
    """Makes entries on the scoresheet, each once the one before has been stored and drawn."""
    for each in answers:
        page.locator(f'[data-answer="{each}"][aria-disabled=false]').press("Enter")


def saved(match, **changes):
    """A match as 1.1.0's playground stored it."""
    seats = len(match.names)
    return {
        "title": match.game.title,
        "names": list(match.names),
        "bots": [None] * seats,
        "over": bool(match.result),
        "text": match._text(),
        "secret": match.dice.secret if match.dice and not match.result else None,
        "seen": [match.revision] * seats,
        **changes,
    }


def link(page, name):
    return page.get_by_role("link", name=name, exact=True)


def blundered():
    """A game of Hive that Ann loses to Bo by walling in her own Queen."""
    match = Match(Hive(), players=["Ann", "Bo"])
    for piece, to in SHORT_GAME:
        match.play(Move(piece, to))
    return match


def witness_of(match, seat=0):
    receipts = {str(n): match.receipt(n) for n in range(match.revision + 1)}
    return json.dumps({"seat": seat, "receipts": receipts}).encode()

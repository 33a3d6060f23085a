"""What the tests of the server share. A real one only ever listens on 127.0.0.1."""

import contextlib
import re
import subprocess
import sys

import httpx
from fastapi.testclient import TestClient

from fireflies.web import Limits, create_app
from tests.adapters.calling import Caller
from tests.support import ROOT

JSON = {"Content-Type": "application/json"}


@contextlib.contextmanager
def serving(logs, **settings):
    """A client of an app in this process."""
    with TestClient(make_app(logs, **settings)) as client:
        yield client


def make_app(logs, *, pace=0, limits=None, processes=False, **settings):
    """An app. Without `processes`, which are slow to start, its threads do the heavy work."""
    app = create_app(logs, pace=pace, limits=Limits(**limits or {}), **settings)
    app.state.site.workers.uses_processes = processes
    return app


def caller(client, path=""):
    """Calls the protocol in the lobby, or at a seat's path."""
    made = Caller(lambda text: client.post(f"{path}/rpc", content=text, headers=JSON).text)
    made.path = path
    return made


def sit(client, game="hive", **setup):
    """A caller for each link of a new table, the spectators' last."""
    return [
        caller(client, link["path"]) for link in caller(client).new(game=game, **setup)["links"]
    ]


@contextlib.contextmanager
def watching(client, seat, query=""):
    """Gives a function that waits for the next update that is pushed to a seat."""
    with client.websocket_connect(f"{seat.path}/events{query}") as socket:

        def next_update():
            pings = 0
            while (message := socket.receive_json())["method"] == "ping":
                assert (pings := pings + 1) < 6, "nothing was pushed"
            return message["params"]

        yield next_update


def until(next_update, holds):
    while not holds((update := next_update())["view"]):
        pass
    return update


@contextlib.contextmanager
def process(*command):
    """Runs a Python module that serves. Gives the process, and a client of it."""
    command = [sys.executable, "-m", *map(str, command), "--port", "0"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, cwd=ROOT, encoding="utf-8", **pipes) as server:
        try:
            told = ""
            while not (url := re.search(r"http://127\.0\.0\.1:\d+", told)):
                line = server.stderr.readline()
                assert line, f"it did not start: {told}"
                told += line
            with httpx.Client(base_url=url[0], timeout=60, trust_env=False) as client:
                yield server, client
        finally:
            server.kill()

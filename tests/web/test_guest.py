"""The app in another app, behind a proxy, and under a uvicorn that is told to stop."""

import asyncio
import contextlib
import mimetypes
import os
import re
import signal
import socket
import sys
import threading
from urllib.parse import urljoin

import httpx
import psutil
import pytest
import uvicorn
from fastapi import FastAPI
from fastapi.testclient import TestClient

from fireflies import Match
from tests.adapters.calling import Time
from tests.web.serving import caller, make_app, process, sit, until, watching


def mounted(app, prefix):
    site = FastAPI()
    site.mount(prefix, app)
    return site


def behind_a_proxy(app, prefix, root_path=None):
    """What a proxy that strips a prefix hands on. uvicorn then puts its root path in front."""

    async def proxy(scope, receive, send):
        if scope["type"] != "lifespan":
            assert scope["path"].startswith(prefix)
            path = (root_path or "") + scope["path"].removeprefix(prefix)
            scope = {**scope, "path": path, "root_path": root_path or ""}
        await app(scope, receive, send)

    return proxy


def with_root_path(app, root_path):
    app.root_path = root_path
    return app


HOSTS = {
    "mounted": lambda app: mounted(app, "/my/games"),
    "mounted twice": lambda app: mounted(mounted(app, "/games"), "/my"),
    "uvicorn's root path": lambda app: behind_a_proxy(app, "/my/games", "/my/games"),
    "with a slash": lambda app: behind_a_proxy(app, "/my/games", "/my/games/"),
    "its own root path": lambda app: behind_a_proxy(with_root_path(app, "/my/games"), "/my/games"),
    "both": lambda app: behind_a_proxy(with_root_path(mounted(app, "/games"), "/my"), "/my"),
}


@pytest.mark.parametrize("host", HOSTS)
def test_under_a_prefix_pages_links_bots_and_clocks_work(tmp_path, host):
    now = Time()
    app = make_app(tmp_path, now=now)
    with contextlib.closing(app.state.lifetime), TestClient(HOSTS[host](app)) as client:
        opened = caller(client, "/my/games").new(
            game="hive", bots=["random", None], clock={"seconds": 0.05}
        )
        black = caller(client, opened["links"][0]["path"])
        assert black.path.startswith("/my/games/seats/")
        for path in "/my/games/", black.path, f"{black.path}/review":
            page = client.get(path)
            files = re.findall(r'(?:href|src)="(.*?)"', page.text)
            assert files
            for file in files:
                assert client.get(urljoin(str(page.url), file)).status_code == 200, file
        with watching(client, black) as next_update:
            until(next_update, lambda view: view["actions"])
            now.seconds += 1
            assert until(next_update, lambda view: view["result"])["view"]["result"]["winners"] == [
                0
            ]
        assert client.get(black.rematch()["path"] + "/board").status_code == 200


def test_the_bare_prefix_leads_to_the_lobby(tmp_path):
    with TestClient(HOSTS["uvicorn's root path"](make_app(tmp_path))) as client:
        page = client.get("/my/games")
    assert (page.status_code, page.url.path) == (200, "/my/games/")


def test_bots_move_where_each_request_has_an_event_loop_of_its_own(tmp_path):
    app = make_app(tmp_path)
    with contextlib.closing(app.state.lifetime):
        client, moved = TestClient(app), threading.Event()
        white, _ = sit(client, bots=[None, "random"])
        with app.state.site.tables.open_seat(white.path[7:]) as handle:
            table = handle.table
            table.listeners.add(lambda: table.match.revision == 2 and moved.set())
            white.play(action="wS1")
            assert moved.wait(60)


def test_files_keep_their_types_whatever_the_system_says(client, monkeypatch):
    mimetypes.init()
    for suffix in ".js", ".css", ".svg", ".html":
        monkeypatch.setitem(mimetypes.types_map, suffix, "text/plain")
    assert mimetypes.guess_type("a.js")[0] == "text/plain"
    paths = "/static/table.js", "/static/render/screen/stage.css", "/static/icon.svg", "/"
    assert [client.get(path).headers["content-type"].partition(";")[0] for path in paths] == [
        *("text/javascript", "text/css", "image/svg+xml", "text/html")
    ]


@contextlib.contextmanager
def plain_uvicorn(app):
    """Gives a client, and a function that stops the server and waits until it has."""

    async def main():
        await server.serve([listener])

    def stop():
        server.should_exit = True
        thread.join(60)
        assert not thread.is_alive()

    server = uvicorn.Server(uvicorn.Config(app, log_config=None))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        thread = threading.Thread(target=lambda: asyncio.run(main()), daemon=True)
        thread.start()
        with httpx.Client(base_url=url, timeout=60, trust_env=False) as client:
            try:
                yield client, stop
            finally:
                server.should_exit = server.force_exit = True


@pytest.mark.parametrize("prefix", ["", "/games"])
def test_plain_uvicorn_stops_though_clients_stay(tmp_path, prefix):
    app = make_app(tmp_path, limits={"request_seconds": 3600})
    with plain_uvicorn(mounted(app, prefix) if prefix else app) as (client, stop):
        opened = caller(client, prefix).new(game="hive")
        with socket.create_connection(("127.0.0.1", client.base_url.port)) as slow:
            head = f"POST {prefix}/rpc HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n"
            slow.sendall(head.encode())
            with client.stream("GET", opened["links"][0]["path"] + "/events") as stream:
                lines = stream.iter_lines()
                assert next(lines) == "id: 0"
                stop()
                assert list(lines)[-1] == ""  # so it was ended, and not cut off
            assert slow.recv(100).startswith(b"HTTP/1.1 503")
    Match.load(tmp_path / f"{opened['match']}.jsonl", append=True).close()  # it has let go


def test_a_proxy_on_this_machine_says_whose_allowance_a_request_spends(tmp_path):
    def status(forwarded_for):
        return client.get("/rule-sets", headers={"X-Forwarded-For": forwarded_for}).status_code

    with plain_uvicorn(make_app(tmp_path, limits={"rate": 1e-6, "burst": 1})) as (client, stop):
        told = "192.0.2.1", "192.0.2.2", "192.0.2.1", "192.0.2.9, 192.0.2.2"
        assert list(map(status, told)) == [200, 200, 429, 429]
        stop()


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="it has no such signals")
@pytest.mark.parametrize("signals", [["SIGINT", "SIGINT"], ["SIGKILL"]], ids=" ".join)
def test_a_server_that_is_stopped_at_work_leaves_no_traceback_and_no_worker(tmp_path, signals):
    command = "fireflies", "serve", "--logs", tmp_path, "--pace", 0, "--root-path", "/games/"
    with process(*command) as (server, client):
        [link] = caller(client).new(game="hive", bots=["strong", "strong"])["links"]
        assert link["path"].startswith("/games/seats/")
        with client.stream("GET", link["path"].removeprefix("/games") + "/events") as stream:
            assert "id: 1" in stream.iter_lines()
            workers = psutil.Process(server.pid).children()
            assert [os.getpgid(worker.pid) for worker in workers] == [w.pid for w in workers] != []
            for name in signals:
                server.send_signal(getattr(signal, name))
            # The workers share the server's standard error, so this also waits for their end.
            assert server.communicate(timeout=60)[1] == ""

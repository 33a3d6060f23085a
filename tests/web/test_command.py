"""`fireflies serve` as a process, on loopback."""

import json
import random
import signal
import socket
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from click.testing import CliRunner
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from fireflies import audit
from fireflies.cli import commands
from tests.web.serving import caller, process, sit
from tools.benchmarks import tables


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--port", "70000"], "70000"),
        (["--logs", "a-file"], "cannot keep logs in a-file"),
        (["--allow-origin", "example.org"], "write it like https://example.org"),
        (["--limit", "speed=3"], "there are request_bytes"),
        (["--limit", "rate=-1"], "rate must be a number above 0"),
        (["--root-path", "games"], "write it like /games"),
        (["--pace", "nan"], "pace is from 0"),
        ([], "cannot listen on 127.0.0.1, port"),
    ],
)
def test_a_server_that_cannot_start_says_why(tmp_path, monkeypatch, flags, words):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a-file").touch()
    with socket.create_server(("127.0.0.1", 0)) as taken:
        run = CliRunner().invoke(commands, ["serve", "--port", str(taken.getsockname()[1]), *flags])
    assert (run.exit_code, words in run.output) == (2, True), run.output


def test_without_the_extra_it_names_the_extra(tmp_path, monkeypatch):
    monkeypatch.delitem(sys.modules, "fireflies.web")
    monkeypatch.setitem(sys.modules, "uvicorn", None)
    run = CliRunner().invoke(commands, ["serve", "--port", "0", "--logs", str(tmp_path)])
    assert (run.exit_code, "fireflies[web]" in run.output) == (2, True)


def events(stream):
    return (json.loads(line[6:]) for line in stream.iter_lines() if line.startswith("data: "))


@pytest.mark.slow
@pytest.mark.parametrize("command", [("fireflies", "serve"), ("examples.web",)], ids=str)
def test_both_channels_push_and_an_interrupt_ends_them_quietly(tmp_path, command):
    with process(*command, "--logs", tmp_path) as (server, client):
        white, black, _ = sit(client)
        white.play(action="wS1")
        url = f"ws://127.0.0.1:{client.base_url.port}{white.path}/events?since=1"
        resumed = {"Last-Event-ID": "1"}
        with (
            connect(url, proxy=None) as pushed,
            client.stream("GET", f"{white.path}/events?since=0", headers=resumed) as stream,
        ):
            streamed = events(stream)
            assert json.loads(pushed.recv(60)) == next(streamed)
            black.play(action="bS1 wS1-")
            update = next(message for message in streamed if message["method"] == "update")
            assert update == json.loads(pushed.recv(60))
            assert [frame["action"] for frame in update["params"]["frames"]] == ["bS1 wS1-"]
            server.send_signal(signal.SIGINT)
            assert list(streamed) == []
            with pytest.raises(ConnectionClosed, match="1012"):
                pushed.recv(60)
        out, errors = server.communicate(timeout=60)
    assert (server.returncode, errors, out.count("\n")) == (0, "", 1)  # so no link was printed


@pytest.mark.slow
def test_a_server_that_is_killed_in_mid_play_loses_no_acknowledged_move(tmp_path):
    games, paths = ["hive", "flashlights"] * 2, {}
    acknowledged = {table: [] for table in range(len(games))}

    def play_on(client, table, counted):
        choose = random.Random(table).choice
        try:
            while True:
                seats = [caller(client, path) for path in paths[table]]
                if (actor := seats[0].view()["actor"]) is None:
                    return
                due = seats[actor]
                frames = due.play(action=choose(due.view()["actions"]))["frames"]
                acknowledged[table].append((due.path, frames))
                counted.release()
        except httpx.TransportError:
            return

    for plays in 9, 17, 30, 0:
        with process("fireflies", "serve", "--logs", tmp_path) as (server, client):
            for table, game in enumerate(games):
                if table not in paths:
                    options = {"track": 100} if game == "flashlights" else {}
                    paths[table] = [seat.path for seat in sit(client, game, options=options)]
                stored = {path: caller(client, path).frames()["frames"] for path in paths[table]}
                for path, frames in acknowledged[table]:
                    assert all(frame in stored[path] for frame in frames)
            with ThreadPoolExecutor(len(games)) as pool:
                counted = threading.Semaphore(0)
                playing = [pool.submit(play_on, client, table, counted) for table in paths]
                played = [counted.acquire(timeout=60) for _ in range(plays)]
                server.kill()
            assert all(played)
            assert [each.result() for each in playing] == [None] * len(games)
    assert sum(map(len, acknowledged.values())) >= 56
    assert [report.verdict for report in audit(tmp_path)] == ["ok"] * len(games)


@pytest.mark.slow
def test_the_benchmark_of_load_exits_with_1_on_a_miss(capsys, monkeypatch):
    monkeypatch.setattr(tables, "MOST_TIMES_IDLE", 0)
    assert tables.main(["--load", "--rounds", "1", "--plays", "4"]) == 1
    assert "times the idle one" in capsys.readouterr().out


@pytest.mark.slow
def test_the_benchmark_runs(capsys):
    tables.main(["--tables", "2", "--plays", "3", "--think", "0", "--finished", "5"])
    told = capsys.readouterr().out
    assert "2 tables, 4 seats: 6 plays" in told
    assert "times the first" in told

"""Real worker processes: what they know, their bounds, and their end."""

import os
import subprocess
import sys
import time
from functools import partial

import psutil
import pytest

from fireflies import Hive, NotationError
from fireflies.adapters.protocol.bounded_worker import BoundedWorker, NeedsThisProcess
from fireflies.adapters.protocol.errors import ErrorCode, RequestError
from fireflies.core.registry import GAMES
from fireflies.formats.naming import game_named
from fireflies.web import Limits
from fireflies.web.workers import Workers
from tests.support import ROOT, install_example
from tests.web.serving import caller, serving, sit, until, watching

pytestmark = pytest.mark.slow

SCRIPT = """
import sys
from fastapi.testclient import TestClient
from fireflies import Hive
from fireflies.core.registry import GAMES
from fireflies.web import create_app

class Mine(Hive):
    name = "mine"

GAMES.add("mine", Mine)
print("it has started", file=sys.stderr)
with TestClient(create_app(sys.argv[1], pace=0)) as client:
    def call(path, method, **params):
        sent = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
        return client.post(path + "/rpc", json=sent).json()["result"]

    for game in "hive", "mine":
        path = call("", "new", game=game, bots=[None, "best"])["links"][0]["path"]
        call(path, "play", action=call(path, "hint", bot="random")["action"])
        client.post(path + "/poll", json={"since": 1})
        call(path, "resign")
        [report] = call("", "audit", text=call(path, "log")["text"])["reports"]
        page = client.get(path + "/replay")
        print(call(path, "view")["revision"], report["verdict"], page.status_code)
"""


@pytest.fixture
def workers():
    made = Workers(Limits(job_megabytes=200))
    yield made
    made.stop()


def evaluated(source, **names):
    """A job that needs no class of these tests."""
    return partial(eval, source, names)


def test_a_worker_is_another_process_that_is_kept_and_hands_back_what_it_cannot_do(
    workers, monkeypatch, tmp_path
):
    pid = workers.call(os.getpid, 5)
    assert pid != os.getpid()
    if sys.platform != "win32":
        assert psutil.Process(pid).nice() > psutil.Process().nice() or os.nice(0) == 19
    if sys.platform == "linux":
        assert len(os.sched_getaffinity(pid)) == max(len(os.sched_getaffinity(0)) - 1, 1)
    assert workers.call(partial(print, "no reply"), 5) is None

    with pytest.raises(NotationError):
        workers.call(partial(Hive().parse, Hive().start(), "nonsense"), 5)
    with pytest.raises(RuntimeError, match="ZeroDivisionError"):
        workers.call(evaluated("1 / 0"), 5)

    assert workers.call(lambda: os.getpid(), 5) == os.getpid()  # which cannot be pickled
    assert workers.call(own_pid, 5) == os.getpid()  # whose module a worker does not import
    monkeypatch.setitem(GAMES._loaders, "mine", lambda: type("Mine", (Hive,), {"name": "mine"}))
    assert workers.call(partial(game_named, "mine"), 5).name == "mine"

    install_example("third_game", tmp_path, monkeypatch)
    assert workers.call(evaluated("__import__('os').getpid()", game=game_named("jar")), 5) == pid


def own_pid():
    return os.getpid()


@pytest.mark.parametrize(
    ("job", "seconds", "key"),
    [
        (evaluated("any(False for _ in iter(int, 1))"), 0.1, "web.too_much_time"),
        pytest.param(
            evaluated("[b'x' * 2**20 for _ in range(300)], __import__('time').sleep(60)"),
            60,
            "web.too_much_memory",
            marks=pytest.mark.skipif(sys.platform != "linux", reason="only Linux says"),
        ),
    ],
    ids=["time", "memory"],
)
def test_a_job_past_a_bound_is_ended(workers, job, seconds, key):
    with pytest.raises(RequestError) as refused:
        workers.call(job, seconds)
    assert (refused.value.code, refused.value.refusal.key) == (ErrorCode.LIMIT, key)


def test_a_worker_that_hangs_is_ended():
    workers = Workers(Limits(queue_seconds=0.01))
    with pytest.raises(RequestError, match="try again"):
        workers.call(partial(time.sleep, 60), 0.01)


def test_a_worker_that_was_killed_is_replaced(workers):
    first = psutil.Process(workers.call(os.getpid, 5))
    first.kill()
    os.waitid(os.P_PID, first.pid, os.WEXITED | os.WNOWAIT)
    assert workers.call(os.getpid, 5) not in (first.pid, os.getpid())


def test_where_no_python_can_be_started_the_server_does_the_work(workers, monkeypatch, caplog):
    monkeypatch.setattr(sys, "executable", str(ROOT / "no-such-python"))
    assert [workers.call(os.getpid, 5) for _ in range(2)] == [os.getpid()] * 2
    assert caplog.text.count("no worker can be started") == 1


def test_all_heavy_work_is_done_in_workers_which_end_with_the_app(tmp_path, monkeypatch):
    call = BoundedWorker.call

    def never_handed_back(*args):
        try:
            return call(*args)
        except NeedsThisProcess:
            raise AssertionError("it was handed back") from None

    monkeypatch.setattr(BoundedWorker, "call", never_handed_back)
    before = set(psutil.Process().children())
    with serving(tmp_path, processes=True) as client:
        white, _ = sit(client, bots=[None, "easy"], clock={"seconds": 3000})
        white.play(action=white.hint(bot="easy")["action"])
        with watching(client, white) as next_update:
            until(next_update, lambda view: view["actions"])
        assert white.analyse(nodes=5)["line"][0].startswith("w")
        white.resign()
        text, lobby = white.log()["text"], caller(client)
        assert lobby.audit(text=text)["reports"][0]["verdict"] == "ok"
        for page in white.page(), white.review(nodes=5), lobby.replay(text=text):
            assert page["html"].startswith("<!doctype html>")
        assert lobby.error("replay", text=text, index=1)["data"]["key"] == "protocol.no_record"
        first, *_ = sit(client, "flashlights")
        assert first.hint()["action"].startswith("hide")
        assert first.page()["html"]
        started = set(psutil.Process().children()) - before
    assert [worker.is_running() for worker in started] == [False]


def test_a_script_with_no_guard_and_a_game_of_its_own_is_run_once(tmp_path):
    (script := tmp_path / "script.py").write_text(SCRIPT, "utf-8")
    run = subprocess.run([sys.executable, script, tmp_path], capture_output=True, text=True)
    assert (run.stdout, run.stderr.count("it has started")) == ("3 ok 200\n" * 2, 1), run.stderr

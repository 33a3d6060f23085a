"""Tables on disk and in memory."""

import errno
import json
import os
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from fireflies import Match, StorageError, audit
from fireflies.bots import RandomBot
from fireflies.log.storage.logfile import LogFile
from fireflies.web import scheduler
from fireflies.web.tables import Tables
from tests.adapters.calling import LIMIT, RECORD, Time, play_at_random
from tests.web.serving import caller, serving, sit, until, watching

STORED = json.loads((Path(__file__).parent / "tables-1.0.0.json").read_text("utf-8"))


def in_memory(client):
    return len(client.app.state.site.tables)


def is_open(logs, seat):
    """Whether the server holds a seat's log."""
    try:
        Match.load(logs / f"{seat.path[7:23]}.jsonl", append=True).close()
    except StorageError:
        return True
    return False


def test_tables_that_release_1_stored_are_played_on(tmp_path):
    for name, text in STORED["files"].items():
        (tmp_path / name).write_text(text, "utf-8")
    with serving(tmp_path) as client:
        stored = STORED["flashlights"]
        *seats, _ = [caller(client, path) for path in stored["paths"]]
        assert stored["board"].items() < client.get(f"{seats[0].path}/board").json().items()
        assert client.post(f"{seats[0].path}/poll", json={"since": 0}).json() == stored["poll"]
        assert play_at_random(seats, most=4)[-1]["view"]["may_offer"] == []
        seats[0].resign()
        assert caller(client, seats[0].rematch()["path"]).view()["names"] == ["Ben", "Ada"]
        with watching(client, caller(client, STORED["hive"]["paths"][0])) as next_update:
            assert until(next_update, lambda view: view["actions"])["revision"] == 2
    assert [report.verdict for report in audit(tmp_path)] == ["ok"] * 3


def test_an_idle_table_is_closed_unless_someone_is_connected(tmp_path, monkeypatch):
    looked, close_idle = threading.Semaphore(0), Tables.close_idle
    monkeypatch.setattr(scheduler, "_SWEEP_SECONDS", 0.01)
    monkeypatch.setattr(Tables, "close_idle", lambda it: (close_idle(it), looked.release()))
    with serving(tmp_path, limits={"idle_seconds": 0.001}) as client:
        [left, *_], [watched, *_] = sit(client), sit(client)
        with watching(client, watched) as next_update:
            next_update(), left.play(action="wS1")
            while in_memory(client) > 1:
                assert looked.acquire(timeout=60)
            assert (is_open(tmp_path, left), is_open(tmp_path, watched)) == (False, True)
        assert left.view()["revision"] == 1


def test_only_a_few_finished_tables_stay_in_memory(tmp_path):
    with serving(tmp_path, limits={"finished_tables": 2}) as client:
        going, *finished = [sit(client)[0] for _ in range(6)]
        going.view()
        for white in finished:
            white.resign()
        assert [is_open(tmp_path, seat) for seat in (going, *finished)] == [1, 0, 0, 0, 1, 1]
        assert finished[0].view()["result"]["reason"] == "resignation"
        assert in_memory(client) == 3


def test_the_longest_unused_table_makes_room_unless_all_are_watched(tmp_path):
    with serving(tmp_path, limits={"open_tables": 2}) as client:
        one, two, three = [sit(client)[0] for _ in range(3)]
        two.view(), one.view(), three.view()
        assert [is_open(tmp_path, seat) for seat in (one, two, three)] == [True, False, True]
        with watching(client, one) as first, watching(client, three) as second:
            first(), second()
            assert two.error("view")["code"] == LIMIT


def test_of_plays_that_race_one_is_played(client):
    white, *_ = sit(client)
    with ThreadPoolExecutor(6) as pool:
        answers = list(pool.map(lambda _: white.text("play", action="wS1", expect=0), range(6)))
    assert sorted("result" in json.loads(answer) for answer in answers) == [False] * 5 + [True]


def test_a_play_that_the_disk_refuses_is_neither_acknowledged_nor_shown(
    client, monkeypatch, caplog
):
    def full(*_):
        raise StorageError("cannot write /a/folder: the disk is full")

    white, black, _ = sit(client)
    with monkeypatch.context() as patch:
        patch.setattr(LogFile, "append", full)
        error = white.error("play", action="wS1")
    assert (error["code"], "/a/folder" in str(error)) == (RECORD, False)
    assert ("/a/folder" in caplog.text, black.view()["revision"]) == (True, 0)
    assert white.play(action="wS1")["revision"] == 1


def test_a_bot_that_is_thinking_keeps_nobody_waiting(client, monkeypatch):
    thinking, done, choose = threading.Event(), threading.Event(), RandomBot.choose

    def slowly(bot, view):
        thinking.set()
        assert done.wait(60)
        return choose(bot, view)

    monkeypatch.setattr(RandomBot, "choose", slowly)
    white, _ = sit(client, bots=[None, "random"])
    white.play(action="wS1")
    assert thinking.wait(60)
    assert white.offer(kind="undo")["view"]["actor"] == 0
    revision = white.play(action="wG1")["revision"]
    with watching(client, white, f"?since={revision}") as next_update:
        done.set()
        [frame] = until(next_update, lambda view: view["actions"])["frames"]
    assert "wG1" in frame["action"]  # and not its answer to the Spider


@pytest.mark.parametrize("failures", [1, 2])
def test_a_bot_that_fails_is_asked_again(client, monkeypatch, caplog, failures):
    errors, choose = [KeyError("odd")] * failures, RandomBot.choose

    def shakily(bot, view):
        if errors:
            raise errors.pop()
        return choose(bot, view)

    monkeypatch.setattr(RandomBot, "choose", shakily)
    monkeypatch.setattr(scheduler, "_RETRY_SECONDS", 0.01)
    black, _ = sit(client, bots=["random", None])
    with watching(client, black) as next_update:
        assert until(next_update, lambda view: view["actions"])["revision"] == 1
    assert caplog.text.count("cannot go on") == failures


@pytest.mark.parametrize("room", [0, 1])
def test_an_offer_that_meets_a_full_disk_is_not_stored_or_is_answered(client, monkeypatch, room):
    append, writes = LogFile.append, []

    def nearly_full(file, lines):
        if len(writes) >= room:
            raise StorageError("the disk is full")
        writes.append(append(file, lines))

    white, _ = sit(client, bots=[None, "random"])
    white.view()
    with monkeypatch.context() as patch:
        patch.setattr(LogFile, "append", nearly_full)
        answer = json.loads(white.text("offer", kind="draw"))
    view = white.view()
    assert ("result" in answer, view["offers"], view["revision"]) == (bool(room), [], 2 * room)


def test_a_finished_table_is_read_from_a_disk_that_takes_no_writes(tmp_path, monkeypatch):
    def reading_only(path, flags, *args, **keywords):
        if str(path).startswith(str(tmp_path)) and flags & (os.O_RDWR | os.O_WRONLY):
            raise OSError(errno.EROFS, "Read-only file system")
        return os_open(path, flags, *args, **keywords)

    with serving(tmp_path) as client:
        [finished, *_], [going, *_] = sit(client, "flashlights"), sit(client)
        finished.resign()
        log = finished.log()
    os_open = os.open
    monkeypatch.setattr(os, "open", reading_only)
    with serving(tmp_path) as client:
        finished, going = caller(client, finished.path), caller(client, going.path)
        assert (finished.view()["result"]["reason"], finished.log()) == ("resignation", log)
        assert finished.error("rematch")["code"] == RECORD
        assert going.error("play", action="wS1")["code"] == RECORD


def test_a_restart_removes_the_secret_of_a_table_that_a_kill_left_unmade(tmp_path):
    with serving(tmp_path) as client:
        sit(client, "flashlights"), sit(client, "flashlights", gather=True)
    kept = set(tmp_path.iterdir())
    (tmp_path / "0123456789abcdef.jsonl.secret").write_text("ab" * 32 + "\n")
    with serving(tmp_path):
        assert (set(tmp_path.iterdir()), len(kept)) == (kept, 3)


def test_a_play_is_timed_when_it_arrives(tmp_path):
    now = Time()
    with serving(tmp_path, now=now) as client:
        white, black, _ = sit(client, clock={"seconds": 10})
        now.seconds += 9
        with client.app.state.site.tables.holding(white.path.removeprefix("/seats/")):
            now.seconds += 4  # in a queue
            assert black.view()["result"] is None
            white.play(action="wS1")
        assert black.view()["clock"]["left"] == [1, 6]


def test_secrets_and_reviews_are_withheld_until_the_end(client):
    [ada, *_, spectator], [white, *_] = sit(client, "flashlights"), sit(client)
    for error in ada.error("page", everything=True), white.error("review", nodes=1):
        assert error["data"]["key"] == "web.log_withheld"
    ada.resign(), white.resign()
    assert "every secret" in spectator.page(everything=True)["html"]
    assert "every secret" not in spectator.page()["html"].partition("<script")[0]
    assert white.review(nodes=1)["html"]
    assert caller(client).review(text="Base;InProgress;Black[1];wS1", nodes=1)["html"]

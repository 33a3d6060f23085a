"""Heavy work beside plays. Stand-ins for it wait on events, so nothing here is timed."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor, as_completed

import pytest

from fireflies.adapters.protocol import methods, work
from fireflies.adapters.protocol.errors import RequestError
from fireflies.bots import RandomBot, SearchBot
from fireflies.web import Limits, bots
from fireflies.web.jobs import JobQueue
from fireflies.web.workers import Workers
from tests.adapters.calling import LIMIT, Time
from tests.web.serving import JSON, caller, serving, sit, until, watching

PLAY = {"jsonrpc": "2.0", "id": 1, "method": "play", "params": {"action": "wS1"}}


class Gate:
    """Holds up the calls of some functions until it is opened."""

    def __init__(self, monkeypatch):
        self._patch, self._entered = monkeypatch, threading.Semaphore(0)
        self._open = threading.Event()

    def before(self, owner, name, applies=lambda *_: True):
        real = getattr(owner, name)

        def held(*args, **kwargs):
            if applies(*args):
                self._entered.release()
                assert self._open.wait(60)
            return real(*args, **kwargs)

        held.__name__ = name
        self._patch.setattr(owner, name, held)

    def wait_for(self, calls=1):
        assert all(self._entered.acquire(timeout=60) for _ in range(calls))

    def has_more(self):
        return self._entered.acquire(blocking=False)

    def open(self):
        self._open.set()


@pytest.fixture
def gate(monkeypatch):
    gate = Gate(monkeypatch)
    yield gate
    gate.open()


@pytest.fixture
def pool():
    pool = ThreadPoolExecutor(80)
    yield pool
    pool.shutdown(wait=False)


def is_strong(bot, _view):
    return bot._nodes == 15_000


def key_of(text):
    return json.loads(text).get("error", {}).get("data", {}).get("key")


def moves(client, seat):
    """Wait for the first move at a table."""
    with watching(client, seat) as next_update:
        return until(next_update, lambda view: view["revision"])["view"]


def test_a_full_queue_of_hints_holds_up_no_play_page_or_bot(tmp_path, gate, pool):
    gate.before(work, "hint")
    with serving(tmp_path, limits={"costly_burst": 1000}) as client:
        white, black, _ = sit(client)
        hints = [pool.submit(white.text, "hint", bot="random") for _ in range(2 + 64 + 1)]
        assert key_of(next(as_completed(hints, 60)).result()) == "web.busy"
        assert white.play(action="wS1")["revision"] == 1  # even at the table that they are about
        assert client.get(f"{black.path}/replay").status_code == 200
        assert moves(client, sit(client, bots=["easy", None])[0])["actor"] == 1
        gate.open()
        assert [key_of(hint.result()) for hint in hints].count("web.busy") == 1


@pytest.mark.parametrize("method", ["analyse", "page", "review", "audit"])
def test_heavy_work_holds_no_tables_lock(client, gate, pool, method):
    gate.before(work, method)
    white, black, _ = sit(client)
    white.play(action="wS1")
    params = {"audit": {"text": "Base"}, "page": {}}.get(method, {"nodes": 1})
    if method == "review":
        white.resign()
    asked = pool.submit(white.text, method, **params)
    gate.wait_for()
    assert black.view()["revision"] >= 1
    gate.open()
    assert key_of(asked.result()) is None


def test_slow_requests_take_turns_and_no_play_waits_behind_them(client, gate, pool):
    white, black, _ = sit(client)
    gate.before(methods, "installed_games")
    asked = [pool.submit(caller(client).games) for _ in range(4)]
    gate.wait_for(2)
    with watching(client, black) as next_update:
        white.play(action="wS1")
        assert until(next_update, lambda view: view["actions"])["view"] == black.view()
    assert not gate.has_more()
    gate.open()
    assert all(each.result()["games"] for each in asked)


def test_a_job_that_waits_too_long_is_refused_and_never_done():
    workers, go, done = Workers(Limits(workers=1, queue_seconds=0.001)), threading.Event(), []
    queue = workers._queues["records"]
    queue.submit(lambda: go.wait(60))
    with pytest.raises(RequestError, match="too much work waiting"):
        workers.run("records", "ada", lambda: done.append(1))
    go.set()
    queue.join()
    assert done == []


def test_a_queue_takes_the_lowest_rank_first_and_forgets_what_is_cancelled():
    queue, begun, go, done = JobQueue(1), threading.Event(), threading.Event(), []
    queue.submit(lambda: (begun.set(), go.wait(60)))
    assert begun.wait(60)
    ranks = {"a": 2, "b": 1, "c": 0, "d": 1}
    jobs = {name: queue.submit(lambda n=name: done.append(n), ranks[name]) for name in ranks}
    jobs["c"].cancel()
    assert len(queue) == 3
    go.set()
    queue.join()
    assert done == ["b", "d", "a"]


def test_one_clients_many_jobs_do_not_keep_anothers_first_waiting(pool, monkeypatch):
    workers, go, done = Workers(Limits(workers=1)), threading.Event(), []
    workers.uses_processes = False
    queued, submit = threading.Semaphore(0), JobQueue.submit
    monkeypatch.setattr(JobQueue, "submit", lambda *args: (submit(*args), queued.release())[0])
    asked = []
    for client in "ada", "ada", "ada", "ben":
        job = lambda client=client: (go.wait(60), done.append(client))  # noqa: E731
        asked.append(pool.submit(workers.run, "thinking", client, job))
        assert queued.acquire(timeout=60)
    go.set()
    assert [each.exception(60) for each in asked] == [None] * 4
    assert done == ["ada", "ben", "ada", "ada"]


@pytest.mark.parametrize("cheap", ["random", "easy"])
def test_a_cheap_bot_does_not_wait_behind_strong_ones(client, gate, cheap):
    gate.before(SearchBot, "choose", is_strong)
    strong = [sit(client, bots=["strong", None])[0] for _ in range(3)]
    for seat in strong:
        seat.view()
    gate.wait_for(2)
    assert moves(client, sit(client, bots=[cheap, None])[0])["actor"] == 1
    assert [seat.view()["revision"] for seat in strong] == [0] * 3
    for seat in strong:
        seat.resign()


def test_a_bot_on_a_clock_acts_when_its_queue_never_moves(tmp_path, gate):
    gate.before(SearchBot, "choose", is_strong)
    with serving(tmp_path, now=Time(), limits={"workers": 1}) as client:
        (ahead := sit(client, bots=["strong", None])[0]).view()
        gate.wait_for()
        view = moves(client, sit(client, bots=["strong", None], clock={"seconds": 4.5})[0])
        assert (view["actor"], view["result"], ahead.view()["revision"]) == (1, None, 0)


def test_a_bot_on_a_clock_acts_when_its_worker_never_answers(tmp_path, gate):
    gate.before(SearchBot, "choose", is_strong)
    with serving(tmp_path, now=Time()) as client:
        view = moves(client, sit(client, bots=["strong", None], clock={"seconds": 4.5})[0])
        assert (view["actor"], view["result"]) == (1, None)


def test_a_bot_that_thinks_in_this_process_does_not_lose_by_its_queue(tmp_path, gate):
    waited = []
    gate.before(RandomBot, "choose", lambda bot, _: not waited and not waited.append(bot))
    with serving(tmp_path, now=Time(), limits={"workers": 1}) as client:
        sit(client, bots=["random", None])[0].view()
        gate.wait_for()
        view = moves(client, sit(client, bots=["random", None], clock={"seconds": 1})[0])
        assert (view["actor"], view["result"]) == (1, None)
        gate.open()


def test_a_bot_with_little_time_left_sends_nothing_to_a_worker(tmp_path, monkeypatch):
    monkeypatch.setattr(bots.Bots, "_search", lambda *_: pytest.fail("it was sent"))
    with serving(tmp_path, now=Time()) as client:
        assert moves(client, sit(client, bots=["strong", None], clock={"seconds": 1})[0])["actor"]


def test_a_poll_waits_for_the_bot_and_not_for_its_pause(tmp_path):
    with serving(tmp_path, pace=3600) as client:
        black, _ = sit(client, bots=["easy", None])
        [item] = client.post(f"{black.path}/poll", json={"since": 0}).json()
        assert item["action"].startswith("w")


@pytest.mark.parametrize("is_open", [True, False])
@pytest.mark.parametrize(
    ("route", "body"),
    [
        ("rpc", PLAY),
        ("rpc", [{**PLAY, "method": "view", "params": {}}, PLAY]),
        ("play", {"action": "wS1", "expect": 0}),
    ],
    ids=["call", "batch", "polling"],
)
def test_a_play_is_timed_when_it_arrives(tmp_path, gate, pool, route, body, is_open):
    now = Time()
    with serving(tmp_path, now=now) as client:
        white, black, _ = sit(client, clock={"seconds": 60, "increment": 0})
        if is_open:
            black.view()
        tables = client.app.state.site.tables
        gate.before(tables, "open_seat", lambda link: white.path.endswith(link))
        now.seconds += 59
        played = pool.submit(client.post, f"{white.path}/{route}", json=body)
        gate.wait_for()
        now.seconds += 10
        with tables.open_seat(black.path.removeprefix("/seats/")) as handle:
            assert not handle.table.time_out_if_due()
        gate.open()
        assert "error" not in played.result().text
        view = black.view()
        assert (view["revision"], view["result"], view["clock"]["left"][0]) == (1, None, 1)


def test_a_hint_in_the_same_batch_stops_no_clock(tmp_path, gate, pool):
    gate.before(work, "hint")
    with serving(tmp_path, now=(now := Time())) as client:
        white, black, _ = sit(client, clock={"seconds": 60})
        batch = [{**PLAY, "method": "hint", "params": {"bot": "random"}}, PLAY]
        asked = pool.submit(client.post, f"{white.path}/rpc", json=batch)
        gate.wait_for()
        now.seconds += 61
        gate.open()
        assert asked.result().json()[1]["error"]["data"]["key"] == "clock.ran_out"
        assert black.view()["result"]["reason"] == "timeout"


@pytest.mark.parametrize("body", ["null", "[[]]", '{"method": []}', "[" * 5000, '"\\ud83d"'])
def test_a_body_that_is_no_call_gets_the_protocols_error(client, body):
    answer = client.post(f"{sit(client)[0].path}/rpc", content=body, headers=JSON)
    assert (answer.status_code, '"error"' in answer.text) == (200, True)


def test_a_game_past_the_limit_gets_no_page_and_no_advice_to_wait(tmp_path):
    with serving(tmp_path, limits={"page_plies": 1}) as client:
        white, black, _ = sit(client)
        white.play(action="wS1")
        assert client.get(f"{white.path}/replay").status_code == 200
        black.play(action="bS1 wS1-")
        page = client.get(f"{white.path}/replay")
        assert (page.status_code, "retry-after" in page.headers) == (413, False)
        error = caller(client).error("replay", text="Base;InProgress;White[2];wS1;bS1 wS1-")
        assert (error["code"], error["data"]["key"]) == (LIMIT, "protocol.too_long")


def test_a_table_shares_one_review_once_its_match_has_ended(client, monkeypatch):
    def review(source, nodes, seconds, settings):
        made.append((seconds, settings.language))
        return "a review"

    made = []
    monkeypatch.setattr(work, "review", review)
    white, black, _ = sit(client)
    assert client.get(f"{white.path}/replay?review=1").status_code == 403
    white.resign()
    for seat, query in (white, ""), (black, ""), (black, "&lang=de"):
        assert client.get(f"{seat.path}/replay?review=1{query}").text == "a review"
    assert client.get(f"{white.path[:-4]}0000/replay?review=1").status_code == 404
    assert made == [(20, "en"), (20, "de")]

"""Workers are prepared before their first task, and neither side outlives the other."""

import os
import signal
import subprocess
import sys
import time

import pytest

from fireflies import FirefliesError, InvalidValue
from fireflies.core import workers as module
from fireflies.core.workers import at_start, ordered_map, workers

PARENT = """
import os, time
from fireflies.core.workers import workers
with workers(2) as pool:
    pool.submit(time.sleep, 100)
    print(pool.submit(os.getpid).result(), flush=True)
    time.sleep(100)
"""
PREPARED = []


@pytest.fixture
def cluster():
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(
        n_workers=1, threads_per_worker=2, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    ) as local:
        yield local


@pytest.fixture(autouse=True)
def no_calls_at_start(monkeypatch):
    monkeypatch.setattr(module, "_initializers", {})


def prepare(word):
    PREPARED.append(word)


def prepared(_):
    return PREPARED


def check_preparation(**where):
    at_start(prepare, "first")
    withdraw = at_start(prepare, "never")
    at_start(prepare, "second")
    withdraw()
    with workers(**where) as executor:
        assert list(ordered_map(prepared, range(6), executor)) == [["first", "second"]] * 6
    assert not PREPARED


@pytest.mark.process
def test_each_worker_is_prepared_once():
    check_preparation(jobs=2)


@pytest.mark.slow
def test_so_are_dasks(cluster):
    check_preparation(scheduler=cluster.scheduler_address)


@pytest.mark.process
@pytest.mark.skipif(os.name != "posix", reason="needs signals")
@pytest.mark.parametrize("name", [pytest.param("SIGTERM", marks=pytest.mark.slow), "SIGKILL"])
def test_workers_end_with_their_parent(name):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", PARENT], **pipes) as parent:
        assert int(parent.stdout.readline()) != parent.pid
        parent.send_signal(getattr(signal, name))
        # The pipes close only once the busy worker and the idle one have both let go of them.
        assert parent.communicate(timeout=60)[0] == b""


@pytest.mark.process
def test_an_interrupt_waits_for_no_task():
    tasks = []

    def interrupted():
        with workers(2) as pool:
            tasks.append(pool.submit(time.sleep, 100))
            pool.submit(abs, 0).result()
            tasks.extend(pool.submit(time.sleep, 100) for _ in range(5))
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        interrupted()
    assert isinstance(tasks[0].exception(), KeyboardInterrupt)
    assert all(task.cancelled() or task.exception() for task in tasks)


@pytest.mark.slow
def test_a_task_that_kills_each_dask_worker_is_a_clear_error(cluster):
    cluster.scheduler.allowed_failures = 0
    with (
        pytest.raises(FirefliesError, match="a Dask worker died"),
        workers(scheduler=cluster.scheduler_address) as executor,
    ):
        list(ordered_map(os._exit, [1], executor))


@pytest.mark.slow
def test_so_is_the_loss_of_the_last_worker(cluster, monkeypatch):
    def work():
        with workers(scheduler=cluster.scheduler_address) as executor:
            cluster.scale(0)
            cluster.sync(cluster._correct_state)
            list(ordered_map(abs, range(3), executor))

    monkeypatch.setattr("fireflies.core.workers._SECONDS_TO_RESTART", 0.5)
    with pytest.raises(FirefliesError, match="a Dask worker died"):
        work()


def test_jobs_may_be_numpys_integers_and_no_truth_values():
    numpy = pytest.importorskip("numpy")
    with workers(numpy.int64(1)) as executor:
        assert executor is None
    for jobs in True, numpy.True_, 1.0, numpy.int8(0):
        with pytest.raises(InvalidValue, match="jobs is a whole number"), workers(jobs):
            pass

"""A match changes in one step or not at all, whatever interrupts it and whoever reads it."""

import asyncio
import functools
import json
import sys
import threading

import pytest

from fireflies import Flashlights, Hive, InvalidValue, Match
from fireflies.log import Clock, async_sink
from fireflies.log.storage import sinks
from tests.log.helpers import QUICK_WIN, Interrupt, Time, hive_match, play_on, raises


def everything(match):
    return (
        match.revision,
        match.head,
        match.entries,
        match.state,
        match.plies,
        match.feed(0),
        match.offers,
        match.time_left(0),
    )


def in_another_thread(call):
    thread = threading.Thread(target=call, daemon=True)
    thread.start()
    thread.join(30)
    assert not thread.is_alive(), "a lock was left held"


def hive(**storage):
    match = hive_match(QUICK_WIN[:1], clock=Clock(60), now=Time(), **storage)
    match.offer("undo", 0)
    return match


def flashlights(**storage):
    return Match(Flashlights(), seed=1, **storage)


CHANGES = {
    "a move": (hive, lambda match: match.play(QUICK_WIN[1], meta={"comment": "!"})),
    "an acceptance": (hive, lambda match: match.accept(1)),
    "an action and its dice": (flashlights, lambda match: match.play("hide 0")),
    "an ending and its secret": (flashlights, lambda match: match.resign(0)),
}


@pytest.mark.parametrize(
    ("what", "storage"),
    [
        ("an acceptance", "sink"),
        *(
            pytest.param(*case, marks=pytest.mark.slow)
            for case in [
                ("a move", "file"),
                ("an action and its dice", "sink"),
                ("an ending and its secret", "file"),
            ]
        ),
    ],
)
def test_an_interrupt_at_every_line(tmp_path, what, storage):
    """A line that runs many times is interrupted the first time and the last."""
    start, change = CHANGES[what]
    before = everything(start())

    def interrupted(at):
        stored, seen, path = [], [], tmp_path / f"{at}.jsonl"
        where = {"log": path} if storage == "file" else {"sink": stored.extend}

        def check():
            if storage == "file":
                stored[:] = map(json.loads, path.read_bytes().splitlines())
            assert stored == match.entries, at
            return everything(match)

        with start(**where) as match:
            match.watch(seen.append, 0)
            with Interrupt(at) as interrupt:
                change(match)
            assert interrupt.came == (at >= 0)
            first = check()
            # Watching tells of what the interrupt kept back, as the next change would.
            in_another_thread(lambda: change(match) if first == before else match.watch(id))
            return interrupt.lines, first, (check(), seen)

    _, after, (_, frames) = interrupted(-1)  # which also fills the caches
    lines, outcomes = list(enumerate(interrupted(-2)[0])), set()
    places = [{line: at for at, line in order}.values() for order in (lines, lines[::-1])]
    for at in sorted({*places[0], *places[1]}):
        _, first, finally_ = interrupted(at)
        assert first in (before, after), lines[at]
        assert finally_ == (after, frames), lines[at]
        outcomes.add(first == after)
    assert (outcomes, len(places[0]) > 100, frames[-1].n) == ({False, True}, True, after[0])


def test_a_reader_sees_no_half_change_at_any_line():
    match, revisions = flashlights(), set()

    def read(frame, event, _):
        if "fireflies" in frame.f_code.co_filename and "log" in frame.f_code.co_filename:
            revisions.add(revision := match.revision)
            assert len(match.plies) == len(match.feed(None)) == revision
            assert match._lines()[-1].count(match.head) == 1
            return read
        return None

    earlier = sys.gettrace()
    sys.settrace(read)
    try:
        match.play("hide 0")
    finally:
        sys.settrace(earlier)
    assert revisions == {3, 10}


def test_reading_does_not_wait_for_a_sink():
    seen = []

    def sink(batch):
        if batch[0].get("n"):
            in_another_thread(lambda: seen.append((everything(match), match.copy().revision)))

    match = Match(Hive(), sink=sink)
    before = everything(match)
    match.play("wS1")
    assert seen == [(before, 0)]


def test_a_sink_that_plays_is_refused():
    stored, errors, forgiving = [], [], False

    def sink(batch):
        if batch[0].get("n"):
            try:
                match.play("wA1")
            except InvalidValue as error:
                errors.append(str(error))
                if not forgiving:
                    raise
        stored.extend(batch)

    match = Match(Hive(), sink=sink)
    assert raises(InvalidValue, match.play, "wS1").startswith("a sink may not change the match")
    assert (match.revision, len(stored)) == (0, 1)
    forgiving = True
    match.play("wS1")
    assert (len(errors), match.revision, stored) == (2, 1, match.entries)


def test_a_sink_cannot_spoil_the_match_by_changing_what_it_is_given():
    def spoil(batch):
        for entry in batch:
            for value in entry.values():
                if isinstance(value, list | dict):
                    value.clear()
            entry.clear()

    plain, spoilt = (hive(meta={"a": [1]}, sink=sink) for sink in (None, spoil))
    for match in plain, spoilt:
        match.resign(0, meta={"b": [2]})
    assert (everything(spoilt), spoilt.meta) == (everything(plain), {"a": [1]})


async def store(batch): ...


class Store:
    async def __call__(self, batch): ...


def generator(batch):
    yield batch


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "sink", [store, functools.partial(store), Store(), lambda batch: store(batch), generator]
)
def test_a_sink_that_would_never_run_is_refused(sink):
    assert "async_sink" in raises(InvalidValue, Match, Hive(), sink=sink)
    entries = Match(Hive()).entries
    told = raises(InvalidValue, lambda: Match.from_entries(entries, sink=sink).play("wS1"))
    assert "async_sink" in told


def test_an_async_server_stores_each_batch_before_the_match_changes():
    stored, seen, broken = [], [], []

    async def serve():
        async def save(batch):
            await asyncio.sleep(0)
            if broken:
                raise ConnectionError
            if stored:
                seen.append(match.revision)
            stored.extend(batch)

        match = await asyncio.to_thread(Match, Flashlights(), 1, sink=async_sink(save))
        broken.append(True)
        with pytest.raises(ConnectionError):
            await asyncio.to_thread(match.play, "hide 0")
        broken.clear()
        assert raises(InvalidValue, match.play, "hide 0").startswith("this would block the event")
        await asyncio.gather(*(asyncio.to_thread(match.play, "hide 0") for _ in range(2)))
        return match

    match = asyncio.run(serve())
    assert (seen, stored) == ([3, 10], match.entries)
    assert raises(InvalidValue, match.abandon).endswith("has stopped")
    assert raises(InvalidValue, async_sink, store).startswith("async_sink must be called on")
    raises(InvalidValue, async_sink, 5)
    raises(InvalidValue, Match, Hive(), sink=5)


def test_a_play_whose_caller_is_cancelled_is_still_stored_whole():
    async def serve():
        stored, storing, go_on, told = [], asyncio.Event(), asyncio.Event(), asyncio.Event()

        async def save(batch):
            storing.set()
            await go_on.wait()
            stored.extend(batch)

        match = Match.from_entries(Match(Hive()).entries, sink=async_sink(save))
        loop = asyncio.get_running_loop()
        match.watch(lambda frame: loop.call_soon_threadsafe(told.set))
        playing = asyncio.create_task(asyncio.to_thread(match.play, "wS1"))
        await storing.wait()
        playing.cancel()
        go_on.set()
        await told.wait()
        return stored, match.entries[1:]

    stored, entries = asyncio.run(serve())
    assert (stored, len(entries)) == (entries, 1)


def test_a_sink_that_starts_a_task_is_still_taken():
    async def serve():
        return play_on(Match(Hive(), sink=lambda batch: asyncio.create_task(store(batch))), 2)

    assert asyncio.run(serve()).revision == 2


def test_a_batch_counts_once_its_sink_has_returned(monkeypatch):
    def interrupted(returned):
        monkeypatch.undo()
        raise KeyboardInterrupt

    stored = []
    match = Match(Hive(), sink=stored.extend)
    monkeypatch.setattr(sinks, "is_deferred", interrupted)
    raises(KeyboardInterrupt, match.play, "wS1")
    assert (match.revision, match.entries) == (1, stored)

import inspect
import threading
import weakref

from fireflies import Flashlights, Hive, InvalidValue, Match
from tests.log.helpers import QUICK_WIN, hive_match, play_on, raises, refused


def test_each_listener_gets_its_seats_frames_from_when_it_began():
    match, seen = Match(Flashlights(), seed=1), {0: [], 1: [], None: []}
    since = match.revision
    stops = [match.watch(frames.append, seat=seat) for seat, frames in seen.items()]
    refused(play_on(match, 30).play, "hide 0", expect=0)
    due = {seat: list(match.frames(seat, since)) for seat in seen}
    for stop in stops * 2:
        stop()
    play_on(match, 40)
    assert seen == due


def test_a_listener_may_begin_earlier():
    match, seen = hive_match(QUICK_WIN[:3]), []
    match.watch(seen.append, since=1)
    assert seen == list(match.frames(None, 1))
    match.play(QUICK_WIN[3])
    assert seen == list(match.frames(None, 1))


def test_a_listener_is_called_once_the_entry_is_stored_and_not_if_that_fails(tmp_path):
    seen = []
    with Match(Hive(), log=tmp_path / "log") as match:
        match.watch(lambda f: seen.append((f.n, match.revision, Match.load(tmp_path / "log").head)))
        match.play("wS1")
    raises(OSError, match.play, "bS1 wS1-")
    assert set(seen) == {(1, 1, match.head)}


def test_a_listener_that_raises_harms_nothing_and_is_logged(caplog):
    match, tried, seen = Match(Flashlights(), seed=1), [], []

    def failing(frame):
        tried.append(frame)
        raise StopIteration if len(tried) % 2 else KeyError("oops")

    match.watch(failing)
    match.watch(seen.append)
    assert len(match.play("hide 0")) == 7
    assert tried == seen == list(match.frames(None, 3))
    assert len(caplog.records) == len(seen)
    assert (caplog.records[0].name, caplog.messages[0]) == (
        "fireflies",
        f"{failing!r} failed on entry 4",
    )
    assert "KeyError: 'oops'" in caplog.text


def test_listeners_that_play_keep_the_order_and_do_not_recurse():
    match, before, after, depth = Match(Hive(firefly=None)), [], [], []

    def bot(frame):
        depth.append(frame)
        assert len(depth) == 1
        if frame.last and frame.n < len(QUICK_WIN):
            match.play(QUICK_WIN[frame.n])
        depth.pop()

    for listener in before.append, bot, after.append:
        match.watch(listener)
    assert [item.n for item in match.play(QUICK_WIN[0])] == [1]
    assert match.result
    assert before == after == list(match.frames(None))


def test_a_listener_may_stop_itself_or_another_or_start_one():
    match, own, other, late = Match(Flashlights(), seed=1), [], [], []

    def listener(frame):
        own.append(frame)
        if frame.n == 7:  # the first of two frames
            stop_own()
            stop_other()
            match.watch(late.append, since=7)

    stop_own, stop_other = match.watch(listener), match.watch(other.append)
    match.play("hide 0")
    assert ([frame.n for frame in own], other) == ([4, 5, 6, 7], own[:3])
    assert late == list(match.frames(None, 7))


def test_threads_that_play_at_once_are_told_in_order_and_one_at_a_time():
    match, seen, inside = Match(Hive(repetition=False)), [], threading.Lock()

    def listener(frame):
        assert inside.acquire(blocking=False)
        seen.append(frame)
        threading.Event().wait(0.0002)
        inside.release()

    def player():
        while (revision := match.revision) < 40:
            action = match.game.legal_actions(match.state)[0]
            try:
                match.play(action, expect=revision)
            except Exception as error:
                errors.add(getattr(error, "clause", error))

    errors, threads = set(), [threading.Thread(target=player) for _ in range(4)]
    match.watch(listener, 0)
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert errors <= {"revision"}
    assert seen == list(match.frames(0))


def test_a_listener_may_wait_for_a_thread_that_plays():
    match, seen, finished = Match(Hive()), [], []

    def listener(frame):
        seen.append(frame)
        if frame.n == 1 and frame.last:
            thread = threading.Thread(target=match.play, args=["bS1 wS1-"], daemon=True)
            thread.start()
            thread.join(30)
            finished.append(not thread.is_alive())

    match.watch(listener)
    match.play("wS1")
    assert (finished, seen) == ([True], list(match.frames(None)))


def test_a_listener_that_would_never_run_is_refused(caplog):
    async def listener(frame): ...

    match = Match(Hive())
    assert "neither awaits nor iterates" in raises(InvalidValue, match.watch, listener)
    assert raises(InvalidValue, match.watch, 0) == "a listener is a function of a frame, not 0"
    match.watch(lambda frame: listener(frame))
    match.play("wS1")
    assert "neither awaits nor iterates" in caplog.text


def test_a_frame_that_cannot_be_made_is_logged_and_the_rest_still_come(caplog):
    class Shy(Hive):
        def view(self, state, seat, ending=None):
            if state.ply == 1:
                raise KeyError("oops")
            return super().view(state, seat, ending)

    match, seen = Match(Shy(firefly=None)), []
    match.watch(seen.append)
    for move in QUICK_WIN[:2]:
        match.play(move)
    assert [frame.n for frame in seen] == [2]
    assert caplog.messages == [f"{seen.append!r} failed on entry 1"]


def test_a_stopped_listener_is_let_go():
    def listener(frame): ...

    match, held = Match(Hive()), weakref.ref(listener)
    match.watch(listener)()
    del listener
    assert held() is None


def test_a_listener_that_raises_keeps_its_place_before_the_next():
    match, order = Match(Flashlights(), seed=1), []

    def failing(frame):
        order.append(("first", frame.n, frame.hop))
        if frame.n == 7:  # which has two frames
            raise KeyError("oops")

    match.watch(failing)
    match.watch(lambda frame: order.append(("second", frame.n, frame.hop)))
    match.play("hide 0")
    told = [(who, hop) for who, n, hop in order if n == 7]
    assert told == [("first", 0), ("first", 1), ("second", 0), ("second", 1)]


def test_an_interrupt_in_a_listener_reaches_the_caller_and_no_frame_is_lost():
    match, seen = Match(Hive()), []

    def listener(frame):
        seen.append(frame)
        if len(seen) == 1:
            raise KeyboardInterrupt

    match.watch(listener)
    raises(KeyboardInterrupt, match.play, "wS1")
    match.play("bS1 wS1-")
    assert seen == list(match.frames(None))


def test_a_coroutine_that_a_listener_hands_back_is_closed():
    async def work(): ...

    match, coroutine = Match(Hive()), work()
    match.watch(lambda frame: coroutine)
    match.play("wS1")
    assert inspect.getcoroutinestate(coroutine) == inspect.CORO_CLOSED

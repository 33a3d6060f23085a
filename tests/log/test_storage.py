"""What a match acknowledged is stored, whatever happens to its file or its process."""

import errno
import itertools
import os
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest

from fireflies import Flashlights, Hive, Match, Offer, StorageError
from fireflies.log import Clock, Dice
from fireflies.log.storage import files, logfile
from tests.log.helpers import Time, hive_match, raises

pytestmark = pytest.mark.skipif(os.name != "posix", reason="Windows moves no open file")


@pytest.fixture
def log(tmp_path):
    return tmp_path / "match.jsonl"


@pytest.fixture(params=["nameless drafts", "named drafts", "no hard links"])
def system(request, monkeypatch):
    def refuse(*_, **__):
        raise OSError(errno.EPERM, "Operation not permitted")

    if request.param == "named drafts":
        monkeypatch.delattr(os, "O_TMPFILE", raising=False)
    if request.param == "no hard links":
        monkeypatch.setattr(os, "link", refuse)


def names(log):
    return sorted(path.name for path in log.parent.iterdir())


def is_stored(match, log):
    loaded = Match.load(log)
    return (loaded.entries, loaded.dice, loaded.notes) == (match.entries, match.dice, ())


def during_sync(monkeypatch, call, skip=0):
    """Make one call in the midst of a write."""
    calls, sync = [*[lambda: None] * skip, call], files.sync
    monkeypatch.setattr(files, "sync", lambda fd: (sync(fd), calls and calls.pop(0)()))


def replace_by_a_copy(log):
    (copy := log.with_name("copy")).write_bytes(log.read_bytes())
    copy.replace(log)


def edit_with_a_backup(log):
    log.write_bytes(log.rename(log.with_name("backup")).read_bytes())


def edit_one_letter(log):
    log.write_bytes(log.read_bytes().replace(b"hide", b"HIDE"))
    os.utime(log, (1, 1))


MISHAPS = {
    "deleted": ("deleted", lambda log: [path.unlink() for path in log.parent.iterdir()]),
    "replaced": ("replaced", replace_by_a_copy),
    "backed up": ("replaced", edit_with_a_backup),
    "emptied": ("changed", lambda log: log.write_bytes(b"")),
    "added to": ("changed", lambda log: log.write_bytes(log.read_bytes() + b"# mine\n")),
    "edited": ("changed", edit_one_letter),
}


@pytest.mark.parametrize(("cause", "mishap"), MISHAPS.values(), ids=MISHAPS)
def test_a_lost_file_takes_no_play_until_it_is_saved_again(log, system, cause, mishap):
    with Match(Flashlights(), log=log) as match:
        match.play("hide 0")
        mishap(log)
        head, left = match.head, {path: path.read_bytes() for path in log.parent.iterdir()}
        with pytest.raises(StorageError, match=f"it was {cause} .*save the match"):
            match.play("hide 1")
        assert (match.head, {path: path.read_bytes() for path in left}) == (head, left)
        if log.exists():
            with pytest.raises(StorageError, match="already exists"):
                match.save(log, overwrite=False)
        match.save(log)
        assert is_stored(match, log)
        match.play("hide 1")
        assert is_stored(match, log)
        with pytest.raises(StorageError, match="another writer"):
            Match.load(log, append=True)


def test_a_file_that_goes_during_a_play_is_noticed(log, monkeypatch):
    with Match(Hive(), log=log) as match:
        during_sync(monkeypatch, log.unlink)
        with pytest.raises(StorageError, match="deleted"):
            match.play("wS1")
        assert match.revision == 0


def test_touching_a_file_or_losing_its_secret_does_no_harm(log):
    with Match(Flashlights(), log=log) as match:
        os.utime(log, (1, 1))
        match.play("hide 0")
        logfile.secret_path(log).unlink()
        match.save(log)
        assert is_stored(match, log)


@pytest.mark.parametrize("name", ["match.jsonl", "moved"])
def test_a_renamed_file_is_followed_and_either_name_can_be_saved_to(log, name):
    with Match(Flashlights(), log=log) as match:
        moved = log.rename(log.with_name("moved"))
        match.play("hide 0")
        assert Match.load(moved).head == match.head
        match.save(target := log.with_name(name))
        match.play("hide 1")
        assert is_stored(match, target)


def test_a_relative_path_keeps_its_meaning_when_the_folder_changes(log, monkeypatch):
    (other := log.parent / "other").mkdir()
    monkeypatch.chdir(log.parent)
    with Match(Flashlights(), log=log.name) as match:
        monkeypatch.chdir(other)
        Path(log.name).write_text("older")
        match.save(log.name)
        assert is_stored(match, other / log.name)
        match.resign(0)
    assert is_stored(match, log)
    assert names(log) == [log.name, "other"]
    assert Match.load(other / log.name).dice == match.dice


@pytest.mark.parametrize("write", [Match.save, lambda m, log, **how: Match(m.game, log=log, **how)])
@pytest.mark.parametrize("game", [Hive(), Flashlights()], ids=["hive", "flashlights"])
def test_a_file_that_appears_meanwhile_is_not_replaced(log, monkeypatch, system, game, write):
    during_sync(monkeypatch, lambda: log.write_text("precious"))
    with pytest.raises(StorageError, match="it already exists"):
        write(Match(game), log, overwrite=False)
    assert (log.read_text(), names(log)) == ("precious", [log.name])


def test_unless_it_may_be_and_has_no_writer(log, monkeypatch):
    during_sync(monkeypatch, lambda: log.write_text("cheap"))
    files.write_atomically(log, b"new", overwrite=True)
    assert log.read_text() == "new"
    log.unlink()
    rivals = []
    during_sync(monkeypatch, lambda: rivals.append(log.touch() or files.LockedFile(log)))
    with pytest.raises(StorageError, match="another writer"):
        files.write_atomically(log, b"new", overwrite=True)
    rivals[0].close()


@pytest.mark.parametrize("skip", range(4))
def test_of_two_that_race_for_a_name_one_wins_and_keeps_its_secret(log, monkeypatch, system, skip):
    winners = []

    def race():
        try:
            (match := Match(Flashlights())).save(log, overwrite=False)
        except StorageError:
            return
        winners.append(match)

    during_sync(monkeypatch, race, skip)
    race()
    assert len(winners) == 1
    assert is_stored(winners[0], log)
    assert names(log) == [log.name, "match.jsonl.secret"]


def in_a_fork(call):
    """The exit status of a child that makes a call."""
    if not (child := os.fork()):
        try:
            os._exit(call() or 0)
        finally:
            os._exit(99)
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("step", ["write", "fsync", "replace"])
def test_a_kill_leaves_no_draft_for_long(log, system, step, request):
    def killed():
        setattr(os, step, lambda *_: os._exit(9))
        Match(Hive()).save(log)

    (old := Match(Hive(), players=["old", None])).save(log)
    for tidy in lambda: old.save(log), lambda: Match.load(log, append=True).close():
        assert in_a_fork(killed) == 9
        if sys.platform == "linux" and "nameless" in request.node.name and step != "replace":
            assert names(log) == [log.name]
        assert is_stored(old, log)
        tidy()
        assert names(log) == [log.name]


def test_an_interrupt_leaves_no_draft(log, monkeypatch, system):
    def interrupt():
        raise KeyboardInterrupt

    during_sync(monkeypatch, interrupt)
    with pytest.raises(KeyboardInterrupt):
        Match(Flashlights()).save(log)
    assert names(log) == []


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_child_can_neither_write_nor_unlock(log):
    def child():
        with pytest.raises(StorageError, match="forked from"):
            match.play("wG1")
        with pytest.raises(StorageError, match="another writer"):
            match.save(log)
        match.save(log.with_name("childs"))
        match.close()

    with Match(Hive(), log=log) as match:
        assert in_a_fork(child) == 0
        with pytest.raises(StorageError, match="another writer"):
            Match.load(log, append=True)
        match.play("wS1")
    assert is_stored(match, log)


FORKER = """
import os, sys
from fireflies import Hive, Match
match = Match(Hive(), log=sys.argv[1])
if not os.fork():
    print("forked", flush=True)
    sys.stdin.read()
os._exit(0)
"""


@pytest.mark.process
def test_an_idle_child_does_not_keep_the_lock_of_a_dead_parent(log):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", FORKER, log], **pipes) as parent:
        assert (parent.stdout.readline(), parent.wait()) == (b"forked\n", 0)
        with Match.load(log, append=True) as match:
            assert match.play("wS1")


def test_nor_does_a_copy_of_the_descriptor_outlast_a_close(log):
    with files.LockedFile(log, os.O_RDWR | os.O_CREAT) as file:
        copy = os.dup(file.fileno())
    files.write_atomically(log, b"free", overwrite=True)
    os.close(copy)
    assert log.read_bytes() == b"free"


def test_an_append_can_be_taken_back(log):
    file = logfile.LogFile.create(log, ["one"], (), overwrite=False)
    checkpoint = file.checkpoint
    file.roll_back(checkpoint)
    file.append(["two"])
    for _ in range(2):
        file.roll_back(checkpoint)
        assert log.read_text() == "one\n"
    file.append(["three"])
    file.close()
    assert log.read_text() == "one\nthree\n"


@pytest.mark.parametrize(
    ("failure", "asked"), [(0, [51]), (errno.ENOTSUP, [51, "fsync"]), (errno.EIO, None)]
)
def test_macos_is_asked_for_a_full_sync(monkeypatch, failure, asked):
    """With a stand-in for fcntl: this shows what is asked of macOS, not what it does."""
    calls = []

    def control(descriptor, command):
        assert descriptor == 0
        calls.append(command)
        if failure:
            raise OSError(failure, "failed")

    monkeypatch.setattr(files, "fcntl", SimpleNamespace(F_FULLFSYNC=51, fcntl=control))
    monkeypatch.setattr(os, "fsync", lambda _: calls.append("fsync"))
    if asked:
        files.sync(0)
        assert calls == asked
    else:
        with pytest.raises(OSError, match="failed"):
            files.sync(0)


def test_another_match_at_a_renamed_logs_old_name_does_not_stop_it(log):
    with Match(Hive(), log=log) as match:
        moved = log.rename(log.with_name("moved"))
        Match(Flashlights(), dice="outside").save(log)
        match.play("wS1")
        assert is_stored(match, moved)
        log.unlink()
        log.mkdir()
        match.play("bS1 wS1-")
        assert is_stored(match, moved)


def test_a_closed_match_saves_with_its_secret_and_holds_no_lock(log):
    with Match(Flashlights(), log=log) as match:
        match.play("hide 0")
    for path in log.parent.iterdir():
        path.unlink()
    match.save(log)
    with Match.load(log, append=True) as again:
        assert again.dice == match.dice


def test_a_renamed_log_that_is_saved_ends_with_no_secret_beside_it(log):
    with Match(Flashlights(), log=log) as match:
        match.save(moved := log.rename(log.with_name("moved")))
        match.resign(0)
    assert "moved.secret" not in names(log)
    assert is_stored(match, moved)


def test_a_secret_is_private_from_its_first_byte(log, system):
    Match(Flashlights()).save(log)
    secret = log.with_name("match.jsonl.secret")
    assert secret.stat().st_mode & 0o777 == 0o600
    secret.chmod(0o644)
    Match(Flashlights()).save(log)
    assert secret.stat().st_mode & 0o777 == 0o600


def test_a_large_log_that_is_touched_is_still_its_own(log):
    with Match(Hive(), log=log) as match:
        for _ in range(20):
            match.play("wS1", meta={"note": "x" * 60_000})
            match.undo()
        os.utime(log, (1, 1))
        match.play("wA1")
        assert is_stored(match, log)


def test_an_interrupt_just_after_a_write_takes_it_back(log, monkeypatch):
    def interrupted(self, lines, append=logfile.LogFile.append):
        append(self, lines)
        raise KeyboardInterrupt

    with Match(Hive(), log=log) as match:
        monkeypatch.setattr(logfile.LogFile, "append", interrupted)
        with pytest.raises(KeyboardInterrupt):
            match.play("wS1")
        assert (match.revision, is_stored(match, log)) == (0, True)


def test_after_a_failed_repair_it_takes_no_play_until_it_is_saved(log, monkeypatch):
    def refuse(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with Match(Hive(), log=log) as match:
        log.write_bytes(b"")
        monkeypatch.setattr(files.LockedFile, "write_and_sync", refuse)
        with pytest.raises(StorageError, match="No space"):
            match.save(log)
        monkeypatch.undo()
        with pytest.raises(StorageError, match="it was changed by another program while"):
            match.play("wS1")
        match.save(log)
        match.play("wS1")
        assert is_stored(match, log)


def test_on_windows_no_open_file_is_replaced_or_removed(log, monkeypatch):
    """With stand-ins that refuse what Windows does: this shows the order of our calls."""

    def unless_open(call):
        def checked(path, *others, **options):
            held = [file for file in list(files._open_files) if not file.closed]
            if any(file.is_at(each) for file in held for each in (path, *others)):
                raise PermissionError(errno.EACCES, "It is in use")
            return call(path, *others, **options)

        return checked

    monkeypatch.setattr(files, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(files, "_lock", lambda _: None)
    for name in "replace", "unlink":
        monkeypatch.setattr(Path, name, unless_open(getattr(Path, name)))
    Match(Flashlights()).save(log)
    files._temp_path(log).touch()
    with Match(Flashlights(), log=log, overwrite=True) as match:
        match.resign(0)
    assert (names(log), is_stored(match, log)) == (["match.jsonl"], True)


def fail_with(number):
    def fail(*_, **__):
        raise OSError(number, os.strerror(number))

    return fail


@pytest.mark.parametrize(
    ("call", "number"), [("open", errno.EROFS), ("open", errno.EACCES), ("fsync", errno.ENOSPC)]
)
@pytest.mark.parametrize("cut", [0, 30], ids=["whole", "torn"])
def test_a_finished_match_opens_on_a_disk_that_takes_no_writes(log, monkeypatch, call, number, cut):
    """Root ignores a file's mode, so the disk is a stand-in. Reading does not use `os.open`."""
    (match := Match(Flashlights())).save(log)
    match.save(unfinished := log.with_name("unfinished"))
    match.resign(0)
    log.write_text(match._text()[: -cut or None])
    hive_match().save(won := log.with_name("won"))
    monkeypatch.setattr(os, call, fail_with(number))
    with Match.load(log, append=True) as loaded:
        assert loaded.entries == match.entries
    with pytest.raises(StorageError, match=os.strerror(number)):
        Match.load(unfinished, append=True)
    with Match.load(won, append=True) as loaded:
        with pytest.raises(StorageError, match=f"cannot write .*won: {os.strerror(number)}"):
            loaded.undo()
        assert loaded.result


def test_a_finished_match_still_has_only_one_writer(log):
    with hive_match(log=log), pytest.raises(StorageError, match="another writer"):
        Match.load(log, append=True)


@pytest.mark.parametrize(("kind", "accepts", "entries"), [("draw", False, 2), ("undo", True, 3)])
def test_an_offer_is_stored_with_its_answers_or_not_at_all(
    log, monkeypatch, kind, accepts, entries
):
    def write(descriptor, data, write=os.write):  # there is room for the offer alone
        return (write if bytes(data).count(b"\n") < 2 else fail_with(errno.ENOSPC))(
            descriptor, data
        )

    with hive_match(["wS1"], log=log) as match:
        with monkeypatch.context() as disk:
            disk.setattr(os, "write", write)
            with pytest.raises(StorageError, match="No space"):
                match._offer_and_answer(kind, 0, {1: accepts})
        assert (match.revision, is_stored(match, log)) == (1, True)
        assert len(match._offer_and_answer(kind, 0, {1: accepts})) == entries
        assert (match.offers, len(match.plies), is_stored(match, log)) == ((), 1 - accepts, True)


def test_an_offer_that_some_seats_have_answered_awaits_the_rest():
    match = Match(Flashlights(4))
    match._offer_and_answer("draw", 0, {1: True, 3: True})
    assert match.offers == (Offer("draw", 0, (1, 3)),)
    match = Match(Flashlights(4))
    match._offer_and_answer("draw", 0, {1: False, 3: False})
    assert (match.offers, len(match.entries) - Match(Flashlights(4)).revision) == ((), 3)


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_what_a_kill_leaves_of_a_secret_is_removed_and_no_needed_one(tmp_path, system):
    def killed_at(step):
        calls, sync = itertools.count(), files.sync
        files.sync = lambda fd: os._exit(9) if next(calls) == step else sync(fd)
        with Match(Flashlights(), log=tmp_path / f"{step}.jsonl") as match:
            match.resign(0)

    step = 0
    while in_a_fork(lambda: killed_at(step)):  # noqa: B023
        step += 1
    left = len(list(tmp_path.glob("*.secret")))
    logfile.remove_orphan_secrets(tmp_path)
    logs = {path.name: Match.load(path) for path in tmp_path.glob("*.jsonl")}
    needed = [f"{name}.secret" for name, match in logs.items() if not match.result]
    assert 0 < len(needed) <= left - 2  # one had no log, and one's log had revealed it
    assert names(tmp_path / "any") == sorted([*logs, *needed])
    assert all(match.dice for match in logs.values())


def test_a_secret_is_no_orphan_while_its_log_is_being_written_or_its_last_line_is_torn(
    log, monkeypatch
):
    during_sync(monkeypatch, lambda: logfile.remove_orphan_secrets(log.parent), skip=2)
    (match := Match(Flashlights())).save(log)
    assert is_stored(match, log)
    match.resign(0)
    log.write_text(match._text()[:-10])
    logfile.remove_orphan_secrets(log.parent)
    assert Match.load(log).entries == match.entries


def test_an_interrupt_between_a_secret_and_its_log_leaves_neither(log, monkeypatch):
    def interrupt():
        raise KeyboardInterrupt

    during_sync(monkeypatch, interrupt, skip=2)
    with pytest.raises(KeyboardInterrupt):
        Match(Flashlights(), log=log)
    assert names(log) == []


def test_a_word_of_the_secret_early_in_a_log_does_not_make_it_an_orphan(log):
    dice = Dice.from_seed(1)
    Match(Flashlights(), dice=dice, meta={"secret": dice.secret}).save(log)
    logfile.remove_orphan_secrets(log.parent)
    assert Match.load(log).dice == dice


def test_a_draft_that_cannot_be_removed_does_no_harm_and_goes_with_the_orphans(log, monkeypatch):
    monkeypatch.delattr(os, "O_TMPFILE", raising=False)
    with monkeypatch.context() as disk:
        disk.setattr(Path, "unlink", fail_with(errno.EIO))
        (match := Match(Hive())).save(log)
    assert (len(names(log)), is_stored(match, log)) == (2, True)
    logfile.remove_orphan_secrets(log.parent)
    assert names(log) == [log.name]


def test_a_read_only_secret_is_replaced_and_a_read_only_log_is_not(log, monkeypatch):
    """Root ignores a file's mode, so the permissions are a stand-in."""

    def guarded(path, flags, *mode, opener=os.open):
        if path.name == read_only and flags & os.O_RDWR:
            fail_with(errno.EACCES)()
        return opener(path, flags, *mode)

    Match(Flashlights()).save(log)
    monkeypatch.setattr(os, "open", guarded)
    monkeypatch.setattr(os, "access", lambda path, _: path.name != read_only)
    read_only = "match.jsonl.secret"
    (match := Match(Flashlights())).save(log)
    read_only = log.name
    assert raises(StorageError, Match(Hive()).save, log) == f"cannot write {log}: Permission denied"
    assert is_stored(match, log)


def test_a_mode_is_kept_where_it_can_be_set_only_by_name(log, monkeypatch):
    """With a stand-in for `chmod`, which took no descriptor on Windows before Python 3.13."""
    log.touch()
    log.chmod(0o640)
    monkeypatch.delattr(os, "O_TMPFILE", raising=False)
    monkeypatch.setattr(os, "chmod", lambda path, mode, chmod=os.chmod: chmod(Path(path), mode))
    files.write_atomically(log, b"new", overwrite=True)
    assert (log.read_bytes(), log.stat().st_mode & 0o777) == (b"new", 0o640)


def test_a_reserved_file_that_has_gone_already_can_still_be_removed(log):
    log.touch()
    with files.reserved(log, overwrite=True) as reservation:
        log.unlink()
        reservation.remove()
        assert reservation.exists is False


def test_a_lock_that_cannot_be_given_up_goes_with_its_file(log, monkeypatch):
    with monkeypatch.context() as disk, Match(Hive(), log=log) as match:
        disk.setattr(files.fcntl, "flock", fail_with(errno.ENOLCK))
    with Match.load(log, append=True) as again:
        assert again.head == match.head


def test_a_child_closes_what_it_inherits_and_is_told_whose_it_is(log, monkeypatch):
    monkeypatch.setattr(files, "_open_files", set())
    with Match(Hive(), log=log) as match:
        monkeypatch.setattr(os, "getpid", lambda parent=os.getpid(): parent + 1)  # noqa: B008
        files._close_inherited()
        assert {file.closed for file in files._open_files} == {True}
        told = f"cannot write {log}: it belongs to the process that this one was forked from"
        assert raises(StorageError, match.play, "wS1") == told


def test_a_log_that_cannot_be_read_for_appending_is_named(log, monkeypatch):
    Match(Hive()).save(log)
    monkeypatch.setattr(logfile, "read_stream", fail_with(errno.EIO))
    told = f"cannot write {log}: {os.strerror(errno.EIO)}"
    assert raises(StorageError, Match.load, log, append=True) == told


def test_a_finished_match_on_a_read_only_disk_keeps_its_game_and_its_time(log, monkeypatch):
    class House(Hive):
        name = "house"

    (match := Match(House(), clock=Clock(60), now=Time())).resign(0)
    match.save(log)
    monkeypatch.setattr(os, "open", fail_with(errno.EROFS))
    loaded = Match.load(log, append=True, game=match.game, now=Time())
    assert (loaded.game, loaded.time_left(0)) == (match.game, 60)


@pytest.mark.parametrize("taken_back", [False, True])
def test_another_programs_line_is_never_cut_off_as_ours(log, taken_back):
    with closing(logfile.LogFile.create(log, ["one"], (), overwrite=False)) as file:
        if taken_back:
            checkpoint = file.checkpoint
            file.append(["two"])
            file.roll_back(checkpoint)
        log.write_text("one\ntheirs\n")
        assert "changed by another program" in raises(StorageError, file.append, ["three"])
    assert log.read_text() == "one\ntheirs\n"


def test_a_torn_line_is_cut_off_even_if_the_file_is_touched_meanwhile(log):
    log.write_text("one\ntw")
    with closing(logfile.LogFile(log)) as file:
        file.resume(file.read(), "one\ntw", torn=True)
        os.utime(log, (1, 1))
        file.append(["two"])
    assert log.read_text() == "one\ntwo\n"


def test_what_is_no_text_at_a_renamed_logs_old_name_does_not_stop_it(log):
    with Match(Hive(), log=log) as match:
        moved = log.rename(log.with_name("moved"))
        log.write_bytes(b"\x81\x8d\x8f\x90\x9d")
        match.play("wS1")
    assert is_stored(match, moved)


def test_saving_an_open_log_needs_the_secrets_file_only_if_the_secret_is_lost(log):
    secret = log.with_name("match.jsonl.secret")
    with Match(Flashlights(), log=log) as match:
        with files.LockedFile(secret):
            match.save(log)
        secret.unlink()
        secret.mkdir()
        told = f"cannot write {log}: it is no ordinary file"
        assert raises(StorageError, match.save, log) == told


def test_a_repair_that_may_not_overwrite_keeps_the_lock(log):
    with Match(Hive(), log=log) as match:
        log.write_bytes(log.read_bytes() + b"# mine\n")
        assert "already exists" in raises(StorageError, match.save, log, overwrite=False)
        assert "another writer" in raises(StorageError, Match.load, log, append=True)


def test_an_old_secret_that_cannot_be_removed_does_not_fail_a_save(log, monkeypatch):
    Match(Flashlights()).save(log)
    monkeypatch.setattr(files.Reservation, "remove", fail_with(errno.EIO))
    (match := Match(Hive())).save(log)
    assert is_stored(match, log)


def test_a_save_writes_the_secret_and_then_the_log_once_each(log, monkeypatch):
    def write(file, data, write=files.LockedFile.write_and_sync):
        written.append(data)
        write(file, data)

    written = []
    log.touch()
    monkeypatch.setattr(files.LockedFile, "write_and_sync", write)
    (match := Match(Flashlights())).save(log)
    assert written == [f"{match.dice.secret}\n".encode(), log.read_bytes()]

import errno
import os
import subprocess
import sys
from types import SimpleNamespace

import pytest

from fireflies import (
    FailedAudit,
    Flashlights,
    Hive,
    Match,
    StorageError,
    UnreadableRecord,
    UnsupportedRecord,
    audit,
)
from fireflies.log import Dice, Finding
from fireflies.log.storage import files, logfile
from tests.log.helpers import QUICK_WIN, hive_match, play_on, raises, sample, without, written

SHORT = Flashlights(track=1)


@pytest.fixture
def log(tmp_path):
    return tmp_path / "match.jsonl"


def names(log):
    return sorted(path.name for path in log.parent.iterdir())


def secrets(log):
    return (log.parent / "match.jsonl.secret").read_text().split()


def test_each_entry_is_synced_before_play_returns(log, monkeypatch):
    synced, fsync = [], os.fsync
    monkeypatch.setattr(os, "fsync", lambda fd: (fsync(fd), synced.append(os.fstat(fd))))
    with Match(Hive(), log=log) as match:
        if os.name == "posix":
            assert os.path.samestat(synced[-1], log.parent.stat())
        for move in QUICK_WIN[:3]:
            match.play(move)
            assert synced[-1].st_size == log.stat().st_size
            assert Match.load(log).entries == match.entries
    assert (
        raises(StorageError, match.play, QUICK_WIN[3])
        == f"cannot write {log}: the match was closed"
    )
    assert (match.revision, names(log)) == (3, ["match.jsonl"])


def test_lines_are_compact_and_names_are_readable(log):
    Match(Hive(), players=["Zoë", None]).save(log)
    assert '"players":["Zoë",null]'.encode() in log.read_bytes()
    Match(Hive(), players=["Zoë\x9b", None]).save(log)
    assert b'"players":["Zo\\u00eb\\u009b",null]' in log.read_bytes()


@pytest.mark.parametrize("appending", [False, True])
def test_the_secret_is_kept_apart_until_the_end(log, appending):
    with Match(SHORT, log=log if appending else None) as match:
        match.save(log)
        assert secrets(log) == [match.dice.secret]
        assert match.dice.secret not in log.read_text()
        if os.name == "posix":
            assert (log.parent / "match.jsonl.secret").stat().st_mode & 0o777 == 0o600
        assert Match.load(log).dice == match.dice
        assert audit(log)[0].unchecked == ("dice",)
        play_on(match).save(log)
    assert names(log) == ["match.jsonl"]
    assert (audit(log, strict=True)[0].verdict, Match.load(log).entries) == ("ok", match.entries)


def test_dice_may_be_given_in_place_of_the_kept_secret(log):
    match = Match(SHORT, seed=2)
    match.save(log)
    blind = Match.from_entries(match.entries)
    blind.save(log)
    assert secrets(log) == [match.dice.secret]
    (log.parent / "match.jsonl.secret").write_text("damaged")
    assert Match.load(log).dice is None
    assert play_on(Match.load(log, dice=match.dice)).head == play_on(match).head


def test_the_secret_of_a_log_that_was_moved_away_is_not_lost(log):
    moved = Match(SHORT)
    for start in lambda: Match(SHORT).save(log), lambda: play_on(Match(SHORT, log=log)).close():
        log.unlink(missing_ok=True)
        moved.save(log)
        log.unlink()
        start()
        assert moved.dice.secret in secrets(log)


def test_no_file_is_replaced_unless_told_to(log):
    log.write_text("precious")
    exists = f"cannot write {log}: it already exists"
    assert raises(StorageError, Match, SHORT, log=log) == exists
    assert raises(StorageError, Match(SHORT).save, log, overwrite=False) == exists
    assert (log.read_text(), names(log)) == ("precious", ["match.jsonl"])
    for _ in range(2):
        with Match(SHORT, log=log, overwrite=True) as match:
            assert secrets(log) == [match.dice.secret]
            match.play("hide 0")
        assert Match.load(log).entries == match.entries


def test_places_that_cannot_be_read_or_written(log):
    missing, folder = os.strerror(errno.ENOENT), log.parent
    for append in False, True:
        assert (
            raises(UnreadableRecord, Match.load, log, append=append)
            == f"{log}: cannot be read: {missing}"
        )
    assert (
        raises(StorageError, Match(SHORT).save, folder)
        == f"cannot write {folder}: it is no ordinary file"
    )
    with pytest.raises(StorageError) as caught:
        Match(SHORT, log=log / "deeper")
    assert (str(caught.value), caught.value.errno) == (
        f"cannot write {log / 'deeper'}: {missing}",
        errno.ENOENT,
    )
    log.write_text("Base;NotStarted;White[1]")
    other = "this is no log: read() and convert take other formats"
    assert raises(UnreadableRecord, Match.load, log) == f"{log}: {other}"
    log.write_text("")
    assert (
        raises(UnreadableRecord, Match.load, log) == f"{log}: there is no header: the log is empty"
    )


def test_a_second_writer_is_refused(log):
    busy = f"cannot write {log}: another writer has it open"
    with Match(SHORT, log=log) as first:
        assert raises(StorageError, Match.load, log, append=True) == busy
        assert raises(StorageError, Match(SHORT).save, log) == busy
        assert raises(StorageError, Match, SHORT, log=log, overwrite=True) == busy
        first.play("hide 0")
        first.save(log.parent / "copy")
        assert Match.load(log.parent / "copy").head == first.head
    with Match.load(log, append=True) as second:
        assert (second.head, second.dice) == (first.head, first.dice)
        assert raises(StorageError, first.save, log) == busy


def test_a_file_that_is_replaced_while_it_is_being_locked_is_refused(log, monkeypatch):
    hive_match().save(log)
    other = log.parent / "other"
    other.write_bytes(log.read_bytes())
    monkeypatch.setattr(files, "_lock", lambda _: other.replace(log))
    assert "another writer" in raises(StorageError, Match.load, log, append=True)


def test_a_log_that_fails_to_load_is_left_alone_and_unlocked(log):
    entries = sample("hive")
    for kind, lines in (FailedAudit, entries[::2]), (UnsupportedRecord, without(entries, "hash")):
        data = written(log.parent, lines).read_bytes()
        with pytest.raises(kind) as caught:
            Match.load(log, append=True)
        assert log.read_bytes() == data
        Match(Hive()).save(log)
    assert (
        str(caught.value) == f"{log}: only a log file with hashes can be added to: convert it first"
    )


class Disk:
    """Takes a few bytes at a time until its room is used up."""

    def __init__(self, monkeypatch, room):
        self.room, self._write = room, os.write
        monkeypatch.setattr(os, "write", self.write)

    def write(self, fd, data):
        if not self.room:
            raise OSError(errno.ENOSPC, "No space left on device")
        done = self._write(fd, data[: min(self.room, 100)])
        self.room -= done
        return done


@pytest.mark.parametrize("room", [0, 1, 300])
def test_a_full_disk_leaves_the_match_and_the_file_in_agreement(log, monkeypatch, room):
    with Match(SHORT, seed=1, log=log) as match:
        before, disk = log.read_bytes(), Disk(monkeypatch, room)
        assert (
            raises(StorageError, match.play, "hide 0")
            == f"cannot write {log}: No space left on device"
        )
        assert (log.read_bytes(), match.revision) == (before, 3)
        disk.room = 10**6
        play_on(match)
    assert Match.load(log).entries == play_on(Match(SHORT, seed=1)).entries


@pytest.mark.parametrize("room", [0, 100, 300])
def test_a_save_that_fails_leaves_the_old_log_and_its_secret(log, monkeypatch, room):
    old = Match(SHORT)
    old.save(log)
    Disk(monkeypatch, room)
    raises(StorageError, Match(SHORT).save, log)
    loaded = Match.load(log)
    assert (loaded.entries, loaded.dice) == (old.entries, old.dice)
    assert names(log) == ["match.jsonl", "match.jsonl.secret"]


def test_a_log_that_cannot_be_begun_leaves_nothing(log, monkeypatch):
    disk = Disk(monkeypatch, 0)
    for disk.room in 0, 100:
        assert (
            raises(StorageError, Match, SHORT, log=log)
            == f"cannot write {log}: No space left on device"
        )
        assert names(log) == []


@pytest.mark.skipif(os.name != "posix", reason="needs modes and symbolic links")
def test_saving_keeps_a_files_mode_and_follows_its_link(log):
    Match(Hive()).save(log)
    assert not log.stat().st_mode & 0o111
    log.chmod(0o640)
    (link := log.parent / "latest").symlink_to(log)
    hive_match().save(link)
    assert (link.is_symlink(), log.stat().st_mode & 0o777) == (True, 0o640)
    assert Match.load(log).revision == 15


def check_cuts(log, caplog, step):
    whole = play_on(Match(SHORT, seed=4, players=["Zoë", "名人"]))
    whole.save(log)
    lines = log.read_bytes().splitlines(keepends=True)
    data, newline = b"".join(lines), 1
    ends = [sum(map(len, lines[: count + 1])) for count in range(len(lines))]
    for cut in sorted(
        {*range(0, len(data), step), *ends[::9], *(end - newline for end in ends[::9])}
    ):
        log.write_bytes(data[:cut])
        caplog.clear()
        kept = sum(end - newline <= cut for end in ends)
        if not kept:
            raises(UnreadableRecord, Match.load, log, dice=whole.dice)
            continue
        with Match.load(log, append=True, dice=whole.dice) as match:
            assert kept - 1 <= match.revision
            assert match.entries == whole.entries[: match.revision + 1]
            torn = cut not in (ends[kept - 1], ends[kept - 1] - newline)
            assert len(match.notes) == len(caplog.records) == torn
            assert log.read_bytes() == data[: ends[match.revision]]
    return whole


def test_a_cut_log_recovers_every_whole_entry_and_the_same_dice(log, caplog):
    check_cuts(log, caplog, 397)


@pytest.mark.parametrize("zeros", [0, 1, 4096])
def test_a_log_torn_in_the_middle_of_a_letter_opens_whole(log, zeros):
    match = hive_match(QUICK_WIN[:1], players=["Zoë", "名人"])
    whole = match.entries
    match.play(QUICK_WIN[1], meta={"by": "é名😀"})
    match.save(log)
    data = log.read_bytes()
    start = data.rindex("é".encode())
    for cut in range(start, start + 10):
        log.write_bytes(data[:cut] + bytes(zeros))
        [report] = audit(log)
        assert (report.verdict, report.players, len(report.notes)) == ("ok", ("Zoë", "名人"), 1)
        with Match.load(log, append=True) as loaded:
            assert loaded.entries == whole
            loaded.play(QUICK_WIN[1], meta={"by": "é名😀"})
        assert log.read_bytes() == data


def test_a_log_is_utf_8_however_odd_its_names_look(log):
    players = ("Ã©Â¤" * 200, "§¶†‡" * 200)
    Match(Hive(), players=players).save(log)
    assert Match.load(log).players == audit(log)[0].players == players


@pytest.mark.slow
def test_so_it_does_at_every_byte(log, caplog):
    check_cuts(log, caplog, 1)


def test_what_was_torn_is_told_but_not_shown(log, caplog):
    Match(SHORT, seed=1).save(log)
    data = log.read_bytes()
    log.write_bytes(torn := data[: data.rindex(b"\n", 0, -1) + 51])
    told = "the last line is torn, and its 50 characters were left out"
    assert Match.load(log).notes == audit(log)[0].notes == (Finding(None, 4, "format", told),)
    assert [(r.name, r.message) for r in caplog.records] == [
        ("fireflies", f"{log}, line 4: {told}")
    ]
    assert log.read_bytes() == torn
    assert not audit(log, strict=True)[0].ok
    log.write_bytes(data[:-1] + b" x")
    assert audit(log)[0].verdict == "tampered"


VICTIM = """
import sys
from types import SimpleNamespace
from fireflies import Flashlights, Match
match = Match(Flashlights(4, track=25), seed=9, log=sys.argv[1])
while match.actor is not None:
    match.play(match.view(match.actor).legal_actions[-1])
    print(match.revision, "." * 5000, flush=True)  # which blocks when nobody reads
"""


@pytest.mark.process
def test_a_killed_process_is_resumed_to_the_end(log):
    with subprocess.Popen([sys.executable, "-c", VICTIM, log], stdout=subprocess.PIPE) as victim:
        promised = max(int(victim.stdout.readline().split()[0]) for _ in range(30))
        raises(StorageError, Match.load, log, append=True)
        victim.kill()
    before = Match.load(log)
    assert (before.revision >= promised, before.result) == (True, None)
    resume = [sys.executable, "-m", "fireflies", "play", "--resume", log, "--bot", "random"]
    subprocess.run(resume, check=True, capture_output=True)
    after = Match.load(log)
    assert after.entries[: before.revision + 1] == before.entries
    assert after.entries[-1]["secret"] == Dice.from_seed(9).secret
    assert after.result.reason != "abandonment"
    assert audit(log, strict=True)[0].ok


def test_a_whole_file_is_written_or_refused(log):
    files.write_atomically(str(log), b"one", overwrite=False)
    assert "exists" in raises(StorageError, files.write_atomically, log, b"two", overwrite=False)
    assert log.read_bytes() == b"one"
    files.write_atomically(log, b"two", overwrite=True)
    assert (log.read_bytes(), names(log)) == (b"two", ["match.jsonl"])


@pytest.mark.skipif(os.name != "posix", reason="needs modes and symbolic links")
def test_new_logs_get_the_usual_mode_and_no_link_leads_a_secret_away(log):
    (log.parent / "match.jsonl.secret").symlink_to(decoy := log.parent / "decoy")
    umask = os.umask(0)
    try:
        Match(SHORT, log=log, overwrite=True).close()
        Match(Hive()).save(saved := log.parent / "saved")
    finally:
        os.umask(umask)
    assert [path.stat().st_mode & 0o777 for path in (log, saved)] == [0o666, 0o666]
    assert not decoy.exists()


def test_on_windows_one_byte_past_any_log_is_locked(log, monkeypatch):
    """With a stand-in for msvcrt: this shows what is asked of Windows, not what it does."""
    asked = []

    def locking(fd, mode, size):
        asked.append((os.lseek(fd, 0, os.SEEK_CUR), mode, size))

    hive_match().save(log)
    monkeypatch.setitem(sys.modules, "msvcrt", SimpleNamespace(LK_NBLCK=2, locking=locking))
    monkeypatch.setattr(files, "sys", SimpleNamespace(platform="win32"))
    with Match.load(log, append=True) as match:
        assert (asked, match.revision) == ([(2**31 - 2, 2, 1)], 15)
    Match(Hive()).save(log)
    assert Match.load(log).revision == 0


def test_a_folder_that_cannot_be_synced_or_tidied_does_not_stop_a_match(log, monkeypatch):
    def refuse(*_):
        raise PermissionError

    opener = os.open
    monkeypatch.setattr(os, "open", lambda p, *a: refuse() if p == log.parent else opener(p, *a))
    with Match(SHORT, log=log) as match:
        monkeypatch.setattr(files.Reservation, "remove", refuse)
        match.resign(0)
    assert Match.load(log).result == match.result


def test_a_half_written_line_that_could_not_be_cut_off_goes_at_the_next_write(log, monkeypatch):
    with Match(Hive(), log=log) as match:
        disk, rewind = Disk(monkeypatch, 50), logfile.LogFile._rewind

        def stuck_when_full(self):
            if not disk.room:
                raise OSError(errno.EIO, "Input/output error")
            rewind(self)

        monkeypatch.setattr(logfile.LogFile, "_rewind", stuck_when_full)
        assert "No space left" in raises(StorageError, match.play, "wS1")
        disk.room = 10**6
        match.play("wG1")
    assert (Match.load(log).entries, Match.load(log).notes) == (match.entries, ())


@pytest.mark.parametrize("newline", ["\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_lines_are_appended_in_utf_8(log, encoding, newline):
    hive_match(QUICK_WIN[:2], players=["Zoë", None]).save(log)
    log.write_bytes(log.read_text("utf-8").replace("\n", newline).encode(encoding)[:-20])
    with Match.load(log, append=True) as match:
        match.play(QUICK_WIN[1], meta={"by": "Zoë"})
    assert '"meta":{"by":"Zoë"},' in log.read_text("utf-8")
    assert Match.load(log).entries == match.entries


def resave(log, encoding):
    """Save a log as an editor would, with a last comment and no newline. It gives the text."""
    hive_match(QUICK_WIN[:2], players=["Zoë", None]).save(log)
    text = log.read_text("utf-8") + "# adjourned at the café"
    log.write_bytes(text.encode(encoding))
    return text


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_a_resaved_log_is_written_anew_in_utf_8_only_to_be_added_to(log, encoding):
    text = resave(log, encoding)
    log.chmod(0o640)
    mode = log.stat().st_mode
    assert Match.load(log).players == ("Zoë", None)
    assert log.read_bytes() == text.encode(encoding)
    with Match.load(log, append=True) as match:
        assert log.read_bytes() == f"{text}\n".encode()
        assert "another writer" in raises(StorageError, Match.load, log, append=True)
        match.play(QUICK_WIN[2])
    assert (Match.load(log).entries, names(log)) == (match.entries, ["match.jsonl"])
    assert log.stat().st_mode == mode


def test_a_resaved_log_that_cannot_be_written_anew_is_left_as_it_was(log, monkeypatch):
    data = resave(log, "utf-16").encode("utf-16")
    disk = Disk(monkeypatch, 100)
    assert "No space left" in raises(StorageError, Match.load, log, append=True)
    assert (log.read_bytes(), names(log)) == (data, ["match.jsonl"])
    disk.room = 10**6
    Match.load(log, append=True).close()


def test_a_last_letter_in_windows_1252_is_not_taken_for_a_torn_one(log):
    Match(Hive()).save(log)
    text = log.read_text("utf-8") + "# café"
    log.write_bytes(text.encode("cp1252"))
    Match.load(log, append=True).close()
    assert log.read_text("utf-8") == f"{text}\n"


def test_a_torn_line_is_all_that_is_cut_from_a_log_with_carriage_returns(log):
    hive_match(QUICK_WIN[:1]).save(log)
    whole = log.read_bytes().replace(b"\n", b"\r")
    log.write_bytes(whole + b'{"n":2,')
    Match.load(log, append=True).close()
    assert log.read_bytes() == whole


def test_a_resaved_log_gains_no_blank_line_and_is_named_if_it_cannot_be_written(log, monkeypatch):
    Match(Hive()).save(log)
    data = log.read_bytes()
    log.write_bytes(data.decode().encode("utf-16"))
    disk = Disk(monkeypatch, 0)
    told = f"cannot write {log}: No space left on device"
    assert raises(StorageError, Match.load, log, append=True) == told
    disk.room = 10**6
    Match.load(log, append=True).close()
    assert log.read_bytes() == data

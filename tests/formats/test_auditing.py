"""Files, folders and archives, here and on executors."""

import os
import pickle
import struct
import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from fireflies import Flashlights, Hive, InvalidValue, Match, UnreadableRecord, audit, read
from fireflies.core.workers import ordered_map, workers
from fireflies.formats import iter_audit, reading, sources
from fireflies.formats.auditing import audit_files
from fireflies.log import Finding, limits
from tests.formats.samples import (
    LOG,
    PGN,
    SGF,
    UHP,
    game_string,
    log_of,
    record,
    report,
    reports,
    zipped,
)


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "b").mkdir()
    (tmp_path / "a.txt").write_bytes(SGF.encode())
    (tmp_path / "b" / "games").write_bytes((UHP * 150 + game_string(["pass"])).encode())
    (tmp_path / "b" / "junk.pgn").write_bytes(b"\0\1\2")
    (tmp_path / "c.zip").write_bytes(zipped({"d/": "", "d/x": PGN, "y": zipped({"z": LOG})}))
    Match(Flashlights(), seed=1).save(tmp_path / "open.jsonl")
    return tmp_path


def test_a_folder_accounts_for_every_file_but_the_secrets(folder):
    assert (folder / "open.jsonl.secret").exists()
    found = [(Path(r.file).relative_to(folder).as_posix(), r.verdict) for r in audit(folder)]
    assert found == [
        ("a.txt", "ok"),
        *[("b/games", "ok")] * 150,
        ("b/games", "illegal"),
        ("b/junk.pgn", "unreadable"),
        ("c.zip/d/x", "ok"),
        ("c.zip/y/z", "ok"),
        ("open.jsonl", "ok"),
    ]


def test_a_secret_is_never_quoted_and_never_vouches_for_its_log(folder):
    secret = folder / "open.jsonl.secret"
    assert secret.read_text("ascii")[:8] not in repr(audit(secret))
    assert audit(folder / "open.jsonl")[0].unchecked == ("dice",)
    assert next(iter_audit(folder / "open.jsonl")).ok
    assert audit(folder / "open.jsonl", strict=True)[0].verdict == "tampered"


def test_no_secret_is_looked_for_by_the_name_of_a_file_that_was_sent(folder):
    log = folder / "open.jsonl"
    header = log.read_bytes().splitlines(keepends=True)[0]  # the first draws are yet to come
    log.write_bytes(header)
    [on_disk], [sent] = read(log), reading.records([sources.Source(str(log), header)])
    assert on_disk.plies == Match.load(log).plies != ()
    assert (sent.plies, sent.to_match().plies, sent.to_match().dice) == ((), (), None)


def test_an_unfinished_log_can_be_played_on(folder):
    [found] = read(folder / "open.jsonl")
    match, loaded = found.to_match(), Match.load(folder / "open.jsonl")
    for each in match, loaded:
        for _ in range(8):
            each.play(each.game.legal_actions(each.state)[0])
    assert match.entries == loaded.entries
    assert found.to_match().revision < match.revision


def test_records_are_values():
    found = record(PGN)
    assert pickle.loads(pickle.dumps(found)) == found == record(PGN)
    assert hash(found) == hash(record(PGN))


def test_read_raises_when_a_bad_games_turn_comes(folder):
    records = read(folder / "b")
    assert [next(records).number for _ in range(151)] == list(range(1, 152))
    with pytest.raises(UnreadableRecord, match=r"junk\.pgn"):
        next(records)


@pytest.mark.parametrize("files", [3, 20, 21])
def test_a_folder_that_is_listed_in_batches(tmp_path, monkeypatch, files):
    monkeypatch.setattr(sources, "_NAMES_PER_BATCH", 3)
    names = [str(number * 7) for number in range(files)]
    for name in names:
        (tmp_path / name).write_bytes(b"Base")
    assert [Path(r.file).name for r in audit(tmp_path)] == sorted(names)


def test_paths_that_hold_nothing(tmp_path):
    assert "no records" in audit(tmp_path)[0].findings[0].message
    assert "cannot be read" in audit(tmp_path / "missing")[0].findings[0].message
    assert audit("")[0].verdict == "unreadable"
    with pytest.raises(InvalidValue, match="no path"):
        audit(3)


if hasattr(os, "mkfifo"):

    def test_links_and_pipes(tmp_path):
        (tmp_path / "dangling").symlink_to("nowhere")
        (tmp_path / "game").write_bytes(UHP.encode())
        (tmp_path / "loop").symlink_to(tmp_path)
        os.mkfifo(tmp_path / "pipe")
        assert [(Path(r.file).name, r.ok) for r in audit(tmp_path)] == [
            ("dangling", False),
            ("game", True),
            ("pipe", False),
        ]


def test_the_head(folder):
    log, head = folder / "open.jsonl", Match.load(folder / "open.jsonl").head
    assert audit(log, head=head.upper())[0].ok
    assert audit(log, head="0" * 64)[0].verdict == "tampered"
    [other] = audit(folder / "a.txt", head=head)
    lacking = Finding(None, None, "chain", "this is no log, so it lacks the hash that was kept")
    assert (other.verdict, other.findings) == ("tampered", (lacking,))
    with pytest.raises(InvalidValue, match=f"64 hexadecimal digits, not '{head[:8]}'"):
        audit(log, head=head[:8])


def test_a_log_is_held_against_a_witness(tmp_path):
    match = Match(Flashlights(), seed=1)
    match.save(log := tmp_path / "open.jsonl")
    assert audit(log, witness={"seat": 1, "commitment": match.commitment})[0].ok
    [other] = audit(log, witness={"seat": 1, "commitment": "0" * 64})
    differs = "the header does not have the commitment that seat 1 was shown"
    assert (other.verdict, other.findings) == ("tampered", (Finding(None, 1, "witness", differs),))


def test_only_a_log_can_agree_with_a_witness(tmp_path):
    (tmp_path / "game").write_bytes(UHP.encode())
    [found] = audit(tmp_path, witness={"seat": 0})
    lacking = Finding(None, None, "witness", "this is no log, so it lacks what the seat kept")
    assert (found.verdict, found.findings) == ("tampered", (lacking,))


def test_files_are_read_only_as_their_turn_comes(folder):
    reports = iter_audit(folder)
    next(reports)
    (folder / "open.jsonl").unlink()
    assert list(reports)[-1].verdict == "unreadable"


def test_with_no_executor_no_files_are_read_ahead_to_count_the_tasks():
    files = iter([sources.Source("a", b"Base\n" * 65), later := sources.Source("b", b"Base\n")])
    assert next(audit_files(files, None, False, None, least_tasks=2)).ok
    assert list(files) == [later]


class Counting(ThreadPoolExecutor):
    """Keeps the number of games in each task that it was given."""

    def __init__(self):
        super().__init__(1)
        self.games = []

    def submit(self, work, task):
        self.games.append(len(task))
        return super().submit(work, task)


def test_an_executor_is_given_the_games_64_at_a_time(folder):
    with Counting() as pool:
        assert audit(folder, executor=pool) == audit(folder)
    assert pool.games == [64, 64, 28]


@pytest.mark.parametrize(("size", "games"), [(2**15, [2, 3, 1]), (2**15 - 1, [4, 2])])
def test_a_task_ends_at_64_kib_of_games(tmp_path, size, games):
    for name in "abcdef":
        (tmp_path / name).write_bytes(b"" if name == "c" else LOG.ljust(size).encode())
    with Counting() as pool:
        audit(tmp_path, executor=pool)
    assert pool.games == games


def test_no_task_ends_one_character_short_of_64_kib():
    sizes = [2**15, 2**15 - 1, 0, 2**15, 2**15, 2**15 - 1, 2**15]
    log = log_of(Match(Hive()))
    files = [sources.Source("", log.ljust(size).encode() if size else b"") for size in sizes]
    with Counting() as pool:
        list(audit_files(files, None, False, pool))
    assert pool.games == [4, 3]


@pytest.mark.parametrize(("least", "games"), [(3, [64, 64, 28]), (4, [])])
def test_work_that_is_not_worth_sending_is_done_here(folder, least, games):
    with Counting() as pool:
        assert list(audit_files(sources.files_at(folder), None, False, pool, least)) == audit(
            folder
        )
    assert pool.games == games


def test_processes_give_the_same_reports(folder):
    with workers(2) as pool:
        assert audit(folder, executor=pool) == audit(folder)


@pytest.mark.slow
def test_a_dask_cluster_gives_the_same_reports(folder):
    distributed = pytest.importorskip("distributed")
    local = {"host": "127.0.0.1", "protocol": "tcp", "dashboard_address": None}
    with (
        distributed.LocalCluster(n_workers=2, threads_per_worker=1, **local) as cluster,
        workers(scheduler=cluster.scheduler_address) as executor,
    ):
        assert audit(folder, executor=executor) == audit(folder)


def test_an_ordered_map_takes_few_items_ahead():
    items = iter(range(1000))
    with ThreadPoolExecutor(2) as pool:
        results = ordered_map(str, items, pool)
        assert [next(results) for _ in range(20)] == [str(n) for n in range(20)]
        assert next(items) < 40


@pytest.mark.parametrize("jobs", [0, -1, 10**6, "2", True])
def test_wrong_jobs(jobs):
    with pytest.raises(InvalidValue, match="jobs"), workers(jobs):
        pass


def test_a_damaged_member_stops_no_other():
    data = zipped({"a": PGN, "b": UHP}, zipfile.ZIP_STORED).replace(b"Spring", b"Winter")
    assert [(r.file, r.verdict) for r in reports(data)] == [("/a", "unreadable"), ("/b", "ok")]


def test_a_member_is_not_unpacked_past_the_size_that_it_states():
    data = zipped({"a": b" " * 10**6}).replace(struct.pack("<I", 10**6), struct.pack("<I", 10))
    assert "damaged" in report(data).findings[0].message


@pytest.mark.parametrize(
    ("data", "limit", "cause"),
    [
        (zipped({"a": UHP})[:-30], None, "damaged or cut short"),
        (zipped({}), None, "no records"),
        (zipped({"a": UHP}, zipfile.ZIP_BZIP2), None, "other than deflate"),
        (zipped({"a": UHP, "b": UHP}), ("ZIP_FILES", 1), "more files than the limit"),
        (zipped({"a": UHP, "b": UHP}), ("ZIP_BYTES", len(UHP)), "unpacks to more than"),
        (zipped({"a": zipped({"b": " " * 900})}), ("ZIP_BYTES", 950), "unpacks to more than"),
        (zipped({"a": zipped({"b": UHP})}), ("ZIP_NESTING", 1), "nested deeper"),
        (zipped({"a": UHP}), ("FILE_BYTES", 10), "larger than the limit"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_archives_that_are_refused(monkeypatch, data, limit, cause):
    if limit:
        monkeypatch.setattr(limits, *limit)
    assert cause in report(data).findings[0].message


def test_importing_the_library_loads_no_archive_or_pool():
    heavy = "{'zipfile', 'multiprocessing', 'concurrent.futures', 'rich', 'click'}"
    code = (
        "import sys; had = set(sys.modules); import fireflies; "
        f"print({heavy} & sys.modules.keys() - had)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_read_can_go_on_past_bad_games(folder):
    (folder / "0").write_bytes((SGF.replace("-plm", "-ultimate") + SGF).encode())
    errors = []
    assert len(list(read(folder, on_error=errors.append))) == 156
    assert [(type(error).__name__, Path(error.file).name, error.line) for error in errors] == [
        ("UnsupportedRecord", "0", 3),
        ("UnreadableRecord", "junk.pgn", None),
    ]
    with pytest.raises(InvalidValue, match="on_error is a function"):
        next(read(folder, on_error="skip"))


@pytest.mark.parametrize(
    ("error", "said"), [(MemoryError, "not enough memory"), (KeyError, "failed with KeyError")]
)
@pytest.mark.parametrize("step", ["_SPLITTERS", "_PARSERS"])
def test_no_failure_in_one_file_ends_an_audit(folder, monkeypatch, step, error, said):
    def fail(_):
        raise error

    before = audit(folder)
    monkeypatch.setitem(getattr(reading, step), "sgf", fail)
    first, *others = audit(folder)
    assert (first.verdict, others) == ("unreadable", before[1:])
    assert said in first.findings[0].message

"""Audits of files, archives and folders, here or on any executor."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from itertools import chain, islice
from typing import TYPE_CHECKING, TypeVar

from attrs import evolve

from fireflies.core.errors import InvalidValue, quoted
from fireflies.core.workers import ordered_map
from fireflies.formats.reading import RawGame, audit_game, report_of, split_games
from fireflies.formats.sources import Source, files_at
from fireflies.log import Finding, Report, Verdict
from fireflies.log.dice import HEX
from fireflies.log.storage.files import PathLike
from fireflies.log.witness import Witness, as_witness

if TYPE_CHECKING:
    from concurrent.futures import Executor

T = TypeVar("T")

# A batch is large enough to be worth sending, and small enough for progress to show.
_BATCH_CHARACTERS, _BATCH_GAMES = 2**16, 64


def audit(
    path: PathLike,
    *,
    head: str | None = None,
    witness: Mapping[str, object] | None = None,
    strict: bool = False,
    executor: "Executor | None" = None,
) -> list[Report]:
    """A report for each game in a file, zip archive or folder. A bad file gets one too.

    Args:
        path: What to audit. A folder is searched to any depth, in the order of its names.
        head: The last hash of a log, as someone kept it. With it, a cut or rewritten log shows.
        witness: What one seat kept, as JSON: its `"seat"`, and any of its `"commitment"`,
            `"nonce"`, `"signer"`, `"receipts"` by revision and `"feed"`. A log that contradicts
            it, or stops short of it, is `tampered`.
        strict: Make findings of what was forgiven or could not be checked.
        executor: Does the work, such as a process pool or a Dask client's `get_executor()`.
            Its workers need no access to the files, and the reports are the same without it.
    """
    return list(iter_audit(path, head=head, witness=witness, strict=strict, executor=executor))


def iter_audit(
    path: PathLike,
    *,
    head: str | None = None,
    witness: Mapping[str, object] | None = None,
    strict: bool = False,
    executor: "Executor | None" = None,
) -> Iterator[Report]:
    """The reports of `audit` one by one, for more games than fit in memory."""
    kept = None if witness is None else as_witness(witness)
    return audit_files(files_at(path), head, strict, executor, witness=kept)


def audit_files(
    files: Iterable[Source],
    head: str | None,
    strict: bool,
    executor: "Executor | None",
    least_tasks: int = 0,
    witness: Witness | None = None,
) -> Iterator[Report]:
    """The reports on some files, in order. See `audit` and `map_games` for the arguments."""
    if head is not None and not (isinstance(head, str) and HEX.fullmatch(head.strip().lower())):
        raise InvalidValue(f"a head is a hash of 64 hexadecimal digits, not {quoted(head)}")
    yield from map_games(partial(_report, head, witness, strict), files, executor, least_tasks)


def _report(
    head: str | None, witness: Witness | None, strict: bool, game: RawGame | Report
) -> Report:
    report = report_of(audit_game(game, head, witness=witness))
    if (head or witness) and isinstance(game, RawGame) and game.format != "log" and report.ok:
        clause, kept = ("chain", "the hash that was") if head else ("witness", "what the seat")
        finding = Finding(None, None, clause, f"this is no log, so it lacks {kept} kept")
        report = evolve(report, verdict=Verdict.TAMPERED, findings=(finding,))
    return report.strict() if strict else report


def map_games(
    work: Callable[[RawGame | Report], T],
    files: Iterable[Source],
    executor: "Executor | None",
    least_tasks: int = 0,
) -> Iterator[T]:
    """What `work` gives for each game of some files, in order.

    Games go to the executor in batches. With fewer than `least_tasks` batches it is not used.
    """
    batches = _in_batches(split_games(files))
    first = list(islice(batches, least_tasks if executor else 0))
    executor = None if len(first) < least_tasks else executor
    for results in ordered_map(partial(_map_batch, work), chain(first, batches), executor):
        yield from results


def _in_batches(games: Iterable[RawGame | Report]) -> Iterator[list[RawGame | Report]]:
    batch: list[RawGame | Report] = []
    size = 0
    for game in games:
        batch.append(game)
        size += len(game.excerpt.text) if isinstance(game, RawGame) else 0
        if size >= _BATCH_CHARACTERS or len(batch) >= _BATCH_GAMES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _map_batch(work: Callable[[RawGame | Report], T], batch: list[RawGame | Report]) -> list[T]:
    return list(map(work, batch))

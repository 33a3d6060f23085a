"""Audits of files, archives and folders, here or on any executor."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, islice
from typing import TYPE_CHECKING

from attrs import evolve

from fireflies.core.errors import InvalidValue, quoted
from fireflies.core.workers import ordered_map
from fireflies.formats.reading import Case, cases, judge
from fireflies.formats.sources import Source, files_at
from fireflies.log import Finding, Report, Verdict
from fireflies.log.dice import HEX
from fireflies.log.source import PathLike

if TYPE_CHECKING:
    from concurrent.futures import Executor

# A task is large enough to be worth sending, and small enough for progress to show.
_TASK_CHARACTERS, _TASK_GAMES = 2**16, 64


def audit(
    path: PathLike,
    *,
    head: str | None = None,
    strict: bool = False,
    executor: "Executor | None" = None,
) -> list[Report]:
    """A report for each game in a file, zip archive or folder. A bad file gets one too.

    Args:
        path: What to audit. A folder is searched to any depth, in the order of its names.
        head: The last hash of a log, as someone kept it. With it, a cut or rewritten log shows.
        strict: Make findings of what was forgiven or could not be checked.
        executor: Does the work, such as a process pool or a Dask client's `get_executor()`.
            Its workers need no access to the files, and the reports are the same without it.
    """
    return list(iter_audit(path, head=head, strict=strict, executor=executor))


def iter_audit(
    path: PathLike,
    *,
    head: str | None = None,
    strict: bool = False,
    executor: "Executor | None" = None,
) -> Iterator[Report]:
    """The reports of `audit` one by one, for more games than fit in memory."""
    return audit_files(files_at(path), head, strict, executor)


def audit_files(
    files: Iterable[Source],
    head: str | None,
    strict: bool,
    executor: "Executor | None",
    least_tasks: int = 0,
) -> Iterator[Report]:
    """The reports on some files, in order. Fewer tasks than `least_tasks` are done here."""
    if head is not None and not (isinstance(head, str) and HEX.fullmatch(head.strip().lower())):
        raise InvalidValue(f"a head is a hash of 64 hexadecimal digits, not {quoted(head)}")
    tasks = _tasks(cases(files))
    first = list(islice(tasks, least_tasks if executor else 0))
    executor = None if len(first) < least_tasks else executor
    for reports in ordered_map(partial(_reports, head, strict), chain(first, tasks), executor):
        yield from reports


def _tasks(waiting: Iterable[Case | Report]) -> Iterator[list[Case | Report]]:
    task: list[Case | Report] = []
    size = 0
    for case in waiting:
        task.append(case)
        size += len(case.excerpt.text) if isinstance(case, Case) else 0
        if size >= _TASK_CHARACTERS or len(task) >= _TASK_GAMES:
            yield task
            task, size = [], 0
    if task:
        yield task


def _reports(head: str | None, strict: bool, task: list[Case | Report]) -> list[Report]:
    reports = [_report(case, head) for case in task]
    return [report.strict() for report in reports] if strict else reports


def _report(case: Case | Report, head: str | None) -> Report:
    judged = judge(case, head)
    if isinstance(judged, Report):
        return judged
    if head is not None and judged.format != "log" and judged.report.ok:
        unchained = Finding(
            None, None, "chain", "this is no log, so it lacks the hash that was kept"
        )
        return evolve(judged.report, verdict=Verdict.TAMPERED, findings=(unchained,))
    return judged.report

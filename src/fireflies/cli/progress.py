"""Progress bars on standard error, which are shown only on a terminal.

rich is slow to import, so it is imported only when a bar is shown.
"""

import contextlib
import sys
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, TypeVar

from fireflies.core.workers import workers
from fireflies.formats.sources import Source, files_named, walk

if TYPE_CHECKING:
    from concurrent.futures import Executor

T = TypeVar("T")

_MIN_TASKS_FOR_POOL = 24  # fewer are done before the processes would have started


@contextlib.contextmanager
def process_files(
    paths: Sequence[str],
    work: Callable[[Iterator[Source], "Executor | None", int], Iterator[T]],
    jobs: int | None,
    scheduler: str | None,
) -> Iterator[Iterator[T]]:
    """Run some work on every file under some paths, with workers and a progress bar.

    Args:
        paths: Files, folders, archives, or `-` for standard input.
        work: Takes the files, an executor, and the fewest tasks that it is worth using for.
            Yields a result for each game, and the block gets those.
        jobs: The value of `--jobs`.
        scheduler: The value of `--scheduler`.
    """
    min_tasks = 0 if scheduler else 2 if jobs else _MIN_TASKS_FOR_POOL
    with workers(jobs, scheduler) as executor, _files_bar(paths) as advance:
        games = 0

        def files() -> Iterator[Source]:
            for path in paths:
                for file in files_named(path):
                    yield file
                    advance(1, games)

        def results() -> Iterator[T]:
            nonlocal games
            for games, result in enumerate(work(files(), executor, min_tasks), 1):
                yield result
                advance(0, games)

        yield results()


@contextlib.contextmanager
def _files_bar(paths: Sequence[str]) -> Iterator[Callable[[int, int], None]]:
    """A bar of the files read. The block calls it with how many more, and the games so far."""
    typed_in = "-" in paths and sys.stdin and sys.stdin.isatty()
    if typed_in or not sys.stderr.isatty():
        yield lambda files, games: None
        return
    from rich.console import Console
    from rich.progress import Progress

    total = sum(1 for path in paths for _ in walk(path))
    console = Console(stderr=True, soft_wrap=True)
    with Progress(console=console, transient=True, redirect_stdout=sys.stdout.isatty()) as bar:
        task = bar.add_task("reading", total=total if total > 1 else None)
        yield lambda files, games: bar.update(task, advance=files, description=f"{games:,} games")


def games_bar(total: int) -> contextlib.AbstractContextManager[Callable[[int], None] | None]:
    """A `counting_bar` of the games played."""
    return counting_bar("Playing", total)


@contextlib.contextmanager
def counting_bar(label: str, total: int) -> Iterator[Callable[[int], None] | None]:
    """A bar of games or plies. The block calls it, if there is one, with how many are done."""
    if not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(label, total=total)
        yield lambda done: bar.update(task, completed=done)

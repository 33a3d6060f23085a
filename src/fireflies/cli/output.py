"""What the commands print and write, and the statuses that they exit with."""

import shutil
import sys
import textwrap
from collections.abc import Callable

import click

from fireflies.core.errors import printable
from fireflies.log.storage.files import write_atomically

EXIT_FINDINGS = 1  # a game broke a rule, or was tampered with
EXIT_BAD_INPUT = 2  # also what click exits with for wrong usage
EXIT_INTERRUPTED = 130  # as a shell reports a program that SIGINT ended
EXIT_CLOSED_PIPE = 141  # and one that SIGPIPE ended


def echo(text: str = "", *, err: bool = False, style: Callable[[str], str] | None = None) -> None:
    """Print text that may come from anyone: control characters but the newline are escaped.

    Args:
        text: One or more lines.
        err: Whether to print to standard error.
        style: Adds colours to the text, once it is escaped.
    """
    safe = "\n".join(map(printable, text.split("\n")))
    if style:
        click.echo(style(safe))  # which can also colour a Windows console
    else:
        print(safe, file=sys.stderr if err else sys.stdout, flush=True)


def echo_error(error: object) -> None:
    """Print an error to standard error, after the program's name."""
    echo(f"fireflies: {error}", err=True)


def wrap(text: str, prefix: str = "") -> str:
    """A prefix and a text, wrapped to the terminal's width. For a pipe they stay one line."""
    if not sys.stdout.isatty():
        return prefix + text
    width = max(shutil.get_terminal_size().columns - 1, len(prefix) + 20)
    return textwrap.fill(text, width, initial_indent=prefix, subsequent_indent=" " * len(prefix))


def plural(count: int, one: str, many: str = "") -> str:
    """A count with its noun: "1 game", "2 games". Give `many` if it is not `one` with an s."""
    return f"{count} {one if count == 1 else many or one + 's'}"


def write_output(text: str, path: str, overwrite: bool) -> None:
    """Write a page or a picture to a file, or to standard output if the path is `-`."""
    if path == "-":
        print(text)
    else:
        write_atomically(path, text.encode(), overwrite=overwrite)
        echo(f"Wrote {printable(path)}", err=True)

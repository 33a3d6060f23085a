"""`fireflies convert`: the same games in another format."""

import sys
from collections.abc import Iterator

import click

from fireflies.cli.output import EXIT_BAD_INPUT, EXIT_FINDINGS, echo, echo_error
from fireflies.cli.reports import describe_finding
from fireflies.core.errors import FailedAudit, InvalidValue, RecordError, StorageError, printable
from fireflies.formats import AnnotatedGame, Record, write
from fireflies.formats.reading import records_of
from fireflies.formats.writing import FORMATS, losses
from fireflies.log.match import AnyMatch
from fireflies.log.storage.files import as_path, write_atomically
from fireflies.log.storage.logfile import SECRET_SUFFIX

_SINGLE_GAME_FORMATS = ("log", "mzinga")


@click.command()
@click.argument("file")
@click.option(
    "--to", required=True, type=click.Choice(list(FORMATS), False), help="The format to write."
)
@click.option("-o", "--output", metavar="OUT", help="Write a file, and not standard output.")
@click.option("--force", is_flag=True, help="Replace OUT if it exists.")
@click.option("--game", type=click.IntRange(1), metavar="N", help="Only the Nth game, from 1.")
@click.option("--skip-bad", is_flag=True, help="Write the other games if some are refused.")
@click.option("--no-comments", is_flag=True, help="Leave out comments, marks and clock times.")
@click.option("--no-side-lines", is_flag=True, help="Leave out side lines.")
def convert(
    file: str,
    to: str,
    output: str | None,
    force: bool,
    game: int | None,
    skip_bad: bool,
    no_comments: bool,
    no_side_lines: bool,
) -> None:
    """Write the games of FILE as a log, game strings or PGN.

    FILE is anything that audit reads. Nothing is written if a game has findings or would change
    its meaning. What the format cannot keep is told on standard error.

    PGN keeps comments, marks, clock times and side lines. With --to mzinga it is what Mzinga can
    load: one game, in ASCII, with no side lines.
    """
    if (no_comments or no_side_lines) and to == "log":
        raise click.UsageError("--no-comments and --no-side-lines are for PGN, and not for a log")
    output = None if output == "-" else output
    if output is not None and not force and as_path(output).exists():
        raise StorageError(f"cannot write {output}: it already exists; --force replaces it")
    texts: list[str] = []
    lost: dict[str, None] = {}  # an ordered set
    last: Record | None = None
    status = 0
    for record in _select_games(file, game):
        if isinstance(record, RecordError):
            status = max(status, _refuse(record))
            continue
        try:
            texts.append(write(_stripped(record, no_comments, no_side_lines), to))
        except RecordError as error:
            status = max(status, _refuse(error if error.file else error.within(record.file)))
            continue
        if to in _SINGLE_GAME_FORMATS and last:
            raise InvalidValue(
                f"{FORMATS[to]} holds one game, and {file} has more: choose with --game N"
            )
        for note in record.report.notes:
            _note(f"{record.file}, {describe_finding(note)}")
        lost |= dict.fromkeys(losses(record, to))
        last = record
    if last and (skip_bad or not status):
        if lost:
            _note(f"{FORMATS[to]} does not keep {', '.join(lost)}")
        _write_games(last, ("\n" if to == "pgn" else "").join(texts), output, force)
    elif last:
        _note("nothing was written; --skip-bad writes the other games")
    sys.exit(status)


def _select_games(file: str, wanted: int | None) -> Iterator[Record | RecordError]:
    """Every game of a file, or only the one that `--game` names."""
    number, record = 0, None
    for number, record in enumerate(records_of(file), 1):
        if wanted in (None, number):
            yield record
        if wanted == number:
            return
    if wanted and number == 1 and isinstance(record, RecordError):
        yield record  # the file could not be read at all, which is the better message
    elif wanted:
        raise InvalidValue(f"there is no game {wanted}: {file} has {number}")


def _stripped(record: Record, no_comments: bool, no_side_lines: bool) -> Record | AnnotatedGame:
    """A game without what the flags leave out. One with findings is left for `write` to refuse."""
    if not (record.report.ok and (no_comments or no_side_lines)):
        return record
    tree = record.annotated()
    for node in list(tree.walk()):
        if no_comments:
            node.comment, node.comment_before, node.marks, node.clock = "", "", (), None
        if no_side_lines:
            for side_line in node.side_lines:
                side_line.remove()
    return tree


def _write_games(last: Record, text: str, output: str | None, overwrite: bool) -> None:
    """Write the converted text.

    A game with dice can only be a log, so `last` is then the only game. It is saved as a match,
    which puts the dice's secret beside the log and never into it.
    """
    match = last._stored_match() if last.game.has_chance else None
    if output is None:
        sys.stdout.flush()
        sys.stdout.buffer.write(text.encode())  # as UTF-8, whatever the locale
    elif match:
        match.save(output, overwrite=overwrite)
    else:
        write_atomically(output, text.encode(), overwrite=overwrite)
    if match and (note := _dice_note(last, match, output)):
        _note(note)


def _dice_note(record: Record, match: AnyMatch, output: str | None) -> str | None:
    """Where the dice's secret is, unless the log has revealed it."""
    if not match.commitment:
        return "nothing vouches for the dice, so an audit will show them as unchecked"
    if match._revealed:
        return None
    if record._has_foreign_secret():
        return "the secret beside the log is another match's, so this one cannot be played on"
    if not match.dice:
        return "the dice's secret is not beside the log, so the match cannot be played on"
    if output is None:
        return f"the dice's secret stays in {record.file}{SECRET_SUFFIX}; -o copies it too"
    return f"the dice's secret is in {output}{SECRET_SUFFIX}: keep it private"


def _refuse(error: RecordError) -> int:
    """Print why a game cannot be converted, and return the exit status for that."""
    echo_error(error)
    return EXIT_FINDINGS if isinstance(error, FailedAudit) else EXIT_BAD_INPUT


def _note(text: str) -> None:
    echo(printable(f"note: {text}"), err=True)

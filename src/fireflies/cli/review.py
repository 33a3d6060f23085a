"""`fireflies review`: where a recorded game of Hive was won and lost."""

import json
import sys
from collections.abc import Iterator, Sequence

import click
from attrs import asdict

from fireflies import bots, formats, render
from fireflies.bots import ReviewedMove
from fireflies.bots.analysis.game import DEFAULT_NODES
from fireflies.bots.analysis.judgement import BLUNDER, INACCURACY, MISTAKE
from fireflies.cli.options import limit_options, page_options, select_game, worker_options
from fireflies.cli.output import EXIT_FINDINGS, echo, plural, wrap, write_output
from fireflies.cli.progress import counting_bar
from fireflies.cli.reports import describe_finding, describe_outcome
from fireflies.core.errors import printable
from fireflies.core.workers import workers
from fireflies.formats import Record
from fireflies.hive.pieces import SIDES
from fireflies.log.storage.files import as_path, reserved
from fireflies.render.page import check_home

_NOUNS = {INACCURACY: ("inaccuracy", "inaccuracies"), MISTAKE: ("mistake",), BLUNDER: ("blunder",)}
_BAR_WIDTH = 20
_MARGIN = " " * 7


@click.command()
@click.argument("file")
@click.option("--game", "number", type=click.IntRange(1), help="Which game of the file, from 1.")
@limit_options(DEFAULT_NODES)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each ply.")
@click.option("--html", "page", metavar="OUT", help="Write a replay page, with the score's graph.")
@page_options
@click.option("--pgn", metavar="OUT", help="Write the annotated game as PGN; - prints it.")
@click.option("--force", is_flag=True, help="Let --html and --pgn replace a file.")
@worker_options
def review(
    file: str,
    number: int | None,
    nodes: int | None,
    depth: int | None,
    seconds: float | None,
    as_json: bool,
    page: str | None,
    language: str,
    home: str | None,
    pgn: str | None,
    force: bool,
    jobs: int | None,
    scheduler: str | None,
) -> None:
    """Score each move of a game of Hive, and mark and explain its mistakes.

    FILE is in any format; - is standard input. A score is the result that White can expect: a win
    counts 1, and a draw a half. An illegal game is reviewed up to its fault.
    """
    printed = [as_json, page == "-", pgn == "-"]
    if sum(printed) > 1:
        raise click.UsageError("only one of --json, --html and --pgn can go to standard output")
    if page is not None and page == pgn:
        raise click.UsageError("--html and --pgn need a file each")
    if home is not None and page is None:
        raise click.UsageError("--home is for the page, so it needs --html")
    check_home(home)  # now, and not after the work
    record = select_game(file, number, f"a review is of one game: choose one of {file} with --game")
    for path in page, pgn:
        if path is not None and path != "-":
            with reserved(as_path(path), force):  # which refuses it now, and not after the work
                pass
    with workers(jobs, scheduler) as executor, counting_bar("Reviewing", len(record.plies)) as bar:
        tree = bots.review(
            record,
            nodes=nodes,
            depth=depth,
            seconds=seconds,
            language=language,
            executor=executor,
            progress=bar,
        )
    if as_json:
        for row in tree.rows:
            echo(json.dumps(asdict(row)))
    elif not any(printed):
        echo("\n".join(_table(record, tree.rows)))
    if page is not None:
        write_output(render.html(tree, language=language, home=home), page, force)
    if pgn is not None:
        write_output(formats.write(tree, "pgn"), pgn, force)
    for finding in record.report.findings:
        echo(printable(f"finding: {describe_finding(finding)}"), err=any(printed))
    sys.exit(0 if record.report.ok else EXIT_FINDINGS)


def _table(record: Record, rows: Sequence[ReviewedMove]) -> Iterator[str]:
    """A line for each ply, with the reason for any mark below it, and each side's marks in all."""
    yield printable(f"{record.file}, game {record.number}: {', '.join(record.names)}")
    moves = [f"{row.move} {row.mark or ''}" for row in rows]
    width = max(map(len, ["move", *moves]))
    yield f"\n{'ply':>5}  {'side':<5}  {'move':<{width}}  White's score"
    for row, move, ply in zip(rows, moves, record.plies, strict=True):
        bar = ("#" * round(_BAR_WIDTH * row.score)).ljust(_BAR_WIDTH, ".")
        side = SIDES[ply.before.to_move]
        yield f"{row.ply:>5}  {side:<5}  {move:<{width}}  {row.score:>4.0%} {bar}"
        if row.mark:
            yield wrap(row.comment, f"{_MARGIN}| ")
            yield wrap("; ".join(row.line), f"{_MARGIN}| Better: ")
    yield ""
    if ending := describe_outcome(record.report, SIDES):
        yield f"Result: {ending}"
    for seat, side in enumerate(SIDES):
        marks = [row.mark for row, ply in zip(rows, record.plies, strict=True) if ply.actor == seat]
        counts = (plural(marks.count(mark), *nouns) for mark, nouns in _NOUNS.items())
        yield f"{side}: {', '.join(counts)}"

"""`fireflies find`: the games that reach a position, what was played next, and who won."""

import json
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import partial

import click

from fireflies.cli.options import parse_position, worker_options
from fireflies.cli.output import EXIT_BAD_INPUT, echo, echo_error, plural
from fireflies.cli.progress import process_files
from fireflies.cli.reports import describe_outcome, describe_players
from fireflies.core.errors import RecordError, printable
from fireflies.formats.finding import Found, search
from fireflies.hive.pieces import SIDES
from fireflies.log import Report

_OUTCOMES = (*SIDES, "drawn", "open")


@click.command()
@click.argument("position")
@click.argument("paths", nargs=-1, required=True, metavar="PATH...")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each game found.")
@click.option("--any-type", is_flag=True, help="Take games of other types with the same board.")
@click.option("-q", "--quiet", is_flag=True, help="Print only the table of next moves.")
@worker_options
def find(
    position: str,
    paths: tuple[str, ...],
    as_json: bool,
    any_type: bool,
    quiet: bool,
    jobs: int | None,
    scheduler: str | None,
) -> None:
    """Find the games of Hive that reach POSITION, however shifted, turned or mirrored.

    POSITION is a type, a game string, a position line or FILE:PLY, and a PATH is anything that
    audit reads. Each next move is given on the board of POSITION, and as that game has it if that
    differs.
    """
    if quiet and as_json:
        raise click.UsageError("--quiet prints only the table, so it takes no --json")
    work = partial(search, parse_position(position), any_type)
    outcomes: dict[str, Counter[str]] = defaultdict(Counter)  # by the next move
    games = unread = 0
    with process_files(paths, work, jobs, scheduler) as results:
        for result in results:
            if isinstance(result, RecordError):
                echo_error(result)
                unread += 1
                continue
            games += 1
            if result:
                next_move = result.move or result.played or "(none)"
                outcomes[next_move][_outcome(result.report)] += 1
                if not quiet:
                    echo(json.dumps(result.to_json()) if as_json else _describe(result))
    if not as_json:
        if outcomes and not quiet:
            echo()
        echo("\n".join(_summary(outcomes, games, unread)))
    sys.exit(EXIT_BAD_INPUT if unread else 0)


def _outcome(report: Report) -> str:
    """The column of the table that a game counts in."""
    if report.winners is None or report.ending == "abandonment" or not report.ok:
        return "open"
    return SIDES[report.winners[0]] if len(report.winners) == 1 else "drawn"


def _describe(found: Found) -> str:
    report = found.report
    move = f"then {found.move or found.played}" if found.played else "its last position"
    if found.move and found.move != found.played:
        move += f" (there {found.played})"
    ended = describe_outcome(report, SIDES) or "unfinished"
    facts = (
        move,
        describe_players(report, SIDES),
        ended if report.ok else f"{report.verdict} game",
    )
    place = f"{report.file}, game {report.game}, ply {found.ply}"
    return printable(f"{place}: {'; '.join(filter(None, facts))}")


def _summary(outcomes: dict[str, Counter[str]], games: int, unread: int) -> Iterator[str]:
    """How many games were found, and a table of the next moves, the most played first."""
    found = sum(counts.total() for counts in outcomes.values())
    left_out = f"; {unread} more could not be read" if unread else ""
    yield f"found in {found} of {plural(games, 'game')}{left_out}"
    if outcomes:
        ranked = sorted(outcomes.items(), key=lambda item: (-item[1].total(), item[0]))
        rows: list[tuple[object, ...]] = [("next", "games", *_OUTCOMES)]
        rows += [(move, n.total(), *(n[outcome] for outcome in _OUTCOMES)) for move, n in ranked]
        width = max(len(str(row[0])) for row in rows)
        for move, *numbers in rows:
            yield f"{move:<{width}}" + "".join(f"{number:>7}" for number in numbers)

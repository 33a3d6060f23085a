"""`fireflies replay`."""

from collections.abc import Iterator
from typing import Any

import click
from attrs import evolve

from fireflies import render
from fireflies.cli.audit import finding_in_words
from fireflies.cli.common import BAD_INPUT, FINDINGS, say
from fireflies.core.errors import InvalidValue, RecordError, printable
from fireflies.core.game import Result, check_seat
from fireflies.flashlights import Flashlights
from fireflies.formats import Record
from fireflies.formats.reading import records_of
from fireflies.log import Ply
from fireflies.log.files import write_atomically


@click.command()
@click.argument("file")
@click.option("--seat", type=int, help="Show only what this seat could see.  [default: all]")
@click.option("--to", type=click.IntRange(0), metavar="PLY", help="Stop after this ply.")
@click.option(
    "--game", "number", type=click.IntRange(1), help="Only this game of the file, from 1."
)
@click.option("--html", "page", metavar="OUT", help="Write a page that steps through the game.")
@click.option("--force", is_flag=True, help="Let --html replace a file.")
def replay(
    file: str, seat: int | None, to: int | None, number: int | None, page: str | None, force: bool
) -> None:
    """Tell the games in FILE, each with its last board. FILE is in any format; - is standard input.

    An illegal game is told up to its fault.
    """
    if page and to is not None:
        raise click.UsageError("--html steps through the whole game, so it takes no --to")
    status = 0
    for count, record in enumerate(_chosen(file, number, alone=bool(page))):
        if isinstance(record, RecordError):
            say(f"fireflies: {record}", error=True)
            status = BAD_INPUT
            continue
        if seat is not None:
            check_seat(record.game, seat)
        if page:
            _write_page(render.html(record, seat="all" if seat is None else seat), page, force)
        else:
            say("\n" * bool(count) + "\n".join(_story(record, seat, to)))
        status = max(status, 0 if record.report.ok else FINDINGS)
    click.get_current_context().exit(status)


def _chosen(file: str, number: int | None, alone: bool) -> Iterator[Record | RecordError]:
    games = records_of(file)
    if number is not None:
        for count, game in enumerate(games, 1):
            if count == number:
                return iter([game])
        raise InvalidValue(printable(f"{file} has no game {number}"))
    if not alone:
        return games
    first = next(games, None)
    if first is None or next(games, None):
        raise InvalidValue(printable(f"a page shows one game: choose one of {file} with --game"))
    return iter([first])


def _write_page(html: str, path: str, force: bool) -> None:
    if path == "-":
        print(html)
    else:
        write_atomically(path, html.encode(), overwrite=force)
        say(f"Wrote {printable(path)}", error=True)


def _story(record: Record, seat: int | None, to: int | None) -> Iterator[str]:
    game, names = record.game, [printable(name) for name in record.names]
    if to is not None and to > len(record.plies) and record.report.ok:
        say(f"game {record.number} has only {len(record.plies)} plies", error=True)
    plies = record.plies[:to]
    yield f"{printable(record.file)}, game {record.number}: {', '.join(names)}"
    for ply in plies:
        yield _line(record, ply, seat, names)
    whole = len(plies) == len(record.plies)
    state = plies[-1].after if plies else game.start()
    yield ""
    yield render.text(_view(record, state, seat, record.result if whole else None), record.names)
    # A finding's words may name a hidden tile, so a seat is told only its place and clause.
    frank = seat is None or not game.has_chance
    for label, findings in ("note: ", record.report.notes), ("finding: ", record.report.findings):
        for finding in findings:
            told = finding if frank else evolve(finding, message="shown only without --seat")
            yield printable(label + finding_in_words(told))


def _line(record: Record, ply: Ply[Any, Any], seat: int | None, names: list[str]) -> str:
    text, events = ply.text, record.game.events(ply.before, ply.action)
    if seat is not None:
        events = tuple(event.seen_by(seat) for event in events)
        if record.game.private_to(ply.before, ply.action) not in (None, seat):
            text = "(hidden)"
    return f"{ply.number:4}. {text:<15} {' '.join(event.sentence(names) for event in events)}"


def _view(record: Record, state: Any, seat: int | None, result: Result | None) -> Any:
    if seat is None and isinstance(record.game, Flashlights):
        return record.game.open_view(state, result)
    return record.game.view(state, seat, result)

"""`fireflies replay`: a recorded game in words, or as a page to step through."""

import sys
import textwrap
from collections.abc import Iterator, Sequence
from itertools import takewhile

import click
from attrs import evolve

from fireflies import render
from fireflies.cli.options import page_options, select_game, select_games
from fireflies.cli.output import EXIT_BAD_INPUT, EXIT_FINDINGS, echo, echo_error, write_output
from fireflies.cli.reports import describe_finding
from fireflies.cli.terminal.guide import guide_for
from fireflies.cli.terminal.narration import (
    INDENT,
    action_prefix,
    describe_clocks,
    describe_events,
    display_names,
    format_time,
)
from fireflies.core.errors import RecordError, printable
from fireflies.core.sight import ALL, Sight
from fireflies.formats import Record
from fireflies.formats.record import timeline_of
from fireflies.formats.timeline import Line, TimelineItem
from fireflies.hive import Hive
from fireflies.log import Frame
from fireflies.render.renderer import renderable

_COLUMNS = 100  # to which comments and side lines are wrapped


@click.command()
@click.argument("file")
@click.option("--seat", type=int, help="Show only what this seat could see.  [default: all]")
@click.option("--to", type=click.IntRange(0), metavar="PLY", help="Stop after this ply.")
@click.option(
    "--game", "number", type=click.IntRange(1), help="Only this game of the file, from 1."
)
@click.option("--html", "page", metavar="OUT", help="Write a page that steps through the game.")
@page_options
@click.option("--force", is_flag=True, help="Let --html replace a file.")
def replay(
    file: str,
    seat: int | None,
    to: int | None,
    number: int | None,
    page: str | None,
    language: str,
    home: str | None,
    force: bool,
) -> None:
    """Tell the games in FILE, each with its last board. FILE is in any format; - is standard input.

    Comments, clocks, offers and take-backs are told too. An illegal game is told up to its fault.
    A board of Hive is followed by its position line, which other commands take.
    """
    if page and to is not None:
        raise click.UsageError("--html steps through the whole game, so it takes no --to")
    if not page and (language != "en" or home is not None):
        raise click.UsageError("--language and --home are for the page, so they need --html")
    status = 0
    several = f"a page shows one game: choose one of {file} with --game"
    records = [select_game(file, number, several)] if page else select_games(file, number)
    for index, record in enumerate(records):
        if isinstance(record, RecordError):
            echo_error(record)
            status = EXIT_BAD_INPUT
            continue
        sight = Sight(record.game, ALL if seat is None else seat)
        if page:
            html = render.html(record, seat=sight.seat, language=language, home=home)
            write_output(html, page, force)
        else:
            if to is not None and to > len(record.plies) and record.report.ok:
                echo(f"game {record.number} has only {len(record.plies)} plies", err=True)
            if index:
                echo()
            echo("\n".join(_narrate(record, sight, to)))
        status = max(status, 0 if record.report.ok else EXIT_FINDINGS)
    sys.exit(status)


def _narrate(record: Record, sight: Sight, last_ply: int | None) -> Iterator[str]:
    """The lines of one game: its players, what happened, the last board, and its audit.

    Comments and findings are free text that may hold a secret, so only a viewer who sees
    everything is shown them.
    """
    timeline = timeline_of(record)
    names = display_names(record.names, record.game.seat_names)
    items = [item for item in timeline.items if not item.unplayed]
    if last_ply is not None and last_ply < len(record.plies):
        ends = {item.number: n for n, item in enumerate(items, 1) if item.ply and not item.undone}
        items = items[: ends.get(last_ply, 0)]
    yield printable(f"{record.file}, game {record.number}: {', '.join(record.names)}")
    if sight.sees_everything:
        yield from _comment(timeline.annotation.comment)
    frames: Sequence[Frame[object]] = ()
    for item in items:
        frames = timeline.frames_of(item, sight)
        if item.ply and not item.undone and sight.sees_everything:
            yield from _annotated_action(item, frames, names)
        elif item.ply:
            yield _action(item, frames, names, frames[-1].action, clock=None)
        elif sentences := _sentences(frames, names):
            yield (INDENT + sentences).rstrip()
    yield from _last_board(frames, sight, names)
    if isinstance(game := record.game, Hive):
        plies = record.plies[:last_ply]
        yield f"position: {game.position(plies[-1].after if plies else game.start())}"
    if frames and frames[-1].clocks:
        yield describe_clocks(frames[-1].clocks, names)
    for label, findings in ("note", record.report.notes), ("finding", record.report.findings):
        for finding in findings:
            if not sight.sees_everything:
                finding = evolve(finding, message="shown only without --seat")
            yield printable(f"{label}: {describe_finding(finding)}")


def _sentences(frames: Sequence[Frame[object]], names: Sequence[str]) -> str:
    return describe_events((event for frame in frames for event in frame.events), names)


def _action(
    item: TimelineItem,
    frames: Sequence[Frame[object]],
    names: Sequence[str],
    text: str | None,
    clock: float | None,
) -> str:
    """An action's line. The mover's time comes from the match's clocks, or else from `clock`."""
    line = action_prefix(None if item.undone else item.number, text) + _sentences(frames, names)
    last = frames[-1]
    if last.clocks and isinstance(last.actor, int):
        clock = last.clocks[last.actor]
    return line.rstrip() if clock is None else f"{line} [{format_time(clock)}]"


def _annotated_action(
    item: TimelineItem, frames: Sequence[Frame[object]], names: Sequence[str]
) -> Iterator[str]:
    """An action's line with its marks, its comments around it, and then its side lines."""
    yield from _comment(item.annotation.comment_before)
    yield _action(item, frames, names, _with_marks(item), item.annotation.clock)
    yield from _comment(item.annotation.comment)
    for line in item.side_lines:
        yield from _wrapped(f"or: {', '.join(_side_line(line))}", INDENT)


def _side_line(line: Line) -> Iterator[str]:
    """A side line's first move and the legal moves after it, each with its marks and comment."""
    for item in line[0], *takewhile(lambda item: not item.unplayed, line[1:]):
        comment = item.annotation.comment
        yield f"{_with_marks(item)} {{{comment}}}" if comment else _with_marks(item)


def _last_board(
    frames: Sequence[Frame[object]], sight: Sight, names: Sequence[str]
) -> Iterator[str]:
    """The board after the last entry, and before it any board that the guide shows."""
    game, guide = sight.game, guide_for(sight.game)
    last = frames[-1].view if frames else sight.view(game.start())
    earlier = [frame.view for frame in frames[:-1] if guide.shows_board_at(frame)]
    for view in [last] if getattr(last, "result", None) else [*earlier, last]:
        yield f"\n{render.text(renderable(game, view), names)}"


def _with_marks(item: TimelineItem) -> str:
    return " ".join([item.text, *item.annotation.marks])


def _comment(text: str) -> Iterator[str]:
    """Every line is set off by a bar, so that none can pass for a move or a finding."""
    for line in text.splitlines():
        yield from _wrapped(line, f"{INDENT}| ")


def _wrapped(line: str, margin: str) -> list[str]:
    return textwrap.wrap(printable(line), _COLUMNS, initial_indent=margin, subsequent_indent=margin)

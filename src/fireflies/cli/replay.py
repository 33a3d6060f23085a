"""`fireflies replay`."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any

import click
from attrs import evolve, frozen

from fireflies import render
from fireflies.cli.output import EXIT_BAD_INPUT, EXIT_FINDINGS, echo, write_output
from fireflies.cli.reports import describe_finding
from fireflies.cli.terminal.guide import guide_for
from fireflies.cli.terminal.narration import (
    describe_clocks,
    describe_events,
    display_names,
    format_time,
)
from fireflies.core.errors import InvalidValue, RecordError, printable
from fireflies.core.sight import ALL, Sight
from fireflies.formats import Node, Record
from fireflies.formats.reading import records_of
from fireflies.log import Frame, Undone
from fireflies.render.renderer import renderable


@frozen
class Entry:
    """The frames of one entry of a match.

    Attributes:
        frames: In order; at least one.
        ply: How many actions are in force after it.
    """

    frames: tuple[Frame[Any], ...]
    ply: int

    @property
    def last(self) -> Frame[Any]:
        """The frame at which play stands afterwards."""
        return self.frames[-1]

    @property
    def is_action(self) -> bool:
        """Whether it is a ply, and not an offer, an undo or an ending."""
        return self.last.trigger is not None

    def heading(self, text: str | None, undone: bool = False) -> str:
        """What stands before its sentences: an action's text, and its number unless `undone`."""
        number = "x" if undone else f"{self.ply}."
        return f"{number:>5} {text or '(hidden)':<15} " if self.is_action else " " * 6


def entries_of(frames: Iterable[Frame[Any]], ply: int = 0) -> Iterator[Entry]:
    """The entries of some frames, which follow so many plies."""
    for (_, is_action), group in groupby(frames, lambda f: (f.n, f.trigger is not None)):
        entry = tuple(group)
        ply += is_action - sum(e.plies for e in entry[0].events if isinstance(e, Undone))
        yield Entry(entry, ply)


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

    Comments, clocks, offers and take-backs are told too. An illegal game is told up to its fault.
    """
    if page and to is not None:
        raise click.UsageError("--html steps through the whole game, so it takes no --to")
    status = 0
    for count, record in enumerate(_chosen(file, number, alone=bool(page))):
        if isinstance(record, RecordError):
            echo(f"fireflies: {record}", err=True)
            status = EXIT_BAD_INPUT
            continue
        sight = Sight(record.game, ALL if seat is None else seat)
        if page:
            write_output(render.html(record, seat=sight.seat), page, force)
        else:
            echo("\n" * bool(count) + "\n".join(_story(record, sight, to)))
        status = max(status, 0 if record.report.ok else EXIT_FINDINGS)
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


def _story(record: Record, sight: Sight, to: int | None) -> Iterator[str]:
    names = display_names(record.names, record.game.seat_names)
    if to is not None and to > len(record.plies) and record.report.ok:
        echo(f"game {record.number} has only {len(record.plies)} plies", err=True)
    entries = list(entries_of(record.frames(sight.seat)))
    # Of the actions that have had a number, the last is in force; the others were taken back.
    last = {entry.ply: at for at, entry in enumerate(entries, 1) if entry.is_action}
    in_force = {ply.number: last[ply.number] for ply in record.plies}
    if to is not None and to < len(record.plies):
        del entries[in_force.get(to, 0) :]
    tree = record.annotated() if sight.sees_everything else None
    nodes = {in_force[node.ply]: node for node in tree.main_line()} if tree else {}
    yield printable(f"{record.file}, game {record.number}: {', '.join(record.names)}")
    yield from _comment(tree.comment if tree else "")
    for at, entry in enumerate(entries, 1):
        yield from _told(entry, in_force.get(entry.ply) != at, nodes.get(at), names)
    yield from _table(entries[-1].frames if entries else (), sight, names)
    for label, findings in ("note: ", record.report.notes), ("finding: ", record.report.findings):
        for finding in findings:
            shown = (
                finding
                if sight.sees_everything
                else evolve(finding, message="shown only without --seat")
            )
            yield printable(label + describe_finding(shown))


def _table(frames: Sequence[Frame[Any]], sight: Sight, names: Sequence[str]) -> Iterator[str]:
    """Where an entry leaves the game, after any table worth a look that it swept away."""
    game = sight.game
    last = frames[-1].view if frames else sight.view(game.start())
    swept = [frame.view for frame in frames[:-1] if guide_for(game).shows_board_at(frame)]
    for view in [last] if getattr(last, "result", None) else [*swept, last]:
        yield f"\n{render.text(renderable(game, view), names)}"
    if frames and frames[-1].clocks:
        yield describe_clocks(frames[-1].clocks, names)


def _told(entry: Entry, undone: bool, node: Node | None, names: Sequence[str]) -> Iterator[str]:
    frame = entry.last
    words = describe_events((event for each in entry.frames for event in each.events), names)
    seconds = node.clock if node else None
    if entry.is_action and frame.clocks and isinstance(frame.actor, int):
        seconds = frame.clocks[frame.actor]
    if seconds is not None:
        words += f" [{format_time(seconds)}]"
    if node:
        yield from _comment(node.comment_before)
    if words or entry.is_action:
        yield (entry.heading(_marked(node) if node else frame.action, undone) + words).rstrip()
    if node:
        yield from _comment(node.comment)
        for first in node.side_lines:
            line = [first, *first.main_line()]
            moves = (f"{_marked(n)} {{{n.comment}}}" if n.comment else _marked(n) for n in line)
            yield from _indented(f"or: {', '.join(moves)}", "      ")


def _marked(node: Node) -> str:
    return " ".join([node.text, *node.marks])


def _comment(text: str) -> Iterator[str]:
    """Every line is set off, so that none can pass for a move or a finding."""
    for line in text.splitlines():
        yield from _indented(line, "      | ")


def _indented(line: str, margin: str) -> list[str]:
    return textwrap.wrap(printable(line), 100, initial_indent=margin, subsequent_indent=margin)

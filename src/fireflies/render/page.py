"""A whole game as one page of HTML."""

import base64
import hashlib
import json
from collections.abc import Iterator
from html import escape
from importlib import resources
from string import Template
from typing import Any, Literal, TypeAlias

from fireflies.core.errors import InvalidValue, printable, quoted
from fireflies.core.game import CHANCE, Result, check_seat
from fireflies.flashlights import Flashlights
from fireflies.formats import Record
from fireflies.hive import Hive
from fireflies.log import Finding, Match, Ply
from fireflies.render.picture import svg

_Source: TypeAlias = Match[Any, Any, Any] | Record
_Seat: TypeAlias = int | Literal["all"] | None

_WITHHELD = "The details are left out, since they may tell of hidden tiles."


def html(
    source: Match[Any, Any, Any] | Record, *, seat: int | Literal["all"] | None = "all"
) -> str:
    """One page that steps through a game. It needs no other file, and is pure ASCII.

    Args:
        source: A match, or a record with its audit. An illegal record is shown up to its fault.
        seat: Whose eyes to see it with: a seat, `None` for a spectator, or `"all"` to show
            every secret. A seat's or spectator's page holds no more in its source than it shows.
    """
    if not isinstance(source, Match | Record):
        raise InvalidValue(f"{quoted(source)} is no Match or Record")
    game = source.game
    if not isinstance(game, Hive | Flashlights):
        raise InvalidValue(f"there are no pictures of {quoted(game.name)}")
    if seat not in ("all", None):
        check_seat(game, seat)
    frank = seat == "all" or isinstance(game, Hive)
    # Frames differ in few lines, so each line is stored once and a frame lists its lines.
    lines: dict[str, int] = {}
    steps = [
        {**told, "frame": [lines.setdefault(line, len(lines)) for line in picture.split("\n")]}
        for told, picture in _steps(source, seat)
    ]
    marks = list(_marks(source, len(steps) - 1, frank))
    data = json.dumps({"steps": steps, "lines": [*lines], "marks": marks}, separators=(",", ":"))
    script = _asset("page.js")
    page = Template(_asset("page.html")).substitute(
        title=_safe(" v ".join(source.names)),
        facts=_safe(" · ".join(_facts(source, seat, frank))),
        style=_asset("page.css"),
        data=data.replace("</", "<\\/").replace("<!", "\\u003c!"),
        script=script,
        digest=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
    return page.encode("ascii", "xmlcharrefreplace").decode()


def _asset(name: str) -> str:
    return resources.files(__package__).joinpath(name).read_text(encoding="utf-8")


def _safe(words: str) -> str:
    return escape(printable(words))


def _steps(source: _Source, seat: _Seat) -> Iterator[tuple[dict[str, Any], str]]:
    """What is told of the start and of each ply, and the picture after it."""
    game, names, plies, result = source.game, source.names, source.plies, source.result
    for number, ply in enumerate((None, *plies)):
        state = ply.after if ply else game.start()
        told = _told(source, ply, seat) if ply else {"says": ["The game begins."]}
        ending = result if number == len(plies) and not game.result(state) else None
        if ending:
            told["says"].append(printable(ending.sentence(names)))
        yield told, svg(_view(source, state, seat, ending), names=names, moves=False)


def _view(source: _Source, state: Any, seat: _Seat, ending: Result | None) -> Any:
    game = source.game
    if seat != "all":
        return game.view(state, seat, ending)
    if isinstance(game, Flashlights):
        return game.open_view(state, ending)
    return game.view(state, None, ending)


def _told(source: _Source, ply: Ply[Any, Any], seat: _Seat) -> dict[str, Any]:
    game, action = source.game, ply.text
    events = game.events(ply.before, ply.action)
    if seat != "all":
        events = tuple(event.seen_by(seat) for event in events)
        if game.private_to(ply.before, ply.action) not in (None, seat):
            action = ""
    says = [printable(event.sentence(source.names)) for event in events]
    return {"says": says, "action": action, "chance": ply.actor is CHANCE}


def _marks(source: _Source, last: int, frank: bool) -> Iterator[dict[str, Any]]:
    """Each finding and note, at its ply or else at the last that replayed."""
    if isinstance(source, Record):
        findings, notes = source.report.findings, source.report.notes
    else:
        findings, notes = (), source.notes
    for kind, found in ("finding", findings), ("note", notes):
        for each in found:
            step = last if each.ply is None else min(each.ply, last)
            yield {"kind": kind, "step": step, "says": _finding(kind, each, frank)}


def _finding(kind: str, finding: Finding, frank: bool) -> str:
    place = f" at ply {finding.ply}" if finding.ply else ""
    place += f", line {finding.line}" if finding.line else ""
    cause = f"{finding.message} ({finding.clause})" if frank else _WITHHELD
    return printable(f"{kind.title()}{place}: {cause}")


def _facts(source: _Source, seat: _Seat, frank: bool) -> Iterator[str]:
    game = source.game
    if isinstance(game, Hive):
        yield f"Hive, {game.type}"
    else:
        yield "Flashlights & Fireflies"
        eyes = source.names[seat] if isinstance(seat, int) else "a spectator"
        yield "every tile shown" if seat == "all" else f"as {eyes} saw it"
    if frank:  # metadata is free text, and may hold a seed
        yield from (v for key in ("event", "date") if isinstance(v := source.meta.get(key), str))
    if isinstance(source, Record):
        report = source.report
        unchecked = f" (not checked: {', '.join(report.unchecked)})" if report.unchecked else ""
        yield f"audit: {report.verdict}{unchecked}"

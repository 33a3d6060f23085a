"""The parts of an audit's report in words, as several commands print them."""

from collections.abc import Sequence

from fireflies.core.errors import listed
from fireflies.log import Finding, Report


def describe_players(report: Report, seat_names: Sequence[str]) -> str:
    """The players and the date, as far as they are known."""
    players = " v ".join(_player_names(report, seat_names)) if any(report.players) else ""
    return ", ".join(filter(None, (players, report.date)))


def describe_outcome(report: Report, seat_names: Sequence[str]) -> str:
    """Who won and how; empty if the game has not ended."""
    if report.winners is None:
        return ""
    if not report.winners:
        return "abandoned" if report.ending == "abandonment" else f"drawn ({report.ending})"
    names = _player_names(report, seat_names)
    return f"won by {listed([names[seat] for seat in report.winners])} ({report.ending})"


def describe_finding(finding: Finding) -> str:
    """A finding or a note, with its place and its clause."""
    places = {"line": finding.line, "ply": finding.ply}
    place = ", ".join(f"{unit} {number}" for unit, number in places.items() if number)
    cause = f"{finding.message} ({finding.clause})"
    return f"{place}: {cause}" if place else cause


def _player_names(report: Report, seat_names: Sequence[str]) -> list[str]:
    return [player or seat for player, seat in zip(report.players, seat_names, strict=True)]

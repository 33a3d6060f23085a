"""`fireflies audit`: check that each game was legal, and that its record is sound."""

import json
import sys
from collections import Counter

import click

from fireflies.cli.options import worker_options
from fireflies.cli.output import EXIT_BAD_INPUT, EXIT_FINDINGS, echo, echo_error, plural
from fireflies.cli.progress import process_files
from fireflies.cli.reports import describe_finding, describe_outcome, describe_players
from fireflies.core.errors import listed, printable
from fireflies.formats.auditing import audit_files
from fireflies.formats.transcript import WINNERS
from fireflies.log import Report, Verdict
from fireflies.log.witness import Witness, read_witness

_NOT_AUDITED = (Verdict.UNSUPPORTED, Verdict.UNREADABLE)


@click.command()
@click.argument("paths", nargs=-1, required=True, metavar="PATH...")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each game.")
@click.option("--head", metavar="HASH", help="The log's last hash, as you kept it.")
@click.option(
    "--witness",
    "witnesses",
    metavar="FILE",
    multiple=True,
    help="What one seat kept, as JSON, to hold against the log.",
)
@click.option(
    "--strict", is_flag=True, help="Make findings of what was forgiven or could not be checked."
)
@click.option("-q", "--quiet", is_flag=True, help="Print only the games that have findings.")
@worker_options
def audit(
    paths: tuple[str, ...],
    as_json: bool,
    head: str | None,
    witnesses: tuple[str, ...],
    strict: bool,
    quiet: bool,
    jobs: int | None,
    scheduler: str | None,
) -> None:
    """Check games against the rules, and say which rule broke where.

    A PATH is a log, a file of game strings, PGN or SGF, a zip archive, a folder, or - for
    standard input. Formats are told by content.
    """
    totals = _Totals()
    if len(witnesses) > 1:  # or the last would silently stand for all
        raise click.UsageError("give one --witness, and run the audit again for each of the others")
    kept = read_witness(witnesses[0]) if witnesses else None
    with process_files(
        paths,
        lambda files, executor, min_tasks: audit_files(
            files, head, strict, executor, min_tasks, kept
        ),
        jobs,
        scheduler,
    ) as reports:
        for report in reports:
            if not (quiet and report.ok):
                echo(json.dumps(report.to_json()) if as_json else _describe(report))
            totals.add(report)
    if not as_json or sys.stderr.isatty():
        if totals.findings or not quiet:
            echo(err=as_json)
        echo(totals.summary(), err=as_json)
        if kept:
            echo(_describe_witness(kept), err=as_json)
    if error := totals.error():
        echo_error(error)
        sys.exit(EXIT_BAD_INPUT)
    sys.exit(EXIT_FINDINGS if totals.findings else 0)


def _describe(report: Report) -> str:
    facts = [str(report.verdict)]
    if report.status:
        facts += [plural(report.plies, "ply", "plies"), report.status]
    lines = [f"{report.file}, game {report.game}: {', '.join(facts)}"]
    seats = [f"seat {seat}" for seat in range(len(report.players))]
    players, outcome = describe_players(report, seats), describe_outcome(report, seats)
    # With no players to name, a status such as WhiteWins has already given the outcome.
    if players or (outcome and report.status not in WINNERS):
        lines.append(f"  {': '.join(filter(None, (players, outcome)))}")
    for seat, key in enumerate(report.signers):
        lines.append(f"  seat {seat} " + (f"has the key {key}" if key else "has no key"))
    lines += [f"  {describe_finding(finding)}" for finding in report.findings]
    lines += [f"  note: {describe_finding(note)}" for note in report.notes]
    if report.unchecked:
        lines.append(f"  unchecked: {', '.join(report.unchecked)}")
    return "\n".join(map(printable, lines))


def _describe_witness(witness: Witness) -> str:
    """What a witness holds, so that an empty one is not taken for a check."""
    held = {
        "the commitment": witness.commitment,
        "its nonce": witness.nonce is not None,
        "its key": witness.signer,
        plural(len(witness.receipts), "receipt"): witness.receipts,
        f"a feed of {plural(len(witness.feed), 'entry', 'entries')}": witness.feed,
    }
    kept = [what for what, is_held in held.items() if is_held]
    return f"witness: seat {witness.seat} kept {listed(kept or ['nothing'])}"


class _Totals:
    """Counts reports without keeping them, so that a folder of any size fits in memory.

    Attributes:
        findings: For each clause, how many games have a finding that cites it.
    """

    def __init__(self) -> None:
        self.findings = Counter[str]()
        self._notes = Counter[str]()
        self._unchecked = Counter[str]()
        self._verdicts = Counter[Verdict]()
        self._first_unaudited: Report | None = None

    def add(self, report: Report) -> None:
        """Count one game's report."""
        self._verdicts[report.verdict] += 1
        self.findings.update({finding.clause for finding in report.findings})
        self._notes.update({note.clause for note in report.notes})
        self._unchecked.update(report.unchecked)
        if report.verdict in _NOT_AUDITED and self._first_unaudited is None:
            self._first_unaudited = report

    def summary(self) -> str:
        """How many games have each verdict, finding and note, the commonest clause first."""
        verdicts = ", ".join(f"{self._verdicts[v]} {v}" for v in Verdict if self._verdicts[v])
        lines = [f"{plural(self._verdicts.total(), 'game')}: {verdicts}"]
        counted = {"findings": self.findings, "notes": self._notes, "unchecked": self._unchecked}
        for title, counts in counted.items():
            if ranked := sorted(counts.items(), key=lambda item: (-item[1], item[0])):
                lines.append(f"{title}: {', '.join(f'{what} in {n}' for what, n in ranked)}")
        return "\n".join(lines)

    def error(self) -> str | None:
        """Why the first game that could not be audited could not; `None` if all could."""
        if (report := self._first_unaudited) is None:
            return None
        cause = report.findings[0]
        place = f"{report.file}, line {cause.line}" if cause.line else report.file
        more = sum(self._verdicts[verdict] for verdict in _NOT_AUDITED) - 1
        others = f" (and {more} more could not be audited)" if more else ""
        return printable(f"{place}: {cause.message}{others}")

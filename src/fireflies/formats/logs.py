"""Our own log, as one format among the others. `fireflies.log` does the reading."""

from functools import partial

from attrs import evolve

from fireflies.core.game import AnyGame
from fireflies.core.registry import implementation_for
from fireflies.formats.record import AuditedGame, Record, RecordDetails
from fireflies.formats.timeline import Refused, is_only_annotation
from fireflies.log import Report, Verdict
from fireflies.log.audit import Replay
from fireflies.log.canonical import Entry
from fireflies.log.format import read_header
from fireflies.log.storage.reader import ParsedLog, parse_log
from fireflies.log.witness import Witness

SIGNATURE = r'\{\s*+"[^"\n]*+"\s*+:'
"""How a line of a log begins."""


def audit(
    text: str, file: str, path: str | None, head: str | None, witness: Witness | None
) -> AuditedGame | Report:
    """Replay a log. If not even its header is sound, there is only a report."""
    entries = parse_log(text)
    replay = Replay(entries, head=head, witness=witness, path=path)
    report, end = replay.report(file), replay.snapshot
    if not end:
        return report
    header, game = end.header, end.header.game
    details = implementation_for(RecordDetails, game)(game)
    if report.verdict is Verdict.ILLEGAL:
        line, _ = next(iter(entries))
        notes = details.notes_on_illegal_log(line, partial(_is_legal_with, entries, game))
        report = evolve(report, notes=(*report.notes, *notes))

    def record() -> Record:
        refused = None
        if replay.refused:
            move, refusal = replay.refused
            action = details.attempted_action(end.state, move)
            refused = Refused(end.ply_count + 1, move, action, refusal)
        return Record(
            format="log",
            game=game,
            players=header.players,
            meta=header.meta,
            stated_result=details.stated_result(end.result),
            result=end.result,
            plies=end.plies(),
            report=report,
            refused=refused,
            log=text,
            path=path,
            extras=_extras(replay),
        )

    return AuditedGame(report, record)


def listed_actions(text: str) -> tuple[AnyGame, list[str]] | None:
    """A log's game and the text of its actions, unchecked. It may raise a `RecordError`.

    It gives `None` where only a replay can tell them: if the log is damaged, or has an undo.
    """
    log = parse_log(text)
    entries = iter(log)
    if not (first := next(entries, None)):
        return None
    line, header = first
    actions = []
    for _, entry in entries:
        if isinstance(action := entry.get("action"), str):
            actions.append(action)
        elif "action" in entry or "undo" in entry:
            return None
    return None if log.broken else (read_header(header, line, None).game, actions)


def _extras(replay: Replay) -> tuple[str, ...]:
    """What this log holds that no other format can."""
    kinds = {change.kind for change in replay.changes}
    holds = {
        "the hash chain": replay.hashed,
        "the signatures": bool(replay.header and replay.header.signers),
        "undone moves": "undo" in kinds,
        "offers": "offer" in kinds,
        "the time control": bool(replay.header and replay.header.clock),
        "the entries' metadata": any(
            change.meta and not (change.kind == "action" and is_only_annotation(change.meta))
            for change in replay.changes
        ),
    }
    return tuple(what for what, held in holds.items() if held)


def _is_legal_with(entries: ParsedLog, game: AnyGame, options: dict[str, object]) -> bool:
    """Whether the log's actions replay under other options, whatever vouches for them."""
    ignored = "hash", "events", "meta", "signers", "signature"

    def edit(number: int, entry: Entry) -> Entry:
        kept = {key: value for key, value in entry.items() if key not in ignored}
        return kept if number else {**kept, "options": {**game.options, **options}}

    return Replay(entries.edited(edit)).report("").ok

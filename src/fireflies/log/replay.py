"""Runs a log through the rules. Loading and auditing are this one pass."""

# Compiled by mypyc.

from collections.abc import Iterator
from itertools import pairwise
from typing import TypeAlias

from fireflies.core.errors import (
    IllegalAction,
    InvalidValue,
    NotationError,
    RecordError,
    UnreadableRecord,
)
from fireflies.core.game import AnyGame
from fireflies.log.canonical import Entry, chained, same
from fireflies.log.dice import HEX, Dice
from fireflies.log.entries import EntryReader, Fault
from fireflies.log.header import Header, check_version, read_header
from fireflies.log.report import Finding, Report, Verdict
from fireflies.log.scan import Scan
from fireflies.log.standing import Change, Standing

UNHASHED = "log without hashes"  # a header's "converted_from", when that is what it was made of

_Hashed: TypeAlias = tuple[int, Entry, str, str]  # a line's number, entry, due hash and text
_AHEAD = 2**15  # characters


def _with_hashes(scan: Scan) -> Iterator[_Hashed]:
    """Each entry with the hash that it should have. Hashing many in a row takes half the time."""
    head, size, batch = "", 0, []
    for line, entry in scan:
        head, text = chained(head, entry)
        batch.append((line, entry, head, text))
        size += len(text)
        if size > _AHEAD:
            yield from batch
            size, batch = 0, []
    yield from batch


def _without_hashes(scan: Scan) -> Iterator[_Hashed]:
    """No generator expression: compiled, that would read all of a heavy log at once."""
    for line, entry in scan:
        yield line, entry, "", ""


class Replay:
    """A log, replayed up to its first bad line.

    Attributes:
        scan: The lines as they were read.
        header: The header; `None` if even that is bad.
        standing: The match after the last good entry; `None` if there is no header.
        changes: What each good entry did.
        hashed: Whether the log has hashes.
        lines: If it has, its good lines, as we would write them.
        head: Its last good hash.
        dice: The dice, if the log reveals them or the caller has them.
        other_dice: Whether the caller had only dice that are not this log's.
        refused: The text of the illegal action that stopped it, if one did, with the refusal.
    """

    def __init__(
        self,
        scan: Scan,
        *,
        head: str | None = None,
        game: AnyGame | None = None,
        dice: tuple[Dice, ...] = (),
    ) -> None:
        self.scan = scan
        self.header: Header | None = None
        self.standing: Standing | None = None
        self.changes: list[Change] = []
        self.hashed = scan.hashed
        self.lines: list[str] = []
        self.head = ""
        self.dice: Dice | None = None
        self.other_dice = False
        self.refused: tuple[str, IllegalAction] | None = None
        self._reader: EntryReader | None = None
        self._notes = [*scan.notes]
        self._fault: tuple[Verdict, Finding] | None = None
        self._line = 1
        self._at_an_action = False
        try:
            self._run(game, dice)
            if head is not None:
                self._check_head(head.strip().lower())
        except Fault as fault:
            finding = Finding(self._ply_at_fault(), self._line, fault.clause, fault.message)
            self._fault = fault.verdict, finding
        except RecordError as error:
            report = Report._of_error("", 1, error)
            self._fault = report.verdict, report.findings[0]

    @property
    def sound(self) -> bool:
        """Whether no line is bad."""
        return self._fault is None

    def played(self) -> list[Change]:
        """The changes of the actions that are in force, first to last."""
        return self.standing.in_force(self.changes) if self.standing else []

    def report(self, file: str) -> Report:
        """The audit of the log."""
        verdict, findings = (self._fault[0], self._fault[1:]) if self._fault else (Verdict.OK, ())
        if not (self.standing and self._reader):
            return Report(file, 1, verdict, findings=findings, notes=tuple(self._notes))
        header, result, torn = self.standing.header, self.standing.result, self.scan.torn
        lacks = {
            "chain": not self.hashed,
            "events": self._reader.lacks_events,
            "dice": header.game.has_chance and not self.dice,
        }
        return Report(
            file,
            1,
            verdict,
            self.standing.ply_count,
            header.game.status(self.standing.state),
            findings,
            (*self._notes, *([torn] if torn else [])),
            tuple(what for what, lacking in lacks.items() if lacking),
            players=header.players,
            date=date if isinstance(date := header.meta.get("date"), str) else None,
            ending=result.reason if result else None,
            winners=result.winners if result else None,
        )

    def _run(self, game: AnyGame | None, dice: tuple[Dice, ...]) -> None:
        if refusal := self.scan.refusal:
            raise UnreadableRecord(refusal.message, refusal.line)
        entries = _with_hashes(self.scan) if self.hashed else _without_hashes(self.scan)
        if (first := next(entries, None)) is None:
            raise UnreadableRecord("there is no header: the log is empty")
        now, reader = self._begin(first, game, dice)
        for self._line, entry, head, text in entries:
            self._at_an_action = "action" in entry
            if head and entry.get("hash") != head:
                raise self._broken_link(entry)
            try:
                change = reader.read(now, entry, text)
            except Fault as fault:
                if fault.refusal and self._at_an_action:
                    self.refused = entry["action"], fault.refusal
                raise
            except (InvalidValue, NotationError) as error:
                raise Fault("format", str(error), Verdict.UNREADABLE) from None
            if change.kind == "undo":
                self._note_undo(now, change)
            self.changes.append(change)
            self.lines.append(text)
            self.standing = now = change.after
            self.head = head
        self._at_an_action = False
        if broken := self.scan.broken:
            self._line = broken.line or self._line
            verdict = Verdict.TAMPERED if self.scan.hashed else Verdict.UNREADABLE
            raise Fault(broken.clause, broken.message, verdict)

    def _begin(
        self, first: _Hashed, game: AnyGame | None, dice: tuple[Dice, ...]
    ) -> tuple[Standing, EntryReader]:
        line, entry, head, text = first
        self._line = line
        check_version(entry, line)
        if head and entry.get("hash") != head:
            raise self._broken_link(entry)
        header = self.header = read_header(entry, line, game)
        # The secret comes last, but is needed first, to place a chosen die at its own line.
        secret = self.scan.secret
        stated = [Dice(secret)] if isinstance(secret, str) and HEX.fullmatch(secret) else []
        self.dice = next((d for d in (*stated, *dice) if d.commitment == header.commitment), None)
        self.other_dice = bool(dice) and not self.dice
        if header.meta.get("converted_from") == UNHASHED:
            made = f"made from a {UNHASHED}: the chain shows only what was changed after that"
            self._notes.append(Finding(None, line, "chain", made))
        self.head, self.lines, self.standing = head, [text], Standing.start(header)
        self._reader = EntryReader(header, self.dice)
        return self.standing, self._reader

    def _ply_at_fault(self) -> int | None:
        return self.standing.ply_count + 1 if self._at_an_action and self.standing else None

    def _broken_link(self, entry: Entry) -> Fault:
        if "hash" not in entry:
            self._at_an_action = False
            return Fault("chain", "this line has no hash, though others have")
        n = self.standing.n + 1 if self.standing else None
        due = f"entry {n}" if n else "the header"
        why = "this line was changed" if same(entry.get("n"), n) else f"{due} should be here"
        return Fault("chain", f"the hash does not fit: {why}")

    def _check_head(self, head: str) -> None:
        if head == self.head:
            return
        for (_, entry), (line, _) in pairwise(self.scan):
            if entry.get("hash") == head:
                self._line = line
                raise Fault("chain", "the log goes on after the hash that was kept")
        self._line += 1
        raise Fault("chain", "no line has the hash that was kept: the log was cut or rewritten")

    def _note_undo(self, before: Standing, undo: Change) -> None:
        """Note each way in which an undo could have been used to change the outcome."""
        assert undo.keys
        header, notes = before.header, []
        if undo.keys["forced"]:
            plies = undo.keys["undo"]
            notes.append(f"a forced undo took back {plies} plies, past a die or a turned tile")
        elif header.version == 1 and header.commitment:
            notes.append(
                "in a log of format 1 an undo changes the dice that follow, "
                "so the host could have steered them"
            )
        if result := before.result:
            ended = result.sentence(header.game.seat_names)
            notes.append(f"an undo took back the end of a finished game: {ended[:-1]}")
        ply = undo.after.ply_count + 1
        self._notes += [Finding(ply, self._line, "undo", note) for note in notes]

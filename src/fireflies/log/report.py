"""What an audit says of one game."""

from enum import StrEnum
from typing import Any, Self

from attrs import asdict, evolve, field, frozen

from fireflies.core.errors import FailedAudit, RecordError, UnreadableRecord, UnsupportedRecord


class Verdict(StrEnum):
    """An audit's word for a game."""

    OK = "ok"
    ILLEGAL = "illegal"
    TAMPERED = "tampered"
    UNSUPPORTED = "unsupported"
    UNREADABLE = "unreadable"


@frozen
class Finding:
    """One thing that is wrong with a record or, as a note, that was forgiven.

    Attributes:
        ply: The ply at fault, from 1, if it is a ply's fault.
        line: The line of the file, from 1, if there is one.
        clause: The clause that was broken; or `chain`, `events`, `dice`, `result`, `undo`,
            `clock`, `offer`, `signature`, `witness` or `format`, for what is no rule of the game.
        message: The cause, in words.
    """

    ply: int | None
    line: int | None
    clause: str
    message: str


_UNCHECKED = {
    "chain": "the log has no hashes, so an edit would not show",
    "events": "the log does not record every action's events",
    "dice": "the dice cannot be checked: they were rolled outside, or their secret is not revealed",
    "signatures": (
        "the signatures cannot be checked: that needs the extra fireflies[signing], and the "
        "secret of any committed dice"
    ),
    "receipts": "the witness's receipts cannot be checked before the dice's secret is revealed",
}


@frozen
class Report:
    """The audit of one game.

    Attributes:
        file: Where the game was read from.
        game: Its number within the file, from 1.
        verdict: `ok`, `illegal` (a rule was broken), `tampered` (chain, events, dice, result,
            signatures or witness disagree), `unsupported` or `unreadable`.
        plies: How many actions replayed.
        status: The board's status after them; `None` if no game could be started.
        findings: What is wrong. An audit stops at the first bad line.
        notes: What was forgiven.
        unchecked: Which of `chain`, `events`, `dice`, `signatures` and a witness's `receipts`
            there was no means to check.
        players: A name or `None` for each seat; empty if no game could be started.
        date: When it was played, as the record spells it.
        ending: How it ended, on the board or off it, such as `"queen surrounded"` or
            `"agreement"`; `None` if it has not.
        winners: The winning seats: none for a draw, and `None` if it has not ended.
        signers: Each seat's public key or `None`, to hold against the keys that the players
            published; empty if no seat signs.

    The last five describe the game and not its audit, so they do not count in `==`.
    """

    file: str
    game: int
    verdict: Verdict
    plies: int = 0
    status: str | None = None
    findings: tuple[Finding, ...] = ()
    notes: tuple[Finding, ...] = ()
    unchecked: tuple[str, ...] = ()
    players: tuple[str | None, ...] = field(default=(), eq=False)
    date: str | None = field(default=None, eq=False)
    ending: str | None = field(default=None, eq=False)
    winners: tuple[int, ...] | None = field(default=None, eq=False)
    signers: tuple[str | None, ...] = field(default=(), eq=False)

    @classmethod
    def _of_error(cls, file: str, game: int, error: RecordError) -> Self:
        """The report on a game that could not be read."""
        verdict = (
            Verdict.UNSUPPORTED if isinstance(error, UnsupportedRecord) else Verdict.UNREADABLE
        )
        finding = Finding(None, error.line, "format", error.message)
        return cls(file, game, verdict, findings=(finding,))

    @property
    def ok(self) -> bool:
        """Whether there are no findings. See `unchecked` for how much that says."""
        return self.verdict is Verdict.OK

    def strict(self) -> Self:
        """The report with findings made of all that was forgiven or could not be checked."""
        extra = (*self.notes, *(Finding(None, None, w, _UNCHECKED[w]) for w in self.unchecked))
        verdict = self.verdict
        if extra and self.ok:
            broke_a_rule = any(not finding.clause.islower() for finding in extra)
            verdict = Verdict.ILLEGAL if broke_a_rule else Verdict.TAMPERED
        return evolve(self, verdict=verdict, findings=self.findings + extra, notes=())

    def to_json(self) -> dict[str, Any]:
        """The object that `fireflies audit --json` prints."""
        return {
            **asdict(self, recurse=False),
            "verdict": self.verdict.value,
            "findings": [asdict(finding) for finding in self.findings],
            "notes": [asdict(note) for note in self.notes],
            "unchecked": list(self.unchecked),
            "players": list(self.players),
            "winners": None if self.winners is None else list(self.winners),
            "signers": list(self.signers),
        }

    def _raise_if_bad(self) -> None:
        """Raise the first finding, for callers that need a sound record."""
        if self.findings:
            first = self.findings[0]
            kind = {Verdict.UNSUPPORTED: UnsupportedRecord, Verdict.UNREADABLE: UnreadableRecord}
            cited = "" if first.clause.islower() else f" ({first.clause})"
            error = kind.get(self.verdict, FailedAudit)
            raise error(first.message + cited, first.line, self.file or None)

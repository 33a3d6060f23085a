"""Replays a log through the rules, and checks every entry. Loading a log is this same audit."""

from collections.abc import Callable
from contextlib import suppress
from itertools import pairwise
from pathlib import Path

from fireflies.core.compat import records_real_table
from fireflies.core.errors import (
    IllegalAction,
    InvalidValue,
    NotationError,
    RecordError,
    UnreadableRecord,
    quoted,
)
from fireflies.core.game import CHANCE, Actor, AnyGame, as_seat
from fireflies.log import rules, signatures
from fireflies.log.canonical import Entry, first_broken_link, meta_text, same
from fireflies.log.dice import HEX, Dice
from fireflies.log.format import (
    COMMON_KEYS,
    CONVERTED_FROM_UNHASHED,
    TIME_KEYS,
    check_version,
    entry_keys,
    events_json,
    read_header,
    read_time_of,
)
from fireflies.log.receipts import has_receipts, receipt_of
from fireflies.log.report import Finding, Report, Verdict
from fireflies.log.state import Change, Header, Snapshot
from fireflies.log.storage.files import PathLike
from fireflies.log.storage.logfile import read_secrets
from fireflies.log.storage.reader import ParsedLog
from fireflies.log.witness import Witness, differences


class _BadEntry(Exception):
    """What is wrong with an entry, with the rules' `refusal` of it if that is the cause."""

    def __init__(
        self,
        clause: str,
        message: str,
        verdict: Verdict = Verdict.TAMPERED,
        refusal: IllegalAction | None = None,
    ) -> None:
        super().__init__(clause, message, verdict)
        self.clause = clause
        self.message = message
        self.verdict = verdict
        self.refusal = refusal


class Replay:
    """A log, replayed up to its first bad line. A bad log raises nothing: see `report`.

    A crash may cut a log between entries that were written together, as after the last `accept`.
    What must follow is then worked out, so that an audit tells of the same match as a load.

    Args:
        log: What to replay.
        head: The last hash, as someone kept it. The log must end there.
        witness: What a seat kept. The log must agree with it.
        game: The log's game, if it or its rule set is not installed.
        dice: Dice that may be the log's. If one is, each draw is checked against it.
        path: The log's file. A secret beside it serves only to work out what must follow.

    Attributes:
        log: The lines as they were parsed.
        header: The header; `None` if even that is bad.
        recorded: What each good entry did.
        changes: Those, and what must follow them.
        snapshot: The match after all the changes; `None` if there is no header.
        hashed: Whether the log has hashes.
        head: Its last good hash, if it has.
        dice: The dice, if the log reveals them or they were given.
        other_dice: Whether dice were given, but none that are this log's.
        refused: The text of the illegal action that stopped it, if one did, with the refusal.
    """

    def __init__(
        self,
        log: ParsedLog,
        *,
        head: str | None = None,
        witness: Witness | None = None,
        game: AnyGame | None = None,
        dice: tuple[Dice, ...] = (),
        path: PathLike | None = None,
    ) -> None:
        self.log = log
        self.header: Header | None = None
        self.recorded: list[Change] = []
        self.snapshot: Snapshot | None = None
        self.hashed = log.hashed
        self.head = ""
        self.dice: Dice | None = None
        self.other_dice = False
        self.refused: tuple[str, IllegalAction] | None = None
        self._verdict = Verdict.OK
        self._findings: tuple[Finding, ...] = ()
        self._notes = list(log.notes)
        self._lacks_events = False
        self._has_receipts_to_check = bool(witness and witness.receipts)
        self._line = 1  # the one being checked
        self._at_action = False  # whether that line holds an action
        due: list[Change] = []
        try:
            snapshot = self._replay(game, dice)
            if head is not None:
                self._check_head(head.strip().lower())
            if snapshot.header.signers or self._has_receipts_to_check:
                self._check_secret_is_out(snapshot)
        except _BadEntry as bad:
            ply = self.snapshot.ply_count + 1 if self.snapshot and self._at_action else None
            self._verdict = bad.verdict
            self._findings = (Finding(ply, self._line, bad.clause, bad.message),)
        except RecordError as error:
            report = Report._of_error("", 1, error)
            self._verdict, self._findings = report.verdict, report.findings
        else:
            if due := rules.due_changes(snapshot, self._dice_to_go_on(snapshot.header, path)):
                self.snapshot = due[-1].after
        self.changes = self.recorded + due
        if witness and self.header:
            self._hold_against(witness, self.header)

    def in_force(self) -> list[Change]:
        """The changes of the actions that were not taken back, first to last."""
        return self.snapshot.in_force(self.changes) if self.snapshot else []

    def report(self, file: str) -> Report:
        """The audit of the log."""
        if not (snapshot := self.snapshot):
            return Report(file, 1, self._verdict, findings=self._findings, notes=tuple(self._notes))
        header, result, torn = snapshot.header, snapshot.result, self.log.torn
        lacks_secret = bool(header.commitment) and not self.dice
        unchecked = {
            "chain": not self.hashed,
            "events": self._lacks_events,
            "dice": header.game.has_chance and not self.dice,
            "signatures": header.signers and (lacks_secret or not signatures.can_check()),
            "receipts": self._has_receipts_to_check and lacks_secret,
        }
        return Report(
            file,
            1,
            self._verdict,
            plies=snapshot.ply_count,
            status=header.game.status(snapshot.state),
            findings=self._findings,
            notes=(*self._notes, torn) if torn else tuple(self._notes),
            unchecked=tuple(what for what, is_unchecked in unchecked.items() if is_unchecked),
            players=header.players,
            date=date if isinstance(date := header.meta.get("date"), str) else None,
            ending=result.reason if result else None,
            winners=tuple(result.winners) if result else None,
            signers=header.signers,
        )

    def _replay(self, game: AnyGame | None, dice: tuple[Dice, ...]) -> Snapshot:
        """Check the chain, then each line up to any break in it. Gives the match after the last."""
        if fatal := self.log.fatal:
            raise UnreadableRecord(fatal.message, fatal.line)
        broken_link = first_broken_link(self.log) if self.hashed else None
        entries = iter(self.log)
        if (first := next(entries, None)) is None:
            raise UnreadableRecord("there is no header: the log is empty")
        self._line, entry = first
        check_version(entry, self._line)  # before its hash, which a later format may make otherwise
        if broken_link == 0:
            raise self._broken_link(entry, None)
        self.snapshot = snapshot = Snapshot.start(self._read_header(entry, game, dice))
        self.head = entry.get("hash", "")
        checker = self._checker(snapshot.header)
        for n, (self._line, entry) in enumerate(entries, 1):
            self._at_action = "action" in entry
            if n == broken_link:
                raise self._broken_link(entry, n)
            try:
                change = checker.check(snapshot, entry)
            except _BadEntry as bad:
                if bad.refusal and self._at_action:
                    self.refused = entry["action"], bad.refusal
                raise
            except (InvalidValue, NotationError) as error:
                raise _BadEntry("format", str(error), Verdict.UNREADABLE) from None
            if change.kind == "undo" and not records_real_table(snapshot.game):
                self._note_undo(snapshot, change)
            elif change.kind == "action" and "events" not in entry:
                self._lacks_events = True
            self.recorded.append(change)
            self.snapshot = snapshot = change.after
            self.head = entry.get("hash", "")
        self._at_action = False
        if broken := self.log.broken:
            self._line = broken.line or self._line
            verdict = Verdict.TAMPERED if self.log.hashed else Verdict.UNREADABLE
            raise _BadEntry(broken.clause, broken.message, verdict)
        return snapshot

    def _read_header(self, entry: Entry, game: AnyGame | None, dice: tuple[Dice, ...]) -> Header:
        header = self.header = read_header(entry, self._line, game)
        # The secret comes last, but is needed first, to place a chosen die at its own line.
        secret = self.log.secret
        revealed = (Dice(secret),) if isinstance(secret, str) and HEX.fullmatch(secret) else ()
        self.dice = _committed_to(header, revealed + dice)
        self.other_dice = bool(dice) and not self.dice
        if header.meta.get("converted_from") == CONVERTED_FROM_UNHASHED:
            note = (
                "made from a log without hashes: the chain shows only what was changed after that"
            )
            self._notes.append(Finding(None, self._line, "chain", note))
        return header

    def _checker(self, header: Header) -> "_EntryChecker":
        """What checks the entries. A host may not escape its signers by leaving something out."""
        if not header.signers:
            return _EntryChecker(header, self.dice)
        if not self.hashed:
            raise _BadEntry("signature", "the log has signers, but no hashes for them to sign")
        if not has_receipts(header):
            raise _BadEntry("signature", "the log has signers, but its header commits to no dice")
        return _SignedEntryChecker(header, self.dice, self.head, self._note_unsigned)

    def _broken_link(self, entry: Entry, n: int | None) -> _BadEntry:
        """Why the hash does not fit where entry `n`, or else the header, should be."""
        if "hash" not in entry:
            self._at_action = False
            return _BadEntry("chain", "this line has no hash, though others have")
        due = f"entry {n}" if n else "the header"
        why = "this line was changed" if same(entry.get("n"), n) else f"{due} should be here"
        return _BadEntry("chain", f"the hash does not fit: {why}")

    def _check_head(self, head: str) -> None:
        if head == self.head:
            return
        for (_, entry), (line, _) in pairwise(self.log):
            if entry.get("hash") == head:
                self._line = line
                raise _BadEntry("chain", "the log goes on after the hash that was kept")
        self._line += 1
        raise _BadEntry("chain", "no line has the hash that was kept: the log was cut or rewritten")

    def _check_secret_is_out(self, last: Snapshot) -> None:
        """Refuse an ended match whose receipts, and so whose signatures, could never be checked."""
        if last.header.commitment and not self.dice:
            due = rules.due_changes(last, None)  # a draw that all have accepted is an ending too
            if (due[-1].after if due else last).result:
                self._line += 1
                raise _BadEntry(
                    "dice",
                    "the match has ended without the dice's secret, "
                    "so no receipt or signature can be checked",
                )

    def _hold_against(self, witness: Witness, header: Header) -> None:
        """Make a finding of the first difference, unless tampering has shown by that line."""
        with suppress(RecordError):  # a limit far into the log, which is a finding already
            found = next(differences(witness, self.log, header, self.recorded, self.dice), None)
            if found is None:
                return
            if self._verdict is not Verdict.TAMPERED or (found.line or 0) < self._line:
                self._verdict, self._findings = Verdict.TAMPERED, (found,)

    def _dice_to_go_on(self, header: Header, path: PathLike | None) -> Dice | None:
        """The dice that the loaded match would have. One without hashes loses its dice."""
        if not (self.hashed and header.commitment):
            return None
        return self.dice or (_committed_to(header, read_secrets(Path(path))) if path else None)

    def _note_undo(self, before: Snapshot, undo: Change) -> None:
        """Note each way in which an undo could have been used to change the outcome."""
        assert undo.fields
        header, notes = before.header, []
        if undo.fields["forced"]:
            plies = undo.fields["undo"]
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

    def _note_unsigned(self, what: str) -> None:
        """Note an entry of a signed log that no seat has a part in."""
        message = f"{what} is the host's word alone: no seat signed it"
        self._notes.append(Finding(None, self._line, "signature", message))


def _committed_to(header: Header, candidates: tuple[Dice, ...]) -> Dice | None:
    return next((dice for dice in candidates if dice.commitment == header.commitment), None)


class _EntryChecker:
    """Makes each entry's change with the match's own rules, and compares the entry with that."""

    def __init__(self, header: Header, dice: Dice | None) -> None:
        self._header = header
        self._dice = dice
        self._keys = entry_keys(header)

    def check(self, before: Snapshot, entry: Entry) -> Change:
        """The change that an entry makes. Raises `_BadEntry`, or `InvalidValue` for its form."""
        kind = self._kind(entry)
        meta = meta_text(entry["meta"]) if "meta" in entry else ""
        if before.revealed:
            raise _BadEntry("dice", "nothing may follow the secret")
        due = before.n + 1
        if not same(n := entry.get("n", due), due):
            raise _BadEntry("chain", f"entry {due} should be here, not {quoted(n)}")
        actor = self._actor(kind, entry.get("actor"))
        is_timed = before.clocks is not None and kind != "secret"
        if is_timed:
            before = _at_time_of(entry, before)
        try:
            change = self._change(before, kind, entry, actor)
        except IllegalAction as refusal:
            raise _refused(refusal, kind) from None
        if is_timed:
            _check_clocks(change, entry)
        return change._replace(meta_text=meta) if meta else change

    def _kind(self, entry: Entry) -> str:
        for kind, allowed in self._keys.items():
            if kind in entry and entry.keys() <= allowed:
                return kind
        kinds = [kind for kind in self._keys if kind in entry]
        if len(kinds) != 1:
            raise InvalidValue(f"an entry has exactly one of the keys {', '.join(self._keys)}")
        unknown = entry.keys() - self._keys[kinds[0]]
        if unknown <= TIME_KEYS and self._header.version > 1 and not self._header.clock:
            raise _BadEntry("clock", "this entry tells the time, but the header has no clock")
        if unknown == {"signature"}:
            raise _BadEntry("signature", "this entry is signed, but the header has no signers")
        raise InvalidValue(f"the entry has an unknown key, {quoted(min(unknown))}")

    def _actor(self, kind: str, stated: object) -> Actor | None:
        if kind == "action" and stated == "chance":
            return CHANCE
        return None if stated is None else as_seat(self._header.game, stated)

    def _change(self, before: Snapshot, kind: str, entry: Entry, actor: Actor | None) -> Change:
        if "offered" in entry or (before.offers and before.agreed):
            return _carried_out(before, entry)
        if kind == "action":
            return self._action(before, entry, actor)
        if kind == "undo":
            return _undo(before, entry, actor)
        if kind == "end":
            return _end(before, entry, actor)
        if kind == "secret":
            return self._secret(before, entry)
        what, seat = rules.as_offer_kind(entry[kind]), as_seat(before.game, actor)
        if kind == "decline":
            return rules.decline(before, what, seat)[0]
        return (rules.offer if kind == "offer" else rules.accept)(before, what, seat)

    def _action(self, before: Snapshot, entry: Entry, actor: Actor | None) -> Change:
        text = entry["action"]
        if not isinstance(text, str):
            raise InvalidValue(f"an action is text, not {quoted(text)}")
        change = rules.act(before, text, actor)
        if self._dice and change.actor is CHANCE:
            _check_draw(before, change, self._dice)
        if "events" in entry and not same(entry["events"], events := events_json(change)):
            if not same(_endings(entry["events"]), _endings(events)):
                raise _BadEntry("result", "the recorded result is not the board's")
            raise _BadEntry("events", "the recorded events are not the action's")
        return change

    def _secret(self, before: Snapshot, entry: Entry) -> Change:
        if not self._dice or self._dice.secret != entry["secret"]:
            raise _BadEntry("dice", "this is not the secret that the header commits to")
        if not before.result:
            raise _BadEntry("dice", "the secret is revealed before the match has ended")
        return rules.reveal(before, self._dice.secret)


class _SignedEntryChecker(_EntryChecker):
    """Also checks that each seat with a key signed what it did.

    That comes before the rules, so that no seat is blamed for an illegal action that is forged.
    """

    def __init__(
        self, header: Header, dice: Dice | None, head: str, note_unsigned: Callable[[str], None]
    ) -> None:
        super().__init__(header, dice)
        self._head = head
        self._note_unsigned = note_unsigned
        self._can_check = signatures.can_check()

    def check(self, before: Snapshot, entry: Entry) -> Change:
        change = super().check(before, entry)
        self._head = entry["hash"]
        if "offered" not in entry and (what := _HOSTS_OWN.get(entry.get("end", change.kind))):
            self._note_unsigned(what)
        return change

    def _change(self, before: Snapshot, kind: str, entry: Entry, actor: Actor | None) -> Change:
        signature = signatures.as_signature(entry["signature"]) if "signature" in entry else None
        command, argument = _signed_command(kind, entry)
        if kind == "action" and actor is None:
            actor = before.actor
        signatures.check_presence(self._header, actor if command else None, signature)
        receipt = receipt_of(self._head, self._header, self._dice)
        if signature and receipt and self._can_check:
            assert command
            assert isinstance(actor, int)
            signatures.signed_argument(before, actor, signature, receipt, command, [argument])
        change = super()._change(before, kind, entry, actor)
        if signature and change.played:
            signatures.check_spelling(argument, change.played.text)
        return change


# What a host can do with no seat's say, by the entry's ending or else its kind.
_HOSTS_OWN = {
    "undo": "an undo with no offer",
    "agreement": "a draw with no offer",
    "timeout": "a timeout",
    "adjudication": "an adjudication",
    "abandonment": "an abandonment",
}


def _signed_command(kind: str, entry: Entry) -> tuple[signatures.SignedCommand | None, str]:
    """The command and the argument that an entry's seat would sign; no command for the host's."""
    match kind:
        case "action" if isinstance(entry["action"], str):  # any other is refused for its form
            return "play", entry["action"]
        case "offer" | "accept" | "decline":
            return kind, rules.as_offer_kind(entry[kind])
        case "end" if entry["end"] == "resignation":
            return "resign", ""
    return None, ""


def _check_draw(before: Snapshot, change: Change, dice: Dice) -> None:
    played, drawn = change.after.last, rules.draw_outcome(before, dice)
    assert played
    if drawn != played.transition.action:
        if (text := before.game.format(before.state, drawn)) != played.text:
            raise _BadEntry("dice", f"the dice give {quoted(text)}, not {quoted(played.text)}")


def _undo(before: Snapshot, entry: Entry, actor: Actor | None) -> Change:
    plies, force = entry["undo"], entry.get("forced", True)
    if type(plies) is not int or type(force) is not bool:
        raise InvalidValue('"undo" is a number of plies, and "forced" is true or false')
    return rules.undo(before, plies, actor, force)


def _end(before: Snapshot, entry: Entry, actor: Actor | None) -> Change:
    how = entry["end"]
    if how not in rules.ENDINGS:
        raise InvalidValue(f"an ending is one of {', '.join(rules.ENDINGS)}, not {quoted(how)}")
    if "reason" in entry and how != "adjudication":
        raise InvalidValue('only an adjudication has a "reason"')
    change = rules.end(before, how, actor, entry.get("winners", ()), entry.get("reason"))
    assert change.fields
    if "winners" in entry and not same(entry["winners"], change.fields["winners"]):
        raise _BadEntry("result", f"those are not the winners of that {how}")
    return change


def _carried_out(before: Snapshot, entry: Entry) -> Change:
    """The change of an entry that carries out an offer, or that stands where one should."""
    if not (agreed := before.agreed):
        raise _BadEntry("offer", "this entry carries out an offer that not every seat has accepted")
    change = rules.carry_out(before, agreed)
    due = {"actor": change.actor, **(change.fields or {})}
    stated = {key: entry[key] for key in entry.keys() - TIME_KEYS - (COMMON_KEYS - {"actor"})}
    if not {"offered", change.kind} <= stated.keys() or not same(due | stated, due):
        raise _BadEntry("offer", f"the {agreed.kind} that every seat accepted should be here")
    return change


def _at_time_of(entry: Entry, before: Snapshot) -> Snapshot:
    """The match with its clocks run up to the time that an entry states."""
    time = read_time_of(entry)
    later = before.at(time)
    assert before.clocks
    assert later.clocks
    if later.clocks.time != time:
        raise _BadEntry("clock", "this entry's time is too early to follow the one before it")
    is_drawn = before.header.commitment and before.actor is CHANCE and "action" in entry
    if (is_drawn or before.agreed) and time != before.clocks.time:
        raise _BadEntry("clock", "this entry follows at once on the last, but its time differs")
    return later


def _check_clocks(change: Change, entry: Entry) -> None:
    assert change.after.clocks
    left = list(change.after.clocks.left)
    if not same(stated := entry.get("clocks"), left):
        raise _BadEntry("clock", f"the clocks should be {left}, not {quoted(stated)}")


def _refused(refusal: IllegalAction, kind: str) -> _BadEntry:
    """A seat may break a rule; but only a host that cheats writes what a match itself refuses."""
    if refusal.key.startswith("signature."):  # whose action may be legal, so it is not kept
        return _BadEntry(refusal.clause, refusal.message)
    if refusal.key.startswith(("clock.", "offer.")):
        return _BadEntry(refusal.clause, refusal.message, Verdict.TAMPERED, refusal)
    if kind == "end":
        return _BadEntry("result", refusal.message, Verdict.TAMPERED, refusal)
    return _BadEntry(refusal.clause, refusal.message, Verdict.ILLEGAL, refusal)


def _endings(events: object) -> list[object]:
    listed = events if isinstance(events, list) else []
    return [each for each in listed if isinstance(each, dict) and each.get("type") == "game_over"]

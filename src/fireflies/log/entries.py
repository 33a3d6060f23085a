"""Changes as the entries of a log, and entries as changes: the format, both ways."""

# Compiled by mypyc.

import json
from functools import cache
from typing import Any

from fireflies.core.errors import IllegalAction, InvalidValue, quoted
from fireflies.core.game import CHANCE, as_seat
from fireflies.core.schema import schema_of
from fireflies.log import changes, offers
from fireflies.log.canonical import Entry, meta_text, same
from fireflies.log.clock import MOST_MS, Reading
from fireflies.log.dice import Dice
from fireflies.log.header import Header
from fireflies.log.report import Verdict
from fireflies.log.standing import Change, Standing

# For each format, the key that tells each kind of entry, with that kind's other keys.
_KINDS: dict[int, dict[str, set[str]]] = {
    1: {"action": {"events"}, "undo": {"forced"}, "end": {"winners"}, "secret": set()},
    2: {
        "action": {"events"},
        "undo": {"forced", "offered"},
        "end": {"winners", "offered", "reason"},
        "secret": set(),
        "offer": set(),
        "accept": set(),
        "decline": set(),
    },
}
_COMMON = {"n", "actor", "meta", "hash"}
_TIMES = {"at", "read", "clocks"}


def entry_of(change: Change) -> Entry:
    """A change as it is written, before its hash."""
    after, actor = change.after, change.actor
    entry: Entry = {"n": after.n, "actor": CHANCE.value if actor is CHANCE else actor}
    if played := change.played:
        dump = after.header.dump_event
        entry["action"], entry["events"] = played.text, [dump(event) for event in change.events]
    elif change.keys:
        entry |= {k: list(v) if isinstance(v, list) else v for k, v in change.keys.items()}
    if after.timing and not after.revealed:
        entry["at"], read = after.timing.reading
        if read != entry["at"]:
            entry["read"] = read
        entry["clocks"] = list(after.timing.left)
    if change.meta_text:
        entry["meta"] = change.meta
    return entry


class Fault(Exception):
    """What is wrong with an entry. An audit stops at the first.

    Attributes:
        refusal: The rules' or the match's refusal of the entry, if that is what is wrong.
    """

    def __init__(self, clause: str, message: str, verdict: Verdict = Verdict.TAMPERED) -> None:
        super().__init__(clause, message, verdict)
        self.clause = clause
        self.message = message
        self.verdict = verdict
        self.refusal: IllegalAction | None = None


class EntryReader:
    """Works out what each entry of one log should have been, and holds the entry to that.

    Attributes:
        lacks_events: Whether some action came without its events.
    """

    def __init__(self, header: Header, dice: Dice | None) -> None:
        self.lacks_events = False
        self._header = header
        self._dice = dice
        self._keys = {
            kind: {kind, *keys, *_COMMON, *(_TIMES if header.clock and kind != "secret" else ())}
            for kind, keys in _KINDS[header.version].items()
        }
        self._action_keys = self._keys["action"]
        self._only_whole = _only_whole_numbers(header.game.json.event._shape)

    def read(self, now: Standing, entry: Entry, line: str) -> Change:
        """The change that an entry makes. Raises `Fault`, or `InvalidValue` for its form.

        `line` is the entry as it was hashed, or empty.
        """
        kind = "action"
        if kind not in entry or not entry.keys() <= self._action_keys:
            kind = self._kind(entry)
        meta = meta_text(entry["meta"]) if "meta" in entry else ""
        if now.revealed:
            raise Fault("dice", "nothing may follow the secret")
        if (n := entry.get("n", now.n + 1)) != now.n + 1 or type(n) is not int:
            raise Fault("chain", f"entry {now.n + 1} should be here, not {quoted(n)}")
        actor: Any = entry.get("actor")
        if kind == "action" and actor == "chance":
            actor = CHANCE
        elif actor is not None and not (type(actor) is int and 0 <= actor < self._header.seats):
            actor = as_seat(now.game, actor)
        if now.timing and kind != "secret":
            now = self._at_its_time(now, entry)
        try:
            if "offered" in entry or (now.offers and now.agreed):
                change = _carried_out(now, entry)
            elif kind == "action":
                change = self._action(now, entry, line, actor)
            else:
                change = self._other(now, kind, entry, actor)
        except IllegalAction as refused:
            fault = _fault_of(refused, kind)
            fault.refusal = refused
            raise fault from None
        if now.timing and kind != "secret":
            _check_clocks(change, entry)
        return change._replace(meta_text=meta) if meta else change

    def _kind(self, entry: Entry) -> str:
        kinds = [kind for kind in self._keys if kind in entry]
        if len(kinds) != 1:
            raise InvalidValue(f"an entry has exactly one of the keys {', '.join(self._keys)}")
        if unknown := entry.keys() - self._keys[kinds[0]]:
            if unknown <= _TIMES and self._header.version > 1 and not self._header.clock:
                raise Fault("clock", "this entry tells the time, but the header has no clock")
            raise InvalidValue(f"the entry has an unknown key, {quoted(min(unknown))}")
        return kinds[0]

    def _at_its_time(self, now: Standing, entry: Entry) -> Standing:
        at: Any = entry.get("at")
        read = entry.get("read", at)
        if not all(type(ms) is int and abs(ms) <= MOST_MS for ms in (at, read)):
            raise InvalidValue('with a clock, an entry has its time in "at", in whole milliseconds')
        reading = Reading(at, read)
        later = now.at(reading)
        assert now.timing
        assert later.timing
        if later.timing.reading != reading:
            raise Fault("clock", "this entry's time is too early to follow the one before it")
        drawn = self._header.commitment and now.actor is CHANCE and "action" in entry
        if (drawn or now.agreed) and reading != now.timing.reading:
            raise Fault("clock", "this entry follows at once on the last, but its time differs")
        return later

    def _action(self, now: Standing, entry: Entry, line: str, actor: Any) -> Change:
        text = entry["action"]
        if not isinstance(text, str):
            raise InvalidValue(f"an action is text, not {quoted(text)}")
        change, header = changes.act(now, text, actor), self._header
        if self._dice and change.actor is CHANCE:
            game, played = header.game, change.after.last
            assert played
            due = self._dice.draw(header.nonces, now.next_draw, game.chances(now.state))
            if due != played.moved.action and (text := game.format(now.state, due)) != played.text:
                raise Fault("dice", f"the dice give {quoted(text)}, not {quoted(played.text)}")
        if "events" not in entry:
            self.lacks_events = True
            return change
        events = [*map(header.dump_event, change.events)]
        # `==` takes true and 1.0 for 1. Where neither side can hold those, it saves two encodings.
        exact = self._only_whole and line and not ("." in line or "true" in line or "false" in line)
        if not ((exact and entry["events"] == events) or same(entry["events"], events)):
            if _endings(entry["events"]) != _endings(events):
                raise Fault("result", "the recorded result is not the board's")
            raise Fault("events", "the recorded events are not the action's")
        return change

    def _other(self, now: Standing, kind: str, entry: Entry, actor: Any) -> Change:
        if kind == "undo":
            return _undo(now, entry, actor)
        if kind == "end":
            return _end(now, entry, actor)
        if kind == "secret":
            return self._secret(now, entry)
        what, seat = offers.as_kind(entry[kind]), as_seat(now.game, actor)
        if kind == "decline":
            return offers.decline(now, what, seat)[0]
        return (offers.offer if kind == "offer" else offers.accept)(now, what, seat)

    def _secret(self, now: Standing, entry: Entry) -> Change:
        if not self._dice or self._dice.secret != entry["secret"]:
            raise Fault("dice", "this is not the secret that the header commits to")
        if not now.result:
            raise Fault("dice", "the secret is revealed before the match has ended")
        return changes.reveal(now, self._dice.secret)


@cache
def _only_whole_numbers(event_shape: Any) -> bool:
    """Whether a game's events hold no truth value, no fraction and nothing left open."""
    try:
        schema = json.dumps(schema_of(event_shape, "event"))
    except Exception:  # another package's events, of types that no schema describes
        return False
    return not any(kind in schema for kind in ('"boolean"', '"number"', "true", "false", "{}"))


def _undo(now: Standing, entry: Entry, actor: Any) -> Change:
    plies, force = entry["undo"], entry.get("forced", True)
    if type(plies) is not int or type(force) is not bool:
        raise InvalidValue('"undo" is a number of plies, and "forced" is true or false')
    return changes.undo(now, plies, actor, force)


def _end(now: Standing, entry: Entry, actor: Any) -> Change:
    how = entry["end"]
    if how not in changes.ENDINGS:
        raise InvalidValue(f"an ending is one of {', '.join(changes.ENDINGS)}, not {quoted(how)}")
    if "reason" in entry and how != "adjudication":
        raise InvalidValue('only an adjudication has a "reason"')
    change = changes.end(now, how, actor, entry.get("winners", ()), entry.get("reason"))
    assert change.keys
    if not same(entry.get("winners", change.keys["winners"]), change.keys["winners"]):
        raise Fault("result", f"those are not the winners of that {how}")
    return change


def _carried_out(now: Standing, entry: Entry) -> Change:
    if not (agreed := now.agreed):
        raise Fault("offer", "this entry carries out an offer that not every seat has accepted")
    change = offers.carry_out(now, agreed)
    due = {"actor": change.actor, **(change.keys or {})}
    stated = {key: entry[key] for key in entry.keys() - _TIMES - (_COMMON - {"actor"})}
    if not {"offered", change.kind} <= stated.keys() or not same(due | stated, due):
        raise Fault("offer", f"the {agreed.kind} that every seat accepted should be here")
    return change


def _check_clocks(change: Change, entry: Entry) -> None:
    assert change.after.timing
    left = list(change.after.timing.left)
    if not same(stated := entry.get("clocks"), left):
        raise Fault("clock", f"the clocks should be {left}, not {quoted(stated)}")


def _fault_of(refused: IllegalAction, kind: str) -> Fault:
    """A seat breaks a rule; but only a host that cheats writes what the match itself refuses."""
    if refused.key.startswith(("clock.", "offer.")):
        return Fault(refused.clause, refused.message)
    if kind == "end":
        return Fault("result", refused.message)
    return Fault(refused.clause, refused.message, Verdict.ILLEGAL)


def _endings(events: object) -> list[object]:
    listed = events if isinstance(events, list | tuple) else []
    return [e for e in listed if isinstance(e, dict) and e.get("type") == "game_over"]

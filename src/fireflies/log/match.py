"""A match: the one mutable thing. It rolls the dice, applies actions and keeps the log."""

import json
import logging
import threading
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Generic, Literal, Self, TypeAlias, TypeVar, overload

from attrs import evolve

from fireflies.core.errors import IllegalAction, InvalidValue, RecordError, printable, quoted
from fireflies.core.game import CHANCE, Actor, AnyGame, Game, Result, check_seat
from fireflies.log import limits, store
from fireflies.log.canonical import Entry, as_meta, check_plain, line_of, link
from fireflies.log.dice import Dice
from fireflies.log.feed import FeedItem, Told
from fireflies.log.header import Header, as_nonces, as_players
from fireflies.log.ledger import Ledger, Ply, Written
from fireflies.log.replay import UNHASHED, Replay
from fireflies.log.report import Finding
from fireflies.log.scan import Scan, scan
from fireflies.log.source import PathLike, as_path, decode, read_file

StateT = TypeVar("StateT")
ActionT = TypeVar("ActionT")
ViewT = TypeVar("ViewT")

Sink: TypeAlias = Callable[[Sequence[Entry]], object]
"""Stores a batch of entries. If it raises, the match is as it was."""

Meta: TypeAlias = Mapping[str, object] | None


class Match(Generic[StateT, ActionT, ViewT]):
    """A game being played, and its log. Threads may share one.

    Whatever takes a seat returns only what that seat may know. `state`, `plies`, `entries`,
    `head` and `dice` hold secrets, and are for the host.

    Args:
        game: The rules.
        seed: Makes the dice repeatable, and guessable. Without one they are secret.
        players: A name or `None` for each seat.
        dice: Dice that were made, and committed to, beforehand; or `"outside"` for real ones,
            whose outcomes the caller then plays.
        nonces: Texts from the players that go into every draw, so that the host cannot have
            chosen the dice.
        meta: Anything else for the header, as JSON: a date, an event.
        log: A file to append each entry to before `play` returns. Close the match when done.
        overwrite: Whether `log` may replace a file.
        sink: Is given each batch of entries, the header first, before the match changes.
    """

    _file: store.LogFile | None

    def __init__(
        self,
        game: Game[StateT, ActionT, ViewT],
        seed: int | None = None,
        *,
        players: Sequence[str | None] | None = None,
        dice: Dice | Literal["outside"] | None = None,
        nonces: Sequence[str] = (),
        meta: Meta = None,
        log: PathLike | None = None,
        overwrite: bool = False,
        sink: Sink | None = None,
    ) -> None:
        if isinstance(game, type) or not hasattr(game, "legal_actions"):
            raise InvalidValue(f"a match needs a game, such as Hive(), not {quoted(game)}")
        if log is not None and sink is not None:
            raise InvalidValue("a match writes to a log file or to a sink, not to both")
        own = _own_dice(game, seed, dice)
        commitment = own.commitment if own else None
        header = Header(
            game, as_players(game, players), commitment, as_nonces(nonces), as_meta(meta)
        )
        self._open(header, Ledger(game, game.start()), own, sink)
        self._commit([], header.to_entry())
        if log is not None:
            self._file = store.LogFile.create(as_path(log), self._lines, self._kept(), overwrite)

    def _open(self, header: Header, ledger: Ledger, dice: Dice | None, sink: Sink | None) -> None:
        self._header = header
        self._ledger = ledger
        self._dice = dice
        self._sink = sink
        self._file = None
        self._lines: list[str] = []
        self._told: list[Told] = []
        self._head = ""
        self._size = 0
        self._revealed = False
        self._notes: tuple[Finding, ...] = ()
        self._lock = threading.RLock()

    # What it is

    @property
    def game(self) -> Game[StateT, ActionT, ViewT]:
        """The rules."""
        return self._header.game

    @property
    def players(self) -> tuple[str | None, ...]:
        """Each seat's player, as given."""
        return self._header.players

    @property
    def names(self) -> tuple[str, ...]:
        """Each player's name, or else their seat's."""
        return self._header.names

    @property
    def meta(self) -> dict[str, Any]:
        """A copy of the header's metadata."""
        return as_meta(self._header.meta)

    @property
    def commitment(self) -> str | None:
        """What the header commits the dice to. It may be shown to all."""
        return self._header.commitment

    @property
    def dice(self) -> Dice | None:
        """The dice, to store beside the entries; `None` if there are none here."""
        return self._dice

    @property
    def notes(self) -> tuple[Finding, ...]:
        """What was forgiven when the match was loaded, such as a torn last line."""
        return self._notes

    # Where it stands

    @property
    def state(self) -> StateT:
        """The position, secrets and all."""
        state: StateT = self._ledger.state
        return state

    @property
    def actor(self) -> Actor | None:
        """Who must act; `None` when the match is over."""
        ledger = self._ledger
        return None if ledger.ending else self.game.actor(ledger.state)

    @property
    def result(self) -> Result | None:
        """The game's result, or that of an ending off the board; `None` while play goes on."""
        return self._ledger.result

    @property
    def revision(self) -> int:
        """How many entries follow the header. It never falls, even on undo."""
        return self._ledger.n

    @property
    def head(self) -> str:
        """The last hash. Whoever keeps it can later detect any edit or cut."""
        return self._head

    @property
    def plies(self) -> tuple[Ply[StateT, ActionT], ...]:
        """The actions in force, chance's included."""
        return self._ledger.plies()

    @property
    def entries(self) -> list[Entry]:
        """A copy of the whole log, the header first."""
        return [json.loads(line) for line in self._lines]

    def state_at(self, ply: int) -> StateT:
        """The position after so many plies."""
        plies = self.plies
        if type(ply) is not int or not 0 <= ply <= len(plies):
            raise InvalidValue(f"there is no ply {quoted(ply)}: they are 0 to {len(plies)}")
        return plies[ply - 1].after if ply else self.game.start()

    def view(self, seat: int | None) -> ViewT:
        """What a seat may know now; `None` is a spectator."""
        ledger = self._ledger
        return self.game.view(ledger.state, seat, ledger.ending)

    def feed(self, seat: int | None, since: int = 0) -> tuple[FeedItem, ...]:
        """What a seat may know of the entries after number `since`; `None` is a spectator."""
        if seat is not None:
            check_seat(self.game, seat)
        if type(since) is not int or since < 0:
            raise InvalidValue(f"since is an entry's number, from 0, not {quoted(since)}")
        names = self.names
        return tuple(told.to(seat, names) for told in self._told[since:])

    def why_not(self, action: ActionT | str, seat: int) -> IllegalAction | None:
        """The refusal that `play` would raise for a seat, or `None`. Nothing changes."""
        check_seat(self.game, seat)
        try:
            self._ledger.act(action, seat)
        except IllegalAction as refusal:
            return refusal
        return None

    # Changing it. Each returns what the acting seat may know of the new entries.

    def play(
        self,
        action: ActionT | str,
        seat: Actor | None = None,
        *,
        expect: int | None = None,
        meta: Meta = None,
    ) -> tuple[FeedItem, ...]:
        """Play an action or its text, and any chance after it. A refusal changes nothing.

        Args:
            action: What to do.
            seat: Refuse unless it is this seat's turn. A server always gives it.
            expect: Refuse unless `revision` is this, so that nothing sent twice is played twice.
            meta: Anything else for the entry, such as a clock. No feed shows it.
        """
        with self._lock:
            self._check_ready(expect)
            written = self._ledger.act(action, CHANCE if seat == CHANCE else seat)
            return self._add(written, meta)

    def undo(
        self, seat: int | None = None, *, force: bool = False, expect: int | None = None
    ) -> tuple[FeedItem, ...]:
        """Take back a seat's last action, or else anyone's, with all that followed it.

        It stops where a die was rolled or something hidden was shown, unless forced; an audit
        lists forced undos. With outside dice and no seat, it takes back one ply.
        """
        with self._lock:
            self._check_ready(expect)
            if seat is not None:
                check_seat(self.game, seat)
            if self._revealed:
                raise IllegalAction("undo", "the match is over, and its dice are revealed")
            one_ply = seat is None and not self.commitment
            plies = 1 if one_ply else self._ledger.since_last_choice(seat)
            return self._add(self._ledger.undo(plies, seat, force), None)

    def resign(self, seat: int, *, expect: int | None = None) -> tuple[FeedItem, ...]:
        """End the match: a seat gives up, and all the others win."""
        return self._end("resignation", seat, expect)

    def time_out(self, seat: int, *, expect: int | None = None) -> tuple[FeedItem, ...]:
        """End the match: a seat's time has run out, and all the others win."""
        return self._end("timeout", seat, expect)

    def agree_draw(self, *, expect: int | None = None) -> tuple[FeedItem, ...]:
        """End the match in a draw that all have agreed to."""
        return self._end("agreement", None, expect)

    def abandon(self, *, expect: int | None = None) -> tuple[FeedItem, ...]:
        """End the match with no winner."""
        return self._end("abandonment", None, expect)

    def adjudicate(
        self, winners: Sequence[int], *, expect: int | None = None
    ) -> tuple[FeedItem, ...]:
        """End the match with the winners that a director names; none for a draw."""
        return self._end("adjudication", None, expect, winners)

    def _end(
        self, reason: str, seat: int | None, expect: int | None, winners: Sequence[int] = ()
    ) -> tuple[FeedItem, ...]:
        with self._lock:
            self._check_revision(expect)
            return self._add(self._ledger.end(reason, seat, winners), None)

    def _check_revision(self, expect: int | None) -> None:
        if expect is not None and (type(expect) is not int or expect != self.revision):
            raise IllegalAction(
                "revision", f"the match is at revision {self.revision}, not {quoted(expect)}"
            )

    def _check_ready(self, expect: int | None) -> None:
        self._check_revision(expect)
        if self.commitment and not self._dice and not self.result:
            raise IllegalAction(
                "dice",
                "the dice's secret is missing, so play cannot go on: it is kept beside the log, "
                f"in a file whose name ends in {store.SECRET_SUFFIX}",
            )

    def _add(self, written: Written, meta: Meta) -> tuple[FeedItem, ...]:
        if extra := as_meta(meta):
            written.entry["meta"] = extra
        since, seat = self.revision, written.told.actor
        self._commit([written])
        return self.feed(seat if isinstance(seat, int) else None, since)

    def _commit(self, batch: list[Written], header: Entry | None = None) -> None:
        """Add the chance and the secret that are due, store the batch, and only then change."""
        ledger = batch[-1].ledger if batch else self._ledger
        revealed = self._revealed
        if self._dice:
            while not ledger.ending and self.game.actor(ledger.state) is CHANCE:
                chances = self.game.chances(ledger.state)
                outcome = self._dice.draw(self._header.nonces, ledger.n + 1, chances)
                batch.append(ledger.act(outcome, CHANCE))
                ledger = batch[-1].ledger
            if ledger.result and not revealed:
                batch.append(ledger.reveal(self._dice.secret))
                ledger, revealed = batch[-1].ledger, True

        entries = [*([header] if header else []), *(written.entry for written in batch)]
        lines, head = _chained(entries, self._head)
        size = self._size + sum(len(line.encode()) + 1 for line in lines)
        # Room is left for an ending and the secret, so that we can read every log that we write.
        if not ledger.ending and (ledger.n > limits.PLIES - 2 or size > limits.FILE_BYTES - 2**10):
            raise IllegalAction(
                "ended", "the log has reached its limit: the match can only be ended"
            )
        if self._file:
            self._file.append(lines)
        elif self._sink and entries:
            self._sink(entries)
        self._lines += lines
        self._told += [written.told for written in batch]
        self._ledger, self._head, self._size, self._revealed = ledger, head, size, revealed
        if self._file and revealed:
            self._file.forget_dice()

    # Storing it

    def _kept(self) -> tuple[Dice, ...]:
        return (self._dice,) if self._dice and not self._revealed else ()

    def save(self, path: PathLike, *, overwrite: bool = True) -> None:
        """Write the whole log, or leave the file as it was.

        Until the match ends, the dice's secret goes beside it in `PATH.secret`, readable by
        its owner alone.
        """
        with self._lock:
            file = as_path(path)
            if not (self._file and self._file.is_at(file)):
                kept = self._kept()
                if self.commitment and not self._dice:  # a secret that we lack is not ours to lose
                    kept = tuple(
                        d for d in store.kept_dice(file) if d.commitment == self.commitment
                    )
                store.save(file, self._lines, kept, overwrite)

    @overload
    @classmethod
    def load(
        cls, path: PathLike, *, append: bool = False, dice: Dice | None = None
    ) -> "Match[Any, Any, Any]": ...
    @overload
    @classmethod
    def load(
        cls,
        path: PathLike,
        *,
        append: bool = False,
        dice: Dice | None = None,
        game: Game[StateT, ActionT, ViewT],
    ) -> "Match[StateT, ActionT, ViewT]": ...
    @classmethod
    def load(
        cls,
        path: PathLike,
        *,
        append: bool = False,
        dice: Dice | None = None,
        game: AnyGame | None = None,
    ) -> "Match[Any, Any, Any]":
        """The match of a log that passes its audit. Raises a `RecordError` for any other.

        A torn last line is left out, and told of in `notes` and by a logged warning.

        Args:
            path: The log.
            append: Go on writing to the file, as `Match(log=...)` does.
            dice: The dice, if their secret is not beside the log.
            game: The game, for a rule set that is not installed. It must be the log's.
        """
        file = as_path(path)
        if append and not file.is_file():
            read_file(file)  # which says what is wrong with it
        log = store.LogFile(file) if append else None
        try:
            data = log.read() if log else read_file(file)
            found = scan(decode(data))
            replay = Replay(found, game=game, dice=_given(dice) + store.kept_dice(file))
            match = cls._replayed(replay, str(path), None)
            if found.torn:
                where = f"{path}, line {found.torn.line}"
                logging.getLogger("fireflies").warning(printable(f"{where}: {found.torn.message}"))
            if log:
                if not replay.hashed:
                    raise RecordError("a log without hashes cannot be added to: convert it first")
                log.continue_after(data, bool(found.torn))
                match._file = log
            match._commit([])
        except BaseException as error:
            if log:
                log.close()
            if isinstance(error, RecordError):
                raise error.within(str(path)) from None
            raise
        return match

    @classmethod
    def from_entries(
        cls,
        entries: Iterable[Mapping[str, object]],
        dice: Dice | None = None,
        *,
        sink: Sink | None = None,
        game: AnyGame | None = None,
    ) -> "Match[Any, Any, Any]":
        """The match of what a sink was given, checked as `load` checks a file."""
        found = Scan()
        for line, entry in enumerate(entries, 1):
            if not isinstance(entry, Mapping):
                raise InvalidValue(f"an entry is a mapping, not {quoted(entry)}")
            check_plain(dict(entry))
            found.entries.append((line, json.loads(json.dumps(dict(entry)))))
        match = cls._replayed(Replay(found, game=game, dice=_given(dice)), "", sink)
        if dice and match.dice != dice:
            raise InvalidValue("these are not the dice that the header commits to")
        match._commit([])
        return match

    @classmethod
    def _replayed(cls, replay: Replay, file: str, sink: Sink | None) -> "Match[Any, Any, Any]":
        """The match of a replayed log. One without hashes gets them, and says so in its header."""
        report = replay.report(file)
        report._raise_if_bad()
        header, ledger, told, dice = replay.header, replay.ledger, replay.told, replay.dice
        assert header
        assert ledger
        revealed = replay.revealed
        if replay.hashed:
            entries = [entry for _, entry in replay._scan.entries]
        else:
            # Anyone could have rewritten the commitment, so these dice must never pass as checked.
            meta = {**header.meta, "converted_from": UNHASHED}
            header = evolve(header, commitment=None, nonces=(), meta=meta)
            kept = len(told) - revealed
            entries, told = [header.to_entry(), *replay.entries[1 : kept + 1]], told[:kept]
            ledger, dice, revealed = evolve(ledger, n=kept), None, False
        match: Match[Any, Any, Any] = object.__new__(cls)
        match._open(header, ledger, dice, sink)
        match._lines, match._head = _chained(entries, "")
        match._size = sum(len(line.encode()) + 1 for line in match._lines)
        match._told, match._revealed, match._notes = list(told), revealed, report.notes
        return match

    def close(self) -> None:
        """Let go of the log file, if there is one."""
        with self._lock:
            if self._file:
                self._file.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<Match of {self.game.name} at revision {self.revision}>"


def _own_dice(game: AnyGame, seed: int | None, dice: object) -> Dice | None:
    if dice is not None and seed is not None:
        raise InvalidValue("a match takes a seed or dice, not both")
    if dice == "outside":
        return None
    own = _given(dice) or (Dice() if seed is None else Dice.from_seed(seed),)
    return own[0] if game.has_chance else None


def _given(dice: object) -> tuple[Dice, ...]:
    if dice is not None and not isinstance(dice, Dice):
        raise InvalidValue(f"dice are a Dice, not a {type(dice).__name__}")
    return (dice,) if dice else ()


def _chained(entries: Sequence[Entry], head: str) -> tuple[list[str], str]:
    """Give entries their hashes; return their lines and the last hash."""
    for entry in entries:
        head = entry["hash"] = link(head, entry)
    return [line_of(entry) for entry in entries], head

"""A match: the one mutable thing. It rolls the dice, applies actions and keeps the log."""

import json
import threading
from collections.abc import Iterable, Mapping, Sequence
from types import EllipsisType
from typing import Any, Generic, Literal, Self, TypeVar, overload

from fireflies.core.errors import IllegalAction, InvalidValue, quoted
from fireflies.core.game import CHANCE, Actor, AnyGame, Game, Result, check_game, check_seat
from fireflies.log import loading
from fireflies.log.canonical import Entry, as_meta
from fireflies.log.dice import Dice
from fireflies.log.feed import FeedItem
from fireflies.log.header import Header, as_nonces, as_players
from fireflies.log.journal import Journal, Sink
from fireflies.log.ledger import Ledger, Ply, Written
from fireflies.log.report import Finding
from fireflies.log.source import PathLike, as_path
from fireflies.log.store import SECRET_SUFFIX

StateT = TypeVar("StateT")
ActionT = TypeVar("ActionT")
ViewT = TypeVar("ViewT")
# For class methods, in which pyright infers none of the class's own.
S = TypeVar("S")
A = TypeVar("A")
V = TypeVar("V")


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

    def __init__(
        self,
        game: Game[StateT, ActionT, ViewT],
        seed: int | None = None,
        *,
        players: Sequence[str | None] | None = None,
        dice: Dice | Literal["outside"] | None = None,
        nonces: Sequence[str] = (),
        meta: Mapping[str, object] | None = None,
        log: PathLike | None = None,
        overwrite: bool = False,
        sink: Sink | None = None,
    ) -> None:
        check_game(game)
        if log is not None and sink is not None:
            raise InvalidValue("a match writes to a log file or to a sink, not to both")
        own = _own_dice(game, seed, dice)
        commitment = own.commitment if own else None
        header = Header(
            game, as_players(game, players), commitment, as_nonces(nonces), as_meta(meta)
        )
        self._journal = Journal(header, Ledger(game, game.start()), own)
        self._lock = threading.RLock()
        self._journal.sink = sink
        self._journal.add()
        if log is not None:
            self._journal.open_file(as_path(log), overwrite)

    @classmethod
    def _of(cls, journal: Journal) -> "Match[Any, Any, Any]":
        match: Match[Any, Any, Any] = object.__new__(cls)
        match._journal, match._lock = journal, threading.RLock()
        return match

    # What it is

    @property
    def game(self) -> Game[StateT, ActionT, ViewT]:
        """The rules."""
        return self._journal.header.game

    @property
    def players(self) -> tuple[str | None, ...]:
        """Each seat's player, as given."""
        return self._journal.header.players

    @property
    def names(self) -> tuple[str, ...]:
        """Each player's name, or else their seat's."""
        return self._journal.header.names

    @property
    def meta(self) -> dict[str, Any]:
        """A copy of the header's metadata."""
        return as_meta(self._journal.header.meta)

    @property
    def commitment(self) -> str | None:
        """What the header commits the dice to. It may be shown to all."""
        return self._journal.header.commitment

    @property
    def dice(self) -> Dice | None:
        """The dice, to store beside the entries; `None` if there are none here."""
        return self._journal.dice

    @property
    def notes(self) -> tuple[Finding, ...]:
        """What was forgiven when the match was loaded, such as a torn last line."""
        return self._journal.notes

    # Where it stands

    @property
    def state(self) -> StateT:
        """The position, secrets and all."""
        state: StateT = self._journal.ledger.state
        return state

    @property
    def actor(self) -> Actor | None:
        """Who must act; `None` when the match is over."""
        ledger = self._journal.ledger
        return None if ledger.ending else self.game.actor(ledger.state)

    @property
    def result(self) -> Result | None:
        """The game's result, or that of an ending off the board; `None` while play goes on."""
        return self._journal.ledger.result

    @property
    def revision(self) -> int:
        """How many entries follow the header. It never falls, even on undo."""
        return self._journal.ledger.n

    @property
    def head(self) -> str:
        """The last hash. Whoever keeps it can later detect any edit or cut."""
        return self._journal.head

    @property
    def plies(self) -> tuple[Ply[StateT, ActionT], ...]:
        """The actions in force, chance's included."""
        return self._journal.ledger.plies()

    @property
    def entries(self) -> list[Entry]:
        """A copy of the whole log, the header first."""
        return [json.loads(line) for line in self._journal.lines]

    def state_at(self, ply: int) -> StateT:
        """The position after so many plies."""
        plies = self.plies
        if type(ply) is not int or not 0 <= ply <= len(plies):
            raise InvalidValue(f"there is no ply {quoted(ply)}: they are 0 to {len(plies)}")
        return plies[ply - 1].after if ply else self.game.start()

    def view(self, seat: int | None) -> ViewT:
        """What a seat may know now; `None` is a spectator."""
        ledger = self._journal.ledger
        return self.game.view(ledger.state, seat, ledger.ending)

    def feed(self, seat: int | None, since: int = 0) -> tuple[FeedItem, ...]:
        """What a seat may know of the entries after number `since`; `None` is a spectator."""
        if seat is not None:
            check_seat(self.game, seat)
        if type(since) is not int or since < 0:
            raise InvalidValue(f"since is an entry's number, from 0, not {quoted(since)}")
        names = self.names
        return tuple(told.to(seat, names) for told in self._journal.told[since:])

    def why_not(self, action: ActionT | str, seat: int) -> IllegalAction | None:
        """The refusal that `play` would raise for a seat, or `None`. Nothing changes."""
        check_seat(self.game, seat)
        try:
            self._journal.ledger.act(action, seat)
        except IllegalAction as refusal:
            return refusal
        return None

    # Changing it. Each returns what the acting seat may know of the new entries.

    def play(
        self,
        action: ActionT | str,
        seat: Actor | EllipsisType | None = ...,
        *,
        expect: int | None = None,
        meta: Mapping[str, object] | None = None,
    ) -> tuple[FeedItem, ...]:
        """Play an action or its text, and any chance after it. A refusal changes nothing.

        Args:
            action: What to do.
            seat: Refuse unless it is this seat's turn; so `None`, a spectator, is always refused.
                A server always gives it. Left out, the action is that of whoever is due.
            expect: Refuse unless `revision` is this, so that nothing sent twice is played twice.
            meta: Anything else for the entry, such as a clock. No feed shows it.
        """
        with self._lock:
            self._check_ready(expect)
            written = self._journal.ledger.act(action, self._acting(seat))
            return self._add(written, meta)

    def undo(
        self,
        seat: int | EllipsisType | None = ...,
        *,
        force: bool = False,
        expect: int | None = None,
    ) -> tuple[FeedItem, ...]:
        """Take back a seat's last action, or else anyone's, with all that followed it.

        It stops where a die was rolled or something hidden was shown, unless forced; an audit
        lists forced undos. With outside dice and no seat, it takes back one ply.
        """
        with self._lock:
            self._check_ready(expect)
            if seat is not ...:
                check_seat(self.game, seat)
            seat = None if seat is ... else seat
            if self._journal.ledger.revealed:
                raise IllegalAction("undo", "the match is over, and its dice are revealed")
            one_ply = seat is None and not self.commitment
            plies = 1 if one_ply else self._journal.ledger.since_last_choice(seat)
            return self._add(self._journal.ledger.undo(plies, seat, force))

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
            return self._add(self._journal.ledger.end(reason, seat, winners))

    def _acting(self, seat: Actor | EllipsisType | None) -> Actor | None:
        if seat is None and not self.result:
            raise IllegalAction(self.game.turn_clause, "a spectator has no turn")
        return None if seat is ... else CHANCE if seat == CHANCE else seat

    def _check_revision(self, expect: int | None) -> None:
        if expect is not None and (type(expect) is not int or expect != self.revision):
            raise IllegalAction(
                "revision", f"the match is at revision {self.revision}, not {quoted(expect)}"
            )

    def _check_ready(self, expect: int | None) -> None:
        self._check_revision(expect)
        if self.commitment and not self._journal.dice and not self.result:
            raise IllegalAction(
                "dice",
                "the dice's secret is missing, so play cannot go on: it is kept beside the log, "
                f"in a file whose name ends in {SECRET_SUFFIX}",
            )

    def _add(
        self, written: Written, meta: Mapping[str, object] | None = None
    ) -> tuple[FeedItem, ...]:
        if extra := as_meta(meta):
            written.entry["meta"] = extra
        since, seat = self.revision, written.told.actor
        self._journal.add(written)
        return self.feed(seat if isinstance(seat, int) else None, since)

    # Storing it

    def save(self, path: PathLike, *, overwrite: bool = True) -> None:
        """Write the whole log, or leave the file as it was.

        Until the match ends, the dice's secret goes beside it in `PATH.secret`, readable by
        its owner alone.
        """
        with self._lock:
            self._journal.save(as_path(path), overwrite)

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
        game: Game[S, A, V],
    ) -> "Match[S, A, V]": ...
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
        return cls._of(loading.from_file(path, append, _given(dice), game))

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
        return cls._of(loading.from_entries(entries, _given(dice), game, sink))

    def close(self) -> None:
        """Let go of the log file, if there is one."""
        with self._lock:
            if self._journal.file:
                self._journal.file.close()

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

"""`Match`: a game being played, with its dice, clocks and log."""

import copy
import json
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from types import EllipsisType
from typing import TYPE_CHECKING, Any, Generic, Literal, Self, TypeAlias, TypeVar, overload

from attrs import evolve

from fireflies.core.checks import to_int
from fireflies.core.compat import records_real_table
from fireflies.core.errors import (
    IllegalAction,
    InvalidValue,
    RecordError,
    StorageError,
    UnreadableRecord,
    UnsupportedRecord,
    printable,
    quoted,
)
from fireflies.core.events import Result
from fireflies.core.game import CHANCE, Actor, AnyGame, Game, as_seat, require_game
from fireflies.core.phrases import phrase
from fireflies.core.sight import Sight
from fireflies.log import rules, signatures
from fireflies.log.audit import Replay
from fireflies.log.canonical import Entry, as_entry, as_meta, chain_lines, line_of, meta_text
from fireflies.log.clock import Clock, TimeSource, as_time_source, read_time
from fireflies.log.dice import Dice
from fireflies.log.events import OfferKind
from fireflies.log.format import CONVERTED_FROM_UNHASHED, entry_of, header_entry
from fireflies.log.frames import FeedItem, Frame, make_feed, make_frames
from fireflies.log.listeners import Listeners
from fireflies.log.receipts import has_receipts, receipt_of
from fireflies.log.report import Finding
from fireflies.log.rules import refusal
from fireflies.log.signatures import SignedCommand
from fireflies.log.state import (
    Change,
    Header,
    Offer,
    Ply,
    Snapshot,
    as_nonces,
    as_players,
    check_new_texts,
    version_for,
)
from fireflies.log.storage.files import PathLike, as_path, read_file
from fireflies.log.storage.logfile import LogFile, join_lines, read_secrets, secret_path
from fireflies.log.storage.reader import ParsedLog, decode_log, looks_like_a_log, parse_log
from fireflies.log.storage.recorder import History, Recorder
from fireflies.log.storage.sinks import BatchSink, as_sink

StateT = TypeVar("StateT")
ActionT = TypeVar("ActionT")
ViewT = TypeVar("ViewT")

# For class methods, in which pyright infers none of the class's own.
S = TypeVar("S")
A = TypeVar("A")
V = TypeVar("V")

Meta: TypeAlias = Mapping[str, object] | None
_Command: TypeAlias = Callable[[Snapshot], Change | list[Change]]

if TYPE_CHECKING:
    _assignable_property = property
else:

    class _assignable_property:  # noqa: N801
        """A property that may be assigned over, since earlier programs may use its name."""

        def __init__(self, read):
            self._read, self.__doc__ = read, read.__doc__

        def __get__(self, match, kind=None):
            return self if match is None else self._read(match)


class Match(Generic[StateT, ActionT, ViewT]):
    """A game being played, and its log. Threads may share one.

    Whatever takes a seat returns only what that seat may know. `state`, `plies`, `entries`,
    `head` and `dice` hold secrets, and are for the host.

    Args:
        game: The rules.
        seed: Makes the dice repeatable, and guessable. Without one they are secret.
        players: A name or `None` for each seat.
        dice: Dice that were made, and committed to, beforehand; or `"outside"` for real ones,
            whose outcomes the caller then plays. A scoresheet's are always outside.
        nonces: Texts from the players that go into every draw, so that the host cannot have
            chosen the dice. For a witness to vouch for that, give one for each seat, in order.
        signers: A public key or `None` for each seat. A seat that has a key must sign each of its
            plays, offers, answers and its resignation: see `Signer`.
        meta: Anything else for the header, as JSON: a date, an event.
        log: A file to append each entry to before `play` returns. Close the match when done.
        overwrite: Whether `log` may replace a file.
        sink: Is given each `Batch` of entries, the header first, before the match changes.
        clock: A time control. It starts at once, and runs on while the match is closed.
        now: Gives the time in seconds. Only a match with a clock calls it.
    """

    def __init__(
        self,
        game: Game[StateT, ActionT, ViewT],
        seed: int | None = None,
        *,
        players: Sequence[str | None] | None = None,
        dice: Dice | Literal["outside"] | None = None,
        nonces: Sequence[str] = (),
        signers: Sequence[str | None] | None = None,
        meta: Mapping[str, object] | None = None,
        log: PathLike | None = None,
        overwrite: bool = False,
        sink: BatchSink | None = None,
        clock: Clock | None = None,
        now: TimeSource = time.time,
    ) -> None:
        require_game(game)
        if log is not None and sink is not None:
            raise InvalidValue("a match writes to a log file or to a sink, not to both")
        if clock is not None and not isinstance(clock, Clock):
            raise InvalidValue(f"a clock is a Clock, such as Clock(300), not {quoted(clock)}")
        texts, keys = as_nonces(nonces), signatures.as_signers(game, signers)
        own, sink, now = _new_dice(game, seed, dice, texts), as_sink(sink), as_time_source(now)
        header = Header(
            game,
            as_players(game, players),
            own.commitment if own else None,
            texts if own else (),
            as_meta(meta),
            clock,
            read_time(now) if clock else 0,
            version_for(clock, keys),
            keys,
        )
        check_new_texts(phrase("a player's name"), header.names)
        check_new_texts("a nonce", texts)
        if keys:
            _check_can_be_signed(header)
        self._attach(Recorder(History.of(header, "", [], []), own, now))
        self._recorder.sink = sink
        self._add_due()
        if log is not None:
            self._recorder.open_file(as_path(log), overwrite)

    def _attach(self, recorder: Recorder) -> None:
        self._recorder, self._listeners = recorder, Listeners(recorder)

    def __repr__(self) -> str:
        return f"<Match of {self.game.name} at revision {self.revision}>"

    # What is fixed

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

    @_assignable_property
    def clock(self) -> Clock | None:
        """The time control, if there is one."""
        return self._header.clock

    @property
    def commitment(self) -> str | None:
        """What the header commits the dice to. It may be shown to all."""
        return self._header.commitment

    @_assignable_property
    def nonces(self) -> tuple[str, ...]:
        """The players' texts that go into every draw of committed dice. All may be shown them."""
        return self._header.nonces

    @_assignable_property
    def signers(self) -> tuple[str | None, ...]:
        """Each seat's public key or `None`; empty if no seat has one. All may be shown them."""
        return self._header.signers

    @property
    def dice(self) -> Dice | None:
        """The dice, to store beside the entries; `None` if there are none here."""
        return self._recorder.dice

    @property
    def notes(self) -> tuple[Finding, ...]:
        """What was forgiven when the match was loaded, such as a torn last line."""
        return self._recorder.notes

    # The present position

    @property
    def state(self) -> StateT:
        """The position, secrets and all."""
        state: StateT = self._snapshot.state
        return state

    @property
    def actor(self) -> Actor | None:
        """Who must act; `None` when the match is over."""
        return self._snapshot.actor

    @property
    def result(self) -> Result | None:
        """The game's result, or that of an ending off the board; `None` while play goes on."""
        return self._snapshot.result

    @property
    def revision(self) -> int:
        """How many entries follow the header. It never falls, even on undo."""
        return self._snapshot.n

    @property
    def head(self) -> str:
        """The last hash. Whoever keeps it can later detect any edit or cut."""
        return self._recorder.history.head

    @property
    def plies(self) -> tuple[Ply[StateT, ActionT], ...]:
        """The actions in force, chance's included."""
        return self._snapshot.plies()

    @property
    def entries(self) -> list[Entry]:
        """A copy of the whole log, the header first."""
        return [json.loads(line) for line in self._lines()]

    @_assignable_property
    def offers(self) -> tuple[Offer, ...]:
        """The offers that stand: at most one of each kind, the older first."""
        return self._snapshot.offers

    def time_left(self, seat: int) -> float | None:
        """A seat's seconds at this moment, never below 0; `None` if there is no clock."""
        seat, seconds = as_seat(self.game, seat), self._recorder.present().seconds_left
        return seconds[seat] if seconds else None

    @_assignable_property
    def deadline(self) -> float | None:
        """When the running clock ends, by the match's time source; `None` if no clock runs.

        It moves only with a new entry, or if the source jumps back, so a database can index it.
        """
        snapshot, timekeeper = self._snapshot, self._recorder.timekeeper
        return snapshot.deadline(timekeeper.read()) if timekeeper else None

    def state_at(self, ply: int) -> StateT:
        """The position after so many plies."""
        plies, number = self.plies, to_int(ply)
        if number is None or not 0 <= number <= len(plies):
            raise InvalidValue(f"there is no ply {quoted(ply)}: they are 0 to {len(plies)}")
        return plies[number - 1].after if number else self.game.start()

    # What a seat may know. For each, `None` is a spectator.

    def receipt(self, n: int | None = None) -> str | None:
        """64 hexadecimal digits that bind the host to the log up to revision `n`, or the present.

        Any seat may have it: it tells nothing until the dice's secret is out. It is `None` in a
        game with secrets and no committed dice, and in a match that was loaded without its secret.
        """
        history = self._recorder.history
        revision = history.snapshot.n
        number = revision if n is None else to_int(n)
        if number is None or not 0 <= number <= revision:
            raise InvalidValue(f"there is no revision {quoted(n)}: they are 0 to {revision}")
        return receipt_of(history.hash_at(number), history.snapshot.header, self._recorder.dice)

    def view(self, seat: Actor | None) -> ViewT:
        """What a seat may know now; `None` is a spectator.

        `view(match.actor)` always works: while chance is to act, it sees what a spectator does.
        """
        snapshot = self._snapshot
        if seat is CHANCE and snapshot.actor is CHANCE:
            seat = None
        view: ViewT = self._sight(seat).view(snapshot.state, snapshot.ending)
        return view

    def feed(self, seat: int | None, since: int = 0) -> tuple[FeedItem, ...]:
        """What a seat may know of the entries after number `since`; `None` is a spectator."""
        sight = self._sight(seat)
        return make_feed(self._recorder.history.changes(_as_since(since)), sight, self.names)

    def frames(self, seat: int | None, since: int = 0) -> tuple[Frame[ViewT], ...]:
        """A seat's frames of the entries after number `since`; `None` is a spectator."""
        sight = self._sight(seat)
        return make_frames(self._recorder.history.changes(_as_since(since)), sight, self.names)

    def watch(
        self,
        listener: Callable[[Frame[ViewT]], object],
        seat: int | None = None,
        *,
        since: int | None = None,
    ) -> Callable[[], None]:
        """Call a listener with each of a seat's frames, in order, once its entry is stored.

        It gives a function that stops this. A listener may play. What it raises is logged, and
        harms neither the match nor other listeners.

        Args:
            listener: A function of one frame, such as a chart's follower.
            seat: Whose frames; by default, a spectator's.
            since: Begin with the entries after this number, and not with the next to come.
        """
        start = self.revision if since is None else _as_since(since)
        return self._listeners.add(listener, self._sight(seat), start)

    def _sight(self, seat: object) -> Sight:
        """A seat's sight. `"all"` is refused, since a server may pass on what a client sent."""
        return Sight(self.game, None if seat is None else as_seat(self.game, seat))

    # Playing. Each command is stored whole or not at all, and returns what its seat may know of it.

    def play(
        self,
        action: ActionT | str,
        seat: Actor | EllipsisType | None = ...,
        *,
        expect: int | None = None,
        meta: Meta = None,
        signature: str | None = None,
    ) -> tuple[FeedItem, ...]:
        """Play an action or its text, and any chance after it.

        A refusal changes nothing, with one exception: once a clock has run out, the timeout is
        stored, and then the refusal is raised.

        Args:
            action: What to do.
            seat: Refuse unless it is this seat's turn; so `None`, a spectator, is always refused.
                A server always gives it. Left out, the action is that of whoever is due.
            expect: Refuse unless `revision` is this, so that nothing sent twice is played twice.
            meta: Anything else for the entry, such as a `"comment"`. No feed or frame shows it.
            signature: That of a seat with a key, as from `Signer.sign(receipt, "play", text)`.
        """
        command = self._signed(self._play_command(action, seat), signature, seat, "play", action)
        return self._execute(command, expect, meta)

    def why_not(self, action: ActionT | str, seat: Actor) -> IllegalAction | None:
        """The refusal that `play` would raise for a seat or chance, or `None`. Nothing changes.

        It asks for no signature, so a server lets a seat ask only about itself.
        """
        return self._refusal_of(self._play_command(action, self._as_actor(seat)))

    def _play_command(self, action: ActionT | str, seat: Actor | EllipsisType | None) -> _Command:
        def act(before: Snapshot) -> Change:
            self._recorder.check_dice(before)
            if seat is None and not before.result:
                raise refusal(self.game.turn_clause, "match.spectator")
            claimed = None if seat is None or seat is ... else self._as_actor(seat)
            return rules.act(before, action, claimed)

        return act

    def undo(
        self,
        seat: int | EllipsisType | None = ...,
        *,
        force: bool = False,
        expect: int | None = None,
    ) -> tuple[FeedItem, ...]:
        """Take back a seat's last action, or else anyone's, with all that followed it.

        It stops where a die was rolled or something hidden was shown, unless forced; an audit
        lists forced undos. With outside dice and no seat, it takes back one ply. It asks nobody:
        for that, see `offer`. At a real table an undo only mends the record, and needs no force.
        """

        def take_back(before: Snapshot) -> Change:
            self._recorder.check_dice(before)
            whose = None if seat is ... else as_seat(self.game, seat)
            if before.revealed:
                raise refusal("undo", "undo.revealed")
            one_ply = whose is None and not self.commitment
            plies = 1 if one_ply else rules.plies_since_choice(before, whose)
            return rules.undo(before, plies, whose, force)

        return self._execute(take_back, expect)

    # Offers

    def offer(
        self, kind: OfferKind, seat: int, *, expect: int | None = None, signature: str | None = None
    ) -> tuple[FeedItem, ...]:
        """Offer a `"draw"`, or ask for an `"undo"` of the seat's last action.

        It happens once every other seat has accepted, and an action by another seat declines it.
        A seat may offer each kind once between two actions. An undo cannot be offered if it would
        need force, or would leave the seat no time. To offer a draw while another seat's offer of
        one stands is to accept that; but a seat with a key is refused then, since it did not sign
        an acceptance.
        """
        command = self._signed(self._offer_command(kind, seat), signature, seat, "offer", kind)
        return self._execute(command, expect)

    def why_not_offer(self, kind: OfferKind, seat: int) -> IllegalAction | None:
        """The refusal that `offer` would raise, or `None`. Nothing changes."""
        return self._refusal_of(self._offer_command(kind, seat))

    def accept(
        self,
        seat: int,
        kind: OfferKind | None = None,
        *,
        expect: int | None = None,
        signature: str | None = None,
    ) -> tuple[FeedItem, ...]:
        """Accept the offer that awaits a seat. If two do, `kind` must say which.

        A take-back that would by now leave its asker no time can only be declined.
        """
        return self._answer("accept", seat, kind, expect, signature)

    def decline(
        self,
        seat: int,
        kind: OfferKind | None = None,
        *,
        expect: int | None = None,
        signature: str | None = None,
    ) -> tuple[FeedItem, ...]:
        """Decline the offers that await a seat, or just that of one `kind`, as a signature does."""
        return self._answer("decline", seat, kind, expect, signature)

    def _answer(
        self,
        name: Literal["accept", "decline"],
        seat: int,
        kind: OfferKind | None,
        expect: int | None,
        signature: str | None,
    ) -> tuple[FeedItem, ...]:
        seat, meant = as_seat(self.game, seat), None if kind is None else rules.as_offer_kind(kind)
        rule = _accept if name == "accept" else rules.decline
        command = self._signed(
            lambda before: rule(before, meant, seat), signature, seat, name, meant
        )
        return self._execute(command, expect)

    def _offer_command(self, kind: OfferKind, seat: int) -> _Command:
        kind, seat = rules.as_offer_kind(kind), as_seat(self.game, seat)
        rule = rules.offer if signatures.key_of_seat(self._header, seat) else rules.offer_or_accept

        def offer(before: Snapshot) -> Change:
            if before.header.signers:  # whose offers wait for the secret, as all its commands do
                self._recorder.check_dice(before)
            change = rule(before, kind, seat)
            if kind == "undo":
                rules.check_asker_keeps_time(change.after)
            return change

        return offer

    def _offer_and_answer(
        self,
        kind: OfferKind,
        seat: int,
        answers: Mapping[int, bool],
        *,
        expect: int | None = None,
        signature: str | None = None,
    ) -> tuple[FeedItem, ...]:
        """Offer, and store with the offer whether each of some seats without a key accepts it.

        That is one batch, so a full disk cannot leave an offer that a bot has not answered.
        """
        offer = self._signed(self._offer_command(kind, seat), signature, seat, "offer", kind)

        def offer_and_answer(before: Snapshot) -> list[Change]:
            changes = _as_list(offer(before))
            for other, accepts in answers.items():
                after, rule = changes[-1].after, _accept if accepts else rules.decline
                if any(each.kind == kind and each.awaits(other) for each in after.offers):
                    signatures.check_presence(after.header, other, None)
                    changes += _as_list(rule(after, kind, other))
            return changes

        return self._execute(offer_and_answer, expect)

    # Endings off the board

    def resign(
        self,
        seat: int,
        *,
        expect: int | None = None,
        meta: Meta = None,
        signature: str | None = None,
    ) -> tuple[FeedItem, ...]:
        """End the match: a seat gives up, and all the others win."""
        command = self._signed(
            lambda before: rules.end(before, "resignation", seat), signature, seat, "resign", ""
        )
        return self._execute(command, expect, meta)

    def time_out(
        self, seat: int, *, expect: int | None = None, meta: Meta = None
    ) -> tuple[FeedItem, ...]:
        """End the match: a seat's time has run out, and all the others win.

        With a clock it is refused until that is so.
        """
        return self._end("timeout", seat, expect, meta=meta)

    def time_out_if_due(self) -> bool:
        """End the match if the running clock has run out, and say whether this call did.

        A match sets no alarm, so a server calls this once `deadline` has come.
        """
        present = self._recorder.present()
        if (seat := present.out_of_time) is None:
            return False
        try:
            self.time_out(seat, expect=present.n)
        except IllegalAction:
            if self.revision == present.n:
                raise
            return False  # another thread has ended it
        return True

    def agree_draw(self, *, expect: int | None = None, meta: Meta = None) -> tuple[FeedItem, ...]:
        """End the match in a draw that, on the host's word, all have agreed to."""
        return self._end("agreement", None, expect, meta=meta)

    def abandon(self, *, expect: int | None = None, meta: Meta = None) -> tuple[FeedItem, ...]:
        """End the match with no winner."""
        return self._end("abandonment", None, expect, meta=meta)

    def adjudicate(
        self,
        winners: Sequence[int],
        reason: str | None = None,
        *,
        expect: int | None = None,
        meta: Meta = None,
    ) -> tuple[FeedItem, ...]:
        """End the match with the winners that a director names; none for a draw.

        Every seat is told the `reason`. A log of format 1 can only keep it in the entry's `meta`.
        """
        if hasattr(winners, "tolist"):  # an array of numpy's
            winners = winners.tolist()
        if reason is not None:
            check_new_texts("a reason", [reason])
            if self._header.version == 1:
                meta, reason = {**as_meta(meta), "reason": reason}, None
        return self._end("adjudication", None, expect, winners, reason, meta)

    def _end(
        self,
        how: str,
        seat: int | None,
        expect: int | None,
        winners: Sequence[int] = (),
        reason: str | None = None,
        meta: Meta = None,
    ) -> tuple[FeedItem, ...]:
        def end(before: Snapshot) -> Change:
            if before.header.signers:  # whose log would fail its audit if it ended with no secret
                self._recorder.check_dice(before)
            return rules.end(before, how, seat, winners, reason)

        return self._execute(end, expect, meta)

    # How any command is carried out

    def _as_actor(self, seat: object) -> Actor:
        return CHANCE if isinstance(seat, str) and seat == CHANCE else as_seat(self.game, seat)

    def _signed(
        self,
        command: _Command,
        signature: str | None,
        seat: Actor | EllipsisType | None,
        name: SignedCommand,
        argument: object,
    ) -> _Command:
        """A seat's command, which first needs its signature if it has a key, and then stores it.

        Args:
            command: What the seat asks for.
            signature: What came with that.
            seat: Who asks; `...` for whoever is due.
            name: The command as it is signed.
            argument: Its action or kind of offer; `None` for an answer that leaves the kind open.
        """
        if signature is None and not self._header.signers:
            return command
        given = None if signature is None else signatures.as_signature(signature)

        def signed(before: Snapshot) -> Change | list[Change]:
            self._recorder.check_dice(before)
            if before.result or seat is None:
                return command(before)  # which refuses it, and with the better reason
            actor = before.actor if seat is ... else self._as_actor(seat)
            signatures.check_presence(before.header, actor, given)
            if given is None:
                return command(before)
            receipt = receipt_of(self._recorder.history.head, before.header, self._recorder.dice)
            assert receipt
            assert isinstance(actor, int)
            return signatures.run_signed(command, before, actor, given, receipt, name, argument)

        return signed

    def _refusal_of(self, command: _Command) -> IllegalAction | None:
        """Try a command without storing its changes."""
        try:
            command(self._recorder.present())
        except IllegalAction as refused:
            return refused
        return None

    def _execute(
        self, command: _Command, expect: int | None, meta: Meta = None
    ) -> tuple[FeedItem, ...]:
        """Store a command's changes, notify the listeners, and give the actor's feed of them."""
        batch, too_late = self._recorder.exclusively(lambda: self._store(command, expect, meta))
        self._listeners.notify()
        if too_late:
            raise too_late
        actor, first, last = batch[0].actor, batch[0].after.n, batch[-1].after.n
        items = self.feed(actor if isinstance(actor, int) else None, first - 1)
        return tuple([item for item in items if item.n <= last])  # a listener may have played on

    def _store(
        self, command: _Command, expect: int | None, meta: Meta
    ) -> tuple[list[Change], IllegalAction | None]:
        """The batch that was stored. If time had run out, that is the timeout, with the refusal."""
        if expect is not None and (number := to_int(expect)) != self.revision:
            expected = number if number is not None and abs(number) < 2**53 else quoted(expect)
            raise refusal("revision", "match.revision", revision=self.revision, expected=expected)
        before = self._recorder.present()
        try:
            made = command(before)
        except IllegalAction as refused:
            if refused.key != "clock.ran_out":
                raise
            return self._recorder.add(rules.end(before, "timeout", before.out_of_time)), refused
        first, *rest = _as_list(made)
        if text := meta_text(meta):
            first = first._replace(meta_text=text)
        return self._recorder.add(first, *rest), None

    # Saving and loading

    def save(self, path: PathLike, *, overwrite: bool = True) -> None:
        """Write the whole log, or leave the file as it was.

        Until the match ends, the dice's secret goes beside it in `PATH.secret`, readable by
        its owner alone.
        """
        self._recorder.save(as_path(path), overwrite)

    @overload
    @classmethod
    def load(
        cls,
        path: PathLike,
        *,
        append: bool = False,
        dice: Dice | None = None,
        game: None = None,
        now: TimeSource = time.time,
    ) -> "AnyMatch": ...
    @overload
    @classmethod
    def load(
        cls,
        path: PathLike,
        *,
        append: bool = False,
        dice: Dice | None = None,
        game: Game[S, A, V],
        now: TimeSource = time.time,
    ) -> "Match[S, A, V]": ...
    @classmethod
    def load(
        cls,
        path: PathLike,
        *,
        append: bool = False,
        dice: Dice | None = None,
        game: AnyGame | None = None,
        now: TimeSource = time.time,
    ) -> "AnyMatch":
        """The match of a log that passes its audit. Raises a `RecordError` for any other.

        A torn last line is left out, and told of in `notes` and by a logged warning.

        Args:
            path: The log.
            append: Go on writing to the file, as `Match(log=...)` does. One that an editor saved in
                another encoding is first written anew in UTF-8. A finished match opens even on a
                disk that is read-only or full, and then any change raises `StorageError`.
            dice: The dice, if their secret is not beside the log.
            game: The game, for a rule set that is not installed. It must be the log's.
            now: Gives the time in seconds, for a log with a clock.
        """
        given, now = _given_dice(dice), as_time_source(now)
        try:
            return cls._of(_load_file(path, append, given, game, now))
        except StorageError as failure:
            if failure.errno is None:  # it is no fault of the disk's, but another writer
                raise
            recorder = _load_file(path, False, given, game, now)
            if not recorder.history.snapshot.result:
                raise
            recorder.sink = _failing_sink(failure)
            return cls._of(recorder)

    @overload
    @classmethod
    def from_entries(
        cls,
        entries: Iterable[Mapping[str, object]],
        dice: Dice | None = None,
        *,
        sink: BatchSink | None = None,
        game: Game[S, A, V],
        now: TimeSource = time.time,
    ) -> "Match[S, A, V]": ...
    @overload
    @classmethod
    def from_entries(
        cls,
        entries: Iterable[Mapping[str, object]],
        dice: Dice | None = None,
        *,
        sink: BatchSink | None = None,
        game: None = None,
        now: TimeSource = time.time,
    ) -> "AnyMatch": ...
    @classmethod
    def from_entries(
        cls,
        entries: Iterable[Mapping[str, object]],
        dice: Dice | None = None,
        *,
        sink: BatchSink | None = None,
        game: AnyGame | None = None,
        now: TimeSource = time.time,
    ) -> "AnyMatch":
        """The match of what a sink was given, checked as `load` checks a file."""
        sink, now, given = as_sink(sink), as_time_source(now), _given_dice(dice)
        if not isinstance(entries, Iterable):
            raise InvalidValue(f"entries are a list of mappings, not {quoted(entries)}")
        replay = Replay(ParsedLog(map(as_entry, entries)), game=game, dice=given)
        recorder = _recorder_of(replay, "", now, keep_key_order=False)
        if dice and recorder.dice != dice:
            raise InvalidValue("these are not the dice that the header commits to")
        if sink is not None and not replay.hashed:
            raise UnsupportedRecord("only entries with hashes can be added to")
        recorder.sink = sink
        recorder.add()
        return cls._of(recorder)

    def close(self) -> None:
        """Let go of the log file, if there is one."""
        self._recorder.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    # Copying

    def copy(self) -> Self:
        """A match that goes its own way from here, tied to no file, sink or listener.

        It has every secret, the coming dice included, so it is for the host alone. `copy.copy`,
        `copy.deepcopy` and `pickle` give the same.
        """
        duplicate = self._of(self._recorder.copy())
        vars(duplicate).update(self._user_attributes())
        return duplicate

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        duplicate = memo[id(self)] = self.copy()
        vars(duplicate).update(copy.deepcopy(self._user_attributes(), memo))
        return duplicate

    def __getstate__(self) -> tuple[Any, ...]:
        """Pickle the log and not its states, which are larger and linked too deeply."""
        own = self._recorder.copy()
        beside = own.timekeeper, own.notes, own.dice_refusal
        return own.history.lines(), self.game, own.dice, beside, self._user_attributes()

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        lines, game, dice, beside, added = state
        self._attach(_load_text(join_lines(lines), _given_dice(dice), game, time.time))
        self._recorder.timekeeper, self._recorder.notes, self._recorder.dice_refusal = beside
        vars(self).update(added)

    def _user_attributes(self) -> dict[str, Any]:
        """The attributes that a subclass or a user has added."""
        return {k: v for k, v in vars(self).items() if k not in ("_recorder", "_listeners")}

    # For the rest of the library

    @classmethod
    def _of(cls, recorder: Recorder) -> Self:
        match = object.__new__(cls)
        match._attach(recorder)
        return match

    @classmethod
    def _from_text(
        cls, text: str, dice: Dice | None = None, *, now: TimeSource = time.time
    ) -> Self:
        """The match of a log's text, checked as `load` checks a file."""
        return cls._of(_load_text(text, _given_dice(dice), None, as_time_source(now)))

    @classmethod
    def _for_record(cls, game: AnyGame, players: Sequence[str | None], meta: Meta) -> Self:
        """A new match with outside dice, to replay a record in. It takes any name that was read."""
        header = Header(game, as_players(game, players), meta=as_meta(meta))
        match = cls._of(Recorder(History.of(header, "", [], []), None, time.time))
        match._add_due()
        return match

    @classmethod
    def _from_replay(cls, replay: Replay, file: str) -> Self:
        """The match of just the entries that a log holds. Call `_add_due` before playing on."""
        return cls._of(_recorder_of(replay, file, time.time))

    def _add_due(self) -> None:
        """Store any agreed offer, chance or secret that is due after the last entry."""
        self._recorder.exclusively(self._recorder.add)

    @property
    def _snapshot(self) -> Snapshot:
        return self._recorder.history.snapshot

    @property
    def _header(self) -> Header:
        return self._snapshot.header

    @property
    def _revealed(self) -> bool:
        return self._snapshot.revealed

    def _lines(self) -> list[str]:
        return self._recorder.history.lines()

    def _text(self) -> str:
        return join_lines(self._lines())

    def _changes(self) -> list[Change]:
        return self._recorder.history.changes()


AnyMatch: TypeAlias = Match[Any, Any, Any]
"""A match of a game that is not known until it runs."""


# Commands


def _as_list(made: Change | list[Change]) -> list[Change]:
    return made if isinstance(made, list) else [made]


def _accept(before: Snapshot, kind: OfferKind | None, seat: int) -> Change:
    if rules.the_awaiting(before, kind, seat).kind == "undo":
        rules.check_asker_keeps_time(before)
    return rules.accept(before, kind, seat)


# Arguments


def _new_dice(game: AnyGame, seed: int | None, dice: object, nonces: Sequence[str]) -> Dice | None:
    """The dice of a new match; `None` if they are rolled outside, or the game has none."""
    if dice is not None and seed is not None:
        raise InvalidValue("a match takes a seed or dice, not both")
    outside = isinstance(dice, str) and dice == "outside"
    if records_real_table(game):
        if seed is not None or nonces or not (outside or dice is None):
            raise InvalidValue(
                f"{game.name} records a game at a real table, so it takes no seed, dice or nonces"
            )
        return None
    if outside:
        return None
    [own] = _given_dice(dice) or [Dice() if seed is None else Dice.from_seed(seed)]
    return own if game.has_chance else None


def _check_can_be_signed(header: Header) -> None:
    if not has_receipts(header):
        raise InvalidValue(
            "signers sign receipts, and a game with secrets has those only with committed dice"
        )
    signatures.require_signing()


def _given_dice(dice: object) -> tuple[Dice, ...]:
    if dice is not None and not isinstance(dice, Dice):
        raise InvalidValue(f"dice are a Dice, not a {type(dice).__name__}")
    return (dice,) if dice else ()


def _as_since(since: object) -> int:
    number = to_int(since)
    if number is None or number < 0:
        raise InvalidValue(f"since is an entry's number, from 0, not {quoted(since)}")
    return number


# Loading. Whatever is loaded has passed its audit.


def _load_file(
    path: PathLike, append: bool, dice: tuple[Dice, ...], game: AnyGame | None, now: TimeSource
) -> Recorder:
    file = as_path(path)
    log_file = LogFile(file) if append and file.is_file() else None  # locked before it is read
    try:
        data = log_file.read() if log_file else read_file(file)
        text = decode_log(data)
        replay = Replay(_parse(text), game=game, dice=dice + read_secrets(file))
        recorder, torn = _recorder_of(replay, str(path), now), replay.log.torn
        if not replay.other_dice and (secret := secret_path(file)).exists():
            recorder.dice_refusal = refusal("dice", "dice.unreadable", file=printable(secret.name))
        if append and not (log_file and replay.hashed):
            raise UnsupportedRecord("only a log file with hashes can be added to: convert it first")
        if log_file:
            log_file.resume(data, text, torn=torn is not None)
            recorder.file = log_file
        recorder.add()
    except BaseException as error:
        if log_file:
            log_file.close()
        if isinstance(error, RecordError):
            raise error.within(str(path)) from None
        raise
    if torn:
        import logging  # slow to import, and seldom needed

        warning = f"{path}, line {torn.line}: {torn.message}"
        logging.getLogger("fireflies").warning(printable(warning))
    return recorder


def _failing_sink(failure: StorageError) -> BatchSink:
    """A stand-in for a file that could not be opened for writing."""

    def sink(_: object) -> None:
        raise failure.with_traceback(None)

    return sink


def _load_text(
    text: str, dice: tuple[Dice, ...], game: AnyGame | None, now: TimeSource
) -> Recorder:
    log = _parse(decode_log(text.encode(errors="replace")))
    recorder = _recorder_of(Replay(log, game=game, dice=dice), "", now)
    recorder.add()
    return recorder


def _parse(text: str) -> ParsedLog:
    if text.strip() and not looks_like_a_log(text):
        raise UnreadableRecord("this is no log: read() and convert take other formats")
    return parse_log(text)


def _recorder_of(
    replay: Replay, file: str, now: TimeSource, *, keep_key_order: bool = True
) -> Recorder:
    """A recorder of just the entries that a log holds. Raises a `RecordError` for a bad log.

    Release 1.0.0 did not sort the keys of a line. With `keep_key_order` its logs save unchanged.
    """
    report = replay.report(file)
    report._raise_if_bad()
    assert replay.header
    if replay.hashed:
        entries = (entry for _, entry in replay.log)
        if keep_key_order and replay.header.version == 1:
            lines = list(map(line_of, entries))
        else:
            _, lines = chain_lines(entries)
        history = History.of(replay.header, replay.head, lines, replay.recorded)
        recorder = Recorder(history, replay.dice, now)
    else:
        recorder = Recorder(_with_new_hashes(replay.header, replay.recorded), None, now)
    if replay.other_dice:
        recorder.dice_refusal = refusal("dice", "dice.another_match")
    recorder.notes = report.notes
    return recorder


def _with_new_hashes(header: Header, recorded: list[Change]) -> History:
    """The history of a log that had no hashes. Its header says so.

    Anyone could have rewritten its commitment, so its dice become outside ones, which never pass
    as checked.
    """
    meta = {**header.meta, "converted_from": CONVERTED_FROM_UNHASHED}
    header = evolve(header, commitment=None, nonces=(), meta=meta)
    changes = [
        change._replace(after=change.after._replace(header=header))
        for change in recorded
        if change.kind != "secret"
    ]
    head, lines = chain_lines([header_entry(header), *map(entry_of, changes)])
    return History.of(header, head, lines, changes)

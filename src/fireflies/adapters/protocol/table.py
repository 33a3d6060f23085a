"""A table: a match with its bots, and what each seat is told of it."""

import contextlib
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeAlias

from fireflies.adapters.protocol import views
from fireflies.adapters.protocol.errors import ErrorCode, RequestError
from fireflies.adapters.protocol.payloads import Log, Outcome, Receipts, Update, View
from fireflies.adapters.protocol.settings import TableSettings
from fireflies.bots.registry import make_match_bot
from fireflies.core.errors import IllegalAction
from fireflies.core.game import Actor, AnyGame, as_seat
from fireflies.log.events import OfferKind
from fireflies.log.match import AnyMatch
from fireflies.render.scene import Scene

BotResolver: TypeAlias = Callable[[str, AnyGame], str]
"""Gives what `make_bot` calls the bot that a caller names."""


class Version(NamedTuple):
    """All that can change at a table, but for who is connected."""

    revision: int
    has_rematch: bool
    waiting: tuple[int, ...]


class Gathering(NamedTuple):
    """A table's wait for its people.

    Attributes:
        settings: Its settings, with the nonces and keys of those who have joined.
        store: Keeps later settings, and gives what their `start` does.
    """

    settings: TableSettings
    store: Callable[[TableSettings], AnyMatch]


class BotTurn(NamedTuple):
    """What a bot needs to choose an action in another process. `name` is as `make_bot` takes it."""

    revision: int
    seat: int
    name: str
    game: AnyGame
    view: object


class Table:
    """A match, the bots in its seats, and the listeners to its changes. It is thread-safe.

    Args:
        match: The match, or the stand-in for one that has yet to start.
        bot_names: The name of each seat's bot, or `None` for a person.
        resolve_bot: Tells which bots those are.
        seed: Makes the bots repeatable.
        gathering: Its wait, if it gathers.

    Attributes:
        match: Change it only within `changing()`. The last `join` replaces it.
        rematch: The name of the next match, once someone has asked for it.
        listeners: Each is called after any change, on the thread that made it.
        lock: Hold it to read several things from one revision.
    """

    def __init__(
        self,
        match: AnyMatch,
        bot_names: Sequence[str | None],
        resolve_bot: BotResolver,
        seed: int | None = None,
        gathering: Gathering | None = None,
    ) -> None:
        self.bot_names = list(bot_names)
        self.rematch: str | None = None
        self.listeners: set[Callable[[], None]] = set()
        self.lock = threading.RLock()
        self._bot_kinds = {
            seat: resolve_bot(name, match.game) for seat, name in enumerate(bot_names) if name
        }
        self._bot_lock = threading.Lock()  # held while a bot thinks
        self._seed = seed
        self._gathers = gathering is not None and gathering.settings.gathers
        self._seat_at(match, gathering)

    def _seat_at(self, match: AnyMatch, gathering: Gathering | None) -> None:
        self._bots = {
            seat: make_match_bot(kind, match, None if self._seed is None else self._seed + seat)
            for seat, kind in self._bot_kinds.items()
        }
        self.match = match
        self._gathering = gathering if gathering and gathering.settings.waiting else None

    @property
    def version(self) -> Version:
        """Seats need an update when this changes."""
        gathering = self._gathering
        waiting = tuple(gathering.settings.waiting) if gathering else ()
        return Version(self.match.revision, self.rematch is not None, waiting)

    @property
    def connected(self) -> list[int] | None:
        """The seats that have a screen connected; `None` where nobody can tell."""
        return None

    # Changes

    def check_started(self) -> None:
        """Raise `RequestError` while the table waits for anyone."""
        if self._gathering:
            raise RequestError(ErrorCode.REFUSED, "protocol.waiting")

    @contextlib.contextmanager
    def changing(self) -> Iterator[AnyMatch]:
        """Lock a match that has started, and afterwards tell the listeners if it changed."""
        with self._telling_listeners():
            self.check_started()
            yield self.match

    @contextlib.contextmanager
    def _telling_listeners(self) -> Iterator[None]:
        """They are told even after an error, since a late action ends the match and then raises."""
        with self.lock:
            before = self.version
            try:
                yield
            finally:
                if self.version != before:
                    for listener in list(self.listeners):
                        listener()

    def act(self, seat: Actor | None, change: Callable[[], object], language: str) -> Update:
        """Change the match, let bots answer any offer, and give a seat's update on all that."""
        with self.changing() as match:
            since = match.revision
            change()
            self.answer_offers()
            return self.update(seat, since, language)

    def join(self, seat: int, nonce: str | None, signer: str | None) -> None:
        """Take a seat's nonce and key, and start the match if it is the last to be awaited.

        The first join of a seat is final, so that nobody gets a second try at the dice.
        """
        with self._telling_listeners():
            seat, gathering = as_seat(self.match.game, seat), self._gathering
            if gathering and seat in gathering.settings.waiting:
                joined = gathering.settings.joined_by(seat, nonce, signer)
                self._seat_at(gathering.store(joined), Gathering(joined, gathering.store))
                return
            held = gathering.settings if gathering else self.match
            own_nonce = held.nonces[seat] if seat < len(held.nonces) else None
            own_signer = held.signers[seat] if held.signers else None
            if (held.dice and nonce != own_nonce) or (signer and signer.lower()) != own_signer:
                raise RequestError(ErrorCode.REFUSED, "protocol.joined")

    def offer(self, kind: OfferKind, seat: int, expect: int | None, signature: str | None) -> None:
        """Store an offer together with the bots' answers, so that no full disk can part them."""
        answers = {bot: _bots_accept(kind) for bot in self._bots if bot != seat}
        self.match._offer_and_answer(
            kind, seat, answers=answers, expect=expect, signature=signature
        )

    def rematch_seat(self, seat: int | None) -> int | None:
        """Where a seat's player sits in the rematch. A spectator stays one."""
        return None if seat is None else (seat + 1) % len(self.bot_names)

    # Timeouts and bots

    def seconds_to_timeout(self) -> float | None:
        """The time left on the running clock, or `None` if no clock runs."""
        with self.lock:
            seat = self.match.actor
            return self.match.time_left(seat) if isinstance(seat, int) else None

    def time_out_if_due(self) -> bool:
        """End the match if the running clock has run out, and say whether it had."""
        with self._telling_listeners():
            return self.match.time_out_if_due()

    def answer_offers(self) -> None:
        """Answer for the bots any offers that stood in a log as it was loaded."""
        with self._telling_listeners():
            match = self.match
            for seat in self._bots:
                while offer := next((o for o in match.offers if o.awaits(seat)), None):
                    if _bots_accept(offer.kind):
                        with contextlib.suppress(IllegalAction):  # as if it would leave no time
                            match.accept(seat, offer.kind)
                            continue
                    if not match.result:
                        match.decline(seat, offer.kind)

    @property
    def bot_is_due(self) -> bool:
        """Whether a bot must act next."""
        return not self._gathering and self.match.actor in self._bots

    def bot_turn(self) -> BotTurn | None:
        """The turn of the bot that is due, if one is."""
        with self.lock:
            match, seat = self.match, self.match.actor
            if not (isinstance(seat, int) and self.bot_is_due):
                return None
            kind = self._bot_kinds[seat]
            return BotTurn(match.revision, seat, kind, match.game, match.view(seat))

    def play_for_bot(self, turn: BotTurn, action: object) -> None:
        """Play what a bot has chosen, unless the match has moved on or its time has run out."""
        with self.changing() as match:
            if match.revision == turn.revision and not self.time_out_if_due():
                try:
                    match.play(action, seat=turn.seat)
                except IllegalAction:
                    if not match.result:  # with a result, the bot's time has just run out
                        raise

    def play_bot(self, revision: int) -> None:
        """Play one action, if a bot is due at this revision. The table is unlocked as it thinks."""
        if (turn := self.bot_turn()) and turn.revision == revision:
            with self._bot_lock:
                if self.match.revision == revision:  # or another thread has just played this turn
                    self.play_for_bot(turn, self._bots[turn.seat].choose(turn.view))

    # What a seat is told

    def update(self, seat: Actor | None, since: int, language: str = "en") -> Update:
        """A seat's frames after entry `since`, and its view."""
        with self.lock:
            frames = views.frames_json(self.match, seat, since, language)
            view = self.view(seat, language, frames[-1]["view"] if frames else None)
            return Update(revision=view["revision"], frames=frames, view=view)

    def view(self, seat: Actor | None, language: str = "en", scene: Scene | None = None) -> View:
        """All that a seat's screen shows now. Give the `scene` if it is at hand."""
        with self.lock:
            around = views.Surroundings(
                self.bot_names, self.rematch is not None, self._gathers, self.connected
            )
            if self._gathering:
                settings = self._gathering.settings
                return views.waiting_view(self.match, settings, seat, language, around)
            return views.view_json(self.match, seat, language, around, scene)

    def outcome(self, seat: int, expect: int, language: str) -> Outcome:
        """What became of a seat's call that expected a revision."""
        with self.lock:
            update, later = self.update(seat, expect, language), self.match._changes()[expect:]
        # A timeout is stored as the act of the seat that lost by it.
        is_own = (c.actor == seat and (c.fields or {}).get("end") != "timeout" for c in later)
        return Outcome(
            **update,
            stored=next(is_own, False),
            same_position=all(change.kind in ("offer", "accept", "decline") for change in later),
        )

    def receipts(self, since: int) -> Receipts:
        """The receipts from revision `since` to the present one; none if the match gives none."""
        with self.lock:
            revisions = range(since, self.match.revision + 1)
            receipts = {str(n): receipt for n in revisions if (receipt := self.match.receipt(n))}
        return Receipts(receipts=receipts)

    def log(self) -> Log:
        """The whole log, with the dice's secret if the log does not hold it yet."""
        with self.lock:
            text = self.match._text()
            dice = None if self.match._revealed else self.match.dice
        return Log(text=text, secret=dice.secret if dice else None)

    def copy_of_match(self) -> AnyMatch:
        """The match as it stands, for work that takes no lock and may be in another process."""
        copy = self.match.copy()
        if timekeeper := copy._recorder.timekeeper:
            timekeeper.now = time.time  # a table's own source of time cannot be pickled
        return copy


def _bots_accept(kind: OfferKind) -> bool:
    """Bots allow a take-back, and decline a draw."""
    return kind == "undo"

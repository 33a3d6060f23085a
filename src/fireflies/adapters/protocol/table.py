"""A table: a match with its bots, and what each seat is told of it."""

import contextlib
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence

from attrs import frozen

from fireflies.adapters.protocol.errors import ErrorCode, RequestError
from fireflies.adapters.protocol.payloads import ClockJson, Log, Receipts, Update, View
from fireflies.bots.bot import AnyBot
from fireflies.core.codec import dumper
from fireflies.core.compat import title_of
from fireflies.core.errors import IllegalAction
from fireflies.core.events import Result
from fireflies.core.game import CHANCE, Actor, AnyGame, step_of
from fireflies.log import Clock, Dice, Match
from fireflies.log.clock import TimeSource
from fireflies.log.events import OFFER_KINDS, OfferKind
from fireflies.log.match import AnyMatch
from fireflies.log.state import Snapshot
from fireflies.log.storage.files import PathLike
from fireflies.render.scene import FrameJson, Scene, frame_json, offers_json, scene_json

_EARLIER_SIGNERS = "earlier_signers"  # in a rematch's metadata, so that a restart forgets none


@frozen
class TableSettings:
    """How to set up a table. What is not described here is as for `Match`.

    Attributes:
        bots: A bot's name, or `None` for a person, for each seat.
        earlier_signers: The keys of the matches that this one is a rematch of.
    """

    game: AnyGame
    players: Sequence[str | None]
    bots: Sequence[str | None]
    clock: Clock | None = None
    seed: int | None = None
    dice: Dice | None = None
    nonces: Sequence[str] = ()
    signers: Sequence[str | None] = ()
    earlier_signers: Sequence[str] = ()

    def __attrs_post_init__(self) -> None:
        check_bots_need_not_sign(self.bots, self.signers)
        # A signature names no match, so one by an old key might pass for the same play in this.
        for seat, signer in enumerate(self.signers):
            if signer and signer.lower() in self.earlier_signers:
                raise RequestError(ErrorCode.PARAMS, "protocol.used_key", seat=seat)

    def start(
        self, now: TimeSource, log: PathLike | None = None, meta: Mapping[str, object] | None = None
    ) -> AnyMatch:
        """A new match with these settings."""
        earlier = {_EARLIER_SIGNERS: list(self.earlier_signers)} if self.earlier_signers else {}
        return Match(
            self.game,
            self.seed,
            players=self.players,
            dice=self.dice,
            nonces=self.nonces,
            signers=self.signers,
            meta={**(meta or {}), **earlier},
            log=log,
            clock=self.clock,
            now=now,
        )


def check_bots_need_not_sign(bots: Sequence[str | None], signers: Sequence[str | None]) -> None:
    """Refuse a bot in a seat that has a key. It could never act, since only a person holds that."""
    for seat, (bot, signer) in enumerate(zip(bots, signers, strict=False)):
        if bot and signer:
            raise RequestError(ErrorCode.PARAMS, "protocol.bot_signs", seat=seat)


class Table:
    """A match, the bots in its seats, and the listeners to its changes. It is thread-safe.

    Attributes:
        match: The match. Change it only within `changing()`.
        bot_names: The name of each seat's bot, or `None` for a person.
        rematch: The name of the next match, once someone has asked for it.
        listeners: Each is called after any change, on the thread that made it.
        lock: Hold it to read several things from one revision.
    """

    def __init__(
        self, match: AnyMatch, bot_names: Sequence[str | None], bots: Mapping[int, AnyBot]
    ) -> None:
        self.match = match
        self.bot_names = list(bot_names)
        self.rematch: str | None = None
        self.listeners: set[Callable[[], None]] = set()
        self.lock = threading.RLock()
        self._bots = bots
        self._bot_lock = threading.Lock()  # held while a bot thinks

    @property
    def version(self) -> tuple[int, bool]:
        """The revision, and whether there is a rematch. Seats need an update when it changes."""
        return self.match.revision, self.rematch is not None

    @contextlib.contextmanager
    def changing(self) -> Iterator[AnyMatch]:
        """Lock the match, and afterwards tell the listeners if it changed.

        They are told even after an error, since a late action ends the match and then raises.
        """
        with self.lock:
            before = self.version
            try:
                yield self.match
            finally:
                if self.version != before:
                    for listener in list(self.listeners):
                        listener()

    def act(self, seat: Actor | None, change: Callable[[], object]) -> Update:
        """Change the match, let bots answer any offer, and give a seat's update on all that."""
        with self.changing() as match:
            since = match.revision
            change()
            self.answer_offers()
            return self.update(seat, since)

    def rematch_settings(self, signers: Sequence[str | None]) -> TableSettings:
        """The same game and players, each one seat further on, so that another player starts.

        It has new dice and no nonces, and only the `signers` that are given for it.
        """
        match, players, bots = self.match, self.match.players, self.bot_names
        stored = match.meta.get(_EARLIER_SIGNERS)  # which in a loaded log may be anything
        earlier = [*(stored if isinstance(stored, list) else ()), *filter(None, match.signers)]
        return TableSettings(
            game=match.game,
            players=[players[-1], *players[:-1]],
            bots=[bots[-1], *bots[:-1]],
            clock=match.clock,
            signers=signers,
            earlier_signers=earlier,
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
        with self.changing() as match:
            seat = match.actor
            if not isinstance(seat, int) or match.time_left(seat) != 0:
                return False
            match.time_out(seat)
            return True

    def answer_offers(self) -> None:
        """Answer the open offers for the bots, which accept a take-back and decline a draw."""
        with self.changing() as match:
            for seat in self._bots:
                while offer := next((o for o in match.offers if o.awaits(seat)), None):
                    answer = match.accept if offer.kind == "undo" else match.decline
                    answer(seat, offer.kind)

    @property
    def bot_is_due(self) -> bool:
        """Whether a bot must act next."""
        return self.match.actor in self._bots

    def play_bot(self, revision: int) -> None:
        """Play one action, if a bot is due at this revision. The table is unlocked as it thinks."""
        with self.lock:
            seat = self.match.actor
            if self.match.revision != revision or not (isinstance(seat, int) and self.bot_is_due):
                return
            view = self.match.view(seat)
        with self._bot_lock:
            if self.match.revision != revision:  # another thread has just played this turn
                return
            action = self._bots[seat].choose(view)
            with self.changing() as match:
                if match.revision == revision and not self.time_out_if_due():
                    try:
                        match.play(action, seat=seat)
                    except IllegalAction:
                        if not match.result:  # with a result, the bot's time has just run out
                            raise

    # What a seat is told

    def update(self, seat: Actor | None, since: int) -> Update:
        """A seat's frames after entry `since`, and its view."""
        with self.lock:
            game = self.match.game
            frames = [frame_json(game, frame) for frame in self.match.frames(viewer(seat), since)]
            if frames and _is_plain(frames[0]["view"]):
                self._complete_frames(frames, viewer(seat))
            view = self._view(frames[-1]["view"], seat) if frames else self.view(seat)
            return Update(revision=view["revision"], frames=frames, view=view)

    def view(self, seat: Actor | None) -> View:
        """All that a seat's screen shows now."""
        with self.lock:
            scene = scene_json(self.match.game, self.match.view(viewer(seat)))
            if _is_plain(scene):
                scene["seat"] = viewer(seat)
                _complete_scene(scene, self.match._snapshot)
            return self._view(scene, seat)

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

    def _complete_frames(self, frames: Sequence[FrameJson], seat: int | None) -> None:
        """Complete plain scenes. Only at an entry's last frame is there a state to do it from."""
        changes = self.match._changes()
        for frame in frames:
            frame["view"] |= {"seat": seat, "step": frame["target"], "actor": None}
            if frame["last"]:
                _complete_scene(frame["view"], changes[frame["n"] - 1].after)

    def _view(self, scene: Scene, seat: Actor | None) -> View:
        match = self.match
        if seat == CHANCE and match.actor is CHANCE:
            scene = scene | {"actions": _legal_texts(match._snapshot)}
        return View(
            **scene,
            revision=match.revision,
            game=match.game.name,
            title=title_of(match.game),
            options=match.game.options,
            names=list(match.names),
            bots=list(self.bot_names),
            clock=self._clock(scene["actor"]),
            offers=offers_json(match.offers),
            may_offer=self._may_offer(seat) if isinstance(seat, int) else [],
            rematch=self.rematch is not None,
            receipt=match.receipt(),
            commitment=match.commitment,
            nonces=list(match.nonces),
            signers=list(match.signers) or [None] * len(match.names),
        )

    def _may_offer(self, seat: int) -> list[OfferKind]:
        return [kind for kind in OFFER_KINDS if not self.match.why_not_offer(kind, seat)]

    def _clock(self, running: int | None) -> ClockJson | None:
        if not (clock := self.match.clock):
            return None
        seats = range(len(self.bot_names))
        left = [round(self.match.time_left(seat) or 0, 3) for seat in seats]
        return ClockJson(
            seconds=clock.seconds, increment=clock.increment, left=left, running=running
        )


def viewer(seat: Actor | None) -> int | None:
    """Whose view a caller is given. Chance knows only what a spectator does."""
    return seat if isinstance(seat, int) else None


def _is_plain(scene: Scene) -> bool:
    """Whether a scene is of a view that has no board of its own, and so may lack the rest too."""
    return scene["board"]["type"] == "plain"


def _complete_scene(scene: Scene, snapshot: Snapshot) -> None:
    """Fill in a plain scene's step, actor, result and actions from the match."""
    game, state, actor = snapshot.game, snapshot.state, snapshot.actor
    scene["step"] = str(step_of(game, state))
    scene["actor"] = actor if isinstance(actor, int) else None
    scene["result"] = dumper(Result)(snapshot.result) if snapshot.result else None
    if actor is not None and actor == scene["seat"]:
        scene["actions"] = _legal_texts(snapshot)


def _legal_texts(snapshot: Snapshot) -> list[str]:
    game, state = snapshot.game, snapshot.state
    return [game.format(state, action) for action in game.legal_actions(state)]

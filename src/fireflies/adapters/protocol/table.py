"""A match with its bots, and what each seat is told of it."""

import contextlib
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from attrs import frozen

from fireflies.adapters.protocol.results import ClockJson, Update, View
from fireflies.bots import Bot
from fireflies.core.codec import dumper
from fireflies.core.errors import IllegalAction
from fireflies.core.events import Result
from fireflies.core.fallbacks import title_of
from fireflies.core.game import AnyGame
from fireflies.core.transition import step_of
from fireflies.log import Clock, Match
from fireflies.log.offers import KINDS
from fireflies.log.standing import Standing
from fireflies.render.scene import Scene, frame_json, offers_json, scene_json


@frozen
class Seating:
    """What a new table is made of. `players` and `bots` have a name or `None` for each seat."""

    game: AnyGame
    players: Sequence[str | None]
    bots: Sequence[str | None]
    clock: Clock | None = None
    seed: int | None = None


class Table:
    """A match, the bots in its seats, and those who wait for it to change. Threads may share one.

    Attributes:
        match: Change it only within `changing()`.
        bots: The name of each seat's bot, or `None`.
        rematch: The name of the next match, once someone has asked for it.
        listeners: Each is called after any change, on the thread that made it.
    """

    def __init__(
        self,
        match: Match[Any, Any, Any],
        bots: Sequence[str | None],
        players: Mapping[int, Bot[Any, Any]],
    ) -> None:
        self.match = match
        self.bots = list(bots)
        self.rematch: str | None = None
        self.listeners: set[Callable[[], None]] = set()
        self.lock = threading.RLock()  # hold it to read two things of one revision
        self._players = players
        self._thinking = threading.Lock()

    @property
    def version(self) -> tuple[int, bool]:
        """What differs after any change that a seat would be told of."""
        return self.match.revision, self.rematch is not None

    @contextlib.contextmanager
    def changing(self) -> Iterator[Match[Any, Any, Any]]:
        """The match, to be changed. Listeners hear of it even if a timeout then raises."""
        with self.lock:
            before = self.version
            try:
                yield self.match
            finally:
                if self.version != before:
                    for listener in list(self.listeners):
                        listener()

    def change(self, seat: int | None, act: Callable[[Match[Any, Any, Any]], object]) -> Update:
        """Do something for a seat, let bots answer any offer, and tell the seat what happened."""
        with self.changing() as match:
            since = match.revision
            act(match)
            self.answer_offers()
            return self.update(seat, since)

    def seating_for_rematch(self) -> Seating:
        """The same game and players, each one seat further on, so that another one starts."""
        players, bots = self.match.players, self.bots
        return Seating(
            self.match.game, [players[-1], *players[:-1]], [bots[-1], *bots[:-1]], self.match.clock
        )

    # What needs no person

    def seconds_to_timeout(self) -> float | None:
        """When the running clock will have run out; `None` if none runs."""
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
        """A bot lets anyone take an action back, and plays on when it is offered a draw."""
        with self.changing() as match:
            for seat in self._players:
                while offer := next((o for o in match.offers if o.awaits(seat)), None):
                    (match.accept if offer.kind == "undo" else match.decline)(seat, offer.kind)

    @property
    def bot_is_due(self) -> bool:
        """Whether a bot must act next."""
        return self.match.actor in self._players

    def let_a_bot_act(self, revision: int) -> None:
        """Play one action, if a bot is due at this revision. Nobody waits while it thinks."""
        with self.lock:
            seat = self.match.actor
            if self.match.revision != revision or not (isinstance(seat, int) and self.bot_is_due):
                return
            view = self.match.view(seat)
        with self._thinking:
            if self.match.revision != revision:  # as when another thread has just asked the bot
                return
            action = self._players[seat].choose(view)
            with self.changing() as match:
                if match.revision == revision and not self.time_out_if_due():
                    try:
                        match.play(action, seat=seat)
                    except IllegalAction:
                        if not match.result:  # or else its time ran out just now
                            raise

    # What a seat is told

    def update(self, seat: int | None, since: int) -> Update:
        """A seat's frames after entry `since`, and its view."""
        with self.lock:
            game = self.match.game
            frames = [frame_json(game, frame) for frame in self.match.frames(seat, since)]
            if frames and frames[0]["view"]["board"]["type"] == "plain":
                changes = self.match._changes()
                for frame in frames:
                    frame["view"] |= {"seat": seat, "step": frame["target"], "actor": None}
                    if frame["last"]:
                        _fill_in(frame["view"], changes[frame["n"] - 1].after)
            view = self._view(frames[-1]["view"]) if frames else self.view(seat)
            return Update(revision=view["revision"], frames=frames, view=view)

    def view(self, seat: int | None) -> View:
        """All that a seat's screen shows now."""
        with self.lock:
            scene = scene_json(self.match.game, self.match.view(seat))
            if scene["board"]["type"] == "plain":
                scene["seat"] = seat
                _fill_in(scene, self.match._standing)
            return self._view(scene)

    def _view(self, scene: Scene) -> View:
        match, seat = self.match, scene["seat"]
        return View(
            **scene,
            revision=match.revision,
            game=match.game.name,
            title=title_of(match.game),
            options=match.game.options,
            names=list(match.names),
            bots=list(self.bots),
            clock=self._clock(scene["actor"]),
            offers=offers_json(match.offers),
            may_offer=[k for k in KINDS if seat is not None and not match.why_not_offer(k, seat)],
            rematch=self.rematch is not None,
        )

    def _clock(self, running: int | None) -> ClockJson | None:
        if not (clock := self.match.clock):
            return None
        left = [round(self.match.time_left(seat) or 0, 3) for seat in range(len(self.bots))]
        return ClockJson(
            seconds=clock.seconds, increment=clock.increment, left=left, running=running
        )


def _fill_in(scene: Scene, standing: Standing) -> None:
    """Give a scene what the match knows, and another package's view need not hold."""
    game, state, actor = standing.game, standing.state, standing.actor
    scene["step"] = str(step_of(game, state))
    scene["actor"] = actor if isinstance(actor, int) else None
    scene["result"] = dumper(Result)(standing.result) if standing.result else None
    if actor is not None and actor == scene["seat"]:
        scene["actions"] = [game.format(state, action) for action in game.legal_actions(state)]

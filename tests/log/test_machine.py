"""Matches of both games, driven at random beside a plain model of docs/hosting.md."""

import copy
import pickle
import tempfile
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from fireflies import CHANCE, Flashlights, Hive, IllegalAction, Match, Result, audit
from fireflies.log import Clock, Dice, Offer
from tests.log.helpers import Interrupt, Time, drawn

CLOCKS = [
    Clock(100, 3),
    Clock(40, 60),  # whose increment is soon more than a seat has left
    Clock(100, 3, refunds=True),
    Clock(40, 60, refunds=True),
    Clock(70, per_move=True),
    Clock(70, per_move=True, refunds=True),
]


class Refused(Exception):
    pass


class Model:
    """Lists and whole seconds. It uses the game's `apply`, and nothing of the log's package."""

    def __init__(self, game, seed, clock):
        self.clock = clock
        self.game, self.secret = game, Dice.from_seed(seed).secret
        self.seats = range(len(game.seat_names))
        self.state, self.plies = game.start(), []  # each ply's actor, action and state before
        self.left = self.whole() if clock else None
        self.arose = [copy.copy(self.left)]  # the clocks as each position arose
        self.offers, self.asked, self.skipped, self.ending = {}, set(), 0, None
        self.roll()

    def copy(self):
        twin = copy.copy(self)
        for name in "plies", "left", "arose", "offers", "asked":
            setattr(twin, name, copy.copy(getattr(self, name)))
        return twin

    @property
    def result(self):
        return self.ending or self.game.result(self.state)

    @property
    def actor(self):
        return None if self.result else self.game.actor(self.state)

    def whole(self):
        return [self.clock.seconds for _ in self.seats]

    def gain(self, seat, seconds):
        if self.left and isinstance(seat, int):
            self.left[seat] = max(0, self.left[seat] + seconds)

    def apply(self, action):
        actor = self.actor
        self.plies.append((actor, action, self.state))
        self.state = self.game.apply(self.state, action)
        if self.clock and self.clock.per_move:
            self.left = self.whole()
        elif self.clock:
            self.gain(actor, self.clock.increment)
        self.arose.append(copy.copy(self.left))
        self.asked = set()
        self.offers.pop("undo", None)
        if self.result or ("draw" in self.offers and actor not in (CHANCE, self.offers["draw"][0])):
            self.offers = {}

    def roll(self):
        while self.actor is CHANCE:
            number = len(self.plies) + 1 + self.skipped
            self.apply(drawn(self.secret, [], number, self.game.chances(self.state)))

    def end(self, reason, loser=None):
        winners = () if loser is None else tuple(seat for seat in self.seats if seat != loser)
        self.ending, self.offers = Result(winners, reason), {}

    def begin(self):
        if self.result:
            raise Refused
        if self.left and not self.left[self.actor]:
            self.end("timeout", self.actor)
            raise Refused

    def play(self, action, seat):
        self.begin()
        if seat != self.actor:
            raise Refused
        self.apply(action)
        self.roll()

    def since_last_action(self, seat, force):
        own = [at for at, ply in enumerate(self.plies) if ply[0] == seat]
        gone = self.plies[own[-1] :] if own else []
        forced = any(who is CHANCE or self.game.shows_secret(s, a) for who, a, s in gone)
        if not gone or (forced and not force):
            raise Refused
        return gone, forced

    def undo(self, seat, force):
        if self.ending or self.game.has_chance or not self.result:
            self.begin()
        gone, forced = self.since_last_action(seat, force)
        self.skipped += len(gone) + 1 if forced else 0
        self.plies, self.state = self.plies[: -len(gone)], gone[0][2]
        self.offers, self.asked = {}, set()
        del self.arose[-len(gone) :]
        if self.clock and self.clock.per_move:
            self.left = self.whole()
        elif self.clock and self.clock.refunds:
            self.left = list(self.arose[-1])
        elif self.clock:
            for actor, _, _ in gone:
                self.gain(actor, -self.clock.increment)

    def may_take_back(self, seat):
        (twin := self.copy()).undo(seat, False)
        if twin.left and not twin.left[seat]:
            raise Refused

    def offer(self, kind, seat):
        self.begin()
        if kind == "draw" and kind in self.offers:
            return self.accept(seat, kind)
        if kind in self.offers or (seat, kind) in self.asked:
            raise Refused
        if kind == "undo":
            self.may_take_back(seat)
        self.offers[kind], self.asked = (seat,), {*self.asked, (seat, kind)}
        return None

    def awaiting(self, seat, kind):
        self.begin()
        kinds = [k for k, agree in self.offers.items() if seat not in agree and kind in (k, None)]
        if not kinds:
            raise Refused
        return kinds

    def accept(self, seat, kind):
        kind, *others = self.awaiting(seat, kind)
        if others:
            raise Refused
        if kind == "undo":
            self.may_take_back(self.offers[kind][0])
        self.offers[kind] = agree = (*self.offers[kind], seat)
        if len(agree) == len(self.seats):
            self.end("agreement") if kind == "draw" else self.undo(agree[0], False)

    def decline(self, seat, kind):
        for each in self.awaiting(seat, kind):
            del self.offers[each]

    def time_out(self, seat):
        if self.result or (self.left and (seat != self.actor or self.left[seat])):
            raise Refused
        self.end("timeout", seat)

    def shown(self):
        offers = tuple(Offer(k, by[0], tuple(sorted(by[1:]))) for k, by in self.offers.items())
        left = self.left or [None for _ in self.seats]
        return self.state, self.result, [ply[1] for ply in self.plies], offers, left


def shown(match):
    left = [match.time_left(seat) for seat in range(len(match.players))]
    return match.state, match.result, [ply.action for ply in match.plies], match.offers, left


seats = st.integers(0, 5)
kinds = st.sampled_from(["draw", "undo", "undo"])
troubles = st.sampled_from([None] * 4 + ["sink"]) | st.integers(0, 400)  # a line to interrupt


class Matches(RuleBasedStateMachine):
    def __init__(self, clock):
        super().__init__()
        self.clock = clock

    @initialize(
        game=st.sampled_from([Hive(), Flashlights(2, track=1), Flashlights(3, track=1)]),
        seed=st.integers(0, 99),
        to_file=st.booleans(),
    )
    def start(self, game, seed, to_file):
        self.folder = tempfile.TemporaryDirectory()
        self.path = Path(self.folder.name, "log") if to_file else None
        self.model, self.now = Model(game, seed, self.clock), Time()
        self.stored, self.failing, self.copies = [], False, []
        clock, sink = self.clock, None if to_file else self.sink
        self.hold(Match(game, seed, clock=clock, now=self.now, log=self.path, sink=sink))

    def hold(self, match):
        self.match, self.seen, self.since = match, [], match.revision
        match.watch(self.seen.append, 0)

    def sink(self, batch):
        if self.failing:
            raise ConnectionError
        assert batch.first == len(self.stored)
        self.stored += batch

    def seat(self, number):
        return number % len(self.model.seats)

    def both(self, trouble, name, *args, **keywords):
        """Do one thing to the match and to the model. After trouble it may not have happened."""
        due, refusal, revision = self.model.copy(), None, self.match.revision
        try:
            getattr(due, name)(*args, **keywords)
        except Refused:
            refusal = IllegalAction
        self.failing = trouble == "sink"
        with suppress(ConnectionError), Interrupt(trouble if type(trouble) is int else -1):
            try:
                getattr(self.match, name)(*args, **keywords)
                assert not refusal
                assert self.match.revision > revision
            except IllegalAction:
                assert refusal
        self.failing = False
        if trouble is None or self.match.revision > revision:
            self.model = due

    @rule(picks=st.lists(st.integers(0, 99), min_size=1, max_size=5), trouble=troubles)
    def play(self, picks, trouble):
        for pick in picks:
            if (actor := self.model.actor) is not None:
                actions = self.model.game.legal_actions(self.model.state)
                seat = self.seat(actor + (pick == 99))
                self.both(trouble, "play", actions[pick % len(actions)], seat)

    @rule(kind=kinds, seat=seats, trouble=troubles)
    def offer(self, kind, seat, trouble):
        self.both(trouble, "offer", kind, self.seat(seat))

    @rule(yes=st.booleans(), kind=st.none() | kinds, seat=seats, trouble=troubles)
    def answer(self, yes, kind, seat, trouble):
        self.both(trouble, "accept" if yes else "decline", self.seat(seat), kind)

    @rule(seat=seats, trouble=troubles)
    def agree_to_take_back(self, seat, trouble):
        self.both(None, "offer", "undo", self.seat(seat))
        for other in self.model.seats:
            self.both(trouble, "accept", other, "undo")

    @rule(seat=seats, force=st.booleans(), trouble=troubles)
    def undo(self, seat, force, trouble):
        self.both(trouble, "undo", self.seat(seat), force=force)

    @rule(seconds=st.sampled_from([1, 2, 7, 30, 60, -5, -3600]), seat=seats, trouble=troubles)
    def wait(self, seconds, seat, trouble):
        self.now.wait(seconds)
        self.model.gain(self.model.actor, -max(0, seconds))
        if self.model.left:
            self.match.time_left(0)
            self.both(trouble, "time_out", self.seat(seat))

    @rule(spare=st.sampled_from([0, 1, 2]), delay=st.sampled_from([0, 1]))
    def ask_to_take_back_in_time_trouble(self, spare, delay):
        """The seat that is due has about an increment left, which the take-back would cost it."""
        self.play([0, 0], None)
        if self.clock and (seat := self.model.actor) is not None:
            self.wait(self.model.left[seat] - self.clock.increment - spare, seat, None)
            self.both(None, "offer", "undo", seat)
            self.wait(delay, seat, None)
            for other in self.model.seats:
                self.both(None, "accept", other, "undo")

    @rule(way=st.sampled_from([Match.copy, copy.deepcopy, lambda m: pickle.loads(pickle.dumps(m))]))
    def copy(self, way):
        twin = way(self.match)
        assert shown(twin) == self.model.shown()
        if twin.actor is not None:
            twin.abandon()
        self.copies.append((twin, twin.entries))

    @rule()
    def reload(self):
        """A match forgets what it read of the time but did not store, so the model does too."""
        self.match.close()
        if self.path:
            self.hold(Match.load(self.path, append=True, now=self.now))
        else:
            dice = self.match.dice
            self.hold(Match.from_entries(self.stored, dice, sink=self.sink, now=self.now))
        if self.model.left:
            last = next(e for e in reversed(self.match.entries) if "at" in e or "clock" in e)
            last = last.get("clock", last)
            self.model.left = [ms // 1000 for ms in last.get("clocks", [])] or self.model.whole()
            elapsed = self.now() - last.get("read", last["at"]) // 1000
            self.model.gain(self.model.actor, -max(0, elapsed))

    @invariant()
    def they_agree(self):
        assert shown(self.match) == self.model.shown()
        left, actor = self.model.left, self.model.actor
        if not left or actor is None:
            assert self.match.deadline is None
        elif left[actor]:
            assert self.match.deadline == self.now() + left[actor]
        else:
            assert self.match.deadline <= self.now()
        entries = self.match.entries
        assert len(entries) == self.match.revision + 1 == len(self.match.feed(0)) + 1
        if self.path:
            assert self.path.read_text("utf-8") == self.match._text()
        else:
            assert self.stored == entries

    def teardown(self):
        if not hasattr(self, "match"):
            return
        with self.folder, self.match as match:
            match.watch(id)  # which tells of whatever an interrupt kept back
            assert self.seen == list(match.frames(0, self.since))
            assert all(twin.entries == entries for twin, entries in self.copies)
            match.save(path := Path(self.folder.name, "saved"))
            assert audit(path, head=match.head)[0].ok


@pytest.mark.parametrize("clock", [None, *CLOCKS], ids=repr)
@pytest.mark.parametrize("examples", [2, pytest.param(15, marks=pytest.mark.slow)])
def test_a_match_does_what_the_model_does(examples, clock):
    run_state_machine_as_test(
        lambda: Matches(clock), settings=settings(max_examples=examples, stateful_step_count=40)
    )

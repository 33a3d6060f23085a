"""Whichever method a subclass overrides, its rule binds every way of playing, and runs once."""

import pickle
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations
from threading import Barrier

import pytest
from attrs import evolve, frozen

from fireflies import Flashlights, Hive, IllegalAction, Match, Result
from fireflies.bots import simulate
from fireflies.flashlights import Hide, Roll
from fireflies.hive import Passed

METHODS = ("why_not", "apply", "events", "transition")
SUBSETS = [names for size in range(1, 5) for names in combinations(METHODS, size)]
GAMES = pytest.mark.parametrize("base", [Hive, Flashlights])

WAYS = {
    "apply": lambda game, state, action: game.apply(state, action),
    "events": lambda game, state, action: game.events(state, action),
    "transition": lambda game, state, action: game.transition(state, action),
    "a match": lambda game, state, action: outside(game).play(action),
    "its text": lambda game, state, action: outside(game).play(game.format(state, action)),
}


def outside(game):
    return Match(game, dice="outside") if game.has_chance else Match(game)


def house(base, **methods):
    return type("House", (base,), methods)()


def first(base):
    game = base()
    return game.start(), game.legal_actions(game.start())[0]


@GAMES
@pytest.mark.parametrize("method", METHODS)
def test_a_refusal_binds_every_way_of_playing(base, method):
    def refuse(game, state, action):
        if method == "why_not":
            return IllegalAction("X1", "not today")
        raise IllegalAction("X1", "not today")

    for name, way in WAYS.items():
        if (method, name) != ("events", "apply"):  # what is told cannot change what is played
            with pytest.raises(IllegalAction, match="not today"):
                way(house(base, **{method: refuse}), *first(base))


@GAMES
@pytest.mark.parametrize("names", SUBSETS, ids="+".join)
def test_each_override_runs_once_and_the_action_is_played_once(base, names):
    calls = Counter()

    def counted(name):
        def method(game, state, action):
            calls[name] += 1
            return getattr(base, name)(game, state, action)

        return method

    game = house(base, **{name: counted(name) for name in (*names, "_play", "_transition")})
    state, action = first(base)
    for way in "transition", "a match", "its text":
        calls.clear()
        WAYS[way](game, state, action)
        assert [calls[name] for name in names] == [1] * len(names)
        assert max(calls["_play"], calls["_transition"]) == 1
    assert game.transition(state, action) == base().transition(state, action)


@GAMES
def test_overrides_apply_in_one_order_whichever_is_called(base):
    def add(state, word):
        return evolve(
            state, result=Result((), f"{state.result.reason if state.result else ''}{word}")
        )

    def transition(game, state, action):
        played = base.transition(game, state, action)
        return evolve(played, after=add(played.after, "transition"))

    game = house(base, transition=transition, apply=lambda *a: add(base.apply(*a), "apply, "))
    assert game.apply(*first(base)).result.reason == "apply, transition"
    assert game.transition(*first(base)).after.result.reason == "apply, transition"


def test_an_overridden_transition_binds_a_simulation():
    def transition(game, state, action):
        played = Hive.transition(game, state, action)
        ending = Result((), "too long") if played.after.ply == 3 else None
        return evolve(played, after=evolve(played.after, result=ending))

    outcomes = simulate(house(Hive, transition=transition), 2, bots=["random"] * 2).outcomes
    assert [outcome.result.reason for outcome in outcomes] == ["too long"] * 2


@frozen
class Unlucky(Flashlights):
    """No 3 is rolled, and slot 0 is barred. attrs remakes the class, and `super()` must work."""

    def why_not(self, state, action):
        if action in (Roll(3), Hide(0)):
            return IllegalAction("X1", "unlucky")
        return super().why_not(state, action)


def test_what_is_refused_is_neither_listed_nor_rolled():
    match = Match(game := pickle.loads(pickle.dumps(Unlucky())), seed=1)
    assert match.view(0).legal_actions == (Hide(1), Hide(2), Hide(3))
    while not match.result:
        match.play(match.view(match.actor).legal_actions[0])
    assert {ply.text for ply in match.plies if "roll" in ply.text} == {"roll 1", "roll 2"}
    assert Match.from_entries(match.entries, game=game).state == match.state


@GAMES
def test_why_not_may_look_ahead(base):
    state, action = first(base)
    banned, entered = base().apply(state, action), []

    def why_not(game, state, action):
        entered.append(action)
        if game.apply(state, action) == game.transition(state, action).after == banned:
            return IllegalAction("X1", f"not one of {len(game.legal_actions(state))}")
        return None

    game, usual = house(base, why_not=why_not), list(base().legal_actions(state))
    assert game.why_not(state, action).message == f"not one of {len(usual)}"
    assert entered == [action]
    assert list(game.legal_actions(state)) == usual[1:]


def test_why_not_may_allow_more():
    def why_not(game, state, action):
        refusal = Hive.why_not(game, state, action)
        return None if refusal and refusal.key == touching else refusal

    match = Match(Hive())
    for text in "wS1", "bS1 wS1-":
        match.play(text)
    touching = match.why_not("wA1 bS1-", 0).key
    game = house(Hive, why_not=why_not)
    lenient = Match.from_entries(match.entries, game=game)
    lenient.play("wA1 bS1-")
    assert len(lenient.state.stacks) == 3
    assert game.apply(match.state, lenient.plies[-1].action) == lenient.state


def test_mixins_and_later_subclasses_keep_their_order():
    class Loud:
        def events(self, state, action):
            return (Passed(0), *super().events(state, action))

    class Parent(Loud, Hive):
        pass

    class Plain(Parent):
        pass

    class Louder(Parent):
        def events(self, state, action):
            return (Passed(1), *super().events(state, action))

    class Both(Plain, Louder):
        pass

    told = [cls().transition(*first(Hive)).events[:-1] for cls in (Parent, Plain, Both)]
    assert told == [(Passed(0),), (Passed(0),), (Passed(1), Passed(0))]


def test_one_threads_override_does_not_lift_the_rule_for_another():
    both_inside = Barrier(2, timeout=60)

    def why_not(game, state, action):
        both_inside.wait()
        return IllegalAction("X1", "not today")

    game = house(Flashlights, why_not=why_not)
    with ThreadPoolExecutor(2) as pool:
        tries = [pool.submit(game.apply, *first(Flashlights)) for _ in range(2)]
    assert [attempt.exception().clause for attempt in tries] == ["X1", "X1"]

"""An action is checked once and played once, and tells its way through the chart."""

from random import Random

import pytest
from attrs import evolve

from fireflies import Flashlights, IllegalAction, InvalidValue
from fireflies.flashlights import Froze, Hide, Reveal, Rolled, Shine
from fireflies.flashlights.machine import RULES
from tests.flashlights.script import SMALL, random_states, shining


def edges(moved):
    return [f"{hop.source} {hop.trigger} {hop.target}" for hop in moved.hops]


def last_look():
    """Seat 1, which is the last to shine, is about to find seat 0."""
    return shining("m", "1").play("aim 1 at 0", "shine")


@pytest.mark.clause("SH6", "SN1", "SN2", "R2")
def test_the_tile_that_ends_a_round_is_on_the_table_as_sneak_begins():
    script = last_look()
    moved = script.game.transition(script.state, Reveal(0))
    assert edges(moved) == [
        "shine.reveal found shine.pick",
        "shine.pick next_phase sneak",
        "sneak new_round hide.draw",
        "hide.draw drawn hide.choose",
    ]
    assert [[type(event).__name__ for event in hop.events] for hop in moved.hops] == [
        ["Revealed", "Froze"],
        [],
        ["Sneaked", "RoundBegan"],
        [],
    ]
    found, _, sneaked, _ = (hop.state.players for hop in moved.hops)
    assert moved.hops[1].state.players == found
    assert [(p.face_up, p.frozen, p.position) for p in found] == [((0,), True, 0), ((), False, 0)]
    assert [(p.row, p.frozen, p.position) for p in sneaked] == [((), False, 0), ((), False, 1)]


def test_a_transition_is_what_apply_and_events_give():
    game = Flashlights(3, **SMALL)
    for state, action in list(random_states(game, Random(1)))[:-1]:
        moved = game.transition(state, action)
        assert (moved.before, moved.action) == (state, action)
        assert (moved.after, moved.events) == (
            game.apply(state, action),
            game.events(state, action),
        )
        steps = [state.step, *(hop.state.step for hop in moved.hops)]
        assert [(hop.source, hop.target) for hop in moved.hops] == list(zip(steps, steps[1:]))  # noqa: B905, RUF007
        assert moved.hops[-1].state == moved.after


def test_it_checks_once_and_plays_once(monkeypatch):
    script, calls = last_look(), []

    def told(name, real):
        return lambda *args: calls.append(name) or real(*args)

    rule = RULES[script.state.step]
    monkeypatch.setattr(Flashlights, "_why_not", told("check", Flashlights._why_not))
    monkeypatch.setitem(RULES, script.state.step, evolve(rule, act=told("play", rule.act)))
    assert len(script.game.transition(script.state, Reveal(0)).hops) == 4
    assert calls == ["check", "play"]


def test_it_refuses_as_apply_does_and_no_repr_shows_a_tile():
    script = last_look()
    with pytest.raises(IllegalAction) as caught:
        script.game.transition(script.state, Hide(0))
    assert caught.value == script.game.why_not(script.state, Hide(0))
    assert (caught.value.clause, caught.value.key) == ("R1", "flashlights.must_reveal.other_phase")
    with pytest.raises(InvalidValue, match=r"parse\(\) turns text into one"):
        script.game.transition(script.state, "reveal 0")
    assert "tree" not in repr(script.game.transition(script.state, Reveal(0)))


def test_nothing_can_be_done_in_a_state_that_is_only_passed_through_sneak():
    script = last_look()
    sneaking = script.game.transition(script.state, Reveal(0)).hops[1].state
    assert script.game.legal_actions(sneaking) == ()
    assert script.game.why_not(sneaking, Shine()).clause == "SN1"


def subclass(**members):
    return type("House", (Flashlights,), members)()


def test_a_subclass_with_its_own_apply_has_the_last_word():
    game = subclass(apply=lambda g, s, a: evolve(Flashlights.apply(g, s, a), round=7))
    moved = game.transition(last_look().state, Reveal(0))
    assert (len(moved.hops), moved.after.round, moved.hops[-1].state) == (4, 7, moved.after)


@pytest.mark.parametrize(
    "change",
    [lambda es: (*es, Rolled(0, 9)), lambda es: tuple(e for e in es if not isinstance(e, Froze))],
)
def test_a_subclass_with_its_own_events_has_the_last_word(change):
    game, state = subclass(events=lambda *a: change(Flashlights.events(*a))), last_look().state
    moved = game.transition(state, Reveal(0))
    assert moved.events == change(Flashlights().events(state, Reveal(0)))
    assert tuple(event for hop in moved.hops for event in hop.events) == moved.events


def test_a_subclass_that_allows_more_or_goes_elsewhere_takes_one_hop():
    state = last_look().state
    game = subclass(apply=lambda game, state, action: state, events=lambda *_: ())
    for action in Shine(), Reveal(0):
        moved = game.transition(state, action)
        assert (moved.after, edges(moved)) == (state, ["shine.reveal keep_looking shine.reveal"])

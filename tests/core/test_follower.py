"""A follower calls a frontend as a match's frames walk the chart."""

import pytest
from transitions.extensions import HierarchicalMachine

from fireflies import Flashlights, Hive, InvalidValue, Match


def recorder(chart):
    """A model with every callback, which notes each call."""
    steps = {name for step in chart.table for name in (str(step), step.partition(".")[0])}
    names = [f"{moment}_{step.replace('.', '_')}" for moment in ("enter", "exit") for step in steps]
    methods = {f"on_{n}": lambda self, frame, n=n: self.calls.append(n) for n in names}
    return type("Screen", (), {"calls": [], **methods})()


def followed(match, seat=0):
    screen = recorder(match.game.chart)
    match.watch(match.game.chart.follower(screen), seat=seat)
    return screen


def test_steps_and_phases_are_left_and_entered_in_order():
    match = Match(Flashlights(), dice="outside")
    for text in ["draw tree"] * 3 + ["hide 0", "lay tree", "lay tree"]:
        match.play(text)
    screen = followed(match)
    match.play("lay tree")
    assert screen.calls == ["exit_hide_mix", "enter_hide_mix", "exit_hide_mix", "enter_hide_draw"]
    for text in ["draw tree"] * 3 + ["hide 0"] + ["lay tree"] * 3:
        match.play(text)
    assert screen.calls[-4:] == ["exit_hide_mix", "exit_hide", "enter_catch", "enter_catch_roll"]
    assert screen.state == "catch.roll"


def test_a_callback_gets_the_frame_and_the_model_keeps_its_own_methods():
    class Screen:
        def __init__(self):
            self.rounds = []

        def draw(self):
            return "ours"

        def is_over(self):
            return "ours"

        def on_enter_sneak(self, frame):
            self.rounds.append((self.state, frame.target, frame.view.round))

    match, screen = Match(Flashlights(track=2), seed=1), Screen()
    follower = match.game.chart.follower(screen)
    match.watch(follower, seat=None)
    while match.result is None:
        match.play(match.view(match.actor).legal_actions[-1])
    assert screen.rounds == [("sneak", "sneak", n + 1) for n in range(match.state.round)]
    assert (screen.state, screen.draw(), screen.is_over()) == ("over", "ours", "ours")
    assert isinstance(follower.machine, HierarchicalMachine)
    assert follower.machine.models == [screen]


def test_it_catches_up_after_an_undo_and_an_ending_moves_nothing():
    match = Match(Flashlights(), dice="outside")
    for text in ["draw tree"] * 3:
        match.play(text)
    screen = followed(match)
    match.play("hide 1")
    match.undo(0)
    assert screen.calls[2:] == ["exit_hide_mix", "enter_hide_choose"]
    match.resign(0)
    assert (screen.state, len(screen.calls)) == ("hide.choose", 4)


def test_it_follows_both_sides_of_hive():
    match = Match(Hive(queen_first=True))
    screen = followed(match)
    match.play("wQ")
    match.play("bS1 wQ-")
    assert screen.calls == [
        *("exit_opening_first", "exit_opening", "enter_play"),
        *("exit_opening_first", "enter_opening_free"),
    ]


async def _later(self, frame):
    pass


@pytest.mark.parametrize(
    ("members", "complaint"),
    [
        ({"on_enter_snaek": print}, "on_enter_snaek names no step .* is it on_enter_sneak"),
        ({"on_exit_choose": print}, "on_exit_choose names no step"),
        ({"on_enter_sneak": _later}, "nothing would await it"),
        ({"__slots__": ()}, "keeps the step in its model's `state`"),
    ],
)
def test_a_model_that_cannot_follow_is_refused(members, complaint):
    with pytest.raises(InvalidValue, match=complaint):
        Flashlights.chart.follower(type("Screen", (), members)())


def test_a_class_and_another_games_frames_are_refused():
    with pytest.raises(InvalidValue, match="needs an object"):
        Hive.chart.follower(dict)
    with pytest.raises(InvalidValue, match="not of this chart's game"):
        Hive.chart.follower(recorder(Hive.chart))(Match(Flashlights(), 1).frames(0)[0])


@pytest.mark.parametrize("items", [[], ["a", "b"]])
def test_a_model_may_be_a_list(items):
    class Screen(list):
        def on_enter_opening_free(self, frame):
            self.append(frame.action)

    match, screen = Match(Hive()), Screen(items)
    match.watch(Hive.chart.follower(screen))
    match.play("wS1")
    assert (screen, screen.state) == ([*items, "wS1"], "opening.free")

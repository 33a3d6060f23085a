"""Phases nest to any depth."""

from enum import StrEnum
from types import SimpleNamespace

from fireflies import Chart


class Step(StrEnum):
    AIM = "round.fight.aim"
    FIRE = "round.fight.fire"
    REST = "round.rest"
    OVER = "over"


CHART = Chart(
    Step,
    Step.AIM,
    [
        (Step.AIM, "aim", Step.FIRE),
        ("round.fight", "flee", Step.REST),
        (Step.REST, "wake", "round"),
        ("round", "quit", Step.OVER),
    ],
)


def test_a_phase_at_any_depth_stands_for_its_steps():
    assert CHART.table == {
        Step.AIM: {"aim": Step.FIRE, "flee": Step.REST, "quit": Step.OVER},
        Step.FIRE: {"flee": Step.REST, "quit": Step.OVER},
        Step.REST: {"wake": Step.AIM, "quit": Step.OVER},
        Step.OVER: {},
    }
    assert list(CHART._faults()) == []


def test_the_diagrams_nest():
    assert CHART.mermaid().splitlines()[1:8] == [
        "    state round {",
        "        state round_fight {",
        '            state "aim" as round_fight_aim',
        '            state "fire" as round_fight_fire',
        "        }",
        '        state "rest" as round_rest',
        "    }",
    ]
    outer = CHART.xstate()["states"]["round"]
    assert (outer["initial"], outer["states"]["fight"]["initial"]) == ("fight", "aim")
    assert outer["states"]["rest"]["on"]["wake"] == {"target": "#game.round.fight.aim"}


def test_a_follower_leaves_each_phase_from_the_inside_out():
    calls = []
    names = "exit_round_fight_fire", "exit_round_fight", "exit_round", "enter_over"
    model = SimpleNamespace(**{f"on_{n}": lambda frame, n=n: calls.append(n) for n in names})
    CHART.follower(model)(SimpleNamespace(source=Step.FIRE, trigger="quit", target=Step.OVER))
    assert (calls, model.state) == (list(names), "over")


def test_any_word_may_be_a_trigger_and_a_step_may_have_steps_within_it():
    steps = StrEnum("Steps", {"A": "a", "B": "a.b", "C": "c"})
    chart = Chart(
        steps, steps.A, [("a", "to_c", "c"), ("c", "state", "a"), ("c", "trigger", "a.b")]
    )
    assert chart.table == {
        "a": {"to_c": "c"},
        "a.b": {"to_c": "c"},
        "c": {"state": "a", "trigger": "a.b"},
    }

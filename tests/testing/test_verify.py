"""`verify` finds nothing in small games, and finds what is planted in a handful of states."""

import json

import pytest
from attrs import evolve
from click.testing import CliRunner

from fireflies import Chart, Flashlights, Hive, IllegalAction, InvalidValue
from fireflies.cli import commands
from fireflies.flashlights import FlashlightsStep as Step
from fireflies.flashlights import Hid, Reveal, Rolled, Shine, Tile
from fireflies.testing import verify

SIX_TREES = {"trees": 6, "bats": 0, "raccoons": 0, "opossums": 0, "track": 1}
TINY = {**SIX_TREES, "tokens": (1,), "mosquitoes": 1, "die": (1,), "lead_passes": False}


def planted(**members):
    return type("Planted", (Flashlights,), members)(**TINY)


def reached(game, way):
    state = game.start()
    for text in way:
        state = game.apply(state, game.parse(state, text))
    return state


def distance(game, found):
    """How many actions the nearest such state is from the start, by a search of our own."""
    level, seen = {game.start()}, set()
    for depth in range(99):
        if any(map(found, level)):
            return depth
        seen |= level
        level = {game.apply(s, a) for s in level for a in game.legal_actions(s)} - seen
    raise AssertionError("there is none")


def only_fault(game, kind):
    faults = verify(game).faults
    assert {fault.kind for fault in faults} == {kind}
    return faults[0]


def rare(state):
    """A handful of states, well into the first round."""
    slots = [player.row.index(Tile.PLAYER) for player in state.players if player.row]
    return state.step == "shine.aim" and state.turn == 1 and slots == [2, 3] and not state.waiting


def test_a_tiny_game_is_explored_completely():
    game = Flashlights(**TINY)
    seen, queue = {game.start()}, [game.start()]
    for state in queue:
        new = {evolve(game.apply(state, a), round=1) for a in game.legal_actions(state)} - seen
        seen |= new
        queue += new
    report = verify(game)
    assert (report.complete, report.faults) == (True, ())
    assert report.states == len(seen)
    assert ("shine.reveal", "scared", "shine.pick") in report.never_taken


@pytest.mark.slow
@pytest.mark.first
def test_small_games_take_every_edge_between_them_and_have_no_fault():
    games = [
        Flashlights(**SIX_TREES, tokens=(2, 1), mosquitoes=1, die=(1, 2)),
        Flashlights(**SIX_TREES, tokens=(4,), mosquitoes=1, die=(4,), lead_passes=False),
        Flashlights(**{**TINY, "trees": 5, "bats": 1}),
        Flashlights(3, **{**TINY, "trees": 9, "tokens": (2,)}),
    ]
    reports = [verify(game) for game in games]
    assert [(report.complete, report.faults) for report in reports] == [(True, ())] * 4
    assert [report.states for report in reports] == [42_566, 16_114, 2_755, 25_424]  # as documented
    assert not set.intersection(*(set(report.never_taken) for report in reports))


def test_a_large_game_stops_at_the_limit_and_says_so():
    for game in Hive(), Flashlights(6):
        report = verify(game, limit=300)
        assert (report.states, report.complete, report.faults) == (300, False, ())


@pytest.mark.slow
def test_a_limit_that_just_fits_is_complete():
    states = verify(Flashlights(**TINY)).states
    assert verify(Flashlights(**TINY), limit=states).complete
    assert not verify(Flashlights(**TINY), limit=states - 1).complete


def test_a_dead_end_is_found_by_a_shortest_way():
    game = planted(legal_actions=lambda g, s: () if rare(s) else Flashlights.legal_actions(g, s))
    fault = next(fault for fault in verify(game).faults if fault.kind == "stuck")
    assert fault.message == "the game has not ended, yet nobody can act at shine.aim"
    assert rare(reached(game, fault.way))
    assert len(fault.way) == distance(Flashlights(**TINY), rare)


def test_a_loop_with_no_way_out_is_found():
    game = planted(apply=lambda g, s, a: s if rare(s) else Flashlights.apply(g, s, a))
    fault = next(fault for fault in verify(game).faults if fault.kind == "no end")
    assert len(fault.way) <= distance(Flashlights(**TINY), rare)
    assert not any(reached(game, fault.way).players[seat].position for seat in (0, 1))


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"field": (5, 5)}, "the tokens do not add up (C3)"),
        ({"players": ()}, "this game has 2 players (C1)"),
        ({"round": 0}, "rounds count from 1 (R1)"),
    ],
)
def test_a_broken_invariant_is_found_by_a_shortest_way(change, complaint):
    def apply(game, state, action):
        after = Flashlights.apply(game, state, action)
        return evolve(after, **change) if rare(after) else after

    fault = only_fault(planted(apply=apply), "invariant")
    assert fault.message == complaint
    assert rare(reached(Flashlights(**TINY), fault.way))
    assert len(fault.way) == distance(Flashlights(**TINY), rare)


def test_a_leak_in_a_few_views_is_found_with_both_histories():
    def view(game, state, seat, ending=None):
        seen = Flashlights.view(game, state, seat, ending)
        return evolve(seen, left=9) if rare(state) and seat is None else seen

    game = planted(view=view)
    fault = only_fault(game, "leak")
    assert fault.message.startswith("a view leaks a secret of seat")
    assert fault.message.endswith("to a spectator")
    assert game.view(reached(game, fault.way), None) != game.view(reached(game, fault.twin), None)
    [(one, other)] = [pair for pair in zip(fault.way, fault.twin, strict=True) if len({*pair}) > 1]
    assert one[:4] == other[:4] == "hide"
    assert len(fault.way) == distance(Flashlights(**TINY), rare)


def _view_in_passing(game, state, seat, ending=None):
    seen = Flashlights.view(game, state, seat, ending)
    return (
        evolve(seen, left=state.players[0].row.index("player")) if state.step == "sneak" else seen
    )


def _telling_events(game, state, action):
    events = Flashlights.events(game, state, action)
    return (*events, Rolled(0, 1)) if rare(state) and action == Shine() else events


def _telling_refusal(game, state, action):
    refusal = Flashlights.why_not(game, state, action)
    return IllegalAction("R1", "warm") if refusal and rare(state) else refusal


def _view_after_a_reveal(game, state, seat, ending=None):
    seen = Flashlights.view(game, state, seat, ending)
    row = state.players[1].row
    return evolve(seen, left=row.index("player")) if state.players[1].face_up else seen


@pytest.mark.parametrize(
    ("members", "complaint"),
    [
        ({"view": _view_in_passing}, "a view on the way through an action leaks"),
        ({"events": _telling_events}, "the events or hops of an action leak"),
        ({"why_not": _telling_refusal}, "a refusal leaks a secret of seat 0 to seat 1"),
        ({"view": _view_after_a_reveal}, "leaks a secret of seat 1"),
        ({"private_to": lambda *_: None}, "a feed tells an action that views and events hide"),
        ({"shows_secret": lambda *_: False}, "the events or hops of an action leak"),
        ({"has_secrets": False}, "it has private actions, but no has_secrets"),
    ],
)
@pytest.mark.slow
def test_each_kind_of_leak_is_found(members, complaint):
    assert complaint in only_fault(planted(**members), "leak").message


def test_an_event_that_tells_one_slot_is_found(monkeypatch):
    seen_by = Hid.seen_by
    monkeypatch.setattr(Hid, "seen_by", lambda e, seat: e if e.slot == 3 else seen_by(e, seat))
    fault = only_fault(Flashlights(**TINY), "leak")
    assert {fault.way[-1], fault.twin[-1]} == {"hide 0", "hide 3"}
    assert len(fault.way) == 4


def test_an_exception_is_a_fault_with_its_way():
    def apply(game, state, action):
        return 1 / 0 if action == Reveal(3) else Flashlights.apply(game, state, action)

    fault = only_fault(planted(apply=apply), "error")
    assert fault.message == "it raised ZeroDivisionError: division by zero"
    assert fault.way[-1] == "reveal 3"


def charted(*more, without=None):
    edges = [edge for edge in Flashlights.chart.edges if edge[1] != without]
    return planted(chart=Chart(Step, Step.HIDE_DRAW, [*edges, *more]))


@pytest.mark.parametrize(
    ("edge", "kind", "complaint"),
    [
        (("sneak", "win", "hide"), "conflicting edges", "at sneak, win leads both to over and to"),
        (("catch", "roll", "over"), "conflicting edges", "at catch.roll, roll leads both to"),
        (("snaek", "stop", "over"), "misspelt edge", "names snaek, which is no step"),
        (("sneak", "stop", "hide.drew"), "misspelt edge", "names hide.drew, which is no step"),
    ],
)
def test_a_chart_that_is_declared_wrongly(edge, kind, complaint):
    [fault] = verify(charted(edge), limit=1).faults
    assert (fault.kind, fault.way) == (kind, ())
    assert complaint in fault.message


def test_edges_that_nothing_leads_to_and_hops_that_are_no_edge():
    faults = verify(charted(without="tie")).faults
    assert {(fault.kind, fault.message) for fault in faults} >= {
        ("unreachable edge", "no way leads from hide.draw to the edge contest.draw --win--> over"),
        ("hop", "sneak --tie--> contest.draw is no edge of the chart"),
    }


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda hops: hops[1:], "a hop leaves"),
        (lambda hops: hops[:-1], "the last hop does not arrive at the next state"),
        (lambda hops: (evolve(hops[0], events=()), *hops[1:]), "the hops' events are not"),
        (lambda hops: (evolve(hops[0], state=hops[-1].state), *hops[1:]), "arrives at"),
    ],
)
def test_hops_that_do_not_join_up(spoil, complaint):
    def transition(game, state, action):
        moved = Flashlights.transition(game, state, action)
        return evolve(moved, hops=spoil(moved.hops)) if len(moved.hops) > 1 else moved

    faults = verify(planted(transition=transition), limit=300).faults
    assert any(fault.kind == "hop" and complaint in fault.message for fault in faults)


@pytest.mark.parametrize("call", [lambda: verify(Hive), lambda: verify(Hive(), limit=0)])
def test_bad_arguments(call):
    with pytest.raises(InvalidValue):
        call()


@pytest.mark.slow
def test_the_command():
    options = [f"--option={name}={json.dumps(value)}" for name, value in TINY.items()]
    done = CliRunner().invoke(commands, ["verify", "flashlights", *options, "--json"])
    assert (done.exit_code, json.loads(done.output)) == (0, verify(Flashlights(**TINY)).to_json())
    done = CliRunner().invoke(commands, ["verify", "hive", "--limit", "9"])
    assert done.output.startswith("9 states, not complete (--limit allows more): no fault\n")
    assert "never taken: play --end--> over" in done.output


def test_the_command_exits_with_1_and_tells_the_way(monkeypatch):
    monkeypatch.setattr(Hid, "seen_by", lambda event, seat: event)
    done = CliRunner().invoke(commands, ["verify", "flashlights", "--limit", "400"])
    assert done.exit_code == 1
    assert "\n  after draw tree;draw tree;draw tree;hide 0\n  beside " in done.output

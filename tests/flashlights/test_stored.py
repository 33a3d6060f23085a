"""Flashlights & Fireflies as JSON: there and back, and safe against what was mangled."""

from random import Random

import pytest
from attrs import evolve

from fireflies import FirefliesError, Flashlights, ImpossiblePosition, InvalidValue, Result
from fireflies.flashlights import Beam, FlashlightsEvent, FlashlightsStep, Tile
from tests.flashlights.script import SMALL, Script, random_states, shining
from tests.hive.json_checks import mangled, round_trip
from tests.support import message

T, B, P = Tile.TREE, Tile.BAT, Tile.PLAYER


def test_every_state_loads_and_every_kind_of_value_fits_its_schema():
    steps, events = {}, {}
    for seed in range(16):
        game = Flashlights(2 + seed % 4, first=seed % 2, lead_passes=seed % 3 > 0, **SMALL)
        codec = game.json.state
        for state, action in random_states(game, Random(seed)):
            assert codec.load(codec.dump(state)) == state
            steps[state.step] = game, state
            events |= {type(e): e for e in (game.events(state, action) if action else ())}
    assert steps.keys() == set(FlashlightsStep) - {"sneak"}
    assert events.keys() == set(FlashlightsEvent.__args__)
    for game, state in steps.values():
        round_trip(game.json.state, state)
        round_trip(game.json.view, game.view(state, state.turn))
    for event in events.values():
        round_trip(game.json.event, event)
        round_trip(game.json.event, event.seen_by(None))
    round_trip(game.json.options, game)


def test_the_form_of_a_state_and_of_an_action():
    game = Flashlights()
    data = game.json.state.dump(game.start())
    assert (data["version"], data["position"]["step"]) == (1, "hide.draw")
    action = game.legal_actions(game.start())[0]
    assert game.json.action.dump(action) == {"type": "draw", "tile": "tree"}
    for kind in "state", "view", "action", "event":
        told = message(InvalidValue, getattr(game.json, kind).load, 7)
        assert told.startswith(f"this is no Flashlights {kind}: ")


def test_a_view_of_another_game_is_refused():
    game, other = Flashlights(), Flashlights(track=4)
    data = game.json.view.dump(game.view(game.start(), 0))
    told = "this is a view of a game with other options"
    assert message(InvalidValue, other.json.view.load, data) == told
    assert message(InvalidValue, game.json.view.load, data | {"players": []}) == told


def test_only_a_game_is_stored_as_options():
    told = message(InvalidValue, Flashlights().json.options.dump, 7)
    assert told == "7 is no game of Flashlights & Fireflies"


def _contest():
    return shining("m", "m", "m", track=1).play("catch 2")


SCRIPTS = {
    "start": Script,
    "choose": lambda: Script().play(*["draw tree"] * 3),
    "mix": lambda: Script().play(*["draw tree"] * 3, "hide 0"),
    "roll": lambda: Script().hide("Pttt", "Pttt"),
    "catch": lambda: SCRIPTS["roll"]().play("roll 2"),
    "discard": lambda: Script(die=(4,)).hide("Pttt", "Pttt").catch("1111"),
    "aim": lambda: shining("1", "12", "1").play("shine", "aim 1 at 0"),
    "two aim": lambda: shining("1", "1").play("shine"),
    "pick": lambda: SCRIPTS["aim"]().play("aim 2 at 2", "shine"),
    "reveal": lambda: SCRIPTS["pick"]().play("seek 2"),
    "round two": lambda: shining("1", "m").play("aim 1 at 1", "shine", "reveal 0"),
    "contest": _contest,
    "won": lambda: _contest().play("catch 1", "catch 1"),
    "alone": lambda: shining("1", "m", track=1).play("aim 1 at 1", "shine", "reveal 0"),
}
Step = FlashlightsStep
BEAMS = (Beam(1, 0, 1),)

# A sound state, changes to it (a number is a seat, with changes to that player), and the refusal.
BROKEN = [
    ("start", {"players": ()}, "this game has 2 players (C1)"),
    *(
        ("start", change, "a seat does not exist (C1)")
        for change in [
            *({"turn": 2}, {"turn": -1}, {"target": 2}, {"waiting": (2,)}, {"contenders": (2,)}),
            *({"beams": (Beam(2, 0, 1),)}, {"beams": (Beam(0, 2, 1),)}),
        ]
    ),
    ("start", {"round": 0}, "rounds count from 1 (R1)"),
    ("start", {"round": 10**9}, "rounds count from 1 (R1)"),
    ("start", {"round": 2}, "seat 1 leads round 2 (R2)"),
    ("start", {"pile": (31, 2, 2, 2)}, "the woods tiles do not add up (C2)"),
    (
        "start",
        {"pile": (30, -1, 2, 2), 0: {"woods": (B,) * 3}},
        "the woods tiles do not add up (C2)",
    ),
    ("start", {0: {"woods": (P,)}}, "a player tile is among the woods tiles (C2)"),
    ("start", {0: {"flashlight": (0,)}}, "a mosquito has been kept (CA3)"),
    ("aim", {"beams": (Beam(1, 0, 0),)}, "a mosquito has been kept (CA3)"),
    ("start", {"field": (4, 10, 5, 2)}, "the tokens do not add up (C3)"),
    ("start", {0: {"flashlight": (4,)}}, "the tokens do not add up (C3)"),
    (
        "start",
        {"field": (4, 9, 5, -1), 0: {"flashlight": (3, 3, 3)}},
        "the tokens do not add up (C3)",
    ),
    ("start", {1: {"owed": 4}}, "seat 1 cannot be owed those tiles (HI1)"),
    ("start", {1: {"owed": -1}}, "seat 1 cannot be owed those tiles (HI1)"),
    ("choose", {0: {"owed": 1}}, "seat 0 cannot be owed those tiles (HI1)"),
    ("roll", {1: {"owed": 1}}, "seat 1 cannot be owed those tiles (HI1)"),
    ("round two", {1: {"owed": 3}}, "seat 1 cannot be owed those tiles (HI1)"),
    ("start", {1: {"owed": 2}}, "seat 1 cannot have 2 woods tiles (HI1)"),
    (
        "start",
        {"pile": (29, 2, 2, 2), 1: {"woods": (T,)}},
        "seat 1 cannot have 4 woods tiles (HI1)",
    ),
    ("start", {1: {"row": (P,)}}, "seat 1 has a row before hiding (HI3)"),
    ("choose", {0: {"row": (P, T, T, T)}}, "seat 0 has a row before hiding (HI3)"),
    *(
        (name, {0: {"row": row}}, "seat 0's row is not their own tiles (HI3)")
        for name, row in [
            *(("roll", (P, T, T)), ("roll", (P, T, T, B)), ("roll", (P, T, T, None))),
            *(("mix", (P, T, T, T)), ("mix", (None, T, T, T)), ("mix", (P, P, None, None))),
        ]
    ),
    *(
        (name, {0: {"face_up": slots}}, "seat 0 cannot have those tiles face up (SH9)")
        for name, slots in [
            *(("mix", (1,)), ("roll", (1,)), ("aim", (4,)), ("aim", (-1,))),
            *(("aim", (2, 1)), ("aim", (1, 1))),
        ]
    ),
    ("aim", {2: {"frozen": True}}, "seat 2 is frozen exactly when their tile is face up (SH6)"),
    ("aim", {2: {"face_up": (0,)}}, "seat 2 is frozen exactly when their tile is face up (SH6)"),
    *(
        (
            name,
            {"field": (4, 9 - count, 5, 2), seat: {"flashlight": (1,) * count}},
            f"seat {seat} holds too much (CA4)",
        )
        for name, seat, count in [("roll", 0, 4), ("catch", 1, 4), ("catch", 0, 7)]
    ),
    ("start", {0: {"position": -1}}, "seat 0 cannot be at -1 (SN1)"),
    ("start", {0: {"position": 1}}, "seat 0 cannot be at 1 (SN1)"),
    ("roll", {"round": 9, 0: {"position": 5}}, "seat 0 cannot be at 5 (SN1)"),
    ("alone", {"round": 3, 0: {"position": 2}}, "seat 0 cannot be at 2 (SN1)"),
    ("roll", {"field": (4, 8, 5, 2), "beams": BEAMS}, "tokens are aimed outside Shine (SN2)"),
    ("aim", {"beams": (Beam(2, 0, 1),)}, "a token cannot be aimed so (SH1)"),
    ("aim", {"beams": (Beam(1, 1, 1),)}, "a token cannot be aimed so (SH1)"),
    ("pick", {"waiting": (0, 0)}, "a target is named twice (SH4)"),
    ("reveal", {"waiting": (0, 2)}, "a target is named twice (SH4)"),
    ("aim", {"waiting": (2,)}, "seat 2 is no target (SH4)"),
    ("aim", {0: {"frozen": True, "face_up": (0,)}}, "seat 0 is no target (SH4)"),
    ("aim", {"waiting": ()}, "a target is missing (SH4)"),
    ("reveal", {"target": None}, "there is a target only while tiles are turned (SH5)"),
    ("pick", {"target": 0, "waiting": ()}, "there is a target only while tiles are turned (SH5)"),
    ("roll", {"left": 1}, "1 cannot be left at catch.roll (R1)"),
    ("catch", {"left": 0}, "0 cannot be left at catch.draw (R1)"),
    ("catch", {"left": 4}, "4 cannot be left at catch.draw (R1)"),
    ("reveal", {"left": 0}, "0 cannot be left at shine.reveal (R1)"),
    ("reveal", {"left": 3}, "3 cannot be left at shine.reveal (R1)"),
    ("choose", {"step": Step.HIDE_DRAW}, "nothing is awaited at hide.draw (R1)"),
    (
        "discard",
        {"field": (4, 6, 5, 2), 0: {"flashlight": (1, 1, 1)}},
        "nothing is awaited at catch.discard (R1)",
    ),
    ("roll", {"step": Step.SHINE_AIM}, "nothing is awaited at shine.aim (R1)"),
    (
        "two aim",
        {0: {"face_up": (0,), "frozen": True}},
        "nothing is awaited at shine.aim (R1)",
    ),
    ("pick", {"waiting": (0,)}, "nothing is awaited at shine.pick (R1)"),
    ("roll", {"step": Step.SNEAK}, "nothing is awaited at sneak (R1)"),
    ("alone", {"result": None}, "a game is over when it has a result (E1)"),
    ("roll", {"result": Result((0,), "contest")}, "a game is over when it has a result (E1)"),
    ("roll", {"step": Step.CONTEST_DRAW}, "nobody is tied (E3)"),
    ("roll", {"contenders": (0, 1)}, "nobody is tied (E3)"),
    ("roll", {"field": (4, 8, 5, 2), "drawn": (1,)}, "nobody is tied (E3)"),
    ("contest", {"contenders": (1,)}, "the wrong players draw (E3)"),
    ("contest", {"contenders": (2, 1, 0)}, "the wrong players draw (E3)"),
    ("contest", {"field": (4, 8, 4, 2), 0: {"flashlight": (1,)}}, "tokens were not put back (E4)"),
    ("contest", {"turn": 2}, "it is not that player's draw (E3)"),
    ("won", {"field": (4, 9, 4, 2), "drawn": (2,)}, "the contest is not finished (E3)"),
    *(
        (name, change, "the result is not that of the position (E1)")
        for name, change in [
            ("won", {"result": Result((1,), "contest")}),
            ("won", {"result": Result((0,), "most tiles")}),
            ("alone", {"result": Result((0,), "most tiles")}),
            (
                "won",
                {"field": (4, 8, 3, 2), "drawn": (2, 2, 1), "result": Result((0, 1), "contest")},
            ),
        ]
    ),
]


@pytest.mark.parametrize(("name", "changes", "told"), BROKEN)
def test_states_that_break_an_invariant(name, changes, told):
    script = SCRIPTS[name]()
    state, codec = script.state, script.game.json.state
    assert codec.load(codec.dump(state)) == state
    players = tuple(evolve(p, **changes.get(seat, {})) for seat, p in enumerate(state.players))
    fields = {key: value for key, value in changes.items() if isinstance(key, str)}
    broken = evolve(state, **{"players": players, **fields})
    assert message(ImpossiblePosition, codec.load, codec.dump(broken)) == told


def test_a_state_loads_however_long_the_game_has_lasted():
    script = SCRIPTS["roll"]()
    state, codec = evolve(script.state, round=999_999_999), script.game.json.state
    assert codec.load(codec.dump(state)) == state


def test_states_that_wait_on_an_empty_pile_or_field():
    script = shining("1", "m", trees=6, bats=0, raccoons=0, opossums=0, tokens=(1,), mosquitoes=1)
    state, codec = script.play("aim 1 at 1", "shine", "reveal 0").state, script.game.json.state
    owed = (state.players[0], evolve(state.players[1], owed=1))
    waiting = codec.dump(evolve(state, step=Step.HIDE_DRAW, players=owed))
    assert (
        message(ImpossiblePosition, codec.load, waiting) == "nothing is awaited at hide.draw (R1)"
    )
    script = Script(tokens=(1, 1), mosquitoes=0).hide("Pttt", "Pttt").catch("12")
    codec = script.game.json.state
    waiting = codec.dump(evolve(script.state, step=Step.CATCH_DRAW, left=1))
    assert message(ImpossiblePosition, codec.load, waiting).endswith("awaited at catch.draw (R1)")


@pytest.mark.parametrize("games", [6, pytest.param(150, marks=pytest.mark.slow)])
def test_no_mangled_state_that_loads_can_crash_later(games):
    rng, loaded = Random(games), 0
    words = [*FlashlightsStep, *Tile, "home alone", "most tiles", "contest"]
    for seed in range(games):
        game = Flashlights(2 + seed % 3, **SMALL)
        codec = game.json.state
        for sound, _ in random_states(game, rng):
            for _ in range(3):
                try:
                    state = codec.load(mangled(rng, codec.dump(sound), list(map(str, words))))
                except FirefliesError:
                    continue
                loaded += state != sound
                for _ in range(12 * (state != sound)):
                    assert game.status(state)
                    assert game.view(state, state.turn).round == state.round
                    if not state.result:
                        state = game.apply(state, rng.choice(game.legal_actions(state)))
                assert codec.load(codec.dump(state)) == state
    assert loaded > games

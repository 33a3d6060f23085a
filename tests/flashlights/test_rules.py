"""R1 to E4, with what a player is told who breaks them."""

import pytest

from fireflies import CHANCE, Flashlights, GameOver, IllegalAction, Match, Result
from fireflies.flashlights import (
    Aimed,
    Beam,
    Caught,
    ContestBegan,
    Discarded,
    Froze,
    Hid,
    Revealed,
    Rolled,
    RoundBegan,
    Scared,
    SeenPlayer,
    Shone,
    Skipped,
    Slot,
    Sneaked,
    Sought,
    TileDrawn,
    TileLaid,
)
from tests.flashlights.script import NAMES, Script, shining

clause = pytest.mark.clause
WHOLE_FIELD = (4, 9, 5, 2)


@clause("R1")
def test_each_phase_goes_round_from_the_first_player():
    script, turns = Script(3, first=1), []
    for turn in [lambda: script.hide("Pttt")] * 3 + [lambda: script.catch("1")] * 3:
        turns.append(script.at)
        turn()
    for _ in range(3):
        turns.append(script.at)
        script.play("shine")
    assert turns == [
        *(("hide.draw", CHANCE, seat) for seat in (1, 2, 0)),
        *(("catch.roll", CHANCE, seat) for seat in (1, 2, 0)),
        *(("shine.aim", seat, seat) for seat in (1, 2, 0)),
    ]
    assert (script.state.round, script.each("position")) == (2, [1, 1, 1])


@clause("R1")
def test_actions_of_another_phase_and_out_of_turn():
    script = Script().play(*["draw tree"] * 3)
    assert script.refusal("shine") == (
        "R1: this is the Hide phase: you must choose the slot for your own tile"
    )
    assert Script().hide("Pttt", "Pttt").refusal("hide 0") == (
        "R1: this is the Catch phase: the die must be rolled, and show one of its faces"
    )
    assert shining("1", "1").refusal("discard 1") == (
        "R1: this is the Shine phase: you are aiming: aim a token, or end with shine before any "
        "tile is turned"
    )
    assert Match(Flashlights(), seed=1).why_not("hide 0", 1) == (
        IllegalAction("R1", "it is Seat 0's turn, not Seat 1's")
    )


@clause("R2")
@pytest.mark.parametrize(
    ("options", "leaders"),
    [
        ({}, [0, 1, 2, 0]),
        ({"first": 2}, [2, 0, 1, 2]),
        ({"first": 1, "lead_passes": False}, [1, 1, 1, 1]),
    ],
)
def test_the_lead_passes_left_unless_chosen(options, leaders):
    script = Script(3, **options)
    for number, first in enumerate(leaders, 1):
        assert (script.state.round, script.state.first, script.state.turn) == (number, first, first)
        assert number == 1 or script.events[-1] == RoundBegan(number, first)
        script.idle_round()


@clause("HI1", "C2")
def test_three_tiles_are_drawn_in_round_one():
    script = Script()
    assert script.chances == {"draw tree": 30, "draw bat": 2, "draw raccoon": 2, "draw opossum": 2}
    script.play("draw bat", "draw bat")
    assert script.chances == {"draw tree": 30, "draw raccoon": 2, "draw opossum": 2}
    for text in "draw bat", "draw player", "hide 0":
        assert script.refusal(text) == "HI1: a woods tile must be drawn from those in the pile"
    script.play("draw tree")
    assert script.events == [TileDrawn(0, "tree")]
    assert (script.at, script.chances) == (("hide.choose", 0, 0), {})
    assert (script.each("woods"), script.state.pile) == (
        [("tree", "bat", "bat"), ()],
        (29, 0, 2, 2),
    )


@clause("HI1", "C1")
@pytest.mark.parametrize(("players", "extra"), [(2, 2), (3, 2), (4, 1), (5, 1), (6, 1)])
def test_only_the_frozen_draw_later(players, extra):
    script = shining("1", *"m" * (players - 1)).play("aim 1 at 1", "shine", "reveal 0")
    assert script.at == ("hide.draw", CHANCE, 1)
    assert script.play(*["draw tree"] * extra).at == ("hide.choose", 1, 1)
    script.hide("P" + "t" * (3 + extra))
    assert script.at == ("hide.choose", 2 % players, 2 % players)


@clause("HI1")
@pytest.mark.parametrize("left", [0, 1])
def test_a_player_draws_what_is_left(left):
    script = shining("1", "m", trees=6 + left, bats=0, raccoons=0, opossums=0)
    script.play("aim 1 at 1", "shine", "reveal 0", *["draw tree"] * left)
    assert (script.at, script.each("owed")) == (("hide.choose", 1, 1), [0, 0])
    assert len(script.legal) == 4 + left


@clause("HI2")
def test_woods_tiles_are_kept_pests_included():
    script = shining("m", "1", rows=["oPtb", "Pttt"]).play("aim 1 at 0", "shine", "reveal 0")
    assert script.state.round == 2
    assert script.each("woods") == [("tree", "bat", "opossum"), ("tree",) * 3]


@clause("HI3")
def test_the_player_picks_a_slot_and_chance_fills_the_rest_lowest_first():
    script = Script().play("draw tree", "draw raccoon", "draw tree")
    assert script.legal == ["hide 0", "hide 1", "hide 2", "hide 3"]
    assert script.refusal("hide 4") == "HI3: your row has the slots 0 to 3"
    assert script.refusal("lay tree") == "HI3: you must choose the slot for your own tile"
    script.play("hide 1")
    assert (script.events, script.at) == ([Hid(0, 4, 1)], ("hide.mix", CHANCE, 0))
    assert script.chances == {"lay tree": 2, "lay raccoon": 1}
    script.play("lay raccoon")
    assert script.chances == {"lay tree": 2}
    for text in "lay raccoon", "lay player", "hide 1":
        assert script.refusal(text) == "HI3: one of the player's remaining woods tiles must be laid"
    script.play("lay tree")
    assert script.each("row") == [("raccoon", "player", "tree", None), ()]
    assert (script.events, script.chances) == ([TileLaid(0, 2, "tree")], {"lay tree": 1})
    assert script.play("lay tree").at == ("hide.draw", CHANCE, 1)


@clause("HI4", "SH9")
def test_a_player_sees_their_own_tiles_and_those_face_up():
    script = shining("2", "1", rows=["tPtb", "ttrP"]).play("aim 2 at 1", "shine", "reveal 1")
    down, up = Slot(None, False), Slot("tree", True)
    own = tuple(Slot(tile, False) for tile in ("tree", "player", "tree", "bat"))
    ann = SeenPlayer(3, ("tree", "tree", "bat"), own, (), 0, False)
    hidden_ann = SeenPlayer(3, None, (down,) * 4, (), 0, False)
    hidden_bob = SeenPlayer(3, None, (down, up, down, down), (1,), 0, False)
    game, state = script.game, script.state
    assert game.view(state, 0).players == (ann, hidden_bob)
    assert game.view(state, None).players == (hidden_ann, hidden_bob)
    bob = game.view(state, 1).players[1]
    assert bob.row == (Slot("tree", False), up, Slot("raccoon", False), Slot("player", False))
    assert game.view(state, 0).pile == 30
    assert game.open_view(state).players == (ann, bob)


@clause("HI4")
def test_only_their_owner_is_told_of_hidden_tiles():
    script = Script(first=1).hide("oPtb")
    drawn, _, _, hid, laid, _, _ = script.events
    assert (drawn, hid, laid) == (TileDrawn(1, "opossum"), Hid(1, 4, 1), TileLaid(1, 0, "opossum"))
    assert [event.seen_by(1).sentence(NAMES) for event in script.events[:5]] == [
        "Bob draws an opossum.",
        "Bob draws a tree.",
        "Bob draws a bat.",
        "Bob hides in slot 1 among 4 tiles.",
        "Bob lays an opossum in slot 0.",
    ]
    for seat in 0, None:
        seen = [event.seen_by(seat) for event in (drawn, hid, laid)]
        assert seen == [TileDrawn(1, None), Hid(1, 4, None), TileLaid(1, None, None)]
        assert [event.sentence(NAMES) for event in seen] == [
            "Bob draws a woods tile.",
            "Bob hides among 4 tiles.",
            "Bob lays a tile face down.",
        ]


@clause("CA1", "CA2", "C3", "C4")
def test_roll_and_draw_that_many():
    script = Script().hide("Pttt", "Pttt")
    assert script.chances == {"roll 1": 2, "roll 2": 2, "roll 3": 2}
    assert script.refusal("roll 4") == "CA1: the die must be rolled, and show one of its faces"
    assert script.refusal("catch 1") == script.refusal("discard 1") == script.refusal("roll 4")
    script.play("roll 3")
    assert (script.events, script.told) == ([Rolled(0, 3)], ["Ann rolls 3."])
    assert (script.at, script.state.left) == (("catch.draw", CHANCE, 0), 3)
    assert list(script.chances.items()) == [
        *[("catch 1", 9), ("catch 2", 5), ("catch 3", 2), ("catch mosquito", 4)]
    ]
    script.play("catch 3", "catch 3")
    assert script.chances == {"catch 1": 9, "catch 2": 5, "catch mosquito": 4}
    assert script.refusal("catch 3") == "CA1: a token must be drawn from those in the field"
    assert script.told == ["Ann catches 3 fireflies."] * 2
    script.play("catch 1")
    assert (script.events, script.told) == ([Caught(0, 1)], ["Ann catches 1 firefly."])
    assert (script.each("flashlight"), script.at) == ([(1, 3, 3), ()], ("catch.roll", CHANCE, 1))


@clause("CA1")
def test_drawing_stops_when_the_field_is_empty():
    script = Script(tokens=(1, 1), mosquitoes=0).hide("Pttt", "Pttt")
    script.play("roll 3", "catch 2", "catch 1")
    assert (script.at, script.state.left) == (("catch.roll", CHANCE, 1), 0)
    assert script.play("roll 2").at == ("shine.aim", 0, 0)


@clause("CA3")
def test_a_mosquito_counts_and_goes_back_at_once():
    script = Script(mosquitoes=1).hide("Pttt", "Pttt").play("roll 2", "catch mosquito")
    assert (script.told[-1], script.chances["catch mosquito"]) == ("Ann catches a mosquito.", 1)
    script.play("catch mosquito")
    assert (script.each("flashlight"), script.at) == ([(), ()], ("catch.roll", CHANCE, 1))


@clause("CA4")
def test_a_flashlight_holds_three_tokens():
    script = Script(die=(1, 5)).hide("Pttt", "Pttt").catch("21122")
    assert (script.at, script.legal) == (("catch.discard", 0, 0), ["discard 1", "discard 2"])
    assert script.refusal("discard 3") == "CA4: you hold no token with 3 fireflies"
    for text in "shine", "roll 1":
        assert script.refusal(text) == (
            "CA4: a flashlight holds 3 tokens, so you must discard one of yours"
        )
    script.play("discard 1")
    assert (script.events, script.told) == ([Discarded(0, 1)], ["Ann lets 1 firefly go."])
    assert (script.at[0], script.state.field) == ("catch.discard", (4, 8, 2, 2))
    script.play("discard 1")
    assert (script.each("flashlight"), script.at) == ([(2, 2, 2), ()], ("catch.roll", CHANCE, 1))


@clause("SH1")
def test_aiming():
    script = shining("112", "m", "m")
    assert script.legal == ["aim 1 at 1", "aim 1 at 2", "aim 2 at 1", "aim 2 at 2", "shine"]
    assert script.refusal("aim 3 at 1") == (
        "SH1: you hold no token with 3 fireflies, and none may be split"
    )
    assert script.refusal("aim 1 at 0") == "SH1: you aim at other players, not at yourself"
    assert script.refusal("aim 1 at 3") == "SH1: there is no seat 3"
    assert script.refusal("seek 1") == script.refusal("reveal 0")
    assert script.refusal("reveal 0") == (
        "SH1: you are aiming: aim a token, or end with shine before any tile is turned"
    )
    script.play("aim 2 at 2")
    assert (script.events, script.told) == ([Aimed(0, 2, 2)], ["Ann aims 2 fireflies at Cy."])
    script.play("aim 1 at 1", "aim 1 at 1")
    assert script.legal == ["shine"]
    view = script.game.view(script.state, None)
    assert (view.beams, view.waiting) == ((Beam(0, 2, 2), Beam(0, 1, 1), Beam(0, 1, 1)), (1, 2))
    script.play("shine")
    assert (script.events, script.told) == ([Shone(0, (1, 2))], ["Ann shines at Bob and Cy."])
    too_late = "SH1: all aiming is done before any tile is turned"
    assert script.refusal("aim 1 at 1") == script.play("seek 1").refusal("aim 1 at 1") == too_late


@clause("CA4", "SH1")
@pytest.mark.parametrize(("token", "words"), [(0, "a mosquito"), (1, "1 firefly")])
def test_a_token_that_is_not_held_is_named_as_a_player_would(token, words):
    script = Script(die=(1, 4)).hide("Pttt", "Pttt").catch("2222")
    assert script.refusal(f"discard {token}") == f"CA4: you hold no token with {words}"
    assert script.play("discard 2").catch("m").refusal(f"aim {token} at 1") == (
        f"SH1: you hold no token with {words}, and none may be split"
    )


@clause("SH1", "SH3")
def test_the_frozen_are_no_target_but_still_shine():
    script = shining("m", "1", "11").play("aim 1 at 0", "shine", "reveal 0")
    assert script.legal == ["aim 1 at 1", "shine"]
    assert script.refusal("aim 1 at 0") == "SH1: seat 0 is already frozen"
    script = shining("1", "1").play("aim 1 at 1", "shine", "reveal 0")
    assert (script.each("frozen"), script.legal) == ([False, True], ["aim 1 at 0", "shine"])


@clause("SH2")
def test_tokens_not_aimed_stay():
    script = shining("12", "3").play("aim 1 at 1", "shine", "reveal 1", "shine")
    assert (script.state.round, script.each("flashlight")) == (2, [(2,), (3,)])
    assert "Bob saves their fireflies." in script.told


@clause("SH3")
def test_a_player_with_no_token_or_no_target_is_skipped():
    script = shining("m", "1")
    assert (script.events[-1], script.at) == (Skipped(0, "no token"), ("shine.aim", 1, 1))
    assert script.told[-1] == "Ann has no fireflies and is skipped."
    script = shining("1", "1", "1").play("aim 1 at 1", "shine", "reveal 0", "aim 1 at 0", "shine")
    script.play("reveal 0")
    assert (script.events[2], script.state.round) == (Skipped(2, "no target"), 2)
    assert script.told[2] == "Cy has nobody to look for and is skipped."


@clause("SH4")
def test_one_target_is_finished_before_the_next():
    script = shining("112", "m", "m", "m").play("aim 1 at 3", "aim 2 at 2", "aim 1 at 1", "shine")
    assert script.told[-1] == "Ann shines at Bob, Cy and Di."
    assert (script.at, script.legal) == (("shine.pick", 0, 0), ["seek 1", "seek 2", "seek 3"])
    for text in "seek 0", "reveal 0", "shine":
        assert script.refusal(text) == "SH4: you must pick one of the targets that are waiting"
    script.play("seek 2")
    assert (script.events, script.told) == (
        [Sought(0, 2, 2)],
        ["Ann looks for Cy with 2 fireflies."],
    )
    assert script.play("reveal 1").refusal("seek 1") == "SH4: you must finish with seat 2 first"
    assert script.play("reveal 2").legal == ["seek 1", "seek 3"]
    assert (script.state.target, script.state.left) == (None, 0)
    script.play("seek 3", "reveal 1")
    assert (script.events[-1], script.at[0]) == (Sought(0, 1, 1), "shine.reveal")


@clause("SH5", "SH7", "SH9")
def test_one_tile_for_each_firefly_and_no_stopping():
    script = shining("12", "1").play("aim 1 at 1", "aim 2 at 1", "shine")
    assert (script.at, script.state.target, script.state.left) == (("shine.reveal", 0, 0), 1, 3)
    script.play("reveal 2")
    assert script.events == [Revealed(0, 1, 2, "tree")]
    assert script.told == ["Ann turns slot 2 of Bob: a tree."]
    assert (script.legal, script.state.left) == (["reveal 0", "reveal 1", "reveal 3"], 2)
    assert script.refusal("reveal 2") == (
        "SH5: slot 2 is already face up, and stays so until the round ends"
    )
    assert script.refusal("reveal 4") == "SH5: that row has the slots 0 to 3"
    for text in "shine", "seek 1":
        assert script.refusal(text) == (
            "SH5: you must turn one face-down tile for each firefly, and may not stop early"
        )
    script.play("reveal 3", "reveal 1")
    assert (script.at, script.each("face_up")) == (("shine.aim", 1, 1), [(), (1, 2, 3)])
    assert script.play("shine").each("face_up") == [(), ()]


@clause("SH5", "SH9")
def test_a_later_player_has_only_their_own_fireflies_and_the_tiles_still_down():
    script = shining("2", "1", "m").play("aim 2 at 2", "shine", "reveal 1", "reveal 3")
    script.play("aim 1 at 2", "shine")
    assert (script.legal, script.state.left) == (["reveal 0", "reveal 2"], 1)


@clause("SH6")
def test_finding_a_player_freezes_them_and_the_turn_goes_on():
    script = shining("13", "m", "m").play("aim 3 at 1", "aim 1 at 2", "shine", "seek 1")
    script.play("reveal 0")
    assert script.events == [Revealed(0, 1, 0, "player"), Froze(1), Sought(0, 2, 1)]
    assert script.told[:2] == ["Ann turns slot 0 of Bob: found.", "Bob is frozen for the round."]
    assert (script.each("frozen"), script.state.left) == ([False, True, False], 1)


@clause("SH8")
@pytest.mark.parametrize("pest", ["b", "r", "o"])
def test_a_pest_ends_the_turn_and_the_aimed_tokens_go_back(pest):
    script = shining("1", "321", "1", rows=[f"P{pest}tt", "Pttt", "Pttt"])
    script.play("aim 1 at 2", "shine", "reveal 1", "aim 3 at 0", "aim 1 at 2", "shine", "seek 0")
    script.play("reveal 1")
    assert script.events[1:] == [Scared(1, (1, 3))]
    assert script.told[1] == "Bob is scared off and loses every token aimed this turn."
    assert (script.at, script.each("flashlight")) == (("shine.aim", 2, 2), [(), (2,), (1,)])
    assert (script.state.beams, script.state.waiting) == ((Beam(0, 2, 1),), ())
    assert script.state.field == (4, 7, 4, 2)


@clause("SN1", "SN2")
def test_the_free_sneak_and_a_new_round_begins():
    script = shining("12", "m", "m").play("aim 1 at 1", "aim 2 at 1", "shine", "reveal 0")
    assert script.events[-2:] == [Sneaked((0, 2)), RoundBegan(2, 1)]
    assert script.told[-2:] == [
        "Ann and Cy sneak a step closer to home.",
        "Round 2 begins, and Bob leads.",
    ]
    assert (script.each("position"), script.each("frozen")) == ([1, 0, 1], [False] * 3)
    assert (script.state.field, script.state.beams) == (WHOLE_FIELD, ())
    assert script.each("row") == [()] * 3


@clause("SN1")
def test_nobody_sneaks_when_all_are_frozen():
    script = shining("1", "1", track=1).play("aim 1 at 1", "shine", "reveal 0")
    script.play("aim 1 at 0", "shine", "reveal 0")
    assert (script.told[-2], script.state.round) == ("Nobody sneaks a step closer to home.", 2)


@clause("E1", "C5")
def test_home_alone_wins():
    script = shining("1", "m").play("aim 1 at 1", "shine", "reveal 0")
    assert script.told[-2] == "Ann sneaks a step closer to home."
    for _ in range(3):
        script.idle_round()
    assert (script.each("position"), script.game.status(script.state)) == ([4, 3], "InProgress")
    script.idle_round()
    result = Result((0,), "home alone")
    assert (script.game.result(script.state), script.events[-1]) == (result, GameOver(result))
    assert (script.at[:2], script.legal, script.chances) == (("over", None), [], {})
    assert script.game.status(script.state) == "Seat0Wins"
    assert script.refusal("shine") == "E1: the game is over"


@clause("E2")
def test_of_several_the_most_face_down_tiles_win():
    script = shining("m", "1", track=1).play("aim 1 at 0", "shine", "reveal 1")
    assert script.state.result == Result((1,), "most tiles")
    assert script.game.status(script.state) == "Seat1Wins"
    assert script.refusal("shine") == "E2: the game is over"


@clause("E2")
def test_tiles_drawn_for_being_frozen_count():
    script = shining("1", "1", track=2).play("aim 1 at 1", "shine", "reveal 0", "shine")
    script.hide("Pttttt", "Pttt").catch("m", "m").play("aim 1 at 0", "shine", "reveal 0")
    script.hide("Pttttt", "Pttttt").catch("1", "m").play("aim 1 at 1", "shine", "reveal 1")
    assert script.each("position") == [2, 2]
    assert script.state.result == Result((0,), "most tiles")


@clause("E3", "E4")
def test_the_tied_draw_tokens_until_one_has_most():
    script = shining("1", "3", "3", "m", track=1, first=2, mosquitoes=1)
    script.play("aim 1 at 3", "shine", "reveal 1", "shine", "shine")
    assert script.events[-1] == ContestBegan((2, 0, 1))
    assert script.told[-1] == "Cy, Ann and Bob are tied, and draw a token each."
    assert (script.state.field, script.each("flashlight")) == ((1, 9, 5, 2), [()] * 4)
    assert script.at == ("contest.draw", CHANCE, 2)
    script.play("catch 2", "catch mosquito")
    assert script.events == [Caught(2, 2), Caught(0, 0)]
    assert script.chances == {"catch 1": 9, "catch 2": 4, "catch 3": 2}
    view = script.game.view(script.state, 3)
    assert (view.contenders, view.drawn, view.turn) == ((2, 0, 1), (2, 0), 1)
    for text in "catch mosquito", "shine":
        assert (
            script.refusal(text) == "E3: each tied player must draw a token from those in the field"
        )
    script.play("catch 2")
    assert (script.events[-1], script.state.field) == (ContestBegan((2, 1)), (1, 9, 5, 2))
    script.play("catch mosquito", "catch 1")
    assert (script.state.result, script.told[-1]) == (
        Result((1,), "contest"),
        "Bob wins (contest).",
    )
    assert script.refusal("catch 1") == "E3: the game is over"

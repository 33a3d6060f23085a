"""The scoresheet (T1 to T4), held to its clauses, to whole games and to every possible deal."""

import json
import pickle
from collections import Counter
from itertools import combinations_with_replacement, product
from pathlib import Path
from random import Random

import pytest
from attrs import evolve

from fireflies import (
    CHANCE,
    Flashlights,
    IllegalAction,
    ImpossiblePosition,
    InvalidOptions,
    InvalidValue,
    Match,
    NotationError,
    Result,
    render,
)
from fireflies.bots import make_bot, simulate
from fireflies.flashlights import Catch, Hid, Reveal, Scoresheet, Shine, Show, Shown, TileDrawn
from fireflies.log import Dice
from fireflies.testing import check_game, verify
from tests.flashlights.script import IDLE, SMALL, after, looks, random_states
from tests.support import message

VECTORS = Path(__file__).parent.parent / "vectors" / "flashlights-games.jsonl"
GAMES = [json.loads(line) for line in VECTORS.read_text("utf-8").splitlines()]
KINDS = ("tree", "bat", "raccoon", "opossum")


def legal(game, state):
    return [game.format(state, action) for action in game.legal_actions(state)]


def refusal(game, state, text):
    with pytest.raises(IllegalAction) as caught:
        game.parse(state, text)
    return caught.value


# The clauses


@pytest.mark.clause("T1")
def test_it_starts_at_the_first_roll_with_three_woods_tiles_each():
    game = Scoresheet(3, first=2)
    state = game.start()
    assert (state.step, game.actor(state), state.turn, state.pile) == ("catch.roll", CHANCE, 2, 27)
    assert [len(player.row) for player in game.view(state, 0).players] == [4, 4, 4]
    assert game.status(state) == "NotStarted"
    for text in "draw tree", "hide 0", "lay bat":
        assert refusal(game, state, text).clause == "T1"


@pytest.mark.clause("T1", "HI1")
@pytest.mark.parametrize(
    ("players", "trees", "tiles", "pile"), [(2, 30, 5, 22), (4, 30, 4, 17), (2, 7, 4, 0)]
)
def test_the_frozen_draw_with_no_input(players, trees, tiles, pile):
    game = Scoresheet(players, trees=trees, bats=0, raccoons=0, opossums=0)
    others = ["roll 1;catch mosquito"] * (players - 1)
    state = after(game, "roll 1;catch 1", *others, "aim 1 at 1;shine")
    played = game.transition(state, Show("player"))
    state = played.after
    assert (state.step, state.round, state.turn, state.pile) == ("catch.roll", 2, 1, pile)
    assert [player.tiles for player in state.players] == [3, tiles, *[3] * (players - 2)]
    hiding = [event for event in played.events if isinstance(event, TileDrawn | Hid)]
    assert hiding[: tiles - 2] == [*[TileDrawn(1, None)] * (tiles - 3), Hid(1, tiles + 1, None)]


@pytest.mark.clause("T2")
def test_chance_says_what_was_turned_and_not_where():
    game = Scoresheet()
    state = after(game, looks(1))
    assert game.actor(state) is CHANCE
    assert game.chances(state) == tuple((Show(tile), 1) for tile in (*KINDS, "player"))
    assert game.events(state, Show("tree")) == (Shown(0, 1, "tree"),)
    assert game.why_not(state, Reveal(0)).clause == "T2"
    wrong = {"roll 1": "R1", "shine": "SH5", "aim 1 at 1": "SH1", "seek 0": "SH4"}
    assert {text: refusal(game, state, text).clause for text in wrong} == wrong
    assert refusal(game, game.start(), "show bat").clause == "R1"


@pytest.mark.clause("T3")
def test_a_player_still_holds_what_they_showed_in_earlier_rounds():
    game = Scoresheet(lead_passes=False)
    state = after(game, looks(1), "show tree;show tree;show bat", IDLE, looks(1))
    assert legal(game, state) == ["show tree", "show bat", "show player"]
    assert refusal(game, state, "show raccoon").clause == "T3"
    state = after(game, "show tree;show tree", state=state)
    assert legal(game, state) == ["show bat", "show player"]
    assert refusal(game, state, "show tree").params == {"tile": "tree", "tiles": 3}


@pytest.mark.clause("T3")
def test_new_tiles_make_room_for_new_kinds():
    game = Scoresheet(lead_passes=False)
    state = after(game, looks(1), "show tree;show tree;show tree", looks(1), "show player")
    assert len(legal(game, after(game, looks(1), state=state))) == 5


@pytest.mark.clause("T4")
def test_the_players_together_hold_no_more_than_the_box_has():
    game = Scoresheet(bats=1, opossums=0)
    state = after(game, looks(1), "show bat", looks(0))
    assert legal(game, state) == ["show tree", "show raccoon", "show player"]
    for tile, count in ("bat", 1), ("opossum", 0):
        refused = refusal(game, state, f"show {tile}")
        assert refused.clause == "T4"
        assert f"option {tile}s is {count}" in refused.message
        assert refused.message.startswith(f"this {tile} would be one more than the box has")
    assert "show bat" in legal(game, after(game, "show raccoon", looks(1), state=state))


@pytest.mark.clause("T3", "T4")
def test_where_both_apply_t3_is_cited():
    game = Scoresheet(bats=0, lead_passes=False)
    state = after(game, looks(1), "show tree;show tree;show tree", looks(1))
    assert refusal(game, state, "show bat").clause == "T3"


# Whole games, as an onlooker saw them


def public(view):
    """A spectator's view, without the slots and the choice of them."""
    players = [
        (evolve(p, row=()), Counter(slot.tile for slot in p.row if slot.face_up), len(p.row))
        for p in view.players
    ]
    names = "step round first turn pile field beams waiting target left contenders drawn result"
    return players, [getattr(view, name) for name in names.split()]


def follow(game, texts):
    """Keep the score of a game, and compare the two wherever the scoresheet waits."""
    sheet = Scoresheet.from_options(game.options)
    state, noted = game.start(), sheet.start()
    for text in texts:
        action = game.parse(state, text)
        if not state.step.startswith("hide"):
            assert public(sheet.view(noted, None)) == public(game.view(state, None))
            if isinstance(action, Reveal):
                text = f"show {state.players[state.target].row[action.slot]}"
            else:
                assert sheet.chances(noted) == game.chances(state)
                assert legal(sheet, noted) == legal(game, state)
            noted = after(sheet, text, state=noted)
        state = game.apply(state, action)
    assert sheet.result(noted) == game.result(state)
    return sheet.result(noted)


@pytest.mark.parametrize("row", GAMES, ids=range(len(GAMES)))
def test_an_onlooker_finds_the_same_winner(row):
    result = follow(Flashlights(row["players"]), [step[-1] for step in row["steps"]])
    assert result.winners == (row["winner"],)


def test_it_follows_games_in_which_the_pile_runs_out_and_every_tie_break_is_needed():
    reasons = set()
    for seed in range(16):
        game = Flashlights(2 + seed % 4, **SMALL, lead_passes=seed % 3 > 0, first=seed % 2)
        plies = [(s, a) for s, a in random_states(game, Random(seed)) if a]
        reasons.add(follow(game, [game.format(*ply) for ply in plies]).reason)
    assert reasons == {"home alone", "most tiles", "contest"}


# Every possible deal


def dealt(deals, box, counts):
    """Every way to fill up each deal's hands to some counts, from what is left in the box."""
    ways = set()
    for hands in deals:
        extras = [
            combinations_with_replacement(KINDS, count - len(hand))
            for hand, count in zip(hands, counts, strict=True)
        ]
        for drawn in product(*extras):
            new = tuple(tuple(sorted(a + b)) for a, b in zip(hands, drawn, strict=True))
            if Counter(sum(new, ())) <= box:
                ways.add(new)
    return frozenset(ways)


def explore_deals(**options):
    """Walk every state, beside the deals that fit all that was shown on the way to it.

    The deals know nothing of T3 and T4: a tile is possible if some deal has it face down.
    """
    game = Scoresheet(**options, lead_passes=False)
    box = Counter({kind: game.options[f"{kind}s"] for kind in KINDS})
    nothing = ((),) * game.players
    start = game.start(), dealt([nothing], box, [3] * game.players), nothing
    seen, unvisited, refusals = {start}, [start], Counter()
    while unvisited:
        state, deals, face_up = unvisited.pop()
        for action in game.legal_actions(state) if state.step != "shine.reveal" else ():
            unvisited += successor(game, box, seen, state, action, deals, face_up)
        for tile in (*KINDS, "player") if state.step == "shine.reveal" else ():
            at = state.target
            turned = tuple(sorted((*face_up[at], tile)))
            fitting = frozenset(
                hands for hands in deals if Counter(turned) <= Counter((*hands[at], "player"))
            )
            refused = game.why_not(state, Show(tile))
            assert bool(refused) == (not fitting), (state, tile)
            assert (Show(tile) in game.legal_actions(state)) == bool(fitting)
            if refused:
                refusals[refused.clause] += 1
            else:
                rows = (*face_up[:at], turned, *face_up[at + 1 :])
                unvisited += successor(game, box, seen, state, Show(tile), fitting, rows)
    return refusals


def successor(game, box, seen, state, action, deals, face_up):
    following = game.apply(state, action)
    if following.round > state.round:
        deals = dealt(deals, box, [player.tiles for player in following.players])
        face_up = ((),) * game.players
    node = game.fold(following), deals, face_up
    if node in seen or following.step in ("contest.draw", "over"):
        return []
    seen.add(node)
    return [node]


ONE_TOKEN = {"tokens": (0, 0, 0, 1), "mosquitoes": 1, "die": (1,)}


@pytest.mark.clause("T3", "T4")
@pytest.mark.parametrize(
    "options",
    [
        {"trees": 4, "bats": 2, "raccoons": 1, "opossums": 0, "track": 2},
        pytest.param(
            {"trees": 4, "bats": 2, "raccoons": 2, "opossums": 1, "track": 3},
            marks=pytest.mark.slow,
        ),
    ],
    ids=["7 tiles", "9 tiles"],
)
def test_exactly_the_tiles_that_no_deal_allows_are_refused(options):
    assert set(explore_deals(**options, **ONE_TOKEN)) == {"T3", "T4"}


# What every game has

TINY = {"trees": 5, "bats": 1, "raccoons": 0, "opossums": 0, "tokens": (1,), "mosquitoes": 1}


def test_verify_is_complete_on_a_small_scoresheet():
    report = verify(Scoresheet(**TINY, die=(1,), track=1))
    assert (report.complete, report.faults) == (True, ())


@pytest.mark.slow
def test_verify_is_complete_where_the_frozen_draw_and_tiles_are_remembered():
    report = verify(Scoresheet(**TINY | {"trees": 6}, die=(1,), track=2))
    assert (report.complete, report.faults) == (True, ())
    # One firefly and one mosquito fill no flashlight, turn no second tile and tie no contest.
    assert {trigger for _, trigger, _ in report.never_taken} == {"discard", "keep_looking", "tie"}


def test_it_keeps_the_contract_of_a_game():
    check_game(Scoresheet(3, track=2), games=1, plies=60)


def test_it_takes_the_options_of_the_game():
    assert Scoresheet(4, bats=3).options == Flashlights(4, bats=3).options
    assert Scoresheet() != Flashlights()
    with pytest.raises(InvalidOptions, match="C1"):
        Scoresheet(7)


def test_whatever_would_roll_for_it_is_refused():
    game = Scoresheet()
    for attempt in (
        lambda: Match(game, seed=1),
        lambda: Match(game, dice=Dice()),
        lambda: simulate(game, 1, lambda seed: None),
        lambda: make_bot("random", game),
    ):
        with pytest.raises(InvalidValue, match="real table"):
            attempt()


def test_it_makes_no_environment():
    pytest.importorskip("pettingzoo")
    from fireflies.adapters.pettingzoo import GameEnv

    with pytest.raises(InvalidValue, match="real table"):
        GameEnv(Scoresheet())


def test_a_match_is_undone_action_by_action_from_its_end():
    match, random, states = Match(Scoresheet(**SMALL)), Random(0), []
    while not match.result:
        states.append(match.state)
        match.play(random.choice(match.game.legal_actions(match.state)))
    while states:
        match.undo()
        assert match.state == states.pop()
    assert Match.from_entries(match.entries).state == match.game.start()


def test_a_transition_tells_its_way_through_the_chart():
    game = Scoresheet()
    hops = game.transition(after(game, "roll 1"), Catch(1)).hops
    assert [f"{hop.source} {hop.trigger} {hop.target}" for hop in hops] == [
        "catch.draw catch catch.draw",
        "catch.draw drawn catch.discard",
        "catch.discard next_player catch.roll",
    ]


def test_a_view_says_whose_it_is_who_acts_and_how_play_ended():
    def seen(*args):
        view = game.view(*args)
        return view.seat, view.actor, view.legal_actions, view.result

    game, ending = Scoresheet(track=1), Result((0,), "resignation")
    state = after(game, "roll 1;catch mosquito;roll 1;catch 1;aim 1 at 0")
    assert seen(state, 1) == (1, 1, (Shine(),), None)
    assert seen(state, 0) == (0, 1, (), None)
    assert seen(state, 1, ending) == (1, None, (), ending)
    over = after(game, "shine;show player", state=state)
    assert seen(over, None) == (None, None, (), Result((1,), "home alone"))


def test_its_text_and_picture_give_no_slot_a_number():
    game = Scoresheet()
    view = game.view(after(game, looks(1), "show tree"), None)
    assert "    TREE [?] [?] [?]" in render.text(view).splitlines()
    picture = render.svg(view)
    assert (picture.count("tree, face up"), picture.count("a tile, face down")) == (1, 7)
    assert "slot" not in picture.lower()


def test_no_state_view_or_event_names_a_tile_that_was_not_shown():
    game = Scoresheet()
    state = after(game, looks(1))
    played = game.transition(state, Show("player"))
    for hop in played.hops:
        views = [game.json.view.dump(game.view(hop.state, seat)) for seat in (0, 1, None)]
        told = [game.json.state.dump(hop.state), views, [*map(game.json.event.dump, hop.events)]]
        assert not any(f'"{kind}"' in json.dumps(told) for kind in KINDS)
    assert message(InvalidValue, game.view(state, 0).sample, Random(0)) == (
        "a scoresheet deals no hidden tiles, so its view has no sample"
    )


def test_the_game_and_the_scoresheet_refuse_each_others_values():
    game, sheet = Flashlights(), Scoresheet()
    for one, other in (game, sheet), (sheet, game), (sheet, Scoresheet(trees=9)):
        with pytest.raises(InvalidValue, match="state"):
            one.legal_actions(other.start())
    with pytest.raises(NotationError):
        game.parse(game.start(), "show bat")
    with pytest.raises(InvalidValue, match="no action"):
        game.apply(game.start(), Show("bat"))
    with pytest.raises(InvalidValue, match="no action of a scoresheet"):
        sheet.apply(sheet.start(), "roll 1")
    assert sheet.actor(pickle.loads(pickle.dumps(sheet.start()))) is CHANCE


def test_another_scoresheets_state_is_taken_only_if_this_one_could_have_made_it():
    game = Scoresheet()
    state = after(game, "roll 1")
    assert Scoresheet(track=9).actor(state) is CHANCE
    for made in state, game.fold(state):
        assert message(InvalidValue, Scoresheet(trees=9).actor, made) == (
            "this state belongs to another game than this one: the woods tiles do not add up (C2)"
        )
    assert message(InvalidValue, game.actor, 7) == "7 is no state of a scoresheet"


def test_a_key_tells_what_is_remembered_and_not_the_order_or_the_round():
    game = Scoresheet(lead_passes=False, track=9)
    keys = [
        game.key(after(game, looks(1), shown))
        for shown in ("show bat", "show raccoon", "show tree;show bat")
    ]
    assert len(set(keys)) == 3
    one = after(game, looks(1), "show bat", looks(1), "show raccoon")
    other = after(game, looks(1), "show raccoon", looks(1), "show bat")
    assert game.key(one) == game.key(other) == game.key(evolve(one, round=8))
    assert game.fold(evolve(one, round=8)) == one


@pytest.mark.parametrize(
    ("changes", "player", "clause"),
    [
        ({"step": "hide.choose"}, {}, "T1"),
        ({"step": "sneak"}, {}, "SN2"),
        ({"pile": 31}, {}, "C2"),
        ({"field": [4, 9, 5, 2]}, {}, "C3"),
        ({"players": []}, None, "C1"),
        ({}, {"tiles": 10**12}, "HI1"),
        ({"pile": 29}, {"tiles": 4}, "HI1"),
        ({"round": 1, "first": 0}, {}, "HI1"),
        ({}, {"shown": ["tree"] * 5}, "T3"),
        ({}, {"shown": ["raccoon"]}, "T3"),
        ({}, {"known": ["tree"] * 4}, "T3"),
        ({}, {"known": ["bat", "tree"]}, "T2"),
        ({}, {"known": ["tree", "player"]}, "C2"),
        ({}, {"known": ["tree", "bat", "bat"]}, "T4"),
        ({}, {"frozen": True}, "SH6"),
        ({}, {"position": 2}, "SN1"),
    ],
)
def test_a_stored_state_is_checked(changes, player, clause):
    game = Scoresheet()
    stored = game.json.state.dump(after(game, looks(1), "show bat", looks(0), "show tree"))
    stored["position"] |= changes
    if player:
        stored["position"]["players"][0] |= player
    with pytest.raises(ImpossiblePosition) as caught:
        game.json.state.load(stored)
    assert caught.value.clause == clause


@pytest.mark.parametrize(
    ("player", "told"),
    [
        ({"tiles": 37}, "seat 0 cannot have 37 woods tiles (HI1)"),
        ({"tiles": 36}, "the woods tiles do not add up (C2)"),
        ({"known": ["player"]}, "a player tile is among the woods tiles (C2)"),
        (
            {"known": ["bat", "tree"]},
            "seat 0's tiles are not listed in the order tree, bat, raccoon, opossum, player (T2)",
        ),
    ],
)
def test_a_stored_state_is_told_what_is_wrong_with_its_tiles(player, told):
    game = Scoresheet()
    stored = game.json.state.dump(game.start())
    stored["position"]["players"][0] |= player
    assert message(ImpossiblePosition, game.json.state.load, stored) == told


@pytest.mark.parametrize(("trees", "tiles", "pile"), [(30, 5, 28), (1, 4, 0)])
def test_a_stored_state_loads_after_a_full_draw_or_one_that_emptied_the_pile(trees, tiles, pile):
    game = Scoresheet(trees=trees)
    state = after(game, looks(1), "show player")
    assert (state.players[1].tiles, state.pile) == (tiles, pile)
    assert game.json.state.load(game.json.state.dump(state)) == state


def test_a_stored_state_loads_with_a_whole_row_face_up():
    game = Scoresheet()
    aimed = "roll 2;catch 2;catch 2;roll 1;catch 1;aim 2 at 1;aim 2 at 1;shine"
    state = after(game, aimed, "show tree;show tree;show tree;show player")
    assert state.players[1].shown == ("tree", "tree", "tree", "player")
    assert game.json.state.load(game.json.state.dump(state)) == state

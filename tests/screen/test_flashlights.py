"""Flashlights & Fireflies in a browser: a whole game, what is shown as it happens, and endings."""

import re

import pytest

from fireflies import Flashlights
from tests.screen.support import axe_faults, button, call, expect, leading_to, press, stop_the_clock

pytestmark = pytest.mark.browser

NAMES = ["Ann", "Bo", "Cy"]


def next_moment(page):
    """Lets time pass until something else is shown, and gives how many milliseconds that took."""
    shown = page.locator(".call, .play").all_inner_texts()
    for waited in range(200, 5000, 200):
        page.clock.run_for(200)
        if page.locator(".call, .play").all_inner_texts() != shown:
            return waited
    raise AssertionError("nothing more was shown")


def test_the_keyboard_alone_plays_from_the_lobby_to_the_end_against_bots(server, visit):
    page = visit(server.url)
    page.get_by_label("How many").select_option("3")
    for seat in 2, 3:
        page.get_by_label(f"Who plays Player {seat}").select_option("random")
    press(page.get_by_label("Name of Player 1"))
    press(page.get_by_role("link", name="Play as Player 1"))
    expect(page.locator(".seat", has=page.locator(".tag.bot"))).to_have_count(2)
    focus, ready = page.locator("fireflies-table :focus"), "[data-action][aria-disabled=false]"
    while True:
        page.locator(f"{ready}, .prompt.over").first.wait_for()
        if page.locator(".prompt.over").count():
            break
        if not focus.count() or not focus.get_attribute("data-action"):
            page.keyboard.press("Tab")
            assert focus.get_attribute("data-action"), "the next control is one Tab away"
        page.keyboard.press("Enter")
    view = call(page, "view")
    [winner] = view["result"]["winners"]
    expect(page.locator(".headline")).to_have_text(f"Player {winner + 1} wins!")
    chapters = page.locator(".chapter h3").all_text_contents()
    assert chapters == [f"Round {n}" for n in range(view["board"]["round"], 0, -1)]


def test_each_roll_and_catch_is_shown_in_turn_and_can_be_skipped(server, visit):
    game = Flashlights(2, die=(2,), tokens=(0, 0, 20), mosquitoes=1)
    page = visit(server.table(game, ["hide 0"], players=NAMES[:2])[1], pace="gentle")
    place, headline = button(page, "Hide in place 1"), page.locator(".headline")
    place.wait_for()
    stop_the_clock(page)
    place.click()
    expect(headline).to_have_text("Bo hides")
    while headline.inner_text() == "Bo hides":
        next_moment(page)
    assert headline.inner_text() == "Ann rolls 2"
    expect(page.get_by_role("img", name="The die shows 2")).to_be_visible()
    for caught in 1, 2:
        assert next_moment(page) >= 1000
        assert headline.inner_text() == "Ann catches 3 fireflies"
        assert page.locator(".try .token").count() == caught
    assert page.locator("[aria-current=step]").inner_text() == "Catch"
    press(button(page, "Skip"))
    expect(headline).to_have_text("Ann is aiming")
    assert page.locator(".story li").all_inner_texts()[:3] == [
        "Ann hides among 4 tiles.",
        "Bo hides in place 1 of 4.",
        "Ann rolls 2 and catches 6 fireflies.",
    ]


@pytest.mark.parametrize("last_round", [False, True])
def test_the_tile_that_ends_a_round_is_shown_and_then_the_sneak(server, visit, last_round):
    game = Flashlights(
        2,
        track=1 if last_round else 5,
        trees=36,
        bats=0,
        raccoons=0,
        opossums=0,
        die=(1,),
        tokens=(20,),
        mosquitoes=1,
    )
    before = ["hide 0", "hide 0", "shine", "aim 1 at 0", "shine"]
    page = visit(server.table(game, before, players=NAMES[:2])[1], pace="gentle")
    tile, headline = button(page, "Turn tile 1"), page.locator(".headline")
    tile.wait_for()
    stop_the_clock(page)
    tile.click()
    expect(headline).to_have_text("Bo finds Ann!")
    expect(page.locator(".spotlight .tile.up")).to_have_text("found!")
    expect(page.locator("[data-seat='0'] .tag.frozen")).to_be_visible()
    assert next_moment(page) >= 2000
    assert headline.inner_text() == "Sneak!"
    assert page.locator(".progress > b, [aria-current=step]").all_inner_texts() == [
        "Round 1",
        "Sneak",
    ]
    assert page.locator(".spotlight .target").all_text_contents() == ["Annfrozen", "Bosneaks"]
    assert page.locator(".story li").all_inner_texts()[4:7] == [
        "Ann saves their fireflies.",
        "Bo looks for Ann: found and frozen!",
        "Bo sneaks a step closer to home.",
    ]
    assert not button(page, "Rematch").count()
    page.clock.resume()
    expect(headline).to_have_text("Bo wins!" if last_round else "Your turn: pick a hiding place")
    if last_round:
        expect(page.locator(".detail")).to_have_text("Bo got home first, and alone.")
        expect(page.locator("[data-seat='0'] .tile.up")).to_have_count(1)


@pytest.mark.parametrize(
    ("reason", "words"),
    [("most tiles", "had the most tiles still face down"), ("contest", "drew the most fireflies")],
)
def test_an_ending_says_who_got_home_and_what_broke_the_tie(server, visit, reason, words):
    game = Flashlights(3, track=1)
    seed, actions, match = leading_to(game, lambda m: m.result and m.result.reason == reason)
    page = visit(server.table(game, actions, seed=seed, players=NAMES)[-1])
    players = match.view(None).players
    home = {NAMES[seat]: player for seat, player in enumerate(players) if player.position}
    detail = page.locator(".detail")
    expect(detail).to_contain_text(f"{NAMES[match.result.winners[0]]} {words}")
    expect(page.locator(".chapter").first.locator("li").last).to_contain_text(detail.inner_text())
    assert re.findall("Ann|Bo|Cy", detail.inner_text().partition("got home")[0]) == list(home)
    hidden = [sum(not slot.face_up for slot in player.row) for player in home.values()]
    expect(page.locator(".target small")).to_have_text([f"{n} tiles face down" for n in hidden])
    assert bool(page.locator(".target .token").count()) == (reason == "contest")
    assert not axe_faults(page)


def test_the_story_never_tells_of_fewer_new_tiles_than_a_found_player_draws(server, visit):
    game = Flashlights(2, trees=36, bats=0, raccoons=0, opossums=0, die=(1,), tokens=(20,))
    actions = ["hide 0", "hide 0", "aim 1 at 1", "shine", "reveal 0"]
    page = visit(server.table(game, actions, players=["Ann", "Bo"])[1], pace="gentle")
    shine, headline = button(page, "Save my fireflies for later"), page.locator(".headline")
    shine.wait_for()
    stop_the_clock(page)
    press(shine)
    expect(headline).to_contain_text("Bo saves")
    told = set()
    while not page.locator(".prompt.due").count():
        next_moment(page)
        told.update(page.locator(".story li").filter(has_text="was found").all_inner_texts())
    assert told == {"Bo was found last round, and so draws 2 more tiles."}  # HI1

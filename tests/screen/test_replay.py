"""The replay as the server gives it: its links, in a browser that has seen nothing of the game."""

import pytest

from fireflies import Flashlights, Hive
from tests.render.helpers import played
from tests.render.replays import pieces_of, pieces_on, shared_link
from tests.screen.support import PHONE, axe_faults, button, call, expect, layout_faults, leading_to

pytestmark = pytest.mark.browser


def test_a_link_opens_on_its_board_in_a_fresh_browser_and_is_played_on(server, visit):
    match = played(Hive("MLP", "diagram"), 1, 12)
    seat = server.table(match.game, [ply.text for ply in match.plies], players=["Ada", "Ben"])[0]
    link = shared_link(visit(f"{seat}/replay#ply-7"))
    assert link.startswith(f"{server.url}/#replay=")
    assert not any(part in link for part in seat.rpartition("/")[2].split("-"))

    page = visit(link)
    expect(page.locator("#count")).to_have_text("7 / 12")
    assert (page.inner_text("h1"), pieces_on(page)) == ("Ada v Ben", pieces_of(match.state_at(7)))
    page.keyboard.press("ArrowRight")
    page.reload()
    expect(page.locator("#count")).to_have_text("8 / 12")

    page.click("#share")
    page.click("#play-on")
    button(page, "Create the table").click()
    visit(page.get_by_role("link", name="Play as Black").get_attribute("href"))
    page.get_by_role("link", name="Play as White").click()
    expect(page.locator(".piece").first).to_be_visible()
    assert pieces_on(page) == pieces_of(match.state_at(8))
    move = match.plies[8].text
    assert call(page, "play", action=move)["frames"][0]["action"] == move


def test_flashlights_has_a_link_only_once_it_is_over_and_it_shows_every_hiding_place(server, visit):
    game = Flashlights(2, track=1)
    seed, actions, match = leading_to(game, lambda match: match.result)
    page = visit(server.table(game, actions[:2], seed=seed)[0] + "/replay")
    page.click("#share")
    expect(page.locator("#sharing")).to_contain_text("would give secrets away")
    assert page.locator("#link").count() == 0

    hidden = next(ply.number for ply in match.plies if ply.text.startswith("roll"))
    page.goto(f"{server.table(game, actions, seed=seed)[-1]}/replay?all=1#ply-{hidden}")
    fresh = visit(shared_link(page))
    expect(page.locator("#sharing")).to_contain_text("not played on")
    expect(fresh.locator("#count")).to_have_text(f"{hidden} / {len(match.plies)}")
    expect(fresh.locator(".seats .tile.player")).to_have_count(2)


def test_a_damaged_link_gets_a_page_that_says_so_and_leads_to_the_lobby(server, visit):
    page = visit(f"{server.url}/#replay=eJyrVkpP", viewport=PHONE, locale="de")
    expect(page.locator("h1")).to_have_text("Diese Wiederholung lässt sich nicht zeigen")
    expect(page.locator(".trouble")).to_contain_text("Link")
    assert not layout_faults(page) + axe_faults(page)
    page.get_by_role("link", name="Lobby").click()
    expect(page.locator("form")).to_be_visible()

"""The scoresheet on a phone."""

import pytest

from tests.playground.support import answer, downloaded_report, is_sound, link, start_scoresheet
from tests.render.helpers import SCRIPT
from tests.screen.support import button, expect, press

pytestmark = pytest.mark.browser

SMALL = {"width": 360, "height": 640}
ANN_LOOKS = "roll 1", "catch 3", "roll 1", "catch 0", "aim 3 1", "shine"  # at three of Bo's tiles


def test_a_game_is_kept_through_a_slip_and_a_reload_to_its_winner(visit, tmp_path):
    page = visit(viewport=SMALL)
    start_scoresheet(page, "Ann", SCRIPT, box={"Steps to home": 2})
    expect(page.locator(".chores")).to_contain_text("everyone draws 3 woods tiles")
    answer(page, *ANN_LOOKS[:2])
    expect(page.locator(".chores")).to_have_text("Put the token on Ann's flashlight.")
    answer(page, *ANN_LOOKS[2:], "show player")
    expect(page.locator(".chores")).to_contain_text("move the pawn of Ann one step")
    expect(page.locator(".chores")).to_contain_text(f"{SCRIPT} draws 2 more woods tiles")
    for name in "Undo", "3":
        expect(button(page, name)).to_be_in_viewport(ratio=1)

    press(button(page, "Undo"))
    expect(page.locator(".told")).to_contain_text("Taken back: Ann turns")
    expect(page.locator(".chores")).to_contain_text("put it back")
    page.reload()
    expect(page.locator(".question")).to_contain_text(f"turn one of {SCRIPT}'s tiles")
    expect(page.locator(".story")).not_to_contain_text("frozen")
    is_sound(page)

    answer(page, "show tree", "show bat", "roll 1", "catch 0", "roll 1", "catch 1")
    answer(page, "aim 1 1", "shine", "show tree")
    expect(page.locator(".prompt .headline")).to_have_text("Ann wins!")
    expect(page.locator(".prompt .detail")).to_contain_text("most tiles")
    report = downloaded_report(page, tmp_path)
    assert (report.ok, report.winners, report.ending) == (True, (0,), "most tiles")
    press(button(page, "Undo"))
    expect(page.locator(".question")).to_contain_text("What is it?")


def test_what_the_box_rules_out_is_refused_until_the_box_is_corrected(visit):
    page = visit()
    start_scoresheet(page, "Ann", "Bo", box={"Bats": 0, "Mosquitoes": 1, "Tokens with 2": 0})
    answer(page, "roll 1", "catch 2")
    expect(page.locator(".refusal")).to_contain_text("0 with 2 fireflies")
    answer(page, *ANN_LOOKS[1:], "show bat")
    expect(page.locator(".refusal")).to_contain_text("(rule T4)")

    form = page.locator("#box")
    press(page.locator(".refusal a"))
    form.get_by_label("Bats").fill("3")
    form.get_by_label("Tokens with 3").fill("0")
    press(button(page, "Go on keeping score"))
    expect(form.get_by_role("alert")).to_contain_text("The game so far does not fit that box")
    is_sound(page)
    form.get_by_label("Tokens with 3").fill("2")
    press(button(page, "Go on keeping score"))
    answer(page, "show bat")
    expect(page.locator(".told")).to_contain_text("Ann is scared off")

    press(link(page, "Start page"))
    page.reload()
    press(link(page, "Start a scoresheet"))
    expect(form.get_by_label("Bats")).to_have_value("3")
    form.get_by_label("Name of").nth(1).fill("ann")
    press(button(page, "Start keeping score"))
    expect(form.get_by_role("alert")).to_contain_text("ann")
    form.get_by_label("Name of").nth(1).fill("Cy")
    press(button(page, "Start keeping score"))
    press(button(page, "Keep that game"))
    press(link(page, "Start page"))
    expect(page.locator("#offers")).to_contain_text("Ann and Bo")

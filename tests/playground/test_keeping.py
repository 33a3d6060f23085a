"""Nothing is lost without a word: to a full storage, to a new game, or to a new release."""

import time
from urllib.parse import quote

import pytest

from fireflies import Clock, Flashlights, Hive, Match
from tests.playground.support import answer, begin, is_sound, link, move, saved, start_scoresheet
from tests.screen.support import button, expect, press
from tests.support import ROOT

pytestmark = pytest.mark.browser

FILL = """() => {
    for (let size = 2 ** 22, n = 0; size >= 1; ) {
        try { localStorage[`filler ${n++}`] = "x".repeat(size); } catch { size /= 2; }
    }
}"""
EMPTY = "Object.keys(localStorage).filter(k => /^filler/.test(k)).map(k => delete localStorage[k])"


def begun():
    match = Match(Hive(), players=["Ann", "Bo"])
    match.play("wS1")
    return match


def test_a_full_storage_is_told_for_as_long_as_moves_go_unsaved(visit):
    page = visit()
    begin(page, "Hive", "Ann", "Bo")
    page.locator(".felt").wait_for()
    page.evaluate(FILL)
    move(page, "wA1", (0, 0))
    warning = page.locator("#unsaved")
    expect(warning).to_contain_text("Moves are not being saved")
    expect(warning).to_be_in_viewport()
    press(link(page, "Start page"))
    press(link(page, "Play on"))
    expect(page.locator(".piece")).to_have_count(1)

    page.evaluate(EMPTY)
    move(page, "bA1", (1, 0))
    expect(warning).to_be_hidden()
    page.reload()
    expect(page.locator(".piece")).to_have_count(2)

    page.evaluate(FILL)
    press(link(page, "Start page"))
    start_scoresheet(page, "Ann", "Bo")
    answer(page, "roll 2")
    expect(page.locator(".told")).to_have_text("Ann rolls 2.")
    expect(warning).to_be_in_viewport()


@pytest.mark.parametrize("start", ["", "?position=", "#position="])
def test_a_new_game_or_a_link_asks_before_it_replaces_an_unfinished_one(visit, start):
    kept = saved(begun())
    page = visit(start and start + quote("Base;InProgress;White[2];wG1;bG1 wG1-"), {"match": kept})
    press(button(page, "Play"))
    expect(page.get_by_role("dialog")).to_contain_text("Hive, with Ann and Bo")
    press(button(page, "Keep that game"))
    assert page.evaluate("JSON.parse(localStorage['fireflies.match'])") == kept
    press(button(page, "Play"))
    if not start:
        is_sound(page)
    press(button(page, "Replace that game"))
    page.locator(".felt" if start else ".cover").wait_for()
    expect(page.locator(".piece")).to_have_count(2 if start else 0)


def test_the_cover_is_lifted_when_the_game_ends_on_time(visit):
    match = Match(
        Flashlights(), players=["Ann", "Bo"], clock=Clock(60), now=lambda: time.time() - 99
    )
    page = visit("#match", {"match": saved(match)})
    expect(page.locator(".detail")).to_contain_text("Ann ran out of time")
    assert not page.locator(".cover").count()


def test_a_match_that_1_1_0_stored_opens_whole(visit):
    log = ROOT / "tests/promises/format-2/flashlights-unfinished.jsonl"
    match = Match.load(log)
    page = visit("", {"match": saved(match, text=log.read_text("utf-8"))})
    expect(page.locator("#resume")).to_contain_text(match.names[0])
    press(link(page, "Play on"))
    press(button(page, f"I am {match.names[match.actor]}"))
    press(page.locator("[data-action][aria-disabled=false]").first)
    lines = "JSON.parse(localStorage['fireflies.match']).text.trim().split('\\n')"
    page.wait_for_function(f"() => {lines}.length > {match.revision + 1}")
    assert page.evaluate(lines)[: match.revision + 1] == log.read_text("utf-8").splitlines()


def test_the_page_speaks_the_browsers_language_until_another_is_chosen(visit):
    page = visit("#match", {"match": saved(begun())}, locale="de-AT")
    expect(page.locator(".headline")).to_contain_text("Schwarz")
    page.locator("#language select").select_option("es")
    expect(page.locator(".headline")).to_contain_text("Negro")
    page.reload()
    expect(page.locator("html")).to_have_attribute("lang", "es")
    expect(page.locator("#about")).not_to_contain_text("Start page")

"""Replays, reviews, links and audits."""

import pytest

from fireflies import Flashlights
from tests.playground.support import blundered, drop, is_sound, link, saved, witness_of
from tests.render.helpers import played
from tests.screen.support import PHONE, button, expect, press
from tools.playground import host

pytestmark = pytest.mark.browser

SMALL = {"width": 360, "height": 640}


def step(page, times):
    """Presses the arrow key with no tap before it, once the replay is there."""
    page.frame_locator("iframe").locator("#count").wait_for()
    page.wait_for_function("() => document.activeElement.matches('iframe')")
    for _ in range(times):
        page.keyboard.press("ArrowRight")


def test_a_replay_survives_a_reload_and_its_link_is_played_on_in_a_fresh_browser(visit, quick_url):
    page = visit("#match", {"match": saved(blundered())}, viewport=SMALL)
    press(link(page, "Watch the replay"))
    replay = page.frame_locator("iframe")
    step(page, 4)
    page.wait_for_url("**at=ply-4")
    page.reload()
    expect(replay.locator(".piece")).to_have_count(4)
    for part in "#next", "#back", ".piece >> nth=0", ".piece >> nth=3":
        expect(replay.locator(part)).to_be_in_viewport(ratio=0.99)
    press(replay.locator("#share"))
    address = replay.locator("#link").input_value()
    assert address.startswith(quick_url)

    fresh = visit(address.removeprefix(quick_url), viewport=SMALL)
    replay = fresh.frame_locator("iframe")
    expect(replay.locator(".piece")).to_have_count(4)
    press(replay.locator("#share"))
    # The frame goes at once, and Playwright would wait for it to confirm a key or a click.
    expect(replay.locator("#play-on")).to_be_in_viewport()
    replay.locator("#play-on").evaluate("link => void setTimeout(() => link.click(), 100)")
    expect(button(fresh, "Play")).to_be_in_viewport()
    press(button(fresh, "Play"))
    expect(fresh.locator(".headline")).to_have_text("Your turn, as White")
    expect(fresh.locator(".piece")).to_have_count(4)


def test_a_review_marks_the_losing_move_and_is_kept_over_a_reload(visit, monkeypatch):
    monkeypatch.setattr(host, "REVIEW_NODES", 0)
    page = visit("#match", {"match": saved(blundered())})
    press(link(page, "Review"))
    review = page.frame_locator("iframe")
    expect(review.locator("#story")).to_contain_text("??")
    asked = []
    page.context.on("request", lambda request: asked.append(request.post_data or ""))
    page.reload()
    expect(review.locator("#story")).to_contain_text("??")
    assert any("games" in each for each in asked)
    assert not any("begin_review" in each for each in asked)


def test_flashlights_is_replayed_with_every_secret_but_only_after_its_end(visit):
    page = visit("#match", {"match": saved(played(Flashlights(track=1), 3))})
    expect(link(page, "See where everyone hid")).to_be_visible()
    assert not link(page, "Review").count()
    press(link(page, "See where everyone hid"))
    expect(page.frame_locator("iframe").locator("#story")).to_contain_text("Seat 1 hides in place")

    page = visit("#match&show=replay", {"match": saved(played(Flashlights(), 3, most=2))})
    page.locator(".cover").wait_for()
    assert not page.locator("iframe").count()


def test_an_audit_says_who_won_checks_receipts_and_survives_a_reload(visit):
    match, page = blundered(), visit(viewport=PHONE)
    log = match._text().encode()
    button(page, "Choose files").wait_for()
    drop(page, {"receipts.json": witness_of(match)})
    expect(page.locator(".audit")).to_contain_text("Now drop or choose the record")
    drop(page, {"game.jsonl": log})
    expect(page.locator(".agrees")).to_have_text("It agrees with the receipts in receipts.json.")
    page.reload()
    expect(page.locator(".outcome")).to_have_text("Bo wins (queen surrounded).")
    expect(page.locator(".agrees")).to_be_visible()
    is_sound(page)

    cut = b"".join(log.splitlines(keepends=True)[:-1])
    drop(page, {"cut.jsonl": cut, "receipts.json": witness_of(match)})
    expect(page.locator(".summary")).to_have_text("1 game: 1 tampered")
    expect(page.locator(".reports")).to_contain_text("It contradicts the receipts")
    step(page, 2)
    page.wait_for_url("**at=ply-2")
    page.reload()
    expect(page.frame_locator("iframe").locator(".piece")).to_have_count(2)

    press(button(page, "Forget these files"))
    button(page, "Play").wait_for()
    page.evaluate("location.hash = 'records'")
    page.wait_for_function("() => !location.hash")


def test_a_damaged_link_is_told(visit):
    page = visit("#replay=nonsense")
    expect(page.locator("#viewer [role=alert]")).to_contain_text("link")
    press(link(page, "Close"))
    expect(button(page, "Play")).to_be_visible()

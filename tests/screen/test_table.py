"""What surrounds either game: offers, clocks, resigning, double taps and the connection."""

import json

import pytest

from fireflies import Clock, Flashlights, Hive, audit
from tests.screen.support import (
    PHONE,
    Server,
    axe_faults,
    button,
    call,
    cell,
    expect,
    layout_faults,
    leading_to,
    played,
    press,
    stop_the_clock,
)

pytestmark = pytest.mark.browser

OPENING = ["wS1", "bS1 wS1-", "wQ -wS1"]
LOST = "The connection is lost. Trying again…"


def place(page, piece, to):
    press(page.locator(f"[data-holds={piece}]"))
    press(cell(page, to))


def test_a_take_back_and_a_draw_are_offered_and_answered(server, visit):
    links = server.table(Hive(), OPENING, players=["Ann", "Bo"])
    ann, bo = visit(links[0]), visit(links[1], viewport=PHONE)
    press(button(ann, "Take back"))
    expect(ann.locator(".banner")).to_contain_text("Waiting for Bo.")
    expect(bo.locator(".banner p")).to_have_text("Ann asks to take back their last move.")
    assert not layout_faults(bo) + axe_faults(bo)
    press(button(bo, "Accept"))
    expect(ann.locator(".headline")).to_have_text("Your turn, as White")
    expect(bo.locator(".piece")).to_have_count(2)

    press(button(bo, "Offer a draw"))
    expect(bo.locator(".banner")).to_be_in_viewport()
    press(button(ann, "Decline"))
    expect(bo.locator(".banner")).to_have_count(0)
    press(button(ann, "Offer a draw"))
    press(button(bo, "Accept"))
    expect(ann.locator(".words")).to_have_text("It\u2019s a drawThe players agreed to a draw.")


def test_a_resignation_asks_first_and_says_what_it_does_to_the_others(server, visit):
    page = visit(server.table(Flashlights(3), players=["Ann", "Bo", "Cy"])[0], viewport=PHONE)
    press(button(page, "Resign"))
    expect(page.get_by_role("dialog")).to_contain_text("for everyone, and Bo and Cy all win")
    assert not layout_faults(page) + axe_faults(page)
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_be_hidden()
    press(button(page, "Resign"))
    page.keyboard.press("Escape")
    assert call(page, "view")["result"] is None
    press(button(page, "Resign"))
    press(button(page, "Yes, resign"))
    expect(page.locator(".words")).to_have_text("Bo and Cy win!Ann resigned.")
    expect(page.locator(".headline")).to_be_in_viewport()


def test_a_seat_is_shown_the_commitment_and_saves_a_witness_that_fits_the_record(
    server, visit, tmp_path
):
    page = visit(server.table(Flashlights(), ["hide 1", "hide 2"])[1], viewport=PHONE)
    press(page.get_by_text("Check fair play"))
    view = call(page, "view")
    for digits in view["commitment"], view["receipt"]:
        expect(page.get_by_text(digits)).to_be_visible()
    assert not layout_faults(page) + axe_faults(page)
    call(page, "resign")
    for name, file in ("Download the record", "record.jsonl"), ("Save my witness", "witness.json"):
        with page.expect_download() as download:
            press(button(page, name))
        download.value.save_as(tmp_path / file)
    witness = json.loads((tmp_path / "witness.json").read_bytes())
    assert witness["receipts"][str(view["revision"])] == view["receipt"]
    assert len(witness["receipts"]) == 2
    assert {item["n"] for item in witness["feed"]} == set(range(1, view["revision"] + 3))
    assert audit(tmp_path / "record.jsonl", witness=witness, strict=True)[0].ok


def test_only_the_clock_of_the_seat_that_is_due_runs(server, visit):
    page = visit(server.table(Hive(), clock=Clock(3600))[1])
    black, white = page.get_by_role("timer").nth(0), page.get_by_role("timer").nth(1)
    before = white.inner_text()
    expect(white).not_to_have_text(before)
    assert black.inner_text() == "1:00:00"


def test_a_timeout_is_told(server, visit):
    page = visit(server.table(Hive(), clock=Clock(1), players=["Ann", "Bo"])[1])
    expect(page.locator(".words")).to_have_text("Bo wins!Ann ran out of time.")


def test_a_double_tap_plays_once_and_shows_no_error(server, visit):
    game = Flashlights(2, die=(3,), tokens=(20,), mosquitoes=1)
    seed, actions, match = leading_to(
        game, lambda m: m.view(0).step == "shine.aim" and len(m.view(0).players[0].flashlight) == 3
    )
    page = visit(server.table(game, actions, seed=seed)[0])
    aim = page.locator("[data-action='aim 1 at 1']")
    tap = """(button, timeStamp) => button.dispatchEvent(Object.defineProperty(
        new MouseEvent("click", {bubbles: true, composed: true, detail: 1}),
        "timeStamp", {value: timeStamp}))"""
    # The server has answered between the two taps, and the same button is ready again.
    aim.evaluate(tap, 1000)
    expect(page.locator(".aimed > .token")).to_have_count(1)
    aim.evaluate(tap, 1250)
    expect(aim).to_have_attribute("aria-disabled", "false")
    assert played(page, match.revision) == ["aim 1 at 1"]
    # The server has not answered yet.
    aim.evaluate("button => { button.click(); button.click(); }")
    expect(page.locator(".aimed > .token")).to_have_count(2)
    assert played(page, match.revision) == ["aim 1 at 1"] * 2
    assert not page.locator(".notice, .banner").count()


def test_a_play_that_another_window_has_made_shows_no_error(server, visit):
    page = visit(server.url)
    page.route_web_socket("**/events*", lambda socket: None)
    page.goto(server.table(Hive())[0])
    expect(page.locator(".headline")).to_have_text("Your turn, as White")
    call(page, "play", action="wA1")
    place(page, "wS1", (0, 0))
    expect(page.locator(".words")).to_have_text("Black is to playWhite places an Ant.")


def test_a_dead_connection_is_shown_and_mended(tmp_path, visit):
    with Server(tmp_path).running() as server:
        white, black = map(visit, server.table(Hive(), OPENING)[:2])
        expect(black.locator(".headline")).to_have_text("Your turn, as Black")
        expect(white.locator(".headline")).to_have_text("Black is to play")
        server.kill()
        expect(black.locator(".banner")).to_have_text(LOST)
        assert not axe_faults(black)
        white.context.set_offline(True)
        server.start()
        expect(black.locator(".banner")).to_have_count(0)
        place(black, "bQ", (2, 0))
        expect(black.locator(".headline")).to_have_text("White is to play")
        expect(white.locator(".banner")).to_have_text(LOST)
        white.context.set_offline(False)
        expect(white.locator(".headline")).to_have_text("Your turn, as White")
        expect(white.locator(".banner")).to_have_count(0)
        expect(white.locator(".story li")).to_have_count(4)


def test_a_silent_socket_is_given_up_for_server_sent_events(server, visit):
    page = visit(server.url)
    page.route_web_socket("**/events*", lambda socket: None)
    page.clock.install()
    page.goto(server.table(Hive())[0])
    expect(page.locator(".headline")).to_have_text("Your turn, as White")
    call(page, "play", action="wA1")
    page.clock.run_for(30_000)
    expect(page.locator(".headline")).to_have_text("Black is to play")


def test_a_link_to_no_seat_says_so(server, visit):
    page = visit(f"{server.url}/seats/{'0' * 16}-{'0' * 32}")
    expect(page.get_by_role("alert")).to_contain_text("There is no such seat")
    assert not axe_faults(page)


def test_any_other_game_can_be_played_to_its_end(server, visit):
    page = visit(server.url, viewport=PHONE)
    page.locator("[value=jar]").check()
    page.locator("[name=bot]").nth(1).select_option("random")
    press(button(page, "Create the table"))
    press(page.get_by_role("link", name="Play as"))
    ready = page.locator("[data-action][aria-disabled=false], .prompt.over")
    ready.first.wait_for()
    assert not layout_faults(page) + axe_faults(page)
    while ready.first.get_attribute("data-action"):
        press(ready.first)
    assert call(page, "view")["result"]


def test_a_bots_no_to_a_draw_is_told(server, visit):
    link = server.table(Flashlights(2), players=["Ann", "Bo"], bots=[None, "random"])[0]
    page = visit(link, pace="gentle")
    button(page, "Hide in place 1").wait_for()
    stop_the_clock(page)
    press(button(page, "Offer a draw"))
    expect(page.locator(".headline")).to_contain_text("Bo declines")

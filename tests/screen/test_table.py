"""What surrounds either game: offers, clocks, resigning, double taps and the connection."""

import json
import re
import time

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


def call_at(page, link, method, **params):
    """Asks the server directly, as any seat."""
    request = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
    return page.request.post(f"{link}/rpc", data=request).json()["result"]


def unheard(page, link):
    """Opens a seat that is told of nothing but the answers to its own calls."""
    page.route_web_socket("**/events*", lambda socket: None)
    page.goto(link)
    expect(page.locator(".headline")).to_contain_text("Your turn")
    return page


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
    expect(ann.locator(".words")).to_have_text("It\u2019s a draw!The players agreed to a draw.")


def test_a_resignation_asks_first_and_says_what_it_does_to_the_others(server, visit):
    page = visit(server.table(Flashlights(3), players=["Ann", "Bo", "Cy"])[0], viewport=PHONE)
    press(button(page, "Resign"))
    expect(page.get_by_role("dialog")).to_contain_text("for everyone, and Bo and Cy win.")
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
    page.reload()  # after which the server no longer tells the receipt of that revision
    for name, file in ("Download the record", "record.jsonl"), ("Save my witness", "witness.json"):
        with page.expect_download() as download:
            press(button(page, name))
        download.value.save_as(tmp_path / file)
    witness = json.loads((tmp_path / "witness.json").read_bytes())
    assert witness["receipts"][str(view["revision"])] == view["receipt"]
    assert len(witness["receipts"]) == 2
    assert {item["n"] for item in witness["feed"]} == set(range(1, view["revision"] + 3))
    assert audit(tmp_path / "record.jsonl", witness=witness, strict=True)[0].ok


def test_a_take_back_says_that_the_reply_goes_too(server, visit):
    links = server.table(Hive(), OPENING, players=["Ann", "Bo"])
    ann, bo = visit(links[0]), visit(links[1])
    press(button(bo, "Take back"))
    expect(bo.locator(".banner")).to_contain_text("The reply of Ann would go too.")
    expect(ann.locator(".banner")).to_contain_text("Your reply would go too.")
    press(button(ann, "Accept"))
    expect(bo.locator(".banner")).to_contain_text("and with it the reply of Ann.")
    expect(bo.locator(".piece")).to_have_count(1)


def test_a_disabled_button_and_a_lapsed_request_get_a_reason_that_does_not_stay(server, visit):
    white, black, _ = server.table(Hive(), players=["Ann", "Bo"])
    page = visit(white)
    expect(button(page, "Take back")).to_be_disabled()
    press(button(page, "Take back"))
    expect(page.locator(".notice")).to_have_text("There is nothing to take back.")
    press(page.locator("[data-holds=wS1]"))
    expect(page.locator(".notice")).to_have_count(0)
    press(cell(page, (0, 0)))
    expect(button(page, "Take back")).to_be_enabled()
    press(button(page, "Take back"))
    expect(page.locator(".banner")).to_contain_text("Waiting for Bo.")
    call_at(page, black, "play", action="bS1 wS1-")
    expect(page.locator(".banner p")).to_have_text(
        "The request to take back has lapsed, because Bo played on."
    )
    press(button(page, "OK"))
    expect(page.locator(".banner")).to_have_count(0)


def test_a_move_that_crosses_an_offer_is_played_and_the_offer_is_told(server, visit):
    white, black, _ = server.table(Hive())
    page = unheard(visit(server.url), white)
    call_at(page, black, "offer", kind="draw")
    place(page, "wS1", (0, 0))
    expect(page.locator(".banner")).to_contain_text("An offer came just as you moved.")
    assert played(page) == ["wS1"]


def test_a_move_that_crosses_a_take_back_is_not_played_and_says_so(server, visit):
    white, black, _ = server.table(Hive(), OPENING[:2])
    page = visit(server.url)
    call_at(page, white, "offer", kind="undo")
    unheard(page, white)
    call_at(page, black, "accept")
    place(page, "wA1", (-1, 0))
    expect(page.locator(".notice")).to_contain_text("your move was not played")
    assert played(page) == OPENING[:2]


@pytest.mark.parametrize("arrives", [True, False], ids=["reply", "request"])
def test_a_move_whose_reply_or_request_is_lost_is_played_once_with_no_error(server, visit, arrives):
    page, lost = unheard(visit(server.url), server.table(Hive())[0]), []

    def lose_the_first_play(route):
        if lost or route.request.post_data_json["method"] != "play":
            return route.continue_()
        lost.append(route.fetch() if arrives else None)
        return route.abort()

    page.route("**/rpc", lose_the_first_play)
    place(page, "wS1", (0, 0))
    expect(page.locator(".headline")).to_have_text("Black is to play")
    assert (len(lost), played(page), page.locator(".notice").count()) == (1, ["wS1"], 0)


def test_no_dialog_outlasts_the_game(server, visit):
    white, black, _ = server.table(Hive())
    page = visit(white)
    press(button(page, "Resign"))
    expect(page.get_by_role("dialog")).to_be_visible()
    call_at(page, black, "resign")
    expect(page.get_by_role("dialog")).to_be_hidden()
    expect(page.locator(".headline")).to_have_text("White wins!")


def test_no_dialog_outlasts_a_game_that_ends_on_time(server, visit):
    behind = [3599]

    def black_thinks_for_all_but_a_second():
        yield OPENING[0]
        behind[0] = 0
        yield OPENING[1]

    actions, now = black_thinks_for_all_but_a_second(), lambda: time.time() - behind[0]
    page = visit(server.table(Hive(), actions, clock=Clock(3600), now=now)[0])
    press(button(page, "Resign"))
    expect(page.get_by_role("dialog")).to_be_visible()
    call(page, "play", action=OPENING[2])
    expect(page.locator(".words")).to_have_text("White wins!Black ran out of time.")
    expect(page.get_by_role("dialog")).to_be_hidden()


def test_a_clock_of_days_reads_in_days_and_gives_the_deadline(server, visit):
    page = visit(server.table(Hive(), clock=Clock(3 * 86400, per_move=True))[0], viewport=PHONE)
    expect(page.get_by_role("timer")).to_have_text(["2 days 23 hr", "3 days"])
    expect(page.locator(".deadline")).to_have_text(re.compile(r"Your move is due by .*\d:\d\d"))
    assert not layout_faults(page)


def test_hive_is_reviewed_after_its_end_at_an_address_that_outlasts_a_reload(server, visit):
    page = visit(server.table(Hive(), OPENING, players=["Ann", "Bo"])[0])
    call(page, "resign")
    address, held = page.get_by_role("link", name="Review").get_attribute("href"), []
    page.route("**/replay?*", lambda route: route.continue_() if held else held.append(route))
    with page.expect_request("**/replay?*"):
        page.goto(address)
    expect(page.get_by_role("status")).to_contain_text("The review is being made")
    assert not axe_faults(page)
    held[0].continue_()
    page.wait_for_url("**/replay?review=1*")
    page.reload()
    expect(page.locator(".seats")).to_contain_text("Ann")


def test_after_flashlights_a_spectator_is_led_to_the_replay_of_everything(server, visit):
    first, _, spectators = server.table(Flashlights(), ["hide 1", "hide 2"])
    page = visit(spectators)
    call_at(page, first, "resign")
    address = page.get_by_role("link", name="See where everyone hid").get_attribute("href")
    assert address == f"{spectators}/replay?all=1&lang=en"
    assert page.request.get(address).text() != page.request.get(f"{spectators}/replay").text()
    assert not page.get_by_role("link", name="Review").count()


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
    expect(page.locator("[data-tally]")).to_have_attribute("data-tally", "1")
    aim.evaluate(tap, 1250)
    expect(aim).to_have_attribute("aria-disabled", "false")
    assert played(page, match.revision) == ["aim 1 at 1"]
    # The server has not answered yet.
    aim.evaluate("button => { button.click(); button.click(); }")
    expect(page.locator("[data-tally]")).to_have_attribute("data-tally", "2")
    assert played(page, match.revision) == ["aim 1 at 1"] * 2
    assert not page.locator(".notice, .banner").count()


def test_a_play_that_another_window_has_made_shows_no_error(server, visit):
    page = unheard(visit(server.url), server.table(Hive())[0])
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

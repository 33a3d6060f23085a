"""Whole games, their replays and the playground, in Firefox and in WebKit."""

import pytest

from fireflies import audit
from tests.playground.support import serving
from tests.screen.positions import SHORT_GAME
from tests.screen.support import DESKTOP

pytestmark = pytest.mark.browser

PHONE = {"width": 360, "height": 740}
READY = "[data-action][aria-disabled=false]"
ARROW_LEFT = "\ue012"


def name_the_players(browser, *names):
    for seat, name in enumerate(names, 1):
        browser.fill(f".player:nth-of-type({seat}) input", name)


def move(browser, piece, to):
    browser.see(".headline", "Your turn")
    browser.click(f"[data-holds={piece}]")
    browser.click(f'.space.own[data-cell="{to[0]},{to[1]}"]')


def step_back_from_the_end(browser):
    """In the replay of SHORT_GAME."""
    browser.click("#last")
    browser.see("#count", "12 / 12")
    browser.see(".headline", "Bo wins!")
    assert len(browser.find_all(".piece")) == 11  # every move but the last is a placement
    browser.press(ARROW_LEFT)
    browser.see("#count", "11 / 12")


def test_hive_is_played_from_the_lobby_to_its_replay(server, browser):
    ann = browser.open(server.url, DESKTOP)
    chosen, other = browser.see(".game .icon"), browser.find_all(".game .icon")[1]
    browser.click("label.game", "Hive")
    colours = [icon["colour"] for icon in browser.find_all(".game .icon")]
    assert colours == [other["colour"], chosen["colour"]], "the chosen game's icon is the lit one"
    name_the_players(browser, "Ann", "Bo")
    browser.click("button", "Create the table")
    link = browser.see("input[aria-label*=Bo][readonly]")["text"]
    browser.click(".links a", "Play")
    browser.see(".headline", "Waiting for Bo")
    windows = [ann, browser.open(link, PHONE)]
    for ply, (piece, to) in enumerate(SHORT_GAME):
        browser.switch_to(windows[ply % 2])
        move(browser, piece, to)
    for window in reversed(windows):
        browser.switch_to(window)
        browser.see(".headline", "Bo wins!")
        browser.see(".detail", "The white Queen is surrounded")
    browser.follow("Watch the replay")
    step_back_from_the_end(browser)


def test_flashlights_is_played_from_the_lobby_to_its_replay(server, browser):
    before = set(server.folder.glob("*.jsonl"))
    browser.open(server.url, PHONE)
    name_the_players(browser, "Ann", "Bo")
    browser.select(".player:nth-of-type(2) select", "random")
    browser.click("summary", "and the track")
    browser.fill("[name=track]", "1")
    browser.click("button", "Create the table")
    browser.click(".links a", "Play")
    browser.see(READY)
    browser.select(".pace select", "instant")
    while browser.see(f"{READY}, .prompt.over") and not browser.find_all(".prompt.over"):
        browser.click(READY)

    [log] = set(server.folder.glob("*.jsonl")) - before
    [report] = audit(log)
    assert (report.ok, report.players) == (True, ("Ann", "Bo"))
    result = f"{report.players[report.winners[0]]} wins!"
    browser.see(".headline", result)
    browser.follow("See where everyone hid")
    browser.click("#last")
    browser.see(".headline", result)
    assert len(browser.find_all(".seats .tile.player")) == 2


def test_the_playground_plays_and_audits(built, browser, tmp_path):
    with serving(built) as url:
        browser.open(url, DESKTOP)
        browser.click("label.game", "Hive")
        name_the_players(browser, "Ann", "Bo")
        browser.click("form button.main", "Play")
        browser.see(".felt")
        browser.select(".pace select", "instant")
        for ply, (piece, to) in enumerate(SHORT_GAME):
            browser.see(".headline", f"Your turn, as {['White', 'Black'][ply % 2]}")
            move(browser, piece, to)
        browser.see(".headline", "Bo wins!")

        record = browser.run("return JSON.parse(localStorage['fireflies.match']).text")
        (tmp_path / "record.jsonl").write_bytes(record.encode())
        browser.click("a", "Start page")
        browser.choose_file("#files", tmp_path / "record.jsonl")
        browser.see(".summary", "1 game: 1 ok")
        browser.see(".reports .outcome", "Bo wins")
        with browser.frame():
            step_back_from_the_end(browser)
            browser.click("#share")
            browser.see("#link", f"{url}#replay=")
            assert browser.see("#sharing")["height"] < DESKTOP["height"] / 2


def test_an_error_of_a_pages_script_would_be_heard(started, browser, tmp_path):
    (tmp_path / "index.html").write_text(
        """<button onclick="throw new Error('thrown')">thrown</button><hr>
        <button onclick="Promise.reject(new Error('rejected'))">rejected</button>"""
    )
    with serving(tmp_path) as url:
        browser.open(url, PHONE)
        for fault in "thrown", "rejected":
            browser.click("button", fault)
            with pytest.raises(AssertionError, match=fault):
                browser.see("#never")
    _, log = started
    log.read()  # these errors are not held against the test

"""The playground in Chromium. Python takes seconds to start there, so tests share one page."""

import json
import time
import zipfile
from urllib.parse import quote

import pytest

from fireflies import Clock, Hive, Match
from tests.playground.support import (
    Files,
    answer,
    begin,
    downloaded_report,
    drop,
    is_sound,
    move,
    serving,
    start_scoresheet,
)
from tests.render.helpers import SCRIPT
from tests.render.replays import ANNOTATED
from tests.screen.positions import SHORT_GAME
from tests.screen.support import (
    DESKTOP,
    PHONE,
    axe_faults,
    button,
    expect,
    press,
)

pytestmark = pytest.mark.browser

READY = "[data-action][aria-disabled=false]"


@pytest.fixture(scope="module")
def url(built):
    with serving(built.parents[2]) as root:
        yield f"{root}under/a/path/"


@pytest.fixture(scope="module")
def loaded(browser, url):
    """The page, and all that it and its worker have asked for."""
    page, requests = browser("about:blank", viewport=PHONE), []
    page.set_default_timeout(180_000)
    page.context.on("request", lambda request: requests.append(request.url))
    page.add_init_script("""if (window === top) localStorage["fireflies.pace"] = '"instant"'""")
    page.goto(url)
    page.get_by_role("progressbar").wait_for()
    assert not axe_faults(page)
    button(page, "Play").wait_for()
    return page, requests


@pytest.fixture
def page(loaded, url):
    page, requests = loaded
    page.set_viewport_size(DESKTOP)
    page.evaluate("location.hash = ''")
    button(page, "Play").wait_for()
    page.evaluate("delete localStorage['fireflies.match']")
    yield page
    assert f"{url}pyodide/pyodide.asm.wasm" in requests, "the worker's requests are seen too"
    assert not [each for each in requests if not each.startswith((url, "blob:", "data:"))]


def test_two_people_play_hive_to_the_end_and_again(page, tmp_path):
    is_sound(page)
    begin(page, "Hive", "Ann", "Bo")
    move(page, "wA1", (0, 0))
    expect(page.locator(".headline")).to_have_text("Your turn, as Black")
    press(button(page, "Take back"))
    expect(page.locator(".piece")).to_have_count(0)
    for ply, (piece, to) in enumerate(SHORT_GAME):
        expect(page.locator(".headline")).to_have_text(
            f"Your turn, as {Hive().seat_names[ply % 2]}"
        )
        move(page, piece, to)
    expect(page.locator(".headline")).to_have_text("Bo wins!")
    is_sound(page)
    report = downloaded_report(page, tmp_path)
    assert (report.ok, report.players, report.winners) == (True, ("Ann", "Bo"), (1,))

    press(page.get_by_role("link", name="Watch the replay"))
    expect(page.frame_locator("iframe").locator("#count")).to_have_text(f"0 / {len(SHORT_GAME)}")
    press(page.get_by_role("link", name="Close"))
    press(button(page, "Rematch"))
    expect(page.locator(".seat", has=page.locator(".tag.you"))).to_contain_text("BoyouWhite")


def test_a_person_plays_flashlights_to_the_end_against_a_bot(page, tmp_path):
    begin(page, "Flashlights", "Ann", None)
    while True:
        page.locator(f"{READY}, .prompt.over").first.wait_for()
        if page.locator(".prompt.over").count():
            break
        press(page.locator(READY).first)
    report = downloaded_report(page, tmp_path)
    assert (report.ok, report.unchecked) == (True, ())
    expect(page.locator(".headline")).to_have_text(f"{report.players[report.winners[0]]} wins!")


def test_secrets_are_covered_while_the_device_is_passed_and_after_a_reload(page):
    begin(page, "Flashlights", "Ann", SCRIPT)
    press(button(page, "I am Ann"))
    press(button(page, "Hide in place 2"))
    expect(page.locator(".cover h2")).to_have_text(f"Pass the device to {SCRIPT}")
    assert not page.locator("fireflies-table").count()
    is_sound(page)
    page.reload()
    press(button(page, f"I am {SCRIPT}"))
    expect(page.locator(".headline")).to_have_text("Your turn: pick a hiding place")
    anns = page.locator("[data-seat='0'] .small-row [aria-label]")
    assert {each.get_attribute("aria-label") for each in anns.all()} == {"a tile, face down"}
    press(button(page, "Hide in place 1"))  # the dice came back too, or nothing would be rolled
    page.locator(".cover").or_(page.get_by_text("Ann rolls")).first.wait_for()
    press(page.get_by_role("link", name="Start page"))
    expect(page.locator("#resume")).to_contain_text(f"Ann and {SCRIPT}")
    is_sound(page)


def test_a_bot_answers_from_a_position_and_a_bad_one_is_refused(page):
    begin(page, "Hive", "Ann", None, position="Base;nonsense")
    expect(page.locator("fireflies-new-game .trouble")).to_contain_text("nonsense")
    game = Hive()
    state = game.start()
    for text in "wS1", "bS1 wS1-", "wQ -wS1":
        state = game.apply(state, game.parse(state, text))
    begin(page, "Hive", "Ann", None, position=game.position(state))
    expect(page.locator(".headline")).to_have_text("Your turn, as White")
    expect(page.locator(".piece")).to_have_count(4)


def test_a_scoresheet_is_kept_in_german(page):
    start_scoresheet(page, "Ann", "Bo")
    page.locator("#language select").select_option("de")
    expect(page.locator(".question")).to_contain_text("Ann, würf")
    answer(page, "roll 2", "catch 0")
    expect(page.locator(".told")).to_contain_text("Mücke")
    page.locator("#language select").select_option("en")
    expect(page.locator(".told")).to_have_text("Ann catches a mosquito.")


def resume(page, text):
    """Opens a match of Hive as if the browser had kept it."""
    saved = {"title": "Hive", "names": ["White", "Black"], "bots": [None] * 2, "seen": [0, 0]}
    saved |= {"over": False, "text": text, "secret": None}
    page.evaluate("saved => localStorage['fireflies.match'] = saved", json.dumps(saved))
    page.evaluate("location.hash = 'match'")


def test_a_clock_runs_on_while_the_page_is_closed(page):
    match = Match(Hive(), clock=Clock(60), now=lambda: time.time() - 3600)
    resume(page, json.dumps(match.entries[0]) + "\n")
    expect(page.locator(".detail")).to_have_text("White ran out of time.")


def test_a_kept_match_that_is_damaged_is_told_and_stays(page):
    resume(page, "no log")
    expect(page.locator("#resume [role=alert]")).to_contain_text("It cannot be opened")
    assert "no log" in page.evaluate("localStorage['fireflies.match']")


def test_a_second_tab_takes_the_match_over(page):
    begin(page, "Hive", "Ann", "Bo")
    page.locator(".felt").wait_for()
    page.evaluate("dispatchEvent(new StorageEvent('storage', { key: 'fireflies.match' }))")
    expect(page.get_by_role("link", name="Play on")).to_be_visible()
    assert not page.locator("fireflies-table").count()


def test_a_dropped_file_is_audited_and_replayed(page):
    drop(page, {"lesson.pgn": ANNOTATED.encode("utf-16")})
    expect(page.locator(".summary")).to_have_text("1 game: 1 illegal")
    expect(page.locator(".reports .trouble")).to_contain_text("ply 5: wS1 is pinned")
    replay = page.frame_locator("iframe")
    press(replay.get_by_role("link", name="Finding at ply 5"))
    expect(replay.locator(".notice")).to_contain_text("The white Spider is pinned")
    is_sound(page)


def test_chosen_files_may_be_archives_or_no_records_at_all(page, tmp_path):
    with zipfile.ZipFile(tmp_path / "games.zip", "w") as archive:
        archive.writestr("many.txt", "Base;InProgress;Black[1];wS1\n" * 60 + "Base;;;wG1;bG1 wG1-")
    (tmp_path / "photo.png").write_bytes(b"\x89PNG\r\n\x1a\n\0\0")
    with page.expect_file_chooser() as chooser:
        button(page, "Choose files").click()
    chooser.value.set_files([tmp_path / "games.zip", tmp_path / "photo.png"])
    expect(page.locator(".summary")).to_have_text("62 games: 61 ok, 1 unreadable")
    press(button(page, "Show more"))
    press(page.get_by_role("link", name="Replay games.zip/many.txt, game 61"))
    expect(page.frame_locator("iframe").locator("#count")).to_have_text("0 / 2")
    press(page.get_by_role("link", name="Review"))
    expect(page.frame_locator("iframe[title=Review]").locator("#graph")).to_be_visible()
    press(button(page, "Show only those at fault"))
    expect(page.locator(".reports li")).to_have_count(1)
    expect(page.locator(".reports li")).to_contain_text("photo.png")


def test_a_missing_file_is_told_and_a_link_may_hold_a_position(browser, url, monkeypatch):
    monkeypatch.setattr(Files, "missing", "python_stdlib.zip")
    page = browser(f"{url}?position={quote('Base+M;NotStarted;White[1]')}")
    expect(page.get_by_role("alert")).to_contain_text("python_stdlib.zip could not be fetched")
    is_sound(page)
    position = page.locator("fireflies-new-game").get_attribute("position")
    assert position == "Base+M;NotStarted;White[1]"
    page.close()

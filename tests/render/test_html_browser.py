"""The replay page in Chromium."""

import json

import pytest

from fireflies import Clock, Flashlights, Hive, Match
from fireflies.flashlights import Scoresheet
from fireflies.formats import AnnotatedGame
from fireflies.formats.naming import game_named
from fireflies.render import html
from tests.render.helpers import SCRIPT, chromium, played
from tests.render.replays import ANNOTATED, record_of
from tests.screen.support import (
    DESKTOP,
    LANDSCAPE,
    PHONE,
    axe_faults,
    button,
    expect,
    layout_faults,
)
from tests.support import install_example

pytestmark = pytest.mark.browser


@pytest.fixture(scope="module")
def browser():
    with chromium() as visit:
        yield visit


@pytest.fixture
def replay(browser, tmp_path):
    """Opens a replay. Its policy may block nothing, and it may ask for nothing."""
    page, trouble = browser("about:blank", viewport=DESKTOP), []
    page.on("console", lambda message: message.type == "error" and trouble.append(message.text))
    page.on("request", lambda it: it.is_navigation_request() or trouble.append(it.url))

    def open_replay(source, at="", **keywords):
        (tmp_path / "replay.html").write_text(html(source, **keywords), encoding="ascii")
        page.goto("about:blank")
        page.goto((tmp_path / "replay.html").as_uri() + at)
        return page

    yield open_replay
    page.close()
    assert not [each for each in trouble if not each.startswith("data:")]


def pieces(page):
    """The top piece of each cell."""
    return page.evaluate("""() => {
        const drawn = [...document.querySelectorAll(".piece")];
        const on = (space) => drawn.find((piece) => piece.style.cssText === space.style.cssText);
        const spaces = [...document.querySelectorAll(".space:not(.empty)")];
        return Object.fromEntries(spaces.map((it) => [it.dataset.cell, on(it).dataset.piece]));
    }""")


def test_buttons_keys_slider_and_links_reach_each_ply(replay, tmp_path):
    match = played(Hive(), 1, 14, players=[SCRIPT, "Ben"])
    lines = [*match.entries[:-1], {**match.entries[-1], "action": "pass"}]
    page = replay(record_of(tmp_path, "".join(json.dumps(line) + "\n" for line in lines)), "#ply-7")

    def is_at(ply):
        expect(page.locator("#count")).to_have_text(f"{ply} / 13")
        stacks = match.state_at(ply).stacks
        assert pieces(page) == {"{},{}".format(*s.cell): s.pieces[-1] for s in stacks}
        assert page.url.endswith(f"#ply-{ply}")

    is_at(7)
    for name, ply in ("First", 0), ("Back", 0), ("Next", 1), ("Last", 13), ("Back", 12):
        button(page, name).click(force=True)
        is_at(ply)
    keys = {"Home": 0, "ArrowRight": 1, "PageDown": 11, "ArrowLeft": 10, "PageUp": 0, "End": 13}
    for key, ply in keys.items():
        page.keyboard.press(key)
        is_at(ply)
    page.fill("#slider", "5")
    is_at(5)
    assert match.feed(None)[4].sentences[0] in page.inner_text("#now")
    assert page.inner_text("h1") == f"{SCRIPT}, Ben"
    page.click("#story [href='#ply-9']")
    is_at(9)
    page.evaluate("location.hash = '3'")
    is_at(3)
    page.click("#marks .finding")
    is_at(13)
    assert page.is_visible("#story [aria-current] .finding")


def test_an_illegal_move_is_drawn_with_its_reason(replay, tmp_path):
    page = replay(record_of(tmp_path, ANNOTATED), "#ply-5")
    assert page.inner_text(".notice").startswith("Illegal: the white Spider is pinned")
    assert page.inner_text(".notice").endswith("(H7)")
    assert pieces(page)["0,0"] == "wS1"
    queen, cross = (page.locator(it).bounding_box() for it in ("[data-cell='2,0']", ".cross"))
    assert cross["y"] == pytest.approx(queen["y"], abs=2)
    assert cross["x"] == pytest.approx(queen["x"] + queen["width"], rel=0.02)
    assert page.locator(".arrows .refused").count() == 1
    assert "Not played: pass" in page.inner_text("#story [aria-current]")


def test_comments_marks_clocks_and_side_lines_are_shown(replay, tmp_path):
    page = replay(record_of(tmp_path, ANNOTATED))
    assert "A short lesson." in page.inner_text("#now")
    assert page.locator("#story code").all_inner_texts() == [
        *("ws1", "bS1 wS1-", "bG1 wS1/", "wQ -wS1", "wA1 -wS1", "bQ bG1-", "bA1 wS1-", "wQ bA1-"),
        *("wQ -wS1", "bQ bS1-", "wS1 bQ-"),
    ]
    page.click("#story [href='#ply-2']")
    assert "!? (an interesting move)" in page.inner_text("#now")
    assert page.inner_text("#now .comment") == f"Solid. {SCRIPT}"
    assert page.inner_text("[data-seat='0'] .clock") == "4:58"
    page.get_by_role("link", name="Instead: bG1 wS1/").click()
    page.keyboard.press("End")
    page.reload()
    assert set(pieces(page).values()) == {"wS1", "bG1", "wQ", "bQ"}
    page.get_by_role("link", name="Leave this side line").click()
    assert set(pieces(page).values()) == {"wS1", "bS1"}


def test_offers_undos_and_the_ending_are_steps(replay):
    match = Match(Hive(), clock=Clock(60), now=iter(range(99)).__next__, players=["Ann", "Bo"])
    match.play("wS1")
    match.offer("undo", seat=0)
    match.accept(seat=1)
    match.play("wG1")
    match.resign(1)
    page, shown = replay(match), []
    for item in match.feed(None):
        page.keyboard.press("ArrowRight")
        assert item.sentences[0] in page.inner_text("#now")
        shown.append(list(pieces(page).values()))
    assert shown == [["wS1"], ["wS1"], ["wS1"], [], ["wG1"], ["wG1"]]
    assert page.inner_text(".headline") == "Ann wins!"
    assert page.inner_text("#story .undone code") == "wS1"
    page.evaluate("location.hash = 'ply-1'")
    expect(page.locator("#now code")).to_have_text("wG1")


def test_the_last_tile_the_sneak_and_the_end_are_shown_in_turn(replay):
    woods = {"trees": 36, "bats": 0, "raccoons": 0, "opossums": 0}
    game = Flashlights(2, track=1, die=(1,), tokens=(20,), mosquitoes=1, **woods)
    match = Match(game, 0, players=["Ann", "Bo"])
    for action in "hide 0", "hide 0", "shine", "aim 1 at 0", "shine", "reveal 0":
        match.play(action)
    page = replay(match, f"#ply-{len(match.plies)}", seat=None)
    for headline in "Bo finds Ann!", "Sneak!", "Bo wins!":
        assert page.inner_text(".headline") == headline
        page.keyboard.press("ArrowRight")


def test_it_plays_by_itself_until_the_end_or_a_key(replay):
    page = replay(played(Hive(), 1, 4))
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    button(page, "Play").click()
    page.clock.run_for(500)
    page.keyboard.press("ArrowRight")
    page.clock.run_for(9000)
    assert page.inner_text("#count") == "2 / 4"
    button(page, "Play").click()
    page.clock.run_for(9000)
    assert (page.inner_text("#count"), page.inner_text("#play")) == ("4 / 4", "Play")


def test_another_packages_game_is_shown_to_its_end(replay, tmp_path, monkeypatch):
    install_example("third_game", tmp_path, monkeypatch)
    game = game_named("jar")
    match = Match(game, 1)
    while not match.result:
        match.play(game.legal_actions(match.state)[-1])
    page = replay(match, seat=0)
    page.keyboard.press("End")
    assert page.inner_text(".headline") == f"{match.names[match.result.winners[0]]} wins!"
    assert not axe_faults(page)


@pytest.mark.parametrize("viewport", [PHONE, LANDSCAPE, DESKTOP])
def test_nothing_is_cut_or_too_small_and_axe_finds_nothing(replay, tmp_path, viewport):
    names = ["Maximiliana Wolkenstein-Rodenegg", "李小龙", "محمد", "Ann", "Bo", "Cy"]
    six = played(Flashlights(6), 1, 2, players=names, clock=Clock(300))
    for source, at in (record_of(tmp_path, ANNOTATED), "#ply-2"), (six, "#ply-4"):
        page = replay(source, at)
        page.set_viewport_size(viewport)
        assert (layout_faults(page), axe_faults(page)) == ([], [])


def test_a_scoresheet_is_drawn_as_the_game_is(replay):
    match = Match(Scoresheet(), players=["Ada", "Ben"])
    catching = "roll 1", "catch 3", "roll 1", "catch 1"
    for text in *catching, "aim 3 at 1", "shine", "show tree", "show bat":
        match.play(text)
    page = replay(match, "#ply-8")
    expect(page.get_by_text("Eek, a bat!").first).to_be_visible()
    expect(page.locator(".small-row .tile.up")).to_have_count(2)
    expect(page.locator(".small-row .tile.unknown")).to_have_count(6)


def test_a_reviews_graph_leads_to_each_ply_by_pointer_and_by_key(replay):
    tree = AnnotatedGame.from_match(played(Hive(), 1, 10))
    for node in tree.main_line():
        node.comment, node.marks = f"[%score 0.{node.ply:02}]", "??" if node.ply == 7 else ""
    page = replay(tree)
    graph = page.get_by_role("slider", name="Graph of the score")
    box = graph.bounding_box()
    graph.click(position={"x": 0.4 * box["width"], "y": 5})
    expect(page.locator("#count")).to_have_text("4 / 10")
    expect(page.locator("#standing")).to_have_text("White 4%, Black 96%")
    graph.press("ArrowRight")
    expect(graph).to_have_attribute("aria-valuenow", "5")
    button(page, "Next marked move").press("Enter")
    expect(graph).to_have_attribute("aria-valuetext", "Ply 7, White 7%, Black 93%, blunder")
    assert "%score" not in page.locator("main").inner_text()
    for viewport in PHONE, LANDSCAPE, DESKTOP:
        page.set_viewport_size(viewport)
        assert layout_faults(page) == []
    assert axe_faults(page) == []

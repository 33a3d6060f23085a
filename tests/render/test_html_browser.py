"""The replay page in Chromium."""

import json
import re
from urllib.parse import unquote

import pytest

from fireflies import Clock, Flashlights, Hive, Match
from fireflies.bots import review
from fireflies.flashlights import Scoresheet
from fireflies.formats import AnnotatedGame
from fireflies.formats.links import unpack
from fireflies.formats.naming import game_named
from fireflies.render import html
from tests.render.helpers import SCRIPT, played
from tests.render.replays import ANNOTATED, pieces_of, pieces_on, record_of, shared_link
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

HOME = "https://example.org/games/"
SMALL_PHONE = {"width": 360, "height": 560}
LAPTOP = {"width": 1280, "height": 714}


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


def test_buttons_keys_slider_and_links_reach_each_ply(replay, tmp_path):
    match = played(Hive(), 1, 14, players=[SCRIPT, "Ben"])
    lines = [*match.entries[:-1], {**match.entries[-1], "action": "pass"}]
    page = replay(record_of(tmp_path, "".join(json.dumps(line) + "\n" for line in lines)), "#ply-7")

    def is_at(ply):
        expect(page.locator("#count")).to_have_text(f"{ply} / 13")
        assert pieces_on(page) == pieces_of(match.state_at(ply))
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
    assert page.inner_text("#now .says").startswith(SCRIPT)
    assert page.inner_text("#now code") == match.plies[4].text
    assert page.inner_text("h1") == f"{SCRIPT} v Ben"
    page.click("#story [href='#ply-9']")
    is_at(9)
    page.evaluate("location.hash = '3'")
    is_at(3)
    page.click("#marks .finding")
    is_at(13)
    assert page.is_visible("#story [aria-current] .finding")


def test_an_illegal_move_is_drawn_with_its_reason(replay, tmp_path):
    page = replay(record_of(tmp_path, ANNOTATED), "#ply-5")
    assert page.inner_text(".notice").startswith("Illegal: The white Spider is pinned")
    assert page.inner_text(".notice").endswith("(rule H7)")
    assert pieces_on(page)["0,0"] == "wS1"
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
    assert set(pieces_on(page).values()) == {"wS1", "bG1", "wQ", "bQ"}
    page.get_by_role("link", name="Leave this side line").click()
    assert set(pieces_on(page).values()) == {"wS1", "bS1"}


def test_offers_undos_and_the_ending_are_steps(replay):
    match = Match(Hive(), clock=Clock(60), now=iter(range(99)).__next__, players=["Ann", "Bo"])
    match.play("wS1")
    match.offer("undo", seat=0)
    match.accept(seat=1)
    match.play("wG1")
    match.resign(1)
    page, shown = replay(match), []
    for says in "places a Spider", "Ann asks", "Bo accepts", "back", "Grasshopper", "Bo resigned":
        page.keyboard.press("ArrowRight")
        assert says in page.inner_text("#now")
        shown.append(list(pieces_on(page).values()))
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
    button(page, "Autoplay").click()
    page.clock.run_for(500)
    page.keyboard.press("ArrowRight")
    page.clock.run_for(9000)
    assert page.inner_text("#count") == "2 / 4"
    button(page, "Autoplay").click()
    page.clock.run_for(9000)
    assert page.inner_text("#count") == "4 / 4"
    assert page.get_attribute("#play", "aria-label") == "Autoplay"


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
    expect(graph).to_have_attribute("aria-valuetext", "Move 7, White 7%, Black 93%, a blunder")
    assert "%score" not in page.locator("main").inner_text()
    for viewport in PHONE, LANDSCAPE, DESKTOP:
        page.set_viewport_size(viewport)
        assert layout_faults(page) == []
    assert axe_faults(page) == []


def reviewed():
    """Black overlooks White's Ant, which ends the game."""
    game, _ = Hive.from_position("Base-F-diagram_A1.Qs1.S1q.s2g1.1a1_b6_0.-2")
    match = Match(game, players=["Ada", "Ben"])
    match.play("bA1 /bS2")
    match.play("wA1 bQ-")
    return review(match, nodes=100)


def in_sight(page, selector):
    """Whether all of something shows between the page's header and its buttons."""
    box, main = (page.locator(each).first.bounding_box() for each in (selector, "main"))
    return main["y"] <= box["y"] and box["y"] + box["height"] <= main["y"] + main["height"] + 1


def test_a_review_draws_the_better_move_with_board_and_buttons_in_sight(replay):
    tree = reviewed()
    page = replay(tree, "#ply-1")
    page.set_viewport_size(SMALL_PHONE)
    expect(page.locator(".felt .better").first).to_be_attached()
    assert in_sight(page, ".felt")
    expect(button(page, "Next")).to_be_in_viewport(ratio=1)
    page.get_by_role("link", name="Show the better move").click()
    assert page.inner_text("#now code") == tree.rows[0].best
    assert page.locator(".felt .better").count() == 0
    page.click("#story [href='#ply-2']")
    assert in_sight(page, ".felt")
    assert "Ada wins! The black Queen is surrounded" in page.inner_text("#story [aria-current]")


def test_flashlights_is_told_by_round_in_players_words(replay):
    match = played(Flashlights(3, track=2), 1, players=["Ann", "Bo", "Cy"])
    page = replay(match)
    page.set_viewport_size(SMALL_PHONE)
    rounds = [f"Round {number + 1}" for number in range(match.view(None).round)]
    assert page.locator("#story summary").all_inner_texts()[: len(rounds)] == rounds
    rows = page.locator("#story a").all_text_contents()
    assert len(rows) < len(match.plies) / 2
    assert not re.search(r"slot|aim \d|at \d|\b0\b", " ".join(rows))
    first = next(ply for ply in match.plies if ply.text.startswith("hide"))
    assert re.match(rf"Ann hides\b.*\b{int(first.text.split()[1]) + 1}\b", rows[1])
    winner = match.names[match.result.winners[0]]
    assert page.inner_text("#outcome") == f"{winner} wins!"
    assert re.search(f"{winner} wins! .*home", rows[-1])
    page.keyboard.press("PageDown")
    assert in_sight(page, ".night")
    page = replay(match, "#ply-11", language="de")
    assert page.locator("#story summary").first.inner_text() == "Runde 1"
    assert in_sight(page, ".night")
    expect(button(page, "Weiter")).to_be_in_viewport(ratio=1)


def test_the_row_of_whoever_hides_is_marked_until_their_tiles_are_laid(replay):
    match = played(Flashlights(), 1, 2, players=["Ann", "Bo"])
    for ply, name in (4, "Ann"), (6, "Ann"), (7, "Ann"), (8, "Bo"):  # three draws come first (HI1)
        page = replay(match, f"#ply-{ply}")
        assert page.inner_text(".headline").startswith(name)
        assert page.inner_text("#story [aria-current]").startswith(f"{name} hides")
    page.get_by_role("link", name="Ann hides").click()
    expect(page.locator(".spotlight .tile.player")).to_have_count(1)
    expect(page.locator(".spotlight .tile:not(.unknown)")).to_have_count(4)


def test_on_a_low_window_the_last_move_and_the_hiding_places_are_in_sight(replay):
    match = played(Hive(), 1, 20)
    match.resign(0)
    page = replay(match)
    page.set_viewport_size(LAPTOP)
    page.keyboard.press("End")
    assert in_sight(page, "#story [aria-current]")
    page = replay(played(Flashlights(3), 1, 3))
    page.keyboard.press("End")
    assert in_sight(page, ".seat:last-child .small-row")


def test_right_to_left_names_keep_their_places(replay):
    names = ["محمد", "שרה"]
    page = replay(played(Hive(), 1, 2, players=names))
    lefts = page.locator("h1").evaluate(
        """({firstChild: text}, names) => names.map((name) => {
            const range = new Range();
            range.setStart(text, text.data.indexOf(name));
            range.setEnd(text, text.data.indexOf(name) + name.length);
            return range.getBoundingClientRect().left;
        })""",
        names,
    )
    assert lefts[0] < lefts[1]


def linked(page):
    """The moves and the result that a page's link holds, and the place at which it opens."""
    packed, at = re.fullmatch(f"{HOME}#replay=(.*)&at=(.*)", shared_link(page)).groups()
    tree = unpack(packed)
    return [node.text for node in tree.main_line()], tree.result, at


def test_a_side_line_an_undone_move_and_an_ending_each_have_a_link(replay, tmp_path):
    page = replay(record_of(tmp_path, ANNOTATED), "#line-1-ply-3", home=HOME)
    assert linked(page) == (["wS1", "bG1 wS1/", "wQ -wS1", "bQ bG1-"], None, "ply-3")
    _, state = Hive.from_position(unquote(page.get_attribute("#play-on", "href").split("=")[1]))
    assert pieces_of(state) == pieces_on(page)
    page.set_viewport_size(PHONE)
    assert (layout_faults(page), axe_faults(page)) == ([], [])

    match = Match(Hive())
    match.play("wS1")
    match.undo()
    match.play("wG1")
    match.resign(1)
    assert linked(replay(match, "#entry-1", home=HOME)) == (["wS1"], None, "ply-1")
    assert linked(replay(match, "#entry-2", home=HOME)) == (["wG1"], match.result, "ply-0")
    assert linked(replay(match, "#end", home=HOME)) == (["wG1"], match.result, "end")


def test_a_file_with_no_home_links_to_itself_and_gives_the_position(replay):
    match = played(Hive(), 1, 4)
    page = replay(match, "#ply-3", home="../../")
    assert shared_link(page) == page.url
    assert page.input_value("#position") == match.game.position(match.state_at(3))


def test_in_a_sandboxed_frame_it_takes_the_keys_and_tells_its_parent(browser):
    match = played(Hive(), 1, 4)
    page = browser("about:blank", viewport=SMALL_PHONE)
    page.evaluate(
        """(html) => {
            window.news = [];
            addEventListener("message", ({data}) => news.push(data.at ?? data.position));
            const src = URL.createObjectURL(new Blob([html], {type: "text/html"})) + "#ply-2";
            const style = "position: fixed; inset: 0; width: 100%; height: 500px; border: 0";
            const props = {sandbox: "allow-scripts", src, style};
            document.body.append(Object.assign(document.createElement("iframe"), props));
        }""",
        html(match, home=HOME),
    )
    frame = page.frame_locator("iframe")
    expect(frame.locator("main")).to_be_focused()
    page.keyboard.press("ArrowRight")
    for part in ".felt", "#next":
        expect(frame.locator(part)).to_be_in_viewport(ratio=0.99)
    frame.get_by_role("link", name="Play on from here").click()
    page.wait_for_function("news.length === 3")
    assert page.evaluate("news") == ["ply-2", "ply-3", match.game.position(match.state_at(3))]
    page.close()

"""Hive in a browser: picking, powers, refusals and routes."""

import pytest

from fireflies import Hive, audit
from tests.screen import positions
from tests.screen.support import axe_faults, button, cell, expect, marked, played, press

pytestmark = pytest.mark.browser


def seated(server, visit, position, **options):
    page = visit(server.table(*position)[0], **options)
    expect(page.locator(".headline")).to_have_text("Your turn, as White")
    return page


def pick(page, piece):
    page.locator(f"[data-holds={piece}]").click()


def test_two_people_play_from_the_lobby_to_the_end_and_again(server, visit, tmp_path):
    lobby = visit(server.url)
    lobby.get_by_role("radio", name="Hive").check()
    lobby.get_by_label("Name of White").fill("Ann")
    lobby.get_by_label("Name of Black").fill("Bo")
    button(lobby, "Create the table").click()
    links = [lobby.get_by_label(f"Link of {name}", exact=True) for name in ("Ann", "Bo")]
    pages = [visit(link.input_value()) for link in links]
    for ply, (piece, to) in enumerate(positions.SHORT_GAME):
        page = pages[ply % 2]
        expect(page.locator(".headline")).to_contain_text("Your turn")
        pick(page, piece)
        cell(page, to).click()
    for page in pages:
        expect(page.locator(".headline")).to_have_text("Bo wins!")
        expect(page.locator(".detail")).to_contain_text("The white Queen is surrounded")
    ann, bo = pages
    assert marked(ann, "beaten") == {(-1, 0)}
    assert not axe_faults(ann)

    with ann.expect_download() as download:
        button(ann, "Download the record").click()
    download.value.save_as(tmp_path / "record.jsonl")
    [report] = audit(tmp_path / "record.jsonl")
    assert (report.ok, report.players, report.winners) == (True, ("Ann", "Bo"), (1,))

    button(ann, "Rematch").click()
    expect(ann.locator(".headline")).to_have_text("Waiting for Bo.")
    button(bo, "Join the rematch").click()
    expect(bo.locator(".headline")).to_have_text("Your turn, as White")


def test_an_attraction_is_shown_apart_from_the_fireflys_own_slide(server, visit):
    page = seated(server, visit, positions.ATTRACTION)
    pick(page, "wF1")
    expect(page.locator(".detail")).to_contain_text("is pulled one step nearer")
    assert marked(page, "subject") == {(0, 0)}
    assert marked(page, "power") == {(-1, 1), (0, 1)}
    assert marked(page, "own") == {(-1, 1), (-1, 3)}
    assert not axe_faults(page)

    cell(page, (-1, 1)).click()
    expect(page.locator(".option")).to_have_text(
        ["Move the Firefly here", "Attract the white Beetle here"]
    )
    button(page, "Attract the white Beetle here").click()
    expect(page.locator(".headline")).to_have_text("Black is to play")
    assert played(page, since=14) == ["wB2 /wS1"]


def test_following_a_mosquitos_hint_attracts_and_does_not_climb(server, visit):
    page = seated(server, visit, positions.MOSQUITO)
    pick(page, "wM")
    assert marked(page, "subject") == {(1, 1)} < marked(page, "own")
    cell(page, (1, 1)).click()
    expect(page.locator(".option")).to_have_text(
        ["Climb on top with the Mosquito", "Attract the white Beetle"]
    )
    button(page, "Attract the white Beetle").click()
    assert (marked(page, "power"), marked(page, "own")) == ({(1, 0)}, set())
    cell(page, (1, 0)).click()
    expect(page.locator(".headline")).to_have_text("Black is to play")
    assert played(page, since=14) == ["wB1 wM"]


def test_a_shared_move_is_made_half_by_half(server, visit):
    page = seated(server, visit, positions.SHARING)
    pick(page, "wF1")
    assert marked(page, "share") == {(2, -1), (0, 1)}
    cell(page, (0, 1)).click()
    assert marked(page, "share") == {(2, -1), (3, -3)}
    cell(page, (-1, -1)).click()
    expect(page.locator(".notice")).to_contain_text("slides exactly one space (rule FA2)")
    cell(page, (3, -3)).click()
    expect(page.locator(".detail")).to_contain_text("shares a move")
    assert marked(page, "latest") == {(0, 1), (3, -3)}


def test_a_pillbug_throws(server, visit):
    page = seated(server, visit, positions.THROWING)
    pick(page, "wP")
    pick(page, "bS1")
    assert marked(page, "power") == {(0, -1), (1, 0), (-1, 1), (0, 1)}
    cell(page, (0, 1)).click()
    expect(page.locator(".detail")).to_have_text("White\u2019s Pillbug throws the black Spider.")


def test_a_click_on_an_illegal_cell_or_a_stuck_piece_tells_the_rule(server, visit):
    page = seated(server, visit, positions.CLIMBING)
    notice = page.locator(".notice")
    pick(page, "wF1")
    expect(page.locator(".detail")).to_contain_text("Takes exactly two steps up onto the hive")
    cell(page, (1, 1)).click()
    expect(notice).to_have_text(
        "The white Firefly never slides: it climbs onto the hive (rule FW3)."
    )
    page.locator(".felt").click(position={"x": 20, "y": 20})
    expect(notice).to_contain_text("cut off from the hive there (rule H7)")
    page.keyboard.press("Escape")
    pick(page, "wB1")
    expect(notice).to_contain_text("The white Beetle is pinned")
    pick(page, "wA1")
    cell(page, (1, -1)).click()
    expect(notice).to_contain_text("may not touch the other colour (rule H2)")
    assert not played(page, since=8)


def test_a_piece_travels_its_route(server, visit):
    game = Hive(firefly=None)
    page = seated(
        server,
        visit,
        (game, ["wA1", "bS1 wA1-", "wQ -wA1", "bQ bS1-", "wS1 -wQ", "bA1 bQ-"]),
        pace="gentle",
    )
    page.evaluate(
        """() => { const {animate} = Element.prototype;
        Element.prototype.animate = function (stops, timing) {
          const {piece} = this.dataset;
          if (piece) window.journey = [piece, stops.map(stop => stop.translate)];
          return animate.call(this, stops, timing); }; }"""
    )
    pick(page, "wS1")
    cell(page, (1, -1)).click()
    piece, stops = page.wait_for_function("window.journey").json_value()
    # In widths and heights of a cell from its end: (-2, 0), (-1, -1), (0, -1), (1, -1).
    offsets = [round(float(part.rstrip("%"))) for stop in stops for part in stop.split()]
    assert (piece, offsets) == ("wS1", [-250, 75, -200, 0, -100, 0, 0, 0])


def test_the_keyboard_alone_places_and_moves(server, visit):
    page = seated(server, visit, positions.CLIMBING)
    focus = page.locator("fireflies-table :focus")
    keys = page.keyboard.press
    for _ in range(20):
        keys("Tab")
        if focus.get_attribute("data-holds") == "wF1":
            break
    expect(focus).to_have_accessible_name(
        "White Firefly 1, right of white Beetle 1, above and right of white Queen, can be played"
    )
    keys("Enter")
    expect(focus).to_have_attribute("data-cell", "0,-1")
    keys("Escape")
    expect(focus).to_have_attribute("data-holds", "wF1")
    keys("Space")
    keys("ArrowDown")
    expect(focus).to_have_attribute("data-cell", "0,0")
    keys("Enter")
    expect(page.locator(".headline")).to_have_text("Black is to play")
    assert played(page, since=8) == ["wF1 wB1"]


def test_a_wide_hive_scrolls_on_a_phone_and_can_be_seen_whole(server, visit):
    line = ["wS1", "bS1 wS1-", "wQ -wS1", "bQ bS1-", "wA1 -wQ", "bA1 bQ-", "wA2 -wA1", "bA2 bA1-"]
    page = seated(server, visit, (Hive(), line), viewport={"width": 320, "height": 568})
    expect(page.locator(".latest")).to_be_in_viewport(ratio=1)
    expect(cell(page, (-3, 0))).not_to_be_in_viewport()
    press(button(page, "See the whole hive"))
    expect(cell(page, (-3, 0))).to_be_in_viewport(ratio=1)
    cell(page, (-3, 0)).click()
    expect(button(page, "See the whole hive")).to_be_visible()
    expect(cell(page, (-3, 0))).to_be_in_viewport(ratio=1)


def test_a_piece_of_the_other_side_tells_what_it_does(server, visit):
    page = seated(server, visit, positions.CLIMBING)
    pick(page, "bG1")
    expect(page.locator(".words")).to_contain_text("The black GrasshopperJumps in a straight line")


def test_a_refusal_gives_a_player_no_advice_about_options(server, visit):
    page = seated(server, visit, (Hive(), []))
    pick(page, "wQ")
    words = "The Queen may not be placed on a side's first turn (rule H4)."
    expect(page.locator(".notice")).to_have_text(words)


def test_a_side_with_no_move_passes(server, visit):
    page = seated(server, visit, (Hive.from_position(positions.NO_MOVE)[0], []))
    press(button(page, "Pass"))
    expect(page.locator(".detail")).to_have_text("White has no move and passes.")


def test_the_opening_lasts_until_both_queens_are_down(server, visit):
    moves = ["wS1", "bS1 wS1-", "wQ -wS1", "bA1 bS1-", "wA1 -wQ", "bQ bA1-"]
    for plies, phase in (4, "Opening"), (5, "Opening"), (6, "Main game"):
        page = visit(server.table(Hive(), moves[:plies])[0])
        expect(page.locator("[aria-current=step]")).to_have_text(phase)

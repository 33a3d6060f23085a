"""Whatever is tapped on the stage gets an answer, and the answer is true."""

import pytest

from fireflies import Flashlights, Hive
from fireflies.render.words import catalogue_json
from tests.screen import positions
from tests.screen.support import button, call, cell, expect, played, press

pytestmark = pytest.mark.browser

NAMES = ["Ann", "Bo", "Cy"]


def holding(page, piece):
    return page.locator(f"[data-holds={piece}]")


def test_the_target_of_an_illegal_attraction_names_its_rule(server, visit):
    game, state = Hive.from_position(positions.RESTING_TARGET)
    page = visit(server.table(game)[0])
    fireflies = [stack.cell for stack in state.stacks if stack.pieces[-1].startswith("wF")]
    press(cell(page, max(fireflies, key=lambda place: place[1])))
    press(holding(page, "bB1"))
    expect(page.locator(".notice")).to_have_text(
        "The black Beetle moved last turn, so it cannot be attracted (rule FD4)."
    )


def test_a_pinned_pillbug_that_may_throw_says_that_its_target_is_pinned(server, visit):
    game = Hive(firefly=None, expansions="P", setup=positions.PINNED_TARGET)
    page = visit(server.table(game)[0])
    notice = page.locator(".notice")
    press(holding(page, "wP"))
    press(holding(page, "bA1"))
    expect(notice).to_contain_text("The black Ant is pinned")
    press(cell(page, (0, -1)))
    expect(notice).to_contain_text("The white Pillbug is pinned")
    assert not played(page)


def test_a_tap_that_can_do_nothing_is_told_why(server, visit):
    white, black, spectator = server.table(*positions.CLIMBING, players=NAMES[:2])
    page = visit(black)
    notice = page.locator(".notice")
    press(holding(page, "bG1"))
    expect(notice).to_have_text("It is not your turn. Wait for Ann.")
    expect(page.locator(".detail")).to_be_visible()
    call(page, "resign")
    expect(notice).to_have_count(0)
    press(holding(page, "bG1"))
    expect(notice).to_have_text("The game is over.")

    white, _, spectator = server.table(*positions.CLIMBING)
    page.goto(spectator)
    press(holding(page, "wF1"))
    expect(notice).to_have_text("You are watching, so you cannot play.")
    page.goto(white)
    press(cell(page, (1, 1)))
    expect(notice).to_have_text("Pick a piece first, and then a space.")
    press(holding(page, "wF1"))
    expect(notice).to_have_count(0)


def test_a_tile_that_cannot_be_turned_is_told_why(server, visit):
    game = Flashlights(2, trees=36, bats=0, raccoons=0, opossums=0, die=(1,), tokens=(0, 0, 20))
    actions = ["hide 0", "hide 0", "aim 3 at 1", "shine", "reveal 1"]
    ann, bo, _ = server.table(game, actions, players=NAMES[:2])
    page = visit(ann)
    notice = page.locator(".notice")
    page.locator(".spotlight .tile.up").click()
    expect(notice).to_have_text("That tile is face up already.")
    press(button(page, "Turn tile 3"))
    expect(page.locator(".detail")).to_contain_text("1 look left")
    expect(notice).to_have_count(0)
    page.goto(bo)
    page.locator(".spotlight .tile").first.click()
    expect(notice).to_have_text("It is not your turn. Wait for Ann.")


def test_names_stay_text_and_in_order_and_pieces_are_named_in_words(server, visit):
    said = visit(server.url).evaluate(
        """async (catalogue) => {
          const {Words, isolatedIn} = await import("/static/render/screen/words.js");
          const words = new Words(catalogue);
          return [
            words.t("{name} finds {target}!", {name: "{target}$&", target: "{{Bo}}"}),
            words.t("{name} finds {target}!", {name: "אב", target: "\\u2069\\u202eגד"}),
            words.t("{names} win!", {names: words.list(["אב", "גד"])}),
            isolatedIn("אב(, אב", ["אב", "אב("]),
            words.refusal({key: "hive.pinned", params: {piece: "wQ"}, message: ""}),
            words.refusal({key: "constructor", params: {}, message: "not so"}),
          ];
        }""",
        catalogue_json("en"),
    )
    assert [text.replace("\u2068", "<").replace("\u2069", ">") for text in said] == [
        "{target}$& finds {{Bo}}!",
        "<אב> finds <גד>!",
        "<אב> and <גד> win!",
        "<אב(>, <אב>",
        "The white Queen is pinned: lifting it would split the hive",
        "Not so",
    ]

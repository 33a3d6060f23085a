"""On a phone, what is to be tapped stays still and in reach, with the prompt in sight."""

import pytest

from fireflies import Flashlights, Hive
from tests.screen.support import USUAL_PHONE, expect, layout_faults, leading_to, press

pytestmark = [pytest.mark.browser, pytest.mark.parametrize("locale", ["en", "de"])]

NAMES = [
    "Großmutter Wilhelmine",
    "Maximiliane",
    "Bartholomew-Alexander",
    "Konstantinos",
    "Bo",
    "Cy",
]
BOXES = "all => all.map(each => JSON.stringify(each.getBoundingClientRect()))"
BROKEN_WORDS = """names => names.flatMap(({firstChild: text}) =>
  [...text.data.matchAll(/[^ -]+/g)].flatMap((word) => {
    const range = new Range();
    range.setStart(text, word.index);
    range.setEnd(text, word.index + word[0].length);
    return range.getClientRects().length > 1 ? word[0] : [];
  }))"""


def may_aim_three_kinds(match):
    view = match.view(None)
    return view.step == "shine.aim" and len(set(view.players[view.turn].flashlight)) == 3


def test_the_aim_list_stays_still_with_shine_and_the_prompt_in_sight(server, visit, locale):
    game = Flashlights(6)
    seed, actions, match = leading_to(game, may_aim_three_kinds)
    link = server.table(game, actions, seed=seed, players=NAMES)[match.actor]
    page = visit(link, viewport=USUAL_PHONE, locale=locale)
    sights, live = page.locator(".target, .sight"), page.locator("button.aim[aria-disabled=false]")
    live.last.focus()
    before, targets = sights.evaluate_all(BOXES), page.locator(".target").count()
    for kinds_left in 2, 1, 0:
        for part in ".headline", ".shine":
            expect(page.locator(part)).to_be_in_viewport(ratio=1)
        press(live.last)
        expect(live).to_have_count(kinds_left * targets)
        assert sights.evaluate_all(BOXES) == before
    assert page.locator("bdi").evaluate_all(BROKEN_WORDS) == []
    assert not layout_faults(page)


def test_the_hand_is_in_reach_with_the_prompt_in_sight(server, visit, locale):
    game = Hive(expansions="MLP")
    page = visit(server.table(game, players=NAMES[:2])[0], viewport=USUAL_PHONE, locale=locale)
    for part in page.locator(".prompt"), page.locator("button.pile").last:
        expect(part).to_be_in_viewport(ratio=1)

    tall = r"wS1;bS1 wS1\;wQ \wS1;bQ bS1\;wA1 \wQ;bA1 bQ\;wA2 \wA1;bA2 bA1\;wA3 \wA2;bA3 bA2/"
    page.goto(server.table(game, tall.split(";"))[0])
    page.locator("button.pile").last.focus()
    for part in page.locator(".prompt"), page.locator("button.pile").last:
        expect(part).to_be_in_viewport(ratio=1)

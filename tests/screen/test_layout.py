"""Every phase, on small screens, with six awkward names."""

import pytest

from fireflies import Clock, Flashlights, Hive
from tests.screen import positions
from tests.screen.support import (
    DESKTOP,
    LANDSCAPE,
    PHONE,
    axe_faults,
    expect,
    layout_faults,
    leading_to,
)

pytestmark = pytest.mark.browser

NAMES = [
    "Александра Владимировна Длиннофамильная",
    "とてもとても長い名前を持っているおじいちゃんと愉快な仲間たち",
    "اسم طويل جدا للاعب يحب اليراعات كثيرا",
    "W" * 40,
    "बहुत लंबे नाम वाली खिलाड़ी",
    "<img src=x onerror=alert(1)><b>",
]
ZOOMED = {"width": 320, "height": 200}  # the desktop at 400%


def assert_sound(page):
    for size in DESKTOP, LANDSCAPE, ZOOMED, PHONE:
        page.set_viewport_size(size)
        assert not layout_faults(page), size
    assert not axe_faults(page)


@pytest.mark.parametrize(
    "step", ["hide.choose", "catch.discard", "shine.aim", "shine.pick", "shine.reveal", "over"]
)
def test_flashlights_for_six(server, visit, step):
    game = Flashlights(6, track=3)
    seed, actions, match = leading_to(
        game, lambda m: m.view(None).step == step and m.view(None).round > 1
    )
    page = visit(server.table(game, actions, seed=seed, players=NAMES)[match.actor or 0])
    expect(page.locator(".headline")).to_contain_text("wins!" if step == "over" else "Your turn")
    assert sorted(page.locator(".name").all_text_contents()) == sorted(NAMES)
    assert not page.locator("fireflies-table img").count()
    assert_sound(page)


@pytest.mark.parametrize(
    ("position", "piece"),
    [((Hive(expansions="MLP"), []), "wF1"), (positions.MOSQUITO, "wM")],
    ids=["start", "attraction"],
)
def test_hive(server, visit, position, piece):
    page = visit(
        server.table(*position, players=NAMES[2:4], bots=[None, "random"], clock=Clock(3600))[0]
    )
    page.locator(f"[data-holds={piece}]").click()
    assert_sound(page)


def test_the_layout_check_finds_each_kind_of_fault(server, visit):
    page = visit(server.url, viewport=PHONE)
    page.goto("about:blank")  # or the lobby's script might miss its page
    page.set_content(
        '<button style="height:30px">a</button><p style="font-size:11px">b</p>'
        '<p style="width:20px;overflow:hidden">ccccccccc</p>'
        '<p>d</p><div style="height:40px;margin-top:-40px;position:relative;width:400px"></div>'
    )
    kinds = [fault.partition(":")[0] for fault in layout_faults(page)]
    assert kinds == ["the page scrolls sideways", "small", "small text", "cut", "covered"]

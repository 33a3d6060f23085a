"""The lobby: its form, its links, and positions."""

import pytest

from fireflies import Hive
from tests.adapters.calling import Caller
from tests.screen.support import (
    LANDSCAPE,
    PHONE,
    axe_faults,
    button,
    call,
    expect,
    layout_faults,
    press,
)

pytestmark = pytest.mark.browser


def test_the_form_leaves_out_a_hosts_game_that_the_screen_cannot_show(server, visit):
    page, listed = visit(server.url), Caller().games()
    expect(page.get_by_role("radio", name="Hive")).to_be_visible()
    listed["games"][0]["title"] = "The host's first game"  # to see when the form has its list
    page.locator("fireflies-new-game").evaluate(
        "(form, listed) => { form.call = async () => listed; }", listed
    )
    expect(page.get_by_role("radio", name="The host's first game")).to_be_visible()
    assert (len(listed["games"]), page.get_by_role("radio").count()) == (3, 2)


def test_links_can_be_copied_and_outlast_a_reload_and_back(server, visit):
    page = visit(server.url, viewport=PHONE, permissions=["clipboard-read", "clipboard-write"])
    page.get_by_role("radio", name="Hive").check()
    page.get_by_label("Firefly").select_option("written")
    expect(page.locator(".pieces .hint")).to_contain_text("two steps up onto the hive")
    page.get_by_label("Ladybug").check()
    page.get_by_label("Clock").select_option("600+5")
    page.get_by_label("Name of White").fill("<i>Ann</i>")
    button(page, "Create the table").dblclick()
    field = page.get_by_label("Link of <i>Ann</i>", exact=True)
    link = field.input_value()
    press(button(page, "Copy the link of <i>Ann</i>"))
    page.wait_for_function("navigator.clipboard.readText()")
    assert page.evaluate("navigator.clipboard.readText()") == link
    assert not layout_faults(page) + axe_faults(page)
    page.set_viewport_size(LANDSCAPE)
    assert not layout_faults(page)

    page.reload()
    page.get_by_role("link", name="Play as <i>Ann</i>").click()
    expect(page).to_have_title("Your turn · Hive")
    view = call(page, "view")
    assert (view["options"]["firefly"], view["options"]["expansions"]) == ("written", "L")
    assert (view["clock"]["seconds"], view["clock"]["increment"]) == (600, 5)
    page.go_back()
    expect(field).to_have_value(link)
    press(button(page, "Forget this table"))
    expect(field).to_have_count(0)


def test_a_position_line_is_taken_from_the_address(server, visit):
    line = "Base-MLP_QS1s1.2q_w3"
    _, state = Hive.from_position(line)
    page = visit(f"{server.url}/?position={line}")
    press(button(page, "Create the table"))
    press(page.get_by_role("link", name="Play as White"))
    expect(page.locator(".piece")).to_have_count(4)
    assert [tuple(s["cell"]) for s in call(page, "view")["board"]["stacks"]] == [
        s.cell for s in state.stacks
    ]


def test_a_bad_position_is_refused_and_what_was_typed_stays(server, visit):
    page = visit(f"{server.url}/#position=Base_Q!_w3")
    page.get_by_label("Name of White").fill("Ann")
    press(button(page, "Create the table"))
    expect(page.get_by_role("alert")).to_contain_text("!")
    expect(page.get_by_label("Name of White")).to_have_value("Ann")
    assert not page.locator(".links").count()

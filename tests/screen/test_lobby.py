"""The lobby: its form, its links, positions, and the tables that it gathers."""

import json

import pytest

from fireflies import Hive, audit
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


def create(page):
    """Creates the table that the form describes, and gives its links."""
    press(button(page, "Create the table"))
    page.locator(".links").first.wait_for()
    return page.locator(".links input").evaluate_all("all => all.map(each => each.value)")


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
    page.locator("[name=firefly]").select_option("written")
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

    visit(page.get_by_label("Link of Black", exact=True).input_value())
    page.reload()
    page.get_by_role("link", name="Play as <i>Ann</i>").click()
    expect(page).to_have_title("Your turn · Hive")
    view = call(page, "view")
    assert (view["options"]["firefly"], view["options"]["expansions"]) == ("written", "L")
    assert (view["clock"]["seconds"], view["clock"]["increment"]) == (600, 5)
    assert view["clock"]["refunds"]
    page.go_back()
    expect(field).to_have_value(link)
    press(button(page, "Forget this table"))
    expect(field).to_have_count(0)


def test_a_position_line_is_taken_from_the_address(server, visit):
    line = "Base-MLP_QS1s1.2q_w3"
    _, state = Hive.from_position(line)
    page = visit(f"{server.url}/?position={line}")
    page.locator("[name=bot]").nth(1).select_option("random")
    page.goto(create(page)[0])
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


def test_a_table_gathers_and_takes_each_nonce_after_showing_its_commitment(server, visit, tmp_path):
    ann = visit(server.url, viewport=PHONE)
    ann.get_by_label("Name of Player 1").fill("Ann")
    ann.get_by_label("Clock").select_option(label="3 days for each move")
    links = create(ann)
    ann.goto(links[0])
    expect(ann.locator(".headline")).to_have_text("Waiting for Player 2.")
    waiting = call(ann, "view")
    expect(ann.get_by_text(waiting["commitment"])).to_be_visible()
    assert (waiting["waiting"], waiting["clock"]["running"]) == ([1], None)
    assert not layout_faults(ann) + axe_faults(ann)

    ann.reload()
    other = visit(links[1])
    expect(button(ann, "Hide in place 1")).to_be_visible()
    expect(ann.locator(".presence")).to_have_text("connected")
    other.close()
    expect(ann.locator(".presence")).to_have_text("not connected")

    nonces = call(ann, "resign")["view"]["nonces"]
    with ann.expect_download() as download:
        press(button(ann, "Save my witness"))
    witness = json.loads(download.value.path().read_bytes())
    assert (witness["commitment"], witness["nonce"]) == (waiting["commitment"], nonces[0])
    assert len(set(nonces)) == 2
    (tmp_path / "record.jsonl").write_bytes(call(ann, "log")["text"].encode())
    assert audit(tmp_path / "record.jsonl", witness=witness, strict=True)[0].ok


def test_blank_names_stay_with_their_colours_in_a_rematch(server, visit):
    page = visit(server.url)
    page.get_by_role("radio", name="Hive").check()
    page.locator("[name=bot]").nth(1).select_option("random")
    page.goto(create(page)[0])
    press(button(page, "Resign"))
    press(button(page, "Yes, resign"))
    press(button(page, "Rematch"))
    expect(page.locator(".headline")).to_have_text("Your turn, as Black")
    expect(page.locator(".seat:has(.you) .name")).to_have_text("Black")


def test_equal_and_invisible_names_are_refused(server, visit):
    page, said = visit(server.url), ""
    for names in ("Ann", " ann"), ("Ann", "\u200b\u3164"):
        for seat, name in enumerate(names):
            page.locator("[name=name]").nth(seat).fill(name)
        press(button(page, "Create the table"))
        expect(page.get_by_role("alert")).not_to_have_text(said)
        said = page.get_by_role("alert").inner_text()
        assert "name" in said
    assert not page.locator(".links").count()


def test_the_box_and_the_track_are_played_with_and_remembered(server, visit):
    page = visit(server.url, viewport=PHONE)
    press(page.get_by_text("and the track"))
    for label, value in ("Bats", "5"), ("Tokens with 2 fireflies", "7"), ("Steps to home", "3"):
        page.get_by_label(label).fill(value)
    assert not layout_faults(page) + axe_faults(page)
    page.goto(create(page)[0])
    options = call(page, "view")["options"]
    assert (options["bats"], options["tokens"], options["track"]) == (5, [9, 7, 2], 3)
    page.goto(server.url)
    press(page.get_by_text("and the track"))
    expect(page.get_by_label("Bats")).to_have_value("5")
    press(button(page, "Use the usual mix"))
    expect(page.get_by_label("Bats")).to_have_value("2")


def test_the_three_rule_sets_are_compared_and_one_is_chosen_there(server, visit):
    page = visit(server.url, viewport=PHONE)
    page.get_by_role("radio", name="Hive").check()
    press(page.get_by_text("three rule sets"))
    pictures = page.locator(".rule-sets img")
    expect(pictures).to_have_count(3)
    drawn = pictures.evaluate_all("all => Promise.all(all.map(e => e.decode().then(() => e.src)))")
    assert len(set(drawn)) == 3
    expect(page.get_by_role("status")).to_contain_text("designer")
    assert not layout_faults(page) + axe_faults(page)
    press(page.locator(".rule-sets li", has_text="(written)").get_by_role("button"))
    page.goto(create(page)[0])
    assert call(page, "view")["options"]["firefly"] == "written"


def test_a_full_storage_is_told_in_the_lobby_and_at_the_table(server, visit):
    page = visit(server.url)
    page.evaluate("""() => {
        for (let size = 2 ** 23, count = 0; size >= 1; size /= 2)
            try { for (;;) localStorage.setItem(count++, "x".repeat(size)); } catch {}
    }""")
    links = create(page)
    expect(page.locator("#tables [role=alert]")).to_contain_text("Copy these links now")
    page.goto(links[0])
    expect(page.locator(".banner")).to_contain_text("storage is full")

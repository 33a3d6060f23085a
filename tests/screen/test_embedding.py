"""The element in someone else's page, under their prefix, and in their language."""

import functools
import re
import socket
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from fireflies import Hive, Match, translate
from tests.screen.support import Server, button, cell, expect, press
from tests.support import ROOT

pytestmark = pytest.mark.browser


@pytest.fixture
def site(tmp_path):
    """Another origin, which serves the test's folder."""
    files = functools.partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), files) as other:
        threading.Thread(target=other.serve_forever).start()
        yield f"http://127.0.0.1:{other.server_port}"
        other.shutdown()


@pytest.fixture
def guest(tmp_path):
    """The address of our app, mounted in another."""
    import uvicorn
    from fastapi import FastAPI

    from fireflies.web import create_app

    host = FastAPI()
    host.mount("/club/games", create_app(tmp_path, pace=0))
    serving = uvicorn.Server(uvicorn.Config(host, log_config=None, timeout_graceful_shutdown=1))
    with socket.create_server(("127.0.0.1", 0)) as listening:
        thread = threading.Thread(target=serving.run, args=([listening],))
        thread.start()
        yield f"http://127.0.0.1:{listening.getsockname()[1]}/club/games/"
        serving.should_exit = True
        thread.join()


def test_the_documented_example_plays_from_another_origin(site, tmp_path, visit):
    [example] = re.findall("```html\n(.*?)```", (ROOT / "docs/screen.md").read_text("utf-8"), re.S)
    with Server(tmp_path / "tables", "--allow-origin", site).running() as server:
        white, black, _ = server.table(Hive())
        example = example.replace("http://localhost:8000/seats/LINK", white)
        (tmp_path / "index.html").write_text(example.replace("http://localhost:8000", server.url))
        page = visit(site)
        output, table = page.locator("output"), page.locator("fireflies-table")
        expect(output).to_have_text("Your move")
        press(page.locator("[data-holds=wA1]"))
        press(cell(page, (0, 0)))
        expect(output).to_have_text("Waiting")

        table.evaluate(
            "(table, link) => { table.remove(); table.src = link; document.body.append(table); }",
            black,
        )
        expect(page.locator(".headline")).to_have_text("Your turn, as Black")
        press(button(page, "Resign"))
        press(button(page, "Yes, resign"))
        press(button(page, "Rematch"))
        expect(page.locator(".headline")).to_have_text("Your turn, as White")
        assert page.url == f"{site}/"


def test_every_address_stays_under_a_prefix(guest, visit):
    page, answers = visit(guest), []
    page.on("response", lambda response: answers.append((response.url, response.status)))
    page.reload()
    page.get_by_role("radio", name="Hive").check()
    page.locator("[name=bot]").nth(1).select_option("random")
    press(button(page, "Create the table"))
    press(page.get_by_role("link", name="Play as White"))
    press(button(page, "Resign"))
    press(button(page, "Yes, resign"))
    assert page.request.get(page.get_by_role("link", name="replay").get_attribute("href")).ok
    press(button(page, "Rematch"))
    expect(page.locator(".headline")).to_have_text("Your turn, as Black")
    press(page.get_by_role("link", name="Lobby"))
    expect(page.get_by_role("link", name="Play as White")).to_be_visible()
    assert [(url, status) for url, status in answers if status >= 400 or guest not in url] == []


def test_the_pages_follow_the_browser_until_a_language_is_chosen(server, visit):
    page = visit(server.url, locale="de-AT")
    expect(page.locator("html")).to_have_attribute("lang", "de")
    page.locator("[name=name]").first.fill("Ann")
    assert not button(page, "Create the table").count()
    page.locator("select.language").select_option("en")
    expect(button(page, "Create the table")).to_be_visible()
    expect(page.locator("[name=name]").first).to_have_value("Ann")
    page.goto(server.table(Hive())[0])
    expect(page.locator(".headline")).to_have_text("Your turn, as White")


def test_the_element_speaks_its_lang_and_else_the_browsers_language(server, visit):
    page = visit(server.table(Hive())[0], locale="es")
    table, refusal = page.locator("fireflies-table"), Match(Hive()).why_not_offer("undo", 0)
    expect(page.locator(".headline")).to_be_visible()
    for lang, spoken in ("de", "de"), ("tlh", "es"):
        table.evaluate("(table, lang) => { table.lang = lang; }", lang)
        press(table.locator(f"[lang={spoken}] .match [aria-disabled=true]"))
        expect(page.locator(".notice")).to_contain_text(
            translate(refusal, spoken), ignore_case=True
        )


def test_a_transport_of_1_1_that_adds_its_seat_to_every_call_still_plays(server, visit):
    link = server.table(Hive())[0]
    page = visit(f"{server.url}/protocol.d.ts")  # any page of ours that has no words yet
    page.evaluate(
        """async ([link, match]) => {
            const { FirefliesTable } = await import("/static/web/static/table.js");
            const { caller } = await import("/static/web/static/connection.js");
            document.body.appendChild(new FirefliesTable()).sit({
                call: (name, params) => caller(`${link}/rpc`)(name, { ...params, match, seat: 0 }),
                listen: () => () => {},
            });
        }""",
        [link, link.rpartition("/")[2].partition("-")[0]],
    )
    press(page.locator("[data-holds=wA1]"))
    press(cell(page, (0, 0)))
    expect(page.locator(".headline")).to_have_text("Black is to play")

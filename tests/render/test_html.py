import json
import re

import pytest
from attrs import evolve

from fireflies import Flashlights, Hive, InvalidValue, Match
from fireflies.formats import read
from fireflies.log import Finding
from fireflies.render import html, svg
from tests.render.helpers import SCRIPT, chromium, frames, page_data, played, words


def record_of(folder, text):
    path = folder / "game.txt"
    path.write_text(text, encoding="utf-8")
    [record] = read(path)
    return record


def hidden_in(woods, slot, **keywords):
    """A match in which seat 1 has hidden among some tiles."""
    match = Match(Flashlights(), dice="outside", **keywords)
    for tiles, own in (["tree"] * 3, 0), (woods, slot):
        for action in [*(f"draw {t}" for t in tiles), f"hide {own}", *(f"lay {t}" for t in tiles)]:
            match.play(action)
    return match


def test_there_is_a_step_for_the_start_and_for_each_ply():
    match = played(Hive("MLP"), 1, 30, players=["Ada", "Ben"])
    page = html(match)
    views = [match.game.view(match.state_at(ply), None) for ply in range(31)]
    assert frames(page) == [svg(view, names=match.names) for view in views]
    told = [(step["action"], tuple(step["says"])) for step in page_data(page)["steps"][1:]]
    assert told == [(item.action, item.sentences) for item in match.feed(None)]


@pytest.mark.parametrize("seat", [0, 1, None])
def test_a_seat_is_told_what_its_feed_told_it(seat):
    match = played(Flashlights(), 1, 12)
    steps = page_data(html(match, seat=seat))["steps"][1:]
    told = [(step["action"] or None, tuple(step["says"])) for step in steps]
    assert told == [(item.action, item.sentences) for item in match.feed(seat)]


def test_a_seats_page_does_not_depend_on_anothers_tiles():
    one = hidden_in(["tree", "tree", "bat"], 1, meta={"event": "seed 1"})
    other = hidden_in(["opossum", "raccoon", "tree"], 3, meta={"event": "seed 2"})
    for seat in 0, None:
        assert html(one, seat=seat) == html(other, seat=seat)
    for seat in 1, "all":
        assert frames(html(one, seat=seat)) != frames(html(other, seat=seat))
    assert "opossum" in words(frames(html(other))[-1])


def test_a_finding_tells_a_seat_of_no_hidden_tile(tmp_path):
    hidden_in(["tree"] * 3, 1).save(tmp_path / "log")
    [record] = read(tmp_path / "log")

    def faulty(clause, message):
        findings = (Finding(14, 15, clause, message),)
        return evolve(record, report=evolve(record.report, findings=findings))

    one, other = faulty("dice", "the dice gave a bat"), faulty("HI3", "no opossum is left")
    assert one.report.findings[0].message in page_data(html(one))["marks"][0]["says"]
    assert html(one, seat=0) == html(other, seat=0)
    assert page_data(html(one, seat=0))["marks"][0]["says"].startswith("Finding at ply 14")


def test_findings_and_notes_are_marked_at_their_plies(tmp_path):
    page = html(record_of(tmp_path, "Base;InProgress;Black[2];wQ;bA1 wQ-;pass"))
    marks = page_data(page)["marks"]
    assert [(mark["kind"], mark["step"]) for mark in marks] == [("finding", 2), ("note", 1)]
    assert marks[0]["says"].endswith("(H19)")
    assert "audit: illegal" in page


def test_an_ending_off_the_board_is_shown_at_the_last_step():
    match = played(Hive(), 1, 4)
    match.resign(0)
    page, ending = html(match), "Black wins (resignation)."
    assert [words(frame)[0] for frame in frames(page)[-2:]] == ["Black to move", ending]
    assert page_data(page)["steps"][-1]["says"][-1] == ending


def test_names_and_metadata_are_text():
    names = [SCRIPT, "<!--<script Zoë $title \u2028"]
    page = html(played(Hive(), 1, 2, players=names, meta={"event": SCRIPT}))
    assert page.isascii()
    assert page.count("</script>") == 2
    assert "<!--" not in page
    assert page_data(page)["steps"][1]["says"][0].startswith(SCRIPT)


def test_a_page_refers_to_nothing_outside_itself():
    assert not re.search(r'src=|url\(|@import|href=\\?"(?!#)[^"]', html(played(Hive(), 1, 4)))


def test_a_long_game_costs_a_fraction_of_its_pictures():
    match = played(Hive("MLP", repetition=False), 1, 300)
    assert len(match.plies) == 300
    assert len(html(match)) < 300 * 1500


@pytest.mark.parametrize("seat", [2, -1, "0", True, 0.0])
def test_a_seat_that_is_none_is_refused(seat):
    with pytest.raises(InvalidValue, match="no seat"):
        html(Match(Hive()), seat=seat)


def test_a_path_is_no_source():
    with pytest.raises(InvalidValue, match="no Match or Record"):
        html("game.jsonl")


@pytest.mark.browser
def test_a_browser_steps_through_a_replay(tmp_path):
    match = played(Hive(), 1, 14, players=[SCRIPT, "Ben"])
    lines = [json.dumps(entry) for entry in match.entries]
    lines[-1] = json.dumps({**match.entries[-1], "action": "pass"})
    file = tmp_path / "replay.html"
    file.write_text(html(record_of(tmp_path, "\n".join(lines) + "\n")), encoding="ascii")
    with chromium() as visit:
        page = visit(file.as_uri())

        def is_at(ply):
            shown = page.eval_on_selector_all(
                "#picture [data-cell]", "all => all.map(e => [e.dataset.piece, e.dataset.cell])"
            )
            stacks = match.state_at(ply).stacks
            assert shown == [[s.pieces[-1], "{},{}".format(*s.cell)] for s in stacks]
            assert page.inner_text("#count") == f"{ply} / 13"

        is_at(0)
        for button, ply in ("back", 0), ("next", 1), ("last", 13), ("back", 12), ("first", 0):
            page.click(f"#{button}", force=True)
            is_at(ply)
        keys = {"ArrowRight": 1, "PageDown": 11, "ArrowLeft": 10, "End": 13, "Home": 0}
        for key, ply in keys.items():
            page.keyboard.press(key)
            is_at(ply)
        page.fill("#slider", "5")
        is_at(5)
        assert page.inner_text("#now") == match.feed(None)[4].sentences[0]
        assert page.inner_text("#now").startswith(SCRIPT)
        assert page.inner_text("h1") == f"{SCRIPT} v Ben"
        assert SCRIPT in page.text_content("#picture")
        page.click("#marks .finding")
        is_at(13)
        assert page.is_visible("#story [aria-current] .finding")

import base64
import hashlib
import json
import re

import pytest
from attrs import evolve
from hypothesis import given
from hypothesis import strategies as st

from fireflies import Clock, Flashlights, Hive, InvalidValue, Match
from fireflies.formats import read
from fireflies.log import Finding
from fireflies.render import html
from fireflies.render.page import delta
from fireflies.render.scene import frame_json
from tests.render.helpers import SCRIPT, played
from tests.render.replays import ANNOTATED, changed, hidden_in, page_data, record_of

JSON = st.recursive(
    st.none() | st.integers(0, 2) | st.sampled_from("ab"),
    lambda each: st.lists(each, max_size=3) | st.dictionaries(st.sampled_from("ab"), each),
    max_leaves=8,
)


def as_json(game, frames):
    return json.loads(json.dumps([frame_json(game, frame) for frame in frames]))


@given(JSON, JSON)
def test_a_difference_gives_back_any_value(old, new):
    assert changed(old, json.loads(json.dumps(delta(old, new)))) == new


def test_a_page_holds_the_frames_of_each_ply():
    match = played(Hive("MLP"), 1, 30, players=["Ada", "Ben"])
    data = page_data(html(match))
    assert data["frames"] == as_json(match.game, match.frames(None))
    assert [step["ply"] for step in data["steps"]] == list(range(31))
    assert data["start"]["board"]["stacks"] == []
    assert html(match, seat=0) == html(match)


@pytest.mark.parametrize("seat", [0, 1, None])
def test_a_seat_is_shown_its_own_frames(seat):
    match = played(Flashlights(), 1, 12)
    assert page_data(html(match, seat=seat))["frames"] == as_json(match.game, match.frames(seat))


def test_a_seats_page_does_not_depend_on_anothers_tiles():
    one = hidden_in(["tree", "tree", "bat"], 1, {"event": "seed 1", "comment": "a bat"})
    other = hidden_in(["opossum", "raccoon", "tree"], 3, {"event": "seed 2", "marks": ["!"]})
    for seat in 0, None:
        assert html(one, seat=seat) == html(other, seat=seat)
    for seat in 1, "all":
        row = page_data(html(other, seat=seat))["frames"][-1]["view"]["board"]["players"][1]["row"]
        assert [slot["tile"] for slot in row] == ["opossum", "raccoon", "tree", "player"]
    assert {step["comment"] for step in page_data(html(one))["steps"]} == {"a bat"}


def test_a_finding_tells_a_seat_of_no_hidden_tile(tmp_path):
    hidden_in(["tree"] * 3, 1).save(tmp_path / "log")
    [record] = read(tmp_path / "log")

    def faulty(clause, message):
        findings = (Finding(14, 15, clause, message),)
        return evolve(record, report=evolve(record.report, findings=findings))

    one, other = faulty("dice", "the dice gave a bat"), faulty("HI3", "no opossum is left")
    assert one.report.findings[0].message in page_data(html(one))["findings"][0]["says"]
    assert html(one, seat=0) == html(other, seat=0)
    assert page_data(html(one, seat=0))["findings"][0]["says"].startswith("Finding at ply 14")


def test_an_illegal_action_tells_a_seat_of_no_hidden_tile(tmp_path):
    *entries, last = hidden_in(["tree"] * 3, 1).entries

    def laying(tile):
        lines = [*entries, {**last, "action": f"lay {tile}"}]
        lines = [{key: line[key] for key in line if key != "hash"} for line in lines]
        return record_of(tmp_path, "".join(json.dumps(line) + "\n" for line in lines))

    assert page_data(html(laying("bat")))["steps"][-1]["text"] == "lay bat"
    assert html(laying("bat"), seat=0) == html(laying("raccoon"), seat=0)


def test_findings_and_notes_are_marked_at_their_plies(tmp_path):
    page = html(record_of(tmp_path, "Base;InProgress;Black[2];wQ;bA1 wQ-;pass"))
    findings = page_data(page)["findings"]
    assert [(each["kind"], each["step"]) for each in findings] == [("finding", 3), ("note", 1)]
    assert findings[0]["says"].endswith("(H19)")
    assert "audit: illegal" in page


def test_a_records_spellings_and_remarks_are_kept(tmp_path):
    record = record_of(tmp_path, ANNOTATED)
    start, first, second, _, _, illegal, *aside = page_data(html(record))["steps"]
    assert start["comment"] == "A short lesson."
    assert (first["text"], first["clock"]) == ("ws1", 298)
    assert (second["marks"], second["comment"]) == (["!?"], f"Solid. {SCRIPT}")
    [(piece, to)] = [move.values() for move in illegal["attempt"]]
    assert (piece, to, illegal["unplayed"]) == ("wS1", [3, 0], ["pass"])
    assert illegal["refusal"]["message"] == record.refused.refusal.message
    opening = [(step["ply"], step["text"]) for step in aside if "aside" in step]
    assert sorted(opening) == [(2, "bA1 wS1-"), (2, "bG1 wS1/"), (3, "wA1 -wS1")]
    assert [step["unplayed"] for step in aside if "refusal" in step] == [["bQ wQ-"]]
    data = page_data(html(record))
    noted = [data["steps"][each["step"]]["text"] for each in data["findings"]]
    assert noted == ["wS1 bQ-", "wQ bA1-"]


def test_a_log_shows_its_offers_and_what_was_taken_back(tmp_path):
    match = Match(Hive(), clock=Clock(60), now=iter(range(99)).__next__)
    match.play("wS1")
    match.offer("undo", seat=0)
    match.accept(seat=1)
    match.play("wG1")
    match.resign(1)
    match.save(tmp_path / "log")
    for source in match, *read(tmp_path / "log"):
        data = page_data(html(source))
        assert data["frames"] == as_json(match.game, match.frames(None))
        plies = [(step.get("ply"), "undone" in step) for step in data["steps"]]
        assert plies == [(0, False), (1, True), *[(None, False)] * 3, (1, False), (None, False)]


def test_names_and_metadata_are_text():
    names = [SCRIPT, "<!--<script Zoë $title \u2028"]
    page = html(played(Hive(), 1, 2, players=names, meta={"event": SCRIPT, "comment": SCRIPT}))
    assert page.isascii()
    assert page.count("</script") == page.count("<script") == 2
    assert "<!--" not in page
    assert page_data(page)["frames"][0]["sentences"][0].startswith(SCRIPT)


def test_a_page_allows_its_own_script_and_nothing_from_outside():
    page = html(played(Hive(), 1, 4))
    script = re.search(r"<script>(.*)</script>", page, re.DOTALL)[1]
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    assert "default-src 'none'; img-src data:;" in page
    assert f"script-src 'sha256-{digest}';" in page
    page = page.replace('<link rel="icon" href="data:,">', "")  # so that no favicon is asked for
    assert not re.search(r'src=|url\((?!#)|@import|href=\\?"(?!#)[^"]|^import ', page, re.MULTILINE)


def test_a_long_game_costs_a_fraction_of_its_frames():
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


def test_a_game_with_secrets_has_a_link_only_when_it_is_over_and_shown_in_full():
    match = hidden_in(["tree"] * 3, 1)
    assert [page_data(html(match, seat=seat))["link"] for seat in (0, None, "all")] == [None] * 3
    match.resign(0)
    assert [page_data(html(match, seat=seat))["link"] for seat in (0, None)] == [None] * 2
    data = page_data(html(match))
    assert data["link"]["game"] == "flashlights"
    assert not any("position" in step for step in data["steps"])


@pytest.mark.parametrize("home", ["javascript:alert(1)", " javascript:x", "https://a.b/?key=1", 1])
def test_a_home_that_is_no_plain_address_is_refused(home):
    with pytest.raises(InvalidValue, match="home is an address"):
        html(Match(Hive()), home=home)


def test_a_page_is_made_in_a_language():
    match = played(Hive(), 1, 2)
    page = html(match, language="de")
    data = page_data(page)
    assert '<html lang="de">' in page
    assert data["table"]["names"] == ["Weiß", "Schwarz"]
    assert data["frames"][0]["sentences"][0].startswith("Weiß ")
    with pytest.raises(InvalidValue, match="xx"):
        html(match, language="xx")

"""A host plays as the seat "chance", where the dice are rolled outside."""

import random

import pytest

from fireflies import Flashlights, Match
from tests.adapters.calling import PARAMS, REFUSED, Caller

SCORESHEET = "flashlights-scoresheet"


@pytest.fixture
def host():
    return Caller()


def test_chance_has_its_outcomes_as_actions_and_a_spectators_view(host):
    text = Match(Flashlights(), dice="outside")._text()
    chance = host.at(match=host.load(text=text)["match"], seat="chance")
    assert chance.view()["actions"] == ["draw tree", "draw bat", "draw raccoon", "draw opossum"]
    assert chance.why_not(action="draw bat") == {"refusal": None}
    assert chance.error("play", seat=0, action="draw bat")["code"] == REFUSED
    update = chance.play(action="draw bat", expect=0)
    watched = chance.frames(seat=None)
    assert update["frames"] == watched["frames"]
    assert update["view"] | {"actions": []} == watched["view"]
    assert update["view"] == chance.view() != watched["view"]
    assert chance.picture() == chance.picture(seat=None)


def test_chance_cannot_be_played_where_the_dice_are_committed(host):
    chance = host.seats("flashlights")[0].at(seat="chance")
    before = chance.view()
    assert before["actions"] == []
    for action in "draw bat", "hide 0":
        assert chance.error("play", action=action)["code"] == REFUSED
    assert chance.view() == before


@pytest.mark.parametrize("seat", [None, "chance"])
def test_an_undo_for_no_player_takes_back_the_last_action(host, seat):
    white, black = host.seats("hive")
    white.play(action="wS1"), black.play(action="bS1 wS1-")
    view = white.undo(seat=seat)["view"]
    assert ([stack["pieces"] for stack in view["board"]["stacks"]], view["actor"]) == ([["wS1"]], 1)


def test_a_scoresheet_is_kept_to_the_end_and_its_last_entry_undone(host):
    chance = host.seats(SCORESHEET, options={"track": 1})[0].at(seat="chance")
    choose, view = random.Random(0).choice, chance.view()
    while not view["result"]:
        due = chance if view["actor"] is None else chance.at(seat=view["actor"])
        before, action = due.view(), choose(due.view()["actions"])
        view = due.play(action=action)["view"]
    reopened = due.undo(seat="chance")["view"]
    assert (reopened["result"], reopened["board"]) == (None, before["board"])
    assert due.play(action=action)["view"]["result"] == view["result"]

    log = host.log_of(chance)
    [report] = host.audit(text=log["text"])["reports"]
    assert (report["verdict"], report["notes"], log["secret"]) == ("ok", [], None)
    assert chance.view(match=host.load(**log)["match"]) == chance.view()
    assert chance.picture()["svg"].startswith("<svg")


def test_a_scoresheet_is_marked_and_takes_no_dice_and_no_bots(host):
    marked = [game for game in host.games()["games"] if game["real_table"]]
    assert [(game["name"], game["bots"]) for game in marked] == [(SCORESHEET, [])]
    for setup in {"seed": 1}, {"secret": "5e" * 32}, {"bots": ["random", None]}:
        error = host.error("new", game=SCORESHEET, **setup)
        assert (error["code"], "real table" in error["message"]) == (PARAMS, True)

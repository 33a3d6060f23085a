"""What a screen needs of the protocol: names, reasons, lost replies, pages and options."""

import pytest

from fireflies import Flashlights, InvalidOptions
from fireflies.adapters.protocol import Dispatcher
from tests.adapters.calling import PARAMS, Caller, Time, sentences


@pytest.mark.parametrize(
    ("players", "names", "in_the_record"),
    [
        ([None, None], ["White", "Black"], [None, None]),
        (["White", "Black"], ["White", "Black"], [None, None]),
        (["White", "Bo"], ["Bo", "Black"], ["Bo", None]),
        (["Ada", None], ["White", "Ada"], [None, "Ada"]),
    ],
)
def test_a_seats_own_name_stays_with_the_seat_in_a_rematch(players, names, in_the_record):
    host = Caller()
    white, _ = host.seats("hive", players=players)
    white.resign()
    match = white.rematch()["match"]
    assert host.view(match=match, seat=None)["names"] == names
    assert host.audit(text=host.log(match=match)["text"])["reports"][0]["players"] == in_the_record


@pytest.mark.parametrize(
    ("players", "key"),
    [
        (["Ada", "Ada"], "same_name"),
        (["Ada  B", " ADA\tb"], "same_name"),
        (["Ada", "\uff21d\u200ba\ufe0f"], "same_name"),
        (["Zo\u00eb", "Zoe\u0308"], "same_name"),
        (["black", None], "same_name"),
        ([None, "Wei\u00df"], "same_name"),
        ([" ", "Bo"], "invisible_name"),
        (["Ada", "\u200b\u202e"], "invisible_name"),
        (["\u3164\u2800", "Bo"], "invisible_name"),
        (["\u0301", "Bo"], "invisible_name"),
    ],
)
def test_names_that_cannot_be_told_apart_are_refused_where_that_is_asked_for(players, key):
    host = Caller().at(game="hive", players=players)
    for asked in {"check_names": True}, {"gather": True}:
        error = host.error("new", **asked)
        assert (error["code"], error["data"]["key"]) == (PARAMS, f"protocol.{key}")
    assert host.new()["match"] != host.new(gather=True, check_names=False)["match"]


@pytest.mark.parametrize(
    "players", [["Zoe", "Zo\u00eb"], ["\U0001f41d", "\U0001f41e"], ["\u05d0", "?"], ["Al", "A l"]]
)
def test_names_that_differ_to_the_eye_are_kept_as_given(players):
    white, _ = Caller().seats("hive", players=players, check_names=True)
    assert white.view()["names"] == white.view()["players"] == players


@pytest.mark.parametrize(
    ("method", "params"),
    [
        ("new", {"game": "hive", "players": ["Ada\ud83d", None]}),
        ("new", {"game": "hive", "bots": ["\ude00", None]}),
        ("new", {"game": "hive", "options": {"\ud83d": 1}}),
        ("new", {"game": "flashlights", "nonces": ["\ud83d", ""]}),
        ("audit", {"text": "Base", "name": "\ud83d"}),
        ("replay", {"text": "Base", "name": "\ud83d"}),
    ],
)
def test_half_an_emoji_is_refused_in_any_param(method, params):
    error = Caller().error(method, **params)
    assert (error["code"], error["data"]["key"]) == (PARAMS, "protocol.half_character")


def test_a_seat_learns_what_became_of_its_call():
    def became(seat, expect):
        outcome = seat.outcome(expect=expect)
        return outcome["stored"], outcome["same_position"]

    now = Time()
    white, black = Caller(Dispatcher(now=now).handle).seats("hive", clock={"seconds": 9})
    assert became(white, 0) == (False, True)  # it never arrived
    black.offer(kind="draw")
    assert white.error("play", action="wS1", expect=0)["data"]["key"] == "match.revision"
    assert became(white, 0) == (False, True)  # it crossed the offer
    assert sentences(white.play(action="wS1", expect=1)) == sentences(white.outcome(expect=1))
    assert (became(white, 1), became(black, 1)) == ((True, False), (False, False))
    now.seconds += 10
    black.error("play", action="bS1 wS1-", expect=2)
    assert became(black, 2) == (False, False)  # what was stored is its timeout


def test_a_view_says_which_offers_can_be_made_and_what_a_take_back_takes():
    white, black = Caller().seats("hive")
    view = white.view()
    assert view["may_offer"] == ["draw"]
    assert not {"takes_back", "players", "waiting", "connected"} & set(view)
    assert white.error("offer", kind="undo")["data"]["key"] == "undo.nothing"
    assert white.play(action="wS1")["view"]["takes_back"] == [0]
    assert black.play(action="bS1 wS1-")["view"]["takes_back"] == [1]
    assert white.view()["takes_back"] == [1, 0]
    white.offer(kind="undo")
    assert black.view()["takes_back"] == [1, 0]


def test_a_clock_that_refunds_gives_the_time_back_and_tells_its_deadline():
    now = Time()
    clock = {"seconds": 60, "refunds": True}
    white, black = Caller(Dispatcher(now=now).handle).seats("hive", clock=clock)
    now.seconds += 5
    white.play(action="wS1")
    now.seconds += 40
    white.offer(kind="undo")
    clock = black.accept()["view"]["clock"]
    assert (clock["refunds"], clock["per_move"], clock["left"]) == (True, False, [60, 60])
    assert clock["deadline"] == now.seconds + 60


def test_a_review_is_of_a_match_or_a_record_of_hive():
    host = Caller()
    white, black = host.seats("hive")
    white.play(action="wS1"), black.resign()
    match = white.given["match"]
    for source in {"match": match}, {"text": host.log(match=match)["text"]}:
        assert '"score":' in host.review(**source, nodes=5)["html"]
    assert '"score":' not in white.page()["html"]
    for wrong in {}, {"match": match, "text": "Base"}:
        assert host.error("review", **wrong)["data"]["key"] == "protocol.match_or_text"
    other = host.new(game="flashlights")["match"]
    assert "Hive" in host.error("review", match=other)["message"]


def test_the_ranges_of_the_box_are_those_that_the_game_enforces():
    games = {game["name"]: game for game in Caller().games()["games"]}
    ranges = games["flashlights"]["ranges"]
    assert ranges == games["flashlights-scoresheet"]["ranges"]
    assert ranges.keys() == Flashlights().options.keys() - {"players", "first", "lead_passes"}
    assert [name for name, game in games.items() if game["reviews"]] == ["hive"]
    for name, allowed in ranges.items():

        def game_with(number, name=name):
            value = [number, 1] if name in ("tokens", "die") else number
            return Flashlights.from_options({name: value})

        game_with(allowed["least"]), game_with(allowed["most"])
        for beyond in allowed["least"] - 1, allowed["most"] + 1:
            with pytest.raises(InvalidOptions):
                game_with(beyond)


def test_the_three_rule_sets_differ_in_words_and_pictures_in_each_language():
    english, german = (Caller().rule_sets(language=language) for language in ("en", "de"))
    told = [(each["name"], each["is_default"]) for each in german["rule_sets"]]
    assert told == [("written", False), ("diagram", True), ("alternative", False)]
    assert english["why"] != german["why"]
    for key in "title", "summary", "origin", "svg":
        assert len({each[key] for each in english["rule_sets"] + german["rule_sets"]}) == 6

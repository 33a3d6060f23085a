"""The protocol's words are in the language that is asked for, and nothing else changes."""

import pytest

from fireflies import MESSAGES, Hive, Match, translate
from tests.adapters.calling import PARAMS, Caller, play_at_random, sentences

LANGUAGES = ["de", "es"]


def without_words(value):
    if isinstance(value, dict):
        worded = "sentences", "message", "names", "title"
        return {key: without_words(item) for key, item in value.items() if key not in worded}
    return list(map(without_words, value)) if isinstance(value, list) else value


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", ["hive", "flashlights"])
def test_frames_differ_only_in_their_words(game, language):
    seats = Caller().seats(game, players=["<b>{name}", None], seed=1)
    play_at_random(seats, most=6), seats[0].offer(kind="draw"), seats[1].resign()
    english, other = seats[0].frames(), seats[0].frames(language=language)
    assert without_words(other) == without_words(english)
    assert len(sentences(other)) == len(sentences(english))
    assert not {*sentences(other)} & {*sentences(english)}
    assert any("<b>{name}" in sentence for sentence in sentences(other))
    name, default = other["view"]["names"]
    assert (name, default in english["view"]["names"]) == ("<b>{name}", False)


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_refusal_keeps_its_key_and_params(language):
    white, black = Caller().seats("hive")
    for seat, action in (white, "wQ"), (black, "wS1"):
        english = seat.why_not(action=action)["refusal"]
        refusal = Match(Hive()).why_not(action, seat.given["seat"])
        expected = english | {"message": translate(refusal, language)}
        assert expected["message"] != english["message"]
        assert seat.why_not(action=action, language=language)["refusal"] == expected
        assert seat.error("play", action=action, language=language)["data"] == expected
    assert "White" not in expected["message"]


def test_a_player_who_is_called_as_the_other_side_is_keeps_that_name():
    white, black = Caller().seats("hive", players=["Ada", "White"])
    black.offer(kind="draw"), white.decline()
    view, error = black.view(language="de"), black.error("offer", kind="draw", language="de")
    assert (view["names"], view["may_offer"]) == (["Ada", "White"], [])
    assert "White" in error["message"]


@pytest.mark.parametrize(
    ("method", "params"),
    [
        ("play", {"match": "m1", "seat": 0, "action": "nonsense"}),
        ("view", {"match": "m9", "seat": 0}),
        ("new", {"game": "flashlights", "options": {"trees": 0, "players": 6}}),
        ("new", {"game": "hive", "players": ["Bo"]}),
        ("new", {"game": "hive", "players": ["Bo", "Bo"], "check_names": True}),
    ],
)
def test_errors_are_translated(method, params):
    host = Caller()
    host.new(game="hive")
    errors = [host.error(method, **params, language=each) for each in ("en", *LANGUAGES)]
    assert errors[0] == host.error(method, **params)
    assert len({error["message"] for error in errors}) == 3
    assert len({(error["code"], error["data"]["clause"]) for error in errors}) == 1


def test_pictures_and_pages_are_translated():
    white, _ = Caller().seats("hive")
    picture = white.picture(language="de")
    assert all("Weiß" in picture[key] and "White" not in picture[key] for key in ("svg", "text"))
    assert '<html lang="de"' in white.page(language="de-AT")["html"]


@pytest.mark.parametrize("language", ["fr", "", "../de", 7, ["de"]])
def test_an_unknown_language_is_refused_before_anything_is_played(language):
    white, _ = Caller().seats("hive")
    error = white.error("play", action="wS1", language=language)
    assert (error["code"], error["data"]["key"]) == (PARAMS, "protocol.no_language")
    assert ("en, de, es" in error["message"], white.view()["revision"]) == (True, 0)


def test_the_catalogue_is_in_the_first_known_language_that_a_reader_prefers():
    host = Caller()
    assert host.messages()["messages"] == dict(MESSAGES)
    assert host.messages(prefer=["tlh", "?"], match="m1", seat=0)["language"] == "en"
    assert host.messages(prefer=["de"], language="es")["language"] == "es"
    german = host.messages(prefer=["fr", "de-AT", "es"])
    assert (german["language"], german["languages"]["de"]) == ("de", "Deutsch")
    assert (german["catalogue"]["language"], german["messages"].keys()) == ("de", MESSAGES.keys())
    assert german["messages"]["protocol.no_match"] != MESSAGES["protocol.no_match"]

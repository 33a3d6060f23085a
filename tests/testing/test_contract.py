"""Whatever a match asks of a game, `verify` and `check_game` both find a game that fails at it."""

import pytest
from attrs import evolve, field, frozen

from fireflies import Codec, Event, GameOver, IllegalAction, NotationError, Result
from fireflies.testing import ConformanceError, check_game, verify
from tests.cli.sticks import Sticks
from tests.promises.release_1_0.program import Bare, Chatty, Coin
from tests.testing.games import (
    Action,
    Burn,
    Burnt,
    Guessed,
    LooseBurn,
    Peeked,
    Route,
    State,
    Step,
    View,
    Waited,
    burn,
)


def found(game, kind, complaint):
    """The fault that `verify` reports, once `check_game` has complained of the same."""
    with pytest.raises(ConformanceError, match=complaint):
        check_game(game, games=30)
    faults = [fault for fault in verify(game).faults if complaint in fault.message]
    assert {fault.kind for fault in faults} == {kind}
    return faults[0]


@pytest.mark.parametrize("game", [Burn(), Burn("luck"), LooseBurn(), Bare(), Coin()], ids=type)
def test_sound_games_pass(game):
    check_game(game, games=30)
    report = verify(game)
    assert (report.complete, report.faults) == (True, ())


@pytest.mark.parametrize("game", [Sticks(), Chatty("M")], ids=type)
def test_games_of_the_first_release_verify(game):
    assert verify(game, limit=100).faults == ()


def codec(name, shape, **conversions):
    changes = {name: Codec(name, shape, **conversions)}
    return {"json": property(lambda game: evolve(Burn().json, **changes))}


def when(step, member, wrong):
    """A member that gives something else at one step."""

    def method(game, state, *more):
        right = getattr(Burn, member)(game, state, *more)
        return wrong(right) if state.step is step else right

    return {member: method}


@frozen
class Misdeclared:
    reason: "Missing"  # noqa: F821


class Mute(Event):
    def sentence(self, names):
        return ""


def _events(*events):
    def change(played):
        return evolve(played, events=events, hops=(evolve(played.hops[0], events=events),))

    return when(Step.WAIT, "transition", change)


def _raising(error):
    def method(*_):
        raise error

    return method


def _parse_with_a_lookup(game, state, text):
    {"burn": 0, "wait": 1, "peek": 2, "guess": 3}[text.partition(" ")[0]]
    return Burn.parse(game, state, text)


def _accepting_a_late_wait(game, state, action):
    late = state.step is Step.GUESS and action.verb == "wait"
    return Burn.transition(game, state, Action("guess", "ace") if late else action)


@pytest.mark.parametrize(
    ("members", "kind", "complaint"),
    [
        (codec("event", Burnt | Waited | Guessed | GameOver), "json", "the event Peeked"),
        (codec("event", Burnt | Waited | Peeked | Guessed), "json", "the event GameOver"),
        (codec("action", State), "json", "the action Action"),
        (codec("action", Action, unpack=lambda _: Action("wait")), "json", "does not come back"),
        (codec("view", State), "json", "the view View"),
        (codec("state", State, pack=lambda s: evolve(s, peeked=False)), "json", "the state State"),
        (codec("route", State), "json", "the route Route"),
        (codec("options", Misdeclared), "json", "json.options has no schema"),
        (when(Step.GUESS, "view", lambda v: evolve(v, card=7)), "json", "the view View"),
        (when(Step.GUESS, "routes", lambda _: ["north"]), "interface", "lacks way, piece or cells"),
        (when(Step.GUESS, "parse", lambda a: evolve(a, card="ace")), "notation", "not read back"),
        (when(Step.GUESS, "format", lambda text: text[:5]), "notation", "not read back"),
        (when(Step.GUESS, "format", lambda _: None), "notation", "format gives None"),
        ({"parse": _raising(NotationError("no"))}, "notation", "does not read back"),
        ({"parse": _parse_with_a_lookup}, "notation", "gets no NotationError"),
        ({"transition": _accepting_a_late_wait}, "interface", "is accepted, but not listed"),
        ({"why_not": lambda *_: None}, "interface", "why_not and apply differ"),
        (
            when(Step.GUESS, "why_not", lambda _: IllegalAction("B9", "never")),
            "interface",
            "is listed as legal, but refused",
        ),
        (when(Step.WAIT, "apply", lambda s: evolve(s, card="ace")), "interface", "differs from"),
        (when(Step.WAIT, "events", lambda _: ()), "interface", "differs from"),
        (_events(Mute()), "interface", "has no sentence"),
        (when(Step.WAIT, "transition", lambda t: evolve(t, hops=())), "hop", "the last hop"),
        (when(Step.WAIT, "actor", lambda _: 2), "interface", "actor must be a seat"),
        (when(Step.OVER, "result", lambda _: Result((-1,), "")), "interface", "winners are seats"),
        (when(Step.OVER, "status", lambda _: None), "interface", "status must give text"),
        (when(Step.OVER, "key", str), "interface", "key must give a whole number"),
        (
            when(Step.GUESS, "view", lambda v: evolve(v, legal_actions=())),
            "interface",
            "a view must offer the legal actions",
        ),
        (
            when(Step.BURN, "chances", lambda chances: [(action, 1 / 3) for action, _ in chances]),
            "invariant",
            "a whole number above 0",
        ),
        ({"has_chance": False}, "interface", "does not set has_chance"),
        ({"rules_version": "1"}, "interface", "rules_version must be of the type int"),
        ({"turn_clause": None}, "interface", "turn_clause must be of the type str"),
        ({"seat_names": ("North", None)}, "interface", "seat_names must name each seat"),
        ({"options": {"reason": {1}}}, "log", "cannot take the options back"),
        ({"from_options": _raising(KeyError("reason"))}, "log", "cannot take the options back"),
        ({"from_options": lambda *_: Burn("other")}, "log", "a game with other options"),
        ({"view": lambda g, s, seat: Burn.view(g, s, seat)}, "error", "it raised TypeError"),
        ({"open_view": _raising(KeyError("all"))}, "error", "it raised KeyError"),
        ({"routes": _raising(KeyError("way"))}, "error", "it raised KeyError"),
        ({"shows_secret": _raising(KeyError("undo"))}, "error", "it raised KeyError"),
        ({"json": property(_raising(KeyError("codecs")))}, "error", "it raised KeyError"),
        (
            {"has_secrets": False, "private_to": lambda *_: None},
            "leak",
            "its events hide something",
        ),
    ],
)
def test_a_game_that_a_match_could_not_use_fails(members, kind, complaint):
    found(burn(**members), kind, complaint)


def test_a_fault_has_a_shortest_way():
    game = burn(**codec("event", Burnt | Waited | Guessed | GameOver))
    assert found(game, "json", "the event Peeked").way == ("burn ace", "peek")


def test_an_event_must_go_through_json_as_each_seat_sees_it(monkeypatch):
    monkeypatch.setattr(Guessed, "seen_by", lambda event, seat: Guessed(None))
    found(Burn(), "json", "the event Guessed")


def test_a_log_must_replay_from_the_options_in_its_header():
    class Forgetful(Burn):
        options = property(lambda _: {})

    check_game(Forgetful())
    found(Forgetful("luck"), "log", "the log of a match fails its audit")


# Leaks


def _telling_parse_error(game, state, text):
    try:
        return Burn.parse(game, state, text)
    except NotationError:
        raise NotationError(f"say guess {state.card}") from None


def _telling_parse_refusal(game, state, text):
    if state.step is Step.GUESS and text == f"burn {state.card}":
        raise IllegalAction("B3", "that card is burnt already")
    return Burn.parse(game, state, text)


def _telling_text(verb):
    def format(game, state, action):
        text = Burn.format(game, state, action)
        return f"{text} - {state.card}" if action.verb == verb else text

    def parse(game, state, text):
        return Burn.parse(game, state, text.partition(" - ")[0])

    return {"format": format, "parse": parse}


def _hinting_text(game, state, action):
    """Only the right guess is marked, which its events will tell anyway once it is played."""
    return Burn.format(game, state, action) + " !" * (action == Action("guess", state.card))


def _telling_routes(game, state, action):
    return [Route("wait", state.card, ())] if action.verb == "wait" else []


def _hinting_routes(game, state, action):
    return [Route("guess", "card", ())] if action == Action("guess", state.card) else []


def _card_shown_after_a_peek(game, state, seat, ending=None):
    view = Burn.view(game, state, seat, ending)
    return evolve(view, card=state.card) if state.peeked and seat == 1 else view


def _telling_undo(game, state, action):
    return Burn.shows_secret(game, state, action) or state.card == "ace"


@frozen
class ViewWithHint(View):
    hint: str = field(default="", eq=False)


def _view_with_a_hint(game, state, seat, ending=None):
    view = Burn.view(game, state, seat, ending)
    return ViewWithHint(view.step, view.card, view.result, view.legal_actions, state.card)


@pytest.mark.parametrize(
    ("members", "complaint"),
    [
        ({"parse": _telling_parse_error}, "what parse makes of a text leaks"),
        ({"parse": _telling_parse_refusal}, "what parse makes of a text leaks"),
        (_telling_text("wait"), "the text that format gives a legal action leaks"),
        ({"format": _hinting_text}, "the text that format gives a legal action leaks"),
        ({"routes": _telling_routes}, "the routes of a legal action leak"),
        ({"routes": _hinting_routes}, "the routes of a legal action leak"),
        ({"shows_secret": _telling_undo}, "whether an action shows_secret leaks"),
        ({"view": _view_with_a_hint, **codec("view", ViewWithHint)}, "a view leaks"),
    ],
)
def test_a_leak_is_found_whatever_it_goes_through(members, complaint):
    fault = found(burn(**members), "leak", f"{complaint} a secret of chance to seat")
    assert fault.way[0] != fault.twin[0]


@pytest.mark.parametrize(
    ("members", "complaint"),
    [
        (_telling_text("wait"), "the text that format gives an action leaks"),
        ({"routes": _telling_routes}, "the routes of an action leak"),
    ],
)
def test_so_is_one_in_what_the_owner_of_the_secret_plays(members, complaint):
    game = burn(
        **members, private_to=lambda game, state, action: 0 if action.verb == "burn" else None
    )
    fault = found(game, "leak", f"{complaint} a secret of seat 0 to seat 1")
    assert (fault.way, fault.twin) == (("burn ace", fault.way[1]), ("burn king", fault.twin[1]))


def test_a_secret_that_one_seat_was_shown_is_still_kept_from_the_others():
    [fault] = verify(burn(view=_card_shown_after_a_peek)).faults
    assert fault.message == "a view leaks a secret of chance to seat 1"
    assert (fault.way, fault.twin) == (("burn ace", "peek"), ("burn king", "peek"))

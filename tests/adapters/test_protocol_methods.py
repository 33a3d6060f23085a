"""What each method does, for a host."""

import json

import pytest

from fireflies import MESSAGES, Flashlights, Hive, Match
from fireflies.adapters.protocol import Dispatcher, context
from tests.adapters.calling import (
    LIMIT,
    NOT_FOUND,
    PARAMS,
    RECORD,
    REFUSED,
    Caller,
    Time,
    play_at_random,
    sentences,
)
from tests.support import install_example

OPENED = "Base;InProgress;White[3];wS1;bS1 wS1-;wQ -wS1;bQ bS1-"


@pytest.fixture
def host():
    return Caller()


@pytest.mark.parametrize("game", [Flashlights(3, track=2), Hive("MLP")], ids=lambda g: g.name)
def test_a_match_through_the_protocol_is_the_match_that_python_plays(host, game):
    seats, match = host.seats(game.name, options=game.options, seed=2**70), Match(game, 2**70)
    updates = play_at_random(seats, most=25)
    for update in updates:
        seat, since = match.actor, match.revision
        match.play(update["frames"][0]["action"])
        assert update["revision"] == match.revision
        assert [
            (f["n"], f["actor"], f["source"], f["trigger"], f["target"], f["sentences"])
            for f in update["frames"]
        ] == [
            (f.n, f.actor, f.source, f.trigger, f.target, list(f.sentences))
            for f in match.frames(seat, since)
        ]
    assert [
        json.loads(line) for line in host.log_of(seats[0])["text"].splitlines()
    ] == match.entries
    assert seats[seat].frames(since=since) == updates[-1]
    assert seats[seat].view() == updates[-1]["view"]


def test_only_the_last_frame_of_an_entry_offers_actions_and_only_to_who_is_due(host):
    seats = host.seats("flashlights", seed=1)
    play_at_random(seats, most=12)
    scenes = [(frame["last"], frame["view"]) for frame in seats[1].frames()["frames"]]
    assert {last for last, _ in scenes} == {True, False}
    for last, scene in scenes:
        assert bool(scene["actions"]) == (last and scene["actor"] == 1)


def test_a_refusal_has_its_clause_key_and_params_and_changes_nothing(host):
    white, black = host.seats(OPENED)
    before = white.view()
    error = white.error("play", action="wS1 bQ-")
    refusal = error["data"]
    assert (error["code"], refusal["clause"]) == (REFUSED, "H7")
    assert error["message"] == "wS1 is pinned: lifting it would split the hive"
    assert (
        host.messages()["messages"][refusal["key"]].format(**refusal["params"]) == error["message"]
    )
    assert (
        white.why_not(action={"type": "move", "piece": "wS1", "to": [3, 0]})["refusal"] == refusal
    )
    assert white.why_idle(piece="wS1")["refusal"] == refusal
    assert white.error("routes", action="wS1 bQ-")["data"] == refusal
    assert white.why_not(action="wQ \\wS1") == white.why_idle(piece="wQ") == {"refusal": None}
    assert black.error("play", action="bA1 bQ-")["data"]["clause"] == "H1"
    assert white.error("play", seat=None, action="wQ \\wS1")["code"] == REFUSED
    assert white.view() == before


def test_a_play_that_is_sent_twice_is_played_once(host):
    white, _ = host.seats("hive")
    white.play(action="wS1", expect=0)
    assert white.error("play", action="wS1", expect=0)["data"]["clause"] == "revision"
    assert white.view()["revision"] == 1


def test_routes_are_told_before_a_move_and_in_its_frames(host):
    white, _ = host.seats(f"{OPENED};wA1 -wQ;bA1 bQ-")
    [route] = white.routes(action="wA1 \\wS1")["routes"]
    assert (route["piece"], route["way"]["kind"]) == ("wA1", "move")
    assert route["cells"] == [[-2, 0], [-1, -1], [0, -1]]
    assert white.play(action="wA1 \\wS1")["frames"][0]["routes"] == [route]


def test_new_takes_a_type_a_game_string_or_a_position_line(host):
    game, state = Hive.from_game_string(OPENED)
    boards = [host.seats(text)[0].view()["board"] for text in (OPENED, game.position(state))]
    assert boards[0]["stacks"] == boards[1]["stacks"]
    assert [stack["pieces"] for stack in boards[0]["stacks"]] == [["wQ"], ["wS1"], ["bS1"], ["bQ"]]
    options = host.seats("Base+MF:written", options={"queen_first": True})[0].view()["options"]
    assert options == Hive("M", "written", queen_first=True).options


def test_the_names_say_how_many_play(host):
    view = host.seats("flashlights", players=["Ada", None, "Cleo"], options={"first": 2})[0].view()
    assert (view["names"], view["actor"]) == (["Ada", "Seat 1", "Cleo"], 2)
    assert [
        len(host.seats(*game, players=n)) for *game, n in (("flashlights", 5), ("hive", 2))
    ] == [5, 2]
    assert host.error("new", game="hive", players=3)["code"] == PARAMS


def test_games_tells_a_form_what_to_offer(host):
    games = {game["name"]: game for game in host.games()["games"]}
    hive, flashlights = games["hive"], games["flashlights"]
    assert (hive["seat_counts"], flashlights["seat_counts"]) == ([2], [2, 3, 4, 5, 6])
    assert (hive["has_secrets"], flashlights["has_secrets"]) == (False, True)
    assert hive["choices"]["firefly"][:3] == ["written", "diagram", "alternative"]
    for game in hive, flashlights:
        for bot in game["bots"]:
            assert host.new(game=game["name"], options=game["options"], bots=[bot, None])


def test_offers_stand_until_they_are_answered(host):
    white, black = host.seats("hive")
    assert white.view()["may_offer"] == ["draw"]
    assert white.play(action="wS1")["view"]["may_offer"] == ["draw", "undo"]
    white.offer(kind="undo")
    assert black.view()["offers"] == [{"kind": "undo", "seat": 0, "accepted": []}]
    assert black.accept()["view"]["board"]["stacks"] == []
    black.offer(kind="draw")
    assert white.decline()["view"]["offers"] == []
    white.offer(kind="draw")
    view = black.accept(kind="draw")["view"]
    assert (view["result"], view["may_offer"]) == ({"winners": [], "reason": "agreement"}, [])


def test_a_seated_bot_acts_when_asked_allows_a_take_back_and_declines_a_draw(host):
    white, _ = host.seats("hive", bots=[None, "random"], players=["Ada", "Bot"])
    assert white.advance()["frames"] == []
    white.play(action="wS1")
    assert [frame["actor"] for frame in white.advance()["frames"]] == [1]
    assert sentences(white.offer(kind="draw")) == ["Ada offers a draw.", "Bot declines the draw."]
    view = white.offer(kind="undo")["view"]
    assert (view["board"]["stacks"], view["actor"], view["bots"]) == ([], 0, [None, "random"])


def test_a_seed_makes_bots_repeatable(host):
    def log():
        first, _ = host.seats("flashlights", seed=5, bots=["best", "random"], options={"track": 1})
        while not first.advance(seat=None)["view"]["result"]:
            pass
        return host.log_of(first)

    assert log() == log()


def test_a_hint_is_legal_and_plays_nothing(host):
    white, black = host.seats(OPENED)
    assert white.hint(bot="search:depth=1")["action"] in white.view()["actions"]
    assert (black.error("hint")["code"], white.view()["revision"]) == (REFUSED, 0)


def test_the_clock_runs_for_who_is_due_until_it_is_called():
    now = Time()
    white, black = Caller(Dispatcher(now=now).handle).seats(
        "hive", clock={"seconds": 60, "increment": 2.5}
    )
    now.seconds += 10
    assert white.play(action="wS1")["frames"][-1]["clocks"] == [52.5, 60]
    now.seconds += 59
    clock = white.advance()["view"]["clock"]
    control = {"seconds": 60, "increment": 2.5, "per_move": False, "refunds": False}
    assert clock == {**control, "left": [52.5, 1], "running": 1, "deadline": 1_000_070}
    now.seconds += 1
    view = black.advance()["view"]
    assert view["result"] == {"winners": [0], "reason": "timeout"}
    assert view["clock"]["running"] is None


def test_a_log_and_its_secret_are_loaded_and_played_on(host):
    seats = host.seats("flashlights", options={"track": 1})
    seats[0].play(action="hide 1")
    log = host.log_of(seats[0])
    without = host.load(text=log["text"])["match"]
    assert seats[1].error("play", match=without, action="hide 0")["data"]["clause"] == "dice"
    copy = [seat.at(match=host.load(**log)["match"]) for seat in seats[:1]]
    copy.append(copy[0].at(seat=1))
    assert play_at_random(copy) == play_at_random(seats)
    ended = host.log_of(copy[0])
    [report] = host.audit(text=ended["text"])["reports"]
    assert (ended["secret"], report["verdict"], report["unchecked"]) == (None, "ok", [])
    assert host.error("load", text=log["text"].replace("hide 1", "hide 2"))["code"] == RECORD


def test_audit_and_replay_take_text_and_never_a_path(host, tmp_path):
    text = f"{OPENED}\n{OPENED};wS1 bQ-\n"
    reports = host.audit(text=text, name="two")["reports"]
    assert [(r["file"], r["verdict"]) for r in reports] == [("two", "ok"), ("two", "illegal")]
    assert "H7" in host.replay(text=text, index=1)["html"]
    assert host.error("replay", text=text, index=2)["code"] == PARAMS
    (path := tmp_path / "game.txt").write_text(OPENED)
    for wrong in str(path), "PK\x03\x04" + OPENED:
        assert host.audit(text=wrong, name=str(path))["reports"][0]["verdict"] == "unreadable"
        assert host.error("replay", text=wrong)["code"] == RECORD


def test_pictures_and_pages_keep_names_as_text(host):
    white, _ = host.seats(OPENED, players=["<b>Ada</b>", None])
    picture = white.picture(selected="wQ")
    assert 'data-action="wQ \\wS1"' in picture["svg"]
    assert "<b>Ada</b>" in picture["text"]
    assert "<b>" not in picture["svg"]
    assert "&lt;b&gt;Ada" in white.page()["html"]


def test_a_rematch_moves_everyone_one_seat_on(host):
    setup = {"players": ["Ada", "Ben", None], "bots": [None, None, "random"]}
    ada, ben, _ = host.seats("flashlights", clock={"seconds": 90}, **setup)
    assert ada.error("rematch")["code"] == REFUSED
    assert ben.resign()["view"]["result"] == {"winners": [0, 2], "reason": "resignation"}
    again = ada.rematch()
    assert ben.view()["rematch"]
    assert (again["seat"], ben.rematch()) == (1, {**again, "seat": 2})
    view = host.view(match=again["match"], seat=1)
    assert (view["names"], view["bots"]) == (["Seat 0", "Ada", "Ben"], ["random", None, None])
    assert view["clock"]["seconds"] == 90


def test_the_host_may_undo(host):
    first, _ = host.seats("flashlights", seed=1)
    first.play(action="hide 0")
    assert first.error("undo")["data"]["clause"] == "undo"
    assert "hide 0" in first.undo(force=True)["view"]["actions"]


def test_closing_a_match_makes_room_and_its_name_is_not_used_again(host, monkeypatch):
    monkeypatch.setattr(context, "MAX_MATCHES", 1)
    match = host.new(game="hive")["match"]
    assert host.error("new", game="hive")["code"] == LIMIT
    assert host.close(match=match) == {}
    assert host.new(game="hive")["match"] != match
    error = host.error("view", match=match, seat=0)
    assert (error["code"], error["data"]["key"] in MESSAGES) == (NOT_FOUND, True)


def test_an_installed_game_is_played_with_a_plain_board(host, tmp_path, monkeypatch):
    install_example("third_game", tmp_path, monkeypatch)
    keeper, other = seats = host.seats("jar", seed=1, options={"goal": 4})
    own, others = keeper.view(), other.view()
    assert (own["title"], own["step"]) == ("Moth Jar", "turn.boast")
    assert (own["actions"], others["actions"]) == (["boast 1", "boast 2", "boast 3"], [])
    assert own["board"]["data"]["moths"] in (1, 2, 3)
    assert (others["board"]["data"]["moths"], "? inside" in others["board"]["text"]) == (None, True)
    assert keeper.hint()["action"] in own["actions"]
    assert keeper.routes(action="boast 1") == {"routes": []}
    assert keeper.error("why_idle", piece="moth")["code"] == PARAMS
    assert "? inside" in other.picture()["svg"]
    assert play_at_random(seats)[-1]["view"]["result"]["reason"] == "goal"
    assert keeper.frames()["frames"][0]["view"]["actions"] == own["actions"]
    assert host.audit(text=host.log_of(keeper)["text"])["reports"][0]["verdict"] == "ok"

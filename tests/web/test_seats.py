"""A link is one seat: what it may ask, and what it is sent."""

import json
import re

import pytest
from starlette.websockets import WebSocketDisconnect

from fireflies import Match
from fireflies.bots import Analysis
from fireflies.flashlights import Draw, Lay
from fireflies.log import Dice
from fireflies.web import push
from tests.adapters.calling import (
    FORBIDDEN,
    LIMIT,
    NOT_FOUND,
    PARAMS,
    REFUSED,
    Time,
    play_at_random,
    sentences,
)
from tests.formats.links import packed
from tests.support import install_example
from tests.web.serving import JSON, caller, serving, sit, until, watching

# White's Ant then closes the last gap round the black Queen.
NEARLY_WON = {"bQ": [0, 0], "wQ": [1, 0], "wS1": [-1, 0], "wS2": [0, 1], "wG1": [-1, 1]}
NEARLY_WON |= {"wG2": [1, -1], "wA1": [2, -1]}


@pytest.mark.parametrize("watcher", [0, pytest.param(2, marks=pytest.mark.slow)], ids=str)
def test_all_that_is_received_is_the_same_until_a_secret_is_shown(tmp_path, monkeypatch, watcher):
    def received(tile, slot):
        def draw(self, nonces, n, chances):
            """Draws 8 to 14 are seat 1's tiles. All other chance is the same in both matches."""
            outcomes = [outcome for outcome, _ in chances]
            rigged = [o for o in outcomes if 8 <= n <= 14 and o in (Draw(tile), Lay(tile))]
            return (rigged or outcomes)[0]

        monkeypatch.setattr(Dice, "draw", draw)
        with serving(tmp_path, now=Time()) as client:
            seats = sit(client, "flashlights", clock={"seconds": 60})
            me, heard = seats[watcher], []
            script = [(0, "hide 0"), (1, f"hide {slot}")]
            script += [(0, "aim 1 at 1"), (0, "shine"), (0, "reveal 1")]
            with watching(client, me, "?since=0") as next_update:
                first = next_update()
                for seat, action in script:
                    answer = seats[seat].play(action=action)
                    told = [first, next_update(), answer if seat == watcher else None]
                    told += [me.text(m) for m in ("view", "frames", "picture", "log", "rematch")]
                    told += [me.text("offer", kind="undo"), me.text("view", seat=1)]
                    for wrong in "reveal 9", "lay bat", "hide 7":
                        told += [me.text(m, action=wrong) for m in ("play", "why_not", "routes")]
                    got = [client.get(me.path + path) for path in ("", "/board", "/replay", "/log")]
                    got.append(client.post(f"{me.path}/poll", json={"since": 0}))
                    heard.append([*told, *((a.status_code, a.headers.raw, a.text) for a in got)])
                    if me.view()["offers"]:  # which would otherwise be pushed as the next play
                        seats[1].decline()
                        until(next_update, lambda view: not view["offers"])
            # These are made from each match's own random secret, so they differ whatever is hidden.
            keyed = "|".join([me.view()["commitment"], *me.receipts()["receipts"].values()])
            heard = [[re.sub(keyed, "keyed", repr(each)) for each in told] for told in heard]
            return heard, seats[1].view()["board"]["players"][1]["woods"]

    (one, own), (other, other_own) = received("bat", 3), received("raccoon", 0)
    assert ("bat" in own, "bat" in other_own) == (True, False)
    assert one[:-1] == other[:-1]
    assert one[-1][1] != other[-1][1]


def test_a_link_can_name_no_other_seat_or_match(client):
    first, _, spectator = sit(client, "flashlights")
    elsewhere = caller(client).new(game="flashlights")["match"]
    assert first.view(seat=0)["seat"] == 0
    for params in {"seat": 1}, {"seat": None}, {"seat": "all"}, {"match": elsewhere}:
        assert first.error("view", **params)["code"] == FORBIDDEN
    by_position = {"jsonrpc": "2.0", "id": 1, "method": "view", "params": [first.path[7:23], 1]}
    assert json.loads(first.handle(json.dumps(by_position)))["error"]["code"] == FORBIDDEN
    assert spectator.error("view", seat=0)["code"] == FORBIDDEN
    assert caller(client).error("view", match=elsewhere, seat=0)["code"] == FORBIDDEN


def test_a_spectator_only_watches(client):
    *_, spectator = sit(client)
    for method in "resign", "accept", "decline", "hint":
        assert spectator.error(method)["code"] == FORBIDDEN
    assert spectator.error("play", action="wS1")["code"] == FORBIDDEN
    assert spectator.error("offer", kind="draw")["code"] == FORBIDDEN
    assert (spectator.view()["actions"], spectator.view()["revision"]) == ([], 0)


def test_nobody_gives_a_seed_loads_a_match_or_names_their_own_bot(client, tmp_path):
    white, *_ = sit(client)
    for each in white, caller(client):
        assert each.error("new", game="flashlights", seed=0)["code"] == FORBIDDEN
        for method in "load", "undo", "close", "advance":
            assert each.error(method)["code"] == FORBIDDEN
        for bot in "search:depth=64", "uhp:engine", "os:system":
            assert each.error("new", game="hive", bots=[None, bot])["data"]["key"] == "web.no_bot"
        assert each.error("new", game="hive", players=["x" * 41, None])["code"] == PARAMS
    assert white.error("hint", bot="search:depth=64")["data"]["key"] == "web.no_bot"
    assert len(list(tmp_path.iterdir())) == 1


def test_the_log_is_given_once_the_match_has_ended_and_then_nothing_is_undone(client):
    stacks = [{"cell": cell, "pieces": [piece]} for piece, cell in NEARLY_WON.items()]
    white, black, spectator = sit(client, options={"setup": {"stacks": stacks}})
    assert white.error("log")["code"] == FORBIDDEN
    assert client.get(f"{white.path}/log").status_code == 403
    black.offer(kind="draw")
    assert white.play(action="wA1 \\bQ")["view"]["result"]["winners"] == [0]
    saved = client.get(f"{spectator.path}/log")
    assert re.fullmatch(
        r'attachment; filename="hive-\w+\.jsonl"', saved.headers["content-disposition"]
    )
    assert caller(client).audit(text=saved.text)["reports"][0]["verdict"] == "ok"
    assert white.error("offer", kind="undo")["code"] == white.error("accept")["code"] == REFUSED
    assert white.log() == {"text": saved.text, "secret": None}


def test_the_routes_take_a_whole_number_that_is_written_with_a_point(client):
    table = {"game": "flashlights", "options": {"track": 2.0}, "players": [{}, {}]}
    seat = caller(client, client.post("/tables", json=table).json()[0]["path"])
    view = seat.view(seat=0.0)
    assert (view["seat"], view["options"]["track"]) == (0, 2)
    play = {"action": "hide 0", "expect": float(view["revision"])}
    assert client.post(f"{seat.path}/play", json=play).status_code == 200
    items = client.post(f"{seat.path}/poll", json={"since": play["expect"]}).json()
    assert items[0]["action"] == "hide 0"
    for since in 0.5, True, "0":
        assert client.post(f"{seat.path}/poll", json={"since": since}).status_code == 422
    nested = f'{{"since": {"[" * 700}{"]" * 700}}}'
    assert client.post(f"{seat.path}/poll", content=nested, headers=JSON).status_code == 422


def test_a_wrong_link_opens_nothing(client):
    [one, *_], [other, *_] = sit(client), sit(client)
    for path in one.path[:-32] + other.path[-32:], one.path[:-1], f"/seats/{'0' * 16}-{'0' * 32}":
        assert caller(client, path).error("view")["code"] == NOT_FOUND
        assert client.get(f"{path}/events").status_code == 404
        with (
            pytest.raises(WebSocketDisconnect) as closed,
            watching(client, caller(client, path)) as it,
        ):
            it()
        assert closed.value.code == 4404


def test_a_notification_gets_no_content_and_a_batch_a_list(client):
    white, *_ = sit(client)
    play = {"jsonrpc": "2.0", "method": "play", "params": {"action": "wS1"}}
    assert client.post(f"{white.path}/rpc", json=play).status_code == 204
    batch = [{"jsonrpc": "2.0", "method": "view", "id": 1}, {**play, "id": 2}]
    view, again = client.post(f"{white.path}/rpc", json=batch).json()
    assert (view["result"]["revision"], again["error"]["code"]) == (1, REFUSED)
    assert client.post("/rpc", content="{", headers=JSON).json()["error"]["code"] == -32700


def test_frames_are_pushed_and_a_screen_that_comes_back_misses_none(client):
    *seats, spectator = sit(client, "flashlights")
    with watching(client, spectator) as next_update:
        start = next_update()
        assert (start["frames"], start["view"]) == ([], spectator.view())
        seats[0].play(action="hide 1")
        seen = next_update()
    play_at_random(seats, most=3)
    with watching(client, spectator, f"?since={seen['revision']}") as next_update:
        missed = next_update()
    assert seen["frames"] + missed["frames"] == spectator.frames(since=start["revision"])["frames"]


def test_a_quiet_connection_is_pinged(client, monkeypatch):
    monkeypatch.setattr(push, "PING_SECONDS", 0.01)
    with client.websocket_connect(f"{sit(client)[0].path}/events") as socket:
        assert [socket.receive_json()["method"] for _ in range(3)] == ["update", "ping", "ping"]


def test_bots_play_by_themselves(client):
    [spectator] = sit(client, "flashlights", bots=["best", "random"], options={"track": 1})
    with watching(client, spectator) as next_update:
        assert until(next_update, lambda view: view["result"])["view"]["bots"] == ["best", "random"]


def test_an_installed_game_is_served(client, tmp_path, monkeypatch):
    install_example("third_game", tmp_path, monkeypatch)
    keeper, _ = sit(client, "jar", bots=[None, "best"], options={"goal": 1})
    keeper.play(action="boast 1")
    with watching(client, keeper) as next_update:
        assert until(next_update, lambda view: view["result"])["view"]["title"] == "Moth Jar"
    assert "Score: " in client.get(f"{keeper.path}/board").json()["svg"]


def test_a_clock_runs_out_with_nobody_asking(tmp_path):
    now = Time()
    with serving(tmp_path, now=now) as client:
        _, black, _ = sit(client, clock={"seconds": 0.05})
        with watching(client, black) as next_update:
            assert next_update()["view"]["result"] is None
            now.seconds += 1
            assert sentences(next_update()) == ["Black wins (timeout)."]


def test_a_clock_runs_while_the_server_does_not(tmp_path):
    now = Time()
    with serving(tmp_path, now=now) as client:
        white, *_ = sit(client, clock={"seconds": 60})
    now.seconds += 61
    with serving(tmp_path, now=now) as client:
        assert caller(client, white.path).view()["result"]["reason"] == "timeout"


def test_a_rematch_gives_each_player_only_their_own_new_link(tmp_path):
    with serving(tmp_path) as client:
        ada, ben, spectator = sit(client, players=["Ada", "Ben"])
        ada.resign()
        assert spectator.error("rematch")["code"] == FORBIDDEN
        with watching(client, ben) as next_update:
            assert not next_update()["view"]["rematch"]
            ada.rematch()
            assert next_update()["view"]["rematch"]
    with serving(tmp_path) as client:
        paths = [seat.path for seat in (ada, ben, spectator)]
        for names, seats in (["Ben", "Ada"], [1, 0, None]), (["Ada", "Ben"], [0, 1, None]):
            paths = [caller(client, path).rematch()["path"] for path in paths]
            views = [caller(client, path).view() for path in paths]
            assert ([view["seat"] for view in views], views[0]["names"]) == (seats, names)
            caller(client, paths[0]).resign()
    logs = list(tmp_path.iterdir())
    assert [Match.load(log).result.reason for log in logs] == ["resignation"] * 3
    assert not any(path[-32:] in log.read_text("utf-8") for path in paths for log in logs)


def test_an_analysis_is_of_the_links_match_or_of_a_position(client):
    white, black, _ = sit(client)
    white.play(action="wS1")
    for asker, params in (
        (black, {}),
        (caller(client), {"position": "Base;InProgress;Black[1];wS1"}),
    ):
        assert asker.analyse(**params, nodes=5)["line"][0].startswith("b")
    assert black.analyse(position="Base", nodes=5)["line"][0].startswith("w")
    elsewhere = caller(client).new(game="hive")["match"]
    for asker in black, caller(client):
        assert asker.error("analyse", match=elsewhere)["code"] == FORBIDDEN


def test_an_analysis_has_two_seconds_at_most_and_counts_as_costly(tmp_path, monkeypatch):
    given = []

    def analyse(game, state, *, nodes, depth, seconds, moves):
        given.append((nodes, depth, seconds))
        return Analysis(0.5, (), None, ())

    monkeypatch.setattr("fireflies.bots.analyse", analyse)
    with serving(tmp_path, limits={"costly_burst": 15, "costly_rate": 0.001}) as client:
        for limits in {}, {"depth": 64, "seconds": 3600}, {"seconds": 0.5}:
            caller(client).analyse(position="Base", **limits)
        assert caller(client).error("analyse", position="Base")["code"] == LIMIT
    assert given == [(20_000, None, 2), (None, 64, 2), (None, None, 0.5)]


def test_nobody_plays_as_chance_so_the_scoresheet_is_not_offered(client, tmp_path):
    lobby, game = caller(client), "flashlights-scoresheet"
    assert [each["name"] for each in lobby.games()["games"]] == ["flashlights", "hive"]
    assert lobby.error("new", game=game)["code"] == FORBIDDEN
    assert "real table" in client.post("/tables", json={"game": game, "players": [{}, {}]}).text
    assert list(tmp_path.iterdir()) == []
    first, _, spectator = sit(client, "flashlights")
    for asker in first, spectator:
        for method in "play", "why_not":
            assert asker.error(method, seat="chance", action="roll 1")["code"] == FORBIDDEN
    assert spectator.error("why_not", action="hide 0")["code"] == FORBIDDEN


def test_a_stream_that_asks_is_told_who_is_connected(client):
    white, black, spectator = sit(client)
    with watching(client, white, "?presence=1") as told, watching(client, spectator) as untold:
        assert (told()["view"]["connected"], untold()["view"]["connected"]) == ([0], [0])
        with watching(client, black) as other:
            assert (other()["view"]["connected"], told()["view"]["connected"]) == ([0, 1], [0, 1])
        assert told()["view"]["connected"] == [0]
        white.play(action="wS1")
        assert untold()["revision"] == 1


def test_updates_pages_and_refusals_come_in_the_language_asked_for(client):
    white, *_ = sit(client)
    with watching(client, white, "?lang=de-AT") as next_update:
        assert next_update()["view"]["names"] == ["Weiß", "Schwarz"]
    with watching(client, white, "?lang=xx") as it, pytest.raises(WebSocketDisconnect) as closed:
        it()
    assert (closed.value.code, closed.value.reason) == (4422, "protocol.no_language")
    browser = {"Accept-Language": "xx, es-MX;q=0.9, de;q=0.8"}
    for query, language in ("", "es"), ("?lang=de", "de"):
        page = client.get(f"{white.path}/replay{query}", headers=browser)
        assert f'<html lang="{language}"' in page.text
    english, german = (client.get(f"{white.path}/log?lang={each}").json() for each in ("en", "de"))
    assert english != german


def test_the_replay_shows_everything_only_once_the_match_has_ended(client):
    first, _, spectator = sit(client, "flashlights")
    assert client.get(f"{spectator.path}/replay?all=1").status_code == 403
    first.resign()
    own, whole = (
        {client.get(f"{seat.path}/replay{query}").text for seat in (first, spectator)}
        for query in ("", "?all=1")
    )
    assert (len(own), len(whole), own & whole) == (2, 1, set())


def test_a_shared_replay_needs_no_link(client):
    game = packed(players=["Ada", "Ben"], actions=["wS1"])
    assert re.search("<title>Ada.*Ben", client.get("/replay", params={"game": game}).text)
    assert client.get("/replay", params={"game": game[:9]}).status_code == 422


def test_a_browser_gets_a_refused_replay_as_a_page_in_which_the_link_stays_text(client):
    browser, game = {"accept": "text/html,*/*"}, packed(actions=["<script>"])
    page = client.get("/replay", params={"game": game}, headers=browser)
    assert (page.status_code, page.headers["content-type"]) == (422, "text/html; charset=utf-8")
    assert "&lt;script&gt;" in page.text
    assert "<script>" not in page.text
    assert "<script>" in client.get("/replay", params={"game": game}).json()["detail"]
    seat = sit(client, "flashlights")[0]
    page = client.get(f"{seat.path}/replay?all=1", headers=browser)
    assert (page.status_code, 'href="../../"' in page.text) == (403, True)

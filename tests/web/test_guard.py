"""Other sites' pages, and the limits on size and rate."""

import asyncio
import json

import httpx
import pytest
from fastapi import FastAPI
from fastapi.testclient import TestClient
from starlette.websockets import WebSocketDisconnect

from fireflies import InvalidValue
from fireflies.web import Limits, create_app
from fireflies.web.limits import RateLimiter
from tests.adapters.calling import LIMIT, REQUEST, Time, play_at_random
from tests.web.serving import JSON, caller, serving, sit, watching

RESIGN = {"jsonrpc": "2.0", "id": 1, "method": "resign"}
VIEW = {**RESIGN, "method": "view"}
FRIEND = "https://friend.example"


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://other.example"},
        {"Origin": "null"},
        {"Origin": "http://testserver:81"},
        {"Origin": f"{FRIEND}.other.example"},
        {"Host": "other.example", "Origin": "http://other.example"},
        {"Host": "127.0.0.1.other.example"},
        {"Host": "localhost@other.example"},
    ],
    ids=str,
)
def test_another_sites_page_can_neither_act_nor_watch(tmp_path, headers):
    with serving(tmp_path, allow_origins=[FRIEND]) as client:
        white, *_ = sit(client)
        for method, path in [
            *(("POST", white.path + end) for end in ("/rpc", "/resign")),
            *(("GET", white.path + end) for end in ("/board", "/events")),
            ("OPTIONS", f"{white.path}/rpc"),
            ("POST", "/rpc"),
            ("POST", "/tables"),
        ]:
            answer = client.request(method, path, json=RESIGN, headers=headers)
            assert answer.status_code == 403
            assert "access-control-allow-origin" not in answer.headers
        with pytest.raises(WebSocketDisconnect):
            client.websocket_connect(f"{white.path}/events", headers=dict(headers)).__enter__()
        assert white.view()["result"] is None


def test_a_form_cannot_call(client):
    white, *_ = sit(client)
    plain = {"Content-Type": "text/plain"}
    assert client.post(f"{white.path}/rpc", json=RESIGN, headers=plain).status_code == 415
    assert white.view()["result"] is None


@pytest.mark.parametrize(
    "host", ["localhost:8000", "192.168.1.20:8000", "[::1]:8000", "Den.local", "games.example"]
)
def test_addresses_local_names_and_allowed_names_are_served(tmp_path, host):
    with serving(tmp_path, allow_hosts=["Games.example:443"]) as client:
        headers = {"Host": host, "Origin": f"http://{host.lower()}"}
        assert (
            "result" in client.post(f"{sit(client)[0].path}/rpc", json=VIEW, headers=headers).json()
        )


def test_an_allowed_page_can_embed_the_screen(tmp_path):
    with serving(tmp_path, allow_origins=["https://Friend.example:443/"]) as client:
        white, *_ = sit(client)
        page = {"Origin": FRIEND}
        asked = client.options(f"{white.path}/rpc", headers=page)
        assert "Content-Type" in asked.headers["access-control-allow-headers"]
        for answer in asked, client.post(f"{white.path}/rpc", json=VIEW, headers=page):
            assert (answer.is_success, answer.headers["access-control-allow-origin"]) == (
                True,
                FRIEND,
            )
        with client.websocket_connect(f"{white.path}/events", headers=page) as socket:
            assert socket.receive_json()["method"] == "update"
        headers = client.get(white.path).headers
        assert f"frame-ancestors 'self' {FRIEND}" in headers["content-security-policy"]
        assert (headers["cache-control"], headers["referrer-policy"]) == ("no-store", "same-origin")


def test_any_page_may_load_the_scripts_but_nothing_beside_them(client):
    for path in "/static/web/static/table.js", "/static/render/screen/stage.js", "/protocol.d.ts":
        answer = client.get(path, headers={"Origin": "https://other.example"})
        assert (answer.status_code, answer.headers["access-control-allow-origin"]) == (200, "*")
    for path in "/static/%2e%2e/app.py", "/static/render/screen/%2e%2e/scene.py", "/static/%00":
        assert client.get(path).status_code == 404


def test_a_large_request_is_refused_whether_or_not_it_says_so(tmp_path):
    with serving(tmp_path, limits={"request_bytes": 200, "batch_calls": 2}) as client:
        for content in b" " * 201, iter([b" " * 150] * 2):
            answer = client.post("/rpc", content=content, headers=JSON)
            assert (answer.status_code, answer.json()["error"]["code"]) == (413, LIMIT)
        assert "200 bytes" in client.post("/tables", content=" " * 201).json()["detail"]
        assert client.post("/rpc", json=[1, 2, 3]).json()["error"]["code"] == REQUEST
        assert sit(client)


def test_a_body_that_never_ends_is_given_up(tmp_path):
    async def endless():
        yield b"{"
        await asyncio.Event().wait()

    async def send():
        app = create_app(tmp_path, limits=Limits(request_seconds=0.01))
        async with httpx.AsyncClient(transport=httpx.ASGITransport(app)) as client:
            return await client.post("http://localhost/rpc", content=endless(), headers=JSON)

    assert asyncio.run(send()).status_code == 408


def test_one_seats_haste_slows_no_other(tmp_path):
    with serving(tmp_path, limits={"rate": 1e-6, "burst": 4}) as client:
        white, black, _ = sit(client)
        black.view()  # which opens the table, so that its links are known
        answers = [client.post(f"{white.path}/rpc", json=VIEW) for _ in range(5)]
        assert [answer.status_code for answer in answers] == [200] * 4 + [429]
        assert answers[-1].headers["retry-after"]
        batch = client.post(f"{black.path}/rpc", json=[VIEW] * 5).json()
        assert ["result" in response for response in batch] == [True] * 4 + [False]
        guesses = [client.get(f"{white.path[:-32]}{n:032}/board").status_code for n in range(3)]
        assert guesses == [404, 404, 429]


def test_costly_work_has_its_own_limit(tmp_path):
    with serving(tmp_path, limits={"costly_rate": 1e-6, "costly_burst": 7}) as client:
        white, *_ = sit(client)
        assert white.hint(bot="random")
        assert white.error("page")["code"] == LIMIT
        assert client.get(f"{white.path}/replay").status_code == 429
        assert white.error("play", action=" " * 40_000)["code"] == LIMIT
        table = {"game": "hive", "players": [{}, {}]}
        assert [client.post("/tables", json=table).status_code for _ in range(2)] == [200, 429]
        assert white.play(action="wS1")


def test_a_long_stretch_of_frames_counts_as_several_requests(tmp_path):
    with serving(tmp_path, limits={"rate": 1e-6, "burst": 8}) as client:
        *seats, spectator = sit(client, "flashlights", options={"die": [3]})
        revision = play_at_random(seats, most=2)[-1]["revision"]
        assert 20 <= revision < 40
        answers = [json.loads(spectator.text("frames")) for _ in range(5)]
        assert ["result" in answer for answer in answers] == [True] * 4 + [False]


def test_a_socket_to_anything_but_a_seat_is_closed(client):
    with pytest.raises(WebSocketDisconnect), client.websocket_connect("/static/icon.svg"):
        pass


def test_an_allowance_forgets_only_clients_that_have_rested():
    now = Time()
    limiter = RateLimiter(1, 10, now)
    limiter.spend("ada", 1), limiter.spend("ben", 10)
    now.seconds += 2
    limiter.spend("cleo")
    assert list(limiter._buckets) == ["ben", "cleo"]


def test_an_allowance_fills_at_its_rate_up_to_its_burst():
    now = Time()
    limiter = RateLimiter(2, 3, now)
    for wait, allowed in (0, 3), (1, 2), (100, 3):
        now.seconds += wait
        limiter.spend("ada", allowed)
        with pytest.raises(Exception, match="too many requests"):
            limiter.spend("ada")


def test_connections_are_limited_and_counted_off(tmp_path):
    def refused(seat):
        with pytest.raises(WebSocketDisconnect) as closed, watching(client, seat) as next_update:
            next_update()
        return closed.value.code

    with serving(tmp_path, limits={"connections": 2, "link_connections": 1}) as client:
        white, black, spectator = sit(client)
        for _ in range(2):
            with watching(client, white) as one:
                assert (one()["revision"], refused(white)) == (0, 4429)
                with watching(client, black) as other:
                    assert (other()["revision"], refused(spectator)) == (0, 4429)


@pytest.mark.parametrize(
    "make",
    [
        lambda logs: create_app(logs, allow_origins=["*"]),
        lambda logs: create_app(logs, allow_origins=["https://a.example/page"]),
        lambda logs: create_app(logs, allow_hosts=["https://a.example"]),
        lambda logs: create_app(logs, pace=-1),
        lambda _: Limits(rate=0),
        lambda _: Limits(burst=1.5),
    ],
)
def test_a_wrong_setting_is_refused_before_anything_is_made(tmp_path, make):
    with pytest.raises(InvalidValue):
        make(tmp_path / "logs")
    assert not any(tmp_path.iterdir())


def test_the_protocol_can_be_mounted_in_another_app(tmp_path):
    site = FastAPI()
    site.mount("/games", create_app(tmp_path))
    client = TestClient(site)
    path = caller(client, "/games").new(game="hive")["links"][0]["path"]
    assert caller(client, f"/games{path}").play(action="wS1")["revision"] == 1


def test_a_socket_past_the_rate_is_told_so_by_its_close_code(tmp_path):
    with serving(tmp_path, limits={"rate": 1e-6, "burst": 2}) as client:
        white, *_ = sit(client)
        white.view(), white.view(), white.view()
        with watching(client, white) as next_update, pytest.raises(WebSocketDisconnect) as closed:
            next_update()
        assert (closed.value.code, closed.value.reason) == (4429, "web.rate")


def test_a_request_is_told_truly_how_long_to_wait(tmp_path):
    with serving(tmp_path, limits={"costly_rate": 0.001, "costly_burst": 6}) as client:
        white, *_ = sit(client)
        assert client.get(f"{white.path}/replay").status_code == 200
        assert 4900 < int(client.get(f"{white.path}/replay").headers["retry-after"]) <= 5000


def test_a_request_that_can_never_pass_is_not_told_to_wait(tmp_path):
    def key(response):
        return response.get("error", {}).get("data", {}).get("key")

    with serving(tmp_path, limits={"costly_rate": 1e9, "costly_burst": 6, "burst": 9}) as client:
        lobby = caller(client)
        answer = client.post("/rpc", content=" " * 7 * 2**14, headers=JSON)
        assert (answer.status_code, "retry-after" in answer.headers) == (413, False)
        assert key(answer.json()) == "web.too_costly"
        assert lobby.audit(text="Base" + " " * 2**14)
        assert key({"error": lobby.error("audit", text="Base" + " " * 2**15)}) == "web.too_costly"
        batch = client.post(f"{sit(client)[0].path}/rpc", json=[VIEW] * 10).json()
        assert list(map(key, batch)) == [None] * 9 + ["web.too_costly"]

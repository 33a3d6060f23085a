import ast
import importlib
import random
from pathlib import Path

import pytest
from fastapi.testclient import TestClient

import examples.web
from examples.web.app import create_app
from fireflies import Match
from fireflies.flashlights import Draw, Lay
from fireflies.log import Dice
from tests.render.helpers import SCRIPT, values, words


@pytest.fixture
def client(tmp_path):
    with TestClient(create_app(tmp_path)) as client:
        yield client


def sit(client, game="hive", players=({}, {}), **options):
    """The paths of a new table's seats, the spectators' last."""
    answer = client.post("/tables", json={"game": game, "options": options, "players": players})
    assert answer.status_code == 200, answer.text
    return [link["path"] for link in answer.json()]


def play(client, seat, action, expect=None):
    if expect is None:
        expect = client.get(f"{seat}/board").json()["revision"]
    return client.post(f"{seat}/play", json={"action": action, "expect": expect})


def offered(client, seat):
    return sorted(values(client.get(f"{seat}/board").json()["svg"], "data-action"))


def test_a_seat_receives_nothing_that_depends_on_anothers_hidden_tiles(client, monkeypatch):
    def heard_by_seat_0(tile, slot):
        def draw(self, nonces, n, chances):
            """Entries 8 to 14 are seat 1's tiles. All other chance is the same in both matches."""
            outcomes = [outcome for outcome, _ in chances]
            rigged = [o for o in outcomes if 8 <= n <= 14 and o in (Draw(tile), Lay(tile))]
            return (rigged or outcomes)[0]

        monkeypatch.setattr(Dice, "draw", draw)
        me, other, _ = sit(client, "flashlights")
        script = [(me, "hide 0"), (other, f"hide {slot}")]
        script += [(me, "aim 1 at 1"), (me, "shine"), (me, "reveal 1")]
        heard = []
        for seat, action in script:
            answer = play(client, seat, action)
            assert answer.status_code == 200, answer.text
            answers = [answer] if seat == me else []
            answers += [client.get(me + path) for path in ("", "/board", "/replay")]
            answers += [client.post(f"{me}/poll", json={"since": 0})]
            answers += [play(client, me, wrong) for wrong in ("reveal 9", "lay bat", "hide 7")]
            heard.append([(a.status_code, a.headers.raw, a.content) for a in answers])
        return heard, client.get(f"{other}/board").text

    (one, own), (other, other_own) = heard_by_seat_0("bat", 3), heard_by_seat_0("raccoon", 0)
    assert ("bat," in own, "bat," in other_own) == (True, False)
    assert one[:-1] == other[:-1]
    assert one[-1] != other[-1]


def test_a_match_goes_on_after_a_restart(tmp_path):
    with TestClient(create_app(tmp_path)) as client:
        seats = sit(client, "flashlights", track=2)[:2]
        play(client, seats[0], "hide 2")
        before = [client.get(f"{seat}/board").json() for seat in seats]
    with TestClient(create_app(tmp_path)) as client:
        assert [client.get(f"{seat}/board").json() for seat in seats] == before
        choose = random.Random(1).choice
        while due := [(seat, actions) for seat in seats if (actions := offered(client, seat))]:
            [(seat, actions)] = due
            assert play(client, seat, choose(actions)).status_code == 200
    [log] = tmp_path.iterdir()
    assert Match.load(log).result
    assert not any(seat[-32:] in log.read_text(encoding="utf-8") for seat in seats)


def test_a_play_that_is_stale_out_of_turn_or_illegal_changes_nothing(client):
    white, black, spectator = sit(client)
    assert play(client, white, "wS1", 0).status_code == 200
    before = client.get(f"{black}/board").json()
    for seat, action, expect, status, why in [
        (white, "wS1", 0, 409, "revision"),
        (black, "bS1 wS1-", 0, 409, "revision"),
        (white, "bS1 wS1-", 1, 409, "Black's turn"),
        (spectator, "bS1 wS1-", 1, 403, "spectator"),
        (black, "bQ wS1-", 1, 409, "H4"),
        (black, "nonsense", 1, 422, "nonsense"),
    ]:
        answer = play(client, seat, action, expect)
        assert (answer.status_code, why in answer.json()["detail"]) == (status, True)
    assert client.post(f"{spectator}/resign").status_code == 403
    assert client.get(f"{black}/board").json() == before


def test_a_link_opens_its_own_table_only(client):
    [one, *_], [other, *_] = sit(client), sit(client)
    for link in one[:-32] + other[-32:], one[:-1], "/seats/x", f"/seats/{'0' * 16}-{'0' * 32}":
        assert client.get(f"{link}/board").status_code == 404


def test_a_poll_gives_the_feed_from_an_entry_on(client):
    white, black, _ = sit(client, players=[{"name": SCRIPT}, {"name": "Ben"}])
    play(client, white, "wS1")
    client.post(f"{black}/resign")
    feed = client.post(f"{white}/poll", json={"since": 1}).json()
    assert [(i["n"], i["sentences"]) for i in feed] == [(2, [f"{SCRIPT} wins (resignation)."])]
    board = client.get(f"{white}/board").json()
    assert board["over"]
    assert f"{SCRIPT} (White)" in words(board["svg"])


def test_bots_play_a_whole_game_while_a_spectator_polls(client):
    players = [{"bot": "best"}, {"bot": "random"}]
    [spectator] = sit(client, "flashlights", players, track=2)
    heard = 0
    while feed := client.post(f"{spectator}/poll", json={"since": heard}).json():
        heard = feed[-1]["n"]
    assert client.get(f"{spectator}/board").json()["over"]


def test_a_bot_acts_for_its_own_seat_only(client):
    black, _ = sit(client, players=[{"bot": "random"}, {}])
    assert [len(client.post(f"{black}/poll", json={"since": n}).json()) for n in (0, 1)] == [1, 0]


def test_every_rule_set_on_offer_can_be_played(client):
    names = client.get("/rule-sets").json()
    assert len(names) >= 4
    for name in names:
        spectator = sit(client, firefly=name)[-1]
        assert f"Base+F:{name}," in client.get(f"{spectator}/board").json()["svg"]


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("/tables", "{"),
        ("/tables", '{"game": "chess", "players": []}'),
        ("/tables", '{"game": "hive", "players": [{}]}'),
        ("/tables", '{"game": "hive", "players": [{}, {"bot": "search:depth=99"}]}'),
        ("/tables", '{"game": "hive", "players": [{}, {"name": "\\ud800"}]}'),
        ("/tables", '{"game": "hive", "players": [{}, {}], "options": {"firefly": "\\ud800"}}'),
        ("/tables", '{"game": "hive", "players": [{}, {}], "options": {"\\ud800": 1}}'),
        ("/tables", '{"game": "flashlights", "players": [{}, {}], "options": {"track": NaN}}'),
        ("{}/play", '{"action": "wS1"}'),
        ("{}/play", '{"action": "wS1", "expect": false}'),
        ("{}/play", '{"action": "\\ud800", "expect": 0}'),
        ("{}/poll", '{"since": -1}'),
        ("{}/board?selected=%00", None),
    ],
)
def test_bad_input_gets_a_sentence(client, tmp_path, path, body):
    path, json = path.format(sit(client)[0]), {"Content-Type": "application/json"}
    answer = client.request("POST" if body else "GET", path, content=body, headers=json)
    assert answer.status_code == 422
    assert isinstance(answer.json()["detail"], str)
    assert len(list(tmp_path.iterdir())) == 1


def test_what_is_wrong_with_a_log_is_told_to_the_host_alone(client, tmp_path, caplog):
    seat = sit(client, "flashlights")[0]
    [log] = tmp_path.glob("*.jsonl")
    log.write_bytes(log.read_bytes().replace(b'"draw ', b'"lay ', 1))
    answer = client.get(f"{seat}/board")
    assert (answer.status_code, "line 2" in answer.text) == (503, False)
    assert "line 2" in caplog.text


def test_the_app_uses_public_names_only():
    for file in Path(examples.web.__file__).parent.glob("*.py"):
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("fireflies"):
                public = importlib.import_module(node.module).__all__
                assert {name.name for name in node.names} <= set(public)
            elif isinstance(node, ast.Attribute) and node.attr.startswith("_"):
                assert ast.unparse(node.value) == "self"

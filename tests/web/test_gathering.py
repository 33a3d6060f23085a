"""Tables that start only when everyone has joined."""

import hashlib
import json
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from fireflies import audit
from fireflies.log.storage.files import Reservation
from tests.adapters.calling import FORBIDDEN, PARAMS, RECORD, REFUSED, Caller, Time, play_at_random
from tests.adapters.signing import Key, play_signed
from tests.web.serving import caller, serving, sit, until, watching


def refusal(error):
    return error["code"], error["data"]["key"]


def test_no_clock_runs_until_the_last_person_has_joined(tmp_path):
    now = Time()
    with serving(tmp_path, now=now) as client:
        white, black, spectator = sit(client, gather=True, clock={"seconds": 60})
        assert white.join()["view"]["waiting"] == [1]
        now.seconds += 86400
        for seat in white, black, spectator:
            view = seat.view()
            assert (view["waiting"], view["actor"], view["actions"]) == ([1], None, [])
            assert (view["clock"]["left"], view["clock"]["running"]) == ([60, 60], None)
            assert (view["board"]["moves"], view["may_offer"], view["receipt"]) == ([], [], None)
        view = black.join()["view"]
        assert (view["waiting"], view["clock"]["running"]) == ([], 0)
        assert view["clock"]["deadline"] == now.seconds + 60
        now.seconds += 10
        assert white.play(action="wS1")["view"]["clock"]["left"] == [50, 60]


def test_without_gather_or_without_people_a_table_starts_at_once(client):
    white, *_ = sit(client)
    assert (white.view()["waiting"], white.join()["view"]["actor"]) == ([], 0)
    assert refusal(white.error("join", signer=Key().public)) == (REFUSED, "protocol.joined")
    [spectator] = sit(client, gather=True, bots=["random", "random"], options={"firefly": None})
    assert spectator.view()["waiting"] == []


def test_a_table_that_waits_answers_nothing_else(client):
    white, _, spectator = sit(client, gather=True, bots=[None, None])
    calls = {"play": {"action": "wS1"}, "why_not": {"action": "wS1"}, "offer": {"kind": "draw"}}
    calls |= {"routes": {"action": "wS1"}, "why_idle": {"piece": "wQ"}, "outcome": {"expect": 0}}
    others = "resign accept decline hint picture page log rematch receipts analyse review"
    for method, params in (calls | {method: {} for method in others.split()}).items():
        assert refusal(white.error(method, **params)) == (REFUSED, "protocol.waiting"), method
    assert client.post(f"{white.path}/play", json={"action": "wS1", "expect": 0}).status_code == 409
    assert client.post(f"{white.path}/resign").status_code == 409
    assert (white.frames()["frames"], spectator.error("join")["code"]) == ([], FORBIDDEN)


def test_a_bot_waits_for_the_people_and_the_start_is_pushed(client):
    black, _ = sit(client, gather=True, bots=["random", None])
    with watching(client, black) as next_update:
        assert next_update()["view"]["waiting"] == [1]
        assert client.post(f"{black.path}/poll", json={"since": 0}).json() == []
        black.join()
        assert until(next_update, lambda view: view["actions"])["revision"] == 1


def test_the_dice_are_committed_to_before_the_nonces_and_outlive_a_restart(tmp_path):
    keys, setup = [Key(), None], {"bots": [None, None, "random"], "options": {"track": 9}}
    with serving(tmp_path, pace=3600) as client:
        ada, ben, spectator = sit(client, "flashlights", gather=True, **setup)
        commitment = ben.view()["commitment"]
        ada.join(nonce="ada's own", signer=keys[0].public)
        before = ben.view()
        assert "ada's own" not in json.dumps([before, spectator.view()])
    [file] = tmp_path.iterdir()
    assert sys.platform == "win32" or file.stat().st_mode & 0o077 == 0
    with serving(tmp_path, pace=3600) as client:
        ada, ben = caller(client, ada.path), caller(client, ben.path)
        assert (ben.view(), before["waiting"]) == (before, [1])
        update = ben.join(nonce="ben's own")
        assert update["frames"][0]["n"] == 1
        assert update["view"]["nonces"] == ["ada's own", "ben's own", ""]
        ben.resign()
        text = ada.log()["text"]
    [log] = tmp_path.iterdir()
    secret = json.loads(text.splitlines()[-1])["secret"]
    assert hashlib.sha256(bytes.fromhex(secret)).hexdigest() == commitment
    kept = {"seat": 0, "commitment": commitment, "nonce": "ada's own", "signer": keys[0].public}
    assert [report.verdict for report in audit(log, witness=kept)] == ["ok"]


def test_the_first_join_of_a_seat_is_final(client):
    ada, ben, _ = sit(client, "flashlights", gather=True)
    key = Key().public
    assert refusal(ada.error("join")) == (PARAMS, "protocol.no_nonce")
    ada.join(nonce="a", signer=key)
    for _ in "before the start", "and after it":
        assert ada.join(nonce="a", signer=key.upper())["view"] == ada.view()
        for changed in {"nonce": "b", "signer": key}, {"nonce": "a"}:
            assert refusal(ada.error("join", **changed)) == (REFUSED, "protocol.joined")
        assert ben.join(nonce="b")["view"]["nonces"] == ["a", "b"]


def test_a_join_that_would_spoil_the_start_is_refused_and_can_be_mended(client):
    ada, ben, cy, _ = sit(client, "flashlights", players=3, gather=True)
    ada.join(nonce="a", signer=(key := Key().public))
    for bad in {"signer": key}, {"signer": "00"}, {"nonce": "n" * 10**5}, {"nonce": "\ud83d"}:
        assert ben.error("join", **{"nonce": "b", **bad})["code"] == PARAMS
    assert ben.join(nonce="b")["view"]["waiting"] == [2]
    assert cy.join(nonce="c")["view"]["signers"] == [key, None, None]


@pytest.mark.parametrize("given", [{"nonces": ["a", "b"]}, {"signers": [Key().public, None]}])
def test_nobody_gives_another_seats_nonce_or_key(client, given):
    error = caller(client).error("new", game="flashlights", gather=True, **given)
    assert refusal(error) == (PARAMS, "protocol.gathers")


def test_joins_that_race_start_one_match(client, tmp_path):
    *seats, _ = sit(client, "flashlights", players=6, gather=True)
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda seat: seat.join(nonce=seat.path), seats * 2))
    assert seats[0].view()["nonces"] == [seat.path for seat in seats]
    assert [report.verdict for report in audit(tmp_path)] == ["ok"]


def test_a_join_that_the_disk_refuses_does_not_count(client, monkeypatch):
    def full(*_):
        raise OSError("the disk is full")

    *seats, spectator = sit(client, "flashlights", gather=True)
    for seat, waiting in zip(seats, ([0, 1], [1]), strict=True):
        with monkeypatch.context() as patch:
            patch.setattr(Reservation, "write", full)
            assert seat.error("join", nonce="lost")["code"] == RECORD
        assert spectator.view()["waiting"] == waiting
        seat.join(nonce="kept")
    assert spectator.view()["nonces"] == ["kept", "kept"]


def test_a_kill_as_the_match_starts_does_not_make_it_wait_again(tmp_path):
    with serving(tmp_path) as client:
        white, black, _ = sit(client, gather=True)
        white.join()
        [file] = tmp_path.iterdir()
        stale = file.read_bytes()
        black.join(), white.play(action="wS1")
    file.write_bytes(stale)
    with serving(tmp_path) as client:
        assert (caller(client, black.path).view()["revision"], file.exists()) == (1, False)


@pytest.mark.parametrize("damage", [b"", b"[]", b'{"game": "chess"}', b"\xff"])
def test_a_damaged_file_of_a_table_that_waits_gets_an_error(client, tmp_path, damage):
    white, *_ = sit(client, gather=True)
    [file] = tmp_path.iterdir()
    file.write_bytes(damage)
    assert refusal(white.error("view")) == (RECORD, "protocol.storage")


def test_a_rematch_gathers_again_and_takes_no_earlier_key(tmp_path):
    now, key, position = Time(), Key(), "Base+P;InProgress;Black[1];wP"
    clock = {"seconds": 60, "per_move": True}
    with serving(tmp_path, now=now) as client:
        ada, ben, _ = sit(client, position, players=["Ada", "Ben"], gather=True, clock=clock)
        ada.join(signer=key.public), ben.join()
        play_signed([ada, ben], [key, None], most=2), ben.resign()
        error = ada.error("rematch", signers=[Key().public, None])
        assert refusal(error) == (PARAMS, "protocol.gathers")
        path = ada.rematch()["path"]
    now.seconds += 3600
    with serving(tmp_path, now=now) as client:
        ada, ben = caller(client, path), caller(client, caller(client, ben.path).rematch()["path"])
        assert (ada.view()["names"], ada.view()["waiting"]) == (["Ben", "Ada"], [0, 1])
        assert refusal(ada.error("join", signer=key.public)) == (PARAMS, "protocol.used_key")
        ben.join()
        view = ada.join(signer=Key().public)["view"]
        assert (view["clock"]["left"], view["clock"]["per_move"]) == ([60, 60], True)
        assert (view["actor"], len(view["board"]["stacks"])) == (1, 1)


def test_a_host_may_gather_too_and_a_seed_still_repeats_the_dice():
    def played():
        seats = Caller().seats("flashlights", gather=True, seed=5)
        assert seats[0].error("advance")["data"]["key"] == "protocol.waiting"
        for seat in seats:
            seat.join(nonce="n")
        return play_at_random(seats, most=4)

    assert played() == played()

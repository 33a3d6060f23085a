"""What a seat is given to hold the server to, and what it is not given."""

import json

from tests.adapters.calling import FORBIDDEN, PARAMS, REFUSED
from tests.adapters.signing import Key, play_signed
from tests.web.serving import caller, serving, sit, watching


def test_what_was_pushed_and_fetched_is_a_witness_that_fits_the_published_log(client):
    first, second, spectator = sit(client, "flashlights", nonces=["owl", "moth"])
    with watching(client, second, "?since=0") as next_update:
        updates = [next_update()]
        first.play(action="hide 2")
        updates.append(next_update())
    second.play(action="hide 0")  # and chance's entries, while it is not connected
    receipts = second.receipts()["receipts"]
    assert list(receipts) == [str(n) for n in range(second.view()["revision"] + 1)]
    assert receipts == spectator.receipts()["receipts"]
    for update in updates:
        assert update["view"]["receipt"] == receipts[str(update["revision"])]
    witness = {
        "seat": 1,
        "commitment": updates[0]["view"]["commitment"],
        "nonce": "moth",
        "receipts": receipts,
        "feed": [frame for update in updates for frame in update["frames"]],
    }
    first.resign()
    text = client.get(f"{second.path}/log").text
    verdicts = [
        caller(client).audit(text=text, witness=kept)["reports"][0]["verdict"]
        for kept in (witness, witness | {"commitment": "0" * 64})
    ]
    assert verdicts == ["ok", "tampered"]


def test_nobody_gives_the_secret_or_asks_for_receipts_without_a_link(client, tmp_path):
    lobby = caller(client)
    assert lobby.error("new", game="flashlights", secret="5e" * 32)["code"] == FORBIDDEN
    assert lobby.error("new", game="hive", signers=["key", None])["code"] == PARAMS
    assert list(tmp_path.iterdir()) == []
    assert lobby.error("receipts", match=lobby.new(game="hive")["match"])["code"] == FORBIDDEN


def test_no_signature_or_hash_reaches_a_seat_before_the_log_does(client, tmp_path):
    keys = [Key(), Key()]
    *seats, spectator = sit(client, "flashlights", signers=[key.public for key in keys])
    heard = play_signed(seats, keys, most=3)
    heard.append(seats[0].offer(kind="draw", signature=keys[0].sign(seats[0], "offer", "draw")))
    for seat in *seats, spectator:
        with watching(client, seat, "?since=0") as next_update:
            heard.append(next_update())
        heard += [seat.text(m) for m in ("view", "frames", "receipts", "picture", "page", "log")]
        heard += [client.get(seat.path + path).text for path in ("", "/board", "/replay", "/log")]
        heard.append(client.post(f"{seat.path}/poll", json={"since": 0}).text)
    [log] = tmp_path.glob("*.jsonl")
    entries = [json.loads(line) for line in log.read_text("utf-8").splitlines()]
    signatures = [entry["signature"] for entry in entries if "signature" in entry]
    assert sorted(signatures) == sorted(keys[0].signatures + keys[1].signatures)
    everything = json.dumps(heard)
    assert [each for each in signatures if each in everything] == []
    assert [entry["hash"] for entry in entries if entry["hash"] in everything] == []


def test_the_polling_routes_cannot_act_for_a_seat_that_has_a_key(client):
    white, *_ = sit(client, signers=[Key().public, None])
    played = client.post(f"{white.path}/play", json={"action": "wS1", "expect": 0})
    for refused in played, client.post(f"{white.path}/resign"):
        assert "signature" in refused.json()["detail"]
    assert white.view()["revision"] == 0


def test_keys_and_receipts_outlive_a_restart_and_so_do_the_keys_that_were_used(tmp_path):
    old, new = Key(), Key()
    with serving(tmp_path) as client:
        first, second, _ = sit(client, "flashlights", signers=[old.public, None])
        signature, before = old.sign(first, "play", "hide 1"), first.view()
    with serving(tmp_path) as client:
        first, second = caller(client, first.path), caller(client, second.path)
        assert first.view() == before
        assert first.error("play", action="hide 1")["code"] == REFUSED
        first.play(action="hide 1", signature=signature), second.resign()
        again = caller(client, second.rematch(signers=[None, new.public])["path"])
        assert again.view()["signers"] == [None, new.public]
        again.resign()
    with serving(tmp_path) as client:
        again = caller(client, again.path)
        for key in old, new:
            error = again.error("rematch", signers=[key.public, None])
            assert error["data"]["key"] == "protocol.used_key"
        assert caller(client, again.rematch()["path"]).view()["signers"] == [None, None]

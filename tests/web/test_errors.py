"""Half a character, and a disk that refuses, on every route."""

import errno
import json
import os
from pathlib import Path

import pytest
from starlette.websockets import WebSocketDisconnect

from fireflies.adapters.protocol.methods import METHODS
from tests.adapters.calling import RECORD
from tests.web.serving import JSON, caller, serving, sit, watching

HALF = "Ada \ud83d"
INTERNAL = -32603
GETS = "", "/board", "/replay", "/replay?all=1", "/log"


def post(client, path, body):
    return client.post(path, content=json.dumps(body), headers=JSON)


def test_half_a_character_is_refused_on_the_polling_routes(client):
    white, *_ = sit(client)
    table = {"game": "hive", "players": [{}, {}]}
    for path, body in [
        ("/tables", {**table, "players": [{"name": HALF}, {}]}),
        ("/tables", {**table, "players": [{"bot": HALF}, {}]}),
        ("/tables", {**table, "game": HALF}),
        ("/tables", {**table, "options": {HALF: HALF}}),
        ("/tables", {**table, "options": {"firefly": HALF}}),
        (f"{white.path}/play", {"action": HALF, "expect": 0}),
        (f"{white.path}/poll", {"since": HALF}),
    ]:
        assert post(client, path, body).status_code in (409, 422), body
    for query in "/replay?game=", f"{white.path}/replay?lang=", f"{white.path}/events?lang=":
        assert client.get(query + "%ED%A0%BD").status_code == 422


def test_half_a_character_in_any_param_is_no_internal_error(tmp_path):
    sound = {"game": "hive", "action": "wS1", "piece": "wQ", "text": "Base", "kind": "draw"}
    with serving(tmp_path, limits={"costly_rate": 1e9, "rate": 1e9}) as client:
        white, *_ = sit(client)
        for name, method in METHODS.items():
            needed = {key: sound[key] for key in method.params if key in sound}
            for param in method.params.keys() - {"match", "seat"} | {"language"}:
                params = {**needed, param: [HALF] * 2 if param.endswith("s") else HALF}
                call = {"jsonrpc": "2.0", "id": HALF, "method": name, "params": params}
                answer = post(client, f"{white.path}/rpc", call).json()
                assert answer.get("error", {}).get("code") != INTERNAL, call


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EROFS])
def test_a_disk_that_refuses_is_no_internal_error_and_a_finished_match_is_still_read(
    tmp_path, monkeypatch, code
):
    def refuse(*_):
        raise OSError(code, os.strerror(code))

    with serving(tmp_path) as client:
        [going, *_], [ended, *_] = sit(client), sit(client)
        [waiting, *_] = sit(client, gather=True)
        ended.resign()
    monkeypatch.setattr(os, "fsync", refuse)
    monkeypatch.setattr(os, "write", refuse)
    with serving(tmp_path) as client:
        for path, body in [
            ("/tables", {"game": "flashlights", "players": [{}, {}]}),
            (f"{going.path}/play", {"action": "wS1", "expect": 0}),
            (f"{going.path}/resign", None),
        ]:
            answer = client.post(path, json=body)
            assert (answer.status_code, str(tmp_path) in answer.text) == (503, False)
        assert caller(client).error("new", game="hive", gather=True)["code"] == RECORD
        assert caller(client, waiting.path).error("join")["code"] == RECORD
        assert caller(client, ended.path).error("rematch")["code"] == RECORD
        assert [client.get(ended.path + end).status_code for end in GETS] == [200] * len(GETS)


def test_a_folder_that_cannot_be_read_is_no_internal_error(client, monkeypatch):
    def refuse(path):
        raise OSError(errno.EIO, os.strerror(errno.EIO), str(path))

    white, *_ = sit(client)
    with monkeypatch.context() as patch:
        patch.setattr(Path, "is_file", refuse)
        statuses = [client.get(white.path + end).status_code for end in ("/board", "/events")]
        error = white.error("view")
        with watching(client, white) as update, pytest.raises(WebSocketDisconnect) as closed:
            update()
    assert (statuses, error["code"], closed.value.code) == ([503, 503], RECORD, 4503)

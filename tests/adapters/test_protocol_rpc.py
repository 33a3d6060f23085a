"""JSON-RPC 2.0 itself, and the pipe."""

import io
import json
import os
import subprocess
import sys

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from fireflies import MESSAGES, Hive, InvalidValue
from fireflies.adapters.protocol import Dispatcher
from fireflies.adapters.protocol.context import HostContext
from fireflies.adapters.protocol.methods import METHODS
from fireflies.cli import commands
from tests.adapters.calling import INTERNAL, LIMIT, METHOD, PARAMS, PARSE, REQUEST, Caller
from tests.support import ROOT

NEW = {"jsonrpc": "2.0", "method": "new", "params": {"game": "hive"}}


def answer(request):
    text = request if isinstance(request, str | bytes) else json.dumps(request)
    return json.loads(Dispatcher().handle(text))


@pytest.mark.parametrize("call", [0, -7, 2**70, 1.5, "", "é\ud800", None])
def test_the_id_comes_back_as_it_was_sent(call):
    response = answer({**NEW, "id": call})
    assert response == {"jsonrpc": "2.0", "id": call, "result": {"match": "m1", "links": []}}


def test_a_notification_is_carried_out_and_never_answered():
    handle = Dispatcher().handle
    for request in NEW, {**NEW, "method": "nothing"}, {**NEW, "params": {}}, [NEW, NEW]:
        assert handle(json.dumps(request)) == ""
    assert Caller(handle).new(game="hive")["match"] == "m4"


def test_a_batch_is_answered_in_order_but_for_its_notifications():
    view = {"jsonrpc": "2.0", "method": "view", "params": ["m1", 0], "id": "by position"}
    responses = answer([NEW, view, 1, {"foo": "boo"}, {**NEW, "method": "nothing", "id": 5}])
    assert [response["id"] for response in responses] == ["by position", None, None, 5]
    assert responses[0]["result"]["actor"] == 0
    assert [response["error"]["code"] for response in responses[1:]] == [REQUEST, REQUEST, METHOD]


@pytest.mark.parametrize(
    ("sent", "code"),
    [
        ("", PARSE),
        ('{"jsonrpc": "2.0", "method": "foobar, "params": "bar", "baz]', PARSE),
        (b'"\xff"', PARSE),
        ('{"jsonrpc": "2.0", "method": "games", "id": NaN}', PARSE),
        ('{"jsonrpc": "2.0", "method": "games", "id": 1e999}', PARSE),
        pytest.param("9" * 5000, PARSE, id="a vast number"),
        pytest.param("[" * 100_000, PARSE, id="endless nesting"),
        pytest.param("[" * 500 + "]" * 500, PARSE, id="deep nesting"),
        ("[]", REQUEST),
        pytest.param([NEW] * 1001, REQUEST, id="a vast batch"),
        ("null", REQUEST),
        ({"jsonrpc": "2.0", "method": 1, "params": "bar"}, REQUEST),
        ({**NEW, "jsonrpc": "1.0"}, REQUEST),
        ({**NEW, "params": "hive"}, REQUEST),
        ({**NEW, "id": True}, REQUEST),
        ({**NEW, "id": [1]}, REQUEST),
    ],
)
def test_what_is_no_request_gets_an_error_with_no_id(sent, code):
    response = answer(sent)
    assert (response["id"], response["error"]["code"], "result" in response) == (None, code, False)


@pytest.mark.parametrize(
    ("method", "params", "words"),
    [
        ("new", {}, "new needs the param game"),
        ("new", {"game": "hive", "log": "x"}, "new has no param 'log': it takes game, options"),
        ("new", {"game": ["hive"]}, 'game must be string, not ["hive"]'),
        ("new", {"game": "hive", "seed": True}, "seed must be integer | null, not true"),
        ("new", {"game": "hive", "clock": 60}, "{seconds: number, increment?: number, per_move?"),
        ("new", {"game": "hive", "clock": {"seconds": 0}}, "a clock's time is a number"),
        ("new", {"game": "hive", "players": ["Ada"]}, "each of the 2 seats"),
        ("new", {"game": "hive", "bots": [None, "uhp:engine"]}, "uhp"),
        ("new", {"game": "os:system"}, "is no game: say flashlights, hive"),
        ("new", {"game": "flashlights", "options": {"players": 9}}, "from 2 to 6"),
        ("view", {"match": "m1", "seat": "all"}, 'integer | "chance" | null, not "all"'),
        ("view", {"match": "m1", "seat": 2}, "there is no seat 2"),
        ("frames", {"match": "m1", "seat": 0, "since": -1}, "since is an entry's number"),
        ("play", {"match": "m1", "seat": 0, "action": "nonsense"}, "nonsense"),
        ("play", {"match": "m1", "seat": 0, "action": {"type": "fly"}}, "no Hive action"),
        ("offer", {"match": "m1", "seat": 0, "kind": "tea"}, '"draw" | "undo"'),
        ("games", {"all": True}, "games takes no params"),
    ],
)
def test_wrong_params_are_named(method, params, words):
    host = Caller()
    host.new(game="hive")
    error = host.error(method, **params)
    assert error["code"] == PARAMS
    assert words in error["message"]
    assert MESSAGES[error["data"]["key"]].format(**error["data"]["params"]) == error["message"]


def test_null_stands_for_an_optional_param_that_is_left_out():
    host = Caller()
    nothing = dict.fromkeys(["options", "players", "seed", "clock", "bots"])
    match = host.new(game="hive", **nothing)["match"]
    assert host.frames(match=match, seat=None, since=None)["revision"] == 0


def test_a_whole_number_may_be_written_with_a_point():
    host = Caller()
    plain = host.new(game="flashlights", players=3, seed=7, options={"track": 2, "die": [1, 2]})
    pointed = host.new(
        game="flashlights", players=3.0, seed=7.0, options={"track": 2.0, "die": [1.0, 2.0]}
    )
    revision = host.view(match=plain["match"], seat=0)["revision"]
    hide = {"type": "hide", "slot": 1}
    expected = host.text("play", match=plain["match"], seat=0, action=hide, expect=revision)
    assert json.loads(expected)["result"]["revision"] > revision
    seat = host.at(match=pointed["match"], seat=0.0)
    assert seat.text("play", action=hide | {"slot": 1.0}, expect=float(revision)) == expected
    assert seat.text("frames", since=1.0) == host.text("frames", match="m1", seat=0, since=1)


@pytest.mark.parametrize(("spelt", "seat"), [("1.0", 1), ("1e0", 1), ("10e-1", 1), ("-0.0", 0)])
def test_every_spelling_of_a_whole_number_is_that_number(spelt, seat):
    host = Caller()
    host.new(game="hive")
    request = f'{{"jsonrpc": "2.0", "id": 1, "method": "view", "params": ["m1", {spelt}]}}'
    assert host.handle(request) == host.text("view", match="m1", seat=seat)


@pytest.mark.parametrize("seed", [0.5, 2.0**53, 1e300])
def test_a_fraction_or_a_float_that_may_have_been_rounded_is_no_whole_number(seed):
    assert "seed must be integer" in Caller().error("new", game="hive", seed=seed)["message"]


WORDS = ["m1", "m2", "hive", "flashlights", "wS1", "hide 0", "draw", "random", "seconds", "type"]
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.sampled_from([0, 1, 0.5, "\ud800", *WORDS]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(WORDS), inner),
    max_leaves=4,
)


@settings(max_examples=100)
@given(st.data(), st.sampled_from(sorted(METHODS.keys() - {"hint", "rpc.discover", "games"})))
def test_no_params_make_an_internal_error(data, method):
    host = Caller()
    match = host.new(game=data.draw(st.sampled_from(["hive", "flashlights"])))["match"]
    sound = {"match": match, "seat": 0, "game": "hive", "action": "wS1", "text": "Base"}
    sound |= {"nodes": 1}
    names = METHODS[method].params
    odd = data.draw(st.fixed_dictionaries({}, optional=dict.fromkeys(names, VALUES)))
    response = json.loads(host.text(method, **{n: sound[n] for n in names if n in sound} | odd))
    assert response.get("error", {}).get("code") != INTERNAL


def test_a_bug_is_logged_and_not_told_and_the_server_goes_on(monkeypatch, caplog):
    host = Caller()
    with monkeypatch.context() as patch:
        patch.setattr(Hive, "start", lambda _: {}["a secret"])
        error = host.error("new", game="hive")
    assert (error["code"], "a secret" in str(error)) == (INTERNAL, False)
    assert "a secret" in caplog.text
    assert host.new(game="hive")


def test_a_request_must_be_text():
    with pytest.raises(InvalidValue, match="JSON as text"):
        Dispatcher().handle(NEW)


def test_the_pipe_goes_on_after_any_line(monkeypatch):
    monkeypatch.setattr(HostContext, "max_bytes", 100)
    new = json.dumps({**NEW, "id": 1}).encode()
    lines = [b"\xef\xbb\xbf" + new + b"\r", b"", b"\xff", b"x" * 200_000, b" " * 200 + new]
    lines += [new.ljust(101), new.ljust(100) + b"\r", json.dumps(NEW).encode(), new]
    responses = io.BytesIO()
    Dispatcher().serve(io.BytesIO(b"\n".join(lines)), responses)
    told = [json.loads(line) for line in responses.getvalue().splitlines()]
    got = [it["error"]["code"] if "error" in it else it["result"]["match"] for it in told]
    assert got == ["m1", PARSE, LIMIT, LIMIT, LIMIT, "m2", "m4"]


def test_stdio_takes_no_flag_of_the_web_server():
    run = CliRunner().invoke(commands, ["serve", "--stdio", "--logs", "x"])
    assert (run.exit_code, "--stdio does not go with --logs" in run.output) == (2, True)


@pytest.mark.process
def test_stdio_answers_each_line_at_once_and_needs_no_extra(tmp_path):
    (tmp_path / "loud.py").write_text(
        "import sys, fireflies\n"
        "sys.modules.update(fastapi=None, uvicorn=None, starlette=None)\n"
        "start = fireflies.Hive.start\n"
        "fireflies.Hive.start = lambda game: print('noise') or start(game)\n"
        "import fireflies.cli; fireflies.cli.main(['serve', '--stdio'])\n"
    )
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    plain = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}
    command = [sys.executable, tmp_path / "loud.py"]
    with subprocess.Popen(command, cwd=ROOT, env=plain, text=True, **pipes) as server:

        def handle(line):
            print(line, file=server.stdin, flush=True)
            return server.stdout.readline()

        white, _ = Caller(handle).seats("hive", players=["Zoë", "李"])
        assert white.play(action="wS1")["frames"][0]["sentences"] == ["Zoë places Spider wS1."]
        rest, noise = server.communicate()
    assert (server.returncode, rest, set(noise.split())) == (0, "", {"noise"})

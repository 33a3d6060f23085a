"""The OpenRPC description says what the methods really give, and the types follow from it."""

import json
import re
import shutil
import subprocess
import sys

import pytest
from click.testing import CliRunner
from jsonschema import Draft7Validator

from fireflies import audit
from fireflies.adapters.protocol import Dispatcher
from fireflies.adapters.protocol.typescript import declarations
from fireflies.cli import commands
from fireflies.core.registry import GAMES
from tests.adapters.calling import Caller, play_at_random
from tests.cli.sticks import Sticks
from tests.support import ROOT, install_example

TYPES = ROOT / "src/fireflies/render/screen/protocol.d.ts"
MODULES = ROOT / "tools/node_modules"


class Described:
    """A dispatcher that holds all that passes to the description, with no key left over."""

    def __init__(self):
        self.dispatcher, self.called = Dispatcher(), set()
        document = Caller(self.dispatcher.handle).call("rpc.discover")
        self.methods = {method["name"]: method for method in document["methods"]}
        self.components = document["components"]
        for schema in self.components["schemas"].values():
            if "properties" in schema:
                schema["additionalProperties"] = False

    def check(self, value, schema):
        Draft7Validator({"allOf": [schema], "components": self.components}).validate(value)

    def handle(self, text):
        request, response = json.loads(text), json.loads(answer := self.dispatcher.handle(text))
        method = self.methods[request["method"]]
        for param in method["params"]:
            if param["required"] or param["name"] in request["params"]:
                self.check(request["params"][param["name"]], param["schema"])
        if "error" in response:
            self.check(response["error"], {"$ref": "#/components/schemas/RpcError"})
        else:
            self.check(response["result"], method["result"]["schema"])
            self.called.add(request["method"])
        return answer


def test_every_method_gives_what_is_described(tmp_path, monkeypatch):
    install_example("third_game", tmp_path, monkeypatch)
    described = Described()
    host = Caller(described.handle)
    for game in "flashlights", "jar", "Base+F:alternative;InProgress;Black[1];wF1":
        seats = host.seats(game, seed=3, clock={"seconds": 600})
        play_at_random(seats, most=2)
        due = seats[seats[0].view()["actor"]]
        other = due.at(seat=1 - due.given["seat"])
        action = due.hint(bot="random")["action"]
        due.routes(action=action), other.why_not(action=action), other.error("play", action=action)
        due.picture(), due.advance(), due.offer(kind="draw"), other.decline()
        other.undo(force=True), other.frames(since=other.view()["revision"] - 1)
        other.offer(kind="draw"), due.accept()
        log = host.log_of(due)
        receipts = host.receipts(match=due.given["match"])
        host.audit(text=log["text"], witness={"seat": 0, **receipts})
        host.close(match=host.load(**log)["match"])
        host.resign(match=due.rematch()["match"], seat=0)
    host.seats("hive")[0].why_idle(piece="wQ"), due.page(), host.replay(text=log["text"])
    host.analyse(position="Base;InProgress;Black[1];wS1", nodes=10, moves=2)
    seat, _ = host.seats("flashlights", gather=True, clock={"seconds": 9, "per_move": True})
    seat.join(nonce="n", language="de"), due.outcome(expect=0), host.rule_sets()
    host.review(text="Base;InProgress;Black[1];wS1", nodes=1)
    host.games(), host.chart(game="jar"), host.messages(), host.call("rpc.discover")
    assert described.called == described.methods.keys()


def test_a_game_with_only_the_members_of_release_1_is_played_and_described(monkeypatch):
    monkeypatch.setitem(GAMES._loaders, "sticks", lambda: Sticks)
    host = Caller(Described().handle)
    left, right = host.seats("sticks")
    view = left.view()
    assert (view["actions"], view["step"], view["board"]["data"]) == (
        ["draw", "draw two"],
        "draw",
        3,
    )
    assert left.error("play", action="snap")["message"] == "say draw or draw two"
    [frame] = left.play(action="draw two")["frames"]
    assert (frame["events"], frame["view"]["actor"]) == (
        [{"type": "drew", "seat": 0, "sticks": 2}],
        1,
    )
    assert right.play(action="draw")["view"]["result"] == {"winners": [1], "reason": "last stick"}
    assert left.picture()["svg"].startswith("<svg")
    assert "sticks" in [game["name"] for game in host.games()["games"]]


def test_what_chance_is_given_on_a_scoresheet_is_as_described():
    chance = Caller(Described().handle).seats("flashlights-scoresheet")[0].at(seat="chance")
    assert chance.play(action="roll 2")["view"]["step"] == "catch.draw"


def test_a_broken_game_spoils_no_other(monkeypatch, caplog):
    monkeypatch.setitem(GAMES._loaders, "broken", lambda: 1 / 0)
    assert [game["name"] for game in Caller().games()["games"]] == [
        "flashlights",
        "hive",
        "flashlights-scoresheet",
    ]
    assert "broken is left out" in caplog.text


@pytest.mark.slow
@pytest.mark.parametrize("game", ["flashlights", "Base+MLPF:alternative", "Base+MLPF:diagram"])
def test_the_frames_of_long_matches_are_as_described(game):
    assert len(play_at_random(Caller(Described().handle).seats(game, seed=1), most=40)) > 20


def test_the_description_is_whole_and_its_schemas_are_sound():
    document = Caller().call("rpc.discover")
    schemas = document["components"]["schemas"]
    assert set(re.findall(r'"#/components/schemas/(\w+)"', json.dumps(document))) == {
        *schemas.keys() - {"RpcError"}
    }
    Draft7Validator.check_schema({"definitions": schemas})
    for method in document["methods"]:
        required = [param["required"] for param in method["params"]]
        assert required == sorted(required, reverse=True)  # as OpenRPC demands
        assert method["summary"].endswith(".")


def test_the_shipped_types_are_current():
    assert TYPES.read_text("utf-8") == declarations(), "run python tools/generate.py"


def test_enums_are_unions_and_names_are_clean():
    types = declarations()
    assert 'export type Tile = "tree" | "bat" | "raccoon" | "opossum" | "player";' in types
    assert "export type HiveAction = MoveAction | ShareAction | PassAction;" in types
    names = re.findall(r"^export \w+ (\w+)", types, re.M)
    assert len(names) == len(set(names))
    assert [name for name in names if not re.fullmatch("([A-Z][a-z]+)+", name)] == []


def test_the_types_of_an_installed_game_are_printed_under_its_name(tmp_path, monkeypatch):
    install_example("third_game", tmp_path, monkeypatch)
    types = CliRunner().invoke(commands, ["serve", "--types"]).output
    assert (
        'export type GameName = "flashlights" | "hive" | "flashlights-scoresheet" | "jar";' in types
    )
    assert "export interface JarBoastedEvent {" in types
    assert "Jar" not in declarations()


def node(*arguments):
    if not (shutil.which("node") and MODULES.is_dir()):
        pytest.skip("this needs node, and npm ci")
    run = subprocess.run(["node", *arguments], capture_output=True, encoding="utf-8", cwd=ROOT)
    assert run.returncode == 0, run.stdout + run.stderr
    return run.stdout


@pytest.fixture(scope="module")
def run_example(tmp_path_factory):
    """Runs a program of the TypeScript example, once `tsc --strict` has passed it."""
    out = tmp_path_factory.mktemp("typescript")
    node(MODULES / "typescript/bin/tsc", "--strict", "-p", "examples/typescript", "--outDir", out)
    (out / "package.json").write_text('{"type": "module"}')
    (out / "node_modules").symlink_to(MODULES)
    return lambda name: node(out / name, sys.executable, "-m", "fireflies")


@pytest.mark.slow
def test_the_typescript_client_plays_both_games_through_a_pipe(run_example):
    told = run_example("play.js")
    assert re.findall(r"^(.*) ended: .*; audit: ok$", told, re.M) == [
        "Flashlights & Fireflies",
        "Hive",
    ]
    for words in "wQ is refused", "(H4)", "the die shows", "turns over", " > ":
        assert words in told


@pytest.mark.slow
def test_xstate_loads_the_charts_and_follows_the_frames(run_example):
    followed = re.findall(
        r"(\w+): XState followed (\d+) hops, and is done", run_example("follow.js")
    )
    assert [(game, int(hops) > 6) for game, hops in followed] == [
        ("flashlights", True),
        ("hive", True),
    ]


@pytest.mark.slow
def test_node_signs_a_match_whose_log_passes_a_strict_audit(run_example, tmp_path):
    refused, alone, *witnessed, log = run_example("sign.js").split("\n", 4)
    assert refused.startswith("The host cannot resign for Ben")
    assert alone == "The log alone: ok, by our keys"
    assert witnessed == [f"Against the witness of seat {seat}: ok" for seat in (0, 1)]
    (tmp_path / "signed.jsonl").write_text(log, "utf-8")
    [report] = audit(tmp_path / "signed.jsonl", strict=True)
    assert (report.verdict, report.ending is None, all(report.signers)) == ("ok", False, True)
    assert log.count('"signature"') > 10

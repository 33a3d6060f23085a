// Calls the library's Python API from JavaScript, with JavaScript's own values.
// It takes the playground's library.zip.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { loadPyodide } from "../../tools/node_modules/pyodide/pyodide.mjs";

const pyodide = await loadPyodide();
const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
pyodide.unpackArchive(new Uint8Array(readFileSync(process.argv[2])), "zip", { extractDir });
const { Clock, Flashlights, Hive, Match, Result } = pyodide.pyimport("fireflies");
const { Move } = pyodide.pyimport("fireflies.hive");
const { html, svg, text } = pyodide.pyimport("fireflies.render");
const repr = pyodide.globals.get("repr");

test("null is a spectator", () => {
  const match = Match(Flashlights(), 1);
  assert.equal(match.view(null).seat, undefined);
  assert.equal(match.view(null).players.get(0).woods, undefined);
  assert.equal(match.game.view(match.state, null, null).seat, undefined);
  assert.equal(match.feed(null).length, match.revision);
  assert.equal(match.frames(null).get(-1).n, match.revision);
  assert.match(html.callKwargs(match, { seat: null }), /as a spectator saw it/);
  const heard = [];
  match.watch((frame) => heard.push(frame.action), null);
  match.play("hide 1");
  assert.deepEqual(new Set(heard), new Set([undefined]));
});

test("null leaves out whatever may be left out", () => {
  const nothing = { players: null, meta: null, log: null, clock: null, sink: null };
  const match = Match.callKwargs(Hive.callKwargs({ firefly: null }), null, nothing);
  assert.equal(match.game.firefly, undefined);
  match.play.callKwargs("wS1", { expect: null, meta: null });
  assert.equal(match.view(1).choices(null, null).length, match.view(1).legal_actions.length);
});

test("an array is a list", () => {
  const game = Flashlights.callKwargs({ die: [1, 2], tokens: Uint8Array.of(4, 4, 4) });
  assert.equal(repr(game.options.get("die")), "[1, 2]");
  const match = Match.callKwargs(game, 1, { players: ["Ann", null] });
  assert.equal(repr(match.players), "('Ann', None)");
  assert.match(svg.callKwargs(match.view(0), { names: ["Ann", "Bo"] }), /Bo/);
  assert.match(text(match.view(0), ["Ann", "Bo"]), /Bo/);
  match.adjudicate([1]);
  assert.equal(repr(match.result.winners), "(1,)");
  assert.equal(Result([0], "resignation").sentence(["Ann", "Bo"]), "Ann wins (resignation).");
});

test("an array is a cell", () => {
  const match = Match(Hive());
  match.play(Move("wS1", [0, 0]));
  assert.equal(match.state.pieces_at([0, 0]).length, 1);
  assert.equal(match.view(1).choices("bS1", [1, 0]).get(0).text, "bS1 wS1-");
});

test("an object is a dict, to any depth", () => {
  const meta = { event: null, round: [1, { table: null }] };
  const clock = Clock(60);
  const match = Match.callKwargs(Hive.from_options({ firefly: null }), { meta, clock });
  assert.equal(repr(match.meta), "{'event': None, 'round': [1, {'table': None}]}");
  match.play(match.game.json.action.load({ type: "move", piece: "wS1", to: [0, 0] }));
  const entries = JSON.parse(pyodide.pyimport("json").dumps(match.entries));
  assert.equal(Match.from_entries(entries).head, match.head);
});

test("so is what toPy made of them", () => {
  const match = Match.callKwargs(Hive(), { players: pyodide.toPy([null, "Bo"]) });
  assert.equal(repr(match.names), "('White', 'Bo')");
});

test("bots, records and followers take them", () => {
  const match = Match(Hive());
  const entered = [];
  const model = { on_enter_opening_free: (frame) => entered.push(frame.n) };
  match.watch(match.game.chart.follower(model), null);
  match.play(
    pyodide.pyimport("fireflies.bots").make_bot("random", match.game, null).choose(match.view(0)),
  );
  assert.deepEqual(entered, [1]);
  const tree = pyodide.pyimport("fireflies.formats").AnnotatedGame(Hive());
  assert.equal(tree.add_line(["wS1", "bS1 wS1-"]).ply, 2);
});

test("what is wrong is still refused, in our words", () => {
  const loop = {};
  loop.left = loop.right = loop;
  for (const attempt of [
    () => Match(Hive()).resign(null),
    () => Move("wS1", [0, null]),
    () => Match.callKwargs(Hive(), { players: ["Ann"] }),
    () => Match.callKwargs(Hive(), { meta: loop }),
  ]) {
    assert.throws(attempt, { type: "InvalidValue" });
  }
});

test("the dispatcher takes text", () => {
  const dispatcher = pyodide.pyimport("fireflies.adapters.protocol").Dispatcher();
  const call = (method, params) =>
    JSON.parse(dispatcher.handle(JSON.stringify({ jsonrpc: "2.0", id: 1, method, params }))).result;
  const { match } = call("new", { game: "hive", players: [null, "Bo"] });
  assert.deepEqual(call("view", { match, seat: null }).names, ["White", "Bo"]);
});

test("the bundled decoder reads a file in each kind of encoding", () => {
  const { audit } = pyodide.pyimport("fireflies");
  const pgn = '[White "Zoë"]\n[Black "René"]\n\n1. wS1\n';
  for (const encoding of ["utf8", "utf16le", "latin1"]) {
    pyodide.FS.writeFile("game.pgn", Buffer.from(pgn, encoding));
    assert.deepEqual(audit("game.pgn").get(0).players.toJs(), ["Zoë", "René"], encoding);
  }
});

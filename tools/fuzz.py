"""Fuzz each parser with atheris. Any error that is not ours is a find, and so is a broken promise.

`python -m tools.fuzz [--seconds N] [PARSER...]` keeps its corpora and finds in build/fuzz/.
"""

import argparse
import base64
import contextlib
import itertools
import json
import logging
import random
import re
import subprocess
import sys
import zlib
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["fireflies"]):
    from fireflies import FirefliesError, Flashlights, Hive, Match, NotationError, UnreadableRecord
    from fireflies.adapters.protocol import Dispatcher
    from fireflies.adapters.protocol.errors import ErrorCode
    from fireflies.adapters.uhp import Engine
    from fireflies.core.po import read_po
    from fireflies.core.words import Words
    from fireflies.formats import AnnotatedGame, Record, write
    from fireflies.formats.auditing import audit_files
    from fireflies.formats.links import unpack
    from fireflies.formats.naming import read_game_string
    from fireflies.formats.reading import FAILED
    from fireflies.formats.sources import Source
    from fireflies.hive import Move, Setup
    from fireflies.hive.positions import read_position
    from fireflies.log import Signer, feed_codec
    from fireflies.log.canonical import as_entry, chain_lines
    from fireflies.log.witness import as_witness
    from fireflies.render import html, svg, text

from tests.formats import samples

FOLDER, CASES = Path("build/fuzz"), Path("tests/formats/cases")
GAMES = (
    Hive("MLP", "alternative"),
    Hive("MLP", "diagram"),
    Hive("M", "written", setup=Setup({(0, 0): "wQ bB1", (1, 0): "bQ"})),
    Flashlights(3, track=2),
)


def played(game, plies):
    match, pick = Match(game, seed=plies), random.Random(plies).choice
    while match.actor is not None and match.revision < plies:
        match.play(pick(match.view(match.actor).legal_actions))
    return match


POSITIONS = [(game, played(game, plies).state) for game in GAMES for plies in (0, 9, 41)]

SIGNERS = [Signer(digit * 64) for digit in "123"]


def signed(game):
    """A short match that every seat signs, with each kind of entry that a seat can sign."""
    keys = [signer.public for signer in SIGNERS[: len(game.seat_names)]]
    match = Match(game, seed=0, nonces=[key[:4] for key in keys], signers=keys)

    def by(seat, command, argument=""):
        return {"seat": seat, "signature": SIGNERS[seat].sign(match.receipt(), command, argument)}

    for _ in range(4):
        action = game.format(match.state, match.view(match.actor).legal_actions[0])
        match.play(action, **by(match.actor, "play", action))
    match.offer("draw", **by(0, "offer", "draw"))
    match.decline(kind="draw", **by(1, "decline", "draw"))
    match.resign(**by(1, "resign"))
    return match


def witness_of(match):
    """All that seat 1 could have kept."""
    return {
        "seat": 1,
        "commitment": match.commitment,
        "nonce": match.nonces[1] if match.nonces else None,
        "signer": match.signers[1],
        "receipts": {str(n): match.receipt(n) for n in range(match.revision + 1)},
        "feed": [feed_codec(match.game).dump(item) for item in match.feed(1)],
    }


SIGNED = [signed(GAMES[0]), signed(GAMES[-1])]
WITNESSES = [as_witness(witness_of(match)) for match in SIGNED]
SAID = [
    *(event for match in SIGNED for item in match.feed(0) for event in item.events),
    *(SIGNED[0].game.why_not(POSITIONS[1][1], Move(piece, (9, 0))) for piece in ("wS1", "bQ")),
]


def reader(data):
    for report in samples.audit_bytes(data):
        assert FAILED not in json.dumps(report.strict().to_json())
    for record in samples.records_in(data):
        if isinstance(record, Record):
            assert len(record.spellings) == record.annotated().end().ply == len(record.plies)
        if isinstance(record, Record) and record.report.ok:
            match = record.to_match()
            assert Match.from_entries(match.entries).state == match.state
            plain = isinstance(record.game, Hive) and not record.game.setup
            for format in ("log", "uhp", "pgn") if plain else ("log",):
                again = samples.record(write(record, format))
                assert (again.report.findings, again.actions) == ((), record.actions)


def audit_lines(lines, kept=None):
    source = Source("", "\n".join([*lines, ""]).encode("utf-8", "replace"))
    report, *_ = audit_files([source], None, False, None, witness=kept)
    assert FAILED not in json.dumps(report.strict().to_json())
    return report


def forged(data):
    """A host edits a signed log, and computes its chain again. No edit may pass for the seats'."""
    try:
        entries = [as_entry(json.loads(line)) for line in data.splitlines()]
        _, lines = chain_lines(entries)
    except (FirefliesError, ValueError, RecursionError):
        return
    if not lines:
        return
    report = audit_lines(lines)
    for match, kept in zip(SIGNED, WITNESSES, strict=True):
        true_lines = match._lines()
        if report.ok and not report.unchecked and report.signers == match.signers:
            # A signature vouches for all the lines before its own.
            last = max((n for n, entry in enumerate(entries) if "signature" in entry), default=0)
            assert lines[:last] == true_lines[:last]
        if (witnessed := audit_lines(lines, kept)).ok and not witnessed.unchecked:
            assert lines == true_lines


def witness(data):
    """A witness is refused with our own error, or else an honest log fits it or is tampered."""
    try:
        value = json.loads(data)
    except (ValueError, RecursionError):
        return
    try:
        kept = as_witness(value)
    except FirefliesError:
        return
    for match in SIGNED:
        report = audit_lines(match._lines(), kept)
        assert report.verdict in ("ok", "tampered")
        assert not report.ok or all(match.receipt(n) == r for n, r in kept.receipts.items())


def annotated(data):
    """PGN is written back without loss."""
    for record in samples.records_in(data):
        assert FAILED not in str(record.report if isinstance(record, Record) else record)
        if isinstance(record, Record) and record.report.ok and isinstance(record.game, Hive):
            again = samples.record(write(record, "pgn"))
            assert again.report.ok
            assert legal_nodes(again.annotated()) == legal_nodes(record.annotated())


def legal_nodes(tree):
    nodes = (node for node in tree.walk() if node.state)
    return [(n.ply, n.text, n.comment, n.comment_before, n.marks, n.clock) for n in nodes]


def comments(data):
    """Any text can be a comment, anywhere."""
    tree = AnnotatedGame(Hive(firefly=None))
    tree.add_line(samples.MOVES[:2]), tree.add("wG1")
    texts = itertools.cycle(data.decode("utf-8", "surrogateescape").split("|"))
    for node in tree.walk():
        node.comment, node.comment_before = next(texts), next(texts) if node.parent else ""
    first, second = samples.records_in(write(tree, "pgn").encode() * 2)
    assert first.annotated() == second.annotated() == tree


def position(data):
    words = data.decode("utf-8", "replace")
    with contextlib.suppress(NotationError):
        read_position(words)
    try:
        game, state = Hive.from_position(words)
    except FirefliesError:
        return
    line = game.position(state)
    again, same = Hive.from_position(line)
    assert (again.position(same), again.key(same)) == (line, game.key(state))
    for action in game.legal_actions(state)[::23]:
        Hive.from_position(game.position(game.apply(state, action)))


def notation(data):
    words = data.decode("utf-8", "replace")
    for game, state in POSITIONS:
        with contextlib.suppress(FirefliesError):
            action = game.parse(state, words)
            assert action in game.legal_actions(state)
    with contextlib.suppress(FirefliesError):
        game, _ = Hive.from_game_string(words)
        assert Hive.from_type(game.type) == game
    with contextlib.suppress(FirefliesError):
        read_game_string(words)


def stored(data):
    try:
        value = json.loads(data)
    except (ValueError, RecursionError):
        return
    for game in GAMES:
        codecs = game.json
        for codec in codecs.options, codecs.action, codecs.event, codecs.view, codecs.refusal:
            with contextlib.suppress(FirefliesError):
                codec.load(value)
        try:
            state = codecs.state.load(value)
        except FirefliesError:
            continue
        assert codecs.state.load(codecs.state.dump(state)) == state
        text(game.view(state, 0)), svg(game.view(state, 0))
        for action in game.legal_actions(state)[::7]:
            codecs.state.load(codecs.state.dump(game.apply(state, action)))


def uhp(data):
    engine = Engine()
    for line in data.splitlines()[:30]:
        # A deep search or count is slow, but no fault.
        if not re.search(rb"perft|bestmove", line, re.I) or line in (
            b"perft 1",
            b"bestmove depth 1",
        ):
            assert engine.respond(line).rstrip().endswith("ok")


def log_seeds():
    for game in GAMES:
        match = played(game, 12)
        match.undo(force=True)
        match.resign(0)
        for dropped in (), ("hash",), ("hash", "events", "n"):
            entries = [{k: v for k, v in e.items() if k not in dropped} for e in match.entries]
            yield "".join(f"{json.dumps(entry)}\n" for entry in entries)


def stored_seeds():
    for game, state in POSITIONS:
        action, codecs = game.legal_actions(state)[-1], game.json
        yield from map(
            json.dumps, (game.options, codecs.state.dump(state), codecs.action.dump(action))
        )
        yield json.dumps(codecs.event.dump(game.events(state, action)[0]))
        yield json.dumps(codecs.view.dump(game.view(state, None)))


def game_strings():
    return [game.game_string(ply.action for ply in played(game, 30).plies) for game in GAMES[:2]]


def notation_seeds():
    yield from game_strings()
    yield "wF1 wQ/ & wF2 -bA1"
    for game, state in POSITIONS:
        yield from (game.format(state, action) for action in game.legal_actions(state)[::9])


def uhp_seeds():
    for string in game_strings():
        yield f"newgame {string}\nvalidmoves\nundo 2\npass\nbestmove depth 1\nperft 1\n"
    yield "info\nnewgame Base\nplay wS1\noptions\noptions get X\noptions set X True\n"


def position_seeds():
    yield "base,QA-a,w"
    yield from (game.position(state) for game, state in POSITIONS if isinstance(game, Hive))


def annotated_seeds():
    yield from cases("pgn")
    yield "{a} 1. wS2! {[%clk 0:05:00] b} (1. {c} wG1 $14 2. bG1 wG1- (bA1 wG1 ;d\n)) 2. bS1 wS2- *"
    for game in GAMES[:3]:
        tree = AnnotatedGame.from_match(played(game, 6))
        for node in list(tree.main_line()):
            node.add(game.legal_actions(node.state)[-1], comment="a {b}\n}", marks="?!", clock=1.5)
        yield write(tree, "pgn")


def link(data):
    """The data is what a link holds before it is compressed, which the fuzzer could not learn."""
    with contextlib.suppress(FirefliesError):
        html(unpack(base64.urlsafe_b64encode(zlib.compress(data)).decode()))


def link_seeds():
    for game in GAMES:
        match, ending = played(game, 6), {"winners": [0], "reason": "timeout"}
        moves = {"actions": [ply.text for ply in match.plies], "ending": ending}
        yield json.dumps(
            {"game": game.name, "options": game.options, "players": match.players} | moves
        )


def translations(data):
    """A `.po` file is refused with our own error, or else events and refusals can be said in it."""
    try:
        words = Words("xx", [read_po(data)])
    except UnreadableRecord:
        return
    names = words.names(["White", "Seat 1", "Cy"])
    for item in SAID:
        say = words.refusal if isinstance(item, FirefliesError) else words.sentence
        assert isinstance(say(item, names), str)
    json.dumps(words.texts())


def translation_seeds():
    """The header, with some entries that are used: those of events, nouns and plurals."""
    header, *entries = Path("src/fireflies/locale/es.po").read_text("utf-8").split("\n\n")
    for part in (
        "{name} places",
        "hive.bug.",
        "seat.",
        "hive.pinned",
        "msgid_plural",
        '"and',
        "{name} c",
    ):
        yield "\n\n".join([header, *[entry for entry in entries if part in entry][:5]])


def requests(data):
    """Each line of JSON-RPC is answered in JSON, and never with an internal error."""
    dispatcher = Dispatcher(now=lambda: 0)
    for line in data.splitlines()[:12]:
        # Thinking and long games are slow, but no fault.
        if not re.search(rb"analyse|review|hint|advance|discover|\\u00[67]", line):
            answers = json.loads(dispatcher.handle(line) or "[]")
            for answer in answers if isinstance(answers, list) else [answers]:
                assert answer.get("error", {}).get("code") != ErrorCode.INTERNAL, answer


def request_seeds():
    seat, clock = {"match": "m1", "seat": 0}, {"seconds": 60, "increment": 1, "refunds": True}
    tables = {
        "wS1": {"game": "hive", "players": ["Ada", None], "clock": clock, "check_names": True},
        "hide 1": {"game": "flashlights", "options": {"track": 1}, "seed": 1, "nonces": ["a", "b"]},
        "hide 2": {"game": "flashlights", "gather": True, "bots": [None, "random"]},
        "roll 1": {"game": "flashlights-scoresheet", "players": 3, "language": "de"},
    }
    calls = [
        ("view", seat),
        ("frames", seat | {"since": 0}),
        ("offer", seat | {"kind": "undo", "expect": 1}),
        ("accept", seat | {"seat": 1}),
        ("why_not", seat | {"action": {"type": "move", "piece": "wA1", "to": [0, 2]}}),
        ("why_idle", seat | {"piece": "wS1", "by": "wP"}),
        ("join", seat | {"nonce": "k3v9", "signer": SIGNERS[0].public}),
        ("undo", seat | {"seat": "chance", "force": True}),
        ("picture", seat | {"selected": "wQ"}),
        ("receipts", ["m1", 0]),
        ("resign", seat),
        ("rematch", seat),
        ("audit", {"text": samples.UHP, "witness": {"seat": 0}}),
        ("messages", {"prefer": ["de-AT"]}),
    ]
    for (action, table), pair in itertools.product(tables.items(), itertools.pairwise(calls)):
        yield "\n".join(
            json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params})
            for method, params in [("new", table), ("play", seat | {"action": action}), *pair]
        )


def cases(*endings):
    return [path.read_bytes() for ending in endings for path in sorted(CASES.glob(f"*.{ending}"))]


ARCHIVED = {"a.pgn": samples.PGN, "b.zip": samples.zipped({"c.txt": samples.UHP})}
PARSERS = {
    "log": (reader, log_seeds),
    "signed-log": (forged, lambda: [match._text() for match in SIGNED]),
    "witness": (witness, lambda: [json.dumps(witness_of(match)) for match in SIGNED]),
    "game-strings": (reader, lambda: [samples.UHP, *game_strings(), *cases("uhp", "txt")]),
    "tables": (reader, lambda: [f'a;white\n"{samples.UHP[:-1]}";b\n', *cases("csv")]),
    "pgn": (reader, lambda: [samples.PGN, *cases("pgn")]),
    "annotated-pgn": (annotated, annotated_seeds),
    "comments": (
        comments,
        lambda: ['a {b} c|:}|[%clk 0:00:01]|\n[Event "x"]\n1. wA1|[%escaped] %41'],
    ),
    "position": (position, position_seeds),
    "link": (link, link_seeds),
    "sgf": (reader, lambda: [samples.SGF, *cases("sgf")]),
    "zip": (reader, lambda: [samples.zipped(ARCHIVED, method) for method in (0, 8)]),
    "notation": (notation, notation_seeds),
    "json": (stored, stored_seeds),
    "uhp": (uhp, uhp_seeds),
    "po": (translations, translation_seeds),
    "json-rpc": (requests, request_seeds),
}


def fuzz(name, seconds):
    target, seeds = PARSERS[name]
    corpus = FOLDER / name
    corpus.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(seeds()):
        (corpus / f"seed-{number}").write_bytes(seed if type(seed) is bytes else seed.encode())
    logging.disable()
    flags = [f"-max_total_time={seconds}", "-timeout=20", f"-artifact_prefix={corpus}-"]
    atheris.Setup([sys.argv[0], str(corpus), *flags], target)
    atheris.Fuzz()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=600)
    parser.add_argument("parsers", nargs="*", metavar="PARSER", help=", ".join(PARSERS))
    arguments = parser.parse_args()
    names = arguments.parsers or list(PARSERS)
    if len(names) == 1:
        fuzz(names[0], arguments.seconds)  # which ends the process
    command = [sys.executable, "-m", "tools.fuzz", f"--seconds={arguments.seconds}"]
    finds = [name for name in names if subprocess.run([*command, name], check=False).returncode]
    sys.exit(f"finds in: {', '.join(finds)}" if finds else 0)

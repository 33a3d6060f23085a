"""What the library does on seeded games and real records, through its public names alone.

Release 1.1.0 ran this module and left `behaviour.json`: for each subject, the JSON keys that it
knew and a digest of each observation. Later releases may add keys and improve their wording, so
neither counts. To see a difference, wording included, compare two releases' output of

    python -m tests.promises.release_1_1.behaviour SUBJECT [RECORDS]
"""

import hashlib
import itertools
import json
import sys
from pathlib import Path
from random import Random

from fireflies import Clock, FirefliesError, Flashlights, Hive, IllegalAction, Match, audit, read
from fireflies.adapters.protocol import Dispatcher
from fireflies.flashlights import Aim, Hide, Reveal
from fireflies.formats import write
from fireflies.hive import Move, Pass, Piece, Share
from fireflies.log import feed_codec, frame_codec

PROMISES = Path(__file__).parents[1]
WORDING = {"message", "sentences", "svg", "html"}
HIVES = [
    Hive(firefly=None),
    Hive("MLP", None, queen_first=True, repetition=False),
    *(Hive("MLP", name) for name in ("written", "diagram", "alternative")),
    Hive("P", "alternative-strict", fireflies=3),
]
FLASHLIGHTS = [Flashlights(2, track=2), Flashlights(3, track=2), Flashlights(6, track=1)]
GAMES = HIVES + FLASHLIGHTS


def below(rng, count):
    """Only `random()` gives the same numbers on every Python."""
    return int(rng.random() * count)


def pick(rng, items):
    return items[below(rng, len(items))]


def refusal(error):
    if isinstance(error, IllegalAction):
        return {name: getattr(error, name) for name in ("clause", "key", "params", "message")}
    return error and {"error": type(error).__name__, "message": str(error)}


def attempt(call, *args, **keywords):
    try:
        call(*args, **keywords)
    except FirefliesError as error:
        return refusal(error)
    return None


def positions(game, rng):
    state = game.start()
    for _ in range(70):
        yield state
        if game.result(state):
            return
        state = game.apply(state, pick(rng, game.legal_actions(state)))


def guess(game, state, rng):
    """An action that is probably illegal."""
    if isinstance(game, Flashlights):
        return pick(
            rng, [Aim(below(rng, 4), below(rng, 4)), Reveal(below(rng, 6)), Hide(below(rng, 6))]
        )

    def move():
        q, r = pick(rng, [stack.cell for stack in state.stacks] or [(0, 0)])
        return Move(pick(rng, list(Piece)), (q + below(rng, 3) - 1, r + below(rng, 3) - 1))

    return pick(rng, [move(), move(), move(), move(), Share(move(), move()), Pass()])


def move_lists():
    for seed, game in enumerate(GAMES):
        states = positions(game, Random(seed))
        yield [[game.format(s, action) for action in game.legal_actions(s)] for s in states]


def refusals():
    for seed, game in enumerate(GAMES):
        rng = Random(seed)
        tried = [(s, guess(game, s, rng)) for s in positions(game, rng) for _ in range(12)]
        yield [[refusal(game.why_not(*each)), attempt(game.apply, *each)] for each in tried]


def keys():
    for seed, game in enumerate(GAMES):
        states = list(positions(game, Random(seed)))
        yield [[game.key(s), game.status(s), game.json.state.dump(s)] for s in states]
        if isinstance(game, Hive):
            yield [[game.key(s, symmetric=True), game.position(s)] for s in states]


def matches():
    """A clocked match of each game, with offers and undos, and what it refused on the way."""
    for seed, game in enumerate(GAMES):
        rng, ticks = Random(seed), itertools.count(1_800_000_000, 0.25)
        time = [next(ticks)]
        match = Match(game, seed, clock=Clock(600, 2), meta={"é": [1]}, now=lambda t=time: t[0])
        seats, refused = range(len(game.seat_names)), []
        while match.result is None and match.revision < 70:
            time[0], seat, luck = next(ticks), pick(rng, seats), rng.random()
            if luck < 0.08:
                refused.append(attempt(match.offer, pick(rng, ["undo", "undo", "draw"]), seat))
            elif luck < 0.2:
                refused.append(attempt(pick(rng, [match.accept, match.decline]), seat))
            elif luck < 0.23:
                refused.append(attempt(match.undo, force=luck < 0.21))
            else:
                match.play(pick(rng, game.legal_actions(match.state)))
        refused.append(attempt(match.resign, 0))
        yield match, refused


def entries():
    for match, refused in matches():
        yield [match.entries, refused]


def frames():
    for match, _ in matches():
        frame, item = frame_codec(match.game), feed_codec(match.game)
        for seat in 0, None:
            yield [frame.dump(each) for each in match.frames(seat)]
            yield [item.dump(each) for each in match.feed(seat)]


def protocol():
    for seed, name in enumerate(["Base+MLPF:diagram", "Base+PF:alternative", "flashlights"]):
        dispatcher, rng, replies = Dispatcher(), Random(seed), []

        def call(method, dispatcher=dispatcher, replies=replies, **params):
            request = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
            replies.append(json.loads(dispatcher.handle(json.dumps(request))))
            return replies[-1].get("result")

        match = call("new", game=name, players=["Ada", None], seed=seed)["match"]
        for _ in range(24):
            seat = call("view", match=match, seat=None)["actor"]
            action = pick(rng, call("view", match=match, seat=seat)["actions"])
            call("why_not", match=match, seat=1 - seat, action=action)
            call("routes", match=match, seat=seat, action=action)
            call("play", match=match, seat=seat, action=action, expect=0)
            call("play", match=match, seat=seat, action=action)
        call("play", match=match, seat=0, action="nonsense")
        call("view", match="nowhere", seat=0)
        call("offer", match=match, seat=0, kind="draw")
        call("decline", match=match, seat=1)
        call("undo", match=match, seat=0)
        call("resign", match=match, seat=1)
        call("frames", match=match, seat=1, since=20)
        call("chart", game=name)
        yield replies


def verdicts_in(folder, pattern):
    for path in sorted(folder.glob(pattern), key=Path.as_posix):
        yield [report.to_json() | {"file": None} for report in audit(path)]


def verdicts():
    yield from verdicts_in(PROMISES, "format-[12]/*.jsonl")


def real_verdicts(records):
    for pattern in "games.uhp", "sgf/*", "pgn-*/*":
        yield from verdicts_in(records, pattern)


def real_moves(records):
    for folder in "sgf", "pgn-mzinga", "pgn-converted", "pgn-hivegame":
        found = read(records / folder, on_error=lambda error: None)
        yield sorted(write(record, "uhp") for record in found if record.report.ok)


SEEDED = {f.__name__: f for f in (move_lists, refusals, keys, entries, frames, protocol, verdicts)}
REAL = {f.__name__: f for f in (real_verdicts, real_moves)}


def paths(value, path=""):
    """Where each key stands in some JSON, as in `/view/board/type`."""
    if isinstance(value, dict):
        for key in value.keys() - WORDING:
            yield f"{path}/{key}"
            yield from paths(value[key], f"{path}/{key}")
    elif isinstance(value, list | tuple):
        for item in value:
            yield from paths(item, path)


def only(known, value, path=""):
    if isinstance(value, dict):
        kept = [key for key in value if f"{path}/{key}" in known]
        return {key: only(known, value[key], f"{path}/{key}") for key in kept}
    if isinstance(value, list | tuple):
        return [only(known, item, path) for item in value]
    return value


def digests(observations, known):
    texts = (json.dumps(only(set(known), each), sort_keys=True) for each in observations)
    return [hashlib.sha256(text.encode()).hexdigest()[:16] for text in texts]


if __name__ == "__main__":
    for observation in (SEEDED | REAL)[sys.argv[1]](*map(Path, sys.argv[2:])):
        print(json.dumps(observation, indent=1))

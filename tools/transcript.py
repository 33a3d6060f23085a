"""Prints what seeded games and bad calls give, so that one build can be held against the other.

`transcript.py FILE` also leaves its last states in FILE as a pickle, and `transcript.py FILE OTHER`
plays on from those that the other build left. `examples/third_game` must be installed.
"""

import copy
import hashlib
import pickle
import sys
import tempfile
from pathlib import Path
from random import Random

from attrs import evolve
from moth_jar import Jar

from fireflies import Clock, Flashlights, Hive, Hop, Match, Transition
from fireflies.bots import make_bot, simulate
from fireflies.flashlights import Aim, Reveal
from fireflies.hive import Move, Pass, Piece, Share
from fireflies.hive.firefly import Board, Diagram
from fireflies.log import frame_codec
from fireflies.render import html, svg, text
from fireflies.testing import verify


class Jumping(Diagram):
    name = "jumping"

    def destinations(self, board, start):
        return super().destinations(board, start) | board.jumps(start)


class HouseHive(Hive):
    def events(self, state, action):
        return super().events(state, action)[::-1]


class HouseFlashlights(Flashlights):
    def apply(self, state, action):
        return super().apply(state, action)


class LooseJar(Jar):
    """Another package's game, which gives lists for tuples and `None` for `False`."""

    seat_names = property(lambda self: [*super().seat_names])

    def legal_actions(self, state):
        return [*super().legal_actions(state)]

    def chances(self, state):
        return [[*outcome] for outcome in super().chances(state)]

    def shows_secret(self, state, action):
        return super().shows_secret(state, action) or None

    def transition(self, state, action):
        made = super().transition(state, action)
        hops = [Hop(h.source, h.trigger, h.target, [*h.events], h.state) for h in made.hops]
        return Transition(state, action, made.after, [*made.events], hops)

    def result(self, state):
        result = super().result(state)
        return result and evolve(result, winners=[*result.winners])

    def view(self, state, seat, ending=None):
        view = super().view(state, seat, ending)
        return evolve(view, legal_actions=[*view.legal_actions])


GAMES = [
    *(Hive("MLP", rules) for rules in (None, "written", "diagram", "alternative", Jumping())),
    HouseHive("P", "alternative-strict", fireflies=3, queen_first=True),
    Flashlights(2, track=2),
    HouseFlashlights(5, track=1),
]
JUNK = [None, "wQ", 1.5, -1, 2**70, True, (0, 0), [], object, Pass(), Reveal(0)]


def outcome(call, *args):
    try:
        return repr(call(*args))
    except Exception as error:
        return f"{type(error).__name__}: {error}"


def guesses(game, rng):
    def move():
        return Move(rng.choice([*Piece]), (rng.randint(-3, 3), rng.randint(-3, 3)))

    if game.name == "hive":
        return [*(move() for _ in range(8)), Share(move(), move()), Pass()]
    return [Aim(rng.randrange(4), rng.randrange(4)), Reveal(rng.randrange(6))]


def play(game, seed):
    """Everything that can be seen of one game; and its last state."""
    match, rng, seen = Match(game, seed), Random(seed), []
    while match.result is None and match.revision < 120:
        state, legal = match.state, game.legal_actions(match.state)
        action = rng.choice(legal)
        seen += [legal, game.key(state), game.transition(state, action), copy.deepcopy(state)]
        seen += [outcome(game.apply, state, guess) for guess in guesses(game, rng)]
        match.play(action)
    seen += [match.entries, [(frame.sentences, frame.routes) for frame in match.frames(0)]]
    if match.result is None:
        seen.append(
            make_bot("search:nodes=200" if game.name == "hive" else "odds", game, seed).choose(
                match.view(match.actor)
            )
        )
    return hashlib.sha256(repr(seen).encode()).hexdigest(), match.state


def use_fully(game):
    """What a match, its log, its pictures and the tools make of a game. An error ends the run."""
    match, rng = Match(game, seed=1, clock=Clock(60), now=lambda: 0), Random(1)
    match.play(game.legal_actions(match.state)[0])
    match.offer("undo", seat=0)
    match.accept(seat=1)
    while match.result is None:
        match.play(rng.choice(match.view(match.actor).legal_actions))
    yield match.entries
    for seat in 0, 1, None:
        yield [frame_codec(game).dump(frame) for frame in match.frames(seat)], match.feed(seat)
        yield text(match.view(seat)), svg(match.view(seat)), html(match, seat=seat)
    with tempfile.TemporaryDirectory() as folder:
        match.save(log := Path(folder, "log.jsonl"))
        yield Match.load(log, game=game).entries
    yield simulate(game, 4, ["random"], seed=1).summary()
    report = verify(game, limit=200)
    yield report.states, [str(fault) for fault in report.faults]


def bad_calls(game, state):
    """Each public method, given what it cannot take in each place."""
    action = next(iter(game.legal_actions(state)), Pass())
    second = {"view": 0, "parse": "pass", "perft": 1}
    second |= dict.fromkeys(["apply", "transition", "why_not", "format", "ways", "routes"], action)
    for junk in JUNK:
        for name in "actor", "legal_actions", "result", "status", "key":
            yield name, junk, outcome(getattr(game, name), junk)
        for name in filter(lambda name: hasattr(game, name), second):
            yield name, junk, outcome(getattr(game, name), junk, second[name])
            if junk is not True:
                yield name, junk, outcome(getattr(game, name), state, junk)
        if game.name == "hive":
            yield "index", junk, outcome(game.legal_actions(state).__getitem__, junk)
            yield "in", junk, outcome(game.legal_actions(state).__contains__, junk)
            for name in "cell_of", "pieces_at":
                yield name, junk, outcome(getattr(state, name), junk)
            for name in sorted(name for name in vars(Board) if name[0] != "_"):
                if callable(method := getattr(game.board(state), name)):
                    said = outcome(method, junk)
                    # What is no number at all is a bug in a rule set, and gets Python's own error.
                    python = said.startswith(("TypeError", "AttributeError"))
                    yield name, junk, "Python's error" if python else said


if __name__ == "__main__":
    last = []
    for game in GAMES:
        for seed in range(3):
            digest, state = play(game, seed)
            print(game.name, seed, digest)
        last.append((game, state))
        print(*bad_calls(game, state), sep="\n")
    for number, seen in enumerate(use_fully(LooseJar())):
        print("jar", number, hashlib.sha256(repr(seen).encode()).hexdigest())
    Path(sys.argv[1]).write_bytes(pickle.dumps(last))
    for other in sys.argv[2:]:
        theirs = pickle.loads(Path(other).read_bytes())
        assert theirs == last
        assert [g.legal_actions(s) for g, s in theirs] == [g.legal_actions(s) for g, s in last]

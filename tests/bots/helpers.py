"""What the tests of bots share."""

from attrs import frozen

from fireflies import Match
from fireflies.bots.search.tree import Budget, Tree
from fireflies.core.registry import BOTS
from fireflies.hive.firefly import FireflyRules


class Ticker:
    """A clock that moves only when it is read."""

    def __init__(self, step):
        self.step, self.now = step, 0.0

    def __call__(self):
        self.now += self.step
        return self.now


@frozen
class Beckoner(FireflyRules):
    """Someone else's rule set: it slides, or makes any neighbour on the ground slide."""

    name = "beckoner"
    power = "beckoning"

    def destinations(self, board, start):
        return board.slides(start)

    def sends(self, board, start):
        neighbours = board.neighbours(start) & board.occupied & ~board.stacked
        return [(target, board.slides(target)) for target in board.each(neighbours)]


def play(game, bots, most=300, seed=0):
    """The views that the bots were shown with their choices, and the match."""
    match, turns = Match(game, seed=seed), []
    while not match.result and len(turns) < most:
        view = match.view(game.actor(match.state))
        turns.append((view, bots[view.seat].choose(view)))
        match.play(turns[-1][1])
    return turns, match


def endless_tree(game):
    return Tree(game, Budget(None, None, Ticker(0)))


def to_move(game, state=None):
    state = state or game.start()
    return game.view(state, game.actor(state))


class First:
    """A bot with no luck in it."""

    def __init__(self, seed=None):
        self.seed = seed

    def choose(self, view):
        return view.legal_actions[0]


def install(monkeypatch, name, factory):
    """Count a bot as installed, for one test."""
    monkeypatch.setattr(BOTS, "_loaders", dict(BOTS._loaders))
    BOTS.add(name, factory)

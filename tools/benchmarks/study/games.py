"""Hive's games: every rule set and strength plays the same openings, each from both sides."""

import json
import sys
from collections import Counter
from itertools import product
from typing import NamedTuple

from fireflies import Hive
from fireflies.bots import SearchBot
from fireflies.bots.bot import SeededRandom
from fireflies.bots.profiles import firefly_use
from fireflies.core.workers import ordered_map
from fireflies.hive import Bug, HiveView, Move
from fireflies.hive.firefly import RULE_SETS

OPENING_PLIES, MOST_PLIES = 4, 120
LAST_TURNS = 3  # of the winner's, in which a use counts as part of the finish
EAGER_TURN = 5  # the first on which the Queen cannot be due
# The two bots' ways with their Fireflies.
EVEN, FREE, EAGER = "free, free", "free, never", "early, never"


class Deal(NamedTuple):
    """One game to play."""

    rules: str | None
    ways: str
    nodes: int
    opening: int
    swapped: bool  # whether the second bot is White


def deals(strengths):
    """All the games, given the openings for each number of nodes.

    They come in an order that keeps the parts in step, so an unfinished study is a smaller one.
    """
    parts = [(None, EVEN), *product(RULE_SETS, (EVEN, FREE, EAGER))]
    found = [
        Deal(rules, ways, nodes, opening, swapped)
        for nodes, openings in strengths.items()
        for opening in range(openings)
        for rules, ways in parts
        for swapped in (False, True)
    ]
    return sorted(found, key=lambda deal: deal.opening / strengths[deal.nodes])


def places_firefly(state, action):
    firefly = isinstance(action, Move) and action.piece.bug is Bug.FIREFLY
    return firefly and state.cell_of(action.piece) is None


class Never(HiveView):
    """Offers no placement of a Firefly, unless the rules leave nothing else."""

    @property
    def legal_actions(self):
        actions = super().legal_actions
        return [action for action in actions if not places_firefly(self.state, action)] or actions


class Early(HiveView):
    """On one turn offers only placements of a Firefly, if the first is still in hand."""

    @property
    def legal_actions(self):
        actions, state = super().legal_actions, self.state
        due = [a for a in actions if places_firefly(state, a) and a.piece.number == 1]
        return due if due and state.turn == EAGER_TURN else actions


VIEWS = {"free": HiveView, "never": Never, "early": Early}


def opening(number):
    """Random placements of the base pieces, which are legal under every rule set."""
    game, rng = Hive(firefly=None), SeededRandom(number, "opening")
    state, texts = game.start(), []
    for _ in range(OPENING_PLIES):
        action = rng.pick(game.legal_actions(state))
        texts.append(game.format(state, action))
        state = game.apply(state, action)
    return texts


def play(deal):
    """A game's record, ready for JSON."""
    game, first = Hive(firefly=deal.rules), opening(deal.opening)
    bots = [SearchBot(2 * deal.opening + number, nodes=deal.nodes) for number in (0, 1)]
    state, actions, uses, choices = game.start(), [], [], 0
    while not state.result and state.ply < MOST_PLIES:
        number = state.to_move ^ deal.swapped
        view = VIEWS[deal.ways.split(", ")[number]](game, state, state.to_move)
        if state.ply < OPENING_PLIES:
            action = game.parse(state, first[state.ply])
        else:
            action = bots[number].choose(view)
        actions.append(action)
        uses.append(firefly_use(game, state, action))
        choices += len(game.legal_actions(state))
        state = game.apply(state, action)
    winner = state.result.winners[0] if state.result and state.result.winners else None
    return deal._asdict() | {
        "winner": winner,
        "cut": not state.result,
        "plies": state.ply,
        "choices": choices,
        "uses": Counter(filter(None, uses)),
        "last_uses": [] if winner is None else uses[winner::2][::-1][:LAST_TURNS],
        "game": game.game_string(actions),
    }


def kept(path):
    """The records in a file, by their deals. A line that was cut short is played again."""
    lines = path.read_text(encoding="utf-8").splitlines() if path.exists() else []
    records = [json.loads(line) for line in lines if line.endswith('"}')]
    return {Deal(*(record[name] for name in Deal._fields)): record for record in records}


def play_missing(path, wanted, executor):
    """Add to a file each game that it lacks."""
    have = kept(path)
    missing = [deal for deal in wanted if deal not in have]
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("a", encoding="utf-8") as file:
        for done, record in enumerate(ordered_map(play, missing, executor), 1):
            print(f"\n{json.dumps(record)}", end="", file=file, flush=True)
            if done % 100 == 0:
                print(f"{done} of {len(missing)} games", file=sys.stderr, flush=True)

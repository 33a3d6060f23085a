"""What does a default review cost, and does it mark a blunder that loses by force?

    python -m tools.benchmarks.review cost
    python -m tools.benchmarks.review blunders

`cost` reviews real games of 50 plies in one process. `blunders` has bots play under each rule set,
and plants a random move after which `forces_win` shows a win in 3 or 5 plies, in a position where
none is found after the bot's own move. The game stops there, so that no later move
gives the win away.
"""

import argparse
import itertools
import sys
import time
from random import Random

from fireflies import Hive, Match
from fireflies.bots import SearchBot, review
from fireflies.bots.search.threats import ThreatSearch
from fireflies.bots.search.tree import Budget, Tree
from fireflies.cli import _BUILD
from fireflies.formats.naming import game_named
from fireflies.hive.firefly import RULE_SETS
from tools.benchmarks.puzzles import forces_win
from tools.benchmarks.workloads import RECORDS

PLIES, MAX_SECONDS = 50, 30
MIN_MARKED = 19 / 20
MAX_PLIES = 80  # after which a game with no place for a blunder is given up
TRIES = 4  # how many random moves are tried in a position


def cost(games):
    lines = (RECORDS / "games.uhp").read_text(encoding="utf-8").splitlines()
    slowest = 0
    for line in [line for line in lines if line.count(";") == PLIES + 2][:games]:
        game_type, _, _, *moves = line.split(";")
        match = Match(Hive.from_type(game_type, queen_first=True, repetition=False))
        for move in moves:
            match.play(move)
        start = time.process_time()
        review(match)
        slowest = max(slowest, taken := time.process_time() - start)
        print(f"{game_type}, {len(moves)} plies: {taken:.1f} s of CPU ({_BUILD})", flush=True)
    return _BUILD != "compiled" or slowest <= MAX_SECONDS


def has_win(game, state, plies):
    """Whether the side to move has a win: any in one ply, or a longer one that the search finds."""
    if state.result:
        return False
    if plies == 1:
        return any(forces_win(game, state, action, 1) for action in game.legal_actions(state))
    win = ThreatSearch(Tree(game, Budget(None, None, time.monotonic))).win(state, (plies + 1) // 2)
    return win is not None and forces_win(game, state, win, plies)


def planted(seed):
    """A game, the actions up to and with a blunder, and the plies in which that loses; or None."""
    game = Hive("MLP" if seed % 2 else "", list(RULE_SETS)[seed % len(RULE_SETS)])
    rng, bot, plies = Random(seed), SearchBot(seed, depth=1), 5 if seed % 4 == 0 else 3
    state, actions = game.start(), []
    while not state.result and state.ply < MAX_PLIES:
        chosen = bot.choose(game.view(state, state.to_move))
        board = game.board(state)
        ring = board.neighbours(board.find("wb"[state.to_move] + "Q"))
        if (ring & board.occupied).bit_count() >= 4:
            for action in rng.choices(game.legal_actions(state), k=TRIES):
                after = game.apply(state, action)
                if has_win(game, after, plies) and not has_win(game, after, plies - 2):
                    if not has_win(game, game.apply(state, chosen), 5):
                        return game, [*actions, action], plies
                    break
        actions.append(chosen)
        state = game.apply(state, chosen)
    return None


def blunders(games):
    marked = 0
    for game, actions, plies in itertools.islice(
        filter(None, map(planted, itertools.count())), games
    ):
        # No earlier ply bears on a ply's mark, so the review starts just before the blunder.
        match = Match(game_named(game.game_string(actions[:-1])))
        match.play(actions[-1])
        row = review(match).rows[0]
        marked += row.mark in ("?", "??")
        print(
            f"{game.type}, ply {len(actions)}, loses in {plies}: {row.mark} {row.comment}",
            flush=True,
        )
    print(f"{marked} of {games} were marked as a mistake or a blunder")
    return marked >= MIN_MARKED * games


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["cost", "blunders"])
    parser.add_argument("--games", type=int, help="how many; by default 3 for cost, and else 20")
    arguments = parser.parse_args()
    if arguments.what == "cost" and not (RECORDS / "games.uhp").is_file():
        parser.error(f"no games.uhp in {RECORDS}; FIREFLIES_RECORDS names another folder")
    is_met = (
        cost(arguments.games or 3) if arguments.what == "cost" else blunders(arguments.games or 20)
    )
    sys.exit(0 if is_met else "the target is missed")


if __name__ == "__main__":
    main()

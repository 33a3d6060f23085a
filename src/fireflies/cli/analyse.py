"""`fireflies analyse`: how a position of Hive stands, and its best moves."""

import json
from collections.abc import Iterator

import click

from fireflies import bots
from fireflies.bots.analysis.position import DEFAULT_NODES, AnalysisJson, analysis_json
from fireflies.cli.options import hive_options, limit_options, parse_position
from fireflies.cli.output import echo, plural, wrap
from fireflies.hive import HiveState
from fireflies.hive.pieces import SIDES


@click.command()
@click.argument("position")
@limit_options(DEFAULT_NODES)
@click.option("--moves", default=3, show_default=True, metavar="N", help="How many moves to rank.")
@hive_options
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def analyse(
    position: str,
    nodes: int | None,
    depth: int | None,
    seconds: float | None,
    moves: int,
    options: tuple[str, ...],
    as_json: bool,
) -> None:
    """Score a position of Hive, rank its best moves, and prove a forced win or loss.

    POSITION is a position line, a game string, a type, or FILE:PLY for a position of a record.
    A score is the result that the side to move can expect: a win counts 1, and a draw a half.
    """
    game, state = parse_position(position, options)
    found = bots.analyse(game, state, nodes=nodes, depth=depth, seconds=seconds, moves=moves)
    told = analysis_json(game, state, found)
    if as_json:
        echo(json.dumps({**told, "position": game.position(state)}))
    else:
        echo("\n".join([game.position(state), *_describe(state, told)]))


def _describe(state: HiveState, found: AnalysisJson) -> Iterator[str]:
    """A sentence on the position, and a table of the moves."""
    side, win_in = SIDES[state.to_move], found["win_in"]
    if state.result:
        winners = [SIDES[seat] for seat in state.result.winners]
        ending = f"{winners[0]} has won" if winners else "It is drawn"
        yield f"The game is over. {ending}: {state.result.reason}."
        return
    if win_in:
        plies = plural(abs(win_in), "ply", "plies")
        yield f"{side} is to move, and {'wins' if win_in > 0 else 'loses'} by force in {plies}."
    else:
        yield f"{side} is to move, and can expect to score {found['score']:.0%}."
    yield f"\n{'score':>10}  line"
    for move in found["moves"]:
        score = f"{move['score']:.0%}"
        if plies_left := move["win_in"]:
            score = f"{'win' if plies_left > 0 else 'loss'} in {abs(plies_left)}"
        yield wrap("; ".join(move["line"]), f"{score:>10}  ")

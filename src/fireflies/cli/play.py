"""`fireflies play`."""

import hashlib
import shlex
from typing import Any

import click

from fireflies.bots import make_bot
from fireflies.cli.common import game_options, named_game, say
from fireflies.cli.prompt import Prompt
from fireflies.cli.screen import Screen
from fireflies.core.errors import InvalidValue, printable
from fireflies.core.game import AnyGame, check_seat
from fireflies.log import Match

AnyMatch = Match[Any, Any, Any]


@click.command()
@click.argument("game", required=False)
@game_options
@click.option(
    "--human",
    "humans",
    type=int,
    multiple=True,
    metavar="SEAT",
    help="A person's seat, from 0. Repeat it to share a keyboard.",
)
@click.option(
    "--bot",
    default="best",
    show_default=True,
    metavar="NAME",
    help="Who takes the other seats: random, search, odds, best, or search:seconds=2.",
)
@click.option("--seed", type=int, help="Makes the dice and the bots repeatable.")
@click.option("--log", metavar="FILE", help="Write the log here as the match goes.")
@click.option("--force", is_flag=True, help="Let --log replace a file.")
@click.option("--resume", metavar="FILE", help="Go on with the match in this log.")
@click.option(
    "--max-plies",
    type=click.IntRange(0),
    help="Abandon the match at this length.  [default: 500 for Hive between bots]",
)
def play(
    game: str | None,
    players: int | None,
    options: tuple[str, ...],
    humans: tuple[int, ...],
    bot: str,
    seed: int | None,
    log: str | None,
    force: bool,
    resume: str | None,
    max_plies: int | None,
) -> None:
    """Play GAME: flashlights, hive, or a Hive type such as Base+MLPF:written.

    Seats without a human are bots, so say --human 0 to play yourself. Type help at the prompt.
    """
    if resume and log not in (None, resume):
        raise click.UsageError("--resume goes on writing to its own file, so it takes no --log")
    if game is None and (not resume or players is not None or options):
        raise click.UsageError("name a GAME: flashlights, hive, or a type such as Base+MLP")
    named = named_game(game, players, options) if game else None
    if resume:
        match = Match.load(resume, append=True)
    else:
        assert named
        _check_seats(named, humans, bot)
        match = Match(named, seed, log=log, overwrite=force)
    with match:
        if named and named.name != match.game.name:
            raise InvalidValue(printable(f"{resume} is a match of {match.game.name}"))
        _check_seats(match.game, humans, bot)
        if max_plies is None and not humans and not match.game.has_chance:
            max_plies = 500  # bots may circle for ever, where dice always end a game
        try:
            _run(match, frozenset(humans), bot, seed, max_plies)
        finally:
            if (file := resume or log) and not match.result:
                seats = "".join(f" --human {seat}" for seat in humans)
                flags = seats + f" --bot {shlex.quote(bot)}" * (bot != "best")
                say(f"To go on: fireflies play --resume {shlex.quote(file)}{flags}", error=True)


def _check_seats(game: AnyGame, humans: tuple[int, ...], bot: str) -> None:
    for seat in humans:
        check_seat(game, seat)
    make_bot(bot, game)


def _run(
    match: AnyMatch, humans: frozenset[int], bot: str, seed: int | None, max_plies: int | None
) -> None:
    screen = Screen(match, humans)
    prompt = Prompt(match, screen, humans)
    while (actor := match.actor) is not None:
        if max_plies is not None and match.revision >= max_plies and len(match.plies) >= max_plies:
            match.abandon()
        elif actor in humans or not isinstance(actor, int):  # outside dice are typed in, too
            if not prompt.take_turn(actor):
                return
        else:
            player = make_bot(bot, match.game, _bot_seed(match, seed))
            match.play(player.choose(match.view(actor)), actor)
            screen.narrate()
    screen.finish()


def _bot_seed(match: AnyMatch, seed: int | None) -> int | None:
    """A seed for one choice, so that a resumed match goes on as the unbroken one would have."""
    source = match.dice.secret if match.dice else seed
    if source is None:
        return None
    return int.from_bytes(hashlib.sha256(f"bot {source} {match.revision}".encode()).digest()[:8])

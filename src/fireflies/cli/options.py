"""The arguments and flags that several commands share, and the games that they name."""

import json
from collections.abc import Callable, Iterable
from typing import TypeVar

import click

from fireflies.core.compat import title_of
from fireflies.core.errors import InvalidValue, quoted
from fireflies.core.game import AnyGame
from fireflies.formats.naming import game_named, opening_named, position_named
from fireflies.hive import Hive, HiveState

CommandT = TypeVar("CommandT", bound=Callable[..., None])


def game_options(command: CommandT) -> CommandT:
    """Add the flags that go with a GAME argument, which a command gets as `players`, `options`."""
    players = click.option(
        "--players", type=int, help="How many play, where that may vary.  [default: 2]"
    )
    options = click.option(
        "--option",
        "options",
        multiple=True,
        metavar="NAME=VALUE",
        help="An option of the game, its value in JSON: track=7, queen_first=true.",
    )
    return players(options(command))


def worker_options(command: CommandT) -> CommandT:
    """Add the flags that say where work runs, which a command gets as `jobs` and `scheduler`."""
    jobs = click.option(
        "--jobs", type=int, metavar="N", help="Processes to use.  [default: one a core]"
    )
    scheduler = click.option(
        "--scheduler", metavar="ADDRESS", help="Use the workers of a Dask cluster."
    )
    return jobs(scheduler(command))


def parse_game(name: str, players: int | None = None, options: Iterable[str] = ()) -> AnyGame:
    """The game that GAME names: an installed game, or a Hive type, game string or position line."""
    return game_named(name, _parse_flags(name, players, options))


def parse_opening(
    name: str, players: int | None = None, options: Iterable[str] = ()
) -> tuple[AnyGame, tuple[str, ...]]:
    """As `parse_game`, but a game string gives the game at its start, and the moves to play."""
    return opening_named(name, _parse_flags(name, players, options))


def parse_game_string(
    name: str, players: int | None = None, options: Iterable[str] = ()
) -> str | None:
    """GAME in UHP's strict spelling, if it is a game string with moves; otherwise `None`."""
    game, moves = parse_opening(name, players, options)
    if not moves:
        return None
    assert isinstance(game, Hive)  # a game string is Hive's notation
    return game.game_string(moves)


def parse_position(text: str, options: Iterable[str] = ()) -> tuple[Hive, HiveState]:
    """The game and the state that POSITION names: a Hive type, game string or position line."""
    return position_named(text, dict(map(_parse_option, options)))


def _parse_flags(name: str, players: int | None, options: Iterable[str]) -> dict[str, object]:
    """The game's options that `--option` and `--players` set."""
    values = dict(map(_parse_option, options))
    if players is None:
        return values
    game = game_named(name)
    if "players" in game.options:
        return {"players": players, **values}
    if players != (seats := len(game.seat_names)):
        raise InvalidValue(f"{title_of(game)} is for {seats} players, not {players}")
    return values


def _parse_option(text: str) -> tuple[str, object]:
    """NAME=VALUE. A value that is not JSON is a string, so that it needs no quotes."""
    name, equals, value = text.partition("=")
    if not equals:
        raise InvalidValue(f"an option is written NAME=VALUE, not {quoted(text)}")
    try:
        return name, json.loads(value)
    except (ValueError, RecursionError):
        return name, value

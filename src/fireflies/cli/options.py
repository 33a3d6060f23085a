"""The arguments and flags that several commands share, and the games that they name."""

import json
import os
import re
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

import click
from attrs import evolve

from fireflies.core.compat import title_of
from fireflies.core.errors import InvalidValue, RecordError, printable, quoted
from fireflies.core.game import AnyGame
from fireflies.formats import Record
from fireflies.formats.naming import game_named, opening_named, position_named, setup_of
from fireflies.formats.reading import records_of
from fireflies.hive import Hive, HiveState

CommandT = TypeVar("CommandT", bound=Callable[..., None])

# No type, game string or position line ends in a colon and a number, unless a rule set is so named.
_FILE_AND_PLY = re.compile(r"(?P<file>.+?)(?::(?P<game>[0-9]{1,9}))?:(?P<ply>-?[0-9]{1,9})")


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


def page_options(command: CommandT) -> CommandT:
    """Add the options of a replay page, which a command gets as `language` and `home`."""
    language = click.option(
        "--language", default="en", metavar="CODE", help="The page's language, such as de or es."
    )
    home = click.option(
        "--home", metavar="URL", help="The lobby or playground in which the page's links open."
    )
    return language(home(command))


def limit_options(default_nodes: int) -> Callable[[CommandT], CommandT]:
    """Add the limits of an analysis, which a command gets as `nodes`, `depth` and `seconds`."""
    nodes = click.option(
        "--nodes",
        type=int,
        metavar="N",
        help=f"Positions to evaluate for a move.  [default: {default_nodes}, if no limit is given]",
    )
    depth = click.option("--depth", type=int, metavar="PLIES", help="How far to look ahead.")
    seconds = click.option(
        "--seconds", type=float, help="Time for a move. The result then varies from run to run."
    )
    return lambda command: nodes(depth(seconds(command)))


hive_options = click.option(
    "--option",
    "options",
    multiple=True,
    metavar="NAME=VALUE",
    help="An option of Hive, its value in JSON: queen_first=true.",
)
"""Adds the flag that goes with a POSITION argument, which a command gets as `options`."""


def parse_game(name: str, players: int | None = None, options: Iterable[str] = ()) -> AnyGame:
    """The game that GAME names: an installed game, or one that starts from a POSITION."""
    if not names_a_ply(name):
        return game_named(name, _parse_flags(name, players, options))
    game, moves = parse_opening(name, players, options)
    assert isinstance(game, Hive)
    return evolve(game, setup=setup_of(_after(game, moves))) if moves else game


def parse_opening(
    name: str, players: int | None = None, options: Iterable[str] = ()
) -> tuple[AnyGame, tuple[str, ...]]:
    """As `parse_game`, but a game string or FILE:PLY gives the game's start, and its moves."""
    if names_a_ply(name):
        _parse_flags(Hive.name, players, ())  # which refuses a wrong number of players
        return _recorded_opening(name, options)
    return opening_named(name, _parse_flags(name, players, options))


def parse_game_string(
    name: str, players: int | None = None, options: Iterable[str] = ()
) -> str | None:
    """GAME in UHP's strict spelling, if it is a game string with moves; otherwise `None`."""
    game, moves = parse_opening(name, players, options)
    if not moves:
        return None
    assert isinstance(game, Hive)  # a game string is Hive's notation
    if game.setup and game.setup.stacks:  # which no game string can hold
        return None
    return game.game_string(moves)


def parse_position(text: str, options: Iterable[str] = ()) -> tuple[Hive, HiveState]:
    """The game and the state that POSITION names.

    That is a Hive type, a game string, a position line, FILE:PLY or FILE:GAME:PLY.
    """
    if names_a_ply(text):
        game, moves = _recorded_opening(text, options)
        return game, _after(game, moves)
    try:
        return position_named(text, dict(map(_parse_option, options)))
    except InvalidValue:
        for file in filter(os.path.isfile, (text, text.rpartition(":")[0])):
            message = f"to name a position of {file}, add a ply's number, as in {file}:12"
            raise InvalidValue(printable(message)) from None
        raise


def names_a_ply(text: str) -> bool:
    """Whether an argument is FILE:PLY or FILE:GAME:PLY, and so names a position of a record."""
    found = _FILE_AND_PLY.fullmatch(text)
    return found is not None and not re.fullmatch(r"Base\+[A-Z0-9]+", found["file"])


def select_games(file: str, wanted: int | None) -> Iterator[Record | RecordError]:
    """The game of a file that has some number, or else every game."""
    games = records_of(file)
    if wanted is None:
        return games
    for number, game in enumerate(games, 1):
        if number == wanted:
            return iter([game])
    raise InvalidValue(printable(f"{file} has no game {wanted}"))


def select_game(file: str, wanted: int | None, if_several: str) -> Record:
    """The game of a file that has some number, or else its only game.

    Args:
        file: A command's argument.
        wanted: The game's number, from 1.
        if_several: The error for a file of several games, if none is `wanted`.
    """
    games = select_games(file, wanted)
    first = next(games, None)
    if first is None or next(games, None):
        raise InvalidValue(printable(if_several))
    if isinstance(first, RecordError):
        raise first
    return first


def _recorded_opening(text: str, options: Iterable[str]) -> tuple[Hive, tuple[str, ...]]:
    """The game that FILE:PLY names, and its moves up to that ply."""
    found = _FILE_AND_PLY.fullmatch(text)
    assert found
    file, ply = found["file"], int(found["ply"])
    number = int(found["game"]) if found["game"] else None
    several = f"{file} has several games: name one, as in {file}:1:{ply} for the first"
    record = select_game(file, number, several)
    game, plies = record.game, len(record.plies)
    if not isinstance(game, Hive):
        raise InvalidValue(
            printable(f"FILE:PLY names a position of Hive, and {file} is of {title_of(game)}")
        )
    if not 0 <= ply <= plies:
        fault = f", since ply {record.refused.ply} is illegal" if record.refused else ""
        raise InvalidValue(printable(f"{file} has no ply {ply}: its plies are 0 to {plies}{fault}"))
    if changed := dict(map(_parse_option, options)):
        game = game.from_options({**game.options, **changed})
    return game, record.actions[:ply]


def _after(game: Hive, moves: Iterable[str]) -> HiveState:
    state = game.start()
    for move in moves:
        state = game.apply(state, game.parse(state, move))
    return state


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

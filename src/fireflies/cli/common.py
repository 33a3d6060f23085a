"""What the commands share: naming a game, printing safely, and exit codes."""

import json
import sys
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

import click

from fireflies.core.errors import InvalidValue, NotationError, printable, quoted
from fireflies.flashlights import Flashlights
from fireflies.hive import Hive

FINDINGS, BAD_INPUT = 1, 2  # exit codes

Command = TypeVar("Command", bound=Callable[..., Any])


def game_options(command: Command) -> Command:
    """The flags that go with a GAME argument: `players` and `options`."""
    players = click.option("--players", type=int, help="How many play Flashlights.  [default: 2]")
    options = click.option(
        "--option",
        "options",
        multiple=True,
        metavar="NAME=VALUE",
        help="An option of the game, its value in JSON: track=7, queen_first=true.",
    )
    return players(options(command))


def named_game(
    name: str, players: int | None = None, options: Iterable[str] = ()
) -> Flashlights | Hive:
    """The game that the command line calls `flashlights`, `hive` or a type such as `Base+MLP`."""
    game: Flashlights | Hive
    if name.lower() == Flashlights.name:
        game = Flashlights() if players is None else Flashlights(players)
    elif players not in (None, 2):
        raise InvalidValue(f"Hive is for 2 players, not {players}")
    else:
        try:
            game = Hive() if name.lower() == Hive.name else Hive.from_type(name)
        except NotationError:
            raise InvalidValue(
                f"{quoted(name)} is no game: say flashlights, hive, or a Hive type such as "
                "Base+MLP or Base+MLPF:written"
            ) from None
    changes = dict(map(_option, options))
    return game.from_options(game.options | changes) if changes else game


def _option(text: str) -> tuple[str, object]:
    name, equals, value = text.partition("=")
    if not equals:
        raise InvalidValue(f"an option is written NAME=VALUE, not {quoted(text)}")
    try:
        return name, json.loads(value)
    except (ValueError, RecursionError):
        return name, value


def say(text: str = "", *, error: bool = False) -> None:
    """Print lines with every control character but the newline written as an escape."""
    safe = "\n".join(map(printable, text.split("\n")))
    print(safe, file=sys.stderr if error else sys.stdout, flush=True)

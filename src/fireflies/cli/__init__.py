"""The command line. It reads flags, calls the library and prints."""

import importlib
import io
import os
import sys
from collections.abc import Sequence
from typing import Any

import click

from fireflies import __version__
from fireflies.cli.common import BAD_INPUT, say
from fireflies.core.errors import FirefliesError

# Each is the function of that name in the module of that name, loaded only when it is needed.
_COMMANDS = ("play", "replay", "audit", "convert", "perft", "simulate", "uhp", "chart")
_CLOSED_PIPE = 141  # as a shell reports a program that SIGPIPE ended


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = getattr(
            importlib.import_module(f"{__name__}.{cmd_name}"), cmd_name
        )
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            result = super().invoke(ctx)
            sys.stdout.flush()
        except BrokenPipeError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            ctx.exit(_CLOSED_PIPE)
        except (FirefliesError, OSError) as error:
            say(f"fireflies: {error}", error=True)
            ctx.exit(BAD_INPUT)
        except KeyboardInterrupt:
            say(error=True)
            ctx.exit(130)
        return result


@click.group("fireflies", cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="fireflies")
def commands() -> None:
    """Play, replay and audit Flashlights & Fireflies, and Hive with the Firefly.

    Exit status: 0 if all is well, 1 if an audit has findings, and 2 for wrong usage or for
    input that is unreadable or unsupported.
    """


def main(arguments: Sequence[str] | None = None) -> None:
    """Run the `fireflies` program."""
    for stream, errors in (sys.stdin, "replace"), (sys.stdout, "backslashreplace"):
        if isinstance(stream, io.TextIOWrapper):  # whose encoding need not be UTF-8
            stream.reconfigure(errors=errors)
    commands(arguments, prog_name="fireflies")


def uhp_main() -> None:
    """Run the `fireflies-uhp` program."""
    main(["uhp", *sys.argv[1:]])

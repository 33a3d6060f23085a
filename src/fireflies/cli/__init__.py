"""The command line. Each command has a module, which reads flags, calls the library and prints."""

import io
import os
import sys
from collections.abc import Sequence
from importlib.util import find_spec

import click

from fireflies import __version__
from fireflies.cli.output import (
    EXIT_BAD_INPUT,
    EXIT_CLOSED_PIPE,
    EXIT_INTERRUPTED,
    echo,
    echo_error,
)
from fireflies.core.errors import FirefliesError

_COMMANDS = (
    "play serve replay review analyse audit find convert compare perft simulate verify uhp chart"
)
_BUILD = "compiled" if find_spec("fireflies._compiled__mypyc") else "pure Python"
_VERSION = f"%(prog)s, version %(version)s ({_BUILD})"


def _load_command(name: str) -> click.Command | None:
    """Each command is imported only when it is needed, so that all start quickly."""
    command: click.Command | None = None
    match name:
        case "play":
            from fireflies.cli.play import play as command
        case "serve":
            from fireflies.cli.serve import serve as command
        case "replay":
            from fireflies.cli.replay import replay as command
        case "review":
            from fireflies.cli.review import review as command
        case "analyse":
            from fireflies.cli.analyse import analyse as command
        case "audit":
            from fireflies.cli.audit import audit as command
        case "find":
            from fireflies.cli.find import find as command
        case "convert":
            from fireflies.cli.convert import convert as command
        case "compare":
            from fireflies.cli.compare import compare as command
        case "perft":
            from fireflies.cli.perft import perft as command
        case "simulate":
            from fireflies.cli.simulate import simulate as command
        case "verify":
            from fireflies.cli.verify import verify as command
        case "uhp":
            from fireflies.cli.uhp import uhp as command
        case "chart":
            from fireflies.cli.chart import chart as command
    return command


class _Commands(click.Group):
    """Loads a command when it is needed, and turns its errors into messages and exit statuses."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return _COMMANDS.split()

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return _load_command(cmd_name)

    def invoke(self, ctx: click.Context) -> object:
        try:
            result = super().invoke(ctx)
            sys.stdout.flush()
        except BrokenPipeError:
            # Python flushes standard output again at exit, which must not fail too.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            ctx.exit(EXIT_CLOSED_PIPE)
        except (FirefliesError, OSError) as error:
            echo_error(error)
            ctx.exit(EXIT_BAD_INPUT)
        except KeyboardInterrupt:
            echo(err=True)
            ctx.exit(EXIT_INTERRUPTED)
        except (click.ClickException, click.exceptions.Exit, click.Abort):
            raise
        except Exception as error:
            from fireflies.cli.plugins import describe_plugin_error

            if not (message := describe_plugin_error(error)):
                raise  # a bug of ours, whose traceback is wanted
            echo_error(message)
            ctx.exit(EXIT_BAD_INPUT)
        return result


@click.group("fireflies", cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="fireflies", message=_VERSION)
@click.option(
    "--plugin",
    "plugins",
    multiple=True,
    metavar="FILE.py",
    help="Run this file, and count its rule sets, bots and games as installed. A FILE.po adds a "
    "language.",
)
@click.pass_context
def commands(context: click.Context, plugins: tuple[str, ...]) -> None:
    """Play, replay and audit Flashlights & Fireflies, and Hive with the Firefly.

    Exit status: 0 if all is well, 1 if an audit has findings, and 2 for wrong usage or for
    input that is unreadable or unsupported.
    """
    for path in dict.fromkeys(plugins):
        from fireflies.cli.plugins import plugin_installed

        context.with_resource(plugin_installed(path))


def main(arguments: Sequence[str] | None = None) -> None:
    """Run the `fireflies` program."""
    # A terminal's encoding need not be UTF-8, and a character that it lacks must not be fatal.
    for stream, errors in (sys.stdin, "replace"), (sys.stdout, "backslashreplace"):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=errors)
    commands(arguments, prog_name="fireflies")


def uhp_main() -> None:
    """Run the `fireflies-uhp` program."""
    main(["uhp", *sys.argv[1:]])

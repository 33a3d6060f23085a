"""`fireflies serve`: the web server, or the JSON protocol on standard input and output."""

import contextlib
import os
import re
import sys
from pathlib import Path

import click
from click.core import ParameterSource

from fireflies.adapters.protocol import Dispatcher
from fireflies.adapters.protocol.games import installed_games
from fireflies.adapters.protocol.typescript import declarations
from fireflies.cli.output import echo
from fireflies.core.errors import StorageError


def _as_root_path(_context: click.Context, _param: click.Parameter, given: str) -> str:
    if not re.fullmatch(r"(/[\w.~-]+)*/?", given, re.ASCII):
        raise click.BadParameter("write it like /games")
    return given.rstrip("/")


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 lets others join.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    show_default=True,
    help="0 takes any that is free.",
)
@click.option(
    "--logs",
    type=click.Path(path_type=Path),
    default="web-logs",
    show_default=True,
    help="The folder that the matches are kept in.",
)
@click.option(
    "--allow-origin",
    "origins",
    multiple=True,
    metavar="URL",
    help="Another site whose pages may embed the screen: https://example.org.",
)
@click.option(
    "--allow-host",
    "hosts",
    multiple=True,
    metavar="NAME",
    help="A public name by which the server is reached, as through a proxy.",
)
@click.option(
    "--root-path",
    default="",
    metavar="PATH",
    callback=_as_root_path,
    help="The prefix that a proxy strips from each path: /games.",
)
@click.option(
    "--pace",
    type=float,
    default=0.5,
    show_default=True,
    metavar="SECONDS",
    help="How long a bot waits before it acts.",
)
@click.option(
    "--limit",
    "limits",
    multiple=True,
    metavar="NAME=NUMBER",
    help="Change a limit: rate=200, idle_seconds=60.",
)
@click.option("--stdio", is_flag=True, help="Speak JSON-RPC on standard input and output instead.")
@click.option("--types", is_flag=True, help="Print the protocol's TypeScript types instead.")
def serve(
    host: str,
    port: int,
    logs: Path,
    origins: tuple[str, ...],
    hosts: tuple[str, ...],
    root_path: str,
    pace: float,
    limits: tuple[str, ...],
    stdio: bool,
    types: bool,
) -> None:
    """Serve the games to browsers, or to a program.

    Open the address that it prints, set up a table, and send each player their link. That needs
    the extra fireflies[web]; --stdio and --types do not.
    """
    if stdio or types:
        _refuse_other_flags("stdio" if stdio else "types")
    if types:
        click.echo(declarations(installed_games()), nl=False)
        return
    if stdio:
        responses = sys.stdout.buffer
        with contextlib.redirect_stdout(sys.stderr):  # so that a plugin's print is not read as one
            Dispatcher().serve(sys.stdin.buffer, responses)
        return

    # Imported late, since the server needs an extra that --stdio and --types do without.
    from fireflies.web import create_app, server
    from fireflies.web.limits import read_limits

    own_name = [host] if host and ":" not in host else []  # an IPv6 address is no name
    try:
        app = create_app(
            logs,
            allow_origins=origins,
            allow_hosts=[*hosts, *own_name],
            pace=pace,
            limits=read_limits(limits),
        )
    except OSError as error:
        raise StorageError(f"cannot keep logs in {logs}: {error.strerror}") from None
    with contextlib.suppress(KeyboardInterrupt):  # which is how it is meant to be stopped
        server.run(app, host, port, root_path, _announce)


def _refuse_other_flags(chosen: str) -> None:
    """Refuse every flag on the command line but the chosen one."""
    context = click.get_current_context()
    for param in context.command.params:
        given = context.get_parameter_source(param.name or "") is ParameterSource.COMMANDLINE
        if given and param.name != chosen:
            raise click.UsageError(f"--{chosen} does not go with {param.opts[0]}")


def _announce(address: str) -> None:
    """Print the server's address, also to standard error if that goes elsewhere."""
    line = f"Serving on {address} (Ctrl+C stops it)"
    echo(line)
    with contextlib.suppress(OSError, ValueError):
        if not os.path.sameopenfile(sys.stdout.fileno(), sys.stderr.fileno()):
            echo(line, err=True)  # where scripts look for the address that uvicorn prints
    if address.startswith(("http://0.0.0.0:", "http://[::]:")):
        echo("Open the lobby by this machine's address on the network: links take that address.")

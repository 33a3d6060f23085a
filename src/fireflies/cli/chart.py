"""`fireflies chart`: print a game's state machine."""

import json

import click

from fireflies.cli.options import parse_game
from fireflies.cli.output import echo


@click.command()
@click.argument("game")
@click.option(
    "--as",
    "form",
    type=click.Choice(["mermaid", "xstate"], case_sensitive=False),
    default="mermaid",
    show_default=True,
    help="A Mermaid diagram, or JSON for XState's createMachine.",
)
def chart(game: str, form: str) -> None:
    """Print the state machine of GAME, such as flashlights or hive."""
    parsed = parse_game(game)
    if form == "xstate":
        echo(json.dumps(parsed.chart.xstate(parsed.name), indent=2))
    else:
        echo(parsed.chart.mermaid())

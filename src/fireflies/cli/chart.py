"""`fireflies chart`."""

import click

from fireflies.cli.common import named_game, say


@click.command()
@click.argument("game")
def chart(game: str) -> None:
    """Print the state machine of GAME (flashlights or hive) as Mermaid."""
    say(named_game(game).chart.mermaid())

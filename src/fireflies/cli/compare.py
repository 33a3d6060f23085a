"""`fireflies compare`: one position of Hive under each Firefly rule set."""

import shutil

import click

from fireflies.cli.options import hive_options, parse_position
from fireflies.cli.output import echo, write_output
from fireflies.hive.firefly.registry import distinct_rule_sets
from fireflies.hive.options import GameType
from fireflies.render.hive import comparison


@click.command()
@click.argument("position")
@click.option(
    "--rules",
    "names",
    multiple=True,
    metavar="NAME",
    help="A rule set to compare. Repeat it.  [default: the rulebook's three, the position's own, "
    "and those that are installed or plugged in]",
)
@hive_options
@click.option("--ways", is_flag=True, help="Also list moves that all allow, in different ways.")
@click.option("--svg", "picture", metavar="OUT", help="Draw a picture instead; - prints it.")
@click.option("--force", is_flag=True, help="Let --svg replace a file.")
def compare(
    position: str,
    names: tuple[str, ...],
    options: tuple[str, ...],
    ways: bool,
    picture: str | None,
    force: bool,
) -> None:
    """Show a position of Hive under each Firefly rule set, and the moves that differ.

    POSITION is a position line, a game string, a type, or FILE:PLY for a position of a record.
    """
    game, state = parse_position(position, options)
    own = GameType.read(game.type).firefly
    defaults = [*distinct_rule_sets(), own] if own else distinct_rule_sets()
    chosen = list(dict.fromkeys(names or defaults))
    columns = comparison.compare(game, state, chosen, ways)
    if picture is not None:
        write_output(comparison.as_svg(state, columns), picture, force)
        return
    width = shutil.get_terminal_size((200, 24)).columns
    echo("\n".join([game.position(state), *comparison.as_text(state, columns, width)]))
    by_way = comparison.compare(game, state, chosen, ways=True)
    if more := len(comparison.differing_moves(by_way)) - len(comparison.differing_moves(columns)):
        echo(f"\nMoves that all allow, but in different ways: {more}. --ways lists them.")

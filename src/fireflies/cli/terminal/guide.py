"""What the terminal does differently for each game."""

import inspect
import textwrap
from collections.abc import Iterable, Sequence
from typing import Any, ClassVar, Generic

from fireflies.core.compat import title_of
from fireflies.core.errors import InvalidValue
from fireflies.core.events import Event
from fireflies.core.game import AnyGame, ViewT
from fireflies.core.registry import implementation_for
from fireflies.log import Frame

_COLUMNS = 79


class Guide(Generic[ViewT]):
    """Explains a game to a person at the terminal, and reads their shortcuts.

    This class serves any game, and a game may register a subclass of its own. A guide is given
    only what that person may know: in each method `view` is the person's own, and
    `actions` are the texts of their legal actions.

    Attributes:
        numbers_plies: Whether the narration of a live match gives each action's number and text.
    """

    numbers_plies: ClassVar[bool] = True

    def __init__(self, game: AnyGame) -> None:
        self.game = game

    def introduction(self) -> str:
        """What a newcomer is told first."""
        return f"This is {title_of(self.game)}."

    def rules(self) -> str:
        """The rules in brief: by default the docstring of the game's class or module."""
        owners = type(self.game), inspect.getmodule(type(self.game))
        docstrings = (inspect.cleandoc(owner.__doc__ or "") for owner in owners if owner)
        return max(docstrings, key=len) or "This game does not tell its rules."

    def notation(self) -> str:
        """How to type an action."""
        return "Type an action as it is listed, or its number."

    def narrates(self, event: Event) -> bool:
        """Whether an event gets a sentence while people play."""
        return True

    def shows_board_at(self, frame: Frame[ViewT]) -> bool:
        """Whether to show the board in the middle of an action, which is about to clear it."""
        return False

    def colourize(self, text: str) -> str:
        """A board or a list of moves, with colours for a terminal."""
        return text

    def turn_prompt(self, view: ViewT, actions: Sequence[str]) -> str:
        """What is printed before a person acts."""
        return self.list_moves(view, actions)

    def chance_prompt(self, view: ViewT, actions: Sequence[str], names: Sequence[str]) -> str:
        """What is printed before a person types in what real dice gave."""
        return wrap_list("Type what chance gave:", actions)

    def list_moves(self, view: ViewT, actions: Sequence[str], argument: str = "") -> str:
        """The answer to the command `moves`. `argument` is whatever was typed after it."""
        if any(map(str.isdigit, actions)):  # numbering them would be ambiguous
            return wrap_list("You may:", actions)
        return wrap_list("You may:", (f"{n}={text}" for n, text in enumerate(actions, 1)))

    def run_command(self, view: ViewT, line: str) -> str | None:
        """The answer to a command that only this game has; `None` if the line is no such one."""
        return None

    def action_for_number(self, number: int, actions: Sequence[str]) -> str:
        """The text of the action that a bare number stands for."""
        if any(map(str.isdigit, actions)):
            return str(number)
        if not 1 <= number <= len(actions):
            raise InvalidValue(f"No action has the number {number}: they are 1 to {len(actions)}")
        return actions[number - 1]


def guide_for(game: AnyGame) -> Guide[Any]:
    """A new guide to a game: its own, or else the plain one."""
    return implementation_for(Guide, game)(game)


def hanging(heading: str, text: object) -> str:
    """A text beside its heading, in lines that all begin at one column."""
    indent = " " * len(heading)
    return textwrap.fill(str(text), _COLUMNS, initial_indent=heading, subsequent_indent=indent)


def wrap_list(title: str, items: Iterable[str]) -> str:
    """A title and some items with commas, in lines that break only between the items."""
    unbreakable = ", ".join(item.replace(" ", "\0") for item in items)
    lines = textwrap.fill(
        f"{title} {unbreakable}".strip(), _COLUMNS, subsequent_indent="  ", break_on_hyphens=False
    )
    return lines.replace("\0", " ")

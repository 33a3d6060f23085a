"""Reading lines from a person, until their time is up."""

import contextlib
import signal
import sys
import threading
from collections.abc import Iterator

from fireflies.bots.pacing import seconds_to_act
from fireflies.cli.output import echo
from fireflies.core.compat import has_secrets
from fireflies.core.game import AnyGame
from fireflies.log.match import AnyMatch

_QUIT = ("quit", "exit", "q")
_YES = ("y", "yes", "accept")
_NO = ("", "n", "no", "decline")


class TimeIsUp(Exception):
    """The running clock ran out while a person was being asked."""


def enable_line_editing(game: AnyGame) -> None:
    """Give `input` its line editing, if there is a terminal and Python has `readline`."""
    if sys.stdin.isatty():
        with contextlib.suppress(ImportError):
            import readline

            # The history would tell the next player where this one hid.
            if hasattr(readline, "set_auto_history"):
                readline.set_auto_history(not has_secrets(game))


def ask(match: AnyMatch, prompt: str) -> str:
    """Read a line, with its white space collapsed.

    Raises:
        EOFError: The person quit, or the input ended.
        TimeIsUp: The running clock ran out first.
    """
    try:
        with _interrupt_after(seconds_to_act(match)):
            line = " ".join(input(prompt).split())
    except (EOFError, TimeIsUp):
        print()
        raise
    if has_secrets(match.game):
        _clear_history()
    if line.lower() in _QUIT:
        raise EOFError
    return line


def confirm(match: AnyMatch, question: str) -> bool:
    """Ask until the answer is yes or no. Raises what `ask` does."""
    while (answer := ask(match, f"{question} [y/N] ").lower()) not in _YES + _NO:
        echo("Type y or n, or quit to stop for now.")
    return answer in _YES


def _clear_history() -> None:
    """Forget what was typed. Windows' `readline`, pyreadline3, cannot be told not to keep it."""
    if clear := getattr(sys.modules.get("readline"), "clear_history", None):
        clear()


@contextlib.contextmanager
def _interrupt_after(seconds: float | None) -> Iterator[None]:
    """Raise `TimeIsUp` in a block that waits at a terminal for longer than this.

    Without alarm signals the block just waits, and the match refuses the late action.
    """
    main_thread = threading.current_thread() is threading.main_thread()
    has_alarm = hasattr(signal, "setitimer") and main_thread
    if seconds is None or not has_alarm or not sys.stdin.isatty():
        yield
        return

    def on_alarm(*_: object) -> None:
        raise TimeIsUp

    previous_handler = signal.signal(signal.SIGALRM, on_alarm)
    try:
        signal.setitimer(signal.ITIMER_REAL, seconds + 0.01)
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, previous_handler)

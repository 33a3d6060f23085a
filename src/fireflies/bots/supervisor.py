"""Runs a bot so that a crash, a hang or an illegal action only forfeits its game."""

import abc
import contextlib
import queue
import sys
import threading
import traceback
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, TypeVar

from attrs import frozen

from fireflies.bots.bot import AnyBot
from fireflies.core.errors import FirefliesError, InvalidValue, printable, quoted
from fireflies.core.events import Result
from fireflies.core.game import ActionT, AnyGame, Game, StateT, ViewT
from fireflies.log import Match

T = TypeVar("T")

DEFAULT_TIMEOUT = 10.0
"""The seconds by which an engine or an installed bot may overrun its thinking time."""

CALLED_DRAW = Result((), "repetition called by an engine")
"""How a game ends after `DrawCalled`."""

_MAX_SECONDS = 10**6
_MAX_MESSAGE_LENGTH = 300
_MAX_ERROR_LENGTH = 200  # leaves room in a message for the file and the line


class BotFailure(FirefliesError):
    """A bot or an engine gave no legal action.

    Attributes:
        cause: `"died"`, `"hung"` or `"illegal"`, which forfeit the game; or `"drawn"`, for an
            engine that has called a draw by repetition, and cannot play on.
        message: What happened, as words that follow the bot's name.
    """

    def __init__(self, cause: str, message: str) -> None:
        super().__init__(cause, message)
        self.cause = cause
        self.message = printable(message)[:_MAX_MESSAGE_LENGTH]

    def __str__(self) -> str:
        return self.message


class DrawCalled(BotFailure):
    """An engine counts a repeated position as a draw, where H21 does not or is off."""

    def __init__(self, cause: str = "drawn", message: str = "called a draw by repetition") -> None:
        super().__init__(cause, message)


class EngineUnavailable(InvalidValue):
    """An engine cannot be started, or does not play this game. Nothing began, so none forfeits."""


def timed_out(seconds: float) -> BotFailure:
    """The failure of a bot that did not answer in time."""
    return BotFailure("hung", f"gave no answer within {seconds:g} s, which --timeout can raise")


def check_seconds(name: str, seconds: object) -> None:
    """Raise `InvalidValue` unless the argument called `name` is a usable number of seconds."""
    if isinstance(seconds, bool) or not (
        isinstance(seconds, int | float) and 0 < seconds <= _MAX_SECONDS
    ):
        raise InvalidValue(
            f"{name} must be a number above 0, up to {_MAX_SECONDS:,}, not {quoted(seconds)}"
        )


@frozen
class Forfeit:
    """Why a bot lost a game without its being played out.

    Attributes:
        seat: Where it sat.
        cause: `"died"`, `"hung"` or `"illegal"`.
        message: What happened, as words that follow the bot's name.
    """

    seat: int
    cause: str
    message: str


def winners_by_forfeit(game: AnyGame, forfeit: Forfeit) -> tuple[int, ...]:
    """Every seat but the one that forfeits."""
    return tuple(seat for seat in range(len(game.seat_names)) if seat != forfeit.seat)


def declare_forfeit(match: Match[StateT, ActionT, ViewT], forfeit: Forfeit) -> None:
    """End a match by adjudication against the seat that forfeits."""
    reason = f"{match.game.seat_names[forfeit.seat]} forfeits: it {forfeit.message}"
    match.adjudicate(winners_by_forfeit(match.game, forfeit), reason=reason)


def declare_called_draw(match: Match[StateT, ActionT, ViewT]) -> None:
    """End a match as drawn by adjudication, after `DrawCalled`."""
    match.adjudicate((), reason=CALLED_DRAW.reason)


class ExternalBot(abc.ABC):
    """A bot that runs as another process. It enforces its own time limit, and must be closed."""

    @abc.abstractmethod
    def follow(self, game: AnyGame, actions: Sequence[Any]) -> None:
        """Tell the process every action so far."""

    @abc.abstractmethod
    def close(self) -> None:
        """End the process."""


class SupervisedBot:
    """One bot for one game, whose every way of failing becomes a `BotFailure`.

    Args:
        make: Makes the bot. It is called when the first action is wanted.
        seconds: How long to wait for an action. With a limit, the bot runs in its own thread.
        is_builtin: Whether the bot is one of ours. An exception is then a bug in the game or in
            the library, and is let through.
    """

    def __init__(
        self, make: Callable[[], AnyBot], seconds: float | None = None, is_builtin: bool = False
    ) -> None:
        self._make = make
        self._seconds = seconds
        self._is_builtin = is_builtin
        self._bot: AnyBot | None = None
        self._thread: _BotThread | None = None

    def action(
        self,
        game: Game[StateT, ActionT, ViewT],
        state: StateT,
        seat: int,
        past: Sequence[ActionT],
    ) -> ActionT:
        """The bot's action, checked to be legal. Raises `BotFailure` if it gives none.

        `past` is every action so far, which only an `ExternalBot` needs.
        """
        # Outside the guard below, since the bot is not to blame for what the game raises.
        legal = game.legal_actions(state)
        view = game.view(state, seat)
        with contextlib.nullcontext() if self._is_builtin else _crashes_as_failures():
            if (bot := self._bot) is None:
                bot = self._bot = self._call_in_time(self._make)
            if isinstance(bot, ExternalBot):
                bot.follow(game, past)
            action: ActionT = self._call_in_time(lambda: bot.choose(view))
        try:
            if action in legal or (refusal := game.why_not(state, action)) is None:
                return action
            message = f"played {_describe(game, state, action)}, which is illegal: {refusal}"
        except Exception:
            message = f"chose {quoted(action)}, which is no action of {game.name}"
        raise BotFailure("illegal", message)

    def close(self) -> None:
        """End the bot's process or thread, if it has one."""
        if isinstance(self._bot, ExternalBot):
            self._bot.close()
        if self._thread:
            self._thread.stop()

    def _call_in_time(self, function: Callable[[], T]) -> T:
        if self._seconds is None or isinstance(self._bot, ExternalBot):
            return function()
        if self._thread is None:
            self._thread = _BotThread()
        return self._thread.call(function, self._seconds)


@contextlib.contextmanager
def _crashes_as_failures() -> Iterator[None]:
    try:
        yield
    except (BotFailure, EngineUnavailable):
        raise
    except (Exception, SystemExit) as error:
        message = f"died of {type(error).__name__}: {error}".removesuffix(": ")
        raise BotFailure("died", message[:_MAX_ERROR_LENGTH] + _location(error)) from error


def _location(error: BaseException) -> str:
    """The innermost line of a traceback that is neither this library's nor Python's own."""
    location = ""
    for frame, line in traceback.walk_tb(error.__traceback__):
        package = str(frame.f_globals.get("__name__")).partition(".")[0]
        if package != "fireflies" and package not in sys.stdlib_module_names:
            location = f" ({Path(frame.f_code.co_filename).name}, line {line})"
    return location


def _describe(game: Game[StateT, ActionT, ViewT], state: StateT, action: ActionT) -> str:
    """An illegal action as text; its `repr` if the game has no notation for it."""
    try:
        return game.format(state, action)
    except FirefliesError:
        return quoted(action)


class _BotThread(threading.Thread):
    """Runs one bot's calls, so that the caller can stop waiting for them.

    It is a daemon, unlike a `ThreadPoolExecutor`'s, so a hung bot cannot keep Python from exiting.
    """

    def __init__(self) -> None:
        super().__init__(name="fireflies bot", daemon=True)
        self._calls: queue.SimpleQueue[Callable[[], object] | None] = queue.SimpleQueue()
        self._errors: queue.SimpleQueue[BaseException | None] = queue.SimpleQueue()
        self._busy = False
        self.start()

    def run(self) -> None:
        while call := self._calls.get():
            try:
                call()
            except BaseException as error:
                self._errors.put(error)
            else:
                self._errors.put(None)

    def call(self, function: Callable[[], T], seconds: float) -> T:
        """Return or raise what the function does, or raise `BotFailure` after `seconds`."""
        results: list[T] = []
        self._busy = True
        self._calls.put(lambda: results.append(function()))
        try:
            error = self._errors.get(timeout=seconds)
        except queue.Empty:
            raise timed_out(seconds) from None
        self._busy = False
        if error is not None:
            raise error
        return results[0]

    def stop(self) -> None:
        """End the thread. A bot that still thinks gets `SystemExit`, lest it slow later games."""
        self._calls.put(None)
        if self._busy and self.is_alive():
            import ctypes

            thread_id = ctypes.c_ulong(self.ident or 0)
            ctypes.pythonapi.PyThreadState_SetAsyncExc(thread_id, ctypes.py_object(SystemExit))

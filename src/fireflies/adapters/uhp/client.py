"""A UHP client: a bot that runs another program's engine, and asks it for moves."""

import contextlib
import os
import queue
import shlex
import shutil
import signal
import subprocess
import sys
import threading
import time
from collections import deque
from collections.abc import Sequence
from typing import IO, Self

from fireflies.bots.bot import legal_actions_of
from fireflies.bots.supervisor import (
    DEFAULT_TIMEOUT,
    BotFailure,
    EngineUnavailable,
    ExternalBot,
    check_seconds,
    timed_out,
)
from fireflies.core.checks import to_int
from fireflies.core.errors import IllegalAction, InvalidValue, NotationError, printable, quoted
from fireflies.core.game import AnyGame
from fireflies.hive import Hive, HiveAction, HiveState, HiveView

_ERROR_WORDS = ("err", "invalidmove")
_DAY_SECONDS = 24 * 3600
_MAX_LINE_BYTES = 2**20  # a longer line of output is read in pieces
_REPLY_LINES = 20  # only so many of a reply's last lines are kept
_QUEUED_LINES = 64  # an engine that prints more than is read must wait
_EXIT_SECONDS = 0.5
# A script that kills the engine's process group once our pipe to it closes, however we end.
_WATCHDOG = 'read _; kill -s KILL -- "-$0"'


class UhpBot(ExternalBot):
    """Plays Hive by asking an engine. The program starts at the first `choose`; close it after.

    An engine that dies, hangs or answers with no legal move is ended, and `choose` raises
    `BotFailure`. Asked again, the bot starts it afresh.

    Args:
        command: The program and its arguments, as a list or as text that is split as a shell
            would. No shell runs it.
        seconds: The time for a move; one second, unless `depth` is given.
        depth: Ask for a search of this depth instead.
        timeout: How much longer than `seconds` to wait for any reply. To start up, the program
            has at least 10 s.
        opening: For a game with a set-up, a game string that leads to it. Without one the engine is
            sent a position line, which only ours reads.
    """

    def __init__(
        self,
        command: str | Sequence[str | os.PathLike[str]],
        *,
        seconds: float | None = None,
        depth: int | None = None,
        timeout: float = DEFAULT_TIMEOUT,
        opening: str | None = None,
    ) -> None:
        self._command = _split_command(command)
        check_seconds("timeout", timeout)
        self._timeout, self._opening = timeout, opening and " ".join(opening.split())
        self._limit, self._seconds = _search_limit(seconds, depth)
        self._engine: _EngineProcess | None = None
        self._game: Hive | None = None
        self._states: list[HiveState] = []  # from the start; one more than the actions
        self._actions: list[HiveAction] = []
        self._sent: int | None = None  # how many of them the engine has; None for no game

    def follow(self, game: AnyGame, actions: Sequence[HiveAction]) -> None:
        """Tell it the actions from the game's start, which an engine needs and a view lacks.

        This is only for a game that it joins late: it works out up to two plies that it missed.
        """
        if not isinstance(game, Hive):
            raise EngineUnavailable(
                f"a UHP engine plays Hive, not {getattr(game, 'name', quoted(game))}"
            )
        if game != self._game:
            self._game, self._states, self._actions, self._sent = game, [game.start()], [], None
        same = 0
        while same < min(len(actions), len(self._actions)) and actions[same] == self._actions[same]:
            same += 1
        del self._actions[same:], self._states[same + 1 :]
        if self._sent is not None and self._sent > same:
            self._sent = None
        for action in actions[same:]:
            self._states.append(game.apply(self._states[-1], action))
            self._actions.append(action)

    def choose(self, view: HiveView, /) -> HiveAction:
        """The engine's move, once it is seen to be legal."""
        legal_actions_of(view, HiveView)
        game = view.game
        self._catch_up(game, view.state)
        try:
            self._sync_engine(game)
            action = _parse_move(view, self._ask(f"bestmove {self._limit}", self._seconds))
        except BaseException:
            self._stop_engine(gracefully=False)
            raise
        self.follow(game, [*self._actions, action])
        return action

    def close(self) -> None:
        """End the program, and all that it started."""
        self._stop_engine(gracefully=True)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _stop_engine(self, *, gracefully: bool) -> None:
        engine, self._engine, self._sent = self._engine, None, None
        if engine:
            engine.close(gracefully=gracefully)

    def _catch_up(self, game: Hive, state: HiveState) -> None:
        """Work out the actions that led to a state, as after the opponent's move or an undo."""
        self.follow(game, self._actions if game == self._game else ())
        plies = state.ply - self._states[0].ply
        for known in range(min(plies, len(self._actions)), max(plies - 2, 0) - 1, -1):
            if (missed := _actions_between(game, self._states[known], state)) is not None:
                self.follow(game, [*self._actions[:known], *missed])
                return
        raise InvalidValue("an engine needs the moves that led here: give them to follow() first")

    def _sync_engine(self, game: Hive) -> None:
        """Start the engine if need be, and send it the moves that it does not have."""
        if not self._engine:
            self._engine = _EngineProcess(self._command)
            self._engine.ask(None, max(self._timeout, DEFAULT_TIMEOUT))
        if self._sent is None:
            self._new_game(game)
        for at in range(self._sent or 0, len(self._actions)):
            move = game.format(self._states[at], self._actions[at])
            if refusal := _error_line(self._ask("pass" if move == "pass" else f"play {move}")):
                raise BotFailure("illegal", f"refused the legal move {move}: {refusal}")
        self._sent = len(self._actions)

    def _new_game(self, game: Hive) -> None:
        if game.queen_first:  # an engine without these options says so, and may not need them
            self._ask("options set QueenFirst True")
        if not game.repetition:
            self._ask("options set Repetition False")
        start = (self._opening or game.position(game.start())) if game.setup else game.type
        if refusal := _error_line(self._ask(f"newgame {start}")):
            hint = "; few engines know the Firefly, so try Base or Base+MLP" if game.firefly else ""
            raise EngineUnavailable(
                f"the engine {quoted(self._command[0])} will not play {start[:200]}: "
                f"{printable(refusal[:200])}{hint}"
            )

    def _ask(self, command: str, seconds: float = 0) -> list[str]:
        assert self._engine
        return self._engine.ask(command, seconds + self._timeout)


class _EngineProcess:
    """A running program that ends each reply with a line `ok`. No shell reads its command."""

    def __init__(self, command: Sequence[str]) -> None:
        pipe = subprocess.PIPE
        try:
            # In a group of its own, it is spared our Ctrl-C and can be killed with its children.
            self._process = subprocess.Popen(
                command, stdin=pipe, stdout=pipe, stderr=pipe, start_new_session=True
            )
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", None) or error
            raise EngineUnavailable(
                f"the engine {quoted(command[0])} cannot start: {cause}"
            ) from None
        self._watchdog = None
        if sys.platform != "win32":
            self._watchdog = subprocess.Popen(
                ["/bin/sh", "-c", _WATCHDOG, str(self._process.pid)],
                stdin=pipe,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )
        self._lines: queue.Queue[str | None] = queue.Queue(_QUEUED_LINES)
        self._last_error_line = ""
        self._closed = False
        self._readers = [
            threading.Thread(target=read, args=[stream], daemon=True)
            for read, stream in (
                (self._read_stdout, self._process.stdout),
                (self._read_stderr, self._process.stderr),
            )
        ]
        for reader in self._readers:
            reader.start()

    def ask(self, command: str | None, seconds: float) -> list[str]:
        """The lines of the reply to a command or, with none, of the greeting."""
        if command is not None:
            self._send(command)
        deadline, lines = time.monotonic() + seconds, deque[str](maxlen=_REPLY_LINES)
        while (left := deadline - time.monotonic()) > 0:
            try:
                line = self._lines.get(timeout=min(left, _EXIT_SECONDS))
            except queue.Empty:
                if self._process.poll() is None:
                    continue
                line = None  # it has exited, though a child process may hold the pipe open
            if line is None:
                raise self._exit_failure()
            if line == "ok":
                return list(lines)
            lines.append(line)
        raise timed_out(seconds)

    def close(self, *, gracefully: bool) -> None:
        """Kill it and all that it started. If `gracefully`, it may first exit by itself."""
        self._closed = True
        try:
            if gracefully:
                self._send("exit")
            assert self._process.stdin
            with contextlib.suppress(OSError):
                self._process.stdin.close()
            with contextlib.suppress(subprocess.TimeoutExpired):
                self._process.wait(_EXIT_SECONDS if gracefully else 0)
        finally:
            if sys.platform != "win32":
                with contextlib.suppress(OSError):
                    os.killpg(self._process.pid, signal.SIGKILL)
            for process in filter(None, (self._process, self._watchdog)):
                process.kill()
                process.wait()
            if self._watchdog and self._watchdog.stdin:
                self._watchdog.stdin.close()

    def _send(self, command: str) -> None:
        assert self._process.stdin
        with contextlib.suppress(OSError):  # if it has died, reading the reply will say so
            self._process.stdin.write(f"{command}\n".encode())
            self._process.stdin.flush()

    def _exit_failure(self) -> BotFailure:
        try:
            status = self._process.wait(_EXIT_SECONDS)
            how = f"exited with status {status}" if status >= 0 else f"died of signal {-status}"
        except subprocess.TimeoutExpired:
            how = "closed its output"
        self._readers[1].join(_EXIT_SECONDS)
        return BotFailure(
            "died", f"{how}: {self._last_error_line}" if self._last_error_line else how
        )

    def _read_stdout(self, stream: IO[bytes]) -> None:
        with stream:
            while not self._closed and (line := stream.readline(_MAX_LINE_BYTES)):
                if text := line.decode("utf-8-sig", "replace").strip():
                    self._enqueue(text)
        self._enqueue(None)

    def _enqueue(self, line: str | None) -> None:
        while not self._closed:
            with contextlib.suppress(queue.Full):
                self._lines.put(line, timeout=_EXIT_SECONDS)
                return

    def _read_stderr(self, stream: IO[bytes]) -> None:
        with stream:
            while line := stream.readline(_MAX_LINE_BYTES):
                self._last_error_line = (
                    line.decode("utf-8", "replace").strip() or self._last_error_line
                )


def _split_command(command: str | Sequence[str | os.PathLike[str]]) -> list[str]:
    """A command as a list of words, whose first is a program that can be run."""
    try:
        if isinstance(command, str) and os.name == "nt":  # where a backslash is no escape
            words = [word.strip('"') for word in shlex.split(command, posix=False)]
        elif isinstance(command, str):
            words = shlex.split(command)
        elif isinstance(command, Sequence):
            words = [os.fspath(word) for word in command]
        else:  # such as a lone `Path`
            words = [os.fspath(command)]
    except (TypeError, ValueError) as error:
        raise EngineUnavailable(f"{quoted(command)} is no command: {error}") from None
    if not words:
        raise EngineUnavailable("an engine needs a command, as in uhp:fireflies-uhp")
    if "\0" in words[0] or not shutil.which(words[0]):
        raise EngineUnavailable(
            f"there is no program {quoted(words[0])} that can be run as an engine"
        )
    return words


def _search_limit(seconds: float | None, depth: int | None) -> tuple[str, float]:
    """What follows `bestmove`, and the seconds that it gives."""
    if depth is not None:
        if seconds is not None:
            raise InvalidValue("an engine is given seconds or a depth, not both")
        if (to_int(depth) or 0) < 1:
            raise InvalidValue(f"depth must be a whole number from 1, not {quoted(depth)}")
        return f"depth {depth}", 0
    check_seconds("seconds", seconds := 1 if seconds is None else seconds)
    if seconds >= _DAY_SECONDS:
        raise InvalidValue("the protocol gives an engine less than a day for a move")
    minutes, milliseconds = divmod(round(seconds * 1000), 60_000)
    text = f"{minutes // 60:02}:{minutes % 60:02}:{milliseconds / 1000:06.3f}"
    return f"time {text.removesuffix('.000')}", seconds


def _actions_between(game: Hive, start: HiveState, end: HiveState) -> list[HiveAction] | None:
    """Some actions that lead from one state to another, or `None` if none do."""
    if start.ply >= end.ply:
        return [] if start == end else None
    for action in game.legal_actions(start):
        if (rest := _actions_between(game, game.apply(start, action), end)) is not None:
            return [action, *rest]
    return None


def _error_line(reply: Sequence[str]) -> str | None:
    return next((line for line in reply if line.split()[0] in _ERROR_WORDS), None)


def _parse_move(view: HiveView, reply: Sequence[str]) -> HiveAction:
    """The last line that is a move. Engines also print remarks, and `move;depth;score`."""
    for line in reversed(reply):
        text = line.partition(";")[0]
        try:
            return view.game.parse(view.state, text)
        except IllegalAction as refusal:
            raise BotFailure("illegal", f"played {text}, which is illegal: {refusal}") from None
        except NotationError:
            continue
    said = quoted(_error_line(reply) or reply[-1]) if reply else "nothing"
    raise BotFailure("illegal", f"answered bestmove with {said}, which is no move")

"""An engine's process: starting it, talking to it without ever blocking, and ending it."""

import contextlib
import os
import queue
import shutil
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from typing import IO

from fireflies.adapters.uhp.command_line import split_command
from fireflies.bots.supervisor import BotFailure, EngineUnavailable, timed_out
from fireflies.core.errors import quoted

_MAX_LINE_BYTES = 2**20  # a longer line of output is read in pieces
_QUEUED_LINES = 64  # an engine that prints more than is read must wait
_EXIT_SECONDS = 0.5
# A script that kills the engine's process group once our pipe to it closes, however we end.
_WATCHDOG = 'read _; kill -s KILL -- "-$0"'


class EngineProcess:
    """A running program that ends each reply with a line `ok`. No shell reads its command.

    Each pipe has a thread, so a program that stops reading or writing cannot hold up the caller.
    """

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
        self._commands: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        self._lines: queue.Queue[str | None] = queue.Queue(_QUEUED_LINES)
        self._last_error_line = ""
        self._closed = False
        _in_thread(self._write_stdin, self._process.stdin)
        _in_thread(self._read_stdout, self._process.stdout)
        self._stderr_reader = _in_thread(self._read_stderr, self._process.stderr)

    def send(self, command: str) -> None:
        """Send a command, without waiting for it to be read."""
        self._commands.put(command)

    def reply(self, seconds: float) -> Iterator[str]:
        """The lines of the next reply, as they come. Raises `BotFailure` if it does not end."""
        deadline = time.monotonic() + seconds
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
                return
            yield line
        raise timed_out(seconds)

    def close(self, *, gracefully: bool) -> None:
        """Kill it and all that it started. If `gracefully`, it may first exit by itself."""
        self._closed = True
        try:
            if gracefully:
                self.send("exit")
            self._commands.put(None)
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

    def _exit_failure(self) -> BotFailure:
        try:
            status = self._process.wait(_EXIT_SECONDS)
            how = f"exited with status {status}" if status >= 0 else f"died of signal {-status}"
        except subprocess.TimeoutExpired:
            how = "closed its output"
        self._stderr_reader.join(_EXIT_SECONDS)
        return BotFailure(
            "died", f"{how}: {self._last_error_line}" if self._last_error_line else how
        )

    def _write_stdin(self, stream: IO[bytes]) -> None:
        with contextlib.suppress(OSError), stream:  # if it has died, reading a reply will say so
            while (command := self._commands.get()) is not None:
                stream.write(f"{command}\n".encode(errors="replace"))
                stream.flush()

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


def _in_thread(serve: Callable[[IO[bytes]], None], pipe: IO[bytes] | None) -> threading.Thread:
    thread = threading.Thread(target=serve, args=[pipe], daemon=True)
    thread.start()
    return thread


def checked_command(command: str | Sequence[str | os.PathLike[str]]) -> list[str]:
    """A command as a list of words, whose first is a program that can be run."""
    try:
        if isinstance(command, str):
            words = split_command(command)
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

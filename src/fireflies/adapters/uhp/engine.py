"""A UHP engine, which answers a viewer's commands."""

import contextlib
import math
import re
import signal
import threading
import time
from collections.abc import Callable, Iterator
from typing import BinaryIO, NamedTuple, TypeAlias

from attrs import evolve

from fireflies import __version__
from fireflies.adapters.lines import read_lines
from fireflies.adapters.uhp.options import Options, explain_refusal, parse_int
from fireflies.bots import Bot, BotFailure, SearchBot
from fireflies.bots.registry import BotSpec
from fireflies.bots.search.bot import MAX_DEPTH
from fireflies.bots.supervisor import SupervisedBot
from fireflies.core.errors import FirefliesError, IllegalAction, InvalidValue, NotationError, quoted
from fireflies.formats.naming import read_game_string
from fireflies.hive import Hive, HiveAction, HiveState, HiveView
from fireflies.hive.play import played_on
from fireflies.hive.positions import is_position
from fireflies.hive.state import REPETITION

_HiveBot: TypeAlias = Bot[HiveView, HiveAction]

_PIECE = "[wb](?:[QMLP]|[SBGAF][1-3])"
_WELL_SPELT = re.compile(rf"{_PIECE} (?:[-/\\]?{_PIECE}|{_PIECE}[-/\\])")
_TIME = re.compile(r"([0-9]{1,2}):([0-5]?[0-9]):([0-5]?[0-9](?:\.[0-9]{1,7})?)")
_SECONDS = re.compile(r"[0-9]{1,6}|[0-9]{0,6}\.[0-9]{1,20}")
_MAX_LINE_BYTES = 2**20  # a game string of some 100,000 moves
_REPLY_SECONDS = 0.05  # that a search leaves for its reply to arrive
_LATE_CANCEL_SECONDS = 0.5  # a Cancel so soon after a search has crossed with its reply
_USAGE = {
    "info": "",
    "newgame": "[TYPE | GAME STRING | POSITION]",
    "play": "MOVE",
    "pass": "",
    "validmoves": "",
    "bestmove": "time HH:MM:SS | depth N | seconds S | depthorseconds N S",
    "undo": "[N]",
    "options": "[get NAME | set NAME VALUE]",
    "perft": "N",
    "help": "",
    "exit": "",
}


class _InvalidMove(Exception):
    """An error that is answered with `invalidmove`. All others are answered with `err`."""


class _Position(NamedTuple):
    """One position in the history of the game."""

    state: HiveState
    move: str = ""  # the one that led here
    repeated: bool = False  # a draw by H21, from which play may go on all the same


class _Cancelled(BaseException):
    """Unwinds a bot that has no way to be asked to stop."""


class _Canceller:
    """Lets SIGINT, which a viewer's Cancel button sends, end a search and not the engine.

    At any other time SIGINT does what it did before.

    Attributes:
        requested: Whether the search that is running should end.
    """

    def __init__(self) -> None:
        self.requested = False
        self._searching = self._by_force = False
        self._late_until = 0.0

    @contextlib.contextmanager
    def listening(self) -> Iterator[None]:
        """Handle SIGINT for the length of a block. Outside the main thread this does nothing."""
        previous = signal.getsignal(signal.SIGINT)
        if threading.current_thread() is not threading.main_thread() or previous is None:
            yield
            return

        def on_signal(number: int, frame: object) -> None:
            if self._searching:
                is_first = not self.requested
                self.requested = True
                if is_first and self._by_force:
                    raise _Cancelled
            elif time.monotonic() >= self._late_until and previous is not signal.SIG_IGN:
                raise KeyboardInterrupt

        signal.signal(signal.SIGINT, on_signal)
        try:
            yield
        finally:
            signal.signal(signal.SIGINT, previous)

    @contextlib.contextmanager
    def search(self, *, by_force: bool = False) -> Iterator[None]:
        """A block that SIGINT ends: by raising `_Cancelled`, or else by setting `requested`."""
        self.requested, self._by_force = False, by_force
        try:
            self._searching = True
            yield
        finally:
            self._late_until = time.monotonic() + _LATE_CANCEL_SECONDS
            self._searching = self.requested = False


class Engine:
    """One conversation with a viewer. A command that is refused changes nothing.

    Args:
        clock: Gives the time in seconds, for searches and for perft's limit.
        bot: Who answers `bestmove`: a name for `make_bot`. It gets the command's `seconds` and
            `depth` if it takes them, and keeps to any tighter limit in its name.
    """

    def __init__(self, *, clock: Callable[[], float] = time.monotonic, bot: str = "best") -> None:
        self._clock = clock
        self._options = Options()
        self._game = Hive()
        self._spec = BotSpec(bot, self._game)
        self._bots: dict[object, _HiveBot] = {}  # at most one, by its settings
        self._canceller = _Canceller()
        self._history: list[_Position] = []  # empty until the first newgame
        self._exiting = False

    def respond(self, line: str | bytes) -> str:
        """The reply to one command, whatever it holds: lines of ASCII, and last of all `ok`."""
        if not isinstance(line, str | bytes):
            raise InvalidValue(f"a command is a str or bytes, not {quoted(line)}")
        lines: list[str] = []
        try:
            lines.extend(self._run(line))  # this keeps the lines before an error
        except _InvalidMove as error:
            lines.append(f"invalidmove {error}")
        except FirefliesError as error:
            lines.append(f"err {error}")
        return _reply(lines)

    def serve(self, commands: BinaryIO, replies: BinaryIO) -> None:
        """Print `info`, then answer each line until `exit` or the end of the input.

        In the main thread, SIGINT during `bestmove` or `perft` ends only that command.
        """
        self._exiting = False
        with self._canceller.listening():
            replies.write(self.respond("info").encode())
            replies.flush()
            for line in read_lines(commands, _MAX_LINE_BYTES + 1):
                try:
                    reply = self.respond(line)
                except Exception as error:  # such as a bug in another package's rule set
                    reply = _reply([f"err the engine failed: {quoted(error)}"])
                replies.write(reply.encode())
                replies.flush()
                if self._exiting:
                    break

    def _run(self, line: str | bytes) -> Iterator[str]:
        if len(line) > _MAX_LINE_BYTES:
            raise InvalidValue(f"a line may be at most {_MAX_LINE_BYTES:,} bytes long")
        text = line if isinstance(line, str) else line.decode("utf-8-sig", "replace")
        word, _, rest = " ".join(text.split()).partition(" ")
        command = word.lower()
        if command not in _USAGE:
            raise InvalidValue(f"{quoted(word)} is no command; help lists them")
        if rest and not _USAGE[command]:
            raise InvalidValue(f"{command} takes no argument")
        match command:
            case "info":
                yield f"id fireflies v{__version__}"
                yield "Mosquito;Ladybug;Pillbug;Firefly"
            case "newgame":
                yield self._new_game(rest or "Base")
            case "play" | "pass":
                yield self._play(rest if command == "play" else command)
            case "validmoves":
                game, state = self._game, self._unfinished_state()
                yield ";".join(game.format(state, action) for action in game.legal_actions(state))
            case "bestmove":
                yield self._best_move(self._unfinished_state(), rest)
            case "undo":
                yield self._undo(rest or "1")
            case "options":
                yield from self._options.command(rest)
            case "perft":
                yield from self._perft(rest)
            case "help":
                yield from (f"{name} {usage}".strip() for name, usage in _USAGE.items())
            case "exit":
                self._exiting = True

    def _state(self) -> HiveState:
        if not self._history:
            raise InvalidValue("there is no game yet: start one with newgame")
        return self._history[-1].state

    def _unfinished_state(self) -> HiveState:
        state = self._state()
        if state.result:
            raise InvalidValue(f"the game is over ({self._game.status(state)}): undo, or newgame")
        return state

    def _game_string(self) -> str:
        game, state = self._game, self._state()
        turn = f"{game.seat_names[state.to_move]}[{state.turn}]"
        moves = (position.move for position in self._history[1:])
        status = "Draw" if self._history[-1].repeated else game.status(state)
        return ";".join([game.type, status, turn, *moves])

    def _new_game(self, text: str) -> str:
        queen_first = bool(self._options["QueenFirst"])
        repetition = bool(self._options["Repetition"])
        moves: list[str] = []
        if is_position(text):
            game = evolve(Hive.from_position(text)[0], queen_first=queen_first)
        else:
            game, moves = read_game_string(text, queen_first=queen_first, repetition=repetition)
        game = evolve(game, repetition=repetition)
        history = [_Position(game.start())]
        for ply, move in enumerate(moves, 1):
            try:
                history.append(_position_after(game, history[-1].state, move))
            except _InvalidMove as error:
                raise _InvalidMove(f"ply {ply}: {error}") from None
        self._game, self._history = game, history
        self._bots.clear()
        return self._game_string()

    def _play(self, move: str) -> str:
        if not move:
            raise InvalidValue("play needs a move, as in play wS1")
        self._history.append(_position_after(self._game, self._state(), move))
        return self._game_string()

    def _undo(self, count: str) -> str:
        played = self._state().ply - self._history[0].state.ply
        if not played:
            raise InvalidValue("there is no move to undo")
        del self._history[-parse_int("the number of moves to undo", count, 1, played) :]
        return self._game_string()

    def _best_move(self, state: HiveState, limit: str) -> str:
        game, is_builtin = self._game, self._spec.is_builtin
        seconds, depth = self._limits(limit)
        seed = self._options["Seed"] or None
        bot = SupervisedBot(lambda: self._bot_for(seed, seconds, depth), None, is_builtin)
        try:
            with self._canceller.search(by_force=not is_builtin):
                action = bot.action(game, state, state.to_move, ())
        except _Cancelled:
            self._bots.clear()
            action = SearchBot(seed, depth=1).choose(game.view(state, state.to_move))
        except BotFailure as failure:
            raise InvalidValue(f"the bot {failure}") from None
        return game.format(state, action)

    def _bot_for(self, seed: int | None, seconds: float, depth: int | None) -> _HiveBot:
        """The bot for one search.

        Another package's bot may remember the game, so it is reused while its settings stay.
        """
        spec = self._spec
        if spec.is_builtin:
            return spec.make(seed, seconds=seconds, depth=depth or MAX_DEPTH, clock=self._now)
        settings = seed, spec.takes("seconds") and seconds, spec.takes("depth") and depth
        if settings not in self._bots:
            self._bots = {settings: spec.make(seed, seconds=seconds, depth=depth)}
        return self._bots[settings]

    def _now(self) -> float:
        """The time for our own bots. After a Cancel it is past every deadline, so they stop."""
        return math.inf if self._canceller.requested else self._clock()

    def _limits(self, limit: str) -> tuple[float, int | None]:
        """The seconds and the depth that the argument of `bestmove` allows."""
        longest = self._options["MaxSeconds"]
        depth = None
        match limit.lower().split():
            case ["depth", plies]:
                return longest, _parse_depth(plies)
            case ["time", text] if found := _TIME.fullmatch(text):
                seconds = 3600 * int(found[1]) + 60 * int(found[2]) + float(found[3])
            case ["seconds", text] if _SECONDS.fullmatch(text):
                seconds = float(text)
            case ["depthorseconds", plies, text] if _SECONDS.fullmatch(text):
                seconds, depth = float(text), _parse_depth(plies)
            case _:
                raise InvalidValue(f"say bestmove {_USAGE['bestmove']}")
        if not seconds:
            return longest, 1
        return max(seconds - _REPLY_SECONDS, seconds / 2), depth

    def _perft(self, text: str) -> Iterator[str]:
        game, root, seconds = self._game, self._state(), self._options["MaxSeconds"]
        max_depth = parse_int("a depth", text, 0, MAX_DEPTH)
        deadline = self._clock() + seconds

        def count(state: HiveState, depth: int) -> int:
            if self._canceller.requested:
                raise InvalidValue("perft was cancelled")
            if self._clock() > deadline:
                raise InvalidValue(f"perft stopped after {seconds} s; MaxSeconds allows more")
            if depth <= 2:
                return game.perft(state, depth)
            return sum(count(game.apply(state, a), depth - 1) for a in game.legal_actions(state))

        with self._canceller.search():
            for depth in range(min(1, max_depth), max_depth + 1):
                yield f"{depth} {count(root, depth)}"


def _parse_depth(text: str) -> int:
    """A search's depth. Viewers offer 0, for a move at once; the least that bots take is 1."""
    return max(parse_int("a depth", text, 0, MAX_DEPTH), 1)


def _position_after(game: Hive, state: HiveState, move: str) -> _Position:
    """The position after a move. A well-spelt move keeps its text, since viewers compare texts."""
    try:
        action = game.parse(state, move)
    except NotationError as error:
        raise _InvalidMove(error) from None
    except IllegalAction as refusal:
        raise _InvalidMove(explain_refusal(refusal)) from None
    text = move if _WELL_SPELT.fullmatch(move) else game.format(state, action)
    after = game.apply(state, action)
    if after.result == REPETITION:  # a viewer that does not know H21 goes on asking
        return _Position(played_on(after), text, repeated=True)
    return _Position(after, text)


def _reply(lines: list[str]) -> str:
    text = "".join(f"{' '.join(line.split())}\n" for line in [*lines, "ok"])
    return text.encode("ascii", "backslashreplace").decode()

"""An engine for the Universal Hive Protocol (UHP), which Hive's viewers and arenas speak."""

import re
import time
from collections.abc import Callable, Iterator
from typing import BinaryIO, NamedTuple

from fireflies import __version__
from fireflies.adapters.uhp_options import Options, whole_number
from fireflies.bots import SearchBot
from fireflies.bots.search.bot import MOST_DEPTH
from fireflies.core.errors import FirefliesError, IllegalAction, InvalidValue, NotationError, quoted
from fireflies.hive import Hive, HiveState
from fireflies.hive.notation import split_game_string

__all__ = ["Engine"]

_LONGEST_LINE = 2**20  # a game string of some 100,000 moves
_PIECE = "[wb](?:[QMLP]|[SBGAF][1-3])"
_WELL_SPELT = re.compile(rf"{_PIECE} (?:[-/\\]?{_PIECE}|{_PIECE}[-/\\])")
_TIME = re.compile(r"([0-9]{1,2}):([0-5]?[0-9]):([0-5]?[0-9](?:\.[0-9]{1,7})?)")
_TIME_TO_ANSWER = 0.05  # seconds that a search leaves for its reply to arrive
_USAGE = {
    "info": "",
    "newgame": "[TYPE | GAME STRING]",
    "play": "MOVE",
    "pass": "",
    "validmoves": "",
    "bestmove": "time HH:MM:SS | depth N",
    "undo": "[N]",
    "options": "[get NAME | set NAME VALUE]",
    "perft": "N",
    "help": "",
    "exit": "",
}


class _InvalidMove(Exception):
    """What the protocol answers with `invalidmove`, where all other faults get `err`."""


class _Position(NamedTuple):
    state: HiveState
    move: str = ""  # the one that led here


class Engine:
    """One conversation with a viewer. A command that is refused changes nothing.

    Args:
        clock: What tells the time, in seconds, for searches and for perft's limit.
    """

    def __init__(self, *, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._options = Options()
        self._game = Hive()
        self._history: list[_Position] = []  # empty until the first newgame
        self._exiting = False

    def respond(self, line: str | bytes) -> str:
        """The reply to one command, whatever it holds: lines of ASCII, and last of all `ok`."""
        if not isinstance(line, str | bytes):
            raise InvalidValue(f"a command is a str or bytes, not {quoted(line)}")
        lines: list[str] = []
        try:
            lines.extend(self._run(line))  # which keeps the lines that come before a fault
        except _InvalidMove as error:
            lines.append(f"invalidmove {error}")
        except FirefliesError as error:
            lines.append(f"err {error}")
        return _reply(lines)

    def serve(self, commands: BinaryIO, replies: BinaryIO) -> None:
        """Say who we are, then answer each line until `exit` or the end of the input."""
        self._exiting = False
        replies.write(self.respond("info").encode())
        replies.flush()
        while not self._exiting and (line := _read_line(commands)):
            try:
                reply = self.respond(line)
            except Exception as error:  # such as a fault in someone's rule set
                reply = _reply([f"err the engine failed: {quoted(error)}"])
            replies.write(reply.encode())
            replies.flush()

    def _run(self, line: str | bytes) -> Iterator[str]:
        if len(line) > _LONGEST_LINE:
            raise InvalidValue(f"a line may be at most {_LONGEST_LINE:,} bytes long")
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
                game, state = self._game, self._unfinished()
                yield ";".join(game.format(state, action) for action in game.legal_actions(state))
            case "bestmove":
                game, state = self._game, self._unfinished()
                yield game.format(state, self._bot(rest).choose(game.view(state, state.to_move)))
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

    def _unfinished(self) -> HiveState:
        state = self._state()
        if state.result:
            raise InvalidValue(f"the game is over ({self._game.status(state)}): undo, or newgame")
        return state

    def _game_string(self) -> str:
        game, state = self._game, self._state()
        turn = f"{game.seat_names[state.to_move]}[{state.turn}]"
        moves = (position.move for position in self._history[1:])
        return ";".join([game.type, game.status(state), turn, *moves])

    def _new_game(self, text: str) -> str:
        game_type, moves = split_game_string(text)
        game = Hive.from_type(
            game_type,
            queen_first=self._options["QueenFirst"],
            repetition=self._options["Repetition"],
        )
        history = [_Position(game.start())]
        for ply, move in enumerate(moves, 1):
            try:
                history.append(_after(game, history[-1].state, move))
            except _InvalidMove as error:
                raise _InvalidMove(f"ply {ply}: {error}") from None
        self._game, self._history = game, history
        return self._game_string()

    def _play(self, move: str) -> str:
        if not move:
            raise InvalidValue("play needs a move, as in play wS1")
        self._history.append(_after(self._game, self._state(), move))
        return self._game_string()

    def _undo(self, count: str) -> str:
        played = self._state().ply
        if not played:
            raise InvalidValue("there is no move to undo")
        del self._history[-whole_number("the number of moves to undo", count, 1, played) :]
        return self._game_string()

    def _bot(self, limit: str) -> SearchBot:
        seconds: float = self._options["MaxSeconds"]
        match limit.lower().split():
            case ["depth", plies]:
                depth = whole_number("a depth", plies, 1, MOST_DEPTH)
            case ["time", text] if found := _TIME.fullmatch(text):
                depth = MOST_DEPTH
                if given := 3600 * int(found[1]) + 60 * int(found[2]) + float(found[3]):
                    seconds = max(given - _TIME_TO_ANSWER, given / 2)
                else:
                    depth = 1
            case _:
                raise InvalidValue("say bestmove time HH:MM:SS or bestmove depth N")
        seed = self._options["Seed"] or None
        return SearchBot(seconds=seconds, depth=depth, seed=seed, clock=self._clock)

    def _perft(self, text: str) -> Iterator[str]:
        game, root, seconds = self._game, self._state(), self._options["MaxSeconds"]
        most = whole_number("a depth", text, 0, MOST_DEPTH)
        deadline = self._clock() + seconds

        def count(state: HiveState, depth: int) -> int:
            if self._clock() > deadline:
                raise InvalidValue(f"perft stopped after {seconds} s; MaxSeconds allows more")
            if depth <= 2:
                return game.perft(state, depth)
            return sum(count(game.apply(state, a), depth - 1) for a in game.legal_actions(state))

        for depth in range(min(1, most), most + 1):
            yield f"{depth} {count(root, depth)}"


def _after(game: Hive, state: HiveState, move: str) -> _Position:
    """A well-spelt move keeps its sender's reference piece, since viewers compare texts."""
    try:
        action = game.parse(state, move)
    except (IllegalAction, NotationError) as error:
        raise _InvalidMove(error) from None
    text = move if _WELL_SPELT.fullmatch(move) else game.format(state, action)
    return _Position(game.apply(state, action), text)


def _reply(lines: list[str]) -> str:
    text = "".join(f"{' '.join(line.split())}\n" for line in [*lines, "ok"])
    return text.encode("ascii", "backslashreplace").decode()


def _read_line(stream: BinaryIO) -> bytes:
    """A line or, of one that is too long, enough to show that it is."""
    line = rest = stream.readline(_LONGEST_LINE + 1)
    while len(rest) > _LONGEST_LINE and not rest.endswith(b"\n"):
        rest = stream.readline(_LONGEST_LINE + 1)
    return line

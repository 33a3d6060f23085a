"""A UHP client: a bot that runs another program's engine, and asks it for moves."""

import functools
import logging
import os
import re
import time
from collections.abc import Sequence
from typing import NamedTuple, Self

from fireflies.adapters.uhp.process import EngineProcess, checked_command
from fireflies.bots.bot import legal_actions_of
from fireflies.bots.pacing import seconds_to_act, seconds_to_think
from fireflies.bots.supervisor import (
    DEFAULT_TIMEOUT,
    BotFailure,
    DrawCalled,
    EngineUnavailable,
    ExternalBot,
    check_seconds,
)
from fireflies.core.checks import to_int
from fireflies.core.errors import IllegalAction, InvalidValue, NotationError, printable, quoted
from fireflies.core.game import AnyGame
from fireflies.formats.naming import read_game_string
from fireflies.hive import Hive, HiveAction, HiveState, HiveView
from fireflies.log import Match

_ERROR_WORDS = ("err", "invalidmove")
_STATUS = re.compile(r"Base[^;\s]*;(\w+);")  # in a game string
_DAY_SECONDS = 24 * 3600
_GROWTH = 20  # a search that is one ply deeper is expected to take up to this many times as long
_PAST_FLAG_SECONDS = 0.05  # an engine is waited for until its clock has surely run out


class _Reply(NamedTuple):
    """What matters in a reply, however many remarks it holds. A line that it lacks is empty."""

    error: str  # the first line that reports one
    move: str  # the last that is a move, legal or not
    last: str
    is_draw: bool  # whether its game string has the status `Draw`


class UhpBot(ExternalBot):
    """Plays Hive by asking an engine. The program starts at the first `choose`; close it after.

    An engine that dies, hangs or answers with no legal move is ended, and `choose` raises
    `BotFailure`. So it does for one that has called a draw by repetition in a game that goes on,
    with the cause `"drawn"`. Asked again, the bot starts it afresh.

    Args:
        command: The program and its arguments, as a list or as text that is split as a shell
            would. No shell runs it.
        seconds: The time for a move; one second, unless `depth` is given.
        depth: Ask for a search of this depth, from 0. With `seconds`, the first limit ends it.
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
        self._command = checked_command(command)
        check_seconds("timeout", timeout)
        self._timeout, self._opening = timeout, opening and " ".join(opening.split())
        _check_limits(seconds, depth)
        self._seconds = 1 if seconds is None and depth is None else seconds
        self._depth = to_int(depth)
        self._refused: set[str] = set()  # the forms of `bestmove` that the engine does not take
        self._match: Match[HiveState, HiveAction, HiveView] | None = None
        self._engine: EngineProcess | None = None
        self._game: Hive | None = None
        self._states: list[HiveState] = []  # from the start; one more than the actions
        self._actions: list[HiveAction] = []
        self._sent: int | None = None  # how many of them the engine has; None for no game
        self._drawn_at: int | None = None  # after how many of them its status became `Draw`

    def start(self) -> None:
        """Start the program now, and not on its clock. It fails as `choose` does."""
        self._start_engine()

    def heed_clock(self, match: Match[HiveState, HiveAction, HiveView]) -> None:
        """From now on, give the engine no more time than its clock in this match can spare."""
        if not isinstance(match, Match):
            raise InvalidValue(f"a clock is heeded in a Match, not in {quoted(match)}")
        self._match = match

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
            action = self._engine_move(view)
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

    def _start_engine(self) -> None:
        if self._engine:
            return
        self._engine = EngineProcess(self._command)
        try:
            self._read_reply(max(self._timeout, DEFAULT_TIMEOUT))  # its greeting
        except BaseException:
            self._stop_engine(gracefully=False)
            raise

    def _stop_engine(self, *, gracefully: bool) -> None:
        engine, self._engine = self._engine, None
        self._sent = self._drawn_at = None
        if engine:
            engine.close(gracefully=gracefully)

    def _engine_move(self, view: HiveView) -> HiveAction:
        """The engine's move, unless it has called a draw by repetition, and so has none.

        Engines count repetitions in their own ways, so any position that has stood before will do.
        """
        try:
            self._sync_engine(view.game)
            if not self._has_called_repetition(view.game):
                return _legal_move(view, self._search(view))
        except BotFailure as failure:
            if self._drawn_at is None:
                raise
            if not self._has_called_repetition(view.game):
                message = f"called a draw where no position was repeated, and {failure}"
                raise BotFailure(failure.cause, message) from None
        raise DrawCalled

    def _has_called_repetition(self, game: Hive) -> bool:
        if self._drawn_at is None:
            return False
        *earlier, drawn = self._states[: self._drawn_at + 1]
        if game.setup and self._opening:
            earlier += _states_of(self._opening)[:-1]
        return _arrangement(drawn) in map(_arrangement, earlier)

    # Keeping the engine's game the same as ours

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
        self._start_engine()
        if self._sent is None:
            self._new_game(game)
        for at in range(self._sent or 0, len(self._actions)):
            move = game.format(self._states[at], self._actions[at])
            reply = self._ask("pass" if move == "pass" else f"play {move}")
            if reply.error:
                raise BotFailure("illegal", f"refused the legal move {move}: {reply.error}")
            if not reply.is_draw:
                self._drawn_at = None
            elif self._drawn_at is None:
                self._drawn_at = at + 1
        self._sent = len(self._actions)

    def _new_game(self, game: Hive) -> None:
        if game.queen_first:  # an engine without these options says so, and may not need them
            self._ask("options set QueenFirst True")
        if not game.repetition:
            self._ask("options set Repetition False")
        start = (self._opening or game.position(game.start())) if game.setup else game.type
        reply = self._ask(f"newgame {start}")
        self._drawn_at = 0 if reply.is_draw else None
        if reply.error:
            hint = "; few engines know the Firefly, so try Base or Base+MLP" if game.firefly else ""
            raise EngineUnavailable(
                f"the engine {quoted(self._command[0])} will not play {start[:200]}: "
                f"{printable(reply.error[:200])}{hint}"
            )

    # Asking for a move

    def _search(self, view: HiveView) -> _Reply:
        """Have the engine search within our limits and its clock's."""
        spare = seconds_to_think(self._match) if self._match else None
        seconds, depth = self._seconds, self._depth
        if spare is not None and (seconds is None or spare < seconds):
            seconds = min(int(spare) or spare, _DAY_SECONDS - 1)  # all engines take whole seconds
        if depth == 0:
            return self._try("depth 0", view, "depth 0") or self._best_move(view, "depth 1")
        if seconds is None:
            return self._best_move(view, f"depth {depth}")
        if depth is not None:
            limit = f"depthorseconds {depth} {_as_seconds(seconds)}"
            if reply := self._try("depthorseconds", view, limit, seconds):
                return reply
            if seconds >= 1:  # in less, a depth that took longer than expected could lose on time
                return self._deepen(view, depth, seconds)
        return self._search_for(view, seconds, has_a_second=spare is None or spare >= 1)

    def _search_for(self, view: HiveView, seconds: float, *, has_a_second: bool) -> _Reply:
        """Search by time. UHP has only whole seconds, and engines add fractions in two ways."""
        whole = int(seconds)
        if whole != seconds:
            forms = {"time": _as_time(seconds), "seconds": _as_seconds(seconds)}
            for form, text in forms.items():
                if reply := self._try(form, view, f"{form} {text}", seconds):
                    return reply
            if not whole and not has_a_second:
                return self._best_move(view, "depth 1")
            whole = max(whole, 1)
        reply = self._best_move(view, f"time {_as_time(whole)}", whole)
        if reply.move and whole != seconds:
            _warn_of_rounding(self._command[0], seconds, whole)
        return reply

    def _deepen(self, view: HiveView, depth: int, seconds: float) -> _Reply:
        """Ask for each depth in turn, for as long as the next is likely to end in time."""
        enough = time.monotonic() + seconds / _GROWTH
        for plies in range(1, depth + 1):
            reply = self._best_move(view, f"depth {plies}", seconds)
            if not reply.move or time.monotonic() > enough:
                break
        return reply

    def _try(self, form: str, view: HiveView, limit: str, seconds: float = 0) -> _Reply | None:
        """Search with a limit that not all engines take. `None` if this one refuses its `form`."""
        if form not in self._refused:
            reply = self._best_move(view, limit, seconds)
            if reply.move or not reply.error:
                return reply
            self._refused.add(form)
        return None

    def _best_move(self, view: HiveView, limit: str, seconds: float = 0) -> _Reply:
        return self._ask(f"bestmove {limit}", seconds, view)

    # One command and its reply

    def _ask(self, command: str, seconds: float = 0, view: HiveView | None = None) -> _Reply:
        assert self._engine
        self._engine.send(command)
        return self._read_reply(seconds + self._timeout, view)

    def _read_reply(self, seconds: float, view: HiveView | None = None) -> _Reply:
        """Wait for a reply, but not once the clock has run out. A move is sought in a `view`."""
        assert self._engine
        if self._match and (left := seconds_to_act(self._match)) is not None:
            seconds = min(seconds, left + _PAST_FLAG_SECONDS)
        error = move = line = ""
        is_draw = False
        for line in self._engine.reply(seconds):
            if line.split(maxsplit=1)[0] in _ERROR_WORDS:
                error = error or line
            elif status := _STATUS.match(line):
                is_draw = status[1] == "Draw"
            elif view and _is_move(view, text := line.partition(";")[0]):  # or `move;depth;score`
                move = text
        return _Reply(error, move, line, is_draw)


def _check_limits(seconds: float | None, depth: int | None) -> None:
    if depth is not None and ((plies := to_int(depth)) is None or plies < 0):
        raise InvalidValue(f"depth must be a whole number from 0, not {quoted(depth)}")
    if seconds is not None:
        check_seconds("seconds", seconds)
        if seconds >= _DAY_SECONDS:
            raise InvalidValue("the protocol gives an engine less than a day for a move")


@functools.cache  # so that it is said once, and not for each move of each game
def _warn_of_rounding(program: str, seconds: float, whole: int) -> None:
    logging.getLogger("fireflies").warning(
        "the engine %s takes only whole seconds, so it has %d s a move, not %g",
        quoted(program),
        whole,
        seconds,
    )


def _as_seconds(seconds: float) -> str:
    """A time as a decimal number, to the millisecond."""
    return f"{max(seconds, 0.001):.3f}".rstrip("0").removesuffix(".")


def _as_time(seconds: float) -> str:
    """A time as `HH:MM:SS`, with milliseconds if it has any."""
    minutes, milliseconds = divmod(max(round(seconds * 1000), 1), 60_000)
    text = f"{minutes // 60:02}:{minutes % 60:02}:{milliseconds / 1000:06.3f}"
    return text.removesuffix(".000")


def _actions_between(game: Hive, start: HiveState, end: HiveState) -> list[HiveAction] | None:
    """Some actions that lead from one state to another, or `None` if none do."""
    if start.ply >= end.ply:
        return [] if start == end else None
    for action in game.legal_actions(start):
        if (rest := _actions_between(game, game.apply(start, action), end)) is not None:
            return [action, *rest]
    return None


def _states_of(game_string: str) -> list[HiveState]:
    """Every position of a game string, from the empty board."""
    game, moves = read_game_string(game_string, repetition=False)
    states = [game.start()]
    for move in moves:
        states.append(game.apply(states[-1], game.parse(states[-1], move)))
    return states


def _arrangement(state: HiveState) -> tuple[int, frozenset[tuple[int, int, tuple[str, ...]]]]:
    """The least that any engine asks of the same position: the turn, and where each kind stands.

    Unlike H21, it does not count a resting piece, or where on the table the hive lies.
    """
    q, r = state.stacks[0].cell if state.stacks else (0, 0)
    return state.to_move, frozenset(
        (stack.cell[0] - q, stack.cell[1] - r, tuple(piece[:2] for piece in stack.pieces))
        for stack in state.stacks
    )


def _is_move(view: HiveView, text: str) -> bool:
    """Whether a line is a move, legal or not, and so no remark."""
    try:
        view.game.parse(view.state, text)
    except IllegalAction:
        return True
    except NotationError:
        return False
    return True


def _legal_move(view: HiveView, reply: _Reply) -> HiveAction:
    """The move in a reply to `bestmove`. Raises `BotFailure` unless it has a legal one."""
    if not reply.move:
        said = quoted(reply.error or reply.last) if reply.last else "nothing"
        raise BotFailure("illegal", f"answered bestmove with {said}, which is no move")
    try:
        return view.game.parse(view.state, reply.move)
    except IllegalAction as refusal:
        raise BotFailure("illegal", f"played {reply.move}, which is illegal: {refusal}") from None

"""Finds the games that reach a position of Hive, however it is shifted, turned or mirrored."""

import contextlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from attrs import Factory, define, frozen

from fireflies.core.errors import FirefliesError, InvalidValue, NotationError, RecordError, quoted
from fireflies.core.game import AnyGame
from fireflies.core.schema import Json
from fireflies.formats import logs
from fireflies.formats.auditing import map_games
from fireflies.formats.naming import position_named
from fireflies.formats.reading import (
    RawGame,
    audit_game,
    record_or_error,
    transcript_of,
    without_errors,
)
from fireflies.formats.record import timeline_of
from fireflies.formats.referee import game_of, mover_of
from fireflies.formats.sources import Source, files_at
from fireflies.formats.timeline import Timeline
from fireflies.hive import Hive, HiveAction, HiveState, Piece
from fireflies.log import Report
from fireflies.log.storage.files import PathLike

if TYPE_CHECKING:
    from concurrent.futures import Executor

_MAX_CACHED_KEYS = 4096


@frozen
class Found:
    """A game that reaches a position.

    Attributes:
        report: The game's audit, with its file, players, date, ending and winners.
        ply: After how many plies it first stands there.
        played: The move that came next, as it is written on the game's own board; `None` if
            none did.
        move: The same move on the board that was asked for. Moves that differ only by a symmetry
            of that board get the same text, so these can be counted. It is `None` too if
            that board's type has no such move.
    """

    report: Report
    ply: int
    played: str | None
    move: str | None

    def to_json(self) -> Json:
        """The object that `fireflies find --json` prints."""
        return {**self.report.to_json(), "ply": self.ply, "played": self.played, "move": self.move}


def find(
    position: str | tuple[Hive, HiveState],
    path: PathLike,
    *,
    any_type: bool = False,
    executor: "Executor | None" = None,
    on_error: Callable[[RecordError], object] | None = None,
) -> Iterator[Found]:
    """Each game in a file, zip archive or folder that reaches a position, under any symmetry.

    A game that is illegal counts as far as it is legal: see its `report`.

    Args:
        position: A type, a game string or a position line; or a game and one of its states.
        path: Where to look.
        any_type: Take games of other types too, though other pieces are in their hands.
        executor: Does the work, as in `audit`.
        on_error: Is given the `RecordError` of each game that cannot be read, and the search goes
            on. Without it the error is raised, as in `read`.
    """
    results = search(position, any_type, files_at(path), executor)
    return without_errors(filter(None, results), on_error)


def search(
    position: str | tuple[Hive, HiveState],
    any_type: bool,
    files: Iterable[Source],
    executor: "Executor | None",
    least_tasks: int = 0,
) -> Iterator[Found | RecordError | None]:
    """For each game of some files: where it reaches the position, `None`, or its error."""
    target = _target_of(position, any_type)
    return map_games(partial(_search_game, target), files, executor, least_tasks)


@define
class _Target:
    """The position to find, in the form that is sent to workers.

    Attributes:
        type: The type that a game must have; `None` for any.
        key: The position's symmetric key.
        kinds: How many pieces of each kind, such as `"wA"`, are on the board.
        moves: The text of a move from it, by the symmetric key that the move leads to.
    """

    type: str | None
    key: int
    kinds: Counter[str]
    moves: dict[int, str]
    _cache: dict[int, int] = Factory(dict)

    def symmetric_key(self, game: Hive, state: HiveState) -> int:
        """A state's symmetric key. It is cached by the plain key, which is far quicker to make."""
        plain = game.key(state)
        if plain not in self._cache:
            if len(self._cache) >= _MAX_CACHED_KEYS:
                self._cache.clear()
            self._cache[plain] = game.key(state, symmetric=True)
        return self._cache[plain]


def _target_of(position: object, any_type: bool) -> _Target:
    match position_named(position) if isinstance(position, str) else position:
        case (Hive() as game, HiveState() as state):
            moves: dict[int, str] = {}
            for action in game.legal_actions(state):
                key = game.key(game.apply(state, action), symmetric=True)
                moves.setdefault(key, game.format(state, action))
            key, kinds = game.key(state, symmetric=True), _kinds(_on_board(state))
            return _Target(None if any_type else game.type, key, kinds, moves)
    raise InvalidValue(f"a position is a text, or a Hive and its state, not {quoted(position)}")


def _search_game(target: _Target, raw: RawGame | Report) -> Found | RecordError | None:
    transcript = None
    # The list of a game's moves rules most games out, without playing them.
    with contextlib.suppress(FirefliesError):  # which the audit below reports
        if isinstance(raw, RawGame) and raw.format == "log":
            listed = logs.listed_actions(raw.excerpt.text)
            if listed and not _candidate_plies(target, *listed):
                return None
        elif isinstance(raw, RawGame):
            transcript = transcript_of(raw)
            moves = (turn.action or "pass" for turn in transcript.turns)
            if not _candidate_plies(target, game_of(transcript), moves):
                return None
    record = record_or_error(audit_game(raw, transcript=transcript))
    if isinstance(record, RecordError):
        return record
    return _first_occurrence(target, timeline_of(record), record.report)


def _first_occurrence(target: _Target, timeline: Timeline, report: Report) -> Found | None:
    game, plies = timeline.game, timeline.plies
    for number in _candidate_plies(target, game, (ply.action for ply in plies)):
        assert isinstance(game, Hive)  # no other game has candidates
        state = plies[number - 1].after if number else game.start()
        if target.symmetric_key(game, state) == target.key:
            if number == len(plies):
                return Found(report, number, None, None)
            following = plies[number]
            move = target.moves.get(target.symmetric_key(game, following.after))
            return Found(report, number, following.text, move)
    return None


def _candidate_plies(target: _Target, game: AnyGame, moves: Iterable[str | HiveAction]) -> range:
    """The plies after which a game has just the target's pieces on the board.

    No piece leaves the board, so they follow from the order in which pieces are first named.
    """
    if not isinstance(game, Hive) or target.type not in (None, game.type):
        return range(0)
    board, size = set(_on_board(game.start()) if game.setup else ()), target.kinds.total()
    first, last = (0 if len(board) == size else None), 0
    for move in moves:
        mover = mover_of(move)
        if not mover and isinstance(move, str) and move.lower() != "pass":
            raise NotationError(move)
        if mover and mover not in board:
            if len(board) >= size:
                break
            board.add(mover)
            first = last + 1 if len(board) == size else None
        last += 1
    return range(0) if first is None or _kinds(board) != target.kinds else range(first, last + 1)


def _on_board(state: HiveState) -> list[Piece]:
    return [piece for stack in state.stacks for piece in stack.pieces]


def _kinds(pieces: Iterable[str]) -> Counter[str]:
    return Counter(piece[:2] for piece in pieces)

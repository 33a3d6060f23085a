"""The analysis of one position: the search ranks the moves, and the prover checks for wins."""

import pickle
import time
from collections.abc import Sequence
from typing import TypedDict

from attrs import frozen

from fireflies.bots.analysis.prover import Proof, Prover, Refutations
from fireflies.bots.analysis.score import DOUBT, expected_result, points
from fireflies.bots.search import DECIDED, WIN, Line, best_lines, check_limits
from fireflies.bots.search.tree import Budget
from fireflies.core.compat import title_of
from fireflies.core.errors import InvalidValue, quoted
from fireflies.core.game import AnyGame, require_game
from fireflies.hive import Hive, HiveAction, HiveState

DEFAULT_NODES = 20_000
DIGITS = 3  # of a score, so that it is the same with every maths library

_PROOF_PLIES = 7  # a longer win is looked for only if the depth or the search calls for it
_PROOF_NODES_PER_NODE = 3  # the prover evaluates nothing, so its positions are cheaper
_MIN_PROOF_NODES = 2_000  # enough for most wins in three plies
_ATTEMPTS_AT_A_LOSS = 12  # it takes a proof for every move, so each goes on from the last
_MORE_MOVES = 3  # how many more are ranked once the search's choice is proved to lose
_MAX_MOVES = 1_000


@frozen
class Candidate:
    """A move that `analyse` has ranked. All is told from the side of the one who makes it.

    Attributes:
        action: The move.
        score: The result that it can expect: 1 for a win, 0 for a loss and a half for a draw.
        line: The move, and the best play that was found after it.
        win_in: The plies to a proved win, this one included; negative for a proved loss.
    """

    action: HiveAction
    score: float
    line: tuple[HiveAction, ...]
    win_in: int | None


@frozen
class Analysis:
    """How a position stands for the side to move.

    Attributes:
        score: The result that it can expect, from 0 to 1. Only a proof or the end of the game
            gives exactly 0 or 1.
        line: The best play that was found. With a `win_in`, it goes on to the end of the game.
        win_in: The plies to a win that is proved against every defence; negative for a proved
            loss; otherwise `None`.
        moves: The best moves, the best first. A game that is over has none.
    """

    score: float
    line: tuple[HiveAction, ...]
    win_in: int | None
    moves: tuple[Candidate, ...]


class CandidateJson(TypedDict):
    """A `Candidate`, with its moves as text."""

    action: str
    score: float
    line: list[str]
    win_in: int | None


class AnalysisJson(TypedDict):
    """An `Analysis`, with its moves as text."""

    score: float
    line: list[str]
    win_in: int | None
    moves: list[CandidateJson]


@frozen
class Limits:
    """What one analysis may spend, as `analyse` explains. At least one of them is set."""

    nodes: int | None
    depth: int | None
    seconds: float | None

    def __attrs_post_init__(self) -> None:
        check_limits(self.seconds, self.depth, self.nodes)


def analyse(
    game: Hive,
    state: HiveState,
    *,
    nodes: int | None = None,
    depth: int | None = None,
    seconds: float | None = None,
    moves: int = 1,
) -> Analysis:
    """Score a position of Hive, rank its best moves, and prove a forced win or loss.

    It serves any rule set and any subclass, and stops at the first limit that it reaches. With
    none given, it has 20,000 nodes. Without `seconds`, the result is the same every time.

    Args:
        game: The rules.
        state: The position.
        nodes: How many positions the search may evaluate. Each attempt at a proof may play
            three times as many moves.
        depth: How many plies to look ahead, up to 64.
        seconds: The time for all of it.
        moves: How many of the best moves to rank.
    """
    hive = require_hive(game, "an analysis")
    if type(moves) is not int or not 1 <= moves <= _MAX_MOVES:
        raise InvalidValue(
            f"moves must be a whole number from 1 to {_MAX_MOVES:,}, not {quoted(moves)}"
        )
    limits = limits_or_default(nodes, depth, seconds, DEFAULT_NODES)
    if result := hive.result(state):
        return Analysis(points(result, state.to_move), (), None, ())
    best = rank_moves(hive, state, limits, moves)[:moves]
    if not best:  # house rules leave no move, and no result
        return Analysis(0.5, (), None, ())
    return Analysis(best[0].score, best[0].line, best[0].win_in, tuple(best))


def analysis_json(game: Hive, state: HiveState, found: Analysis) -> AnalysisJson:
    """The analysis of a position, as the command line and the protocol give it."""
    moves = [
        CandidateJson(
            action=game.format(state, move.action),
            score=move.score,
            line=spell(game, state, move.line),
            win_in=move.win_in,
        )
        for move in found.moves
    ]
    line = spell(game, state, found.line)
    return AnalysisJson(score=found.score, line=line, win_in=found.win_in, moves=moves)


def spell(game: Hive, state: HiveState, line: Sequence[HiveAction]) -> list[str]:
    """The text of each move of a line that is played from a position."""
    texts = []
    for action in line:
        texts.append(game.format(state, action))
        state = game.apply(state, action)
    return texts


def require_hive(game: AnyGame, purpose: str) -> Hive:
    """The game, unless it is another than Hive."""
    require_game(game)
    if not isinstance(game, Hive):
        raise InvalidValue(f"{purpose} needs a game of Hive, and this is {title_of(game)}")
    return game


def limits_or_default(
    nodes: int | None, depth: int | None, seconds: float | None, default_nodes: int
) -> Limits:
    """A caller's limits, checked; or some nodes, if there are none."""
    is_unlimited = nodes is None and depth is None and seconds is None
    return Limits(default_nodes if is_unlimited else nodes, depth, seconds)


def rank_moves(
    game: Hive,
    state: HiveState,
    limits: Limits,
    count: int,
    also: Sequence[HiveAction] = (),
    known: Sequence[Candidate] = (),
) -> list[Candidate]:
    """At least the `count` best moves, the best first, and the moves `also` however bad they are.

    No proof is sought for a move that is there only because it is among `also`. The moves that
    are `known` have been proved already. The first move is a proved loss only if every move is.
    """
    # The order in which moves are tried depends on where the engine's grid lies under the hive.
    # A copy has it where a worker process would, so equal states get equal answers.
    state = pickle.loads(pickle.dumps(state))
    return _Analyser(game, state, limits).rank(count, also, known)


def proved(proof: Proof, is_win: bool) -> Candidate:
    """The first move of a line that is proved to win, or to lose."""
    return Candidate(proof[0], float(is_win), proof, len(proof) if is_win else -len(proof))


def merit(move: Candidate) -> tuple[float, int]:
    """What moves are ranked by: the score, and then the quickest win or the slowest loss."""
    return move.score, -(move.win_in or 0)


class _Analyser:
    """Shares out the limits of one analysis between searches and proofs."""

    def __init__(self, game: Hive, state: HiveState, limits: Limits) -> None:
        self._game, self._state, self._limits = game, state, limits
        self._deadline = None if limits.seconds is None else time.monotonic() + limits.seconds

    def rank(
        self, count: int, also: Sequence[HiveAction], known: Sequence[Candidate]
    ) -> list[Candidate]:
        lines = self._search(count, also)
        if not lines:
            return []
        seat = self._state.to_move
        found = {move.action: move for move in known}
        if win := self._prover(seat, lines[0].actions).win(self._state, self._plies(lines[0])):
            found[win[0]] = proved(win, is_win=True)
        self._check(lines[:count], found, may_win=win is not None)
        if all(move.score == 0 for move in found.values()):
            # If one move is left unproved, it ranks first, and so no loss is claimed.
            proofs, unrefuted, ran_out = self._refute_the_rest(lines[0], found)
            if unrefuted and ran_out and proofs:  # every move that there was time for loses
                found[unrefuted] = Candidate(unrefuted, DOUBT, (unrefuted,), None)
            elif unrefuted:
                lines = self._search(count + _MORE_MOVES, [unrefuted, *also])
                self._check([line for line in lines if line.actions[0] != unrefuted], found, False)
        for line in lines:
            found.setdefault(line.actions[0], _estimated(line))
        return sorted(found.values(), key=merit, reverse=True)

    def _refute_the_rest(self, best: Line, found: dict[HiveAction, Candidate]) -> Refutations:
        """Add other moves to those found while they are proved to lose. Gives the last attempt."""
        for _ in range(_ATTEMPTS_AT_A_LOSS):
            prover = self._prover(1 - self._state.to_move, best.actions)
            attempt = prover.refutations(self._state, self._plies(best) + 1, refuted=found)
            found |= {proof[0]: proved(proof, is_win=False) for proof in attempt.proofs}
            if not (attempt.ran_out and attempt.proofs):
                break
        return attempt

    def _check(self, lines: list[Line], found: dict[HiveAction, Candidate], may_win: bool) -> None:
        """Add the move of each line to those that are found, with a proof if there is one."""
        for line in lines:
            if line.actions[0] not in found:
                found[line.actions[0]] = self._proved(line, may_win) or _estimated(line)

    def _proved(self, line: Line, may_win: bool) -> Candidate | None:
        """The move of a line, if it ends the game or is proved to win or to lose."""
        seat, (action, *hints), plies = self._state.to_move, line.actions, self._plies(line)
        after = self._game.apply(self._state, action)
        if result := self._game.result(after):
            return final_move(action, points(result, seat))
        if may_win:
            refuted = self._prover(seat, hints).refutations(after, plies - 1)
            if refuted.proofs and refuted.unrefuted is None:
                return proved((action, *max(refuted.proofs, key=len)), is_win=True)
        if loss := self._prover(1 - seat, hints).win(after, plies):
            return proved((action, *loss), is_win=False)
        return None

    def _search(self, count: int, also: Sequence[HiveAction]) -> list[Line]:
        limits = self._limits
        ranking = best_lines(
            self._game,
            self._state,
            moves=count,
            also=also,
            nodes=limits.nodes,
            depth=limits.depth,
            seconds=self._half_the_time(),
        )
        return list(ranking.lines)

    def _prover(self, attacker: int, hints: Sequence[HiveAction]) -> Prover:
        nodes = self._limits.nodes
        nodes = nodes and max(nodes * _PROOF_NODES_PER_NODE, _MIN_PROOF_NODES)
        budget = Budget(nodes, self._half_the_time(), time.monotonic)
        return Prover(self._game, attacker, budget, hints)

    def _half_the_time(self) -> float | None:
        """Half of the seconds that are left, so that there are some for whatever comes next."""
        if self._deadline is None:
            return None
        return max(self._deadline - time.monotonic(), 1e-6) / 2

    def _plies(self, line: Line) -> int:
        """How long a win the prover should look for, given what the search makes of a line."""
        claimed = WIN - abs(line.score) if abs(line.score) > DECIDED else 0
        return max(self._limits.depth or _PROOF_PLIES, claimed)


def final_move(action: HiveAction, score: float) -> Candidate:
    """A move that ends the game, and gives its maker that score."""
    if score == 0.5:
        return Candidate(action, score, (action,), None)
    return proved((action,), is_win=score == 1)


def _estimated(line: Line) -> Candidate:
    score = round(expected_result(line.score), DIGITS)
    return Candidate(line.actions[0], score, line.actions, None)

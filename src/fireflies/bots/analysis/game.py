"""The review of a whole game: every position analysed, and what was found written into its tree."""

import re
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from functools import partial
from typing import Any

from attrs import frozen

from fireflies.bots.analysis.judgement import MARKS, explain, mark_of
from fireflies.bots.analysis.position import (
    DIGITS,
    Candidate,
    Limits,
    final_move,
    limits_or_default,
    merit,
    proved,
    rank_moves,
    require_hive,
    spell,
)
from fireflies.bots.analysis.score import DOUBT, SCORE_TAG, points
from fireflies.bots.analysis.sentences import SENTENCES
from fireflies.core.errors import InvalidValue, quoted
from fireflies.core.languages import words_of
from fireflies.core.words import Words
from fireflies.core.workers import ordered_map
from fireflies.formats import AnnotatedGame, Node, Record
from fireflies.formats.record import timeline_of
from fireflies.hive import Hive, HiveAction, HiveState
from fireflies.log import Match

DEFAULT_NODES = 4_000

_REVIEWED_LINE = re.compile(rf"\n?{SCORE_TAG.pattern}(?P<verdict>.*)")


@frozen
class ReviewedMove:
    """What a review says of one ply.

    Attributes:
        ply: Its number, from 1.
        move: The move.
        score: The result that White can expect after it, from 0 to 1.
        mark: `"?!"` for an inaccuracy, `"?"` for a mistake, `"??"` for a blunder, or `None`.
        best: The best move that was found. It is `move`, unless another is better.
        win_in: The plies to a win that was proved for the mover before the move; negative for a
            proved loss; otherwise `None`.
        position: The position line after it.
        line: `best`, and the best play that was found after it.
        comment: Why it has its mark; empty if it has none.
    """

    ply: int
    move: str
    score: float
    mark: str | None
    best: str
    win_in: int | None
    position: str
    line: tuple[str, ...]
    comment: str


class ReviewedGame(AnnotatedGame[HiveState, HiveAction]):
    """An annotated game that `review` has made.

    Attributes:
        rows: What was found at each ply. They do not change when the tree is edited.
    """

    rows: tuple[ReviewedMove, ...] = ()


def review(
    source: Match[Any, Any, Any] | Record | AnnotatedGame,
    /,
    *,
    nodes: int | None = None,
    depth: int | None = None,
    seconds: float | None = None,
    executor: Executor | None = None,
    progress: Callable[[int], object] | None = None,
    language: str = "en",
) -> ReviewedGame:
    """A game of Hive with a score for each move, and each mistake marked and explained.

    A marked move has the better line as a side line. The game's own comments, marks and side lines
    are kept, and an illegal record is reviewed up to its fault. The limits are those of `analyse`,
    for each position; with none given, it has 4,000 nodes. Without `seconds`, the result is the
    same every time, wherever it is worked out.

    Args:
        source: A match, a record or an annotated game. It is not changed.
        nodes: How many positions the search may evaluate for each ply.
        depth: How many plies to look ahead.
        seconds: The time for each ply.
        executor: Where to work; by default in this process.
        progress: Called with the number of plies done, as it grows.
        language: That of the comments that it writes: one of `fireflies.LANGUAGES`.
    """
    if not isinstance(source, Match | Record | AnnotatedGame):
        raise InvalidValue(f"{quoted(source)} is no match, record or annotated game")
    reviewer = Reviewer(source, language)
    limits = limits_or_default(nodes, depth, seconds, DEFAULT_NODES)
    for done in reviewer.search(limits, executor):
        if progress:
            progress(done)
    return reviewer.annotate(limits)


class Reviewer:
    """The two passes of `review`, for a caller that must be able to pause between plies.

    Attributes:
        line: The moves that are reviewed.
    """

    def __init__(
        self, source: Match[Any, Any, Any] | Record | AnnotatedGame, language: str
    ) -> None:
        self._game = require_hive(source.game, "a review")
        self._words = words_of(language)
        self._tree = _legal_part_of(source, self._words)
        self.line = list(self._tree.main_line())
        # The last position is analysed too, for any proof that the last move loses.
        states = [node.state for node in (self._tree, *self.line)]
        self._turns = list(zip(states, [*(node.action for node in self.line), None], strict=True))
        self._rankings: list[list[Candidate]] = []

    def search(self, limits: Limits, executor: Executor | None = None) -> Iterator[int]:
        """Analyse each position, and yield the number of plies done as it grows."""
        for ranking in ordered_map(partial(_rank, self._game, limits), self._turns, executor):
            self._rankings.append(ranking)
            if len(self._rankings) <= len(self.line):
                yield len(self._rankings)

    def annotate(self, limits: Limits) -> ReviewedGame:
        """Write what the finished search found into the game."""
        game, line, turns, rankings = self._game, self.line, self._turns, self._rankings
        for ply, node in enumerate(line):
            played = next(move for move in rankings[ply] if move.action == node.action)
            rankings[ply + 1] = _after(played, rankings[ply + 1], turns[ply + 1][1])
        # What is proved of a position holds for the move that led to it, so go backwards.
        rows, replies = [], rankings.pop()
        for node, (state, _), ranking in reversed(list(zip(line, turns, rankings, strict=False))):
            corrected = _with_hindsight(game, limits, state, node, ranking, replies)
            played = next(move for move in corrected if move.action == node.action)
            score = _score_after(played, replies)
            rows.append(_annotate(game, node, corrected[0], played, score, self._words))
            replies = corrected
        self._tree.rows = tuple(reversed(rows))
        return self._tree


def _legal_part_of(
    source: Match[Any, Any, Any] | Record | AnnotatedGame, words: Words
) -> ReviewedGame:
    """A new tree of a game. If its main line has an illegal move, a comment takes its place."""
    if not isinstance(source, AnnotatedGame):
        source = AnnotatedGame._from_timeline(timeline_of(source))
    tree = ReviewedGame(source.game, players=source.players, meta=source.meta, ending=source.ending)
    path: list[Node] = [tree]
    for node in source.walk():
        if node.ply:
            facts = node.state, node.action, node.text, node.spelling, node.refusal
            path[node.ply :] = [path[node.ply - 1]._append(*facts)]
        path[-1]._annotate(node._annotation)
    end = tree.end()
    if end.children:
        illegal, tree.ending = end.children[0], None
        refusal = illegal.refusal
        reason = refusal and f"{words.refusal(refusal)} ({refusal.clause})"
        said = SENTENCES["illegal"].filled(ply=illegal.ply, move=illegal.text, reason=reason)
        end.comment = _lines(end.comment, words.say(said))
        for child in end.children:
            child.remove()
    return tree


def _rank(game: Hive, limits: Limits, turn: tuple[HiveState, HiveAction | None]) -> list[Candidate]:
    """The best move of a position and the one that was played, scored by one search."""
    state, played = turn
    return rank_moves(game, state, limits, 1, also=[played] if played else [])


def _after(move: Candidate, replies: list[Candidate], played: HiveAction | None) -> list[Candidate]:
    """The ranking of the replies to a move. If it is proved to win, none may seem to hold."""
    if move.score < 1 or not replies or replies[0].score == 0:
        return replies
    longest = proved(move.line[1:], is_win=False)
    return [longest, *(r for r in replies if r.action == played and played != longest.action)]


def _with_hindsight(
    game: Hive,
    limits: Limits,
    state: HiveState,
    node: Node,
    ranking: list[Candidate],
    replies: list[Candidate],
) -> list[Candidate]:
    """A position's ranking, corrected by what is known of the position after the played move."""
    action, others = node.action, [move for move in ranking if move.action != node.action]
    assert action is not None
    played = next(move for move in ranking if move.action == action)
    if result := game.result(node.state):
        played = final_move(action, points(result, state.to_move))
    elif replies and (reply := replies[0]).win_in:
        if not played.win_in or len(reply.line) < len(played.line):
            played = proved((action, *reply.line), is_win=reply.win_in < 0)
    if played.score == 0 < ranking[0].score and ranking[0].action == action:
        return rank_moves(game, state, limits, 1, known=[played])  # what was thought best loses
    return sorted([played, *others], key=merit, reverse=True)


def _score_after(played: Candidate, replies: list[Candidate]) -> float:
    """What the mover can expect after a move.

    A search favours the side that moves last in it, so the scores of two neighbouring positions
    would zigzag. The mean of the two views of this one does not.
    """
    if played.win_in or not replies:
        return played.score
    return (played.score + 1 - replies[0].score) / 2


def _annotate(
    game: Hive, node: Node, best: Candidate, played: Candidate, movers_score: float, words: Words
) -> ReviewedMove:
    """Give a move its score and any mark, comment and better line, in place of older ones."""
    before = node.parent
    assert before is not None
    win_in = best.win_in
    # A move that seems lost too, though there is no proof of it, is no better.
    if merit(played) == merit(best) or (not win_in and best.score <= DOUBT):
        best = played
    score = round(1 - movers_score if before.state.to_move else movers_score, DIGITS)
    mark, comment = mark_of(best, played), ""
    if earlier := _REVIEWED_LINE.search(node.comment):
        node.comment = _REVIEWED_LINE.sub("", node.comment)
        if earlier["verdict"] and node.marks and node.marks[0] in MARKS:
            node.marks = node.marks[1:]
    if mark:
        comment = " ".join(map(words.say, explain(game, before.state, best, played)))
        node.marks = (mark, *(other for other in node.marks if other != mark))
        before.add_line(best.line)
    node.comment = _lines(node.comment, f"[%score {score:.{DIGITS}f}] {comment}".rstrip())
    line = tuple(spell(game, before.state, best.line))
    position = game.position(node.state)
    return ReviewedMove(node.ply, node.text, score, mark, line[0], win_in, position, line, comment)


def _lines(*lines: str) -> str:
    return "\n".join(filter(None, lines))

"""Judges a move against a better one: the mark that it gets, and the sentences that say why.

A score comes from a search, which gives no reasons. So a reason is a fact of the board, of a kind
that players care about, which holds after one of the two moves and not after the other.
"""

from collections.abc import Iterator
from typing import Final

from fireflies.bots.analysis.position import DIGITS, Candidate
from fireflies.bots.analysis.sentences import SENTENCES
from fireflies.core.errors import IllegalAction
from fireflies.core.phrases import Phrase
from fireflies.hive import Bug, Hive, HiveAction, HiveState, Piece
from fireflies.hive.actions import halves
from fireflies.hive.pieces import PIECES, QUEENS
from fireflies.hive.words import BUGS, SIDE_TERMS

INACCURACY, MISTAKE, BLUNDER = MARKS = "?!", "?", "??"

_THRESHOLDS: Final = ((0.3, BLUNDER), (0.2, MISTAKE), (0.1, INACCURACY))  # of the score lost
_HOPELESS = 0.1  # with a score below this, little is left to lose
_PRESSED = 3  # a Queen with at most so many gaps is in some danger

# The order in which pieces are told of, if the same befalls several
_BY_IMPORTANCE: Final = "QAMBLFPGS"
_MAJOR: Final = "QAMB"  # a pin of any other piece is told only for want of a better reason


def mark_of(best: Candidate, played: Candidate) -> str | None:
    """The mark for playing one move where another was the best."""
    if played.action == best.action:
        return None
    if best.score == played.score and best.win_in != played.win_in:
        return INACCURACY  # a slower win, or a quicker loss
    if played.score == 0 < best.score:
        return MISTAKE if best.score < _HOPELESS else BLUNDER
    lost = round(best.score - played.score, DIGITS)
    mark = next((mark for least, mark in _THRESHOLDS if lost >= least), None)
    if best.score == 1 > played.score:  # to let a proved win go is never a small thing
        return BLUNDER if mark == BLUNDER else MISTAKE
    return mark


def explain(game: Hive, state: HiveState, best: Candidate, played: Candidate) -> list[Phrase]:
    """Why a marked move is worse than the best one, and what it costs."""
    return _Comparison(game, state, best, played).sentences()


class _Facts:
    """What players look at in a position.

    Attributes:
        gaps: How many cells are empty round each side's Queen; 6 while she is in hand.
        covered: The pieces that are under another (H8).
        pinned: Those that hold the hive together (H7).
        free: All others on the board.
        besiegers: The pieces on the ground beside the other side's Queen.
    """

    def __init__(self, game: Hive, state: HiveState) -> None:
        board = game.board(state)
        rings = [board.neighbours(board.find(queen)) for queen in QUEENS]
        tops = {stack.pieces[-1] for stack in state.stacks}
        self.gaps = [6 - (ring & board.occupied).bit_count() for ring in rings]
        self.covered = {piece for stack in state.stacks for piece in stack.pieces[:-1]}
        self.pinned = {piece for piece in tops if board.is_pinned(board.find(piece))}
        self.free = tops - self.pinned
        grounded = [stack.pieces[0] for stack in state.stacks]
        self.besiegers = {piece for piece in grounded if board.find(piece) & rings[1 - piece.seat]}


class _Comparison:
    """The move that was played and a better one, each with the best reply to it."""

    def __init__(self, game: Hive, state: HiveState, best: Candidate, played: Candidate) -> None:
        self._game, self._state, self._best, self._played = game, state, best, played
        self._side, self._other = state.to_move, 1 - state.to_move
        self._after = game.apply(state, played.action)
        self._reply = played.line[1] if len(played.line) > 1 else None
        self._words: dict[str, object] = {
            "side": SIDE_TERMS[self._side],
            "other": SIDE_TERMS[self._other],
            "best": game.format(state, best.action),
            "reply": game.format(self._after, self._reply) if self._reply else "",
        }
        self._before = _Facts(game, state)
        self._moved, self._answered = (self._facts(played.line[:plies]) for plies in (1, 2))
        self._best_moved = self._facts(best.line[:1])
        # The move is blamed for a reply only if that would not do as much after the better move.
        try:
            self._best_answered = self._facts((best.action, *played.line[1:2]))
        except IllegalAction:
            self._best_answered = self._facts(best.line[:2])

    def sentences(self) -> list[Phrase]:
        best, played = self._best, self._played
        if best.score == 0:
            return [self._why_it_loses(), self._say("hastens_loss", count=len(best.line))]
        if best.score == 1:
            key = "misses_win.now" if best.win_in == 1 else "misses_win"
            missed = self._say(key, count=best.win_in)
            if played.score == 1:
                return [missed, self._say("delays_win", count=played.win_in)]
            return [missed, self._why_it_loses()] if played.score == 0 else [missed]
        if played.score == 0:
            return [self._why_it_loses(), self._say("better")]
        if self._game.result(self._after):  # which is drawn
            return [self._say("draws_now"), self._say("better"), self._cost()]
        harm, chance = next(self._harms(), None), next(self._chances(), None)
        return [*([harm] if harm else []), chance or self._say("better"), self._cost()]

    def _why_it_loses(self) -> Phrase:
        line = self._played.line
        # A subclass may end games in other ways than H20's.
        is_surrounded = self._facts(line).gaps[self._side] == 0
        key = "loses_now" if len(line) == 1 else "allows_win"
        if not is_surrounded or (len(line) > 2 and type(self._game) is not Hive):
            return self._say(f"{key}.house_rule")
        return self._say("allows_win.now" if len(line) == 2 else key, count=len(line) - 1)

    def _cost(self) -> Phrase:
        lost = round(100 * (self._best.score - self._played.score))
        return self._say("cost", percent=f"{lost}%")

    def _harms(self) -> Iterator[Phrase]:
        """What the move and its reply do to the mover, the gravest first."""
        side, other = self._side, self._other
        before, moved, answered = self._before, self._moved, self._answered
        best, best_answered = self._best_moved, self._best_answered
        if QUEENS[side] in answered.covered - moved.covered - best_answered.covered:
            yield self._say("queen_covered")
        if answered.gaps[other] > max(moved.gaps[other], best_answered.gaps[other]):
            if moved.gaps[other] <= _PRESSED and _moves_piece(self._reply, QUEENS[other]):
                yield self._say("queen_escapes")
        if moved.gaps[side] < min(before.gaps[side], best.gaps[side], _PRESSED):
            if not _moves_piece(self._played.action, QUEENS[side]):
                yield self._say("fills_own_gap", filled=6 - moved.gaps[side])
        yield from self._pieces_lost(_MAJOR)
        if answered.gaps[side] < min(moved.gaps[side], best_answered.gaps[side], _PRESSED):
            yield self._say("queen_pressed", filled=6 - answered.gaps[side])
        if moved.gaps[other] > max(before.gaps[other], best.gaps[other]):
            if before.gaps[other] <= _PRESSED:
                yield self._say("opens_gap", filled=6 - moved.gaps[other])
        yield from self._pieces_lost(_BY_IMPORTANCE)

    def _pieces_lost(self, bugs: str) -> Iterator[Phrase]:
        """The mover's pieces of some kinds that the move ties down, and the other's it lets go."""
        side, other = self._side, self._other
        before, moved, answered = self._before, self._moved, self._answered
        freed = moved.free - self._best_moved.free - moved.besiegers
        yield from self._each("frees", freed & before.pinned, other, bugs)
        yield from self._each("uncovers", freed & before.covered, other, bugs)
        # A piece beside the other Queen does its work there, whether it can move or not.
        lost = moved.free - answered.besiegers - self._best_answered.pinned
        lost -= self._best_answered.covered
        yield from self._each("gets_pinned", lost & answered.pinned, side, bugs)
        yield from self._each("gets_covered", lost & answered.covered, side, bugs)
        tied = before.free & moved.pinned & self._best_moved.free
        yield from self._each("pins_own", tied - moved.besiegers, side, bugs)

    def _chances(self) -> Iterator[Phrase]:
        """What the better move does and the played one does not, the weightiest first."""
        side, other = self._side, self._other
        before, moved, best = self._before, self._moved, self._best_moved
        if QUEENS[other] in best.covered - before.covered - moved.covered:
            yield self._say("could_cover_queen")
        yield from self._pieces_won(_MAJOR)
        if best.gaps[side] > max(before.gaps[side], moved.gaps[side]):
            if before.gaps[side] <= _PRESSED:
                yield self._say("could_relieve", filled=6 - best.gaps[side])
        if best.gaps[other] < min(before.gaps[other], moved.gaps[other], _PRESSED + 1):
            yield self._say("could_press", filled=6 - best.gaps[other])
        yield from self._pieces_won(_BY_IMPORTANCE)
        if self._is_placement(self._best.action) and not self._is_placement(self._played.action):
            yield self._say("could_develop")
        more, fewer = (len(facts.free.intersection(PIECES[side])) for facts in (best, moved))
        if more > fewer:
            yield self._say("could_keep_mobile", more=more, fewer=fewer)

    def _pieces_won(self, bugs: str) -> Iterator[Phrase]:
        before, moved, best = self._before, self._moved, self._best_moved
        loose = before.free & moved.free
        yield from self._each("could_pin", loose & best.pinned, self._other, bugs)
        yield from self._each("could_cover", loose & best.covered, self._other, bugs)
        freed = best.free - moved.free - best.besiegers
        yield from self._each(
            "could_free", freed & (before.pinned | before.covered), self._side, bugs
        )

    def _each(self, key: str, pieces: set[Piece], seat: int, bugs: str) -> Iterator[Phrase]:
        """A sentence for each of some pieces that is a side's, in the order of some bugs."""
        for bug in map(Bug, bugs):
            for piece in sorted(pieces):
                if piece.seat == seat and piece.bug is bug:
                    yield self._say(key, bug=BUGS[bug], piece=str(piece))

    def _is_placement(self, action: HiveAction) -> bool:
        return any(move.piece in self._state.hands[self._side] for move in halves(action))

    def _facts(self, line: tuple[HiveAction, ...]) -> _Facts:
        state = self._state
        for action in line:
            state = self._game.apply(state, action)
        return _Facts(self._game, state)

    def _say(self, key: str, **params: object) -> Phrase:
        return SENTENCES[key].filled(**self._words | params)


def _moves_piece(action: HiveAction | None, piece: Piece) -> bool:
    return action is not None and any(move.piece is piece for move in halves(action))

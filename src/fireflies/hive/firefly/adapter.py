"""Makes any rule set ready for the move generator. Only here are ours told apart from others'."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from attrs import frozen

from fireflies.core.errors import IllegalAction
from fireflies.hive.board import Board
from fireflies.hive.engine.grid import Cells, Spot
from fireflies.hive.firefly.interface import FireflyRules
from fireflies.hive.firefly.registry import is_built_in
from fireflies.hive.messages import refusal
from fireflies.hive.pieces import Bug


class Abilities(NamedTuple):
    """What a rule set may do, so that the generator can skip what it never does.

    Attributes:
        sends: It moves other pieces.
        shares: It has shared moves.
        sends_from_ground: It may send any piece, and not only one on top of the hive.
        depends_on_resting: Its moves may change with any piece that rests, however far away.
        lifts_any_bug: It may put a bug on top of the hive that is not among its `climbers`.
    """

    sends: bool = False
    shares: bool = False
    sends_from_ground: bool = False
    depends_on_resting: bool = False
    lifts_any_bug: bool = False


def adapt(rules: FireflyRules) -> tuple[FireflyRules, Abilities]:
    """A rule set as the generator calls it, and its abilities. Of a user's, nothing is assumed."""
    sends, shares = _defines(rules, "sends"), _defines(rules, "shares")
    if is_built_in(type(rules)):
        return rules, Abilities(sends=sends, shares=shares)
    return _UserRules(rules), Abilities(
        sends=sends,
        shares=shares,
        sends_from_ground=True,
        depends_on_resting=True,
        lifts_any_bug=True,
    )


def _defines(rules: FireflyRules, method: str) -> bool:
    """Whether a rule set has its own method. It is asked, not its class: it may delegate."""
    return getattr(getattr(rules, method), "__func__", None) is not getattr(FireflyRules, method)


@frozen
class _UserRules(FireflyRules):
    """A user's rule set, with its answers in exactly the types that compiled code insists on.

    So a list may stand for a tuple, and `None` or `False` for nothing, in either build.

    A subclass of one of ours that changes the moves but not the `why_not` methods inherits wording
    for other rules than its own. That is used only where it plays as its parent does; elsewhere
    the refusal is a general one.
    """

    rules: FireflyRules

    @property
    def name(self) -> str:  # type: ignore[override]
        return self.rules.name

    @property
    def power(self) -> str:  # type: ignore[override]
        return str(self.rules.power)

    @property
    def climbers(self) -> frozenset[Bug]:  # type: ignore[override]
        return frozenset(self.rules.climbers or ())

    def destinations(self, board: Board, start: Spot) -> Cells:
        return self.rules.destinations(board, start) or 0

    def sends(self, board: Board, start: Spot) -> Iterable[tuple[Spot, Cells]]:
        return [(sent or 0, ends or 0) for sent, ends in self.rules.sends(board, start) or ()]

    def shares(self, board: Board, start: Spot) -> Iterable[tuple[Spot, Spot, Spot]]:
        shares = self.rules.shares(board, start) or ()
        return [(to, friend, end) for to, friend, end in shares if to and friend and end]

    def route_of_move(self, board: Board, start: Spot, to: Spot) -> Sequence[Spot]:
        return self._route("route_of_move", board, start, to)

    def route_of_send(self, board: Board, start: Spot, target: Spot, to: Spot) -> Sequence[Spot]:
        return self._route("route_of_send", board, start, target, to)

    def route_of_share(self, board: Board, start: Spot, to: Spot) -> Sequence[Spot]:
        return self._route("route_of_share", board, start, to)

    def why_not_move(self, board: Board, start: Spot, to: Spot) -> IllegalAction | None:
        parent = self._parent("why_not_move", "destinations")
        if parent and parent.destinations(board, start) != self.destinations(board, start):
            return None
        return self.rules.why_not_move(board, start, to) or None

    def why_not_send(
        self, board: Board, start: Spot, target: Spot, to: Spot
    ) -> IllegalAction | None:
        if parent := self._parent("why_not_send", "sends"):
            usual, own = _sent(parent, board, start), _sent(self, board, start)
            if usual.get(target) != own.get(target) or own.keys() - usual.keys():
                by, piece = board.top(start), board.top(target)
                return refusal("firefly.send", rules=self.name, by=by, piece=piece)
        return self.rules.why_not_send(board, start, target, to) or None

    def why_not_share(
        self, board: Board, first: tuple[Spot, Spot], second: tuple[Spot, Spot]
    ) -> IllegalAction | None:
        if parent := self._parent("why_not_share", "shares"):
            givers = [start for start, _ in (first, second) if board.top(start).bug in "FM"]
            if any({*parent.shares(board, at)} != {*self.shares(board, at)} for at in givers):
                piece, other = board.top(first[0]), board.top(second[0])
                return refusal("firefly.share", rules=self.name, piece=piece, other=other)
        return self.rules.why_not_share(board, first, second) or None

    def _route(self, method: str, board: Board, *spots: Spot) -> list[Spot]:
        """A route, if the rule set tells any: one written for 1.0.0 may lack the method."""
        tell = getattr(self.rules, method, None)
        return list(tell(board, *spots) or ()) if tell else []

    def _parent(self, wording: str, deciding: str) -> FireflyRules | None:
        """The built-in rule set whose method `wording` is inherited, though `deciding` is not."""
        kind = type(self.rules)
        owner = next((base for base in kind.__mro__ if wording in vars(base)), kind)
        if is_built_in(owner) and getattr(kind, deciding) is not getattr(owner, deciding):
            parent: FireflyRules = owner()
            return parent
        return None


def _sent(rules: FireflyRules, board: Board, start: Spot) -> dict[Spot, Cells]:
    """Each piece that a Firefly can send, with all the cells that it can send it to."""
    found: dict[Spot, Cells] = {}
    for targets, cells in rules.sends(board, start):
        for target in board.each(targets & board.occupied):
            found[target] = found.get(target, 0) | cells
    return found

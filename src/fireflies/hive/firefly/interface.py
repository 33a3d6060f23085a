"""What a Firefly rule set must say."""

from collections.abc import Iterable, Sequence
from typing import ClassVar, Protocol

from fireflies.core.errors import IllegalAction
from fireflies.hive.board import Board
from fireflies.hive.engine.grid import Cells, Spot
from fireflies.hive.pieces import Bug


class FireflyRules(Protocol):
    """Where a Firefly may go or send others, and why not. Subclass it and override what differs.

    In every method `start` holds a Firefly of the side to move, or a Mosquito on the ground
    that touches a Firefly. The engine sees to H3 to H8 and H10 (F2): it asks about a covered or
    resting piece only to explain a refusal, and drops answers that move a pinned or resting one.
    Every answer must leave the hive in one piece; `fireflies.testing.check_game` tests that.

    Attributes:
        name: What game types and logs call the rule set: small letters, digits and hyphens.
        power: What a move made by `sends` is called.
        climbers: The bugs that these rules can leave on top of the hive, beside Beetles and
            Mosquitoes. A set-up or stored state with any other up there is refused.
        title: A word or two for what its Firefly does, such as "Climbs". Without one, its name.
        lesson: What a player is told that its Firefly does, such as "Slides one space."
        origin: A sentence on where it comes from.
    """

    __slots__ = ()

    name: str
    power: ClassVar[str] = "attraction"
    climbers: ClassVar[frozenset[Bug]] = frozenset()
    title: ClassVar[str] = ""
    lesson: ClassVar[str] = ""
    origin: ClassVar[str] = ""

    def destinations(self, board: Board, start: Spot) -> Cells:
        """Where the piece, which is not pinned, may go by itself."""

    def sends(self, board: Board, start: Spot) -> Iterable[tuple[Spot, Cells]]:
        """The other pieces that it may move while it stays put, and where each may go."""
        return ()

    def shares(self, board: Board, start: Spot) -> Iterable[tuple[Spot, Spot, Spot]]:
        """Its moves together with a friend: where it goes, the friend, and where that goes."""
        return ()

    def route_of_move(self, board: Board, start: Spot, to: Spot) -> Sequence[Spot]:
        """The cells of the piece's own move, both ends included. `trace` can work them out.

        Where a `route_of` method gives nothing that leads from the start to the end, the route
        is those two cells.
        """
        return ()

    def route_of_send(self, board: Board, start: Spot, target: Spot, to: Spot) -> Sequence[Spot]:
        """The cells by which it sends a piece from `target` to `to`, both included."""
        return ()

    def route_of_share(self, board: Board, start: Spot, to: Spot) -> Sequence[Spot]:
        """The cells by which either piece of a shared move goes from its `start` to its `to`."""
        return ()

    def why_not_move(self, board: Board, start: Spot, to: Spot) -> IllegalAction | None:
        """The clause that keeps the piece from `to`, or `None` to leave it to the engine."""
        return None

    def why_not_send(
        self, board: Board, start: Spot, target: Spot, to: Spot
    ) -> IllegalAction | None:
        """The clause that keeps it from sending `target` to `to`; `None` if it is not involved."""
        return None

    def why_not_share(
        self, board: Board, first: tuple[Spot, Spot], second: tuple[Spot, Spot]
    ) -> IllegalAction | None:
        """The clause against two friends' moves, each `(start, to)`; `None` if none may share."""
        return None

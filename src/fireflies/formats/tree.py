"""Annotated games: trees of moves with comments and side lines, to build, walk and edit."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar, cast

from attrs import define, field, fields_dict

from fireflies.core.compat import transition_of
from fireflies.core.errors import IllegalAction, InvalidValue, quoted
from fireflies.core.events import Result
from fireflies.core.game import AnyGame, Game, require_game
from fireflies.formats.timeline import (
    Annotation,
    Line,
    Refused,
    Timeline,
    TimelineItem,
    as_clock,
    as_comment,
    as_marks,
    with_ending,
)
from fireflies.log import Match, Ply
from fireflies.log.canonical import as_meta
from fireflies.log.match import AnyMatch
from fireflies.log.state import as_players

if TYPE_CHECKING:
    import typing_extensions

    # With defaults, a plain `Node` is still a complete annotation. `typing` has them from 3.13.
    StateT = typing_extensions.TypeVar("StateT", default=Any)
    ActionT = typing_extensions.TypeVar("ActionT", default=Any)
else:
    StateT, ActionT = TypeVar("StateT"), TypeVar("ActionT")

# `from_match` takes its types from the match. The class's own would fall back to their defaults.
MatchStateT = TypeVar("MatchStateT")
MatchActionT = TypeVar("MatchActionT")


@define(eq=False, repr=False, getstate_setstate=False)
class Node(Generic[StateT, ActionT]):
    """A move in an annotated game, and the position after it. `add` makes one.

    Attributes:
        comment: What is said after the move; at the root, of the game. It may be changed.
        comment_before: What is said before it, as at the start of a side line. Likewise.
        marks: Judgements such as `"!?"` or `"$14"`. Likewise.
        clock: The seconds that the mover has left after it, or `None`. Likewise.
    """

    _game: Game[StateT, ActionT, Any]
    _parent: "Node[StateT, ActionT] | None"
    _ply: int
    # Only a record's tree holds illegal moves, whose state is None, and its StateT is Any.
    _state: StateT
    _action: ActionT | None = None
    _text: str = ""
    _spelling: str = ""
    _refusal: IllegalAction | None = None
    _children: "list[Node[StateT, ActionT]]" = field(factory=list, init=False)
    comment: str = field(default="", converter=as_comment, init=False)
    comment_before: str = field(default="", converter=as_comment, init=False)
    marks: tuple[str, ...] = field(default=(), converter=as_marks, init=False)
    clock: float | None = field(default=None, converter=as_clock, init=False)

    @property
    def game(self) -> Game[StateT, ActionT, Any]:
        """The rules."""
        return self._game

    @property
    def ply(self) -> int:
        """How many moves lead here; 0 at the root."""
        return self._ply

    @property
    def text(self) -> str:
        """The move as we spell it; an illegal one as it was given, with our numbers for pieces."""
        return self._text

    @property
    def spelling(self) -> str:
        """The move as its record spelt it; `text`, if it came from none."""
        return self._spelling or self._text

    @property
    def action(self) -> ActionT | None:
        """The move; `None` at the root, and from a record's illegal move on."""
        return self._action

    @property
    def state(self) -> StateT:
        """The position after the move; `None` from a record's illegal move on."""
        return self._state

    @property
    def refusal(self) -> IllegalAction | None:
        """Why this move of a record is illegal. It is kept, and so are the moves after it."""
        return self._refusal

    @property
    def parent(self) -> "Node[StateT, ActionT] | None":
        """The node that the move was played from."""
        return self._parent

    @property
    def children(self) -> "tuple[Node[StateT, ActionT], ...]":
        """The moves from here: the line's own next move, and then the side lines' first."""
        return tuple(self._children)

    @property
    def side_lines(self) -> "tuple[Node[StateT, ActionT], ...]":
        """The first move of each side line that is played instead of this move."""
        siblings = self._parent._children if self._parent else []
        return tuple(siblings[1:]) if siblings and siblings[0] is self else ()

    def main_line(self) -> "Iterator[Node[StateT, ActionT]]":
        """Each legal move that follows in this line."""
        node = self
        while node._children and (node := node._children[0])._is_legal:
            yield node

    def end(self) -> "Node[StateT, ActionT]":
        """The last legal move of this line, or this node if none follows."""
        return [self, *self.main_line()][-1]

    def path(self) -> "list[Node[StateT, ActionT]]":
        """The moves that lead here, first to last, with this one."""
        path, node = [], self
        while node._parent:
            path.append(node)
            node = node._parent
        return path[::-1]

    def walk(self) -> "Iterator[Node[StateT, ActionT]]":
        """This node and all that follow, in every line: each line to its end before the next."""
        waiting = [self]
        while waiting:
            yield (node := waiting.pop())
            waiting += reversed(node._children)

    def add(
        self,
        move: ActionT | str,
        *,
        comment: str = "",
        marks: str | Iterable[str] = (),
        clock: float | None = None,
    ) -> "Node[StateT, ActionT]":
        """The node of an action or its text, played from here. Raises `IllegalAction`.

        The first move that is added goes on with the line, and each other begins a side line.
        A move that is here already is not added twice.
        """
        comment, marks, clock = as_comment(comment), as_marks(marks), as_clock(clock)
        if not self._is_legal:
            raise InvalidValue("no move can be added after an illegal one")
        moved = transition_of(self._game, self._state, move)
        node = next((child for child in self._children if child._action == moved.action), None)
        if not node:
            text = self._game.format(self._state, moved.action)
            node = self._append(moved.after, moved.action, text)
            self._put_a_legal_move_first()
        node.comment, node.marks = comment or node.comment, marks or node.marks
        node.clock = node.clock if clock is None else clock
        return node

    def add_line(self, moves: Iterable[ActionT | str]) -> "Node[StateT, ActionT]":
        """Add moves one after another, and give the last. If one is illegal, none is added."""
        if isinstance(moves, str) or not isinstance(moves, Iterable):
            raise InvalidValue(f"a line is a list of moves, not {quoted(moves)}")
        moves = list(moves)
        scratch = Node(self._game, None, self._ply, self._state)  # an illegal move raises here
        for node in scratch, self:
            for move in moves:
                node = node.add(move)
        return node

    def promote(self) -> None:
        """Make the moves that lead here the main line."""
        if not self._is_legal:
            raise InvalidValue("an illegal move cannot be in the main line")
        for node in self.path():
            siblings = node._siblings()
            siblings.remove(node)
            siblings.insert(0, node)

    def remove(self) -> None:
        """Take out this move and all that follows. Its first side line takes its place."""
        self._siblings().remove(self)
        assert self._parent
        self._parent._put_a_legal_move_first()

    @property
    def _is_legal(self) -> bool:
        return self._state is not None

    @property
    def _annotation(self) -> Annotation:
        return Annotation(self.comment, self.comment_before, self.marks, self.clock)

    def _annotate(self, annotation: Annotation) -> None:
        self.comment, self.comment_before = annotation.comment, annotation.comment_before
        self.marks, self.clock = annotation.marks, annotation.clock

    def _siblings(self) -> "list[Node[StateT, ActionT]]":
        if not self._parent or self not in self._parent._children:
            raise InvalidValue("this is the start of the game, or a move that was removed")
        return self._parent._children

    def _put_a_legal_move_first(self) -> None:
        if self._children and not self._children[0]._is_legal:
            self._children.sort(key=lambda child: not child._is_legal)

    def _append(
        self,
        state: StateT,
        action: ActionT | None,
        text: str,
        spelling: str = "",
        refusal: IllegalAction | None = None,
    ) -> "Node[StateT, ActionT]":
        """Add a child whose move has already been checked."""
        node = Node(self._game, self, self._ply + 1, state, action, text, spelling, refusal)
        self._children.append(node)
        return node

    def __reduce__(self) -> tuple[object, ...]:
        """A node is copied and pickled as its whole tree and the way to it."""
        path = self.path()
        return _node_at, (path[0]._parent, [node._siblings().index(node) for node in path])

    def __repr__(self) -> str:
        return f"<Node {self._ply}. {self._text}{''.join(self.marks[:1])}>"


class AnnotatedGame(Node[StateT, ActionT]):
    """A game with comments, marks, clock times and side lines. It is its own first `Node`.

    `Record.annotated()` gives that of a file, and `write` makes PGN of one. Two are equal if they
    say the same.

    Attributes:
        players: A name or `None` for each seat.
        meta: What else is told, such as the `"date"` and `"event"`: the tags of PGN.
        ending: How it ended off the board, as in `Result((0,), "resignation")`, or `None`.
    """

    def __init__(
        self,
        game: Game[StateT, ActionT, Any],
        *,
        players: Sequence[str | None] | None = None,
        meta: Mapping[str, object] | None = None,
        ending: Result | None = None,
    ) -> None:
        require_game(game)
        super().__init__(game, None, 0, game.start())
        self.players: Sequence[str | None] = as_players(game, players)
        self.meta: dict[str, Any] = as_meta(meta)
        self.ending = ending

    @classmethod
    def from_match(
        cls, match: Match[MatchStateT, MatchActionT, Any]
    ) -> "AnnotatedGame[MatchStateT, MatchActionT]":
        """A match's moves in force, with its clock, and the `"comment"` of each one's `meta`."""
        if not isinstance(match, Match):
            raise InvalidValue(f"this needs a Match, not {quoted(match)}")
        return cls._from_timeline(Timeline.from_match(match))

    @classmethod
    def _from_timeline(cls, timeline: Timeline) -> "AnnotatedGame":
        tree = cls(timeline.game, players=timeline.players, meta=timeline.meta)
        if timeline.annotation != Annotation():
            tree._annotate(timeline.annotation)
        _append_line(tree, timeline.items)
        tree.ending = None if tree.game.result(tree.end().state) else timeline.result
        return tree

    def _timeline(self) -> Timeline:
        items = _line_from(self._children[0]) if self._children else ()
        seats = zip(self.players, self._game.seat_names, strict=True)
        return Timeline(
            game=self._game,
            players=tuple(self.players),
            names=tuple(player or seat for player, seat in seats),
            meta=self.meta,
            annotation=self._annotation,
            items=with_ending(self._game, items, self.result),
            result=self.result,
        )

    @property
    def result(self) -> Result | None:
        """How the main line ends, on the board or else off it; `None` if it does not."""
        return self._game.result(self.end()._state) or self.ending

    def _flattened(self) -> "list[_FlatNode]":
        """The tree as a list. Comparing or pickling a long game by recursion would overflow."""
        return [
            _FlatNode(node.ply, node.action, node.text, node.refusal, node._annotation)
            for node in self.walk()
        ]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, AnnotatedGame):
            return NotImplemented
        mine, theirs = ((t._game, tuple(t.players), t.meta, t.result) for t in (self, other))
        return mine == theirs and self._flattened() == other._flattened()

    __hash__ = None  # type: ignore[assignment]

    def __reduce__(self) -> tuple[Callable[..., object], tuple[object, ...], object]:
        # The tree is rebuilt before a subclass's attributes, since those may point into it.
        spellings = [node._spelling for node in self.walk()]
        arguments = (self._game, self.players, self.meta, self.ending, self._flattened(), spellings)
        return _rebuild, (type(self), *arguments), self.__getstate__()

    def __getstate__(self) -> object:
        """The attributes that a subclass or a user has added, in the form that `pickle` takes."""
        attributes, slots = cast(tuple[dict[str, object], ...], object.__getstate__(self))
        added = {k: v for k, v in attributes.items() if k not in ("players", "meta", "ending")}
        added_slots = {k: v for k, v in slots.items() if k not in fields_dict(Node)}
        return (added, added_slots) if added_slots else added

    def __repr__(self) -> str:
        return f"<AnnotatedGame of {self._game.name}, {self.end()._ply} plies>"


def is_ending(ending: object, seats: int) -> bool:
    """Whether a value is an ending off the board, with as many winners as its reason has."""
    if not isinstance(ending, Result) or not all(seat in range(seats) for seat in ending.winners):
        return False
    winners = {"resignation": seats - 1, "timeout": seats - 1, "agreement": 0, "abandonment": 0}
    return ending.reason == "adjudication" or winners.get(ending.reason) == len(set(ending.winners))


# From a timeline to a tree, and back


def _append_line(node: Node, line: Line) -> None:
    """Add the moves of a timeline's line below a node, with their side lines."""
    for item in line:
        if item.undone or not (item.ply or item.unplayed):
            continue
        state, action = (item.ply.after, item.ply.action) if item.ply else (None, None)
        refusal = item.refused.refusal if item.refused else None
        parent, node = node, node._append(state, action, item.text, item.spelling, refusal)
        node._annotate(item.annotation)
        for side_line in item.side_lines:
            _append_line(parent, side_line)


def _line_from(first: Node) -> Line:
    """A move and those that follow it in its line, each with its side lines."""
    nodes = [first]
    while nodes[-1].children:
        nodes.append(nodes[-1].children[0])
    return tuple(map(_item_of, nodes))


def _item_of(node: Node) -> TimelineItem:
    assert node.parent is not None
    ply, before, refusal = None, node.parent.state, node.refusal
    if node.state is not None and (actor := node.game.actor(before)) is not None:
        ply = Ply(node.ply, actor, node.action, node.text, before, node.state)
    return TimelineItem(
        number=node.ply,
        ply=ply,
        text=node.text,
        spelling=node.spelling,
        annotation=node._annotation,
        side_lines=tuple(map(_line_from, node.side_lines)),
        refused=Refused(node.ply, node.spelling, None, refusal) if refusal else None,
    )


# Copies and pickles


class _FlatNode(NamedTuple):
    """A node without its links or its state. In the order of `walk`, `ply` gives its parent."""

    ply: int
    action: object
    text: str
    refusal: IllegalAction | None
    annotation: Annotation


def _rebuild(
    kind: type[AnnotatedGame],
    game: AnyGame,
    players: Sequence[str | None],
    meta: Mapping[str, object],
    ending: Result | None,
    nodes: list[_FlatNode],
    spellings: list[str],
) -> AnnotatedGame:
    tree = kind.__new__(kind)  # a subclass's constructor may take other arguments
    AnnotatedGame.__init__(tree, game, players=players, meta=meta, ending=ending)
    path: list[Node] = [tree]
    for (ply, action, text, refusal, annotation), spelling in zip(nodes, spellings, strict=True):
        if ply:
            parent = path[ply - 1]
            state = None if action is None else game.apply(parent.state, action)
            path[ply:] = [parent._append(state, action, text, spelling, refusal)]
        path[-1]._annotate(annotation)
    return tree


def _node_at(node: Node, choices: list[int]) -> Node:
    for choice in choices:
        node = node._children[choice]
    return node


# From a tree to a log


def match_of(tree: AnnotatedGame, **more_meta: str) -> AnyMatch:
    """The main line as a new match, with each annotation that fits in its entry's metadata.

    Any dice in it count as rolled outside.
    """
    meta = {**tree.meta, **more_meta}
    if tree.comment and fits_a_log(with_comment := {**meta, "comment": tree.comment}):
        meta = with_comment
    match: AnyMatch = Match._for_record(tree.game, tree.players, meta)
    for node in tree.main_line():
        annotation = node._annotation.to_meta()
        match.play(node.action, meta=annotation if annotation and fits_a_log(annotation) else None)
    if (ending := tree.ending) and not match.result:
        losers = [seat for seat in range(len(tree.players)) if seat not in ending.winners]
        loser = losers[0] if ending.reason in ("resignation", "timeout") else None
        match._end(ending.reason, loser, None, ending.winners)
    return match


def fits_a_log(meta: Mapping[str, object]) -> bool:
    """Whether some metadata is within a log's limit."""
    try:
        as_meta(meta)
    except InvalidValue:
        return False
    return True

"""`verify`: visits every state that play can reach, and holds each to the game's contract."""

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Generic, NamedTuple

from attrs import Factory, define, frozen

from fireflies.core.compat import folded, has_secrets, key_of, tells_hops, transition_of_action
from fireflies.core.errors import ImpossiblePosition, InvalidValue
from fireflies.core.game import ActionT, Actor, AnyGame, Game, StateT, ViewT, step_of
from fireflies.core.schema import Json
from fireflies.core.transition import Transition
from fireflies.testing.contract import (
    Attempts,
    Contract,
    Violation,
    check_arguments,
    hashable,
    raised,
    require,
    viewers_of,
    with_malformed,
)
from fireflies.testing.observer import (
    ActionObservation,
    Observer,
    TurnObservation,
    first_leak,
    secret_told,
)

DEFAULT_LIMIT = 200_000

_MAX_FAULTS_OF_A_KIND = 3  # one cause shows in many states
_MAX_ATTEMPTS = 64  # how many of the actions that are legal somewhere are tried in every state
_MAX_TWINS_PER_STATE = 50  # on average; the search for leaks gives up past that


@frozen
class Fault:
    """One thing that is wrong with a game.

    Attributes:
        kind: `"stuck"`, `"no end"`, `"invariant"`, `"hop"`, `"leak"`, `"interface"`, `"notation"`,
            `"json"`, `"log"` or `"error"`; or, of the chart itself, `"conflicting edges"`,
            `"misspelt edge"` or `"unreachable edge"`.
        message: The cause, in words.
        way: The texts of a shortest run of actions from the start that shows it.
        twin: For a leak, another such run that should have looked the same.
    """

    kind: str
    message: str
    way: tuple[str, ...] = ()
    twin: tuple[str, ...] = ()

    def __str__(self) -> str:
        lines = [f"{self.kind}: {self.message}"]
        if self.way:
            lines.append(f"  after {';'.join(self.way)}")
        if self.twin:
            lines.append(f"  beside {';'.join(self.twin)}")
        return "\n".join(lines)


@frozen
class Verification:
    """What was found by visiting a game's states.

    Attributes:
        states: How many different states were reached.
        complete: Whether that is all of them. If not, what was not reached is not proved.
        faults: What is wrong: of each kind, the few that are nearest to the start.
        never_taken: The chart's `(source, trigger, target)` that no action took. It is no fault.
    """

    states: int
    complete: bool
    faults: tuple[Fault, ...]
    never_taken: tuple[tuple[str, str, str], ...]

    def to_json(self) -> Json:
        """The object that `fireflies verify --json` prints."""
        return {
            "states": self.states,
            "complete": self.complete,
            "faults": [
                {"kind": f.kind, "message": f.message, "way": [*f.way], "twin": [*f.twin]}
                for f in self.faults
            ],
            "never_taken": [[str(name) for name in edge] for edge in self.never_taken],
        }


def verify(game: AnyGame, *, limit: int = DEFAULT_LIMIT) -> Verification:
    """Visit every state that play can reach, breadth first, and report what is wrong.

    It checks that no state is stuck, that an end can be reached from each, that the invariants
    hold, and that every hop is an edge of the chart. It checks all else that a match would use:
    notation, refusals, views, JSON, frames and the log. And it checks that nobody can tell apart
    the actions that are hidden from them, until an action shows the secret. It needs no extra.

    Args:
        game: The game, such as `Flashlights(trees=6, bats=0, raccoons=0, opossums=0, track=1)`.
        limit: The most states to reach. A game that has more is not explored completely.
    """
    check_arguments(game, limit=(limit, 1))
    graph = _Graph(game)
    complete = False
    with graph.catching_faults(None):  # a game may be too broken even to start
        explorer = _Explorer(graph, int(limit))
        complete = explorer.explore()
        attempts = explorer.attempts()
        _find_endless_play(graph)
        if has_secrets(game):
            complete &= _LeakSearch(graph, attempts).run(_MAX_TWINS_PER_STATE * int(limit))
        if not graph.faults:  # or these would mostly run into the same causes again
            explorer.check_refusals(attempts)
            explorer.check_matches()
    faults = [Fault(kind, message) for kind, message in dict.fromkeys(game.chart._faults())]
    faults += [fault for of_a_kind in graph.faults.values() for fault in of_a_kind]
    never_taken = tuple(edge for edge in game.chart.edges if edge not in graph.edges_taken)
    return Verification(len(graph.nodes), complete, tuple(faults), never_taken)


# The graph of states


@define(eq=False)
class _Node(Generic[StateT, ActionT]):
    """A state that play reaches.

    Attributes:
        state: The state, folded.
        reached_by: The last action of a shortest way here; `None` at the start.
        is_valid: Whether it keeps the game's invariants. If not, nothing more is asked of it.
        is_exit: Whether play need not go on from here: it is an end, has a fault, or leads past
            the limit.
        arcs: Its legal actions, once it has been expanded.
        observed: What each viewer sees of it, in a game with secrets.
    """

    state: StateT
    reached_by: "_Move[StateT, ActionT] | None"
    is_valid: bool = True
    is_exit: bool = True
    arcs: "list[_Arc[StateT, ActionT]]" = Factory(list)
    observed: tuple[bytes, ...] = ()


class _Move(NamedTuple, Generic[StateT, ActionT]):
    """An action in a state."""

    source: _Node[StateT, ActionT]
    action: ActionT


class _Arc(NamedTuple, Generic[StateT, ActionT]):
    """A legal move, where it leads, and in a game with secrets what each viewer learns from it."""

    move: _Move[StateT, ActionT]
    target: _Node[StateT, ActionT]
    private_to: Actor | None
    observed: tuple[ActionObservation, ...]


class _Graph(Generic[StateT, ActionT, ViewT]):
    """A game's states in the order of a breadth-first search, and the faults found among them."""

    def __init__(self, game: Game[StateT, ActionT, ViewT]) -> None:
        self.game = game
        self.nodes: list[_Node[StateT, ActionT]] = []
        self.edges_taken: set[tuple[str, str, str]] = set()  # of the chart, by any hop
        self.faults: dict[str, list[Fault]] = {}  # by kind

    def text_of(self, move: _Move[StateT, ActionT]) -> str:
        """An action as text, even in a game that is too broken to format it."""
        try:
            return str(self.game.format(move.source.state, move.action))
        except Exception:
            return repr(move.action)

    def way_through(self, last: _Move[StateT, ActionT] | None) -> tuple[str, ...]:
        """The texts of a shortest way from the start that ends with a move."""
        texts = []
        while last:
            texts.append(self.text_of(last))
            last = last.source.reached_by
        return tuple(reversed(texts))

    def would_report(self, kind: str, message: str) -> bool:
        """Whether a fault is new, and its kind has room for another."""
        known = self.faults.get(kind, [])
        return len(known) < _MAX_FAULTS_OF_A_KIND and all(each.message != message for each in known)

    def add(self, fault: Fault) -> None:
        """Keep a fault for the report."""
        self.faults.setdefault(fault.kind, []).append(fault)

    def report(self, kind: str, message: str, last: _Move[StateT, ActionT] | None) -> None:
        """Keep a fault that shows in a move or just after it, unless enough like it are known."""
        if self.would_report(kind, message):
            self.add(Fault(kind, message, self.way_through(last)))

    @contextmanager
    def catching_faults(self, last: _Move[StateT, ActionT] | None) -> Iterator[None]:
        """A block in which a `Violation`, or whatever the game raises, is reported."""
        try:
            yield
        except Violation as violation:
            self.report(violation.kind, str(violation), last)
        except Exception as error:
            self.report("error", raised(error), last)


class _Explorer(Generic[StateT, ActionT, ViewT]):
    """Builds the graph, and checks each state and each transition on the way."""

    def __init__(self, graph: _Graph[StateT, ActionT, ViewT], limit: int) -> None:
        game = graph.game
        self._graph = graph
        self._game = game
        self._limit = limit
        self._contract = Contract(game)
        self._state_codec = game.json.state
        self._chart_edges = set(game.chart.edges)
        self._observers = [Observer(game, each) for each in viewers_of(game) if has_secrets(game)]
        self._nodes_by_key: dict[object, _Node[StateT, ActionT]] = {}
        self._expanded: list[_Node[StateT, ActionT]] = []
        # Many moves are observed alike, and share one tuple to save memory.
        self._observations: dict[tuple[ActionObservation, ...], tuple[ActionObservation, ...]] = {}
        # For each edge of the chart and each class of event, the first move that has it.
        self._examples: dict[object, _Move[StateT, ActionT]] = {}
        self._hit_limit = False

    def explore(self) -> bool:
        """Expand states until none is left or the limit is hit. Return whether none is left."""
        with self._graph.catching_faults(None):
            self._contract.check_attributes()
        self._reach(self._game.start(), None)
        for node in self._graph.nodes:  # which grow meanwhile
            if self._hit_limit:
                break
            if node.is_valid:
                with self._graph.catching_faults(node.reached_by):
                    self._expand(node)
        return not self._hit_limit

    def attempts(self) -> Attempts[ActionT]:
        """What to try in every state: actions that are legal somewhere, and their texts."""
        moves: dict[object, _Move[StateT, ActionT]] = {}
        for arc in (arc for node in self._expanded for arc in node.arcs):
            if len(moves) == _MAX_ATTEMPTS:
                break
            moves.setdefault(hashable(arc.move.action), arc.move)
        texts = [self._graph.text_of(move) for move in moves.values()]
        return Attempts([move.action for move in moves.values()], with_malformed(texts))

    def check_refusals(self, attempts: Attempts[ActionT]) -> None:
        """Make the attempts in each state that was expanded."""
        for node in self._expanded:
            with self._graph.catching_faults(node.reached_by):
                legal = self._game.legal_actions(node.state)
                self._contract.check_refusals(node.state, legal, attempts)

    def check_matches(self) -> None:
        """Play real matches, which between them take each edge and tell each class of event."""
        graph = self._graph
        ways = {graph.way_through(move): move for move in self._examples.values()}
        for way, move in ways.items():
            with graph.catching_faults(move):
                self._contract.check_match(way)

    def _expand(self, node: _Node[StateT, ActionT]) -> None:
        game, graph, state = self._game, self._graph, node.state
        legal = list(game.legal_actions(state))
        with graph.catching_faults(node.reached_by):
            self._check_can_go_on(state, legal)
            self._contract.check_state(state, legal)
            self._contract.check_stored(state)
        for action in legal:
            move = _Move(node, action)
            with graph.catching_faults(move):
                self._follow(move)
        node.is_exit = not legal or len(node.arcs) < len(legal)
        self._expanded.append(node)

    def _check_can_go_on(self, state: StateT, legal: Sequence[ActionT]) -> None:
        actor, step = self._game.actor(state), step_of(self._game, state)
        if self._game.result(state):
            message = f"the game has ended, yet someone may act at {step}"
            require(not legal and actor is None, "invariant", message)
        else:
            message = f"the game has not ended, yet nobody can act at {step}"
            require(legal and actor is not None, "stuck", message)

    def _follow(self, move: _Move[StateT, ActionT]) -> None:
        """Play and check a legal move, and add its arc unless it leads past the limit."""
        game, graph, state = self._game, self._graph, move.source.state
        played = transition_of_action(game, state, move.action)
        with graph.catching_faults(move):
            self._contract.check_transition(played)
        for message in self._departures_from_chart(played):
            graph.report("hop", message, move)
        edges = [(hop.source, hop.trigger, hop.target) for hop in played.hops]
        graph.edges_taken.update(edges)
        for feature in [*edges, *map(type, played.events)]:
            self._examples.setdefault(feature, move)

        if target := self._reach(played.after, move):
            observed = tuple(observer.action(played) for observer in self._observers)
            observed = self._observations.setdefault(observed, observed)
            move.source.arcs.append(
                _Arc(move, target, game.private_to(state, move.action), observed)
            )

    def _reach(
        self, state: StateT, move: _Move[StateT, ActionT] | None
    ) -> _Node[StateT, ActionT] | None:
        """The node of a state, which is added if it is new; `None` if that would pass the limit."""
        try:
            folded_state = folded(self._game, state)
        except InvalidValue:  # it breaks an invariant, which is reported below
            folded_state = state
        key = self._key(folded_state)
        if node := self._nodes_by_key.get(key):
            if folded_state is not state:  # what was folded away may break an invariant too
                self._keeps_invariants(state, move)
            return node
        if len(self._graph.nodes) == self._limit:
            self._hit_limit = True
            return None
        node = self._nodes_by_key[key] = _Node(folded_state, move, is_valid=False)
        self._graph.nodes.append(node)
        if self._keeps_invariants(state, move):
            node.observed = tuple(observer.state(folded_state) for observer in self._observers)
            node.is_valid = True
        return node

    def _key(self, state: StateT) -> object:
        """What tells states apart: the state itself, or the game's key if it cannot be hashed."""
        return state if hashable(state) is state else key_of(self._game, state)

    def _keeps_invariants(self, state: StateT, move: _Move[StateT, ActionT] | None) -> bool:
        try:
            self._state_codec._check(state)
        except (ImpossiblePosition, InvalidValue) as error:
            self._graph.report("invariant", str(error), move)
            return False
        return True

    def _departures_from_chart(self, played: Transition[StateT, ActionT]) -> Iterator[str]:
        """Each way in which an action's hops are not a walk along the chart's edges."""
        game, hops = self._game, played.hops
        if not tells_hops(game):  # its one inferred hop may stand for several
            source, target = hops[0].source, hops[0].target
            if source in game.chart.table and target not in game.chart._reached_from(source):
                yield f"the chart has no way from {source} to {target}"
            return
        step_by_side = {hops[0].side: step_of(game, played.before)} if hops else {}
        for hop in hops:
            if (hop.source, hop.trigger, hop.target) not in self._chart_edges:
                yield f"{hop.source} --{hop.trigger}--> {hop.target} is no edge of the chart"
            if (step := step_by_side.get(hop.side, hop.source)) != hop.source:
                yield f"a hop leaves {hop.source}, though the game is at {step}"
            if hop.side is None and (step := getattr(hop.state, "step", hop.target)) != hop.target:
                yield f"a hop to {hop.target} arrives at {step}"
            step_by_side[hop.side] = hop.target


def _find_endless_play(graph: _Graph[StateT, ActionT, ViewT]) -> None:
    """Report the first state from which play goes on for ever, whatever anyone does."""
    sources = defaultdict(list)
    for node in graph.nodes:
        for arc in node.arcs:
            sources[arc.target].append(node)
    can_end = {node for node in graph.nodes if node.is_exit}
    unvisited = list(can_end)
    while unvisited:
        new = set(sources[unvisited.pop()]) - can_end
        can_end |= new
        unvisited += new
    if endless := [node for node in graph.nodes if node not in can_end]:
        which = "this state" if len(endless) == 1 else f"{len(endless):,} states, such as this one"
        graph.report("no end", f"no end can be reached from {which}", endless[0].reached_by)


# Leaks


@frozen(eq=False)
class _Twins(Generic[StateT, ActionT]):
    """All the states that differ only by one owner's private actions, after the same public ones.

    Attributes:
        owner: Whose secret it is: a seat's, or chance's if no seat may know it.
        viewers: Who must not be able to tell them apart, as indexes of `viewers_of(game)`.
        members: Each state, with the move that led to it from a member of `parent`.
        parent: The twins one ply earlier; `None` at the start.
    """

    owner: Actor
    viewers: tuple[int, ...]
    members: dict[_Node[StateT, ActionT], _Move[StateT, ActionT] | None]
    parent: "_Twins[StateT, ActionT] | None"


class _LeakSearch(Generic[StateT, ActionT, ViewT]):
    """Follows every set of twins, breadth first, so that a leak is found by a shortest way.

    A set splits only where an action that `shows_secret` has different events in its members, and
    only for the viewers who see that difference.
    """

    def __init__(self, graph: _Graph[StateT, ActionT, ViewT], attempts: Attempts[ActionT]) -> None:
        self._graph = graph
        self._attempts = attempts
        self._observers = [Observer(graph.game, viewer) for viewer in viewers_of(graph.game)]
        self._turns: dict[_Node[StateT, ActionT], TurnObservation] = {}

    def run(self, budget: int) -> bool:
        """Report every leak. Return whether the search ended within `budget` members of twins."""
        self._check_public_actions()
        private_to = {arc.private_to for node in self._graph.nodes for arc in node.arcs}
        queue: deque[_Twins[StateT, ActionT]] = deque()
        for owner in sorted((owner for owner in private_to if owner is not None), key=str):
            viewers = [at for at, observer in enumerate(self._observers) if observer.seat != owner]
            queue.append(_Twins(owner, tuple(viewers), {self._graph.nodes[0]: None}, None))
        known = set()
        while queue:
            twins = queue.popleft()
            budget -= len(twins.members)
            if budget < 0:
                return False
            for successor in self._successors(twins):
                key = successor.owner, successor.viewers, frozenset(successor.members)
                if key not in known:
                    known.add(key)
                    if self._states_look_alike(successor):
                        queue.append(successor)
        return True

    def _check_public_actions(self) -> None:
        """A feed tells everyone a public action, so views and events must not be hiding it."""
        for node in self._graph.nodes:
            targets: dict[tuple[bytes, bytes], _Node[StateT, ActionT]] = {}
            for arc in node.arcs:
                if arc.private_to is None and arc.target.is_valid:
                    seen_by_spectator = arc.observed[-1].events, arc.target.observed[-1]
                    if targets.setdefault(seen_by_spectator, arc.target) is not arc.target:
                        message = (
                            "a feed tells an action that views and events hide: see private_to"
                        )
                        self._graph.report("leak", message, arc.move)

    def _successors(self, twins: _Twins[StateT, ActionT]) -> Iterator[_Twins[StateT, ActionT]]:
        """The twins after any of the owner's private actions, and after each other action."""
        by_action = defaultdict(list)
        for node in twins.members:
            for arc in node.arcs:
                is_secret = arc.private_to == twins.owner
                by_action[() if is_secret else (hashable(arc.move.action),)].append(arc)
        for arcs in by_action.values():
            for group, viewers in _split_by_what_is_shown(arcs, twins.viewers):
                if self._actions_look_alike(twins, viewers, group):
                    valid = [arc for arc in group if arc.target.is_valid]
                    yield _Twins(twins.owner, viewers, {a.target: a.move for a in valid}, twins)

    def _actions_look_alike(
        self,
        twins: _Twins[StateT, ActionT],
        viewers: Sequence[int],
        arcs: Sequence[_Arc[StateT, ActionT]],
    ) -> bool:
        first, *others = arcs
        for other in others:
            for viewer in viewers:
                if leak := first_leak(first.observed[viewer], other.observed[viewer]):
                    self._report(leak, viewer, twins, first.move, other.move)
                    return False
        return True

    def _states_look_alike(self, twins: _Twins[StateT, ActionT]) -> bool:
        if len(twins.members) < 2 or twins.parent is None:
            return True
        first, *others = twins.members
        actor = self._graph.game.actor(first.state)
        for other in others:
            for viewer in twins.viewers:
                leak = None
                if first.observed[viewer] != other.observed[viewer]:
                    leak = "a view leaks"
                elif actor is not None and actor == self._observers[viewer].seat:
                    with self._graph.catching_faults(other.reached_by):
                        leak = first_leak(self._turn(first, viewer), self._turn(other, viewer))
                if leak:
                    moves = twins.members[first], twins.members[other]
                    self._report(leak, viewer, twins.parent, *moves)
                    return False
        return True

    def _turn(self, node: _Node[StateT, ActionT], actor: int) -> TurnObservation:
        if node not in self._turns:
            self._turns[node] = self._observers[actor].turn(node.state, self._attempts)
        return self._turns[node]

    def _report(
        self,
        leak: str,
        viewer: int,
        twins: _Twins[StateT, ActionT],
        one: _Move[StateT, ActionT] | None,
        other: _Move[StateT, ActionT] | None,
    ) -> None:
        """Report that a viewer can tell apart two moves that are made from members of `twins`."""
        graph = self._graph
        message = f"{leak} {secret_told(graph.game, twins.owner, self._observers[viewer].seat)}"
        if graph.would_report("leak", message):
            graph.add(Fault("leak", message, self._way(twins, one), self._way(twins, other)))

    def _way(
        self, twins: _Twins[StateT, ActionT] | None, move: _Move[StateT, ActionT] | None
    ) -> tuple[str, ...]:
        """The texts of the history by which the search came to a move from a member of `twins`."""
        texts = []
        while twins and move:
            texts.append(self._graph.text_of(move))
            move, twins = twins.members[move.source], twins.parent
        return tuple(reversed(texts))


def _split_by_what_is_shown(
    arcs: Sequence[_Arc[StateT, ActionT]], viewers: Sequence[int]
) -> Iterator[tuple[list[_Arc[StateT, ActionT]], tuple[int, ...]]]:
    """Groups of one action's arcs, each with the viewers who must not tell its arcs apart."""
    viewers_by_group = defaultdict(list)
    for viewer in viewers:
        observed = [arc.observed[viewer] for arc in arcs]
        shown = {each.events for each in observed if each.shows_secret}
        groups = defaultdict(list)
        for index, each in enumerate(observed):
            groups[each.events if each.events in shown else None].append(index)
        for indexes in groups.values():
            viewers_by_group[tuple(indexes)].append(viewer)
    for group, its_viewers in viewers_by_group.items():
        yield [arcs[index] for index in group], tuple(its_viewers)

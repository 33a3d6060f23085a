"""Hive, as a `Game`."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, Self

from attrs import field, frozen

from fireflies.core.chart import Chart
from fireflies.core.codec import Codecs
from fireflies.core.errors import IllegalAction, InvalidOptions, InvalidValue, quoted
from fireflies.core.game import Game, GameOver, Result, check_seat
from fireflies.core.options import check_flag, check_number
from fireflies.hive import notation, stored
from fireflies.hive.actions import HiveAction, Way, halves
from fireflies.hive.board import Board
from fireflies.hive.chart import CHART, HiveStep
from fireflies.hive.events import HiveEvent, Moved, Passed, Placed
from fireflies.hive.firefly.interface import FireflyRules
from fireflies.hive.firefly.registry import DEFAULT, rule_set
from fireflies.hive.gametype import USUAL_FIREFLIES, GameType
from fireflies.hive.moves import Generator
from fireflies.hive.perft import perft
from fireflies.hive.pieces import SIDES, box
from fireflies.hive.refusals import explain
from fireflies.hive.setup import Setup, set_up
from fireflies.hive.state import HiveState, not_a_state
from fireflies.hive.turn import advance, game_over
from fireflies.hive.view import HiveView

_MOST_DEPTH = 100


def _as_expansions(letters: str) -> str:
    chosen = sorted(letters.upper()) if isinstance(letters, str) else None
    ordered = "".join(letter for letter in "MLP" if letter in (chosen or ()))
    if sorted(ordered) != chosen:
        raise InvalidOptions(
            "H1", f"expansions are some of the letters M, L and P, not {quoted(letters)}"
        )
    return ordered


def _name_of(firefly: str | FireflyRules | None) -> object:
    return getattr(firefly, "name", firefly)


@frozen
class Hive(Game[HiveState, HiveAction, HiveView]):
    """Hive, with any of its expansions and the Firefly. Seat 0 is White and seat 1 Black.

    Attributes:
        expansions: Any of the letters `M`, `L` and `P`: Mosquito, Ladybug and Pillbug.
        firefly: `"written"`, `"diagram"`, `"alternative"`, `"alternative-strict"`, another
            rule set or its installed name, or `None` to play without the Firefly.
        fireflies: How many each side has, from 1 to 3 (F1).
        queen_first: Whether a Queen may be placed on a side's first turn (H4).
        repetition: Whether the third occurrence of a position is a draw (H21).
        setup: A position to start from, in place of the empty board.
    """

    name: ClassVar[str] = "hive"
    rules_version: ClassVar[int] = 1
    chart: ClassVar[Chart[HiveStep]] = CHART
    turn_clause: ClassVar[str] = "H1"
    ending_clause: ClassVar[str] = "H22"

    expansions: str = field(default="", converter=_as_expansions)
    firefly: str | FireflyRules | None = field(default=DEFAULT, eq=_name_of)
    fireflies: int = field(default=USUAL_FIREFLIES, kw_only=True)
    queen_first: bool = field(default=False, kw_only=True)
    repetition: bool = field(default=True, kw_only=True)
    setup: Setup | None = field(default=None, kw_only=True)
    _rules: Generator = field(init=False, eq=False, repr=False)

    def __attrs_post_init__(self) -> None:
        check_number("F1", "fireflies", self.fireflies, 1, 3)
        check_flag("H4", "queen_first", self.queen_first)
        check_flag("H21", "repetition", self.repetition)
        if self.firefly is None and self.fireflies != USUAL_FIREFLIES:
            raise InvalidOptions("F1", "a number of Fireflies needs a Firefly rule set")
        firefly = None if self.firefly is None else rule_set(self.firefly)
        object.__setattr__(self, "_rules", Generator(firefly, self.queen_first))
        if self.setup is not None:
            if not isinstance(self.setup, Setup):
                raise InvalidOptions("H1", f"setup must be a Setup, not {quoted(self.setup)}")
            self.start()

    @classmethod
    def from_type(cls, text: str, **options: Any) -> Self:
        """The game of a type such as `"Base+MLPF:written"`. Keywords are those of `Hive`."""
        return cls(**{**GameType.read(text)._asdict(), **options})

    @classmethod
    def from_options(cls, options: Mapping[str, object]) -> Self:
        game = stored.options_codec(cls).load(options)
        assert isinstance(game, cls)
        return game

    @property
    def type(self) -> str:
        """The game type, such as `"Base+MLPF:written"`. It leaves out H4, H21 and any set-up."""
        return str(self._type)

    @property
    def _type(self) -> GameType:
        firefly = self._rules.firefly
        return GameType(self.expansions, firefly.name if firefly else None, self.fireflies)

    @property
    def options(self) -> dict[str, Any]:
        return self.json.options.dump(self)

    @property
    def seat_names(self) -> tuple[str, ...]:
        return SIDES

    @property
    def json(self) -> Codecs[HiveState, HiveAction, HiveView]:
        return stored.codecs(self)

    def start(self) -> HiveState:
        return self._set_up(self.setup or Setup(()))

    def _set_up(self, setup: Setup) -> HiveState:
        firefly = self._rules.firefly
        pieces = box(self.expansions, self.fireflies if firefly else 0)
        return set_up(setup, pieces, firefly.climbers if firefly else frozenset(), self.repetition)

    def board(self, state: HiveState) -> Board:
        """The position as rule sets see it, to ask about slides, pins and the like."""
        if type(state) is not HiveState:
            raise not_a_state(state)
        return Board(state._layout, state.ply & 1)

    def actor(self, state: HiveState) -> int | None:
        return None if self.result(state) else state.ply & 1

    def result(self, state: HiveState) -> Result | None:
        if type(state) is not HiveState:
            raise not_a_state(state)
        return state.result

    def legal_actions(self, state: HiveState) -> Sequence[HiveAction]:
        board = self.board(state)
        if state.result:
            return ()
        actions = self._rules.latest = self._rules.list_moves(board, state.step)
        return actions

    def _allows(self, state: HiveState, action: HiveAction) -> bool:
        if type(state) is not HiveState:
            raise not_a_state(state)
        if state.result:
            return False
        rules, layout = self._rules, state._layout
        return rules.has_listed(layout, action) or rules.allows(
            Board(layout, state.ply & 1), state.step, action
        )

    def why_not(self, state: HiveState, action: HiveAction) -> IllegalAction | None:
        return None if self._allows(state, action) else self._refusal(state, action)

    def _refusal(self, state: HiveState, action: HiveAction) -> IllegalAction:
        if state.result:
            halves(action)  # which refuses what is no action
            return game_over(state.result)
        return explain(self._rules, self.board(state), state.step, action)

    def apply(self, state: HiveState, action: HiveAction) -> HiveState:
        if not self._allows(state, action):
            raise self._refusal(state, action)
        return advance(self._rules, state, action)

    def ways(self, state: HiveState, action: HiveAction) -> tuple[Way, ...]:
        """Every way in which an action can be made; none for a pass or an illegal move."""
        return () if self.why_not(state, action) else self._rules.ways(self.board(state), action)

    def events(self, state: HiveState, action: HiveAction) -> tuple[HiveEvent, ...]:
        result, seat = self.apply(state, action).result, state.to_move
        ways = self._rules.ways(self.board(state), action)
        events: list[HiveEvent] = []
        for move in halves(action):
            start, below = state.cell_of(move.piece), state.pieces_at(move.to)
            if start is None:
                events.append(Placed(seat, move.piece, move.to))
            else:
                onto = below[-1] if below else None
                events.append(Moved(seat, move.piece, start, move.to, onto, ways))
        return (*(events or [Passed(seat)]), *([GameOver(result)] if result else []))

    def view(self, state: HiveState, seat: int | None, ending: Result | None = None) -> HiveView:
        if type(state) is not HiveState:
            raise not_a_state(state)
        if seat is not None:
            check_seat(self, seat)
        return HiveView(self, state, seat, ending)

    def format(self, state: HiveState, action: HiveAction) -> str:
        return notation.write(self.board(state)._layout, action)

    def parse(self, state: HiveState, text: str) -> HiveAction:
        result = self.result(state)
        try:
            action = notation.read(state._layout, text)
        except IllegalAction as refusal:
            raise game_over(result) if result else refusal from None
        if illegal := self.why_not(state, action):
            raise illegal
        return action

    def status(self, state: HiveState) -> str:
        """`NotStarted`, `InProgress`, `Draw`, `WhiteWins` or `BlackWins`, as UHP has it."""
        result = self.result(state)
        if result is None:
            return "InProgress" if state.ply else "NotStarted"
        return f"{SIDES[result.winners[0]]}Wins" if result.winners else "Draw"

    def game_string(self, actions: Iterable[HiveAction | str] = ()) -> str:
        """The UHP game string of some actions from the empty board, each checked."""
        if self.setup and self.setup.stacks:
            raise InvalidValue("a game string cannot hold a set-up position")
        state, texts = self.start(), []
        for given in actions:
            action = self.parse(state, given) if isinstance(given, str) else given
            before, state = state, self.apply(state, action)
            texts.append(self.format(before, action))
        turn = f"{SIDES[state.to_move]}[{state.turn}]"
        return ";".join([self.type, self.status(state), turn, *texts])

    @classmethod
    def from_game_string(cls, text: str, **options: Any) -> tuple[Self, HiveState]:
        """The game and the position of a UHP game string, or of a bare type.

        Every move is checked. The stated status and turn are not: that is an audit's work.
        Keywords are those of `Hive`.
        """
        game_type, moves = notation.split_game_string(text)
        game = cls.from_type(game_type, **options)
        state = game.start()
        for move in moves:
            state = advance(game._rules, state, game.parse(state, move))
        return game, state

    def perft(self, state: HiveState, depth: int) -> int:
        """How many sequences of `depth` legal actions there are from a state."""
        if type(depth) is not int or not 0 <= depth <= _MOST_DEPTH:
            raise InvalidValue(f"a depth is from 0 to {_MOST_DEPTH}, not {quoted(depth)}")
        self.result(state)  # which refuses what is no state
        return perft(self._rules, state, depth) if depth else 1

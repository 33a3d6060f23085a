"""Hive, as a `Game`."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any, ClassVar, Self, TypeVar

from attrs import asdict, field, frozen

from fireflies.core.base import BaseGame, overrides_play
from fireflies.core.chart import Chart
from fireflies.core.checks import check_flag, check_number, normalise_int, to_int
from fireflies.core.codec import Codec, Codecs
from fireflies.core.errors import IllegalAction, InvalidOptions, InvalidValue, quoted
from fireflies.core.events import Event, GameOver, Result
from fireflies.core.game import as_seat
from fireflies.core.phrases import phrase
from fireflies.core.transition import Transition
from fireflies.hive import keys, notation, play
from fireflies.hive.actions import HiveAction, Route, Way, halves
from fireflies.hive.board import Board
from fireflies.hive.chart import CHART, HiveStep
from fireflies.hive.events import HiveEvent
from fireflies.hive.firefly.interface import FireflyRules
from fireflies.hive.firefly.registry import DEFAULT
from fireflies.hive.options import DEFAULT_FIREFLIES, GameType, Rules, make_rules
from fireflies.hive.pieces import SIDES
from fireflies.hive.play import checked_layout, generator_for, in_progress
from fireflies.hive.positions import Setup, empty_board, read_position, set_up, write_position
from fireflies.hive.state import HiveState
from fireflies.hive.stored import HiveOptions, state_codec, view_codec
from fireflies.hive.view import BaseView, Choice
from fireflies.hive.ways import events_of, routes_of, ways_of, ways_of_all

_MAX_DEPTH = 100


def _as_expansions(letters: str) -> str:
    chosen = sorted(letters.upper()) if isinstance(letters, str) else None
    ordered = "".join(letter for letter in "MLP" if letter in (chosen or ()))
    if sorted(ordered) != chosen:
        raise InvalidOptions(
            "H1",
            phrase(
                "expansions are some of the letters M, L and P, not {value}", value=quoted(letters)
            ),
        )
    return ordered


def _name_of(firefly: str | FireflyRules | None) -> object:
    return getattr(firefly, "name", firefly)


@frozen
class HiveView(BaseView["Hive"]):
    """All that a screen or a bot needs. What is not stored is worked out when it is asked for.

    Attributes:
        game: The rules.
        state: The position. Hive has no secrets, so a bot may search from it.
        seat: Whose view it is; `None` for a spectator.
        ending: How the match ended off the board, if it did.
    """


@frozen
class Hive(BaseGame[HiveState, HiveAction, HiveView, HiveEvent]):
    """Hive, with any of its expansions and the Firefly. Seat 0 is White and seat 1 Black.

    The first hop of a `transition` is the mover's turn. If that ends the game, the mover's `end`
    and then the other side's follow. Every hop has the state after the action.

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
    title: ClassVar[str] = "Hive"
    has_secrets: ClassVar[bool] = False
    rules_version: ClassVar[int] = 1
    chart: ClassVar[Chart[HiveStep]] = CHART
    turn_clause: ClassVar[str] = "H1"
    ending_clause: ClassVar[str] = "H22"

    expansions: str = field(default="", converter=_as_expansions)
    firefly: str | FireflyRules | None = field(default=DEFAULT, eq=_name_of)
    fireflies: int = field(default=DEFAULT_FIREFLIES, converter=normalise_int, kw_only=True)
    queen_first: bool = field(default=False, kw_only=True)
    repetition: bool = field(default=True, kw_only=True)
    setup: Setup | None = field(default=None, kw_only=True)
    _rules: Rules = field(init=False, eq=False, repr=False)

    def __attrs_post_init__(self) -> None:
        check_number("F1", "fireflies", self.fireflies, 1, 3)
        check_flag("H4", "queen_first", self.queen_first)
        check_flag("H21", "repetition", self.repetition)
        if self.firefly is None and self.fireflies != DEFAULT_FIREFLIES:
            raise InvalidOptions("F1", phrase("a number of Fireflies needs a Firefly rule set"))
        rules = make_rules(
            self.expansions,
            self.firefly,
            fireflies=self.fireflies,
            queen_first=self.queen_first,
            repetition=self.repetition,
            has_setup=self.setup is not None,
        )
        object.__setattr__(self, "_rules", rules)
        if self.setup is not None:
            if not isinstance(self.setup, Setup):
                raise InvalidOptions(
                    "H1", phrase("setup must be a Setup, not {value}", value=quoted(self.setup))
                )
            self.start()  # which refuses an impossible position

    @classmethod
    def from_type(cls, text: str, **options: Any) -> Self:
        """The game of a type such as `"Base+MLPF:written"`. Keywords are those of `Hive`."""
        return cls(**{**GameType.read(text)._asdict(), **options})

    @classmethod
    def from_options(cls, options: Mapping[str, object]) -> Self:
        return _options_codec(cls).load(options)

    @property
    def _firefly_name(self) -> str | None:
        return self._rules.firefly.name if self._rules.firefly else None

    @property
    def type(self) -> str:
        """The game type, such as `"Base+MLPF:written"`. It leaves out H4, H21 and any set-up."""
        return str(GameType(self.expansions, self._firefly_name, self.fireflies))

    @property
    def options(self) -> dict[str, Any]:
        return self.json.options.dump(self)

    @property
    def seat_names(self) -> tuple[str, ...]:
        return SIDES

    @property
    def json(self) -> Codecs[HiveState, HiveAction, HiveView]:
        return Codecs(
            options=_options_codec(type(self)),
            state=state_codec(self),
            view=view_codec(self, self.view),
            action=Codec("Hive action", HiveAction),
            event=Codec("Hive event", HiveEvent),
            route=Codec("Hive route", Route),
        )

    # States

    def start(self) -> HiveState:
        return set_up(self._rules, self.setup) if self.setup else empty_board(self._rules.in_play)

    def actor(self, state: HiveState) -> int | None:
        return None if self.result(state) or not in_progress(state) else state.to_move

    def result(self, state: HiveState) -> Result | None:
        checked_layout(self._rules, state)
        return state.result

    def view(self, state: HiveState, seat: int | None, ending: Result | None = None) -> HiveView:
        checked_layout(self._rules, state)
        return HiveView(self, state, None if seat is None else as_seat(self, seat), ending)

    def board(self, state: HiveState) -> Board:
        """The position as rule sets see it, to ask about slides, pins and the like."""
        return Board(checked_layout(self._rules, state), state.ply & 1)

    def key(self, state: HiveState, symmetric: bool = False) -> int:
        """A position as a 64-bit number that is the same in every process and release.

        It counts what H21 counts: the side to move, the kinds of piece on each cell, and the moves
        that are open. So what rests counts only where it takes a move away, and the ply only where
        it makes the Queen due. With `symmetric`, a shifted, turned or mirrored hive has the same.
        """
        layout = checked_layout(self._rules, state)
        if symmetric:
            return keys.symmetric_key(self._rules, layout, state.ply)
        return keys.key(self._rules, layout, state.ply)

    # Hive's own rules, of which `BaseGame` makes `legal_actions`, `apply` and the rest

    def _legal_actions(self, state: HiveState) -> Sequence[HiveAction]:
        return play.legal_moves(self._rules, state)

    def _why_not(self, state: HiveState, action: HiveAction) -> IllegalAction | None:
        return play.why_not(self._rules, state, action)

    def _read(self, state: HiveState, text: str) -> HiveAction:
        return play.read(self._rules, state, text)

    def _parse(self, state: HiveState, text: str) -> HiveAction:
        return play.parse(self._rules, state, text)

    def _apply(self, state: HiveState, action: HiveAction) -> HiveState:
        return play.apply(self._rules, state, action)

    def _transition(
        self, state: HiveState, action: HiveAction
    ) -> Transition[HiveState, HiveAction]:
        return play.transition(self._rules, state, action)

    def _play(self, state: HiveState, action: HiveAction) -> Transition[HiveState, HiveAction]:
        return play.forced_transition(self._rules, state, action)

    def _events_leading_to(
        self, after: HiveState, state: HiveState, action: HiveAction, usual: tuple[Event, ...]
    ) -> tuple[Event, ...]:
        if not usual:
            usual = events_of(checked_layout(self._rules, state), state.to_move, action, ())
        moves = tuple(event for event in usual if not isinstance(event, GameOver))
        return (*moves, GameOver(after.result)) if after.result else moves

    # Actions

    def format(self, state: HiveState, action: HiveAction) -> str:
        return notation.write(checked_layout(self._rules, state), action)

    def ways(self, state: HiveState, action: HiveAction) -> tuple[Way, ...]:
        """Every way in which an action can be made; none for a pass or an illegal move."""
        generator = generator_for(self._rules, state)
        halves(action)  # which refuses what is no action
        if not in_progress(state) or (self._must_ask("why_not") and self.why_not(state, action)):
            return ()
        return ways_of(generator, action) or ()

    def routes(self, state: HiveState, action: HiveAction) -> tuple[Route, ...]:
        """The cells that an action's pieces travel: a route for each of its `ways` and pieces.

        An Ant takes a shortest route, and a thrown piece goes over its thrower.
        """
        return routes_of(generator_for(self._rules, state), action, self.ways(state, action))

    def _choice(self, state: HiveState, action: HiveAction) -> Choice:
        return Choice(action, self.format(state, action), self.ways(state, action))

    def _all_choices(self, state: HiveState) -> tuple[Choice, ...]:
        if type(self) is not Hive:  # a subclass may list, write or explain actions otherwise
            return tuple(self._choice(state, action) for action in self.legal_actions(state))
        generator = generator_for(self._rules, state)
        actions, ways = zip(*ways_of_all(generator), strict=True)
        return tuple(map(Choice, actions, notation.write_all(generator.layout, actions), ways))

    def perft(self, state: HiveState, depth: int) -> int:
        """How many sequences of `depth` legal actions there are from a state."""
        plies = to_int(depth)
        if plies is None or not 0 <= plies <= _MAX_DEPTH:
            raise InvalidValue(f"a depth is from 0 to {_MAX_DEPTH}, not {quoted(depth)}")
        checked_layout(self._rules, state)
        if plies == 0:
            return 1
        if not overrides_play(self):
            return play.perft(self._rules, state, plies)
        count = 0
        for action in self.legal_actions(state):
            with suppress(IllegalAction):  # an overridden `apply` may refuse a listed action
                count += self.perft(self.apply(state, action), plies - 1)
        return count

    # Positions and games as text

    def position(self, state: HiveState) -> str:
        """A position as one line that is safe in a link: the type, pieces, turn and what rests."""
        checked_layout(self._rules, state)
        setup = Setup(state.stacks, state.to_move, state.turn, state.resting)
        return write_position(self.type, setup)

    @classmethod
    def from_position(cls, line: str, **options: Any) -> tuple[Self, HiveState]:
        """The game that starts from a position line, and its start. Keywords are as for `Hive`."""
        game_type, setup = read_position(line)
        game = cls.from_type(game_type, **{"setup": setup, **options})
        return game, game.start()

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
            state = game.apply(state, game.parse(state, move))
        return game, state


HiveT = TypeVar("HiveT", bound=Hive)


def _options_codec(cls: type[HiveT]) -> Codec[HiveT]:
    """The codec that stores a game of some class as its options."""

    def pack(game: HiveT) -> HiveOptions:
        return HiveOptions(
            expansions=game.expansions,
            firefly=game._firefly_name,
            fireflies=game.fireflies,
            queen_first=game.queen_first,
            repetition=game.repetition,
            setup=game.setup,
        )

    def unpack(options: HiveOptions) -> HiveT:
        keywords = asdict(options, recurse=False)
        return cls(keywords.pop("expansions"), keywords.pop("firefly"), **keywords)

    return Codec("set of Hive options", HiveOptions, pack, unpack)

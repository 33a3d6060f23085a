"""The game that a text names: an installed game, or a Hive type, game string or position.

This is for texts that a person gives to a command, a request or the engine. A game string is
forgiven all that it would be in a file.
"""

from collections.abc import Mapping

from attrs import evolve

from fireflies.core.errors import InvalidValue, NotationError, RecordError, quoted
from fireflies.core.game import AnyGame
from fireflies.core.phrases import phrase
from fireflies.core.registry import GAMES
from fireflies.formats import uhp
from fireflies.formats.referee import play_main_line, repair_type
from fireflies.formats.transcript import Claim, Excerpt
from fireflies.hive import Hive, HiveState, Setup
from fireflies.hive.positions import is_position, read_position

Options = Mapping[str, object] | None


def opening_named(text: str, options: Options = None) -> tuple[AnyGame, tuple[str, ...]]:
    """A game with some of its options changed, and the checked moves of a game string."""
    game, moves, _ = _read(text, options)
    return game, moves


def game_named(text: str, options: Options = None) -> AnyGame:
    """A game that starts from the position that the text names."""
    game, moves, state = _read(text, options)
    if not moves:
        return game
    assert isinstance(game, Hive)  # only a game string has moves
    assert isinstance(state, HiveState)
    return evolve(game, setup=setup_of(state))


def position_named(text: str, options: Options = None) -> tuple[Hive, HiveState]:
    """A game of Hive and a position in it, with the past that a game string gives it."""
    game, _, state = _read(text, options)
    if not (isinstance(game, Hive) and isinstance(state, HiveState)):
        raise InvalidValue(
            f"this needs a position of Hive, not {game.name}: give a type, a game string or a "
            "position line"
        )
    return game, state


def setup_of(state: HiveState) -> Setup:
    """The set-up that starts from a position."""
    return Setup(state.stacks, state.to_move, state.turn, state.resting, state.came_from)


def read_game_string(
    text: str, *, queen_first: bool = False, repetition: bool = True
) -> tuple[Hive, list[str]]:
    """The game that a game string needs, and its moves as it spells them, but renumbered.

    The game has `queen_first` if a Queen came first, and no `repetition` if play went on past one.
    A bad move is left for the caller to refuse, and the stated status and turn are not checked.
    """
    if not isinstance(text, str):
        raise InvalidValue(f"a game string is a str, not {quoted(text)}")
    try:
        transcript = uhp.parse(Excerpt(1, text))
    except RecordError as error:
        if ";" in text:
            raise NotationError(error._wording) from None
        # With no semicolon it was meant as a bare type, and `from_type` says what is wrong with it.
        return Hive.from_type(text, queen_first=queen_first, repetition=repetition), []
    game = Hive.from_type(repair_type(transcript), queen_first=queen_first, repetition=repetition)
    # With a draw claimed, a repetition at the last move ends the game, and is not forgiven.
    line = play_main_line(game, evolve(transcript, claims=[Claim(1, "Draw")], ending=None))
    moves = [str(turn.action) for turn in line.turns]
    # A cursor knows our names for all the pieces that were placed on the way to it.
    cursors = line.cursors[1:]
    if line.fault:
        bad_move = moves[len(line.actions)]
        cursors.append(line.end.renumbered_for(bad_move) if line.refused else line.end)
    for index, cursor in enumerate(cursors):
        if cursor.names:
            moves[index] = str(cursor.translate(moves[index]))
    return line.end.game, moves


def _read(text: str, options: Options) -> tuple[AnyGame, tuple[str, ...], object]:
    """The game that a text names, the moves that it gives, and the state after them."""
    if not isinstance(text, str):
        raise InvalidValue(f"a game is named by a str, not {quoted(text)}")
    game: AnyGame
    moves: list[str] = []
    if kind := GAMES.get(text) or GAMES.get(text.strip().lower()):
        game = kind.from_options(options or {})
    else:
        game, moves = _read_hive(text)
        game = game.from_options({**game.options, **options}) if options else game
    state = game.start()
    for move in moves:
        state = game.apply(state, game.parse(state, move))
    return game, tuple(moves), state


def _read_hive(text: str) -> tuple[Hive, list[str]]:
    if is_position(text):
        game_type, setup = read_position(text)
        return Hive.from_type(game_type, setup=setup), []
    try:
        return read_game_string(text)
    except NotationError:
        if ";" in text:
            raise
        raise InvalidValue(
            phrase(
                "{text} is no game: say {games}, a Hive type such as Base+MLP or "
                "Base+MLPF:written, a game string or a position line",
                text=quoted(text),
                games=", ".join(GAMES.names()),
            )
        ) from None

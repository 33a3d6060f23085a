"""The `--bot` flags, and the bots that they seat.

This is the one place where a bot's name may start a program.
"""

import contextlib
import functools
import hashlib
from collections.abc import Callable, Collection
from typing import Self, cast

import click
from attrs import frozen

from fireflies.adapters.uhp import UhpBot
from fireflies.bots.pacing import seconds_to_act
from fireflies.bots.registry import (
    ENGINE_PREFIX,
    BotSpec,
    Player,
    player_name,
    resolve_players,
    supervised,
)
from fireflies.bots.simulation import name_for_log
from fireflies.bots.supervisor import (
    DEFAULT_TIMEOUT,
    BotFailure,
    DrawCalled,
    Forfeit,
    SupervisedBot,
    check_seconds,
    declare_called_draw,
    declare_forfeit,
)
from fireflies.core.game import AnyGame, as_seat
from fireflies.hive import Hive
from fireflies.log.match import AnyMatch

_OPTIONS = (
    click.option(
        "--bot",
        multiple=True,
        metavar="NAME",
        help="Once for all the bots' seats, or once for each: random, search, odds, best, an "
        "installed bot, a limit as in search:depth=2, or an engine as uhp:COMMAND.  "
        "[default: best]",
    ),
    click.option(
        "--engine-seconds", type=float, metavar="S", help="An engine's time a move.  [default: 1]"
    ),
    click.option(
        "--engine-depth", type=int, metavar="N", help="Give engines a depth, instead or as well."
    ),
    click.option(
        "--timeout",
        type=float,
        metavar="S",
        help="A bot that overruns its time by this much forfeits.  "
        f"[default: {DEFAULT_TIMEOUT:g} for engines and installed bots]",
    ),
)


@frozen
class BotFlags:
    """The values of `--bot`, `--engine-seconds`, `--engine-depth` and `--timeout`."""

    names: tuple[str, ...] = ()
    engine_seconds: float | None = None
    engine_depth: int | None = None
    timeout: float | None = None

    def arguments(self) -> list[str]:
        """The command-line arguments that give these values again."""
        flags = [
            *(("--bot", name) for name in self.names),
            ("--engine-seconds", self.engine_seconds),
            ("--engine-depth", self.engine_depth),
            ("--timeout", self.timeout),
        ]
        return [word for flag, value in flags if value is not None for word in (flag, str(value))]

    def players(self, game: AnyGame, opening: str | None = None) -> list[Player]:
        """The named bots, as `simulate` takes them. No engine is started yet.

        If the game's set-up came from a game string, engines are given that as their `opening`.
        """
        if self.timeout is not None:
            check_seconds("timeout", self.timeout)
        names = self.names or ["best"]
        return [
            _EngineFactory(name, game, self, opening) if name.startswith(ENGINE_PREFIX) else name
            for name in names
        ]


class _EngineFactory:
    """Makes a bot of a UHP engine for each game, in whichever process plays that game."""

    def __init__(self, name: str, game: AnyGame, flags: BotFlags, opening: str | None) -> None:
        self.__name__ = name  # what tables and logs call a function that makes bots
        self._flags, self._opening = flags, opening
        # Before any game is played, this refuses a missing program and a game that is not Hive.
        self(0).follow(cast("Hive", game), ())

    def __call__(self, seed: int) -> UhpBot:
        return UhpBot(
            self.__name__.removeprefix(ENGINE_PREFIX),
            seconds=self._flags.engine_seconds,
            depth=self._flags.engine_depth,
            timeout=self._flags.timeout or DEFAULT_TIMEOUT,
            opening=self._opening,
        )


def bot_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add the flags about bots to a command, which gets them as `bots`, a `BotFlags`."""

    @functools.wraps(command)
    def with_bots(
        bot: tuple[str, ...],
        engine_seconds: float | None,
        engine_depth: int | None,
        timeout: float | None,
        **others: object,
    ) -> None:
        command(bots=BotFlags(bot, engine_seconds, engine_depth, timeout), **others)

    decorated: Callable[..., None] = with_bots
    for option in reversed(_OPTIONS):
        decorated = option(decorated)
    return decorated


class BotSeats:
    """The bots of one match, in every seat that has no human. A context manager closes them.

    Attributes:
        names: Each seat's bot, or `None` for a human.
    """

    def __init__(self, game: AnyGame, flags: BotFlags, humans: Collection[int]) -> None:
        seats = range(len(game.seat_names))
        humans = {as_seat(game, seat) for seat in humans}
        free = [seat for seat in seats if seat not in humans]
        named = flags.players(game)
        players = resolve_players(game, named, len(free)) if free or flags.names else ()
        self._players = dict(zip(free, players, strict=True))
        self._timeout = flags.timeout
        self._bots: dict[int, SupervisedBot] = {}
        self._engines = {
            seat: player(0)
            for seat, player in self._players.items()
            if isinstance(player, _EngineFactory)
        }
        self.names = tuple(
            name_for_log(player_name(self._players[seat])) if seat in free else None
            for seat in seats
        )

    def start_engines(self) -> None:
        """Start the engines before a clock runs. One that fails is tried again on its turn."""
        for engine in self._engines.values():
            with contextlib.suppress(BotFailure):
                engine.start()

    def play(self, match: AnyMatch, seed: int | None) -> str | None:
        """Let the bot that is due act. If it cannot, end the match and return the reason."""
        game, seat = match.game, match.actor
        assert isinstance(seat, int)
        who = f"{game.seat_names[seat]} ({self.names[seat]})"
        past = [ply.action for ply in match.plies] if seat in self._engines else ()
        try:
            action = self._bot(match, seat, seed).action(game, match.state, seat, past)
        except BotFailure as failure:
            if seconds_to_act(match) == 0:
                match.time_out(seat)
                return f"{who} did not move before its time ran out"
            if isinstance(failure, DrawCalled):
                declare_called_draw(match)
                return f"{who} {failure}, and cannot play on"
            declare_forfeit(match, Forfeit(seat, failure.cause, failure.message))
            return f"{who} forfeits: it {failure}"
        match.play(action, seat)
        return None

    def _bot(self, match: AnyMatch, seat: int, seed: int | None) -> SupervisedBot:
        """The bot that makes a seat's next choice."""
        if engine := self._engines.get(seat):
            engine.heed_clock(match)
            return SupervisedBot(lambda: engine)
        player = self._players[seat]
        # Our bots keep no memory, so each choice gets a new one, seeded by the revision.
        # A resumed match then goes on just as it would have.
        if isinstance(player, BotSpec) and player.is_builtin and seat in self._bots:
            self._bots.pop(seat).close()
        if seat not in self._bots:
            self._bots[seat] = supervised(player, _bot_seed(match, seed), self._timeout, match)
        return self._bots[seat]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for bots in self._bots, self._engines:
            while bots:
                bots.popitem()[1].close()


def _bot_seed(match: AnyMatch, seed: int | None) -> int | None:
    """The seed of a bot that acts now, from the dice's secret or else from `--seed`."""
    source = match.dice.secret if match.dice else seed
    if source is None:
        return None
    return int.from_bytes(hashlib.sha256(f"bot {source} {match.revision}".encode()).digest()[:8])

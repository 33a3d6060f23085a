"""Bots by name, such as `random` and `search:depth=2`. A name never starts a program."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TypeAlias, TypeVar

from fireflies.bots.bot import AnyBot, Bot, RandomBot
from fireflies.bots.odds import OddsBot
from fireflies.bots.pacing import PacedSearchBot
from fireflies.bots.profiles import profile_of
from fireflies.bots.search import SearchBot
from fireflies.bots.supervisor import DEFAULT_TIMEOUT, SupervisedBot
from fireflies.core.compat import records_real_table, require_odds
from fireflies.core.errors import FirefliesError, InvalidValue, quoted
from fireflies.core.game import ActionT, AnyGame, Game, StateT, ViewT, require_game
from fireflies.core.registry import BOTS
from fireflies.log.clock import TimeSource
from fireflies.log.match import AnyMatch, Match

T = TypeVar("T")

ENGINE_PREFIX = "uhp:"
"""Begins the name of an external engine, which only the command line accepts."""

_BUILTIN: Mapping[str, Callable[..., AnyBot]] = {
    "random": RandomBot,
    "search": SearchBot,
    "odds": OddsBot,
}
_LIMIT_TYPES: Mapping[str, Callable[[str], float]] = {"depth": int, "nodes": int, "seconds": float}
_POSITIONAL = inspect.Parameter.POSITIONAL_ONLY, inspect.Parameter.POSITIONAL_OR_KEYWORD

for _name, _factory in _BUILTIN.items():
    BOTS.add(_name, _factory)
# Never called, since "best" stands for another bot. It is there so that no plugin takes the name.
BOTS.add("best", RandomBot)


def make_bot(
    name: str, game: Game[StateT, ActionT, ViewT], seed: int | None = None
) -> Bot[ViewT, ActionT]:
    """A new bot for a game.

    Args:
        name: `"random"`, `"search"` (Hive), `"odds"` (Flashlights), an installed bot's name, or
            `"best"` for whichever is the strongest at the game. A search takes the limits of
            `SearchBot` after a colon: `"search:depth=2"`, `"search:seconds=1,nodes=50000"`.
        game: The game that it is to play.
        seed: Makes its choices the same on every run, unless it is limited by seconds.
    """
    return BotSpec(name, game).make(seed)


def make_match_bot(
    name: str, match: Match[StateT, ActionT, ViewT], seed: int | None = None
) -> Bot[ViewT, ActionT]:
    """As `make_bot`, for a seat of a match. A bot of ours also heeds the match's clock."""
    return BotSpec(name, match.game).make_for(match, seed)


def bounded_bots(game: AnyGame) -> dict[str, str]:
    """The bots that a server's client may ask for, each with its name for `make_bot`.

    All are built in, and none thinks for more than two seconds.
    """
    if records_real_table(game):
        return {}
    profile = profile_of(game)
    if profile.best_bot is None or not _is_made_for(game, profile.best_bot):
        return {"random": "random", "best": "random"}
    return {"random": "random", **profile.levels, "best": profile.levels[profile.best_bot]}


class BotSpec:
    """A bot's name, parsed and checked against a game. Raises `InvalidValue` for a wrong one.

    Attributes:
        name: The name as it was given.
        factory: The class or function that makes the bot.
        limits: The search limits that follow the colon.
        is_builtin: Whether the bot comes with the library, and so is known to keep to its limits.
    """

    def __init__(self, name: str, game: AnyGame) -> None:
        kind, colon, limits = name.partition(":") if isinstance(name, str) else ("", "", "")
        if kind + colon == ENGINE_PREFIX:
            raise InvalidValue(
                f"{quoted(name)} would start a program, which only the --bot of play and simulate "
                "and the class fireflies.adapters.uhp.UhpBot do"
            )
        require_game(game)
        require_odds(game, "a bot")
        if kind == "best":
            kind = _best_bot(game)
        factory = BOTS.get(kind)
        if factory is None:
            known = ", ".join(dict.fromkeys([*_BUILTIN, "best", *BOTS.names()]))
            raise InvalidValue(f"there is no bot {quoted(name)}; there are {known}")
        if (games := _games_played_by(factory)) and game.name not in games:
            raise InvalidValue(f"the {kind} bot does not play {game.name}; try {_best_bot(game)}")
        try:
            signature = inspect.signature(factory)
        except (TypeError, ValueError):
            raise InvalidValue(f"what is installed as {kind} cannot make a bot") from None

        self.name = name
        self.factory: Callable[..., AnyBot] = factory
        self.is_builtin = factory is _BUILTIN.get(kind)
        self._parameters = frozenset(signature.parameters)
        self._seed_is_first = _takes_seed_first(signature)
        if colon and self._parameters.isdisjoint(_LIMIT_TYPES):
            raise InvalidValue(f"the {kind} bot takes no limits, so {quoted(name)} is no bot")
        self.limits = _parse_limits(limits) if colon else {}
        try:
            self._call(signature.bind, 0, self.limits)
        except TypeError as error:
            raise InvalidValue(f"the bot {quoted(name)} cannot be made: {error}") from None
        if self.is_builtin:
            self.make(None)  # which refuses a limit that is out of range

    def takes(self, parameter: str) -> bool:
        """Whether the factory has a parameter of that name."""
        return parameter in self._parameters

    def make(
        self,
        seed: int | None,
        *,
        seconds: float | None = None,
        depth: int | None = None,
        nodes: int | None = None,
        clock: TimeSource | None = None,
    ) -> AnyBot:
        """A new bot.

        It is given those of the keywords that it takes. Where its name has the same limit, the
        lower of the two holds.
        """
        given = {"seconds": seconds, "depth": depth, "nodes": nodes}
        limits = {key: limit for key, limit in given.items() if limit and self.takes(key)}
        for key, limit in self.limits.items():
            limits[key] = min(limit, limits.get(key, limit))
        timing = {"clock": clock} if clock and self.takes("clock") else {}
        return self._call(self.factory, seed, {**limits, **timing})

    def make_for(self, match: AnyMatch, seed: int | None) -> AnyBot:
        """A new bot for a seat of a match. If it is our search, it heeds the match's clock."""
        if match.clock and self.factory is SearchBot:
            return self._call(partial(PacedSearchBot, match), seed, self.limits)
        return self.make(seed)

    def _call(
        self, function: Callable[..., T], seed: int | None, keywords: Mapping[str, object]
    ) -> T:
        """Call a function with the arguments that the factory takes."""
        if self._seed_is_first:
            return function(seed, **keywords)
        if self.takes("seed"):
            return function(seed=seed, **keywords)
        return function(**keywords)


def _takes_seed_first(signature: inspect.Signature) -> bool:
    """Whether the first parameter is for the seed.

    It is if it is called `seed`, or if no other is and it has no default.
    """
    first = next(iter(signature.parameters.values()), None)
    if not first or first.kind not in _POSITIONAL or first.name in _LIMIT_TYPES:
        return False
    if "seed" in signature.parameters:
        return first.name == "seed"
    return first.default is first.empty


def _parse_limits(text: str) -> dict[str, float]:
    limits: dict[str, float] = {}
    for part in text.split(","):
        name, _, value = part.strip().partition("=")
        if name in limits:
            raise InvalidValue(f"the limit {name} is given twice in {quoted(text)}")
        try:
            limits[name] = _LIMIT_TYPES[name](value)
        except (KeyError, ValueError):
            raise InvalidValue(
                f"{quoted(part)} is no limit: write it like depth=2, nodes=3000 or seconds=0.5"
            ) from None
    return limits


def _best_bot(game: AnyGame) -> str:
    """Our best bot for the game; or else the first installed one that is made for it."""
    ours = profile_of(game).best_bot
    if ours and _is_made_for(game, ours):
        return ours
    return next((kind for kind in BOTS.names() if _is_made_for(game, kind)), "random")


def _is_made_for(game: AnyGame, kind: str) -> bool:
    """Whether a bot lists the game in `plays`. A variant under another name is another game."""
    try:
        return game.name in _games_played_by(BOTS.get(kind))
    except FirefliesError:
        return False  # a bot that fails to load says so when it is asked for by name


def _games_played_by(factory: object) -> tuple[str, ...]:
    """The names in a factory's `plays`; none if it plays any game."""
    games = getattr(factory, "plays", ())
    if isinstance(games, str):
        return (games,)
    return tuple(games) if isinstance(games, tuple | list | set | frozenset) else ()


# Players: the bots that a caller names for the seats of a game

Player: TypeAlias = str | Callable[[int], AnyBot]
"""A name for `make_bot`, or a function that makes a bot from a seed."""

ResolvedPlayer: TypeAlias = BotSpec | Callable[..., AnyBot]
"""A player whose name, if it was given as one, has been looked up."""


def resolve_players(
    game: AnyGame, bots: Player | Sequence[Player], seats: int
) -> tuple[ResolvedPlayer, ...]:
    """One player for each of `seats` seats. A wrong name is refused before anything starts."""
    require_odds(game, "a bot")
    players = tuple(bots) if isinstance(bots, Sequence) and not isinstance(bots, str) else (bots,)
    if len(players) not in (1, seats):
        wanted = f"for all {seats} seats or one for each" if seats > 1 else "at most"
        raise InvalidValue(f"name one bot {wanted}, not {len(players)}")
    for player in players:
        if not isinstance(player, str) and not callable(player):
            raise InvalidValue(
                f"each game needs new bots, so give a name or a function that makes one from a "
                f"seed, not {quoted(player)}"
            )
    resolved = [BotSpec(player, game) if isinstance(player, str) else player for player in players]
    return tuple(resolved) * (seats // len(players))


def player_name(player: ResolvedPlayer) -> str:
    """What statistics and logs call a player."""
    if isinstance(player, BotSpec):
        return player.name
    return getattr(player, "__name__", type(player).__name__)


def supervised(
    player: ResolvedPlayer, seed: int | None, timeout: float | None, match: AnyMatch | None = None
) -> SupervisedBot:
    """A player's bot for one game, or for a seat of `match`.

    Without a `timeout`, only an installed bot has a time limit.
    """
    if not isinstance(player, BotSpec):
        return SupervisedBot(lambda: player(seed), timeout)
    if timeout is None and not player.is_builtin:
        timeout = DEFAULT_TIMEOUT
    seconds = None if timeout is None else timeout + player.limits.get("seconds", 0)
    return SupervisedBot(
        lambda: player.make_for(match, seed) if match else player.make(seed),
        seconds,
        player.is_builtin,
    )

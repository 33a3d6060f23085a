"""Bots by name, such as `random` and `search:depth=2`."""

from typing import Any

from fireflies.bots.bot import Bot, RandomBot
from fireflies.bots.odds import OddsBot
from fireflies.bots.search import SearchBot
from fireflies.core.errors import InvalidValue, quoted
from fireflies.core.game import AnyGame, check_game
from fireflies.flashlights import Flashlights
from fireflies.hive import Hive

_SPECIALISTS = {Hive.name: "search", Flashlights.name: "odds"}
_LIMITS = {"depth": int, "nodes": int, "seconds": float}


def make_bot(name: str, game: AnyGame, seed: int | None = None) -> Bot[Any, Any]:
    """A new bot for a game.

    Args:
        name: `"random"`, `"search"` (Hive), `"odds"` (Flashlights), or `"best"` for whichever
            is the strongest at the game. A search takes the limits of `SearchBot` after a colon:
            `"search:depth=2"`, `"search:seconds=1,nodes=50000"`.
        game: The game that it is to play.
        seed: Makes its choices the same on every run, unless it is limited by seconds.
    """
    kind, colon, limits = name.partition(":") if isinstance(name, str) else ("", "", "")
    if kind not in ("random", "best", *_SPECIALISTS.values()):
        raise InvalidValue(f"there is no bot {quoted(name)}; there are random, search, odds, best")
    check_game(game)
    best = _SPECIALISTS.get(game.name, "random")
    kind = best if kind == "best" else kind
    if kind not in ("random", best):
        raise InvalidValue(f"the {kind} bot does not play {game.name}; try {best}")
    if kind == "search":
        return SearchBot(seed=seed, **(_limits(limits) if colon else {}))
    if colon:
        raise InvalidValue(f"the {kind} bot takes no limits, so {quoted(name)} is no bot")
    return OddsBot(seed=seed) if kind == "odds" else RandomBot(seed=seed)


def _limits(text: str) -> dict[str, Any]:
    limits: dict[str, Any] = {}
    for part in text.split(","):
        name, _, value = part.strip().partition("=")
        if name in limits:
            raise InvalidValue(f"the limit {name} is given twice in {quoted(text)}")
        try:
            limits[name] = _LIMITS[name](value)
        except (KeyError, ValueError):
            raise InvalidValue(
                f"{quoted(part)} is no limit: write it like depth=2, nodes=3000 or seconds=0.5"
            ) from None
    return limits

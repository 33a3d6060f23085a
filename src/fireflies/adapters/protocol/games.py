"""What the protocol tells of the installed games."""

from collections.abc import Iterator

from fireflies.adapters.protocol.errors import LOGGER
from fireflies.adapters.protocol.payloads import GameInfo, Range
from fireflies.bots.registry import bounded_bots
from fireflies.core.compat import has_secrets, records_real_table, title_of
from fireflies.core.errors import FirefliesError
from fireflies.core.game import AnyGame
from fireflies.core.languages import words_of
from fireflies.core.registry import GAMES, implementation_for
from fireflies.core.schema import Shape

_MAX_SEATS = 12  # the largest number of players that is tried for `seat_counts`


class GameDetails:
    """What a game's codecs do not say about it. A game may register a subclass.

    Attributes:
        has_reviews: Whether `review` takes its matches.
    """

    has_reviews = False

    def option_ranges(self) -> dict[str, Range]:
        """For each option that counts something, what it or each of its items may be."""
        return {}

    def option_choices(self) -> dict[str, list[str]]:
        """For each option that names something installed, the names that it may take."""
        return {}

    def type_aliases(self) -> dict[str, Shape]:
        """Types that are no classes, by the name that the published schemas give them."""
        return {}


def details_of(game: AnyGame) -> GameDetails:
    """The details that are registered for a game."""
    return implementation_for(GameDetails, game)()


def installed_games() -> Iterator[AnyGame]:
    """Each installed game with its default options. A broken one is logged and left out."""
    for name in GAMES.names():
        try:
            if game_class := GAMES.get(name):
                yield game_class.from_options({})
        except Exception as error:
            LOGGER.warning("the game %s is left out: %s", name, error)


def game_info(game: AnyGame, language: str) -> GameInfo:
    """All that a form for a new match needs to know of a game."""
    details = details_of(game)
    return GameInfo(
        name=game.name,
        title=title_of(game),
        options=game.options,
        schema=game.json.options.schema(),
        choices=details.option_choices(),
        seats=list(words_of(language).names(game.seat_names, game.seat_names)),
        seat_counts=[count for count in range(1, _MAX_SEATS + 1) if _can_seat(game, count)],
        has_secrets=has_secrets(game),
        real_table=records_real_table(game),
        bots=list(bounded_bots(game)),
        ranges=details.option_ranges(),
        reviews=details.has_reviews,
    )


def _can_seat(game: AnyGame, count: int) -> bool:
    try:
        if "players" in game.options:
            game = game.from_options({"players": count})
    except (FirefliesError, ValueError):
        return False
    return len(game.seat_names) == count

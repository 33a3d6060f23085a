"""The first line of a log."""

from collections.abc import Mapping, Sequence
from typing import Any

from attrs import frozen

from fireflies.core.errors import (
    FirefliesError,
    InvalidOptions,
    InvalidValue,
    UnreadableRecord,
    UnsupportedRecord,
    quoted,
)
from fireflies.core.game import AnyGame
from fireflies.flashlights import Flashlights
from fireflies.hive import Hive
from fireflies.log import limits
from fireflies.log.canonical import Entry, as_meta, same
from fireflies.log.dice import HEX

FORMAT, VERSION = "fireflies-log", 1
GAMES: Mapping[str, type[Flashlights | Hive]] = {"flashlights": Flashlights, "hive": Hive}
_KEYS = {"format", "version", "game", "rules_version", "options", "players", "dice", "meta", "hash"}
_MOST_NONCES = 100


@frozen
class Header:
    """What a log says before its first entry. Without a commitment, any dice are outside ones."""

    game: AnyGame
    players: tuple[str | None, ...]
    commitment: str | None
    nonces: tuple[str, ...]
    meta: dict[str, Any]

    @property
    def names(self) -> tuple[str, ...]:
        """Each player's name, or else their seat's."""
        pairs = zip(self.players, self.game.seat_names, strict=True)
        return tuple(player or seat for player, seat in pairs)

    def to_entry(self) -> Entry:
        """The header as it is written, before its hash."""
        dice: Entry | None = {"source": "outside"} if self.game.has_chance else None
        if self.commitment:
            dice = {"source": "committed", "commitment": self.commitment, "nonces": [*self.nonces]}
        return {
            "format": FORMAT,
            "version": VERSION,
            "game": self.game.name,
            "rules_version": self.game.rules_version,
            "options": self.game.options,
            "players": list(self.players),
            "dice": dice,
            "meta": as_meta(self.meta),
        }


def as_players(game: AnyGame, players: object) -> tuple[str | None, ...]:
    """A name or `None` for each seat."""
    seats = len(game.seat_names)
    if players is None:
        return (None,) * seats
    if not isinstance(players, list | tuple) or len(players) != seats:
        raise InvalidValue(f"players must be a list of {seats} names, not {quoted(players)}")
    _check_texts("a player's name", [name for name in players if name is not None])
    return tuple(players)


def as_nonces(nonces: object) -> tuple[str, ...]:
    """The texts that players add to the dice."""
    if not isinstance(nonces, list | tuple) or len(nonces) > _MOST_NONCES:
        raise InvalidValue(f"nonces are a list of up to {_MOST_NONCES} texts, not {quoted(nonces)}")
    _check_texts("a nonce", nonces)
    return tuple(nonces)


def _check_texts(what: str, texts: Sequence[object]) -> None:
    for text in texts:
        if not isinstance(text, str) or len(text) > limits.NAME_CHARACTERS:
            raise InvalidValue(
                f"{what} is text of up to {limits.NAME_CHARACTERS:,} characters, not {quoted(text)}"
            )


def check_version(entry: Entry, line: int) -> None:
    """Refuse a log that a later release wrote. Nothing else in it can be judged."""
    version = entry.get("version")
    if entry.get("format") == FORMAT and type(version) is int and version > VERSION:
        raise UnsupportedRecord(
            f"this log is of format version {quoted(version)}, and this release reads version "
            f"{VERSION}: upgrade fireflies",
            line,
        )


def read_header(entry: Entry, line: int, game: AnyGame | None) -> Header:
    """The header of a log. `game` is the caller's, for a game or rule set that is not installed."""
    try:
        if entry.get("format") != FORMAT or not same(entry.get("version"), VERSION):
            raise InvalidValue(
                f'a log begins with a header: "format":"{FORMAT}","version":{VERSION}'
            )
        if unknown := entry.keys() - _KEYS:
            raise InvalidValue(f"the header has an unknown key, {quoted(min(unknown))}")
        game = _game(entry, line, game)
        commitment, nonces = _dice(game, entry.get("dice"))
        players = as_players(game, entry.get("players"))
        return Header(game, players, commitment, nonces, as_meta(entry.get("meta")))
    except UnsupportedRecord:
        raise
    except FirefliesError as error:
        unknown_rules = isinstance(error, InvalidOptions) and error.clause == "F3"
        raise (UnsupportedRecord if unknown_rules else UnreadableRecord)(str(error), line) from None


def _game(entry: Entry, line: int, game: AnyGame | None) -> AnyGame:
    name, options = entry.get("game"), entry.get("options", {})
    if not isinstance(name, str) or not isinstance(options, dict):
        raise InvalidValue(
            'the header needs a "game" that is text and "options" that are an object'
        )
    if game is None:
        if name.lower() not in GAMES:
            raise UnsupportedRecord(
                f"the game {quoted(name)} is not one of {', '.join(GAMES)}", line
            )
        game = GAMES[name.lower()].from_options(options)
    elif name != game.name or not same({**game.options, **options}, game.options):
        raise InvalidValue("the log is not of the game that was given, or has other options")
    rules = entry.get("rules_version", game.rules_version)
    if not same(rules, game.rules_version):
        raise UnsupportedRecord(
            f"this log follows rules version {quoted(rules)}, and this release has version "
            f"{game.rules_version}",
            line,
        )
    return game


def _dice(game: AnyGame, dice: object) -> tuple[str | None, tuple[str, ...]]:
    match dice:
        case None:
            return None, ()
        case {"source": "outside", **rest} if not rest:
            return None, ()
        case {"source": "committed", "commitment": str(commitment), "nonces": nonces, **rest} if (
            game.has_chance and HEX.fullmatch(commitment) and not rest
        ):
            return commitment, as_nonces(nonces)
    raise InvalidValue(f'the header\'s "dice" cannot be {quoted(dice)} in this game')

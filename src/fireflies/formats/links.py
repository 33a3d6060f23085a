"""The game that a replay's link holds. render/replay/links.js packs it.

It is JSON with the keys of `_Packed`, compressed with zlib and written in base64url.
"""

import base64
import json
import zlib
from typing import Final

from attrs import frozen

from fireflies.core.codec import Codec
from fireflies.core.errors import IllegalAction, InvalidValue, NotationError, quoted
from fireflies.core.events import Result
from fireflies.core.game import AnyGame
from fireflies.core.phrases import phrase
from fireflies.core.registry import GAMES
from fireflies.core.schema import Json
from fireflies.formats.tree import AnnotatedGame, Node, is_ending
from fireflies.log.canonical import check_json

MAX_CHARACTERS: Final = 8_000  # common proxies refuse a longer address
MAX_ACTIONS: Final = 5_000
_MAX_BYTES: Final = 2**18


@frozen
class _Packed:
    game: str
    options: Json
    players: tuple[str | None, ...]
    actions: tuple[str, ...]
    ending: Result | None


_CODEC: Codec[_Packed] = Codec("link", _Packed)


def can_be_linked(game: AnyGame) -> bool:
    """Whether a game's name and options make the same rules again, as a subclass's do not."""
    return GAMES.get(game.name) is type(game)


def unpack(text: str) -> AnnotatedGame:
    """The game in a link, with every move checked. Raises `InvalidValue`."""
    packed = _decode(text)
    if len(packed.actions) > MAX_ACTIONS:
        raise InvalidValue(phrase("a link holds at most {most} actions", most=MAX_ACTIONS))
    if not (kind := GAMES.get(packed.game)):
        name = quoted(packed.game)
        raise InvalidValue(
            phrase("this link is to the game {game}, which is not installed", game=name)
        )
    tree = AnnotatedGame(kind.from_options(packed.options), players=packed.players)
    node: Node = tree
    for action in packed.actions:
        try:
            node = node.add(action)
        except (IllegalAction, NotationError) as error:
            illegal = phrase(
                "move {number} of this link, {move}, is illegal",
                number=node.ply + 1,
                move=quoted(action),
            )
            raise InvalidValue(illegal) from error
    if packed.ending and not tree.result:
        if not is_ending(packed.ending, len(tree.players)):
            raise InvalidValue(phrase("this link has a result that its game cannot have"))
        tree.ending = packed.ending
    return tree


def _decode(text: str) -> _Packed:
    if len(text) > MAX_CHARACTERS:
        raise InvalidValue(phrase("a link holds at most {most} characters", most=MAX_CHARACTERS))
    try:
        compressed = base64.urlsafe_b64decode(text + "==")
        data = json.loads(zlib.decompressobj().decompress(compressed, _MAX_BYTES))
        check_json(data)
        return _CODEC.load(data)
    except (ValueError, RecursionError, zlib.error):
        raise InvalidValue(
            phrase("this link is damaged or cut short: copy all of it again")
        ) from None

"""The views and actions of Flashlights & Fireflies as numbers."""

from array import array
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from fireflies.adapters.encodings.encoding import Encoding, wrong_view
from fireflies.core.errors import InvalidValue, quoted
from fireflies.core.registry import register_for
from fireflies.flashlights import (
    Aim,
    Discard,
    Flashlights,
    FlashlightsAction,
    FlashlightsStep,
    FlashlightsView,
    Hide,
    Reveal,
    Seek,
    SeenPlayer,
    Shine,
    Tile,
)
from fireflies.flashlights.options import FIRST_TILES, WOODS, Options

_STEPS = {step: number for number, step in enumerate(FlashlightsStep)}
_FACE_DOWN = {None: 1} | {tile: code for code, tile in enumerate(Tile, 2)}
_FACE_UP = {None: 1} | {tile: code for code, tile in enumerate(Tile, 2 + len(Tile))}

# Offsets among one player's numbers. After the flashlight come the beams, and then the row.
_WAITING, _TARGET, _FLASHLIGHT = 3, 4, 5


@register_for(Flashlights)
class FlashlightsEncoding(Encoding[FlashlightsView, FlashlightsAction]):
    """The table, the seat's own woods tiles, and then each player in seat order."""

    def __init__(self, game: Flashlights) -> None:
        if not isinstance(game, Flashlights):
            raise InvalidValue(f"this encoding needs a Flashlights, not {quoted(game)}")
        self._components = players, woods, tokens = _components(game)
        self._slots = woods - FIRST_TILES * (players - 1) + 1  # the longest row
        self._tokens = range(1, tokens + 1)
        seats, slots = range(players), range(self._slots)
        actions: list[FlashlightsAction] = [
            *map(Hide, slots),
            *map(Discard, self._tokens),
            *(Aim(token, at) for token in self._tokens for at in seats),
            Shine(),
            *map(Seek, seats),
            *map(Reveal, slots),
        ]
        self._indexes = {action: index for index, action in enumerate(actions)}
        self.actions = len(actions)
        self._table_size = 8 + tokens + len(WOODS)  # how many numbers come before the players'
        self._player_size = _FLASHLIGHT + tokens + players + self._slots
        self.shape = (self._table_size + players * self._player_size,)
        # The player that was last encoded, by seat and by whether it was the viewer's own.
        self._cache: dict[tuple[int, bool], tuple[SeenPlayer, array[int]]] = {}
        most_aimed = 3 * tokens
        self.highest = max(
            woods, game.track, game.mosquitoes, *game.tokens, most_aimed, len(FlashlightsStep)
        )

    def observe(self, view: FlashlightsView) -> NDArray[np.int16]:
        self._check(view)
        own, players, tokens = view.seat, view.players, len(self._tokens)
        woods = () if own is None else players[own].woods or ()
        table = [len(players), 0] if own is None else [own, view.actor == own]
        table += _STEPS[view.step], view.first, view.turn, view.left, view.pile
        numbers = array("h", [*table, *view.field, *map(woods.count, WOODS)])
        for seat, player in enumerate(players):
            cached = self._cache.get(key := (seat, seat == own))
            if cached is None or cached[0] is not player:  # most actions change only one player
                cached = self._cache[key] = player, self._player(player)
            numbers += cached[1]
        for seat in view.waiting:
            numbers[self._table_size + seat * self._player_size + _WAITING] = 1
        if view.target is not None:
            numbers[self._table_size + view.target * self._player_size + _TARGET] = 1
        for beam in view.beams:
            beams = self._table_size + beam.by * self._player_size + _FLASHLIGHT + tokens
            numbers[beams + beam.at] += beam.token
        return np.frombuffer(numbers, np.int16)

    def indexes(self, view: FlashlightsView, actions: Sequence[FlashlightsAction]) -> Sequence[int]:
        self._check(view)
        return [self._indexes[action] for action in actions]

    def _player(self, player: SeenPlayer) -> "array[int]":
        """A player's numbers, with zeros for those that the table decides."""
        numbers = [player.tiles, player.position, player.frozen, 0, 0]
        numbers += [*map(player.flashlight.count, self._tokens), *[0] * self._components[0]]
        numbers += [(_FACE_UP if slot.face_up else _FACE_DOWN)[slot.tile] for slot in player.row]
        return array("h", numbers) + array("h", bytes(2 * (self._player_size - len(numbers))))

    def __getstate__(self) -> dict[str, object]:
        return {**vars(self), "_cache": {}}  # it holds observed seats' secret tiles

    def _check(self, view: object) -> None:
        if not isinstance(view, FlashlightsView) or _components(view.options) != self._components:
            raise wrong_view(view)


def _components(game: Options) -> tuple[int, int, int]:
    """How many players, woods tiles and kinds of token there are."""
    return game.players, game.trees + game.bats + game.raccoons + game.opossums, len(game.tokens)

"""The views and actions of Flashlights & Fireflies as numbers."""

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
    Shine,
    Slot,
    Tile,
)
from fireflies.flashlights.options import FIRST_TILES, WOODS

_TILES = list(Tile)


class FlashlightsNumbers:
    """The numbering of one game."""

    def __init__(self, game: Flashlights) -> None:
        woods = game.trees + game.bats + game.raccoons + game.opossums
        self._slots = woods - FIRST_TILES * (game.players - 1) + 1  # the longest row
        self._tokens = range(1, len(game.tokens) + 1)
        seats, slots = range(game.players), range(self._slots)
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
        most_aimed = 3 * len(self._tokens)
        self.highest = max(
            woods, game.track, game.mosquitoes, *game.tokens, most_aimed, len(FlashlightsStep)
        )

    def observe(self, view: FlashlightsView) -> list[int]:
        """The table, the seat's own woods tiles, and then each player in seat order."""
        assert view.seat is not None
        numbers = [view.seat, int(view.actor == view.seat), list(FlashlightsStep).index(view.step)]
        numbers += [view.first, view.turn, view.left, view.pile, *view.field]
        numbers += map((view.players[view.seat].woods or ()).count, WOODS)
        for seat, player in enumerate(view.players):
            numbers += [player.tiles, player.position, int(player.frozen)]
            numbers += [int(seat in view.waiting), int(seat == view.target)]
            numbers += map(player.flashlight.count, self._tokens)
            numbers += [
                sum(beam.token for beam in view.beams if (beam.by, beam.at) == (seat, at))
                for at in range(len(view.players))
            ]
            numbers += [*map(_code, player.row), *[0] * (self._slots - len(player.row))]
        return numbers

    def legal(self, view: FlashlightsView) -> dict[int, FlashlightsAction]:
        """The view's legal actions by index."""
        return {self._indexes[action]: action for action in view.legal_actions}


def _code(slot: Slot) -> int:
    if slot.tile is None:
        return 1
    return 2 + _TILES.index(slot.tile) + len(_TILES) * slot.face_up

"""The JSON forms of Flashlights' options, states and views."""

from typing import TYPE_CHECKING, Literal

from attrs import asdict, frozen

from fireflies.core.codec import Codec, Codecs
from fireflies.core.errors import InvalidValue
from fireflies.flashlights.actions import FlashlightsAction
from fireflies.flashlights.events import FlashlightsEvent
from fireflies.flashlights.invariants import check_state
from fireflies.flashlights.options import Options
from fireflies.flashlights.state import FlashlightsState
from fireflies.flashlights.view import FlashlightsView

if TYPE_CHECKING:
    from fireflies.flashlights.game import Flashlights


@frozen
class StoredState:
    """A state of Flashlights & Fireflies. It holds every secret."""

    version: Literal[1]
    position: FlashlightsState


def options_codec(kind: type["Flashlights"]) -> Codec["Flashlights"]:
    """The codec that stores a game as its options."""
    return Codec(
        "set of Flashlights options",
        Options,
        lambda game: game._options,
        lambda options: kind(**asdict(options, recurse=False)),
    )


def codecs(game: "Flashlights") -> Codecs[FlashlightsState, FlashlightsAction, FlashlightsView]:
    """All the codecs of a game."""

    def pack(state: FlashlightsState) -> StoredState:
        game.result(state)  # which refuses what is no state
        return StoredState(1, state)

    def unpack(stored: StoredState) -> FlashlightsState:
        check_state(game, stored.position)
        return stored.position

    def unpack_view(view: FlashlightsView) -> FlashlightsView:
        if view.options != game._options or len(view.players) != game.players:
            raise InvalidValue("this is a view of a game with other options")
        return view

    return Codecs(
        options_codec(type(game)),
        Codec("Flashlights state", StoredState, pack, unpack),
        Codec("Flashlights view", FlashlightsView, unpack=unpack_view),
        Codec("Flashlights action", FlashlightsAction),
        Codec("Flashlights event", FlashlightsEvent),
    )

"""The JSON forms of Flashlights' options, states and views."""

from functools import lru_cache, partial
from typing import Literal, TypeVar

from attrs import asdict, frozen

from fireflies.core.codec import Codec, Codecs
from fireflies.core.errors import InvalidValue, quoted
from fireflies.flashlights.actions import FlashlightsAction
from fireflies.flashlights.events import FlashlightsEvent
from fireflies.flashlights.invariants import check_state, not_a_state
from fireflies.flashlights.options import Options, options_of
from fireflies.flashlights.state import FlashlightsState, made_by
from fireflies.flashlights.view import FlashlightsView

ViewT = TypeVar("ViewT", bound=FlashlightsView)


@frozen
class StoredState:
    """A state of Flashlights & Fireflies. It holds every secret."""

    version: Literal[1]
    position: FlashlightsState


def _pack_options(game: Options) -> Options:
    if not isinstance(game, Options):
        raise InvalidValue(f"{quoted(game)} is no game of Flashlights & Fireflies")
    return options_of(game)


def options_codec(cls: type[Options]) -> Codec[Options]:
    """The codec that stores a game of some class as its options."""
    return Codec(
        "set of Flashlights options",
        Options,
        _pack_options,
        lambda options: cls(**asdict(options, recurse=False)),
    )


def checked_view(options: Options, view: ViewT) -> ViewT:
    """A view that was loaded, unless it is of a game with other options."""
    if view.options != options or len(view.players) != options.players:
        raise InvalidValue("this is a view of a game with other options")
    return view


@lru_cache(maxsize=256)
def codecs(
    cls: type[Options], options: Options
) -> Codecs[FlashlightsState, FlashlightsAction, FlashlightsView]:
    """All the codecs of a game of some class."""

    def pack(state: FlashlightsState) -> StoredState:
        if not isinstance(state, FlashlightsState):
            raise not_a_state(state)
        return StoredState(1, state)

    def unpack(stored: StoredState) -> FlashlightsState:
        check_state(options, stored.position)
        return made_by(options, stored.position)

    return Codecs(
        options_codec(cls),
        Codec("Flashlights state", StoredState, pack, unpack),
        Codec("Flashlights view", FlashlightsView, unpack=partial(checked_view, options)),
        Codec("Flashlights action", FlashlightsAction),
        Codec("Flashlights event", FlashlightsEvent),
    )

"""The JSON forms of a scoresheet's states and views."""

from functools import lru_cache, partial
from typing import Literal

from attrs import frozen

from fireflies.core.codec import Codec, Codecs
from fireflies.flashlights.actions import ScoresheetAction
from fireflies.flashlights.events import ScoresheetEvent
from fireflies.flashlights.options import Options
from fireflies.flashlights.scoresheet.invariants import as_sheet, check_state
from fireflies.flashlights.scoresheet.state import ScoresheetState
from fireflies.flashlights.scoresheet.view import ScoresheetView
from fireflies.flashlights.state import made_by
from fireflies.flashlights.stored import checked_view, options_codec


@frozen
class StoredScoresheet:
    """A state of a scoresheet for Flashlights & Fireflies."""

    version: Literal[1]
    position: ScoresheetState


@lru_cache(maxsize=256)
def codecs(
    cls: type[Options], options: Options
) -> Codecs[ScoresheetState, ScoresheetAction, ScoresheetView]:
    """All the codecs of a scoresheet of some class."""

    def pack(state: ScoresheetState) -> StoredScoresheet:
        return StoredScoresheet(1, as_sheet(state))

    def unpack(stored: StoredScoresheet) -> ScoresheetState:
        check_state(options, stored.position)
        return made_by(options, stored.position)

    return Codecs(
        options_codec(cls),
        Codec("scoresheet state", StoredScoresheet, pack, unpack),
        Codec("scoresheet view", ScoresheetView, unpack=partial(checked_view, options)),
        Codec("scoresheet action", ScoresheetAction),
        Codec("scoresheet event", ScoresheetEvent),
    )

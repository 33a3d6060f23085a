"""What the protocol tells of Flashlights & Fireflies beyond its codecs."""

from fireflies.adapters.protocol.games import GameDetails
from fireflies.adapters.protocol.payloads import Range
from fireflies.core.registry import register_for
from fireflies.flashlights import Flashlights, Scoresheet
from fireflies.flashlights.options import _MAX_FIREFLIES, _MAX_OF_A_KIND, _MAX_TRACK


@register_for(Flashlights, Scoresheet)
class FlashlightsDetails(GameDetails):
    """The options say what is in the box, and how long the track is."""

    def option_ranges(self) -> dict[str, Range]:
        counts = "trees", "bats", "raccoons", "opossums", "tokens", "mosquitoes"
        return {
            **dict.fromkeys(counts, Range(least=0, most=_MAX_OF_A_KIND)),
            "die": Range(least=1, most=_MAX_FIREFLIES),
            "track": Range(least=1, most=_MAX_TRACK),
        }

"""The check that people at a table can tell each other's names apart."""

import re
import unicodedata
from collections.abc import Sequence

from fireflies.adapters.protocol.errors import ErrorCode, RequestError
from fireflies.core.errors import printable
from fireflies.core.languages import LANGUAGES, words_of

# What draws nothing, though Unicode files it as a letter, a mark or a symbol.
_BLANK = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\ufe00-\ufe0f\U0001d159\U000e0100-\U000e01ef]"
)


def checked_names(players: Sequence[str | None], seat_names: Sequence[str]) -> list[str | None]:
    """Names that each show something, and that no reader in any language takes for another's.

    One that is only its own seat's name becomes `None`, so that it stays with the seat.
    """
    translated = [words_of(language).names(seat_names, seat_names) for language in LANGUAGES]
    defaults = [set(map(_appearance, names)) for names in zip(*translated, strict=True)]
    names = [
        None if name is None or _appearance(name) in default else name
        for name, default in zip(players, defaults, strict=True)
    ]
    taken = {each for seat, name in enumerate(names) if name is None for each in defaults[seat]}
    for name in filter(None, names):
        appearance = _appearance(name)
        if all(unicodedata.category(character)[0] in "MZ" for character in appearance):
            raise RequestError(ErrorCode.PARAMS, "protocol.invisible_name")
        if appearance in taken:
            raise RequestError(ErrorCode.PARAMS, "protocol.same_name", name=printable(name))
        taken.add(appearance)
    return names


def _appearance(name: str) -> str:
    """A name without its case, its letters' width, its extra spaces and what cannot be seen."""
    spaced = " ".join(unicodedata.normalize("NFKC", name).casefold().split())
    seen = "".join(c for c in _BLANK.sub("", spaced) if unicodedata.category(c) not in ("Cc", "Cf"))
    return " ".join(unicodedata.normalize("NFC", seen).split())

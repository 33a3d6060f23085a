"""From a keyed hash to one of chance's outcomes, with no bias."""

# Compiled by mypyc.

from collections.abc import Sequence
from hmac import HMAC
from typing import Any, Final, TypeVar

T = TypeVar("T")
_DIGESTS: Final = 2**256


def outcome(keyed: HMAC, opening: bytes, n: Any, chances: Sequence[tuple[T, Any]]) -> T:
    """The outcome of draw `n`. `opening` is how the JSON of `[nonces, n, attempt]` begins."""
    total, attempt = sum([chance[1] for chance in chances]), 0
    while True:
        mac = keyed.copy()
        mac.update(b"%b,%d,%d]" % (opening, n, attempt))
        number = int.from_bytes(mac.digest(), "big")
        place = number % total
        if number - place + total <= _DIGESTS:  # or the first outcomes would be favoured
            for chance in chances:
                if (place := place - chance[1]) < 0:
                    return chance[0]
        attempt += 1

"""Dice that a host commits to before a match, and that anyone can check after it."""

import hashlib
import hmac
import os
import re
from collections.abc import Sequence
from functools import cached_property
from typing import Self, TypeVar

from attrs import field, frozen

from fireflies.core.checks import to_int
from fireflies.core.errors import InvalidValue, quoted
from fireflies.log.canonical import canonical, to_utf8

T = TypeVar("T")
HEX = re.compile("[0-9a-f]{64}")
"""A secret, a commitment or a hash, as it is written."""

_DIGESTS = 2**256


def as_seed(seed: object) -> int:
    """A seed as a plain `int`. Anything but a whole number is refused."""
    number = to_int(seed)
    if number is None or number.bit_length() > 4096:
        raise InvalidValue(f"a seed is a whole number of up to 4096 bits, not {quoted(seed)}")
    return number


@frozen
class Dice:
    """A 32-byte secret from which all of one match's draws follow. Never use one twice.

    Attributes:
        secret: 64 hexadecimal digits; new and random by default. Keep it until the match ends.
    """

    secret: str = field(factory=lambda: os.urandom(32).hex(), repr=False)

    def __attrs_post_init__(self) -> None:
        if not isinstance(self.secret, str) or not HEX.fullmatch(self.secret):
            raise InvalidValue("the dice's secret is 64 hexadecimal digits, in small letters")

    @classmethod
    def from_seed(cls, seed: int) -> Self:
        """The same dice on every Python. A small seed can be guessed: it is for tests and demos."""
        return cls(hashlib.sha256(f"fireflies seed {as_seed(seed)}".encode()).hexdigest())

    @property
    def commitment(self) -> str:
        """The SHA-256 of the secret's bytes. Publish it before taking the players' nonces."""
        return hashlib.sha256(bytes.fromhex(self.secret)).hexdigest()

    def draw(self, nonces: Sequence[str], n: int, chances: Sequence[tuple[T, int]]) -> T:
        """The outcome of draw `n`, each with a probability exactly in line with its weight."""
        place = self._number_below(sum([weight for _, weight in chances]), nonces, n)
        for outcome, weight in chances:
            if place < weight:
                return outcome
            place -= weight
        raise InvalidValue(f"the weights of chances are whole numbers, not {quoted(chances)}")

    @cached_property
    def _keyed_hmac(self) -> hmac.HMAC:
        return hmac.new(bytes.fromhex(self.secret), digestmod="sha256")

    def _number_below(self, total: int, nonces: Sequence[str], n: int) -> int:
        """A uniform number from 0 to `total - 1`, by rejection sampling."""
        attempt = 0
        while True:
            mac = self._keyed_hmac.copy()
            mac.update(to_utf8(canonical([list(nonces), int(n), attempt])))
            number = int.from_bytes(mac.digest(), "big")
            if number < _DIGESTS - _DIGESTS % total:  # or the first outcomes would be favoured
                return number % total
            attempt += 1

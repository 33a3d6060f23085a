"""Receipts: what a host hands a seat to bind itself to the log so far, while telling no secret.

An entry's hash depends on hidden tiles, so a seat that had it could test guesses at them. A receipt
is that hash under the dice's secret, which nobody else has until the match ends.
"""

import hmac

from fireflies.core.compat import has_secrets
from fireflies.log.dice import Dice
from fireflies.log.state import Header


def has_receipts(header: Header) -> bool:
    """Whether a match can give receipts: it has a secret to key them with, or nothing to hide."""
    return bool(header.commitment) or not has_secrets(header.game)


def receipt_of(entry_hash: str, header: Header, dice: Dice | None) -> str | None:
    """The receipt for an entry; `None` if the match has no receipts, or its dice are not known."""
    if not has_receipts(header) or (header.commitment and not dice):
        return None
    key = bytes.fromhex(dice.secret) if dice else b""
    return hmac.new(key, f"receipt {entry_hash}".encode(), "sha256").hexdigest()

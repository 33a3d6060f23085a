"""Signed matches and witnesses to test with, and their formulas written out from docs/logs.md."""

import hashlib
import hmac
import json
import random

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from fireflies import CHANCE, Match
from fireflies.log import Signer, feed_codec

SIGNERS = [Signer(hashlib.sha256(name).hexdigest()) for name in (b"Ann", b"Bo", b"Cy")]
ANN, BO, CY = KEYS = [signer.public for signer in SIGNERS]


def receipt_by_formula(secret, entry_hash):
    message = b"receipt " + entry_hash.encode()
    return hmac.new(bytes.fromhex(secret), message, hashlib.sha256).hexdigest()


def signature_by_formula(secret, receipt, command, argument):
    key = Ed25519PrivateKey.from_private_bytes(bytes.fromhex(secret))
    return key.sign(f"fireflies\n{receipt}\n{command}\n{argument}".encode()).hex()


def sign(match, seat, command, argument=""):
    """A seat's signature at the present revision; `None` if it has no key."""
    if seat == CHANCE or not (match.signers and match.signers[seat]):
        return None
    return SIGNERS[seat].sign(match.receipt(), command, argument)


def do(match, seat, command, argument=""):
    """Give a command as a seat does, signed if it has a key."""
    signature = sign(match, seat, command, argument)
    if command in ("play", "offer"):
        return getattr(match, command)(argument, seat, signature=signature)
    return getattr(match, command)(seat, *filter(None, [argument]), signature=signature)


def legal_texts(match):
    return [match.game.format(match.state, a) for a in match.game.legal_actions(match.state)]


def play_to(match, revision, seed=0):
    """Seeded random play, signed where it must be."""
    while match.actor is not None and match.revision < revision:
        text = random.Random(f"{seed} {match.revision}").choice(legal_texts(match))
        do(match, match.actor, "play", text)
    return match


def finished(game, revision, seed=0, **keywords):
    match = play_to(Match(game, seed, **keywords), revision, seed)
    if not match.result:
        do(match, 1, "resign")
    return match


def witness_of(match, seat):
    """All that a seat could have kept, as it reads back from JSON."""
    witness = {
        "seat": seat,
        "commitment": match.commitment,
        "nonce": match.nonces[seat] if match.nonces else None,
        "signer": match.signers[seat] if match.signers else None,
        "receipts": {n: match.receipt(n) for n in range(match.revision + 1)},
        "feed": [feed_codec(match.game).dump(item) for item in match.feed(seat)],
    }
    return json.loads(json.dumps(witness))


def only(witness, *keys):
    return {key: witness[key] for key in ("seat", *keys)}

"""A client that signs, written from docs/protocol.md and none of our code."""

import random

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey


class Key:
    def __init__(self):
        self._private = Ed25519PrivateKey.generate()
        self.public = self._private.public_key().public_bytes_raw().hex()
        self.signatures = []

    def sign(self, seat, command, argument=""):
        """A signature over the receipt that a seat's caller is shown now."""
        text = "\n".join(["fireflies", seat.view()["receipt"], command, argument])
        self.signatures.append(self._private.sign(text.encode()).hex())
        return self.signatures[-1]


def play_signed(seats, keys, most):
    """Play so many random actions, each signed if its seat has a key. Gives the answers."""
    choose, updates = random.Random(0).choice, []
    while len(updates) < most and (actor := seats[0].view()["actor"]) is not None:
        seat, key = seats[actor], keys[actor]
        action = choose(seat.view()["actions"])
        updates.append(seat.play(action=action, signature=key and key.sign(seat, "play", action)))
    return updates

"""Signatures: a seat signs each of its commands over the receipt before it, with Ed25519.

They need `cryptography`, which is an extra and slow to import, so it is imported where it is used.
"""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, Literal, TypeAlias, get_args

from attrs import field, frozen

from fireflies.core.compat import has_secrets
from fireflies.core.errors import FirefliesError, InvalidValue, quoted, require_extra
from fireflies.core.game import Actor, AnyGame
from fireflies.core.messages import MESSAGES
from fireflies.log.canonical import to_utf8
from fireflies.log.rules import refusal, the_awaiting
from fireflies.log.state import Change, Header, Snapshot

if TYPE_CHECKING:
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

SignedCommand: TypeAlias = Literal["play", "offer", "accept", "decline", "resign"]
_COMMANDS: tuple[SignedCommand, ...] = get_args(SignedCommand)

_HEX_DIGITS = re.compile("[0-9a-fA-F]*")

# A public key is a point's y, with the sign of x in its top bit. The points with these y have an
# order of at most 8, so anyone can make signatures that fit them.
_PRIME = 2**255 - 19
_ORDER_8_Y = 0x05FC536D880238B13933C6D305ACDFD5F098EFF289F4C345B027B2C28F95E826
_WEAK_YS = (0, 1, _PRIME - 1, _ORDER_8_Y, _PRIME - _ORDER_8_Y)

MESSAGES.register(
    {
        "signature.missing": "{player} has a key, so this needs their signature",
        "signature.unexpected": (
            "this takes no signature: only a seat that has a key signs, and only its own plays, "
            "offers, answers and resignation"
        ),
        "signature.wrong": (
            "the signature is not {player}'s for this command and the receipt of revision "
            "{revision}"
        ),
        "signature.spelling": "an action is signed as the game spells it: {spelling}",
    }
)


@frozen
class Signer:
    """A seat's Ed25519 key. Never use one in two matches. It needs the extra `signing`.

    Attributes:
        secret: The private key, as 64 hexadecimal digits; new and random by default. Keep it from
            the host, and store it if the match may be resumed.
    """

    secret: str = field(factory=lambda: os.urandom(32).hex(), repr=False)

    def __attrs_post_init__(self) -> None:
        if not _is_hex(self.secret, 64):  # it is not quoted, since it may be nearly right
            raise InvalidValue("a signer's secret is 64 hexadecimal digits")
        require_signing()

    @property
    def public(self) -> str:
        """The public key, as 64 hexadecimal digits, for a match's `signers`."""
        return self._private_key.public_key().public_bytes_raw().hex()

    def sign(self, receipt: str | None, command: SignedCommand, argument: str = "") -> str:
        """The signature of one command, as 128 hexadecimal digits.

        Args:
            receipt: The match's receipt for the present revision. `None` is refused.
            command: `"play"`, `"offer"`, `"accept"`, `"decline"` or `"resign"`.
            argument: The action as `game.format` spells it, or the kind of offer; to resign, none.
        """
        if not isinstance(command, str) or command not in _COMMANDS:
            raise InvalidValue(
                f"a command to sign is one of {', '.join(_COMMANDS)}, not {quoted(command)}"
            )
        if not isinstance(argument, str):
            raise InvalidValue(
                f"an argument to sign is text, as game.format gives it, not {quoted(argument)}"
            )
        message = _message(as_hex("a receipt", receipt, 64), command, argument)
        return self._private_key.sign(message).hex()

    @cached_property
    def _private_key(self) -> "Ed25519PrivateKey":
        from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

        return Ed25519PrivateKey.from_private_bytes(bytes.fromhex(self.secret))


def _message(receipt: str, command: SignedCommand, argument: str) -> bytes:
    return to_utf8("\n".join(("fireflies", receipt, command, argument)))


def require_signing() -> None:
    """Raise `MissingExtra` unless signatures can be made and checked."""
    require_extra("signing", "cryptography")


def can_check() -> bool:
    """Whether the extra is installed."""
    try:
        import cryptography  # noqa: F401
    except ImportError:
        return False
    return True


# Keys and signatures as they are given


def as_hex(what: str, value: object, digits: int) -> str:
    """So many hexadecimal digits, in small letters, or a clear error that names `what`."""
    if not _is_hex(value, digits):
        raise InvalidValue(f"{what} is {digits} hexadecimal digits, not {quoted(value)}")
    return str(value).lower()


def _is_hex(value: object, digits: int) -> bool:
    return isinstance(value, str) and len(value) == digits and bool(_HEX_DIGITS.fullmatch(value))


def as_signature(signature: object) -> str:
    """A signature as it is stored, or a clear error."""
    return as_hex("a signature", signature, 128)


def as_key(key: object) -> str:
    """A seat's public key as it is stored, or a clear error."""
    if isinstance(key, Signer):
        raise InvalidValue("a signer's key is 64 hexadecimal digits: give the Signer's `public`")
    digits = as_hex("a signer's key", key, 64)
    if int.from_bytes(bytes.fromhex(digits), "little") % 2**255 % _PRIME in _WEAK_YS:
        raise InvalidValue(f"the signer's key {digits} is weak: anyone could sign for it")
    return digits


def as_signers(game: AnyGame, signers: object) -> tuple[str | None, ...]:
    """A key or `None` for each seat, or a clear error. It is empty if no seat has a key."""
    if signers is None:
        return ()
    seats = len(game.seat_names)
    if not isinstance(signers, list | tuple) or len(signers) not in (0, seats):
        raise InvalidValue(
            f"signers must be a list with a key or none for each of {seats} seats, "
            f"not {quoted(signers)}"
        )
    keys = tuple(None if key is None else as_key(key) for key in signers)
    if shared := [key for key in keys if key and keys.count(key) > 1]:
        raise InvalidValue(f"two signers have the key {shared[0]}: each seat needs its own")
    return keys if any(keys) else ()


# Checking. A match and an audit both do it with these.


def key_of_seat(header: Header, actor: Actor | None) -> str | None:
    """An actor's key. Chance and the host have none."""
    return header.signers[actor] if header.signers and isinstance(actor, int) else None


def check_presence(header: Header, actor: Actor | None, signature: str | None) -> None:
    """Refuse a command that lacks the signature of a seat with a key, or has one of anyone else."""
    if key_of_seat(header, actor) is None:
        if signature is not None:
            raise refusal("signature", "signature.unexpected")
    elif signature is None:
        assert isinstance(actor, int)
        raise refusal("signature", "signature.missing", player=header.names[actor])


def signed_argument(
    before: Snapshot,
    seat: int,
    signature: str,
    receipt: str,
    command: SignedCommand,
    arguments: Iterable[str],
) -> str:
    """The first of some arguments with which a seat signed a command. There must be one."""
    require_signing()
    from cryptography.exceptions import InvalidSignature
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

    key = key_of_seat(before.header, seat)
    assert key
    public = Ed25519PublicKey.from_public_bytes(bytes.fromhex(key))
    for argument in arguments:
        with suppress(InvalidSignature):
            public.verify(bytes.fromhex(signature), _message(receipt, command, argument))
            return argument
    player = before.header.names[seat]
    raise refusal("signature", "signature.wrong", player=player, revision=before.n)


def check_spelling(signed: str, spelling: str) -> None:
    """Refuse an action whose signature would not fit the text that a log stores."""
    if signed != spelling:
        raise refusal("signature", "signature.spelling", spelling=spelling)


def run_signed(
    run: Callable[[Snapshot], Change | list[Change]],
    before: Snapshot,
    seat: int,
    signature: str,
    receipt: str,
    command: SignedCommand,
    argument: object,
) -> Change:
    """The one change that a command makes, with its signature. The rules run only if that fits.

    The `argument` is an action or a kind of offer; `None` is the one offer that awaits the seat.
    """
    if command == "play":
        arguments: Iterable[str] = _spellings(before, argument)
    elif argument is None:
        arguments = [the_awaiting(before, None, seat).kind]
    else:
        arguments = [str(argument)]
    signed = signed_argument(before, seat, signature, receipt, command, arguments)
    made = run(before)
    [change] = made if isinstance(made, list) else [made]
    if change.played:
        check_spelling(signed, change.played.text)
    return change._replace(signature=signature)


def _spellings(before: Snapshot, action: object) -> Iterator[str]:
    """How an action may have been signed: as it is given, or as the game spells that.

    Anyone may have sent the text. So a game with secrets reads it at its start, where it has none
    that an error or a delay could give away.
    """
    game = before.game
    if not isinstance(action, str):
        yield game.format(before.state, action)
        return
    yield action
    state = game.start() if has_secrets(game) else before.state
    try:
        read = getattr(game, "_read_for_transition", game.parse)  # ours read illegal actions too
        spelling = game.format(state, read(state, action))
    except FirefliesError:
        return
    if spelling != action:
        yield spelling

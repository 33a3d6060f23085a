"""A witness: what one seat kept of a match, to be held against the log that the host publishes."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from attrs import frozen

from fireflies.core.checks import to_int
from fireflies.core.errors import InvalidValue, UnreadableRecord, listed, printable, quoted
from fireflies.core.sight import Sight
from fireflies.core.text import decode
from fireflies.log import limits
from fireflies.log.canonical import Entry, as_entry, object_of, same, too_deep
from fireflies.log.dice import Dice
from fireflies.log.frames import feed_codec, make_feed
from fireflies.log.receipts import has_receipts, receipt_of
from fireflies.log.report import Finding
from fireflies.log.signatures import as_hex, key_of_seat
from fireflies.log.state import Change, Header, check_texts
from fireflies.log.storage.files import PathLike, read_file
from fireflies.log.storage.reader import ParsedLog

_KEYS = ("seat", "commitment", "nonce", "signer", "receipts", "feed")
_REVISION = re.compile("0|[1-9][0-9]{0,14}")


class SeenEntry(NamedTuple):
    """What a seat was told of one entry, as JSON."""

    action: str | None
    events: list[object]


@frozen
class Witness:
    """What one seat kept. `as_witness` makes one of its JSON.

    Attributes:
        seat: Whose it is.
        commitment: The dice's commitment that it was shown.
        nonce: The nonce that it gave.
        signer: Its public key.
        receipts: The receipts that it was given, by revision.
        feed: What it was told of each entry, by number. Several items of one number are repeats,
            or else that entry's frames.
    """

    seat: int
    commitment: str | None
    nonce: str | None
    signer: str | None
    receipts: dict[int, str]
    feed: dict[int, list[SeenEntry]]


# Reading


def read_witness(path: PathLike) -> Witness:
    """The witness in a file of JSON, or a clear error that names the file."""
    try:
        data = read_file(path)
        if len(data) > limits.WITNESS_BYTES:
            raise InvalidValue(f"larger than the limit of {limits.WITNESS_BYTES // 2**20} MiB")
        return _witness_of(json.loads(decode(data), object_pairs_hook=object_of))
    except json.JSONDecodeError as error:
        cause = f"line {error.lineno} is not JSON: {error.msg}"
    except RecursionError:
        cause = str(too_deep())
    except UnreadableRecord as error:
        cause = error.message
    except InvalidValue as error:
        cause = str(error)
    except ValueError:  # Python's own limit on the digits of an integer
        cause = "a number is longer than the limit"
    raise InvalidValue(printable(f"the witness {path}: {cause}"))


def as_witness(witness: object) -> Witness:
    """A witness from its JSON, or a clear error that names the key at fault."""
    try:
        return _witness_of(witness)
    except InvalidValue as error:
        raise InvalidValue(f"the witness: {error}") from None


def _witness_of(data: object) -> Witness:
    if not isinstance(data, Mapping):
        raise InvalidValue(f'it must be an object with a "seat", not {quoted(data)}')
    # A key that was misspelt and passed over would leave its keeper sure of what nobody checked.
    if unknown := [key for key in data if key not in _KEYS]:
        raise InvalidValue(f"{quoted(unknown[0])} is none of its keys, which are {listed(_KEYS)}")
    seat = to_int(data.get("seat"))
    if seat is None or not 0 <= seat < 2**53:
        raise InvalidValue(f'"seat" is a seat\'s number, from 0, not {quoted(data.get("seat"))}')
    kept = {key: value for key, value in data.items() if value is not None}
    if "nonce" in kept:
        check_texts('"nonce"', [kept["nonce"]])
    return Witness(
        seat,
        as_hex('"commitment"', kept["commitment"], 64) if "commitment" in kept else None,
        kept.get("nonce"),
        as_hex('"signer"', kept["signer"], 64) if "signer" in kept else None,
        _receipts_of(kept.get("receipts", {})),
        _feed_of(kept.get("feed", [])),
    )


def _receipts_of(data: object) -> dict[int, str]:
    if not isinstance(data, Mapping):
        raise InvalidValue(f'"receipts" is an object of receipts by revision, not {quoted(data)}')
    receipts: dict[int, str] = {}
    for key, receipt in data.items():
        n = int(key) if isinstance(key, str) and _REVISION.fullmatch(key) else to_int(key)
        if n is None or not 0 <= n < 2**53:
            raise InvalidValue(f'a key of "receipts" is a revision, from 0, not {quoted(key)}')
        if n in receipts:
            raise InvalidValue(f'"receipts" has revision {n} twice')
        receipts[n] = as_hex(f'in "receipts", that of revision {n}', receipt, 64)
    return receipts


def _feed_of(data: object) -> dict[int, list[SeenEntry]]:
    if not isinstance(data, list | tuple):
        raise InvalidValue(f'"feed" is a list of feed items, not {quoted(data)}')
    feed: dict[int, list[SeenEntry]] = {}
    for index, item in enumerate(data, 1):
        match item:
            case {"n": n, "action": str() | None as action, "events": [*events]} if (
                type(n) is int and 0 < n < 2**53
            ):
                seen = as_entry({"action": action, "events": events})
                feed.setdefault(n, []).append(SeenEntry(**seen))
            case _:
                raise InvalidValue(
                    f'item {index} of "feed" needs "n", "action" and "events", as feed_codec '
                    f"dumps them: it is {quoted(item)}"
                )
    return feed


# Holding it against a log


def differences(
    witness: Witness, log: ParsedLog, header: Header, changes: Sequence[Change], dice: Dice | None
) -> Iterator[Finding]:
    """Each place where a log contradicts a witness or stops short of it, in order.

    Args:
        witness: What a seat kept.
        log: The log's lines.
        header: Its header.
        changes: What its entries did, as far as they replayed.
        dice: Its dice, if they are known. Without them, its receipts may be unknown too.
    """
    n, line, agreed = 0, 0, None  # `agreed` is the last revision whose receipt fits
    for n, (line, entry) in enumerate(log):
        change = changes[n - 1] if 0 < n <= len(changes) else None
        ply = change.played.number if change and change.played else None
        causes = [] if n else [*_header_differences(witness, header, log.hashed)]
        if n in witness.feed:
            causes += _feed_differences(witness.seat, n, witness.feed[n], entry, change)
        if n in witness.receipts and (receipt := receipt_of(entry.get("hash", ""), header, dice)):
            if receipt == witness.receipts[n]:
                agreed = n
            else:
                causes.append(_receipt_difference(witness.seat, n, agreed))
        yield from (Finding(ply, line, "witness", cause) for cause in causes)
    if (last := max([0, *witness.receipts, *witness.feed])) > n:
        cause = f"entry {n + 1} is missing: seat {witness.seat} saw the match reach entry {last}"
        yield Finding(None, line + 1, "witness", cause)


def _header_differences(witness: Witness, header: Header, hashed: bool) -> Iterator[str]:
    seat, seats = witness.seat, len(header.players)
    if seat >= seats:
        yield f"the witness is of seat {seat}, and the header has only {seats} seats"
        return
    if witness.commitment not in (None, header.commitment):
        yield f"the header does not have the commitment that seat {seat} was shown"
    if witness.nonce is not None and not header.commitment:
        yield f"the header commits to no dice, so it lacks the nonce that seat {seat} gave"
    elif witness.nonce is not None:
        # A spare nonce could be the host's own, tried again and again until the dice suit.
        if len(header.nonces) != seats:
            yield (
                f"the header must have one nonce for each of its {seats} seats, "
                f"and has {len(header.nonces)}"
            )
        elif header.nonces[seat] != witness.nonce:
            yield f"the header does not have the nonce that seat {seat} gave, at that seat"
    if witness.signer not in (None, key_of_seat(header, seat)):
        yield f"the header does not have seat {seat}'s key among its signers, at that seat"
    if witness.receipts and not hashed:
        yield f"the log has no hashes, though seat {seat} has receipts for them"
    if witness.receipts and not has_receipts(header):
        yield f"the header commits to no dice, though seat {seat} has receipts under their secret"


def _feed_differences(
    seat: int, n: int, seen: list[SeenEntry], entry: Entry, change: Change | None
) -> Iterator[str]:
    differs = f"entry {n} is not what seat {seat} saw"
    if change is None:  # it does not replay, so only its text can be compared
        for each in seen:
            if each.action not in (None, entry.get("action")):
                yield f"{differs}, which was {quoted(each.action)}"
        return
    header = change.after.header
    [item] = make_feed([change], Sight(header.game, seat), header.names)
    for each in seen:
        if each.action != item.action:
            was = "no action that it could see" if each.action is None else quoted(each.action)
            yield f"{differs}, which was {was}"
    events = feed_codec(header.game).dump(item)["events"]
    as_frames = [event for each in seen for event in each.events]
    if not (same(as_frames, events) or all(same(each.events, events) for each in seen)):
        yield f"{differs}: its events differ"


def _receipt_difference(seat: int, n: int, agreed: int | None) -> str:
    """A receipt covers all before it, so the change may be anywhere since the last that fits."""
    here = f"entry {n}" if n else "the header"
    differs = f"{here} does not fit the receipt that seat {seat} kept"
    if n == 0 or agreed == n - 1:
        return f"{differs}: it was changed"
    since = "" if agreed is None else f" and after {f'entry {agreed}' if agreed else 'the header'}"
    return f"{differs}: it was changed, or a line before it{since} was"

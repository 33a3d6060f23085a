"""The log format: the header and entries as JSON, and their schema. docs/logs.md specifies it."""

import json
from contextlib import suppress
from copy import deepcopy
from typing import Any, TypeAlias, TypeGuard

from fireflies.core.compat import records_real_table
from fireflies.core.errors import (
    FirefliesError,
    InvalidOptions,
    InvalidValue,
    UnreadableRecord,
    UnsupportedRecord,
    quoted,
)
from fireflies.core.game import CHANCE, AnyGame
from fireflies.core.registry import GAMES
from fireflies.core.schema import DIALECT
from fireflies.log import limits
from fireflies.log.canonical import Entry, as_meta, same
from fireflies.log.clock import FLAGS, MAX_MS, Clock, Timestamp, flags_of, to_ms
from fireflies.log.dice import HEX
from fireflies.log.events import OFFER_KINDS
from fireflies.log.rules import ENDINGS
from fireflies.log.signatures import as_signers
from fireflies.log.state import LATEST_VERSION, USUAL_VERSION, Change, Header, as_nonces, as_players

FORMAT = "fireflies-log"

CONVERTED_FROM_UNHASHED = "log without hashes"
"""The `"converted_from"` in the metadata of a log that was given its hashes afterwards."""

# For each version, the keys of a header.
_HEADER_KEYS = {
    1: {"format", "version", "game", "rules_version", "options", "players", "dice", "meta", "hash"}
}
_HEADER_KEYS[2] = _HEADER_KEYS[1] | {"clock"}
_HEADER_KEYS[3] = _HEADER_KEYS[2] | {"signers"}

# For each version, the key that tells each kind of entry, with that kind's other keys.
_ENTRY_KEYS: dict[int, dict[str, set[str]]] = {
    1: {"action": {"events"}, "undo": {"forced"}, "end": {"winners"}, "secret": set()},
    2: {
        "action": {"events"},
        "undo": {"forced", "offered"},
        "end": {"winners", "offered", "reason"},
        "secret": set(),
        "offer": set(),
        "accept": set(),
        "decline": set(),
    },
}
_ENTRY_KEYS[3] = _ENTRY_KEYS[2]

COMMON_KEYS = {"n", "actor", "meta", "hash"}
"""The keys that any entry may have."""

TIME_KEYS = {"at", "read", "clocks"}
"""The keys that a clock adds to every entry but the secret."""


# Writing


def header_entry(header: Header) -> Entry:
    """A header as it is written, without its hash."""
    game = header.game
    dice: Entry | None = {"source": "outside"} if game.has_chance else None
    if header.commitment:
        dice = {"source": "committed", "commitment": header.commitment, "nonces": [*header.nonces]}
    entry = {
        "format": FORMAT,
        "version": header.version,
        "game": game.name,
        "rules_version": game.rules_version,
        "options": _options_json(game),
        "players": list(header.players),
        "dice": dice,
        "meta": as_meta(header.meta),
    }
    if clock := header.clock:
        ms, increment = to_ms(clock.seconds), to_ms(clock.increment)
        flags = dict.fromkeys(flags_of(clock), True)
        entry["clock"] = {"ms": ms, "increment_ms": increment, "at": header.started, **flags}
    if header.signers:
        entry["signers"] = list(header.signers)
    return entry


def _options_json(game: AnyGame) -> Entry:
    """A game's options as they read back, with lists for any tuples."""
    options: Entry = json.loads(json.dumps(game.options))
    return options


def entry_of(change: Change) -> Entry:
    """A change as it is written, without its hash. The entry shares nothing with the change."""
    after, actor = change.after, change.actor
    entry: Entry = {"n": after.n, "actor": CHANCE.value if actor is CHANCE else actor}
    if played := change.played:
        entry["action"], entry["events"] = played.text, events_json(change)
    else:
        entry |= deepcopy(change.fields or {})
    if after.clocks and not after.revealed:
        entry["at"], read = after.clocks.time
        if read != entry["at"]:
            entry["read"] = read
        entry["clocks"] = list(after.clocks.left)
    if change.meta_text:
        entry["meta"] = change.meta
    if change.signature:
        entry["signature"] = change.signature
    return entry


def events_json(change: Change) -> list[Entry]:
    """An action's events as they are written."""
    return list(map(change.after.header.dump_event, change.events))


# Reading


def check_version(entry: Entry, line: int) -> None:
    """Refuse a log that a later release wrote. Nothing else in it can be judged."""
    version = entry.get("version")
    if entry.get("format") == FORMAT and type(version) is int and version > LATEST_VERSION:
        raise UnsupportedRecord(
            f"this log is of format version {quoted(version)}, and this release reads up to "
            f"version {LATEST_VERSION}: upgrade fireflies",
            line,
        )


def read_header(entry: Entry, line: int, game: AnyGame | None) -> Header:
    """The header of a log. `game` is the caller's, for a game or rule set that is not installed."""
    check_version(entry, line)
    try:
        version = entry.get("version")
        if entry.get("format") != FORMAT:
            raise InvalidValue(
                f'a log begins with a header: "format":"{FORMAT}","version":{USUAL_VERSION}'
            )
        if type(version) is not int or version < 1:
            raise InvalidValue(
                f'"version" is a whole number, 1 to {LATEST_VERSION}, not {quoted(version)}'
            )
        if unknown := entry.keys() - _HEADER_KEYS[version]:
            raise InvalidValue(f"the header has an unknown key, {quoted(min(unknown))}")
        game = _read_game(entry, line, game)
        commitment, nonces = _read_dice(game, entry.get("dice"))
        players = as_players(game, entry.get("players"))
        meta = as_meta(entry.get("meta"))
        clock, started = _read_clock(entry.get("clock"), version)
        signers = as_signers(game, entry.get("signers"))
        return Header(game, players, commitment, nonces, meta, clock, started, version, signers)
    except UnsupportedRecord:
        raise
    except FirefliesError as error:
        unknown_rules = isinstance(error, InvalidOptions) and error.clause == "F3"
        raise (UnsupportedRecord if unknown_rules else UnreadableRecord)(str(error), line) from None


def _read_game(entry: Entry, line: int, game: AnyGame | None) -> AnyGame:
    name, options = entry.get("game"), entry.get("options", {})
    if not isinstance(name, str) or not isinstance(options, dict):
        raise InvalidValue(
            'the header needs a "game" that is text and "options" that are an object'
        )
    if game is None:
        game = _installed_game(name, line).from_options(options)
    elif name != game.name or not same(_options_json(game) | options, game.options):
        raise InvalidValue("the log is not of the game that was given, or has other options")
    rules = entry.get("rules_version", game.rules_version)
    if not same(rules, game.rules_version):
        raise UnsupportedRecord(
            f"this log follows rules version {quoted(rules)}, and this release has version "
            f"{game.rules_version}",
            line,
        )
    return game


def _installed_game(name: str, line: int | None) -> type[AnyGame]:
    try:
        kind: type[AnyGame] | None = GAMES.get(name) or GAMES.get(name.lower())
    except InvalidValue as error:  # its package fails to load, which is no fault of the log
        raise UnsupportedRecord(str(error), line) from None
    if kind is None:
        known = ", ".join(GAMES.names())
        raise UnsupportedRecord(f"the game {quoted(name)} is not one of {known}", line)
    return kind


def _read_clock(clock: object, version: int) -> tuple[Clock | None, int]:
    """The time control, and when it started."""
    known = FLAGS if version >= 3 else ()
    match clock:
        case None:
            return None, 0
        case {"ms": ms, "increment_ms": increment, "at": at, **rest}:
            flags: Entry = {name: rest[name] for name in known if name in rest}
            if len(flags) == len(rest) and all(map(_is_ms, (ms, increment, at))):
                return Clock(ms / 1000, increment / 1000, **flags), at
    raise InvalidValue(f'the header\'s "clock" cannot be {quoted(clock)}')


def _read_dice(game: AnyGame, dice: object) -> tuple[str | None, tuple[str, ...]]:
    """The commitment and the nonces."""
    match dice:
        case None:
            return None, ()
        case {"source": "outside", **rest} if not rest:
            return None, ()
        case {"source": "committed", "commitment": str(commitment), "nonces": nonces, **rest} if (
            game.has_chance
            and not records_real_table(game)
            and HEX.fullmatch(commitment)
            and not rest
        ):
            return commitment, as_nonces(nonces)
    raise InvalidValue(f'the header\'s "dice" cannot be {quoted(dice)} in this game')


def entry_keys(header: Header) -> dict[str, set[str]]:
    """Each kind of entry that may follow a header, with all the keys that it may have."""
    times = TIME_KEYS if header.clock else set()
    common = COMMON_KEYS | ({"signature"} if header.signers else set())
    return {
        kind: {kind} | own | common | (set() if kind == "secret" else times)
        for kind, own in _ENTRY_KEYS[header.version].items()
    }


def read_time_of(entry: Entry) -> Timestamp:
    """When an entry of a match with a clock says that it was made."""
    at = entry.get("at")
    read = entry.get("read", at)
    if not (_is_ms(at) and _is_ms(read)):
        raise InvalidValue('with a clock, an entry has its time in "at", in whole milliseconds')
    return Timestamp(at, read)


def _is_ms(value: object) -> TypeGuard[int]:
    return type(value) is int and abs(value) <= MAX_MS


# The schema

_Schema: TypeAlias = dict[str, Any]

_NULL = {"type": "null"}
_FLAG = {"type": "boolean"}
_WHOLE = {"type": "integer"}
_NATURAL = {"type": "integer", "minimum": 0}
_POSITIVE = {"type": "integer", "minimum": 1}
_DIGEST = {"type": "string", "pattern": "^[0-9a-f]{64}$"}
_SIGNATURE = {"type": "string", "pattern": "^[0-9a-f]{128}$"}
_SHARED = {"meta": {"type": "object"}, "hash": _DIGEST}


def log_schema() -> dict[str, Any]:
    """A JSON Schema (draft 2020-12) that every line of a full or a minimal log fits.

    It covers every format and each installed game, and allows keys that a later format may add.
    """
    definitions: _Schema = {}
    headers, events = [], []
    for name in GAMES.names():
        with suppress(FirefliesError):  # a game that fails to load, or has no default options
            game = _installed_game(name, None).from_options({})
            headers.append(
                _header_schema(game, _embedded(game.json.options.schema(), name, definitions))
            )
            events.append(_embedded(game.json.event.schema(), name, definitions))
    schema = {
        "$schema": DIALECT,
        "title": f"One line of a {FORMAT}, up to version {LATEST_VERSION}",
        "oneOf": headers + _entry_schemas({"anyOf": events}),
        "properties": {  # what format 3 adds, whatever the game or the kind of entry
            "signers": {"anyOf": [_NULL, _list({"anyOf": [_DIGEST, _NULL]})]},
            "signature": _SIGNATURE,
            "clock": {"anyOf": [_NULL, _object(dict.fromkeys(FLAGS, _FLAG))]},
        },
        "$defs": definitions,
    }
    return deepcopy(schema)  # which shares nothing with this module's constants


def _embedded(schema: _Schema, game: str, definitions: _Schema) -> _Schema:
    """A reference to a schema whose definitions join the others, renamed if they would clash."""
    if any(definitions.get(name, each) != each for name, each in schema["$defs"].items()):
        schema = json.loads(json.dumps(schema).replace('"#/$defs/', f'"#/$defs/{game}.'))
        schema["$defs"] = {f"{game}.{name}": each for name, each in schema["$defs"].items()}
    definitions.update(schema["$defs"])
    return {key: schema[key] for key in ("$ref", "anyOf") if key in schema}


def _header_schema(game: AnyGame, options: _Schema) -> _Schema:
    committed = {"source": {"const": "committed"}, "commitment": _DIGEST, "nonces": _list(_text())}
    outside = {"source": {"const": "outside"}}
    clock = {"ms": _POSITIVE, "increment_ms": _NATURAL, "at": _WHOLE}
    keys = {
        "format": {"const": FORMAT},
        "version": {"enum": list(range(1, LATEST_VERSION + 1))},
        "game": {"const": game.name},
        "rules_version": {"const": game.rules_version},
        "options": options,
        "players": _list({"anyOf": [_text(), _NULL]}),
        "dice": {"anyOf": [_NULL, _object(outside, *outside), _object(committed, *committed)]},
        "clock": {"anyOf": [_NULL, _object(clock, *clock)]},
    }
    return _object(keys | _SHARED, "format", "version", "game")


def _entry_schemas(event: _Schema) -> list[_Schema]:
    common = {
        "n": _POSITIVE,
        "actor": {"anyOf": [_NATURAL, _NULL]},
        "at": _WHOLE,
        "read": _WHOLE,
        "clocks": _list(_NATURAL),
        **_SHARED,
    }
    kinds: dict[str, _Schema] = {
        "action": {
            "action": {"type": "string"},
            "actor": {"anyOf": [_NATURAL, {"const": "chance"}, _NULL]},
            "events": _list(event),
        },
        "undo": {"undo": _POSITIVE, "forced": _FLAG, "offered": {"const": True}},
        "end": {
            "end": {"enum": list(ENDINGS)},
            "winners": _list(_NATURAL),
            "reason": _text(),
            "offered": {"const": True},
        },
        "secret": {"secret": _DIGEST},
    }
    for kind in "offer", "accept", "decline":
        kinds[kind] = {kind: {"enum": list(OFFER_KINDS)}, "actor": _NATURAL}
    return [_object(common | keys, kind) for kind, keys in kinds.items()]


def _text() -> _Schema:
    return {"type": "string", "maxLength": limits.NAME_CHARACTERS}


def _list(item: _Schema) -> _Schema:
    return {"type": "array", "items": item}


def _object(properties: _Schema, *required: str) -> _Schema:
    return {"type": "object", "properties": properties, "required": list(required)}

"""The protocol's errors. Each has a code, and a refusal's clause, key and params."""

import contextlib
import logging
from collections.abc import Sequence
from enum import IntEnum
from typing import TypedDict

from fireflies.core.errors import (
    FirefliesError,
    IllegalAction,
    InvalidValue,
    RecordError,
    StorageError,
    quoted,
)
from fireflies.core.languages import LANGUAGES, translate, words_of
from fireflies.core.messages import MESSAGES, PLAIN_TEXT

LOGGER = logging.getLogger("fireflies")

# The server's messages are here too, so that `messages` lists them whatever the transport.
MESSAGES.register(
    {
        "protocol.not_json": "this is not JSON in UTF-8: see character {at}",
        "protocol.unreadable": "this JSON nests too deeply, or holds a number out of range",
        "protocol.too_large": "a request is at most {most} bytes",
        "protocol.batch_size": "a batch holds from 1 to {most} calls",
        "protocol.no_request": 'a request is an object with "jsonrpc": "2.0" and a "method"',
        "protocol.bad_id": 'an "id" is text, a number or null',
        "protocol.bad_params": '"params" is an object or a list',
        "protocol.no_method": "there is no method {method}: rpc.discover lists them",
        "protocol.too_many_params": "{method} takes only {names}",
        "protocol.no_params": "{method} takes no params",
        "protocol.unknown_param": "{method} has no param {name}: it takes {names}",
        "protocol.missing_param": "{method} needs the param {name}",
        "protocol.wrong_param": "{name} must be {type}, not {value}",
        "protocol.seats": "{name} must be for each of the {seats} seats",
        "protocol.no_match": "there is no match {match}",
        "protocol.no_record": "there is no game {index} in this record: it has {count}",
        "protocol.no_pieces": "{game} has no pieces to ask about",
        "protocol.position_or_match": "analyse takes either a position or a match",
        "protocol.not_due": "seat {seat} is not due to act",
        "protocol.not_ended": "the match has not ended yet",
        "protocol.bot_signs": "a bot cannot sign, so seat {seat} has a bot or a signer, not both",
        "protocol.used_key": (
            "the signer of seat {seat} was used in an earlier match of this table: make a new key"
        ),
        "protocol.rematch_started": (
            "the rematch has already been started, so its signers are fixed: ask without them"
        ),
        "protocol.half_character": "{name} holds half of a character, such as an emoji cut in two",
        "protocol.no_language": "there is no language {language}; there are {languages}",
        "protocol.match_or_text": "review takes either a match or a text",
        "protocol.too_long": "a page is made of a game of at most {most} plies",
        "protocol.same_name": "two players would be called {name}: give each a different name",
        "protocol.invisible_name": "a name needs a character that can be seen",
        "protocol.gathers": "at a table that gathers, each seat gives its nonce and signer to join",
        "protocol.waiting": "the match has not started: the table waits for everyone to join",
        "protocol.no_nonce": "this game has dice, so join needs a nonce: any text nobody can guess",
        "protocol.joined": "this seat's nonce and signer are fixed already, and cannot change",
        "protocol.too_many_matches": "at most {most} matches can be open at once",
        "protocol.storage": "this match's log cannot be used: ask the host",
        "protocol.internal": "something went wrong in the server; its log says what",
        "web.no_link": "there is no such seat: check the link",
        "web.host_only": "{method} is only for the host of a pipe",
        "web.needs_link": "{method} is called at a seat's link",
        "web.other_seat": "a link is one seat of one match, and can name no other",
        "web.spectator": "a spectator cannot play",
        "web.seed": "nobody gives a seed over HTTP, since it would tell the dice",
        "web.secret": "nobody gives the dice's secret over HTTP, since it would tell the dice",
        "web.real_table": "{game} records a game at a real table, so it is not played over HTTP",
        "web.no_bot": "there is no bot {bot} here; there are {bots}",
        "web.long_name": "a name is at most {most} characters",
        "web.log_withheld": "the log holds every secret, so it is given once the match has ended",
        "web.host": "this server does not answer to {host}: start it with --allow-host",
        "web.origin": "pages of {origin} may not use this server: start it with --allow-origin",
        "web.content_type": "send JSON, with Content-Type: application/json",
        "web.since": "since is an entry's number, from 0",
        "web.slow_body": "a request must arrive within {seconds} seconds",
        "web.rate": "too many requests: wait a moment",
        "web.busy": "the server has too much work waiting: try again in a moment",
        "web.stopping": "the server is stopping: try again in a moment",
        "web.too_costly": (
            "this request costs more than the server ever allows at once, so waiting will not help"
        ),
        "web.too_much_time": (
            "this needs more than the {seconds} seconds that the server gives to one request"
        ),
        "web.too_much_memory": (
            "this needs more than the {megabytes} MB that the server gives to one request"
        ),
        "web.too_many_connections": "too many screens are connected: close one",
    }
)


class ErrorCode(IntEnum):
    """JSON-RPC's own codes, and ours: refused, not found, forbidden, past a limit, bad record."""

    PARSE = -32700
    REQUEST = -32600
    METHOD = -32601
    PARAMS = -32602
    INTERNAL = -32603
    REFUSED = 1
    NOT_FOUND = 2
    FORBIDDEN = 3
    LIMIT = 4
    RECORD = 5


class Refusal(TypedDict):
    """Why something is refused. `messages[key]`, filled in with `params`, is the `message`."""

    clause: str
    key: str
    params: dict[str, str | int]
    message: str


class RpcError(TypedDict):
    """The `error` of a response."""

    code: ErrorCode
    message: str
    data: Refusal


class RequestError(FirefliesError):
    """A request that the protocol or the server turns down, as opposed to the rules.

    Args:
        code: The error's code, whose name is also the refusal's clause.
        key: Which of `MESSAGES` explains it.
        params: What goes into that message.
    """

    def __init__(self, code: ErrorCode, key: str, /, **params: str | int) -> None:
        self.code = code
        self.refusal = IllegalAction.of(code.name.lower(), key, **params)
        super().__init__(self.refusal.message)


def known_language(asked: object) -> str:
    """The code of the language that a tag such as `de-AT` names. Any other value is refused."""
    if isinstance(asked, str):
        with contextlib.suppress(InvalidValue):
            return words_of(asked).language
    known = ", ".join(LANGUAGES)
    raise RequestError(
        ErrorCode.PARAMS, "protocol.no_language", language=quoted(asked), languages=known
    )


def refusal_json(refusal: IllegalAction, language: str, names: Sequence[str] | None) -> Refusal:
    """A refusal as JSON, with its message in a language, in which players' `names` are kept."""
    message = translate(refusal, language, names=names)
    params = {"text": message} if refusal.key == PLAIN_TEXT else refusal.params
    return Refusal(clause=refusal.clause, key=refusal.key, params=dict(params), message=message)


def error_json(
    error: Exception, language: str = "en", names: Sequence[str] | None = None
) -> RpcError:
    """An error as the caller is told it. One that may name a file or a secret is only logged."""
    if isinstance(error, StorageError):
        LOGGER.error("%s", error)
        error = RequestError(ErrorCode.RECORD, "protocol.storage")
    elif not isinstance(error, FirefliesError):
        LOGGER.error("a call failed", exc_info=error)
        error = RequestError(ErrorCode.INTERNAL, "protocol.internal")
    if isinstance(error, RequestError):
        code, refusal = error.code, error.refusal
    elif isinstance(error, IllegalAction):
        code, refusal = ErrorCode.REFUSED, error
    elif isinstance(error, RecordError):
        code, refusal = ErrorCode.RECORD, IllegalAction("record", str(error))
    else:
        clause = getattr(error, "clause", "params")
        code, refusal = ErrorCode.PARAMS, IllegalAction(clause, translate(error, language))
    data = refusal_json(refusal, language, names)
    return RpcError(code=code, message=data["message"], data=data)

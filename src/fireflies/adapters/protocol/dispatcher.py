"""JSON-RPC 2.0: parsing requests, notifications and batches, and writing the responses."""

import json
import math
import time
from collections.abc import Callable
from typing import BinaryIO

from fireflies.adapters.lines import read_lines
from fireflies.adapters.protocol.context import Context, HostContext
from fireflies.adapters.protocol.errors import (
    ErrorCode,
    RequestError,
    RpcError,
    error_json,
    known_language,
)
from fireflies.adapters.protocol.methods import METHODS
from fireflies.adapters.protocol.params import LANGUAGE, Method, normalize_numbers
from fireflies.core.errors import InvalidValue, quoted
from fireflies.core.schema import Json
from fireflies.log import limits


class Dispatcher:
    """The protocol for a host, who may act for any seat. It needs no thread and no file.

    Args:
        now: Gives the time in seconds, for matches that have a clock.
    """

    def __init__(self, *, now: Callable[[], float] = time.time) -> None:
        self._context = HostContext(now)

    def handle(self, request: str | bytes) -> str:
        """The response to a request or a batch, as one line of ASCII; empty for a notification.

        Whatever is wrong with a request is reported in the response, and never raised.
        """
        if not isinstance(request, str | bytes):
            raise InvalidValue(f"a request is JSON as text, not {quoted(request)}")
        return respond(self._context, request)

    def serve(self, requests: BinaryIO, responses: BinaryIO) -> None:
        """Answer one message a line until the requests end. Blank lines are skipped."""
        max_bytes = self._context.max_bytes
        for line in read_lines(requests, max_bytes + len(b"\r\n")):
            request = line.removesuffix(b"\n").removesuffix(b"\r")
            is_blank = len(request) <= max_bytes and not request.strip()
            if not is_blank and (response := self.handle(request)):
                responses.write(f"{response}\n".encode())
                responses.flush()


def respond(context: Context, request: str | bytes) -> str:
    """The response to a request or a batch; empty if it holds only notifications."""
    try:
        message = _parse(request, context.max_bytes)
        if isinstance(message, list) and not 0 < len(message) <= context.max_calls:
            raise RequestError(ErrorCode.REQUEST, "protocol.batch_size", most=context.max_calls)
    except RequestError as error:
        return error_response(error_json(error))
    if not isinstance(message, list):
        return _answer(context, message)
    answers = [answer for call in message if (answer := _answer(context, call))]
    return f"[{','.join(answers)}]" if answers else ""


def error_response(error: RpcError, call_id: object = None) -> str:
    """The response that reports an error."""
    return _serialize({"id": call_id, "error": error})


def notification(method: str, params: object = None) -> str:
    """A message from the server that answers no call."""
    message: Json = {"method": method}
    if params is not None:
        message["params"] = params
    return _serialize(message)


def _answer(context: Context, call: object) -> str:
    """The response to one call; empty for a well-formed notification."""
    call_id = call.get("id") if isinstance(call, dict) else None
    if isinstance(call_id, bool | list | dict):
        return _malformed("protocol.bad_id", None)
    if not (
        isinstance(call, dict)
        and call.get("jsonrpc") == "2.0"
        and isinstance(call.get("method"), str)
    ):
        return _malformed("protocol.no_request", call_id)
    params = call.get("params", {})
    if not isinstance(params, dict | list):
        return _malformed("protocol.bad_params", call_id)
    language = None
    arguments: Json = {}
    try:
        if isinstance(params, dict) and (asked := params.pop(LANGUAGE, None)) is not None:
            language = known_language(asked)
        method, arguments = _checked_call(context, call["method"], params)
        if language and method.takes_language:
            arguments[LANGUAGE] = language
        response = _serialize({"id": call_id, "result": method.function(context, **arguments)})
    except Exception as error:
        names = _names_at(context, arguments.get("match"))
        response = error_response(error_json(error, language or "en", names), call_id)
    return response if "id" in call else ""


def _malformed(key: str, call_id: object) -> str:
    return error_response(error_json(RequestError(ErrorCode.REQUEST, key)), call_id)


def _checked_call(context: Context, name: str, params: Json | list[object]) -> tuple[Method, Json]:
    """The method that a call names and its arguments, if the caller may make it."""
    if not (method := METHODS.get(name)):
        raise RequestError(ErrorCode.METHOD, "protocol.no_method", method=quoted(name))
    named = method.bind(normalize_numbers(params))
    return method, method.validate(context.authorize(method, named))


def _names_at(context: Context, match: str | None) -> tuple[str, ...] | None:
    """The names at a call's table, by which a refusal tells a player called White from the side."""
    try:
        return None if match is None else context.table(match).match.names
    except RequestError:
        return None


def _parse(request: str | bytes, max_bytes: int) -> object:
    data = request.encode("utf-8", "surrogatepass") if isinstance(request, str) else request
    if len(data) > max_bytes:
        raise RequestError(ErrorCode.LIMIT, "protocol.too_large", most=max_bytes)
    try:
        message = json.loads(
            data.decode("utf-8-sig"), parse_float=_finite_float, parse_constant=_finite_float
        )
    except UnicodeDecodeError as error:
        raise RequestError(ErrorCode.PARSE, "protocol.not_json", at=error.start + 1) from None
    except json.JSONDecodeError as error:
        raise RequestError(ErrorCode.PARSE, "protocol.not_json", at=error.pos + 1) from None
    except (ValueError, RecursionError):
        raise RequestError(ErrorCode.PARSE, "protocol.unreadable") from None
    if _nests_deeper(message, limits.NESTING):
        raise RequestError(ErrorCode.PARSE, "protocol.unreadable")
    return message


def _nests_deeper(value: object, depth: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    items = value.values() if isinstance(value, dict) else value
    return depth == 0 or any(_nests_deeper(item, depth - 1) for item in items)


def _finite_float(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise ValueError(text)
    return number


def _serialize(message: Json) -> str:
    return json.dumps({"jsonrpc": "2.0", **message}, separators=(",", ":"), allow_nan=False)

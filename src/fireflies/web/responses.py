"""Responses: in JSON, in the language that is asked for, and to a request that is turned down."""

import html
import json
from collections.abc import Mapping

from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse, Response
from starlette.types import Scope
from starlette.websockets import WebSocket

from fireflies.adapters.protocol.dispatcher import error_response
from fireflies.adapters.protocol.errors import ErrorCode, RpcError, error_json, known_language
from fireflies.core.errors import FirefliesError, StorageError
from fireflies.core.languages import best_language, words_of
from fireflies.core.phrases import capitalised
from fireflies.web.limits import TooFast

LOBBY_FROM_A_SEATS_PAGE = "../../"

_STATUS = {
    ErrorCode.REFUSED: 409,
    ErrorCode.NOT_FOUND: 404,
    ErrorCode.FORBIDDEN: 403,
    ErrorCode.LIMIT: 429,
    ErrorCode.RECORD: 503,
    ErrorCode.INTERNAL: 500,
}
_STATUS_OF_KEY = {
    "web.slow_body": 408,
    "web.content_type": 415,
    "web.stopping": 503,
    # Waiting would not help these, so they are no 429.
    "protocol.too_large": 413,
    "protocol.too_long": 413,
    "web.too_costly": 413,
    "web.too_much_time": 413,
    "web.too_much_memory": 413,
}
_CLOSE_REFUSED = 4000  # plus the refusal's HTTP status
_REFUSAL_PAGE = """<!doctype html>
<html lang="{language}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{headline}</title>
<link rel="stylesheet" href="{home}static/render/screen/stage.css">
<link rel="stylesheet" href="{home}static/web/static/page.css">
<body class="stage lobby">
<main class="masthead progress-note">
<h1>{headline}</h1><p class="trouble">{cause}</p><a class="main" href="{home}">{lobby}</a>
</main>
"""


def json_response(
    content: object, status: int = 200, headers: Mapping[str, str] | None = None
) -> Response:
    """JSON in ASCII, since an old log may hold half a character, which UTF-8 cannot write."""
    return Response(json.dumps(content, separators=(",", ":")), status, headers, "application/json")


def language_of(request: HTTPConnection) -> str:
    """The language that `?lang=` asks for, or else English. An unknown one is refused."""
    return known_language(request.query_params.get("lang") or "en")


def reader_language(request: HTTPConnection) -> str:
    """For a page: as `language_of`, but by default the first known one that the browser names."""
    if request.query_params.get("lang"):
        return language_of(request)
    return _browsers_language(request)


def _browsers_language(request: HTTPConnection) -> str:
    accepted = request.headers.get("accept-language", "").split(",")
    return best_language(each.partition(";")[0].strip() for each in accepted)


def refusal_response(scope: Scope, error: Exception) -> Response:
    """The response to a request that is turned down: JSON-RPC's, or `{"detail": sentence}`.

    Someone who has followed a link to a replay gets a page.
    """
    request = HTTPConnection(scope)
    is_page = scope["path"].endswith("/replay") and "text/html" in request.headers.get("accept", "")
    asked = request.query_params.getlist("lang")
    language = best_language([*asked, _browsers_language(request)] if is_page else asked)
    rpc_error = _error_json(error, language)
    status, headers = _http_status(rpc_error), {}
    if status == 429 or rpc_error["data"]["key"] == "web.stopping":
        headers["Retry-After"] = str(error.seconds if isinstance(error, TooFast) else 1)
    if scope["path"].endswith(("/rpc", "/events")):
        return Response(error_response(rpc_error), status, headers, "application/json")
    if is_page:
        home = LOBBY_FROM_A_SEATS_PAGE if scope["path"].split("/")[-3:-2] == ["seats"] else "./"
        return HTMLResponse(_refusal_page(rpc_error["message"], language, home), status, headers)
    may_hold_secrets = rpc_error["code"] in (ErrorCode.RECORD, ErrorCode.INTERNAL)
    detail = rpc_error["message"] if may_hold_secrets or language != "en" else str(error)
    return json_response({"detail": detail}, status, headers)


def _refusal_page(cause: str, language: str, home: str) -> bytes:
    words = words_of(language)
    texts = {
        "language": language.replace("_", "-"),
        "headline": words.t("This replay cannot be shown"),
        "cause": capitalised(cause),
        "lobby": words.t("Lobby"),
        "home": home,
    }
    page = _REFUSAL_PAGE.format_map({name: html.escape(text) for name, text in texts.items()})
    return page.encode("utf-8", "replace")


async def close_refused(socket: WebSocket, error: Exception) -> None:
    """Close a WebSocket with a code that says why."""
    rpc_error = _error_json(error, "en")
    await socket.close(_CLOSE_REFUSED + _http_status(rpc_error), rpc_error["data"]["key"])


def _error_json(error: Exception, language: str) -> RpcError:
    if isinstance(error, OSError) and not isinstance(error, FirefliesError):
        error = StorageError(str(error))
    return error_json(error, language)


def _http_status(error: RpcError) -> int:
    return _STATUS_OF_KEY.get(error["data"]["key"]) or _STATUS.get(error["code"], 422)

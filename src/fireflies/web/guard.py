"""The middleware that checks each request's origin, host, rate and size."""

import asyncio
import ipaddress
import re
from collections.abc import Iterable

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from fireflies.adapters.protocol.dispatcher import error_response
from fireflies.adapters.protocol.errors import ErrorCode, RequestError, RpcError, error_json
from fireflies.core.errors import InvalidValue, quoted
from fireflies.web.context import Site
from fireflies.web.tables import unknown_link

_ORIGIN = re.compile(r"https?://([a-z0-9._-]+|\[[0-9a-f:.]+\])(:[0-9]{1,5})?")
_HOST = re.compile(r"([a-z0-9._-]+|\[[0-9a-f:.]+\])(?::[0-9]{0,5})?")
_LOCAL_NAMES = (".localhost", ".local", ".home.arpa", ".internal")  # nobody can register these
_PUBLIC_PATHS = ("/static/", "/protocol.d.ts")
_PREFLIGHT = {
    "Access-Control-Allow-Methods": "GET, POST",
    "Access-Control-Allow-Headers": "Content-Type, Last-Event-ID",
    "Access-Control-Allow-Private-Network": "true",
    "Access-Control-Max-Age": "600",
}
_COSTLY_BYTES = 16 * 2**10  # so much of a body counts as one unit of costly work
_STATUS = {
    ErrorCode.REFUSED: 409,
    ErrorCode.NOT_FOUND: 404,
    ErrorCode.FORBIDDEN: 403,
    ErrorCode.LIMIT: 429,
    ErrorCode.RECORD: 503,
    ErrorCode.INTERNAL: 500,
}
_STATUS_OF_KEY = {"protocol.too_large": 413, "web.slow_body": 408, "web.content_type": 415}


class Guard:
    """ASGI middleware. Another site's page gets nothing but static files, unless it is allowed.

    A browser names the page in `Origin`. DNS rebinding, where a page points its own name at this
    machine, would pass that check; so `Host` must be an address, a local name or an allowed one.
    """

    def __init__(
        self, app: ASGIApp, site: Site, origins: frozenset[str], hosts: frozenset[str]
    ) -> None:
        self._app, self._site, self._origins, self._hosts = app, site, origins, hosts
        self._frame_ancestors = " ".join(["frame-ancestors 'self'", *sorted(origins)])

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return
        headers, path = Headers(scope=scope), _app_path(scope)
        origin = headers.get("origin")

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                self._add_headers(MutableHeaders(scope=message), path, origin)
            await send(message)

        app = self._app
        try:
            self._check_caller(headers, path)
            if "\0" in path or (scope["type"] == "websocket" and not path.startswith("/seats/")):
                raise unknown_link()
            link = path.removeprefix("/seats/").partition("/")[0]
            client = link if self._site.tables.is_open(link) else client_address(scope)
            self._site.requests.spend(client)
            if scope.get("method") == "OPTIONS":
                app = Response(status_code=204, headers=_PREFLIGHT)
            elif scope.get("method") == "POST":
                receive = await self._read_body(scope, receive)
        except RequestError as error:
            if scope["type"] == "websocket":
                await send({"type": "websocket.close"})
                return
            app = refusal_response(path, error)
        except ConnectionResetError:
            return
        await app(scope, receive, send_with_headers)

    def _check_caller(self, headers: Headers, path: str) -> None:
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        found = _HOST.fullmatch(host)
        if not found or not (found[1] in self._hosts or _is_local(found[1])):
            raise RequestError(ErrorCode.FORBIDDEN, "web.host", host=quoted(host))
        own = (None, f"http://{host}", f"https://{host}")
        if not (origin in own or origin in self._origins or path.startswith(_PUBLIC_PATHS)):
            raise RequestError(ErrorCode.FORBIDDEN, "web.origin", origin=quoted(origin))

    async def _read_body(self, scope: Scope, receive: Receive) -> Receive:
        """Read the whole body within the limits, and give a `receive` that hands it on."""
        limits, body, more = self._site.limits, bytearray(), True
        content_length = Headers(scope=scope).get("content-length", "")
        too_large = content_length.isdecimal() and float(content_length) > limits.request_bytes
        try:
            async with asyncio.timeout(limits.request_seconds):
                while more and not too_large:
                    message = await receive()
                    if message["type"] == "http.disconnect":
                        raise ConnectionResetError
                    body += message.get("body", b"")
                    more = message.get("more_body", False)
                    too_large = len(body) > limits.request_bytes
        except TimeoutError:
            seconds = round(limits.request_seconds)
            raise RequestError(ErrorCode.LIMIT, "web.slow_body", seconds=seconds) from None
        if too_large:
            raise RequestError(ErrorCode.LIMIT, "protocol.too_large", most=limits.request_bytes)
        self._site.costly_work.spend(client_address(scope), len(body) // _COSTLY_BYTES)
        pending: list[Message] = [{"type": "http.request", "body": bytes(body)}]

        async def replay() -> Message:
            return pending.pop() if pending else await receive()

        return replay

    def _add_headers(self, headers: MutableHeaders, path: str, origin: str | None) -> None:
        public = path.startswith(_PUBLIC_PATHS)
        if public or origin in self._origins:
            headers["Access-Control-Allow-Origin"] = "*" if public else origin or ""
        headers["Cache-Control"] = "no-cache" if public else "no-store"
        headers["Referrer-Policy"] = "same-origin"  # a page's URL holds its seat's key
        headers["X-Content-Type-Options"] = "nosniff"
        headers.append("Content-Security-Policy", self._frame_ancestors)


def http_status(error: RpcError) -> int:
    """The status of a request that is turned down with this error."""
    return _STATUS_OF_KEY.get(error["data"]["key"]) or _STATUS.get(error["code"], 422)


def refusal_response(path: str, error: Exception) -> Response:
    """The response to a request that is turned down: JSON-RPC's, or `{"detail": sentence}`."""
    rpc_error = error_json(error)
    status = http_status(rpc_error)
    headers = {"Retry-After": "1"} if status == 429 else {}
    if path.endswith(("/rpc", "/events")):
        return Response(error_response(rpc_error), status, headers, "application/json")
    may_hold_secrets = rpc_error["code"] in (ErrorCode.RECORD, ErrorCode.INTERNAL)
    detail = rpc_error["message"] if may_hold_secrets else str(error)
    return JSONResponse({"detail": detail}, status, headers)


def client_address(scope: Scope) -> str:
    """Where a request came from."""
    return str((scope.get("client") or ("",))[0])


def parse_origins(given: Iterable[str]) -> frozenset[str]:
    """The given origins, checked and spelt as browsers send them."""
    origins = set()
    for text in [given] if isinstance(given, str) else given:
        origin = str(text).lower().removesuffix("/")
        if not _ORIGIN.fullmatch(origin):
            raise InvalidValue(f"{quoted(text)} is no origin: write it like https://example.org")
        origins.add(origin.removesuffix(":443" if origin.startswith("https") else ":80"))
    return frozenset(origins)


def parse_hosts(given: Iterable[str]) -> frozenset[str]:
    """The given host names, checked and without any port."""
    hosts = set()
    for text in [given] if isinstance(given, str) else given:
        if not (found := _HOST.fullmatch(str(text).lower())):
            raise InvalidValue(f"{quoted(text)} is no host name: write it like games.example.org")
        hosts.add(found[1])
    return frozenset(hosts)


def _app_path(scope: Scope) -> str:
    """The path within this app, which another may have mounted."""
    return str(scope["path"]).removeprefix(scope.get("root_path", ""))


def _is_local(name: str) -> bool:
    """Whether a host is one that no other site can make its own."""
    try:
        ipaddress.ip_address(name.strip("[]"))
    except ValueError:
        return "." not in name or name.endswith(_LOCAL_NAMES)
    return True

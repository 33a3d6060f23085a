"""The middleware that checks each request's origin, host, rate and size."""

import asyncio
import contextlib
import ipaddress
import re
from collections.abc import Callable, Iterable

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocket, WebSocketDisconnect

from fireflies.adapters.protocol.errors import ErrorCode, RequestError
from fireflies.core.errors import InvalidValue, quoted
from fireflies.web.responses import close_refused, refusal_response
from fireflies.web.site import Site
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


class Guard:
    """ASGI middleware. Another site's page gets nothing but static files, unless it is allowed.

    A browser names the page in `Origin`. DNS rebinding, where a page points its own name at this
    machine, would pass that check; so `Host` must be an address, a local name or an allowed one.
    """

    def __init__(
        self,
        app: ASGIApp,
        site: Site,
        origins: frozenset[str],
        hosts: frozenset[str],
        on_request: Callable[[], None],
    ) -> None:
        self._on_request = on_request
        self._app, self._site, self._origins, self._hosts = app, site, origins, hosts
        self._frame_ancestors = " ".join(["frame-ancestors 'self'", *sorted(origins)])

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return
        self._on_request()
        root, path = _split_path(scope)
        scope = {**scope, "root_path": root, "path": root + path}
        headers = Headers(scope=scope)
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
            bill = self._site.open_bill(scope)
            bill.add_requests(1, link if self._site.tables.is_open(link) else None)
            if scope.get("method") == "OPTIONS":
                app = Response(status_code=204, headers=_PREFLIGHT)
            elif scope.get("method") == "POST":
                body = await self._read_body(headers, receive)
                bill.add_costly_work(len(body) // _COSTLY_BYTES)
                receive = _replaying(body, receive)
        except RequestError as error:
            if scope["type"] == "websocket":
                await _refuse_socket(WebSocket(scope, receive, send), error)
                return
            app = refusal_response(scope, error)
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

    async def _read_body(self, headers: Headers, receive: Receive) -> bytes:
        """The whole body, if it keeps to the limits."""
        limits, body, more = self._site.limits, bytearray(), True
        content_length = headers.get("content-length", "")
        too_large = content_length.isdecimal() and float(content_length) > limits.request_bytes
        try:
            async with self._site.until_shutdown(), asyncio.timeout(limits.request_seconds):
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
        return bytes(body)

    def _add_headers(self, headers: MutableHeaders, path: str, origin: str | None) -> None:
        public = path.startswith(_PUBLIC_PATHS)
        if public or origin in self._origins:
            headers["Access-Control-Allow-Origin"] = "*" if public else origin or ""
        headers["Cache-Control"] = "no-cache" if public else "no-store"
        headers["Referrer-Policy"] = "same-origin"  # a page's URL holds its seat's key
        headers["X-Content-Type-Options"] = "nosniff"
        headers.append("Content-Security-Policy", self._frame_ancestors)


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


def _split_path(scope: Scope) -> tuple[str, str]:
    """The prefix that the app is mounted or proxied under, and the path within the app."""
    root, path = scope.get("root_path", ""), scope["path"]
    # Some servers leave a proxy's share of the prefix out of the path.
    for prefix in root, root.removeprefix(scope.get("app_root_path", "")):
        if f"{path}/".startswith(f"{prefix}/"):
            path = path.removeprefix(prefix)
            break
    root = root.rstrip("/")
    # In 1.1.0 a link's path lacked the prefix, so a program may still put it in front.
    return root, path.removeprefix(root) if path.startswith(f"{root}/seats/") else path


def _replaying(body: bytes, receive: Receive) -> Receive:
    """A `receive` that first hands on a body which has been read."""
    pending: list[Message] = [{"type": "http.request", "body": body}]

    async def replay() -> Message:
        return pending.pop() if pending else await receive()

    return replay


async def _refuse_socket(socket: WebSocket, error: RequestError) -> None:
    """Only a caller that is merely too fast is let in, to be told so by the close code."""
    with contextlib.suppress(WebSocketDisconnect, ConnectionError):
        if error.code is ErrorCode.LIMIT:
            await socket.accept()
        await close_refused(socket, error)


def _is_local(name: str) -> bool:
    """Whether a host is one that no other site can make its own."""
    try:
        ipaddress.ip_address(name.strip("[]"))
    except ValueError:
        return "." not in name or name.endswith(_LOCAL_NAMES)
    return True

"""Updates pushed to a seat: over a WebSocket, or as server-sent events."""

import asyncio
import contextlib
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable
from typing import TypeAlias

from attrs import frozen
from starlette.requests import HTTPConnection
from starlette.types import Receive, Scope, Send
from starlette.websockets import WebSocket, WebSocketDisconnect

from fireflies.adapters.protocol.dispatcher import notification
from fireflies.adapters.protocol.errors import ErrorCode, RequestError
from fireflies.web.responses import close_refused, language_of
from fireflies.web.site import Site, bill_of
from fireflies.web.tables import SeatHandle

PING_SECONDS = 10.0
_CLOSE_RESTARTING = 1012
_QUICK_ENTRIES = 100  # more than one play makes, with all the chance that follows it

_Deliver: TypeAlias = Callable[[str, int], Awaitable[None]]
"""Sends one message, given its text and the revision that it brings the seat up to."""


@frozen
class _Subscription:
    """What a connection has asked for.

    Attributes:
        handle: Its seat.
        since: The entry after which it wants frames.
        language: That of the updates.
        wants_presence: Whether it also wants an update when a seat connects or leaves.
    """

    handle: SeatHandle
    since: int
    language: str
    wants_presence: bool


class Push:
    """The ASGI app of `/seats/{link}/events`.

    Nothing is queued. Each update holds all that has happened since the client's last one, so a
    client that is slow or was away costs no memory and misses nothing.
    """

    def __init__(self, site: Site) -> None:
        self._site = site
        self._connections: Counter[str] = Counter()  # by link

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        serve = self._websocket if scope["type"] == "websocket" else self._event_stream
        with contextlib.suppress(WebSocketDisconnect, ConnectionError):
            await serve(scope, receive, send)

    async def _websocket(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def deliver(text: str, revision: int) -> None:
            await socket.send_text(text)

        socket = WebSocket(scope, receive, send)
        await socket.accept()  # even to refuse it, since a page can read only a close code
        async with contextlib.AsyncExitStack() as stack:
            try:
                subscription = await stack.enter_async_context(self._subscribe(socket))
            except (RequestError, OSError) as error:
                await close_refused(socket, error)
                return
            client_left = await self._push(subscription, deliver, receive)
            if not client_left:
                await socket.close(_CLOSE_RESTARTING)

    async def _event_stream(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def deliver(text: str, revision: int) -> None:
            event = f"id: {revision}\ndata: {text}\n\n".encode()
            await send({"type": "http.response.body", "body": event, "more_body": True})

        headers = [(b"content-type", b"text/event-stream"), (b"x-accel-buffering", b"no")]
        # A refusal comes before the response starts, so the app's handlers answer it.
        async with self._subscribe(HTTPConnection(scope)) as subscription:
            await send({"type": "http.response.start", "status": 200, "headers": headers})
            await self._push(subscription, deliver, receive)
            await send({"type": "http.response.body"})

    @contextlib.asynccontextmanager
    async def _subscribe(self, request: HTTPConnection) -> AsyncIterator[_Subscription]:
        """Count a connection for as long as the block lasts, if the limits allow it."""
        link, limits = request.path_params["link"], self._site.limits
        since = request.headers.get("last-event-id") or request.query_params.get("since")
        if since is not None and not (since.isdecimal() and len(since) < 16):
            raise RequestError(ErrorCode.PARAMS, "web.since")
        language, wants_presence = language_of(request), request.query_params.get("presence") == "1"
        with await self._site.open_seat(link) as handle:
            connections = self._connections
            if (
                connections[link] >= limits.link_connections
                or connections.total() >= limits.connections
            ):
                raise RequestError(ErrorCode.LIMIT, "web.too_many_connections")
            start = handle.table.match.revision if since is None else int(since)
            bill_of(request.scope).add_frames(handle, start)
            connections[link] += 1
            try:
                with handle.table.presence(handle.seat):
                    yield _Subscription(handle, start, language, wants_presence)
            finally:
                connections[link] -= 1
                if not connections[link]:
                    del connections[link]

    async def _push(self, subscription: _Subscription, deliver: _Deliver, receive: Receive) -> bool:
        """Send updates until the client leaves or the server stops. True if the client left."""
        shutdown = asyncio.Event()
        sending = asyncio.create_task(self._send_updates(subscription, deliver))
        leaving = asyncio.create_task(_wait_for_disconnect(receive))
        tasks = [sending, leaving, asyncio.create_task(shutdown.wait())]
        self._site.on_shutdown.add(shutdown.set)
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            self._site.on_shutdown.remove(shutdown.set)
            for task in tasks:
                task.cancel()
        for task in done:
            task.result()  # raises the task's exception, if it has one
        return leaving in done

    async def _send_updates(self, subscription: _Subscription, deliver: _Deliver) -> None:
        """Send an update at once and after each change, and a ping after each quiet spell."""
        table, seat, since = subscription.handle.table, subscription.handle.seat, subscription.since
        loop, changed = asyncio.get_running_loop(), asyncio.Event()

        def on_change() -> None:
            with contextlib.suppress(RuntimeError):  # the loop may have closed meanwhile
                loop.call_soon_threadsafe(changed.set)

        def version() -> object:
            return table.version, table.connected if subscription.wants_presence else None

        def next_update() -> tuple[str, int, object]:
            with table.lock:
                sent = version()  # first, since presence changes without the lock
                update = table.update(seat, since, subscription.language)
            return notification("update", update), update["revision"], sent

        table.listeners.add(on_change)
        if subscription.wants_presence:
            table.presence_listeners.add(on_change)
        try:
            sent_version = None
            while True:
                changed.clear()
                if version() != sent_version:
                    slow = table.match.revision - since > _QUICK_ENTRIES
                    text, since, sent_version = await self._site.threads.run(next_update, slow=slow)
                    await deliver(text, since)
                try:
                    async with asyncio.timeout(PING_SECONDS):
                        await changed.wait()
                except TimeoutError:
                    await deliver(notification("ping"), since)
        finally:
            table.listeners.discard(on_change)
            table.presence_listeners.discard(on_change)


async def _wait_for_disconnect(receive: Receive) -> None:
    """Wait until the client has gone. Whatever it sends is dropped."""
    while not (await receive())["type"].endswith(".disconnect"):
        pass

"""Updates pushed to a seat: over a WebSocket, or as server-sent events."""

import asyncio
import contextlib
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable
from typing import TypeAlias

from starlette.concurrency import run_in_threadpool
from starlette.requests import HTTPConnection
from starlette.types import Receive, Scope, Send
from starlette.websockets import WebSocket, WebSocketDisconnect

from fireflies.adapters.protocol.dispatcher import notification
from fireflies.adapters.protocol.errors import ErrorCode, RequestError, error_json
from fireflies.adapters.protocol.table import Version
from fireflies.web.context import Site
from fireflies.web.guard import http_status, refusal_response
from fireflies.web.tables import SeatHandle

PING_SECONDS = 10.0
_CLOSE_RESTARTING = 1012
_CLOSE_REFUSED = 4000  # plus the refusal's HTTP status

_Deliver: TypeAlias = Callable[[str, int], Awaitable[None]]
"""Sends one message, given its text and the revision that it brings the seat up to."""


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
        try:
            async with self._subscription(socket) as (handle, since):
                client_left = await self._push(handle, since, deliver, receive)
                if not client_left:
                    await socket.close(_CLOSE_RESTARTING)
        except RequestError as error:
            await socket.close(_CLOSE_REFUSED + http_status(error_json(error)), error.refusal.key)

    async def _event_stream(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def deliver(text: str, revision: int) -> None:
            event = f"id: {revision}\ndata: {text}\n\n".encode()
            await send({"type": "http.response.body", "body": event, "more_body": True})

        headers = [(b"content-type", b"text/event-stream"), (b"x-accel-buffering", b"no")]
        try:
            async with self._subscription(HTTPConnection(scope)) as (handle, since):
                await send({"type": "http.response.start", "status": 200, "headers": headers})
                await self._push(handle, since, deliver, receive)
                await send({"type": "http.response.body"})
        except RequestError as error:
            await refusal_response(scope["path"], error)(scope, receive, send)

    @contextlib.asynccontextmanager
    async def _subscription(self, request: HTTPConnection) -> AsyncIterator[tuple[SeatHandle, int]]:
        """A request's seat, and the entry after which it wants frames, if the limits allow it."""
        link, limits = request.path_params["link"], self._site.limits
        since = request.headers.get("last-event-id") or request.query_params.get("since")
        if since is not None and not (since.isdecimal() and len(since) < 16):
            raise RequestError(ErrorCode.PARAMS, "web.since")
        with await run_in_threadpool(self._site.tables.open_seat, link) as handle:
            connections = self._connections
            if (
                connections[link] >= limits.link_connections
                or connections.total() >= limits.connections
            ):
                raise RequestError(ErrorCode.LIMIT, "web.too_many_connections")
            start = handle.table.match.revision if since is None else int(since)
            self._site.charge_for_frames(handle, start)
            connections[link] += 1
            try:
                yield handle, start
            finally:
                connections[link] -= 1
                if not connections[link]:
                    del connections[link]

    async def _push(
        self, handle: SeatHandle, since: int, deliver: _Deliver, receive: Receive
    ) -> bool:
        """Send updates until the client leaves or the server stops. True if the client left."""
        shutdown = asyncio.Event()
        sending = asyncio.create_task(_send_updates(handle, since, deliver))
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


async def _send_updates(handle: SeatHandle, since: int, deliver: _Deliver) -> None:
    """Send an update at once and after each change, and a ping after each quiet spell."""
    table, loop, changed = handle.table, asyncio.get_running_loop(), asyncio.Event()

    def on_change() -> None:
        with contextlib.suppress(RuntimeError):  # the loop may have closed meanwhile
            loop.call_soon_threadsafe(changed.set)

    def next_update() -> tuple[str, Version]:
        with table.lock:
            update, version = table.update(handle.seat, since), table.version
        return notification("update", update), version

    table.listeners.add(on_change)
    try:
        sent_version = None
        while True:
            changed.clear()
            if table.version != sent_version:
                text, sent_version = await run_in_threadpool(next_update)
                since = sent_version.revision
                await deliver(text, since)
            try:
                async with asyncio.timeout(PING_SECONDS):
                    await changed.wait()
            except TimeoutError:
                await deliver(notification("ping"), since)
    finally:
        table.listeners.discard(on_change)


async def _wait_for_disconnect(receive: Receive) -> None:
    """Wait until the client has gone. Whatever it sends is dropped."""
    while not (await receive())["type"].endswith(".disconnect"):
        pass

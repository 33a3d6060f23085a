"""Runs the app under uvicorn."""

import contextlib
import socket
import sys
from collections.abc import Callable

import uvicorn
from fastapi import FastAPI

from fireflies.core.errors import InvalidValue, printable
from fireflies.web.context import Site

_SPARE_FILES = 1000  # beside logs and push connections: for requests, and Python's own


class _Server(uvicorn.Server):
    """Ends the push connections as it shuts down. uvicorn would wait for each client to leave."""

    def __init__(self, config: uvicorn.Config, site: Site) -> None:
        super().__init__(config)
        self._site = site

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        for disconnect in list(self._site.on_shutdown):
            disconnect()
        await super().shutdown(sockets)


def run(app: FastAPI, host: str, port: int, on_listening: Callable[[str], None]) -> None:
    """Serve until interrupted. `on_listening` is given the lobby's address."""
    site: Site = app.state.site
    limits = site.limits
    _allow_open_files(limits.open_tables + limits.connections + _SPARE_FILES)
    config = uvicorn.Config(
        app,
        # An access log would hold every seat's link, as would what is logged of a WebSocket.
        access_log=False,
        log_level="warning",
        ws_max_size=1024,  # a screen sends nothing on it
        ws_per_message_deflate=False,
        limit_concurrency=limits.connections + _SPARE_FILES,
        timeout_graceful_shutdown=5,
    )
    with _listen(host, port) as listener:
        name = f"[{host}]" if ":" in host else host
        on_listening(f"http://{name}:{listener.getsockname()[1]}")
        _Server(config, site).run([listener])


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, TypeError) as error:
        cause = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        raise InvalidValue(printable(f"cannot listen on {host}, port {port}: {cause}")) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # connections inherit it
    return listener


def _allow_open_files(count: int) -> None:
    """Raise this process's limit on open files to `count`, or as near as it may."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < count:
            with contextlib.suppress(OSError, ValueError):
                allowed = count if hard == resource.RLIM_INFINITY else min(count, hard)
                resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))

"""Runs the app under uvicorn."""

import asyncio
import contextlib
import logging
import socket
import sys
from collections.abc import Callable

import uvicorn
from fastapi import FastAPI

from fireflies.core.errors import InvalidValue, printable
from fireflies.web.limits import Limits

_SPARE_FILES = 1000  # beside logs and push connections: for requests, and Python's own


def run(
    app: FastAPI, host: str, port: int, root_path: str, on_listening: Callable[[str], None]
) -> None:
    """Serve until interrupted. `on_listening` is given the lobby's address."""
    limits: Limits = app.state.site.limits
    _allow_open_files(limits.open_tables + limits.connections + _SPARE_FILES)
    config = uvicorn.Config(
        app,
        root_path=root_path,
        # An access log would hold every seat's link, as would what is logged of a WebSocket.
        access_log=False,
        log_level="warning",
        lifespan="off",  # whose cancellation by a second Ctrl-C uvicorn would log as a failure
        ws_max_size=1024,  # a screen sends nothing on it
        ws_per_message_deflate=False,
        limit_concurrency=limits.connections + _SPARE_FILES,
        timeout_graceful_shutdown=5,
    )
    with _listen(host, port) as listener:
        name = f"[{host}]" if ":" in host else host
        on_listening(f"http://{name}:{listener.getsockname()[1]}")
        logging.getLogger("uvicorn.error").addFilter(_is_no_cancellation)
        try:
            uvicorn.Server(config).run([listener])
        finally:
            app.state.lifetime.close()


def _is_no_cancellation(record: logging.LogRecord) -> bool:
    """A request that is cut short as the server stops is no error to print a traceback for."""
    error = record.exc_info[1] if record.exc_info else None
    return not isinstance(error, asyncio.CancelledError | KeyboardInterrupt)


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

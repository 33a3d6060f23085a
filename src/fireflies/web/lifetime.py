"""When the app starts and stops, also where no lifespan tells it.

An app that is mounted in another is sent no lifespan. And uvicorn sends its end only once every
request has been answered, which a stream of events never is. So the app starts with its first
request at the latest, and watches the uvicorn server that it finds itself in.
"""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Iterator

import uvicorn

from fireflies.web.scheduler import Scheduler
from fireflies.web.site import Site

_TICK_SECONDS = 0.1  # as often as uvicorn looks itself


class Lifetime:
    """Starts and stops a site's background work."""

    def __init__(self, site: Site, scheduler: Scheduler) -> None:
        self._site, self._scheduler = site, scheduler
        self._loop: asyncio.AbstractEventLoop | None = None
        self._followers: list[asyncio.Task[None]] = []  # a loop holds its tasks only weakly

    @contextlib.asynccontextmanager
    async def lifespan(self, _app: object) -> AsyncIterator[None]:
        """The app's lifespan."""
        self._start_work()
        try:
            yield
        finally:
            self.close()

    def on_request(self) -> None:
        """Start, if this is the first request in the running event loop."""
        if (loop := asyncio.get_running_loop()) is not self._loop:
            self._loop = loop
            self._start_work()
            self._followers = [loop.create_task(self._follow(each)) for each in _uvicorn_servers()]

    def close(self) -> None:
        """Stop all work, and let go of every log. Another request starts it again."""
        self._wind_down()
        self._site.tables.close()
        self._loop = None

    def _start_work(self) -> None:
        self._site.workers.start()
        self._scheduler.start()

    def _wind_down(self) -> None:
        """End whatever a server would wait for. Plays that have arrived are still answered."""
        for end in list(self._site.on_shutdown):
            end()
        self._scheduler.stop()  # first, or a bot would act in haste when its worker is killed
        self._site.workers.stop()

    async def _follow(self, server: uvicorn.Server) -> None:
        try:
            while not _is_stopping(server):
                await asyncio.sleep(_TICK_SECONDS)
            while server.server_state.tasks:
                self._wind_down()
                await asyncio.sleep(_TICK_SECONDS)
        finally:  # an idle server can be gone between two looks, and then this is cancelled
            if _is_stopping(server):
                self.close()


def _uvicorn_servers() -> Iterator[uvicorn.Server]:
    """The uvicorn servers in this event loop. ASGI has no way to ask, so the tasks are searched."""
    for task in asyncio.all_tasks():
        coroutine: object = task.get_coro()
        while frame := getattr(coroutine, "cr_frame", None):
            if frame.f_code is uvicorn.Server.serve.__code__:
                yield frame.f_locals["self"]
            coroutine = getattr(coroutine, "cr_await", None)


def _is_stopping(server: uvicorn.Server) -> bool:
    return server.started and not any(listener.is_serving() for listener in server.servers)

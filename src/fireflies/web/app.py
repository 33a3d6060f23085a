"""The app, and the protocol's routes. A link is a seat, and gets only what that seat may know."""

import json
import time
from collections.abc import Callable, Iterable
from contextlib import nullcontext

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.routing import Route, WebSocketRoute

from fireflies.adapters.protocol.dispatcher import respond
from fireflies.adapters.protocol.errors import ErrorCode, RequestError
from fireflies.core.errors import FirefliesError, InvalidValue, printable, quoted
from fireflies.log.storage.files import PathLike, as_path
from fireflies.web.bots import Bots
from fireflies.web.context import WebContext
from fireflies.web.guard import Guard, parse_hosts, parse_origins
from fireflies.web.lifetime import Lifetime
from fireflies.web.limits import Limits
from fireflies.web.pages import add_page_routes
from fireflies.web.polling import polling_routes
from fireflies.web.push import Push
from fireflies.web.responses import refusal_response
from fireflies.web.scheduler import Scheduler
from fireflies.web.site import Site
from fireflies.web.tables import Folder, SeatHandle, Tables

_TIMED = ("play", "resign", "offer", "accept", "decline")
_QUICK = (*_TIMED, "join", "view", "why_not", "why_idle", "routes", "picture")
_LARGEST_QUICK = 16 * 2**10  # bytes. Parsing a larger request here would hold up all others.


def create_app(
    logs: PathLike,
    *,
    allow_origins: Iterable[str] = (),
    allow_hosts: Iterable[str] = (),
    pace: float = 0.5,
    limits: Limits | None = None,
    now: Callable[[], float] = time.time,
) -> FastAPI:
    """The server as an ASGI app. Run one process of it for a folder, with no access log.

    Args:
        logs: The folder that the matches are kept in. It is made if it is missing.
        allow_origins: Other sites whose pages may use it, such as `"https://example.org"`.
        allow_hosts: Public names by which it is reached. Addresses and local names always work.
        pace: The seconds that a bot waits before it acts.
        limits: Its limits on requests, tables, connections and heavy work.
        now: Gives the time in seconds, for matches that have a clock.
    """
    if type(pace) not in (int, float) or not 0 <= pace <= 3600:
        raise InvalidValue(f"pace is from 0 to 3600 seconds, not {quoted(pace)}")
    origins, hosts = parse_origins(allow_origins), parse_hosts(allow_hosts)
    limits = limits or Limits()
    tables = Tables(Folder(as_path(logs), now), limits)
    site = Site(tables, limits)
    scheduler = Scheduler(tables, Bots(tables, site.workers, limits), pace)
    lifetime = Lifetime(site, scheduler)

    app = FastAPI(lifespan=lifetime.lifespan, openapi_url=None)
    app.state.site, app.state.lifetime = site, lifetime
    app.add_middleware(
        Guard, site=site, origins=origins, hosts=hosts, on_request=lifetime.on_request
    )
    for error in FirefliesError, OSError, RequestValidationError:
        app.add_exception_handler(error, _refuse)
    _add_protocol_routes(app, site)
    app.include_router(polling_routes(site, scheduler))
    add_page_routes(app, site)
    return app


def _add_protocol_routes(app: FastAPI, site: Site) -> None:
    """Add the routes for JSON-RPC calls, and for pushed updates."""

    async def call(request: Request) -> Response:
        def answer(handle: SeatHandle | None = None) -> str:
            return respond(WebContext(site, request.scope, handle), body)

        # No form can send this type, and no other site's script without asking first.
        media_type = request.headers.get("content-type", "").partition(";")[0].strip().lower()
        if media_type != "application/json":
            raise RequestError(ErrorCode.REQUEST, "web.content_type")
        link, body = request.path_params.get("link"), await request.body()
        if link is None:
            response = await site.threads.run(answer, slow=True)
        else:
            # The table's time stands still until a play is answered. Were a hint allowed in the
            # same batch, a seat could think in that time, and have its opponent charged for it.
            quick = _quick_methods(body)
            is_timed = any(method in _TIMED for method in quick)
            with site.tables.holding(link) if is_timed else nullcontext():
                response = await site.at_seat(link, answer, slow=not quick)
        return Response(response, media_type=media_type) if response else Response(status_code=204)

    push = Push(site)
    app.router.add_route("/rpc", call, ["POST"])
    app.router.add_route("/seats/{link}/rpc", call, ["POST"])
    app.router.routes += [
        Route("/seats/{link}/events", push, methods=["GET"]),
        WebSocketRoute("/seats/{link}/events", push),
    ]


def _quick_methods(body: bytes) -> list[str]:
    """The methods that a request calls if all of them are quick, and otherwise none."""
    try:
        message = json.loads(body) if len(body) <= _LARGEST_QUICK else []
        called = [call["method"] for call in (message if isinstance(message, list) else [message])]
    except (ValueError, RecursionError, TypeError, KeyError):
        return []  # the dispatcher says what is wrong with it
    return called if all(method in _QUICK for method in called) else []


async def _refuse(request: Request, error: Exception) -> Response:
    """The response to an error that a route raised, or to a body that does not fit its model."""
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        error = InvalidValue(printable(f"{'.'.join(map(str, first['loc']))}: {first['msg']}"))
    return refusal_response(request.scope, error)

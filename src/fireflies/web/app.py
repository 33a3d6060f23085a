"""The app and its routes. Each turns a link into a seat, and gives only what that seat may know."""

import time
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager, nullcontext
from pathlib import Path
from typing import Annotated, TypeAlias
from urllib.parse import quote

from fastapi import APIRouter, FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, HTMLResponse, Response
from fastapi.staticfiles import StaticFiles
from pydantic import BaseModel, BeforeValidator, Field, StrictInt
from starlette.concurrency import run_in_threadpool
from starlette.routing import Route, WebSocketRoute

from fireflies.adapters.protocol import methods
from fireflies.adapters.protocol.dispatcher import respond
from fireflies.adapters.protocol.errors import ErrorCode, RequestError
from fireflies.adapters.protocol.params import normalize_numbers
from fireflies.core.errors import FirefliesError, InvalidValue, printable, quoted
from fireflies.core.registry import RULE_SETS
from fireflies.core.schema import Json
from fireflies.log import feed_codec
from fireflies.log.storage.files import PathLike, as_path
from fireflies.render import svg
from fireflies.web.context import Site, WebContext
from fireflies.web.guard import Guard, client_address, parse_hosts, parse_origins, refusal_response
from fireflies.web.limits import MAX_NAME_LENGTH, Limits, RateLimiter
from fireflies.web.push import Push
from fireflies.web.scheduler import Scheduler
from fireflies.web.tables import Folder, SeatHandle, Tables

_PACKAGE = Path(__file__).parent.parent
_PAGES, _SCREEN = _PACKAGE / "web" / "static", _PACKAGE / "render" / "screen"
# The first two mirror the package, so that the scripts' imports are the same here as on disk.
_STATIC = {"/static/web/static": _PAGES, "/static/render/screen": _SCREEN, "/static": _PAGES}
_OWN_FILES_ONLY = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data: blob:; "
    "style-src 'self' 'unsafe-inline'; base-uri 'none'; form-action 'self'"
}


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
        limits: Its limits on requests, tables and connections.
        now: Gives the time in seconds, for matches that have a clock.
    """
    if type(pace) not in (int, float) or not 0 <= pace <= 3600:
        raise InvalidValue(f"pace is from 0 to 3600 seconds, not {quoted(pace)}")
    origins, hosts = parse_origins(allow_origins), parse_hosts(allow_hosts)
    limits = limits or Limits()
    tables = Tables(Folder(as_path(logs), now), limits)
    site = Site(
        tables,
        limits,
        requests=RateLimiter(limits.rate, limits.burst),
        costly_work=RateLimiter(limits.costly_rate, limits.costly_burst),
    )

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        scheduler = Scheduler(tables, pace)
        scheduler.start()
        try:
            yield
        finally:
            scheduler.stop()
            tables.close()

    app = FastAPI(lifespan=lifespan, openapi_url=None)
    app.state.site = site
    app.add_middleware(Guard, site=site, origins=origins, hosts=hosts)
    app.add_exception_handler(FirefliesError, _refuse)
    app.add_exception_handler(RequestValidationError, _refuse)
    _add_protocol_routes(app, site)
    app.include_router(_page_routes(site))
    app.include_router(_polling_routes(site))
    for path, folder in _STATIC.items():
        app.mount(path, StaticFiles(directory=folder, check_dir=False))
    return app


def _add_protocol_routes(app: FastAPI, site: Site) -> None:
    """Add the routes for JSON-RPC calls, and for pushed updates."""

    def answer(link: str | None, caller: str, body: bytes) -> str:
        with nullcontext() if link is None else site.tables.open_seat(link) as handle:
            return respond(WebContext(site, caller, handle), body)

    async def call(request: Request) -> Response:
        # No form can send this type, and no other site's script without asking first.
        media_type = request.headers.get("content-type", "").partition(";")[0].strip().lower()
        if media_type != "application/json":
            raise RequestError(ErrorCode.REQUEST, "web.content_type")
        link, caller = request.path_params.get("link"), client_address(request.scope)
        response = await run_in_threadpool(answer, link, caller, await request.body())
        return Response(response, media_type=media_type) if response else Response(status_code=204)

    push = Push(site)
    app.router.add_route("/rpc", call, ["POST"])
    app.router.add_route("/seats/{link}/rpc", call, ["POST"])
    app.router.routes += [
        Route("/seats/{link}/events", push, methods=["GET"]),
        WebSocketRoute("/seats/{link}/events", push),
    ]


def _page_routes(site: Site) -> APIRouter:
    """The routes for pages and downloads."""
    routes = APIRouter()

    @routes.get("/")
    def lobby() -> FileResponse:
        return FileResponse(_PAGES / "lobby.html", headers=_OWN_FILES_ONLY)

    @routes.get("/protocol.d.ts")
    def types() -> FileResponse:
        return FileResponse(_SCREEN / "protocol.d.ts", media_type="text/plain")

    @routes.get("/seats/{link}")
    def seat_page(link: str) -> FileResponse:
        return FileResponse(_PAGES / "seat.html", headers=_OWN_FILES_ONLY)

    @routes.get("/seats/{link}/replay")
    def replay(link: str, request: Request) -> HTMLResponse:
        with site.tables.open_seat(link) as handle:
            context = WebContext(site, client_address(request.scope), handle)
            context.charge_for("page")
            return HTMLResponse(methods.page(context, handle.table.name, handle.seat)["html"])

    @routes.get("/seats/{link}/log")
    def log(link: str, request: Request) -> Response:
        with site.tables.open_seat(link) as handle:
            context = WebContext(site, client_address(request.scope), handle)
            name = handle.table.name
            text = methods.log(context, name)["text"]
        game = quote(handle.table.match.game.name, safe="")
        headers = {"Content-Disposition": f'attachment; filename="{game}-{name}.jsonl"'}
        return Response(text, headers=headers, media_type="application/jsonl")

    return routes


# The bodies that the polling routes take

_WholeNumber: TypeAlias = Annotated[StrictInt, BeforeValidator(normalize_numbers)]


class _Player(BaseModel):
    name: Annotated[str, Field(max_length=MAX_NAME_LENGTH)] = ""
    bot: str | None = None


class _NewTable(BaseModel):
    game: str
    options: Annotated[Json, BeforeValidator(normalize_numbers)] = {}
    players: list[_Player]


class _Poll(BaseModel):
    since: _WholeNumber


class _Play(BaseModel):
    action: str
    expect: _WholeNumber


def _polling_routes(site: Site) -> APIRouter:
    """The routes for a client that polls and is sent pictures, as those of 1.0.0 did."""
    routes, tables = APIRouter(), site.tables

    @routes.get("/rule-sets")
    def rule_sets() -> list[str]:
        return list(RULE_SETS.names())

    @routes.post("/tables")
    def new_table(body: _NewTable, request: Request) -> list[Json]:
        context = WebContext(site, client_address(request.scope))
        context.charge_for("new")
        names = [player.name.strip() or None for player in body.players]
        bots = [player.bot for player in body.players]
        opened = methods.new(context, body.game, body.options, names, bots=bots)
        return [dict(link) for link in opened["links"]]

    @routes.get("/seats/{link}/board")
    def board(link: str, selected: str = "") -> Json:
        with tables.open_seat(link) as handle, handle.table.lock:
            match, seat = handle.table.match, handle.seat
            view = match.view(seat)
            facts = {
                "revision": match.revision,
                "name": None if seat is None else match.names[seat],
                "your_turn": seat is not None and seat == match.actor,
                "over": match.result is not None,
            }
        return {**facts, "svg": svg(view, names=match.names, selected=selected)}

    @routes.post("/seats/{link}/poll")
    def poll(link: str, body: _Poll) -> list[Json]:
        """What is new. If nothing is and a bot is due, its action is waited for."""
        with tables.open_seat(link) as handle:
            match = handle.table.match
            handle.table.play_bot(body.since)
            codec = feed_codec(match.game)
            return [codec.dump(item) for item in match.feed(handle.seat, body.since)]

    @routes.post("/seats/{link}/play")
    def play(link: str, body: _Play) -> None:
        with tables.open_seat(link) as handle, handle.table.changing() as match:
            match.play(body.action, seat=_player_seat(handle), expect=body.expect)

    @routes.post("/seats/{link}/resign")
    def resign(link: str) -> None:
        with tables.open_seat(link) as handle, handle.table.changing() as match:
            match.resign(_player_seat(handle))

    return routes


def _player_seat(handle: SeatHandle) -> int:
    if handle.seat is None:
        raise RequestError(ErrorCode.FORBIDDEN, "web.spectator")
    return handle.seat


def _refuse(request: Request, error: Exception) -> Response:
    """The response to an error that a route raised, or to a body that does not fit its model."""
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        error = InvalidValue(printable(f"{'.'.join(map(str, first['loc']))}: {first['msg']}"))
    return refusal_response(request.scope["path"], error)

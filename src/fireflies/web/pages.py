"""The routes for pages, their files, and downloads."""

import asyncio
import os
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from typing import Annotated
from urllib.parse import quote

from fastapi import APIRouter, FastAPI, Query, Request
from fastapi.responses import FileResponse, HTMLResponse, Response
from fastapi.staticfiles import StaticFiles
from starlette.types import Scope

from fireflies.adapters.protocol import methods
from fireflies.web.context import WebContext
from fireflies.web.responses import LOBBY_FROM_A_SEATS_PAGE, reader_language
from fireflies.web.site import Site
from fireflies.web.tables import SeatHandle

_PACKAGE = Path(__file__).parent.parent
_PAGES, _SCREEN = _PACKAGE / "web" / "static", _PACKAGE / "render" / "screen"
# The first two mirror the package, so that the scripts' imports are the same here as on disk.
_STATIC = {"/static/web/static": _PAGES, "/static/render/screen": _SCREEN, "/static": _PAGES}
_MEDIA_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
}
_OWN_FILES_ONLY = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data: blob:; "
    "style-src 'self' 'unsafe-inline'; base-uri 'none'; form-action 'self'"
}
_REVIEWS_KEPT = 8


def add_page_routes(app: FastAPI, site: Site) -> None:
    """Add the routes to an app."""
    app.include_router(_fixed_pages())
    app.include_router(_records(site))
    for path, folder in _STATIC.items():
        app.mount(path, _Files(directory=folder, check_dir=False))


class _Files(StaticFiles):
    """Files whose types do not come from `mimetypes`, which on Windows believes the registry."""

    def file_response(
        self,
        full_path: str | os.PathLike[str],
        stat_result: os.stat_result,
        scope: Scope,
        status_code: int = 200,
    ) -> Response:
        response = super().file_response(full_path, stat_result, scope, status_code)
        if media_type := _MEDIA_TYPES.get(Path(full_path).suffix):
            response.headers["Content-Type"] = media_type
        return response


def _fixed_pages() -> APIRouter:
    routes = APIRouter()

    def page(name: str) -> FileResponse:
        return FileResponse(_PAGES / name, headers=_OWN_FILES_ONLY, media_type="text/html")

    @routes.get("/")
    async def lobby() -> FileResponse:
        return page("lobby.html")

    @routes.get("/seats/{link}")
    async def seat(link: str) -> FileResponse:
        return page("seat.html")

    @routes.get("/seats/{link}/review")
    async def review_is_being_made(link: str) -> FileResponse:
        return page("review.html")

    @routes.get("/protocol.d.ts")
    async def types() -> FileResponse:
        return FileResponse(_SCREEN / "protocol.d.ts", media_type="text/plain")

    return routes


def _records(site: Site) -> APIRouter:
    routes, reviews = APIRouter(), _Reviews(site)

    @routes.get("/replay")
    async def shared_replay(game: str, request: Request) -> HTMLResponse:
        context, language = WebContext(site, request.scope), reader_language(request)
        context.charge_for("replay")
        make = partial(methods.replay, context, game, packed=True, home="./", language=language)
        return HTMLResponse((await site.threads.run(make, slow=True))["html"])

    @routes.get("/seats/{link}/replay")
    async def replay(
        link: str,
        request: Request,
        everything: Annotated[bool, Query(alias="all")] = False,
        review: bool = False,
    ) -> HTMLResponse:
        language = reader_language(request)

        def make(handle: SeatHandle) -> str:
            context = WebContext(site, request.scope, handle)
            context.charge_for("page")
            return methods.page(
                context,
                handle.table.name,
                handle.seat,
                everything=everything,
                home=LOBBY_FROM_A_SEATS_PAGE,
                language=language,
            )["html"]

        if review:
            return HTMLResponse(await reviews.page(link, request.scope, language))
        return HTMLResponse(await site.at_seat(link, make, slow=True))

    @routes.get("/seats/{link}/log")
    async def log(link: str, request: Request) -> Response:
        def download(handle: SeatHandle) -> Response:
            name, game = handle.table.name, quote(handle.table.match.game.name, safe="")
            text = methods.log(WebContext(site, request.scope, handle), name)["text"]
            headers = {"Content-Disposition": f'attachment; filename="{game}-{name}.jsonl"'}
            # Half a character, which only an old log may hold, becomes JSON's escape for it.
            data = text.encode(errors="backslashreplace")
            return Response(data, headers=headers, media_type="application/jsonl")

        return await site.at_seat(link, download, slow=True)

    return routes


class _Reviews:
    """The last few reviews. All at a table share one, and a reload does not make it again."""

    def __init__(self, site: Site) -> None:
        self._site = site
        self._pages: dict[tuple[str, str], Future[str]] = {}  # by table and language, oldest first

    async def page(self, link: str, scope: Scope, language: str) -> str:
        """The review of a link's match, once it is made."""
        key = await self._site.at_seat(link, lambda handle: handle.table.name), language
        if not (page := self._pages.get(key)):
            make = partial(self._make, link, scope, language)
            page = self._pages[key] = self._site.threads.submit_slow(make)
        try:
            html = await asyncio.shield(asyncio.wrap_future(page))  # others may wait for it too
        except Exception:
            if self._pages.get(key) is page:
                del self._pages[key]
            raise
        for old in [each for each, made in self._pages.items() if made.done()][:-_REVIEWS_KEPT]:
            del self._pages[old]
        return html

    def _make(self, link: str, scope: Scope, language: str) -> str:
        with self._site.tables.open_seat(link) as handle:
            context = WebContext(self._site, scope, handle)
            context.charge_for("review")
            home, name = LOBBY_FROM_A_SEATS_PAGE, handle.table.name
            return methods.review(context, match=name, home=home, language=language)["html"]

"""The routes. Each turns a link into a seat, and asks the match for what that seat may know."""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import entry_points
from pathlib import Path
from typing import Annotated, Any, Literal

from fastapi import FastAPI, HTTPException, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, HTMLResponse, JSONResponse
from fastapi.staticfiles import StaticFiles
from pydantic import BaseModel, Field, StrictInt

from examples.web.tables import Table, Tables
from fireflies import FirefliesError, Flashlights, Hive, IllegalAction, RecordError, StorageError
from fireflies.hive.firefly import RULE_SETS
from fireflies.log import feed_codec
from fireflies.render import html, svg

STATIC = Path(__file__).parent / "static"
GAMES: dict[str, type[Flashlights | Hive]] = {"flashlights": Flashlights, "hive": Hive}


class Player(BaseModel):
    name: Annotated[str, Field(max_length=40)] = ""
    bot: Literal["random", "best"] | None = None


class NewTable(BaseModel):
    game: Literal["flashlights", "hive"]
    options: dict[str, Any] = {}
    players: list[Player]


class Poll(BaseModel):
    since: StrictInt


class Play(BaseModel):
    action: str
    expect: StrictInt


def create_app(logs: Path) -> FastAPI:
    """The app, with its matches in a folder."""
    tables = Tables(logs)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        yield
        tables.close()

    app = FastAPI(lifespan=lifespan, openapi_url=None)
    app.mount("/static", StaticFiles(directory=STATIC))
    app.add_exception_handler(FirefliesError, refuse)
    app.add_exception_handler(RequestValidationError, refuse)

    def seat_of(link: str) -> tuple[Table, int | None]:
        if not (found := tables.find(link)):
            raise HTTPException(404, "there is no such seat: check the link")
        return found

    def player_of(link: str) -> tuple[Table, int]:
        table, seat = seat_of(link)
        if seat is None:
            raise HTTPException(403, "a spectator cannot play")
        return table, seat

    @app.get("/")
    def lobby() -> FileResponse:
        return FileResponse(STATIC / "lobby.html")

    @app.get("/rule-sets")
    def rule_sets() -> list[str]:
        installed = entry_points(group="fireflies.rule_sets").names
        return [*RULE_SETS, "alternative-strict", *sorted(installed)]

    @app.post("/tables")
    def new_table(new: NewTable) -> list[dict[str, Any]]:
        game = GAMES[new.game].from_options(new.options)
        names = [player.name.strip() or None for player in new.players]
        links = tables.create(game, names, [player.bot for player in new.players])
        return [
            {
                "seat": seat,
                "name": "Spectators" if seat is None else names[seat] or game.seat_names[seat],
                "path": f"/seats/{link}",
            }
            for seat, link in links.items()
        ]

    @app.get("/seats/{link}")
    def seat_page(link: str) -> FileResponse:
        return FileResponse(STATIC / "seat.html")

    @app.get("/seats/{link}/board")
    def board(link: str, selected: str = "") -> dict[str, Any]:
        table, seat = seat_of(link)
        with table.lock:
            view, revision = table.match.view(seat), table.match.revision
        return {
            "revision": revision,
            "name": None if seat is None else table.match.names[seat],
            "your_turn": bool(view.legal_actions),
            "over": view.result is not None,
            "svg": svg(view, names=table.match.names, selected=selected),
        }

    @app.post("/seats/{link}/poll")
    def poll(link: str, asked: Poll) -> list[dict[str, Any]]:
        """What is new. Bots act here, so they keep a watchable pace and need no thread."""
        table, seat = seat_of(link)
        if asked.since == table.match.revision:
            table.let_a_bot_act()
        codec = feed_codec(table.match.game)
        return [codec.dump(item) for item in table.match.feed(seat, asked.since)]

    @app.post("/seats/{link}/play")
    def play(link: str, asked: Play) -> None:
        table, seat = player_of(link)
        with table.lock:
            table.match.play(asked.action, seat=seat, expect=asked.expect)

    @app.post("/seats/{link}/resign")
    def resign(link: str) -> None:
        table, seat = player_of(link)
        with table.lock:
            table.match.resign(seat)

    @app.get("/seats/{link}/replay")
    def replay(link: str) -> HTMLResponse:
        table, seat = seat_of(link)
        return HTMLResponse(html(table.match, seat=seat))

    return app


def refuse(_: Request, error: Exception) -> JSONResponse:
    """Every refusal is `{"detail": sentence}`."""
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        return JSONResponse({"detail": f"{'.'.join(map(str, first['loc']))}: {first['msg']}"}, 422)
    if isinstance(error, RecordError | StorageError):  # what is wrong with a log may be a secret
        logging.getLogger("uvicorn.error").error("%s", error)
        return JSONResponse({"detail": "this match's log cannot be used: ask the host"}, 503)
    return JSONResponse({"detail": str(error)}, 409 if isinstance(error, IllegalAction) else 422)

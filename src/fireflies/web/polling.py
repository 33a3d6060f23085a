"""The routes for a client that polls and is sent pictures, as those of 1.0.0 did."""

import asyncio
from functools import partial
from typing import Annotated, TypeAlias

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, BeforeValidator, Field, StrictInt

from fireflies.adapters.protocol import methods
from fireflies.adapters.protocol.errors import ErrorCode, RequestError
from fireflies.adapters.protocol.params import normalize_numbers
from fireflies.core.registry import RULE_SETS
from fireflies.core.schema import Json
from fireflies.log import feed_codec
from fireflies.render import svg
from fireflies.web.context import WebContext
from fireflies.web.limits import MAX_NAME_LENGTH
from fireflies.web.responses import json_response
from fireflies.web.scheduler import Scheduler
from fireflies.web.site import Site
from fireflies.web.tables import SeatHandle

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


def polling_routes(site: Site, scheduler: Scheduler) -> APIRouter:
    """The routes, for one server."""
    routes = APIRouter()

    @routes.get("/rule-sets")
    async def rule_sets() -> Response:
        return json_response(await site.threads.run(RULE_SETS.names, slow=True))

    @routes.post("/tables")
    async def new_table(body: _NewTable, request: Request) -> Response:
        context = WebContext(site, request.scope)
        context.charge_for("new")
        names = [player.name.strip() or None for player in body.players]
        bots = [player.bot for player in body.players]
        new = partial(methods.new, context, body.game, body.options, names, bots=bots)
        opened = await site.threads.run(new, slow=True)
        return json_response(opened["links"])

    @routes.get("/seats/{link}/board")
    async def board(link: str, selected: str = "") -> Response:
        return json_response(await site.at_seat(link, lambda handle: _board(handle, selected)))

    @routes.post("/seats/{link}/poll")
    async def poll(link: str, body: _Poll) -> Response:
        """What is new. If nothing is and a bot is due, its action is waited for."""
        with await site.open_seat(link) as handle:
            if bots_turn := await site.threads.run(
                partial(scheduler.hurry, handle.table, body.since)
            ):
                await asyncio.shield(asyncio.wrap_future(bots_turn))  # others may wait for it too
            return json_response(await site.threads.run(partial(_feed, handle, body.since)))

    @routes.post("/seats/{link}/play")
    async def play(link: str, body: _Play) -> None:
        def change(handle: SeatHandle) -> None:
            with handle.table.changing() as match:
                match.play(body.action, seat=_player_seat(handle), expect=body.expect)

        with site.tables.holding(link):
            await site.at_seat(link, change)

    @routes.post("/seats/{link}/resign")
    async def resign(link: str) -> None:
        def change(handle: SeatHandle) -> None:
            with handle.table.changing() as match:
                match.resign(_player_seat(handle))

        with site.tables.holding(link):
            await site.at_seat(link, change)

    return routes


def _board(handle: SeatHandle, selected: str) -> Json:
    with handle.table.lock:
        match, seat = handle.table.match, handle.seat
        view = match.view(seat)
        facts = {
            "revision": match.revision,
            "name": None if seat is None else match.names[seat],
            "your_turn": seat is not None and seat == match.actor,
            "over": match.result is not None,
        }
    return {**facts, "svg": svg(view, names=match.names, selected=selected)}


def _feed(handle: SeatHandle, since: int) -> list[Json]:
    match = handle.table.match
    codec = feed_codec(match.game)
    return [codec.dump(item) for item in match.feed(handle.seat, since)]


def _player_seat(handle: SeatHandle) -> int:
    if handle.seat is None:
        raise RequestError(ErrorCode.FORBIDDEN, "web.spectator")
    return handle.seat

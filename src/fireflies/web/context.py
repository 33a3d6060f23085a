"""The protocol's context over HTTP, where a caller is one seat, a spectator or anonymous."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar, TypeVarTuple
from urllib.parse import quote

from starlette.types import Scope

from fireflies.adapters.protocol.context import Context
from fireflies.adapters.protocol.errors import ErrorCode, RequestError
from fireflies.adapters.protocol.params import Method
from fireflies.adapters.protocol.payloads import Link, Opened, Rematch
from fireflies.adapters.protocol.settings import TableSettings
from fireflies.adapters.protocol.table import Table
from fireflies.core.compat import records_real_table
from fireflies.core.game import Actor, AnyGame
from fireflies.core.languages import words_of
from fireflies.core.phrases import phrase
from fireflies.core.schema import Json
from fireflies.web.site import Site, bill_of, client_address
from fireflies.web.tables import SeatHandle, resolve_bounded_bot
from fireflies.web.workers import Kind

T = TypeVar("T")
Args = TypeVarTuple("Args")

# The units of costly work that a call of each method counts as.
_COSTS = {
    "review": 20,
    **dict.fromkeys(["audit", "replay", "page", "hint", "analyse"], 5),
    **dict.fromkeys(["new", "rematch", "games", "rule_sets", "chart", "messages"], 1),
    "rpc.discover": 1,
}
# The queue of each function of `work`. The others read records.
_QUEUES: dict[str, Kind] = {"hint": "thinking", "analyse": "thinking", "review": "reviews"}


class WebContext(Context):
    """The context of one HTTP request.

    Args:
        site: The server.
        scope: The request, once the guard has let it pass.
        handle: The caller's seat, if the request was made to a link.
    """

    max_seconds = 2  # as long as any bot here may think

    def __init__(self, site: Site, scope: Scope, handle: SeatHandle | None = None) -> None:
        limits = site.limits
        self.max_bytes, self.max_calls = limits.request_bytes, limits.batch_calls
        self.max_review_seconds, self.max_plies = limits.review_seconds, limits.page_plies
        self._site, self._scope, self._handle = site, scope, handle
        self._bill = bill_of(scope)
        self._calls = 0

    def run_apart(self, function: Callable[[*Args], T], /, *args: *Args) -> T:
        kind = _QUEUES.get(function.__name__, "records")
        client = client_address(self._scope)
        with self._site.threads.aside():
            return self._site.workers.run(kind, client, partial(function, *args))

    def authorize(self, method: Method, params: Json) -> Json:
        self._calls += 1
        if self._calls > 1:  # the guard has counted the first call, as the request
            self._bill.add_requests(1, self._handle.link if self._handle else None)
        if not isinstance(self, method.context_type):
            raise RequestError(ErrorCode.FORBIDDEN, "web.host_only", method=method.name)
        for name in "seed", "secret":
            if params.get(name) is not None:
                raise RequestError(ErrorCode.FORBIDDEN, f"web.{name}")
        # An analysis of a position or a review of a record needs no match, and so no link.
        is_sent = params.get("position") is not None or params.get("text") is not None
        if params.get("match") is not None or ("match" in method.params and not is_sent):
            params = self._for_own_seat(method, params)
        self.charge_for(method.name)
        return params

    def authorize_log(self, table: Table) -> None:
        if not table.match.result:
            raise RequestError(ErrorCode.FORBIDDEN, "web.log_withheld")

    def offers(self, game: AnyGame) -> bool:
        return not records_real_table(game)  # which needs someone to play for chance

    def table(self, name: str) -> Table:
        assert self._handle  # and `authorize` has made sure that the name is its table's
        return self._handle.table

    def open(self, settings: TableSettings, language: str) -> Opened:
        if not self.offers(settings.game):
            raise RequestError(ErrorCode.FORBIDDEN, "web.real_table", game=settings.game.name)
        name, keys = self._site.tables.folder.create(settings)
        links = [
            Link(seat=seat, name=_link_name(settings, seat, language), path=self._path(name, key))
            for seat, key in keys.items()
        ]
        return Opened(match=name, links=links)

    def open_rematch(self, name: str, seat: int | None, settings: TableSettings) -> Rematch:
        assert self._handle
        table = self._handle.table
        if table.rematch is None:
            if seat is None:  # a spectator may follow the players to a rematch, but not start one
                raise RequestError(ErrorCode.FORBIDDEN, "web.spectator")
            table.rematch = self._site.tables.folder.create_rematch(table, settings)
        path = self._path(table.rematch, self._handle.key)
        return Rematch(match=table.rematch, seat=seat, path=path)

    def resolve_bot(self, name: str, game: AnyGame) -> str:
        return resolve_bounded_bot(name, game)

    def charge_for(self, method: str) -> None:
        """Count a method's costly work, if it has any, against the caller's address."""
        if method in _COSTS:
            self._bill.add_costly_work(_COSTS[method])

    def _path(self, table: str, key: str) -> str:
        """A link's path on the host, with the prefix that the app is mounted or proxied under."""
        return f"{quote(self._scope['root_path'])}/seats/{table}-{key}"

    def _for_own_seat(self, method: Method, params: Json) -> Json:
        """The params with the link's match and seat. A call that names others is refused."""
        if not (handle := self._handle):
            raise RequestError(ErrorCode.FORBIDDEN, "web.needs_link", method=method.name)
        own = {"match": handle.table.name, "seat": handle.seat}
        if any(params.get(name, value) != value for name, value in own.items()):
            raise RequestError(ErrorCode.FORBIDDEN, "web.other_seat")
        if handle.seat is None and _is_for_players(method):
            raise RequestError(ErrorCode.FORBIDDEN, "web.spectator")
        start = "expect" if method.name == "outcome" else "since"
        if start in method.params and type(since := params.get(start) or 0) is int:
            self._bill.add_frames(handle, since)
        return params | {name: value for name, value in own.items() if name in method.params}


def _is_for_players(method: Method) -> bool:
    """Whether a spectator may not call a method. `play` takes a null seat, only to refuse it."""
    seat = method.params.get("seat")
    return method.name == "play" or (seat is not None and seat.shape in (int, Actor))


def _link_name(settings: TableSettings, seat: int | None, language: str) -> str:
    words, seats = words_of(language), settings.game.seat_names
    if seat is None:
        return words.say(phrase("Spectators"))
    return settings.players[seat] or words.names(seats, seats)[seat]

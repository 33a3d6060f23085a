"""The methods of the protocol. Their signatures and docstrings are published as they stand."""

from typing import Annotated, TypeAlias, TypeVar

from fireflies.adapters.protocol.context import Context, HostContext
from fireflies.adapters.protocol.errors import ErrorCode, RequestError, refusal_json
from fireflies.adapters.protocol.games import game_info, installed_games
from fireflies.adapters.protocol.openrpc import openrpc_document
from fireflies.adapters.protocol.params import Method
from fireflies.adapters.protocol.payloads import (
    Audit,
    Charts,
    Closed,
    GameList,
    Hint,
    Log,
    Messages,
    Opened,
    Page,
    Picture,
    Receipts,
    Rematch,
    RouteList,
    Ruling,
    TimeControl,
    Update,
    View,
    Witness,
)
from fireflies.adapters.protocol.table import TableSettings, check_bots_need_not_sign, viewer
from fireflies.bots import analyse as analyse_position
from fireflies.bots import make_bot
from fireflies.bots.analysis.position import (
    DEFAULT_NODES,
    AnalysisJson,
    analysis_json,
    limits_or_default,
    require_hive,
)
from fireflies.core.compat import routes_of, title_of
from fireflies.core.errors import IllegalAction, RecordError, UnreadableRecord
from fireflies.core.game import Actor, AnyGame, as_seat
from fireflies.core.messages import MESSAGES
from fireflies.core.schema import Json
from fireflies.formats.auditing import audit_files
from fireflies.formats.naming import game_named, position_named
from fireflies.formats.reading import records
from fireflies.formats.sources import Source, is_zip
from fireflies.log import Clock, Dice, Match
from fireflies.log.events import OfferKind
from fireflies.log.match import AnyMatch
from fireflies.log.witness import as_witness
from fireflies.render import html, svg, text
from fireflies.render.renderer import renderable
from fireflies.render.scene import routes_json

T = TypeVar("T")

Action: TypeAlias = str | Annotated[Json, "GameAction"]
Names: TypeAlias = list[str | None]


# Methods that start, show and change a match


def new(
    context: Context,
    game: str,
    options: Json | None = None,
    players: Names | int | None = None,
    seed: int | None = None,
    clock: TimeControl | None = None,
    bots: Names | None = None,
    secret: str | None = None,
    nonces: list[str] | None = None,
    signers: Names | None = None,
) -> Opened:
    """Start a match.

    `game` is an installed game's name, or a Hive type, game string or position line. `players`
    and `bots` have a name or null for each seat, and so say how many play; `players` may also be
    just that number. A `seed` makes the dice and the bots repeatable, and guessable.

    A host that has shown the dice's commitment gives their `secret`, and the `nonces` that it then
    took, one for each seat. `signers` has a public key or null for each seat.
    """
    count = players if isinstance(players, int) else len(players or bots or ()) or None
    if count is not None and "players" in game_named(game).options:
        options = {"players": count, **(options or {})}
    rules = game_named(game, options)
    settings = TableSettings(
        game=rules,
        players=_for_each_seat("players", players, rules),
        bots=_for_each_seat("bots", bots, rules),
        clock=Clock(**clock) if clock else None,
        seed=seed,
        dice=None if secret is None else Dice(secret),
        nonces=_one_each("nonces", nonces, rules),
        signers=_one_each("signers", signers, rules),
    )
    return context.open(settings)


def view(context: Context, match: str, seat: Actor | None) -> View:
    """What a seat may know now, and what it may do.

    A seat of null is a spectator. "chance" sees what a spectator does, and chance's actions.
    """
    return context.table(match).view(seat)


def frames(context: Context, match: str, seat: Actor | None, since: int = 0) -> Update:
    """A seat's frames after entry `since`."""
    return context.table(match).update(seat, since)


def receipts(context: Context, match: str, since: int = 0) -> Receipts:
    """The receipt of each revision from `since` on, also those that no view was sent for."""
    return context.table(match).receipts(since)


def play(
    context: Context,
    match: str,
    seat: Actor | None,
    action: Action,
    expect: int | None = None,
    signature: str | None = None,
) -> Update:
    """Play an action, and any chance after it.

    With `expect`, it is refused unless that is the revision, so nothing is played twice. Where
    the dice are rolled outside, the host plays their outcomes as the seat "chance". A seat that has
    a signer must give its `signature`, here and to resign, offer, accept or decline.
    """
    table = context.table(match)
    loaded = _action(table.match.game, action)
    return table.act(
        seat, lambda: table.match.play(loaded, seat=seat, expect=expect, signature=signature)
    )


def resign(
    context: Context, match: str, seat: int, expect: int | None = None, signature: str | None = None
) -> Update:
    """End the match: this seat gives up, and all the others win."""
    table = context.table(match)
    return table.act(seat, lambda: table.match.resign(seat, expect=expect, signature=signature))


def offer(
    context: Context,
    match: str,
    seat: int,
    kind: OfferKind,
    expect: int | None = None,
    signature: str | None = None,
) -> Update:
    """Offer a draw, or ask to take this seat's last action back. Bots accept only the latter."""
    table = context.table(match)
    return table.act(
        seat, lambda: table.match.offer(kind, seat, expect=expect, signature=signature)
    )


def accept(
    context: Context,
    match: str,
    seat: int,
    kind: OfferKind | None = None,
    expect: int | None = None,
    signature: str | None = None,
) -> Update:
    """Accept an offer. It happens once every other seat has. `kind` chooses between two."""
    table = context.table(match)
    return table.act(
        seat, lambda: table.match.accept(seat, kind, expect=expect, signature=signature)
    )


def decline(
    context: Context,
    match: str,
    seat: int,
    kind: OfferKind | None = None,
    expect: int | None = None,
    signature: str | None = None,
) -> Update:
    """Decline an offer. `kind` chooses between two."""
    table = context.table(match)
    return table.act(
        seat, lambda: table.match.decline(seat, kind, expect=expect, signature=signature)
    )


def why_not(context: Context, match: str, seat: Actor, action: Action) -> Ruling:
    """The refusal that `play` would give. Nothing changes."""
    table = context.table(match)
    return _ruling(table.match.why_not(_action(table.match.game, action), seat))


def why_idle(context: Context, match: str, seat: int, piece: str) -> Ruling:
    """The rule that keeps the seat that is due from playing a piece at all."""
    table = context.table(match)
    if not (ask := getattr(table.match.view(seat), "why_idle", None)):
        raise RequestError(ErrorCode.PARAMS, "protocol.no_pieces", game=title_of(table.match.game))
    return _ruling(ask(piece))


def routes(context: Context, match: str, seat: int, action: Action) -> RouteList:
    """The cells that a legal action's pieces would pass. Nothing changes."""
    table = context.table(match)
    game = table.match.game
    loaded = _action(game, action)
    with table.lock:
        if refusal := table.match.why_not(loaded, seat):
            raise refusal
        state = table.match.state
    legal = game.parse(state, action) if isinstance(action, str) else loaded
    return RouteList(routes=routes_json(routes_of(game, state, legal)))


def hint(context: Context, match: str, seat: int, bot: str = "best") -> Hint:
    """What a bot would play for the seat that is due, from that seat's view. Nothing changes."""
    table = context.table(match)
    with table.lock:
        game, state, seen = table.match.game, table.match.state, table.match.view(seat)
        if table.match.actor != seat:
            raise RequestError(ErrorCode.REFUSED, "protocol.not_due", seat=seat)
    chosen = make_bot(context.resolve_bot(bot, game), game).choose(seen)
    return Hint(action=game.format(state, chosen))


def picture(
    context: Context, match: str, seat: Actor | None, selected: str | None = None
) -> Picture:
    """A seat's view as SVG and as text. `selected` is a piece, or the SVG's `data-select`."""
    table = context.table(match)
    seen, names = renderable(table.match.game, table.match.view(viewer(seat))), table.match.names
    return Picture(svg=svg(seen, names=names, selected=selected), text=text(seen, names))


def page(context: Context, match: str, seat: Actor | None) -> Page:
    """A page that replays the match as a seat saw it."""
    return Page(html=html(context.table(match).match.copy(), seat=viewer(seat)))


def log(context: Context, match: str) -> Log:
    """The log, which holds every secret. Over HTTP it is given only once the match has ended."""
    table = context.table(match)
    context.authorize_log(table)
    return table.log()


def rematch(
    context: Context, match: str, seat: int | None, signers: Names | None = None
) -> Rematch:
    """After the end, the same game with each player one seat on. All who ask get the same match.

    No key is carried over. Whoever asks first may give new `signers`, by the seats of the rematch.
    """
    table = context.table(match)
    if not table.match.result:
        raise RequestError(ErrorCode.REFUSED, "protocol.not_ended")
    next_seat = table.rematch_seat(None if seat is None else as_seat(table.match.game, seat))
    settings = table.rematch_settings(_one_each("signers", signers, table.match.game))
    with table.changing():
        if table.rematch and any(settings.signers):
            raise RequestError(ErrorCode.REFUSED, "protocol.rematch_started")
        return context.open_rematch(match, next_seat, settings)


# Methods for the host only


def advance(context: HostContext, match: str, seat: int | None) -> Update:
    """Do one thing that needs no person, if any is due: a timeout, or a seated bot's action.

    For the host only: a server does this by itself. `seat` is whose frames to give.
    """
    table = context.table(match)
    if seat is not None:
        as_seat(table.match.game, seat)  # refuse a wrong seat before anything changes

    def do_what_is_due() -> None:
        if not table.time_out_if_due():
            table.play_bot(table.match.revision)

    return table.act(seat, do_what_is_due)


def undo(
    context: HostContext,
    match: str,
    seat: Actor | None,
    force: bool = False,
    expect: int | None = None,
) -> Update:
    """Take back a seat's last action without asking the others. For the host only.

    With a seat of null or "chance" it takes back the last action, whoever's that was. It needs
    `force` to go back past a die or a secret that was shown, except on a scoresheet.
    """
    table = context.table(match)
    whose = seat if isinstance(seat, int) else ...
    return table.act(seat, lambda: table.match.undo(whose, force=force, expect=expect))


def load(
    context: HostContext, text: str, secret: str | None = None, bots: Names | None = None
) -> Opened:
    """Open a match from what `log` gave, once it has passed its audit. For the host only."""
    dice = None if secret is None else Dice(secret)
    match: AnyMatch = Match._from_text(text, dice, now=context.now)
    bot_names = _for_each_seat("bots", bots, match.game)
    check_bots_need_not_sign(bot_names, match.signers)
    return context.add(match, bot_names)


def close(context: HostContext, match: str) -> Closed:
    """Forget a match. For the host only."""
    context.close(match)
    return Closed()


# Methods that need no match


def games(context: Context) -> GameList:
    """The installed games that the caller may start, with all that a form for that needs."""
    return GameList(games=[game_info(game) for game in installed_games() if context.offers(game)])


def audit(
    context: Context,
    text: str,
    name: str = "record",
    witness: Annotated[Json, Witness] | None = None,
) -> Audit:
    """A report for each game in a log, game string, PGN or SGF. `name` is only a label.

    A log that contradicts the `witness`, which is what one seat kept, is tampered.
    """
    kept = None if witness is None else as_witness(witness)
    reports = audit_files([_source(name, text)], None, False, None, witness=kept)
    return Audit(reports=[report.to_json() for report in reports])


def replay(context: Context, text: str, name: str = "record", index: int = 0) -> Page:
    """A page that replays one game of a record, counted from 0, with its audit's findings."""
    count = 0
    for count, record in enumerate(records([_source(name, text)]), 1):
        if count == index + 1:
            if isinstance(record, RecordError):
                raise record
            return Page(html=html(record))
    raise RequestError(ErrorCode.PARAMS, "protocol.no_record", index=index, count=count)


def analyse(
    context: Context,
    position: str | None = None,
    match: str | None = None,
    nodes: int | None = None,
    depth: int | None = None,
    seconds: float | None = None,
    moves: int = 1,
) -> AnalysisJson:
    """How a position of Hive stands for the side to move, with its best `moves`.

    Give a `position`, as a type, a game string or a position line; or a `match`, for its present
    one. It stops at the first limit that it reaches, and over HTTP after two seconds at the latest.
    """
    if position is not None and match is None:
        game, state = position_named(position)
    elif match is not None and position is None:
        played = context.table(match).match
        game, state = require_hive(played.game, "an analysis"), played.state
    else:
        raise RequestError(ErrorCode.PARAMS, "protocol.position_or_match")
    limits = limits_or_default(nodes, depth, seconds, DEFAULT_NODES)
    seconds = min(filter(None, [limits.seconds, context.max_seconds]), default=None)
    found = analyse_position(
        game, state, nodes=limits.nodes, depth=limits.depth, seconds=seconds, moves=moves
    )
    return analysis_json(game, state, found)


def chart(context: Context, game: str) -> Charts:
    """A game's phases and steps. A frame's `trigger` is an event of the XState machine."""
    rules = game_named(game)
    return Charts(xstate=rules.chart.xstate(rules.name), mermaid=rules.chart.mermaid())


def messages(context: Context) -> Messages:
    """The English of every refusal, to translate by key."""
    return Messages(messages=dict(MESSAGES))


def discover(context: Context) -> Json:
    """The OpenRPC description of the protocol, with the types of every installed game."""
    return openrpc_document(METHODS.values(), installed_games())


def _source(name: str, text: str) -> Source:
    data = text.encode("utf-8", "replace")
    # An archive could unpack to far more than a request may hold.
    return Source(
        name, UnreadableRecord("send an archive's files singly") if is_zip(data) else data
    )


def _ruling(refusal: IllegalAction | None) -> Ruling:
    return Ruling(refusal=refusal_json(refusal) if refusal else None)


def _action(game: AnyGame, action: Action) -> object:
    """An action's text as it is, or the action that its JSON stands for."""
    return action if isinstance(action, str) else game.json.action.load(action)


def _for_each_seat(name: str, given: Names | int | None, game: AnyGame) -> Names:
    """The param `name` as one name or `None` for each seat."""
    seats = len(game.seat_names)
    if given is None or given == seats:
        return [None] * seats
    if isinstance(given, int):
        raise RequestError(ErrorCode.PARAMS, "protocol.seats", name=name, seats=seats)
    return [each or None for each in _one_each(name, given, game)]


def _one_each(name: str, given: list[T] | None, game: AnyGame) -> list[T]:
    """The param `name`, which must have an item for each seat; empty if it was left out."""
    seats = len(game.seat_names)
    if given is not None and len(given) != seats:
        raise RequestError(ErrorCode.PARAMS, "protocol.seats", name=name, seats=seats)
    return given or []


_FUNCTIONS = (
    *(new, view, frames, receipts, play, resign, offer, accept, decline, why_not, why_idle),
    *(routes, hint, picture, page, log, rematch, advance, undo, load, close),
    *(games, audit, replay, analyse, chart, messages),
)
METHODS = {function.__name__: Method(function) for function in _FUNCTIONS}
"""Every method by name, in the order in which they are published."""

METHODS["rpc.discover"] = Method(discover, "rpc.discover")

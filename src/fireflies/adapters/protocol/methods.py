"""The methods of the protocol. Their signatures and docstrings are published as they stand."""

from typing import Annotated, TypeAlias, TypeVar

from attrs import evolve

from fireflies.adapters.protocol import work
from fireflies.adapters.protocol.context import Context, HostContext
from fireflies.adapters.protocol.errors import ErrorCode, RequestError, refusal_json
from fireflies.adapters.protocol.games import game_info, installed_games
from fireflies.adapters.protocol.hive import compared_rule_sets
from fireflies.adapters.protocol.names import checked_names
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
    Outcome,
    Page,
    Picture,
    Receipts,
    Rematch,
    RouteList,
    RuleSets,
    Ruling,
    TimeControl,
    Update,
    View,
    Witness,
)
from fireflies.adapters.protocol.settings import TableSettings, check_bots_need_not_sign
from fireflies.adapters.protocol.table import Table
from fireflies.adapters.protocol.views import viewer
from fireflies.bots.analysis.position import (
    DEFAULT_NODES,
    AnalysisJson,
    limits_or_default,
    require_hive,
)
from fireflies.core.compat import routes_of, title_of
from fireflies.core.errors import IllegalAction
from fireflies.core.game import Actor, AnyGame, as_seat
from fireflies.core.languages import LANGUAGES, best_language
from fireflies.core.schema import Json
from fireflies.core.sight import ALL, Viewer
from fireflies.formats.naming import game_named
from fireflies.hive import Hive, HiveState
from fireflies.log import Clock, Dice, Match
from fireflies.log.events import OfferKind
from fireflies.log.match import AnyMatch
from fireflies.render import svg, text
from fireflies.render.renderer import renderable
from fireflies.render.scene import routes_json
from fireflies.render.words import catalogue_json, messages_in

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
    gather: bool = False,
    check_names: bool | None = None,
    *,
    language: str = "en",
) -> Opened:
    """Start a match.

    `game` is an installed game's name, or a Hive type, game string or position line. `players`
    and `bots` have a name or null for each seat, and so say how many play; `players` may also be
    just that number. A `seed` makes the dice and the bots repeatable, and guessable.

    A host that has shown the dice's commitment gives their `secret`, and the `nonces` that it then
    took, one for each seat. `signers` has a public key or null for each seat.

    With `gather`, the match starts only when every person has called `join`. With `check_names`,
    which is the default then, names that look alike or show nothing are refused.
    """
    count = players if isinstance(players, int) else len(players or bots or ()) or None
    if count is not None and ";" not in game and "players" in game_named(game).options:
        options = {"players": count, **(options or {})}
    rules = _game_named(context, game, options)
    names = _for_each_seat("players", players, rules)
    if gather if check_names is None else check_names:
        names = checked_names(names, rules.seat_names)
    settings = TableSettings(
        game=rules,
        players=names,
        bots=_for_each_seat("bots", bots, rules),
        clock=Clock(**clock) if clock else None,
        seed=seed,
        dice=None if secret is None else Dice(secret),
        nonces=_one_each("nonces", nonces, rules),
        signers=_one_each("signers", signers, rules),
    )
    return context.open(settings.gathering() if gather else settings, language)


def join(
    context: Context,
    match: str,
    seat: int,
    nonce: str | None = None,
    signer: str | None = None,
    *,
    language: str = "en",
) -> Update:
    """Sit down at a table that gathers. Its match starts with the last person to do so.

    A game with dice needs a `nonce`: any text that the host could not guess, made up after the
    view's `commitment` was seen. `signer` is a public key. The same join may be sent again.
    """
    table = context.table(match)
    table.join(seat, nonce, signer)
    return table.update(seat, 0, language)


def view(context: Context, match: str, seat: Actor | None, *, language: str = "en") -> View:
    """What a seat may know now, and what it may do.

    A seat of null is a spectator. "chance" sees what a spectator does, and chance's actions.
    """
    return context.table(match).view(seat, language)


def frames(
    context: Context, match: str, seat: Actor | None, since: int = 0, *, language: str = "en"
) -> Update:
    """A seat's frames after entry `since`."""
    return context.table(match).update(seat, since, language)


def outcome(
    context: Context, match: str, seat: int, expect: int, *, language: str = "en"
) -> Outcome:
    """What became of a call with `expect` whose reply was lost, or that another entry overtook.

    It was `stored` if the next entry is this seat's own. If it was not, and the position is still
    the `same_position`, a move may be sent again with the new revision.
    """
    return _started(context, match).outcome(seat, expect, language)


def receipts(context: Context, match: str, since: int = 0) -> Receipts:
    """The receipt of each revision from `since` on, also those that no view was sent for."""
    return _started(context, match).receipts(since)


def play(
    context: Context,
    match: str,
    seat: Actor | None,
    action: Action,
    expect: int | None = None,
    signature: str | None = None,
    *,
    language: str = "en",
) -> Update:
    """Play an action, and any chance after it.

    With `expect`, it is refused unless that is the revision, so nothing is played twice. Where
    the dice are rolled outside, the host plays their outcomes as the seat "chance". A seat that has
    a signer must give its `signature`, here and to resign, offer, accept or decline.
    """
    table = _started(context, match)
    loaded = _action(table.match.game, action)
    return table.act(
        seat,
        lambda: table.match.play(loaded, seat=seat, expect=expect, signature=signature),
        language,
    )


def resign(
    context: Context,
    match: str,
    seat: int,
    expect: int | None = None,
    signature: str | None = None,
    *,
    language: str = "en",
) -> Update:
    """End the match: this seat gives up, and all the others win."""
    table = _started(context, match)
    return table.act(
        seat, lambda: table.match.resign(seat, expect=expect, signature=signature), language
    )


def offer(
    context: Context,
    match: str,
    seat: int,
    kind: OfferKind,
    expect: int | None = None,
    signature: str | None = None,
    *,
    language: str = "en",
) -> Update:
    """Offer a draw, or ask to take this seat's last action back. Bots accept only the latter."""
    table = _started(context, match)
    return table.act(seat, lambda: table.offer(kind, seat, expect, signature), language)


def accept(
    context: Context,
    match: str,
    seat: int,
    kind: OfferKind | None = None,
    expect: int | None = None,
    signature: str | None = None,
    *,
    language: str = "en",
) -> Update:
    """Accept an offer. It happens once every other seat has. `kind` chooses between two."""
    table = _started(context, match)
    return table.act(
        seat, lambda: table.match.accept(seat, kind, expect=expect, signature=signature), language
    )


def decline(
    context: Context,
    match: str,
    seat: int,
    kind: OfferKind | None = None,
    expect: int | None = None,
    signature: str | None = None,
    *,
    language: str = "en",
) -> Update:
    """Decline an offer. `kind` chooses between two."""
    table = _started(context, match)
    return table.act(
        seat, lambda: table.match.decline(seat, kind, expect=expect, signature=signature), language
    )


def why_not(
    context: Context, match: str, seat: Actor, action: Action, *, language: str = "en"
) -> Ruling:
    """The refusal that `play` would give. Nothing changes."""
    table = _started(context, match)
    return _ruling(table.match.why_not(_action(table.match.game, action), seat), table, language)


def why_idle(
    context: Context,
    match: str,
    seat: int,
    piece: str,
    by: str | None = None,
    *,
    language: str = "en",
) -> Ruling:
    """The rule that keeps the seat that is due from playing a piece at all.

    With `by`, it is the rule that keeps that other piece from throwing or attracting it.
    """
    table = _started(context, match)
    if not (ask := getattr(table.match.view(seat), "why_idle", None)):
        raise RequestError(ErrorCode.PARAMS, "protocol.no_pieces", game=title_of(table.match.game))
    return _ruling(ask(piece) if by is None else ask(piece, by), table, language)


def routes(context: Context, match: str, seat: int, action: Action) -> RouteList:
    """The cells that a legal action's pieces would pass. Nothing changes."""
    table = _started(context, match)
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
    table = _started(context, match)
    with table.lock:
        game, state, seen = table.match.game, table.match.state, table.match.view(seat)
        if table.match.actor != seat:
            raise RequestError(ErrorCode.REFUSED, "protocol.not_due", seat=seat)
    chosen = context.run_apart(work.hint, context.resolve_bot(bot, game), game, seen)
    return Hint(action=game.format(state, chosen))


def picture(
    context: Context,
    match: str,
    seat: Actor | None,
    selected: str | None = None,
    *,
    language: str = "en",
) -> Picture:
    """A seat's view as SVG and as text. `selected` is a piece, or the SVG's `data-select`."""
    table = _started(context, match)
    seen, names = renderable(table.match.game, table.match.view(viewer(seat))), table.match.names
    return Picture(
        svg=svg(seen, names=names, selected=selected, language=language),
        text=text(seen, names, language=language),
    )


def page(
    context: Context,
    match: str,
    seat: Actor | None,
    everything: bool = False,
    home: str | None = None,
    *,
    language: str = "en",
) -> Page:
    """A page that replays the match as a seat saw it.

    With `everything` it shows every secret, so over HTTP the match must have ended. `home` is the
    address of the lobby or playground that the page's links lead to.
    """
    table = _started(context, match)
    if everything:
        context.authorize_log(table)
    eyes: Viewer = ALL if everything else viewer(seat)
    settings = work.PageSettings(language, home, context.max_plies)
    return Page(html=context.run_apart(work.page, table.copy_of_match(), eyes, settings))


def log(context: Context, match: str) -> Log:
    """The log, which holds every secret. Over HTTP it is given only once the match has ended."""
    table = _started(context, match)
    context.authorize_log(table)
    return table.log()


def rematch(
    context: Context, match: str, seat: int | None, signers: Names | None = None
) -> Rematch:
    """After the end, the same game with each player one seat on. All who ask get the same match.

    No key is carried over. Whoever asks first may give new `signers`, by the seats of the rematch.
    But a table that gathered gathers again, and takes them by `join`.
    """
    table = _started(context, match)
    if not table.match.result:
        raise RequestError(ErrorCode.REFUSED, "protocol.not_ended")
    next_seat = table.rematch_seat(None if seat is None else as_seat(table.match.game, seat))
    keys = _one_each("signers", signers, table.match.game)
    settings = TableSettings.of_rematch(table.match, table.bot_names, keys)
    with table.changing():
        if table.rematch and any(settings.signers):
            raise RequestError(ErrorCode.REFUSED, "protocol.rematch_started")
        return context.open_rematch(match, next_seat, settings)


# Methods for the host only


def advance(context: HostContext, match: str, seat: int | None, *, language: str = "en") -> Update:
    """Do one thing that needs no person, if any is due: a timeout, or a seated bot's action.

    For the host only: a server does this by itself. `seat` is whose frames to give.
    """
    table = _started(context, match)
    if seat is not None:
        as_seat(table.match.game, seat)  # refuse a wrong seat before anything changes

    def do_what_is_due() -> None:
        if not table.time_out_if_due():
            table.play_bot(table.match.revision)

    return table.act(seat, do_what_is_due, language)


def undo(
    context: HostContext,
    match: str,
    seat: Actor | None,
    force: bool = False,
    expect: int | None = None,
    *,
    language: str = "en",
) -> Update:
    """Take back a seat's last action without asking the others. For the host only.

    With a seat of null or "chance" it takes back the last action, whoever's that was. It needs
    `force` to go back past a die or a secret that was shown, except on a scoresheet.
    """
    table = _started(context, match)
    whose = seat if isinstance(seat, int) else ...
    return table.act(seat, lambda: table.match.undo(whose, force=force, expect=expect), language)


def load(
    context: HostContext, text: str, secret: str | None = None, bots: Names | None = None
) -> Opened:
    """Open a match from what `log` gave, once it has passed its audit. For the host only."""
    dice = None if secret is None else Dice(secret)
    match: AnyMatch = Match._from_text(text, dice, now=context.now)
    bot_names = _for_each_seat("bots", bots, match.game)
    check_bots_need_not_sign(bot_names, match.signers)
    return context.add(Table(match, bot_names, context.resolve_bot))


def close(context: HostContext, match: str) -> Closed:
    """Forget a match. For the host only."""
    context.close(match)
    return Closed()


# Methods that need no match


def games(context: Context, *, language: str = "en") -> GameList:
    """The installed games that the caller may start, with all that a form for that needs."""
    offered = filter(context.offers, installed_games())
    return GameList(games=[game_info(game, language) for game in offered])


def rule_sets(context: Context, *, language: str = "en") -> RuleSets:
    """The Firefly's three rule sets, each with the same position drawn, to choose between them."""
    return compared_rule_sets(language)


def audit(
    context: Context,
    text: str,
    name: str = "record",
    witness: Annotated[Json, Witness] | None = None,
) -> Audit:
    """A report for each game in a log, game string, PGN or SGF. `name` is only a label.

    A log that contradicts the `witness`, which is what one seat kept, is tampered.
    """
    return Audit(reports=context.run_apart(work.audit, name, text, witness))


def replay(
    context: Context,
    text: str,
    name: str = "record",
    index: int = 0,
    packed: bool = False,
    home: str | None = None,
    *,
    language: str = "en",
) -> Page:
    """A page that replays one game of a record, counted from 0, with its audit's findings.

    If it is `packed`, the `text` is what a page's link holds. `home` is as for `page`.
    """
    sent = work.SentGame(text, name, index, packed)
    settings = work.PageSettings(language, home, context.max_plies)
    return Page(html=context.run_apart(work.page, sent, ALL, settings))


def review(
    context: Context,
    match: str | None = None,
    text: str | None = None,
    name: str = "record",
    index: int = 0,
    nodes: int | None = None,
    home: str | None = None,
    *,
    language: str = "en",
) -> Page:
    """A page that replays a game of Hive with a graph of its score, and each mistake explained.

    Give a `match`, which over HTTP must have ended; or a record, as for `replay`. `nodes` bounds
    the search of each position, and a server bounds the time of them all.
    """
    source: AnyMatch | work.SentGame
    if match is not None and text is None:
        table = _started(context, match)
        require_hive(table.match.game, "a review")
        context.authorize_log(table)
        source = table.copy_of_match()
    elif text is not None and match is None:
        source = work.SentGame(text, name, index, packed=False)
    else:
        raise RequestError(ErrorCode.PARAMS, "protocol.match_or_text")
    settings = work.PageSettings(language, home, context.max_plies)
    seconds = context.max_review_seconds
    return Page(html=context.run_apart(work.review, source, nodes, seconds, settings))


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
    subject: str | tuple[Hive, HiveState]
    if position is not None and match is None:
        subject = position
    elif match is not None and position is None:
        played = _started(context, match).match
        subject = require_hive(played.game, "an analysis"), played.state
    else:
        raise RequestError(ErrorCode.PARAMS, "protocol.position_or_match")
    limits = limits_or_default(nodes, depth, seconds, DEFAULT_NODES)
    seconds = min(filter(None, [limits.seconds, context.max_seconds]), default=None)
    return context.run_apart(work.analyse, subject, evolve(limits, seconds=seconds), moves)


def chart(context: Context, game: str) -> Charts:
    """A game's phases and steps. A frame's `trigger` is an event of the XState machine."""
    rules = _game_named(context, game, None)
    return Charts(xstate=rules.chart.xstate(rules.name), mermaid=rules.chart.mermaid())


def messages(
    context: Context, prefer: list[str] | None = None, *, language: str | None = None
) -> Messages:
    """Every refusal by its key, and the catalogue of all that a screen says, in one language.

    With no `language`, that is the first known one of those that the reader would `prefer`, or
    else English.
    """
    language = language or best_language(prefer or ())
    return Messages(
        messages=messages_in(language),
        language=language,
        languages=dict(LANGUAGES),
        catalogue=catalogue_json(language),
    )


def discover(context: Context) -> Json:
    """The OpenRPC description of the protocol, with the types of every installed game."""
    return openrpc_document(METHODS.values(), installed_games())


def _game_named(context: Context, name: str, options: Json | None) -> AnyGame:
    """The game that a text names. A game string has to be replayed, and may be very long."""
    if ";" in name:
        return context.run_apart(game_named, name, options)
    return game_named(name, options)


def _started(context: Context, match: str) -> Table:
    """The table of a match, unless it still waits for someone to join."""
    table = context.table(match)
    table.check_started()
    return table


def _ruling(refusal: IllegalAction | None, table: Table, language: str) -> Ruling:
    return Ruling(refusal=refusal_json(refusal, language, table.match.names) if refusal else None)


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
    *(new, join, view, frames, outcome, receipts, play, resign, offer, accept, decline),
    *(why_not, why_idle, routes, hint, picture, page, log, rematch, advance, undo, load, close),
    *(games, rule_sets, audit, replay, review, analyse, chart, messages),
)
METHODS = {function.__name__: Method(function) for function in _FUNCTIONS}
"""Every method by name, in the order in which they are published."""

# The element calls this through its transport, and one written for 1.1.0 adds these to every call.
METHODS["messages"] = Method(messages, ignores=("match", "seat"))
METHODS["rpc.discover"] = Method(discover, "rpc.discover")

"""The rules of a match, as distinct from its game's: turns, undos, endings, offers and dice.

Each function takes the match `before` an entry, with its clocks brought up to that moment, and
gives the entry's `Change` or raises `IllegalAction`. A match writes its entries with these
functions and an audit checks them with the same, so the two cannot drift apart.
"""

from collections.abc import Iterable
from itertools import islice
from typing import Any

from attrs import evolve

from fireflies.core.compat import records_real_table, transition_of, transition_of_action
from fireflies.core.errors import IllegalAction, InvalidValue, quoted
from fireflies.core.events import Event, GameOver, Result
from fireflies.core.game import CHANCE, Actor, AnyGame, as_seat, out_of_turn
from fireflies.core.messages import MESSAGES
from fireflies.log.dice import Dice
from fireflies.log.events import (
    OFFER_KINDS,
    Accepted,
    Adjudicated,
    Declined,
    DiceRevealed,
    Offered,
    OfferKind,
    Undone,
)
from fireflies.log.state import (
    Change,
    Header,
    Offer,
    PlayedAction,
    Ply,
    Snapshot,
    as_players,
    check_texts,
)

ENDINGS = ("resignation", "timeout", "agreement", "abandonment", "adjudication")
"""The ways in which a match can end off the board."""

_LOSSES = ("resignation", "timeout")  # the endings whose actor loses to all the others

MESSAGES.register(
    {
        "match.spectator": "a spectator has no turn",
        "match.revision": "the match is at revision {revision}, not {expected}",
        "match.lost_race": "another change reached the match first",
        "match.full": "the log has reached its limit: the match can only be ended",
        "match.over_on_the_board": "the game has already ended on the board",
        "match.over.resignation": "the match is over: it ended by resignation",
        "match.over.timeout": "the match is over: it ended by timeout",
        "match.over.agreement": "the match is over: it ended by agreement",
        "match.over.abandonment": "the match is over: it ended by abandonment",
        "match.over.adjudication": "the match is over: it ended by adjudication",
        "dice.missing": (
            "the dice's secret is missing, so play cannot go on: it is kept beside the log, "
            "in a file whose name ends in {suffix}"
        ),
        "dice.another_match": (
            "the dice's secret is another match's, so play cannot go on: it does not fit the "
            "commitment in this log's header"
        ),
        "dice.unreadable": (
            "no secret of the dice can be read from {file}, so play cannot go on: it should hold "
            "64 hexadecimal digits"
        ),
        "undo.nothing": "there is nothing to take back",
        "undo.needs_force": (
            "a die was rolled or something hidden was shown, so that cannot be taken back"
        ),
        "undo.no_time": "taking that back would leave {player} no time",
        "undo.revealed": "the match is over, and its dice are revealed",
        "clock.ran_out": "{player}'s time has run out",
        "clock.not_due": "{player}'s time has not run out",
        "offer.format_1": "a log of format 1 takes no offers",
        "offer.draw.stands": "an offer of a draw already stands",
        "offer.undo.stands": "a request to take back already stands",
        "offer.draw.again": "{player} has already offered a draw since the last action",
        "offer.undo.again": "{player} has already asked to take back since the last action",
        "offer.none": "no offer awaits {player}'s answer",
        "offer.draw.none": "no offer of a draw awaits {player}'s answer",
        "offer.undo.none": "no request to take back awaits {player}'s answer",
        "offer.which": "a draw and a take-back both await {player}'s answer: say which is meant",
    }
)

refusal = IllegalAction.of
"""Makes a refusal from one of the keys above."""


def _check_not_ended(match: Snapshot) -> None:
    """Refuse a match that has ended off the board."""
    if match.ending:
        raise refusal(match.game.ending_clause, f"match.over.{match.ending.reason}")


def _check_in_progress(match: Snapshot) -> None:
    """Refuse a match that has ended in any way."""
    _check_not_ended(match)
    if match.result:
        raise refusal("ended", "match.over_on_the_board")


def _check_in_time(match: Snapshot) -> None:
    """Refuse once a clock has run out. Only the timeout or a director's ruling may follow that."""
    if (seat := match.out_of_time) is not None:
        raise refusal("clock", "clock.ran_out", player=match.header.names[seat])


# Actions


def act(before: Snapshot, action: object, claimed: Actor | None) -> Change:
    """Play an action or its text. If an actor is `claimed`, it must be that actor's turn."""
    _check_not_ended(before)
    _check_in_time(before)
    game, state, n = before.header.game, before.state, before.n + 1
    actor = game.actor(state)
    if claimed is not None and claimed != actor and (wrong := out_of_turn(game, state, claimed)):
        raise wrong
    transition = transition_of(game, state, action)
    assert actor is not None  # or the game would have refused the action
    clocks, offers = before.clocks, before.offers
    if clocks and isinstance(actor, int):
        clocks = clocks.after_action(actor)
    if offers:
        offers = () if game.result(transition.after) else _offers_left(offers, actor)
    played = PlayedAction(game, n, actor, transition, before.last, clocks=clocks)
    after = Snapshot(
        before.header, transition.after, n, played, before.skipped_draws, clocks, offers
    )
    return Change("action", state, after, actor, transition.events)


def _offers_left(offers: tuple[Offer, ...], actor: Actor) -> tuple[Offer, ...]:
    """An action declines other seats' offers. Any request to take back lapses with its position."""
    return tuple(each for each in offers if each.kind == "draw" and actor in (each.seat, CHANCE))


# Undos


def plies_since_choice(match: Snapshot, seat: int | None) -> int:
    """How many plies go back to just before a seat's last action, or any seat's; 0 if none."""
    for count, played in enumerate(match.backwards(), 1):
        if played.actor is not CHANCE and seat in (None, played.actor):
            return count
    return 0


def undo(before: Snapshot, plies: int, actor: Actor | None, force: bool) -> Change:
    """Take back plies. Going past a die or a shown secret needs `force`."""
    _check_not_ended(before)
    _check_in_time(before)
    if not 0 < plies <= before.ply_count:
        raise refusal("undo", "undo.nothing")
    forced, seats = False, []
    for played in islice(before.backwards(), plies):
        state, action = played.transition.before, played.transition.action
        if not isinstance(played.actor, int) or before.game.shows_secret(state, action):
            forced = True
        if isinstance(played.actor, int):
            seats.append(played.actor)
    if records_real_table(before.game):  # where an undo mends the record, and rolls no die anew
        forced = False
    if forced and not force:
        raise refusal("undo", "undo.needs_force")
    skipped = before.skipped_draws + (plies + 1 if forced else 0)
    last, clocks = played.previous, before.clocks
    if clocks:
        clocks = clocks.after_undo(seats, last.clocks if last else None)
    after = Snapshot(before.header, state, before.n + 1, last, skipped, clocks)
    fields = {"undo": plies, "forced": forced}
    return Change("undo", before.state, after, actor, (Undone(plies, forced),), fields)


# Endings


def end(
    before: Snapshot,
    how: str,
    actor: Actor | None,
    winners: object = (),
    reason: str | None = None,
) -> Change:
    """End the match off the board. Only an adjudication names its `winners` or a `reason`."""
    _check_in_progress(before)
    game = before.game
    if how in _LOSSES:
        actor = as_seat(game, actor)
        winners = [seat for seat in range(len(game.seat_names)) if seat != actor]
    elif how != "adjudication":
        winners = ()
    if not isinstance(winners, list | tuple):
        raise InvalidValue(f"winners are a list of seats, not {quoted(winners)}")
    if how in ("resignation", "agreement"):
        _check_in_time(before)
    elif how == "timeout" and before.clocks and actor != before.out_of_time:
        raise refusal("clock", "clock.not_due", player=before.header.names[as_seat(game, actor)])
    result = Result(tuple(sorted({as_seat(game, seat) for seat in winners})), how)
    fields: dict[str, object] = {"end": how, "winners": list(result.winners)}
    events: tuple[Event, ...] = (GameOver(result),)
    if reason is not None:
        check_texts("a reason", [reason])
        fields["reason"], events = reason, (Adjudicated(reason), *events)
    after = before._replace(n=before.n + 1, ending=result, offers=())
    return Change("end", before.state, after, actor, events, fields)


def reveal(before: Snapshot, secret: str) -> Change:
    """Publish the dice's secret, once the match has ended."""
    after = before._replace(n=before.n + 1, revealed=True)
    return Change("secret", before.state, after, None, (DiceRevealed(),), {"secret": secret})


# Offers


def as_offer_kind(kind: object) -> OfferKind:
    """A kind of offer, or a clear error for what is none."""
    if not isinstance(kind, str) or kind not in OFFER_KINDS:
        raise InvalidValue(f"an offer is of a 'draw' or an 'undo', not {quoted(kind)}")
    return OFFER_KINDS[OFFER_KINDS.index(kind)]


def offer_or_accept(before: Snapshot, kind: OfferKind, seat: int) -> Change:
    """Make an offer; but to offer a draw while another seat's stands is to accept that one."""
    if kind == "draw" and any(each.kind == kind and each.awaits(seat) for each in before.offers):
        return accept(before, kind, seat)
    return offer(before, kind, seat)


def offer(before: Snapshot, kind: OfferKind, seat: int) -> Change:
    """Make an offer. A seat gets one of each kind between two actions, so it cannot flood a log."""
    _check_takes_offers(before)
    if any(each.kind == kind for each in before.offers):
        raise refusal("offer", f"offer.{kind}.stands")
    if (seat, kind) in before.offered:
        raise refusal("offer", f"offer.{kind}.again", player=before.header.names[seat])
    if kind == "undo":
        _take_back(before, seat)  # which refuses what would need force
    offers, offered = (*before.offers, Offer(kind, seat)), (*before.offered, (seat, kind))
    after = before._replace(n=before.n + 1, offers=offers, offered=offered)
    return Change("offer", before.state, after, seat, (Offered(seat, kind),), {"offer": kind})


def accept(before: Snapshot, kind: OfferKind | None, seat: int) -> Change:
    """Accept an offer. The `kind` may be left out if only one awaits the seat."""
    meant = the_awaiting(before, kind, seat)
    answered = evolve(meant, accepted=tuple(sorted((*meant.accepted, seat))))
    offers = tuple(answered if each is meant else each for each in before.offers)
    after = before._replace(n=before.n + 1, offers=offers)
    events = (Accepted(seat, meant.kind),)
    return Change("accept", before.state, after, seat, events, {"accept": meant.kind})


def decline(before: Snapshot, kind: OfferKind | None, seat: int) -> list[Change]:
    """Decline one offer or, with no `kind`, each that awaits the seat."""
    changes, after = [], before
    for meant in _awaiting(before, kind, seat):
        offers = tuple(each for each in after.offers if each is not meant)
        after = after._replace(n=after.n + 1, offers=offers)
        events, fields = (Declined(seat, meant.kind),), {"decline": meant.kind}
        changes.append(Change("decline", before.state, after, seat, events, fields))
    return changes


def carry_out(before: Snapshot, agreed: Offer) -> Change:
    """Make the draw or the undo that every seat has agreed to."""
    is_draw = agreed.kind == "draw"
    change = end(before, "agreement", None) if is_draw else _take_back(before, agreed.seat)
    return change._replace(fields={**(change.fields or {}), "offered": True})


def check_asker_keeps_time(match: Snapshot) -> None:
    """Refuse a standing request to take back, if granting it now would lose its asker the match.

    Only a match asks this, and never an audit: release 1.1.0 stored such take-backs.
    """
    for each in match.offers if match.clocks else ():
        if each.kind == "undo" and _take_back(match, each.seat).after.out_of_time == each.seat:
            raise refusal("undo", "undo.no_time", player=match.header.names[each.seat])


def _take_back(before: Snapshot, seat: int) -> Change:
    return undo(before, plies_since_choice(before, seat), seat, force=False)


def _check_takes_offers(match: Snapshot) -> None:
    if match.header.version == 1:
        raise refusal("offer", "offer.format_1")
    _check_in_progress(match)
    _check_in_time(match)


def _awaiting(match: Snapshot, kind: OfferKind | None, seat: int) -> list[Offer]:
    """The offers that a seat has yet to answer, of one kind or any. There must be one."""
    _check_takes_offers(match)
    if found := [each for each in match.offers if each.awaits(seat) and kind in (None, each.kind)]:
        return found
    key = f"offer.{kind}.none" if kind else "offer.none"
    raise refusal("offer", key, player=match.header.names[seat])


def the_awaiting(match: Snapshot, kind: OfferKind | None, seat: int) -> Offer:
    """The offer that a seat has yet to answer, of one kind or any. There must be just one."""
    meant, *others = _awaiting(match, kind, seat)
    if others:
        raise refusal("offer", "offer.which", player=match.header.names[seat])
    return meant


# What follows by itself


def draw_outcome(match: Snapshot, dice: Dice) -> object:
    """The action that the dice give, where chance is to act."""
    header = match.header
    return dice.draw(header.nonces, match.next_draw, header.game.chances(match.state))


def due_changes(match: Snapshot, dice: Dice | None) -> list[Change]:
    """What follows with nobody's say: an agreed offer, chance's actions, and at last the secret.

    A match stores these together with the entry that they follow. If a crash parts them from it,
    loading and auditing both work them out again, here.
    """
    due: list[Change] = []
    while change := _next_due(match, dice):
        due.append(change)
        match = change.after
    return due


def _next_due(match: Snapshot, dice: Dice | None) -> Change | None:
    if agreed := match.agreed:
        return carry_out(match, agreed)
    if not dice or match.revealed:
        return None
    if match.result:
        return reveal(match, dice.secret)
    if match.actor is not CHANCE:
        return None
    outcome = draw_outcome(match, dice)
    if isinstance(outcome, str):  # an action that is a string would be parsed as if it were text
        outcome = match.game.format(match.state, outcome)
    return act(match, outcome, CHANCE)


# Games without a log


def changes_of_plies(
    game: AnyGame, plies: Iterable[Ply[Any, Any]], ending: Result | None = None
) -> list[Change]:
    """The changes of a game that has no log, numbered by ply. An ending off the board adds one."""
    header = Header(game, as_players(game, None))
    match, changes = Snapshot.start(header), []
    for ply in plies:
        transition = transition_of_action(game, ply.before, ply.action)
        played = PlayedAction(game, ply.number, ply.actor, transition, match.last, ply.text)
        match = Snapshot(header, transition.after, ply.number, played)
        changes.append(Change("action", ply.before, match, ply.actor, transition.events))
    if ending and not match.result:
        losers = set(range(len(header.players))) - set(ending.winners)
        actor = losers.pop() if ending.reason in _LOSSES and len(losers) == 1 else None
        after = match._replace(n=match.n + 1, ending=ending)
        changes.append(Change("end", match.state, after, actor, (GameOver(ending),)))
    return changes

"""The rules of a match: what each kind of entry needs and does.

A match writes its entries with these and an audit checks them with these, so the two cannot
drift apart. Each takes where a match stands, with its clocks brought up to the present.
"""

# Compiled by mypyc.

from itertools import islice
from typing import Any

from fireflies.core.drafts import new_tuple
from fireflies.core.errors import InvalidValue, quoted
from fireflies.core.events import Event, GameOver, Result
from fireflies.core.fallbacks import transition_of
from fireflies.core.game import CHANCE, Actor, as_seat, out_of_turn
from fireflies.log.events import Adjudicated, DiceRevealed, Undone
from fireflies.log.header import check_texts
from fireflies.log.messages import refusal
from fireflies.log.standing import Change, Played, Standing

ENDINGS = ("resignation", "timeout", "agreement", "abandonment", "adjudication")


def check_open(now: Standing) -> None:
    """Refuse a match that has ended off the board."""
    if now.ending:
        raise refusal(now.game.ending_clause, f"match.over.{now.ending.reason}")


def check_going_on(now: Standing) -> None:
    """Refuse a match that has ended in any way."""
    check_open(now)
    if now.result:
        raise refusal("ended", "match.over_on_the_board")


def check_in_time(now: Standing) -> None:
    """Refuse once a clock has run out, since then only the timeout or a director may follow."""
    if (seat := now.out_of_time) is not None:
        raise refusal("clock", "clock.ran_out", player=now.header.names[seat])


def act(now: Standing, action: object, claimed: Actor | None) -> Change:
    """An action, or its text. Whose turn it is gets checked before the action itself."""
    header, state, n, last, skipped, timing, offers, _, ending, _ = now
    game = header.game
    if ending:
        check_open(now)
    if timing:
        check_in_time(now)
    actor = game.actor(state)
    if claimed is not None and claimed != actor and (wrong := out_of_turn(game, state, claimed)):
        raise wrong
    moved = transition_of(game, state, action)
    assert actor is not None
    played = Played(game, n + 1, actor, moved, last)
    if timing and isinstance(actor, int):
        timing = timing.add(actor, timing.increment)
    if offers:
        # A request to take back was about another position, whoever has now acted.
        stands = () if game.result(moved.after) else offers
        offers = tuple(o for o in stands if o.kind == "draw" and actor in (o.seat, CHANCE))
    standing = header, moved.after, n + 1, played, skipped, timing, offers, (), None, False
    change = "action", new_tuple(Standing, standing), actor, moved.events, None, state, ""
    return new_tuple(Change, change)


def since_last_choice(now: Standing, seat: int | None) -> int:
    """How many plies go back to just before a seat's last action, or any seat's; 0 if none."""
    for count, played in enumerate(now.backwards(), 1):
        if played.actor is not CHANCE and seat in (None, played.actor):
            return count
    return 0


def undo(now: Standing, plies: int, actor: int | None, force: object) -> Change:
    """Take back plies, and their increments. It stops at a die, or where a secret was shown."""
    check_open(now)
    check_in_time(now)
    if not 0 < plies <= now.ply_count:
        raise refusal("undo", "undo.nothing")
    timing, forced = now.timing, False
    for played in islice(now.backwards(), plies):
        state = played.moved.before
        if not isinstance(played.actor, int) or now.game.shows_secret(state, played.moved.action):
            forced = True
        if timing and isinstance(played.actor, int):
            timing = timing.add(played.actor, -timing.increment)
    if forced and not force:
        raise refusal("undo", "undo.needs_force")
    skipped = now.skipped + (plies + 1 if forced else 0)
    after = Standing(now.header, state, now.n + 1, played.earlier, skipped, timing)
    keys = {"undo": plies, "forced": forced}
    return Change("undo", after, actor, (Undone(plies, forced),), keys, now.state)


def end(now: Standing, how: str, actor: Any, winners: Any = (), reason: Any = None) -> Change:
    """An ending off the board. Who resigns or runs out of time loses to all the others."""
    check_going_on(now)
    game = now.game
    if how in ("resignation", "timeout"):
        actor = as_seat(game, actor)
        winners = [seat for seat in range(len(game.seat_names)) if seat != actor]
    elif how != "adjudication":
        winners = ()
    elif not isinstance(winners, list | tuple):
        raise InvalidValue(f"winners are a list of seats, not {quoted(winners)}")
    if how in ("resignation", "agreement"):
        check_in_time(now)
    elif how == "timeout" and now.timing and actor is not None and actor != now.out_of_time:
        raise refusal("clock", "clock.not_due", player=now.header.names[actor])
    result = Result(tuple(sorted({as_seat(game, seat) for seat in winners})), how)
    keys: dict[str, object] = {"end": how, "winners": list(result.winners)}
    events: tuple[Event, ...] = (GameOver(result),)
    if reason is not None:
        check_texts("a reason", [reason])
        keys["reason"], events = reason, (Adjudicated(reason), *events)
    after = now._replace(n=now.n + 1, ending=result, offers=())
    return Change("end", after, actor, events, keys, now.state)


def reveal(now: Standing, secret: str) -> Change:
    """The dice's secret, once the match has ended."""
    after = now._replace(n=now.n + 1, revealed=True)
    return Change("secret", after, None, (DiceRevealed(),), {"secret": secret}, now.state)

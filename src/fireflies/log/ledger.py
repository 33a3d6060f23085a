"""What each kind of entry means. A match writes entries with it, and an audit checks them."""

from collections.abc import Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from attrs import evolve, field, frozen

from fireflies.core.errors import IllegalAction, InvalidValue, quoted
from fireflies.core.game import CHANCE, Actor, AnyGame, GameOver, Result, check_seat, out_of_turn
from fireflies.log.canonical import Entry
from fireflies.log.feed import DiceRevealed, Told, Undone

StateT = TypeVar("StateT")
ActionT = TypeVar("ActionT")

ENDINGS = ("resignation", "timeout", "agreement", "abandonment", "adjudication")


@frozen
class Ply(Generic[StateT, ActionT]):
    """An action in force, chance's included. It holds every secret.

    Attributes:
        number: Its place in the game, from 1.
        actor: Who acted.
        action: What they did.
        text: The action as text.
        before: The state before it.
        after: The state after it.
    """

    number: int
    actor: Actor
    action: ActionT
    text: str
    before: StateT = field(repr=False)
    after: StateT = field(repr=False)


class _Link(NamedTuple):
    ply: Ply[Any, Any]
    earlier: "_Link | None"


class Written(NamedTuple):
    """One more entry: the ledger after it, its line before the hash, and its part of the feeds."""

    ledger: "Ledger"
    entry: Entry
    told: Told


@frozen(eq=False, repr=False)
class Ledger:
    """A match after some entries. Each method gives the next, so a failed write loses nothing."""

    game: AnyGame
    state: Any
    n: int = 0
    last: _Link | None = None
    ending: Result | None = None
    revealed: bool = False

    @property
    def result(self) -> Result | None:
        """How the match ended, on the board or off it."""
        return self.ending or self.game.result(self.state)

    @property
    def ply_count(self) -> int:
        """How many actions are in force."""
        return self.last.ply.number if self.last else 0

    def plies(self) -> tuple[Ply[Any, Any], ...]:
        """The actions in force, first to last."""
        plies, link = [], self.last
        while link:
            plies.append(link.ply)
            link = link.earlier
        return tuple(reversed(plies))

    def act(self, action: object, actor: Actor | None) -> Written:
        """An action, or its text. Whose turn it is gets checked before the action itself."""
        game, state, n = self.game, self.state, self.n + 1
        self._check_open()
        if actor is not None:
            if actor is not CHANCE:
                check_seat(game, actor)
            if refusal := out_of_turn(game, state, actor):
                raise refusal
        if isinstance(action, str):
            action = game.parse(state, action)
        after, events = game.apply(state, action), game.events(state, action)
        actor, text = game.actor(state), game.format(state, action)
        assert actor is not None
        ply = Ply(self.ply_count + 1, actor, action, text, state, after)
        dump = game.json.event.dump
        who = actor if isinstance(actor, int) else actor.value
        return Written(
            Ledger(game, after, n, _Link(ply, self.last)),
            {"n": n, "actor": who, "action": text, "events": [dump(event) for event in events]},
            Told(n, actor, events, text, game.private_to(state, action)),
        )

    def since_last_choice(self, seat: int | None) -> int:
        """How many plies go back to just before a seat's last action, or any seat's; 0 if none."""
        count, link = 1, self.last
        while link and (link.ply.actor is CHANCE or seat not in (None, link.ply.actor)):
            count, link = count + 1, link.earlier
        return count if link else 0

    def undo(self, plies: int, actor: int | None, force: bool) -> Written:
        """Take back plies. It stops where a die was rolled or something hidden was shown."""
        self._check_open()
        if not 0 < plies <= self.ply_count:
            raise IllegalAction("undo", "there is nothing to take back")
        link, state, forced = self.last, self.state, False
        for _ in range(plies):
            assert link
            ply, link = link
            state = ply.before
            forced = forced or ply.actor is CHANCE or self.game.shows_secret(state, ply.action)
        if forced and not force:
            raise IllegalAction(
                "undo",
                "a die was rolled or something hidden was shown, so that cannot be taken back",
            )
        n = self.n + 1
        return Written(
            Ledger(self.game, state, n, link),
            {"n": n, "actor": actor, "undo": plies, "forced": forced},
            Told(n, actor, (Undone(plies, forced),)),
        )

    def end(self, reason: str, actor: int | None, winners: Sequence[int] = ()) -> Written:
        """An ending off the board. Who resigns or runs out of time loses to all the others."""
        self._check_open()
        if self.result:
            raise IllegalAction("ended", "the game has already ended on the board")
        if reason in ("resignation", "timeout"):
            check_seat(self.game, actor)
            winners = [seat for seat in range(len(self.game.seat_names)) if seat != actor]
        elif reason != "adjudication":
            winners = ()
        elif not isinstance(winners, list | tuple):
            raise InvalidValue(f"winners are a list of seats, not {quoted(winners)}")
        for seat in winners:
            check_seat(self.game, seat)
        n, result = self.n + 1, Result(tuple(sorted(set(winners))), reason)
        return Written(
            evolve(self, n=n, ending=result),
            {"n": n, "actor": actor, "end": reason, "winners": list(result.winners)},
            Told(n, actor, (GameOver(result),)),
        )

    def reveal(self, secret: str) -> Written:
        """The dice's secret, once the match has ended."""
        n = self.n + 1
        entry = {"n": n, "actor": None, "secret": secret}
        return Written(evolve(self, n=n, revealed=True), entry, Told(n, None, (DiceRevealed(),)))

    def _check_open(self) -> None:
        if self.ending:
            raise IllegalAction(
                self.game.ending_clause, f"the match is over: it ended by {self.ending.reason}"
            )

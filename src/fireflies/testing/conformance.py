"""`check_game`: holds a game to its contract along seeded random games."""

import pickle
from collections.abc import Sequence
from random import Random
from typing import Generic, TypeVar

from fireflies.core.compat import transition_of_action
from fireflies.core.game import ActionT, Actor, AnyGame, Game, StateT, ViewT
from fireflies.core.transition import Transition
from fireflies.testing.contract import (
    Attempts,
    ConformanceError,
    Contract,
    Violation,
    check_arguments,
    checks_for,
    raised,
    require,
    viewers_of,
    with_malformed,
)
from fireflies.testing.observer import Observer, first_leak, secret_told

T = TypeVar("T")

_SAMPLE_SIZE = 12  # how many actions of each state are played, and how many old ones tried again
_STORE_EVERY = 8  # a long game's JSON is slow to load, so only every eighth state's is checked


def check_game(game: AnyGame, *, games: int = 4, plies: int = 150, seed: int = 0) -> None:
    """Play seeded random games, and raise `ConformanceError` at the first broken promise.

    It checks that the rules are pure; that `legal_actions` are accepted and others refused; that
    text, JSON, pickles, frames and logs round-trip; that nobody can tell apart the actions that are
    hidden from them; and, for Hive, that every legal action leaves the hive in one piece.

    Args:
        game: The game, such as `Hive(firefly=MyRules())`.
        games: How many games to play.
        plies: Where to stop a game that has not ended.
        seed: Picks the games.
    """
    check_arguments(game, games=(games, 1), plies=(plies, 1), seed=(seed, 0))
    for number in range(games):
        history: list[str] = []
        try:
            _check_playout(game, plies, Random(f"{seed} {number}"), history)
        except Exception as error:
            where = f"after {';'.join(history)}" if history else "at the start"
            if isinstance(error, Violation):
                raise ConformanceError(f"{error}\n{where}") from error.__cause__
            raise ConformanceError(f"{raised(error)}\n{where}") from error


def _check_playout(
    game: Game[StateT, ActionT, ViewT], plies: int, random: Random, history: list[str]
) -> None:
    """Check one random game. The text of each action that is played is added to `history`."""
    contract, own_checks, twins = Contract(game), checks_for(game), _Twins(game, random)
    contract.check_attributes()
    once_legal: list[tuple[ActionT, str]] = []  # with their texts; they are worth trying again
    state = game.start()
    while True:
        pickled = pickle.dumps(state)
        legal = _checked_legal_actions(game, state)
        retried = _sample(random, once_legal)
        attempts = Attempts(
            [action for action, _ in retried] + own_checks.likely_mistakes(state, random),
            with_malformed([text for _, text in retried]),
        )
        # On a copy, so that the game cannot just look its actions up in the list that it made.
        contract.check_refusals(pickle.loads(pickled), legal, attempts)
        own_checks.check_state(game, state)
        twins.check_state(state, attempts)
        contract.check_state(state, legal)
        if len(history) < _STORE_EVERY or len(history) % _STORE_EVERY == 0 or not legal:
            contract.check_stored(state)

        sample = [transition_of_action(game, state, action) for action in _sample(random, legal)]
        unchanged = pickle.loads(pickled) == state
        require(unchanged, "interface", "a state changed, or does not survive pickling")
        for played in sample:
            _check_pure(game, played)
            contract.check_transition(played)
        if not legal or len(history) == plies:
            break

        played = random.choice(sample)
        twins.follow(played)
        history.append(game.format(state, played.action))
        once_legal += [(each.action, game.format(state, each.action)) for each in sample]
        state = played.after
    contract.check_match(history)


def _sample(random: Random, items: Sequence[T]) -> list[T]:
    return random.sample(items, min(len(items), _SAMPLE_SIZE))


def _checked_legal_actions(game: Game[StateT, ActionT, ViewT], state: StateT) -> list[ActionT]:
    legal = list(game.legal_actions(state))
    require(list(game.legal_actions(state)) == legal, "interface", "legal_actions is not pure")
    require(
        (game.result(state) is None) == (game.actor(state) is not None) == bool(legal),
        "interface",
        "a game has an actor and legal actions exactly while it has no result",
    )
    has_actions = hasattr(game.view(state, None), "legal_actions")
    require(has_actions, "interface", "a view must have legal_actions, for bots to choose from")
    return legal


def _check_pure(game: Game[StateT, ActionT, ViewT], played: Transition[StateT, ActionT]) -> None:
    again = transition_of_action(game, played.before, played.action)
    require(again.after == played.after, "interface", f"apply is not pure on {played.action}")
    require(again.events == played.events, "interface", f"events is not pure on {played.action}")


class _Twins(Generic[StateT, ActionT, ViewT]):
    """Looks for leaks in a random game, by playing a twin beside it for each owner of a secret.

    A twin gets the same actions, but for those that are private to its owner: they are drawn anew.
    """

    def __init__(self, game: Game[StateT, ActionT, ViewT], random: Random) -> None:
        self._game = game
        self._random = random
        self._observers = [Observer(game, viewer) for viewer in viewers_of(game)]
        self._twins: dict[Actor, StateT] = {}

    def check_state(self, state: StateT, attempts: Attempts[ActionT]) -> None:
        """Check that only its owner can tell a twin from the state, by looking or by trying."""
        game = self._game
        for owner, twin in self._twins.items():
            for observer in self._all_but(owner):
                secret = secret_told(game, owner, observer.seat)
                same = observer.state(state) == observer.state(twin)
                require(same, "leak", f"a view leaks {secret}")
                if observer.seat is None or observer.seat != game.actor(state):
                    continue
                for action in attempts.actions:
                    same = game.why_not(state, action) == game.why_not(twin, action)
                    require(same, "leak", f"the refusal of {action} leaks {secret}")
                leak = first_leak(observer.turn(state, attempts), observer.turn(twin, attempts))
                require(not leak, "leak", f"{leak} {secret}")

    def follow(self, played: Transition[StateT, ActionT]) -> None:
        """Move each twin on by an action. One that the action rightly tells apart is dropped."""
        game = self._game
        private_to = game.private_to(played.before, played.action)
        if private_to is None:
            self._check_public(played)
        else:
            self._twins.setdefault(private_to, played.before)
        twins, self._twins = self._twins, {}
        for owner, twin in twins.items():
            legal = game.legal_actions(twin)
            if owner == private_to:
                choices = [action for action in legal if game.private_to(twin, action) == owner]
            else:
                choices = [action for action in legal if action == played.action]
            if choices:  # there is none if, say, chance draws the card that the twin has hidden
                twin_played = transition_of_action(game, twin, self._random.choice(choices))
                if self._stays_secret(owner, played, twin_played):
                    self._twins[owner] = twin_played.after

    def _stays_secret(
        self,
        owner: Actor,
        played: Transition[StateT, ActionT],
        twin_played: Transition[StateT, ActionT],
    ) -> bool:
        """Whether everyone else observes the same. Only `shows_secret` excuses a difference."""
        game, stays_secret = self._game, True
        for observer in self._all_but(owner):
            here, there = observer.action(played), observer.action(twin_played)
            secret = secret_told(game, owner, observer.seat)
            if here.events != there.events:
                excused = here.shows_secret or there.shows_secret
                require(excused, "leak", f"the events of {played.action} leak {secret}")
                stays_secret = False
            elif leak := first_leak(here, there):
                raise Violation("leak", f"{leak} {secret}, at {played.action}")
        return stays_secret

    def _check_public(self, played: Transition[StateT, ActionT]) -> None:
        """A feed tells everyone a public action, so views and events must not be hiding it."""
        game, spectator = self._game, self._observers[-1]
        action = self._random.choice(game.legal_actions(played.before))
        other = transition_of_action(game, played.before, action)
        hidden = (
            other.after != played.after
            and spectator.action(other).events == spectator.action(played).events
            and spectator.state(other.after) == spectator.state(played.after)
        )
        require(not hidden, "leak", f"a feed leaks {played.action}, which views and events hide")

    def _all_but(self, owner: Actor) -> list[Observer[StateT, ActionT, ViewT]]:
        return [observer for observer in self._observers if observer.seat != owner]

"""Any game as a PettingZoo environment. It needs the extra `fireflies[pettingzoo]`."""

# ruff: noqa: E402  (the extra is checked for before its packages are imported)

import copy
import operator
from random import Random
from typing import Any, Literal, NamedTuple, Self, SupportsIndex, TypeAlias

from fireflies.core.errors import InvalidValue, quoted, require_extra
from fireflies.log.match import AnyMatch

require_extra("pettingzoo", "pettingzoo", "gymnasium", "numpy")

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv  # type: ignore[import-untyped]

from fireflies import render
from fireflies.adapters.encodings import Encoding, encoding_of
from fireflies.adapters.encodings.encoding import IndexedActions
from fireflies.core.checks import to_int
from fireflies.core.compat import require_odds
from fireflies.core.events import Result
from fireflies.core.game import CHANCE, Actor, AnyGame, require_game
from fireflies.log import Dice, Match
from fireflies.render.renderer import renderable

__all__ = ["GameEnv"]

Observation: TypeAlias = dict[str, NDArray[Any]]

_MAX_STEPS = 10_000  # so that a match's log, chance and all, stays within its limits


class _CachedView(NamedTuple):
    """The view that was last asked for, kept so that `observe` and `step` share the work."""

    agent: str
    revision: int
    view: object
    legal: IndexedActions[object]


class GameEnv(AECEnv[str, Observation, SupportsIndex | None]):  # type: ignore[misc]
    """A game as an AEC environment, whose agents are `player_0`, `player_1` and so on.

    An observation holds `"observation"` and `"action_mask"`, both made from the seat's view alone.
    Chance is played for you. At the end each winner gets 1 and each loser -1; a draw gives 0.

    Args:
        game: Any game, with any options.
        max_steps: After so many of the agents' actions, a game is truncated.
        render_mode: With `"ansi"`, `render()` gives the table as a spectator sees it. With
            `"human"`, that is printed after each reset and action.
        encoding: How views and actions become numbers; by default, `encoding_of(game)`.

    Attributes:
        encoding: The encoding in use.
    """

    metadata = {  # noqa: RUF012
        "name": "fireflies_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }
    _episode: "_Episode | AnyMatch"
    _cached_view: _CachedView | None

    def __init__(
        self,
        game: AnyGame,
        *,
        max_steps: int = 1000,
        render_mode: Literal["ansi", "human"] | None = None,
        encoding: Encoding[Any, Any] | None = None,
    ) -> None:
        super().__init__()
        require_game(game)
        require_odds(game, "an environment")
        if game.result(game.start()):
            raise InvalidValue("an environment needs a game that is not over at its start")
        if not 1 <= (to_int(max_steps) or 0) <= _MAX_STEPS:
            raise InvalidValue(f"max_steps is from 1 to {_MAX_STEPS}, not {quoted(max_steps)}")
        if render_mode not in (None, "ansi", "human"):
            raise InvalidValue(f"render_mode is 'ansi', 'human' or None, not {quoted(render_mode)}")
        if encoding is not None and not isinstance(encoding, Encoding):
            raise InvalidValue(f"an encoding is such as HivePlanes(game), not {quoted(encoding)}")
        self.encoding = encoding = encoding or encoding_of(game)
        self.possible_agents = [f"player_{seat}" for seat in range(len(game.seat_names))]
        self._game = game
        self._max_steps = int(max_steps)
        self._rng = Random()
        self.render_mode = None  # so that this first reset prints nothing
        self.reset()
        self.render_mode = render_mode
        encoding.observe(self._episode.view(0))  # this refuses another game's encoding
        self.action_spaces = {a: spaces.Discrete(encoding.actions) for a in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, encoding.highest, encoding.shape, np.int16),
                action_mask=spaces.Box(0, 1, (encoding.actions,), np.int8),
            )
            for agent in self.possible_agents
        }

    @property
    def match(self) -> AnyMatch:
        """The game in play, to save or replay. It holds every secret.

        It is made when first asked for. From then until `reset`, each step also writes its log.
        """
        if isinstance(self._episode, _Episode):
            self._episode, self._cached_view = self._episode.as_match(), None
        return self._episode

    @match.setter
    def match(self, match: AnyMatch) -> None:
        self._episode, self._cached_view = match, None

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        """What `observe` gives an agent."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """The indexes that an agent's actions have."""
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Start a new game. A seed fixes its dice, and those of the games after it."""
        if seed is not None:
            try:
                self._rng = Random(operator.index(seed))
            except TypeError:
                raise InvalidValue(f"a seed is a whole number, not {quoted(seed)}") from None
        self._episode = _Episode(self._game, self._rng.getrandbits(63))
        self._cached_view = None
        self._steps = 0
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[0]
        self._update_agents()

    def observe(self, agent: str) -> Observation:
        """What an agent's seat may know, and the mask of what it may do."""
        cached = self._view_of(agent)
        mask = cached.legal.mask(self.encoding.actions)
        return {"observation": self.encoding.observe(cached.view), "action_mask": mask}

    def legal_actions(self, agent: str) -> dict[int, Any]:
        """The library's action for each index that an agent's mask allows."""
        return self._view_of(agent).legal.by_index()

    def step(self, action: SupportsIndex | None) -> None:
        """Play the selected agent's action. One that its mask forbids raises `InvalidValue`."""
        agent = self.agent_selection
        if not self.agents:
            raise InvalidValue("the game is over: reset() starts another")
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        self._episode.play(self._view_of(agent).legal.at(action, f"the mask of {agent}"))
        self._steps += 1
        self._update_agents()

    def render(self) -> str | None:
        """The table as text: given if the render mode is `"ansi"`, and printed if `"human"`."""
        if not self.render_mode:
            return None
        text = render.text(renderable(self._game, self._episode.view(None)))
        if self.render_mode == "ansi":
            return text
        print(text, end="\n\n", flush=True)
        return None

    def close(self) -> None:
        """An environment holds no resources, so this does nothing."""

    def __getstate__(self) -> dict[str, object]:
        return {**vars(self), "_cached_view": None}

    def __copy__(self) -> Self:
        return copy.deepcopy(self)

    def __deepcopy__(self, memo: dict[int, object]) -> Self:
        memo.update({id(shared): shared for shared in (self._game, self.encoding)})
        memo[id(self)] = clone = object.__new__(type(self))
        memo[id(self._rng)] = copy.copy(self._rng)  # a deep copy would visit its 625 numbers
        clone.__dict__.update(copy.deepcopy(self.__getstate__(), memo))
        return clone

    def _view_of(self, agent: str) -> _CachedView:
        cached, revision = self._cached_view, self._episode.revision
        if not cached or cached.revision != revision or cached.agent != agent:
            if agent not in self.possible_agents:
                raise InvalidValue(f"there is no agent {quoted(agent)}")
            view = self._episode.view(self.possible_agents.index(agent))
            cached = self._cached_view = _CachedView(
                agent, revision, view, IndexedActions.of(self.encoding, view)
            )
        return cached

    def _update_agents(self) -> None:
        """End the game if it is over or too long, and select whoever is due."""
        if result := self._episode.result:
            for seat, each in enumerate(self.possible_agents):
                self.terminations[each] = True
                if result.winners:
                    self.rewards[each] = 1 if seat in result.winners else -1
            self._accumulate_rewards()
        elif self._steps == self._max_steps:
            self.truncations = dict.fromkeys(self.agents, True)
        if isinstance(actor := self._episode.actor, int):
            self.agent_selection = self.possible_agents[actor]
        if self.render_mode == "human":
            self.render()


class _Episode:
    """The part of `Match` that an environment uses, with the same dice but no log to pay for."""

    def __init__(self, game: AnyGame, seed: int) -> None:
        self._game, self._seed, self._dice = game, seed, Dice.from_seed(seed)
        self._actions: list[object] = []  # the seats' actions only
        self._plies = 0  # these count chance's too
        self._advance(game.start())

    @property
    def revision(self) -> int:
        """Rises with every change."""
        return self._plies

    @property
    def result(self) -> Result | None:
        """How the game ended, if it has."""
        return self._game.result(self._state)

    def view(self, seat: int | None) -> object:
        """What a seat may know."""
        return self._game.view(self._state, seat)

    def play(self, action: object) -> None:
        """Play an action, and any chance after it."""
        after = self._game.apply(self._state, action)
        self._actions.append(action)
        self._plies += 1
        self._advance(after)

    def _advance(self, state: object) -> None:
        """Move to a state, and play chance until a seat is due or the game is over."""
        game = self._game
        while (actor := game.actor(state)) is CHANCE:
            self._plies += 1
            state = game.apply(state, self._dice.draw((), self._plies, game.chances(state)))
        self._state = state
        self.actor: Actor | None = actor

    def as_match(self) -> AnyMatch:
        """The same game so far, with its log."""
        match = Match(self._game, seed=self._seed)
        for action in self._actions:
            match.play(action)
        return match

    def __deepcopy__(self, memo: dict[int, object]) -> Self:
        clone = copy.copy(self)  # games, states and actions never change
        clone._actions = list(self._actions)
        return clone

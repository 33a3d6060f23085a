"""A match behind PettingZoo's agent-environment cycle."""

import operator
from random import Random
from typing import Any, Literal, SupportsIndex

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv  # type: ignore[import-untyped]

from fireflies import render
from fireflies.adapters.pettingzoo.flashlights import FlashlightsNumbers
from fireflies.adapters.pettingzoo.hive import HiveNumbers
from fireflies.core.errors import InvalidValue, quoted
from fireflies.flashlights import Flashlights
from fireflies.hive import Hive
from fireflies.log import Match

Observation = dict[str, NDArray[Any]]
_MOST_STEPS = 10_000  # so that a match's log, chance and all, stays within its limits


class GameEnv(AECEnv[str, Observation, SupportsIndex | None]):  # type: ignore[misc]
    """A game as an AEC environment, whose agents are `player_0`, `player_1` and so on.

    An observation holds `"observation"` and `"action_mask"`, both made from the seat's view alone.
    Chance is played for you. At the end each winner gets 1 and each loser -1; a draw gives 0.

    Args:
        game: A `Hive` or a `Flashlights`, with any options.
        max_steps: After so many of the agents' actions, a game is truncated.
        render_mode: With `"ansi"`, `render()` gives the table as a spectator sees it.

    Attributes:
        match: The game in play, to save or replay. It holds every secret.
    """

    metadata = {"name": "fireflies_v0", "render_modes": ["ansi"], "is_parallelizable": False}  # noqa: RUF012
    match: Match[Any, Any, Any]

    def __init__(
        self,
        game: Hive | Flashlights,
        *,
        max_steps: int = 1000,
        render_mode: Literal["ansi"] | None = None,
    ) -> None:
        super().__init__()
        if not isinstance(game, Hive | Flashlights):
            raise InvalidValue(f"an environment needs a Hive or a Flashlights, not {quoted(game)}")
        if game.result(game.start()):  # type: ignore[arg-type]
            raise InvalidValue("an environment needs a game that is not over at its start")
        if type(max_steps) is not int or not 1 <= max_steps <= _MOST_STEPS:
            raise InvalidValue(f"max_steps is from 1 to {_MOST_STEPS}, not {quoted(max_steps)}")
        if render_mode not in (None, "ansi"):
            raise InvalidValue(f"render_mode is 'ansi' or None, not {quoted(render_mode)}")
        self.render_mode = render_mode
        self.possible_agents = [f"player_{seat}" for seat in range(len(game.seat_names))]
        self._game: Any = game
        self._max_steps = max_steps
        self._numbers = HiveNumbers(game) if isinstance(game, Hive) else FlashlightsNumbers(game)
        self._rng = Random()
        self.reset()
        size, count = len(self._numbers.observe(self.match.view(0))), self._numbers.actions
        self.action_spaces = {agent: spaces.Discrete(count) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, self._numbers.highest, (size,), np.int16),
                action_mask=spaces.Box(0, 1, (count,), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        """What `observe` gives an agent."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """The indexes that an agent's actions have."""
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Start a new game. A seed fixes its dice, and those of the games after it."""
        if seed is not None:
            self._rng = Random(operator.index(seed))
        self.match = Match(self._game, seed=self._rng.getrandbits(63))
        self._steps = 0
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._select()

    def observe(self, agent: str) -> Observation:
        """What an agent's seat may know, and the mask of what it may do."""
        view = self._view(agent)
        mask = np.zeros(self._numbers.actions, np.int8)
        mask[list(self._numbers.legal(view))] = 1
        return {"observation": np.array(self._numbers.observe(view), np.int16), "action_mask": mask}

    def legal_actions(self, agent: str) -> dict[int, Any]:
        """The library's action for each index that an agent's mask allows."""
        return self._numbers.legal(self._view(agent))

    def step(self, action: SupportsIndex | None) -> None:
        """Play the selected agent's action. One that its mask forbids raises `InvalidValue`."""
        agent = self.agent_selection
        if not self.agents:
            raise InvalidValue("the game is over: reset() starts another")
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        try:
            chosen = self.legal_actions(agent)[operator.index(action)]  # type: ignore[arg-type]
        except (KeyError, TypeError):
            raise InvalidValue(f"the mask of {agent} does not allow {quoted(action)}") from None
        self.match.play(chosen)
        self._steps += 1
        if result := self.match.result:
            for seat, each in enumerate(self.possible_agents):
                self.terminations[each] = True
                if result.winners:
                    self.rewards[each] = 1 if seat in result.winners else -1
            self._accumulate_rewards()
        elif self._steps == self._max_steps:
            self.truncations = dict.fromkeys(self.agents, True)
        self._select()

    def render(self) -> str | None:
        """The table as text, if the render mode is `"ansi"`."""
        return render.text(self.match.view(None)) if self.render_mode else None

    def close(self) -> None:
        """There is nothing to let go of."""

    def _view(self, agent: str) -> Any:
        if agent not in self.possible_agents:
            raise InvalidValue(f"there is no agent {quoted(agent)}")
        return self.match.view(self.possible_agents.index(agent))

    def _select(self) -> None:
        if isinstance(seat := self.match.actor, int):
            self.agent_selection = self.possible_agents[seat]

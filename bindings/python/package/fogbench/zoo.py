"""The two-player game as a PettingZoo environment."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._checks import LARGEST, need, whole
from ._game import Game, Hider, as_game
from ._views import Views

need("pettingzoo", "pettingzoo")

from gymnasium import spaces
from pettingzoo import AECEnv

from .gym import observation_space

AGENTS = ("player_0", "player_1")


class DuelEnv(AECEnv):  # type: ignore[misc,unused-ignore]
    """Two agents hunt each other's boards in turns, and `player_0` starts.

    The winner gets 1 and the loser -1. A repeated shot loses, as in a tournament. In LAP an agent
    whose board is proved claims it at its next turn. Under `hit=again` an agent that hits is
    selected again.
    """

    metadata = {"name": "fogbench_duel_v0", "render_modes": [], "is_parallelizable": False}  # noqa: RUF012

    def __init__(
        self, game: str | Game = "torpedo", hider: Hider = "uniform", render_mode: None = None
    ) -> None:
        super().__init__()
        self.game, self.render_mode, self.possible_agents = as_game(game), render_mode, list(AGENTS)
        self._hider, self._random = hider, np.random.default_rng()
        self.observation_spaces = {agent: self._what_is_seen() for agent in AGENTS}
        self.action_spaces = {agent: spaces.Discrete(len(self.game.shots)) for agent in AGENTS}

    def _what_is_seen(self) -> spaces.Dict:
        rules = self.game.rules
        most = rules["regions"] - 1 if self.game.name == "lap" else len(rules["fleet"])
        return spaces.Dict(
            observation=observation_space(self.game),
            action_mask=spaces.Box(0, 1, (len(self.game.shots),), np.int8),
            rival=observation_space(self.game),
            own_board=spaces.Box(0, most, (rules["height"], rules["width"]), np.uint8),
        )

    def observation_space(self, agent: str) -> spaces.Dict:
        """Its own hunt, its open shots, the rival's hunt, and its own board."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Discrete[np.int64]:
        """A shot's place in reading order."""
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Starts a game on new boards."""
        if seed is not None:
            self._random = np.random.default_rng(seed)
        boards = self.game.boards(2, self._hider, int(self._random.integers(LARGEST)))
        self._duel = _core.Duel(self.game._rules, *boards)
        self._grids = [self.game.grid(board) for board in boards]
        self.agents, self.agent_selection = list(AGENTS), AGENTS[0]
        self.rewards = dict.fromkeys(AGENTS, 0.0)
        self._cumulative_rewards = dict.fromkeys(AGENTS, 0.0)
        self.terminations = dict.fromkeys(AGENTS, False)
        self.truncations = dict.fromkeys(AGENTS, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in AGENTS}

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        """All that `agent` may know."""
        seat, views = AGENTS.index(agent), Views(self._duel.positions())
        observations = views.observations()
        return {
            "observation": observations[seat],
            "action_mask": views.masks()[seat].view(np.int8),
            "rival": observations[1 - seat],
            "own_board": self._grids[seat].copy(),
        }

    def step(self, action: int | None) -> None:
        """Fires the shot of the agent whose turn it is."""
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        seat = AGENTS.index(self.agent_selection)
        action = whole("action", action, 0, len(self.game.shots) - 1)
        winner: int | None = 1 - seat
        if self._duel.positions().masks()[seat, action]:
            self._duel.shoot(action)
            winner = self._duel.winner()
        if winner is None:
            self.agent_selection = AGENTS[self._duel.mover() or 0]
            return
        self.rewards = {agent: 1.0 if at == winner else -1.0 for at, agent in enumerate(AGENTS)}
        self.terminations = dict.fromkeys(AGENTS, True)
        self._accumulate_rewards()

    def render(self) -> None:
        """There is no picture."""

    def close(self) -> None:
        """Nothing needs closing."""

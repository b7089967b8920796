"""The two-player game as a PettingZoo environment."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _core, _pictures
from ._checks import LARGEST, need, whole
from ._game import Game, Hider, as_game
from ._views import Views

need("pettingzoo", "pettingzoo")

from gymnasium import spaces
from gymnasium.error import ResetNeeded
from pettingzoo import AECEnv

from .gym import observation_space

AGENTS = ("player_0", "player_1")
MODES = ["human", *_pictures.MODES]


class DuelEnv(AECEnv):  # type: ignore[misc,unused-ignore]
    """Two agents hunt each other's boards in turns, and `player_0` starts.

    The winner gets 1 and the loser -1. A repeated shot loses, as in a tournament. In LAP an agent
    whose board is proved claims it at its next turn. Under `hit=again` an agent that hits is
    selected again.
    """

    metadata = {  # noqa: RUF012
        "name": "fogbench_duel_v0",
        "render_modes": MODES,
        "render_fps": _pictures.FRAMES_A_SECOND,
        "is_parallelizable": False,
    }

    def __init__(
        self, game: str | Game = "torpedo", hider: Hider = "uniform", render_mode: str | None = None
    ) -> None:
        super().__init__()
        self.game, self.possible_agents = as_game(game), list(AGENTS)
        self.render_mode = _pictures.checked_mode(render_mode, MODES)
        self._boards: list[str] = []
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
        self._boards = self.game.boards(2, self._hider, int(self._random.integers(LARGEST)))
        self._duel = _core.Duel(self.game._rules, *self._boards)
        self._grids = [self.game.grid(board) for board in self._boards]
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

    def step(self, action: int | NDArray[Any] | None) -> None:
        """Fires the shot of the agent whose turn it is."""
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        # A model's `predict` gives an array.
        self._fire(whole("action", np.asarray(action).squeeze()[()], 0, len(self.game.shots) - 1))
        if self.render_mode == "human":
            self.render()

    def _fire(self, action: int) -> None:
        seat = AGENTS.index(self.agent_selection)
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

    def render(self) -> str | _pictures.Image | None:
        """Both hunts, `player_0`'s first, with the boards once the game is over. "human" prints."""
        if self.render_mode is None:
            return None
        if not self._boards:
            raise ResetNeeded("no game has begun; call reset()")
        is_over = all(self.terminations.values())
        targets = [board if is_over else None for board in reversed(self._boards)]
        hunts = list(zip(AGENTS, Views(self._duel.positions()), targets, strict=True))
        if self.render_mode == "rgb_array":
            return np.hstack([_pictures.image(self.game, view, it) for _, view, it in hunts])
        text = "\n\n".join(_pictures.text(view, f"Shots of {who}", it) for who, view, it in hunts)
        if self.render_mode == "ansi":
            return text
        print(text)
        return None

    def close(self) -> None:
        """Nothing needs closing."""

"""The vector environment as Stable-Baselines3 wants it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._checks import need
from ._game import Game, Hider

need("stable_baselines3", "sb3")

from stable_baselines3.common.vec_env import VecEnv

from .gym import Bytes, Flags, HuntVectorEnv, Info

Indices = int | Iterable[int] | None


class HuntVecEnv(VecEnv):  # type: ignore[misc,unused-ignore]
    """`num_envs` hunts, with the action masks that MaskablePPO asks for."""

    def __init__(
        self,
        num_envs: int = 1,
        game: str | Game = "torpedo",
        hider: Hider = "uniform",
        max_steps: int | None = None,
    ) -> None:
        self.envs = HuntVectorEnv(num_envs, game, hider, max_steps)
        self._actions: NDArray[np.int64] = np.zeros(num_envs, np.int64)
        spaces = self.envs.single_observation_space, self.envs.single_action_space
        super().__init__(num_envs, *spaces)

    def reset(self) -> Bytes:
        """Starts all the hunts on new boards."""
        observations, _ = self.envs.reset(seed=self._seeds[0])
        self._reset_seeds()
        return observations

    def step_async(self, actions: NDArray[np.int64]) -> None:
        """Takes the actions of the next step."""
        self._actions = actions

    def step_wait(self) -> tuple[Bytes, NDArray[np.float32], Flags, list[Info]]:
        """Makes that step. Here a hunt that ends starts anew at once."""
        last, rewards, solved, cut, _ = self.envs.step(self._actions)
        infos: list[Info] = [{} for _ in range(self.num_envs)]
        for at in np.flatnonzero(solved | cut):
            infos[at] = {"terminal_observation": last[at], "TimeLimit.truncated": bool(cut[at])}
        self.envs._hunts.restart_ended()
        return self.envs._hunts.observations(), rewards.astype(np.float32), solved | cut, infos

    def close(self) -> None:
        """Nothing needs closing."""

    def get_attr(self, attr_name: str, indices: Indices = None) -> list[Any]:
        """The hunts share their attributes."""
        return [getattr(self.envs, attr_name) for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: Indices = None) -> None:
        """Sets an attribute for all the hunts."""
        setattr(self.envs, attr_name, value)

    def env_method(
        self, method_name: str, *method_args: Any, indices: Indices = None, **method_kwargs: Any
    ) -> list[Any]:
        """Calls a method that gives something for each hunt, such as `action_masks`."""
        results = getattr(self.envs, method_name)(*method_args, **method_kwargs)
        return [results[at] for at in self._get_indices(indices)]

    def env_is_wrapped(self, wrapper_class: type, indices: Indices = None) -> list[bool]:
        """No hunt is."""
        return [False for _ in self._get_indices(indices)]

"""The vector environment as Stable-Baselines3 wants it."""

from __future__ import annotations

import time
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._checks import need
from ._game import Game, Hider

need("stable_baselines3", "sb3")

from gymnasium.vector import AutoresetMode
from stable_baselines3.common.monitor import Monitor
from stable_baselines3.common.vec_env import VecEnv

from .gym import Bytes, Flags, HuntVectorEnv, Info

Indices = int | Iterable[int] | None


class HuntVecEnv(VecEnv):  # type: ignore[misc,unused-ignore]
    """`num_envs` hunts, with the action masks that MaskablePPO asks for, and `Monitor`'s statistics."""

    def __init__(
        self,
        num_envs: int = 1,
        game: str | Game = "torpedo",
        hider: Hider = "uniform",
        max_steps: int | None = None,
        render_mode: str | None = None,
    ) -> None:
        self.envs = HuntVectorEnv(
            num_envs, game, hider, max_steps, render_mode, autoreset_mode=AutoresetMode.SAME_STEP
        )
        self._steps: NDArray[np.int64] = np.zeros(num_envs, np.int64)
        self._start = time.time()
        self._actions: NDArray[np.int64] = np.zeros(num_envs, np.int64)
        spaces = self.envs.single_observation_space, self.envs.single_action_space
        super().__init__(num_envs, *spaces)
        self.metadata["render_fps"] = self.envs.metadata["render_fps"]

    def reset(self) -> Bytes:
        """Starts all the hunts on new boards."""
        observations, _ = self.envs.reset(seed=self._seeds[0])
        self._reset_seeds()
        self._steps[:] = 0
        return observations

    def step_async(self, actions: NDArray[np.int64]) -> None:
        """Takes the actions of the next step."""
        self._actions = actions

    def step_wait(self) -> tuple[Bytes, NDArray[np.float32], Flags, list[Info]]:
        """Makes that step. Here a hunt that ends starts anew at once."""
        seen, rewards, solved, cut, info = self.envs.step(self._actions)
        self._steps += 1
        infos: list[Info] = [{} for _ in range(self.num_envs)]
        for at in np.flatnonzero(solved | cut):
            steps, self._steps[at] = int(self._steps[at]), 0
            infos[at] = {
                "terminal_observation": info["final_obs"][at],
                "TimeLimit.truncated": bool(cut[at]),
                "is_success": bool(solved[at]),
                "episode": {"r": -float(steps), "l": steps, "t": time.time() - self._start},
            }
        return seen, rewards.astype(np.float32), solved | cut, infos

    def get_images(self) -> list[Any]:
        """A frame of each hunt."""
        return list(self.envs.render())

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
        name = "views" if method_name == "view" else method_name
        results = getattr(self.envs, name)(*method_args, **method_kwargs)
        return [results[at] for at in self._get_indices(indices)]

    def env_is_wrapped(self, wrapper_class: type, indices: Indices = None) -> list[bool]:
        """Each hunt does the work of a `Monitor`, and has no other wrapper."""
        return [wrapper_class is Monitor for _ in self._get_indices(indices)]

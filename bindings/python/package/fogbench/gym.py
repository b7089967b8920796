"""One hunt at a time, or many, as Gymnasium environments. Both are `fogbench/Hunt-v0`."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._checks import LARGEST, need, whole
from ._game import Game, Hider, as_game
from ._views import View, Views

need("gymnasium", "gym")

import gymnasium
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

Bytes = NDArray[np.uint8]
Flags = NDArray[np.bool_]
Info = dict[str, Any]


def observation_space(game: Game) -> spaces.Space[Any]:
    """The planes of one view of `game`."""
    tops = np.frombuffer(game._rules.plane_tops(), np.uint8)[:, None, None]
    high = tops * np.ones(game._rules.shot_shape(), np.uint8)
    return spaces.Box(np.zeros_like(high), high, dtype=np.uint8)


def _hunts(game: Game, count: int, hider: Hider, max_steps: int | None) -> _core.Hunts:
    most = whole("max_steps", 10 * len(game.shots) if max_steps is None else max_steps, 1)
    return _core.Hunts(game._rules, whole("num_envs", count, 1), game._source(hider), most)


def _actions(actions: object) -> NDArray[np.int64]:
    array = np.asarray(actions)
    if array.dtype.kind not in "iu":
        raise TypeError(f"an action is a shot's place in reading order, not {actions!r}")
    return array.astype(np.int64, copy=False).reshape(-1)


def _refuse(options: Info | None) -> None:
    if options and {"board", "reset_mask"} & set(options):
        raise ValueError("reset() takes no such options; to choose the boards, give a `hider`")


class HuntEnv(gymnasium.Env[Bytes, int | np.integer[Any]]):
    """A hunt of one of `hider`'s boards. Each shot has a reward of -1.

    A repeated shot costs a step and changes nothing. After `max_steps`, by default ten times the
    number of shots, the hunt is truncated. In LAP it ends once the board is proved.
    """

    metadata = {"render_modes": []}  # noqa: RUF012

    def __init__(
        self,
        game: str | Game = "torpedo",
        hider: Hider = "uniform",
        max_steps: int | None = None,
        render_mode: str | None = None,  # Taken because trainers pass it; there is no picture.
    ) -> None:
        self.game = as_game(game)
        self.observation_space = observation_space(self.game)
        self.action_space = spaces.Discrete(len(self.game.shots))
        self._hunts = _hunts(self.game, 1, hider, max_steps)
        self._is_over = True

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Bytes, Info]:
        """Starts a hunt of a new board."""
        _refuse(options)
        super().reset(seed=seed)
        self._hunts.reset(int(self.np_random.integers(LARGEST)))
        self._is_over = False
        return self._hunts.observations()[0], self._info()

    def step(self, action: int | np.integer[Any]) -> tuple[Bytes, float, bool, bool, Info]:
        """Fires a shot."""
        if self._is_over:
            raise gymnasium.error.ResetNeeded("no hunt is under way; call reset()")
        rewards, solved, cut = self._hunts.step(_actions(action))
        reward, is_solved, is_cut = float(rewards[0]), bool(solved[0]), bool(cut[0])
        self._is_over = is_solved or is_cut
        return self._hunts.observations()[0], reward, is_solved, is_cut, self._info()

    def action_masks(self) -> Flags:
        """Which shots are open, by action."""
        return np.asarray(self._hunts.masks()[0])

    def view(self) -> View:
        """The position, to ask for its chances or a bot's move."""
        views = Views(self._hunts.positions())
        if not views:
            raise gymnasium.error.ResetNeeded("no hunt has begun; call reset()")
        return views[0]

    def _info(self) -> Info:
        # `Discrete.sample(mask=...)` takes no other type.
        return {"action_mask": self.action_masks().view(np.int8)}


class HuntVectorEnv(VectorEnv[Bytes, NDArray[np.int64], NDArray[Any]]):
    """`num_envs` such hunts, stepped in one call. One that has ended starts anew at the next step."""

    metadata = {"render_modes": [], "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(
        self,
        num_envs: int = 1,
        game: str | Game = "torpedo",
        hider: Hider = "uniform",
        max_steps: int | None = None,
        render_mode: str | None = None,  # Taken because trainers pass it; there is no picture.
    ) -> None:
        self.game = as_game(game)
        self._hunts = _hunts(self.game, num_envs, hider, max_steps)
        self.num_envs = int(num_envs)
        self.single_observation_space = observation_space(self.game)
        self.single_action_space = spaces.Discrete(len(self.game.shots))
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Bytes, Info]:
        """Starts all the hunts on new boards."""
        _refuse(options)
        super().reset(seed=seed)
        self._hunts.reset(int(self.np_random.integers(LARGEST)))
        return self._hunts.observations(), self._info()

    def step(
        self, actions: NDArray[np.int64]
    ) -> tuple[Bytes, NDArray[Any], NDArray[Any], NDArray[Any], Info]:
        """Fires a shot in each hunt."""
        rewards, solved, cut = self._hunts.step(_actions(actions))
        return self._hunts.observations(), rewards, solved, cut, self._info()

    def action_masks(self) -> Flags:
        """Which shots are open, as [hunt, action]."""
        return self._hunts.masks()

    def views(self) -> Views:
        """The positions, to ask for their chances or a bot's moves."""
        return Views(self._hunts.positions())

    def _info(self) -> Info:
        masks = self.action_masks().view(np.int8)
        return {"action_mask": masks, "_action_mask": np.ones(self.num_envs, np.bool_)}

"""One hunt at a time, or many, as Gymnasium environments. Both are `fogbench/Hunt-v0`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _core, _pictures
from ._checks import LARGEST, need, whole
from ._game import Game, Hider, as_game
from ._views import View, Views

need("gymnasium", "gym")

import gymnasium
from gymnasium import spaces
from gymnasium.utils import seeding
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

Bytes = NDArray[np.uint8]
Flags = NDArray[np.bool_]
Info = dict[str, Any]

_METADATA: Info = {"render_modes": _pictures.MODES, "render_fps": _pictures.FRAMES_A_SECOND}


def observation_space(game: Game) -> spaces.Space[Any]:
    """The planes of one view of `game`."""
    tops = np.frombuffer(game._rules.plane_tops(), np.uint8)[:, None, None]
    high = tops * np.ones(game._rules.shot_shape(), np.uint8)
    return spaces.Box(np.zeros_like(high), high, dtype=np.uint8)


def _hunts(
    game: Game, count: int, hider: Hider, max_steps: int | None, limit: int | None = None
) -> _core.Hunts:
    most = whole("max_steps", 10 * len(game.shots) if max_steps is None else max_steps, 1)
    most = most if limit is None else min(most, whole("max_episode_steps", limit, 1))
    return _core.Hunts(game._rules, whole("num_envs", count, 1), game._source(hider), most)


def _actions(actions: object) -> NDArray[np.int64]:
    array = np.asarray(actions)
    if array.dtype.kind not in "iu":
        raise TypeError(f"an action is a shot's place in reading order, not {actions!r}")
    return array.astype(np.int64, copy=False).reshape(-1)


def _refuse(options: Info | None) -> None:
    if options and "board" in options:
        raise ValueError("reset() takes no such options; to choose the boards, give a `hider`")


def _begun(hunts: _core.Hunts) -> Views:
    views = Views(hunts.positions())
    if not views:
        raise gymnasium.error.ResetNeeded("no hunt has begun; call reset()")
    return views


def _frames(game: Game, hunts: _core.Hunts, mode: str | None) -> tuple[Any, ...]:
    shown = zip(_begun(hunts), hunts.shown_boards(), strict=True)
    if mode == "ansi":
        return tuple(_pictures.text(it, f"Shots: {len(it.turns)}", board) for it, board in shown)
    return tuple(_pictures.image(game, view, board) for view, board in shown)


class HuntEnv(gymnasium.Env[Bytes, int | np.integer[Any]]):
    """A hunt of one of `hider`'s boards. Each shot has a reward of -1.

    A repeated shot costs a step and changes nothing. After `max_steps`, by default ten times the
    number of shots, the hunt is truncated. In LAP it ends once the board is proved.
    """

    metadata = _METADATA

    def __init__(
        self,
        game: str | Game = "torpedo",
        hider: Hider = "uniform",
        max_steps: int | None = None,
        render_mode: str | None = None,
    ) -> None:
        self.game, self.render_mode = as_game(game), _pictures.checked_mode(render_mode)
        self.observation_space = observation_space(self.game)
        self.action_space = spaces.Discrete(len(self.game.shots))
        self._hunts = _hunts(self.game, 1, hider, max_steps)
        self._is_over = True

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Bytes, Info]:
        """Starts a hunt of a new board."""
        _refuse(options)
        super().reset(seed=seed)
        self._hunts.reset([int(self.np_random.integers(LARGEST))])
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
        return _begun(self._hunts)[0]

    def render(self) -> Any:
        """The answers so far, as text or as an RGB array. The board shows once the hunt is over."""
        return self.render_mode and _frames(self.game, self._hunts, self.render_mode)[0]

    def _info(self) -> Info:
        # `Discrete.sample(mask=...)` takes no other type.
        return {"action_mask": self.action_masks().view(np.int8)}


class HuntVectorEnv(VectorEnv[Bytes, NDArray[np.int64], NDArray[Any]]):
    """`num_envs` such hunts, stepped in one call. It takes the arguments of Gymnasium's own forms.

    By default a hunt that has ended ignores its next action, and starts anew.
    """

    metadata = _METADATA | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        num_envs: int = 1,
        game: str | Game = "torpedo",
        hider: Hider = "uniform",
        max_steps: int | None = None,
        render_mode: str | None = None,
        max_episode_steps: int | None = None,
        autoreset_mode: str | AutoresetMode = AutoresetMode.NEXT_STEP,
    ) -> None:
        self.game, self.render_mode = as_game(game), _pictures.checked_mode(render_mode)
        self.autoreset_mode = AutoresetMode(autoreset_mode)
        self.metadata = self.metadata | {"autoreset_mode": self.autoreset_mode}
        self._hunts = _hunts(self.game, num_envs, hider, max_steps, max_episode_steps)
        self.num_envs = int(num_envs)
        self._need_reset: Flags = np.zeros(self.num_envs, np.bool_)
        self.single_observation_space = observation_space(self.game)
        self.single_action_space = spaces.Discrete(len(self.game.shots))
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Bytes, Info]:
        """Starts the hunts of `options["reset_mask"]`, or all, on new boards.

        With a seed for each, a hunt starts on the board that `HuntEnv` has for its seed.
        """
        _refuse(options)
        chosen = np.asarray((options or {}).get("reset_mask", np.ones(self.num_envs, np.bool_)))
        if chosen.dtype != np.bool_ or chosen.shape != (self.num_envs,):
            raise ValueError(f"`reset_mask` must be an array of {self.num_envs} booleans")
        seeds = zip(self._seeds(seed), chosen, strict=True)
        self._hunts.reset([drawn if is_chosen else None for drawn, is_chosen in seeds])
        self._need_reset &= ~chosen
        return self._hunts.observations(), self._info(chosen.copy())

    def _seeds(self, seed: Any) -> list[int]:
        if np.ndim(seed) == 0:
            super().reset(seed=None if seed is None else whole("seed", seed, 0, 2**128))
            seed = [None] * self.num_envs
        if len(seed) != self.num_envs:
            raise ValueError(f"give one seed or {self.num_envs}, not {len(seed)}")
        drawn: list[int] = self.np_random.integers(LARGEST, size=self.num_envs).tolist()
        for at, own in enumerate(seed):
            if own is not None:
                drawn[at] = int(seeding.np_random(whole("seed", own))[0].integers(LARGEST))
        return drawn

    def step(
        self, actions: NDArray[np.int64]
    ) -> tuple[Bytes, NDArray[Any], NDArray[Any], NDArray[Any], Info]:
        """Fires a shot in each hunt."""
        if self.autoreset_mode == AutoresetMode.DISABLED and self._need_reset.any():
            raise gymnasium.error.ResetNeeded("a hunt has ended; call reset() with a `reset_mask`")
        rewards, solved, cut = self._hunts.step(_actions(actions))
        finals: Info = {}
        if self.autoreset_mode == AutoresetMode.DISABLED:
            self._need_reset = solved | cut
        elif self.autoreset_mode == AutoresetMode.SAME_STEP and (solved | cut).any():
            finals = self._finals(solved | cut)
            self._hunts.restart_ended()
        info = self._info(np.ones(self.num_envs, np.bool_)) | finals
        return self._hunts.observations(), rewards, solved, cut, info

    def action_masks(self) -> Flags:
        """Which shots are open, as [hunt, action]."""
        return self._hunts.masks()

    def views(self) -> Views:
        """The positions, to ask for their chances or a bot's moves."""
        return Views(self._hunts.positions())

    def render(self) -> tuple[Any, ...]:
        """What `HuntEnv.render` gives, for each hunt."""
        if self.render_mode is None:
            return (None,) * self.num_envs
        return _frames(self.game, self._hunts, self.render_mode)

    def call(self, name: str) -> tuple[Any, ...]:
        """For each hunt, an attribute of `HuntEnv`, or its `action_masks`, `view` or `render`."""
        if name in ("action_masks", "render", "view", "views"):
            return tuple(getattr(self, "views" if name == "view" else name)())
        found = getattr(self, f"single_{name}" if hasattr(self, f"single_{name}") else name)
        if callable(found):
            raise TypeError(f"`{name}` acts on all the hunts at once; call it on this environment")
        return (found,) * self.num_envs

    get_attr = call

    def _info(self, hunts: Flags) -> Info:
        return {"action_mask": self.action_masks().view(np.int8), "_action_mask": hunts}

    def _finals(self, ended: Flags) -> Info:
        seen, last = self._hunts.observations(), np.full(self.num_envs, None)
        for at in np.flatnonzero(ended):
            # A copy, or each would keep the whole batch alive.
            last[at] = seen[at].copy()
        info = {"final_info": self._info(ended.copy()), "_final_info": ended.copy()}
        return {"final_obs": last, "_final_obs": ended, **info}

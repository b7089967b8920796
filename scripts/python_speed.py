#!/usr/bin/env python3
"""Measures the Python package beside its peers, in CPU time on one CPU, by alternate turns.

It needs the package with Gymnasium, and POPGym: `pip install '.[gym]' popgym`.
"""

import os
import shlex
import sys
import time
from collections.abc import Callable
from typing import Any

# A library's idle threads would spin, and be counted.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

import fogbench
import fogbot
import gymnasium
import numpy as np
from measure import show
from numpy.typing import NDArray
from round_trips import one_cpu

REPEATS = 3
DICE = np.random.default_rng(0)
WEIGHTS = [
    DICE.normal(size=shape).astype(np.float32) for shape in ((108, 256), (256, 256), (256, 36))
]


def cpu_time() -> float:
    """That of this process, and of its children that have ended."""
    times = os.times()
    return time.process_time() + times.children_user + times.children_system


def race(what: str, unit: str, target: str, *entries: tuple[str, Callable[[], int]]) -> None:
    """Prints the best rate of each entry, which returns how much it did, and the first's ratio."""
    rates = [0.0] * len(entries)
    for _ in range(REPEATS):
        for at, (_, work) in enumerate(entries):
            start = cpu_time()
            rates[at] = max(rates[at], work() / (cpu_time() - start))
    for (name, _), rate in zip(entries, rates, strict=True):
        show(f"{what}: {name}", f"{rate:,.0f} {unit}/s")
    show(f"{what}: ratio", f"{rates[0] / rates[1]:.2f}", f"(target: {target})")


def environments() -> None:
    """Each shoots the cells in a random order, and its resets are counted as cost."""
    from popgym.envs.battleship import BattleshipMedium

    order = DICE.permutation(100)

    def ours() -> int:
        envs = gymnasium.make_vec("fogbench/Hunt-v0", num_envs=1024, game="classic")
        envs.reset(seed=0)
        actions, shots = [np.full(1024, cell) for cell in order], 0
        for step in range(5000):
            shots += int(np.count_nonzero(envs.step(actions[step % 100])[1]))
        return shots

    def theirs() -> int:
        env, actions = BattleshipMedium(), [np.array(divmod(cell, 10)) for cell in order]
        env.reset(seed=0)
        for step in range(100_000):
            if any(env.step(actions[step % 100])[2:4]):
                env.reset()
        return 100_000

    race("environment", "steps", "20", ("1,024 at once", ours), ("POPGym", theirs))


def chances(spec: str, hunts: int) -> None:
    """The positions are those of `posterior`'s own hunts. Each turn starts with empty tables."""
    data = fogbench.Game(spec).training_data(hunts, teacher="posterior", effort=None)
    turns = [view.turns for view in data.views]
    fresh = [fogbench.Game(spec).views(turns) for _ in range(2 * REPEATS)]
    race(
        spec,
        "positions",
        "0.5",
        ("chances", lambda: len(fresh.pop().chances())),
        ("posterior", lambda: len(fresh.pop().actions("posterior"))),
    )


def network(planes: NDArray[Any], masks: NDArray[Any]) -> NDArray[Any]:
    """The actions of an untrained network of the size of the example's."""
    values = planes.reshape(-1, 108).astype(np.float32)
    for weight in WEIGHTS:
        values = np.maximum(values, 0) @ weight
    return np.asarray(np.where(masks, values, -np.inf).argmax(axis=1))


def choose(hunt: fogbot.Hunt) -> fogbot.Cell:
    """The same network as a program would use it, with its planes kept up to date."""
    planes = hunt.memory.setdefault("planes", np.zeros((3, 36), np.uint8))
    for (x, y), answer, *_ in hunt.turns[-1:]:
        planes[("miss", "hit", "sunk").index(answer), 6 * y + x] = 1
    y, x = divmod(int(network(planes, ~planes.any(axis=0))[0]), 6)
    return x, y


def networks() -> None:
    """The same network in process and behind the protocol."""

    def moves(bot: Any, rounds: int) -> int:
        results = fogbench.solo("torpedo", {"net": bot}, rounds=rounds, threads=1)
        return int(results.records("timing")[0]["moves"])

    together = fogbench.batched(lambda views: network(views.observations()[:, :3], views.masks()))
    program = "exec:" + shlex.join([sys.executable, __file__, "bot"])
    race(
        "network",
        "moves",
        "5",
        ("batched", lambda: moves(together, 10_000)),
        ("as a program", lambda: moves(program, 2000)),
    )


if __name__ == "__main__" and sys.argv[1:] == ["bot"]:
    fogbot.run("net", choose=choose)
elif __name__ == "__main__":
    with one_cpu():
        environments()
        chances("torpedo", 4000)
        chances("classic", 1000)
        networks()

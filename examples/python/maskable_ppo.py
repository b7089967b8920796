"""Trains MaskablePPO on a small game, and judges it. It needs the extra `sb3`, with PyTorch."""

from typing import Any

import fogbench
from fogbench.sb3 import HuntVecEnv
from sb3_contrib import MaskablePPO

GAME = "classic:size=5x5,fleet=3+2"

model = MaskablePPO("MlpPolicy", HuntVecEnv(64, GAME), n_steps=64, batch_size=512, seed=1)
model.learn(300_000)


@fogbench.batched
def ppo(views: fogbench.Views) -> Any:
    return model.predict(views.observations(), action_masks=views.masks(), deterministic=True)[0]


print(fogbench.solo(GAME, [ppo, "random", "density"], rounds=1000))

"""A NumPy network learns Torpedó from exact chances, and enters a tournament."""

from itertools import pairwise
from typing import Any

import fogbench
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
STEPS, BATCH, SIZES = 20_000, 256, [108, 256, 256, 36]

data = fogbench.Game("torpedo").training_data(40_000, teacher="density", explore=0.15)
assert data.chances is not None
targets = data.chances.reshape(-1, 36).astype(np.float32)
dice = np.random.default_rng(0)
weights = [
    (dice.normal(size=(a + 1, b)) * (2 / a) ** 0.5).astype(np.float32) for a, b in pairwise(SIZES)
]


def forward(observations: Array) -> list[Array]:
    """Each layer's values, from the planes of misses, hits and sinkings."""
    layers = [observations[:, :3].reshape(-1, 108).astype(np.float32)]
    for weight in weights:
        layers.append(layers[-1] @ weight[1:] + weight[0])
        if weight is not weights[-1]:
            layers[-1] = np.maximum(layers[-1], 0)
    return layers


moments = [np.zeros((2, *weight.shape), np.float32) for weight in weights]
for step in range(STEPS):
    rows = dice.integers(len(targets), size=BATCH)
    *layers, scores = forward(data.observations[rows])
    error = (0.5 + 0.5 * np.tanh(scores / 2) - targets[rows]) * data.masks[rows]
    for weight, layer, (mean, square) in reversed(list(zip(weights, layers, moments, strict=True))):
        slope = np.vstack([error.sum(axis=0), layer.T @ error])
        error = error @ weight[1:].T * (layer > 0)
        # Adam, with a step that shrinks to nothing.
        mean += 0.1 * (slope - mean)
        square += 0.001 * (slope**2 - square)
        weight -= 0.002 * min(step / 500, 1 - step / STEPS) * mean / (np.sqrt(square) + 1e-8)


@fogbench.batched
def network(views: fogbench.Views) -> Array:
    """Looks at the board from all eight sides, which evens out the network's errors."""
    scores, seen = np.zeros((len(views), 6, 6)), views.observations()
    for side in range(8):
        scores += forward(seen)[-1].reshape(-1, 6, 6)
        if side % 2:
            scores, seen = scores[..., ::-1], seen[..., ::-1]
        else:
            scores, seen = scores.swapaxes(-1, -2), seen.swapaxes(-1, -2)
    return np.asarray(np.where(views.masks(), scores.reshape(-1, 36), -np.inf).argmax(axis=1))


results = fogbench.tourney("torpedo", [network, "density", "parity"], rounds=10_000)
for row in results.standings:
    print(f"{row['bot']:8} wins {row['win_rate']:.1%} and needs {row['mean_shots']:.2f} shots")

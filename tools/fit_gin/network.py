"""A network of three layers, each a matrix whose last row is its bias, and how it learns."""

import numpy as np
from numba import njit

from rummy44.games._gin_rummy.network import UNIT

WIDEST = 96


@njit(fastmath=True)
def _feed(weights, source, out):
    width = weights.shape[1]
    for unit in range(width):
        out[unit] = weights[-1, unit]
    for at in range(len(weights) - 1):
        signal = source[at]
        if signal > 0:
            for unit in range(width):
                out[unit] += signal * weights[at, unit]


@njit(fastmath=True)
def think(layers, row, work):
    """It leaves the chances in `work[2]`."""
    _feed(layers[0], row, work[0])
    _feed(layers[1], work[0], work[1])
    _feed(layers[2], work[1], work[2])
    for unit in range(layers[2].shape[1]):
        work[2, unit] = 1 / (1 + np.exp(-work[2, unit]))


class Learner:
    """Adam, on cross-entropy. `settled` is a running average, which plays better than `layers`."""

    def __init__(self, starts, sizes, rng):
        self.starts = starts
        self.layers = tuple(
            rng.normal(0, 0.7 / min(rows, 40) ** 0.5, (rows + 1, columns)).astype(np.float32)
            for rows, columns in zip((starts[-1], *sizes), sizes, strict=False)
        )
        self.settled = tuple(layer.copy() for layer in self.layers)
        self.drifts = [0 * layer for layer in self.layers]
        self.spreads = [0 * layer + 1e-4 for layer in self.layers]

    def learn(self, inputs, answers, rate):
        firing = [inputs]
        for layer in self.layers:
            signals = firing[-1] @ layer[:-1] + layer[-1]
            firing.append(np.maximum(signals, 0))
        errors = ((1 + np.tanh(signals / 2)) / 2 - answers) / len(inputs)
        parts = zip(firing[:-1], self.layers, self.drifts, self.spreads, self.settled, strict=True)
        for below, layer, drift, spread, settled in reversed(list(parts)):
            slope = np.vstack([below.T @ errors, errors.sum(0)])
            errors = (errors @ layer[:-1].T) * (below > 0)
            # The tiny terms keep unused weights out of the denormal floats, which are slow.
            drift += 0.1 * (slope - drift) + 1e-15
            spread += 0.005 * (slope**2 + 1e-14 - spread)
            layer -= rate * (drift / np.sqrt(spread) + 0.01 * layer)
            settled += 0.002 * (layer - settled)

    def to_dict(self):
        layers = [np.rint(UNIT * layer).astype(int).tolist() for layer in self.settled]
        return {"starts": self.starts.tolist(), "layers": layers}

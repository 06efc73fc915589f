"""The strategy's two small neural networks. `tools/fit_gin` fits them and writes `weights.json`."""

import json
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import pairwise
from math import tanh
from pathlib import Path
from struct import Struct
from typing import TypeAlias

WEIGHTS = Path(__file__).with_name("weights.json")
UNIT = 1000  # The file has whole thousandths.
FINE = 100_000  # Amounts are whole numbers too, of such parts.

Input: TypeAlias = int | Mapping[int, float]
"""One of a few levels, or an amount of each. The last level stands for all that are higher."""


class Layer:
    """A row of weights is packed into one long integer, so that a single sum adds them all."""

    def __init__(self, rows: Sequence[Sequence[int]]) -> None:
        self._lanes = lanes = Struct(f"<{len(rows[0])}q")
        # With these bits added, no lane borrows from the next.
        self._signs = signs = int.from_bytes(lanes.pack(*[-(2**63)] * len(rows[0])), "little")
        self.rows = [(int.from_bytes(lanes.pack(*row), "little") ^ signs) - signs for row in rows]

    def signals(self, total: int) -> tuple[int, ...]:
        """Those in a sum of rows."""
        lanes, signs = self._lanes, self._signs
        return lanes.unpack(((total + signs) ^ signs).to_bytes(lanes.size, "little"))


def chances(network: str, inputs: Iterable[Input]) -> list[float]:
    groups, first, *layers = _networks()[network]
    whole, parts = first.rows[-1], 0
    for rows, given in zip(groups, inputs, strict=True):
        top = len(rows) - 1
        if isinstance(given, int):
            whole += rows[min(given, top)]
        else:
            parts += sum(
                [round(FINE * amount) * rows[min(at, top)] for at, amount in given.items()]
            )
    signals, one = first.signals(FINE * whole + parts), FINE * UNIT
    for layer in layers:
        firing = zip((*signals, one), layer.rows, strict=True)
        signals, one = layer.signals(sum([s * row for s, row in firing if s > 0])), one * UNIT
    return [(1 + tanh(signal / one / 2)) / 2 for signal in signals]


@cache
def _networks() -> dict[str, tuple[list[list[int]], Layer, Layer, Layer]]:
    """Each one's rows by the group of inputs, and its layers, whose last rows are their biases."""
    networks = {}
    for name, weights in json.loads(WEIGHTS.read_bytes()).items():
        first, second, third = map(Layer, weights["layers"])
        starts = weights["starts"]
        groups = [first.rows[start:stop] for start, stop in pairwise(starts)]
        networks[name] = groups, first, second, third
    return networks

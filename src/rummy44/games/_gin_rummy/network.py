"""The strategy's two small neural networks. `tools/fit_gin` fits them and writes `weights.json`."""

import json
from collections.abc import Iterable, Mapping
from functools import cache
from math import tanh
from operator import mul
from pathlib import Path
from typing import Any, TypeAlias

WEIGHTS = Path(__file__).with_name("weights.json")
UNIT = 1000  # The file has whole thousandths.

Input: TypeAlias = int | Mapping[int, float]
"""One of a few levels, or an amount of each. The last level stands for all that are higher."""


def chances(network: str, inputs: Iterable[Input]) -> list[float]:
    weights = _weights()[network]
    rows = [weights["bias"]]
    for levels, given in zip(weights["inputs"], inputs, strict=True):
        top = len(levels) - 1
        if isinstance(given, int):
            rows.append(levels[min(given, top)])
        else:
            rows += ([amount * w for w in levels[min(at, top)]] for at, amount in given.items())
    signals = [sum(column) / UNIT for column in zip(*rows, strict=True)]
    for layer in weights["layers"]:
        firing = [*(max(0, signal) for signal in signals), 1]
        signals = [sum(map(mul, unit, firing)) / UNIT for unit in layer]
    return [(1 + tanh(signal / 2)) / 2 for signal in signals]


@cache
def _weights() -> Any:
    return json.loads(WEIGHTS.read_bytes())

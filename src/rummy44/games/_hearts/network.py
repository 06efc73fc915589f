"""A small neural network. `tools/fit_hearts.py` fits it and writes `weights.json`.

Each answer has a row of weights, one for each unit. A card's rows are added up, and the units that
are then above nothing count for it and against it by turns. Every playout asks at every card, so a
row is packed into one long number, which Python adds in one step.
"""

import json
from collections.abc import Callable, Mapping, Sequence
from functools import cache, lru_cache
from operator import getitem
from pathlib import Path
from typing import Any, Literal

from rummy44.games._hearts import inputs

WEIGHTS = Path(__file__).with_name("weights.json")
UNIT, A_POINT = 100, 800  # Weights are in hundredths, and so are worths.
WIDTH, BITS = 64, 20  # The number of units, and the room for each.

_HALF = 1 << BITS - 1
_HALVES = sum(_HALF << BITS * unit for unit in range(WIDTH))


class Network:
    """Each function gives the sum of the rows for its namesake's answers."""

    def __init__(self, weights: Mapping[str, Sequence[Mapping[Any, Sequence[int]]]]) -> None:
        self.of_table, self.of_moon, self.of_suit, self.of_card, self.of_voids = (
            _summing(ask, [*map(_packed, weights[ask.__name__])]) for ask in inputs.QUESTIONS
        )


def _packed(rows: Mapping[Any, Sequence[int]]) -> list[int]:
    packed = [0] * inputs.ANSWERS
    for answer, row in rows.items():
        packed[int(answer)] = sum(weight << BITS * unit for unit, weight in enumerate(row))
    return packed


def _summing(ask: Callable[..., tuple[int, ...]], rows: list[list[int]]) -> Callable[..., int]:
    return lru_cache(4096)(lambda *facts: sum(map(getitem, rows, ask(*facts))))


def worth(rows: int) -> int:
    rows += _HALVES  # Now a unit's top bit is set unless it is below nothing.
    tops = rows & _HALVES
    above = rows & tops - (tops >> BITS - 1)
    # As with the test for multiples of eleven, this remainder adds and subtracts digits by turns.
    return (above + _HALF) % (2 * _HALF + 1) - _HALF


@cache
def fitted(name: Literal["expert", "novice"]) -> Network:
    """The novice expects everyone to play on by chance, and counts only its own points."""
    return Network(json.loads(WEIGHTS.read_bytes())[name])

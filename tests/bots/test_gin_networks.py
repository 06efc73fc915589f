"""What Gin's networks are told, and their arithmetic."""

import json
from itertools import pairwise
from math import exp
from random import Random

import pytest

from rummy44 import View, game
from rummy44.families import DISCARDS
from rummy44.games._gin_rummy.network import UNIT, WEIGHTS, chances
from rummy44.games._gin_rummy.strategy import thrown_by_rival
from tests.bots.playing import view_after


def plainly(layers, signals):
    for layer in layers:
        firing = [*(max(0, signal) for signal in signals), 1]
        signals = [
            sum(signal * weight for signal, weight in zip(firing, unit, strict=True)) / UNIT
            for unit in zip(*layer, strict=True)
        ]
    return [1 / (1 + exp(-signal)) for signal in signals]


@pytest.mark.parametrize("name", ["card", "hand"])
def test_packed_rows_give_what_plain_arithmetic_does(name):
    weights, rng = json.loads(WEIGHTS.read_bytes())[name], Random(0)
    for _ in range(5):
        inputs, row = [], [0] * weights["starts"][-1]
        for start, stop in pairwise(weights["starts"]):
            level, amount = rng.randrange(stop - start), rng.choice([1, rng.random()])
            row[start + level] = amount
            inputs.append(level if amount == 1 else {level: amount})
        assert chances(name, inputs) == pytest.approx(plainly(weights["layers"], row), abs=1e-4)


def thrown(view):
    return " ".join(map(str, thrown_by_rival(view, view.zone(DISCARDS).cards)))


def test_the_rivals_discards_include_those_that_were_taken_and_are_guessed_without_the_moves():
    rules, hands = game("gin_rummy", first_dealer=1), {0: "KC QC JD", 1: "9H 8S"}
    opening = "pass", "pass", "draw", "discard KC"
    rounds = "draw", "discard 9H", "draw", "discard QC"
    view = view_after(rules, *opening, *rounds, hands=hands)
    assert thrown(view) == thrown(View.from_dict(view.to_dict())) == "KC QC"
    view = view_after(
        rules, *opening, *rounds, "take", "discard 8S", "draw", "discard JD", hands=hands
    )
    assert thrown(view) == "KC QC JD"

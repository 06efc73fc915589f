"""The two ways in which the benchmark measures one bot's gain over another."""

from random import Random

import pytest

from benchmarks import strength
from rummy44 import game
from rummy44.bots import LEVELS
from rummy44.engine import STOCK


class Steady:
    """It always makes the same move in the same position."""

    def __init__(self, level):
        self.bot = LEVELS[level]

    def choose(self, view, rng):
        return self.bot.choose(view, Random(f"{view.hand} {view.turns}"))


@pytest.mark.parametrize("name", ["rummy44", "parquet"])
def test_with_the_true_stock_the_gains_of_the_moves_add_up_to_that_of_the_deal(name, monkeypatch):
    monkeypatch.setattr(strength, "reshuffled", lambda state, luck: state)
    monkeypatch.setattr(strength, "ORDERS", 1)
    deals = [(game(name).start(n), "", n % 2, Steady("easy"), Steady("medium")) for n in range(4)]
    gains = [strength.gain(*deal) for deal in deals]
    assert any(gains)
    assert [strength.gain_by_moves(*deal) for deal in deals] == gains


def test_no_seat_can_tell_that_the_stock_is_reshuffled():
    rules = game("rummy44")
    state = rules.apply(rules.start(0), "take")
    other = strength.reshuffled(state, "luck")
    assert other.pile(STOCK) != state.pile(STOCK)
    assert all(rules.view(other, seat) == rules.view(state, seat) for seat in range(2))

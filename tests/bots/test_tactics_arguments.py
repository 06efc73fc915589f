"""What the tactics say of a wrong argument."""

from random import Random

import pytest

from rummy44 import Rummy44Error
from rummy44.bots import tactics
from rummy44.games import ClassicRummy, Doolittle

STATE, RNG = Doolittle().start(1), Random(1)
TRICKS = Doolittle().view(STATE, STATE.player)
RUMMY = ClassicRummy().view(ClassicRummy().start(1), 0)


@pytest.mark.parametrize(
    ("call", "complaint"),
    [
        (lambda: tactics.HiddenHand(STATE, 1), "needs a View"),
        (lambda: tactics.HiddenHand(TRICKS, True), "seat must be a whole number"),
        (lambda: tactics.Prospects(RUMMY, None), "built on TrickRules, and ClassicRummy is not"),
        (lambda: tactics.Prospects(TRICKS, "a"), "did you mean Suit.A"),
        (lambda: tactics.Prospects(TRICKS, None).now("7A"), "expected cards"),
        (lambda: tactics.best_of([], abs, RNG), "one or more"),
        (lambda: tactics.best_of([1], {1: 2}, RNG), "worth must be a function"),
        (lambda: tactics.best_of([1], abs, 44), "rng must be"),
        (lambda: tactics.biggest_meld(STATE, RNG), "needs a View"),
        (lambda: tactics.loneliest_discard(RUMMY, RNG, "QS"), "expected cards"),
        (lambda: tactics.loneliest_discard(RUMMY, RNG, (), rules=RUMMY.rules), "a MeldRules"),
        (lambda: tactics.moves_by(STATE, 0), "needs a View"),
        (lambda: tactics.moves_by(RUMMY, 2), "seat must be a whole number"),
        (lambda: tactics.play_rummy(TRICKS, RNG), "built on RummyRules"),
        (lambda: tactics.play_tricks(RUMMY, RNG), "built on TrickRules"),
        (lambda: tactics.play_tricks(TRICKS, RNG, stakes=1), "stakes must be two numbers"),
        (lambda: tactics.quick_rummy(TRICKS), "built on DrawDiscardRules"),
        (lambda: tactics.quick_tricks(TRICKS, stakes=(1, 2, 3)), "stakes must be two numbers"),
        (lambda: tactics.quick_tricks(TRICKS, prize=10), "prize must be a function"),
    ],
)
def test_a_wrong_argument_is_named(call, complaint):
    with pytest.raises(Rummy44Error, match=complaint):
        call()

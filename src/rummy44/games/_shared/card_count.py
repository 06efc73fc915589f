"""The score of the games that count the cards left in each hand."""

from collections.abc import Iterator

from rummy44 import State
from rummy44.engine import Points
from rummy44.games._shared.reasons import cards_in_hand


def a_point_a_card(state: State[object]) -> Iterator[Points]:
    for seat, hand in enumerate(state.hands):
        yield Points(seat, len(hand), cards_in_hand(hand))

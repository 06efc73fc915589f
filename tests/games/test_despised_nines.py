import pytest

from rummy44 import CardSet, Deck
from rummy44.games import DespisedNines
from tests.games.playing import awards, deal, play, text


@pytest.mark.parametrize(
    ("players", "each", "left_out"),
    [
        (2, 12, ""),
        (3, 8, ""),
        (4, 6, ""),
        (5, 4, "6A 6B 6C 6D"),
        (6, 4, ""),
        (7, 3, "6A 6B 6C"),
        (8, 3, ""),
    ],
)
def test_ruling_that_sixes_are_left_out_to_make_the_hands_equal(players, each, left_out):
    rules = DespisedNines(players=players)
    assert text(CardSet(Deck.rummy44()).of_rank(6, 7, 8, 9, 10, 11) - rules.deck) == left_out
    assert [len(hand) for hand in rules.start(0).hands] == [each] * players


def test_each_nine_captured_costs_4():
    hands = "6A 7A 8A 9A 10A 6B", "11A 7B 8B 9B 10B 11B", "6C 7C 8C 9C 10C 11C"
    state = deal(DespisedNines(deals=1), *hands)
    state = play(state, "6A 11A 9C 6D, 7B 6C 7D 6B, 8B 7C 8D 9A, 9B 8C 9D 7A")
    state = play(state, "10B 10C 10D 8A, 11B 11C 11D 10A")
    assert awards(state) == [
        (1, 4, f"points.captured: capturing {nine}") for nine in ("9C", "9A", "9B", "9D")
    ]
    assert state.winners == (0, 2, 3)

import pytest

from rummy44.games import Rummy44
from tests.games.playing import act, awards, deal, shuffled, text, zone


@pytest.mark.parametrize(("players", "each"), [(2, 8), (3, 6), (7, 6)])
def test_eight_cards_each_for_two_players_else_six(players, each):
    assert [len(hand) for hand in Rummy44(players=players).start(0).hands] == [each] * players


def test_example_a_ten_a_three_and_a_four_left_in_hand_make_17():
    state = deal(Rummy44(hand_size=3, deals=1), "1A 2A 3A", "10B 3C 4D", stock="4A")
    state = act(state, "take; meld 1A 2A 3A 4A")
    assert awards(state) == [(1, 17, "points.cards_in_hand: 3 cards in hand")]
    assert state.winners == (0,)


def test_an_eleven_counts_eleven():
    state = deal(Rummy44(hand_size=2), "1A 2A", "11B 1C", stock="3A")
    assert act(state, "take; meld 1A 2A 3A").scores == (0, 12)


def test_ruling_that_the_whole_pile_is_reshuffled_when_a_turn_begins_with_no_stock():
    rules = Rummy44(players=7)
    state = act(deal(rules, "1A", "2A", stock="9C 2B", seed=5), "draw")
    assert (zone(state, "stock"), zone(state, "discard pile")) == ("", "9C")

    state = act(state, "discard 1A")
    top, other = shuffled(rules.deck.parse_cards("9C 1A"), "5:0:1")
    assert (zone(state, "discard pile"), zone(state, "stock")) == (str(top), str(other))

    state = act(state, "draw; discard 2A")
    again = shuffled([top, rules.deck.parse_card("2A")], "5:0:2")
    assert f"{zone(state, 'discard pile')} {zone(state, 'stock')}" == text(again)


def test_a_long_discard_pile_makes_a_stock_in_the_specified_order():
    state = Rummy44().start(3)
    undealt = [*state.zones["discard pile"], *state.zones["stock"]]
    for card in undealt[1:]:
        state = act(state, f"draw; discard {card}")
    top, *stock = shuffled(undealt, "3:0:1")
    assert (zone(state, "discard pile"), zone(state, "stock")) == (str(top), text(stock))

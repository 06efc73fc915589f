import pytest
from rami_51 import Rami51

from rummy44 import Meld
from tests.matches import play

RULES = Rami51()
cards = RULES.deck.parse_cards
NO_MELDS = "2C 2C 4C 4C 6C 6C 8C 8C 3D 3D 5D 5D 7D 7D"


def having_drawn(hand):
    *dealt, drawn = hand.split()
    hands = {0: " ".join(dealt), 1: NO_MELDS}
    return play(RULES.start(0, hands=hands, stock=f"9C {drawn}"), "draw")


def test_two_packs_and_four_jokers_are_dealt_fourteen_each():
    assert len(RULES.deck) == 108
    assert sum(card.is_joker for card in RULES.deck) == 4
    assert [len(hand) for hand in Rami51(players=5).start(0).hands] == [14] * 5


@pytest.mark.parametrize(
    ("meld", "value"),
    [
        ("AH 2H 3H", 6),
        ("JK 2H 3H", 6),
        ("QH KH AH", 31),
        ("AH AS AD", 33),
        ("9H JK JH", 29),
        ("7H 7S JK", 21),
    ],
)
def test_an_ace_counts_eleven_unless_low_and_a_joker_what_it_stands_for(meld, value):
    assert RULES.meld_value(Meld(cards(meld), rules=RULES.meld_rules())) == value


def test_fifty_points_do_not_open():
    state = having_drawn("KH KS KD 2S 3S 4S 5S 6S 9H 9H 2H 2H QD 9D JC")
    assert "must count 51" in str(RULES.why_not(state, "meld KH KS KD"))


def test_fifty_one_points_open_and_must_all_be_laid():
    state = having_drawn("KH KS KD 6S 7S 8S 2S 2S 9H 9H 2H 4H QD 9D JC")
    state = play(state, "meld KH KS KD")
    assert "21 more points" in str(RULES.why_not(state, "discard JC"))
    assert play(state, "meld 6S 7S 8S", "discard JC").to_play == 1


def test_a_player_must_open_before_laying_off():
    state = having_drawn("KH KS KD 5C 5H 5S 4D JK 6D 9H 9H 2H QD 9D JC")
    state = play(state, "meld KH KS KD", "meld 5C 5H 5S", "meld 4D JK 6D", "discard JC", "take")
    assert "before you lay off" in str(RULES.why_not(state, "layoff 5D 1"))


def test_a_player_who_never_opened_pays_100():
    state = having_drawn("2H 3H 4H 5H 6H 7H 8H 9H TH JH QH KH AH KS JK")
    state = play(state, "meld 2H 3H 4H 5H 6H 7H 8H 9H TH JH QH", "meld KH KS JK")
    assert play(state, "discard AH").scores == (0, 100)


def test_in_hand_a_joker_costs_20_and_an_ace_11():
    assert RULES.hand_value(cards("JK AS KD 2C")) == 20 + 11 + 10 + 2

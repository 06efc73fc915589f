"""Slips that would otherwise give a wrong answer in silence."""

import attrs
import pytest

import rummy44
from rummy44 import Deck, Rummy44Error, Suit
from rummy44.engine import Dealing, Ending, Lacks
from rummy44.games import Doolittle, Rummy44
from rummy44.tricks import trick_winner


class ForeignInt:
    """A whole number as NumPy has them: not an `int`, but usable as an index."""

    def __init__(self, value):
        self.value = value

    def __index__(self):
        return self.value


def test_another_librarys_whole_numbers_are_taken_as_seed_seat_and_option():
    rules = Doolittle(players=ForeignInt(3))
    assert rules == Doolittle(players=3)
    state = rules.start(ForeignInt(7))
    assert state == rules.start(7)
    assert rules.view(state, ForeignInt(1)) == rules.view(state, 1)
    assert rules.why_not(state, rules.legal_actions(state)[0], seat=ForeignInt(0)) is None


def test_suit_c_is_not_taken_for_clubs():
    with pytest.raises(Rummy44Error, match=r"Suit\.C is a suit of the other pack.*Suit\.CLUBS"):
        trick_winner(Deck.standard().parse_cards("AH 2C"), trump=Suit.C)
    with pytest.raises(Rummy44Error, match=r"Suit\.CLUBS is a suit of the other pack"):
        trick_winner(Deck.rummy44().parse_cards("1A 2C"), trump=Suit.CLUBS)


@pytest.mark.parametrize("seat", [-1, 4])
def test_a_seat_that_is_not_there_has_no_side_and_no_clue(seat):
    @attrs.frozen(kw_only=True)
    class Misleading(Doolittle):
        def clues(self, state, action):
            return [Lacks(seat, self.deck)]

    rules = Misleading()
    with pytest.raises(Rummy44Error, match="from 0 to 3"):
        rules.side_of(seat)
    state = rules.start(0)
    with pytest.raises(Rummy44Error, match="seat in a clue must be a whole number from 0 to 3"):
        rules.view(rules.apply(state, rules.legal_actions(state)[0]), 0)


def test_a_deal_cannot_spare_fewer_than_no_cards():
    @attrs.frozen(kw_only=True)
    class Overdrawn(Doolittle):
        def dealing(self):
            return Dealing(spare=-5)

    with pytest.raises(rummy44.InvalidOptionError, match="spare cards"):
        Overdrawn()


@pytest.mark.parametrize("stock_out", ["reshuffle", "end"])
def test_the_turn_limit_comes_before_an_empty_stock(stock_out):
    rules = Rummy44(hand_size=21, turn_limit=1, stock_out=stock_out, deals=1)
    state = rules.apply(rules.start(0, hands={0: "1A"}), "draw")
    state, events = rules.step(state, "discard 1A")
    assert state.results[0].ending is Ending.TURN_LIMIT
    assert "shuffled" not in [event.kind for event in events]


def test_rules_print_only_their_unusual_options_and_errors_their_public_name():
    assert repr(Rummy44()) == "Rummy44()"
    assert repr(Rummy44(players=3, jokers=2)) == "Rummy44(players=3, jokers=2)"
    assert {rummy44.ParseError.__module__, rummy44.RecordError.__module__} == {"rummy44"}

"""What Hearts' network is told, and how it adds up."""

import json
from itertools import product
from random import Random
from unittest.mock import Mock

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rummy44 import Deck
from rummy44.bots import LEVELS, RandomBot, SearchBot
from rummy44.families import TRICK
from rummy44.games import Hearts
from rummy44.games._hearts import inputs
from rummy44.games._hearts.judgement import Judge, worth_a_thought
from rummy44.games._hearts.network import BITS, WEIGHTS, _packed, fitted, worth
from rummy44.games._hearts.playout import playout
from tests.bots.playing import positions
from tests.games.playing import deal, play

RULES = Hearts(passing=False)
cards = Deck.standard().parse_cards


def worths(judge, state, some=None, network=None):
    table = state.hand, state.player, state.pile(TRICK), state.deal.tricks
    return judge.worths(network or fitted("expert"), some or state.hand, *table)


def test_the_network_is_told_where_a_card_stands_among_those_that_are_left():
    clubs = "3C 4C 5C 6C 7C 8C 9C 10C JC QC KS 2S 3S"
    state = deal(RULES, "2C 9D 10D QD AD", "AC 2D 5D 6D 7D KD", clubs, "KC 3D 4D 8D JD QS")
    state = play(state, "2C AC 3C KC, 5D 2S 3D 9D, 10D KD 3S 4D, 6D 4C")
    network = Mock(**{f"{ask.__name__}.return_value": 0 for ask in inputs.QUESTIONS})
    worths(Judge(RULES), state, cards("8D"), network)
    two, seven, eight, jack, queen, ace = (1 << rank - 2 for rank in (2, 7, 8, 11, 12, 14))
    network.of_card.assert_called_once_with(
        inputs.WIN_SO_FAR, eight, inputs.PLAIN, eight | jack, two | seven | queen | ace
    )
    network.of_table.assert_called_once_with(10, 1, 0)
    network.of_voids.assert_called_once_with(1 << 2, 1 << 3, 1 << 0)


def test_no_hand_has_an_answer_for_which_the_network_has_no_room():
    suits = [0, 1, 0x1FFF, 0x1000, 0x0FFF, 0x1555, 0x0AAA, 0x1F80, 0x007F]
    for sort, held, unseen in product(range(4), suits, suits):
        answers = inputs.of_suit(sort, held, unseen)
        for way, card in product(range(6), (1 << place for place in range(13))):
            answers += inputs.of_card(way, card, sort, held | card, unseen)
        assert {*answers} <= {*range(inputs.ANSWERS)}


@given(st.lists(st.lists(st.integers(-500, 500), min_size=64, max_size=64), max_size=30))
def test_packed_rows_come_to_what_plain_sums_do(rows):
    units = [max(0, sum(unit)) for unit in zip(*rows, strict=True)]
    packed = sum(_packed({0: row})[0] for row in rows)
    assert worth(packed) == sum(units[::2]) - sum(units[1::2])


@pytest.mark.parametrize("name", ["expert", "novice"])
def test_the_fitted_weights_cannot_overflow_their_room(name):
    most = sum(
        max(sum(map(abs, row)) for row in rows.values()) * (4 if ask == "of_suit" else 1)
        for ask, questions in json.loads(WEIGHTS.read_bytes())[name].items()
        for rows in questions
    )
    assert most < 2 ** (BITS - 1)


def test_a_judge_that_has_seen_other_deals_says_what_a_new_one_does():
    states = [state for seed in range(3) for state in positions(RULES, RandomBot(), seed)]
    judge = Judge(RULES)
    for state in states + Random(0).sample(states, len(states)):
        assert worths(judge, state) == worths(Judge(RULES), state)


def test_the_playout_policy_looks_at_no_hidden_card():
    for state in positions(Hearts(), RandomBot()):
        view = state.rules.view(state, state.player)
        guesses = [state, *(state.rules.sample(view, seed) for seed in range(3))]
        assert len({playout(view)(each, view.legal_actions, Random(0)) for each in guesses}) == 1


@pytest.mark.parametrize(
    ("moves", "right"),
    [("QS 4S", "2D 3D 4D 5D 6D 7D 8D 9D 10D 2H 3H"), ("QS 4S 2D 5S, 9H 4H", "AH")],
)
def test_in_a_playout_the_rivals_of_a_seat_with_the_queen_guard_against_its_moon(moves, right):
    guard = "3C 2D 3D 4D 5D 6D 7D 8D 9D 10D 2H 3H AH"
    state = play(deal(RULES, "AC QS 9H", "2C 4S 4H", guard, "4C 5S"), "2C 3C 4C AC")
    policy = playout(RULES.view(state, 0))
    state = play(state, moves)
    chosen = {policy(state, RULES.legal_actions(state), Random(seed)).card for seed in range(20)}
    assert chosen <= {*cards(right)}


@pytest.mark.parametrize(
    ("held", "trick", "thought"),
    [
        ("AD 2D 5D 9D JD", "7D 10D", "9D AD JD"),
        ("2S QS KS", "AS", "QS"),
        ("2S QS KS", "3S AH", "2S QS KS"),
        ("2S 5S 9H", "7D", "2S 5S 9H"),
    ],
)
def test_of_the_cards_that_duck_only_the_queen_or_the_highest_is_weighed(held, trick, thought):
    assert [*worth_a_thought(cards(held), tuple(cards(trick)))] == [*cards(thought)]


@pytest.mark.parametrize("copies", [1, 2])
def test_the_bots_play_with_jokers_and_with_two_packs(copies):
    @attrs.frozen(kw_only=True)
    class Crowded(Hearts):
        def pack(self):
            return [*Deck.standard(jokers=2)] * copies

    for bot in LEVELS["medium"], SearchBot(5):
        *_, last = positions(Crowded(players=6), bot)
        assert len(last.deal.tricks) == 9 * copies - 1

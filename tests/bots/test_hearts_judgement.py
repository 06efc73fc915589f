"""What Hearts' weights are told, and how they are fitted."""

from random import Random

import attrs
import numpy as np
import pytest

from rummy44 import Deck
from rummy44.bots import LEVELS, RandomBot, SearchBot
from rummy44.families import TRICK
from rummy44.games import Hearts
from rummy44.games._hearts import judgement
from rummy44.games._hearts.judgement import Judge, worth_a_thought
from rummy44.games._hearts.playout import playout
from tests.bots.playing import positions
from tests.games.playing import deal, play
from tools import fit_hearts

RULES = Hearts(passing=False)
cards = Deck.standard().parse_cards


def worths(judge, state, some=None):
    trick = state.pile(TRICK)
    return judge.worths(some or state.hand, state.hand, state.player, trick, state.deal.tricks)


def test_a_card_is_judged_by_where_it_stands_among_those_that_are_left():
    clubs = "3C 4C 5C 6C 7C 8C 9C 10C JC QC KS 2S 3S"
    state = deal(RULES, "2C 9D 10D QD AD", "AC 2D 5D 6D 7D KD", clubs, "KC 3D 4D 8D JD QS")
    state = play(state, "2C AC 3C KC, 5D 2S 3D 9D, 10D KD 3S 4D, 6D 4C")
    # Each weight is replaced by its own place in its table.
    places = {
        name: np.moveaxis(np.indices(shape), 0, -1).tolist() if name in ("place", "length") else
        np.zeros((*shape, 0)).tolist()
        for name, (shape, _) in fit_hearts.TABLES.items()
    }  # fmt: skip
    (found,) = worths(Judge(RULES, places), state, cards("8D"))
    move = judgement.HELD, judgement.PLAIN + judgement.WIN_SO_FAR
    # The 2 and 7 are below it, and the queen and ace above. Only a seat that has played is void.
    assert found == [*move, 2, 2, *move, 0, 1]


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


@pytest.mark.slow
def test_a_little_fitting_learns_to_throw_the_queen():
    judge = Judge(RULES, fit_hearts.fit(8))
    state = play(
        deal(RULES, "2C", "AC 2H 3H KD 2D 5D", "3C 4C 5C 6C QS 2S 3S AH KH 5H 4H 6H 7H"), "2C AC 3C"
    )
    state = RULES.apply(state, RULES.legal_actions(state)[0])
    queen, three = worths(judge, play(state, "KD"), cards("QS 3S"))
    assert queen > three

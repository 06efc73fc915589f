"""Hearts in lock step with OpenSpiel's, an independent implementation."""

import random

import pytest
from hearts import Hearts

pyspiel = pytest.importorskip("pyspiel")

DIRECTIONS = ("Left", "Right", "Across", "No Pass")


def text(card):
    return str(card).replace("10", "T")


def offered(theirs):
    return {theirs.action_to_string(action): action for action in theirs.legal_actions()}


def dealt_like(ours, game):
    theirs = game.new_initial_state()
    theirs.apply_action(offered(theirs)[DIRECTIONS[ours.deal_number]])
    for one_each in zip(*ours.hands, strict=True):
        for card in one_each:
            theirs.apply_action(offered(theirs)[text(card)])
    return theirs


def at_random(state, legal, rng):
    return rng.choice(legal)


def for_the_moon(state, legal, rng):
    """Seat 0 gathers and plays high cards. Random play hardly ever shoots the moon."""
    pick = max if (state.to_play == 0) == (state.phase == "play") else min
    return pick(legal, key=lambda action: (action.card.rank - 2) % 13)


def test_200_deals_have_the_same_legal_cards_and_the_same_points():
    rules, game, rng = Hearts(deals=4), pyspiel.load_game("hearts"), random.Random(0)
    totals = []
    for seed in range(50):
        choose = for_the_moon if seed % 5 == 0 else at_random
        ours = rules.start(seed)
        while not ours.is_over:
            theirs = dealt_like(ours, game)
            ours = passed_alike(rules, ours, theirs, choose, rng)
            while not theirs.is_terminal():
                legal, numbers = rules.legal_actions(ours), offered(theirs)
                assert ours.to_play == theirs.current_player()
                assert sorted(text(action.card) for action in legal) == sorted(numbers)
                action = choose(ours, legal, rng)
                ours = rules.apply(ours, action)
                theirs.apply_action(numbers[text(action.card)])
            totals.append(ours.results[-1].totals)
            assert list(totals[-1]) == [26 - reward for reward in theirs.returns()]
    assert len(totals) == 200
    assert any(sorted(deal) == [0, 26, 26, 26] for deal in totals)


def passed_alike(rules, ours, theirs, choose, rng):
    """Our pass starts left of the dealer and theirs with seat 0. Being unseen, it is the same."""
    passes = {seat: [] for seat in range(4)}
    while ours.phase == "pass":
        legal = rules.legal_actions(ours)
        action = choose(ours, legal, rng)
        passes[ours.to_play].append((legal, action))
        ours = rules.apply(ours, action)
    for seat, choices in passes.items():
        for legal, action in choices:
            assert theirs.current_player() == seat
            assert sorted(text(each.card) for each in legal) == sorted(offered(theirs))
            theirs.apply_action(offered(theirs)[text(action.card)])
    return ours

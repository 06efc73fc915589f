import random
from itertools import combinations

import pytest

from rummy44 import InvalidOptionError
from rummy44.games import Parquet
from tests.games.playing import act, deal, legal, refusal, text, zone


@pytest.fixture
def grid():
    """3A 4A 5A and 5B 6B 7B are down, and seat 1 has just taken the 11D."""
    state = deal(Parquet(), "3A 4A 5A 5B 6B 7B", "5C 5D 4C 6C 7A 1B 9D 10B", stock="11D")
    return act(state, "take; meld 3A 4A 5A; meld 5B 6B 7B; discard 11D; take")


def test_example_a_single_five_completes_its_column(grid):
    assert set(legal(grid, "meld")) == {"meld 5C", "meld 5D", "meld 5C 5D", "meld 4C 5C 6C"}


def test_ruling_that_a_line_always_needs_three(grid):
    state = act(grid, "meld 5C")
    assert set(legal(state, "meld")) == {"meld 4C 6C", "meld 5D"}
    assert refusal(state, "meld 6C") == (
        "parquet.short_line: with the grid, 6C would make neither three in a column "
        "nor an unbroken three in a row"
    )
    assert zone(act(state, "meld 6C 4C"), "meld area") == "3A 4A 5A 5B 6B 7B 4C 5C 6C"


def test_gaps_do_not_matter_in_a_column():
    state = act(deal(Parquet(hand_size=4), "3A 4A 5A 5C", stock="5D"), "take; meld 3A 4A 5A")
    assert legal(state, "meld") == ["meld 5C 5D"]


def test_cards_in_a_row_must_lie_in_one_stretch():
    state = act(deal(Parquet(hand_size=5), "2A 3A 4A 5A 6A", stock="8A"), "take; meld 3A 4A 5A")
    assert set(legal(state, "meld")) == {"meld 2A", "meld 6A", "meld 2A 6A"}
    assert refusal(state, "meld 6A 8A").startswith("parquet.short_line")


def test_a_card_that_fits_its_row_and_its_column_is_one_action():
    state = deal(Parquet(hand_size=7), "2A 3A 4A 5B 5C 5D 5A", stock="11D")
    assert legal(act(state, "take; meld 2A 3A 4A; meld 5B 5C 5D"), "meld") == ["meld 5A"]


def test_cards_laid_together_share_a_rank_or_a_suit(grid):
    assert refusal(grid, "meld 5D 6C") == (
        "parquet.no_line: cards laid together must share a rank or a suit"
    )
    assert refusal(grid, "meld 1B 10B").startswith("parquet.short_line")


def test_two_of_a_rank_are_too_few_for_an_empty_column():
    state = act(deal(Parquet(hand_size=2), "5C 5D", stock="9A"), "take")
    assert refusal(state, "meld 5C 5D").startswith("parquet.short_line")


def test_there_is_no_layoff(grid):
    assert refusal(grid, "layoff 5C 0").startswith("action.foreign: this game has no 'layoff'")
    with pytest.raises(InvalidOptionError, match="no option 'meld_before_layoff'"):
        Parquet(meld_before_layoff=True)


def test_every_meld_counts_towards_melds_per_turn():
    state = deal(Parquet(hand_size=5, melds_per_turn=2), "2A 3A 4A 5A 6A", stock="11D")
    state = act(state, "take; meld 3A 4A 5A; meld 2A")
    assert legal(state) == ["discard 6A", "discard 11D"]
    assert refusal(state, "meld 6A") == "rummy.meld_limit: you may lay only 2 melds in a turn"


def test_must_discard_last_keeps_back_a_single_card_that_fits():
    state = deal(Parquet(hand_size=3, must_discard_last=True), "3A 4A 5A", stock="6A")
    state = act(state, "take; meld 3A 4A 5A")
    assert legal(state) == ["discard 6A"]
    assert refusal(state, "meld 6A") == "rummy.keep_a_discard: you must keep a card to discard"


def test_the_others_score_their_ranks_when_a_player_goes_out():
    state = deal(Parquet(hand_size=3), "3A 4A 5A", "10B 11C 1D", stock="6A")
    assert act(state, "take; meld 3A 4A 5A; meld 6A").scores == (0, 22)


def makes_a_line(cards, grid):
    laid = [*cards, *grid]
    ranks = {card.rank for card in cards}
    if len(ranks) == 1 and sum(card.rank in ranks for card in laid) >= 3:
        return True
    row = {card.rank for card in laid if card.suit == cards[0].suit}
    return all(card.suit == cards[0].suit for card in cards) and any(
        ranks <= set(range(low, high + 1)) <= row
        for low in range(1, 10)
        for high in range(low + 2, 12)
    )


def lines_by_brute_force(hand, grid):
    groups = [hand.of_suit(card.suit) for card in hand] + [hand.of_rank(c.rank) for c in hand]
    return {
        f"meld {text(cards)}"
        for group in set(groups)
        for size in range(1, len(group) + 1)
        for cards in combinations(group, size)
        if makes_a_line(cards, grid)
    }


@pytest.mark.parametrize("hand_size", [6, 12, 21])
def test_the_legal_melds_agree_with_brute_force(hand_size):
    rng, found = random.Random(hand_size), 0
    for seed in range(3):
        state = Parquet(hand_size=hand_size, deals=1, turn_limit=30).start(seed)
        while not state.is_over:
            if state.phase == "discard":
                lines = lines_by_brute_force(state.hand, state.zones["meld area"])
                assert sorted(legal(state, "meld")) == sorted(lines)
                found += len(lines)
            state = act(state, rng.choice(legal(state)))
    assert found > 20

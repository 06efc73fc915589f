import pytest

from rummy44.games import Sachem
from tests.games.playing import awards, deal, play, playable

FIRST = "points.first: the first trump"
LAST = "points.last: the last trump"
NINE = "points.nine: the nine of trumps"
SACHEM = "points.sachem: the most sevens and eights"


def two(eldest, dealer, cards, **options):
    return play(deal(Sachem(players=2, **options), eldest, dealer, stock="1D"), cards)


def split(**options):
    """Seat 0 captures the first trump and two sevens; seat 1 the nine, the last and an eight."""
    cards = "3D 2D, 7A 7B, 9D 10D, 8B 1A, 2B 2A, 3B 3A"
    return two("3D 9D 1A 2A 3A 7A", "2D 10D 2B 3B 7B 8B", cards, **options)


def test_a_player_who_can_follow_may_trump_instead():
    assert playable(two("5A", "2A 3C 4C 5C 6C 9D", "5A")) == "2A 9D"


def test_the_awards_go_to_whoever_captured_the_cards():
    assert awards(split()) == [(0, 3, FIRST), (1, 3, LAST), (1, 9, NINE), (0, 7, SACHEM)]


def test_ruling_that_one_card_may_earn_several_awards_so_a_lone_nine_scores_15():
    state = two(
        "9D 1A 2A 3A 4A 5A", "1B 2B 3B 4B 5B 9B", "9D 1B, 1A 2B, 2A 3B, 3A 4B, 4A 5B, 5A 9B"
    )
    assert awards(state) == [(0, 3, FIRST), (0, 3, LAST), (0, 9, NINE)]


def test_ruling_that_an_award_whose_card_was_not_played_is_void():
    state = two(
        "9A 1A 2A 3A 4A 5A", "1B 2B 3B 4B 5B 6B", "9A 1B, 1A 2B, 2A 3B, 3A 4B, 4A 5B, 5A 6B"
    )
    assert (awards(state), state.deal_number) == ([], 1)


def test_ruling_that_sachem_counts_cards_and_a_tie_scores_nothing():
    state = two(
        "8A 1B 1A 2A 3A 4A", "2B 3B 4B 5B 6B 7B", "8A 2B, 1B 3B, 4B 1A, 5B 2A, 6B 3A, 7B 4A"
    )
    assert awards(state) == []


def test_a_single_eight_can_be_the_most():
    state = two(
        "8A 1B 1A 2A 3A 4A", "2B 3B 4B 5B 6B 9B", "8A 2B, 1B 3B, 4B 1A, 5B 2A, 6B 3A, 9B 4A"
    )
    assert awards(state) == [(0, 7, SACHEM)]


@pytest.mark.parametrize(
    ("target", "scores", "winners"),
    [(3, (3, 0), (0,)), (10, (3, 12), (1,)), (12, (3, 12), (1,)), (13, (10, 12), ())],
)
def test_ruling_that_awards_come_in_order_and_the_target_ends_the_match_at_once(
    target, scores, winners
):
    state = split(target=target)
    assert (state.scores, state.winners) == (scores, winners)
    assert state.results[0].totals == scores

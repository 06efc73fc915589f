import pytest

from rummy44.games import Foozle
from tests.games.playing import act, awards, deal, legal, news, play, playable, refusal

BIDS = ["bid 1", "bid 2", "bid 3", "bid 4", "bid 5"]
HANDS = "9A 10A 11A 1B 2B", "7B 8B 9B 10B 11B", "1C 2C 3C 4C 5C", "1D 2D 3D 4D 5D"
THREE_TRICKS = "9A 7B 1C 1D, 10A 8B 2C 2D, 11A 9B 3C 3D, 1B 10B 4C 4D, 11B 5C 5D 2B"


@pytest.fixture
def start():
    return deal(Foozle(), *HANDS)


def test_eldest_may_pass_or_bid_from_1_to_5(start):
    assert (start.to_play, legal(start)) == (0, ["pass", *BIDS])
    for action in ("bid 0", "bid 6"):
        assert refusal(start, action) == (
            "foozle.bid_range: a bid must be at least 1 now, and at most 5"
        )


def test_ruling_that_a_bid_is_above_any_earlier_one(start):
    state = act(start, "bid 3; pass")
    assert legal(state) == ["pass", "bid 4", "bid 5"]
    assert (
        refusal(state, "bid 3") == "foozle.bid_range: a bid must be at least 4 now, and at most 5"
    )


def test_ruling_that_each_player_speaks_once(start):
    state = act(start, "bid 1; bid 2; bid 4; pass")
    assert (state.to_play, playable(state)) == (2, HANDS[2])
    for action in ("bid 5", "pass"):
        assert refusal(state, action) == (
            "foozle.bidding_over: the bidding is over; you must play a card"
        )


def test_ruling_that_a_bid_of_5_ends_the_bidding(start):
    state = act(start, "pass; bid 5")
    assert (state.to_play, playable(state)) == (1, HANDS[1])


def test_ruling_that_the_dealer_must_bid_if_all_others_pass(start):
    state = act(start, "pass; pass; pass")
    assert legal(state) == BIDS
    assert refusal(state, "pass") == "foozle.dealer_bids: all the others passed, so you must bid"
    assert playable(act(state, "bid 1")) == HANDS[3]


def test_no_card_is_played_during_the_bidding(start):
    assert refusal(start, "play 9A") == (
        "foozle.bid_first: no card is played until the bidding is over"
    )


def test_trump_is_unknown_until_the_bidder_leads_it(start):
    state = act(start, "bid 5")
    assert state.deal.trump is None
    assert news(state, "play 1B") == ["trick.trump_is: Trump is suit B."]
    state = play(state, "1B 7B 1C 1D")
    assert (state.deal.trump, news(state, "play 8B")) == ("B", [])


def test_a_player_who_can_follow_may_not_trump():
    state = deal(Foozle(players=2), "11A 5B", "1A 2A 3B 4C 5C")
    state = play(act(state, "bid 5"), "11A 1A, 5B")
    assert playable(state) == "3B"
    assert refusal(state, "play 2A") == "trick.follow: you hold 3B, so you must follow suit B"


def test_example_a_bid_of_3_made_against_three_opponents_scores_9(start):
    state = play(act(start, "bid 3; pass; pass; pass"), THREE_TRICKS)
    assert awards(state) == [(0, 9, "points.bid_made: making a bid of 3")]


def test_extra_tricks_add_nothing(start):
    assert play(act(start, "bid 2; pass; pass; pass"), THREE_TRICKS).scores == (6, 0, 0, 0)


def test_example_a_failed_4_gives_each_opponent_4(start):
    state = play(act(start, "bid 4; pass; pass; pass"), THREE_TRICKS)
    assert awards(state) == [(s, 4, "points.bid_defeated: defeating a bid of 4") for s in (1, 2, 3)]


def test_a_later_seats_bid_is_scored_for_that_seat():
    state = act(deal(Foozle(players=2), HANDS[2], HANDS[1]), "pass; bid 5")
    assert play(state, "7B 1C, 8B 2C, 9B 3C, 10B 4C, 11B 5C").scores == (0, 5)


def test_players_who_pass_the_target_together_share_the_win():
    state = act(deal(Foozle(target=3), *HANDS), "bid 4; pass; pass; pass")
    assert play(state, THREE_TRICKS).winners == (1, 2, 3)

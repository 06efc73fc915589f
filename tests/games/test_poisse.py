import pytest

from rummy44.games import Poisse
from tests.games.playing import (
    act,
    awards,
    deal,
    legal,
    play,
    playable,
    refusal,
    ruled_out,
    text,
    zone,
)

HANDS = "1A 2A 3A 4A 1B 2B 3B 4B", "5A 6A 5B 6B 5C 6C 7C 8C", "7A 1C 2C 3C 1D 2D 3D 4D"
MUST_PLAY = "poisse.must_play: you pick up only when you cannot follow suit"


@pytest.fixture
def start():
    return deal(Poisse(players=3), *HANDS)


@pytest.fixture
def stuck(start):
    """After one trick, seat 0 has no C to follow with."""
    return play(start, "1A 5A 7A, 1C")


def test_a_won_trick_goes_to_the_middle_and_its_winner_leads(start):
    state = play(start, "1A 5A 7A")
    assert (state.to_play, zone(state, "middle"), zone(state, "trick")) == (2, "1A 5A 7A", "")


def test_a_player_who_can_follow_must(start):
    state = play(start, "1A")
    assert legal(state) == ["play 5A", "play 6A"]
    assert refusal(state, "pickup") == MUST_PLAY
    assert (
        refusal(state, "play 5B") == "trick.follow: you hold 5A and 6A, so you must follow suit A"
    )


def test_the_leader_may_not_pick_up(start):
    assert refusal(start, "pickup") == MUST_PLAY


def test_a_player_who_cannot_follow_must_pick_up(stuck):
    assert (stuck.to_play, legal(stuck)) == (0, ["pickup"])
    assert refusal(stuck, "play 2A") == (
        "poisse.must_pick_up: you cannot follow suit, so you must pick up"
    )


def test_picking_up_takes_the_middle_and_the_unfinished_trick_and_the_lead(stuck):
    state = act(stuck, "pickup")
    assert text(state.hands[0]) == playable(state) == "1A 2A 3A 4A 5A 7A 1B 2B 3B 4B 1C"
    assert (state.to_play, zone(state, "middle"), zone(state, "trick")) == (0, "", "")


def test_picking_up_shows_a_void(stuck):
    assert ruled_out(act(stuck, "pickup"), 0) == "2C 3C 4C 5C 6C 7C 8C 9C 10C 11C"


def test_ruling_that_a_last_card_ends_the_deal_in_mid_trick_and_each_card_left_scores_1():
    state = deal(Poisse(players=2), "5A 6A 7A 8A 5B 6B 7B 8B", "1A 2A 3A 4A 1B 2B 3B 4B")
    state = play(state, "5A 1A, 6A 2A, 7A 3A, 8A 4A, 5B 1B, 6B 2B, 7B 3B, 8B")
    assert awards(state) == [(1, 1, "points.cards_in_hand: 1 card in hand")]
    assert (state.winners, state.results[0].ending) == ((0,), "finished")


def test_the_turn_limit_counts_every_action():
    state = play(deal(Poisse(players=3, turn_limit=5), *HANDS), "1A 5A 7A, 1C")
    assert not state.is_over
    state = act(state, "pickup")
    assert (state.scores, state.results[0].ending) == ((11, 7, 6), "turn_limit")

import pytest

from rummy44 import InvalidOptionError
from rummy44.games import Jaimy
from tests.games.playing import act, awards, deal, legal, play, playable, refusal

FIRST_THREE = "9A 1B, 10A 2B, 11A 3B"


def two(eldest, dealer, cards):
    return play(deal(Jaimy(players=2), eldest, dealer, stock="1D"), cards)


def test_a_player_who_can_follow_may_trump_instead():
    state = two("5A", "2A 3C 4C 5C 9D", "5A")
    assert playable(state) == "2A 9D"
    assert refusal(state, "play 3C") == (
        "trick.follow_or_trump: you hold 2A, so you must follow suit A or trump with suit D"
    )


def test_a_player_who_cannot_follow_need_not_trump():
    assert playable(two("5A", "2B 3C 4C 5C 9D", "5A")) == "2B 3C 4C 5C 9D"


def test_the_winner_of_the_first_three_tricks_chooses():
    state = two("7A 8A 9A 10A 11A", "1B 2B 3B 4B 5B", FIRST_THREE)
    assert (state.to_play, legal(state)) == (0, ["claim", "continue"])
    assert refusal(state, "play 7A") == (
        "jaimy.choose: you have three tricks, so you must claim or continue"
    )
    assert awards(act(state, "claim")) == [(0, 3, "points.tricks: 3 tricks")]


def test_there_is_no_choice_before_three_tricks():
    assert refusal(two("9A", "1B 2B 3B 4B 5B", "9A 1B"), "claim") == (
        "jaimy.no_choice: that choice comes only on winning the first three tricks"
    )


def test_all_five_tricks_score_7():
    state = act(two("7A 8A 9A 10A 11A", "1B 2B 3B 4B 5B", FIRST_THREE), "continue")
    assert awards(play(state, "7A 4B, 8A 5B")) == [(0, 7, "points.every_trick: every trick")]


@pytest.mark.parametrize(
    ("last_two", "fourth", "fifth"),
    [("8A 4C", "8A 4B", "4C 5C"), ("4C 8A", "4C 5C", "4B 8A"), ("4C 5B", "4C 5C", "4B 5B")],
    ids=["the fifth lost", "both lost", "the fourth lost"],
)
def test_after_continue_both_tricks_are_played_and_a_lost_one_scores_nothing(
    last_two, fourth, fifth
):
    state = two(f"9A 10A 11A {last_two}", "1B 2B 3B 4B 5C", FIRST_THREE)
    state = play(act(state, "continue"), fourth)
    assert not state.results
    assert awards(play(state, fifth)) == []


def test_the_choice_goes_to_whoever_won_the_first_three_and_not_only_to_eldest():
    state = two("1B 1A 2A 3A 4A", "2B 3B 4B 5C 6C", "1B 2B, 3B 1A, 4B 2A")
    assert (state.to_play, legal(state)) == (1, ["claim", "continue"])


def test_ruling_that_no_choice_is_offered_after_a_lost_trick():
    state = two("10A 11A 1B 9C 1C", "2B 3B 4B 5C 6C", "10A 3B, 11A 4B, 1B 2B, 5C 9C")
    assert (state.scores, state.deal_number) == ((3, 0), 1)


def test_a_third_trick_won_with_the_last_card_scores_3():
    state = two("1B 10A 11A 3A 4A", "2B 3B 4B 5C 6C", "10A 5C, 11A 6C, 1B 2B, 3B 3A, 4B 4A")
    assert state.scores == (0, 3)


def test_nobody_scores_if_nobody_wins_three():
    hands = "10A 11A 1B 2B 3B", "10B 11B 1C 2C 3C", "11C 4B 5B 6B 7B"
    state = deal(Jaimy(players=3), *hands, stock="1D")
    state = play(state, "10A 2C 4B, 11A 3C 5B, 1B 10B 6B, 11B 7B 2B, 1C 11C 3B")
    assert (state.scores, state.deal_number) == ((0, 0, 0), 1)


def partners(**options):
    """Seat 0 wins two tricks, and its partner the third."""
    hands = "10A 11A 1C 2C 3C", "1B 2B 3B 4B 5B", "7C 8C 9C 10C 11C", "6B 7B 8B 9B 10B"
    state = deal(Jaimy(teams=2, **options), *hands, stock="1D")
    return play(state, "10A 1B 7C 6B, 11A 2B 8C 7B, 1C 3B 9C 8B")


def test_ruling_that_partners_pool_tricks_and_the_winner_of_the_third_chooses():
    state = partners()
    assert (state.to_play, legal(state)) == (2, ["claim", "continue"])


def test_ruling_that_each_partner_gets_the_sides_points():
    state = act(partners(target=3), "claim")
    assert (state.scores, state.winners) == ((3, 0, 3, 0), (0, 2))
    assert play(act(partners(), "continue"), "10C 9B 2C 4B, 11C 10B 3C 5B").scores == (7, 0, 7, 0)


@pytest.mark.parametrize(("teams", "side"), [(2, (0, 2, 4)), (3, (1, 4)), (None, (4,))])
def test_ruling_that_a_seats_side_is_its_number_modulo_teams(teams, side):
    assert Jaimy(players=6, teams=teams).side_of(4) == side


@pytest.mark.parametrize(("teams", "players"), [(2, 2), (2, 8), (3, 3)])
def test_ruling_that_teams_are_2_with_four_or_six_or_3_with_six(teams, players):
    message = "^teams may be 2 with four or six players, or 3 with six$"
    with pytest.raises(InvalidOptionError, match=message):
        Jaimy(players=players, teams=teams)


@pytest.mark.parametrize(("teams", "players"), [(2, 5), (3, 4), (1, 4), (4, 8)])
def test_other_teams_are_refused(teams, players):
    with pytest.raises(InvalidOptionError, match="teams"):
        Jaimy(players=players, teams=teams)

import pytest

from rummy44.games import Moosehead
from tests.games.playing import (
    act,
    awards,
    deal,
    legal,
    news,
    play,
    playable,
    refusal,
    ruled_out,
    zone,
)

TO_25 = "8A 3B 4A 10B"


def two(eldest, dealer, cards, **options):
    return play(deal(Moosehead(players=2, **options), eldest, dealer), cards)


def at_29(**options):
    return two("8A 4A 4C 9A 11A", "3B 10B 2B 6B 7B", f"{TO_25} 4C", **options)


def test_example_the_count_scores_at_15_and_25_and_a_go_at_29():
    state = deal(Moosehead(players=2), "8A 4A 4C 9A 11A", "3B 10B 2B 6B 7B")
    story = []
    for card in ("8A", "3B", "4A", "10B", "4C"):
        state = play(state, card)
        story.append((state.deal.count, state.scores))
    assert story == [(8, (0, 0)), (11, (0, 0)), (15, (2, 0)), (25, (2, 2)), (29, (2, 2))]
    state = act(state, "pass; pass")
    assert [(line.seat, line.amount, f"{line.code}: {line.reason}") for line in state.points] == [
        (0, 2, "points.count: making 15"),
        (1, 2, "points.count: making 25"),
        (0, 1, "points.go: a go"),
    ]


def test_example_a_5_on_the_25_makes_30_which_scores_2_and_no_go():
    state = two("8A 4A 5A", "3B 10B", f"{TO_25} 5A")
    assert (state.scores, state.deal.count, state.to_play) == ((4, 2), 0, 1)


def test_example_a_1_on_the_29_makes_30():
    state = two("8A 4A 4C", "3B 10B 1B", f"{TO_25} 4C 1B")
    assert (state.scores, state.deal.count, state.to_play) == ((2, 4), 0, 0)


@pytest.mark.parametrize("rank", range(1, 12))
def test_only_15_20_25_and_30_score(rank):
    assert two("9A", f"{rank}B", f"9A {rank}B").scores == (0, 2 if rank in (6, 11) else 0)
    state = two(f"9A {rank}C", "10B", f"9A 10B {rank}C")
    assert state.scores == (2 if rank in (1, 6, 11) else 0, 0)


def test_a_card_lies_face_up_before_its_player_and_the_count_is_called():
    state = two("8A 4A", "3B", "8A 3B")
    assert news(state, "play 4A") == ["moosehead.count: The count is 15."]
    assert zone(play(state, "4A"), "played cards 0") == "8A 4A"
    assert state.rules.view(state, None).zones["played cards 1"].is_visible


def test_the_count_may_not_exceed_30():
    state = two("8A 4A 5A 6A 1C", "3B 10B", TO_25)
    assert playable(state) == "5A 1C"
    assert refusal(state, "play 6A") == (
        "moosehead.too_high: the count is 25, and 6A would take it past 30"
    )


def test_ruling_that_a_player_who_has_a_card_that_fits_must_play():
    state = two("8A 4A 5A 6A 1C", "3B 10B", TO_25)
    assert refusal(state, "pass") == "pass.can_play: you may not pass while you can play 5A or 1C"


def test_a_player_with_no_card_that_fits_passes_and_all_can_tell():
    assert legal(at_29()) == ["pass"]
    ruled_out_by_a_pass = ruled_out(act(at_29(), "pass"), 1)
    assert (ruled_out(at_29(), 1), ruled_out_by_a_pass) == ("", "1A 1B 1C 1D")


def test_a_player_who_passed_is_skipped_so_another_plays_several_running():
    state = two("11A 1A 2A 3A 9A", "11B 9B 10B 9C 10C", "11A 11B 1A")
    state = act(state, "pass; play 3A; play 2A")
    assert (state.to_play, legal(state)) == (0, ["pass"])


def test_the_next_count_starts_left_of_whoever_played_last():
    hands = "11A 9A 10A 7D 10D", "11B 9B 10B 9C 10C", "1A 2A 3A 7A 8D"
    state = play(deal(Moosehead(players=3), *hands), "11A 11B 1A 7D")
    assert (state.to_play, state.deal.count) == (1, 0)
    state = act(at_29(), "pass; pass")
    assert (state.to_play, state.deal.count, state.deal.passed) == (1, 0, ())


def finishing(**options):
    """Each player has made 30. The count is 14, and the dealer has only a 1 left."""
    cards = "11A 11B 8A, 11D 11C 8B, 10A 2B 2A"
    return two("11A 8A 11C 10A 2A", "11B 11D 8B 2B 1B", cards, **options)


def test_ruling_that_the_last_card_scores_the_go_so_making_15_with_it_scores_3():
    assert finishing().scores == (2, 2)
    assert awards(play(finishing(), "1B"))[2:4] == [
        (1, 2, "points.count: making 15"),
        (1, 1, "points.go: a go"),
    ]


def test_ruling_that_a_last_card_that_makes_30_scores_no_go():
    state = two("1A 1C 1D 2A 4A", "1B 3B 4B 4C 9B", "1A 1B 1C 3B 1D 4B 2A 4C 4A 9B")
    assert [why for _, _, why in awards(state) if "show" not in why] == ["points.count: making 30"]


def test_ruling_that_a_cards_2_can_end_the_match_before_its_go():
    state = play(finishing(target=4), "1B")
    assert (state.scores, state.winners, state.results[0].ending) == ((2, 4), (1,), "target")


def test_ruling_that_the_match_ends_in_mid_deal_and_that_deal_still_has_a_result():
    state = two("8A 4A", "3B", "8A 3B 4A", target=2)
    assert (state.winners, state.results[0].totals) == ((0,), (2, 0))


def test_a_go_can_win_the_match_for_a_player_who_is_not_on_turn():
    state = two("1A 2A 3A 4A 5A", "1B 1C 1D 9B 8B", "1A 1B 3A 1C 2A 1D 4A 9B 5A", target=1)
    assert act(state, "pass").winners == (0,)


def test_a_player_with_no_cards_is_skipped_within_a_count_and_at_the_next():
    state = two("1A 1C 1D 2A 11A", "9B 10B 11B 9C 10C", "11A 11B 1A")
    state = act(state, "pass; play 1C; play 1D; play 2A")
    assert (state.to_play, state.deal.count) == (1, 0)
    state = act(state, "play 9B; play 10B; play 9C; pass")
    assert (state.to_play, state.deal.count, legal(state)) == (1, 0, ["play 10C"])


def test_example_2_3_5_7_and_10_show_6():
    state = two("2A 3A 5A 7A 10A", "4B 4C 11B 9B 8B", "10A 9B 7A 4B, 2A 11B 3A 8B 5A")
    state = act(state, "pass; play 4C")
    assert awards(state)[-2:] == [
        (0, 6, "points.show: showing 3 fifteens"),
        (1, 4, "points.show: showing 2 fifteens"),
    ]


def test_all_five_cards_may_make_one_fifteen():
    state = two("1A 2A 3A 4A 5A", "1B 1C 1D 2B 2C", "1A 1B 2A 1C 3A 1D 4A 2B 5A 2C")
    assert awards(state)[-1] == (0, 2, "points.show: showing 1 fifteen")


def test_ruling_that_shows_are_added_from_eldest_each_as_one_sum():
    rules = Moosehead(players=2, first_dealer=0, target=5)
    state = deal(rules, "4B 4C 11B 9B 8B", "2A 3A 5A 7A 10A")
    state = act(play(state, "10A 9B 7A 4B, 2A 11B 3A 8B 5A"), "pass; play 4C")
    assert (state.scores, state.winners) == ((3, 7), (1,))

import random

import pytest

from rummy44.games import Quatro
from tests.games.playing import (
    act,
    awards,
    deal,
    legal,
    news,
    play_out,
    refusal,
    ruled_out,
    text,
    zone,
)


def book(rank):
    return " ".join(f"{rank}{suit}" for suit in "ABCD")


def four_left(*hands, **options):
    """Eleven players. Seats 0 to 6 are dealt the books from 5 up; seat 10 deals and starts."""
    return deal(Quatro(players=11, **options), *map(book, range(5, 12)), *hands)


HANDS = "1D 2B 3A 4A", "2C 3B 3C 4B", "2D 3D 4C 4D", "1A 1B 1C 2A"


@pytest.fixture
def start():
    return four_left(*HANDS)


def test_the_dealer_starts():
    assert Quatro(first_dealer=2).start(0).to_play == 2


def test_a_player_asks_anyone_with_cards_for_a_lacking_card_of_a_rank_held(start):
    cards = ["2B", "2C", "1D", "2D"]
    assert legal(start) == [f"ask {seat} {card}" for seat in (7, 8, 9) for card in cards]
    assert refusal(start, "ask 7 3A") == "quatro.rank: you hold no 3, so you may not ask for one"


@pytest.mark.parametrize("seat", [10, 0, 11], ids=["oneself", "no cards", "no such seat"])
def test_the_player_asked_is_another_who_has_cards(start, seat):
    assert refusal(start, f"ask {seat} 1D") == (
        "quatro.whom: you must ask another player who has cards: seat 7, 8 or 9"
    )


def test_ruling_that_nobody_asks_for_a_card_they_hold(start):
    assert refusal(start, "ask 7 1A") == "quatro.held: you hold 1A, so you may not ask for it"


def test_a_card_is_handed_over_in_view_of_all_and_the_asker_goes_on(start):
    state = act(start, "ask 8 2C")
    assert (state.to_play, text(state.hands[8])) == (10, "3B 4B 3C")
    assert text(state.rules.view(state, None).known("hand 10")) == "2C"


def test_a_failed_ask_gives_the_turn_to_the_player_asked(start):
    assert news(start, "ask 9 2C") == ["quatro.miss: Seat 9 does not have it."]
    state = act(start, "ask 9 2C")
    assert (state.to_play, state.hands) == (9, start.hands)


def test_a_failed_ask_shows_that_both_lack_the_card_and_that_the_asker_has_the_rank(start):
    state = act(start, "ask 9 2C")
    assert [ruled_out(state, seat) for seat in (8, 9, 10)] == ["", "2C", "2C"]
    view = state.rules.view(state, None)
    assert all(state.rules.sample(view, seed).hands[10].of_rank(2) for seed in range(20))


def test_no_sample_has_a_book_in_hand():
    state = deal(Quatro(players=3), "1A 1B 2A 2B")
    for seed in range(20):
        hands = state.rules.sample(state.rules.view(state, None), seed).hands
        assert all(len(hand.of_rank(rank)) < 4 for hand in hands for rank in range(1, 12))


def test_four_of_a_rank_go_down_at_once_and_are_announced(start):
    assert news(start, "ask 7 1D") == ["quatro.book: Seat 10 has a book of 1s."]
    state = act(start, "ask 7 1D")
    assert (zone(state, "books 10"), text(state.hands[10])) == (book(1), "2A")
    assert state.rules.view(state, 3).zones["books 10"].is_visible


def test_ruling_that_dealt_books_go_down_too(start):
    assert (zone(start, "books 0"), text(start.hands[0])) == (book(5), "")


def test_ruling_that_the_turn_of_a_player_with_no_cards_passes_left(start):
    assert act(start, "ask 7 1D; ask 7 2B; ask 8 2C; ask 9 2D").to_play == 7
    assert four_left(*HANDS, first_dealer=2).to_play == 7


def test_the_deal_ends_with_the_last_book_and_each_book_scores_1(start):
    state = act(start, "ask 7 1D; ask 7 2B; ask 8 2C; ask 9 2D; ask 9 4C; ask 9 4D; ask 8 4B")
    state = act(state, "ask 9 3D; ask 8 3B; ask 8 3C")
    assert (state.scores, state.winners) == ((1,) * 7 + (2, 0, 0, 2), (7, 10))
    assert awards(state)[0] == (0, 1, "points.book: the book of 5s")
    assert state.results[0].ending == "finished"


def test_a_deal_of_nothing_but_books_is_over_at_once():
    state = four_left(*map(book, range(1, 5)))
    assert (state.is_over, state.scores) == (True, (1,) * 11)


def test_the_turn_limit_counts_every_ask():
    state = act(four_left(*HANDS, turn_limit=3), "ask 7 1D; ask 9 2C")
    assert not state.is_over
    state = act(state, "ask 8 2C")
    assert (state.scores, state.results[0].ending) == ((1,) * 7 + (0, 0, 0, 1), "turn_limit")


def test_with_two_players_no_ask_fails():
    for seed in range(5):
        state = Quatro(players=2).start(seed)
        ranks = {card.rank for card in (*state.hands[1], *state.zones["books 1"])}
        assert play_out(state, random.Random(seed).choice).scores[1] == len(ranks)

import attrs
import pytest

from rummy44 import Deck
from rummy44.actions import Build
from rummy44.games import UpsAndDowns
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


def suit(letter, ranks=range(1, 12)):
    return " ".join(f"{rank}{letter}" for rank in ranks)


def opened(hand, **options):
    """Seat 0 has opened with the 7A, and seat 1 holds these four cards."""
    return play(deal(UpsAndDowns(players=11, **options), "7A", hand), "7A")


def test_ruling_that_the_first_holder_of_a_seven_from_eldest_opens():
    state = deal(UpsAndDowns(players=11), "1A 6A 8A 9B", "7B 7C 8B 1C")
    assert legal(state) == ["pass"]
    state = act(state, "pass")
    assert (state.to_play, legal(state)) == (1, ["play 7B", "play 7C"])


def test_ruling_that_a_player_passes_only_with_nothing_to_play():
    assert refusal(opened("6A 8A 1B 1C"), "pass") == (
        "pass.can_play: you may not pass while you can play 6A or 8A"
    )


def test_ruling_that_cards_are_built_in_suit_at_either_end_of_a_row():
    state = opened("6A 8A 8B 9A")
    assert legal(state) == ["play 6A", "play 8A"]
    assert refusal(state, "play 8B") == "ups.gap: 8B must wait for 7B"
    assert refusal(state, "play 9A") == "ups.gap: 9A must wait for 8A"
    assert refusal(state, "build 8A 0") == "ups.no_piles: cards are built in rows here, with 'play'"


def test_a_row_keeps_both_its_ends_as_it_grows():
    state = deal(UpsAndDowns(players=11), "7A", "6A", "8A", "4A 5A 9A 10A")
    state = play(state, "7A 6A 8A")
    assert (playable(state), zone(state, "layout")) == ("5A 9A", "6A 7A 8A")
    assert state.rules.view(state, None).zones["layout"].is_visible


@pytest.mark.parametrize(("build", "play_8a"), [("rows", "play 8A"), ("piles", "build 8A 0")])
def test_a_seven_waits_until_there_is_no_other_play(build, play_8a):
    state = opened("8A 7B 1C 1D", build=build)
    assert legal(state) == [play_8a]
    assert refusal(state, "play 7B") == "ups.seven_last: a seven must wait while you can play 8A"
    assert legal(opened("9A 7B 1C 1D", build=build)) == ["play 7B"]


@pytest.mark.parametrize(("build", "play_8a"), [("rows", "play 8A"), ("piles", "build 8A 0")])
def test_free_sevens_may_be_played_at_any_time(build, play_8a):
    assert legal(opened("8A 7B 1C 1D", build=build, free_sevens=True)) == [play_8a, "play 7B"]


@pytest.mark.parametrize(
    ("hand", "options", "action", "shown_lacking"),
    [
        ("1A 1B 1C 1D", {}, "pass", "6A 8A 7B 7C 7D"),
        ("1A 1B 1C 7D", {}, "play 7D", "6A 8A"),
        ("1A 1B 1C 7D", {"free_sevens": True}, "play 7D", ""),
        ("1A 1B 1C 8A", {}, "play 8A", ""),
    ],
)
def test_a_pass_or_a_forced_seven_shows_what_a_hand_lacks(hand, options, action, shown_lacking):
    assert ruled_out(act(opened(hand, **options), action), 1) == shown_lacking


def test_ruling_that_a_last_card_ends_the_deal_and_each_card_left_scores_1():
    state = deal(UpsAndDowns(), suit("A"), suit("B"), suit("C"), suit("D"))
    for rank in (7, 6, 5, 4, 3, 2, 1, 8, 9, 10):
        state = play(state, " ".join(f"{rank}{letter}" for letter in "ABCD"))
    state = play(state, "11A")
    assert awards(state) == [(s, 1, "points.cards_in_hand: 1 card in hand") for s in (1, 2, 3)]
    assert (state.winners, state.results[0].ending) == ((0,), "finished")


def test_a_pile_takes_any_suit_one_rank_above_or_below_its_top():
    state = opened("6C 8B 9A 5A", build="piles")
    assert legal(state) == ["build 8B 0", "build 6C 0"]
    assert refusal(state, "build 9A 0") == "ups.not_next: 9A is not one rank above or below 7A"
    assert refusal(state, "play 8B") == "ups.only_sevens: only a seven starts a pile; use 'build'"
    assert refusal(state, "build 8B 1") == "ups.no_such_pile: no pile 1 has been started"
    assert refusal(state, "pass").endswith("you can play 8B or 6C")


def test_piles_are_not_counted_from_the_end():
    state = opened("6C 8B 9A 5A", build="piles")
    assert refusal(state, Build(state.hand[0], -1)) == (
        "ups.no_such_pile: no pile -1 has been started"
    )


def test_piles_are_numbered_in_the_order_started_and_only_their_tops_count():
    state = deal(UpsAndDowns(players=11, build="piles"), "7A", "7B 1A 1B 1C", "8C", "6A 9D 7C 8D")
    state = act(state, "play 7A; play 7B; build 8C 1")
    assert [text(pile) for pile in state.deal.piles] == ["7A", "7B 8C"]
    assert legal(state) == ["build 6A 0", "build 8D 0", "build 9D 1"]
    assert refusal(state, "build 6A 1") == "ups.not_next: 6A is not one rank above or below 8C"
    assert refusal(state, "build 7C 1") == (
        "ups.seven_starts: a seven starts a pile of its own, with 'play'"
    )


def test_piles_do_not_wrap_round():
    hands = "7A", "8A", "9A", "10A", "11A", "1A 1B 10B 11B"
    state = deal(UpsAndDowns(players=11, build="piles"), *hands)
    state = act(state, "play 7A; build 8A 0; build 9A 0; build 10A 0; build 11A 0")
    assert legal(state) == ["build 10B 0"]


@attrs.frozen(kw_only=True)
class NineCards(UpsAndDowns):
    def pack(self):
        return Deck.rummy44().parse_cards("1A 1B 1C 1D 2A 2B 2C 7A 8A")


def test_piles_are_blocked_when_all_pass_in_succession():
    state = deal(NineCards(players=3, build="piles"), "1A 1B 2A", "1C 1D 2B", "7A 8A 2C")
    state = act(state, "pass; pass; play 7A; pass; pass; build 8A 0; pass; pass")
    assert not state.is_over
    state = act(state, "pass")
    assert (state.scores, state.winners, state.results[0].ending) == ((3, 3, 1), (2,), "blocked")

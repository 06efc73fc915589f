import pytest
from gin_rummy import GinRummy

from rummy44 import CardSet, Deck, InvalidOptionError
from rummy44.engine import HAND, STOCK, Ending
from tests.games.playing import legal
from tests.matches import play

cards = Deck.standard().parse_cards
RULES = GinRummy()
THREE_MELDS = "3C 4C 5C 9C 9D 9H JS QS KS"
NO_MELDS = "AD 3D 5D 7D JD KD 2H 4H 6H 8H"  # 56 points.


def holding_eleven(knocker, upcard, defender=NO_MELDS, rules=RULES):
    return play(rules.start(0, hands={0: knocker, 1: defender}, stock=upcard), "take")


def sheet(state):
    return [(line.seat, line.amount, str(line.reason)) for line in state.results[0].points]


def test_the_upcard_is_offered_to_eldest_and_then_to_the_dealer():
    state = RULES.start(0, stock="7S")
    assert (state.to_play, legal(state)) == (0, ["take", "pass"])
    assert "take or pass" in str(RULES.why_not(state, "draw"))
    state = play(state, "pass")
    assert (state.to_play, legal(state)) == (1, ["take", "pass"])
    assert cards("7S")[0] in play(state, "take").hands[1]


def test_if_both_pass_the_upcard_eldest_must_draw():
    state = play(RULES.start(0, stock="7S 8S"), "pass", "pass")
    assert (state.to_play, legal(state)) == (0, ["draw"])
    assert "must draw" in str(RULES.why_not(state, "take"))
    state = play(state, "draw", "discard 8S")
    assert (state.to_play, legal(state)) == (1, ["draw", "take"])
    assert "a turn starts by" in str(RULES.why_not(state, "pass"))


def test_a_turn_has_one_card():
    assert "had your card" in str(RULES.why_not(play(RULES.start(0), "take"), "draw"))


def test_the_card_just_taken_may_not_go_back_until_the_next_turn():
    state = holding_eleven(f"{THREE_MELDS} 2S", "7S")
    for action in ("discard 7S", "knock 7S"):
        assert "just taken 7S" in str(RULES.why_not(state, action))
    state = play(state, "discard 2S", "draw", "discard KD", "draw")
    assert "discard 7S" in legal(state)


def test_ten_may_knock_and_eleven_may_not():
    assert "knock QH" in legal(holding_eleven(f"{THREE_MELDS} QH", "10H"))
    state = holding_eleven("3C 4C 5C 6C 9C 9D 9H 9S AH QH", "10H")
    assert not [action for action in legal(state) if action.startswith("knock")]
    assert "10 or less, and you would have 11" in str(RULES.why_not(state, "knock QH"))


def test_the_knock_limit_is_an_option():
    state = holding_eleven(f"{THREE_MELDS} QH", "7S", rules=GinRummy(knock_limit=6))
    assert "6 or less, and you would have 7" in str(state.rules.why_not(state, "knock QH"))
    with pytest.raises(InvalidOptionError, match="0 or more"):
        GinRummy(knock_limit=-1)


def test_the_knocker_scores_the_difference():
    state = play(holding_eleven(f"{THREE_MELDS} QH", "7S"), "knock QH")
    assert sheet(state) == [(0, 56 - 7, "the difference in deadwood")]
    assert state.winners == (0,)


def test_the_defender_lays_off_even_in_a_chain():
    defender = "6C 7C 9S 10S AD 3D 5D KD 2H 4H"
    state = play(holding_eleven(f"{THREE_MELDS} QH", "2S", defender), "knock QH")
    assert state.hands[1] == CardSet(cards("AD 3D 5D KD 2H 4H"))
    assert state.scores == (25 - 2, 0)


def test_the_knocker_does_not_lay_off():
    defender = "4S 5S 6S AD 3D 5D KD 2H 4H 6H"
    state = play(holding_eleven(f"{THREE_MELDS} QH", "7S", defender), "knock QH")
    assert state.scores == (31 - 7, 0)


def test_gin_scores_25_and_allows_no_lay_off():
    defender = "6C 7C 9S 10S AD 3D 5D KD 2H 4H"
    state = play(holding_eleven(f"{THREE_MELDS} QH", "2C", defender), "knock QH")
    assert sheet(state) == [(0, 25, "gin"), (0, 57, "the difference in deadwood")]


def test_gin_cannot_be_undercut():
    defender = "AD 2D 3D 4D 5D 2H 3H 4H 5H 6H"
    state = play(holding_eleven(f"{THREE_MELDS} QH", "2C", defender), "knock QH")
    assert state.scores == (25, 0)


@pytest.mark.parametrize(("odd_card", "score"), [("2S", 25 + 5), ("7D", 25), ("9S", 25 + 7)])
def test_a_defender_with_no_more_deadwood_undercuts(odd_card, score):
    defender = f"AD 2D 3D 4D 2H 3H 4H 5H 6H {odd_card}"
    state = play(holding_eleven(f"{THREE_MELDS} QH", "7S", defender), "knock QH")
    assert state.scores == (0, score)


def test_both_hands_are_shown_at_the_knock():
    state = holding_eleven(f"{THREE_MELDS} QH", "7S")
    assert not RULES.view(state, None).known(HAND[1])
    view = RULES.view(play(state, "knock QH"), None)
    assert view.known(HAND[1]) == CardSet(cards(NO_MELDS))


def down_to_two_cards():
    """Seat 0 has drawn the third card from the bottom, and could knock."""
    state = RULES.start(0, hands={0: f"{THREE_MELDS} 2S", 1: NO_MELDS})
    kept = state.hands
    state = play(state, "pass", "pass", "draw")
    while state.size(STOCK) > 2:
        state = play(state, f"discard {state.hand - kept[state.player]}", "draw")
    return state, state.hand - kept[0]


def test_the_deal_is_void_when_two_stock_cards_remain():
    state, drawn = down_to_two_cards()
    state = play(state, f"discard {drawn}")
    assert (state.results[0].ending, state.scores) == (Ending.BLOCKED, (0, 0))


def test_the_player_who_leaves_two_stock_cards_may_still_knock():
    state, drawn = down_to_two_cards()
    assert play(state, f"knock {drawn}").scores == (56 - 2, 0)


def test_players_who_only_take_discards_finish_with_a_void_deal():
    state = RULES.start(0)
    while not state.is_over:
        state = play(state, "take")
        state = play(state, legal(state)[-1])
    assert (state.results[0].ending, state.scores) == (Ending.TURN_LIMIT, (0, 0))


def test_a_target_makes_a_longer_match():
    state = holding_eleven(f"{THREE_MELDS} QH", "7S", rules=GinRummy(target=100))
    state = play(state, "knock QH")
    assert (state.scores, state.deal_number, state.to_play) == ((49, 0), 1, 1)

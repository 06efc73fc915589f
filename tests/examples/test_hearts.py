import pytest
from hearts import Hearts

from rummy44 import CardSet, Deck
from rummy44.engine import HAND
from tests.matches import play

cards = Deck.standard().parse_cards
RULES = Hearts(deals=4)


def whole_suit(letter):
    return " ".join(rank + letter for rank in "23456789TJQKA")


def after_passing(hands, passes):
    return play(RULES.start(0, hands=hands), *(f"pass {card}" for card in passes.split()))


def one_suit_each():
    """Seats 0 to 3 end the pass with all the clubs, diamonds, hearts and spades."""
    low, high = "234", "56789TJQKA"
    hands = {
        seat: " ".join([rank + kept for rank in high] + [rank + passed for rank in low])
        for seat, (kept, passed) in enumerate(["CD", "DH", "HS", "SC"])
    }
    return after_passing(hands, "2D 3D 4D 2H 3H 4H 2S 3S 4S 2C 3C 4C")


def legal(state):
    return CardSet(action.card for action in RULES.legal_actions(state))


def test_the_first_deal_passes_to_the_left():
    assert one_suit_each().hands == tuple(CardSet(cards(whole_suit(s))) for s in "CDHS")


def test_no_card_is_played_during_the_pass():
    state = RULES.start(0, hands={0: "2C"})
    assert "until everyone has passed three" in str(RULES.why_not(state, "play 2C"))


def test_no_card_is_passed_during_play():
    assert "once play has begun" in str(RULES.why_not(one_suit_each(), "pass 2C"))


def test_nobody_sees_a_passed_card_until_all_have_passed():
    state, events = RULES.step(RULES.start(0, hands={0: "QS"}), "pass QS")
    assert "QS" in str(events[0].seen_by(0))
    assert not any("QS" in str(event.seen_by(1).to_dict()) for event in events)
    assert "QS" not in str(RULES.view(state, 1).to_dict())


def test_a_player_remembers_the_cards_that_they_passed():
    assert RULES.view(one_suit_each(), 0).known(HAND[1]) == CardSet(cards("2D 3D 4D"))


def test_the_two_of_clubs_leads():
    state = one_suit_each()
    assert legal(state) == CardSet(cards("2C"))
    assert "two of clubs leads" in str(RULES.why_not(state, "play 3C"))


def test_every_sample_gives_the_leader_the_two_of_clubs():
    view = RULES.view(one_suit_each(), 1)
    for seed in range(20):
        assert cards("2C")[0] in RULES.sample(view, seed).hands[0]


def test_no_penalty_goes_on_the_first_trick_unless_the_hand_has_nothing_else():
    state = play(one_suit_each(), "play 2C", "play 2D")
    assert legal(state) == CardSet(cards(whole_suit("H")))
    state = play(state, "play 2H")
    assert legal(state) == CardSet(cards(whole_suit("S"))) - cards("QS")
    assert "first trick" in str(RULES.why_not(state, "play QS"))


@pytest.mark.parametrize(("thrown", "broken"), [("5S", False), ("QS", True), ("2H", True)])
def test_hearts_are_led_only_after_a_heart_or_the_queen(thrown, broken):
    hands = {
        0: "2D 3D 4D 6C 7C 8C 9C TC JC QC KC AC AH",
        1: "5D 6D 7D 2S 3S 4S 5S 6S 7S 8S 9S QS 2H",
        2: "8D 9D TD JD QD KD AD TS JS KS AS 3H 4H",
        3: "2C 3C 4C 5C 5H 6H 7H 8H 9H TH JH QH KH",
    }
    # Seat 0 gets 3C 4C 5C, and seat 3 keeps the lead with the two.
    state = after_passing(hands, "2D 3D 4D 5D 6D 7D 8D 9D TD 3C 4C 5C")
    state = play(state, "play 2C", "play AC", "play 2S", "play JD")
    state = play(state, "play KC", f"play {thrown}", "play QD", "play 8D")
    assert state.to_play == 0
    refusal = RULES.why_not(state, "play AH")
    assert refusal is None if broken else "hearts may not be led" in str(refusal)


def test_shooting_the_moon_gives_everyone_else_26():
    state = one_suit_each()
    while state.deal_number == 0:
        state = play(state, RULES.legal_actions(state)[0])
    assert state.scores == (0, 26, 26, 26)

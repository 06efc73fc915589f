import pytest

from rummy44.games import Coronado
from tests.games.playing import act, awards, deal, legal, play, playable, refusal, text, zone

ELDEST, DEALER = "6A 7A 8A 9A 10A", "6B 7B 8B 9B 10B"
STOCK = "6D 6C 7C 8C 9C 10C 7D 8D 9D 10D 11D 11A 11B 11C"
# Both throw all five, which leaves 11A 11B 11C in the stock.
TEN_THROWN = f"propose; accept; exchange {ELDEST}; exchange {DEALER}"


@pytest.fixture
def start():
    return deal(Coronado(), ELDEST, DEALER, stock=STOCK)


def test_the_cards_in_play_are_the_sixes_and_up():
    assert sorted(card.rank for card in Coronado().deck) == sorted([6, 7, 8, 9, 10, 11] * 4)


def test_eldest_leads_at_once_or_proposes(start):
    assert legal(start) == ["play 6A", "play 7A", "play 8A", "play 9A", "play 10A", "propose"]
    assert refusal(start, "exchange 6A") == (
        "coronado.lead_or_propose: you must lead, or propose an exchange"
    )


def test_ruling_that_the_dealer_answers_before_learning_how_many_cards(start):
    state = act(start, "propose")
    assert (state.to_play, legal(state)) == (1, ["accept", "refuse"])
    assert refusal(state, "play 6B") == "coronado.answer: you must accept or refuse the proposal"


def test_after_a_refusal_eldest_must_lead(start):
    state = act(start, "propose; refuse")
    assert (state.to_play, playable(state), len(legal(state))) == (0, ELDEST, 5)
    assert refusal(state, "propose") == (
        "coronado.no_exchange: exchanging is over, so you must play a card"
    )


def test_after_an_acceptance_eldest_must_exchange_one_to_five_cards(start):
    state = act(start, "propose; accept")
    assert len(legal(state)) == len(legal(state, "exchange")) == 2**5 - 1
    assert refusal(state, "pass") == "coronado.must_exchange: you proposed, so you must exchange"


def test_thrown_cards_go_unseen_and_are_replaced_from_the_stock(start):
    state = act(start, "propose; accept; exchange 9A 6A")
    assert (text(state.hands[0]), zone(state, "waste")) == ("7A 8A 10A 6C 7C", "6A 9A")
    assert not state.rules.view(state, 1).zones["waste"].is_visible


def test_the_dealer_may_then_exchange_or_pass(start):
    state = act(start, "propose; accept; exchange 6A")
    assert (state.to_play, len(legal(state, "exchange")), legal(state, "pass")) == (1, 31, ["pass"])
    assert refusal(state, "play 6B") == "coronado.exchange_or_pass: you must exchange or pass"


@pytest.mark.parametrize("answer", ["pass", "exchange 6B"])
def test_eldest_then_leads_or_proposes_again(start, answer):
    state = act(start, f"propose; accept; exchange 6A; {answer}")
    assert (state.to_play, legal(state)[-2:]) == (0, ["play 6C", "propose"])
    assert act(state, "propose; accept").deal.exchanges == 2


def test_ruling_that_nobody_exchanges_more_than_the_stock_holds(start):
    state = act(start, f"{TEN_THROWN}; propose; accept")
    assert len(legal(state)) == 5 + 10 + 10
    assert refusal(state, "exchange 6C 7C 8C 9C") == (
        "coronado.exchange_size: you may exchange from 1 to 3, as the stock has 3 cards"
    )


@pytest.mark.parametrize("last", ["exchange 6C 7C 8C", "exchange 6C 7C; exchange 7D"])
def test_ruling_that_eldest_must_lead_once_the_stock_is_empty(start, last):
    state = act(start, f"{TEN_THROWN}; propose; accept; {last}")
    assert (state.to_play, len(legal(state)), len(legal(state, "play"))) == (0, 5, 5)


@pytest.mark.parametrize(
    ("dealer", "allowed", "wrong", "why"),
    [
        ("6A 9A 10A 7B 7D", "9A 10A", "6A", "head: you hold 9A and 10A, so you must beat 8A"),
        ("6A 7A 7B 7C 7D", "6A 7A", "7D", "follow: you hold 6A and 7A, so you must follow suit A"),
        (
            "6B 7B 7C 7D 9D",
            "7D 9D",
            "7C",
            "trump: you cannot follow suit A and you hold 7D and 9D, so you must trump",
        ),
    ],
)
def test_head_or_trump(dealer, allowed, wrong, why):
    state = play(deal(Coronado(), "8A", dealer, stock="6D"), "8A")
    assert playable(state) == allowed
    assert refusal(state, f"play {wrong}") == f"trick.{why}"


def test_with_neither_the_suit_nor_a_trump_any_card_may_be_played(start):
    assert playable(play(start, "8A")) == DEALER


# Eldest's hand, the dealer's and the play, by the tricks that eldest takes. Trump is D.
DEALS = {
    5: ("6A 7A 8A 9A 10A", "6B 7B 8B 9B 10B", "6A 6B, 7A 7B, 8A 8B, 9A 9B, 10A 10B"),
    4: ("6A 7A 8A 9A 6B", "7B 8B 9B 10B 11B", "6A 7B, 7A 8B, 8A 9B, 9A 10B, 6B 11B"),
    3: ("6A 7A 8A 6B 6C", "7B 8B 9B 10B 11B", "6A 7B, 7A 8B, 8A 9B, 6B 10B, 11B 6C"),
    2: ("6A 7A 6B 6C 7C", "7B 8B 9B 10B 11B", "6A 7B, 7A 8B, 6B 9B, 10B 6C, 11B 7C"),
    1: ("6A 6B 6C 7C 8C", "7B 8B 9B 10B 11B", "6A 7B, 6B 8B, 9B 6C, 10B 7C, 11B 8C"),
    0: ("6B 6C 7C 8C 9C", "7B 8B 9B 10B 11B", "6B 7B, 8B 6C, 9B 7C, 10B 8C, 11B 9C"),
}
EXCHANGED = "propose; accept; exchange 11D; pass"


def outcome(tricks, talk, **options):
    eldest, dealer, cards = DEALS[tricks]
    first, _, rest = eldest.partition(" ")
    if "exchange" in talk:
        state = deal(Coronado(**options), f"11D {rest}", dealer, stock=f"6D {first}")
    else:
        state = deal(Coronado(**options), eldest, dealer, stock="6D")
    return play(act(state, talk) if talk else state, cards)


@pytest.mark.parametrize("talk", [EXCHANGED, f"{EXCHANGED}; propose; refuse"])
def test_three_or_four_tricks_score_1_and_five_score_2(talk):
    scores = [outcome(tricks, talk).scores for tricks in range(6)]
    assert scores == [(0, 2), (0, 1), (0, 1), (1, 0), (1, 0), (2, 0)]


def test_eldest_who_leads_without_proposing_and_fails_gives_away_2():
    scores = [outcome(tricks, "").scores for tricks in range(1, 5)]
    assert scores == [(0, 2), (0, 2), (1, 0), (1, 0)]
    assert awards(outcome(2, "")) == [(1, 2, "points.beat_stander: beating seat 0, who stood")]
    assert awards(outcome(4, "")) == [(0, 1, "points.tricks: 4 tricks")]


def test_a_dealer_who_refuses_the_first_proposal_and_fails_gives_away_2():
    scores = [outcome(tricks, "propose; refuse").scores for tricks in range(1, 5)]
    assert scores == [(0, 1), (0, 1), (2, 0), (2, 0)]


def test_ruling_that_a_deal_never_scores_more_than_2():
    assert awards(outcome(0, "")) == [(1, 2, "points.every_trick: every trick")]
    assert outcome(5, "propose; refuse").scores == (2, 0)


@pytest.mark.parametrize(("target", "winners"), [(2, (0,)), (3, ())])
def test_the_match_ends_at_the_target(target, winners):
    assert outcome(5, "", target=target).winners == winners

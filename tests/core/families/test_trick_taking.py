"""The loop that the seven trick-taking games share."""

from random import Random
from typing import ClassVar

import attrs
import pytest

from rummy44 import Card, CardSet, InvalidOptionError, Rummy44Error, Suit
from rummy44.actions import Pass, Play
from rummy44.engine import Dealing, Zone
from rummy44.families import TRICK, TrickDeal, TrickRules
from rummy44.games import Belote, Coronado, Doolittle, FrenchTarot, Jaimy, Sachem, Spades
from rummy44.tricks import Duty, Following, Ranking
from tests.games.playing import act, deal, news, play, playable, refusal, ruled_out, text, zone


def test_any_card_may_be_led():
    state = deal(Jaimy(), "1A 2B 3C 4D 5D", stock="1D")
    assert playable(state) == "1A 2B 3C 4D 5D"


def test_follow_means_the_suit_led_if_held_and_else_any_card():
    state = play(deal(Doolittle(hand_size=3), "5A", "4A 9A 2B", "1B 2C 3D"), "5A")
    assert playable(state) == "4A 9A"
    assert (
        refusal(state, "play 2B") == "trick.follow: you hold 4A and 9A, so you must follow suit A"
    )
    assert playable(play(state, "4A")) == "1B 2C 3D"


@pytest.mark.parametrize("game", [Doolittle, Belote, FrenchTarot, Spades])
def test_a_leader_and_a_void_player_may_have_duties_of_their_own(game):
    def only(card):
        return [Duty([card], f"it must be {card}")]

    @attrs.frozen(kw_only=True)
    class Fussy(game):
        def duties_to_lead(self, state):
            return only(max(state.hand))

        def duties_if_void(self, state):
            return only(min(state.hand))

    rules, rng, seen = Fussy(), Random(0), set()
    state = rules.start(0)
    for _ in range(400):
        legal, trick, hand = rules.legal_actions(state), state.pile(TRICK), state.hand
        cards = [action.card for action in legal if isinstance(action, Play)]
        if cards and not trick:
            assert cards == [max(hand)]
            seen.add("lead")
        elif cards and trick[0].rank and not {trick[0].suit, state.deal.trump} & {*hand.suits}:
            assert cards == [min(hand)]
            seen.add("void")
        state = rules.apply(state, rng.choice(legal))
        state = rules.start(rng.getrandbits(32)) if state.results else state
    assert seen == {"lead", "void"}


def test_duties_after_the_first_that_can_be_met_are_never_read():
    state = deal(Jaimy(), "1A 2B 3C 4D 5D", stock="1D")
    lacked, held, later = state.rules.deck.parse_cards("9A 2B 3C")
    duties = (Duty([card], "owed") for card in (lacked, held, later))
    assert state.for_each_card(Play, duties) == (Play(held),)
    assert [duty.cards for duty in duties] == [CardSet([later])]


def test_the_highest_card_of_the_suit_led_wins_and_leads_next():
    state = deal(Doolittle(hand_size=2), "5A 1C", "11B 2C", "6A 3C", "2A 4C")
    state = play(state, "5A 11B 6A")
    assert zone(state, "trick") == "5A 11B 6A"
    assert news(state, "play 2A") == ["trick.won: Seat 2 wins the trick."]
    state = play(state, "2A")
    assert (state.to_play, zone(state, "winnings 2")) == (2, "2A 5A 6A 11B")
    assert [state.deal.tricks_won(seat) for seat in range(4)] == [0, 0, 1, 0]


def test_the_1_is_the_lowest_rank():
    assert play(deal(Doolittle(players=2), "1A", "2A"), "1A 2A").to_play == 1


def test_the_highest_trump_beats_the_suit_led():
    state = deal(Jaimy(), "11A", "2D", "3D", "10A", stock="1D")
    assert play(state, "11A 2D 3D 10A").to_play == 2


def test_a_trick_records_its_seats_from_the_leader():
    state = deal(Doolittle(players=3, first_dealer=0), "9A", "5A", "2A")
    (trick,) = play(state, "5A 2A 9A").deal.tricks
    assert (trick.seats, text(trick.cards), trick.winner) == ((1, 2, 0), "5A 2A 9A", 0)


@pytest.mark.parametrize("game", [Coronado, Jaimy, Sachem])
def test_ruling_that_the_turn_up_shows_trump_and_stays_out_of_play(game):
    state = deal(game(max_deals=1), stock="9C")
    assert state.deal.trump == "C"
    while not state.is_over:
        state = state.rules.apply(state, state.rules.legal_actions(state)[0])
    assert text(state.rules.view(state, None).zones["turn-up"].cards) == "9C"


def test_the_trick_and_the_tricks_won_hide_nothing():
    state = play(deal(Doolittle(players=2), "5A 1C", "2A"), "5A 2A 1C")
    view = state.rules.view(state, None)
    assert [text(view.zones[name].cards) for name in ("winnings 0", "trick")] == ["2A 5A", "1C"]
    assert view.deal.tricks == state.deal.tricks


@pytest.mark.parametrize(
    ("game", "hand", "card", "shown_lacking"),
    [
        (Coronado, "9A", "9A", ""),
        (Coronado, "6A 6B 7B 8B 9B", "6A", "9A 10A 11A"),
        (Coronado, "7D 6B 7B 8B 9B", "7D", "6A 7A 9A 10A 11A"),
        (Coronado, "6C 6B 7B 8B 9B", "6C", "6A 7A 9A 10A 11A 7D 8D 9D 10D 11D"),
        (Jaimy, "7D", "7D", ""),
        (Jaimy, "6C 6B 7B 8B 9B", "6C", "1A 2A 3A 4A 5A 6A 7A 9A 10A 11A"),
    ],
)
def test_a_card_shows_which_duties_its_player_could_not_meet(game, hand, card, shown_lacking):
    state = play(deal(game(players=2), "8A", hand, stock="6D"), f"8A {card}")
    assert ruled_out(state, 1) == shown_lacking


@attrs.frozen(kw_only=True)
class OneSitsOut(TrickRules):
    def dealing(self):
        return Dealing(2)

    def begin(self, table):
        table.deal = TrickDeal(sitting_out=(1,))


def test_a_seat_that_sits_out_plays_no_card():
    state = play(deal(OneSitsOut(), "5A 1C", "", "2A 2C", "9A 3C"), "5A")
    assert state.to_play == 2
    state = play(state, "2A 9A, 3C 1C 2C")
    assert state.is_over
    assert [(trick.seats, trick.winner) for trick in state.deal.tricks] == [
        ((0, 2, 3), 3),
        ((3, 0, 2), 3),
    ]


def test_with_uneven_hands_the_deal_ends_when_the_first_is_empty():
    state = TrickRules(players=3).start(0)
    assert [len(hand) for hand in state.hands] == [15, 15, 14]
    for _ in range(3 * 14):
        state = state.rules.apply(state, state.rules.legal_actions(state)[0])
    assert state.is_over
    assert [len(hand) for hand in state.hands] == [1, 1, 0]


def test_tricks_may_be_played_from_hands_that_keep_their_order():
    @attrs.frozen(kw_only=True)
    class InOrder(TrickRules):
        zones: ClassVar = (
            Zone("hand", per_seat=True, seen_by="owner", ordered=True),
            *TrickRules.zones,
        )

        def dealing(self):
            return Dealing(3)

    state = play(deal(InOrder(players=2), "5A 1C 2C", "9A 2B 4A"), "5A")
    assert playable(state) == "4A 9A"
    state = play(state, "9A")
    assert (state.to_play, text(state.hand)) == (1, "4A 2B")


def test_a_card_that_meets_its_duty_is_not_refused_in_the_name_of_any_duty():
    @attrs.frozen(kw_only=True)
    class NoElevens(TrickRules):
        following: ClassVar = Following.HEAD_OR_TRUMP

        def begin(self, table):
            self.make_trump(table, Suit.D)

        def choices(self, state):
            return [choice for choice in super().choices(state) if choice.card.rank != 11]

        def refusal(self, state, action):
            return super().refusal(state, action) or "no 11 may be played"

    state = play(deal(NoElevens(), "5A", "2A 9A 11A 3D"), "5A")
    assert refusal(state, "play 11A").endswith(": no 11 may be played")
    assert refusal(state, "play 2A").startswith("trick.head")


@pytest.mark.parametrize(
    ("dealing", "is_allowed"),
    [(Dealing(), False), (Dealing(11), False), (Dealing(10), True), (Dealing(spare=4), True)],
)
def test_a_turn_up_needs_a_card_to_be_left(dealing, is_allowed):
    @attrs.frozen(kw_only=True)
    class Whist(TrickRules):
        turn_up: ClassVar = True

        def dealing(self):
            return dealing

    if is_allowed:
        assert len(Whist().start(0).zones["turn-up"]) == 1
    else:
        with pytest.raises(
            InvalidOptionError, match=r"^a deal to 4 players leaves no card to turn"
        ):
            Whist()


def test_an_unknown_following_rule_is_refused():
    @attrs.frozen(kw_only=True)
    class Misspelt(TrickRules):
        following: ClassVar = "folow"

    with pytest.raises(InvalidOptionError, match="did you mean 'follow'"):
        Misspelt()


def test_a_ranking_class_in_place_of_an_instance_is_refused():
    @attrs.frozen(kw_only=True)
    class Unmade(TrickRules):
        ranking: ClassVar = Ranking

    with pytest.raises(Rummy44Error, match="an instance of Ranking"):
        Unmade()


def test_a_game_cannot_play_a_card_that_the_seat_does_not_hold():
    @attrs.frozen(kw_only=True)
    class Conjurer(TrickRules):
        def perform(self, table, action):
            super().perform(table, Play(Card(9, Suit.B)))

    with pytest.raises(Rummy44Error, match="9B"):
        play(deal(Conjurer(), "5A", "9B"), "5A")


def test_a_game_that_offers_a_new_action_must_carry_it_out():
    @attrs.frozen(kw_only=True)
    class Forgetful(TrickRules):
        actions: ClassVar = (Play, Pass)

        def choices(self, state):
            return [Pass()]

    with pytest.raises(NotImplementedError, match=r"^Forgetful\.perform must handle 'pass'$"):
        act(Forgetful().start(0), "pass")

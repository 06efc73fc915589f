"""Guesses at the hidden cards take account of what the others chose."""

import pickle
from random import Random
from statistics import fmean
from typing import ClassVar

import attrs
import pytest

from rummy44 import Action, Deck, Record, Rules, Suit, analysis, game, register
from rummy44.actions import Pass
from rummy44.bots import RandomBot
from rummy44.bots._evidence import choices_seen
from rummy44.bots._playouts import Budget, Playouts
from rummy44.bots.tactics import moves_by
from rummy44.engine import STOCK, Dealing, Points
from rummy44.games import GAMES
from tests.bots.playing import positions, view_after
from tests.core.families.test_any_trick_game import dummy


def hands_guessed(view, seat, count=150):
    playouts = Playouts(view, Random(0), Budget(10))
    playouts.budget.done = 10**9  # So much work buys all the evidence.
    return [playouts.guess().hands[seat] for _ in range(count)]


def test_a_high_bid_shows_spades_and_a_nil_denies_them():
    hands = {1: "2C 3C 4C 5C 2D 3D 4D 2H 3H 4H 2S 3S 4S"}
    high, nil = (
        fmean(len(hand.of_suit("spades")) for hand in hands_guessed(view, 0))
        for view in (view_after(game("spades"), bid, hands=hands) for bid in ("bid 6", "bid 0"))
    )
    assert nil + 0.4 < 10 / 3 < high - 0.4  # Ten spades lie in three hands.


def test_a_discard_says_that_its_rank_is_not_being_collected():
    hands = {0: "KC", 1: "3C 5C 7C 9C 3D 5D 7D 9D 4H 6H"}
    view = view_after(
        game("classic_rummy", first_dealer="last"), "draw", "discard KC", hands=hands, stock="AS"
    )
    # By chance, 10 cards of 40 hold one of the other three kings 59% of the time.
    assert fmean(bool(hand.of_rank(13)) for hand in hands_guessed(view, 0)) < 0.45


def test_a_rummy_with_no_time_to_weigh_a_guess_keeps_the_last_hand_and_shuffles_the_stock():
    view = view_after(game("rummy44"), "draw", "discard 5A", hands={0: "5A"})
    playouts = Playouts(view, Random(0), Budget(10))
    *_, last, again = (playouts.guess(may_repeat=True) for _ in range(20))  # Unpaid by playouts.
    assert last.hands == again.hands
    assert last.pile(STOCK) != again.pile(STOCK)
    assert last.cards(STOCK) == again.cards(STOCK)


def test_a_comparison_whose_error_is_reported_meets_new_hands_each_time():
    view = view_after(game("rummy44"), "draw", "discard 5A", hands={0: "5A"})
    playouts = Playouts(view, Random(0), Budget(10))
    playouts.last_turn = view.turns  # It stops after the action.
    hands = {playouts.compare(view.legal_actions)[0].end.hands[0] for _ in range(20)}
    assert len(hands) == 20


@pytest.mark.parametrize("kind", [kind for kind in GAMES if kind.name != "number"])
def test_the_table_is_wound_back_to_what_the_mover_saw(kind):
    rules = kind()
    states = [*positions(rules, RandomBot(), most=30)]
    checked = 0
    for number, state in enumerate(states):
        view = rules.view(state, state.player)
        moves = [*view._past_moves]
        for choice in choices_seen(view):
            at = next(at for at, move in enumerate(moves) if move is choice.move)
            truth, table = states[number - len(moves) + at], choice.table(state, "", Random(0))
            assert (table.player, table.phase) == (truth.player, truth.phase)
            assert table.deal == truth.deal
            for name, zone in rules.view(truth, None).zones.items():
                assert not zone.is_visible or [*table.zones[name]] == [*zone.cards]
            assert len(table.hand) == len(truth.hand)
            if all(type(cards) is tuple for move in moves[at:] for cards, *_ in move.moved):
                assert table.hand == truth.hand
            checked += 1
    assert checked


def test_a_dummys_card_is_the_declarers_choice_from_the_dummys_hand():
    state = dummy("5A", "9A")
    rules = state.rules
    choices = choices_seen(rules.view(state, state.player))
    tables = [choice.table(state, "", Random(0)) for choice in choices]
    assert [str(choice.action) for choice in choices] == ["play 9A", "play 5A"]
    assert [(table.player, rules.whose_hand(table)) for table in tables] == [(3, 1), (0, 0)]


@attrs.frozen
class Wager(Action):
    verb: ClassVar = "wager"


@attrs.frozen(kw_only=True)
class HighCard(Rules):
    """One card each. The first may wager, and the second then folds for 1 or shows for 2."""

    player_counts: ClassVar = (2,)
    actions: ClassVar = (Wager, Pass)

    def pack(self):
        return [card for card in Deck.standard() if card.suit is Suit.CLUBS]

    def dealing(self):
        return Dealing(1)

    def choices(self, state):
        return Wager(), Pass()

    def perform(self, table, action):
        if action == Pass():
            table.award(Points(1 - table.player, 1, "a fold"))
        elif table.turns:
            (first,), (second,) = table.hands
            table.award(Points(int(second.rank > first.rank), 2, "high card"))
        else:
            return table.pass_turn()
        return table.end_deal()

    def score(self, state):
        return ()


@attrs.frozen(kw_only=True)
class Honest(HighCard):
    pass


register(Honest, strategy=lambda view, rng: Wager() if view.hand[0].rank > 9 else Pass())


def test_any_game_with_a_strategy_is_read():
    """A nine beats two cards in three, but none of those on which the strategy wagers."""

    def points_for_showing(rules):
        view = view_after(rules, "wager", hands={0: "KC", 1: "9C"})
        return analysis.expected_points(view, playouts=600)[Wager()].points

    assert points_for_showing(HighCard()) == pytest.approx(2 * 8 / 12, abs=0.2)
    # One move in four is made at random: 8 cards wager 1/8 of the time, and 4 cards 7/8.
    assert points_for_showing(Honest()) == pytest.approx(2 * 8 / (8 + 4 * 7), abs=0.2)


def test_a_strategy_may_ask_for_a_seats_open_moves_but_not_its_secret_ones():
    hands = {0: "2C 3C 4C 5C"}
    view = view_after(game("spades"), "bid 1", "bid 2", "bid 3", "bid 4", "play 2C", hands=hands)
    assert [*map(str, moves_by(view, 0))] == ["bid 1", "play 2C"]
    assert [*map(str, moves_by(view, 3))] == ["bid 4"]
    view = view_after(game("hearts"), "pass 3C", "pass 4C", "pass 5C", hands=hands)
    assert moves_by(view, 0) == ()


def test_the_moves_tell_of_no_hidden_card():
    def past(hand, passed):
        view = view_after(game("hearts"), *(f"pass {card}" for card in passed), hands={0: hand})
        return view._past_moves

    one, other = past("2C 3C 4C", ["2C", "3C"]), past("AS KS QS", ["QS", "AS"])
    assert len(one) == 2
    assert one == other


@pytest.mark.parametrize("name", ["classic_rummy", "doolittle"])
def test_the_moves_outlast_a_pickle_a_sample_and_a_transcript(name):
    rules = game(name)
    record = Record(rules, seed=1)
    for _ in range(8):
        record = record.play(rules.legal_actions(record.state)[-1])
    view = rules.view(record.state, seat := record.state.player)
    assert len(view._past_moves) == 8
    for same in (
        rules.view(pickle.loads(pickle.dumps(record.state)), seat),
        rules.view(rules.sample(view, 1), seat),
        record.seen_by(seat).view,
    ):
        assert same._past_moves == view._past_moves


def test_a_move_ahead_of_its_turn_in_a_window_keeps_the_earlier_ones():
    rules = game("hearts")
    state = rules.start(0)
    for seat in 0, 2, 1:
        state = rules.apply(state, rules.view(state, seat).legal_actions[0], seat=seat)
    assert [move.seat for move in rules.view(state, 3)._past_moves] == [0, 2, 1]

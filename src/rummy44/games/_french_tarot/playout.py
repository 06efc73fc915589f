"""Tarot within a search: the strategy's bids, and its card play on rougher odds.

A player is taken to know who is out of a suit, as they mostly do, but not who has which card.
"""

from collections.abc import Sequence
from functools import reduce
from operator import or_
from random import Random

from rummy44 import Action, Card, CardSet, State, View
from rummy44.actions import Pass, Play
from rummy44.bots.tactics import QuickPolicy
from rummy44.families import TRICK
from rummy44.games._french_tarot.facts import EXCUSE, PETIT, PLAIN, TRUMPS, Bury, FrenchTarotDeal
from rummy44.games._french_tarot.scoring import halves
from rummy44.games._french_tarot.strategy import best_bid, worth_burying

SUITS = {suit: PLAIN.of_suit(suit) for suit in PLAIN.suits} | {PETIT.suit: TRUMPS}
RUFF = 100  # A card's height in a trick is its rank, and so much more for a trump.
HIGH_TRUMP = 16
WORTH_A_FIGHT = 8  # Half points.


def playout(view: View[FrenchTarotDeal]) -> QuickPolicy:
    return _policy


def _policy(state: State[FrenchTarotDeal], legal: Sequence[Action], rng: Random) -> Action | None:
    if len(plays := {each.card: each for each in legal if type(each) is Play}) == len(legal):
        return _play(state, plays)
    hand, action = state.hand, None
    if state.phase == "bid":
        action = best_bid(hand, state.rules.players, legal)
    elif state.phase == "chelem":
        action = Pass()
    elif cards := [each.card for each in legal if type(each) is Bury]:
        action = Bury(max(cards, key=lambda card: worth_burying(card, hand)))
    return action if action in legal else None  # A variant may forbid a pass.


def _play(state: State[FrenchTarotDeal], plays: dict[Card, Play]) -> Play:
    excuse, hands = plays.pop(EXCUSE, None), state.hands
    if excuse and (len(hands[state.player]) <= 2 or not plays):
        return excuse
    if not (trick := state.pile(TRICK)) or trick == (EXCUSE,):
        return plays[_lead(state, hands, [*plays])]
    card, is_ours = _follow(state, hands, trick, [*plays])
    is_wasted = not is_ours and (halves(card) > 1 or card.rank >= HIGH_TRUMP)
    return excuse if excuse and is_wasted else plays[card]


def _height(card: Card, led: Card) -> int:
    return RUFF + card.rank if card.suit is PETIT.suit else card.rank * (card.suit is led.suit)


def _reach(hand: CardSet, out: CardSet, led: Card) -> int:
    """The greatest height that the hand might play, of the cards that are still out."""
    for suit in SUITS[led.suit], TRUMPS:
        if hand & suit:
            return _height((out & suit)[-1], led)
    return 0


def _out(hands: Sequence[CardSet], seat: int) -> CardSet:
    return reduce(or_, [*hands[:seat], *hands[seat + 1 :]])


def _lead(state: State[FrenchTarotDeal], hands: Sequence[CardSet], cards: list[Card]) -> Card:
    """The taker draws trumps. Anyone cashes a sure winner, or else leads low from length."""
    side, out = state.side_of(state.player), _out(hands, state.player)
    rivals = [hand for seat, hand in enumerate(hands) if seat not in side]
    suits: dict[object, list[Card]] = {}
    for card in cards:
        suits.setdefault(card.suit, []).append(card)
    if trumps := suits.pop(PETIT.suit, None):
        theirs = out & TRUMPS
        is_master = not theirs or theirs[-1].rank < trumps[-1].rank
        is_long = state.player == state.deal.taker and 2 * len(trumps) >= len(theirs)
        if is_master and (not suits or (theirs and is_long and trumps[1:])):
            return trumps[-1]
        if not suits:
            return trumps[trumps[0] is PETIT and len(trumps) > 1]

    def worth(suit: list[Card]) -> tuple[float, Card]:
        best = max([_reach(hand, out, suit[0]) for hand in rivals])
        if best < suit[-1].rank:
            return 5 + halves(suit[-1]), suit[-1]
        return len(suit) + 2 * (best > RUFF) - halves(suit[0]), suit[0]

    return max(map(worth, suits.values()))[1]


def _follow(
    state: State[FrenchTarotDeal],
    hands: Sequence[CardSet],
    trick: Sequence[Card],
    cards: list[Card],
) -> tuple[Card, bool]:
    """The card, and whether the side should then take the trick."""
    players, side, led = len(hands), state.side_of(state.player), trick[trick[0] is EXCUSE]
    ours = theirs = 0
    for seat, card in enumerate(trick, state.player - len(trick)):
        if seat % players in side:
            ours = max(ours, _height(card, led))
        else:
            theirs = max(theirs, _height(card, led))
    so_far, out = max(ours, theirs), _out(hands, state.player)
    for seat in range(state.player + 1, state.player + players - len(trick)):
        reach = _reach(hands[seat % players], out, led)
        if must_trump := reach > RUFF > so_far:
            so_far = reach = RUFF + 1  # The first to trump does so cheaply.
        if seat % players not in side:
            theirs = max(theirs, reach)
        elif must_trump:
            ours = reach
    if cards[0].suit is not PETIT.suit:
        if ours > theirs or _height(cards[-1], led) > theirs:
            return max(cards, key=lambda card: (halves(card), card.rank * (ours < theirs))), True
        return min(cards, key=lambda card: card.rank), False
    is_ours = max(ours, _height(cards[0], led)) > theirs
    if is_ours and (cards[0] is not PETIT or _is_hunted(hands, side) or not cards[1:]):
        return cards[0], True
    if not is_ours and sum(map(halves, trick)) >= WORTH_A_FIGHT:
        for card in cards:
            if _height(card, led) > theirs:
                return card, True
    return cards[cards[0] is PETIT and len(cards) > 1], is_ours


def _is_hunted(hands: Sequence[CardSet], side: Sequence[int]) -> bool:
    """If no rival has a trump, the petit can wait for the last trick."""
    return any(hand & TRUMPS for seat, hand in enumerate(hands) if seat not in side)

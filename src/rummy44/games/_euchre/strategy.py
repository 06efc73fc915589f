"""Count trumps, bowers and aces to call. As makers draw trump, and otherwise win cheaply."""

from random import Random

from rummy44 import Action, Card, CardSet, Suit, View
from rummy44.actions import Discard, NameTrump, Pass, Play
from rummy44.bots.tactics import Prospects, best_of, play_tricks
from rummy44.families import TRICK, TURN_UP, AuctionDeal
from rummy44.games._euchre.rules import Euchre, GoAlone, GoTogether
from rummy44.tricks import card_order

TRUMPS = {16: 1.0, 15: 0.85, 14: 0.7, 13: 0.6}  # The tricks that each is worth, by strength.
TO_CALL, TO_GO_ALONE = 2.1, 3.0  # A partner is good for about one more.


def choose(view: View[AuctionDeal], rng: Random) -> Action | None:
    hand, trump = view.hand, view.deal.trump
    if trump is None:
        calls = [action for action in view.legal_actions if isinstance(action, NameTrump)]
        call = best_of(calls, lambda call: _if_called(view, call.suit), rng)
        is_forced = Pass() not in view.legal_actions
        return call if is_forced or _if_called(view, call.suit) >= TO_CALL else Pass()
    if view.phase == "discard":
        return Discard(best_of(hand, lambda card: _after_discarding(view, card, trump), rng))
    if view.phase == "alone":
        needs_two = view.rules.options["target"] - view.scores[view.player] <= 2
        return (
            GoAlone() if _tricks_in(hand, trump) >= TO_GO_ALONE and not needs_two else GoTogether()
        )
    if view.deal.taker in view.side_of(view.player) and not view.zone(TRICK).size:
        order, prospects = card_order(Euchre.ranking, trump), Prospects(view, trump)
        for card in hand:
            if order.suit(card) == trump and prospects.led(card) == 1:
                return Play(card)
    return play_tricks(view, rng)


def _if_called(view: View[AuctionDeal], trump: Suit) -> float:
    if view.deal.bidding_round:
        return _tricks_in(view.hand, trump)
    (turned,) = view.zone(TURN_UP).cards
    if view.player == view.dealer:
        return max(_after_discarding(view, card, trump) for card in view.hand)
    gift = _worth(turned, trump) / 2
    return _tricks_in(view.hand, trump) + (
        gift if view.dealer in view.side_of(view.player) else -gift
    )


def _after_discarding(view: View[AuctionDeal], card: Card, trump: Suit) -> float:
    return _tricks_in(view.hand - [card] + view.zone(TURN_UP).cards, trump)


def _tricks_in(hand: CardSet, trump: Suit) -> float:
    suits = {card_order(Euchre.ranking, trump).suit(card) for card in hand}
    voids = 4 - len(suits) if trump in suits else 0
    return sum(_worth(card, trump) for card in hand) + 0.1 * voids


def _worth(card: Card, trump: Suit) -> float:
    order = card_order(Euchre.ranking, trump)
    strength = order.strength(card)
    if order.suit(card) == trump:
        return TRUMPS.get(strength, 0.5)
    return 0.5 if strength == 14 else 0.02 * (strength - 9)

"""Card play in tricks: weigh what a card would win now against what it might win later."""

from collections.abc import Callable, Sequence
from math import prod
from random import Random

from rummy44._action import Action
from rummy44._cards import Card, CardSet, Suit
from rummy44.actions import Play
from rummy44.bots.tactics._checks import check_function, check_rng, check_stakes, check_view
from rummy44.bots.tactics._odds import HiddenHand, best_of
from rummy44.engine._rules import Rules
from rummy44.engine._view import View
from rummy44.families import TRICK, TrickDeal, TrickRules
from rummy44.tricks import Following, card_order


class Prospects:
    """How a seat's cards are likely to fare with a given trump."""

    def __init__(self, view: View[TrickDeal], trump: Suit | None) -> None:
        check_view(view, TrickRules)
        rules = view.rules
        assert isinstance(rules, TrickRules)
        self._trump = trump
        self._order = card_order(rules.ranking, trump)
        self._may_always_trump = rules.following == Following.FOLLOW_OR_TRUMP
        self._trick = tuple(view.zone(TRICK).cards)
        self._side = view.side_of(view.player)
        self._others = [
            s for s in rules.seats_from(view.player)[1:] if s not in view.deal.sitting_out
        ]
        self._rivals = {s: HiddenHand(view, s) for s in self._others if s not in self._side}
        self._by_suit: dict[Suit | None, CardSet] = {}
        for card in view.unseen:
            suit = self._order.suit(card)
            self._by_suit[suit] = self._unseen(suit) + CardSet([card])

    def now(self, card: Card) -> float:
        """The chance that the seat's side takes this trick if it plays the card."""
        cards, waiting = (*self._trick, card), len(self._others) - len(self._trick)
        winner = self._order.winner(cards)
        if winner < len(self._trick) and self._others[winner - len(self._trick)] not in self._side:
            return 0
        return self._holds(cards[winner], self._order.suit(cards[0]), self._others[:waiting])

    def led(self, card: Card) -> float:
        """The chance that the card would take a trick if it were led."""
        return self._holds(card, self._order.suit(card), self._others)

    def later(self, card: Card) -> float:
        """Roughly, the chance that the card takes a trick if it is kept."""
        suit = self._order.suit(card)
        height = 1 - (len(self._above(card)) + 0.5) / (len(self._unseen(suit)) + 1)
        if suit == self._trump:
            return 0.4 + 0.2 * height + 0.4 * self.led(card)
        return 0.2 * height + 0.5 * self.led(card)

    def _holds(self, card: Card, led: Suit, seats: Sequence[int]) -> float:
        above, trump = self._above(card), self._trump

        def against(hand: HiddenHand) -> float:
            if led == trump:
                return hand.lacks(above)
            may_trump = 1 if self._may_always_trump else hand.lacks(self._unseen(led))
            if self._order.suit(card) == trump:
                return 1 - may_trump * (1 - hand.lacks(above))
            return hand.lacks(above) * (1 - may_trump * (1 - hand.lacks(self._unseen(trump))))

        return prod(against(self._rivals[seat]) for seat in seats if seat in self._rivals)

    def _unseen(self, suit: Suit | None) -> CardSet:
        return self._by_suit.get(suit) or CardSet()

    def _above(self, card: Card) -> CardSet:
        strength = self._order.strength
        suit = self._unseen(self._order.suit(card))
        return CardSet([other for other in suit if strength(other) > strength(card)])


def play_tricks(
    view: View[TrickDeal],
    rng: Random,
    *,
    stakes: tuple[float, float] | None = None,
    prize: Callable[[Card, Suit | None], float] | None = None,
) -> Action | None:
    """Win tricks as cheaply as possible or, if points are penalties, duck as high as possible.

    :param stakes: The points that this trick and a later one bring.
    :param prize: Gives the points for capturing a card, under a trump.
    """
    check_view(view, TrickRules)
    check_rng(rng)
    check_stakes(stakes)
    check_function("prize", prize or no_prize)
    plays = [action for action in view.legal_actions if isinstance(action, Play)]
    trump, prize = view.deal.trump, prize or no_prize
    prospects = Prospects(view, trump)
    this_trick, later_trick = stakes or usual_stakes(view.rules)
    at_stake = this_trick + sum(prize(card, trump) for card in view.zone(TRICK).cards)
    sign = -1 if view.rules.lowest_wins else 1

    def worth(action: Play) -> float:
        card, points = action.card, prize(action.card, trump)
        now = prospects.now(card)
        if view.rules.lowest_wins:
            now **= 0.5  # The others will duck if they can.
        kept = prospects.later(card) * (later_trick + points)
        return sign * (now * (at_stake + points) - kept)

    return best_of(plays, worth, rng) if plays else None


def usual_stakes(rules: Rules) -> tuple[float, float]:
    return (1, 0.6) if rules.lowest_wins else (1, 0.8)


def no_prize(card: Card, trump: Suit | None) -> float:
    return 0

"""Gin Rummy: knock as soon as you can, and keep the ten cards that the next draw helps most."""

from itertools import combinations
from random import Random

from rummy44 import Action, Card, CardSet, Deck, View
from rummy44.actions import Discard, Draw, Pass, Take
from rummy44.bots.tactics import best
from rummy44.engine import HAND
from rummy44.families import DISCARDS
from rummy44.games._gin_rummy.rules import GinRummy, GinRummyDeal, GoBigGin, Knock
from rummy44.melds import card_value, least_deadwood

PACK = CardSet(Deck.standard())

# The weights were fitted by simulation, and are in points of deadwood. A pair gives one for the
# first turn and one for turn LATE and after.
LATE = 16
PER_POINT_OF_GAIN = 4.8, 0.8
FOR_A_MELD = 88, 51
FOR_A_KNOCK = 140
FOR_NEARING_A_KNOCK, NEAR = 50, 8
FOR_FEEDING = 2, 35
FOR_A_SURE_MELD = 15
FOR_A_DRAW, PER_POINT_OF_A_DRAW = (1, 9), 1.1
# How much likelier the opponent is to hold a card: if it goes with one that they took, if it goes
# with one in the pile, and for each point that it counts.
LIKE_A_TAKEN_CARD, LIKE_A_DISCARD, PER_POINT = 1.7, 0.6, (1, 0.84)


def choose(view: View[GinRummyDeal], rng: Random) -> Action | None:
    legal, hand = view.legal_actions, view.hand
    if GoBigGin() in legal:
        return GoBigGin()
    if knocks := [action for action in legal if isinstance(action, Knock)]:
        return best(knocks, lambda knock: -least_deadwood(hand - [knock.card]), rng)
    if view.phase == "discard":
        others = [card for card in hand if card is not view.deal.taken]
        return Discard(Outlook(view).best_discard(hand, others))
    if Take() in legal and Outlook(view).is_worth_taking(hand, view.zone(DISCARDS).cards[-1]):
        return Take()
    return Draw() if Draw() in legal else Pass()


class Outlook:
    """Where the hidden cards are likely to be, and what hands are worth in that light."""

    def __init__(self, view: View[GinRummyDeal]) -> None:
        assert isinstance(view.rules, GinRummy)
        self.limit, self.lateness = view.rules.knock_limit_in(view.deal), min(1, view.turns / LATE)
        theirs = HAND[1 - view.player]
        known = view.known(theirs)
        hidden = view.unseen - known
        wanted, unwanted = _partners(known), _partners(view.known(DISCARDS))
        odds = {
            card: LIKE_A_TAKEN_CARD ** (card in wanted)
            * LIKE_A_DISCARD ** (card in unwanted)
            * self.now(PER_POINT) ** card_value(card)
            for card in hidden
        }
        scale = (view.zone(theirs).size - len(known)) / sum(odds.values())
        self.held = {card: min(0.9, each * scale) for card, each in odds.items()}
        self.held |= dict.fromkeys(known, 1.0)
        in_stock = sum(1 - self.held[card] for card in hidden)
        self.draws = [
            (CardSet([card]), card_value(card), (1 - self.held[card]) / in_stock) for card in hidden
        ]

    def is_worth_taking(self, hand: CardSet, top: Card) -> bool:
        longer = hand | [top]
        if any(least_deadwood(longer - [card]) <= self.limit for card in hand):
            return True
        thrown = self.best_discard(longer, list(hand))
        taking = self.worth(longer - [thrown]) - self.danger(thrown)
        deadwood = least_deadwood(hand)
        if least_deadwood(longer) < deadwood + card_value(top):
            taking += FOR_A_SURE_MELD
        gain = deadwood - sum(p * least_deadwood(hand | c, discard=True) for c, _, p in self.draws)
        return taking > self.worth(hand) + PER_POINT_OF_A_DRAW * gain + self.now(FOR_A_DRAW)

    def best_discard(self, hand: CardSet, allowed: list[Card]) -> Card:
        deadwood = least_deadwood(hand)
        spare = [card for card in allowed if least_deadwood(hand - [card]) <= deadwood]
        return max(spare or allowed, key=lambda card: self.worth(hand - [card]) - self.danger(card))

    def worth(self, hand: CardSet) -> float:
        """Less than nothing by its deadwood, but more for all that the next card may do."""
        deadwood = least_deadwood(hand)
        per_point, for_a_meld = self.now(PER_POINT_OF_GAIN), self.now(FOR_A_MELD)
        worth = float(-deadwood)
        for card, value, chance in self.draws:
            longer = hand | card
            left = least_deadwood(longer, discard=True)
            worth += chance * (
                per_point * (deadwood - left)
                + for_a_meld * (least_deadwood(longer) < deadwood + value)
                + FOR_A_KNOCK * (left <= self.limit)
                + FOR_NEARING_A_KNOCK * min(1, max(0, 1 - (left - self.limit) / NEAR))
            )
        return worth

    def danger(self, card: Card) -> float:
        """The price of throwing it, by the number of melds that it is expected to complete."""
        mates = [p for other, p in self.held.items() if other.rank == card.rank]
        suit = {o.rank - card.rank: p for o, p in self.held.items() if o.suit is card.suit}
        runs = sum(suit.get(a, 0) * suit.get(b, 0) for a, b in ((-2, -1), (-1, 1), (1, 2)))
        return self.now(FOR_FEEDING) * (runs + sum(a * b for a, b in combinations(mates, 2)))

    def now(self, weights: tuple[float, float]) -> float:
        early, late = weights
        return early + (late - early) * self.lateness


def _partners(cards: CardSet) -> CardSet:
    """All that share a rank with one of these, or are next to it in its suit."""
    partners = PACK.of_rank(*cards.ranks)
    for card in cards:
        partners |= PACK.of_suit(card.suit).of_rank(card.rank - 1, card.rank + 1)
    return partners

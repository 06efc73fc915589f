"""Go for the tricks with a prize in them, and keep a trump for the end."""

from random import Random

from rummy44 import Action, Card, Suit, View
from rummy44.bots.tactics import QuickPolicy, play_tricks, quick_tricks
from rummy44.families import TrickDeal

STAKES = 0.5, 3


def choose(view: View[TrickDeal], rng: Random) -> Action | None:
    trump = view.deal.trump
    first_is_open = not any(c.suit == trump for trick in view.deal.tricks for c in trick.cards)

    def prize(card: Card, trump: Suit | None) -> float:
        return _prize(card, trump) + 1.5 * (first_is_open and card.suit == trump)

    return play_tricks(view, rng, stakes=STAKES, prize=prize)


def playout(view: View[TrickDeal]) -> QuickPolicy:
    return quick_tricks(view, stakes=STAKES, prize=_prize)


def _prize(card: Card, trump: Suit | None) -> float:
    return 9 * (card.rank == 9 and card.suit == trump) + 2 * (card.rank in (7, 8))

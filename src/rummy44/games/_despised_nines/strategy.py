"""Duck while a nine may fall, and give one's own away."""

from random import Random

from rummy44 import Action, Card, CardSet, State, Suit, View
from rummy44.bots.tactics import (
    QuickPolicy,
    play_tricks,
    quick_tricks,
)
from rummy44.families import TRICK, WON, TrickDeal


def choose(view: View[TrickDeal], rng: Random) -> Action | None:
    risk = len(view.unseen.of_rank(9)) / len(view.hand)
    waiting = 1 - len(view.zone(TRICK).cards) / (view.rules.players - 1)
    return play_tricks(view, rng, stakes=(2 * risk * waiting, 0.1 + risk), prize=_prize)


def playout(view: View[TrickDeal]) -> QuickPolicy:
    nines, others = CardSet(view.rules.deck).of_rank(9), view.rules.players - 1

    def stakes(state: State[TrickDeal]) -> tuple[float, float]:
        hand, trick = state.hand, state.pile(TRICK)
        risk = len(nines - hand - state.cards(WON) - trick) / len(hand)
        return 2 * risk * (1 - len(trick) / others), 0.1 + risk

    return quick_tricks(view, stakes=stakes, prize=_prize)


def _prize(card: Card, trump: Suit | None) -> float:
    return card.rank == 9

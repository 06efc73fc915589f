"""Crazy Eights: stay in your long suit, shed costly cards, and save the eights for need."""

from random import Random

from rummy44 import Action, View
from rummy44.actions import Play
from rummy44.bots.tactics import best_of
from rummy44.engine import HAND
from rummy44.games._crazy_eights.rules import EIGHT, CrazyEights, CrazyEightsDeal, NameSuit


def choose(view: View[CrazyEightsDeal, CrazyEights], rng: Random) -> Action | None:
    rules, legal = view.rules, view.legal_actions
    plain = view.hand - view.hand.of_rank(EIGHT)
    if names := [action for action in legal if isinstance(action, NameSuit)]:
        return best_of(names, lambda name: len(plain.of_suit(name.suit)), rng)
    shortest = min(view.zone(HAND[seat]).size for seat in rules.seats_from(view.player)[1:])

    def worth(play: Play) -> float:
        if play.card.rank == EIGHT:
            return 100 if shortest <= 2 else -100  # It costs most if somebody goes out.
        return len(plain.of_suit(play.card.suit)) + rules.card_value(play.card) / 4

    plays = [action for action in legal if isinstance(action, Play)]
    return best_of(plays, worth, rng) if plays else legal[0]

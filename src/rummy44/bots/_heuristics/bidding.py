"""The trick games with a wager: count the likely tricks, and promise no more."""

from math import prod
from random import Random

from rummy44._action import Action
from rummy44.actions import Accept, Bid, Claim, Continue, Exchange, Play, Propose, Refuse
from rummy44.bots._heuristics.odds import best
from rummy44.bots._heuristics.tricks import Prospects, plain
from rummy44.engine._view import View
from rummy44.families import TrickDeal

OPTIMISM = 0.2  # In tricks. A close bid is worth making, as passing lets a rival score.


def foozle(view: View[TrickDeal], rng: Random) -> Action | None:
    """Bid what the best suit would take as trump, and then lead its top card."""
    if view.deal.trump is not None:
        return plain(view, rng)
    suits = dict.fromkeys(card.suit for card in view.hand)
    tricks = {suit: sum(map(Prospects(view, suit).later, view.hand)) for suit in suits}
    trump = best(tricks, tricks.__getitem__, rng)
    if view.phase != "bid":
        return Play(view.hand.of_suit(trump)[-1])
    bids = [action for action in view.legal_actions if isinstance(action, Bid)]
    safe = [bid for bid in bids if bid.tricks <= tricks[trump] + OPTIMISM]
    return safe[-1] if safe else view.legal_actions[0]


def coronado(view: View[TrickDeal], rng: Random) -> Action | None:
    """Stand on a hand worth three tricks, and otherwise change all but trumps and winners."""
    if view.phase == "play":
        return plain(view, rng)
    prospects = Prospects(view, view.deal.trump)
    poor = [c for c in view.hand if c.suit != view.deal.trump and prospects.led(c) < 0.6]
    is_content = not poor or sum(map(prospects.later, view.hand)) >= 2.4
    if view.phase == "propose":
        return plain(view, rng) if is_content else Propose()
    if view.phase == "answer":
        return Refuse() if is_content else Accept()

    def gain(action: Action) -> float:
        thrown = action.cards if isinstance(action, Exchange) else ()
        return sum((card in poor) - prospects.later(card) for card in thrown)

    return best(view.legal_actions, gain, rng)


def jaimy(view: View[TrickDeal], rng: Random) -> Action | None:
    """Play on for all five only if the last two cards will probably win."""
    if view.phase != "choose":
        return plain(view, rng)
    chance = prod(map(Prospects(view, view.deal.trump).led, view.hand))
    return Continue() if chance > 0.7 else Claim()

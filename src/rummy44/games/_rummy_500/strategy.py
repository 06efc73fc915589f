"""Dig as deep as pays, lay everything that can be laid, and throw what helps nobody."""

from collections.abc import Callable, Sequence
from random import Random

from rummy44 import Action, Card, CardSet, Message, State, View
from rummy44.actions import Draw, LayMeld, LayOff, Pass, Take
from rummy44.bots.tactics import QuickPolicy, because, best_of, play_rummy, quick_rummy
from rummy44.engine import HAND, STOCK
from rummy44.families import DISCARDS
from rummy44.games._rummy_500.rules import Rummy500, Rummy500Deal, TakeSeveral
from rummy44.melds import Arrangement, best_arrangement

Seen = View[Rummy500Deal, Rummy500]

# What a card from the stock is worth, and the number of turns after which a spare card is as
# likely to be laid as to be left in hand.
A_DRAW, ENOUGH_TURNS = 2, 4

DIGS = Message("rummy_500.why.digs", "what you can lay from the pile outweighs what stays in hand")
LEAVES = Message("rummy_500.why.leaves", "nothing in the pile pays for the cards that come with it")
OWED = Message("rummy_500.why.owed", "you must lay {card}, and this leaves least in your hand")


def choose(view: Seen, rng: Random) -> Action | None:
    if view.phase == "draw":
        return _draw_or_dig(view, rng)
    if card := view.deal.must_lay or view.deal.to_lay:
        return because(_best_use(view, card, rng), OWED.with_details(card=card))
    return play_rummy(view, rng, exposed=view.known(DISCARDS))


def playout(view: Seen) -> QuickPolicy:
    lay_or_throw, rules = quick_rummy(view), view.rules

    def policy(state: State[Rummy500Deal], legal: Sequence[Action], rng: Random) -> Action | None:
        if state.phase != "draw":
            return lay_or_throw(state, legal, rng)

        def roughly_spare(hand: CardSet) -> CardSet:
            spare = hand - (hand.in_runs(3) | hand.in_sets(3))
            for laid in state.deal.melds:
                spare -= laid.meld.takes
            return spare

        return max(legal, key=_worth_of_digging(rules, state, state.pile(DISCARDS), roughly_spare))

    return policy


def _draw_or_dig(view: Seen, rng: Random) -> Action:
    pile = view.zone(DISCARDS).cards
    worth = _worth_of_digging(view.rules, view, pile, lambda hand: _arranged(view, hand).deadwood)
    best = best_of(view.legal_actions, worth, rng)
    return because(best, LEAVES if isinstance(best, Draw | Pass) else DIGS)


def _worth_of_digging(
    rules: Rummy500,
    seen: Seen | State[Rummy500Deal],
    pile: Sequence[Card],
    spare_in: Callable[[CardSet], CardSet],
) -> Callable[[Action], float]:
    others = rules.seats_from(seen.player)[1:]
    turns_left = min(seen.size(STOCK), *(seen.size(HAND[seat]) for seat in others))
    risk = max(0, 1 - turns_left / ENOUGH_TURNS)

    def worth(action: Action) -> float:
        count = action.count if isinstance(action, TakeSeveral) else isinstance(action, Take)
        hand = seen.hand + pile[len(pile) - count :]
        spare = rules.hand_value(spare_in(hand))
        return rules.hand_value(hand) - spare * (1 + risk) + A_DRAW * (not count)

    return worth


def _best_use(view: Seen, card: Card, rng: Random) -> Action:
    """The way to lay the card that was dug for, and leave least."""
    plan = _arranged(view, view.hand)
    planned = (*map(LayMeld, plan.melds), *(LayOff(*each) for each in plan.layoffs))
    if action := next((each for each in planned if each in view.legal_actions), None):
        return action

    def relief(action: Action) -> float:
        cards = action.cards if isinstance(action, LayMeld) else (getattr(action, "card", card),)
        return sum(view.rules.card_value(c) if c in plan.deadwood else -1 for c in cards)

    return best_of(view.legal_actions, relief, rng)


def _arranged(view: Seen, hand: CardSet) -> Arrangement:
    rules, table = view.rules, [laid.meld for laid in view.deal.melds]
    return best_arrangement(hand, rules=rules.meld_rules(), values=rules.card_value, onto=table)

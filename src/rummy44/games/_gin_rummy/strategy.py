"""Gin Rummy: knock as soon as you can, and until then keep the hand that promises most."""

from collections.abc import Sequence
from functools import partial
from random import Random

from rummy44 import Action, Card, CardSet, Message, View
from rummy44.actions import Discard, Draw, Pass, Take
from rummy44.bots.tactics import because, best_of, loneliest_discard, moves_by
from rummy44.engine import HAND
from rummy44.families import DISCARDS
from rummy44.games._gin_rummy.outlook import HAND_SIZE, PACK, Outlook, pairs_for
from rummy44.games._gin_rummy.rules import GinRummy, GinRummyDeal, GoBigGin, Knock
from rummy44.games._shared.table_checks import hand_size
from rummy44.melds import best_arrangement, least_deadwood

SPECULATION = 3  # The most deadwood that it may add, in taking a discard that makes a pair.

KNOCKS = Message("gin_rummy.why.knocks", "the sooner you knock, the more deadwood you catch")
PROMISING = Message("gin_rummy.why.promising", "it leaves the hand that is likeliest to knock soon")


def choose(view: View[GinRummyDeal, GinRummy], rng: Random) -> Action | None:
    legal, hand, taken = view.legal_actions, view.hand, view.deal.taken
    if GoBigGin() in legal:
        return GoBigGin()
    if knocks := [action for action in legal if isinstance(action, Knock)]:
        left = partial(least_deadwood, rules=view.rules.meld_rules_in(view.deal))
        return because(best_of(knocks, lambda knock: -left(hand - [knock.card]), rng), KNOCKS)
    is_standard = CardSet(view.rules.deck) == PACK and hand_size(view.rules) == HAND_SIZE
    if not is_standard or view.rules.ace != "low":
        return by_deadwood(view, rng)  # The networks know no other game.
    pile = [*view.zone(DISCARDS).cards]
    if taken:
        hand, pile = hand - [taken], [*pile, taken]
    theirs, limit = view.known(HAND[1 - view.player]), view.rules.knock_limit_in(view.deal)
    outlook = Outlook(hand, pile, theirs, thrown_by_rival(view, pile), view.turns, limit)
    if view.phase == "discard":
        worths = discards(outlook, view.hand, hand)
        return because(
            Discard(max(worths or hand, key=lambda card: worths.get(card, 0))), PROMISING
        )
    longer = hand | pile[-1:]
    may_knock = any(least_deadwood(longer - [card]) <= limit for card in hand)
    if may_knock or max(discards(outlook, longer, hand).values(), default=0) > outlook.worth(hand):
        return Take()
    return Draw() if Draw() in legal else Pass()


def thrown_by_rival(view: View[GinRummyDeal, GinRummy], pile: Sequence[Card]) -> Sequence[Card]:
    """In order. A view that has no moves takes them to be every other card of the pile."""
    moves = moves_by(view, 1 - view.player)
    return [move.card for move in moves if isinstance(move, Discard)] or pile[:0:-2][::-1]


def by_deadwood(view: View[GinRummyDeal, GinRummy], rng: Random) -> Action | None:
    """Take a discard only if it melds, and throw the loneliest card."""
    rules, legal = view.rules.meld_rules_in(view.deal), view.legal_actions
    if view.phase == "discard":
        deadwood = best_arrangement(view.hand, rules=rules).deadwood
        return loneliest_discard(view, rng, deadwood, rules=rules)
    longer = view.hand + view.zone(DISCARDS).cards[-1:]
    if least_deadwood(longer, rules=rules) < least_deadwood(view.hand, rules=rules):
        return Take()
    return Draw() if Draw() in legal else Pass()


def discards(outlook: Outlook, hand: CardSet, allowed: CardSet) -> dict[Card, float]:
    """The hand's worth without each card that it can spare. A take must pair or lower the hand."""
    is_paired = any(allowed & pair for card in hand - allowed for pair in pairs_for(card))
    most = least_deadwood(hand)
    if hand != allowed:
        most = min(most, least_deadwood(allowed) + (SPECULATION if is_paired else -1))
    spare = [card for card in allowed if least_deadwood(hand - [card]) <= most]
    return {card: outlook.worth(hand - [card], thrown=card) for card in spare}

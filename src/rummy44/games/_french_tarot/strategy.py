"""Tarot: bid by counting the hand, discard to be short, and look after the petit and the Excuse."""

from collections.abc import Sequence
from math import prod
from random import Random

from rummy44 import Action, Card, CardSet, Message, View
from rummy44.actions import Pass, Play
from rummy44.bots.tactics import HiddenHand, because, best_of
from rummy44.families import TRICK
from rummy44.games._french_tarot.facts import (
    BIDS,
    EXCUSE,
    GARDE,
    GARDE_CONTRE,
    GARDE_SANS,
    KINGS,
    OUDLERS,
    PETIT,
    PETITE,
    PLAIN,
    TRUMPS,
    TWENTY_ONE,
    BidContract,
    Bury,
    CallCard,
    FrenchTarotDeal,
    ShowTrump,
)
from rummy44.games._french_tarot.rules import FrenchTarot
from rummy44.games._french_tarot.scoring import halves
from rummy44.tricks import card_order

# The strength that each bid needs, at a table of four. A hand of three is a third larger.
NEEDS = {PETITE: 36, GARDE: 39, GARDE_SANS: 57, GARDE_CONTRE: 66}
SHORTENED = 0.3  # The chance that the écart has left the taker with none of a suit.
ORDER = card_order(FrenchTarot.ranking, PETIT.suit)
MORE = {3: 5, 5: -6}  # One of five has fewer cards, and a partner.

STRONG = Message("french_tarot.why.strong", "your oudlers, trumps and kings are worth that bid")
WEAK = Message("french_tarot.why.weak", "your oudlers, trumps and kings are too few for a bid")
CALLS = Message("french_tarot.why.calls", "that card would back up your best suit")
SHORTENS = Message("french_tarot.why.shortens", "it empties a short suit, which you can then trump")
EXCUSED = Message(
    "french_tarot.why.excused",
    "the Excuse saves a better card, and would be lost in the last trick",
)
GAINS = Message("french_tarot.why.gains", "your side should take this trick, with the points in it")
NO_CHELEM = Message("french_tarot.why.no_chelem", "you are unlikely to win every trick")
SHOWS = Message("french_tarot.why.shows", "a poignée adds to the score if your side wins the deal")
SAVES_PETIT = Message("french_tarot.why.saves_petit", "it is a good chance to bring the petit home")
DRAWS = Message("french_tarot.why.draws", "it draws trumps, so that your long suit can run")
FORCES = Message("french_tarot.why.forces", "it costs little, and makes the other side use trumps")
SPARES = Message("french_tarot.why.spares", "it gives away few points, and keeps your better cards")


def choose(view: View[FrenchTarotDeal], rng: Random) -> Action | None:
    legal = view.legal_actions
    if view.phase == "bid":
        bid = best_bid(view.hand, view.rules.players, legal)
        return because(bid, WEAK if bid == Pass() else STRONG)
    if calls := [action.card for action in legal if isinstance(action, CallCard)]:
        lacking = [card for card in calls if card not in view.hand] or calls
        called = best_of(lacking, lambda card: sum(map(halves, view.hand.of_suit(card.suit))), rng)
        return because(CallCard(called), CALLS)
    if view.phase == "chelem":
        return because(Pass(), NO_CHELEM)
    if discards := [action.card for action in legal if isinstance(action, Bury)]:
        spare = best_of(discards, lambda card: worth_burying(card, view.hand), rng)
        return because(Bury(spare), SHORTENS)
    plays = [action.card for action in legal if isinstance(action, Play)]
    shows = [action for action in legal if isinstance(action, ShowTrump)]
    # The bonus goes to the winners, so only the taker bets on it. The petit is shown last.
    if shows and (view.player == view.deal.taker or not plays):
        return because(next((show for show in shows if show.card != PETIT), shows[0]), SHOWS)
    card, why = _card_to_play(view, plays, rng)
    return because(Play(card), why)


def best_bid(hand: CardSet, players: int, legal: Sequence[Action]) -> Action:
    strength = _strength(hand) - MORE.get(players, 0)
    bids = [bid for bid in legal if isinstance(bid, BidContract) and NEEDS[BIDS[bid]] <= strength]
    return bids[-1] if bids else Pass()


def _strength(hand: CardSet) -> float:
    trumps = hand & TRUMPS
    oudlers = (
        9 * (TWENTY_ONE in hand) + 7 * (EXCUSE in hand) + min(len(trumps), 7) * (PETIT in hand)
    )
    courts = sum((halves(card) - 1) / 2 for card in hand & PLAIN) + len(hand & KINGS)
    return oudlers + courts + sum(2 + (card.rank > 15) * 1.5 for card in trumps)


def worth_burying(card: Card, hand: CardSet) -> float:
    """Empty the short suits, so as to trump them, and save their courts."""
    if card in TRUMPS:
        return -card.rank
    suit = hand.of_suit(card.suit)
    return halves(card) / 4 * (not suit & KINGS) - len(suit) - 1.5 * len(suit & KINGS)


def _card_to_play(
    view: View[FrenchTarotDeal], cards: list[Card], rng: Random
) -> tuple[Card, Message]:
    trick, hand, odds = view.zone(TRICK).cards, view.hand, _Odds(view)
    if EXCUSE in cards and len(hand) <= 2:
        return EXCUSE, EXCUSED  # It would be lost in the last trick.
    trumps, out = hand & TRUMPS, view.unseen & TRUMPS
    is_lead = not odds.played
    if not trick and view.player == view.deal.taker and trumps - [PETIT]:
        is_needed = odds.unruffed(CardSet()) < 1 and 2 * len(trumps) >= len(out)
        # One top trump stays back for as long as it may catch the petit.
        if is_needed and odds.ours(trumps[-2 if PETIT in out and trumps[1:] else -1]) == 1:
            return trumps[-1], DRAWS
    at_stake = sum(map(_prize, trick)) + 1.5 * len(odds.waiting)

    def worth(card: Card) -> float:
        if card == EXCUSE:
            return -1.5 if trick else -9
        now = odds.ours(card)
        if card == PETIT:
            # The more trumps guard it, the safer it is to wait. With none out, it waits to the end.
            waits = min(1, 0.6 + 0.08 * len(trumps)) if out else 3
            return now * (at_stake + _prize(card)) - waits * _prize(card) - 2 * is_lead
        if card in TRUMPS:
            height = 1 - sum(other.rank > card.rank for other in out) / (len(out) + 1)
            return now * at_stake - 2 - 4 * height**3 - card.rank / 20 - 2 * is_lead
        suit = view.unseen.of_suit(card.suit)
        is_top = all(other.rank < card.rank for other in suit)
        kept = (0.3 + 0.35 * is_top * odds.unruffed(suit)) * _prize(card) + card.rank / 100
        length = 0.4 * len(hand.of_suit(card.suit)) + odds.forces(suit) if is_lead else 0
        return now * (at_stake + _prize(card)) - kept + length

    card = best_of(cards, worth, rng)
    if card == EXCUSE:
        return card, EXCUSED
    if odds.ours(card) > 0.5:
        return card, SAVES_PETIT if card == PETIT else GAINS
    is_forcing = is_lead and card in PLAIN and odds.forces(view.unseen.of_suit(card.suit))
    return card, FORCES if is_forcing else SPARES


class _Odds:
    """Who is likely to take the trick, given that the Excuse leads no suit and all must trump."""

    def __init__(self, view: View[FrenchTarotDeal]) -> None:
        trick, seats = view.zone(TRICK).cards, view.rules.seats_from(view.player)
        before = zip(seats[len(seats) - len(trick) :], trick, strict=True)
        self.played = [(seat, card) for seat, card in before if card != EXCUSE]
        self.waiting = seats[1 : len(seats) - len(trick)]
        self._view, self._side, self._unseen = view, view.side_of(view.player), view.unseen
        self._hands = {seat: HiddenHand(view, seat) for seat in seats[1:]}
        self._rivals = [seat for seat in seats if seat not in self._side]

    def ours(self, card: Card) -> float:
        """The chance that the seat's side takes the trick if it plays this card."""
        played = [*self.played, (self._view.player, card)]
        seat, best = played[ORDER.winner([each for _, each in played])]
        led = self._unseen.of_suit(played[0][1].suit)
        above = CardSet([each for each in self._unseen.of_suit(best.suit) if each.rank > best.rank])
        if above and not self.played and len(self._side) == 1:
            return 0  # Whoever has a higher card is a rival, and has yet to play.
        chance = float(seat in self._side)
        for seat in self.waiting:
            beats = 1 - self._hands[seat].lacks(above)
            if played[0][1] not in TRUMPS:
                void = self._is_void(seat, led)
                beats = (
                    void * beats if best in TRUMPS else beats + (1 - beats) * self._ruffs(seat, led)
                )
            chance += 0.8 * beats * (1 - chance) if seat in self._side else -beats * chance
        return chance

    def unruffed(self, suit: CardSet) -> float:
        """The chance that no rival trumps a suit, of which these cards are out."""
        return prod(1 - self._ruffs(seat, suit) for seat in self._rivals)

    def forces(self, suit: CardSet) -> bool:
        return self.unruffed(suit) < 0.2

    def _ruffs(self, seat: int, suit: CardSet) -> float:
        return self._is_void(seat, suit) * (1 - self._hands[seat].lacks(self._unseen & TRUMPS))

    def _is_void(self, seat: int, suit: CardSet) -> float:
        deal, void = self._view.deal, self._hands[seat].lacks(suit)
        return void + (1 - void) * SHORTENED if seat == deal.taker and deal.chien else void


def _prize(card: Card) -> float:
    """The petit also moves the target. The other oudlers cannot be caught."""
    return 14 if card == PETIT else 0.5 if card in OUDLERS else halves(card) / 2

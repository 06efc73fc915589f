"""Pass and shed what is dangerous, duck as high as possible, and lead low."""

from collections.abc import Sequence
from random import Random
from typing import Any

from rummy44 import Action, Card, CardSet, State, Suit, View
from rummy44.actions import Play
from rummy44.bots.tactics import Prospects, QuickPolicy, best_of
from rummy44.families import TRICK, WON
from rummy44.games._hearts.rules import JACK, PACK, PENALTIES, QUEEN, HeartsDeal, PassCard
from rummy44.tricks import Ranking, card_order

ORDER = card_order(Ranking(), None)
HIGH_SPADES = CardSet([QUEEN, Card(13, Suit.SPADES), Card(1, Suit.SPADES)])
HEIGHT = {card: ORDER.strength(card) for card in PACK}
_SHED = {card: height + 2 * (card.suit is Suit.HEARTS) for card, height in HEIGHT.items()}
_LEAD = {card: -height for card, height in HEIGHT.items()}
_LOW_SPADES = PACK.of_suit(Suit.SPADES) - HIGH_SPADES
# What each card is worth playing, by whether the queen is still to fall.
TO_SHED = {
    False: _SHED,
    True: _SHED | dict.fromkeys(_LOW_SPADES, 0) | dict.fromkeys(HIGH_SPADES, 30) | {QUEEN: 40},
}
TO_LEAD = {
    False: _LEAD,
    True: _LEAD | dict.fromkeys(_LOW_SPADES, -4) | dict.fromkeys(HIGH_SPADES, -30),
}


def choose(view: View[HeartsDeal], rng: Random) -> Action | None:
    cards = [action.card for action in view.legal_actions if isinstance(action, Play | PassCard)]
    trick = tuple(view.zone(TRICK).cards)
    if view.phase == "pass":
        return PassCard(best_of(cards, lambda card: _danger(view, card), rng))
    if not trick:
        return Play(_lead(view, cards, rng))
    if cards[0].suit != trick[0].suit:
        return Play(best_of(cards, lambda card: _danger(view, card), rng))
    return Play(_follow(view, cards, trick))


def _is_prize(view: View[HeartsDeal], card: Card) -> bool:
    return card == JACK and bool(view.rules.options["jack_of_diamonds"])


def _queen_is_out(view: View[HeartsDeal]) -> bool:
    return QUEEN in view.hand or QUEEN in view.unseen


def _danger(view: View[HeartsDeal], card: Card) -> float:
    """How much a card is worth being rid of."""
    if _is_prize(view, card):
        return -20
    if card == QUEEN:
        return 40
    if card.suit == Suit.SPADES and _queen_is_out(view):
        return 30 if card in HIGH_SPADES else -10  # The low ones are what ducks her.
    length = len(view.hand.of_suit(card.suit))
    return ORDER.strength(card) + 2 * (card.suit == Suit.HEARTS) - 0.7 * length


def _lead(view: View[HeartsDeal], cards: list[Card], rng: Random) -> Card:
    prospects, is_exposed = Prospects(view, None), bool(view.hand & HIGH_SPADES)

    def safety(card: Card) -> float:
        wins = prospects.led(card)
        if _is_prize(view, card):
            return 1 if wins == 1 else -2
        if card.suit == Suit.SPADES and _queen_is_out(view):
            if card in HIGH_SPADES:
                return -3
            wins += 0.3 if is_exposed else -0.3  # Spades flush the queen out.
        return -wins - 0.02 * len(view.hand.of_suit(card.suit))

    return best_of(cards, safety, rng)


def _follow(view: View[HeartsDeal], cards: list[Card], trick: tuple[Card, ...]) -> Card:
    cards, is_last = sorted(cards, key=ORDER.strength), len(trick) == 3
    ducks = [card for card in cards if ORDER.winner((*trick, card)) < len(trick)]
    if QUEEN in ducks:
        return QUEEN
    takes_jack = is_last and JACK in cards and JACK not in ducks and QUEEN not in trick
    if takes_jack and _is_prize(view, JACK):
        return JACK
    cards = [card for card in cards if card != QUEEN and not _is_prize(view, card)] or cards
    ducks = [card for card in ducks if card in cards] or ducks
    has_prize = QUEEN not in trick and any(_is_prize(view, card) for card in trick)
    is_clean = (is_last or not view.deal.tricks) and not PENALTIES & trick
    if has_prize or is_clean:
        return cards[-1]
    return ducks[-1] if ducks else cards[-1 if is_last else 0]


def playout(view: View[HeartsDeal]) -> QuickPolicy:
    """The same aims, judged by rank alone."""

    def policy(state: State[HeartsDeal], legal: Sequence[Any], rng: Random) -> Action | None:
        if type(legal[0]) not in (Play, PassCard) or type(legal[-1]) is not type(legal[0]):
            return None
        plays: Sequence[Play] = legal
        trick, is_passing = state.pile(TRICK), state.phase == "pass"
        if trick and plays[0].card.suit is trick[0].suit:
            return _quick_follow(plays, trick, is_first=not state.deal.tricks)
        worth = (TO_SHED if trick or is_passing else TO_LEAD)[QUEEN not in state.cards(WON)]
        return max(plays, key=lambda play: worth[play.card] + 4 * rng.random())

    return policy


def _quick_follow(plays: Sequence[Play], trick: tuple[Card, ...], is_first: bool) -> Play:
    suit = trick[0].suit
    top = max([HEIGHT[card] for card in trick if card.suit is suit])
    if plays[0].card.rank == 1:
        plays = (*plays[1:], plays[0])
    if suit is Suit.SPADES:
        for play in plays:
            if play.card is QUEEN and top > HEIGHT[QUEEN]:
                return play
        plays = [play for play in plays if play.card is not QUEEN] or plays
    if (is_first or len(trick) == 3) and not PENALTIES & trick:
        return plays[-1]
    for play in reversed(plays):
        if HEIGHT[play.card] < top:
            return play
    return plays[-1 if len(trick) == 3 else 0]

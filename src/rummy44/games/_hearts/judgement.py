"""What each card is worth playing, by what the network makes of the table.

Every playout asks at every card, so sets of cards and of seats are kept as the bits of a number.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import reduce
from itertools import starmap
from operator import or_
from typing import TypeAlias

from rummy44 import Card, CardSet, Suit
from rummy44.families import Trick
from rummy44.games._hearts import inputs
from rummy44.games._hearts.inputs import DUCK, LEAD, PASS, PLAIN, THROW, WIN, WIN_SO_FAR
from rummy44.games._hearts.network import Network, worth
from rummy44.games._hearts.rules import ANY_CARD, HEARTS, QUEEN, Hearts, penalty_cards
from rummy44.tricks import Ranking, card_order

ORDER = card_order(Ranking(), None)
HEIGHT = {card: ORDER.strength(card) for card in ANY_CARD}
BELOW = {
    card: CardSet([each for each in ANY_CARD.of_suit(card.suit) if HEIGHT[each] < HEIGHT[card]])
    for card in ANY_CARD
}
ABOVE = {card: ANY_CARD.of_suit(card.suit) - BELOW[card] - [card] for card in ANY_CARD}
HIGH_SPADES, LOW_SPADES = ABOVE[QUEEN] | [QUEEN], BELOW[QUEEN]
A_THREAT = 5  # So many penalty cards in one seat look like a moon.

_SUITS, _A_SUIT = [Suit.CLUBS, Suit.DIAMONDS, Suit.HEARTS, Suit.SPADES], 0x1FFF
# For each card, the place of its suit and its bit there. Jokers come after the suits.
_PLACE = {
    card: (_SUITS.index(card.suit) if card.suit in _SUITS else 4, 1 << len(BELOW[card]))
    for card in ANY_CARD
}
_BIT = {card: bit << 16 * suit for card, (suit, bit) in _PLACE.items()}


def bits(cards: Iterable[Card]) -> int:
    return reduce(or_, map(_BIT.__getitem__, cards), 0)


_QUEEN, _HEARTS = bits([QUEEN]), bits(HEARTS)

Past: TypeAlias = tuple[int, int, int, Mapping[int, int]]
"""What the finished tricks tell: the cards that are left, the seats that have penalty cards, how
many they have, and the seats that have shown out of each suit."""


class Judge:
    """It goes only by what the seat can see, and serves every seat of every playout."""

    def __init__(self, rules: Hearts) -> None:
        self._penalties = bits(penalty_cards(rules))
        self._players = players = rules.players
        self._later = [
            [sum(1 << each for each in seats[1 : players - played]) for played in range(players)]
            for seats in map(rules.seats_from, range(players))
        ]
        self._tricks: tuple[Trick, ...] = ()
        self._pasts: list[Past] = [(bits(rules.deck), 0, 0, dict.fromkeys(range(5), 0))]

    def worths(
        self,
        network: Network,
        cards: Iterable[Card],
        held: CardSet,
        seat: int,
        trick: tuple[Card, ...] | None,
        tricks: tuple[Trick, ...],
    ) -> list[int]:
        """There is no trick while cards are being passed."""
        (live, takers, taken, voids), hand, me = self._past(tricks), bits(held), 1 << seat
        unseen, way, led, top, leader, stake, later = live & ~hand, PASS, None, 0, 0, 0, 0
        her = _QUEEN & self._penalties
        if trick:
            played, place, later = bits(trick), ORDER.winner(trick), self._later[seat][len(trick)]
            unseen, way, (led, top) = unseen & ~played, THROW, _PLACE[trick[place]]
            leader = 1 << (seat - len(trick) + place) % self._players
            stake = 4 if played & her else min((played & _HEARTS).bit_count(), 3)
        elif trick is not None:
            way, later = LEAD, self._later[seat][0]
        spades = inputs.QUEEN_HELD if hand & her else inputs.QUEEN_AT_LARGE * (unseen & her > 0)
        suits = [
            (PLAIN, hand & _A_SUIT, unseen & _A_SUIT),
            (PLAIN, hand >> 16 & _A_SUIT, unseen >> 16 & _A_SUIT),
            (inputs.HEARTS, hand >> 32 & _A_SUIT, unseen >> 32 & _A_SUIT),
            (spades, hand >> 48 & _A_SUIT, unseen >> 48 & _A_SUIT),
        ]
        shared = network.of_table(hand.bit_count(), later.bit_count(), stake)
        shared += network.of_moon(takers, taken, me, leader, later)
        shared = sum(starmap(network.of_suit, suits), shared)
        suits.append((PLAIN, hand >> 64, unseen >> 64))  # Jokers.
        worths = []
        for card in cards:
            suit, bit = _PLACE[card]
            how = way if suit != led else DUCK if bit <= top else WIN_SO_FAR if later else WIN
            own = network.of_card(how, bit, *suits[suit]) + network.of_voids(voids[suit], me, later)
            worths.append(worth(shared + own))
        return worths

    def may_shoot(
        self, seat: int, turns_ago: int, trick: tuple[Card, ...], tricks: tuple[Trick, ...]
    ) -> bool:
        """Whether it has every penalty card so far, and they are many or include the queen."""
        live, takers, _, _ = self._past(tricks)
        if takers & ~(1 << seat):
            return False
        is_winning = turns_ago <= len(trick) and not is_beaten(turns_ago, trick)
        taken = self._penalties & (~live | bits(trick if is_winning else ()))
        return taken & _QUEEN > 0 or taken.bit_count() >= A_THREAT

    def _past(self, tricks: tuple[Trick, ...]) -> Past:
        """It reads only those that are new since the last time."""
        if tricks is self._tricks:
            return self._pasts[-1]
        pasts, known, same = self._pasts, self._tricks, min(len(self._tricks), len(tricks))
        while same and known[same - 1] is not tricks[same - 1]:
            same -= 1
        self._tricks, pasts[same + 1 :] = tricks, ()
        live, takers, taken, voids = pasts[-1]
        for trick in tricks[same:]:
            played, (led, _) = bits(trick.cards), _PLACE[trick.cards[0]]
            for place, card in enumerate(trick.cards):
                if card.suit is not trick.cards[0].suit:
                    voids = {**voids, led: voids[led] | 1 << trick.seats[place]}
            if some := (played & self._penalties).bit_count():
                takers, taken = takers | 1 << trick.winner, taken + some
            live &= ~played
            pasts.append((live, takers, taken, voids))
        return pasts[-1]


def worth_a_thought(cards: Sequence[Card], trick: tuple[Card, ...] | None) -> Sequence[Card]:
    """Of the cards that would duck a trick, only the queen or else the highest."""
    if not trick or cards[0].suit is not trick[0].suit:
        return cards
    top, duck, winners = HEIGHT[trick[ORDER.winner(trick)]], None, []
    for card in cards:
        if HEIGHT[card] > top:
            winners.append(card)
        elif duck is not QUEEN:  # They come in order, but for the ace.
            duck = card
    return winners if duck is None else [duck, *winners]


def wins(card: Card, trick: tuple[Card, ...]) -> bool:
    return ORDER.winner((*trick, card)) == len(trick)


def highest(cards: Iterable[Card]) -> Card | None:
    return max(cards, key=HEIGHT.__getitem__, default=None)


def top_heart(cards: Iterable[Card]) -> Card | None:
    return highest(card for card in cards if card.suit is Suit.HEARTS)


def surest_winner(cards: Iterable[Card], trick: tuple[Card, ...]) -> Card | None:
    """It is never the queen, who is too high a price for a trick."""
    return highest(card for card in cards if card != QUEEN and wins(card, trick))


def moon_stopper(cards: Iterable[Card], trick: tuple[Card, ...]) -> Card | None:
    """A card to take a trick that has a heart in it, and not the queen."""
    return surest_winner(cards, trick) if QUEEN not in trick and HEARTS & trick else None


def is_beaten(turns_ago: int, trick: tuple[Card, ...]) -> bool:
    """Whether the seat that is so far back has played to the trick, and is losing it."""
    return 0 <= len(trick) - turns_ago != ORDER.winner(trick)

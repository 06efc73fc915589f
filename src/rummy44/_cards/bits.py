"""A handful of cards as one integer.

Bit `card._index` is the first copy of a card. Each further copy lies one layer higher, and a
layer only has cards that the layer below has too. So `&` and `|` give the least and the most
copies, and a single pack never leaves the first layer.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from operator import attrgetter
from typing import TypeVar

from rummy44._cards.card import (
    CARD_AT,
    EVERY_CARD,
    INDEX_COUNT,
    SUIT_WIDTH,
    Card,
    Suit,
    in_pack_order,
)

T = TypeVar("T")

LAYER = INDEX_COUNT
FIRST_LAYER = (1 << LAYER) - 1
STANDARD_PACK = (1 << 4 * SUIT_WIDTH) - 1

SUIT_BITS = {suit: sum(c._bit for c in EVERY_CARD if c.suit is suit) for suit in Suit}
RANK_BITS = {rank: sum(c._bit for c in EVERY_CARD if c.rank == rank) for rank in range(14)}
NO_JOKER = FIRST_LAYER ^ SUIT_BITS[Suit.JOKER]
EVERY_SUIT = sum(1 << shift for shift in range(0, LAYER, SUIT_WIDTH))


def add(bits: int, cards: Iterable[Card]) -> int:
    for card in cards:
        bit = card._bit
        while bits & bit:
            bit <<= LAYER
        bits |= bit
    return bits


_bit_of = attrgetter("_bit")


def bits_in(cards: Sequence[Card]) -> int:
    bits: int = sum(map(_bit_of, cards))
    # Adding a card to a copy of itself carries, which leaves too few bits.
    return bits if bits.bit_count() == len(cards) else add(0, cards)


def remove(bits: int, cards: Iterable[Card]) -> int:
    """One copy less of each card that is there."""
    for card in cards:
        bit = card._bit
        if bits & bit:
            while bits & bit << LAYER:
                bit <<= LAYER
            bits ^= bit
    return bits


def every_copy(bits: int, kinds: int) -> int:
    """All the copies in `bits` of the cards in `kinds`."""
    if bits <= FIRST_LAYER:
        return bits & kinds
    kinds &= FIRST_LAYER
    return sum(bits & kinds << shift for shift in range(0, bits.bit_length(), LAYER))


def in_runs(bits: int, length: int) -> int:
    starts = kinds = bits & NO_JOKER
    for step in range(1, length):
        starts &= kinds >> step
    covered = starts
    for step in range(1, length if starts else 0):
        covered |= starts << step
    return every_copy(bits, covered)


def in_sets(bits: int, size: int) -> int:
    # `held[n]` has the ranks that are held more than n times.
    held, rest = [0] * size, bits
    while rest:
        suit, rest = rest & 0x3FFF, rest >> SUIT_WIDTH
        for times in range(size if suit else 0):
            held[times], suit = held[times] | suit, held[times] & suit
    return every_copy(bits, held[-1] * EVERY_SUIT)


def ranks_in(bits: int) -> tuple[int, ...]:
    ranks = 0
    while bits:
        ranks, bits = ranks | bits, bits >> SUIT_WIDTH
    return _ranks(ranks & 0xFFFF)


@lru_cache(maxsize=4096)
def _ranks(holding: int) -> tuple[int, ...]:
    joker = (0,) if holding >> SUIT_WIDTH - 1 else ()
    return joker + tuple(rank for rank in range(1, 14) if holding >> rank & 1)


def per_card(make: Callable[[Card], T]) -> Callable[[int], tuple[T, ...]]:
    """A function that lists one prebuilt value for each different card, a suit at a time.

    It keeps an entry for each holding in one suit that it meets, so fewer than 50,000.
    """
    suits: list[dict[int, tuple[T, ...]]] = [{0: ()} for _ in range(LAYER // SUIT_WIDTH)]
    clubs, diamonds, hearts, spades, a, b, c, d = suits

    def of_suit(suit: int, holding: int) -> tuple[T, ...]:
        if (values := suits[suit].get(holding)) is not None:
            return values
        top = holding.bit_length() - 1
        if holding == 1 << top:
            values = (make(CARD_AT[suit * SUIT_WIDTH + top]),)
        else:
            values = of_suit(suit, holding ^ 1 << top) + of_suit(suit, 1 << top)
        return suits[suit].setdefault(holding, values)

    def listed(bits: int) -> tuple[T, ...]:
        try:  # Holdings met before, from one pack. Anything else misses.
            if bits & STANDARD_PACK:
                low = clubs[bits & 0xFFFF] + diamonds[bits >> 16 & 0xFFFF]
                return low + hearts[bits >> 32 & 0xFFFF] + spades[bits >> 48]
            high = bits >> 64
            return (
                a[high & 0xFFFF] + b[high >> 16 & 0xFFFF] + c[high >> 32 & 0xFFFF] + d[high >> 48]
            )
        except KeyError:
            values: tuple[T, ...] = ()
            for suit in range(len(suits)):
                if holding := bits >> suit * SUIT_WIDTH & 0xFFFF:
                    values += of_suit(suit, holding)
            return values

    return listed


different_cards: Callable[[int], tuple[Card, ...]] = per_card(lambda card: card)


def cards_in(bits: int) -> tuple[Card, ...]:
    """Every copy, in pack order."""
    cards = different_cards(bits)
    if bits <= FIRST_LAYER:
        return cards
    while bits := bits >> LAYER:
        cards += different_cards(bits)
    return in_pack_order(cards)

"""A handful of cards as one integer.

Bit `card._index` is the first copy of a card. Each further copy lies one layer higher, and a
layer only has cards that the layer below has too. So `&` and `|` give the least and the most
copies, and a single pack never leaves the first layer.
"""

from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

from rummy44._cards.card import CARD_AT, EVERY_CARD, INDEX_COUNT, SUIT_WIDTH, Card, Suit, in_pack_order

T = TypeVar("T")

LAYER = INDEX_COUNT
FIRST_LAYER = (1 << LAYER) - 1

SUIT_BITS = {suit: sum(c._bit for c in EVERY_CARD if c.suit is suit) for suit in Suit}
RANK_BITS = {rank: sum(c._bit for c in EVERY_CARD if c.rank == rank) for rank in range(14)}


def add(bits: int, cards: Iterable[Card]) -> int:
    for card in cards:
        bit = card._bit
        while bits & bit:
            bit <<= LAYER
        bits |= bit
    return bits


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


class PerCard(dict[int, tuple[T, ...]], Generic[T]):
    """Lists one prebuilt value for each different card, a suit at a time.

    It keeps an entry for each holding in one suit that it meets, so fewer than 50,000.
    """

    def __init__(self, make: Callable[[Card], T]) -> None:
        self._make = make

    def __missing__(self, holding: int) -> tuple[T, ...]:
        top = holding.bit_length() - 1
        if holding == 1 << top:
            values: tuple[T, ...] = (self._make(CARD_AT[top]),)
        else:
            values = self[holding ^ 1 << top] + self[1 << top]
        return self.setdefault(holding, values)

    def listed(self, bits: int) -> tuple[T, ...]:
        if bits > FIRST_LAYER:
            bits &= FIRST_LAYER
        values: tuple[T, ...] = ()
        while bits:
            holding = bits & _TOP_SUIT[bits.bit_length()]
            values = self[holding] + values
            bits ^= holding
        return values


_TOP_SUIT = (0, *(0xFFFF << index // SUIT_WIDTH * SUIT_WIDTH for index in range(LAYER)))

different_cards = PerCard[Card](lambda card: card).listed


def cards_in(bits: int) -> tuple[Card, ...]:
    """Every copy, in pack order."""
    cards = different_cards(bits)
    if bits <= FIRST_LAYER:
        return cards
    while bits := bits >> LAYER:
        cards += different_cards(bits)
    return in_pack_order(cards)

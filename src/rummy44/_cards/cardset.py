"""Cards in no particular order, such as a hand."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import final, overload

from rummy44._base.accelerator import accelerated
from rummy44._base.errors import whole_number
from rummy44._base.immutable import Immutable, slot_setter
from rummy44._base.pictured import Pictured
from rummy44._cards import bits
from rummy44._cards.card import Card, Suit, checked_cards, own_pack_of
from rummy44._cards.notation import read_suit


@accelerated
@final
class CardSet(Immutable, Pictured, Sequence[Card]):
    """An immutable handful of cards, listed in pack order. It may hold a card more than once.

    ``+`` and ``-`` add and remove copies. ``&`` keeps the copies that both sides have, ``|``
    those that either has, and ``<=`` asks whether the right side has them all.

    >>> hand = CardSet(Deck.rummy44().parse_cards("9A 3B 4A"))
    >>> hand.of_suit(Suit.A)
    <CardSet 4A 9A>
    """

    __slots__ = ("_bits",)

    _bits: int

    def __new__(cls, cards: Iterable[Card] = ()) -> CardSet:
        if type(cards) is CardSet:
            return cards
        if type(known := getattr(cards, "_bits", None)) is int and not known & bits.OWN:
            return from_bits(known)  # A deck.
        listed = checked_cards(cards)
        return _of_any_pack(bits.bits_in(listed), listed)

    @property
    def suits(self) -> tuple[Suit, ...]:
        """The suits that are held, in pack order."""
        held = self._bits
        return tuple(
            [suit for suit, kinds in bits.SUIT_BITS.items() if held & kinds] if held else ()
        )

    @property
    def ranks(self) -> tuple[int, ...]:
        """The ranks that are held, from the lowest."""
        return bits.ranks_in(self._bits)

    def of_suit(self, *suits: Suit | str) -> CardSet:
        """The cards of any of these suits."""
        kinds = 0
        for suit in suits:
            # Reading is slow, and needless for a suit of the same pack as these cards.
            if type(suit) is not Suit or (self._bits and not self._bits & _PACK_BITS(suit, 0)):
                suit = read_suit(suit, self)
            kinds |= bits.SUIT_BITS.get(suit, 0)
        return from_bits(bits.every_copy(self._bits, kinds))

    def of_rank(self, *ranks: int) -> CardSet:
        """The cards of any of these ranks."""
        kinds = 0
        for rank in ranks:
            number = rank if type(rank) is int else whole_number("a rank", rank, 0, 13)
            kinds |= bits.RANK_BITS.get(number, 0)
        return from_bits(bits.every_copy(self._bits, kinds))

    def in_runs(self, length: int) -> CardSet:
        """The cards that lie in a suit's unbroken stretch of at least this length, aces low."""
        return from_bits(bits.in_runs(self._bits, whole_number("length", length, 1, 13)))

    def in_sets(self, size: int) -> CardSet:
        """The cards of each rank that is held at least this many times. Jokers have no rank."""
        return from_bits(bits.in_sets(self._bits, whole_number("size", size, 1, 1000)))

    def distinct(self) -> CardSet:
        """One copy of each card."""
        return from_bits(self._bits & bits.FIRST_LAYER)

    def __add__(self, other: Iterable[Card]) -> CardSet:
        added = checked_cards(other)
        return _of_any_pack(bits.add(self._bits, added), added)

    def __sub__(self, other: Iterable[Card]) -> CardSet:
        if self._bits <= bits.FIRST_LAYER:
            if type(other) is list and len(other) == 1 and type(card := other[0]) is Card:
                return from_bits(self._bits & ~card._bit)  # As in `hand - [card]`, the usual case.
            return from_bits(self._bits & ~bits_of(other))
        return from_bits(bits.remove(self._bits, checked_cards(other)))

    def __and__(self, other: Iterable[Card]) -> CardSet:
        both = self._bits & (other._bits if type(other) is CardSet else bits_of(other))
        if not both:
            return _EMPTY
        cards = _new(CardSet)  # `from_bits`, without the call.
        set_bits(cards, both)
        return cards

    def __or__(self, other: Iterable[Card]) -> CardSet:
        theirs = other if type(other) is CardSet else CardSet(other)
        return from_bits(self._bits | theirs._bits) if type(theirs) is CardSet else theirs | self

    def __le__(self, other: Iterable[Card]) -> bool:
        return not self._bits & ~bits_of(other)

    def __ge__(self, other: Iterable[Card]) -> bool:
        return not bits_of(other) & ~self._bits

    def __lt__(self, other: Iterable[Card]) -> bool:
        return self._bits != (theirs := bits_of(other)) and not self._bits & ~theirs

    def __gt__(self, other: Iterable[Card]) -> bool:
        return CardSet(other) < self

    def __contains__(self, card: object) -> bool:
        return type(card) is Card and self._bits & card._bit != 0

    def __iter__(self) -> Iterator[Card]:
        return iter(bits.cards_in(self._bits))

    @overload
    def __getitem__(self, index: int) -> Card: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Card, ...]: ...
    def __getitem__(self, index: int | slice) -> Card | tuple[Card, ...]:
        return bits.cards_in(self._bits)[index]

    def __len__(self) -> int:
        return self._bits.bit_count()

    def __bool__(self) -> bool:
        return self._bits != 0

    def __eq__(self, other: object) -> bool:
        return self._bits == other._bits if type(other) is CardSet else NotImplemented

    def __hash__(self) -> int:
        return hash(self._bits)

    def __reduce__(self) -> tuple[type[CardSet], tuple[tuple[Card, ...]]]:
        return CardSet, (tuple(self),)

    def __str__(self) -> str:
        return " ".join(map(str, self))

    def __repr__(self) -> str:
        return f"<CardSet {str(self) or 'empty'}>"


_PACK_BITS = bits.PACK_BITS.get
_new = object.__new__
set_bits = slot_setter(CardSet, "_bits")


def from_bits(value: int) -> CardSet:
    cards = _new(CardSet)
    set_bits(cards, value)
    return cards


_EMPTY = from_bits(0)


def _of_any_pack(value: int, cards: Sequence[Card]) -> CardSet:
    pack = own_pack_of(cards) if value & bits.OWN else None
    return from_bits(value) if pack is None else pack._numbering.from_bits(value)


def bits_of(cards: Iterable[Card]) -> int:
    known: int | None = getattr(cards, "_bits", None)  # A deck knows its bits too.
    return bits.bits_in(checked_cards(cards)) if known is None else known

"""What melds need to know about a pack.

A run goes by a card's place in its suit, from 1. In the built-in packs that is its rank.
"""

from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from rummy44._cards import Card
from rummy44._cards.bits import SUIT_BITS
from rummy44._cards.card import CARD_AT, EVERY_CARD, RUMMY44_SUITS, STANDARD_SUITS, SUIT_WIDTH

SUIT_COUNT = 4
PACK_WIDTH = SUIT_COUNT * SUIT_WIDTH
# Multiplying one suit's ranks by this gives the cards of those ranks in all four suits.
EVERY_SUIT = 0x0001_0001_0001_0001
STANDARD_BITS = sum(SUIT_BITS[suit] for suit in STANDARD_SUITS)
LONGEST_SUIT = 13


class Neighbours(NamedTuple):
    """The cards that a card can be melded with, itself included."""

    line: tuple[Card, ...]
    """Its suit, from the lowest."""
    place: int
    mates: tuple[Card, ...]
    """Its rank, in each suit that has it."""
    pack: tuple[Card, ...]
    """Every card that has a rank."""


def around(card: Card) -> Neighbours:
    """The neighbours of a card that has a rank."""
    return _BUILT_IN[card._index] if card._pack is None else _kept_neighbours(card)


def _neighbours(card: Card) -> Neighbours:
    if card._pack is None:
        suits = STANDARD_SUITS if card.suit in STANDARD_SUITS else RUMMY44_SUITS
        pack = tuple(each for each in EVERY_CARD if each.suit in suits)
    else:
        pack = tuple(filter(has_rank, card._pack))
    line = tuple(each for each in pack if each.suit is card.suit)
    mates = tuple(each for each in pack if each.rank == card.rank)
    return Neighbours(line, line.index(card) + 1, mates, pack)


class _BuiltIn(dict[int, Neighbours]):
    def __missing__(self, index: int) -> Neighbours:
        return self.setdefault(index, _neighbours(CARD_AT[index]))


_BUILT_IN = _BuiltIn()
_kept_neighbours = lru_cache(maxsize=2048)(_neighbours)
has_rank: Callable[[Card], object] = attrgetter("numeral")


def is_built_in(card: Card) -> bool:
    return card._pack is None


def packs_among(cards: Iterable[Card]) -> int:
    """How many packs the cards come from. A joker belongs to any."""
    return len({around(card).pack[0]._key for card in filter(has_rank, cards)})


def by_pack(cards: tuple[Card, ...]) -> list[list[Card]]:
    """Those that have a rank, a pack at a time. They must come in pack order."""
    ranked = [*filter(has_rank, cards)]
    if ranked and around(ranked[0]).pack[0] is around(ranked[-1]).pack[0]:
        return [ranked]
    return [[*each] for _, each in groupby(ranked, lambda card: around(card).pack[0])]


def wrapped(place: int, top: int) -> int:
    """The place that one reaches by counting past either end of the suit."""
    return (place - 1) % top + 1


def card_at(place: int, line: tuple[Card, ...]) -> Card:
    """The card that one reaches by counting past either end of the suit."""
    return line[(place - 1) % len(line)]


def ranks_held_thrice(bits: int) -> int:
    """A bit for each rank that is in three or four suits, among the lowest four suits."""
    a, b, c, d = bits, bits >> 16, bits >> 32, bits >> 48
    return (a & b & (c | d) | c & d & (a | b)) & 0xFFFF


def in_runs(bits: int) -> int:
    """The cards that lie in a stretch of three or more, the ace being low."""
    return (starts := bits & bits >> 1 & bits >> 2) and starts | starts << 1 | starts << 2

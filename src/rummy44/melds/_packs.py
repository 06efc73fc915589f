"""What melds need to know about the two packs."""

from typing import NamedTuple

from rummy44._cards import JOKER, Card, Suit
from rummy44._cards.bits import SUIT_BITS, every_copy
from rummy44._cards.card import RUMMY44_SUITS, STANDARD_SUITS, SUIT_WIDTH

SUIT_COUNT = 4
PACK_WIDTH = SUIT_COUNT * SUIT_WIDTH
# Multiplying one suit's ranks by this gives the cards of those ranks in all four suits.
EVERY_SUIT = 0x0001_0001_0001_0001


class Pack(NamedTuple):
    suits: tuple[Suit, ...]
    top: int
    """The highest rank, and so the length of the longest run."""
    bits: int


STANDARD = Pack(STANDARD_SUITS, 13, sum(SUIT_BITS[suit] for suit in STANDARD_SUITS))
RUMMY44 = Pack(RUMMY44_SUITS, 11, sum(SUIT_BITS[suit] for suit in RUMMY44_SUITS))
PACK_OF = {suit: pack for pack in (STANDARD, RUMMY44) for suit in pack.suits}


def packs_in(bits: int) -> list[Pack]:
    """The packs that these cards come from. A joker belongs to either."""
    return [pack for pack in (STANDARD, RUMMY44) if bits & pack.bits]


def within(pack: Pack, bits: int) -> int:
    """The pack's own cards, and the jokers."""
    return every_copy(bits, pack.bits | JOKER._bit)


def wrapped(rank: int, top: int) -> int:
    """The rank that one reaches by counting past either end of the suit."""
    return (rank - 1) % top + 1


def card_at(rank: int, suit: Suit) -> Card:
    """The card that one reaches by counting past either end of the suit."""
    return Card(wrapped(rank, PACK_OF[suit].top), suit)


def ranks_held_thrice(bits: int) -> int:
    """A bit for each rank that is in three or four suits, among the lowest four suits."""
    a, b, c, d = bits, bits >> 16, bits >> 32, bits >> 48
    return (a & b & (c | d) | c & d & (a | b)) & 0xFFFF


def in_runs(bits: int) -> int:
    """The cards that lie in a stretch of three or more, the ace being low."""
    return (starts := bits & bits >> 1 & bits >> 2) | starts << 1 | starts << 2

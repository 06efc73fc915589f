"""Deadwood, on bits."""

from itertools import combinations

import numpy as np
from numba import njit

CARDS = np.array([16 * suit + rank for suit in range(4) for rank in range(13)])
VALUE = np.minimum(np.arange(64) % 16 + 1, 10)
BONUS = 25  # For gin, and for an undercut.
SUIT, RANK = 0x1FFF, 0x0001_0001_0001_0001


def _pairs(card):
    """Each two cards that make a meld with this one, padded with -1."""
    rank = card % 16
    pairs = [*combinations([each for each in range(rank, 64, 16) if each != card], 2)]
    steps = [(a, b) for a, b in ((-2, -1), (-1, 1), (1, 2)) if rank + a >= 0 and rank + b < 13]
    return [*pairs, *((card + a, card + b) for a, b in steps), *[(-1, -1)] * 3][:6]


def _in_one_suit(held):
    starts = held & held >> 1 & held >> 2
    loose = held & ~(starts | starts << 1 | starts << 2)
    return sum(VALUE[rank] for rank in range(13) if loose >> rank & 1)


PAIRS = np.array([_pairs(card) for card in range(64)])
KEPT = np.array([_in_one_suit(held) for held in range(SUIT + 1)], np.int8)
THROWING = np.array(
    [
        min([KEPT[held ^ 1 << rank] - KEPT[held] for rank in range(13) if held >> rank & 1] or [99])
        for held in range(SUIT + 1)
    ],
    np.int8,
)


@njit(inline="always")
def has(cards, card):
    return cards >> card & 1


@njit
def size(cards):
    count = 0
    while cards:
        cards &= cards - 1
        count += 1
    return count


@njit
def _in_runs(cards, discard):
    a, b, c, d = cards & SUIT, cards >> 16 & SUIT, cards >> 32 & SUIT, cards >> 48
    total = np.int64(KEPT[a]) + KEPT[b] + KEPT[c] + KEPT[d]
    return total + min(THROWING[a], THROWING[b], THROWING[c], THROWING[d]) if discard else total


@njit("UniTuple(int64, 2)(int64, int64, boolean, int64)")
def _arranged(cards, ranks, discard, runs):
    if not ranks:
        return _in_runs(cards | runs, discard), 0
    rank = ranks & -ranks
    least, in_sets = _arranged(cards, ranks ^ rank, discard, runs)
    held = cards & rank * RANK
    for suit in range(5 if held == rank * RANK else 1):
        meld = held & ~(rank << 16 * (suit - 1)) if suit else held
        points, others = _arranged(cards ^ meld, ranks ^ rank, discard, runs)
        if points < least:
            least, in_sets = points, others | meld
    return least, in_sets


@njit
def arranged(cards, discard, runs):
    """The least deadwood, with lay-offs on these runs, and the cards that go into sets for it."""
    a, b, c, d = cards & SUIT, cards >> 16 & SUIT, cards >> 32 & SUIT, cards >> 48
    ranks = a & b & (c | d) | c & d & (a | b)
    return _arranged(cards, ranks, discard, runs) if ranks else (_in_runs(cards | runs, discard), 0)


@njit
def deadwood(cards, discard):
    return arranged(cards, discard, 0)[0]


@njit
def points_for_knock(knocker, defender):
    """What the knocker scores, which is negative if they are undercut."""
    points, in_sets = arranged(knocker, False, 0)
    if not points:
        return BONUS + deadwood(defender, False)
    rest = knocker ^ in_sets
    starts = rest & rest >> 1 & rest >> 2
    runs = starts | starts << 1 | starts << 2
    ranks = (in_sets | in_sets >> 16 | in_sets >> 32 | in_sets >> 48) & SUIT
    fourths = laid = defender & ranks * RANK
    against = arranged(defender, False, runs)[0]
    while laid:
        against, laid = min(against, arranged(defender ^ laid, False, runs)[0]), laid - 1 & fourths
    return against - points - BONUS * (against <= points)

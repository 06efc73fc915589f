"""What the networks are told: the twin of `games/_gin_rummy/outlook.py`, which explains it."""

import numpy as np
from numba import njit

from tools.fit_gin.hands import CARDS, PAIRS, RANK, VALUE, deadwood, has, size

# The number of levels in each group of inputs.
MOMENT = [16, 4, 6, 14, 14]
CARD = [*MOMENT, 14, 14, 14, 14, 13, 2, 5, 5, 5, 5, 4, 4, 4, 3, 3, 3, 3, 3, 3]
HAND = [*MOMENT, 2, 11, 16, 11, 6, 10, 10, 6, 6, 6, 10, 10, 10, 10, 4]
AT_CARD, AT_HAND = (np.cumsum([0, *groups]) for groups in (CARD, HAND))
HELD, WANTED, OFFERED = range(3)
NO_CARD = -1
SHORT_BY = np.searchsorted([0, 2, 4, 7, 10, 14, 19, 26, 35], np.arange(120))
MELDING = np.searchsorted([0, 5, 10, 18, 26], np.arange(120))


@njit(inline="always")
def put(row, at, group, level, weight):
    row[min(at[group] + level, at[group + 1] - 1)] += weight


@njit(inline="always")
def recent(pile, back):
    return pile[-back] % 16 + 1 if len(pile) >= back else 0


@njit
def describe_moment(row, at, pile, known, turns):
    lowest = 13
    for card in pile:
        lowest = min(lowest, card % 16 + 1)
    row[:] = 0
    for group, level in enumerate(
        (len(pile), size(known), max(0, turns + 1 - len(pile)), lowest, recent(pile, 1))
    ):
        put(row, at, group, level, 1)
    return lowest


@njit
def describe_card(row, card, hand, pile, gone, known, turns):
    lowest, rank = describe_moment(row, AT_CARD, pile, known, turns), card % 16 + 1
    for back in range(2, 6):
        put(row, AT_CARD, 3 + back, recent(pile, back), 1)
    put(row, AT_CARD, 9, rank - 1, 1)
    put(row, AT_CARD, 10, has(hand, card), 1)
    for group, step in enumerate((-2, -1, 1, 2)):
        near, place = card + step, 0
        if 1 <= rank + step <= 13:
            place = 1 + has(hand, near) + 2 * has(gone, near) + 3 * has(known, near)
        put(row, AT_CARD, 11 + group, place, 1)
    for group, cards in enumerate((hand, gone, known)):
        put(row, AT_CARD, 15 + group, size(cards & RANK << rank - 1 & ~(1 << card)), 1)
    for back in range(6):
        other = recent(pile, back) if back else lowest
        put(row, AT_CARD, 18 + back, (rank >= other) + (rank > other), 1)


@njit(fastmath=True)
def describe_hand(row, hand, thrown, pile, known, turns, limit, hidden, odds, drawn):
    describe_moment(row, AT_HAND, pile, known, turns)
    points, count, spare = deadwood(hand, False), 0, 0
    gain = 0.0
    for card in CARDS:
        value = VALUE[card]
        if has(hand, card) and deadwood(hand ^ 1 << card, False) == points - value:
            spare |= 1 << card
            count += 1
        elif has(hidden, card):
            melding = points + value - deadwood(hand | 1 << card, False)
            left = deadwood(hand | 1 << card, True)
            short = SHORT_BY[max(0, left - limit)]
            gain += drawn[card] * (points - left)
            put(row, AT_HAND, 10, short, 3 * drawn[card])
            put(row, AT_HAND, 11, short, 6 * odds[card, OFFERED] * (melding > 0 or left <= limit))
            if melding:
                put(row, AT_HAND, 12, MELDING[melding], 6 * drawn[card])
                put(row, AT_HAND, 13, MELDING[melding], 6 * odds[card, OFFERED])
                put(row, AT_HAND, 14, MELDING[melding], odds[card, HELD] / 2)
    room, fitting = limit, 0
    for rank in range(13):
        for card in range(rank, 64, 16):
            if not has(spare, card):
                continue
            room -= VALUE[card]
            fitting += room >= 0
            outs, hopes = 0.0, 0.0
            for pair in range(6):
                one, other = PAIRS[card, pair, 0], PAIRS[card, pair, 1]
                if one >= 0:
                    first, second = (
                        drawn[one] + odds[one, OFFERED],
                        drawn[other] + odds[other, OFFERED],
                    )
                    outs += has(spare, one) * second + has(spare, other) * first
                    hopes += first * second
            for group, weight in enumerate((1.0, 1.0 * (outs > 0), 10 * outs, 100 * hopes)):
                put(row, AT_HAND, 15 + group, VALUE[card] - 1, weight)
    for group, level in enumerate(
        (1 * (thrown == NO_CARD), limit, (max(0, points - limit) + 2) // 3, count, fitting)
    ):
        put(row, AT_HAND, 5 + group, level, 1)
    danger = 0.0 if thrown == NO_CARD else odds[thrown, WANTED]
    for level, weight in enumerate((points / 30, gain / 5, 5 * danger, danger * VALUE[thrown] / 2)):
        put(row, AT_HAND, 19, level, weight)

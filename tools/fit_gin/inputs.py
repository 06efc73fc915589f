"""What the networks are told: the twin of `games/_gin_rummy/outlook.py`, which explains it."""

import numpy as np
from numba import njit

from tools.fit_gin.hands import CARDS, PAIRS, RANK, VALUE, deadwood, has, size

# The number of levels in each group of inputs.
MOMENT = [16, 4, 6, 9, 5, 14, 14, 14, 14]
CARD = [*MOMENT, 13, 2, 6, 6, 6, 6, 4, 4, 4, 4, 3, 3, 3, 3, 9, 7, 7, 7, 12]
HAND = [*MOMENT, 2, 11, 16, 11, 6, 10, 10, 6, 6, 6, 10, 10, 10, 10, 10, 10, 8]
AT_CARD, AT_HAND = (np.cumsum([0, *groups]) for groups in (CARD, HAND))
OWN = len(MOMENT)  # The first group that the two networks do not share.
HELD, WANTED, OFFERED, FATAL = range(4)
NO_CARD = -1
SHORT_BY = np.searchsorted([0, 2, 4, 7, 10, 14, 19, 26, 35], np.arange(120))
MELDING = np.searchsorted([0, 5, 10, 18, 26], np.arange(120))


@njit(inline="always")
def put(row, at, group, level, weight):
    row[min(at[group] + level, at[group + 1] - 1)] += weight


@njit
def moment_of(pile, known, thrown, turns):
    """The levels of the groups that the networks share."""
    lowest = since = 0
    for card in thrown:
        since += 1
        if not lowest or card % 16 < lowest:
            lowest, since = card % 16 + 1, 0
    takes = max(0, turns + 1 - len(pile))
    moment = np.array([len(pile), size(known), takes, len(thrown), since, lowest, 0, 0, 0])
    for back in range(min(3, len(thrown))):
        moment[OWN - 3 + back] = thrown[~back] % 16 + 1
    return moment


@njit
def describe_moment(row, at, moment):
    row[:] = 0
    for group in range(OWN):
        put(row, at, group, moment[group], 1)


@njit
def open_pairs(card, closed, marked):
    """How many pairs that meld with it have no closed card, and how many marked cards they have."""
    pairs = marks = 0
    for pair in range(6):
        one, other = PAIRS[card, pair, 0], PAIRS[card, pair, 1]
        if one >= 0 and not has(closed, one) and not has(closed, other):
            pairs += 1
            marks += has(marked, one) + has(marked, other)
    return pairs, marks


@njit
def describe_card(row, card, places, moment):
    """The places: the hand, the rest of the pile, their known cards, and theirs in the pile."""
    describe_moment(row, AT_CARD, moment)
    hand, ours, known, theirs = places
    rank, closed = card % 16 + 1, hand | ours | theirs
    put(row, AT_CARD, OWN, rank - 1, 1)
    put(row, AT_CARD, OWN + 1, has(hand, card), 1)
    for group, step in enumerate((-2, -1, 1, 2)):
        place = 0
        if 1 <= rank + step <= 13:
            place = 1
            for number, cards in enumerate(places):
                place += (number + 1) * has(cards, card + step)
        put(row, AT_CARD, OWN + 2 + group, place, 1)
    for group, cards in enumerate(places):
        put(row, AT_CARD, OWN + 6 + group, size(cards & RANK << rank - 1 & ~(1 << card)), 1)
        other = moment[OWN - 4 + group]
        put(row, AT_CARD, OWN + 10 + group, (rank >= other) + (rank > other), 1)
    put(row, AT_CARD, OWN + 14, max(0, rank - moment[OWN - 4] + 4), 1)
    pairs, backed = open_pairs(card, closed, known)
    share, rest = 0, known
    while rest:
        ways, with_card = open_pairs(size((rest & -rest) - 1), closed, 1 << card)
        share, rest = max(share, 6 * with_card // max(1, ways)), rest & rest - 1
    low = size(((1 << moment[OWN - 4]) - 1) * RANK & ~(closed | known))
    for group, level in enumerate((pairs, backed, share, low // 3)):
        put(row, AT_CARD, OWN + 15 + group, level, 1)


@njit(fastmath=True)
def describe_hand(row, hand, thrown, limit, moment, hidden, odds, drawn):
    describe_moment(row, AT_HAND, moment)
    points, count, spare = deadwood(hand, False), 0, 0
    gain = hazard = liability = 0.0
    for card in CARDS:
        value = VALUE[card]
        if has(hand, card) and deadwood(hand ^ 1 << card, False) == points - value:
            spare |= 1 << card
            count += 1
        elif has(hidden, card):
            melding = points + value - deadwood(hand | 1 << card, False)
            left = deadwood(hand | 1 << card, True)
            short = SHORT_BY[max(0, left - limit)]
            hazard += drawn[card] * odds[card, FATAL]
            gain += drawn[card] * (points - left)
            put(row, AT_HAND, OWN + 5, short, 3 * drawn[card])
            if melding or left <= limit:
                put(row, AT_HAND, OWN + 6, short, 6 * odds[card, OFFERED])
            if melding:
                put(row, AT_HAND, OWN + 7, MELDING[melding], 6 * drawn[card])
                put(row, AT_HAND, OWN + 8, MELDING[melding], 6 * odds[card, OFFERED])
                put(row, AT_HAND, OWN + 9, MELDING[melding], odds[card, HELD] / 2)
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
            liability += odds[card, FATAL]
            amounts = 1.0, 1.0 * (outs > 0), 10 * outs, 100 * hopes, 3 * odds[card, WANTED]
            for group, weight in enumerate(amounts):
                put(row, AT_HAND, OWN + 10 + group, VALUE[card] - 1, weight)
    for group, level in enumerate(
        (1 * (thrown == NO_CARD), limit, (max(0, points - limit) + 2) // 3, count, fitting)
    ):
        put(row, AT_HAND, OWN + group, level, 1)
    put(row, AT_HAND, OWN + 15, int(14 * hazard**0.5), 1)
    danger, fatal = (0.0, 0.0) if thrown == NO_CARD else (odds[thrown, WANTED], odds[thrown, FATAL])
    risks = 5 * danger, danger * VALUE[thrown] / 2, 10 * fatal, 3 * liability
    for level, weight in enumerate((points / 30, gain / 5, 5 * hazard, 2 * hazard**0.5, *risks)):
        put(row, AT_HAND, OWN + 16, level, weight)

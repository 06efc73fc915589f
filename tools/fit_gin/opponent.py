"""A plain player. With no patience, it follows what OpenSpiel says of its simple bot."""

import numpy as np
from numba import njit

from tools.fit_gin.hands import CARDS, PAIRS, VALUE, deadwood, has


@njit
def takes(hand, top, limit):
    longer = hand | 1 << top
    melds = deadwood(longer, False) < deadwood(hand, False) + VALUE[top]
    return melds or deadwood(longer, True) <= limit


@njit
def discard(hand, patience):
    """Its highest deadwood, where a card of a pair counts as `patience` ranks lower."""
    points, choice, most = deadwood(hand, False), -1, -np.inf
    for card in CARDS:
        if has(hand, card) and deadwood(hand ^ 1 << card, False) == points - VALUE[card]:
            worth = card % 16 + np.random.random()
            for one, other in PAIRS[card]:
                if one >= 0 and has(hand, one) + has(hand, other):
                    worth -= patience
                    break
            if worth > most:
                choice, most = card, worth
    return choice

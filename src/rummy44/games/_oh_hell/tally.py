"""What matters of the finished tricks in Oh Hell."""

from collections.abc import Hashable

import attrs

from rummy44 import State
from rummy44.families import AuctionDeal
from rummy44.games._shared.trick_counts import TRICK_COUNTS


def _outlook(state: State[AuctionDeal], seat: int) -> tuple[int, int, Hashable] | None:
    if (bid := state.deal.bids[seat]) is None:
        return None
    won, left = state.deal.tricks_won(seat), len(state.hand)
    if won <= bid <= won + left:
        return won, won + left + 10, bid - won
    return won, won + left, None


TALLY = attrs.evolve(TRICK_COUNTS, outlook=_outlook)

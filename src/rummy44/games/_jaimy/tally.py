"""What matters of the finished tricks in Jaimy."""

from collections.abc import Hashable

from rummy44 import State
from rummy44.engine import Tally
from rummy44.families import WON, TrickDeal
from rummy44.games._shared.trick_counts import tricks_by_seat


def _race(state: State[TrickDeal]) -> Hashable:
    return tricks_by_seat(state), [None, *(trick.winner for trick in state.deal.tricks)][-1]


def _outlook(state: State[TrickDeal], seat: int) -> tuple[int, int, Hashable]:
    deal = state.deal
    won = deal.tricks_won(*state.side_of(seat))
    lost = len(deal.tricks) - won
    may_make_three = lost < 3 and state.phase != "all_five"
    return 0, 7 if not lost else 3 * may_make_three, _race(state)


TALLY = Tally(("tricks", WON), _race, kind=lambda card, trump: None, outlook=_outlook)

"""Looking ahead within one rummy turn: can this hand open, and can it go out?"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from rummy44._action import Action
from rummy44._cards import CardSet
from rummy44._cards.bits import FIRST_LAYER, SUIT_BITS, bits_in, different_cards
from rummy44.actions import Discard, LayMeld, LayOff
from rummy44.melds import Meld, MeldRules, best_arrangement
from rummy44.melds._finding import melds_to_lay


class Plans(NamedTuple):
    rules: MeldRules
    value: Callable[[Meld], int]
    must_discard_last: bool

    def openings(self, hand: CardSet, owed: int, melds_left: int) -> Iterator[Meld]:
        """The melds after which the hand can still meld what it owes, so nobody gets stuck."""
        best: dict[tuple[CardSet, int], int] = {}

        def most(hand: CardSet, left: int) -> int:
            if (hand, left) not in best:
                found = 0
                for meld, rest in self._melds(hand) if left else ():
                    found = max(found, self.value(meld) + most(rest, left - 1))
                    if found >= owed:
                        break
                best[hand, left] = found
            return best[hand, left]

        for meld, rest in self._melds(hand):
            if self.value(meld) + most(rest, melds_left - 1) >= owed:
                yield meld

    def way_out(self, hand: CardSet, table: Sequence[Meld], owed: int) -> tuple[Action, ...] | None:
        """Actions that empty the hand, melding `owed` points before any lay-off."""
        plan = self._any_way_out(hand, table)
        if plan is None or owed <= 0:
            return plan
        for meld, rest in self._melds(hand):
            then = self.way_out(rest, [*table, meld], owed - self.value(meld))
            if then is not None:
                return (LayMeld(meld.cards, rules=self.rules), *then)
        return None

    def _any_way_out(self, hand: CardSet, table: Sequence[Meld]) -> tuple[Action, ...] | None:
        if not hand:
            return ()
        if self._stranded(hand, table) > 1:
            return None
        for discard in (True,) if self.must_discard_last else (False, True):
            plan = best_arrangement(hand, rules=self.rules, discard=discard, onto=table)
            if plan.points == 0:  # By default every card counts something.
                return (
                    *(LayMeld(meld.cards, rules=self.rules) for meld in plan.melds),
                    *(LayOff(card, number) for card, number in plan.layoffs),
                    *([Discard(plan.discard)] if plan.discard else []),
                )
        return None

    def _stranded(self, hand: CardSet, table: Sequence[Meld]) -> int:
        """At least this many cards can be neither melded nor laid off. It spares the solver."""
        left = hand._bits
        for meld in table:
            if fitting := hand._bits & meld.takes._bits:
                # One lay-off may make room for others of its suit, and a wild one for any.
                for card in different_cards(fitting):
                    left &= 0 if self.rules.is_wild(card) else ~SUIT_BITS[card.suit]
        for meld in melds_to_lay(hand, self.rules):
            left &= ~bits_in(meld.cards)
        return (left & FIRST_LAYER).bit_count()

    def _melds(self, hand: CardSet) -> Iterator[tuple[Meld, CardSet]]:
        for meld in melds_to_lay(hand, self.rules):
            rest = hand - meld.cards
            if rest or not self.must_discard_last:
                yield meld, rest

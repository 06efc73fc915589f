"""Choosing melds that share no card, to reach a goal.

A hand rich in wild cards has thousands of melds. They are numbered from the dearest, and a set
of them is one integer, so that finding those which are still in hand takes a step for each card.
"""

from collections.abc import Mapping, Sequence
from math import inf
from typing import NamedTuple

from rummy44._cards import Card
from rummy44._cards.bits import add, remove
from rummy44.melds._contract import Contract, advanced
from rummy44.melds._meld import Meld


class Goal(NamedTuple):
    points: int
    contract: Contract
    melds: int
    """The most that may be laid."""
    cards: int
    """The most that may be laid."""


class Option(NamedTuple):
    meld: Meld
    uses: tuple[Card, ...]
    value: int


class Packing:
    def __init__(
        self,
        cards: Sequence[Card],
        options: Sequence[Option],
        goal: Goal,
        ceilings: Mapping[Card, int] | None = None,
    ) -> None:
        """`ceilings` has the most that each card can add to a meld, if that is known."""
        self._hand, self._goal, self._options = add(0, cards), goal, options
        # Of the melds that use the same cards, and do as much for the contract, one is enough.
        has_contract = bool(goal.contract)
        self._keys = [(add(0, uses), has_contract and _role(meld)) for meld, uses, _ in options]
        by_value = sorted(zip(self._keys, options, strict=True), key=lambda each: each[1].value)
        dearest = sorted(dict(by_value).items(), key=lambda each: -each[1].value)
        self._choices = [option for _, option in dearest]
        self._shortest = min((len(option.meld.cards) for option in self._choices), default=1)
        self._needing: dict[int, int] = {}  # For each copy of a card, the melds that need it.
        for number, ((bits, _), _) in enumerate(dearest):
            while bits:
                copy = bits & -bits
                self._needing[copy] = self._needing.get(copy, 0) | 1 << number
                bits ^= copy
        self._helpers: dict[Contract, int] = {}
        self._ceiling = inf if ceilings is None else sum(ceilings[card] for card in cards)
        self._spent = [sum(ceilings[c] for c in o.uses) if ceilings else 0 for o in self._choices]
        # For what is left: the fewest points known to be out of reach, and the best plan found.
        self._too_many: dict[tuple[int, Contract, int], int] = {}
        self._plans: dict[tuple[int, Contract, int], tuple[int, tuple[Meld, ...]]] = {}

    def plan(self) -> tuple[Meld, ...] | None:
        return self._plan(self._hand, self._ceiling, *self._goal)

    def plan_after(self, option: Option) -> tuple[Meld, ...] | None:
        return self._plan_after(option, self._hand, inf, *self._goal)

    def first_melds(self) -> tuple[Meld, ...]:
        if not self._goal.melds or self.plan() is None:  # As with most hands.
            return ()
        known: dict[object, bool] = {}
        found = []
        for key, option in zip(self._keys, self._options, strict=True):
            if (leads_on := known.get((key, option.value))) is None:
                leads_on = known[key, option.value] = self.plan_after(option) is not None
            if leads_on:
                found.append(option.meld)
        return tuple(found)

    def _helping(self, contract: Contract) -> int:
        """The melds of which any plan must have one: those of the rarest kind still needed."""
        if (melds := self._helpers.get(contract)) is None:
            need = "pure_runs" if contract.pure_runs else "runs" if contract.runs else "sets"
            melds = self._helpers[contract] = sum(
                1 << number
                for number, (meld, _, _) in enumerate(self._choices)
                if not contract
                or getattr(advanced(contract, *_role(meld)), need) < getattr(contract, need)
            )
        return melds

    def _plan_after(
        self,
        option: Option,
        hand: int,
        ceiling: float,
        points: int,
        contract: Contract,
        melds: int,
        cards: int,
    ) -> tuple[Meld, ...] | None:
        meld, uses, value = option
        left = advanced(contract, *_role(meld)) if contract else contract
        rest = remove(hand, uses)
        return self._plan(rest, ceiling, points - value, left, melds - 1, cards - len(meld.cards))

    def _plan(
        self, hand: int, ceiling: float, points: int, contract: Contract, melds: int, cards: int
    ) -> tuple[Meld, ...] | None:
        if points <= 0 and not contract:
            return () if cards >= 0 else None
        melds = min(melds, cards // self._shortest)
        key = hand, contract, melds
        if melds < max(1, contract.sets + contract.runs) or points >= self._too_many.get(key, inf):
            return None
        if (known := self._plans.get(key)) and known[0] >= points:
            return known[1]
        in_hand = self._helping(contract)
        for copy, needing in self._needing.items():
            if not hand & copy:
                in_hand &= ~needing
        while in_hand and points <= ceiling:
            number = (in_hand & -in_hand).bit_length() - 1
            in_hand ^= 1 << number
            meld, _, value = option = self._choices[number]
            if not contract and value * melds < points:
                break  # Any choice with a dearer meld in it has been tried.
            if points - value > (lower := ceiling - self._spent[number]):
                continue
            rest = self._plan_after(option, hand, lower, points, contract, melds, cards)
            if rest is not None:
                self._plans[key] = points, (meld, *rest)
                return (meld, *rest)
        self._too_many[key] = points
        return None


def _role(meld: Meld) -> tuple[bool, int, bool]:
    return meld._reading.is_run, len(meld.cards), meld.is_pure

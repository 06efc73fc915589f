"""Reading cards as a run or a set, and so deciding what each wild card stands for."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rummy44._cards import JOKER, Card, Suit
from rummy44._cards.bits import add
from rummy44.melds._packs import PACK_OF, packs_in, wrapped
from rummy44.melds._rules import MeldRules, first_ranks, fits_a_set


class Reading(NamedTuple):
    cards: tuple[Card, ...]
    rank: int
    """A set's rank, or a run's first."""
    suit: Suit | None
    """A run's suit. A set has none."""


def read(cards: tuple[Card, ...], rules: MeldRules) -> Reading | None:
    """The meld that these cards make, if they make one."""
    if len(cards) < rules.min_size or len(packs_in(add(0, cards))) != 1:
        return None
    choices = natural_choices(cards, rules)
    for naturals in choices:
        if _is_set(naturals, len(cards), rules):
            return Reading(tuple(sorted(cards)), naturals[0].rank, None)
    choices = [naturals for naturals in choices if _suits_a_run(naturals)]
    has_wilds = any(map(rules.is_wild, cards))
    if has_wilds and (
        run := _as_given(cards, choices, rules) or _as_given(cards[::-1], choices, rules)
    ):
        return run
    orderings = (each for naturals in choices for each in _orderings(cards, naturals, rules))
    run = min(orderings, key=_awkwardness, default=None)
    # A run of wilds alone may have several readings, and must get the one that its text would.
    return _as_given(run.cards, choices, rules) if run and len(choices) > 1 else run


def natural_choices(cards: Sequence[Card], rules: MeldRules) -> list[list[Card]]:
    """The cards that stand for themselves. If all are wild, any one with a rank may."""
    if naturals := [card for card in cards if not rules.is_wild(card)]:
        return [naturals]
    ranks = [card.rank for card in cards]
    ranked = sorted(set(cards) - {JOKER})
    ranked.sort(key=lambda card: (ranks.count(card.rank), card.rank), reverse=True)
    return [[card] for card in ranked]


def _is_set(naturals: list[Card], size: int, rules: MeldRules) -> bool:
    return (
        fits_a_set(size, rules)
        and all(card.rank == naturals[0].rank for card in naturals)
        and (rules.repeated_suits or len(set(naturals)) == len(naturals))
    )


def _suits_a_run(naturals: list[Card]) -> bool:
    one_suit = all(card.suit is naturals[0].suit for card in naturals)
    return one_suit and len({card.rank for card in naturals}) == len(naturals)


def _as_given(
    cards: tuple[Card, ...], choices: list[list[Card]], rules: MeldRules
) -> Reading | None:
    """The run that the cards make in this very order."""
    for anchor, *others in choices:
        top = PACK_OF[anchor.suit].top
        for place, card in enumerate(cards):
            first = wrapped(anchor.rank - place, top)
            if (
                card is anchor
                and first in first_ranks(rules.ace, top, len(cards))
                and all(each.rank == wrapped(first + cards.index(each), top) for each in others)
            ):
                return Reading(cards, first, anchor.suit)
    return None


def _orderings(
    cards: tuple[Card, ...], naturals: list[Card], rules: MeldRules
) -> Iterator[Reading]:
    """A run for each stretch of the suit that has room for the natural cards."""
    suit = naturals[0].suit
    top = PACK_OF[suit].top
    for first in first_ranks(rules.ace, top, len(cards)):
        if all((card.rank - first) % top < len(cards) for card in naturals):
            own = {(card.rank - first) % top: card for card in cards if card.suit is suit}
            own = {place: card for place, card in own.items() if place < len(cards)}
            wilds = sorted(cards, reverse=True)
            for card in own.values():
                wilds.remove(card)
            order = tuple(own.get(place) or wilds.pop() for place in range(len(cards)))
            yield Reading(order, first, suit)


def _awkwardness(run: Reading) -> tuple[int, int]:
    """Cards stand for themselves if they can, and the wilds that are left go high."""
    assert run.suit is not None
    top = PACK_OF[run.suit].top
    themselves = [
        card.suit is run.suit and card.rank == wrapped(rank, top)
        for rank, card in enumerate(run.cards, run.rank)
    ]
    return themselves.count(False), themselves.index(True)

"""The ways in which a hand's natural cards can be played, with wild cards only counted.

Any wild does as well as another in any place. Counting them, instead of placing them, is what
keeps the search small.
"""

from collections.abc import Container, Iterator
from functools import lru_cache
from itertools import groupby, product
from operator import attrgetter
from typing import NamedTuple

from rummy44._cards import Card, CardSet
from rummy44.melds._finding import selections
from rummy44.melds._meld import Meld
from rummy44.melds._packs import SUIT_COUNT, around, card_at, wrapped
from rummy44.melds._rules import MeldRules, first_ranks


class Group(NamedTuple):
    """A new meld, or all that is laid off on one meld."""

    cards: tuple[Card | None, ...]
    """In playing order, with `None` wherever a wild is needed."""
    room: int
    """How many more wilds the meld would then take."""
    onto: int | None = None


def new_melds(naturals: CardSet, wilds: int, top: int, rules: MeldRules) -> Iterator[Group]:
    different = naturals.distinct()
    is_short = wilds <= 3 and rules.min_size <= 4  # Or the lists could be too long to keep.
    runs, sets = (_kept_runs, _kept_sets) if is_short else (_runs, _sets)
    for _, in_suit in groupby(different, attrgetter("suit")):
        yield from runs(tuple(in_suit), wilds, top, rules)
    usable = naturals if rules.repeated_suits else different
    for _, alike in groupby(sorted(usable, key=attrgetter("rank")), attrgetter("rank")):
        yield from sets(tuple(alike), wilds, rules)


def _runs(held: tuple[Card, ...], wilds: int, top: int, rules: MeldRules) -> tuple[Group, ...]:
    groups: list[Group] = []
    for card in held:
        places = [
            card_at(card.rank + length - 1, around(card).line)
            for length in range(2, _longest(rules) + 1)
            if card.rank in first_ranks(rules.ace, top, length)
        ]
        for rest in _chains(places, held, wilds):
            groups += _padded((card, *rest), top, wilds, rules)
    return tuple(groups)


def _sets(alike: tuple[Card, ...], wilds: int, rules: MeldRules) -> tuple[Group, ...]:
    groups: list[Group] = []
    for cards in selections(alike, _longest(rules))[1:]:
        limit = len(cards) + wilds if rules.repeated_suits else SUIT_COUNT
        groups += _padded(cards, limit, wilds, rules)
    return tuple(groups)


# A bot weighs many hands that differ in one card.
_kept_runs = lru_cache(maxsize=1024)(_runs)
_kept_sets = lru_cache(maxsize=1024)(_sets)


def _longest(rules: MeldRules) -> int:
    """Anything longer splits into two melds."""
    return 2 * rules.min_size - 1


def _padded(
    cards: tuple[Card | None, ...], limit: int, wilds: int, rules: MeldRules
) -> Iterator[Group]:
    cards += (None,) * (rules.min_size - len(cards))
    if cards.count(None) <= wilds and len(cards) <= limit:
        yield Group(cards, limit - len(cards))


def room_on(meld: Meld, wilds: int) -> int:
    """How many wilds, at most, the meld would take as it lies."""
    if meld._reading.is_run:
        return len(around(meld._reading.first).line) - len(meld)
    return wilds if meld.rules.repeated_suits else SUIT_COUNT - len(meld)


def layoffs(meld: Meld, onto: int, naturals: CardSet, wilds: int) -> Iterator[Group]:
    room = room_on(meld, wilds)
    if meld._reading.is_run:
        for cards in _run_layoffs(meld, naturals, wilds):
            yield Group(cards, room - len(cards), onto)
    elif meld.rules.repeated_suits:
        fitting = tuple(card for card in naturals if card in meld.takes)
        for some in selections(fitting, len(fitting))[1:]:
            yield Group(some, room, onto)
    else:
        for some in selections(tuple(naturals & meld.takes), room)[1:]:
            yield Group(some, room - len(some), onto)


def _run_layoffs(run: Meld, naturals: CardSet, wilds: int) -> Iterator[tuple[Card | None, ...]]:
    line, first, _, _ = around(run._reading.first)
    ace, top = run.rules.ace, len(line)

    def fits(below: int, above: int) -> bool:
        return wrapped(first - below, top) in first_ranks(ace, top, below + len(run) + above)

    ups = [card_at(first + len(run) + n, line) for n in range(top) if fits(0, n + 1)]
    downs = [card_at(first - n, line) for n in range(1, top) if fits(n, 0)]
    for high, low in product(_chains(ups, naturals, wilds), _chains(downs, naturals, wilds)):
        if None in low:
            # A wild goes low only once the high end is closed. Round the corner, that is never.
            high += (None,) * (len(ups) - len(high))
        cards = high + low
        if cards and cards.count(None) <= wilds and fits(len(low), len(high)):
            yield cards


def _chains(
    places: list[Card], naturals: Container[Card], wilds: int
) -> list[tuple[Card | None, ...]]:
    """The ways to fill the first few places and end on a natural card, the empty one first."""
    chains: list[tuple[Card | None, ...]] = [()]
    for filled, card in enumerate(places):
        if card in naturals:
            longer = [(*chain, *[None] * (filled - len(chain)), card) for chain in chains]
            chains += [chain for chain in longer if chain.count(None) <= wilds]
    return chains

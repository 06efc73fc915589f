"""Listing every meld in some cards."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from rummy44._cards import JOKER, Card, CardSet, Suit
from rummy44._cards.bits import RANK_BITS, SUIT_BITS, cards_in, different_cards, every_copy, remove
from rummy44._cards.cardset import bits_of
from rummy44.melds._meld import Meld, from_reading
from rummy44.melds._packs import (
    EVERY_SUIT,
    PACK_OF,
    PACK_WIDTH,
    SUIT_COUNT,
    card_at,
    in_runs,
    packs_in,
    ranks_held_thrice,
    within,
)
from rummy44.melds._reading import Reading, read
from rummy44.melds._rules import PLAIN, MeldRules, check_rules, first_ranks, fits_a_set


def find_melds(cards: Iterable[Card], *, rules: MeldRules = PLAIN) -> tuple[Meld, ...]:
    """Every different meld in the cards, overlapping or not: the runs, and then the sets.

    Each placing of each different wild card is another run, so the list grows very fast with
    the number of wilds held. :func:`best_arrangement` does not suffer from that.

    >>> from rummy44.melds import find_melds
    >>> find_melds(Deck.rummy44().parse_cards("3A 4A 5A 6A 9D"))
    (<Meld run 3A 4A 5A>, <Meld run 3A 4A 5A 6A>, <Meld run 4A 5A 6A>)
    >>> len(find_melds(Deck.standard()))
    329
    """
    if rules is not PLAIN:
        check_rules(rules)
    bits = cards._bits if type(cards) is CardSet else bits_of(cards)
    if bits & rules._unusual_bits:
        return _melds_in(bits, rules)
    # Cards that are in no meld are dropped, so that most hands share an answer.
    useful = in_runs(bits) | bits & ranks_held_thrice(bits) * EVERY_SUIT
    if high := bits >> PACK_WIDTH:
        useful |= (high & ranks_held_thrice(high) * EVERY_SUIT) << PACK_WIDTH
    return _plain_melds_in(useful, rules) if useful else ()


def melds_to_lay(cards: CardSet, rules: MeldRules) -> tuple[Meld, ...]:
    """`find_melds`, but for runs that are not `with_wilds_in_order`, which add nothing in play."""
    if cards._bits & rules._wild_bits:
        return _melds_in(cards._bits, rules, in_order=True)
    return find_melds(cards, rules=rules)


def with_wilds_in_order(meld: Meld) -> tuple[Card, ...]:
    """The meld's cards, with its different wilds filling the wild places in pack order."""
    wilds = sorted(filter(meld.rules.is_wild, meld.cards))
    if len(wilds) == len(meld.cards):  # One of them stands for itself, so their order matters.
        return meld.cards
    return tuple(wilds.pop(0) if meld.rules.is_wild(card) else card for card in meld.cards)


def _melds_in(bits: int, rules: MeldRules, in_order: bool = False) -> tuple[Meld, ...]:
    runs: list[Meld] = []
    sets: list[Meld] = []
    for pack in packs_in(bits):
        wilds = every_copy(within(pack, bits), rules._wild_bits)
        naturals = every_copy(bits, pack.bits & ~rules._wild_bits)
        fewest = max(1, rules.min_size - wilds.bit_count())
        # Many wilds give lists too long to keep.
        runs_in = _kept_runs_in if wilds.bit_count() <= 2 else _runs_in
        sets_in = _kept_sets_in if wilds.bit_count() <= 2 else _sets_in
        for suit in pack.suits:
            if (held := naturals & SUIT_BITS[suit]).bit_count() >= fewest:
                runs += runs_in(suit, held, wilds, rules, in_order)
        for rank in range(1, pack.top + 1):
            if (held := every_copy(naturals, RANK_BITS[rank])).bit_count() >= fewest:
                sets += sets_in(held, wilds, rules)
        for meld in _melds_of_wilds(wilds, rules):
            (sets if meld._reading.suit is None else runs).append(meld)
    return (*runs, *sets)


def _runs_in(
    suit: Suit, held: int, wilds: int, rules: MeldRules, in_order: bool
) -> tuple[Meld, ...]:
    top = PACK_OF[suit].top
    line = [card_at(rank, suit) for rank in range(2 * top + 1)]
    runs = []

    def grow(first: int, cards: tuple[Card, ...], naturals: int, spare: int) -> None:
        size = len(cards)
        if size >= rules.min_size and naturals:
            is_set = naturals == 1 and fits_a_set(size, rules)
            is_suit_again = naturals == top and first != first_ranks(rules.ace, top, top)[0]
            if not is_set and not is_suit_again:
                runs.append(from_reading(Reading(cards, first, suit), rules))
        if first in first_ranks(rules.ace, top, size + 1):
            if held & line[first + size]._bit:
                grow(first, (*cards, line[first + size]), naturals + 1, spare)
            for wild in different_cards(spare):
                later = every_copy(spare, -wild._bit) if in_order else spare
                grow(first, (*cards, wild), naturals, remove(later, [wild]))

    for first in first_ranks(rules.ace, top, rules.min_size):
        grow(first, (), 0, wilds)
    return tuple(runs)


def _sets_in(held: int, wilds: int, rules: MeldRules) -> tuple[Meld, ...]:
    cards = cards_in(held) if rules.repeated_suits else different_cards(held)
    most = len(cards) + wilds.bit_count() if rules.repeated_suits else SUIT_COUNT
    stand_ins = selections(cards_in(wilds), most - 1)
    sets = sorted(
        tuple(sorted(naturals + extra))
        for naturals in selections(cards, most)
        for extra in stand_ins
        if naturals and rules.min_size <= len(naturals + extra) <= most
    )
    return tuple(from_reading(Reading(each, cards[0].rank, None), rules) for each in sets)


def _melds_of_wilds(wilds: int, rules: MeldRules) -> Iterator[Meld]:
    """The melds in which a card of a wild rank has to stand for itself."""
    if wilds.bit_count() < rules.min_size or different_cards(wilds) == (JOKER,):
        return
    for cards in selections(cards_in(wilds), wilds.bit_count()):
        if (reading := read(cards, rules)) and reading.suit is None:
            yield from_reading(reading, rules)
        elif reading:
            for order in _orders(bits_of(cards)):
                if (run := read(order, rules)) and run.cards == order:
                    yield from_reading(run, rules)


def _orders(bits: int) -> Iterator[tuple[Card, ...]]:
    if not bits:
        yield ()
    for card in different_cards(bits):
        for rest in _orders(remove(bits, [card])):
            yield (card, *rest)


def selections(cards: tuple[Card, ...], most: int) -> list[tuple[Card, ...]]:
    """Every different choice of up to `most` of the cards, the empty one first."""
    chosen: list[tuple[Card, ...]] = [()]
    for card in dict.fromkeys(cards):
        chosen += [
            some + (card,) * copies
            for some in chosen
            for copies in range(1, min(cards.count(card), most - len(some)) + 1)
        ]
    return chosen


_plain_melds_in = lru_cache(maxsize=4096)(_melds_in)
_kept_runs_in = lru_cache(maxsize=2048)(_runs_in)
_kept_sets_in = lru_cache(maxsize=1024)(_sets_in)

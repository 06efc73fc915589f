"""Filling in the cards that a seat cannot see, within what it remembers."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from hashlib import shake_256
from itertools import groupby, islice
from random import Random
from typing import TypeAlias

from rummy44._base.errors import Rummy44Error
from rummy44._cards import bits
from rummy44._cards.card import Card
from rummy44._cards.cardset import bits_of
from rummy44._cards.shuffle import shuffle
from rummy44.engine._making import make_state
from rummy44.engine._matching import match, match_apart, whole_group
from rummy44.engine._memory import OneSeat
from rummy44.engine._mixing import mix
from rummy44.engine._secrets import guessed
from rummy44.engine._state import State
from rummy44.engine._view import View

# A zone, the cards that some of its slots could be, and how many such slots there are in a row.
Run: TypeAlias = tuple[int, int, int]


def sample(view: View, seed: str) -> State:
    rules, setup = view.rules, view.rules._setup
    unseen = view.unseen._bits
    runs: list[Run] = []
    for place, slots in enumerate(view._slots):
        if slots and slots.count(slots[0]) == len(slots):
            runs.append((place, slots[0] & unseen, len(slots)))
        elif slots:
            runs += [(place, s, len([*same])) for s, same in groupby([s & unseen for s in slots])]
    groups = [bits_of(group) for group in rules.never_together()]
    dealt = None if groups else _deal_in_turn(runs, setup.cards_in, unseen, seed)
    if dealt is None:
        cards = setup.cards_in(unseen)
        dealt = _deal_and_mix(view, runs, cards, [group for group in groups if group], Random(seed))
    zone_map = setup.zone_map
    zones = [seen or empty for seen, empty in zip(view._seen, zone_map.empty, strict=True)]
    for (place, _, _), some in zip(runs, dealt, strict=True):
        held = zones[place]
        zones[place] = held + tuple(some) if type(held) is tuple else bits.add(held, some)
    moment = view.player, view.phase, view.turns, view.ending, OneSeat(view.seat, view._slots)
    match_so_far = view._match.with_seed(shake_256(f"later:{seed}".encode()).hexdigest(16))
    return make_state(rules, match_so_far, zones, guessed(view.deal, seed), *moment)


def _deal_in_turn(
    runs: list[Run], cards_in: Callable[[int], tuple[Card, ...]], unseen: int, seed: str
) -> Sequence[Sequence[Card]] | None:
    """Deal to the narrowest slots first, if that is fair.

    It is, when what each may get lies within or wholly outside what each wider one may get, and
    no handful has slots of two kinds apart from cards that are known.
    """
    known = 0
    for _, could_be, count in runs:
        if count == could_be.bit_count() and unseen <= bits.FIRST_LAYER:
            known |= could_be
    by_kind: dict[int, list[int]] = {}
    kind_in: dict[int, int] = {}
    for number, (place, could_be, _) in enumerate(runs):
        kind = could_be & ~known
        if kind and kind_in.setdefault(place, kind) != kind:
            return None
        by_kind.setdefault(kind or could_be, []).append(number)
    dealt: list[Sequence[Card]] = [()] * len(runs)
    narrower: list[int] = []
    for kind in sorted(by_kind, key=int.bit_count):
        for other in narrower:
            if other & kind not in (0, other):
                return None
        narrower.append(kind)
        fitting: Sequence[Card] = cards_in(bits.every_copy(unseen, kind))
        if len(fitting) > 1:
            fitting = shuffle(fitting, f"{seed}:{len(narrower)}")
        used = 0
        for number in by_kind[kind]:
            dealt[number] = fitting[used : (used := used + runs[number][2])]
        if used > len(fitting):
            return None
        if len(narrower) < len(by_kind):
            unseen = bits.remove(unseen, fitting[:used])
    return dealt


def _deal_and_mix(
    view: View, runs: list[Run], cards: tuple[Card, ...], groups: list[int], rng: Random
) -> list[list[Card]]:
    setup, players = view.rules._setup, view.rules.players
    slots: list[int] = []
    seats: list[int] = []
    holders: list[int] = []
    for number, (place, could_be, count) in enumerate(runs):
        slots += [could_be] * count
        seats += [place if place < players else -1] * count
        holders += [~number if setup.zone_map.ordered[place] else place] * count
    first = match_apart(slots, seats, [card._bit for card in cards], groups, rng)
    if first is None:
        name = view.rules.name
        raise Rummy44Error(f"no deal fits this view, so the clues of {name} must be wrong")
    dealt = first.copy()
    if dealt:
        mix(slots, holders, dealt, dict.fromkeys(range(players), groups), rng)
    if whole_group(seats, dealt, groups):  # Mixing keeps groups apart only in plain hands.
        dealt = first
    each = iter([setup.card_at[bit.bit_length() - 1] for bit in dealt])
    return [[*islice(each, count)] for _, _, count in runs]


def fits(view: View, state: State) -> bool:
    """Whether the state's hidden cards agree with all that the view remembers."""
    for place, slots in enumerate(view._slots):
        if slots is not None:
            cards = [card._bit for card in state.rules._setup.as_cards(state._zones[place])]
            if len(cards) != len(slots):
                return False
            if view.rules._setup.zone_map.ordered[place]:
                if not all(card & slot for card, slot in zip(cards, slots, strict=True)):
                    return False
            elif match(slots, cards, Random(0)) is None:
                return False
    return True

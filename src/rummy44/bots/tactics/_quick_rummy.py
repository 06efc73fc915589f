"""`play_rummy` on plain bits, for playouts."""

from collections.abc import Sequence
from itertools import combinations
from math import inf
from random import Random
from typing import Any

from rummy44._action import Action
from rummy44._cards import Card, CardSet
from rummy44.actions import Discard, Draw, GoRummy, LayMeld, LayOff, Pass, Swap, Take
from rummy44.bots.tactics._checks import check_view
from rummy44.bots.tactics._rummy import POINTS_PER_OUT, USUAL_MELDS
from rummy44.engine._playout import QuickPolicy
from rummy44.engine._state import State
from rummy44.engine._view import View
from rummy44.engine._zones import as_bits
from rummy44.families import DISCARDS, MELDS, DrawDiscardRules, RummyRules
from rummy44.melds._packs import around, has_rank

EAGERNESS = {GoRummy: 100, Swap: 50, LayMeld: 1, LayOff: 1}
MELDED, WILD = 100, 200  # What it costs to throw such a card.


def quick_rummy(view: View[Any], *, shared_melds: bool = False) -> QuickPolicy:
    """A ``playout`` for a rummy: take a card that melds, lay down, and throw the loneliest.

    :param shared_melds: Whether any card on the table can be part of a new meld.
    """
    check_view(view, DrawDiscardRules)
    rules, zone_map = view.rules, view.rules._setup.zone_map
    assert isinstance(rules, DrawDiscardRules)
    lays_off = isinstance(rules, RummyRules)
    is_wild = (rules.meld_rules() if isinstance(rules, RummyRules) else USUAL_MELDS).is_wild
    cards = CardSet(rules.deck).distinct()
    wilds = sum(card._bit for card in cards if is_wild(card))
    pairs = {card._bit: _pairs_for(card, cards._bits) for card in cards}
    near = {bit: sum({*sum(its_pairs, ())}) for bit, its_pairs in pairs.items()}
    values = {card._bit: -WILD if is_wild(card) else rules.card_value(card) for card in cards}
    at_discards, at_melds = zone_map[DISCARDS], zone_map.places.get(MELDS.name)

    def is_wanted(card: Card, state: State[Any], held: int) -> bool:
        for one, other in pairs[card._bit]:
            if held & one and held & other:
                return True
        if lays_off:
            for laid in state.deal.melds:
                if card._bit & laid.meld.takes._bits:
                    return True
        return bool(card._bit & wilds)

    def policy(state: State[Any], legal: Sequence[Any], rng: Random) -> Action | None:
        zones: list[Any] = state._zones
        held, first = as_bits(zones[state.player]), type(legal[0])
        gone = laid = 0 if at_melds is None else as_bits(zones[at_melds])
        if shared_melds:
            held |= laid
        if first is Draw or first is Take:
            kinds = {type(action): action for action in legal}
            if len(kinds) != 2 or Take not in kinds or not zones[at_discards]:
                return None
            if is_wanted(zones[at_discards][-1], state, held):
                return kinds[Take]  # type: ignore[no-any-return]
            return kinds.get(Draw) or kinds.get(Pass)
        for card in zones[at_discards]:
            gone |= card._bit
        choice, most, taken = None, -inf, state.deal.taken
        for action in legal:
            if type(action) is Discard:
                bit, outs = action.card._bit, 0
                worth = values[bit] - MELDED * (action.card is taken)
                if held & near[bit]:
                    for one, other in pairs[bit]:
                        if held & one:
                            outs |= other
                            worth -= MELDED if held & other else 0
                        elif held & other:
                            outs |= one
                    worth -= POINTS_PER_OUT * (outs & ~gone).bit_count()
            elif type(action) in EAGERNESS:
                size = len(action.cards) if type(action) is LayMeld else 0
                worth = 1000 + EAGERNESS[type(action)] + size
            else:
                return None
            if worth > most:
                choice, most = action, worth
        return choice

    return policy


def _pairs_for(card: Card, in_play: int) -> list[tuple[int, int]]:
    """Each two cards that make a meld with this one, as bits."""
    if not has_rank(card):
        return []
    line, place, mates, _ = around(card)
    runs = [line[low : low + 3] for low in range(max(0, place - 3), min(place, len(line) - 2))]
    pairs = [[each._bit for each in run if each is not card] for run in runs]
    pairs += map(list, combinations([each._bit for each in mates if each is not card], 2))
    return [(one, other) for one, other in pairs if one & in_play and other & in_play]

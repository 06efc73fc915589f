"""What the engine works out once for a set of rules, checking them as it goes."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import lru_cache, reduce
from typing import TYPE_CHECKING, Any, cast

from rummy44._action import Action
from rummy44._cards import bits
from rummy44._cards.card import CARD_AT, Card, Suit, own_pack_of
from rummy44._cards.cardset import CardSet, from_bits
from rummy44._cards.notation import notation_for
from rummy44.engine._checks import check_common_options, check_declarations, check_told_apart
from rummy44.engine._dealing import deal_places
from rummy44.engine._match import MatchSoFar
from rummy44.engine._options import LARGEST
from rummy44.engine._reading import read, usual_reading
from rummy44.engine._registration import nearest, registered
from rummy44.engine._zones import Contents, ZoneMap

if TYPE_CHECKING:
    from rummy44._cards import Deck
    from rummy44.engine._match_rules import MatchRules
    from rummy44.engine._rules import Rules
    from rummy44.tricks import Duty, Following, Ranking

MOST_DUTIES_KEPT = 4096


class Setup:
    def __init__(self, rules: Rules, facts: type | None) -> None:
        check_declarations(rules)
        check_common_options(rules)
        for _, check in reversed([*registered(type(rules), "check")]):
            check(rules)
        rules.check_options()
        game, players = type(rules), rules.players
        self.deck: Deck = rules.deck
        self.cards = tuple(self.deck)
        self.pack = self.deck._bits
        self.has_copies = self.pack > bits.FIRST_LAYER
        self.single_cards = self.pack & bits.FIRST_LAYER & ~(self.pack >> bits.LAYER)
        self.notation = notation_for(self.cards)
        own = own_pack_of(self.cards)
        check_told_apart(self.cards, self.notation)
        self.from_bits = from_bits if own is None else own._numbering.from_bits
        self.cards_in = bits.cards_in if own is None else own._numbering.cards_in
        self.card_at = CARD_AT if own is None else own._numbering.card_at
        self.duties = _duties_for(self.pack, own)
        self.zone_map = ZoneMap(rules.zones, players)
        self.places = self.zone_map.places
        # Empty unless a card is one bit, and a hand is a set of those.
        self.plain_places = {} if self.has_copies or self.zone_map.ordered[0] else self.places
        self.deal_places = deal_places(rules.dealing(), players, len(self.cards))
        self.dealt = sum(map(len, self.deal_places))
        self.read = read
        self.reading: Callable[..., Action] = nearest(game, "reading") or usual_reading
        self.allows = _quick_check(game)
        self.has_match_hooks = hasattr(game, "__rummy44_match__")
        self.compiled: object = None  # The accelerator keeps its own notes here.
        self.no_facts = _no_facts(facts)

        self.rounds = [rules.seats_from(seat) for seat in range(players)]
        self.sides = [rules.side_of(seat) for seat in range(players)]

        self.turn_limit: int = getattr(rules, "turn_limit", None) or LARGEST
        self.target: int | None = getattr(rules, "target", None)
        self.min_deals: int = getattr(rules, "min_deals", None) or 1
        deals = getattr(rules, "deals", None)
        if deals is None and self.has_match_hooks:
            deals = cast("MatchRules", rules).match_length()
        deals = deals or (None if self.target else 1)
        self.deals: int | None = players if deals == "one_each" else deals

    def as_cards(self, contents: Contents) -> CardSet | tuple[Card, ...]:
        return self.from_bits(contents) if type(contents) is int else tuple(contents)

    def work_out_duties(
        self, trick: Sequence[Card], following: Following, ranking: Ranking, trump: Suit | None
    ) -> tuple[Duty, ...]:
        from rummy44.tricks._following import card_to_beat, duties_to  # Not every game has tricks.

        best = card_to_beat(trick, following, ranking, trump)
        # Where a later card may matter, the card led alone must not find these.
        key = (best._key, following, ranking, trump) + (None,) * (following == "head_or_trump")
        if (duties := self.duties.get(key)) is None:
            duties = duties_to(best, following, ranking, trump, self.cards)
            if len(self.duties) < MOST_DUTIES_KEPT:
                self.duties[key] = duties
        return duties

    def is_decided(self, match: MatchSoFar) -> bool:
        """Whether `deals` or `target` ends the match with the deal that has just been scored."""
        played = match.deal_number + 1 - match.redeals
        return played >= (self.deals or LARGEST) or self.target_is_reached(match)

    def target_is_reached(self, match: MatchSoFar) -> bool:
        return (
            self.target is not None
            and max(match.scores) >= self.target
            and match.deal_number + 1 - match.redeals >= self.min_deals
        )


@lru_cache(maxsize=64)
def _duties_for(cards: int, pack: object) -> dict[tuple[object, ...], tuple[Duty, ...]]:
    """Shared by all rules with the same cards, so that new rules do not start cold."""
    return {}


def _quick_check(game: type) -> Callable[..., bool | None] | None:
    """Each `allows` in turn, up to the first class whose `choices` none of them answers for."""
    own = dict(registered(game, "allows"))
    listers = [kind for kind in game.__mro__ if "choices" in vars(kind)]
    checks: list[Callable[..., bool | None]] = []
    for at, kind in enumerate(game.__mro__):
        mixed_in = [p for p in game.__mro__[at:] if p in listers and p not in kind.__mro__]
        if kind in own and all(p in own for p in mixed_in):
            checks += [] if own[kind] in checks else [own[kind]]
        elif kind in listers:
            break
    return reduce(_or_else, checks) if checks else None


def _or_else(
    first: Callable[..., bool | None], then: Callable[..., bool | None]
) -> Callable[..., bool | None]:
    return lambda *asked: then(*asked) if (answer := first(*asked)) is None else answer


def _no_facts(facts: type | None) -> Any:
    if facts is None:
        return None
    try:
        blank = facts()
        hash(blank)
    except TypeError as error:
        raise TypeError(
            f"a deal starts from {facts.__name__}(), so that class must be frozen, with an "
            f"immutable default for each field: {error}"
        ) from None
    return blank

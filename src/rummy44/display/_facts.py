"""How the facts of a deal are shown when no layout says otherwise."""

from collections.abc import Sequence
from typing import Any

import attrs

from rummy44 import Meld, Message
from rummy44._base.caching import cached
from rummy44._base.fields import field_names
from rummy44.display._spots import Spot, Spread
from rummy44.display._words import are_cards, fact_in_words
from rummy44.engine import Secret


@cached(256)
def facts_to_show(kind: Any) -> list[str]:
    """What is private, or left out of the `repr`, is bookkeeping."""
    declared = attrs.fields_dict(kind) if attrs.has(kind) else {}
    declared = declared or getattr(kind, "__dataclass_fields__", {})
    public = [name for name in field_names(kind) or () if not name.startswith("_")]
    return [name for name in public if name not in declared or declared[name].repr]


@cached(256)
def declared_by(kind: Any) -> frozenset[str]:
    """The facts that a class adds to those of its parents."""
    inherited = (field_names(base) or () for base in kind.__bases__)
    return frozenset(field_names(kind) or ()).difference(*inherited)


def by_seat(value: object, players: int) -> list[tuple[int, object]]:
    """Each seat's part, if the fact is held by seat."""
    items = value if type(value) is tuple else (value,)
    secrets = [item for item in items if item is not None]
    if secrets and all(isinstance(s, Secret) and s.seat in range(players) for s in secrets):
        return [(secret.seat, secret) for secret in secrets]
    if type(value) is tuple and len(value) == players and not (are_cards(value) or _melds(value)):
        return list(enumerate(value))
    return []


def _melds(value: object) -> Sequence[Meld]:
    """The melds in a fact that is nothing but melds."""
    items = value if isinstance(value, tuple) else (value,)
    return items if all(isinstance(item, Meld) for item in items) else ()


def meld_spot(meld: Meld) -> Spread:
    run, group = Message("table.run", "run"), Message("table.set", "set")
    return Spread(run if meld.kind.value == "run" else group, meld.cards)


def show_fact(name: str, value: object, spots: list[Spot], notes: list[Message]) -> bool:
    """True if it is laid out as cards."""
    if melds := _melds(value):
        spots += map(meld_spot, melds)
    elif words := fact_in_words(name, value):
        notes.append(words)
    return bool(melds)

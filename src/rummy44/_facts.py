"""Reading the facts of a deal, whichever game's they are."""

import dataclasses
from collections.abc import Iterable, Mapping
from enum import Enum
from typing import Any

import attrs

from rummy44 import Action, Card, Meld, Message, State, View
from rummy44.engine import Secret
from rummy44.families import TrickDeal


def field_names(kind: Any) -> list[str] | None:
    """The fields of an attrs class, a dataclass or a named tuple. Any other class has None."""
    if attrs.has(kind):
        return list(attrs.fields_dict(kind))
    if dataclasses.is_dataclass(kind):
        return [field.name for field in dataclasses.fields(kind)]
    return list(kind._fields) if hasattr(kind, "_fields") else None


def fields_of(facts: object) -> dict[str, Any]:
    """The public fields, with their values."""
    names = field_names(type(facts)) or ()
    return {name: getattr(facts, name) for name in names if not name.startswith("_")}


def trick_order(position: State[TrickDeal] | View[TrickDeal], played: int) -> list[int]:
    """The seats that play to the unfinished trick, the leader first. It has `played` cards."""
    seats = position.rules.seats_from(position.player)
    playing = [seat for seat in seats if seat not in position.deal.sitting_out]
    return playing[-played:] + playing[:-played]


def in_words(value: object, *, nested: bool = False) -> str:
    """A fact as a player might jot it down. It is empty if there is nothing to say."""
    if isinstance(value, Secret):
        return "hidden" if value.is_hidden else in_words(value.value, nested=True)
    if value is None:
        return "–" if nested else ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Enum):
        return value.value if isinstance(value.value, str) else value.name.lower()
    if isinstance(value, Meld):
        value = value.cards
    if isinstance(value, str | Action | Message):
        return str(value)
    if named := (value if isinstance(value, Mapping) else fields_of(value)):
        parts = [f"{in_words(key)} {in_words(item, nested=True)}" for key, item in named.items()]
    elif isinstance(value, Iterable):
        parts = [in_words(item, nested=True) for item in value]
        if isinstance(value, set | frozenset):
            parts.sort()  # A set's own order differs from one process to the next.
        if all(isinstance(item, Card) for item in value):
            return " ".join(parts) or in_words(None, nested=nested)
    else:
        return str(value)
    return f"({', '.join(parts)})" if nested else ", ".join(parts)

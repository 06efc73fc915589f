"""Reading the facts of a game that has no table of its own."""

from collections.abc import Iterable, Mapping
from enum import Enum
from typing import Any

import attrs

from rummy44 import Action, Card, Meld, Message
from rummy44.engine import Secret


def fields_of(facts: Any) -> dict[str, Any]:
    """The public fields of an attrs class, a dataclass or a named tuple."""
    if attrs.has(type(facts)):
        names: Iterable[str] = attrs.fields_dict(type(facts))
    else:
        names = getattr(facts, "__dataclass_fields__", None) or getattr(facts, "_fields", ())
    return {name: getattr(facts, name) for name in names if not name.startswith("_")}


def melds_in(value: object) -> list[Meld]:
    """The melds in a fact that is nothing but melds."""
    items = value if isinstance(value, tuple) else (value,)
    melds = [item for item in items if isinstance(item, Meld)]
    return melds if len(melds) == len(items) else []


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

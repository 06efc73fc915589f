"""Changing some facts of a deal, which games do at almost every step."""

from collections.abc import Callable
from types import MemberDescriptorType
from typing import Any, TypeAlias

import attrs

from rummy44._base.caching import cached
from rummy44.engine._subclassing import is_written_by_attrs

Slots: TypeAlias = tuple[tuple[str, MemberDescriptorType], ...]
_new = object.__new__


def changed(facts: Any, changes: dict[str, Any]) -> Any:
    """What `attrs.evolve` gives. Filling the slots, where that is all it would do, is quicker."""
    names, fillers = _fillers(type(facts))
    if not names or not names.issuperset(changes):
        return attrs.evolve(facts, **changes)
    new = _new(type(facts))
    for name, fill in fillers:
        fill(new, changes[name] if name in changes else getattr(facts, name))
    return new


@cached(256)
def _fillers(kind: type) -> tuple[frozenset[str], list[tuple[str, Callable[[Any, Any], None]]]]:
    slots = plain_slots(kind)
    return frozenset(dict(slots)), [(name, slot.__set__) for name, slot in slots]


@cached(256)
def plain_slots(kind: Any) -> Slots:
    """The slot of each field, or none if the constructor does more than that."""
    if not attrs.has(kind) or not is_written_by_attrs(kind.__init__):
        return ()
    does_more = ("__attrs_pre_init__", "__attrs_post_init__", "_attrs_cached_hash")
    slots = {
        field.name: slot
        for field in attrs.fields(kind)
        if field.init and field.converter is field.validator is None
        if type(slot := getattr(kind, field.name, None)) is MemberDescriptorType
    }
    is_plain = len(slots) == len(attrs.fields(kind)) and not any(map(dir(kind).count, does_more))
    return tuple(slots.items()) if is_plain else ()

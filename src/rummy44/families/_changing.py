"""Changing one fact of a deal, which the families do at almost every step."""

from collections.abc import Callable
from typing import Any, TypeVar

import attrs

from rummy44._caching import cached

T = TypeVar("T")


def changed(facts: T, name: str, value: object) -> T:
    """What `attrs.evolve` gives for one field, in half the time."""
    return _changer(type(facts), name)(facts, value)  # type: ignore[no-any-return]


@cached(256)
def _changer(kind: Any, name: str) -> Callable[[Any, object], Any]:
    # Written out once for each class, as attrs writes `__init__`.
    fields = [field for field in attrs.fields(kind) if field.init]
    values = (f"{f.alias}={'value' if f.name == name else f'facts.{f.name}'}" for f in fields)
    source = f"lambda facts, value: kind({', '.join(values)})"
    changer: Callable[[Any, object], Any] = eval(source, {"kind": kind})
    return changer

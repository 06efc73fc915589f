"""Turning the library's values, and a game's own facts, into plain JSON."""

from collections.abc import Iterable, Mapping
from dataclasses import fields, is_dataclass
from enum import Enum
from typing import Any

import attrs


def plain(value: object) -> Any:
    """The value as lists, dicts, strings and numbers. A card becomes its text."""
    if isinstance(value, Enum):
        return plain(value.value)
    if value is None or isinstance(value, str | int | float):
        return value
    if hasattr(value, "to_dict"):
        return value.to_dict()
    if isinstance(value, Mapping):
        return {str(plain(key)): plain(item) for key, item in value.items()}
    if isinstance(value, set | frozenset):
        # A set's own order differs from one process to the next.
        return sorted(map(plain, value), key=str)
    if isinstance(value, Iterable):
        return [plain(item) for item in value]
    if attrs.has(type(value)) or is_dataclass(value):
        return plain_fields(value)
    return str(value)


def plain_fields(value: Any) -> dict[str, Any]:
    """The public fields of an attrs or dataclass instance, as plain JSON."""
    declared = fields(value) if is_dataclass(value) else attrs.fields(type(value))
    return {f.name: plain(getattr(value, f.name)) for f in declared if not f.name.startswith("_")}

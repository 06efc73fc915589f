"""Catching the subclassing mistakes that attrs would let pass in silence."""

from typing import Any

import attrs
from typing_extensions import Format, get_annotations

# Overriding one of these would part it from the others, so each names its hook.
_INSTEAD = {
    "start": "begin or dealing",
    "legal_actions": "choices",
    "apply": "perform",
    "step": "perform",
    "why_not": "refusal",
    "view": "zones",
    "sample": "clues",
    "deck": "pack",
    "__attrs_post_init__": "check_options",
}


def check_definition(game: Any) -> None:
    """Runs on the class as written, before attrs drops what it does not take for a field."""
    written = vars(game)
    if "__attrs_attrs__" in written:
        return
    for name, hook in _INSTEAD.items():
        if name in written:
            raise TypeError(f"{game.__name__} must not override {name}; override {hook} instead")
    annotations = get_annotations(game, format=Format.FORWARDREF)
    for field in game.__attrs_attrs__:
        if field.name in written and "ClassVar" in str(annotations.get(field.name, "ClassVar")):
            raise TypeError(
                f"{game.__name__}.{field.name} is an option, so it needs its type to take effect: "
                f"write `{field.name}: {type(written[field.name]).__name__} = ...`"
            )
    if "name" in annotations and "ClassVar" not in str(annotations["name"]):
        raise TypeError(f"{game.__name__}.name is not an option: write `name: ClassVar = ...`")


def check_decorated(kind: type, base: type) -> None:
    for parent in kind.__mro__:
        if issubclass(parent, base) and "__attrs_attrs__" not in vars(parent):
            raise TypeError(
                f"{parent.__name__} needs the decorator @attrs.frozen(kw_only=True), "
                "or attrs ignores its fields"
            )
    if not attrs.has(kind) or kind.__hash__ is None:
        raise TypeError(f"{kind.__name__} must be frozen: use @attrs.frozen(kw_only=True)")

"""Values as a fixed number of floats, laid out from their type annotations."""

import dataclasses
from collections.abc import Callable, Iterable, MutableSequence, Sequence
from enum import Enum
from types import NoneType, UnionType
from typing import Any, Literal, NamedTuple, TypeAlias, Union, get_args, get_origin, get_type_hints
from zlib import crc32

import attrs

from rummy44._cards import Card, CardSet, Suit
from rummy44._errors import Rummy44Error
from rummy44.adapters._ranges import Ranges
from rummy44.engine import Secret
from rummy44.engine._annotations import field_types
from rummy44.melds import Meld, MeldKind

# Past this, a 32-bit float no longer holds every whole number.
LARGEST = 2**24
WORD_BITS = 16
DEEPEST = 8

Floats: TypeAlias = MutableSequence[float]


class Feature(NamedTuple):
    """How many floats a value takes, and how to write it over zeros, from a given place."""

    size: int
    write: Callable[[Floats, int, Any], None]


def _write_number(out: Floats, at: int, value: float) -> None:
    out[at] = max(-LARGEST, min(LARGEST, value))


def _write_word(out: Floats, at: int, word: str) -> None:
    # Games do not list their phases, so a word is known by its checksum.
    checksum = crc32(word.encode())
    for bit in range(WORD_BITS):
        out[at + bit] = checksum >> bit & 1


NOTHING = Feature(0, lambda out, at, value: None)
NUMBER = Feature(1, _write_number)
WORD = Feature(WORD_BITS, _write_word)


def one_of(values: Iterable[object]) -> Feature:
    """A 1 in the value's place. Anything else, such as None, is all zeros."""
    places = {value: place for place, value in enumerate(dict.fromkeys(values))}

    def write(out: Floats, at: int, value: object) -> None:
        if value in places:
            out[at + places[value]] = 1

    return Feature(len(places), write)


def counts(cards: Sequence[Card]) -> Feature:
    """How many copies there are of each card."""
    places = {card: place for place, card in enumerate(cards)}

    def write(out: Floats, at: int, held: Iterable[Card]) -> None:
        for card in held:
            if card in places:
                out[at + places[card]] += 1

    return Feature(len(cards), write)


def order(cards: Sequence[Card]) -> Feature:
    """1 for the last card, 1/2 for the one before, and so on."""
    places = {card: place for place, card in enumerate(cards)}

    def write(out: Floats, at: int, pile: Sequence[Card]) -> None:
        for place, card in enumerate(pile):
            if card in places:
                out[at + places[card]] = 1 / (len(pile) - place)

    return Feature(len(cards), write)


def joined(features: Sequence[Feature], split: Callable[[Any], Iterable[Any]]) -> Feature:
    """Features side by side. Those that `split` gives no value for stay zero."""

    def write(out: Floats, at: int, value: object) -> None:
        for feature, piece in zip(features, split(value), strict=False):
            feature.write(out, at, piece)
            at += feature.size

    return Feature(sum(feature.size for feature in features), write)


def optional(feature: Feature, is_present: Callable[[Any], bool]) -> Feature:
    return joined([NUMBER, feature], lambda value: (1, value) if is_present(value) else ())


def fields_of(kind: Any) -> dict[str, Any] | None:
    """The public fields of an attrs class, a dataclass or a named tuple, with their types."""
    if attrs.has(kind):
        types = field_types(kind)
    elif dataclasses.is_dataclass(kind):
        hints = get_type_hints(kind)
        types = {field.name: hints[field.name] for field in dataclasses.fields(kind)}
    elif hasattr(kind, "_fields"):
        types = get_type_hints(kind)
    else:
        return None
    return {name: annotation for name, annotation in types.items() if not name.startswith("_")}


@attrs.frozen
class Facts:
    """Lays out the facts of one game's deal."""

    cards: Sequence[Card]
    suits: Sequence[Suit]
    players: int
    ranges: Ranges

    def field(self, annotation: Any, path: str) -> Feature:
        if path.count(".") > DEEPEST:
            raise _no_encoding(path, "it is nested too deeply")
        return self._of(annotation, path) if self.ranges.get(path, range(1)) else NOTHING

    def _of(self, annotation: Any, path: str) -> Feature:
        origin, arguments = get_origin(annotation), get_args(annotation)
        if simple := self._simple(annotation):
            return simple
        if origin is Literal:
            return one_of(arguments)
        if origin in (Union, UnionType):
            kinds = [kind for kind in arguments if kind is not NoneType]
            each = [optional(self._of(kind, path), _test_for(kind)) for kind in kinds]
            return joined(each, lambda value: [value] * len(each))
        if origin is Secret:
            known = joined([NUMBER, self._of(arguments[0], path)], lambda s: (1, s.value))
            return joined(
                [one_of(range(self.players)), known],
                lambda secret: (secret.seat,) if secret.is_hidden else (secret.seat, secret),
            )
        if origin is frozenset:
            if arguments == (Card,):
                return counts(self.cards)
            return joined([self._many(arguments[0], path)], lambda items: [sorted(items, key=repr)])
        if origin is tuple and arguments[1:] == (...,):
            return self._many(arguments[0], path)
        if origin is tuple:
            return joined([self._of(kind, path) for kind in arguments], iter)
        if isinstance(annotation, type) and (fields := fields_of(annotation)) is not None:
            return joined(
                [self.field(kind, f"{path}.{name}") for name, kind in fields.items()],
                lambda value: [getattr(value, name) for name in fields],
            )
        raise _no_encoding(path, f"its type has {annotation!r} in it")

    def _simple(self, kind: Any) -> Feature | None:
        if isinstance(kind, type) and issubclass(kind, Enum):
            return one_of(self.suits if kind is Suit else kind)
        if kind in (int, bool, float):
            return NUMBER
        if kind is str:
            return WORD
        if kind is Card:
            return one_of(self.cards)
        if kind is CardSet:
            return counts(self.cards)
        if kind is Meld:
            return joined(
                [counts(self.cards), counts(self.cards), NUMBER],
                lambda meld: (meld.cards, meld.takes, meld.kind is MeldKind.RUN),
            )
        return None

    def _many(self, kind: Any, path: str) -> Feature:
        """The length, and then as many of the latest items as there is room for."""
        if kind is Card:
            return joined([counts(self.cards), order(self.cards)], lambda cards: (cards, cards))
        room = len(self.ranges.get(path, range(self.players)))
        return joined(
            [NUMBER, *[self._of(kind, path)] * room], lambda items: (len(items), *items[-room:])
        )


def _test_for(annotation: Any) -> Callable[[Any], bool]:
    if get_origin(annotation) is Literal:
        return lambda value: value in get_args(annotation)
    kind = (int, float) if annotation is float else get_origin(annotation) or annotation
    return lambda value: isinstance(value, kind)


def _no_encoding(path: str, cause: str) -> Rummy44Error:
    key = ".".join(path.split(".")[:2]) if path.count(".") > DEEPEST else path
    return Rummy44Error(
        f"{key} cannot go into an observation, because {cause}; change its type, or leave it out "
        f"with adapter_ranges = {{{key!r}: range(0)}}"
    )

"""A pack of one's own, printed from a description of its suits and ranks."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from threading import Lock
from typing import Any, final, overload
from weakref import WeakValueDictionary

from rummy44._base.errors import InvalidOptionError, quoted
from rummy44._base.immutable import Immutable
from rummy44._base.pictured import Pictured
from rummy44._cards.card import BUILT_IN_PLACES, OWN_PLACES, Card, Suit, SuitPrint, print_card
from rummy44._cards.deck import Deck, with_copies
from rummy44._cards.notation import words
from rummy44._cards.own import Numbering
from rummy44.packs._faces import RankFace, SpecialFace, SuitFace, checked_ranks, listed


@final
class Pack(Immutable, Pictured, Sequence[Card]):
    """One of each card of a pack: each rank in each suit, and then the special cards.

    A rank is a number or a :class:`RankFace`. There are at most 256 different cards. They can be
    mixed with built-in cards, but not with those of another ``Pack``. Equal descriptions give the
    same pack, in any process.

    >>> from rummy44.packs import Pack, RankFace, SpecialFace, SuitFace
    >>> pack = Pack(
    ...     suits=[SuitFace("red", "R", colour="#c62828"), SuitFace("blue", "B", colour="#1559b7")],
    ...     ranks=[1, 2, RankFace(3, "S", "skip")],
    ...     specials=[SpecialFace("wild", "W")],
    ... )
    >>> list(pack)
    [1R, 2R, SR, 1B, 2B, SB, W]
    >>> pack.deck().parse_card("sb").rank_name
    'skip'
    """

    __slots__ = ("__weakref__", "_cards", "_description", "_numbering")

    _cards: tuple[Card, ...]
    _description: tuple[tuple[SuitFace, ...], tuple[RankFace, ...], tuple[SpecialFace, ...]]
    _numbering: Numbering

    def __new__(
        cls,
        suits: Iterable[SuitFace] = (),
        ranks: Iterable[int | RankFace] = (),
        specials: Iterable[SpecialFace] = (),
    ) -> Pack:
        description = (
            listed("suits", suits, SuitFace),
            checked_ranks(ranks),
            listed("specials", specials, SpecialFace),
        )
        # Cards compare by identity, so each pack must be printed only once.
        with _printing:
            if (pack := _printed.get(description)) is None:
                pack = object.__new__(cls)
                object.__setattr__(pack, "_description", description)
                object.__setattr__(pack, "_cards", _told_apart(tuple(pack._print())))
                object.__setattr__(pack, "_numbering", Numbering(pack._cards))
                _printed[description] = pack
        return pack

    @property
    def suits(self) -> tuple[Suit, ...]:
        """Its suits, in order. Each special card has one to itself, which is not among these."""
        return tuple(dict.fromkeys(card.suit for card in self if not card.is_special))

    def deck(self, copies: int = 1, jokers: int = 0) -> Deck:
        """So many of each card, in pack order, with that many jokers in all."""
        return with_copies(self._cards, copies, jokers)

    def _print(self) -> Iterator[Card]:
        suits, ranks, specials = self._description
        faces = [(suit, suit.letter, suit.ranks or ranks) for suit in suits]
        if empty := [suit.name for suit, _, its_ranks in faces if not its_ranks]:
            raise InvalidOptionError(f"the suit {empty[0]} has no ranks")
        count = sum(len(its_ranks) for *_, its_ranks in faces) + len(specials)
        if not 1 <= count <= OWN_PLACES:
            raise InvalidOptionError(f"a pack has 1 to {OWN_PLACES} different cards, not {count}")
        _refuse_twins("suits", [s.name.upper() for s in suits] + [s.name.upper() for s in specials])
        _refuse_twins("suits", [suit.letter.upper() for suit in suits if suit.letter])
        _refuse_twins("suits", [suit.sign for suit in suits if suit.sign])
        indexes = iter(range(BUILT_IN_PLACES, BUILT_IN_PLACES + count))
        for face, letter, its_ranks in faces:
            suit = self._new_suit(face, letter)
            for rank in its_ranks:
                yield print_card(rank.rank, suit, next(indexes), rank.numeral, rank.name)
        for special in specials:
            yield print_card(0, self._new_suit(special, special.text), next(indexes), "", "")

    def _new_suit(self, face: SuitFace | SpecialFace, letter: str) -> Suit:
        # Not a member, but an instance, so that it goes wherever a built-in suit does.
        suit = str.__new__(Suit, face.name)
        suit._name_, suit._value_ = face.name.upper(), face.name
        suit._print = SuitPrint(letter, face.sign, face.colour, {}, self)
        return suit

    def _suit_named(self, name: str) -> Suit:
        return next(card.suit for card in self if card.suit == name)

    @overload
    def __getitem__(self, index: int) -> Card: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Card, ...]: ...
    def __getitem__(self, index: int | slice) -> Card | tuple[Card, ...]:
        return self._cards[index]

    def __iter__(self) -> Iterator[Card]:
        return iter(self._cards)

    def __len__(self) -> int:
        return len(self._cards)

    def __reduce__(self) -> tuple[Any, ...]:
        return (Pack, self._description) if self[0]._pack else (of_built_in, (self._cards,))

    def __repr__(self) -> str:
        return f"<Pack of {len(self)}: {self[0]} ... {self[-1]}>"


_printed: WeakValueDictionary[object, Pack] = WeakValueDictionary()
_printing = Lock()


def of_built_in(cards: Iterable[Card]) -> Pack:
    """A pack that prints no cards of its own."""
    chosen = tuple(cards)
    with _printing:
        if (pack := _printed.get(chosen)) is None:
            pack = _printed[chosen] = object.__new__(Pack)
            object.__setattr__(pack, "_cards", chosen)
    return pack


def _told_apart(cards: tuple[Card, ...]) -> tuple[Card, ...]:
    for text in map(str, cards):
        # A record takes a hash for the start of a comment, and a colon for the end of a name.
        if words(text) != [text] or re.search(r"[#:]", text) or not text.isprintable():
            raise InvalidOptionError(f"{quoted(text)} could not be typed as a card")
    _refuse_twins("cards", [str(card).upper() for card in cards])
    return cards


def _refuse_twins(things: str, texts: list[str]) -> None:
    if len(set(texts)) < len(texts):
        twin = max(texts, key=texts.count)
        raise InvalidOptionError(f"two {things} are written {quoted(twin)}, whatever the case")

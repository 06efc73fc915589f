"""Choosing the picture for a thing, and saving it."""

from collections.abc import Iterable, Sequence
from os import PathLike
from typing import Any, Literal, TypeAlias

from rummy44 import Card, Meld, State, View
from rummy44._base.errors import Rummy44Error, hint, quoted
from rummy44._base.files import as_path, write_file
from rummy44._cards.card import checked_cards
from rummy44.display import Scene
from rummy44.families import Trick
from rummy44.languages import Language
from rummy44.melds import Arrangement
from rummy44.pictures import _loose
from rummy44.pictures._artist import Artist, seat_names
from rummy44.pictures._colours import on_paper
from rummy44.pictures._table import NARROW, WIDE, outline, table

Thing: TypeAlias = Card | Iterable[Card] | Meld | Arrangement | Trick | View[Any] | State[Any]


def svg(
    thing: Thing,
    *,
    faces: Literal["standard", "phase10", "tarot"] | None = None,
    names: Sequence[str] | None = None,
    language: str | Language = "en",
    narrow: bool = False,
    style: Literal["felt", "paper"] = "felt",
    highlight: Iterable[Card] = (),
) -> str:
    """A picture of a card, some cards, a deck, meld, arrangement, trick, view or state.

    A state's picture shows every hand, and a view's holds only what its seat sees. The text is
    one ``<svg>`` element, fit for a file or a web page.

    :param faces: Shows the 44 cards as those of another pack that stand in for them.
    :param names: The players' names, by seat.
    :param language: That of every word, and of the indices on the cards.
    :param narrow: Lays it out for a phone.
    :param style: ``"paper"`` is light, to save ink.
    :param highlight: Cards to make stand out. Each must be face up in the picture.

    >>> from rummy44.pictures import svg
    >>> "<title>jack of clubs (11A)</title>" in svg(Card(11, Suit.A), faces="standard")
    True
    """
    if style not in (styles := ("felt", "paper")):
        raise Rummy44Error(f"there is no style {quoted(style)}; {hint(style, styles)}")
    rules = thing.rules if isinstance(thing, State | View) else None
    if isinstance(thing, Trick):
        if thing.winner not in thing.seats or len(thing.seats) != len(checked_cards(thing.cards)):
            raise Rummy44Error("a trick needs a card for each seat, and one of them as its winner")
        names = seat_names(names, max(thing.seats) + 1, or_more=True)
    else:
        names = seat_names(names, rules.players) if rules else ()
    artist = Artist(language, names, rules, faces, dict.fromkeys(checked_cards(highlight)))
    picture = _drawn(artist, thing, NARROW if narrow else WIDE)
    if missing := [str(card) for card in artist.highlight if card not in artist.highlighted]:
        raise Rummy44Error(f"cannot highlight {' '.join(missing)}: not face up in this picture")
    return on_paper(picture) if style == "paper" else picture


def _drawn(artist: Artist, thing: Thing, width: int) -> str:
    match thing:
        case State() | View():
            return table(artist, outline(artist, Scene(thing)), width)
        case Trick():
            return _loose.trick_picture(artist, thing, width)
        case Card():
            return _loose.card_picture(artist, thing)
        case Meld():
            return _loose.meld_picture(artist, thing, width)
        case Arrangement():
            return _loose.arrangement_picture(artist, thing, width)
        case Iterable():
            return _loose.cards_picture(artist, thing, width)
    raise Rummy44Error(
        f"cannot draw {quoted(thing)}; "
        "give cards, a meld, an arrangement, a trick, a view or a state"
    )


def save(
    thing: Thing,
    path: str | PathLike[str],
    *,
    faces: Literal["standard", "phase10", "tarot"] | None = None,
    names: Sequence[str] | None = None,
    language: str | Language = "en",
    narrow: bool = False,
    style: Literal["felt", "paper"] = "felt",
    highlight: Iterable[Card] = (),
) -> None:
    """Write the picture that :func:`svg` draws to a file whose name ends in ``.svg``."""
    file = as_path(path)
    if file.suffix.lower() != ".svg":
        raise Rummy44Error(f"a picture's name must end in .svg, and {quoted(file.name)} does not")
    picture = svg(
        thing,
        faces=faces,
        names=names,
        language=language,
        narrow=narrow,
        style=style,
        highlight=highlight,
    )
    write_file(file, f"{picture}\n")

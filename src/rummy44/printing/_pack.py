"""Cards to cut out."""

from collections.abc import Iterable
from itertools import islice

from rummy44 import Card, Message, Rummy44Error
from rummy44._base.messages import capitalised
from rummy44._cards.card import checked_cards
from rummy44.languages import Language
from rummy44.languages._titles import AnyGame, rules_of
from rummy44.pictures._artist import Artist
from rummy44.pictures._card import FULL, back, ink_on
from rummy44.pictures._colours import BACK_LINE
from rummy44.pictures._figure import Figure, document, tag
from rummy44.pictures._loose import CARDS
from rummy44.printing._typesetting import Paper, for_print, typeset

MOST_CARDS = 1000

# A busy pattern keeps a face from showing through thin paper.
_LOZENGES = "".join(f"M{x} {y}l2 3-2 3-2-3z" for x in range(8, 53, 4) for y in range(6, 73, 6))


def pack(
    cards: AnyGame | Iterable[Card],
    *,
    backs: bool = True,
    paper: Paper = "a4",
    language: str | Language = "en",
) -> bytes:
    """Up to 1,000 cards, or those of a game, at 63 by 88 mm and nine to a page, with cut marks.

    :param backs: Whether a page of backs follows each page of faces, for printing on both sides.
    :param language: That of the indices, such as ``D`` for a queen in French.
    """
    rules = None
    if isinstance(cards, str) or not isinstance(cards, Iterable):
        rules = rules_of(cards)
        cards = rules.deck
    cards = checked_cards(islice(cards, MOST_CARDS + 1))
    if not 1 <= len(cards) <= MOST_CARDS:
        words = Message("print.card_count", "a printed pack has 1 to {most:,} cards")
        raise Rummy44Error(words.with_details(most=MOST_CARDS))
    artist = Artist(language, (), rules, None)
    title = CARDS.with_details(count=len(cards))

    def picture(markup: str) -> str:
        return for_print(document(Figure(*FULL, markup), "", "", ""))

    pattern = back(FULL).markup + tag("path", d=_LOZENGES, fill=BACK_LINE)
    return typeset(
        "pack",
        paper,
        artist.speaker,
        artist.title or capitalised(artist.say(title)),
        cards=[picture(ink_on(artist.faces.face(card), FULL)) for card in cards],
        back=picture(pattern) if backs else None,
    )

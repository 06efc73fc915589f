"""Pictures of cards away from any table."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from rummy44 import Card, Deck, Meld, Message
from rummy44._base.messages import capitalised
from rummy44._cards.card import checked_cards
from rummy44.display import Plays, Spot, Spread
from rummy44.display._facts import meld_spot
from rummy44.families import Trick
from rummy44.melds import Arrangement
from rummy44.pictures._artist import Artist
from rummy44.pictures._card import FULL
from rummy44.pictures._description import described
from rummy44.pictures._fans import fan
from rummy44.pictures._figure import Figure, column, document, flow, on_felt
from rummy44.pictures._spots import captioned
from rummy44.pictures._text import escaped

CARDS = Message("picture.cards", "{count:card|cards}")
POINTS = Message("picture.points", "{count:point|points}")
_APART = FULL.width + 3


def card_picture(artist: Artist, card: Card) -> str:
    name = artist.faces.name(card)
    words = artist.sentence(Message("picture.card", "a playing card: {name}", name=name))
    return _document(artist, artist.card(card, FULL).scaled(1.5), name, words)


def cards_picture(artist: Artist, given: Iterable[Card], room: int) -> str:
    cards = checked_cards(given)
    title = CARDS.with_details(count=len(cards))
    words = f"{artist.spoken(cards)}."
    if isinstance(given, Deck):
        title = Message("picture.deck", "a deck of {cards}", cards=title)
        order = Message("picture.deck_order", "from the top: {cards}", cards=artist.spoken(cards))
        words = artist.sentence(order)
    if FULL.span(len(cards)) <= room:
        figure = fan(artist, cards, FULL, room, _APART)
    else:
        figure = column([fan(artist, line, FULL, room) for line in _lines(cards)], 4, 0)
    return _document(artist, figure, capitalised(artist.say(title)), words)


def _lines(cards: Sequence[Card]) -> list[Sequence[Card]]:
    """A pack in order has a suit to a line, and its special cards together."""
    runs = groupby(cards, lambda card: None if card.is_special else card.suit)
    lines: list[Sequence[Card]] = [tuple(run) for _, run in runs]
    return lines if len(cards) >= 6 * len(lines) else [cards]


def meld_picture(artist: Artist, meld: Meld, room: int) -> str:
    count = len(meld.cards)
    if meld.kind.value == "run":
        title = Message("picture.a_run", "a run of {count:card|cards}", count=count)
    else:
        title = Message("picture.a_set", "a set of {count:card|cards}", count=count)
    figure, words = fan(artist, meld.cards, FULL, room, _APART), f"{artist.spoken(meld.cards)}."
    return _document(artist, figure, capitalised(artist.say(title)), words)


def arrangement_picture(artist: Artist, arrangement: Arrangement, room: int) -> str:
    spots = [*map(meld_spot, arrangement.melds)]
    for card, meld in arrangement.layoffs:
        spots.append(Spread(Message("picture.onto", "onto meld {meld}", meld=meld), [card]))
    if arrangement.discard:
        spots.append(Spread(Message("picture.discard", "discard"), [arrangement.discard]))
    points = POINTS.with_details(count=arrangement.points)
    deadwood = Message("picture.deadwood", "deadwood, {points}", points=points)
    title = Message("picture.arranged", "a hand arranged to leave {points}", points=points)
    return _on_a_cloth(artist, title, [*spots, Spread(deadwood, arrangement.deadwood)], room)


def trick_picture(artist: Artist, trick: Trick, room: int) -> str:
    name = Message("table.trick", "trick")
    plays = Plays(name, tuple(trick.seats), trick.cards, winner=trick.winner)
    title = Message("picture.trick", "a trick won by {seat:seat}", seat=trick.winner)
    return _on_a_cloth(artist, title, [plays], room)


def _on_a_cloth(artist: Artist, title: Message, spots: Sequence[Spot], room: int) -> str:
    figure = on_felt(flow([captioned(artist, spot, FULL, room) for spot in spots], room, 16), 12)
    words = " ".join(described(artist, spot) for spot in spots)
    return _document(artist, figure, capitalised(artist.say(title)), words)


def _document(artist: Artist, figure: Figure, title: str, words: str) -> str:
    description = escaped(words) + artist.highlights
    return document(figure, title, description, artist.speaker.language.code)

"""The things that lie on a table. Each can draw itself, and say the same in words."""

from collections.abc import Sequence
from typing import Protocol

import attrs

from rummy44._cards.card import Card
from rummy44.pictures._faces import Faces
from rummy44.pictures._fans import (
    BACK_STEP,
    FULL,
    PAPER,
    Size,
    backs,
    fan,
)
from rummy44.pictures._figure import (
    CHALK,
    FAINT,
    GOLD,
    RIM,
    SHADE,
    Figure,
    box,
    column,
    flow,
    label,
    row,
    tag,
)
from rummy44.pictures._text import capitalised, counted


class Spot(Protocol):
    def draw(self, faces: Faces, size: Size, room: float) -> Figure: ...
    def describe(self, faces: Faces) -> str: ...


def _captioned(figure: Figure, words: str, room: float) -> Figure:
    return column([figure, label(words, room=room)], 2)


@attrs.frozen
class Spread:
    """Cards that can all be read, such as a meld. `places` keeps room for that many."""

    name: str
    cards: Sequence[Card]
    places: int = 0

    def draw(self, faces: Faces, size: Size, room: float) -> Figure:
        cards = _captioned(fan(self.cards, faces, size, room), self.name, room)
        return cards.padded(min(room, size.span(self.places)))

    def describe(self, faces: Faces) -> str:
        return f"{capitalised(self.name)}: {faces.spoken(self.cards)}."


@attrs.frozen
class Pile:
    """A face-up pile with its top card last. Only the top `places` cards are drawn."""

    name: str
    cards: Sequence[Card]
    places: int = 3

    def draw(self, faces: Faces, size: Size, room: float) -> Figure:
        buried = len(self.cards) - self.places
        caption = f"{self.name} ({len(self.cards)})" if buried > 0 else self.name
        cards = _captioned(fan(self.cards[-self.places :], faces, size, room), caption, room)
        return cards.padded(max(size.span(self.places), label(f"{self.name} (00)").width))

    def describe(self, faces: Faces) -> str:
        order = ", from the top" if len(self.cards) > 1 else ""
        return f"{capitalised(self.name)}{order}: {faces.spoken(reversed(self.cards))}."


@attrs.frozen
class FaceDown:
    """Cards that are only counted."""

    name: str
    count: int

    def draw(self, faces: Faces, size: Size, room: float) -> Figure:
        width = size.span(2, BACK_STEP)
        return _captioned(backs(self.count, size, width).padded(width), self.name, room)

    def describe(self, faces: Faces) -> str:
        cards = f"{counted(self.count, 'card')} face down" if self.count else "no cards"
        return f"{capitalised(self.name)}: {cards}."


@attrs.frozen
class Plays:
    """A trick: a place for each player, the leader first, and the cards played so far."""

    name: str
    players: Sequence[str]
    cards: Sequence[Card]
    winner: int | None = None
    """The winning card's place."""
    size: Size = FULL

    def draw(self, faces: Faces, size: Size, room: float) -> Figure:
        places = [self._place(place, faces) for place in range(len(self.players))]
        plays = flow(places, room, 2)
        return column([label(self.name, room=plays.width + 20), plays], 4)

    def _place(self, place: int, faces: Faces) -> Figure:
        width = self.size.width + 10
        card = fan(self.cards[place : place + 1], faces, self.size, width)
        if place == self.winner:
            ring = box(card.width + 6, card.height + 6, 8, GOLD, x=-3, y=-3)
            card = card._replace(markup=ring + card.markup)
        name = label(self.players[place], 11, GOLD if place == self.winner else FAINT, width)
        return column([card, name], 3).padded(width)

    def describe(self, faces: Faces) -> str:
        plays = zip(self.players, self.cards, strict=False)
        told = "; ".join(f"{player} played {faces.spoken([card])}" for player, card in plays)
        return f"{capitalised(self.name)}: {told or 'no cards'}."


@attrs.frozen
class Grid:
    """A row for each suit of the pack, and a column for each rank."""

    name: str
    pack: Sequence[Card]
    cards: Sequence[Card]
    first_rank: int | None = None
    """The rank that rows start from, whose empty places stand out."""

    def draw(self, faces: Faces, size: Size, room: float) -> Figure:
        suits = sorted({card.suit: card for card in self.pack}.values())
        ranks = sorted({card.rank for card in self.pack})
        across, down = min(42, room // len(ranks)), 34
        laid, markup = set(self.cards), {True: "", False: ""}
        blanks = dict(markup)
        for y, suit in enumerate(card.suit for card in suits):
            look = faces[suit]
            printed = dict.fromkeys(markup, "")
            for card in dict.fromkeys(card for card in self.pack if card.suit is suit):
                left, top = ranks.index(card.rank) * across, y * down
                first = card.rank == self.first_rank and card not in laid
                blanks[card in laid] += tag(
                    "rect",
                    x=left,
                    y=top,
                    width=across - 3,
                    height=down - 3,
                    rx=4,
                    stroke=FAINT if first else None,
                )
                words = look.index(card.rank) + look.letter
                middle = left + (across - 3) / 2
                if card in laid:
                    printed[True] += tag("text", words, x=middle, y=top + 15)
                    printed[True] += look.mark(middle, top + 23, 0.5)
                else:
                    printed[False] += tag("text", words, x=middle, y=top + 19)
            markup[True] += tag("g", printed[True], fill=look.colour)
            markup[False] += printed[False]
        drawing = (
            tag("g", blanks[False], fill=SHADE)
            + tag("g", markup[False], fill="#8dbfad", font_size=11, font_weight="normal")
            + tag("g", blanks[True], fill=PAPER)
            + tag("g", markup[True], font_size=15)
        )
        return Figure(len(ranks) * across - 3, len(suits) * down - 3, drawing)

    def describe(self, faces: Faces) -> str:
        return f"{capitalised(self.name)}: {faces.spoken(self.cards)}."


@attrs.frozen
class Gauge:
    """A running count, on a track that shows the totals that score."""

    name: str
    count: int
    goals: Sequence[int]

    def draw(self, faces: Faces, size: Size, room: float) -> Figure:
        length, most = 330, max(*self.goals, self.count)
        track = box(length, 12, 6, RIM, y=8)
        if self.count:
            track += box(length * self.count / most, 12, 6, GOLD, y=8)
        for goal in self.goals:
            x = length * goal / most
            track += box(2, 20, 0, CHALK, x=x - 1, y=4) + label(str(goal), 13).at(x - 8, 26)
        total = column([label(str(self.count), 36, CHALK), label(self.name)], 0).padded(60)
        return row([total, Figure(length + 8, 44, track)], 14, align=0.7)

    def describe(self, faces: Faces) -> str:
        return f"{capitalised(self.name)}: {self.count}."


@attrs.frozen
class Group:
    """Spots that stay side by side."""

    spots: Sequence[Spot]

    def draw(self, faces: Faces, size: Size, room: float) -> Figure:
        return flow([spot.draw(faces, size, room) for spot in self.spots], room, 12)

    def describe(self, faces: Faces) -> str:
        return " ".join(spot.describe(faces) for spot in self.spots)

"""Drawing the spots that are more than a row of cards: a grid, books, a running count."""

from rummy44 import Card
from rummy44.display import Books, Gauge, Grid, Place
from rummy44.pictures._artist import Artist, once
from rummy44.pictures._card import INDEX, SMALL, Size, back, empty_place
from rummy44.pictures._colours import CHALK, DIM, EDGE, FAINT, GOLD, PAPER, RIM, SHADE
from rummy44.pictures._figure import (
    SMALLEST,
    Figure,
    box,
    column,
    flow,
    label,
    row,
    tag,
    text,
)

_GAP = 3


def grid(artist: Artist, spot: Grid, size: Size, room: int) -> Figure:
    """The cards narrow to fit the room, down to their corners. After that, rows are folded."""
    across = max([1, *map(len, spot.rows)])
    if len(spot.rows) > 2 or across * (size.width + _GAP) > room:
        width = (room + _GAP) // across - _GAP
        size = Size(max(INDEX + 1, min(SMALL.width, width)), SMALL.height)
    return column([_row(artist, places, size, room) for places in spot.rows], _GAP, 0)


@once
def _row(artist: Artist, places: tuple[Place | None, ...], size: Size, room: int) -> Figure:
    return flow([_place(artist, place, size) for place in places], room, _GAP, 0)


@once
def _place(artist: Artist, place: Place | None, size: Size) -> Figure:
    if place is None:
        return Figure(*size)
    if place.card and place.face == "up":
        figure = artist.card(place.card, size)
    elif place.face == "down":
        figure = back(size)
        if place.card:  # The viewer has had a look at it.
            figure = Figure(*size, figure.markup + _hint(artist, place.card, size, CHALK))
    elif place.card:
        figure = Figure(*size, box(*size, 5, SHADE) + _hint(artist, place.card, size, DIM))
    else:
        figure = empty_place(size)
    if place.is_marked and place.face != "up":
        figure = Figure(*size, figure.markup + box(*size, 5, "none", stroke=GOLD))
    if place.number is None:
        return figure
    return column([figure, label(str(place.number), size.width)], 1)


def _hint(artist: Artist, card: Card, size: Size, fill: str) -> str:
    face, middle = artist.faces.face(card), size.width / 2
    hint = text(face.numeral, middle, size.height / 2 - 4, SMALLEST, room=size.width - 4)
    hint += face.look.mark(middle, size.height / 2 + 10, 0.5) or text(
        face.look.letter, middle, size.height / 2 + 14, SMALLEST, room=size.width - 4
    )
    return tag("g", hint, fill=fill)


def books(artist: Artist, spot: Books, room: int) -> Figure:
    pairs = zip(spot.books, spot.owners, strict=False)
    return flow([_book(artist, cards, owner) for cards, owner in pairs], room, 0)


@once
def _book(artist: Artist, cards: tuple[Card, ...], owner: int | None) -> Figure:
    """Only the top card shows whole, so that a book takes little more room than one card."""
    width = 59
    if owner is None or not cards:
        index = artist.faces.face(cards[0]).numeral if cards else ""
        rank = text(index, SMALL.width / 2, 30, 15, room=SMALL.width - 4, fill=DIM)
        figure = Figure(*SMALL, empty_place(SMALL).markup + rank)
    else:
        top = artist.card(cards[-1], SMALL)
        under = "".join(box(*SMALL, 5, PAPER, x=x, stroke=EDGE) for x in (0, 3, 6))
        figure = Figure(top.width + 9, top.height, under + top.at(9, 0))
    name = label("" if owner is None else artist.name(owner), width)
    return column([figure, name], 2).padded(width)


@once
def gauge(_: Artist, spot: Gauge, room: int) -> Figure:
    """The count, beside a track that shows the totals that matter."""
    count = label(str(spot.count), room // 2, CHALK, 34, bold=True).padded(56)
    if not spot.goals:
        return count
    return row([count, _track(spot.count, spot.goals, min(room - count.width - 10, 340))], 10, 0.5)


def _track(count: int, goals: tuple[int, ...], width: int) -> Figure:
    length, most, free = width - 20, max(1, count, *goals), 0
    track = [box(length, 12, 6, RIM, y=4)]
    if count > 0:
        track.append(box(length * count / most, 12, 6, GOLD, y=4))
    for goal in sorted(goal for goal in goals if goal >= 0):
        x, number = length * goal // most, label(str(goal), width, FAINT)
        track.append(box(2, 20, 0, CHALK, x=x - 1))
        if (left := min(max(0, x - number.width // 2), width - number.width)) >= free:
            track.append(number.at(left, 21))
            free = left + number.width + 2
    return Figure(width, 38, "".join(track))

"""Cards side by side, face up or face down."""

from collections.abc import Sequence
from math import ceil

from rummy44._cards.card import Card
from rummy44.pictures._artist import Artist, once
from rummy44.pictures._card import INDEX, Size, back, empty_place
from rummy44.pictures._colours import CHALK
from rummy44.pictures._figure import Figure, column, shifted, text

BACK_STEP, STACK_STEP = 7, 3


def fan(
    artist: Artist, cards: Sequence[Card], size: Size, room: int, widest_step: int = INDEX
) -> Figure:
    """Face-up cards, as far apart as the room and `widest_step` allow, on more lines if need be."""
    if len(cards) < 2:
        return artist.card(cards[0], size) if cards else empty_place(size)
    most = max(1, (room - size.width) // INDEX + 1)
    each = ceil(len(cards) / ceil(len(cards) / most))
    step = min(widest_step, (room - size.width) // max(1, each - 1))
    if step < size.width:  # Any more would show a blank strip, where a real card has its pips.
        step = INDEX + (step > INDEX + 1) * 2
    if each == len(cards):
        return _line(artist, cards, size, step)
    lines = (cards[first : first + each] for first in range(0, len(cards), each))
    return column([_line(artist, line, size, step) for line in lines], 4, 0)


def _line(artist: Artist, cards: Sequence[Card], size: Size, step: int) -> Figure:
    covered = step < size.width
    under = [artist.card(card, size, covered).markup for card in cards[:-1]]
    markup = _slots(artist, len(cards), step).format(*under, artist.card(cards[-1], size).markup)
    return Figure(size.span(len(cards), step), size.height, markup)


@once
def _slots(artist: Artist, count: int, step: int) -> str:
    """A line with `{}` for each card."""
    line = "".join(shifted("{}", n * step, 0) for n in range(count))
    return "{}".join(map(artist.share, line.split("{}")))


@once
def backs(artist: Artist, count: int, size: Size, room: int, step: int) -> Figure:
    """Face-down cards, with their number on the last. Those that do not fit are only counted."""
    if not count:
        return empty_place(size)
    drawn = max(1, min(count, (room - size.width) // step + 1))
    width = size.span(drawn, step)
    middle, baseline = width - size.width / 2, size.height / 2 + 5
    number = text(str(count), middle, baseline, 15, bold=True, room=size.width - 10, fill=CHALK)
    cards = [artist.share(back(size).markup)] * drawn
    return Figure(width, size.height, _slots(artist, drawn, step).format(*cards) + number)

"""Cards side by side, face up or face down."""

from collections.abc import Sequence
from itertools import groupby
from math import ceil
from typing import NamedTuple

from rummy44._cards.card import Card
from rummy44.pictures._faces import Faces, Look
from rummy44.pictures._figure import CHALK, OUTLINE, Figure, box, column, tag

PAPER, EDGE, INK = "#fffdf7", "#7d8590", "#1c2128"
BACK, BACK_LINE = "#9c2f3b", "#dfa0a0"
INDEX = 21
"""How much of a covered card must show for its rank and suit to be read."""
BACK_STEP, STACK_STEP = 9, 3


class Size(NamedTuple):
    width: int
    height: int

    def span(self, count: int, step: float = INDEX) -> float:
        """The width of a fan of so many cards."""
        return self.width + step * max(0, count - 1)


FULL, SMALL = Size(46, 64), Size(34, 48)


def fan(
    cards: Sequence[Card], faces: Faces, size: Size, room: float, widest_step: float = INDEX
) -> Figure:
    """Face-up cards, as far apart as the room and `widest_step` allow, on more lines if need be."""
    if not cards:
        return empty_place(size)
    most = max(1, int((room - size.width) // INDEX) + 1)
    each = ceil(len(cards) / ceil(len(cards) / most))
    step = min(widest_step, (room - size.width) // max(1, each - 1))
    lines = (cards[first : first + each] for first in range(0, len(cards), each))
    return column((_face_up(line, faces, size, step) for line in lines), 4, align=0)


def _face_up(cards: Sequence[Card], faces: Faces, size: Size, step: float) -> Figure:
    markup = _blanks(len(cards), size, step, PAPER, EDGE)
    for suit, run in groupby(enumerate(cards), lambda placed: placed[1].suit):
        printed = "".join(
            _print(card, faces[suit], size, n * step, step >= size.width or n == len(cards) - 1)
            for n, card in run
        )
        markup += tag("g", printed, fill=faces[suit].colour)
    return Figure(size.span(len(cards), step), size.height, markup)


def _print(card: Card, look: Look, size: Size, left: float, uncovered: bool) -> str:
    numeral, x = look.numeral(card.rank), left + 11
    narrow = {"font_size": 15, "letter_spacing": -1} if len(numeral) > 1 else {}
    markup = tag("text", numeral, x=x, y=17, **narrow)
    if look.letter:
        markup += tag("text", look.letter, x=x, y=31, font_size=17 if card.is_joker else 13)
    if uncovered and size is FULL:
        markup += look.mark(left + 29, 47, 1.1)
    if not look.letter:
        return markup + look.mark(x, 28, 0.65)
    return markup if uncovered and size is FULL else markup + look.mark(x, 39.5, 0.5)


def _blanks(count: int, size: Size, step: float, fill: str, stroke: str) -> str:
    cards = (
        tag("rect", x=n * step, width=size.width, height=size.height, rx=5) for n in range(count)
    )
    return tag("g", "".join(cards), fill=fill, stroke=stroke)


def backs(count: int, size: Size, room: float, step: int = BACK_STEP) -> Figure:
    """Face-down cards, with their number on the last. Those that do not fit are only counted."""
    if not count:
        return empty_place(size)
    drawn = max(1, min(count, int((room - size.width) // step) + 1))
    width = size.span(drawn, step)
    left, middle = width - size.width, width - size.width / 2
    markup = (
        _blanks(drawn, size, step, BACK, PAPER)
        + box(size.width - 8, size.height - 8, 2, "none", x=left + 4, y=4, stroke=BACK_LINE)
        + tag("text", str(count), x=middle, y=size.height / 2 + 5, font_size=15, fill=CHALK)
    )
    return Figure(width, size.height, markup)


def empty_place(size: Size) -> Figure:
    return Figure(*size, box(*size, 5, "none", stroke=OUTLINE, stroke_dasharray="4 3"))

"""Placing a scene: the viewer at the bottom, the others clockwise, and the shared cards between.

A narrow table is one seat across, and a wide one is two, so both use the same drawings of seats.
"""

from typing import Any, NamedTuple

from rummy44 import Message, Suit
from rummy44._base.messages import capitalised
from rummy44.display import Scene
from rummy44.pictures._artist import Artist, once
from rummy44.pictures._card import FULL
from rummy44.pictures._colours import CHALK, FAINT, GOLD, INK, PAPER, RIM
from rummy44.pictures._figure import (
    Figure,
    column,
    document,
    flow,
    label,
    on_felt,
    paragraph,
    pill,
    row,
    tag,
)
from rummy44.pictures._seats import Player, Sketch, drawn, panel, player, sketch
from rummy44.pictures._text import escaped

NARROW, GAP = 322, 12
WIDE = 2 * NARROW + GAP
NARROW_BELOW = 590
"""With fewer pixels across than this, a wide table's words would be under 11."""


class _Words:
    """All that is written of the table as a whole."""

    def __init__(
        self,
        artist: Artist,
        stage: tuple[Message, ...],
        status: Message,
        notices: tuple[Message, ...],
        trump: Suit | None,
    ) -> None:
        self.stage = " · ".join(map(artist.briefly, stage))
        self.status = capitalised(artist.briefly(status))
        self.notices, self.trump = tuple(map(artist.briefly, notices)), trump
        if trump is not None:
            suit = artist.faces.suit_name(trump)
            notices = (Message("picture.trump_is", "trump is {suit}", suit=suit), *notices)
        sentences = map(artist.sentence, (status, *notices))
        opening = f"{capitalised(', '.join(map(artist.say, stage)))}. " if stage else ""
        self.told = artist.share(escaped(opening + " ".join(sentences)))


_words = once(_Words)


class Middle(NamedTuple):
    """What belongs to no seat, and the room to keep."""

    words: _Words
    spots: tuple[Sketch, ...]
    hand: int
    laid: int
    has_notices: bool


class Outline(NamedTuple):
    """A scene in one artist's words, ready to be drawn at any width."""

    viewer: int
    title: str
    players: list[Player]
    middle: Middle


def outline(artist: Artist, scene: Scene[Any]) -> Outline:
    words = _words(artist, tuple(scene.stage), scene.status, tuple(scene.notices), scene.trump)
    spots, room = tuple([sketch(artist, spot) for spot in scene.middle]), scene.room
    middle = Middle(words, spots, room.hand, room.laid, room.notices)
    players = [player(artist, seat) for seat in scene.seats]
    return Outline(scene.viewer or 0, title(artist, scene.point_of_view), players, middle)


def table(artist: Artist, scene: Outline, width: int) -> str:
    viewer, title, players, middle = scene
    hand, laid = middle.hand, middle.laid
    others = players[viewer + 1 :] + players[:viewer]
    far_width = width if len(others) == 1 else NARROW
    far = [panel(artist, each, far_width, False, hand, laid) for each in others]
    near = panel(artist, players[viewer], width, True, hand, laid)
    across, down, parts = zip(*_around(artist, middle, width), near, *far, strict=True)
    words = "".join([_told(artist, middle), *[each.words for each in players], artist.highlights])
    return _frame(artist, title, width, across, down).format(*parts, words)


@once
def _frame(
    artist: Artist, title: str, width: int, across: tuple[int, ...], down: tuple[int, ...]
) -> str:
    """A whole picture, with a numbered `{}` for each part of these sizes and for the description.

    A replay has thousands of tables but few shapes, so each shape is laid out once.
    """
    sizes = enumerate(zip(across, down, strict=True))
    heading, between, near, *far = (Figure(*size, f"\0{n}\0") for n, size in sizes)
    key = artist.faces.key_to(artist.rules.deck) if artist.rules else ""
    rows = [heading, *(far if width == NARROW else _round_the_table(far)), between, near]
    rows += [paragraph(key, width)] if key else []
    felt = on_felt(column(rows, 8), 9 if width == NARROW else 14)
    whole = document(felt, title, f"\0{len(down)}\0", artist.speaker.language.code)
    return "".join(
        f"{{{part}}}" if n % 2 else artist.share(part).replace("{", "{{").replace("}", "}}")
        for n, part in enumerate(whole.split("\0"))
    )


@once
def _told(artist: Artist, middle: Middle) -> str:
    return artist.share("".join([middle.words.told, *[spot.words for spot in middle.spots]]))


@once
def _around(artist: Artist, middle: Middle, width: int) -> tuple[Figure, Figure]:
    """What goes above the seats, and between them."""
    words = middle.words
    spots = flow([drawn(artist, spot, FULL, width) for spot in middle.spots], width, 14)
    notices = _notices(artist, words.notices, words.trump, middle.has_notices, width)
    heading = _heading(artist, words.stage, words.status, width)
    return heading, artist.piece(column([Figure(0, 1), spots, notices], 5).padded(width))


@once
def title(artist: Artist, point_of_view: Message) -> str:
    return f"{artist.title}, {artist.say(point_of_view)}"


@once
def _heading(artist: Artist, stage: str, status: str, width: int) -> Figure:
    room = width - 8 if width == NARROW else 360
    game = [
        paragraph(artist.title, room, CHALK, 18, bold=True, align=0),
        paragraph(stage, room, FAINT, align=0),
    ]
    if width == NARROW:
        left = column([*game, paragraph(status, room, GOLD, 14, bold=True, align=0)], 0, 0)
        return Figure(width, left.height, left.at(4, 0))
    left = artist.piece(column(game, 0, 0))
    right = paragraph(status, width - left.width - 2 * GAP, GOLD, 14, bold=True, align=1)
    markup = left.at(4, 0) + right.at(width - right.width - 4, 3)
    return Figure(width, max(left.height, right.height + 3), markup)


def _round_the_table(seats: list[Figure]) -> list[Figure]:
    """Rows from the top down, so that play goes up the left side and down the right."""
    rows: list[Figure] = []
    while len(seats) > 1:
        left, *seats, right = seats
        rows.insert(0, row([left, right], GAP))
    return seats + rows


@once
def _notices(
    artist: Artist, notices: tuple[str, ...], trump: Suit | None, keep_room: bool, width: int
) -> Figure:
    pills = [pill(paragraph(notice, width - 14, CHALK), RIM) for notice in notices]
    if trump is not None:
        look, name = artist.faces.look(trump), artist.faces.suit_name(trump)
        words = artist.say(Message("picture.trump", "trump: {suit}", suit=name))
        mark = Figure(16, 17, tag("g", look.mark(8, 8.5, 0.6), fill=look.colour))
        pills.insert(0, pill(row([label(words, width - 40, INK), mark], 3), PAPER))
    return flow(pills, width, 6).padded(0, 21 if keep_room else 0)

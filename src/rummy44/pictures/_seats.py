"""One player's part of the table. Each part is drawn once, however many pictures have it."""

from rummy44 import Message
from rummy44.display import Seat, Spot
from rummy44.pictures._artist import Artist, numbered, once
from rummy44.pictures._card import FULL, INDEX, SMALL, Size
from rummy44.pictures._colours import CHALK, FAINT, GOLD, INK, LIT_TAB, SHADE, TAB
from rummy44.pictures._description import described
from rummy44.pictures._fans import BACK_STEP
from rummy44.pictures._figure import Figure, box, column, flow, label, paragraph, pill
from rummy44.pictures._spots import bare, captioned
from rummy44.pictures._text import escaped

_PADDING, _GAP, _CAPTION = 8, 10, 19
_LIT = ("table.to_play", "table.winner")


class Sketch:
    """A spot and its description. Equal spots have one sketch, which is quick to look up."""

    def __init__(self, artist: Artist, spot: Spot) -> None:
        self.spot, self.words = spot, artist.share(" " + escaped(described(artist, spot)))


sketch = once(Sketch)


@once
def drawn(artist: Artist, of: Sketch, size: Size, room: int) -> Figure:
    return captioned(artist, of.spot, size, room)


class Plate:
    """What is written of a seat: its name, score, notes and roles."""

    def __init__(
        self,
        artist: Artist,
        seat: int,
        score: int,
        notes: tuple[Message, ...],
        roles: tuple[Message, ...],
    ) -> None:
        self.name, self.score = artist.name(seat), _score(artist, score)
        # Actions name seats by number, so a player with a name needs that too.
        if artist.speaker.names[seat]:
            notes = (numbered(seat), *notes)
        self.notes = " · ".join(map(artist.briefly, notes))
        self.roles = tuple([(artist.briefly(role), role.code in _LIT) for role in roles])
        self.is_lit = any(is_lit for _, is_lit in self.roles)
        told = ", ".join([*map(artist.say, notes + roles), self.score])
        self.words = artist.share(" " + escaped(f"{artist.heading(self.name)} {told}."))


_plate = once(Plate)


@once
def _score(artist: Artist, score: int) -> str:
    return artist.say(Message("picture.score", "score {score}", score=score))


class Player:
    """All of a seat. As with a sketch, equal ones are the same object."""

    def __init__(
        self, artist: Artist, plate: Plate, hand: Sketch, laid: tuple[Sketch, ...]
    ) -> None:
        self.plate, self.hand, self.laid = plate, hand, laid
        self.words = artist.share("".join([plate.words, hand.words, *[s.words for s in laid]]))


_player = once(Player)


def player(artist: Artist, seat: Seat) -> Player:
    plate = _plate(artist, seat.number, seat.score, tuple(seat.notes), tuple(seat.roles))
    laid = tuple([sketch(artist, spot) for spot in seat.spots]) if seat.spots else ()
    return _player(artist, plate, sketch(artist, seat.hand), laid)


@once
def panel(artist: Artist, of: Player, width: int, near: bool, hand: int, laid: int) -> Figure:
    """It keeps room for a `hand` of so many cards, and for so many `laid` before it."""
    room = width - 2 * _PADDING
    head = _writing(artist, of.plate, room)
    cards = _cards(artist, of.hand, of.laid, room, near, hand, laid)
    height = head.height + cards.height + _PADDING + 3
    ground = _ground(artist, width, height, of.plate.is_lit)
    return Figure(width, height, ground + head.markup + cards.at(_PADDING, head.height + 3))


@once
def _ground(artist: Artist, width: int, height: int, is_lit: bool) -> str:
    """It starts half way down the tabs."""
    border = GOLD if is_lit else None
    ground = box(width, height - 9, 10, SHADE, y=9, stroke=border, stroke_width=border and 2)
    return artist.share(ground)


@once
def _tabs(_: Artist, roles: tuple[tuple[str, bool], ...], room: int) -> Figure:
    tabs = [pill(label(role, room - 14, INK), LIT_TAB if lit else TAB, 0) for role, lit in roles]
    return flow(tabs, room, 4, 0).padded(0, 17)


@once
def _writing(artist: Artist, plate: Plate, room: int) -> Figure:
    score = label(plate.score, room * 2 // 3, CHALK, bold=True, align=1)
    name = label(plate.name, room - score.width - _GAP, CHALK, 15, bold=True, align=0)
    notes = paragraph(plate.notes, room, FAINT, align=0)
    first_line = Figure(room, name.height, name.markup + score.at(room - score.width, 2))
    whole = column(
        [_tabs(artist, plate.roles, room), *map(artist.piece, (first_line, notes))], 1, 0
    )
    return Figure(room, whole.height, whole.at(_PADDING, 0))


@once
def _cards(
    artist: Artist,
    hand: Sketch,
    laid: tuple[Sketch, ...],
    room: int,
    near: bool,
    in_hand: int,
    to_lay: int,
) -> Figure:
    """The hand, with what the seat has laid beside it as far as there is room, and then below."""
    is_hidden = bool(getattr(hand.spot, "hidden", 0))
    has_faces = bool(getattr(hand.spot, "cards", True))
    if not (in_hand or is_hidden or has_faces):  # The game has no hands.
        spots = [drawn(artist, each, FULL if near else SMALL, room) for each in laid]
        return flow(spots, room, _GAP).padded(room)
    size = FULL if near and not is_hidden else SMALL
    whole = FULL.width + 3 if near else INDEX + 2
    if not (laid or to_lay):
        return bare(artist, hand.spot, size, room, whole).padded(room if near else 0)
    is_roomy = size.span(in_hand, whole) + 2 * _GAP + SMALL.span(to_lay) <= room
    held = bare(artist, hand.spot, size, room, whole if is_roomy else INDEX)
    spots = [drawn(artist, each, SMALL, room) for each in laid]
    needed = size.span(in_hand) if has_faces else size.span(min(in_hand, 13), BACK_STEP)
    row_height = SMALL.height + _CAPTION
    if max(needed, held.width) + 2 * _GAP + SMALL.span(to_lay) > room:
        return column([held, flow(spots, room, _GAP, 0).padded(0, row_height)], 6, 0)
    if not (near or is_hidden):  # Or its cards would look like one more meld.
        held = drawn(artist, hand, size, room)
    held = Figure(held.width + _GAP, max(held.height, row_height), held.markup)
    return flow([held, *spots], room, _GAP, 0)

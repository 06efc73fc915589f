"""Placing a scene: the viewer at the bottom, the others clockwise, and the shared cards between."""

from collections.abc import Sequence

from rummy44.pictures._faces import Faces
from rummy44.pictures._fans import BACK_STEP, FULL, PAPER, SMALL, STACK_STEP, backs, fan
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
    line,
    on_felt,
    pill,
    row,
)
from rummy44.pictures._scene import Scene, Seat
from rummy44.pictures._text import clipped, counted, width_of

WIDTH = 662
GAP, PADDING = 12, 10
CAPTION = 18


def table(scene: Scene, faces: Faces) -> Figure:
    near, *others = (scene.seats[n] for n in scene.rules.seats_from(scene.viewer or 0))
    rows = _round_the_table(others, _narrowest_panel(scene, others))
    parts = [
        _heading(scene),
        *(_panels(scene, seats, faces) for seats in rows),
        _middle(scene, faces),
        _panels(scene, [near], faces, near=True),
    ]
    if key := faces.key_to(scene.rules.deck):
        parts[-1] = column([parts[-1], label(key)], 6)
    return on_felt(column(parts, 16), 18)


def _round_the_table(seats: list[Seat], narrowest: float) -> list[list[Seat]]:
    """Rows from the top down, so that play goes up the left side and down the right."""
    across = max(1, min(3, int((WIDTH + GAP) // (narrowest + GAP))))
    if across == 1:
        return [[seat] for seat in seats]
    rows: list[list[Seat]] = []
    while len(seats) > across:
        left, *seats, right = seats
        rows.insert(0, [left, right])
    return [seats, *rows] if seats else rows


def _narrowest_panel(scene: Scene, seats: Sequence[Seat]) -> float:
    face_up = any(seat.hand.is_visible for seat in seats)
    return 2 * PADDING + (SMALL.span(scene.hand_places) if face_up else 0)


def _heading(scene: Scene) -> Figure:
    title = clipped(scene.title, 18, 200)
    left = width_of(title, 18) + 10
    stage = " · ".join(scene.stage)
    status = scene.status([clipped(name, 14, 130) for name in scene.names])
    status = clipped(status, 14, WIDTH - left - width_of(stage, 12) - GAP)
    markup = (
        line(title, 2, 15, 18, CHALK)
        + line(stage, left, 15, 12, FAINT)
        + line(status, WIDTH - 2, 15, 14, GOLD, "end")
    )
    return Figure(WIDTH, 18, markup)


def _middle(scene: Scene, faces: Faces) -> Figure:
    spots = flow([spot.draw(faces, FULL, WIDTH) for spot in scene.middle], WIDTH, 18)
    notices = [pill(label(notice, 13, CHALK), RIM) for notice in scene.notices]
    if scene.trump:
        look = faces[scene.trump]
        mark = Figure(14, 17, look.mark(7, 8.5, 0.65, look.colour))
        notices.insert(0, pill(row([label(f"trump: {look.name}", 13, RIM), mark], 3), PAPER))
    strip = flow(notices, WIDTH, 8).padded(height=21 if scene.has_notices else 0)
    return column([spots, strip], 6)


def _panels(scene: Scene, seats: Sequence[Seat], faces: Faces, *, near: bool = False) -> Figure:
    """Seats side by side, all as tall as the tallest."""
    width = (WIDTH + GAP) / len(seats) - GAP
    room = width - 2 * PADDING
    insides = [
        column([_name_plate(seat, room), _cards(scene, seat, faces, room, near)], 6, align=0)
        for seat in seats
    ]
    height = max(inside.height for inside in insides) + 2 * PADDING
    panels = [_panel(*pair, width, height) for pair in zip(seats, insides, strict=True)]
    return row(panels, GAP)


def _panel(seat: Seat, inside: Figure, width: float, height: float) -> Figure:
    lit = {"to play", "winner"}
    border = GOLD if lit & set(seat.roles) else None
    tabs = row((pill(label(r, 11, RIM), GOLD if r in lit else PAPER, 0.5) for r in seat.roles), 4)
    markup = (
        box(width, height, 10, SHADE, stroke=border, stroke_width=border and 2)
        + tabs.at(PADDING, -9)
        + inside.at(PADDING, PADDING)
    )
    return Figure(width, height, markup)


def _name_plate(seat: Seat, room: float) -> Figure:
    score = f"score {seat.score}"
    left = room - width_of(score, 13) - 8
    one_line = room > 400
    name = clipped(seat.name, 15, min(left, 220))
    x = width_of(name, 15) + 10 if one_line else 0
    notes = " · ".join(seat.notes or [counted(seat.hand.size, "card")])
    notes = clipped(notes, 12, left - x if one_line else room)
    markup = (
        line(name, 0, 13, 15, CHALK)
        + line(score, room, 13, 13, CHALK, "end")
        + line(notes, x, 13 if one_line else 29, 12, FAINT)
    )
    return Figure(room, 17 if one_line else 32, markup)


def _cards(scene: Scene, seat: Seat, faces: Faces, room: float, near: bool) -> Figure:
    """The hand, with what the seat has laid beside it if there is room, and otherwise below."""
    size, hand = FULL if near else SMALL, seat.hand
    needed = size.span(scene.hand_places) if hand.is_visible else size.span(8, BACK_STEP)
    beside = scene.laid_width and needed + GAP + scene.laid_width <= room
    hand_room = room - GAP - scene.laid_width if beside else room
    if hand.is_visible:
        held = fan(hand.cards, faces, size, hand_room, size.width + 3 if near else 24)
    else:
        held = backs(
            hand.size, size, hand_room, STACK_STEP if scene.hands_are_stacks else BACK_STEP
        )
    if not scene.laid_width:
        return held.padded(room, align=0.5 if room > WIDTH / 2 else 0)
    laid_room = room - held.width - GAP if beside else room
    spots = [spot.draw(faces, SMALL, laid_room) for spot in seat.spots]
    laid = flow(spots, laid_room, 8, align=0).padded(height=SMALL.height + CAPTION)
    if beside:
        if hand.cards and not near:  # Or its cards would look like one more meld.
            held = column([held, label("hand")], 2)
        return row([held, laid.padded(laid_room, align=1)], GAP)
    return column([held, laid], 8, align=0)

"""Drawing the things that lie on a table."""

from rummy44 import Card
from rummy44.display import Books, Gauge, Grid, Pile, Plays, Spot, Spread
from rummy44.engine import STOCK
from rummy44.pictures._artist import Artist, once
from rummy44.pictures._boards import books, gauge, grid
from rummy44.pictures._card import INDEX, SMALL, Size
from rummy44.pictures._colours import FAINT, GOLD, SHADE
from rummy44.pictures._fans import BACK_STEP, STACK_STEP, backs, fan
from rummy44.pictures._figure import Figure, box, column, flow, label, paragraph


def captioned(artist: Artist, spot: Spot, size: Size, room: int) -> Figure:
    """A spot with its label under it, in the room that it may come to need."""
    figure, words, kept = bare(artist, spot, size, room), artist.briefly(spot.label), 0
    widest = min(room, max(figure.width, 170))
    if isinstance(spot, Plays | Books):  # These have names under their cards.
        whole = column([_caption(artist, words, widest), figure], 3)
        ground = box(whole.width, whole.height + 4, 8, SHADE)
        return Figure(whole.width, whole.height + 4, artist.share(ground) + whole.at(0, 2))
    if spot.zone == STOCK.name and isinstance(spot, Pile) and not spot.cards:
        kept = size.span(3, STACK_STEP)
    elif isinstance(spot, Pile | Spread) and not spot.hidden:
        kept = size.span(spot.width)
        if isinstance(spot, Pile):
            kept = max(kept, paragraph(f"{words} (00)", widest).width)
            words += f" ({len(spot.cards)})" * (len(spot.cards) > spot.width)
    return column([figure, _caption(artist, words, widest)], 2).padded(min(room, kept))


@once
def _caption(_: Artist, words: str, room: int) -> Figure:
    return paragraph(words, room)


def bare(artist: Artist, spot: Spot, size: Size, room: int, widest_step: int = INDEX) -> Figure:
    match spot:
        case Spread():
            if not spot.hidden:
                return fan(artist, spot.cards, size, room, widest_step)
            down = backs(artist, spot.hidden, size, min(room, size.span(13, BACK_STEP)), BACK_STEP)
            return (
                flow([fan(artist, spot.cards, size, room), down], room, 4) if spot.cards else down
            )
        case Pile():
            shown = spot.cards[-max(1, spot.width) :]
            if not spot.hidden:
                return fan(artist, shown, size, room)
            width = size.span(3, STACK_STEP)
            down = backs(artist, spot.hidden, size, width, STACK_STEP).padded(width)
            return flow([down, fan(artist, shown, size, room)], room, 4) if shown else down
        case Plays():
            size = SMALL if spot.is_past else size
            plays = [
                _play(artist, seat, spot.cards[n : n + 1], size, seat == spot.winner)
                for n, seat in enumerate(spot.seats)
            ]
            return flow(plays, room, 2)
        case Grid():
            return grid(artist, spot, size, room)
        case Books():
            return books(artist, spot, room)
        case Gauge():
            return gauge(artist, spot, room)
    return Figure()


@once
def _play(
    artist: Artist, seat: int | None, cards: tuple[Card, ...], size: Size, won: bool
) -> Figure:
    card, width = fan(artist, cards, size, size.width), max(size.width + 14, 62)
    won = won and bool(cards)
    if won:
        ring = box(card.width + 6, card.height + 6, 8, GOLD, x=-3, y=-3)
        card = Figure(*size, ring + card.markup)
    name = label("" if seat is None else artist.name(seat), width, GOLD if won else FAINT)
    return column([card, artist.piece(name)], 3).padded(width)

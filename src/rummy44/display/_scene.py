"""What is on a table, before anything is placed, worded or drawn."""

from collections.abc import Sequence
from typing import Any, Generic, final

import attrs

from rummy44 import Card, Message, Rules, Rummy44Error, State, Suit, View
from rummy44._base.errors import hint, quoted
from rummy44._base.fields import field_names
from rummy44._base.json import plain
from rummy44._base.messages import as_message
from rummy44.display import _status
from rummy44.display._facts import by_seat, declared_by, facts_to_show, show_fact
from rummy44.display._reckoning import at_stake, totals_so_far
from rummy44.display._spots import KINDS, Spot
from rummy44.display._zones import Zones
from rummy44.engine import Zone
from rummy44.engine._registration import registered
from rummy44.engine._state import DealT_co


@final
@attrs.define(kw_only=True)
class Seat:
    """One player's part of a :class:`Scene`."""

    number: int
    """Counts from 0."""
    score: int
    """The score in the match."""
    side: int | None
    """The same for partners, counting from 0, or ``None`` if nobody has a partner."""
    hand: Spot
    """A :class:`Spread`, or a :class:`Pile` if hands are stacks."""
    hand_size: int = 0
    """How many cards are in it, face up or down, whatever a layout has made of ``hand``."""
    roles: list[Message]
    """Badges, such as dealer."""
    notes: list[Message] = attrs.Factory(list)
    """A few words each, such as the tricks won."""
    spots: list[Spot] = attrs.Factory(list)
    """What lies in front of the player."""


@final
@attrs.define(kw_only=True)
class Room:
    """What a picture keeps room for, so that the table stays one size from move to move."""

    hand: int
    """The cards in a hand."""
    laid: int = 0
    """The cards in front of a seat."""
    notices: bool = False
    """A row of notices."""


@final
class Scene(Generic[DealT_co]):
    """The table of a view, or of a state with every hand shown.

    Making one runs the game's layouts, parents first. They add to its lists, and the zones and
    facts that none of them has used or omitted are then shown in a plain way.

    >>> from rummy44.display import Scene
    >>> rules = rummy44.game("doolittle", players=4)
    >>> scene = Scene(rules.view(rules.start(seed=1), 0))
    >>> str(scene.status), [str(spot.label) for spot in scene.middle]
    ('seat 0 to play', ['trick', 'last trick'])
    """

    # So that a layout which misspells one is told.
    __slots__ = (
        *("position", "rules", "deal", "viewer", "point_of_view", "stage", "status", "seats"),
        *("middle", "notices", "trump", "room", "_zones", "_unused_facts"),
    )

    def __init__(self, position: State[DealT_co] | View[DealT_co]) -> None:
        if not isinstance(position, State | View):
            raise Rummy44Error(f"a scene is of a state or a view, not {quoted(position)}")
        setup, scores = position.rules._setup, position.scores
        self._zones = zones = Zones(position)
        self._unused_facts = set(facts_to_show(type(position.deal)))
        self.position: State[DealT_co] | View[DealT_co] = position
        """What it was made from. A layout must serve both kinds."""
        self.rules: Rules = position.rules
        """The rules being played."""
        self.deal: DealT_co = position.deal
        """The game's own facts about this deal."""
        self.viewer: int | None = position.seat if isinstance(position, View) else None
        """The seat whose view it is, if it is a seat's."""
        self.point_of_view: Message = _status.point_of_view(position)
        """Such as "as seat 2 sees it"."""
        self.stage: list[Message] = _status.stage(position)
        """Where the match has got to, such as "deal 2 of 4"."""
        self.status: Message = _status.status(position)
        """Whose turn it is, or who has won."""
        self.seats: list[Seat] = [
            Seat(
                number=number,
                score=scores[number],
                side=side,
                hand=zones.spot_at(number),
                hand_size=zones.size(number),
                roles=roles.copy(),
            )
            for number, (side, roles) in enumerate(_status.parts(position))
        ]
        """The players, by number."""
        self.middle: list[Spot] = []
        """What lies between them. It starts with the stock, if the game has one."""
        self.notices: list[Message] = []
        """A few words each, about the whole table."""
        self.trump: Suit | None = None
        """The trump suit, if there is one."""
        self.room: Room = Room(hand=max(map(len, setup.deal_places)))
        """What a picture keeps room for."""
        stock = zones.spot_at(setup.zone_map.stock)
        if zones.size(setup.zone_map.stock) or setup.dealt < len(setup.cards):
            self.middle.append(stock)
        for _, layout in reversed([*registered(type(self.rules), "layout")]):
            layout(self)
        self._show_unused_zones()
        self._show_unused_facts()
        self._tidy()

    def spot(
        self, zone: Zone | str, label: Message | str | None = None, *, width: int | None = None
    ) -> Spot:
        """A zone as it usually lies, face up or down as the viewer finds it, for you to place.

        ``width`` is in cards. A zone with fixed places is a :class:`Grid` with so many to a row.
        """
        return self._zones.spot(zone, label, width)

    def cards(self, zone: Zone | str) -> Sequence[Card]:
        """A zone's cards, for a spot of your own.

        If the viewer does not see them there are none, and the zone is still shown face down.
        """
        return self._zones.face_up(zone)

    def omit(self, *things: Zone | str | type) -> None:
        """Leave off these zones and facts, which are bookkeeping, or are shown in your own way.

        Give a zone, the name of a fact, or a class to mean all the facts that it declares itself.
        """
        facts = field_names(type(self.deal)) or ()
        for thing in things:
            if isinstance(thing, type):
                self._unused_facts -= declared_by(thing)
            elif thing in facts:
                self._unused_facts -= {thing}
            elif isinstance(thing, Zone) or self._zones.parts(thing):
                self._omit_zone(thing)
            else:
                advice = hint(thing, [*facts, *self.position.zones])
                raise Rummy44Error(f"this game has no fact or zone {quoted(thing)}; {advice}")

    def show_points(self, *, from_hands: bool = False) -> None:
        """Note at each seat what ``score`` would give it if the deal ended now.

        It suits games whose points come of cards that everyone has seen, but are counted late.
        With ``from_hands`` they come of each seat's own hand, so only open hands get the note.
        """
        position, zones = self.position, self._zones
        seats = [s for s in self.seats if not from_hands or zones.shown[s.number] is not None]
        if position.ending is not None or not seats:
            return
        totals = totals_so_far(position, zones.shown if from_hands else zones.public())
        for seat in seats:
            amount = totals[seat.number]
            if seat.side is not None and not from_hands:
                amount = sum(totals[partner] for partner in position.side_of(seat.number))
            if amount:
                seat.notes.append(at_stake(amount, self.rules.lowest_wins))

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON: ``game``, ``to_play``, ``winners``, and all that there is to show."""
        names = ("viewer", "point_of_view", "stage", "status", "seats", "middle", "notices")
        return {
            "game": self.rules.name,
            "to_play": self.position.to_play,
            "winners": list(self.position.winners),
            **{name: plain(getattr(self, name)) for name in (*names, "trump", "room")},
        }

    def _omit_zone(self, zone: Zone | str) -> None:
        names = self._zones.omit(zone)
        for spots in (self.middle, *[seat.spots for seat in self.seats if seat.spots]):
            spots[:] = [spot for spot in spots if spot.zone not in names]

    def _show_unused_zones(self) -> None:
        for owner, size, spot in self._zones.the_rest():
            if owner is None:
                self.middle.append(spot)
                continue
            self.room.laid = max(self.room.laid, 4)
            if size:
                self.seats[owner].spots.append(spot)

    def _show_unused_facts(self) -> None:
        for name in filter(self._unused_facts.__contains__, facts_to_show(type(self.deal))):
            value = getattr(self.deal, name)
            self.room.notices = True
            if name == "trump" and isinstance(value, Suit):
                self.trump = value
            elif held := by_seat(value, len(self.seats)):
                for number, own in held:
                    seat = self.seats[number]
                    if show_fact(name, own, seat.spots, seat.notes):
                        self.room.laid = max(self.room.laid, 6)
            else:
                show_fact(name, value, self.middle, self.notices)

    def _tidy(self) -> None:
        """Lets a layout give plain text, and tells it at once of anything else that is amiss."""
        self.status, self.point_of_view = as_message(self.status), as_message(self.point_of_view)
        spots, lists = [*self.middle], [self.notices, self.stage]
        for seat in self.seats:
            spots += seat.hand, *seat.spots
            lists += seat.notes, seat.roles
        for words in filter(None, lists):
            words[:] = map(as_message, words)
        for spot in spots:
            if type(spot) not in KINDS:
                raise Rummy44Error(f"a layout lays spots, such as a Spread, not {quoted(spot)}")

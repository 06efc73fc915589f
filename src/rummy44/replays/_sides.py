"""One position or one step, from each side that a replay offers."""

from collections.abc import Sequence
from typing import Any

from rummy44 import State, View
from rummy44.display import Line, Scene, narrate
from rummy44.display._status import point_of_view
from rummy44.display._viewpoints import Viewpoint, events_seen_from, seen_from
from rummy44.events import Event
from rummy44.pictures._artist import Artist
from rummy44.pictures._table import Outline, outline, title

_CHECK_EVERY = 32


class Sides:
    def __init__(self, artist: Artist, sides: Sequence[Viewpoint]) -> None:
        self._artist, self._sides = artist, sides
        self.has_erred = False

    def outlines(self, state: State[Any]) -> list[Outline]:
        return [self._outline(seen_from(side, state)) for side in self._sides]

    def narrations(self, before: State[Any], events: Sequence[Event]) -> list[Sequence[Line]]:
        return [narrate(seen_from(side, before), events) for side in self._sides]

    def _outline(self, position: State[Any] | View[Any]) -> Outline:
        return outline(self._artist, Scene(position))


class QuickSides(Sides):
    """All cards and then each seat, from two scenes, however many seats there are.

    Most of the time a seat sees what a spectator does, and its own part of the open table, and
    sides that saw the same events are told the same words.

    A layout or a narration is free to do otherwise, so samples are checked, and `has_erred`
    tells the caller to start again the long way. Nothing that keeps secrets may use this.
    """

    def __init__(self, artist: Artist, sides: Sequence[Viewpoint]) -> None:
        super().__init__(artist, sides)
        self._tables = self._steps = 0
        self._face_up: object = None
        self._sights: list[tuple[bool | None, str]] = []

    def outlines(self, state: State[Any]) -> list[Outline]:
        rules, public = state.rules, state.rules.view(state, None)
        # A seat may have a secret, or remember a card in a fixed place.
        if public.deal is not state.deal or any(zone.places for zone in rules.zones):
            return super().outlines(state)
        if state._match.face_up != self._face_up:
            self._face_up = state._match.face_up
            views = [rules.view(state, seat) for seat in range(rules.players)]
            self._sights = [
                (_sees_more(view, public), title(self._artist, point_of_view(view)))
                for view in views
            ]
        shown, hidden = self._outline(state), self._outline(public)
        outlines = [shown]
        for seat, (sees_more, its_title) in enumerate(self._sights):
            if sees_more is None or shown.middle != hidden.middle:
                outlines.append(self._outline(rules.view(state, seat)))
                continue
            players = list(hidden.players)
            if sees_more:
                players[seat] = shown.players[seat]
            outlines.append(Outline(seat, its_title, players, hidden.middle))
        if self._tables % _CHECK_EVERY == 0:
            for seat in {state.player, self._tables // _CHECK_EVERY % rules.players}:
                self.has_erred |= outlines[1 + seat] != self._outline(rules.view(state, seat))
        self._tables += 1
        return outlines

    def narrations(self, before: State[Any], events: Sequence[Event]) -> list[Sequence[Line]]:
        seen = [events_seen_from(side, events) for side in self._sides]
        told: list[Sequence[Line]] = []
        for side, its_events in zip(self._sides, seen, strict=True):
            first = seen.index(its_events)
            is_new = first == len(told)
            told.append(narrate(seen_from(side, before), events) if is_new else told[first])
        if self._steps % _CHECK_EVERY == 0:
            self.has_erred |= told != super().narrations(before, events)
        self._steps += 1
        return told


def _sees_more(view: View[Any], public: View[Any]) -> bool | None:
    """Whether the seat sees more than a spectator, or None if not all of that is its own."""
    pairs = enumerate(zip(view._seen, public._seen, strict=True))
    more = [place for place, (own, others) in pairs if others is None and own is not None]
    owners = view.rules._setup.zone_map.owners
    if more and (more[0] != view.seat or any(owners[place] != view.seat for place in more)):
        return None
    return bool(more)

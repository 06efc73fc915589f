"""One action or one dealing, with all that came of it, while it is being put into words."""

from collections.abc import Iterable, Iterator
from typing import Generic, Literal, final

from rummy44 import Action, Message, Rules, Rummy44Error, State, View
from rummy44._base.errors import quoted
from rummy44._base.messages import as_message
from rummy44.display._zones import split_name, whole_of
from rummy44.engine import Zone
from rummy44.engine._state import DealT_co
from rummy44.events import Acted, Announced, Event, Moved, Scored


@final
class Story(Generic[DealT_co]):
    """What a game's ``narration`` is given: an action or a dealing, and all that came of it.

    Every event has been given words already, or been left out as implied. A game's narrations
    run parents first, and the last word on an event stands.
    """

    # So that a narration which misspells one is told.
    __slots__ = ("_moves", "_words", "action", "closes", "events", "position", "rules", "seat")

    def __init__(self, position: State[DealT_co] | View[DealT_co], events: Iterable[Event]) -> None:
        self.position: State[DealT_co] | View[DealT_co] = position
        """The table that the step was made from. A dealing may come at the end of that step."""
        self.rules: Rules = position.rules
        """The rules being played."""
        self.events: tuple[Event, ...] = tuple(events)
        """What the listener saw. As a rule, the first is an ``Acted`` or a ``DealStarted``."""
        first = self.events[0]
        self.seat: int | None = first.seat if isinstance(first, Acted) else None
        """Who acted, or ``None`` for a dealing."""
        self.action: Action | None = first.action if isinstance(first, Acted) else None
        """What they did, if the listener saw it."""
        self.closes: Literal["turn", "round"] | None = None
        """Set it for a pause afterwards: a short one for a turn, or a long one as for a trick."""
        self._moves = [event for event in self.events if isinstance(event, Moved)]
        # By identity, since two events may be equal. An event stands for its own words.
        self._words: dict[int, Message | Event | None] = {id(e): e for e in self.events}

    def moved(
        self, source: Zone | str | None = None, destination: Zone | str | None = None
    ) -> list[Moved]:
        """The movements of cards between these zones. ``HAND`` is any seat's ``HAND[seat]``."""
        return [m for m in self._moves if _is(m.source, source) and _is(m.destination, destination)]

    def announced(self, code: str) -> list[Announced]:
        """What the game announced under this code."""
        return [e for e in self.events if isinstance(e, Announced) and e.code == code]

    def scored(self, code: str) -> list[Scored]:
        """The points scored for the reason with this code."""
        return [e for e in self.events if isinstance(e, Scored) and e.points.code == code]

    def tell(self, words: Message | str, event: Event | None = None) -> None:
        """Tell an event in these words. With none, it is the action, or the start of the deal."""
        self._words[self._key(self.events[0] if event is None else event)] = as_message(words)

    def omit(self, *events: Event) -> None:
        """Leave these events untold, because the other words imply them."""
        for event in events:
            self._words[self._key(event)] = None

    def is_told(self, event: Event) -> bool:
        """Whether the event has words, as things stand."""
        return self._words[self._key(event)] is not None

    def _key(self, event: Event) -> int:
        if id(event) not in self._words:
            raise Rummy44Error(f"expected one of the story's events, not {quoted(event)}")
        return id(event)

    def _told(self) -> Iterator[tuple[Event, Message]]:
        for event in self.events:
            if (words := self._words[id(event)]) is not None:
                yield event, words.message if isinstance(words, Event) else words


def _is(name: str, zone: Zone | str | None) -> bool:
    if zone is None:
        return True
    if isinstance(zone, Zone):
        return split_name(name)[0] == zone.name
    return zone in (name, whole_of(name))

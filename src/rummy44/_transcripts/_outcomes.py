"""What a step comes to as one seat sees it, and the facts that would tell it from another."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from rummy44._base.fields import field_names, fields_of
from rummy44._base.json import plain
from rummy44._base.messages import Message
from rummy44._cards.card import Card, in_pack_order
from rummy44._transcripts._entries import Fact, Report, Sight
from rummy44._transcripts._steps import Run
from rummy44._transcripts._tracing import Reveal, Trace
from rummy44._transcripts._worlds import World
from rummy44.engine._secrets import hidden_from
from rummy44.events import Announced, DealEnded, Event, Moved, Scored


class Item(NamedTuple):
    """A fact, and the sentence that offers it as an answer."""

    fact: Fact
    message: Message


class Outcome:
    def __init__(self, world: World, run: Run) -> None:
        self.world, self.run = world, run
        seat, after = run.watch.seat, run.after
        self.events: list[Event] = [event.seen_by(seat) for event in run.events]
        self._facts = hidden_from(seat, after.deal)
        counted = [sorted(e.points.cards) for e in self.events if isinstance(e, Scored)]
        self._rest = after.player, after.phase, after.turns, after._match.sides, counted

    def looks_like(self, other: Outcome) -> bool:
        mine, theirs = ((one.events, one._rest, one._facts) for one in (self, other))
        return mine == theirs

    def is_within(self, other: Outcome) -> bool:
        """Whether the other is this one and something more, which the table would have noticed."""
        extra = other.events.copy()
        for event in self.events:
            if event not in extra:
                return False
            extra.remove(event)
        return bool(extra)

    @cached_property
    def trace(self) -> Trace:
        return Trace(self.world, self.run)

    def sights(self) -> list[Sight]:
        """All that came to light, with a zone's cards together where nothing comes between."""
        sights: list[Sight] = []
        for reveal in self.trace.reveals:
            if cards := cards_of(reveal):
                earlier = sights.pop().cards if sights and sights[-1].zone == reveal.zone else ()
                sights.append(Sight(reveal.zone, earlier + cards))
        return sights

    def untold(self, told: Sequence[Sight]) -> Iterator[tuple[Reveal, tuple[Card, ...]]]:
        """Each reveal that has cards which nobody has mentioned."""
        left = Counter((sight.zone, card) for sight in told for card in sight.cards)
        for reveal in self.trace.reveals:
            cards = []
            for card in cards_of(reveal):
                left[reveal.zone, card] -= 1
                cards += [card] * (left[reveal.zone, card] < 0)
            if cards:
                yield reveal, tuple(cards)

    @cached_property
    def items(self) -> list[Item]:
        """All that could be said of it: first what is seen to happen, and then how things stand."""
        items, quiet, after = [], [], self.run.after
        for at, event in enumerate(self.events):
            for reveal in self.trace.reveals:
                if reveal.at == at and (cards := cards_of(reveal)):
                    said = Message("transcript.has", "{zone:zone} has {cards}", zone=reveal.zone)
                    items.append(Item(Sight(reveal.zone, cards), said.with_details(cards=cards)))
            match event:
                case Announced():
                    items.append(Item(report(event.code, event.details), event.message))
                case Scored(points):
                    fact = report("seat", points.seat, "scores", points.amount)
                    items.append(Item(fact, event.message))
                case Moved(source, destination, count, None):
                    quiet.append(Item(report("moved", count, source, destination), event.message))
                case DealEnded(result):
                    quiet.append(Item(report("deal", result.ending), event.message))
        if after.ending is None:
            said = Message("transcript.to_play", "{seat:seat} is to play", seat=after.player)
            items.append(Item(report("seat", after.player, "is to play"), said))
        standing = {"phase": after.phase, "turns": after.turns, "player": after.player}
        standing["sides"] = after._match.sides or ""
        facts = fields_of(self._facts) if field_names(type(self._facts)) else {}
        for name, value in (*facts.items(), *standing.items(), *self._orders()):
            fact = report(name, plain(value))
            said = Message("transcript.fact", "{name} is {value}", name=name)
            quiet.append(Item(fact, said.with_details(value=" ".join(fact.words[1:]))))
        return items + quiet

    def _orders(self) -> Iterator[tuple[str, Any]]:
        """Where cards were picked out of a zone more than once, no sight says which came first."""
        picked = [r for r in self.trace.reveals if r.fresh and not r.is_drawn]
        for zone, count in Counter(reveal.zone for reveal in picked).items():
            if count > 1:
                yield "order", [zone, *(cards_of(r) for r in picked if r.zone == zone)]

    def gap(self, reports: Sequence[Report]) -> float:
        """How far it is from bearing these out. 0 if it does."""
        if not reports:
            return 0
        own = [item.fact for item in self.items if isinstance(item.fact, Report)]
        missing, spare = Counter(reports) - Counter(own), Counter(own) - Counter(reports)
        return sum(min((_gap(one, other) for other in spare), default=2) for one in missing)


def cards_of(reveal: Reveal) -> tuple[Card, ...]:
    cards = tuple(token.card for token in reveal.fresh)
    return cards if reveal.is_ordered else in_pack_order(cards)


def report(*values: object) -> Report:
    return Report(tuple(word for value in values for word in _words(value)))


def _words(value: Any) -> Iterator[str]:
    if isinstance(value, dict):  # A sentence's wording may change, but not its code.
        value = [value[key] for key in value if key != "text" or "code" not in value]
    if isinstance(value, list | tuple):
        yield from (word for item in value for word in _words(item))
    else:
        yield from re.findall(r"-?\w+(?:\.\w+)*", str(value).lower())


def _gap(wanted: Report, found: Report) -> float:
    """Between 0 and 2. Nearer numbers are nearer, so that a search can feel its way."""
    head = 3 if wanted.words[:1] == ("seat",) else 1
    if wanted.words[:head] != found.words[:head] or len(wanted.words) != len(found.words):
        return 2
    total = 0.0
    for one, other in zip(wanted.words, found.words, strict=True):
        if re.fullmatch(r"(-?[0-9]{1,9} ){2}", f"{one} {other} "):
            total += 1 - 1 / (1 + abs(int(one) - int(other)))
        else:
            total += one != other
    return total / len(wanted.words)

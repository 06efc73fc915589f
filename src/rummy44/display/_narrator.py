"""Telling a step of a match as an onlooker would."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any, ClassVar, Literal, final

import attrs

from rummy44 import Message, Rummy44Error, State, View
from rummy44._base.errors import quoted
from rummy44.display._phrases import usual_words
from rummy44.display._story import Story
from rummy44.display._words import listed
from rummy44.engine import DealResult, Ending
from rummy44.engine._registration import registered
from rummy44.events import Acted, DealEnded, DealStarted, Event, MatchEnded, Scored


@final
@attrs.frozen
class Line(Event):
    """A sentence from :func:`narrate`. As with any event, ``str`` gives it in English, and
    :func:`rummy44.languages.say` in any language and with the players' names.
    """

    kind: ClassVar[str] = "line"
    """Names the class in JSON."""

    _words: Message = attrs.field(alias="words")
    topic: Literal["deal", "hand", "play", "points", "ending", "scores", "match"]
    """What it is about: a new deal, a hand as dealt, the play, the points counted after it, why
    it stopped, the scores so far, or the end of the match."""
    event: Event
    """The event that it tells, as the listener saw it."""
    seat: int | None = attrs.field(default=None, kw_only=True)
    """The seat whose action it comes of, if it is about the play."""
    closes: Literal["turn", "round"] | None = attrs.field(default=None, kw_only=True)
    """Whether a pause should follow: a short one, or a long one as after a trick."""

    @property
    def message(self) -> Message:
        return self._words


def narrate(position: State[Any] | View[Any], events: Iterable[Event]) -> tuple[Line, ...]:
    """The sentences for one step, with each thing said once.

    ``position`` is what the step was made from, or the first table for the events of the first
    dealing. A view has it told from that seat's side, and a state with every card named.

    >>> from rummy44.display import narrate
    >>> rules = rummy44.game("rummy44")
    >>> state = rules.start(seed=1, stock="2A 9D")
    >>> _, events = rules.step(state, "draw")
    >>> [str(line) for seat in (0, 1) for line in narrate(rules.view(state, seat), events)]
    ['Seat 0 draws 9D.', 'Seat 0 draws from the stock.']
    """
    if not isinstance(position, State | View):
        raise Rummy44Error(f"expected the state or view before the step, not {quoted(position)}")
    passages: list[list[Event]] = []
    if not isinstance(events, Iterable):
        raise Rummy44Error(f"expected a list of events, not {quoted(events)}")
    for event in events:
        if not isinstance(event, Event):
            raise Rummy44Error(f"expected events, not {quoted(event)}")
        if not passages or isinstance(event, Acted | DealStarted | DealEnded):
            passages.append([])
        passages[-1].append(event.seen_by(position.seat) if isinstance(position, View) else event)
    lines: list[Line] = []
    for passage, after in zip(passages, [*passages[1:], None], strict=False):
        if isinstance(passage[0], DealEnded):
            lines += _result(passage[0], passage[1:])
        else:
            ends_deal = after is not None and isinstance(after[0], DealEnded)
            lines += _told(Story(position, passage), ends_deal)
    return tuple(lines)


def _told(story: Story, ends_deal: bool) -> list[Line]:
    usual_words(story)
    for _, narration in reversed([*registered(type(story.rules), "narration")]):
        narration(story)
    lines, counted = [], []
    told = story._told()
    for event, words in _together(told) if Scored in map(type, story.events) else told:
        if isinstance(event, DealStarted):
            lines.append(Line(words, "deal", event))
        elif words.code == "story.dealt":
            lines.append(Line(words, "hand", event))
        elif ends_deal and isinstance(event, Scored):
            counted.append(Line(words, "points", event))
        else:
            lines.append(Line(words, "play", event, seat=story.seat))
    closes = "round" if ends_deal or story.seat is None else story.closes
    if lines and closes:
        lines[-1] = attrs.evolve(lines[-1], closes=closes)
    return lines + counted


def _together(told: Iterable[tuple[Event, Message]]) -> Iterator[tuple[Event, Message]]:
    """Seats that score alike, as partners do, share a sentence."""

    def award(pair: tuple[Event, Message]) -> object:
        _, words = pair
        return words.with_details(seat=0) if words.code == "event.scored" else object()

    for _, group in groupby(told, award):
        (event, words), *_ = same = list(group)
        seats = [dict(each._values).get("seat") for _, each in same]
        if len(set(seats)) == len(seats) > 1:
            shared = Message("story.each_scores", "{seats:seats} each score {amount} for {reason}")
            details = {name: value for name, value in words._values if name != "seat"}
            yield event, shared.with_details(seats=seats, **details)
        else:
            yield from same


def _result(end: DealEnded, rest: list[Event]) -> Iterator[Line]:
    result = end.result
    if result.ending is Ending.REDEAL:
        yield Line(end.message, "ending", end, closes="round")
    if result.ending is Ending.TURN_LIMIT:
        yield Line(Message("story.turn_limit", "the deal stops at the turn limit"), "ending", end)
    elif result.ending is Ending.BLOCKED:
        yield Line(Message("story.blocked", "the deal is blocked"), "ending", end)
    if result.reached_max_deals:
        limit = Message("story.max_deals", "the match has reached its limit of deals")
        yield Line(limit, "ending", end)
    if result.ending is not Ending.REDEAL or result.reached_max_deals:
        yield Line(_scores(result), "scores", end, closes="round")
    for event in rest:  # The others only gather the cards for the next deal.
        if isinstance(event, MatchEnded):
            yield Line(event.message, "match", event)


def _scores(result: DealResult) -> Message:
    scores = [
        Message("story.score", "{seat:seat} has {score}", seat=seat, score=score)
        for seat, score in enumerate(result.scores)
    ]
    return Message(
        "story.scores",
        "after deal {number}, {scores}",
        number=result.deal_number + 1,
        scores=listed(scores),
    )

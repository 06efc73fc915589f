"""Asking for exactly what tells one possible outcome from the others."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import final

import attrs

from rummy44._base.messages import Message, capitalised
from rummy44._transcripts._entries import NOTHING_ELSE, Fact, Sight
from rummy44._transcripts._outcomes import Item, Outcome
from rummy44.events import Scored

MOST_CHOICES = 12
_QUIET = Item(NOTHING_ELSE, Message("transcript.nothing_else", "nothing else"))


@final
@attrs.frozen(kw_only=True)
class Question:
    """What a transcript has yet to be told. ``str`` asks it in English."""

    message: Message
    """The question, ready for translation."""
    zone: str | None = None
    """If it asks for cards, the zone that has them. The cards alone will do as the answer."""
    count: int | None = None
    """How many cards it asks for, if that is known."""
    is_optional: bool = False
    """Whether it is only about something that would have been announced, had it happened.

    The view takes it that nothing did, and the next move may be added without an answer.
    """
    _items: tuple[Item, ...] = attrs.field(default=(), repr=False)
    _turns: tuple[tuple[int, Fact], ...] = attrs.field(default=(), repr=False)

    @property
    def choices(self) -> tuple[Message, ...]:
        """What may have happened, if it asks for no cards. Answer with a number, from 1."""
        return tuple(item.message for item in self._items)

    def __str__(self) -> str:
        numbered = (f"\n{n}. {choice}" for n, choice in enumerate(self.choices, start=1))
        return capitalised(str(self.message)) + "".join(numbered)


WHO_DEALS = Question(message=Message("transcript.who_deals", "which seat deals?"))


def question_about(outcomes: Sequence[Outcome], told: Sequence[Sight]) -> Question | None:
    """The outcomes all differ, and the one in which least happens comes first."""
    least, *others = outcomes
    if not others:
        return None
    if all(least.is_within(other) and not _scores_more(other, least) for other in others):
        items = dict(_telling(other, [least]) for other in others)
        choices = [*map(Item, items, items.values())][:MOST_CHOICES]
        message = Message("transcript.anything_else", "did anything else happen?")
        return Question(message=message, is_optional=True, items=(*choices, _QUIET))
    return _for_cards(outcomes, told) or _for_a_choice(outcomes)


def _scores_more(one: Outcome, other: Outcome) -> bool:
    """Nobody announces that a hand counts for nothing, so that is never taken for granted."""
    extra = (e for e in one.events if isinstance(e, Scored) and e not in other.events)
    return other.run.after.ending is not None and any(extra)


def _for_cards(outcomes: Sequence[Outcome], told: Sequence[Sight]) -> Question | None:
    untold = [[*outcome.untold(told)] for outcome in outcomes]
    for first, _ in untold[0] or untold[1]:
        found = [[cards for r, cards in each if r.zone == first.zone] for each in untold]
        batches = [each[0] if first.is_drawn else sum(each, ()) for each in found if each]
        if len(set(batches)) > 1 and 2 * len(batches) > len(outcomes):
            sizes = set(map(len, batches))
            return _cards_of(first.zone, sizes.pop() if len(sizes) == 1 else None, first.is_drawn)
    # Cards that are counted and not shown.
    if all(outcome.run.after.ending is not None for outcome in outcomes):
        least = outcomes[0]
        zone_map = least.run.after.rules._setup.zone_map
        for place in sorted(least.run.watch.looked):
            name, held = zone_map.names[place], {o.run.after._zones[place] for o in outcomes}
            if len(held) > 1 and not least.run.after.is_face_up(name):
                said = sum(len(sight.cards) for sight in told if sight.zone == name)
                return _cards_of(name, max(least.run.after.size(name) - said, 0) or None, False)
    return None


def _cards_of(zone: str, count: int | None, is_drawn: bool) -> Question:
    if count is None:
        message = Message("transcript.which_shown", "which cards are shown from {zone:zone}?")
    elif count == 1 and is_drawn:
        message = Message("transcript.which_card_goes", "which card goes to {zone:zone}?")
    elif count == 1:
        message = Message("transcript.which_card_in", "which card is seen in {zone:zone}?")
    elif is_drawn:
        message = Message("transcript.which_cards_go", "which {count} cards go to {zone:zone}?")
    else:
        message = Message(
            "transcript.which_cards_in", "which {count} cards are seen in {zone:zone}?"
        )
    return Question(message=message.with_details(zone=zone, count=count), zone=zone, count=count)


def _for_a_choice(outcomes: Sequence[Outcome]) -> Question:
    telling = [_telling(outcome, outcomes) for outcome in outcomes]
    items = sorted(dict(telling).items(), key=lambda item: str(item[0]))
    turns = {(o.run.after.player, item.fact) for o, item in zip(outcomes, telling, strict=True)}
    players = Counter(player for player, _ in turns)
    return Question(
        message=Message("transcript.what_happened", "what happens?"),
        items=tuple(Item(*item) for item in items[:MOST_CHOICES]),
        turns=tuple(sorted(turn for turn in turns if players[turn[0]] == 1)),
    )


def _telling(outcome: Outcome, among: Sequence[Outcome]) -> Item:
    """The first thing about an outcome that is not true of them all."""
    return next(iter(unshared(outcome, among)), _QUIET)


def unshared(outcome: Outcome, among: Sequence[Outcome]) -> list[Item]:
    shared = Counter(item.fact for item in outcome.items)
    for other in among:
        shared &= Counter(item.fact for item in other.items)
    items = []
    for item in outcome.items:
        shared[item.fact] -= 1
        items += [item] * (shared[item.fact] < 0)
    return items

"""Carrying a match on with lines of text, each of which may answer the last question."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, suppress

from rummy44._base.errors import IllegalActionError, ParseError, Rummy44Error
from rummy44._base.messages import Message
from rummy44._cards.card import Card
from rummy44._records._draft import GivingUp
from rummy44._transcripts._course import Steps, amended, extended
from rummy44._transcripts._entries import (
    NOTHING_ELSE,
    ON_TRUST,
    Answer,
    Entry,
    Fact,
    Move,
    NewDeal,
    Report,
    Sight,
    deals,
)
from rummy44._transcripts._outcomes import report
from rummy44._transcripts._questions import WHO_DEALS, Question
from rummy44._transcripts._wording import Reader
from rummy44.engine._parsing import parts_in
from rummy44.languages._spelling import plain_word

MOST_AT_ONCE = 1000  # No step has so many facts, and one by one they are refused sooner.

# What was said, and what lays the blame for it on its line.
Said = tuple[Entry | Answer, Callable[[], AbstractContextManager[None]]]


def is_head(entry: Entry | Answer) -> bool:
    return isinstance(entry, Move | NewDeal | GivingUp)


def told(steps: Steps, group: Sequence[Said], reader: Reader, *, is_whole: bool) -> Steps:
    """With a move or the like and the lines after it, which if `is_whole` are all about it."""
    (head, _), *rest = group
    facts = [fact for fact, _ in rest if isinstance(fact, Sight | Report)]

    def at_once() -> Steps | None:
        with suppress(Rummy44Error):
            if isinstance(head, Move | NewDeal) and 0 < len(facts) == len(rest) < MOST_AT_ONCE:
                return extended(steps, head, facts)
        return None

    if (is_whole or ON_TRUST in facts) and (longer := at_once()):
        return longer
    longer = steps
    try:
        for entry, blame in group:
            with blame():
                longer = _with(longer, entry, reader)
    except Rummy44Error:
        # A later line may show the cards that make the move legal.
        if not is_whole and (longer := at_once()):
            return longer
        raise
    return longer


def _with(steps: Steps, entry: Entry | Answer, reader: Reader) -> Steps:
    if isinstance(entry, Answer):
        entry = _meant(entry, steps, reader)
    if not isinstance(entry, Sight | Report):
        return extended(steps, entry)
    last = steps.last
    if len(steps) == 1 or last.facts or not isinstance(last.head, NewDeal):
        return amended(steps, [entry])
    # Between deals it is about the new one, unless it can only be about the old.
    try:
        return amended(steps, [entry])
    except IllegalActionError:
        with suppress(IllegalActionError):
            return amended(steps.before, [entry])
        raise


def _meant(answer: Answer, steps: Steps, reader: Reader) -> Entry:
    question, (text, seat) = steps.last.question, answer
    if question is WHO_DEALS:
        seats = map(str, range(steps.last.start.view.rules.players))
        if text not in (seats if seat is None else [""]):
            raise ParseError(
                Message("transcript.name_dealer", "first say who deals, as in 'I deal'")
            )
        return deals(int(text) if seat is None else seat)
    if question and not text and seat in dict(question._turns):
        return dict(question._turns)[seat or 0]
    if question and (fact := _chosen(answer, question, reader)):
        return fact
    if seat is not None and plain_word(text) == "istoplay":
        return report("seat", seat, "is to play")
    try:
        cards = reader.cards(text)
    except ParseError:
        if any(character.isdigit() for character in text[:2]) or (question and question.zone):
            raise
        cards = ()
    if cards and question and question.zone:
        rules = steps.last.start.view.rules
        return Sight(question.zone if seat is None else rules._setup.zone_map.names[seat], cards)
    if len(cards) == 1 and (move := _played(cards[0], seat, steps)):
        return move
    if question and not question.is_optional:
        problem = Message("transcript.choose", "answer with a number from 1 to {most}")
        raise ParseError(problem.with_details(most=len(question.choices)))
    raise reader.not_understood(text)


def _chosen(answer: Answer, question: Question, reader: Reader) -> Fact | None:
    """The choice that is meant by its number, by its sentence, or by yes or no."""
    facts, word = [item.fact for item in question._items], plain_word(answer.text)
    for number, (fact, message) in enumerate(question._items, start=1):
        sentences = {plain_word(speaker.say(message)) for speaker in reader.speakers}
        subjects = [""] if answer.seat is None else [s.seat(answer.seat) for s in reader.speakers]
        if answer == Answer(str(number)) or sentences & {plain_word(s) + word for s in subjects}:
            return fact
    if question.is_optional and reader.means(word, "no"):
        return NOTHING_ELSE
    if len(facts) == 2:  # It is yes that brings a card to light, or some news.
        yes, no = sorted(facts, key=lambda fact: (fact == NOTHING_ELSE, isinstance(fact, Report)))
        if no == NOTHING_ELSE or type(yes) is not type(no):
            is_yes = reader.means(word, "yes") or word == "hasit"
            return yes if is_yes else no if reader.means(word, "no") else None
    return None


def _played(card: Card, seat: int | None, steps: Steps) -> Move | None:
    """A card alone is a move, if there is only one thing to do with a card."""
    state, question = steps.last.after, steps.last.question
    if state is None and not (question and seat in dict(question._turns)):
        return None
    rules = steps.last.start.view.rules
    offered = rules.actions if state is None else {type(a) for a in rules.legal_actions(state)}
    kinds = [kind for kind in offered if [part.kind for part in parts_in(kind)] == [Card]]
    if len(kinds) != 1:
        return None
    return Move(seat, (kinds[0],), rules.parse_action(f"{kinds[0].verb} {card}"))

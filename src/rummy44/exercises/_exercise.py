"""An exercise, in one language."""

from collections.abc import Sequence
from typing import Any, final

import attrs

from rummy44 import Card, Message, Record
from rummy44._base.messages import capitalised
from rummy44.display import Room, Scene
from rummy44.exercises._question import Option, Question
from rummy44.pictures._artist import Artist
from rummy44.pictures._loose import POINTS
from rummy44.pictures._pages import description_of
from rummy44.pictures._table import NARROW, WIDE, outline, table


@final
@attrs.frozen(kw_only=True)
class Choice:
    """Something that the pupil may pick."""

    text: str
    """The card, the move or the player."""
    card: Card | None
    """The card that stands for it, if one does."""
    is_right: bool
    """Whether it is a right answer, or part of the right answer."""
    reason: str
    """Why, as a sentence."""
    _caption: str = attrs.field(repr=False)


@final
@attrs.frozen(kw_only=True)
class Exercise:
    """A question with its answer, from :func:`pose` or :func:`generate`.

    A notebook shows it ready to be answered. ``str`` gives it in words, without the answer.
    """

    kind: str
    """One of :data:`KINDS`."""
    given: str = attrs.field(repr=False)
    """What the pupil is told first. It may be empty."""
    question: str
    """What the pupil is asked."""
    choices: tuple[Choice, ...] = attrs.field(repr=False)
    """What there is to pick from. There are none if the answer is a number."""
    pick_all: bool = attrs.field(repr=False)
    """Whether every right choice must be picked. If not, any one of them will do."""
    points: int | None = attrs.field(repr=False)
    """The answer, if it is a number."""
    answer: str = attrs.field(repr=False)
    """The answer in words."""
    explanation: tuple[str, ...] = attrs.field(repr=False)
    """Why, a sentence at a time."""
    record: Record = attrs.field(repr=False)
    """The match that it is about. Save it to keep a generated exercise for good."""
    _history: tuple[str, ...] = attrs.field(repr=False)
    _tables: tuple[str, ...] = attrs.field(repr=False)
    """Wide and narrow, or none."""
    _artist: Artist = attrs.field(repr=False, eq=False)

    def to_html(self) -> str:
        """Markup to put anywhere in a page. It needs no network, and holds the answer."""
        from rummy44.exercises._html import fragment

        return fragment(self)

    def _repr_html_(self) -> str:
        return self.to_html()

    def __str__(self) -> str:
        choices = [f"- {choice.text}" for choice in self.choices]
        return "\n".join([*setting(self), self.question, *choices])


def setting(exercise: Exercise) -> list[str]:
    """All that comes before the question, in words."""
    seen = description_of(exercise._tables[0]) if exercise._tables else ""
    return [*filter(None, [exercise.given, seen, *exercise._history])]


def worded(kind: str, question: Question, record: Record, artist: Artist) -> Exercise:
    choices = tuple(_choice(option, artist) for option in question.options)
    return Exercise(
        kind=kind,
        given=" ".join(map(artist.sentence, question.given)),
        question=capitalised(artist.say(question.words)),
        choices=choices,
        pick_all=question.pick_all,
        points=question.points,
        answer=_answer(question, choices, artist),
        explanation=(*map(artist.sentence, question.working), *_reasons(question, choices, artist)),
        record=record,
        history=tuple(map(artist.sentence, question.history)),
        tables=_drawn(question.scene(), artist) if question.scene else (),
        artist=artist,
    )


def _drawn(scene: Scene[Any], artist: Artist) -> tuple[str, ...]:
    # No move follows, so the picture need keep no room for one.
    scene.room = Room(hand=max(seat.hand_size for seat in scene.seats))
    return tuple(table(artist, outline(artist, scene), width) for width in (WIDE, NARROW))


def _choice(option: Option, artist: Artist) -> Choice:
    what, speaker = option.what, artist.speaker
    card = what if isinstance(what, Card) else None
    text = speaker.card(what) if isinstance(what, Card) else speaker.move(what)
    caption = "" if option.seat is None else artist.name(option.seat)
    return Choice(
        text=f"{caption} ({text})" if caption else text,
        card=card,
        is_right=option.is_right,
        reason=artist.sentence(option.reason),
        caption=caption if card else text,
    )


def _answer(question: Question, choices: Sequence[Choice], artist: Artist) -> str:
    if question.points is not None:
        return artist.say(POINTS.with_details(count=question.points))
    right = list(dict.fromkeys(choice.text for choice in choices if choice.is_right))
    if not right:
        return artist.say(Message("exercise.none", "none of them"))
    return artist.speaker.listing(right, "and" if question.pick_all else "or")


def _reasons(question: Question, choices: Sequence[Choice], artist: Artist) -> list[str]:
    """Choices with the same reason share a line, and the right ones come first."""
    groups: dict[Message, dict[str, None]] = {}
    pairs = sorted(zip(question.options, choices, strict=True), key=lambda p: not p[1].is_right)
    for option, choice in pairs:
        groups.setdefault(option.reason, {})[choice.text] = None
    line = Message("exercise.reason", "{choices}: {reason}")
    return [
        artist.say(line.with_details(choices=", ".join(texts), reason=reason)) + "."
        for reason, texts in groups.items()
    ]

"""A question and its answer, before they are put into a language."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from rummy44 import Action, Card, Message, Record, Rummy44Error, State
from rummy44.display import Scene
from rummy44.engine._refusals import out_of_turn


class Unsuitable(Rummy44Error):
    """This kind of question cannot fairly be asked of this position."""


class Option(NamedTuple):
    """Something that a pupil may pick."""

    what: Card | Action
    is_right: bool
    reason: Message
    seat: int | None = None
    """Who played the card, where the question is about players."""


class Question(NamedTuple):
    words: Message
    given: Sequence[Message] = ()
    """What the pupil is told first."""
    scene: Callable[[], Scene[Any]] | None = None
    """Made on demand, since most of the questions that a seed leads to are passed over."""
    history: Sequence[Message] = ()
    options: Sequence[Option] = ()
    pick_all: bool = False
    points: int | None = None
    working: Sequence[Message] = ()
    """What explains the answer as a whole."""
    is_telling: bool = True
    """Whether it is worth generating: a pupil who does not know the rule may get it wrong."""


def to_move(record: Record, seat: int | None) -> State[Any]:
    """The position, for a question that is put to the seat to play."""
    if reason := out_of_turn(record.state, seat):
        raise Unsuitable(reason)
    return record.state


def last_move(record: Record) -> tuple[State[Any], Action]:
    """The last action, and the position that it was made from."""
    if not record.actions:
        raise Unsuitable(
            Message("exercise.no_move", "this question is about the last move, and there is none")
        )
    return record.states()[len(record.actions) - 1], record.actions[-1]


def you_are(seat: int) -> Message:
    return Message("exercise.you_are", "you are {seat:seat}", seat=seat)


def is_mixed(options: Sequence[Option]) -> bool:
    return len({option.is_right for option in options}) == 2

"""Exercises on paper, with their answers after them."""

from collections.abc import Iterable
from itertools import islice
from typing import Any

from rummy44 import Message, Rummy44Error
from rummy44._base.errors import quoted
from rummy44.exercises import Exercise
from rummy44.exercises._html import POINTS_LABEL, answer_line, instruction, picture_of
from rummy44.printing._typesetting import DATE, Paper, for_print, typeset

MOST_EXERCISES = 100

_LABELS = {
    "name": Message("print.name", "Name"),
    "date": DATE,
    "points": POINTS_LABEL,
    "answers": Message("print.answers", "Answers"),
}


def worksheet(
    exercises: Iterable[Exercise], *, title: str | None = None, paper: Paper = "a4"
) -> bytes:
    """Up to 100 exercises, and then their answers and reasons, which start on a new page.

    The headings are in the first exercise's language, and by default the title names its game.
    """
    given = list(islice(exercises, MOST_EXERCISES + 1)) if isinstance(exercises, Iterable) else []
    if not 1 <= len(given) <= MOST_EXERCISES or not all(isinstance(e, Exercise) for e in given):
        raise Rummy44Error(
            f"a worksheet takes a list of 1 to {MOST_EXERCISES} exercises, not {quoted(exercises)}"
        )
    artist = given[0]._artist
    if title is None:
        title = artist.say(Message("print.worksheet", "{game}: exercises", game=artist.title))
    elif not isinstance(title, str):
        raise Rummy44Error(f"a title is text, not {quoted(title)}")
    labels = {name: artist.say(label) for name, label in _LABELS.items()}
    contents = [*map(_as_data, given)]
    return typeset("worksheet", paper, artist.speaker, title, exercises=contents, **labels)


def _as_data(exercise: Exercise) -> dict[str, Any]:
    return {
        "given": exercise.given,
        "table": for_print(exercise._tables[0]) if exercise._tables else None,
        "history": " ".join(exercise._history),
        "question": exercise.question,
        "instruction": instruction(exercise),
        "pick_all": exercise.pick_all,
        "choices": [
            {"picture": for_print(picture_of(choice, exercise._artist)), "words": choice._caption}
            for choice in exercise.choices
        ],
        "answer": answer_line(exercise),
        "explanation": exercise.explanation,
    }

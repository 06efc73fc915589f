"""An exercise as a form. Its script only compares what was picked with what is marked here."""

from __future__ import annotations

from collections.abc import Iterable
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING

from rummy44 import Message
from rummy44.pictures._artist import Artist
from rummy44.pictures._card import FULL
from rummy44.pictures._figure import document
from rummy44.pictures._pages import either_width

if TYPE_CHECKING:
    from rummy44.exercises._exercise import Choice, Exercise

_VERDICTS = {
    "right": Message("exercise.right", "that is right"),
    "wrong": Message("exercise.wrong", "that is not right"),
    "short": Message("exercise.short", "right so far, but there is more to pick"),
    "empty": Message("exercise.empty", "give an answer first"),
}
POINTS_LABEL = Message("exercise.points", "Points")
_LONG_HISTORY = 6


def fragment(exercise: Exercise) -> str:
    artist = exercise._artist

    def said(message: Message) -> str:
        return escape(artist.say(message))

    verdicts = "".join(f' data-{k}="{escape(artist.sentence(v))}"' for k, v in _VERDICTS.items())
    history = _list(exercise._history)
    if len(exercise._history) > _LONG_HISTORY:
        summary = said(Message("exercise.history", "The play so far"))
        history = f"<details><summary>{summary}</summary>{history}</details>"
    return f"""<form class="rummy44-exercise mathjax_ignore tex2jax_ignore" \
lang="{escape(artist.speaker.language.code)}" autocomplete="off" novalidate>
<style>{_asset("form.css")}</style>
{f"<p>{escape(exercise.given)}</p>" if exercise.given else ""}
{either_width(*exercise._tables) if exercise._tables else ""}{history}
<fieldset><legend>{escape(exercise.question)} <span>{escape(instruction(exercise))}</span></legend>
<div class="rummy44-choices">{_inputs(exercise)}</div></fieldset>
<button hidden>{said(Message("exercise.check", "Check"))}</button>
<div class="rummy44-verdict" role="status"{verdicts}></div>
<details class="rummy44-answer">\
<summary>{said(Message("exercise.show", "The answer, and why"))}</summary>
<p><strong>{escape(answer_line(exercise))}</strong></p>{_list(exercise.explanation)}</details>
</form>
<script>{_asset("form.js")}</script>"""


def instruction(exercise: Exercise) -> str:
    if exercise.points is not None:
        return ""
    every = Message("exercise.pick_all", "pick all of them")
    one = Message("exercise.pick_one", "pick one")
    return exercise._artist.sentence(every if exercise.pick_all else one)


def answer_line(exercise: Exercise) -> str:
    words = Message("exercise.answer", "answer: {answer}", answer=exercise.answer)
    return exercise._artist.sentence(words)


def picture_of(choice: Choice, artist: Artist) -> str:
    if choice.card is None:
        return ""
    name, code = artist.faces.name(choice.card), artist.speaker.language.code
    return document(artist.card(choice.card, FULL), name, "", code)


def _inputs(exercise: Exercise) -> str:
    artist = exercise._artist
    if exercise.points is not None:
        unit = escape(artist.say(POINTS_LABEL))
        field = f'<input type="number" step="1" data-answer="{exercise.points}">'
        return f'<label class="rummy44-number">{unit} {field}</label>'
    kind, labels = "checkbox" if exercise.pick_all else "radio", []
    for choice in exercise.choices:
        picture = picture_of(choice, artist)
        words = escape(choice._caption)
        labels.append(
            f'<label class="rummy44-{"card" if picture else "move"}">'
            f'<input type="{kind}" name="pick" data-answer="{choice.is_right:d}" '
            f'data-reason="{escape(f"{choice.text} – {choice.reason}")}">'
            f"{picture}{f'<span>{words}</span>' if words else ''}</label>"
        )
    return "".join(labels)


def _list(lines: Iterable[str]) -> str:
    items = "".join(f"<li>{escape(line)}</li>" for line in lines)
    return f"<ul>{items}</ul>" if items else ""


def _asset(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="ascii")

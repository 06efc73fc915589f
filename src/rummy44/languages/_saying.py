"""`say`, for the library's objects and for their JSON."""

from collections.abc import Mapping, Sequence
from typing import Any

from rummy44._action import Action
from rummy44._base.errors import Rummy44Error, quoted
from rummy44._base.messages import Message, as_message, as_sentence
from rummy44._cards import Card
from rummy44._results import Points
from rummy44.events import Event
from rummy44.languages._card_words import DEEPEST, cards_meant
from rummy44.languages._language import Language, english_templates, without_region
from rummy44.languages._phrasebook import has_only_names
from rummy44.languages._speech import UNFIT, Speaker, Words
from rummy44.languages._titles import AnyGame, deck_of


def say(
    thing: Message | Event | Points | Rummy44Error | Mapping[str, Any],
    language: str | Language = "en",
    *,
    names: Sequence[str] | None = None,
    game: AnyGame | None = None,
    signs: bool | None = None,
) -> str:
    """A message, an event, an error or the reason for some points, in that language.

    Their JSON is accepted too, of which ``code`` and ``details`` are enough. An event is told as
    a whole sentence. What has no translation is said in English.

    >>> from rummy44.languages import say
    >>> say({"code": "trick.won", "details": {"seat": 2}}, "fr")
    'le joueur 2 remporte le pli'

    :param names: The players' names by seat.
    :param game: The name, class or rules of the game being played. Its own translations then
        come before the library's.
    :param signs: Whether ``QS`` is written ``Q♠``, or ``D♠`` in French. By default it is, except
        in English, which is then the same as ``str(thing)``.
    """
    speaker = Speaker(language, names, game)
    speaker.signs = without_region(speaker.language.code) != "en" if signs is None else signs
    match thing:
        case Message():
            return str(speaker.say(thing))
        case Event():
            return speaker.sentence(thing.message)
        case Points() | Rummy44Error():
            # An error class of a user's may have had a `reason` of its own before ours did.
            reason = thing.reason if isinstance(thing.reason, Message) else as_message(str(thing))
            return str(speaker.say(reason))
        case Mapping():
            # The code of a record's error is its problem's, and `reason` adds where that lies.
            whole = thing["reason"] if _is_message(thing.get("reason")) else thing
            text = speaker.say(_rebuilt(whole, speaker, cards_meant(whole, deck_of(game))))
            return as_sentence(text) if "kind" in thing else str(text)
    raise Rummy44Error(f"expected a message, event, refusal or points, not {quoted(thing)}")


def _rebuilt(
    data: Mapping[str, Any], speaker: Speaker, cards: Mapping[str, Card | str], depth: int = 0
) -> Message:
    """The message that was turned into this JSON."""
    code, details, text = data.get("code"), data.get("details"), data.get("text")
    if not isinstance(code, str) or not isinstance(details, Mapping) or depth > DEEPEST:
        raise Rummy44Error("the JSON of a message needs a code and details")

    def restored(value: Any, depth: int) -> Any:
        if _is_message(value):
            return _rebuilt(value, speaker, cards, depth + 1)
        if isinstance(value, list) and depth <= DEEPEST:
            return [restored(item, depth + 1) for item in value]
        has_cards = isinstance(value, str) and not cards.keys().isdisjoint(value.split(" "))
        return Words(value, cards) if has_cards else value

    values = {str(name): restored(value, depth) for name, value in details.items()}
    # A game's own templates come after the library's, and are the likelier to be meant.
    listed = [*reversed([*speaker.book.entries.get(code, ())])]
    listed += english_templates(code, speaker.game)
    # Where two share a code, as `pass` and `pass 3C` do, the details tell them apart.
    listed.sort(key=lambda english: -sum(f"{{{name}" in english for name in values))
    for english in [*filter(has_only_names, dict.fromkeys(listed)), *_unlisted(code)]:
        message = Message(code, english, **values)
        try:
            said = str(message)
        except UNFIT:
            continue
        # Other English under the same code is some other game's message.
        if text in (None, said, as_sentence(said)):
            return message
    if isinstance(text, str):
        return as_message(text)
    raise Rummy44Error(f"no message has the code {quoted(code)} and those details")


def _is_message(value: object) -> bool:
    return isinstance(value, Mapping) and "code" in value and "details" in value


def _unlisted(code: str) -> list[str]:
    """The templates that no catalogue lists under their code."""
    if code == "text":
        return ["{text}"]
    return [Action.narration] if code.startswith("action.") else []

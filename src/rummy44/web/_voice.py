"""The wording that only the page needs, and the pack as it is drawn there."""

import re
from collections.abc import Sequence
from typing import Any

from rummy44._action import Action, parts_of
from rummy44._base.errors import Rummy44Error
from rummy44._base.messages import Message, capitalised
from rummy44._cards import Card, Suit
from rummy44._records import Record, player_names
from rummy44.events import Acted
from rummy44.languages import Language
from rummy44.languages._speech import Speaker
from rummy44.pictures._card import FULL, SMALL, back, card
from rummy44.pictures._faces import Faces
from rummy44.pictures._figure import Figure, document

_COMPASS = (
    Message("web.south", "South"),
    Message("web.south_west", "South-west"),
    Message("web.west", "West"),
    Message("web.north_west", "North-west"),
    Message("web.north", "North"),
    Message("web.north_east", "North-east"),
    Message("web.east", "East"),
    Message("web.south_east", "South-east"),
)
_BEARINGS = ("", "0", "04", "026", "0246", "02356", "013457", "0123567", "01234567")
# A verb must be one word to be typed, but a button has room for two.
_VERBS = {
    "layoff": Message("web.lay_off", "lay off"),
    "pickup": Message("web.pick_up", "pick up"),
}


def usual_names(players: int, speaker: Speaker) -> list[str]:
    if players < len(_BEARINGS):
        return [speaker.say(_COMPASS[int(point)]) for point in _BEARINGS[players]]
    return [capitalised(speaker.seat(seat)) for seat in range(players)]


class Voice(Speaker):
    """Speaks of one match."""

    def __init__(self, language: str | Language, record: Record) -> None:
        self.rules = rules = record.rules
        given = player_names(record.tags)
        usual = usual_names(rules.players, Speaker(language, None, rules))
        super().__init__(language, [given.get(s, name) for s, name in enumerate(usual)], rules)
        self.faces = Faces(None, self)

    def sentence(self, message: Message) -> str:
        """A line may not break inside French punctuation."""
        return re.sub(r" (?=[:;!?»])|(?<=«) ", "\N{NO-BREAK SPACE}", super().sentence(message))

    def title_of(self, message: Message) -> str:
        return capitalised(self.say(message))

    def cards(self, cards: Sequence[Card]) -> str:
        return " ".join(map(self.card, cards))

    def command(self, verb: str) -> str:
        return capitalised(self.say(_VERBS[verb]) if verb in _VERBS else self.verb(verb))

    def details(self, action: Action, without: int | None = None) -> str:
        """What follows the verb, less a number that the page shows as a thing on the table."""
        parts = parts_of(action)
        if without is not None:
            parts.remove(without)
        return " ".join(map(self._part, parts))

    def button(self, action: Action) -> str:
        return f"{self.command(action.verb)} {self.details(action)}".strip()

    def would_be(self, action: Action, seat: int) -> str:
        """The move as it would be told, which says more than its verb."""
        return self.sentence(Acted(seat, action.verb, action).message)

    def refusal(self, error: Rummy44Error) -> str:
        return self.sentence(self.with_own_verbs(error.reason, self.rules))

    def pack(self) -> dict[str, Any]:
        """Every card by its text, and under the empty text a back."""
        drawn = {"": {"name": "", "full": _picture(back(FULL)), "small": _picture(back(SMALL))}}
        for each in dict.fromkeys(self.rules.deck):
            face = self.faces.face(each)
            drawn[str(each)] = {
                "name": self.faces.name(each),
                "text": self.card(each),
                "full": _picture(card(face, FULL)),
                "small": _picture(card(face, SMALL)),
                "covered": _picture(card(face, SMALL, covered=True)),
            }
        return drawn

    def _part(self, part: object) -> str:
        if isinstance(part, Card):
            return self.card(part)
        if isinstance(part, Suit):
            return f"{part.sign} {self.suit(part)}".strip()
        return str(part)


def _picture(figure: Figure) -> str:
    return document(figure, "", "", "en")

"""Typed, immutable rules for rummy, trick-taking and other card games.

>>> rules = rummy44.game("foozle", players=4)
>>> state = rules.apply(rules.start(seed=7), "bid 3")
>>> [str(action) for action in rules.legal_actions(state)]
['pass', 'bid 4', 'bid 5']
"""

import typing as _typing
from importlib import import_module as _import_module

from rummy44._action import Action
from rummy44._base.errors import (
    IllegalActionError,
    InvalidMeldError,
    InvalidOptionError,
    ParseError,
    Rummy44Error,
)
from rummy44._base.messages import Message
from rummy44._cards import Card, CardSet, Deck, Suit
from rummy44.engine._registration import register
from rummy44.engine._rules import Rules
from rummy44.engine._state import State
from rummy44.engine._view import View

__all__ = [
    "Action",
    "Card",
    "CardSet",
    "Deck",
    "IllegalActionError",
    "InvalidMeldError",
    "InvalidOptionError",
    "Meld",
    "MeldRules",
    "Message",
    "ParseError",
    "Question",
    "Record",
    "RecordError",
    "Rules",
    "Rummy44Error",
    "State",
    "Suit",
    "Transcript",
    "View",
    "game",
    "register",
    "simulate",
]

# Loaded on first use, so that importing the package stays quick.
_HOMES = {
    "game": "_catalogue",
    "Meld": "melds",
    "MeldRules": "melds",
    "Question": "_transcripts",
    "Record": "_records",
    "RecordError": "_records",
    "simulate": "simulation",
    "Transcript": "_transcripts",
}
_MODULES = (
    *("actions", "adapters", "analysis", "bots", "display", "engine", "events", "families"),
    *("games", "languages", "melds", "online", "packs", "pictures", "replays", "schemas"),
    *("exercises", "printing", "simulation", "testing", "tricks", "web"),
)

if _typing.TYPE_CHECKING:
    from rummy44._catalogue import game
    from rummy44._records import Record, RecordError
    from rummy44._transcripts import Question, Transcript
    from rummy44.melds import Meld, MeldRules
    from rummy44.simulation import simulate
else:

    def __getattr__(name: str) -> object:
        if name in _MODULES:
            return _import_module(f"{__name__}.{name}")
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        value = globals()[name] = getattr(_import_module(f"{__name__}.{_HOMES[name]}"), name)
        return value

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})

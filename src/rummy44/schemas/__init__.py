"""The shape of the library's JSON: as ``TypedDict`` classes, and as JSON Schemas made from them."""

from rummy44.schemas._events import (
    AbandonedDict,
    ActedDict,
    AnnouncedDict,
    DealEndedDict,
    DealStartedDict,
    EventDict,
    MatchEndedDict,
    MovedDict,
    PeekedDict,
    ResignedDict,
    ScoredDict,
    ShownDict,
    ShuffledDict,
    TurnedDict,
)
from rummy44.schemas._parts import ActionDict, PointsDict, ResultDict, SentenceDict
from rummy44.schemas._records import RecordDict, TranscriptDict
from rummy44.schemas._schema import schema
from rummy44.schemas._views import HiddenDict, ViewDict, ZoneDict

__all__ = [
    "AbandonedDict",
    "ActedDict",
    "ActionDict",
    "AnnouncedDict",
    "DealEndedDict",
    "DealStartedDict",
    "EventDict",
    "HiddenDict",
    "MatchEndedDict",
    "MovedDict",
    "PeekedDict",
    "PointsDict",
    "RecordDict",
    "ResignedDict",
    "ResultDict",
    "ScoredDict",
    "SentenceDict",
    "ShownDict",
    "ShuffledDict",
    "TranscriptDict",
    "TurnedDict",
    "ViewDict",
    "ZoneDict",
    "schema",
]

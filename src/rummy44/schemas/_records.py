"""The shapes of a record and a transcript. Their readers refuse other keys, which `final` marks."""

from typing import Annotated, Literal, NotRequired, TypeAlias, TypedDict, TypeVar, final

from rummy44.schemas._parts import Count, Options, Seat

T = TypeVar("T")

ByNumber: TypeAlias = Annotated[dict[str, T], ("propertyNames", {"pattern": "^(0|[1-9][0-9]*)$"})]
Cards: TypeAlias = list[str] | str


class _Arranged(TypedDict, total=False):
    hands: ByNumber[Cards]
    stock: Cards


@final
class LaterDealDict(_Arranged):
    """Cards that are arranged for a later deal."""


@final
class ResignationDict(TypedDict):
    """The seat that resigned."""

    resigned: Seat


@final
class AbandonmentDict(TypedDict):
    """The match was given up with no winner."""

    abandoned: Literal[True]


class _EitherFormat(_Arranged):
    game: str
    options: NotRequired[Options]
    seed: str | int
    actions: list[str]
    comments: NotRequired[ByNumber[str]]


@final
class Format1Dict(_EitherFormat):
    """A record that needs nothing new."""

    format: Literal[1]


@final
class Format2Dict(_EitherFormat, total=False):
    """A record in the newest format, which is also how one that states no format is read."""

    format: Literal[2]
    own_game: bool
    tags: dict[str, str]
    scores: list[int]
    deal_number: Count
    later_deals: ByNumber[LaterDealDict]
    end: ResignationDict | AbandonmentDict


RecordDict: TypeAlias = Format1Dict | Format2Dict
"""A record, as ``json.loads(record.to_json())`` gives it."""


@final
class TranscriptDict(TypedDict):
    """A match as one seat saw it, or a spectator if the seat is null."""

    format: NotRequired[Literal[2]]
    game: str
    own_game: NotRequired[bool]
    tags: NotRequired[dict[str, str]]
    options: NotRequired[Options]
    seat: Seat | None
    scores: NotRequired[list[int]]
    deal_number: NotRequired[Count]
    dealer: NotRequired[Seat]
    seen: list[str]
    comments: NotRequired[ByNumber[str]]

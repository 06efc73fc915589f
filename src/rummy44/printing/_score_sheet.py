"""A sheet to keep the score on."""

from collections.abc import Sequence

from rummy44 import Message
from rummy44._base.messages import capitalised
from rummy44.display import Scene
from rummy44.exercises._html import POINTS_LABEL
from rummy44.languages import Language
from rummy44.languages._titles import AnyGame, rules_of
from rummy44.pictures._artist import Artist, seat_names
from rummy44.pictures._text import wrapped
from rummy44.printing._typesetting import DATE, Paper, typeset

_LABELS = {
    "date": DATE,
    "deal": Message("print.deal", "Deal"),
    "points": POINTS_LABEL,
    "total": Message("print.total", "Total"),
}
_WIDTH = 440  # In points, for the names of all the sides.


def score_sheet(
    game: AnyGame,
    *,
    names: Sequence[str] | None = None,
    paper: Paper = "a4",
    language: str | Language = "en",
) -> bytes:
    """A row for each deal, and columns for each player or, where partners are fixed, each side."""
    rules = rules_of(game)
    artist = Artist(language, seat_names(names, rules.players), rules, None)
    sides = dict.fromkeys(map(rules.side_of, range(rules.players)))
    first_deal, *aim = Scene(rules.start(seed=0)).stage
    if count := first_deal.details.get("deals"):
        aim.insert(0, Message("print.deals", "{count:deal|deals}", count=count))

    def heading(side: Sequence[int]) -> str:
        room = _WIDTH / len(sides)
        return "\n".join(line for n in side for line in wrapped(artist.name(n), 9, room)[:3])

    return typeset(
        "score_sheet",
        paper,
        artist.speaker,
        artist.say(Message("print.score_sheet", "{game}: score sheet", game=artist.title)),
        aim=capitalised(" · ".join(map(artist.say, aim))),
        deals=count or 0,
        sides=[*map(heading, sides)],
        **{name: artist.say(label) for name, label in _LABELS.items()},
    )

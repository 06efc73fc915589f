"""What happened, in order, for a display or a log.

:meth:`Rules.step <rummy44.Rules.step>` returns events whole. Send a player
``event.seen_by(seat)``, never the event itself.
"""

from rummy44.events._cards import Moved, Peeked, Shown, Shuffled, Turned
from rummy44.events._event import Event
from rummy44.events._match import (
    Abandoned,
    Acted,
    Announced,
    DealEnded,
    DealStarted,
    MatchEnded,
    Resigned,
    Scored,
)

__all__ = [
    "Abandoned",
    "Acted",
    "Announced",
    "DealEnded",
    "DealStarted",
    "Event",
    "MatchEnded",
    "Moved",
    "Peeked",
    "Resigned",
    "Scored",
    "Shown",
    "Shuffled",
    "Turned",
]

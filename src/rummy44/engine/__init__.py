"""What a game is written with: zones, the table, points, clues and secrets.

A game describes one deal by overriding the hooks of :class:`rummy44.Rules`. Dealing, matches,
views, events and sampling come from the engine.
"""

from rummy44._results import DealResult, Ending, Points
from rummy44.engine._dealing import Dealing
from rummy44.engine._making import suppose
from rummy44.engine._match_rules import MatchEnd, MatchRules, NextDeal
from rummy44.engine._memory import Holds, Lacks
from rummy44.engine._options import require_at_least
from rummy44.engine._secrets import NO_SECRETS, Secret
from rummy44.engine._table import Table
from rummy44.engine._tally import Tally
from rummy44.engine._view import ZoneView
from rummy44.engine._zones import HAND, STOCK, Zone

__all__ = [
    "HAND",
    "NO_SECRETS",
    "STOCK",
    "DealResult",
    "Dealing",
    "Ending",
    "Holds",
    "Lacks",
    "MatchEnd",
    "MatchRules",
    "NextDeal",
    "Points",
    "Secret",
    "Table",
    "Tally",
    "Zone",
    "ZoneView",
    "require_at_least",
    "suppose",
]

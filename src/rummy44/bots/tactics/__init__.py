"""Parts to build a game's strategy from, and its policy for playouts.

A strategy takes a view and a ``random.Random``, and gives an action. Hand it to
:func:`rummy44.register`. Their judgement may improve from one release to the next.
"""

from rummy44._core.engine.playout import QuickPolicy
from rummy44.bots.tactics._because import because
from rummy44.bots.tactics._odds import HiddenHand, best_of, moves_by
from rummy44.bots.tactics._rummy import biggest_meld, loneliest_discard, play_rummy, quick_rummy
from rummy44.bots.tactics._tricks import Prospects, play_tricks, quick_tricks

__all__ = [
    "HiddenHand",
    "Prospects",
    "QuickPolicy",
    "because",
    "best_of",
    "biggest_meld",
    "loneliest_discard",
    "moves_by",
    "play_rummy",
    "play_tricks",
    "quick_rummy",
    "quick_tricks",
]

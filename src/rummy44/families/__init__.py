"""The turns that many games share. A game on a family only says how it differs."""

from rummy44.families._draw_discard import DISCARDS, MELDS, DrawDiscardDeal, DrawDiscardRules
from rummy44.families._rummy import LaidMeld, RummyDeal, RummyRules
from rummy44.families._trick_taking import TRICK, TURN_UP, WON, Trick, TrickDeal, TrickRules

__all__ = [
    "DISCARDS",
    "MELDS",
    "TRICK",
    "TURN_UP",
    "WON",
    "DrawDiscardDeal",
    "DrawDiscardRules",
    "LaidMeld",
    "RummyDeal",
    "RummyRules",
    "Trick",
    "TrickDeal",
    "TrickRules",
]

"""The turns that many games share. A game on a family only says how it differs."""

from rummy44 import register
from rummy44.families._auction import AuctionDeal, AuctionRules, TurnUpRules
from rummy44.families._draw_discard import DISCARDS, MELDS, DrawDiscardDeal, DrawDiscardRules
from rummy44.families._full_rummy import FullRummyDeal, FullRummyRules
from rummy44.families._layouts import (
    auction_layout,
    draw_discard_layout,
    full_rummy_layout,
    rummy_layout,
    showdown_layout,
    trick_layout,
)
from rummy44.families._narrations import (
    auction_narration,
    draw_discard_narration,
    showdown_narration,
    trick_narration,
)
from rummy44.families._rummy import LaidMeld, RummyDeal, RummyRules
from rummy44.families._rummy_checks import allows
from rummy44.families._running_count import RunningCount
from rummy44.families._showdown import ShowdownDeal, ShowdownRules
from rummy44.families._trick_taking import TRICK, TURN_UP, WON, Trick, TrickDeal, TrickRules

__all__ = [
    "DISCARDS",
    "MELDS",
    "TRICK",
    "TURN_UP",
    "WON",
    "AuctionDeal",
    "AuctionRules",
    "DrawDiscardDeal",
    "DrawDiscardRules",
    "FullRummyDeal",
    "FullRummyRules",
    "LaidMeld",
    "RummyDeal",
    "RummyRules",
    "RunningCount",
    "ShowdownDeal",
    "ShowdownRules",
    "Trick",
    "TrickDeal",
    "TrickRules",
    "TurnUpRules",
]

register(DrawDiscardRules, layout=draw_discard_layout, narration=draw_discard_narration)
register(RummyRules, layout=rummy_layout, allows=allows)
register(FullRummyRules, layout=full_rummy_layout, allows=allows)
register(ShowdownRules, layout=showdown_layout, narration=showdown_narration)
register(
    TrickRules,
    layout=trick_layout,
    narration=trick_narration,
    adapter_ranges=lambda rules: {
        "deal.tricks": range(rules.dealing().each or len(rules.deck) // rules.players)
    },
)
register(AuctionRules, layout=auction_layout, narration=auction_narration)

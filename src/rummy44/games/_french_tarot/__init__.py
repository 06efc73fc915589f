from pathlib import Path

from rummy44 import register
from rummy44.games._french_tarot.facts import (
    AnnounceChelem,
    BidContract,
    Bury,
    CallCard,
    FrenchTarotDeal,
    ShowTrump,
)
from rummy44.games._french_tarot.rules import FrenchTarot
from rummy44.games._french_tarot.tally import TALLY

__all__ = [
    "AnnounceChelem",
    "BidContract",
    "Bury",
    "CallCard",
    "FrenchTarot",
    "FrenchTarotDeal",
    "ShowTrump",
]

register(
    FrenchTarot,
    layout=f"{__name__}.layout:layout",
    narration=f"{__name__}.layout:narration",
    strategy=f"{__name__}.strategy:choose",
    playout=f"{__name__}.playout:playout",
    tally=TALLY,
    texts=Path(__file__).parent,
)

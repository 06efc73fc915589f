from pathlib import Path

from rummy44 import register
from rummy44.bots.tactics import quick_tricks
from rummy44.games._euchre.layout import layout, narration
from rummy44.games._euchre.rules import Euchre, GoAlone, GoTogether
from rummy44.games._euchre.strategy import choose
from rummy44.games._shared.trick_counts import TRICK_COUNTS

__all__ = ["Euchre", "GoAlone", "GoTogether"]

register(
    Euchre,
    layout=layout,
    narration=narration,
    strategy=choose,
    playout=quick_tricks,
    tally=TRICK_COUNTS,
    texts=Path(__file__).parent,
)

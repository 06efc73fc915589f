from pathlib import Path

from rummy44 import register
from rummy44.games._hearts.rules import Hearts, HeartsDeal, PassCard
from rummy44.games._hearts.tally import TALLY

__all__ = ["Hearts", "HeartsDeal", "PassCard"]

register(
    Hearts,
    layout=f"{__name__}.layout:layout",
    narration=f"{__name__}.layout:narration",
    strategy=f"{__name__}.strategy:choose",
    playout=f"{__name__}.playout:playout",
    tally=TALLY,
    texts=Path(__file__).parent,
)

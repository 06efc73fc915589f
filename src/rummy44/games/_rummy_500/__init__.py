from pathlib import Path

from rummy44 import register
from rummy44.games._rummy_500.rules import Rummy500, Rummy500Deal, TakeSeveral

__all__ = ["Rummy500", "Rummy500Deal", "TakeSeveral"]

register(
    Rummy500,
    layout=f"{__name__}.layout:layout",
    narration=f"{__name__}.layout:narration",
    strategy=f"{__name__}.strategy:choose",
    playout=f"{__name__}.strategy:playout",
    texts=Path(__file__).parent,
)

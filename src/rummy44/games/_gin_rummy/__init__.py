from pathlib import Path

from rummy44 import register
from rummy44.games._gin_rummy.layout import layout, narration
from rummy44.games._gin_rummy.rules import GinRummy, GinRummyDeal, GoBigGin, Knock
from rummy44.games._gin_rummy.strategy import choose

__all__ = ["GinRummy", "GinRummyDeal", "GoBigGin", "Knock"]

register(GinRummy, layout=layout, narration=narration, strategy=choose, texts=Path(__file__).parent)

from pathlib import Path

from rummy44 import register
from rummy44.games._scopa.layout import layout, narration
from rummy44.games._scopa.rules import Scopa, ScopaDeal, TakeCards
from rummy44.games._scopa.strategy import choose

__all__ = ["Scopa", "ScopaDeal", "TakeCards"]

register(Scopa, layout=layout, narration=narration, strategy=choose, texts=Path(__file__).parent)

"""The table of Poisse."""

from rummy44 import Message
from rummy44.display import Scene
from rummy44.engine import STOCK
from rummy44.families import TrickDeal
from rummy44.games._poisse.rules import MIDDLE


def layout(scene: Scene[TrickDeal]) -> None:
    scene.omit(STOCK)
    scene.room.hand += 4
    label = Message("poisse.middle", "middle")
    scene.middle.append(scene.spot(MIDDLE, label, width=len(scene.rules.deck)))

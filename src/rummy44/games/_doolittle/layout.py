"""The table of Doolittle."""

from rummy44.display import Scene
from rummy44.engine import STOCK
from rummy44.families import TrickDeal


def layout(scene: Scene[TrickDeal]) -> None:
    scene.omit(STOCK)
    scene.show_points()

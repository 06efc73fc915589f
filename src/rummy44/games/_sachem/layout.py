"""The table of Sachem."""

from rummy44.display import Scene
from rummy44.engine import STOCK
from rummy44.families import TrickDeal
from rummy44.games._shared.captures import show_captures


def layout(scene: Scene[TrickDeal]) -> None:
    scene.omit(STOCK)
    show_captures(scene, 7, 8)
    scene.show_points()

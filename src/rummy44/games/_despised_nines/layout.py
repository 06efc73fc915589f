"""The table of Despised Nines."""

from rummy44.display import Scene
from rummy44.families import TrickDeal
from rummy44.games._shared.captures import show_captures


def layout(scene: Scene[TrickDeal]) -> None:
    show_captures(scene, 9)
    scene.show_points()

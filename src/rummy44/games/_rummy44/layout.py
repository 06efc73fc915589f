"""The table of Rummy 44."""

from rummy44.display import Scene
from rummy44.families import RummyDeal


def layout(scene: Scene[RummyDeal]) -> None:
    scene.show_points(from_hands=True)

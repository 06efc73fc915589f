"""The table of Parquet."""

from rummy44 import Message
from rummy44.display import Grid, Scene
from rummy44.families import MELDS, DrawDiscardDeal


def layout(scene: Scene[DrawDiscardDeal]) -> None:
    label, laid = Message("parquet.grid", "grid"), scene.cards(MELDS)
    scene.middle.append(Grid.of_pack(label, scene.rules.deck, laid, zone=MELDS.name))
    scene.show_points(from_hands=True)

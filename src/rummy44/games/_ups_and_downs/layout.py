"""The table of Ups and Downs."""

from rummy44 import CardSet, Message
from rummy44.display import Grid, Pile, Scene
from rummy44.games._ups_and_downs.rules import LAYOUT, SEVEN, UpsAndDownsDeal


def layout(scene: Scene[UpsAndDownsDeal]) -> None:
    scene.omit(UpsAndDownsDeal)
    deck, laid, piles = scene.rules.deck, scene.cards(LAYOUT), scene.deal.piles
    sevens = CardSet(deck).of_rank(SEVEN)
    if scene.rules.options["build"] == "rows":
        label = Message("ups.rows", "rows")
        scene.middle.append(Grid.of_pack(label, deck, laid, zone=LAYOUT.name, marked=sevens))
        return
    for number, pile in enumerate([*piles, *[()] * (len(sevens) - len(piles))]):
        label = Message("ups.pile", "pile {number}", number=number)
        scene.middle.append(Pile(label, pile, zone=LAYOUT.name, number=number))

"""The table of Number, and its words."""

from rummy44 import Message
from rummy44.display import Pile, Scene, Spread, Story
from rummy44.games._number.rules import CENTRE, FINAL_PILES, NumberDeal


def layout(scene: Scene[NumberDeal]) -> None:
    scene.omit(NumberDeal)
    scene.room.notices = True
    pile, zone = scene.cards(CENTRE), CENTRE.name
    scene.middle += [
        Spread(Message("number.to_match", "to match"), pile[:1], zone=zone),
        Pile(Message("number.flipped", "flipped on it"), pile[1:], width=10, zone=zone),
    ]
    if count := scene.deal.final_piles:
        scene.notices.append(
            Message("number.final", "final pile {count} of {last}", count=count, last=FINAL_PILES)
        )


def narration(story: Story[NumberDeal]) -> None:
    if story.announced("number.capture"):
        story.omit(*story.moved(CENTRE))
        story.closes = "round"

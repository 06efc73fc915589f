"""The table of Hearts, and its words."""

from rummy44 import CardSet, Message
from rummy44.display import Scene, Spread, Story
from rummy44.engine import HAND
from rummy44.events import Shown
from rummy44.families import WON
from rummy44.games._hearts.rules import (
    ACROSS,
    BROKEN,
    JACK,
    LEFT,
    PASSED,
    PENALTIES,
    RIGHT,
    HeartsDeal,
)

WAYS = {
    LEFT: Message("hearts.left", "three cards go to the left"),
    RIGHT: Message("hearts.right", "three cards go to the right"),
    ACROSS: Message("hearts.across", "three cards go across"),
}


def layout(scene: Scene[HeartsDeal]) -> None:
    scene.omit(HeartsDeal)
    scene.room.notices, scene.room.laid = True, 7
    scene.show_points()
    if scene.position.phase == "pass":
        scene.notices.append(WAYS[scene.deal.passing_to])
    elif scene.deal.broken:
        scene.notices.append(BROKEN)
    counted = PENALTIES | [JACK] if scene.rules.options["jack_of_diamonds"] else PENALTIES
    for seat in scene.seats:
        if taken := CardSet(scene.cards(WON[seat.number])) & counted:
            seat.spots.append(Spread(Message("hearts.taken", "taken"), taken))


def narration(story: Story[HeartsDeal]) -> None:
    story.omit(*(event for event in story.events if isinstance(event, Shown)))  # It is led next.
    if story.action is None and story.moved(HAND, PASSED):
        story.tell(Message("hearts.passes", "{who:seat} passes a card", who=story.seat))
    for seat in range(4):
        for move in story.moved(PASSED, HAND[seat]):
            if move.cards:
                words = Message("hearts.receives", "{who:seat} receives {cards}")
                story.tell(words.with_details(who=seat, cards=move.cards), move)
            else:
                story.omit(move)

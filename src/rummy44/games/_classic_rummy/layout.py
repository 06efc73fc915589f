"""The table of Classic Rummy, and its words."""

from rummy44 import Message
from rummy44.display import Scene, Story
from rummy44.games._classic_rummy.rules import GOING_RUMMY, ClassicRummyDeal


def layout(scene: Scene[ClassicRummyDeal]) -> None:
    scene.omit(ClassicRummyDeal)
    if scene.rules.lowest_wins:
        scene.show_points(from_hands=True)


def narration(story: Story[ClassicRummyDeal]) -> None:
    for scored in story.scored("points.other_hand"):
        if cards := sorted(scored.points.cards, key=lambda card: -card.rank):
            seat = scored.points.details["seat"]
            reason = Message(
                "classic.left", "{cards} in {seat:seat}'s hand", cards=cards, seat=seat
            )
            story.tell(scored.message.with_details(reason=reason), scored)
    for scored in story.scored("points.rummy_double"):
        if scored.points.seat == story.seat:
            story.tell(scored.message.with_details(reason=GOING_RUMMY), scored)

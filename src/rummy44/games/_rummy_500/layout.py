"""The table of 500 Rum, and its words."""

import attrs

from rummy44 import Message
from rummy44.display import Pile, Scene, Story
from rummy44.engine import HAND
from rummy44.families import DISCARDS
from rummy44.games._rummy_500.rules import LOW_ACE, Rummy500, Rummy500Deal, TakeSeveral
from rummy44.games._shared.phrases import TAKES

SPREAD = 10


def layout(scene: Scene[Rummy500Deal]) -> None:
    deal, rules = scene.deal, scene.rules
    assert isinstance(rules, Rummy500)
    scene.omit(Rummy500Deal)
    scene.room.hand += 4
    scene.room.laid = 20 if rules.players == 2 else 10
    for at, spot in enumerate(scene.middle):
        if isinstance(spot, Pile) and spot.zone == DISCARDS.name:  # Any of it may be taken.
            scene.middle[at] = attrs.evolve(spot, width=max(SPREAD, len(spot.cards)))
    for seat, laid, aces in zip(scene.seats, deal.laid, deal.low_aces, strict=True):
        if points := rules.hand_value(laid) + LOW_ACE * len(aces):
            seat.notes.append(Message("table.laid", "{points} laid", points=points))


def narration(story: Story[Rummy500Deal]) -> None:
    if isinstance(story.action, TakeSeveral):
        (move,) = story.moved(DISCARDS, HAND)
        story.omit(move)
        story.tell(TAKES.with_details(who=story.seat, cards=move.cards))

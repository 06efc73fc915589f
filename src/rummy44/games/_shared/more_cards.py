"""For the words of games that deal more cards part-way through."""

from typing import Any

from rummy44 import Message
from rummy44.display import Story
from rummy44.engine import HAND, STOCK


def tell_as_dealt(story: Story[Any]) -> None:
    """Cards from the stock were dealt, not drawn. Those dealt unseen go without saying."""
    for who in range(story.rules.players):
        for move in story.moved(STOCK, HAND[who]):
            story.omit(move)
            if move.cards:
                dealt = Message("story.dealt", "{who:seat} is dealt {cards}", who=who)
                story.tell(dealt.with_details(cards=move.cards), move)
            story.closes = "round"

"""The sentences that several games tell. The narrator has the same codes for the same news."""

from typing import Any

from rummy44 import Message
from rummy44.display import Story
from rummy44.engine import HAND, STOCK

DEALT = Message("story.dealt", "{who:seat} is dealt {cards}")
TAKES = Message("story.takes", "{who:seat} takes {cards}")
TURNED_UP = Message("story.turned_up", "the dealer turns up {cards}")


def tell_as_dealt(story: Story[Any]) -> None:
    """Cards from the stock were dealt, not drawn. Those dealt unseen go without saying."""
    for who in range(story.rules.players):
        for move in story.moved(STOCK, HAND[who]):
            story.omit(move)
            if move.cards:
                story.tell(DEALT.with_details(who=who, cards=move.cards), move)
            story.closes = "round"

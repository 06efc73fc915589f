"""The families' own words."""

from rummy44 import Message, View
from rummy44.actions import Discard, NameTrump, Play
from rummy44.display import Story
from rummy44.engine import HAND, STOCK
from rummy44.events import Turned
from rummy44.families._draw_discard import DISCARDS, MELDS
from rummy44.families._trick_taking import TRICK


def draw_discard_narration(story: Story) -> None:
    for move in story.moved(STOCK, DISCARDS) if story.seat is not None else ():
        if move.cards and story.is_told(move):
            words = Message("story.turned_up", "the dealer turns up {cards}", cards=move.cards)
            story.tell(words, move)
    for move in filter(story.is_told, story.moved(HAND)):
        who = next(seat for seat in range(story.rules.players) if HAND[seat] == move.source)
        if move.cards and move.destination == MELDS.name:
            laid = Message(
                "story.lays_down", "{who:seat} lays down {cards}", who=who, cards=move.cards
            )
            story.tell(laid, move)
        elif move.cards and move.destination == DISCARDS.name and move.count == 1:
            thrown = Message("action.discard", Discard.narration, who=who, card=move.cards[0])
            story.tell(thrown, move)
    for scored in story.scored("points.cards_in_hand"):
        if cards := sorted(scored.points.cards, key=lambda card: -card.rank):
            reason = Message("story.left", "{cards}", cards=cards)
            story.tell(scored.message.with_details(reason=reason), scored)


def showdown_narration(story: Story) -> None:
    story.omit(*story.moved(HAND, MELDS))
    for event in story.events:
        if isinstance(event, Turned):
            seat = next(s for s in range(story.rules.players) if HAND[s] == event.zone)
            left = Message("showdown.left", "{seat:seat} is left with {cards}")
            story.tell(left.with_details(seat=seat, cards=event.cards), event)


def trick_narration(story: Story) -> None:
    action, before = story.action, story.position
    if isinstance(action, Play) and story.moved(HAND, TRICK):
        size = before.zone(TRICK).size if isinstance(before, View) else before.size(TRICK)
        if not size:
            who, card = story.seat, action.card
            story.tell(Message("story.leads", "{who:seat} leads {card}", who=who, card=card))
    if story.announced("trick.won"):
        story.omit(*story.moved(TRICK))
        story.closes = "round"


def auction_narration(story: Story) -> None:
    if isinstance(story.action, NameTrump):
        story.omit(*story.announced("trick.trump_is"))

"""Which cards a player may add to a trick."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import final

import attrs

from rummy44._base.errors import InvalidOptionError, hint, quoted
from rummy44._base.messages import Message
from rummy44._cards.card import Card, Suit, checked_cards
from rummy44._cards.cardset import CardSet
from rummy44.tricks._ranking import (
    USUAL_RANKING,
    Ranking,
    card_order,
    checked_ranking,
    checked_trump,
)


class Following(StrEnum):
    """What a player owes to the card led."""

    FOLLOW = "follow"
    """The suit led if held, else any card."""
    FOLLOW_OR_TRUMP = "follow_or_trump"
    """The suit led or a trump if that suit is held, else any card."""
    HEAD_OR_TRUMP = "head_or_trump"
    """The suit led, and higher if possible; failing that suit a trump; else any card."""


@final
@attrs.frozen
class Duty:
    """A player who holds any of ``cards`` must play one of them, or one of ``also``.

    In a list of duties, only the first that the player can meet applies. That one list gives
    the legal cards, the reason for a refusal, and what the others learn from the card played.
    """

    cards: CardSet = attrs.field(converter=CardSet)
    """The cards that are owed."""
    reason: Message | str
    """The rule, for refusals. A message's template may use ``{held:and}``, the cards owed."""
    also: CardSet = attrs.field(default=CardSet(), converter=CardSet)
    """Cards that may be played instead."""
    _allowed: int = attrs.field(init=False, repr=False, eq=False)

    def __attrs_post_init__(self) -> None:
        object.__setattr__(self, "_allowed", self.cards._bits | self.also._bits)


def card_to_beat(
    trick: Sequence[Card], following: Following, ranking: Ranking, trump: Suit | None
) -> Card:
    """The one card of a trick that the next player's duties depend on."""
    if len(trick) == 1 or following != "head_or_trump":
        return trick[0]
    order = card_order(ranking, trump)
    led = order.suit(trick[0])
    return max((card for card in trick if order.suit(card) == led), key=order.strength)


def duties_to(
    best: Card, following: Following, ranking: Ranking, trump: Suit | None, in_play: Sequence[Card]
) -> tuple[Duty, ...]:
    order = card_order(ranking, trump)
    suit = order.suit(best)
    led, trumps = (CardSet({c for c in in_play if order.suit(c) == s}) for s in (suit, trump))
    follow = Message(
        "trick.follow", "you hold {held:and}, so you must follow {suit:suit}", suit=suit
    )
    if checked_following(following) is Following.HEAD_OR_TRUMP:
        higher = CardSet(card for card in led if order.strength(card) > order.strength(best))
        head = Message("trick.head", "you hold {held:and}, so you must beat {card}", card=best)
        ruff = Message(
            "trick.trump",
            "you cannot follow {suit:suit} and you hold {held:and}, so you must trump",
            suit=suit,
        )
        return Duty(higher, head), Duty(led, follow), Duty(trumps, ruff)
    if following == Following.FOLLOW_OR_TRUMP and trump not in (None, suit):
        either = Message(
            "trick.follow_or_trump",
            "you hold {held:and}, so you must follow {suit:suit} or trump with {trump:suit}",
            suit=suit,
            trump=trump,
        )
        return (Duty(led, either, also=trumps),)
    return (Duty(led, follow),)


def checked_following(following: Following | str) -> Following:
    try:
        return Following(following)
    except ValueError:
        advice = hint(following, (rule.value for rule in Following))
        raise InvalidOptionError(f"{quoted(following)} is no following rule; {advice}") from None


def playable_cards(
    hand: Iterable[Card],
    trick: Iterable[Card],
    *,
    following: Following | str,
    trump: Suit | str | None = None,
    ranking: Ranking | None = None,
) -> CardSet:
    """The cards of ``hand`` that may be played to ``trick``. Any card may be led."""
    held, played = checked_cards(hand), checked_cards(trick)
    rule, suit = checked_following(following), checked_trump(trump, held + played)
    ranking = checked_ranking(ranking or USUAL_RANKING)
    best = card_to_beat(played, rule, ranking, suit) if played else None
    for duty in duties_to(best, rule, ranking, suit, held) if best else ():
        if duty.cards:
            return CardSet(card for card in held if card in duty.cards or card in duty.also)
    return CardSet(held)

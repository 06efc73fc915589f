"""The reasons for points, and against a pass, that several games give."""

from collections.abc import Sized

from rummy44 import CardSet, Message

EVERY_TRICK = Message("points.every_trick", "every trick")


def tricks_taken(count: int) -> Message:
    return Message("points.tricks", "{count:trick|tricks}", count=count)


def bid_made(bid: int) -> Message:
    return Message("points.bid_made", "making a bid of {bid}", bid=bid)


def count_made(count: int) -> Message:
    return Message("points.count", "making {count}", count=count)


def cards_in_hand(cards: Sized) -> Message:
    return Message("points.cards_in_hand", "{count:card|cards} in hand", count=len(cards))


def cards_laid(cards: Sized) -> Message:
    return Message("points.cards_laid", "{count:card|cards} laid", count=len(cards))


def hand_of(seat: int) -> Message:
    return Message("points.other_hand", "{seat:seat}'s hand", seat=seat)


def could_play(cards: CardSet) -> Message:
    return Message("pass.can_play", "you may not pass while you can play {cards:or}", cards=cards)

# pyright: strict
"""``match`` gives the fields of actions and events their types. Read by the type checkers."""

from typing import ClassVar, Literal, assert_type

import attrs

from rummy44 import Action, Card, CardSet, Suit
from rummy44.actions import Ask, Bid, LayMeld, LayOff, Pass, Play
from rummy44.engine import Points
from rummy44.events import Event, Moved, Scored


@attrs.frozen
class Call(Action):
    verb: ClassVar = "call"

    suit: Suit
    how: Literal["together", "alone"]


def on_actions(action: Action) -> None:
    match action:
        case Play(card):
            assert_type(card, Card)
        case Bid(tricks):
            assert_type(tricks, int)
        case LayMeld(cards):
            assert_type(cards, tuple[Card, ...])
        case LayOff(card, number) | Ask(number, card):
            assert_type((card, number), tuple[Card, int])
        case Call(suit, how):
            assert_type(suit, Suit)
            assert_type(how, Literal["together", "alone"])
        case Pass():
            assert_type(action, Pass)
        case _:
            pass


def on_events(event: Event) -> None:
    match event.seen_by(0):
        case Moved(cards=cards):
            assert_type(cards, tuple[Card, ...] | None)
        case Scored(points):
            assert_type(points, Points)
        case _:
            pass


def each_keeps_the_kind_of_action(hand: CardSet) -> None:
    assert_type(Play.each(hand), tuple[Play, ...])

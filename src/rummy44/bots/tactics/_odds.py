"""What is known of the hidden hands, and rough odds about them."""

from collections.abc import Callable, Iterable
from math import comb
from random import Random
from typing import TypeVar

from rummy44._core.action import Action
from rummy44._core.cards.card import Card
from rummy44._core.engine.view import View
from rummy44._core.engine.zones import HAND
from rummy44._core.errors import Rummy44Error, quoted, whole_number
from rummy44.bots.tactics._arguments import check_function, check_rng, check_view

T = TypeVar("T")


class HiddenHand:
    """What a view says about another seat's hand."""

    def __init__(self, view: View, seat: int) -> None:
        check_view(view)
        seat = whole_number("seat", seat, 0, view.rules.players - 1)
        self._known = view.known(HAND[seat])
        self._maybe = view.possible(HAND[seat]) - self._known
        self._unknown = min(view.zone(HAND[seat]).size - len(self._known), len(self._maybe))

    def lacks(self, cards: Iterable[Card]) -> float:
        """The chance that it has none of these, if all that it might hold are equally likely."""
        if self._known & cards:
            return 0
        others = len(self._maybe - cards)
        return comb(others, self._unknown) / comb(len(self._maybe), self._unknown)


def moves_by(view: View, seat: int) -> tuple[Action, ...]:
    """The moves that everyone has seen the seat make in this deal, in order.

    A very long deal has only its latest, and a view that was read from JSON has none.

    >>> from rummy44.bots.tactics import moves_by
    >>> rules = rummy44.game("spades")
    >>> moves_by(rules.view(rules.apply(rules.start(1), "bid 3"), 1), 0)
    (Bid(tricks=3),)
    """
    check_view(view)
    seat = whole_number("seat", seat, 0, view.rules.players - 1)
    return tuple([move.action for move in view._past_moves if move.seat == seat and move.action])


def best_of(options: Iterable[T], worth: Callable[[T], float], rng: Random) -> T:
    """The option that is worth most. Ties fall at random, so that bots do not go in circles."""
    check_function("worth", worth)
    check_rng(rng)
    if not isinstance(options, Iterable) or not (listed := list(options)):
        raise Rummy44Error(f"options must be one or more things to choose, not {quoted(options)}")
    return max(listed, key=lambda option: (worth(option), rng.random()))

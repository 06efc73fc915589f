"""Which card beats which."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import final

from rummy44._base.accelerator import accelerated
from rummy44._base.errors import ParseError, Rummy44Error, quoted
from rummy44._cards.card import Card, Suit, checked_cards
from rummy44._cards.notation import read_suit


class Ranking:
    """Each card's suit and strength in a trick.

    Subclass it for orders such as Euchre's, where trump changes both. The answers are kept,
    so they must depend only on the card and on trump. It is asked only about cards in play.
    """

    def suit(self, card: Card, trump: Suit | None) -> Suit:
        """The suit that the card counts as: its printed one."""
        return card.suit

    def strength(self, card: Card, trump: Suit | None) -> int:
        """The higher number wins within a suit: the rank, with standard aces high."""
        return 14 if card.rank == 1 and card._pack is None and card.suit.sign else card.rank

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"


USUAL_RANKING = Ranking()


@accelerated
@final
class CardOrder:
    """A ranking's answers under one trump, which are kept. Get one from :func:`card_order`."""

    def __init__(self, ranking: Ranking, trump: Suit | None) -> None:
        self._ranking, self._trump = checked_ranking(ranking), trump
        self._places: dict[int, tuple[Suit, int]] = {}

    def suit(self, card: Card) -> Suit:
        """The suit that the card counts as."""
        try:
            return (self._places.get(card._key) or self._place(card))[0]
        except AttributeError:
            checked_cards([card])
            raise

    def strength(self, card: Card) -> int:
        """Its strength in that suit."""
        try:
            return (self._places.get(card._key) or self._place(card))[1]
        except AttributeError:
            checked_cards([card])
            raise

    def winner(self, cards: Sequence[Card]) -> int:
        """The index of the card that wins a trick, or is winning it so far."""
        places, best, at = self._places, 0, 0
        try:
            best_suit, most = places.get(cards[0]._key) or self._place(cards[0])
            for card in cards[1:]:
                at += 1  # `enumerate` would add a fifth.
                suit, strength = places.get(card._key) or self._place(card)
                if strength > most if suit == best_suit else suit == self._trump:
                    best, best_suit, most = at, suit, strength
        except (AttributeError, LookupError, TypeError):
            _checked_trick(cards)
            raise
        return best

    def _place(self, card: Card) -> tuple[Suit, int]:
        ranking, trump = self._ranking, self._trump
        if type(ranking) is Ranking and type(trump) is str:
            _check_is_no_letter(trump, card)
        place = self._places[card._key] = ranking.suit(card, trump), ranking.strength(card, trump)
        return place


@lru_cache(maxsize=256, typed=True)  # The text `D` equals `Suit.D`, but may mean diamonds.
def card_order(ranking: Ranking, trump: Suit | None) -> CardOrder:
    """A ranking under one trump, for a game that asks about it at every move."""
    return CardOrder(ranking, trump)


def _check_is_no_letter(trump: str, card: Card) -> None:
    """A game may keep any value as its trump, such as a word for none. `H` would pass for that."""
    with suppress(ParseError):
        if (meant := read_suit(trump, [card])) != trump:
            raise Rummy44Error(
                f"trump must be a Suit, not {quoted(trump)}; did you mean {meant!r}?"
            )


def _checked_trick(cards: Iterable[Card]) -> tuple[Card, ...]:
    if not (trick := checked_cards(cards)):
        raise Rummy44Error("a trick needs at least one card")
    return trick


def checked_ranking(ranking: Ranking) -> Ranking:
    if not isinstance(ranking, Ranking):
        raise Rummy44Error(f"ranking must be an instance of Ranking, not {quoted(ranking)}")
    if type(ranking).__hash__ is None:
        raise TypeError(f"{type(ranking).__name__} must be hashable, so make it frozen")
    return ranking


def checked_trump(trump: Suit | str | None, cards: Sequence[Card]) -> Suit | None:
    return None if trump is None else read_suit(trump, cards)


def trick_winner(
    cards: Iterable[Card], trump: Suit | str | None = None, *, ranking: Ranking | None = None
) -> int:
    """The index of the highest trump, or else of the highest card of the suit led.

    ``cards`` are in the order played. The first of equal cards wins.
    """
    trick = _checked_trick(cards)
    return card_order(
        checked_ranking(ranking or USUAL_RANKING), checked_trump(trump, trick)
    ).winner(trick)

"""Cards, sets of cards, decks and the shuffle."""

from rummy44._cards.card import JOKER, Card, Suit
from rummy44._cards.cardset import CardSet
from rummy44._cards.deck import Deck

__all__ = ["JOKER", "Card", "CardSet", "Deck", "Suit"]

"""Runs and sets: check one, find them all, or arrange a hand to leave the least deadwood.

Nothing here needs a game.

>>> from rummy44.melds import best_arrangement
>>> best_arrangement(Deck.rummy44().parse_cards("3A 4A 5A 5B 5C 9D"))
<Arrangement 5A 5B 5C | deadwood 3A 4A 9D (16)>
"""

from rummy44.melds._arrangement import Arrangement, best_arrangement, least_deadwood
from rummy44.melds._finding import find_melds
from rummy44.melds._meld import Meld, is_meld
from rummy44.melds._rules import Ace, MeldKind, MeldRules
from rummy44.melds._values import card_value

__all__ = [
    "Ace",
    "Arrangement",
    "Meld",
    "MeldKind",
    "MeldRules",
    "best_arrangement",
    "card_value",
    "find_melds",
    "is_meld",
    "least_deadwood",
]

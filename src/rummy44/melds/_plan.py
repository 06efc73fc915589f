"""What a solver answers."""

from typing import NamedTuple

from rummy44._cards import Card, CardSet
from rummy44.melds._meld import Meld


class Plan(NamedTuple):
    melds: tuple[Meld, ...]
    deadwood: CardSet
    discard: Card | None
    layoffs: tuple[tuple[Card, int], ...]

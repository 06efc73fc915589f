"""Parquet."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import combinations
from typing import ClassVar, Literal

import attrs

from rummy44 import Action, CardSet, Message, State
from rummy44.actions import LayMeld
from rummy44.families import MELDS, DrawDiscardDeal, DrawDiscardRules

LINE = 3


@attrs.frozen(kw_only=True)
class Parquet(DrawDiscardRules):
    """Rummy 44 on one shared grid, with a row for each suit and a column for each rank."""

    name: ClassVar[str] = "parquet"
    player_counts: ClassVar = range(2, 8)

    deals: int | Literal["one_each"] = "one_each"
    """The number of deals in a match."""

    def melds(self, state: State[DrawDiscardDeal]) -> Iterable[LayMeld]:
        hand, grid = state.hand, state.cards(MELDS)
        melds: list[LayMeld] = []
        for suit in dict.fromkeys(card.suit for card in hand):
            melds += in_row(hand.of_suit(suit), grid.of_suit(suit))
        for rank in dict.fromkeys(card.rank for card in hand):
            melds += in_column(hand.of_rank(rank), len(grid.of_rank(rank)))
        return dict.fromkeys(melds)  # One card may fit both its row and its column.

    def refusal(self, state: State[DrawDiscardDeal], action: Action) -> Message | str | None:
        if (reason := super().refusal(state, action)) or not isinstance(action, LayMeld):
            return reason
        if len({card.rank for card in action.cards}) > 1 < len({c.suit for c in action.cards}):
            return Message("parquet.no_line", "cards laid together must share a rank or a suit")
        return Message(
            "parquet.short_line",
            "with the grid, {cards} would make neither three in a column "
            "nor an unbroken three in a row",
            cards=action.cards,
        )


@lru_cache(maxsize=1024)
def in_column(held: CardSet, laid: int) -> tuple[LayMeld, ...]:
    """Any cards of a rank that bring its column to three or more."""
    sizes = range(max(1, LINE - laid), len(held) + 1)
    return tuple(LayMeld(cards) for size in sizes for cards in combinations(held, size))


@lru_cache(maxsize=8192)
def in_row(held: CardSet, laid: CardSet) -> tuple[LayMeld, ...]:
    """Cards of a suit that would all lie in one unbroken stretch of three or more."""
    # A stretch has no gaps, so it uses every held card between its ends.
    neighbours = (held[i:j] for i, j in combinations(range(len(held) + 1), 2))
    return tuple(
        LayMeld(cards)
        for cards in neighbours
        if any(
            len(stretch) >= LINE and cards[0].rank in stretch and cards[-1].rank in stretch
            for stretch in stretches(laid + cards)
        )
    )


def stretches(row: CardSet) -> Iterator[range]:
    ranks = [card.rank for card in row]
    firsts = [rank for rank in ranks if rank - 1 not in ranks]
    lasts = [rank for rank in ranks if rank + 1 not in ranks]
    return (range(first, last + 1) for first, last in zip(firsts, lasts, strict=True))

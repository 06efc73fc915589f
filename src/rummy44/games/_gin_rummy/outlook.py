"""Where the hidden cards are likely to be, and what a hand is worth in that light."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import accumulate, combinations

from rummy44 import Card, CardSet, Deck
from rummy44.games._gin_rummy.network import Input, chances
from rummy44.melds import card_value, least_deadwood

PACK = CardSet(Deck.standard())
SHORT_BY = (0, 2, 4, 7, 10, 14, 19, 26, 35)  # Levels of deadwood above the limit for knocking.
MELDING = (0, 5, 10, 18, 26)  # Levels of the points that a card would put into melds.


class Outlook:
    """From a hand, the pile as this turn found it, and the cards that the opponent has taken.

    One network gives three chances for each card: that the opponent holds it, would take it, and
    will throw it next. The other judges hands. Amounts are scaled so that most are near 1.
    """

    def __init__(
        self, hand: CardSet, pile: Sequence[Card], taken: CardSet, turns: int, limit: int
    ) -> None:
        self.limit, self.places = limit, (hand, CardSet(pile), taken)
        # A player who throws a low card has little that is higher, outside their melds.
        ranks = [0, 0, 0, 0, *(card.rank for card in pile)]
        self.ranks = min(ranks[4:]), *reversed(ranks[-5:])
        self.moment = len(pile), len(taken), max(0, turns + 1 - len(pile)), *self.ranks[:2]
        odds = {card: chances("card", self._about(card)) for card in PACK - pile - taken}
        self.wanted = {card: wanted for card, (_, wanted, _) in odds.items()}
        self.held = {card: held for card, (held, _, _) in odds.items() if card not in hand}
        self.offered = {card: odds[card][2] for card in self.held}
        in_stock = sum(1 - held for held in self.held.values())
        self.drawn = {card: (1 - held) / in_stock for card, held in self.held.items()}

    def _about(self, card: Card) -> Iterator[Input]:
        yield from (*self.moment, *self.ranks[2:], card.rank - 1, card in self.places[0])
        for step in -2, -1, 1, 2:
            near = _beside(card, step)
            place = next((n for n, cards in enumerate(self.places, 2) if near in cards), 1)
            yield 0 if near is None else place
        yield from (len(cards.of_rank(card.rank)) - (card in cards) for cards in self.places)
        yield from ((card.rank >= rank) + (card.rank > rank) for rank in self.ranks)

    def worth(self, hand: CardSet, thrown: Card | None = None) -> float:
        """From 0 to 1, for a hand that has just thrown a card, or else is about to draw."""
        points = least_deadwood(hand)
        spare = CardSet(c for c in hand if least_deadwood(hand - [c]) == points - card_value(c))
        fitting = sum(total <= self.limit for total in accumulate(sorted(map(card_value, spare))))
        standing = not thrown, self.limit, (max(0, points - self.limit) + 2) // 3, len(spare)
        gain, next_card = self._next_card(hand, points)
        danger, value = (self.wanted[thrown], card_value(thrown)) if thrown else (0, 0)
        amounts = points / 30, gain / 5, 5 * danger, danger * value / 2
        inputs = *self.moment, *standing, fitting, *next_card, *self._prospects(spare)
        return chances("hand", (*inputs, dict(enumerate(amounts))))[0]

    def _next_card(self, hand: CardSet, points: int) -> tuple[float, Sequence[Input]]:
        """What the next card takes off the deadwood on average, and all that it may do."""
        gain, tallies = 0.0, [defaultdict[int, float](float) for _ in range(5)]
        after_draw, after_offer, melds_drawn, melds_offered, melds_held = tallies
        for card, drawn in self.drawn.items():
            longer, offered = hand | [card], self.offered[card]
            left = least_deadwood(longer, discard=True)
            melding = bisect_left(MELDING, points + card_value(card) - least_deadwood(longer))
            short_by = bisect_left(SHORT_BY, left - self.limit)
            gain += drawn * (points - left)
            after_draw[short_by] += 3 * drawn
            if melding or not short_by:
                after_offer[short_by] += 6 * offered
            if melding:
                melds_drawn[melding] += 6 * drawn
                melds_offered[melding] += 6 * offered
                melds_held[melding] += self.held[card] / 2
        return gain, tallies

    def _prospects(self, spare: CardSet) -> Sequence[Input]:
        """The deadwood by its value: how much, how much in pairs, and its hopes of melding."""
        tallies = [defaultdict[int, float](float) for _ in range(4)]
        coming = {card: drawn + self.offered[card] for card, drawn in self.drawn.items()}
        for card in spare:
            with_one = with_two = 0.0
            for one, other in _pairs(card):
                first, second = coming.get(one, 0), coming.get(other, 0)
                with_one += (one in spare) * second + (other in spare) * first
                with_two += first * second
            amounts = 1, with_one > 0, 10 * with_one, 100 * with_two
            for tally, amount in zip(tallies, amounts, strict=True):
                tally[card_value(card) - 1] += amount
        return tallies


@cache
def _beside(card: Card, step: int) -> Card | None:
    return Card(card.rank + step, card.suit) if card.rank + step in card.suit.ranks else None


@cache
def _pairs(card: Card) -> list[tuple[Card, Card]]:
    """Each two cards that make a meld with this one."""
    runs = [(_beside(card, a), _beside(card, b)) for a, b in ((-2, -1), (-1, 1), (1, 2))]
    mates = PACK.of_rank(card.rank) - [card]
    return [*combinations(mates, 2), *((one, other) for one, other in runs if one and other)]

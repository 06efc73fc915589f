"""Where the hidden cards are likely to be, and what a hand is worth in that light."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import accumulate, combinations
from math import sqrt

from rummy44 import Card, CardSet, Deck
from rummy44.games._gin_rummy.network import Input, chances
from rummy44.melds import card_value, least_deadwood

PACK, HAND_SIZE = CardSet(Deck.standard()), 10
SHORT_BY = (0, 2, 4, 7, 10, 14, 19, 26, 35)  # Levels of deadwood above the limit for knocking.
MELDING = (0, 5, 10, 18, 26)  # Levels of the points that a card would put into melds.


class Outlook:
    """From a hand, the pile as this turn found it, and what the opponent has taken and thrown.

    One network gives four chances for each card: that the opponent holds it, would take it, will
    throw it next, and could knock with it. The other judges hands. Amounts are scaled so that most
    are near 1.
    """

    def __init__(
        self,
        hand: CardSet,
        pile: Sequence[Card],
        taken: CardSet,
        thrown: Sequence[Card],
        turns: int,
        limit: int,
    ) -> None:
        gone = CardSet(pile)
        self.limit, self.closed = limit, hand | gone
        self.places = hand, gone - thrown, taken, gone & thrown
        self.place_of = {card: n for n, cards in enumerate(self.places, 2) for card in cards}
        # A player who throws a low card has little that is higher, outside their melds.
        ranks = [card.rank for card in reversed(thrown)]
        self.ranks = min(ranks, default=0), *[*ranks, 0, 0, 0][:3]
        since, takes = ranks.index(min(ranks)) if ranks else 0, max(0, turns + 1 - len(pile))
        self.moment = len(pile), len(taken), takes, len(thrown), since, *self.ranks
        self.explanations = [*filter(None, map(self._partners, taken))]
        self.low = sum([card.rank <= self.ranks[0] for card in PACK - self.closed - taken])
        odds = {card: chances("card", self._about(card)) for card in PACK - gone - taken}
        held, self.wanted, self.offered, self.fatal = (
            dict(zip(odds, column, strict=True)) for column in zip(*odds.values(), strict=True)
        )
        self.held = _adding_up_to(
            HAND_SIZE - len(taken), {c: held[c] for c in held if c not in hand}
        )
        in_stock = sum(1 - held for held in self.held.values())
        self.drawn = {card: (1 - held) / in_stock for card, held in self.held.items()}
        self.hazard = sum(drawn * self.fatal[card] for card, drawn in self.drawn.items())
        """The chance that the opponent's next draw lets them knock."""

    def _about(self, card: Card) -> Iterator[Input]:
        hand, _, taken, _ = self.places
        yield from (*self.moment, card.rank - 1, card in hand)
        for step in -2, -1, 1, 2:
            near = _beside(card, step)
            yield 0 if near is None else self.place_of.get(near, 1)
        yield from (len(cards.of_rank(card.rank)) - (card in cards) for cards in self.places)
        yield from ((card.rank >= rank) + (card.rank > rank) for rank in self.ranks)
        yield max(0, card.rank - self.ranks[0] + 4)
        partners = self._partners(card)
        yield from (len(partners) // 2, sum([partner in taken for partner in partners]))
        # A card that was taken is in a meld, and so this one is likely if few others would do.
        yield max([12 * ways.count(card) // len(ways) for ways in self.explanations], default=0)
        yield self.low // 3

    def _partners(self, card: Card) -> list[Card]:
        """The two others of each meld that the opponent could have with this card."""
        return [each for pair in pairs_for(card) if not self.closed & pair for each in pair]

    def worth(self, hand: CardSet, thrown: Card | None = None) -> float:
        """From 0 to 1, for a hand that has just thrown a card, or else is about to draw."""
        points, root = least_deadwood(hand), sqrt(self.hazard)
        spare = CardSet(c for c in hand if least_deadwood(hand - [c]) == points - card_value(c))
        fitting = sum(total <= self.limit for total in accumulate(sorted(map(card_value, spare))))
        standing = not thrown, self.limit, (max(0, points - self.limit) + 2) // 3, len(spare)
        gain, next_card = self._next_card(hand, points)
        amounts = points / 30, gain / 5, 5 * self.hazard, 2 * root, *self._risks(spare, thrown)
        inputs = *self.moment, *standing, fitting, *next_card, *self._prospects(spare)
        return chances("hand", (*inputs, int(14 * root), dict(enumerate(amounts))))[0]

    def _risks(self, spare: CardSet, thrown: Card | None) -> tuple[float, ...]:
        """What the discard may give the opponent, and what the later ones may."""
        later = 3 * sum(self.fatal.get(card, 0) for card in spare)
        if thrown is None:
            return 0, 0, 0, later
        danger = self.wanted[thrown]
        return 5 * danger, danger * card_value(thrown) / 2, 10 * self.fatal[thrown], later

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
        """The deadwood by its value: how much, how much in pairs, its hopes, and its danger."""
        tallies = [defaultdict[int, float](float) for _ in range(5)]
        coming = {card: drawn + self.offered[card] for card, drawn in self.drawn.items()}
        for card in spare:
            with_one = with_two = 0.0
            for one, other in pairs_for(card):
                first, second = coming.get(one, 0), coming.get(other, 0)
                with_one += (one in spare) * second + (other in spare) * first
                with_two += first * second
            amounts = 1, with_one > 0, 10 * with_one, 100 * with_two, 3 * self.wanted.get(card, 0)
            for tally, amount in zip(tallies, amounts, strict=True):
                tally[card_value(card) - 1] += amount
        return tallies


def _adding_up_to(total: int, held: dict[Card, float]) -> dict[Card, float]:
    """Each chance was judged alone. The least certain give way most, so that they make a hand."""
    doubt = sum(chance * (1 - chance) for chance in held.values()) + 1e-6
    shift = min(0.9, max(-0.9, (total - sum(held.values())) / doubt))
    return {card: chance + shift * chance * (1 - chance) for card, chance in held.items()}


@cache
def _beside(card: Card, step: int) -> Card | None:
    return Card(card.rank + step, card.suit) if card.rank + step in card.suit.ranks else None


@cache
def pairs_for(card: Card) -> list[tuple[Card, Card]]:
    """Each two cards that make a meld with this one."""
    runs = [(_beside(card, a), _beside(card, b)) for a, b in ((-2, -1), (-1, 1), (1, 2))]
    mates = PACK.of_rank(card.rank) - [card]
    return [*combinations(mates, 2), *((one, other) for one, other in runs if one and other)]

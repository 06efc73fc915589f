"""What each card is worth playing, as a sum of weights that `tools/fit_hearts.py` found by play.

Every playout asks at every card, so sets of cards and of seats are kept as the bits of a number.
"""

import json
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, reduce
from operator import or_
from pathlib import Path
from typing import Any, TypeAlias

from rummy44 import Card, CardSet, Suit
from rummy44.families import Trick
from rummy44.games._hearts.rules import ANY_CARD, QUEEN, Hearts, penalty_cards
from rummy44.tricks import Ranking, card_order

WEIGHTS = Path(__file__).with_name("weights.json")

ORDER = card_order(Ranking(), None)
HEIGHT = {card: ORDER.strength(card) for card in ANY_CARD}
BELOW = {
    card: CardSet([each for each in ANY_CARD.of_suit(card.suit) if HEIGHT[each] < HEIGHT[card]])
    for card in ANY_CARD
}
ABOVE = {card: ANY_CARD.of_suit(card.suit) - BELOW[card] - [card] for card in ANY_CARD}
HIGH_SPADES, LOW_SPADES = ABOVE[QUEEN] | [QUEEN], BELOW[QUEEN]

# A move is a sort of card, used in one of these ways.
PLAIN, HEART, LOW_SPADE, THE_QUEEN, OVER_THE_QUEEN = range(5)
LEAD, THROW, DUCK, WIN, WIN_SO_FAR, PASS = range(0, 30, 5)
# Where the queen is.
FALLEN, HELD, AT_LARGE = range(3)
# Who might still shoot the moon. The last four have three levels, by the cards taken for it.
ANYBODY, NOBODY, ONESELF, THE_LEADER, A_LOSER, A_LATER_SEAT = 0, 1, 2, 5, 8, 11

_BIT = {card: 1 << place for place, card in enumerate(ANY_CARD)}


def _bits(cards: Iterable[Card]) -> int:
    return reduce(or_, map(_BIT.__getitem__, cards), 0)


def _sort(card: Card, queen: int) -> int:
    if card.suit is not Suit.SPADES or queen == FALLEN:
        return HEART if card.suit is Suit.HEARTS else PLAIN
    return LOW_SPADE if card in LOW_SPADES else THE_QUEEN if card == QUEEN else OVER_THE_QUEEN


_QUEEN, _HIGH_SPADES, _LOW_SPADES, _HONOURS = map(
    _bits, ([QUEEN], HIGH_SPADES, LOW_SPADES, ANY_CARD.of_rank(11, 12, 13, 1))
)
_FACTS = [
    {c: (_sort(c, queen), c.suit, HEIGHT[c], _bits(BELOW[c]), _bits(ABOVE[c])) for c in ANY_CARD}
    for queen in (FALLEN, HELD, AT_LARGE)
]

Past: TypeAlias = tuple[int, int, int, Mapping[Suit, int]]
"""What the finished tricks tell: the cards that are left, the seats that have penalty cards, how
many they have, and the seats that have shown out of each suit."""


class Judge:
    """It goes only by what the seat can see, and serves every seat of every playout."""

    def __init__(self, rules: Hearts, weights: Mapping[str, Any] | None = None) -> None:
        self._weights, self._penalties = weights or _fitted(), _bits(penalty_cards(rules))
        self._players = players = rules.players
        self._later = [
            [sum(1 << each for each in seats[1 : players - played]) for played in range(players)]
            for seats in map(rules.seats_from, range(players))
        ]
        self._tricks: tuple[Trick, ...] = ()
        self._pasts: list[Past] = [(_bits(rules.deck), 0, 0, dict.fromkeys(ANY_CARD.suits, 0))]

    def worths(
        self,
        cards: Iterable[Card],
        held: CardSet,
        seat: int,
        trick: tuple[Card, ...] | None,
        tricks: tuple[Trick, ...],
    ) -> list[Any]:
        """A hundred is about a ninth of a point. There is no trick while cards are being passed."""
        if tricks is not self._tricks:
            self._read(tricks)
        (live, takers, taken, voids), hand = self._pasts[-1], _bits(held)
        unseen, way, led, top, leader, stake, later = live & ~hand, PASS, None, 0, 0, 0, 0
        if trick:
            played, place, later = _bits(trick), ORDER.winner(trick), self._later[seat][len(trick)]
            unseen, way, led, top = unseen & ~played, THROW, trick[0].suit, HEIGHT[trick[place]]
            leader = 1 << (seat - len(trick) + place) % self._players
            if played := played & self._penalties:
                stake = 2 if played & _QUEEN else 1
        elif trick is not None:
            way, later = LEAD, self._later[seat][0]
        her = _QUEEN & self._penalties
        queen = HELD if hand & her else AT_LARGE if unseen & her else FALLEN
        if takers.bit_count() == 1:
            moon = THE_LEADER if takers == leader else A_LATER_SEAT if takers & later else A_LOSER
            moon = (ONESELF if takers == 1 << seat else moon) + (taken >= 3) + (taken >= 6)
        else:
            moon = NOBODY if takers else ANYBODY

        # These go by the move, and whether its card is the highest left, a low one or neither.
        weights, done = self._weights, len(tricks)
        is_exposed = queen == AT_LARGE and hand & _HIGH_SPADES > 0
        guards = (hand & _LOW_SPADES).bit_count()
        honours = 8 * (hand & _HONOURS).bit_count() // hand.bit_count()
        for_moon = weights["moon"][stake][moon]
        for_stage = weights["stage"][queen][stake][(done > 0) + (done > 4) + (done > 8)]
        for_spades = weights["spades"][queen + is_exposed][_UP_TO_4[guards]]
        for_honours = weights["honours"][moon if moon < THE_LEADER else NOBODY][_STRENGTH[honours]]
        # And these by the move, and where its card stands in the suit.
        places, escapes = weights["place"][queen], weights["escapes"][queen]
        lengths, facts, worths = weights["length"][queen], _FACTS[queen], []
        for card in cards:
            move, suit, height, lower, higher = facts[card]
            move += (
                way if suit is not led else DUCK if height <= top else WIN_SO_FAR if later else WIN
            )
            below, above = _UP_TO_6[(unseen & lower).bit_count()], (unseen & higher).bit_count()
            under, over = (hand & lower).bit_count(), (hand & higher).bit_count()
            kind = 3 * move + (above and 1 + (below > 1))
            worths.append(
                places[move][below][_UP_TO_6[above]]
                + escapes[move][below][_UP_TO_3[under]]
                + lengths[move][voids[suit] & later > 0][_UP_TO_4[under + over]]
                + for_moon[kind]
                + for_stage[kind]
                + for_spades[kind]
                + for_honours[kind]
            )
        return worths

    def _read(self, tricks: tuple[Trick, ...]) -> None:
        """Only those that are new since the last time."""
        pasts, known, same = self._pasts, self._tricks, min(len(self._tricks), len(tricks))
        while same and known[same - 1] is not tricks[same - 1]:
            same -= 1
        self._tricks, pasts[same + 1 :] = tricks, ()
        live, takers, taken, voids = pasts[-1]
        for trick in tricks[same:]:
            played, led = _bits(trick.cards), trick.cards[0].suit
            for place, card in enumerate(trick.cards):
                if card.suit is not led:
                    voids = {**voids, led: voids[led] | 1 << trick.seats[place]}
            if some := (played & self._penalties).bit_count():
                takers, taken = takers | 1 << trick.winner, taken + some
            live &= ~played
            pasts.append((live, takers, taken, voids))


_UP_TO_3, _UP_TO_4, _UP_TO_6 = ([min(count, most) for count in range(13)] for most in (3, 4, 6))
_STRENGTH = 0, 0, 0, 1, 2, 3, 3, 3, 3  # By the eighths of a hand that are honours.


def worth_a_thought(cards: Sequence[Card], trick: tuple[Card, ...] | None) -> Sequence[Card]:
    """Of the cards that would duck a trick, only the queen or else the highest."""
    if not trick or cards[0].suit is not trick[0].suit:
        return cards
    top, duck, winners = HEIGHT[trick[ORDER.winner(trick)]], None, []
    for card in cards:
        if HEIGHT[card] > top:
            winners.append(card)
        elif duck is not QUEEN:  # They come in order, but for the ace.
            duck = card
    return winners if duck is None else [duck, *winners]


@cache
def _fitted() -> Mapping[str, Any]:
    weights: Mapping[str, Any] = json.loads(WEIGHTS.read_bytes())
    return weights

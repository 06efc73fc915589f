"""What the network is told: the answers to some questions, each a number below `ANSWERS`.

A suit's cards are the bits of a number, with the two lowest. `tools/fit_hearts.py` compiles these
functions as they are, so they use nothing but numbers.
"""

from collections.abc import Callable, Mapping

ANSWERS = 200

PLAIN, HEARTS, QUEEN_HELD, QUEEN_AT_LARGE = range(4)  # Spades are plain once she is played.
LEAD, THROW, DUCK, WIN, WIN_SO_FAR, PASS = range(6)
THE_QUEEN = 1 << 10


def of_table(held: int, later: int, stake: int) -> tuple[int, ...]:
    """`later` seats have yet to play. The `stake` is the trick's hearts, or 4 for the queen."""
    return min(held, 13), 5 * min(later, 3) + stake


def of_moon(takers: int, taken: int, seat: int, leader: int, later: int) -> tuple[int, ...]:
    """Who might still shoot it, and how far they have got. Seats are bits too."""
    if takers.bit_count() != 1:
        return (min(takers, 1),)
    who = 0 if takers == seat else 1 if takers == leader else 2 if takers & later else 3
    return (2 + 5 * who + (taken >= 2) + (taken >= 3) + (taken >= 5) + (taken >= 8),)


def of_suit(sort: int, held: int, unseen: int) -> tuple[int, ...]:
    """Its length, whether its two lowest cards can duck, and whether its high ones can win."""
    length, others = held.bit_count(), unseen.bit_count()
    lengths = 42 * sort + 6 * min(length, 6) + min((others + 1) // 2, 5)
    if not held:
        return lengths, 0, 0, 0, 0
    lowest = held & -held
    rest = held - lowest
    second = min((unseen & (rest & -rest) - 1).bit_count() // 2, 3) if rest else 4
    lows = 1 + 25 * sort + 5 * min((unseen & lowest - 1).bit_count(), 4) + second
    above = (unseen >> held.bit_length()).bit_count()
    highs = 1 + 16 * sort + 4 * min(above, 3) + min(length - 1, 3)
    # A card is a loser unless the winners above it would draw all that are out.
    winners = (held >> unseen.bit_length()).bit_count()
    losers = 1 + 5 * sort + (min(length - winners, 4) if others > 2 * winners else 0)
    guards = 5 * (2 * sort + (held >= 2 * THE_QUEEN)) + min((held % THE_QUEEN).bit_count(), 4)
    return lengths, lows, highs, losers, guards if sort >= QUEEN_HELD else 0


def of_card(way: int, card: int, sort: int, held: int, unseen: int) -> tuple[int, ...]:
    """Where it stands in its suit, and what it would leave there."""
    by_the_queen = (card >= THE_QUEEN) + (card > THE_QUEEN) if sort >= QUEEN_HELD else 0
    below, rest = (unseen & card - 1).bit_count(), held - card
    lowest = 1 + min((unseen & (rest & -rest) - 1).bit_count(), 5) if rest else 0
    highest = 1 + min((unseen >> rest.bit_length()).bit_count(), 5) if rest else 0
    return (
        12 * way + 3 * sort + by_the_queen,
        8 * way + min(below, 7),
        8 * way + min(unseen.bit_count() - below, 7),
        24 * way + 4 * min(rest.bit_count(), 5) + min((rest & card - 1).bit_count(), 3),
        min(unseen.bit_count(), 11),
        lowest,
        highest,
    )


def of_voids(void: int, seat: int, later: int) -> tuple[int, ...]:
    """How many rivals have shown out of the card's suit, and how many of those have yet to play."""
    return (4 * min((void & ~seat).bit_count(), 3) + min((void & later).bit_count(), 3),)


QUESTIONS: Mapping[Callable[..., tuple[int, ...]], int] = {
    of_table: 2,
    of_moon: 1,
    of_suit: 5,
    of_card: 7,
    of_voids: 1,
}
"""How many each function answers."""

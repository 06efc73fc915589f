"""The fifteens that Moosehead and Cribbage count in a hand."""

from collections.abc import Iterable

FIFTEEN = 15


def fifteens_among(values: Iterable[int]) -> int:
    """How many different groups of these values, none negative, add up to fifteen."""
    ways = [1] + [0] * FIFTEEN
    for value in values:
        for made in range(FIFTEEN, value - 1, -1):
            ways[made] += ways[made - value]
    return ways[FIFTEEN]

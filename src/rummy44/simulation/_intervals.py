"""Confidence intervals for a win rate, when matches come in sets that share their deals."""

from collections.abc import Sequence
from math import fsum, sqrt

Z = 1.959963984540054  # 95% of a normal distribution lies within this many deviations.


def interval(wins: Sequence[float], set_size: int) -> tuple[float, float]:
    """A 95% interval for the mean of shares from 0 to 1, which are independent between sets.

    It is Wilson's score interval, extended to values between 0 and 1, with one observation a set.
    Unlike the mean plus or minus two standard errors, it keeps its width when all sets agree.
    """
    rate = fsum(wins) / len(wins)
    sets = [wins[first : first + set_size] for first in range(0, len(wins), set_size)]
    # The last set may be short, so each is weighted by its size.
    weight = sum(len(each) ** 2 for each in sets)
    count = len(wins) ** 2 / weight
    variance = fsum((fsum(each) - rate * len(each)) ** 2 for each in sets) / weight
    return _lowest(rate, variance, count), 1 - _lowest(1 - rate, variance, count)


def _lowest(mean: float, variance: float, count: float) -> float:
    """The least true mean `m` that the sample does not rule out.

    If the sample had missed enough sets worth 0 to bring the mean down to `m`, the variance would
    be `m * (reach - m)`. So solve `count * (mean - m)**2 == Z**2 * m * (reach - m)`.
    """
    if mean <= 0:
        return 0.0
    reach = mean + variance / mean
    a, b, c = count + Z**2, 2 * count * mean + Z**2 * reach, count * mean**2
    return 2 * c / (b + sqrt(b * b - 4 * a * c))

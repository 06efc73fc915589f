"""Timing on a machine whose speed wanders: short windows, taken in turn, and medians."""

from collections.abc import Callable, Mapping
from statistics import median
from time import process_time

ROUNDS = 21
WINDOW = 0.04

Contenders = Mapping[str, Callable[[], int]]


def rates(contenders: Contenders, window: float = WINDOW) -> dict[str, list[float]]:
    """Units of work a second of processor time, for each contender in each round."""
    found: dict[str, list[float]] = {name: [] for name in contenders}
    for _ in range(ROUNDS):
        for name, work in contenders.items():
            start = process_time()
            done = work()
            while process_time() - start < window:
                done += work()
            found[name].append(done / (process_time() - start))
    return found


def ratio(ours: list[float], theirs: list[float]) -> float:
    """The median of the ratios within each round."""
    return median(a / b for a, b in zip(ours, theirs, strict=True))


def microseconds(rate: list[float]) -> float:
    return 1e6 / median(rate)


def warm_up(contenders: Contenders, seconds: float = 1) -> Contenders:
    """Fill each side's caches, as any search or simulation soon does."""
    for work in contenders.values():
        start = process_time()
        while process_time() - start < seconds:
            work()
    return contenders

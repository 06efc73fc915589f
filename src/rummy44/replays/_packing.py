"""Storing thousands of near-identical pictures in little room."""

import re
from collections.abc import Iterable
from itertools import pairwise


class Pieces:
    """Numbers each different piece of text, so that a page holds it once."""

    def __init__(self) -> None:
        self._numbers: dict[str, int] = {}

    def number(self, text: str) -> int:
        return self._numbers.setdefault(text, len(self._numbers))

    def texts(self) -> list[str]:
        return list(self._numbers)

    def packed(self, pictures: Iterable[str]) -> list[list[int]]:
        """Each picture as changes to the one before. `unpack` in player.js reverses this."""
        frames = []
        before: list[int] = []
        for picture in pictures:
            now = [self.number(piece) for piece in _BREAK.split(picture) if piece]
            frames.append(_changes(before, now))
            before = now
        return frames


_BREAK = re.compile(r"(?=<)|(?<=[.;] )")


def _changes(before: list[int], now: list[int]) -> list[int]:
    """Piece numbers, among which `-length, start` copies a stretch of the picture before."""
    starts: dict[tuple[int, int], int] = {}
    for place, pair in enumerate(pairwise(before)):
        starts.setdefault(pair, place)
    changes: list[int] = []
    place = 0
    while place < len(now):
        start = starts.get((now[place], now[place + 1])) if place + 1 < len(now) else None
        length = 1
        if start is not None:
            most = min(len(now) - place, len(before) - start)
            while length < most and now[place + length] == before[start + length]:
                length += 1
        changes += [now[place]] if start is None else [-length, start]
        place += length
    return changes

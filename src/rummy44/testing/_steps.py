"""One step of a match under test, and what is raised when it breaks an invariant."""

from __future__ import annotations

from collections.abc import Callable
from random import Random
from typing import NamedTuple, TypeAlias

from rummy44 import Action, Rules, State, View
from rummy44.engine import _flow
from rummy44.engine._dealing import AS_SHUFFLED, ChosenCards
from rummy44.events import Event


class Broken(Exception):
    """An invariant does not hold. The text says how."""


class Step(NamedTuple):
    """An action and what came of it, or else the first deal."""

    seed: str
    before: State | None
    action: Action | None
    after: State
    events: tuple[Event, ...]
    earlier: Action | None = None  # The action before this one.
    reveals: frozenset[str] = frozenset()

    @property
    def rules(self) -> Rules:
        return self.after.rules

    def then(self, action: Action) -> Step:
        after, events = self.rules.step(self.after, action)
        return Step(self.seed, self.after, action, after, events, self.action, self.reveals)

    def views(self) -> list[View]:
        return [self.rules.view(self.after, seat) for seat in onlookers(self.rules)]


Invariant: TypeAlias = Callable[[Step, Random], None]


def first_step(
    rules: Rules,
    seed: str,
    reveals: frozenset[str] = frozenset(),
    arrangement: ChosenCards = AS_SHUFFLED,
) -> Step:
    log: list[Event] = []
    state = _flow.start(rules, seed, arrangement, log)
    return Step(seed, None, None, state, tuple(log), None, reveals)


def onlookers(rules: Rules) -> list[int | None]:
    return [*range(rules.players), None]


def named(seat: int | None) -> str:
    return "a spectator" if seat is None else f"seat {seat}"

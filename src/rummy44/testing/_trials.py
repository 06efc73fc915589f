"""Playing a match with the invariants on, and cutting a failing match down."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from random import Random
from typing import NamedTuple, TypeAlias

from rummy44 import Action, Rules
from rummy44.testing._invariants import CHEAP, COSTLY
from rummy44.testing._steps import Broken, Invariant, Step, first_step

# Given the legal actions, picks one, or None to stop.
Player: TypeAlias = Callable[[Sequence[Action]], Action | None]

SHRINKING_STEPS = 1500
OTHER_DEALS = 50


class Failure(Exception):
    """A broken invariant, with the match that leads to it."""

    def __init__(
        self, invariant: Invariant | None, error: Exception, seed: str, actions: Sequence[Action]
    ) -> None:
        self.invariant = invariant  # None if the game raised an error while taking the step.
        self.error = error
        self.seed = seed
        self.actions = tuple(actions)

    def is_like(self, other: Failure) -> bool:
        return (self.invariant, type(self.error)) == (other.invariant, type(other.error))

    def __str__(self) -> str:
        rule = (
            self.invariant.__name__.replace("_", " ") if self.invariant else "listed actions work"
        )
        return f"{rule!r}: {self.error if isinstance(self.error, Broken) else repr(self.error)}"


class Trial(NamedTuple):
    rules: Rules
    reveals: frozenset[str] = frozenset()

    def play(
        self, seed: str, player: Player, invariants: Callable[[Step], Iterable[Invariant]]
    ) -> int:
        """Play until the match ends or the player stops, and return the number of actions."""
        actions: list[Action] = []
        invariant = None
        try:
            step = first_step(self.rules, seed, self.reveals)
            rng = Random()
            while True:
                for invariant in invariants(step):
                    if invariant not in CHEAP:
                        # So that it does the same when a failure is replayed with it alone.
                        rng.seed(f"{seed} {len(actions)}")
                    invariant(step, rng)
                invariant = None
                action = (
                    None if step.after.is_over else player(self.rules.legal_actions(step.after))
                )
                if action is None:
                    return len(actions)
                actions.append(action)
                step = step.then(action)
        except Exception as error:
            raise Failure(invariant, error, seed, actions) from error

    def diagnosed(self, failure: Failure) -> Failure:
        """The cheap invariant that a match breaks on the way to its failure, if it breaks one."""
        try:
            self.play(failure.seed, _repeating(failure.actions), lambda step: CHEAP)
        except Failure as cause:
            return cause
        return failure

    def shrunk(self, failure: Failure) -> Failure:
        """A failure of the same kind, as short as a bounded search can find."""
        invariants = [i for i in (*CHEAP, *COSTLY) if i in CHEAP or i is failure.invariant]
        best, budget = failure, SHRINKING_STEPS

        def attempts() -> Iterator[tuple[str, Player]]:
            yield best.seed, _repeating(best.actions)
            for number in range(OTHER_DEALS):
                if budget < SHRINKING_STEPS // 2:
                    break
                yield f"{failure.seed}-{number}", at_random(Random(number), len(best.actions) - 1)
            size = len(best.actions)
            while size := size // 2:
                for start in reversed(range(0, len(best.actions), size)):
                    yield best.seed, _repeating(best.actions[:start] + best.actions[start + size :])

        for seed, player in attempts():
            try:
                budget -= 1 + self.play(seed, player, lambda step: invariants)
            except Failure as other:
                budget -= 1 + len(other.actions)
                if other.is_like(best) and len(other.actions) < len(best.actions):
                    best = other
            if budget <= 0 or not best.actions:
                break
        return best


def _repeating(actions: Sequence[Action]) -> Player:
    """Plays these actions in order, leaving out any that are no longer legal."""
    rest = iter(actions)
    return lambda legal: next((action for action in rest if action in legal), None)


def at_random(rng: Random, most: int) -> Player:
    """Plays up to `most` actions. It picks the verb first, so that rare ones get their turn."""
    left = iter(range(most))

    def choose(legal: Sequence[Action]) -> Action | None:
        if next(left, None) is None or not legal:
            return None
        verb = rng.choice(list(dict.fromkeys(action.verb for action in legal)))
        return rng.choice([action for action in legal if action.verb == verb])

    return choose


def costly_at_times(rng: Random, share: float) -> Callable[[Step], Iterable[Invariant]]:
    """The cheap invariants, with the costly ones on a share of steps and at both ends."""
    every = (*CHEAP, *COSTLY)

    def choose(step: Step) -> Iterable[Invariant]:
        at_an_end = step.before is None or step.after.is_over
        return every if at_an_end or rng.random() < share else CHEAP

    return choose

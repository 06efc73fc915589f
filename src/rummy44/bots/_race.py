"""Telling moves apart in few playouts: a race between many, and a fair test of two."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import count
from math import ceil, inf, log2, sqrt
from operator import sub
from random import Random
from statistics import fmean

import attrs

from rummy44._core.action import Action
from rummy44._core.engine.rules import Rules
from rummy44._core.engine.view import View
from rummy44._core.families.tricks import TrickRules
from rummy44._core.usual_actions import Play
from rummy44.bots._playouts import Node, OutOfTimeError, Playouts
from rummy44.bots._strategies import author, has_same_aim, pass_at_bids
from rummy44.bots._winning import spread, standard_error, totals
from rummy44.bots.tactics import Prospects

# In standard errors. The best of several leads is flattered, and a small one vanishes on a retest.
SLIGHT_DOUBT, DOUBT, GRAVE_DOUBT = 0.15, 1.7, 2.3
DOUBT_AT_TRICKS = 1.0  # Their playouts run to the end, and tell more of the first move.
SHORTLIST = 6


def ranked(playouts: Playouts, advised: Action | None, until: float = 1) -> list[Action]:
    """Every legal action, best first. The strategy's is the favourite, or else a pass at bids."""
    passes = pass_at_bids(playouts.view.legal_actions) if advised is None else None
    actions = in_any_order(playouts.view, advised or passes, playouts.rng)
    if advised is None or playouts.is_exact:
        return Race(playouts, actions, len(actions), SLIGHT_DOUBT if passes else 0).run(until)
    if playouts.budget.spent() >= until:
        return actions
    doubt = _doubt(playouts.rules, bool(playouts.policy.quick))
    entrants = _shortlist(actions, playouts) if doubt else len(actions)
    return Race(playouts, actions, entrants, doubt).run(until)


def in_any_order(view: View, first: Action | None, rng: Random) -> list[Action]:
    """Shuffled, so that ties and a budget too small to try everything favour no action."""
    legal = view.legal_actions
    return sorted(rng.sample(legal, len(legal)), key=lambda action: action != first)


def _doubt(rules: Rules, has_policy: bool) -> float:
    """By how many standard errors an action must beat the strategy's. Poor playouts need more."""
    adviser, coach = author(rules, "strategy") or type(rules), author(rules, "playout")
    if has_policy and coach and issubclass(coach, adviser):
        return DOUBT_AT_TRICKS if isinstance(rules, TrickRules) else DOUBT
    return GRAVE_DOUBT if has_same_aim(rules, "strategy") else 0


def _shortlist(actions: list[Action], playouts: Playouts) -> int:
    """Put the policy's choices next after the strategy's, and say how many are worth trying."""
    quick, rules = playouts.policy.quick, playouts.rules
    if quick is None or len(actions) <= SHORTLIST or not has_same_aim(rules, "playout"):
        return len(actions)
    world, rest = playouts.guess(), actions[1:]
    for place in range(1, SHORTLIST):
        if (choice := quick(world, tuple(rest), playouts.rng)) not in rest:
            return len(actions)
        rest.remove(choice)
        actions[place:] = [choice, *rest]
    return SHORTLIST


def _wrongs_to_a_partner(view: View) -> list[Action]:
    """Cards such as a trump on a partner's ace, which need more than a lucky lead."""
    if not isinstance(view.rules, TrickRules) or view.rules.lowest_wins:
        return []
    wrongs = Prospects(view, view.deal.trump).wrongs_partner
    return [play for play in view.legal_actions if isinstance(play, Play) and wrongs(play.card)]


HEAD_START = 8  # Guesses.
FEWEST_GUESSES, EARLIEST_STOP = 20, 0.1
OUT_OF_REACH = 2.5  # Standard errors.


@attrs.define(eq=False)
class Runner:
    """An action, and what it was worth in each guess at the cards so far."""

    action: Action
    worths: list[float] = attrs.Factory(list)
    node: Node = attrs.Factory(Node)

    def lead_over(self, other: Runner) -> tuple[float, float]:
        """Its mean lead in the guesses that both met, and the standard error of that."""
        leads = [*map(sub, self.worths, other.worths)]
        if not leads:
            return -inf, 0
        # A few guesses may agree by chance, so one more is taken to differ as any two do.
        luck, mean = spread(self.worths + other.worths), fmean(leads)
        return mean, sqrt(luck**2 + sum([(lead - mean) ** 2 for lead in leads])) / len(leads)


class Race:
    """The worse half drops out at even intervals, which leaves the last for the best two.

    With any `doubt`, the first is a favourite that stays to the end. Another goes ahead of it only
    with a lead of that many standard errors, and more while the guesses are few.
    """

    def __init__(
        self, playouts: Playouts, actions: Sequence[Action], entrants: int, doubt: float = 0
    ) -> None:
        self._playouts, self._doubt = playouts, doubt
        self._order = [*map(Runner, actions)]
        self._running = self._order[:entrants]
        self._favourite = self._order[0] if doubt else None
        self._rude = _wrongs_to_a_partner(playouts.view) if doubt else []

    def run(self, until: float) -> list[Action]:
        """The actions, best first, by that share of the budget.

        These guesses are no evidence for the winner, which may owe its place to them.
        """
        if len(self._running) > 1:
            with suppress(OutOfTimeError):
                self._run(until)
        self._sort()
        return [runner.action for runner in self._order]

    def _run(self, until: float) -> None:
        playouts, entrants, next_look = self._playouts, len(self._running), 1
        start = playouts.budget.spent()
        for guesses in count(1):
            world, luck = playouts.guess(may_repeat=True), playouts.rng.getrandbits(64)
            for runner in self._running:
                runner.worths.append(playouts.run(world, runner.action, runner.node, luck).worth)
                if (spent := playouts.budget.spent()) >= until:
                    return
            spent = (spent - start) / (until - start)
            if guesses == next_look:
                next_look += 1 + guesses // 6
                self._sort()
                halvings = int(spent * ceil(log2(entrants)))
                self._keep(self._running[: max(2, ceil(entrants / 2**halvings))])
                # A tree's opinion changes as it grows, though seldom enough to oust a favourite.
                is_steady = playouts.policy.quick or playouts.is_exact or self._doubt == GRAVE_DOUBT
                if is_steady and guesses >= FEWEST_GUESSES and spent >= EARLIEST_STOP:
                    if len(kept := self._within_reach()) == 1:
                        return
                    self._keep(kept)

    def _sort(self) -> None:
        pacer = self._favourite or self._running[0]
        doubt = self._doubt and self._doubt + sqrt(HEAD_START / (len(pacer.worths) or 1))

        def merit(runner: Runner) -> float:
            lead, error = runner.lead_over(pacer)
            needed = doubt + OUT_OF_REACH * (runner.action in self._rude)
            return 0 if runner is pacer else lead - needed * error

        self._running.sort(key=merit, reverse=True)
        running = set(self._running)
        self._order = self._running + [each for each in self._order if each not in running]

    def _within_reach(self) -> list[Runner]:
        """Without those that are clearly behind the leader, or always come to the same."""
        leader, *others = self._running
        kept, reach = [leader], OUT_OF_REACH - self._doubt * (leader is self._favourite)
        for runner in others:
            lead, error = leader.lead_over(runner)
            if lead < reach * error and runner.worths != leader.worths:
                kept.append(runner)
        return kept

    def _keep(self, kept: list[Runner]) -> None:
        self._running = kept
        if self._favourite and self._favourite not in kept:
            kept.append(self._favourite)


FIRST_LOOK = 40
# In standard errors. A match has hundreds of choices, and each is looked at several times.
# A gap beyond doubt must be so wide that other guesses would still find it clear.
CLEAR, BEYOND_DOUBT, PRECISE = 3, 6, 10
# What a gap must reach to matter, as shares of figures that need no scale for each game.
OF_THE_LUCK_TO_COME, OF_THE_POINTS, OF_THE_MATCH = 0.25, 0.05, 0.05


class Comparison:
    """How much better `first` does than `second`, in as many fresh guesses as it takes to know."""

    def __init__(
        self,
        playouts: Playouts,
        first: Action,
        second: Action,
        is_settled: Callable[[Comparison], bool],
        until: float = 1,
    ) -> None:
        """`until` is the share of the budget at which it stops in any case."""
        self.view, self.actions = playouts.view, (first, second)
        self.pairs = [playouts.compare(self.actions)]
        look = FIRST_LOOK
        while len(self.pairs) < FEWEST_GUESSES or playouts.budget.spent() < until:
            self.pairs.append(playouts.compare(self.actions))
            if len(self.pairs) == look:
                look += look // 2
                self._measure()
                if is_settled(self):
                    return
        self._measure()

    def turn_round(self) -> None:
        self.actions, self.pairs = self.actions[::-1], [pair[::-1] for pair in self.pairs]
        self._measure()

    def _measure(self) -> None:
        sides = [*zip(*self.pairs, strict=True)]
        # Beside a move that always wins the match, points count for nothing.
        has_a_winner = any(all(each.chance == 1 for each in side) for side in sides)
        is_by_chance = has_a_winner and len(self.view.side_of(0)) < self.view.rules.players
        ours, theirs = ([o.chance if is_by_chance else o.worth for o in side] for side in sides)
        gaps = [*map(sub, ours, theirs)]
        points = [first.margin - second.margin for first, second in self.pairs]
        self.gap, self.error = fmean(gaps), standard_error(gaps)
        self.points, self.points_error = fmean(points), standard_error(points)
        self.chance = fmean([first.chance - second.chance for first, second in self.pairs])
        self._enough = OF_THE_LUCK_TO_COME * (spread(ours) + spread(theirs)) / 2

    def size_is_known(self) -> bool:
        return abs(self.gap) >= PRECISE * self.error

    def verdict_is_known(self) -> bool:
        if self.gap + CLEAR * self.error <= self._enough and self.gap <= self.error:
            return True
        return self.size_is_known() and abs(self.gap - self._enough) >= CLEAR * self.error

    @property
    def is_clear(self) -> bool:
        return self.gap > CLEAR * self.error

    @property
    def is_clearly_wrong(self) -> bool:
        return -self.gap > CLEAR * self.error

    @property
    def is_large(self) -> bool:
        scored = [max(map(abs, totals(first.end))) for first, _ in self.pairs[:FIRST_LOOK]]
        is_felt = self.points >= OF_THE_POINTS * fmean(scored) or self.chance >= OF_THE_MATCH
        return self.gap >= self._enough and is_felt

    @property
    def matters(self) -> bool:
        return self.gap > BEYOND_DOUBT * self.error and self.is_large

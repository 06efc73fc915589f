"""Playing a move out: take it in a guess at the hidden cards, play on, and judge the end."""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce
from math import ceil, inf, log, sqrt
from random import Random
from time import perf_counter
from typing import NamedTuple

from rummy44._core.action import Action
from rummy44._core.cards.card import Card
from rummy44._core.engine.playout import QuickPolicy, play_out
from rummy44._core.engine.register import nearest
from rummy44._core.engine.rules import Rules
from rummy44._core.engine.sampling import sample
from rummy44._core.engine.state import State
from rummy44._core.engine.subclassing import overrides
from rummy44._core.engine.table import make_state
from rummy44._core.engine.view import View
from rummy44._core.engine.zones import STOCK
from rummy44._core.families.draw_discard import DrawDiscardRules
from rummy44._core.families.rummy import RummyRules
from rummy44._core.families.tricks import TrickRules
from rummy44._core.usual_actions import Draw
from rummy44.bots._evidence import Evidence, choices_seen
from rummy44.bots._solver import OutOfBudgetError, SolverBudget, best_line
from rummy44.bots._strategies import (
    advice_for_search,
    author,
    glance,
    has_same_aim,
    pass_at_bids,
    strategy_for,
)
from rummy44.bots._winning import Outcome, Scale, margin, totals

STEPS_IN_AN_ITERATION = 40
"""A step is about the work of playing one card to a trick. A longer playout counts for more."""


class OutOfTimeError(Exception):
    """The clock ran out in the middle of a playout."""


class Budget:
    """Work is counted and not timed, so that without `seconds` a search is the same anywhere."""

    def __init__(self, iterations: float = inf, seconds: float = inf) -> None:
        self.iterations, self.seconds = iterations, seconds
        self.started = perf_counter()
        self.deadline = self.started + seconds
        self.done = 0.0

    def charge(self, steps: float) -> None:
        """Count one playout."""
        self.done += max(1, steps / STEPS_IN_AN_ITERATION)

    def watch_clock(self) -> None:
        if perf_counter() > self.deadline:
            raise OutOfTimeError

    def spent(self) -> float:
        """From 0 to 1, or a little more."""
        return max(self.done / self.iterations, (perf_counter() - self.started) / self.seconds)


ONE_PACK = 52
STEPS_FOR_ADVICE, STEPS_FOR_EACH_CARD = 15, 14


class PlayoutPolicy:
    """A policy for `play_out`, in guesses at one view.

    It is the game's registered `playout`; where that has no answer, the game's strategy; and
    failing that, chance, though it never bids by chance.
    A game that has no `playout` is played by chance alone.
    """

    def __init__(self, view: View, budget: Budget | None = None) -> None:
        make = nearest(type(view.rules), "playout")
        self.quick: QuickPolicy | None = make and make(view)
        self.aimless_seat: int | None = None
        """A seat that plays by chance all the same."""
        self.steps = 0.0
        """The work done so far."""
        self.pace = Pace.of(view.rules)
        self.steps_to_guess = STEPS_TO_GUESS_APART * any(view.rules.never_together())
        # In a game of asking, a strategy makes guesses of its own.
        self._steps_to_advise = STEPS_FOR_ADVICE + 10 * self.steps_to_guess
        self._watch_clock = (budget or Budget()).watch_clock

    def __call__(self, state: State, legal: Sequence[Action], rng: Random) -> Action:
        self.steps += self.pace.action
        if len(legal) == 1:
            return legal[0]
        self._watch_clock()
        is_guided = self.quick is not None and state.player != self.aimless_seat
        if is_guided and (action := self.opinion(state, legal, rng)) is not None:
            return action
        return pass_at_bids(legal) or legal[int(rng.random() * len(legal))]

    def opinion(self, state: State, legal: Sequence[Action], rng: Random) -> Action | None:
        if self.quick is not None and (action := self.quick(state, legal, rng)) is not None:
            return action
        if strategy_for(state.rules, legal) is None:
            return None
        self.steps += self._steps_to_advise + STEPS_FOR_EACH_CARD * len(state.hand)
        return advice_for_search(glance(state, legal), rng)


class Pace(NamedTuple):
    """What a game's work costs, roughly as measured in the built-in games."""

    action: float
    """In steps."""
    weighing: int = 16
    """The steps to guess at the cards, and see how well that explains the others' choices."""
    turns: int = 40
    """How far a playout looks in a long deal."""

    @classmethod
    def of(cls, rules: Rules) -> Pace:
        """An unknown game is taken to be quick."""
        looks_ahead = isinstance(rules, RummyRules) and overrides(
            type(rules), RummyRules, "extra_choices", "objection", "objection_to_going_out"
        )
        is_large = len(rules.deck) > ONE_PACK or looks_ahead
        if isinstance(rules, TrickRules):
            return cls(2 if is_large else 1)
        if not nearest(type(rules), "strategy"):
            return cls(1)
        if not nearest(type(rules), "playout"):
            return cls(6)
        if is_large:
            return cls(11, weighing=400, turns=6)
        return cls(1.5, weighing=40) if isinstance(rules, DrawDiscardRules) else cls(3)


VISITS_TO_BRANCH = 8
EXPLORATION = 1.5  # In standard deviations of what a playout is worth.
TRIALS = 4
AUDITION = 0.2  # The share of the budget that goes on trying out an inherited policy,
LONGEST_AUDITION = 60  # up to this many guesses.
SHORT_DEAL = 60  # Actions. Random play for longer than this drowns the effect of the first.
ROUNDS_AHEAD = 2
LONGEST_PLAYOUT = 2000  # Actions. Only a game that random play cannot finish gets this far.
STEPS_TO_GUESS_APART = 60  # A sample is slow if some cards are never together.
SMALL_ENDING, LARGEST_ENDING = 300, 5000  # Positions, after one action.
LONGEST_ENDING = 24  # Actions.
STEPS_IN_A_POSITION = 2


class Playouts:
    """Plays on from guesses at one view. A few trials set how, how far, and what a point is worth.

    The bots, the hints and the reviews all judge a move by this.
    """

    def __init__(self, view: View, rng: Random, budget: Budget) -> None:
        self.view, self.rng, self.budget = view, rng, budget
        self.rules = rules = view.rules
        self.luck = Random(rng.getrandbits(64))
        self.policy = PlayoutPolicy(view, budget)
        self.is_exact = False
        """Whether so little is left that each guess is played perfectly."""
        self._evidence: Evidence | None = None
        self._evidence_steps = 0.0
        self._likely: State | None = None
        self._is_led_by_the_stock = isinstance(rules, DrawDiscardRules) and not view.known(STOCK)
        """Whether most of the luck is in the order of the stock, of which nothing is known."""
        self._runs, self._mean, self._squares = 0, 0.0, 0.0
        # Only a game with a turn limit has promised that it can score an unfinished deal.
        may_stop = bool(getattr(rules, "turn_limit", None))
        self.last_turn = view.turns + self.policy.pace.turns if may_stop else inf
        """A long deal is scored as it stands then, before luck drowns the first move."""
        if self.policy.quick and author(rules, "playout") is not type(rules) and not self._suits():
            self.policy.quick = None
        worlds = [self.guess() for _ in range(ceil(min(TRIALS, budget.iterations / 10)))]
        if may_stop and not self.policy.quick:
            self.last_turn = inf
            if not all(self._play(world, SHORT_DEAL).ending for world in worlds):
                self.last_turn = view.turns + ROUNDS_AHEAD * rules.players
        self._scale = Scale(view, self._trials(worlds))
        has_strategy = has_same_aim(rules, "strategy") and strategy_for(rules, ())
        if (self.policy.quick or has_strategy) and (choices := choices_seen(view)):
            self._evidence = Evidence(choices, self.policy.opinion)

    def solve_if_small(self) -> None:
        """With more than two sides there is no one best play, as they need not act together."""
        view, world = self.view, self._sample()
        self.is_exact = len({*map(view.side_of, range(self.rules.players))}) <= 2 and all(
            self._solved(world, action, SMALL_ENDING) for action in view.legal_actions
        )

    def guess(self, *, may_repeat: bool = False) -> State:
        """A sample, weighted by the others' choices while that costs less than the playouts.

        Likely hands that come again save time, but make an error seem smaller than it is.
        """
        evidence, policy = self._evidence, self.policy
        if not evidence or self._evidence_steps > STEPS_IN_AN_ITERATION * (self.budget.done + 2):
            if may_repeat and self._likely and self._is_led_by_the_stock:
                stock = self._likely.pile(STOCK)
                return _with_stock(self._likely, self.rng.sample(stock, len(stock)))
            return self._sample()
        steps = policy.steps
        self._likely = evidence.likely(self._sample, self.rng)
        self._evidence_steps += policy.steps - steps
        policy.steps = steps + policy.steps_to_guess
        return self._likely

    def _sample(self, seed: str = "") -> State:
        self.policy.steps += self.policy.steps_to_guess + self.policy.pace.weighing * bool(seed)
        return sample(self.view, seed or str(self.rng.getrandbits(64)))

    def compare(self, actions: Sequence[Action]) -> list[Outcome]:
        """Each meets the same cards and the same luck, so that only the action differs."""
        world, luck = self.guess(), self.rng.getrandbits(64)
        return [self.run(world, action, None, luck) for action in actions]

    def run(self, world: State, action: Action, node: Node | None, luck: int) -> Outcome:
        """What the action comes to. Without a policy, it grows the tree that starts at its node."""
        self.luck.seed(luck)
        if self.is_exact and (end := self._solved(world, action, LARGEST_ENDING)):
            return self._scale.outcome(end, world.player)
        state = self._after(self._in_step(world, action), action)
        if node and not self.policy.quick:
            outcome = self._through_tree(state, node)
        else:
            outcome = self._scale.outcome(self._play(state), world.player)
        self._charge()
        return outcome

    def _in_step(self, world: State, action: Action) -> State:
        """To take a discard skips a card of the stock, so that later ones come as after a draw.

        This changes no odds, and it takes luck out of the comparison.
        """
        if self._is_led_by_the_stock and world.phase == "draw" and type(action) is not Draw:
            stock = world.pile(STOCK)
            return _with_stock(world, stock[1:] + stock[:1])
        return world

    def _through_tree(self, state: State, node: Node) -> Outcome:
        me, daring = self.view.player, EXPLORATION * sqrt(self._squares / (self._runs or 1))
        path = [(me, node)]
        while node.visits >= VISITS_TO_BRANCH and not self._stops_at(state):
            legal = self.rules.legal_actions(state)
            action, node = node.select(state.player, legal, self.luck.random(), daring)
            path.append((state.player, node))
            state = self._after(state, action)
        end = self._play(state)
        outcomes = {seat: self._scale.outcome(end, seat) for seat in {seat for seat, _ in path}}
        for seat, node in path:
            node.visits += 1
            node.total += outcomes[seat].worth
        self._runs, surprise = self._runs + 1, outcomes[me].worth - self._mean
        self._mean += surprise / self._runs
        self._squares += surprise * (outcomes[me].worth - self._mean)
        return outcomes[me]

    def _solved(self, world: State, action: Action, positions: int) -> State | None:
        budget = SolverBudget(positions, inf, LONGEST_ENDING)
        try:
            return reduce(self._after, best_line(world, action, budget), world)
        except OutOfBudgetError:
            return None
        finally:
            self.budget.charge(STEPS_IN_A_POSITION * budget.spent + STEPS_IN_AN_ITERATION)

    def _trials(self, worlds: list[State]) -> list[State]:
        ends = []
        for world in worlds:
            self.policy.steps = 0
            ends.append(self._play(world))
            self._charge()
            self.budget.done -= 1  # A short trial is free, so that a small budget tries something.
            if self.budget.spent() >= AUDITION:
                break
        return ends

    def _suits(self) -> bool:
        """Whether the policy does better than chance from here. It was made for another game."""
        me, gain = self.view.player, 0.0
        for _ in range(LONGEST_AUDITION):
            world, luck = self.guess(), self.rng.getrandbits(64)
            for self.policy.aimless_seat, sign in (me, -1), (None, 1):
                self.luck.seed(luck)
                end = self._play(world)
                gain += sign * margin(end, totals(end), me)
                self._charge()
            if self.budget.spent() >= AUDITION:
                break
        return gain >= 0

    def _charge(self) -> None:
        self.budget.charge(self.policy.steps)
        self.policy.steps = 0

    def _after(self, state: State, action: Action) -> State:
        state = self.rules.apply(state, action)
        return state.last_table or state  # A sample has none until its deal ends.

    def _play(self, state: State, most: int = LONGEST_PLAYOUT) -> State:
        if self._stops_at(state):
            return state
        turns = None if self.last_turn == inf else int(self.last_turn) - state.turns
        return play_out(
            state, self.luck, policy=self.policy.__call__, max_actions=most, max_turns=turns
        )

    def _stops_at(self, state: State) -> bool:
        return state.turns >= self.last_turn or state.ending is not None


def _with_stock(world: State, stock: Sequence[Card]) -> State:
    zones = [*world._zones]
    zones[world.rules._setup.zone_map.stock] = tuple(stock)
    moment = world.player, world.phase, world.turns
    return make_state(world.rules, world._match, zones, world.deal, *moment)


class Node:
    """An action in the tree. Every guess at the hidden cards in which it is legal shares it."""

    __slots__ = ("children", "offers", "total", "visits")

    def __init__(self) -> None:
        self.children: dict[tuple[int, Action], Node] = {}
        self.offers = self.visits = 0
        self.total = 0.0  # For the seat that takes the action.

    def promise(self, daring: float) -> float:
        """The upper confidence bound, counting only the times when the action was on offer."""
        return self.total / self.visits + daring * sqrt(log(self.offers) / self.visits)

    def select(
        self, seat: int, legal: Sequence[Action], luck: float, daring: float
    ) -> tuple[Action, Node]:
        """An untried action if there is one, and otherwise the most promising."""
        tried, untried = [], []
        for action in legal:
            if child := self.children.get((seat, action)):
                child.offers += 1
                tried.append((action, child))
            else:
                untried.append(action)
        if not untried:
            return max(tried, key=lambda pair: pair[1].promise(daring))
        action = untried[int(luck * len(untried))]
        child = self.children[seat, action] = Node()
        child.offers = 1
        return action, child

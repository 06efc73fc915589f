"""Exact play with open cards."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import TypeVar, final

import attrs

from rummy44._action import Action
from rummy44._base.errors import Rummy44Error, quoted, whole_number
from rummy44._base.messages import Message
from rummy44.analysis._blindfold import BlindfoldLens, Peeked, plays_plain_tricks
from rummy44.analysis._lens import Lens
from rummy44.analysis._minimax import Minimax, SolverBudget, time_limit
from rummy44.analysis._trick_lens import TrickLens
from rummy44.engine._flow import deal_has_ended
from rummy44.engine._making import suppose
from rummy44.engine._options import LARGEST
from rummy44.engine._position import tally_of
from rummy44.engine._state import State
from rummy44.families import TrickRules

T = TypeVar("T")
USUAL_POSITIONS = 3_000_000


@final
@attrs.frozen(kw_only=True)
class Solution:
    """What :func:`solve` found."""

    seat: int
    """The seat to play."""
    values: Mapping[Action, int] = attrs.field(hash=False)
    """For each legal action in order, the points that the seat's side ends this deal with."""
    best_value: int
    """The best of those: the most, or the least where the lowest score wins."""
    best: tuple[Action, ...]
    """Every action that gets it."""
    line: tuple[Action, ...]
    """Best play by all, to the end of the deal. It starts with the first of ``best``."""
    positions: int = attrs.field(eq=False)
    """How much of the budget was spent."""


def solve(
    state: State, *, positions: int = USUAL_POSITIONS, seconds: float | None = None
) -> Solution:
    """Play the rest of the deal perfectly, with all cards open and all others against the mover.

    Its partners are on its side from when they become so. The stock's order is known too.

    :param positions: The most positions to visit.
    :param seconds: The longest to take.
    :raises OutOfBudgetError: If either runs out.

    >>> from rummy44.analysis import solve
    >>> rules = rummy44.game("doolittle", players=2, hand_size=2)
    >>> solve(rules.start(seed=0, hands={0: "1A 9B", 1: "2A 3C"})).values
    {Play(card=1A): 0, Play(card=9B): 10}
    """
    if type(state) is not State:
        raise Rummy44Error(
            f"solve needs a State, not {quoted(state)}; for a view, use expected_points"
        )
    if state.to_play is None:
        raise Rummy44Error(Message("solve.over", "play has ended, so there is nothing to solve"))
    budget = SolverBudget(whole_number("positions", positions, 1, LARGEST), time_limit(seconds))
    return _through_best_lens(state, lambda lens: _solved(state, lens, budget), by_margin=False)


def best_lines(state: State, actions: Sequence[Action], budget: SolverBudget) -> list[list[Action]]:
    """From each action, perfect play between two sides that each want the widest margin."""

    def lines(lens: Lens) -> list[list[Action]]:
        search = Minimax(state, lens, budget)
        return [[*_line(search, state, a, search.worth(state, a, -LARGEST))] for a in actions]

    return _through_best_lens(state, lines, by_margin=True)


def _through_best_lens(state: State, search: Callable[[Lens], T], *, by_margin: bool) -> T:
    if plays_plain_tricks(state) and not tally_of(type(state.rules)):
        with suppress(Peeked):
            return search(BlindfoldLens(state, state.player, by_margin=by_margin))
    lens = TrickLens if isinstance(state.rules, TrickRules) else Lens
    return search(lens(state, state.player, by_margin=by_margin))


def _solved(state: State, lens: Lens, budget: SolverBudget) -> Solution:
    search = Minimax(state, lens, budget)
    stand_ins = {a: lens.stand_in(state, a) for a in state.rules.legal_actions(state)}
    worths: dict[Action, int] = {}
    guess = -LARGEST  # Any line reaches this, and so gives a first idea of the scale.
    for action in dict.fromkeys(stand_ins.values()):
        guess = worths[action] = search.worth(state, action, guess)
    most = max(worths.values())
    best = tuple(action for action, tried in stand_ins.items() if worths[tried] == most)
    return Solution(
        seat=state.player,
        values={action: lens.sign * worths[tried] for action, tried in stand_ins.items()},
        best_value=lens.sign * most,
        best=best,
        line=tuple(_line(search, state, best[0], most)),
        positions=budget.spent,
    )


def _line(search: Minimax, state: State, action: Action, worth: int) -> Iterator[Action]:
    rules = state.rules
    while True:
        yield action
        state = suppose(state, action)
        if deal_has_ended(state):
            return
        *others, last = search.lens.moves(state, rules.legal_actions(state))
        is_ours = search.is_ours(state)
        aim = worth if is_ours else worth + 1
        keep_it = (a for a in others if (search.bound(state, a, aim) >= aim) is is_ours)
        action = next(keep_it, last)

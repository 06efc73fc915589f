"""A move to suggest, with its reason."""

from __future__ import annotations

from math import ceil
from random import Random
from typing import Any, final

import attrs

from rummy44._action import Action
from rummy44._base.json import plain_fields
from rummy44._base.messages import AsText, Message
from rummy44._cards.shuffle import seed_text
from rummy44.analysis._comparing import Comparison, raced
from rummy44.analysis._minimax import time_limit
from rummy44.analysis._trials import Trials
from rummy44.bots import SearchBot
from rummy44.bots._budget import OutOfTimeError
from rummy44.engine._view import View

SHARE_FOR_SEARCH, SHARE_BY_THE_RACE, SHARE_BY_FIRST_COMPARISON = 0.3, 0.55, 0.8
MOMENT = 0.1  # Seconds.

ONLY = Message("hint.only", "it is the only move")
UNTESTED = Message("hint.untested", "it looks natural, but there was no time to test it")
AHEAD = Message("hint.ahead", "it does better than '{other:move}' by {gap}")
LIKELY = Message(
    "hint.likely", "it seems better than '{second:move}' by {gap}, but that is not sure"
)
LEVEL = Message("hint.level", "there is little to choose between it and '{second:move}'")
LEVEL_BUT = Message(
    "hint.level_but", "it is close to '{second:move}', but does better than '{other:move}' by {gap}"
)


@final
@attrs.frozen
class Hint:
    """What :func:`hint` suggests."""

    action: Action
    """One of the legal actions."""
    reason: Message
    """How it compares with the alternatives, in points gained on the other players."""

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON, with a key for each attribute."""
        return plain_fields(self)


def hint(
    view: View, *, playouts: int = 1000, seconds: float | None = None, seed: int | str = 0
) -> Hint:
    """The action that a search prefers, and what fresh guesses at the cards say for it.

    With ``seconds`` it stops then, or at twice that if it would otherwise have too little to go on.
    """
    try:
        trials = Trials(view, playouts, seed, is_brief=True, seconds=time_limit(seconds))
        return (
            Hint(view.legal_actions[0], ONLY) if len(view.legal_actions) == 1 else _tested(trials)
        )
    except OutOfTimeError:
        return Hint(SearchBot(seconds=MOMENT).choose(view, Random(seed_text(seed))), UNTESTED)


def _tested(trials: Trials) -> Hint:
    view, budget = trials.view, trials.budget
    if trials.is_exact:
        best, second, *others = raced(trials, view.legal_actions, SHARE_BY_THE_RACE)
    else:
        iterations = ceil(SHARE_FOR_SEARCH * budget.iterations)
        search = SearchBot(iterations, seconds=min(10**9, SHARE_FOR_SEARCH * budget.seconds))
        best, budget.done = search.choose(view, trials.rng), budget.done + iterations
        rest = [action for action in view.legal_actions if action != best]
        second, *others = raced(trials, rest, SHARE_BY_THE_RACE)
    close = Comparison(trials, best, second, Comparison.size_is_known, SHARE_BY_FIRST_COMPARISON)
    if close.is_clearly_wrong:
        best, second = second, best
        close.turn_round()
    if close.is_clear:
        return Hint(best, AHEAD.with_details(other=AsText(second), gap=close.in_words()))
    details: dict[str, object] = {"second": AsText(second)}
    if others and (wide := Comparison(trials, best, others[-1], Comparison.size_is_known)).is_clear:
        details |= {"other": AsText(others[-1]), "gap": wide.in_words()}
        return Hint(best, LEVEL_BUT.with_details(**details))
    if close.gap > close.error:
        return Hint(best, LIKELY.with_details(**details, gap=close.size()))
    return Hint(best, LEVEL.with_details(**details))

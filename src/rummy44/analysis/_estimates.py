"""What each action is likely to be worth."""

from __future__ import annotations

from statistics import fmean
from typing import Any, final

import attrs

from rummy44._action import Action
from rummy44._base.json import plain_fields
from rummy44.analysis._trials import Trials, standard_error
from rummy44.engine._view import View

FEWEST_GUESSES = 8


@final
@attrs.frozen(kw_only=True)
class Estimate:
    """What an action is likely to bring in this deal."""

    points: float
    """The mean of the points that the seat's side ends the deal with."""
    points_error: float
    """Its standard error. Twice that either way is a 95% interval."""
    margin: float
    """How far the side does better than its average rival. More is better in every game."""
    margin_error: float
    """The standard error of that."""
    guesses: int
    """In how many guesses at the hidden cards it was played out."""

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON, with a key for each attribute."""
        return plain_fields(self)


def expected_points(
    view: View, *, playouts: int = 2000, seed: int | str = 0
) -> dict[Action, Estimate]:
    """For each legal action, what it brings if everyone then plays by rules of thumb.

    A small ending between two sides is played perfectly instead, in each guess at the cards.
    ``playouts`` is shared between the actions, though each gets at least eight. A long playout
    counts as several. The error covers the luck of the guesses, and not faults in the play.
    """
    trials = Trials(view, playouts, seed, is_brief=False)
    results: list[list[tuple[int, float]]] = []
    while len(results) < FEWEST_GUESSES or trials.budget.spent() < 1:
        results.append([(each.points, each.margin) for each in trials.run(view.legal_actions)])
    by_action = (zip(*column, strict=True) for column in zip(*results, strict=True))
    return {
        action: Estimate(
            points=fmean(points),
            points_error=standard_error(points),
            margin=fmean(margins),
            margin_error=standard_error(margins),
            guesses=len(results),
        )
        for action, (points, margins) in zip(view.legal_actions, by_action, strict=True)
    }

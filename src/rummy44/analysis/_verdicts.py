"""Judging one choice, on what its seat knew."""

from __future__ import annotations

from typing import Any, final

import attrs

from rummy44._action import Action
from rummy44._base.fields import fields_of
from rummy44._base.json import plain
from rummy44._base.messages import AsText, Message
from rummy44.analysis._comparing import Comparison, raced
from rummy44.analysis._minimax import time_limit
from rummy44.analysis._trials import Trials, checked_view
from rummy44.bots._advice import advice
from rummy44.bots._budget import OutOfTimeError
from rummy44.engine._view import View

USUAL_PLAYOUTS = 2000
SHARE_FOR_THE_RACE = 0.4

SOUND = Message("review.sound", "nothing was clearly better than '{played:move}'")
UNJUDGED = Message("review.unjudged", "there was no time to judge '{played:move}'")
SLIGHT = Message(
    "review.slight", "a small slip: '{better:move}' was better than '{played:move}' by {gap}"
)
PROBABLE = Message(
    "review.probable",
    "probably a mistake: '{better:move}' seems better than '{played:move}' by {gap}",
)
MISTAKE = Message(
    "review.mistake", "a mistake: '{better:move}' was better than '{played:move}' by {gap}"
)


@final
@attrs.frozen(kw_only=True)
class Verdict:
    """What is to be said of one choice."""

    played: Action
    """The action that was taken."""
    better: Action | None = None
    """One that clearly does better, if any was found."""
    cost: float = 0.0
    """How many points that would have gained on the average rival. It is 0 if there is none."""
    cost_error: float = 0.0
    """The standard error of the cost."""
    is_mistake: bool = False
    """Whether the cost is beyond doubt, and large beside the deal's luck and its points."""
    note: Message
    """All that, as a sentence."""
    view: View = attrs.field(repr=False)
    """What the seat knew."""
    after: int | None = None
    """In a review, how many actions of the match came before it."""

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON, with a key for each attribute but ``view``."""
        return {name: plain(value) for name, value in fields_of(self).items() if name != "view"}


def judge(
    view: View,
    action: Action | str,
    *,
    playouts: int = USUAL_PLAYOUTS,
    seconds: float | None = None,
    seed: int | str = 0,
) -> Verdict:
    """Compare an action with the best others that it finds, in fresh guesses at the cards.

    It stops before ``playouts`` when the answer is plain, and keeps to ``seconds`` as :func:`hint`
    does. An illegal action is refused.
    """
    rules = checked_view(view).rules
    played = rules._listed(rules.sample(view, 0), action, None)
    try:
        trials = Trials(view, playouts, seed, is_brief=True, seconds=time_limit(seconds))
        return _judged(trials, played)
    except OutOfTimeError:
        return Verdict(played=played, note=UNJUDGED.with_details(played=AsText(played)), view=view)


def _judged(trials: Trials, played: Action) -> Verdict:
    view = trials.view
    sound = Verdict(played=played, note=SOUND.with_details(played=AsText(played)), view=view)
    if len(view.legal_actions) == 1:
        return sound
    clear: dict[Action, Comparison] = {}
    for rival in _rivals(trials, played):
        comparison = Comparison(trials, rival, played, Comparison.verdict_is_known)
        if comparison.is_clear:
            clear[rival] = comparison
        if comparison.matters or trials.budget.spent() >= 1:
            break
    if not clear:
        return sound
    rival, comparison = max(clear.items(), key=lambda item: (item[1].matters, item[1].gap))
    note = MISTAKE if comparison.matters else PROBABLE if comparison.is_large else SLIGHT
    return attrs.evolve(
        sound,
        better=rival,
        cost=comparison.gap,
        cost_error=comparison.error,
        is_mistake=comparison.matters,
        note=note.with_details(
            played=AsText(played), better=AsText(rival), gap=comparison.in_words()
        ),
    )


def _rivals(trials: Trials, played: Action) -> list[Action]:
    """The best two in a race, and the strategy's choice, which a long list might leave out."""
    others = [action for action in trials.view.legal_actions if action != played]
    first, *second = raced(trials, others, SHARE_FOR_THE_RACE)[:2]
    advised = advice(trials.view, trials.rng) or first
    return [action for action in dict.fromkeys([first, advised, *second]) if action != played]

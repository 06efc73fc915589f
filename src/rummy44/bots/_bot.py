"""What a bot is, and the simplest one."""

from random import Random
from typing import Protocol, runtime_checkable

import attrs

from rummy44._action import Action
from rummy44._base.errors import Rummy44Error
from rummy44.bots.tactics._checks import check_rng, check_view
from rummy44.engine._view import View


@runtime_checkable
class Bot(Protocol):
    """Anything with a ``choose`` method. There is no need to inherit from this."""

    def choose(self, view: View, rng: Random, /) -> Action:
        """One of ``view.legal_actions``. All chance should come from ``rng``."""
        ...


@attrs.frozen
class RandomBot:
    """Plays every legal action with the same chance."""

    def choose(self, view: View, rng: Random) -> Action:
        """Any legal action."""
        legal = choices_in(view, rng)
        return rng.choice(legal)


def choices_in(view: View, rng: Random) -> tuple[Action, ...]:
    """The legal actions, or an error that says why a bot has nothing to choose from."""
    if not (isinstance(view, View) and isinstance(rng, Random)):
        check_view(view)
        check_rng(rng)
    if view.is_over:
        raise Rummy44Error("the match is over, so there is nothing to choose")
    if not view.legal_actions:
        viewer = "a spectator" if view.seat is None else f"seat {view.seat}"
        raise Rummy44Error(f"this is the view of {viewer}, but seat {view.to_play} is to play")
    return view.legal_actions

"""Hearts in a search's playouts: the card that is judged best, give or take a little."""

from collections.abc import Sequence
from random import Random
from typing import Any

from rummy44 import State, View
from rummy44.actions import Play
from rummy44.bots.tactics import QuickPolicy
from rummy44.families import TRICK
from rummy44.games._hearts.judgement import Judge, worth_a_thought
from rummy44.games._hearts.rules import Hearts, HeartsDeal, PassCard

WHIM = 100  # So that cards of much the same worth are all tried.


def playout(view: View[HeartsDeal, Hearts], judge: Judge | None = None) -> QuickPolicy:
    worths_of = (judge or Judge(view.rules)).worths

    def policy(state: State[HeartsDeal], legal: Sequence[Any], rng: Random) -> Any:
        kind = type(legal[0])
        if kind not in (Play, PassCard) or type(legal[-1]) is not kind:
            return None
        trick = state.pile(TRICK) if kind is Play else None
        cards = [action.card for action in legal]
        best, *others = thought = worth_a_thought(cards, trick)
        if others:
            worths = worths_of(thought, state.hand, state.player, trick, state.deal.tricks)
            worths = [worth + WHIM * rng.random() for worth in worths]
            best = thought[worths.index(max(worths))]
        return legal[cards.index(best)]

    return policy

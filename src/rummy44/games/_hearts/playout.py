"""Hearts in a search's playouts: the card that is judged best, give or take a little."""

from collections.abc import Sequence
from random import Random
from typing import Any

from rummy44 import State, View
from rummy44.actions import Play
from rummy44.bots.tactics import QuickPolicy
from rummy44.families import TRICK
from rummy44.games._hearts.judgement import Judge, worth_a_thought
from rummy44.games._hearts.network import A_POINT, fitted
from rummy44.games._hearts.rules import Hearts, HeartsDeal, PassCard

WHIM = A_POINT / 7  # So that cards of much the same worth are all tried.
NAIVE = 0.5  # Not every rival is an expert, so this share of their cards is a novice's choice.


def playout(view: View[HeartsDeal, Hearts]) -> QuickPolicy:
    judge, expert, novice = Judge(view.rules), fitted("expert"), fitted("novice")

    def policy(state: State[HeartsDeal], legal: Sequence[Any], rng: Random) -> Any:
        kind = type(legal[0])
        if kind not in (Play, PassCard) or type(legal[-1]) is not kind:
            return None
        trick = state.pile(TRICK) if kind is Play else None
        cards = [action.card for action in legal]
        best, *others = thought = worth_a_thought(cards, trick)
        if others:
            seat = state.player
            who = novice if seat != view.player and rng.random() < NAIVE else expert
            worths = judge.worths(who, thought, state.hand, seat, trick, state.deal.tricks)
            liking = [worth + WHIM * rng.random() for worth in worths]
            best = thought[liking.index(max(liking))]
        return legal[cards.index(best)]

    return policy

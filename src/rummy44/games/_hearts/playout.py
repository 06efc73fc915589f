"""Hearts in a search's playouts: the card that is judged best, give or take a little."""

from collections.abc import Sequence
from math import exp
from random import Random
from typing import Any

from rummy44 import Card, State, View
from rummy44.actions import Play
from rummy44.bots.tactics import QuickPolicy
from rummy44.families import TRICK
from rummy44.games._hearts.judgement import (
    Judge,
    is_beaten,
    moon_stopper,
    top_heart,
    worth_a_thought,
)
from rummy44.games._hearts.network import A_POINT, fitted
from rummy44.games._hearts.rules import Hearts, HeartsDeal, PassCard

# A card that is worse by so much is e times less likely.
WHIM, NOVICES_WHIM = A_POINT / 30, A_POINT / 4
NAIVE = 0.6  # Not every rival is an expert, so this share of their cards is a novice's choice.


def playout(view: View[HeartsDeal, Hearts]) -> QuickPolicy:
    judge, expert, novice = Judge(view.rules), fitted("expert"), fitted("novice")

    def policy(state: State[HeartsDeal], legal: Sequence[Any], rng: Random) -> Any:
        kind = type(legal[0])
        if kind not in (Play, PassCard) or type(legal[-1]) is not kind:
            return None
        trick = state.pile(TRICK) if kind is Play else None
        cards = [action.card for action in legal]
        seat, tricks = state.player, state.deal.tricks
        sound: Sequence[Card] = cards
        turns_ago = (seat - view.player) % view.rules.players
        if trick and turns_ago and judge.may_shoot(view.player, turns_ago, trick, tricks):
            sound = _against_the_moon(cards, trick, turns_ago)
        if seat != view.player and rng.random() < NAIVE:
            who, whim = novice, NOVICES_WHIM
        else:
            who, whim, sound = expert, WHIM, worth_a_thought(sound, trick)
        if len(sound) > 1:
            worths = judge.worths(who, sound, state.hand, seat, trick, tricks)
            best = max(worths)
            sound = rng.choices(sound, [exp((worth - best) / whim) for worth in worths])
        return legal[cards.index(sound[0])]

    return policy


def _against_the_moon(cards: list[Card], trick: tuple[Card, ...], turns_ago: int) -> list[Card]:
    """Take a heart, and until then keep the best one.

    The network is slow to see a moon coming, and a search would trade on that.
    """
    if cards[0].suit is trick[0].suit:
        stop = None if is_beaten(turns_ago, trick) else moon_stopper(cards, trick)
        return [stop] if stop else cards
    best = top_heart(cards)
    return [card for card in cards if card != best] or cards

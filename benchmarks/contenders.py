"""The work that is timed. Each contender does one batch when called, and returns its size."""

import random
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
import pyspiel
from rlcard.games.gin_rummy.game import GinRummyGame

from rummy44 import Card, Rules, Suit
from rummy44.melds import least_deadwood

Work = Callable[[], int]

rng = random.Random(0)
TERMINAL = int(pyspiel.PlayerId.TERMINAL)


class Pairing(NamedTuple):
    """One game, set up as alike as the two engines allow."""

    title: str
    unit: str
    """A step, or a deal where the engines cut one into different steps."""
    dealt: int
    """The cards that OpenSpiel deals before the first decision."""
    pack: int = 52
    options: tuple[tuple[str, Any], ...] = ()
    parameters: tuple[tuple[str, Any], ...] = ()
    before_the_deal: tuple[int, ...] = ()
    """OpenSpiel's chance moves for the dealer, the size of a hand or the way to pass."""
    draws: bool = False
    """Whether chance moves again after the deal."""


PAIRINGS = {
    "hearts": Pairing("Hearts", "step", 52, before_the_deal=(1,)),
    "spades": Pairing("Spades", "step", 52),
    "oh_hell": Pairing(
        "Oh Hell",
        "step",
        29,
        options=(("hand_size", 7),),
        parameters=(("players", 4), ("num_tricks_fixed", 7)),
        before_the_deal=(7, 3),
    ),
    "euchre": Pairing(
        "Euchre", "step", 21, pack=24, options=(("stick_the_dealer", True),), before_the_deal=(3,)
    ),
    "crazy_eights": Pairing(
        "Crazy Eights",
        "deal",
        21,
        options=(("max_draws", 5), ("turn_limit", 100)),
        parameters=(("players", 4),),
        before_the_deal=(55,),
        draws=True,
    ),
    "cribbage": Pairing("Cribbage", "deal", 12, draws=True),
    "gin_rummy": Pairing("Gin Rummy", "step", 21, draws=True),
}


def ours(rules: Rules, unit: str = "step", most: int = 10**9) -> Work:
    """A match of uniformly random play, through the checked public API."""

    def play() -> int:
        state, steps, choice = rules.start(rng.getrandbits(32)), 0, rng.choice
        while steps < most and (legal := rules.legal_actions(state)):
            state = rules.apply(state, choice(legal))
            steps += 1
        return steps if unit == "step" else 1

    return play


def openspiel(name: str) -> Work:
    """One deal, by the quickest loop that we found: chance is one NumPy shuffle, never listed."""
    game = PAIRINGS[name]
    root = pyspiel.load_game(name, dict(game.parameters)).new_initial_state()
    for outcome in game.before_the_deal:
        root.apply_action_with_legality_check(outcome)
    shuffled, choice = np.random.default_rng(0).permutation, rng.choice
    in_place = name == "gin_rummy"  # Its `child()` is several times slower.
    is_a_match = name == "cribbage"  # Its game goes on to a second deal.

    def deal() -> tuple[Any, list[int]]:
        state, cards = root.clone(), shuffled(game.pack).tolist()
        any(map(state.apply_action, cards[: game.dealt]))
        return state, cards[game.dealt :]

    def without_draws() -> int:
        (state, _), steps = deal(), 0
        while legal := state.legal_actions():
            state = state.child(choice(legal))
            steps += 1
        return steps

    def with_draws() -> int:
        (state, stock), steps = deal(), 0
        while (player := state.current_player()) != TERMINAL:
            if player >= 0:
                if in_place:
                    state.apply_action(choice(state.legal_actions()))
                else:
                    state = state.child(choice(state.legal_actions()))
                steps += 1
            elif is_a_match and steps > 2:  # Past both discards and the starter.
                break
            else:
                state.apply_action(stock.pop() if stock else choice(state.legal_actions()))
        return steps if game.unit == "step" else 1

    return with_draws if game.draws else without_draws


def rlcard_gin() -> Work:
    game = GinRummyGame()

    def play() -> int:
        game.init_game()
        steps = 0
        while not game.is_over():
            game.step(rng.choice(game.judge.get_legal_actions()))
            steps += 1
        return steps

    return play


def solvers(batches: int, size: int = 1000) -> dict[str, Work]:
    """Both work through the same ten-card hands, given as lists, and never meet one twice."""
    suits = (Suit.SPADES, Suit.CLUBS, Suit.DIAMONDS, Suit.HEARTS)  # OpenSpiel's order.
    pack = [Card(rank, suit) for suit in suits for rank in range(1, 14)]
    numbers = [rng.sample(range(len(pack)), 10) for _ in range(batches * size)]

    def in_batches(solve: Callable[[Any], int], hands: list[Any]) -> Work:
        starts = iter(range(0, len(hands), size))

        def work() -> int:
            start = next(starts)
            for hand in hands[start : start + size]:
                solve(hand)
            return size

        return work

    return {
        "ours": in_batches(least_deadwood, [[pack[n] for n in hand] for hand in numbers]),
        "theirs": in_batches(pyspiel.gin_rummy.GinRummyUtils(13, 4, 10).min_deadwood, numbers),
    }

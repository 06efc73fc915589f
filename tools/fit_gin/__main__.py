"""Fit Gin Rummy's networks afresh, and write their weights into the game's folder.

    pip install numba
    python -m tools.fit_gin

It takes about half an hour. It ends by checking that the library's strategy, with the new
weights, judges hands as the twin here does.
"""

import argparse
import json
from random import Random

import numpy as np

import rummy44
from rummy44.bots import HeuristicBot
from rummy44.engine import HAND
from rummy44.families import DISCARDS
from rummy44.games._gin_rummy.network import UNIT, WEIGHTS
from rummy44.games._gin_rummy.outlook import PACK, Outlook
from rummy44.games._gin_rummy.strategy import thrown_by_rival
from tools.fit_gin.deals import look, places_of, play, weigh
from tools.fit_gin.hands import CARDS
from tools.fit_gin.inputs import AT_CARD, AT_HAND, NO_CARD, moment_of
from tools.fit_gin.network import WIDEST, Learner

BATCH, SLIPS, VARIETY = 64, 0.04, 0.1
FIRST_RATE, LAST_RATE = 2e-3, 5e-5
BIT = dict(zip(PACK, map(int, CARDS), strict=True))
CARD = {bit: card for card, bit in BIT.items()}


def fit(deals):
    rng, batches = np.random.default_rng(0), deals // BATCH
    learners = Learner(AT_CARD, (64, 32, 4), rng), Learner(AT_HAND, (WIDEST, 32, 1), rng)
    for batch in range(1, batches + 1):
        _, lessons = play(tuple(each.layers for each in learners), batch, BATCH, SLIPS, VARIETY)
        for learner, (inputs, answers) in zip(learners, lessons, strict=True):
            learner.learn(inputs, answers, LAST_RATE + FIRST_RATE * (1 - batch / batches))
        if batch % -(-batches // 8) == 0 or batch == batches:
            points, _ = play(tuple(each.settled for each in learners), 0, 5000, 0.0, 0.0)
            print(
                f"{batch * BATCH:,}: won {np.mean(points > 0):.1%}, {points.mean():+.1f} points",
                flush=True,
            )
    return learners


def check(networks):
    rules, rng = rummy44.game("gin_rummy", oklahoma=True, target=10**4), Random(0)
    state = rules.start(0)
    for _ in range(1000):
        view = rules.view(state, state.player)
        state = rules.apply(state, HeuristicBot().choose(view, rng))
        if view.phase == "discard":
            continue
        hand, pile = view.hand, view.zone(DISCARDS).cards
        taken, limit = view.known(HAND[1 - view.player]), rules.knock_limit_in(view.deal)
        theirs = thrown_by_rival(view, pile)
        outlook = Outlook(hand, pile, taken, theirs, view.turns, limit)
        mine, longer, known = (
            sum(1 << BIT[c] for c in cs) for cs in (hand, hand | pile[-1:], taken)
        )
        lying, said = (np.array([BIT[c] for c in cs], np.int64) for cs in (pile, theirs))
        moment = moment_of(lying, known, said, view.turns)
        seen = look(networks[0], places_of(mine, lying, known, said), moment)
        twin = weigh(networks[1], mine, longer, limit, moment, seen)
        for bit, _, expected in zip(*twin, strict=True):
            thrown = None if bit == NO_CARD else CARD[bit]
            worth = outlook.worth((hand | pile[-1:]) - [thrown] if thrown else hand, thrown)
            if abs(worth - expected) > 1e-4:
                raise SystemExit(f"the twins differ on {hand}: {worth} and {expected}")
    print("The library agrees.")


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--deals", type=int, default=2_560_000)
    card, hand = fit(parser.parse_args().deals)
    weights = {"card": card.to_dict(), "hand": hand.to_dict()}
    WEIGHTS.write_text(json.dumps(weights, separators=(",", ":")) + "\n", encoding="utf-8")
    check([tuple(np.rint(UNIT * layer) / UNIT for layer in each.settled) for each in (card, hand)])


if __name__ == "__main__":
    main()

"""Fit the weights by which Hearts' bots judge a card, and write them into the game's folder.

    python -m tools.fit_hearts

It takes about half an hour, in which the weights play themselves. Now and then each card is
played out, and its weights move towards the points by which it did better than the others.
"""

import argparse
import json
from itertools import cycle, islice
from random import Random

import numpy as np

from rummy44.actions import Play
from rummy44.bots import play_out
from rummy44.families import TRICK
from rummy44.games import Hearts
from rummy44.games._hearts.judgement import WEIGHTS, Judge, worth_a_thought
from rummy44.games._hearts.playout import playout

# Each table's shape, and the axes along which its weights also share a part, to learn sooner.
TABLES = {
    "place": ((3, 30, 7, 7), (2, 3)),
    "escapes": ((3, 30, 7, 4), (2,)),
    "length": ((3, 30, 2, 5), (2, 3)),
    "moon": ((3, 14, 90), ()),
    "stage": ((3, 3, 4, 90), ()),
    "spades": ((4, 5, 90), ()),
    "honours": ((5, 4, 90), ()),
}
UNIT, A_POINT = 100, 0.15  # The file has hundredths. A whole weight is so many points of lead.
BATCH, RATE = 500, 0.035
GAMES = [Hearts(passing=passing, max_deals=1) for passing in (True, False)]
STUDIED, PASSES_STUDIED = 0.4, 0.1  # The shares of the choices that become lessons.
LONG_SHOT = 0.1  # A card that is less likely than this is only sometimes tried.


def numbered():
    """For each weight in each table, the numbers of its parts. And how many parts there are."""
    tables, size = {}, 0
    for name, (shape, shared) in TABLES.items():
        parts = []
        for axis in None, *shared:
            own = [1 if at == axis else length for at, length in enumerate(shape)]
            parts.append(np.broadcast_to(size + np.arange(np.prod(own)).reshape(own), shape))
            size += np.prod(own)
        tables[name] = np.stack(parts, axis=-1)
    return tables, size


PARTS, SIZE = numbered()
# Lists add up by joining, so a judge with these for weights gives the parts of a card's worth.
NUMBERS = {name: parts.tolist() for name, parts in PARTS.items()}


def weights_of(parts):
    return {
        name: np.rint(UNIT * parts[at].sum(-1)).astype(int).tolist() for name, at in PARTS.items()
    }


def lessons(parts, rng):
    """For some choices, the parts of each card's worth, and how they should change."""
    judge, numberer = Judge(GAMES[0], weights_of(parts)), Judge(GAMES[0], NUMBERS)
    for rules in cycle(GAMES):
        state = rules.start(rng.getrandbits(64))
        policy = playout(rules.view(state, 0), judge)
        while legal := rules.legal_actions(state):
            trick = state.pile(TRICK) if isinstance(legal[0], Play) else None
            cards = worth_a_thought([action.card for action in legal], trick)
            if len(cards) > 1 and rng.random() < (PASSES_STUDIED if trick is None else STUDIED):
                numbers = numberer.worths(cards, state.hand, state.player, trick, state.deal.tricks)
                actions = [*map(type(legal[0]), cards)]
                yield numbers, lesson(state, actions, parts[numbers].sum(1), policy, rng)
            state = rules.apply(state, policy(state, legal, rng))


def lesson(state, actions, worths, policy, rng):
    """How far each worth is from what its action comes to, weighted by how likely that is."""
    rules, shares, luck = state.rules, np.exp(worths - worths.max()), rng.getrandbits(32)
    shares, errors = 0.9 * shares / shares.sum() + 0.1 / len(shares), -A_POINT * worths

    def hurried(state, legal, rng):
        return policy(state, legal, rng) if len(legal) > 1 else legal[0]

    for at, action in enumerate(actions):
        if shares[at] < LONG_SHOT:
            shares[at] = LONG_SHOT * (LONG_SHOT * rng.random() < shares[at])
        if shares[at]:
            scores = play_out(rules.apply(state, action), Random(luck), policy=hurried).scores
            errors[at] += (sum(scores) - rules.players * scores[state.player]) / (rules.players - 1)
    return shares * (errors - shares @ errors / shares.sum())


def fit(batches):
    parts, spread, rng = np.zeros(SIZE), np.zeros(SIZE), Random(0)
    for batch in range(batches):
        slope = np.zeros(SIZE)
        for numbers, changes in islice(lessons(parts, rng), BATCH):
            np.add.at(slope, numbers, changes[:, None])
        spread += 0.02 * (slope**2 - spread)
        parts += RATE * (1.02 - batch / batches) * slope / (np.sqrt(spread) + 3)
    return weights_of(parts)


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--batches", type=int, default=3000)
    weights = fit(parser.parse_args().batches)
    WEIGHTS.write_text(json.dumps(weights, separators=(",", ":")) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()

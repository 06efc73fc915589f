"""One of our bots against OpenSpiel's simple gin bot. Each deal is played from both seats.

    python -m benchmarks.simple_gin_bot

The deals are scored by our rules, which lay out both hands for the least deadwood. A void deal
counts as not won. It exits with 1 if the share of deals won is below the target.
"""

import argparse
import sys
from random import Random
from statistics import mean, stdev

import pyspiel

import rummy44
from rummy44.bots import LEVELS
from rummy44.games import Knock
from tools.referee.gin_rummy import WORDS, Gin, text

RULES = rummy44.game("gin_rummy", max_deals=1, target=1000, discard_taken_card=True)
TARGET = 0.6


def their_move(both, bot):
    step = bot.step(both.theirs)
    name = next(name for name, number in both.offered().items() if number == step)
    if name != "Knock":
        legal = [a for a in RULES.legal_actions(both.ours) if not isinstance(a, Knock)]
        return next(action for action in legal if (WORDS.get(action) or text(action.card)) == name)
    knocking = both.theirs.child(step)
    thrown = knocking.action_to_string(bot.step(knocking))
    return next(Knock(card) for card in both.ours.hand if thrown.endswith(text(card)))


def lead(ours, seed, seat):
    """The points by which our bot wins one deal."""
    both, rng = Gin(RULES.start(seed), seed), Random(seed)
    bot = pyspiel.make_simple_gin_rummy_bot(both.theirs.get_game().get_parameters(), 1 - seat)
    while not both.ours.is_over and not both.theirs.is_terminal():
        if both.ours.to_play != seat:
            action = their_move(both, bot)
        else:
            action = ours.choose(RULES.view(both.ours, seat), rng)
        if isinstance(action, Knock):
            both.ours = RULES.apply(both.ours, action)
        else:
            both.make(action)
    return both.ours.scores[seat] - both.ours.scores[1 - seat]


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--pairs", type=int, default=3000)
    parser.add_argument("--seed", default="report")
    parser.add_argument("--level", choices=LEVELS, default="medium")
    args = parser.parse_args()
    ours = LEVELS[args.level]
    pairs = [[lead(ours, f"{args.seed}:{n}", seat) for seat in (0, 1)] for n in range(args.pairs)]
    won = [mean(points > 0 for points in pair) for pair in pairs]
    for what, form, values in (
        ("deals won", ".1%", won),
        ("points a deal", ".1f", [*map(mean, pairs)]),
    ):
        margin = 1.96 * stdev(values) / len(values) ** 0.5
        print(f"{what}: {mean(values):{form}} ± {margin:{form}} over {args.pairs:,} pairs")
    return int(mean(won) < TARGET)


if __name__ == "__main__":
    sys.exit(main())

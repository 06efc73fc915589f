"""How strong the bots are: one of them against a table of another, over one-deal matches.

    python benchmarks/strength.py                            # everything
    python benchmarks/strength.py search-heuristic --games foozle jaimy

It prints Markdown tables, a row at a time, and exits with 1 if a full table misses its target.
The win rates depend only on the seed, so games can be run apart and their rows put together.
"""

import argparse
import platform
import sys
from random import Random
from time import process_time
from typing import NamedTuple, Self

import rummy44
from rummy44 import Action, View
from rummy44.bots import Bot, HeuristicBot, RandomBot, SearchBot


class Plan(NamedTuple):
    """How many matches each contest gets, and the search's budget against the heuristic."""

    heuristic_random: int
    search_random: int
    search_heuristic: int
    iterations: int


# Number is left out, as it has no choices. Long deals get fewer matches and a smaller budget.
PLANS = {
    "rummy44": Plan(2000, 30, 60, 100),
    "parquet": Plan(1000, 30, 60, 100),
    "classic_rummy": Plan(1000, 30, 60, 100),
    "coronado": Plan(2000, 400, 600, 500),
    "foozle": Plan(2000, 300, 320, 500),
    "jaimy": Plan(2000, 400, 800, 500),
    "sachem": Plan(2000, 400, 400, 500),
    "doolittle": Plan(2000, 300, 600, 500),
    "despised_nines": Plan(2000, 200, 600, 500),
    "poisse": Plan(1000, 200, 240, 100),
    "quatro": Plan(400, 24, 80, 100),
    "moosehead": Plan(2000, 200, 320, 500),
    "ups_and_downs": Plan(2000, 300, 200, 200),
}
ITERATIONS_AGAINST_RANDOM = 100
RUMMIES = ("rummy44", "parquet", "classic_rummy")
# In how many games each contest's first bot must be clear of its fair share.
TARGETS = {"heuristic-random": len(PLANS), "search-random": len(PLANS), "search-heuristic": 4}
RUMMY_TARGET = 0.95
SLOWEST_MOVE = 0.5


class Timed:
    """A bot whose CPU time is noted whenever it has more than one choice."""

    def __init__(self, bot: Bot) -> None:
        self.bot = bot
        self.seconds: list[float] = []

    def choose(self, view: View, rng: Random) -> Action:
        started = process_time()
        action = self.bot.choose(view, rng)
        if len(view.legal_actions) > 1:
            self.seconds.append(process_time() - started)
        return action

    def __deepcopy__(self, memo: object) -> Self:
        return self  # So that every match adds to the one list.


def measure(contest: str, game: str, seed: str, scale: float) -> tuple[str, bool]:
    """A row of the table, and whether the bot met its target in this game."""
    rules, plan = rummy44.game(game, max_deals=1), PLANS[game]
    iterations = ITERATIONS_AGAINST_RANDOM if contest == "search-random" else plan.iterations
    bots: dict[str, Bot] = {
        "random": RandomBot(),
        "heuristic": HeuristicBot(),
        "search": SearchBot(iterations),
    }
    first, others = contest.split("-")
    timed = Timed(bots[first])
    sets = max(1, round(scale * getattr(plan, f"{first}_{others}") / rules.players))
    table = [timed, *[bots[others]] * (rules.players - 1)]
    report = rummy44.simulate(rules, table, matches=sets * rules.players, seed=seed)
    rate, (low, high), fair = report.win_rates[0], report.win_intervals[0], 1 / rules.players
    mean = sum(timed.seconds) / len(timed.seconds)
    cells = [
        game,
        *([str(iterations)] if first == "search" else []),
        f"{report.matches:,}",
        f"{fair:.0%}",
        f"{rate:.1%}",
        f"{low:.1%} to {high:.1%}",
        "above" if low > fair else "below" if high < fair else "unclear",
        f"{1000 * mean:.{1 if mean < 0.01 else 0}f}",
        f"{1000 * max(timed.seconds):.0f}",
    ]
    needed = RUMMY_TARGET if contest == "heuristic-random" and game in RUMMIES else fair
    return row(cells), low > needed and max(timed.seconds) < SLOWEST_MOVE


def row(cells: list[str]) -> str:
    return f"| {' | '.join(cells)} |"


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("contest", nargs="?", choices=TARGETS, help="by default, all three")
    parser.add_argument("--games", nargs="+", choices=PLANS, default=list(PLANS), metavar="GAME")
    parser.add_argument("--seed", default="strength")
    parser.add_argument("--scale", type=float, default=1, help="multiplies the numbers of matches")
    args = parser.parse_args()
    print(f"{platform.python_implementation()} {platform.python_version()}, seed {args.seed}")
    missed = False
    for contest in [args.contest] if args.contest else TARGETS:
        budget = ["Iterations"] if contest.startswith("search") else []
        head = ["Game", *budget, "Matches", "Fair share", "Wins", "95% interval", "Against fair"]
        head += ["Mean ms", "Slowest ms"]
        print(f"\n{contest}\n\n{row(head)}\n{row(['---', *['--:'] * (len(head) - 1)])}")
        met = 0
        for game in args.games:
            line, is_met = measure(contest, game, args.seed, args.scale)
            print(line, flush=True)
            met += is_met
        print(f"\nMet in {met} of {len(args.games)}; the target is {TARGETS[contest]} of all 13.")
        missed |= set(args.games) == set(PLANS) and met < TARGETS[contest]
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())

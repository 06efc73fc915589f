"""How strong the bots are. It prints the table of docs/reference/strength.md, a row at a time.

    python -m benchmarks.strength hard gin hearts
    python -m benchmarks.strength medium examples
    python -m benchmarks.strength hard --games foozle jaimy --scale 4 --seed tuning

`hard`, `medium` and `examples` play each deal twice: with the stronger bot on one side, and with
the weaker in every seat. In a rummy, `hard` is judged move by move instead.
`gin` and `hearts` need OpenSpiel.
"""

import argparse
import sys
from collections.abc import Callable, Iterator, Sequence
from importlib import import_module
from operator import add
from pathlib import Path
from random import Random
from statistics import mean, stdev
from time import process_time

import rummy44
from rummy44 import Action, Rules, State, View
from rummy44._core.engine.memory import recall
from rummy44._core.engine.register import nearest
from rummy44._core.engine.table import make_state
from rummy44.bots import LEVELS, Bot, HeuristicBot, RandomBot, SearchBot, _playouts
from rummy44.engine import STOCK
from rummy44.families import DrawDiscardRules

# The deals for `hard` and for `medium`. Number is left out, as it has no choices.
DEALS = {
    "rummy44": (300, 300),
    "parquet": (350, 300),
    "coronado": (3000, 2000),
    "foozle": (100, 1000),
    "jaimy": (500, 1000),
    "sachem": (800, 500),
    "doolittle": (150, 1000),
    "despised_nines": (600, 500),
    "poisse": (40, 200),
    "quatro": (800, 50),
    "moosehead": (900, 500),
    "ups_and_downs": (5000, 500),
    "classic_rummy": (250, 300),
    "gin_rummy": (120, 200),
    "rami_51": (400, 100),
    "rummy_500": (200, 100),
    "canasta": (250, 100),
    "indian_rummy": (50, 100),
    "hearts": (2000, 300),
    "spades": (160, 300),
    "oh_hell": (600, 300),
    "euchre": (800, 1000),
    "belote": (250, 500),
    "french_tarot": (1000, 200),
    "crazy_eights": (1500, 300),
    "cribbage": (700, 500),
    "scopa": (220, 300),
}
EXAMPLES = {
    "blackjack.Blackjack": 400,
    "bridge.Bridge": 1000,
    "contract_rummy.ContractRummy": 30,
    "golf.Golf": 40,
    "holdem.Holdem": 3000,
    "klondike.Klondike": 40,
    "machiavelli.Machiavelli": 300,
    "president.President": 60,
    "rainbow.Rainbow": 150,
    "stairs.Stairs": 100,
    "house_rules.DeucesWild": 30,
    "house_rules.CleanHands": 500,
    "house_rules.CutthroatSachem": 4000,
    "house_rules.LoserDeals": 500,
    "house_rules.ClimbingWild": 30,
}
HEARTS_DEALS, GIN_DEALS = 480, 10_000
ORDERS = 16  # Of the stock, to judge one move in a rummy.
SECONDS = 0.19  # The last playout may run over, and a move is allowed 0.2 s.
HARD = SearchBot(LEVELS["hard"].iterations, seconds=SECONDS)
ISMCTS_SIMULATIONS, ISMCTS_EXPLORATION = 1000, 10  # Its returns run from 0 to 26.

Row = list[str]
HEAD = ["Game", "Bot", "Against", "Deals", "Result", "95% interval", "Verdict", "ms a move"]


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


def lead(state: State, seat: int) -> float:
    """The seat's points in the first deal, above its rivals' average, or below it for penalties."""
    side, points = state.last_table.side_of(seat), state.results[0].totals
    if carried := nearest(type(state.rules), "carried"):
        points = map(add, points, carried(state.last_table))
    points = [-each if state.rules.lowest_wins else each for each in points]
    return points[seat] - mean([p for other, p in enumerate(points) if other not in side] or [0])


def play(state: State, seed: str, seat: int, bot: Bot, others: Bot) -> float:
    """Each move has its own luck, so that two runs of a deal stay alike if they can."""
    rules, moves = state.rules, 0
    while not state.results:
        view, moves = rules.view(state, state.player), moves + 1
        mover = bot if state.player in rules.side_of(seat) else others
        state = rules.apply(state, mover.choose(view, Random(f"{seed}:{moves}")))
    return lead(state, seat)


def gain(start: State, seed: str, seat: int, bot: Bot, others: Bot) -> float:
    """What the side gains in a deal by playing as `bot`, and not as the others do."""
    return play(start, seed, seat, bot, others) - play(start, seed, seat, others, others)


def gain_by_moves(state: State, seed: str, seat: int, bot: Bot, others: Bot) -> float:
    """It has the same mean as `gain`, with less of the luck of the draw.

    Wherever `bot` parts from the others' way, both moves are played out in that way, with several
    orders of the stock. With its true order alone, the differences would add up to `gain`.
    """
    rules, total, moves = state.rules, 0.0, 0

    def worth(action: Action, luck: str) -> float:
        after = rules.apply(reshuffled(state, luck), action)
        return play(after, luck, seat, others, others)

    while not state.results:
        view, moves = rules.view(state, state.player), moves + 1
        action = usual = others.choose(view, Random(f"{seed}:{moves}"))
        if state.player in rules.side_of(seat):
            action = bot.choose(view, Random(f"{seed}:{moves}"))
        if action != usual:
            lucks = [f"{seed}:{moves}:{number}" for number in range(ORDERS)]
            total += mean(worth(action, luck) - worth(usual, luck) for luck in lucks)
        state = rules.apply(state, action)
    return total


def reshuffled(state: State, luck: str) -> State:
    """No seat can tell, as none knows the order of the stock."""
    zones, stock = [*state._zones], state.pile(STOCK)
    zones[state.rules._setup.zone_map.stock] = tuple(Random(luck).sample(stock, len(stock)))
    moment = state.player, state.phase, state.turns, None, recall(state), state._moves
    return make_state(state.rules, state._match, zones, state.deal, *moment)


def cells(values: Sequence[float], bot: Timed, *, form: str = "+.2f", even: float = 0) -> Row:
    """Their number and mean, its 95% interval, whether that is clear of `even`, and the time."""
    middle, freedom = mean(values), len(values) - 1
    student = 1.96 + 2.37 / freedom + 2.8 / freedom**2
    margin = student * stdev(values) / len(values) ** 0.5
    low, high = middle - margin, middle + margin
    verdict = "above" if low > even else "below" if high < even else "unclear"
    interval, time = f"{low:{form}} to {high:{form}}", f"{1000 * mean(bot.seconds):.0f}"
    return [f"{len(values):,}", f"{middle:{form}}", interval, verdict, time]


def duel(rules: Rules, bot: Bot, others: Bot, deals: int, args: argparse.Namespace) -> Row:
    timed, gains = Timed(bot), []
    measure = gain_by_moves if bot is HARD and isinstance(rules, DrawDiscardRules) else gain
    for number in range(scaled(deals, args)):
        seed = f"{args.seed}:{number}"
        gains.append(measure(rules.start(seed), seed, number % rules.players, timed, others))
    return cells(gains, timed)


def hard(args: argparse.Namespace) -> Iterator[Row]:
    for game in args.games or DEALS:
        result = duel(rummy44.game(game), HARD, HeuristicBot(), DEALS[game][0], args)
        yield [game, "hard", "medium", *result]


def medium(args: argparse.Namespace) -> Iterator[Row]:
    for game in args.games or DEALS:
        result = duel(rummy44.game(game), HeuristicBot(), LEVELS["easy"], DEALS[game][1], args)
        yield [game, "medium", "easy", *result]


def examples(args: argparse.Namespace) -> Iterator[Row]:
    sys.path.insert(0, str(Path(__file__).parent.parent / "examples"))
    for path in args.games or EXAMPLES:
        module, name = path.split(".")
        rules = getattr(import_module(module), name)()
        result = duel(rules, HeuristicBot(), RandomBot(), EXAMPLES[path], args)
        yield [name, "medium", "chance", *result]


def against_ismcts(seed: str, seat: int, bot: Bot) -> float:
    """Our lead in one deal of Hearts against three of OpenSpiel's searchers."""
    import pyspiel

    from tools.referee import Beside, rank_first

    rules, rng = rummy44.game("hearts", passing=False), Random(f"{seed}:{seat}")
    both = Beside(rules.start(seed), "hearts", seed, pass_cards=False)
    dealt = zip(*both.ours.hands, strict=True)
    both.tell("No Pass", *(rank_first(card) for cards in dealt for card in cards))
    theirs = pyspiel.ISMCTSBot(
        rng.getrandbits(31),
        pyspiel.RandomRolloutEvaluator(1, rng.getrandbits(31)),
        ISMCTS_EXPLORATION,
        ISMCTS_SIMULATIONS,
        -1,  # A new guess at the cards for every simulation.
        pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT,
        False,
        False,
    )

    def choose(actions: Sequence[Action]) -> Action:
        if both.ours.player == seat:
            return bot.choose(rules.view(both.ours, seat), rng)
        name = len(actions) > 1 and both.theirs.action_to_string(theirs.step(both.theirs))
        return next(each for each in actions if name in (False, rank_first(each.card)))

    while not both.theirs.is_terminal():
        both.move(lambda action: rank_first(action.card), choose)
    return lead(both.ours, seat)


def hearts(args: argparse.Namespace) -> Iterator[Row]:
    timed = Timed(SearchBot(seconds=SECONDS))
    leads = [
        mean(against_ismcts(f"{args.seed}:{number}", seat, timed) for seat in range(4))
        for number in range(scaled(HEARTS_DEALS, args))
    ]
    yield ["hearts", "search for 0.2 s", "OpenSpiel's ISMCTS", *cells(leads, timed)]


def gin(args: argparse.Namespace) -> Iterator[Row]:
    from benchmarks import simple_gin_bot

    timed = Timed(HeuristicBot())
    won = [
        mean(simple_gin_bot.lead(timed, f"{args.seed}:{number}", seat) > 0 for seat in (0, 1))
        for number in range(scaled(GIN_DEALS, args))
    ]
    result = cells(won, timed, form=".1%", even=0.5)
    yield ["gin_rummy", "medium", "OpenSpiel's simple bot", *result]


def scaled(deals: int, args: argparse.Namespace) -> int:
    return max(2, round(deals * args.scale))


def row(cells: Sequence[str]) -> str:
    return f"| {' | '.join(cells)} |"


CONTESTS: dict[str, Callable[[argparse.Namespace], Iterator[Row]]] = {
    each.__name__: each for each in (hard, gin, hearts, medium, examples)
}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("contests", nargs="+", choices=CONTESTS)
    parser.add_argument("--games", nargs="+", choices=[*DEALS, *EXAMPLES], metavar="GAME")
    parser.add_argument("--seed", default="published")
    parser.add_argument("--scale", type=float, default=1, help="multiplies the numbers of deals")
    args = parser.parse_args()
    _playouts.perf_counter = process_time  # So that other work on the machine costs it nothing.
    print(row(HEAD), row(["---"] * len(HEAD)), sep="\n")
    for contest in args.contests:
        for found in CONTESTS[contest](args):
            print(row(found), flush=True)


if __name__ == "__main__":
    main()

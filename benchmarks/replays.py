"""How long a record takes to show: `python benchmarks/replays.py [GAME ...]`.

Each game is played at random by four, or as near as it allows, with the match made long enough.
A notebook shows a record's last 200 moves, and should take 0.3 s at most. A page holds them all.
The times are CPU times, and the first is of the first call in a fresh process.
"""

import random
import subprocess
import sys
from collections.abc import Callable
from time import process_time

import rummy44
from rummy44 import Record, Rules
from rummy44.games import GAMES

MOVES = 200


def endless(name: str) -> Rules:
    counts = next(game.player_counts for game in GAMES if game.name == name)
    rules = rummy44.game(name, players=min(counts, key=lambda count: abs(count - 4)))
    longer = {option: 1000 for option in ("deals", "target") if rules.options.get(option)}
    return rummy44.game(name, **{**rules.options, **longer})


def played(rules: Rules, moves: int) -> Record:
    record, rng = Record(rules, 1), random.Random(1)
    while len(record.actions) < moves and not record.state.is_over:
        record = record.play(rng.choice(rules.legal_actions(record.state)))
    return record


def cost(show: Callable[[Record], str], record: Record) -> str:
    start = process_time()
    size = len(show(record))
    return f"{len(record.actions)} moves, {process_time() - start:.2f} s, {size / 1e6:.1f} MB"


def measure(name: str) -> None:
    short, long = (played(endless(name), moves) for moves in (MOVES, 10 * MOVES))
    notebook = Record._repr_html_
    costs = [cost(notebook, short), cost(notebook, long)]
    from rummy44.replays import html  # Only now, so that the first figure has the imports in it.

    costs.append(cost(html, long))
    print(f"| {name} | {' | '.join(costs)} |")


def main(names: list[str]) -> None:
    if len(names) == 1:
        measure(names[0])
        return
    print("| Game | Notebook | Notebook, ten times the moves | Page, ten times the moves |")
    print("|---|---|---|---|", flush=True)
    # A process for each, so that no game finds the cards drawn already.
    for name in names or [game.name for game in GAMES]:
        subprocess.run([sys.executable, __file__, name], check=True)


if __name__ == "__main__":
    main(sys.argv[1:])

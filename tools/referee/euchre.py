"""Euchre, with and without sticking the dealer."""

import rummy44
from rummy44.actions import CardAction, NameTrump
from rummy44.engine import Ending
from rummy44.families import TURN_UP
from tools.referee import Beside, suit_first

WORDS = {"pass": "Pass", "alone": "Alone", "together": "Partner"}


def name(action):
    if isinstance(action, NameTrump):
        return action.suit.value.title()
    return suit_first(action.card) if isinstance(action, CardAction) else WORDS[action.verb]


def play(seed):
    dealer, stick = seed % 4, bool(seed & 4)
    rules = rummy44.game("euchre", first_dealer=dealer, stick_the_dealer=stick, max_deals=1)
    start = rules.start(seed)
    both = Beside(start, "euchre", seed, stick_the_dealer=stick)
    hands = [start.hands[seat] for seat in rules.seats_from(dealer)]
    both.tell("NESW"[dealer])
    both.tell(*(suit_first(card) for cards in zip(*hands, strict=True) for card in cards))
    both.tell(*map(suit_first, start.pile(TURN_UP)))

    def shyly(calls):
        return calls[0] if both.rng.random() < 0.6 else both.rng.choice(calls)

    while not both.theirs.is_terminal():
        both.move(name, shyly if both.ours.phase == "bid" else None)
    (result,) = both.ours.results
    # OpenSpiel's returns are each side's points less the other's.
    margins = [result.totals[seat] - result.totals[seat - 1] for seat in range(4)]
    both.agree("the points", margins, both.theirs.returns())
    both.note("deals thrown in", result.ending is Ending.REDEAL)
    for code in ("euchre", "march", "lone_march"):
        both.note(f"deals with a {code}", any(p.code == f"points.{code}" for p in result.points))
    return both

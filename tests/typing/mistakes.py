# pyright: reportUnnecessaryTypeIgnoreComment=error
"""Each marked line must be a type error: both checkers fail on a mark that is not needed."""

from rummy44 import Card, State, View
from rummy44.actions import Bid, Play
from rummy44.engine import Table
from rummy44.families import TrickDeal
from rummy44.games import Foozle, Rummy44


def assigning_to_a_state(state: State[TrickDeal]) -> None:
    state.deal = TrickDeal()  # type: ignore[misc]
    state.player = 1  # type: ignore[misc]
    state.phase = "bid"  # type: ignore[misc]
    state.turns = 0  # type: ignore[misc]
    state.scores = (1, 2)  # type: ignore[misc]
    state.rules = Foozle()  # type: ignore[misc]
    state.hands[0] = state.hand  # type: ignore[index]
    state.zones["stock"] = ()  # type: ignore[index]
    state.deal.trump = None  # type: ignore[misc]


def assigning_to_other_values(view: View, rules: Foozle, bid: Bid, card: Card) -> None:
    view.seat = 1  # type: ignore[misc]
    rules.target = 100  # type: ignore[misc]
    bid.tricks = 5  # type: ignore[misc]
    card.rank = 1  # type: ignore[misc]


def mixing_up_facts(table: Table[TrickDeal]) -> None:
    table.deal = Rummy44().start().deal  # type: ignore[assignment]
    Foozle().apply(Rummy44().start(), "pass")  # type: ignore[arg-type]
    print(Foozle().start().deal.melds)  # type: ignore[attr-defined]


def wrong_arguments() -> None:
    Foozle(taget=30)  # type: ignore[call-arg]
    Rummy44(ace="middle")  # type: ignore[arg-type]
    Play("7A")  # type: ignore[arg-type]

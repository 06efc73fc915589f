"""What a deal would score if it ended now."""

from collections.abc import Sequence
from typing import Any

from rummy44 import Message, Rules, Rummy44Error, State, View
from rummy44._base.caching import cached
from rummy44.engine._making import make_state
from rummy44.engine._match import MatchSoFar
from rummy44.engine._zones import Contents


def totals_so_far(position: State[Any] | View[Any], zones: Sequence[Contents]) -> tuple[int, ...]:
    """Each seat's points. A zone that is given as None has no cards to count."""
    match, moment = position._match.without_secrets(), (position.player, position.phase)
    try:
        return _totals(position.rules, match, tuple(zones), position.deal, *moment, position.turns)
    except (LookupError, ValueError, ArithmeticError, TypeError, AssertionError, Rummy44Error):
        return (0,) * position.rules.players  # A variant may count on the deal being over.


@cached(512)  # A replay asks again for each seat.
def _totals(
    rules: Rules, match: MatchSoFar, given: tuple[Contents, ...], deal: Any, *moment: Any
) -> tuple[int, ...]:
    zones = [zone or empty for zone, empty in zip(given, rules._setup.zone_map.empty, strict=True)]
    totals = [0] * rules.players
    for points in rules.score(make_state(rules, match, zones, deal, *moment)):
        totals[points.seat] += points.amount
    return tuple(totals)


@cached(512)
def at_stake(amount: int, lowest_wins: bool) -> Message:
    if lowest_wins:
        return Message("table.to_pay", "{amount} to pay", amount=amount)
    return Message("table.to_score", "{amount} to score", amount=amount)

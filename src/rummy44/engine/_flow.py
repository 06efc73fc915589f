"""The course of a match: deal, play, score, and deal again or stop."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, cast

from rummy44._action import Action, cards_named
from rummy44._base.chain import Chain
from rummy44._base.errors import IllegalActionError, Rummy44Error, whole_number
from rummy44._base.seated import at_table
from rummy44._results import DealResult, Ending
from rummy44.engine._dealing import ChosenCards, first_dealer
from rummy44.engine._making import freeze, make_state, open_table
from rummy44.engine._match import Aside, MatchSoFar
from rummy44.engine._memory import recall
from rummy44.engine._new_deal import deal, deal_again, part_way
from rummy44.engine._refusals import out_of_turn
from rummy44.engine._state import State
from rummy44.engine._table import Table
from rummy44.events import (
    Abandoned,
    Acted,
    DealEnded,
    Event,
    MatchEnded,
    Moved,
    Resigned,
)

if TYPE_CHECKING:
    from rummy44.engine._match_rules import MatchRules
    from rummy44.engine._rules import Rules


def start(
    rules: Rules,
    seed: str,
    arrangement: ChosenCards,
    log: list[Event] | None,
    scores: Sequence[int] | None = None,
    deal_number: int = 0,
    later: tuple[tuple[int, ChosenCards], ...] = (),
) -> State:
    """`arrangement` is for the deal that play starts with, and `later` for others, by number."""
    dealer, opening = first_dealer(rules, seed), (0,) * rules.players
    if scores is not None or type(deal_number) is not int or deal_number:
        opening, deal_number = part_way(rules, opening if scores is None else scores, deal_number)
        dealer = (dealer + deal_number) % rules.players
    match = MatchSoFar(seed, deal_number, dealer, opening, Chain(), None, 0, later)
    state = settle(deal(rules, match, rules._setup.no_facts, arrangement, log))
    if log:
        at_table(log, rules.players)
    return state


def step(state: State, action: Action) -> tuple[State, tuple[Event, ...]]:
    """Carry out an action that is known to be legal, and tell what happened."""
    table, log = performed(state, action)
    after = settle(table)
    return after, at_table(log, state.rules.players)


def performed(state: State, action: Action) -> tuple[Table, list[Event]]:
    """The table as `perform` leaves it, and its log, which starts with the action."""
    if type(action) not in state.rules.actions:  # Or a record would save, and never load.
        raise TypeError(f"{type(state.rules).__name__}.actions must list {type(action).__name__}")
    log: list[Event] = []
    table = open_table(state, action, log)
    state.rules.perform(table, action)
    secret = action.secret or names_unseen_cards(action, log)
    log.insert(0, Acted(state.player, action.verb, action, secret))
    return table, log


def deal_has_ended(table: State) -> bool:
    return table.ending is not None or table.turns >= table.rules._setup.turn_limit


def give_up(state: State, seat: int | None) -> tuple[State, tuple[Event, ...]]:
    """End the match with that seat resigning or, for None, with no winner. Nothing is scored."""
    rules = state.rules
    if seat is not None:
        seat = whole_number("seat", seat, 0, rules.players - 1)
    if reason := out_of_turn(state, None):
        raise IllegalActionError(reason)
    log: list[Event] = [Abandoned() if seat is None else Resigned(seat)]
    table = open_table(state, None, log)
    table._past = recall(state)
    table.ending = Ending.ABANDONED if seat is None else Ending.RESIGNED
    losers = range(rules.players) if seat is None else rules.side_of(seat)
    others = {other: score for other, score in enumerate(state.scores) if other not in losers}
    best = (min if rules.lowest_wins else max)(others.values(), default=0)
    table._match = table._match._replace(winners=tuple(s for s in others if others[s] == best))
    _file_result(table, reached_max_deals=False)
    log.append(MatchEnded(table.scores, table.winners))
    return freeze(table), at_table(log, rules.players)


def names_unseen_cards(action: Action, log: list[Event]) -> bool:
    # A drawn card does not count: that it happens to be the one named is itself a secret.
    named = cards_named(action)
    return any(
        card in named
        for event in log
        if type(event) is Moved and event.visible_to is not None and not event.drawn
        for card in event.cards or ()
    )


def settle(table: Table) -> State:
    """The state that the table comes to, once any finished deal is scored and the next dealt."""
    rules, shown = table.rules, None
    while deal_has_ended(table):
        if close_deal(table):
            if table._log is not None:
                table._log.append(MatchEnded(table.scores, table.winners))
            break
        # If the next deal is over as soon as it is dealt, this one is still the one to show.
        shown = shown or Aside(as_it_ended(table))
        table = deal_again(table, shown)
    if not 0 <= table.player < rules.players:
        raise stuck(table)
    return freeze(table)


def as_it_ended(table: Table) -> State:
    """It has no past, or each deal would keep all those before it alive."""
    match = table._match.on_a_last_table()
    moment = table.player, table.phase, table.turns, table.ending
    return make_state(table.rules, match, table._zones, table.deal, *moment)


def stuck(state: State) -> Rummy44Error:
    return Rummy44Error(
        f"{type(state.rules).__name__} is stuck: seat {state.player} is to play in phase "
        f"{state.phase!r}, and has no action"
    )


def close_deal(table: Table) -> bool:
    """Score the deal and file its result. True if that ends the match."""
    rules, setup = table.rules, table.rules._setup
    if table.ending is None:
        table.ending = Ending.TURN_LIMIT
    if table.ending is Ending.REDEAL:
        table._match, decided = table._match._replace(redeals=table._match.redeals + 1), False
    else:
        if table.ending is not Ending.TARGET:
            for points in tuple(rules.score(table)):
                table.award(points)
        decided = (
            _game_ends_match(table) if setup.has_match_hooks else setup.is_decided(table._match)
        )
    stopped = not decided and table._match.deal_number + 1 == rules.max_deals
    _file_result(table, stopped)
    return decided or stopped


def _game_ends_match(table: Table) -> bool:
    rules = cast("MatchRules", table.rules)
    if (end := rules.match_end(table)) is None:
        return False
    for points in tuple(end.points):
        table.award(points)
    if end.winners is not None:
        seats = {whole_number("a winner", seat, 0, rules.players - 1) for seat in end.winners}
        table._match = table._match._replace(winners=tuple(sorted(seats)))
    return True


def _file_result(table: Table, reached_max_deals: bool) -> None:
    assert table.ending is not None
    match = table._match
    totals = [0] * table.rules.players
    for points in match.points:
        totals[points.seat] += points.amount
    result = DealResult(
        deal_number=match.deal_number,
        dealer=match.dealer,
        ending=table.ending,
        points=match.points,
        totals=tuple(totals),
        scores=match.scores,
        reached_max_deals=reached_max_deals,
    )
    table._match = match.with_results(match.results.then(result))
    if table._log is not None:
        table._log.append(DealEnded(result))

"""One step of a match, a move or a dealing, as it would go in any one world."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from rummy44._action import Action
from rummy44._base.seated import at_table
from rummy44._transcripts._worlds import World
from rummy44.engine import _flow
from rummy44.engine._making import freeze, make_state, open_table
from rummy44.engine._match import Aside, MatchSoFar
from rummy44.engine._memory import Memory, _learn, blank_memory, follow
from rummy44.engine._new_deal import deal_again, places_for
from rummy44.engine._rules import Rules
from rummy44.engine._state import State, keep_memory
from rummy44.engine._table import Table
from rummy44.engine._view import View, view_of
from rummy44.engine._watching import Watch, watched_table
from rummy44.engine._zones import STOCK
from rummy44.events import Acted, DealStarted, Event, MatchEnded, Moved, Shuffled, Turned


class Dealer(NamedTuple):
    """What the dealer does, none of which depends on the cards."""

    fresh: State  # For all of the new deal but its cards.
    clearing: tuple[Event, ...]  # What was done before the step, if no card is kept.
    routine: tuple[Event, ...]  # What is left to do. Its cards mean nothing.


class Start(NamedTuple):
    """Where a step starts. Without a dealer, it is a move."""

    view: View
    dealer: Dealer | None = None
    last_table: Aside | None = None
    is_first: bool = False
    is_cut_for: bool = False  # Then the view's dealer is only a stand-in.


class Run(NamedTuple):
    """How a step went in one world."""

    before: State
    action: Action | None
    after: State
    watch: Watch
    events: list[Event]


def carry_out(
    start: Start, world: World, before: State, action: Action | None, *, is_blind: bool = False
) -> Run:
    rules, watch = before.rules, Watch(start.view.seat, world.stacked, is_blind=is_blind)
    table = watched_table(before, watch)
    events: list[Event] = []
    if start.dealer:
        _deal(table, start.dealer)
        rules.begin(table)
    else:
        assert action is not None
        rules.perform(table, action)
        secret = action.secret or _flow.names_unseen_cards(action, watch)
        events.append(Acted(before.player, action.verb, action, secret))
    table._match = table._match._replace(last_table=start.last_table)
    if _flow.deal_has_ended(table):
        if _flow.close_deal(table):
            watch.append(MatchEnded(table.scores, table.winners))
        else:
            table._match = table._match.on_a_last_table()
    table._zones, table._past = [*table._zones], None
    if is_blind:
        hash(table.deal)  # Fails if the game has put face-down cards among its facts.
    return Run(before, action, freeze(table), watch, events + watch)


def _deal(table: Table, dealer: Dealer) -> None:
    fresh = dealer.fresh
    for event in dealer.routine:
        match event:
            case Moved(source, destination, count, _, True):
                table.draw(source, destination, count)
            case Moved(source, destination):
                table.move_all(source, destination)
            case Turned(zone):
                table.turn_over(zone, face_up=False)
            case Shuffled(zone):
                table.shuffle(zone)
            case _:
                table._tell(event)
    table._match = fresh._match._replace(seed=table._match.seed, chosen=())
    table.deal, table.player, table.phase, table.turns = fresh.deal, fresh.player, "play", 0


def remembered(start: Start, run: Run) -> tuple[State, tuple[Event, ...]]:
    """The state that a run left, with the seat's memory, and the events as the seat saw them."""
    view, rules = start.view, start.view.rules
    memory = _memory_of(view)
    for clue in () if run.action is None else rules.clues(run.before, run.action):
        _learn(memory, rules._setup.zone_map, clue)
    keep_memory(run.after, follow(memory, rules, run.events))
    events = [*(start.dealer.clearing if start.dealer else ()), *run.events]
    return run.after, tuple(event.seen_by(view.seat) for event in at_table(events, rules.players))


def _memory_of(view: View) -> Memory:
    """Nothing is kept for the other seats."""
    memory: Memory = [[None] * len(view._slots) for _ in range(view.rules.players + 1)]
    memory[-1 if view.seat is None else view.seat] = list(view._slots)
    return memory


def first_deal(rules: Rules, seat: int | None, match: MatchSoFar) -> Start:
    eldest = (match.dealer + 1) % rules.players
    fresh = make_state(rules, match, (), rules._setup.no_facts, eldest)
    return _from_the_whole_pack(fresh, seat)._replace(is_first=True)


def next_deal(ended: State, seat: int | None, last_table: Aside) -> Start:
    fresh, log = dealt_after(ended, last_table)
    if fresh._past is None:  # Nobody has anything to remember.
        starts = next(at for at, event in enumerate(log) if isinstance(event, DealStarted))
        return _from_the_whole_pack(fresh, seat, log[:starts])._replace(last_table=last_table)
    return Start(view_of(ended, seat), Dealer(fresh, (), tuple(log)), last_table)


def dealt_after(ended: State, last_table: Aside) -> tuple[State, list[Event]]:
    table = open_table(ended, None, [])
    table.ending, table._past = ended.ending, ended._past
    return as_dealt(deal_again(table, last_table))


def as_dealt(begun: Table) -> tuple[State, list[Event]]:
    """A new deal as it lay before the game's `begin`, and the events up to then."""
    assert isinstance(begun._past, tuple)
    assert begun._log is not None
    fresh, beginning = begun._past[0], list[Event]()
    fresh.rules.begin(open_table(fresh, None, beginning))
    return fresh, begun._log[: len(begun._log) - len(beginning)]


def _from_the_whole_pack(fresh: State, seat: int | None, clearing: Sequence[Event] = ()) -> Start:
    rules, setup = fresh.rules, fresh.rules._setup
    zones = setup.zone_map.empty.copy()
    zones[setup.zone_map.stock] = setup.cards
    undealt = make_state(rules, fresh._match, zones, fresh.deal, fresh.player)
    keep_memory(undealt, blank_memory(undealt))
    hands = zip(
        rules.seats_from(fresh.eldest), places_for(rules, fresh._match, fresh.deal), strict=True
    )
    routine = [Moved(STOCK.name, setup.zone_map.names[s], len(p), None, True) for s, p in hands]
    opening = DealStarted(fresh.deal_number, fresh.dealer), Shuffled(STOCK.name)
    return Start(
        view_of(undealt, seat, with_choices=False),
        Dealer(undealt, (*clearing, *opening), tuple(routine)),
    )

"""Working out what came of a step, from what was told of it.

A game is a black box, so the step is carried out in worlds that fit all that the seat knows.
If it never looks at a hidden card and shows none that was not told, one world is enough.
Otherwise others are tried, among them one for each card that could be where the game looked.
If they all look alike to the seat, that is the outcome, and if not there is a question to ask.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rummy44._transcripts._entries import NOTHING_ELSE, ON_TRUST, Fact, Move, Report
from rummy44._transcripts._fitting import Fitter
from rummy44._transcripts._outcomes import Outcome
from rummy44._transcripts._questions import Question, question_about
from rummy44._transcripts._refusals import refusal
from rummy44._transcripts._steps import Start
from rummy44.events import Moved

MOST_TRIES = 400  # For a world in which the move is legal and the cards are as they were seen.
MOST_NUDGES = 4000  # Towards a world that bears out a report.
NUDGES_IN_A_ROW = 250
FRESH_PROBES = 8
MOST_SWAPS = 250


class Solution(NamedTuple):
    outcomes: list[Outcome]  # Those that are possible. Least happens in the first.
    question: Question | None


def solve(start: Start, move: Move | None, facts: Sequence[Fact]) -> Solution:
    """Raises IllegalActionError if no world is found that fits."""
    fitter = Fitter(start, move, facts)
    reports = [f for f in facts if isinstance(f, Report) and f not in (NOTHING_ELSE, ON_TRUST)]
    is_open = not fitter.hidden.secrets and (move is None or move.action is not None)
    blind = fitter.fresh(is_blind=True) if is_open else None
    if blind and not blind.run.watch.looked and not any(blind.untold(fitter.sights.told(blind))):
        if blind.gap(reports):  # No other world would turn out otherwise.
            raise refusal(fitter, _unmet(blind, reports))
        return Solution([blind], None)
    found = _search(fitter, reports)
    outcomes = _distinct(fitter, found, reports)
    # What is near the quietest matters most, and may be quieter still.
    while (least := min(outcomes, key=_how_much_happens)) is not found:
        found, outcomes = least, _distinct(fitter, least, reports, outcomes)
    outcomes.sort(key=lambda outcome: len(outcome.events))
    if NOTHING_ELSE in facts:
        outcomes = [each for each in outcomes if len(each.events) == len(outcomes[0].events)]
    return Solution(outcomes, question_about(outcomes, fitter.sights.told(outcomes[0])))


def _how_much_happens(outcome: Outcome) -> tuple[int, int]:
    events = outcome.events
    return len(events), sum(event.count for event in events if isinstance(event, Moved))


def _search(fitter: Fitter, reports: Sequence[Report]) -> Outcome:
    nudges, nearest = MOST_NUDGES, None
    # A try takes time for each card told, and more than the pack holds are seldom true.
    packs = 1 + len(fitter.sights) // (1 + len(fitter.rules.deck))
    for number in range(max(1, MOST_TRIES // packs)):
        places = [fitter.start.view.player] if nearest is None else _looked_at(nearest)
        clumped = [fitter.rng.choice(places)] if places and number > 4 and number % 4 else []
        if (outcome := fitter.fresh(clumped=clumped)) is None:
            continue
        gap, nearest = outcome.gap(reports), outcome
        for _ in range(min(nudges, NUDGES_IN_A_ROW) if number > 8 else 0):
            if not gap:
                break
            world, nudges = outcome.world.copy(), nudges - 1
            world.nudge(outcome.run.watch.looked)
            near = fitter.tried(world)
            if near and (less := near.gap(reports)) <= gap and _fits(fitter, near):
                outcome, gap = near, less
        if not gap:
            return outcome
    raise refusal(fitter, _unmet(nearest, reports) if nearest else None)


def _unmet(outcome: Outcome, reports: Sequence[Report]) -> Report:
    return ([report for report in reports if outcome.gap([report])] or reports)[-1]


def _looked_at(outcome: Outcome) -> list[int]:
    return sorted(outcome.run.watch.looked & outcome.world.hidden.positions.keys())


def _fits(fitter: Fitter, outcome: Outcome) -> bool:
    return fitter.sights.are_in(outcome) and fitter.allows(outcome)


def _distinct(
    fitter: Fitter, found: Outcome, reports: Sequence[Report], known: Sequence[Outcome] = ()
) -> list[Outcome]:
    outcomes = [*known] or [found]
    for other in _probes(fitter, found, is_near_only=bool(known)):
        is_new = other and not any(map(other.looks_like, outcomes))
        if other and is_new and not other.gap(reports) and _fits(fitter, other):
            outcomes.append(other)
            # Plainly it turns on many cards, and those will be asked for.
            if len(outcomes) > len(known) + 2 * FRESH_PROBES:
                break
    return outcomes


def _probes(fitter: Fitter, found: Outcome, *, is_near_only: bool) -> Iterator[Outcome | None]:
    places, world, trace = _looked_at(found), found.world, found.trace
    untold = [reveal for reveal, _ in found.untold(fitter.sights.told(found))]
    for number in range(0 if is_near_only else FRESH_PROBES):
        yield fitter.fresh(clumped=[fitter.rng.choice(places)] if places and number % 2 else [])
    singled_out = [token for reveal in untold for token in reveal.fresh[:1]]
    singled_out += [token for place in places for token in trace.ever_in(place)[-1:]]
    groups = [[token.position] for token in singled_out if token.position is not None]
    groups += [world.free_in(place) for place in places]
    swaps = (twin for group in groups for twin in world.swaps_into(group))
    for _, twin in zip(range(MOST_SWAPS), swaps, strict=False):
        yield fitter.tried(twin)
    for number, among in enumerate(world.hidden.secrets):
        for value in among[:MOST_SWAPS]:
            twin = world.copy()
            twin.secrets[number] = value
            yield fitter.tried(twin)

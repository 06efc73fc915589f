"""Invariants of the position itself: cards, points, and states as values."""

import io
import pickle
from random import Random
from typing import Any

from rummy44 import CardSet
from rummy44._cards import bits
from rummy44.events import DealEnded, MatchEnded, Scored
from rummy44.testing._steps import Broken, Step


def cards_are_conserved(step: Step, rng: Random) -> None:
    state = step.after
    cards = [card for zone in state.zones.values() for card in zone]
    if bits.add(0, cards) != step.rules._setup.pack:
        found, pack = CardSet(cards), CardSet(step.rules.deck)
        raise Broken(f"missing: {pack - found or 'none'}; extra: {found - pack or 'none'}")


def points_add_up(step: Step, rng: Random) -> None:
    state = step.after
    scores = list(step.before.scores) if step.before else [0] * step.rules.players
    for event in step.events:
        if type(event) is Scored:
            scores[event.points.seat] += event.points.amount
    if tuple(scores) != state.scores:
        raise Broken(f"the awards make the scores {tuple(scores)}, but they are {state.scores}")
    if any(type(event) is DealEnded for event in step.events):
        _check_score_sheet(step)


def _check_score_sheet(step: Step) -> None:
    state = step.after
    scores = [0] * step.rules.players
    for result in state.results:
        totals = [0] * len(scores)
        for points in result.points:
            totals[points.seat] += points.amount
            scores[points.seat] += points.amount
        if (tuple(totals), tuple(scores)) != (result.totals, result.scores):
            raise Broken(f"the items of a result do not make its totals and scores: {result}")
    if state.is_over and step.events[-1] != MatchEnded(tuple(scores), state.winners):
        raise Broken(f"the results add up to {tuple(scores)}, but the scores are {state.scores}")


def a_step_is_repeatable(step: Step, rng: Random) -> None:
    rules = step.rules
    if step.before is None or step.action is None:
        again = rules.start(step.seed)
    else:
        again = rules.apply(step.before, step.action)
    if again._position() != step.after._position():
        raise Broken(
            "the same step gave two different states, so a hook depends on more than the seed "
            "and the actions, or `step` and `apply` disagree"
        )


def states_and_views_pickle(step: Step, rng: Random) -> None:
    rules, state = step.rules, step.after
    view = rules.view(state, rng.randrange(rules.players))
    copy, view_copy, events, before = unpickled(*pickled((state, view, step.events, step.before)))
    if (copy, hash(copy), view_copy, events) != (state, hash(state), view, step.events):
        raise Broken("a state, a view or an event came back changed")
    if before is not None and before.rules.apply(before, step.action) != state:
        raise Broken("the last action gives another state when it is made on a copy")


def pickled(value: object) -> tuple[bytes, list[type]]:
    """A pickle, and the classes in it, which a test may well have defined inside a function."""
    classes: list[type] = []

    class Pickler(pickle.Pickler):
        def persistent_id(self, obj: object) -> int | None:
            if not isinstance(obj, type):
                return None
            classes.append(obj)
            return len(classes) - 1

    file = io.BytesIO()
    Pickler(file).dump(value)
    return file.getvalue(), classes


def unpickled(data: bytes, classes: list[type]) -> Any:
    class Unpickler(pickle.Unpickler):
        def persistent_load(self, pid: int) -> type:
            return classes[pid]

    return Unpickler(io.BytesIO(data)).load()

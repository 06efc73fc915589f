"""Finding leaks by side doors: deal facts, announcements, points and the phase.

A sample shares its view's facts, so it cannot show that a hidden card was copied into them. Here
each step is taken again in a *twin*, where cards that one seat cannot see have changed places.
If that seat sees the same cards move and gets the same clues, all else that it is told must be
the same too. So a leak is caught at the step that makes it.
"""

from collections.abc import Iterator
from random import Random
from typing import Any

from rummy44 import Action, Card, CardSet, State, View
from rummy44._action import cards_named
from rummy44._base.fields import field_names
from rummy44._base.json import plain
from rummy44._cards import bits
from rummy44.engine._dealing import ChosenCards
from rummy44.engine._making import make_state
from rummy44.engine._new_deal import places_for
from rummy44.engine._sampling import fits
from rummy44.events import Acted, Announced, DealEnded, Event, Moved, Peeked, Scored, Shown, Turned
from rummy44.testing._steps import Broken, Step, first_step, named, onlookers

# A thorough exchange finds most, but a light one more often keeps the action legal.
SWAPS = (40, 4)


def hidden_cards_stay_hidden(step: Step, rng: Random) -> None:
    if _ends_a_deal(step):
        return  # Scoring may tell all, as those cards no longer matter.
    for seat in rng.sample(onlookers(step.rules), 2):
        for swaps in SWAPS:
            twin = (_twin_step if step.before else _twin_deal)(step, seat, swaps, rng)
            if twin is not None and _play_seen(twin, seat) == _play_seen(step, seat):
                _compare(step, twin, seat)
                break


def _ends_a_deal(step: Step) -> bool:
    return any(type(event) is DealEnded for event in step.events)


def _compare(step: Step, twin: Step, seat: int | None) -> None:
    ours, theirs = _told(step, seat), _told(twin, seat)
    for name in {**ours, **theirs}:
        if name not in step.reveals and ours.get(name) != theirs.get(name):
            one, other = (plain(told.get(name, "nothing")) for told in (ours, theirs))
            raise Broken(
                f"{name!r} tells {named(seat)} about something that it cannot see: it is {one}, "
                f"but with hidden cards or a secret action changed, {other}. If the rules mean "
                f"that, show the cards, give a clue, or check with reveals=[{name!r}]"
            )


def _play_seen(step: Step, seat: int | None) -> tuple[object, ...]:
    """All that the rules let a seat learn: how cards move, the clues, and whose turn it is."""
    events = [e.seen_by(seat) for e in step.events if type(e) not in (Announced, Scored)]
    clues = step.rules.clues(step.before, step.action) if step.before and step.action else ()
    return (
        events,
        [(type(c), c.seat, c.zone.name, CardSet(c.cards)) for c in clues],
        step.after.player,
    )


def _told(step: Step, seat: int | None) -> dict[str, Any]:
    """What the game itself tells a seat, by the name of the fact or the code of the message."""
    view = step.rules.view(step.after, seat)
    names = field_names(type(view.deal))
    told = {"deal": view.deal} if names is None else {n: getattr(view.deal, n) for n in names}
    told["phase"], told["sides"] = view.phase, view._match.sides
    news: dict[str, list[str]] = {}
    for event in step.events:
        if isinstance(event, Announced | Scored):
            code, words = event.code, f"{event} {event.details}"
            if isinstance(event, Scored):  # Everyone is shown the cards that were counted.
                code, words = event.points.code, " ".join([words, *map(str, event.points.cards)])
            news.setdefault(code, []).append(words)
    return told | {code: [told.get(code), *n] if code in told else n for code, n in news.items()}


def _cards_seen(events: tuple[Event, ...], seat: int | None) -> Iterator[Card]:
    for event in (event.seen_by(seat) for event in events):
        if isinstance(event, Moved | Shown | Peeked | Turned):
            yield from event.cards or ()
        elif isinstance(event, Acted) and event.action:
            yield from cards_named(event.action)


def _twin_deal(step: Step, seat: int | None, swaps: int, rng: Random) -> Step:
    """The first deal again, arranged so that the unseen cards lie elsewhere."""
    rules = step.rules
    deck = list(rules.deck.shuffled(f"{step.seed}:0:0"))
    seen = set(_cards_seen(step.events, seat))
    if unseen := [place for place, card in enumerate(deck) if card not in seen]:
        for _ in range(swaps):
            one, other = rng.choices(unseen, k=2)
            deck[one], deck[other] = deck[other], deck[one]
    by_hand = places_for(rules, step.after._match, rules._setup.no_facts)
    dealt = zip(rules.seats_from(step.after.eldest), by_hand, strict=True)
    hands = tuple((owner, tuple(deck[place] for place in places)) for owner, places in dealt)
    return first_step(
        rules, step.seed, arrangement=ChosenCards(hands, tuple(deck[sum(map(len, by_hand)) :]))
    )


def _twin_step(step: Step, seat: int | None, swaps: int, rng: Random) -> Step | None:
    assert step.before is not None
    assert step.action is not None
    rules, action = step.rules, step.action
    view = rules.view(step.before, seat)
    twin = _swapped(step.before, view, set(_cards_seen(step.events, seat)), swaps, rng)
    groups = [CardSet(group) for group in rules.never_together()]
    if not fits(view, twin) or any(g and g <= hand for g in groups for hand in twin.hands):
        return None
    legal = rules.legal_actions(twin)
    if step.events[0].seen_by(seat) != step.events[0] and not _may_open_secrets(step):
        action = rng.choice(
            [other for other in legal if _shape(other) == _shape(action)] or [action]
        )
    if action not in legal:
        return None
    return step._replace(after=twin).then(action)


def _shape(action: Action) -> tuple[str, int]:
    return action.verb, len(cards_named(action))


def _may_open_secrets(step: Step) -> bool:
    # The last of several sealed bids is commonly opened with the others at once.
    return bool(step.action and step.action.secret and step.earlier and step.earlier.secret)


def _swapped(state: State, view: View, fixed: set[Card], swaps: int, rng: Random) -> State:
    zones = {name: list(cards) for name, cards in state.zones.items()}
    hidden = [name for name, zone in view.zones.items() if zone.size and not zone.is_visible]
    possible = {name: view.possible(name) for name in hidden}
    fixed = fixed.union(*map(view.known, hidden))
    loose = [(name, n) for name in hidden for n, c in enumerate(zones[name]) if c not in fixed]
    for _ in range(swaps if loose else 0):
        (here, one), (there, other) = rng.choices(loose, k=2)
        if zones[here][one] in possible[there] and zones[there][other] in possible[here]:
            zones[here][one], zones[there][other] = zones[there][other], zones[here][one]
    contents = [
        tuple(cards) if ordered else bits.add(0, cards)
        for cards, ordered in zip(zones.values(), state.rules._setup.zone_map.ordered, strict=True)
    ]
    moment = state.deal, state.player, state.phase, state.turns
    return make_state(state.rules, state._match, contents, *moment)

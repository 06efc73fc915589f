"""Finding the melds in a hand, and the discard that spoils them least."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from rummy44 import Card, CardSet, MeldRules, Message, Record, State
from rummy44.actions import Discard, LayMeld
from rummy44.display._words import cards_in_words, listed
from rummy44.exercises._question import Option, Question, Unsuitable, is_mixed, to_move, you_are
from rummy44.exercises._tables import hand_in_order, own_table
from rummy44.families import DrawDiscardRules, FullRummyRules, RummyRules, ShowdownRules
from rummy44.melds import best_arrangement, find_melds

_NO_MELDS = Message("exercise.no_melds", "this game has no runs or sets")
_DRAW_FIRST = Message("exercise.draw_first", "{seat:seat} must draw first, so add that move")
_IN_NONE = Message("exercise.in_no_meld", "part of no meld")


def melds(record: Record, seat: int | None) -> Question:
    state = to_move(record, seat)
    rules, meld_rules = state.rules, _meld_rules(state)
    is_laid = LayMeld in rules.actions
    if not (is_laid or meld_rules):
        raise Unsuitable(_NO_MELDS)
    if is_laid and state.phase == "draw":
        raise Unsuitable(_DRAW_FIRST.with_details(seat=state.player))
    shapes = _shapes(state, meld_rules)
    allowed = [a for a in rules.legal_actions(state) if isinstance(a, LayMeld)]
    found = allowed if is_laid else shapes
    options = [_in_a_meld(state, card, found, shapes) for card in hand_in_order(state)]
    # The table matters only if the game asks more of a meld than its shape.
    is_plain = _cards_in(found) == _cards_in(shapes) and meld_rules is not None
    lay = Message("exercise.may_meld", "which cards can you lay down in a new meld?")
    return Question(
        lay if is_laid else Message("exercise.in_melds", "which cards are part of a meld?"),
        given=_wilds(state, meld_rules) if is_plain else [you_are(state.player)],
        scene=None if is_plain else partial(own_table, state),
        options=options,
        pick_all=True,
        is_telling=is_mixed(options) and len(options) > 5 and (is_plain or meld_rules is None),
    )


def discard(record: Record, seat: int | None) -> Question:
    state = to_move(record, seat)
    rules, meld_rules = state.rules, _meld_rules(state)
    if meld_rules is None or not isinstance(rules, DrawDiscardRules):
        raise Unsuitable(_NO_MELDS)
    allowed = [a.card for a in rules.legal_actions(state) if isinstance(a, Discard)]
    if not allowed:
        none = Message("exercise.no_discard", "{seat:seat} may not discard yet", seat=state.player)
        raise Unsuitable(none)
    shapes = _shapes(state, meld_rules)
    if isinstance(rules, FullRummyRules):
        for shape in shapes:
            if objection := rules.objection(state, shape):
                raise Unsuitable(objection)
    values: Callable[[Card], int] = rules.card_value
    if isinstance(rules, ShowdownRules):
        values = partial(rules.card_value_in, state.deal)
    left = {
        card: best_arrangement(state.hand - [card], rules=meld_rules, values=values)
        for card in allowed
    }
    least = min(arrangement.points for arrangement in left.values())
    leaves = Message("exercise.leaves", "that leaves {points:point|points} ({cards})")
    leaves_none = Message("exercise.leaves_none", "that leaves no card outside a meld")
    options = []
    for card in hand_in_order(state):
        if card in left:
            points, rest = left[card].points, left[card].deadwood
            reason = leaves.with_details(points=points, cards=rest) if rest else leaves_none
            options.append(Option(card, points == least, reason))
        elif refusal := rules.why_not(state, Discard(card)):
            options.append(Option(card, False, refusal.reason))
    barred = state.hand.distinct() - allowed
    may_not = Message("exercise.barred", "you may not discard {cards:or}", cards=barred)
    return Question(
        Message("exercise.least_left", "which discard leaves the fewest points outside melds?"),
        given=[*_wilds(state, meld_rules), *([may_not] if barred else [])],
        options=options,
        is_telling=bool(shapes) and 5 < len(options) >= 3 * sum(each.is_right for each in options),
    )


def _meld_rules(state: State[Any]) -> MeldRules | None:
    rules = state.rules
    if isinstance(rules, FullRummyRules | ShowdownRules):
        return rules.meld_rules_in(state.deal)
    return rules.meld_rules() if isinstance(rules, RummyRules) else None


def _shapes(state: State[Any], rules: MeldRules | None) -> list[LayMeld]:
    found = find_melds(state.hand, rules=rules, wilds_in_order=True) if rules else ()
    return [LayMeld(meld) for meld in found]


def _cards_in(melds: Sequence[LayMeld]) -> set[Card]:
    return {card for meld in melds for card in meld.cards}


def _wilds(state: State[Any], rules: MeldRules | None) -> list[Message]:
    wild = CardSet(card for card in state.hand.distinct() if rules and rules.is_wild(card))
    return [Message("exercise.wild", "wild in this hand: {cards}", cards=wild)] if wild else []


def _in_a_meld(
    state: State[Any], card: Card, found: Sequence[LayMeld], shapes: Sequence[LayMeld]
) -> Option:
    if any(meld.cards == (card,) for meld in found):
        return Option(card, True, Message("exercise.alone", "a single card is enough here"))
    if its := [CardSet(meld.cards) for meld in found if card in meld.cards]:
        longest = [cards for cards in dict.fromkeys(its) if not any(cards < more for more in its)]
        orders = {CardSet(meld.cards): meld.cards for meld in found}
        examples = listed([cards_in_words(orders[cards]) for cards in longest[:2]])
        return Option(card, True, Message("exercise.in_meld", "part of {melds}", melds=examples))
    shape = next((meld for meld in shapes if card in meld.cards), None)
    if _meld_rules(state) is None:  # The game has melds of its own, and knows best why not.
        shape = LayMeld((card,))
    refusal = state.rules.why_not(state, shape) if shape else None
    return Option(card, False, refusal.reason if refusal else _IN_NONE)

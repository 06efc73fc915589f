"""`play_tricks` on rougher odds and plain bits, for playouts."""

from collections.abc import Callable, Sequence
from math import inf
from random import Random
from typing import Any, NamedTuple

from rummy44._action import Action
from rummy44._cards import Card, CardSet, Suit
from rummy44.actions import Play
from rummy44.bots.tactics._checks import check_function, check_stakes, check_view
from rummy44.bots.tactics._tricks import no_prize, usual_stakes
from rummy44.engine._playout import QuickPolicy
from rummy44.engine._state import State
from rummy44.engine._view import View
from rummy44.engine._zones import as_bits
from rummy44.families import TRICK, TrickRules
from rummy44.tricks import Following, card_order


class _Standing(NamedTuple):
    """One card under one trump. Its sets of cards are bits."""

    suit: int
    above: int
    is_trump: bool
    prize: float


def quick_tricks(
    view: View[Any],
    *,
    stakes: tuple[float, float] | Callable[[State[Any]], tuple[float, float]] | None = None,
    prize: Callable[[Card, Suit | None], float] | None = None,
) -> QuickPolicy:
    """A ``playout`` that plays as :func:`play_tricks` does, on rougher odds.

    :param stakes: As there, or a function that gives them for the seat to play in a state.
    :param prize: As there.
    """
    check_view(view, TrickRules)
    check_stakes(None if callable(stakes) else stakes)
    check_function("prize", prize or no_prize)
    rules = view.rules
    assert isinstance(rules, TrickRules)
    players, pack, zone_map = rules.players, CardSet(rules.deck), rules._setup.zone_map
    at_trick, sides = zone_map[TRICK], rules._setup.sides
    in_sight = [
        place
        for place, seats in enumerate(zone_map.watchers)
        if seats is None and place != at_trick
    ]
    sign, at_stake = -1 if rules.lowest_wins else 1, stakes or usual_stakes(rules)
    points_for = prize or no_prize
    may_always_trump = rules.following == Following.FOLLOW_OR_TRUMP
    under: dict[Suit | None, tuple[int, dict[int, _Standing]]] = {}

    def work_out(trump: Suit | None) -> tuple[int, dict[int, _Standing]]:
        order, standings = card_order(rules.ranking, trump), {}
        suits: dict[Suit | None, list[Card]] = {}
        for card in sorted(pack.distinct(), key=order.strength, reverse=True):
            suits.setdefault(order.suit(card), []).append(card)
        for suit, cards in suits.items():
            whole, above = sum(card._bit for card in cards), 0
            for card in cards:
                standings[card._bit] = _Standing(
                    whole, above, suit == trump, points_for(card, trump)
                )
                above |= card._bit
        under[trump] = sum(card._bit for card in suits.get(trump, ())), standings
        return under[trump]

    def policy(state: State[Any], legal: Sequence[Any], rng: Random) -> Action | None:
        if type(legal[0]) is not Play or type(legal[-1]) is not Play:
            return None
        trumps, standings = under.get(state.deal.trump) or work_out(state.deal.trump)
        zones: list[Any] = state._zones
        me, trick = state.player, zones[at_trick]
        seen = hand = zones[me] if type(zones[me]) is int else as_bits(zones[me])
        for place in in_sight:
            seen |= zones[place] if type(zones[place]) is int else as_bits(zones[place])
        this_trick, later_trick = at_stake(state) if callable(at_stake) else at_stake
        side, played = (state._match.sides or sides)[me], len(trick)
        beaters = led = winner = 0
        for number, card in enumerate(trick):
            seen |= card._bit
            suit, above, is_trump, points = standings[card._bit]
            this_trick += points
            if not number or card._bit & beaters:
                led, winner = led or suit, number
                beaters = above if is_trump else above | trumps
        unseen, rivals = pack._bits & ~seen, players - len(side)
        waiting = max(0, rivals - played)
        if len(side) > 1:
            waiting = sum((me + n) % players not in side for n in range(1, players - played))
        # The chance that one rival lacks one given card.
        lacks = max(0.0, 1 - (hand.bit_count() - 0.01) / (unseen.bit_count() or 1))
        has_trump = 1 - lacks ** (trumps & unseen).bit_count()

        def holds(higher: int, is_trump: bool, suit: int, seats: int) -> float:
            cannot_head = lacks**higher
            if suit == trumps or not has_trump:
                return cannot_head**seats
            may_trump = 1 if may_always_trump else lacks ** (suit & unseen).bit_count()
            if is_trump:
                return (1 - may_trump * (1 - cannot_head)) ** seats
            return (cannot_head * (1 - may_trump * has_trump)) ** seats

        partner_holds = 0.0
        if played and (me - played + winner) % players in side:
            _, above, is_trump, _ = standings[trick[winner]._bit]
            partner_holds = holds((above & unseen).bit_count(), is_trump, led, waiting)
        choice, most = None, -inf
        for action in legal:
            if type(action) is not Play:
                return None
            suit, above, is_trump, points = standings[action.card._bit]
            higher = (above & unseen).bit_count()
            is_safe = is_trump or not has_trump
            now = if_led = (
                lacks ** (higher * rivals) if is_safe else holds(higher, False, suit, rivals)
            )
            if played:
                now = partner_holds
                if action.card._bit & beaters:
                    now = holds(higher, is_trump, led, waiting) if waiting else 1
            if sign < 0:
                now **= 0.5  # The others will duck if they can.
            height = 1 - (higher + 0.5) / ((suit & unseen).bit_count() + 1)
            later = 0.2 * height + (0.4 + 0.4 * if_led if is_trump else 0.5 * if_led)
            worth = sign * (now * (this_trick + points) - later * (later_trick + points))
            if worth > most:
                choice, most = action, worth
        return choice

    return policy

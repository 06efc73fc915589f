"""How the solver looks at a game: which positions are the same, and which moves to try.

If its tricks are played just as the family plays them, only its scoring could tell two cards apart.
So each deal is scored with the cards played since the root out of sight. Scoring that never tries
to look must give the same for any other cards, and scoring that does try ends the experiment.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from itertools import pairwise
from math import inf
from typing import Any, NamedTuple, TypeAlias, TypeVar

from rummy44._core.action import Action
from rummy44._core.cards.card import Card, Suit
from rummy44._core.engine.flow import close_deal
from rummy44._core.engine.state import State
from rummy44._core.engine.table import Table
from rummy44._core.engine.tally import Keys, tally_of
from rummy44._core.engine.watching import FaceDown, LookedAt
from rummy44._core.engine.zones import size_of
from rummy44._core.families.auction import AuctionRules, TurnUpRules
from rummy44._core.families.tricks import TRICK, Trick, TrickRules
from rummy44._core.tricks import card_order
from rummy44._core.usual_actions import Play

Bounds: TypeAlias = tuple[float, float]
# A position's key, the worth that its bounds are counted from, and the bounds before any search.
Entry: TypeAlias = tuple[Hashable, int, Bounds]
UNKNOWN: Bounds = -inf, inf


def points_in_deal(state: State, seat: int) -> int:
    return sum([points.amount for points in state.points if points.seat == seat])


class Lens:
    """Right for any game, as it takes nothing for granted but the game's own tally.

    A worth is the seat's points, with the sign turned where the lowest score wins.
    """

    def __init__(self, root: State, seat: int, *, by_margin: bool) -> None:
        """By margin, what counts is how far the seat does better than its rivals."""
        self.seat, self._by_margin = seat, by_margin
        self.keys = Keys(root.rules, tally_of(type(root.rules)))
        self.sign = -1 if root.rules.lowest_wins else 1
        self._outlook = self.keys.tally.outlook if self.keys.tally and not by_margin else None

    def look_up(self, state: State) -> Entry | None:
        """None for a position that is not worth remembering."""
        return self.with_history(state, (self.keys.moment(state), self.keys.cards(state)))

    def with_history(self, state: State, present: Hashable) -> Entry:
        outlook = self._outlook and self._outlook(state, self.seat)
        if not outlook:
            return (present, self.keys.history(state)), 0, UNKNOWN
        least, most, rest = outlook
        span = (least - most, 0) if self.sign < 0 else (0, most - least)
        return (present, rest, None), self.sign * least, span

    def stand_in(self, state: State, action: Action) -> Action:
        """The one that is tried, of the legal actions that come to the same as this."""
        return action

    def moves(self, state: State, legal: Sequence[Action]) -> Sequence[Action]:
        """Those worth trying, the likeliest first."""
        return legal

    def note_success(self, state: State, action: Action) -> None:
        """Hear that the action settled a position, so that it may be tried sooner elsewhere."""

    def result(self, table: Table) -> int:
        """The worth of a deal that has ended. The table is used up."""
        close_deal(table)
        own = points_in_deal(table, self.seat)
        if self._by_margin:
            rivals = set(range(table.rules.players)) - set(table.side_of(self.seat))
            own = sum([own - points_in_deal(table, rival) for rival in rivals]) if rivals else own
        return self.sign * own


T = TypeVar("T")
MOST_KEPT = 100_000


class Order(NamedTuple):
    """The cards that are in the hands as a trick starts."""

    cards: tuple[int, ...]
    """The bit of each, by suit and then from weak to strong."""
    shape: int
    """Stands for their suits and kinds, in that order."""
    below: dict[int, int]
    """From a card to the next weaker, if that is of its suit and kind."""


class TrickLens(Lens):
    """Remembers a position only between tricks, since within one it cannot be reached twice.

    Given the kinds of card, it tries one of each run, and knows a position whatever its ranks.
    """

    def __init__(self, root: State, seat: int, *, by_margin: bool) -> None:
        super().__init__(root, seat, by_margin=by_margin)
        rules = root.rules
        assert isinstance(rules, TrickRules)
        self._rules, self._players = rules, rules.players
        self._ranking = rules.ranking_in(root.deal)
        self._trick = rules._setup.zone_map[TRICK]
        self._elsewhere = [place for place in self.keys.places if place >= rules.players]
        self._orders: dict[tuple[int, Suit | None], Order | None] = {}
        self._successes: defaultdict[Hashable, dict[int, int]] = defaultdict(dict)
        self._patterns: dict[Hashable, Hashable] = {}
        self._shapes: dict[Hashable, int] = {}
        self._rankings: dict[Suit | None, list[tuple[str, int, int, Any]]] = {}
        self._clock = 0
        self.kind: Callable[[Card, Suit | None], Hashable] | None = None
        is_settled = root.phase == "play" or type(rules).ranking_in is TrickRules.ranking_in
        if self.keys.tally and has_single_cards(root) and is_settled:
            self.kind = self.keys.tally.kind

    def look_up(self, state: State) -> Entry | None:
        zones = state._zones
        if zones[self._trick]:
            return None
        if self.kind is None or state.phase != "play":
            return super().look_up(state)
        hands = state.deal.trump, *zones[: self._players]
        if (pattern := self._patterns.get(hands)) is None:
            pattern = _kept(self._patterns, hands, self._pattern(state))
        return self.with_hands(state, pattern)

    def with_hands(self, state: State, pattern: Hashable) -> Entry:
        others = [*map(state._zones.__getitem__, self._elsewhere)]
        return self.with_history(state, (pattern, self.keys.moment(state), *others))

    def _pattern(self, state: State) -> Hashable:
        """The hands, with their ranks left out if those can be."""
        hands = state._zones[: self._players]
        order = self._order(state)
        return (order.shape, _holders(order.cards, hands)) if order else (None, *hands)

    def stand_in(self, state: State, action: Action) -> Action:
        if type(action) is not Play or (order := self._order(state)) is None:
            return action
        plays = {a.card._bit: a for a in state.rules.legal_actions(state) if type(a) is Play}
        while (weaker := order.below.get(action.card._bit)) in plays:
            action = plays[weaker]
        return action

    def moves(self, state: State, legal: Sequence[Action]) -> Sequence[Action]:
        plays: dict[int, Action] = {a.card._bit: a for a in legal if type(a) is Play}
        if len(plays) < len(legal):
            return legal
        if order := self._order(state):
            below = order.below
            tried = [card for card in plays if below.get(card) not in plays]
        else:
            tried = [*plays]
        if len(tried) > 1:
            latest = self._successes[self._setting(state)]
            tried.sort(key=lambda card: latest.get(card, 0), reverse=True)
        return [plays[card] for card in tried]

    def note_success(self, state: State, action: Action) -> None:
        if type(action) is Play:
            self._clock += 1
            self._successes[self._setting(state)][action.card._bit] = self._clock

    def _setting(self, state: State) -> Hashable:
        """A card that answered this trick once is likely to do so again."""
        trick = state._zones[self._trick]
        return state.player, sum([card._bit for card in trick]) if trick else -state.turns

    def _order(self, state: State) -> Order | None:
        if self.kind is None or state.phase != "play":
            return None
        zones = state._zones
        live = sum(zones[: self._players])
        for card in zones[self._trick]:
            live |= card._bit
        known = live, state.deal.trump
        try:
            return self._orders[known]
        except KeyError:
            return _kept(self._orders, known, self._ordered(*known))

    def _ordered(self, live: int, trump: Suit | None) -> Order | None:
        assert self.kind is not None
        if trump not in self._rankings:
            order = card_order(self._ranking, trump)
            self._rankings[trump] = sorted(
                (str(order.suit(card)), order.strength(card), card._bit, self.kind(card, trump))
                for card in self._rules.deck
            )
        cards = [card for card in self._rankings[trump] if card[2] & live]
        below = {}
        for weaker, stronger in pairwise(cards):
            if weaker[:2] == stronger[:2]:
                return None  # Of two equal cards the first played wins, so neither is the weaker.
            if weaker[0] == stronger[0] and weaker[3] == stronger[3]:
                below[stronger[2]] = weaker[2]
        shape = tuple([(card[0], card[3]) for card in cards])
        number = self._shapes.setdefault(shape, len(self._shapes))
        return Order(tuple([card[2] for card in cards]), number, below)


def _kept(cache: dict[Any, T], key: Hashable, value: T) -> T:
    if len(cache) >= MOST_KEPT:
        cache.clear()
    cache[key] = value
    return value


def has_single_cards(state: State) -> bool:
    """Whether each card has one bit, and each hand is a plain set of them."""
    setup = state.rules._setup
    return setup.single_cards == setup.pack and not setup.zone_map.ordered[0]


def _holders(cards: tuple[int, ...], hands: list[int]) -> int:
    """Who holds each card in turn, as the digits of one number."""
    number, seats = 0, len(hands)
    for card in cards:
        seat = 0
        while not hands[seat] & card:
            seat += 1
        number = number * seats + seat
    return number


HOOKS_OF_PLAY = (
    "choices",
    "perform",
    "duties",
    "duties_to_lead",
    "duties_if_void",
    "winning_card",
    "take_trick",
    "seats_from",
    "ranking_in",
)


def plays_plain_tricks(state: State) -> bool:
    """Whether nothing is left of the deal but tricks, played by the family's own hooks."""
    game = type(state.rules)
    return (
        state.phase == "play"
        and has_single_cards(state)
        and any(
            issubclass(game, family)
            and all(getattr(game, hook) is getattr(family, hook) for hook in HOOKS_OF_PLAY)
            for family in (TrickRules, AuctionRules, TurnUpRules)
        )
    )


class BlindfoldLens(TrickLens):
    def __init__(self, root: State, seat: int, *, by_margin: bool) -> None:
        super().__init__(root, seat, by_margin=by_margin)
        self.kind = lambda card, trump: None
        self._root, self._before = root, len(root.deal.tricks)
        self._results: dict[Hashable, int] = {}

    def with_hands(self, state: State, pattern: Hashable) -> Entry:
        return (pattern, self._winners(state)), 0, UNKNOWN

    def _winners(self, state: State) -> Hashable:
        return tuple([trick.winner for trick in state.deal.tricks[self._before :]])

    def result(self, table: Table) -> int:
        winners = self._winners(table)
        if winners not in self._results:
            self._cover(table)
            try:
                self._results[winners] = super().result(table)
            except Exception as error:  # If the cover is not to blame, it will come again.
                raise LookedAt from error
        return self._results[winners]

    def _cover(self, table: Table) -> None:
        def covered(cards: Any) -> Any:
            return FaceDown(size_of(cards))

        tricks = table.deal.tricks
        played = (Trick(t.seats, covered(t.cards), t.winner) for t in tricks[self._before :])
        table.note(tricks=(*tricks[: self._before], *played))
        table._past = None
        for place, (now, then) in enumerate(zip(table._zones, self._root._zones, strict=True)):
            if now and now != then:
                table._zones[place] = covered(now)

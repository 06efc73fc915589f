"""Spades."""

from collections.abc import Iterable, Iterator, Mapping
from typing import ClassVar

import attrs

from rummy44 import Action, Card, CardSet, Deck, InvalidOptionError, Message, State, Suit
from rummy44.actions import Bid, Play
from rummy44.engine import (
    HAND,
    STOCK,
    BySeat,
    Dealing,
    MatchEnd,
    NextDeal,
    Points,
    SeatNumber,
    Table,
    overridable,
    require_at_least,
    require_between,
)
from rummy44.families import TRICK, WON, AuctionDeal, AuctionRules
from rummy44.games._shared.reasons import bid_made
from rummy44.games._shared.table_checks import (
    hand_size,
    require_hands,
    require_known,
    require_one_of,
)
from rummy44.packs import Pack, SpecialFace
from rummy44.tricks import Duty, Ranking

PACK = CardSet(Deck.standard())
SPADES = PACK.of_suit(Suit.SPADES)
LITTLE_JOKER, BIG_JOKER = JOKERS = Pack(
    specials=[
        SpecialFace("little joker", "LJ", sign="☆"),
        SpecialFace("big joker", "BJ", sign="★", colour="#c62828"),
    ]
)
TWOS_FOR_JOKERS = Card(2, Suit.CLUBS), Card(2, Suit.DIAMONDS)
UNBROKEN = Duty(
    PACK - SPADES,
    Message("spades.unbroken", "no spade has been played yet, so you must lead another suit"),
)


class JokersHigh(Ranking):
    """The jokers are spades, above the ace."""

    def suit(self, card: Card, trump: Suit | None) -> Suit:
        return Suit.SPADES if card in JOKERS else card.suit

    def strength(self, card: Card, trump: Suit | None) -> int:
        return 15 + JOKERS.index(card) if card in JOKERS else super().strength(card, trump)


@attrs.frozen
class GoBlindNil(Action):
    """``blind``: commit oneself to nil before seeing one's cards."""

    verb: ClassVar[str] = "blind"
    narration: ClassVar[str] = "{who:seat} goes blind nil"


@attrs.frozen
class LookFirst(Action):
    """``look``: see one's cards before bidding, as usual."""

    verb: ClassVar[str] = "look"
    narration: ClassVar[str] = "{who:seat} will look before bidding"


@attrs.frozen(kw_only=True)
class SpadesDeal(AuctionDeal):
    """The facts of a deal of Spades."""

    bags: BySeat[int] = (0, 0)
    """The bags brought from earlier deals by each side, seat 0's first."""
    blind: tuple[SeatNumber, ...] = ()
    """The seats that have gone blind nil."""

    def side_bid(self, seat: int) -> int:
        """What the seat and its partner have bid between them so far."""
        return sum(filter(None, self.bids[seat % len(self.bags) :: len(self.bags)]))


@attrs.frozen(kw_only=True)
class Spades(AuctionRules[SpadesDeal]):
    """Bid your tricks, and make them with your partner, but not too many more. Spades are trump.

    Its phases are ``blind``, which needs ``blind_nil``, ``bid`` and ``play``.
    """

    name: ClassVar[str] = "spades"
    player_counts: ClassVar = (3, 4)
    zones: ClassVar = (TRICK, WON)
    actions: ClassVar = (GoBlindNil, LookFirst, Bid, Play)
    ranking: ClassVar[Ranking] = JokersHigh()

    target: int = 500
    """The score that ends the match."""
    play_off_ties: bool = True
    """Whether sides that are level at the target play another deal, and do not share the win."""
    partners: bool = True
    """Whether those who sit opposite are partners. Three always play each alone."""
    jokers: bool = False
    """Whether the big joker and the little joker are the best trumps."""
    blind_nil: bool = False
    """Whether a player whose side is 100 behind may bid nil unseen, for double."""
    nil_points: int = 100
    """What a nil wins or loses."""
    nil_helps_partner: bool = False
    """Whether the tricks of a failed nil count towards the contract. If not, they are only bags."""
    bag_penalty: int = 100
    """What every tenth bag costs."""
    bags_from_scores: bool = True
    """Whether, in a match that opens with scores, the last digit of each is that side's bags."""
    least_bid: int = 0
    """The least that a side may bid, unless all its players bid nil."""
    losing_score: int | None = None
    """A score below zero, such as -200, that ends the match when a side falls to it."""

    @overridable
    def teams(self) -> int:
        """The number of sides. Partners sit opposite each other."""
        has_pairs = self.partners and self.players > 2 and self.players % 2 == 0
        return self.players // 2 if has_pairs else self.players

    def check_options(self) -> None:
        super().check_options()
        require_known(self, (*Deck.standard(jokers=1), *JOKERS))
        require_one_of(self, SPADES)
        require_hands(self)
        require_at_least("nil_points", self.nil_points, 0)
        require_at_least("bag_penalty", self.bag_penalty, 0)
        require_between("least_bid", self.least_bid, 0, hand_size(self))
        if self.losing_score is not None and self.losing_score >= 0:
            above = Message(
                "spades.losing_score", "the losing score must be below zero, as -200 is"
            )
            raise InvalidOptionError(above)

    def pack(self) -> Iterable[Card]:
        return PACK

    def cards_in_play(self) -> Iterable[Card]:
        """Jokers take the place of two twos, unless the pack then deals out evenly."""
        if not self.jokers:
            return super().cards_in_play()
        cards = CardSet(super().cards_in_play()) + JOKERS
        return cards - TWOS_FOR_JOKERS if len(cards) % self.players else cards

    def dealing(self) -> Dealing:
        return Dealing(len(self.deck) // self.players or None)

    def dealing_for(self, state: State[SpadesDeal]) -> Dealing:
        return Dealing(0) if self._may_go_blind(state) else self.dealing()

    def _may_go_blind(self, state: State[SpadesDeal]) -> list[int]:
        if not self.blind_nil:
            return []
        behind = max(state.scores) - 100
        return [seat for seat in self.seats_from(state.eldest) if state.scores[seat] <= behind]

    def begin(self, table: Table[SpadesDeal]) -> None:
        super().begin(table)
        table.note(trump=Suit.SPADES)
        if len(table.deal.bags) != (sides := self.teams or self.players):
            table.note(bags=(0,) * sides)
        # Where all else is scored in tens, a score's last digit counts the bags, below zero too.
        is_in_tens = self.nil_points % 10 == self.bag_penalty % 10 == 0
        if self.bags_from_scores and is_in_tens and any(table.scores) and not table.results:
            table.note(bags=tuple(score % 10 for score in table.scores[:sides]))
        if seats := self._may_go_blind(table):
            table.phase, table.player = "blind", seats[0]

    def bid_choices(self, state: State[SpadesDeal]) -> Mapping[Action, int]:
        if state.player in state.deal.blind:
            return {Bid(0): 0}
        bids = super().bid_choices(state)
        if self.least_bid and self._has_the_last_word(state):
            so_far = state.deal.side_bid(state.player)
            return {bid: n for bid, n in bids.items() if not 0 < so_far + n < self.least_bid}
        return bids

    def _has_the_last_word(self, state: State[SpadesDeal]) -> bool:
        deal, partners = state.deal, set(self.side_of(state.player)) - {state.player}
        return all(deal.bids[seat] is not None or seat in deal.blind for seat in partners)

    def choices_in_blind(self, state: State[SpadesDeal]) -> Iterable[Action]:
        """To look at one's cards, or to bid nil unseen."""
        return LookFirst(), GoBlindNil()

    def perform_in_blind(self, table: Table[SpadesDeal], action: Action) -> None:
        """The cards are dealt when the last who may go blind has spoken."""
        if isinstance(action, GoBlindNil):
            table.note(blind=(*table.deal.blind, table.player))
        if table.player != (seats := self._may_go_blind(table))[-1]:
            return table.pass_turn(seats[seats.index(table.player) + 1])
        for seat in self.seats_from(table.eldest):
            table.draw(STOCK, HAND[seat], hand_size(self))
        table.phase = "bid"
        return table.pass_turn(table.eldest)

    def duties_to_lead(self, state: State[SpadesDeal]) -> Iterable[Duty]:
        return () if is_broken(state) else (UNBROKEN,)

    def score(self, state: State[SpadesDeal]) -> Iterator[Points]:
        deal = state.deal
        for side in range(len(deal.bags)):
            bid, (is_made, bags) = deal.side_bid(side), self._outcome(deal, side)
            if is_made:
                yield Points(side, 10 * bid, bid_made(bid))
            else:
                failed = Message("points.bid_failed", "falling short of a bid of {bid}", bid=bid)
                yield Points(side, -10 * bid, failed)
            if bags:
                yield Points(side, bags, Message("points.bags", "{count:bag|bags}", count=bags))
            if tens := (deal.bags[side] + bags) // 10:
                reached = Message("points.ten_bags", "reaching ten bags")
                yield Points(side, -self.bag_penalty * tens, reached)
            for seat in self.side_of(side) if 0 in deal.bids else ():
                if deal.bids[seat] == 0:
                    yield self._nil(deal, seat)

    def _nil(self, deal: SpadesDeal, seat: int) -> Points:
        stake = self.nil_points * (2 if seat in deal.blind else 1)
        if deal.tricks_won(seat):
            failed = Message("points.nil_failed", "the nil that {seat:seat} failed", seat=seat)
            return Points(seat, -stake, failed)
        made = Message("points.nil_made", "the nil that {seat:seat} made", seat=seat)
        return Points(seat, stake, made)

    def _outcome(self, deal: SpadesDeal, side: int) -> tuple[bool, int]:
        """Whether the side has made its contract, and its new bags."""
        seats, bid = self.side_of(side), deal.side_bid(side)
        won = counted = deal.tricks_won(*seats)
        if 0 in deal.bids and not self.nil_helps_partner:
            counted = deal.tricks_won(*[seat for seat in seats if deal.bids[seat]])
        return counted >= bid, won - min(counted, bid)

    def match_end(self, state: State[SpadesDeal]) -> MatchEnd | None:
        if self.losing_score is not None and min(state.scores) <= self.losing_score:
            by_side = state.scores[: len(state.deal.bags)]
            if not self.play_off_ties or by_side.count(max(by_side)) == 1:
                return MatchEnd()
        return super().match_end(state)

    def next_deal(self, state: State[SpadesDeal]) -> NextDeal:
        deal = state.deal
        bags = tuple(
            (old + self._outcome(deal, side)[1]) % 10 for side, old in enumerate(deal.bags)
        )
        return NextDeal(facts=type(deal)(bags=bags))

    def refusal(self, state: State[SpadesDeal], action: Action) -> Message | str | None:
        if state.phase == "blind":
            return Message("spades.blind_first", "first say whether you go blind nil, or look")
        if isinstance(action, GoBlindNil | LookFirst):
            return Message("spades.seen", "you have seen your cards already")
        if state.phase == "bid" and isinstance(action, Bid) and state.player in state.deal.blind:
            return Message("spades.went_blind", "you went blind nil, so you must bid 0")
        if state.phase == "bid" and action in super().bid_choices(state):
            least = Message("spades.least_bid", "your side's contract must be at least {least}")
            return least.with_details(least=self.least_bid)
        return super().refusal(state, action)

    @overridable
    def adapter_ranges(self) -> dict[str, range]:
        return {
            "bid.tricks": range(hand_size(self) + 1),
            "deal.bags": range(self.teams or self.players),
        }


def is_broken(state: State[SpadesDeal]) -> bool:
    won = state.cards(WON)
    return bool(won & SPADES) or LITTLE_JOKER in won or BIG_JOKER in won

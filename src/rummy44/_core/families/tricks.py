"""The trick-taking loop: each plays a card, and the winner leads next."""

import os
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar, final

import attrs
from typing_extensions import TypeVar

from rummy44 import Action, Card, InvalidOptionError, Message, Rules, State, Suit, View, register
from rummy44._core.accelerator import accelerated
from rummy44.actions import Play
from rummy44.engine import (
    HAND,
    NO_SECRETS,
    STOCK,
    BySeat,
    Holds,
    Lacks,
    SeatNumber,
    Table,
    Zone,
    overridable,
    require_zone,
)
from rummy44.tricks import Duty, Following, Ranking, card_order, playable_cards

TRICK = Zone("trick", seen_by="all", ordered=True)
"""The unfinished trick, in the order played."""
WON = Zone("winnings", per_seat=True, seen_by="all")
"""The cards of the tricks that each seat has won. Everyone saw them played."""
TURN_UP = Zone("turn-up", seen_by="all")
"""The card that shows trump, in games that have one."""

MYPY = False

if TYPE_CHECKING:

    def _setting(method: Callable[[Any], Following]) -> Following: ...


@final
@attrs.frozen
class Trick:
    """A finished trick."""

    seats: tuple[SeatNumber, ...]
    """Who played, the leader first."""
    cards: tuple[Card, ...]
    """What they played."""
    winner: SeatNumber
    """The seat that won it."""

    def _repr_svg_(self) -> str:
        from rummy44.pictures import svg  # Only a notebook asks.

        return svg(self)


@accelerated
@attrs.frozen(kw_only=True)
class TrickDeal:
    """The facts of a trick-taking deal. A game with more of its own subclasses it."""

    trump: Suit | None = None
    """The trump suit, if there is one yet."""
    tricks: tuple[Trick, ...] = attrs.field(default=(), metadata=NO_SECRETS)
    """The finished tricks, in order."""
    sitting_out: tuple[SeatNumber, ...] = attrs.field(default=(), metadata=NO_SECRETS)
    """Seats that play no cards, such as the partner of someone going alone."""
    led_by: SeatNumber | None = None
    """Whose card leads the trick in hand, once that is known."""
    choosers: BySeat[SeatNumber] = attrs.field(default=(), metadata=NO_SECRETS)
    """By seat, who chooses its cards. It is empty unless there is a dummy."""

    def tricks_won(self, *seats: int) -> int:
        """How many tricks these seats have won between them."""
        return len([trick for trick in self.tricks if trick.winner in seats])


TrickDealT = TypeVar("TrickDealT", bound=TrickDeal, default=TrickDeal)


@accelerated
@attrs.frozen(kw_only=True)
class TrickRules(Rules[TrickDealT]):
    """A trick-taking game. It needs only ``dealing`` and ``score`` to be complete.

    For bidding or passing, set another ``phase`` in ``begin``, and write its hooks, such as
    ``choices_in_pass`` and ``perform_in_pass``.
    """

    zones: ClassVar[Sequence[Zone]] = (TURN_UP, TRICK, WON)
    actions: ClassVar[Sequence[type[Action]]] = (Play,)

    # As with `lowest_wins`, a subclass may make it a constant, an option or a property.
    if TYPE_CHECKING and os.name == "mypy":

        @_setting
        def following(self) -> Following:
            return Following.FOLLOW

    elif not MYPY:
        following = Following.FOLLOW
        """What a player owes to the card led."""
    ranking: ClassVar[Ranking] = Ranking()
    """Each card's suit and strength."""
    turn_up: ClassVar[bool] = False
    """Whether the card after the deal is turned up to show trump."""

    # Each set of rules has its own, which every card reads quicker than it could a class's.
    _following: ClassVar[Following]
    _ranking: ClassVar[Ranking | None]  # None if it depends on the deal.
    _seats_after: ClassVar[list[tuple[int, ...]]]
    _only_follows: ClassVar[bool]  # Nothing is owed on lead, or when void.

    players: int = 4

    @overridable
    def adapter_ranges(self) -> dict[str, range]:
        """Bounds that the adapters need. Those of a subclass are added to them."""
        return {"deal.tricks": range(self.dealing().each or len(self.deck) // self.players)}

    def _check_family(self) -> None:
        super()._check_family()
        require_zone(self, TRICK)
        playable_cards((), (), following=self.following, ranking=self.ranking)  # It checks both.
        is_fixed = type(self).ranking_in is TrickRules.ranking_in
        keep = partial(object.__setattr__, self)
        keep("_following", self.following)
        keep("_ranking", self.ranking if is_fixed else None)
        keep("_seats_after", [self.seats_from(seat + 1) for seat in range(self.players)])
        hooks = type(self).duties_to_lead, type(self).duties_if_void
        keep("_only_follows", hooks == (TrickRules.duties_to_lead, TrickRules.duties_if_void))
        if self.turn_up:
            self._require_a_turn_up()

    def _require_a_turn_up(self) -> None:
        dealing = self.dealing()
        dealt = len(self.deck) - dealing.spare
        if dealing.rounds:
            dealt = sum(n * self.players if isinstance(n, int) else sum(n) for n in dealing.rounds)
        elif dealing.each is not None:
            dealt = dealing.each * self.players
        if dealt == len(self.deck):
            raise InvalidOptionError(
                Message(
                    "trick.no_turn_up",
                    "a deal to {players} players leaves no card to turn up",
                    players=self.players,
                )
            )

    def begin(self, table: Table[TrickDealT]) -> None:
        if self.turn_up:
            (card,) = table.draw(STOCK, TURN_UP)
            self.make_trump(table, card.suit)

    def make_trump(self, table: Table[TrickDealT], suit: Suit) -> None:
        """Set the trump suit, and announce it."""
        table.note(trump=suit)
        table.announce("trick.trump_is", "trump is {suit:suit}", suit=suit)

    def make_dummy(self, table: Table[TrickDealT], seat: int, *, played_by: int) -> None:
        """Turn a hand face up, and have another seat choose its cards for the rest of the deal."""
        holder, choosers = self.whose_hand(table), list(table.deal.choosers or range(self.players))
        choosers[seat] = played_by
        table.turn_over(HAND[seat])
        table.note(choosers=tuple(choosers))
        self._hand_to_chooser(table, holder)

    def _hand_to_chooser(self, table: Table[TrickDealT], holder: int) -> None:
        if not table.size(TRICK):
            table.note(led_by=holder)
        table.player = table.deal.choosers[holder]

    def whose_hand(self, state: State[TrickDealT] | View[TrickDealT]) -> int:
        deal = state.deal
        if not deal.choosers or deal.led_by is None:
            return state.player
        playing = [seat for seat in self.seats_from(deal.led_by) if seat not in deal.sitting_out]
        holder = playing[state.size(TRICK) % len(playing)]
        return holder if deal.choosers[holder] == state.player else state.player

    def ranking_in(self, deal: TrickDealT) -> Ranking:
        """Hook: the order of the cards in this deal, as after a null bid. Usually ``ranking``."""
        return self.ranking

    def duties(self, state: State[TrickDealT]) -> Iterable[Duty]:
        """Hook: what the seat to play owes, most pressing first.

        By default, those to lead, or else those of ``following`` and then those if void.
        Everyone learns from how a duty is met, so duties must not depend on hidden cards.
        """
        ranking = self._ranking or self.ranking_in(state.deal)
        follow = state.duties_to(TRICK, self._following, ranking, state.deal.trump)
        if self._only_follows:
            return follow
        return (*follow, *self.duties_if_void(state)) if follow else self.duties_to_lead(state)

    def duties_to_lead(self, state: State[TrickDealT]) -> Iterable[Duty]:
        """Hook: what the leader to a trick owes. By default, any card may be led."""
        return ()

    def duties_if_void(self, state: State[TrickDealT]) -> Iterable[Duty]:
        """Hook: what a player owes who can meet no duty of following. By default, nothing."""
        return ()

    def choices(self, state: State[TrickDealT]) -> Iterable[Action]:
        if not state.deal.choosers:
            return state.for_each_card(Play, self.duties(state))
        hand = state.hands[self.whose_hand(state)]
        duty = next((duty for duty in self.duties(state) if hand & duty.cards), None)
        return Play.each(hand & (duty.cards | duty.also) if duty else hand)

    def perform(self, table: Table[TrickDealT], action: Action) -> None:
        if type(action) is not Play:
            raise NotImplementedError(f"{type(self).__name__}.perform must handle '{action}'")
        deal = table.deal
        if deal.choosers:
            table.player = self.whose_hand(table)
        laid = table.lay(action.card, TRICK)
        if laid == 1 and deal.led_by != table.player:
            table.note(led_by=table.player)
        if laid < self.players and not deal.sitting_out:
            table.player = (table.player + 1) % self.players
            table.turns += 1  # `pass_turn`, without the call: nothing else runs so often.
        else:
            self._go_on(table)
        if deal.choosers:
            self._hand_to_chooser(table, table.player)

    def _go_on(self, table: Table[TrickDealT]) -> None:
        """Pass over the seats that sit out, or settle a trick that is full."""
        cards, deal = table.pile(TRICK), table.deal
        seats = self._seats_after[table.player]
        if deal.sitting_out:
            seats = tuple([seat for seat in seats if seat not in deal.sitting_out])
            if len(cards) < len(seats):
                return table.pass_turn(seats[0])
        winner = seats[self.winning_card(table, cards)]
        trick = Trick(seats, cards, winner)
        table.note(tricks=deal.tricks + (trick,), led_by=winner)  # noqa: RUF005
        table.announce("trick.won", "{seat:seat} wins the trick", seat=winner)
        table.player, table.turns = winner, table.turns + 1
        return self.take_trick(table, trick)

    def winning_card(self, state: State[TrickDealT], cards: Sequence[Card]) -> int:
        """Hook: the index of the card that wins a full trick. By default, the ranking decides."""
        ranking = self._ranking or self.ranking_in(state.deal)
        return card_order(ranking, state.deal.trump).winner(cards)

    def take_trick(self, table: Table[TrickDealT], trick: Trick) -> None:
        """Hook: clear a finished trick away to its winner, and end the deal if a hand is empty."""
        table.draw(TRICK, WON[trick.winner], len(trick.cards))
        held = table.seats_with_cards()
        if len(held) < self.players and not set(held).issuperset(trick.seats):
            table.end_deal()

    def refusal(self, state: State[TrickDealT], action: Action) -> Message | str | None:
        if isinstance(action, Play):
            for duty in self.duties(state):
                if held := state.hands[self.whose_hand(state)].distinct() & duty.cards:
                    if action.card in duty.cards | duty.also:
                        break
                    reason = duty.reason
                    if isinstance(reason, str):
                        reason = Message("text", "{text}", text=reason)
                    return reason.with_details(held=held)
        return None

    def clues(self, state: State[TrickDealT], action: Action) -> Iterable[Lacks | Holds]:
        if isinstance(action, Play):
            for duty in self.duties(state):
                if action.card in duty.cards or action.card in duty.also:
                    break
                yield Lacks(self.whose_hand(state), duty.cards)


register(
    TrickRules,
    layout="rummy44._core.families.layout:trick_layout",
    narration="rummy44._core.families.layout:trick_narration",
)

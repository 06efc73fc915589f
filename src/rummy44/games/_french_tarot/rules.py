"""French Tarot."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import ClassVar, Literal

import attrs

from rummy44 import Action, Card, CardSet, InvalidOptionError, Message, State
from rummy44.actions import Pass, Play
from rummy44.engine import HAND, STOCK, Dealing, Holds, Lacks, Points, Table, Zone
from rummy44.families import TRICK, WON, AuctionRules, Trick
from rummy44.games._french_tarot import poignee, scoring
from rummy44.games._french_tarot.facts import (
    BIDS,
    CHIEN,
    ECART,
    ECART_TRUMPS,
    EXCUSE,
    GARDE,
    KINGS,
    OUDLERS,
    PETIT,
    PETITE,
    PLAIN,
    SEATINGS,
    TRUMPS,
    AnnounceChelem,
    BidContract,
    Bury,
    CallCard,
    FrenchTarotDeal,
    ShowTrump,
)
from rummy44.games._shared.table_checks import (
    hand_size,
    require_hands,
    require_known,
    require_players,
)
from rummy44.games._shared.trumping import trumping_duties
from rummy44.packs import TAROT
from rummy44.tricks import Duty

THE_EXCUSE = CardSet([EXCUSE])
FREE_TO_DISCARD = PLAIN - KINGS
COURTS = [PLAIN.of_rank(rank) for rank in (14, 13, 12, 11)]
ALSO_WRITTEN = {
    r"\bgarde[\s_-]+(sans|contre)([\s_-]+le[\s_-]+chien)?": r"garde-\1",
    r"\bprise\b": "petite",
    r"^discard\b": "bury",
}


@attrs.frozen(kw_only=True)
class FrenchTarot(AuctionRules[FrenchTarotDeal]):
    """Bid to play against the rest, for a number of card points that the oudlers set.

    Its phases are ``bid``, ``call`` with five players, ``ecart``, ``chelem`` and ``play``.
    """

    name: ClassVar[str] = "french_tarot"
    player_counts: ClassVar[Sequence[int]] = (3, 4, 5)
    zones: ClassVar[Sequence[Zone]] = (CHIEN, ECART, ECART_TRUMPS, TRICK, WON)
    actions: ClassVar[Sequence[type[Action]]] = (
        Pass,
        BidContract,
        Bury,
        AnnounceChelem,
        ShowTrump,
        Play,
    )
    rising_bids: ClassVar[bool] = True

    deals: int | Literal["one_each"] = "one_each"
    """The number of deals in a match. Those that are thrown in do not count."""

    def optional_actions(self) -> Iterable[type[Action]]:
        return (
            [CallCard] if self.players in SEATINGS and SEATINGS[self.players].calls_a_king else []
        )

    def check_options(self) -> None:
        super().check_options()
        require_players(self, SEATINGS)
        require_known(self, TAROT, copies=False)
        if len(self.deck) < len(TAROT):
            whole = Message(
                "tarot.whole_pack", "the points that the taker needs are out of 78 cards"
            )
            raise InvalidOptionError(whole)
        require_hands(self, at_least=8)  # Room for all the cards that may not be discarded.
        if hand_size(self) * self.players == len(self.deck):
            raise InvalidOptionError(
                Message("tarot.no_chien", "the deal leaves no cards for the chien")
            )

    def pack(self) -> Iterable[Card]:
        return TAROT

    def dealing(self) -> Dealing:
        return SEATINGS[self.players].dealing

    def begin(self, table: Table[FrenchTarotDeal]) -> None:
        super().begin(table)
        table.note(trump=PETIT.suit, shown=(CardSet(),) * self.players)
        table.move_all(STOCK, CHIEN)
        for seat, hand in enumerate(table.hands):
            if hand - PLAIN == CardSet([PETIT]):
                table.show(HAND[seat])
                table.announce("tarot.petit_sec", "{seat:seat} has the petit sec", seat=seat)
                table.redeal()

    def parse_action(self, text: str) -> Action:
        for spelling, word in ALSO_WRITTEN.items() if isinstance(text, str) else ():
            text = re.sub(spelling, word, text, flags=re.IGNORECASE)
        return super().parse_action(text)

    def bid_choices(self, state: State[FrenchTarotDeal]) -> Mapping[Action, int]:
        return dict(BIDS.items())

    def close_bidding(self, table: Table[FrenchTarotDeal]) -> None:
        table.pass_turn(table.deal.taker)
        if CallCard in self.actions:
            table.phase = "call"
        else:
            self._take_the_chien(table)

    def _take_the_chien(self, table: Table[FrenchTarotDeal]) -> None:
        taker, called = table.player, table.deal.called
        table.phase = "ecart" if table.deal.highest_bid in (PETITE, GARDE) else "chelem"
        if table.phase == "ecart":
            table.note(chien=table.cards(CHIEN))
            table.move_all(CHIEN, HAND[taker], shown=True)
        table.form_sides([taker] if called is None else [taker, called], rest_together=True)

    def choices_in_call(self, state: State[FrenchTarotDeal]) -> Iterable[Action]:
        """The taker calls a king, or the highest rank that the hand lacks."""
        return CallCard.each(may_call(state.hand))

    def choices_in_ecart(self, state: State[FrenchTarotDeal]) -> Iterable[Action]:
        """No king or oudler may go, and a trump only if nothing else can."""
        return Bury.each(state.hand & may_bury(state.deal) or (state.hand & TRUMPS) - OUDLERS)

    def choices_in_chelem(self, state: State[FrenchTarotDeal]) -> Iterable[Action]:
        """The taker may promise every trick."""
        return Pass(), AnnounceChelem()

    def choices_in_play(self, state: State[FrenchTarotDeal]) -> Iterable[Action]:
        """A card or, before one's first, a trump of a poignée."""
        if state.deal.tricks:
            return super().choices(state)
        shows = ShowTrump.each(poignee.may_show(state))
        return shows if poignee.is_unfinished(state) else (*super().choices(state), *shows)

    def perform(self, table: Table[FrenchTarotDeal], action: Action) -> None:
        seat = table.player
        if type(action) is Play:
            super().perform(table, action)
        elif isinstance(action, CallCard):
            table.note(called=action.card)
            self._take_the_chien(table)
        elif isinstance(action, Bury):
            table.lay(action.card, ECART_TRUMPS if action.card in TRUMPS else ECART[seat])
            if table.size(ECART[seat]) + table.size(ECART_TRUMPS) == len(table.deal.chien):
                table.phase = "chelem"
        elif table.phase == "chelem":
            table.note(chelem=isinstance(action, AnnounceChelem))
            table.phase = "play"
            table.pass_turn(seat if table.deal.chelem else table.eldest)
        elif isinstance(action, ShowTrump):
            table.show(HAND[seat], action.card)
            shown = list(table.deal.shown)
            shown[seat] = poignee.shown_so_far(table) | [action.card]
            table.note(shown=tuple(shown))
        else:
            super().perform(table, action)

    def duties(self, state: State[FrenchTarotDeal]) -> Iterable[Duty]:
        cards = [card for card in state.pile(TRICK) if card != EXCUSE]
        if not cards:
            return () if state.size(TRICK) else self.duties_to_lead(state)
        best = cards[super().winning_card(state, cards)]
        # Only a trump has to be beaten, so any plain card stands for them all.
        best = best if best in TRUMPS else KINGS[0]
        follow = trumping_duties(self, cards[0].suit, best, PETIT.suit, also=THE_EXCUSE)
        return (*follow, *self.duties_if_void(state))

    def duties_to_lead(self, state: State[FrenchTarotDeal]) -> Iterable[Duty]:
        called = state.deal.called
        return () if state.deal.tricks or called is None else (first_lead(called),)

    def winning_card(self, state: State[FrenchTarotDeal], cards: Sequence[Card]) -> int:
        if cards[0] != EXCUSE:
            return super().winning_card(state, cards)
        tricks, leader = state.deal.tricks, self.seats_from(state.player)[1]
        if not state.hand and state.deal.tricks_won(*state.side_of(leader)) == len(tricks):
            return 0  # It completes a chelem.
        return 1 + super().winning_card(state, cards[1:])

    def take_trick(self, table: Table[FrenchTarotDeal], trick: Trick) -> None:
        super().take_trick(table, trick)
        # Paying for the Excuse would show who are partners, so five settle it in the count.
        are_sides_open = table.deal.called is None
        if EXCUSE in trick.cards and table.ending is None:
            owner = trick.seats[trick.cards.index(EXCUSE)]
            if not (are_sides_open and owner in table.side_of(trick.winner)):
                table.move(EXCUSE, WON[trick.winner], WON[owner])
                table.note(owed_to=trick.winner)
        if table.deal.owed_to is not None and are_sides_open:
            self._pay_for_excuse(table, table.deal.owed_to)
        if table.ending is not None:
            for zone in filter(table.size, (CHIEN.name, *(ECART[seat] for seat in trick.seats))):
                table.turn_over(zone)  # So that everyone can check the count.

    def _pay_for_excuse(self, table: Table[FrenchTarotDeal], creditor: int) -> None:
        for seat in range(self.players):
            for card in () if seat in table.side_of(creditor) else table.pile(WON[seat]):
                if scoring.halves(card) == 1:
                    table.move(card, WON[seat], WON[creditor])
                    table.note(owed_to=None)
                    return

    def score(self, state: State[FrenchTarotDeal]) -> Iterable[Points]:
        return () if state.deal.taker is None else scoring.sheet(state, state.deal.taker)

    def clues(self, state: State[FrenchTarotDeal], action: Action) -> Iterator[Lacks | Holds]:
        seat = state.player
        yield from super().clues(state, action)
        if isinstance(action, CallCard):
            yield from (
                Holds(seat, [c]) for rank in COURTS for c in rank if c.rank > action.card.rank
            )
        if state.phase in ("ecart", "chelem"):
            yield Lacks(seat, CardSet(TAROT) - may_bury(state.deal), zone=ECART)
        if state.phase == "chelem":
            for card in state.deal.chien - may_bury(state.deal) - state.cards(ECART_TRUMPS):
                yield Holds(seat, [card])
        if isinstance(action, Bury) and action.card in TRUMPS:
            yield Lacks(seat, may_bury(state.deal))
        if action == ShowTrump(EXCUSE):
            yield Lacks(seat, TRUMPS - state.deal.shown[seat])

    def refusal(self, state: State[FrenchTarotDeal], action: Action) -> Message | str | None:
        match state.phase, action:
            case "call", _:
                must = Message("tarot.call_first", "first call one of {cards:or}")
                return must.with_details(cards=may_call(state.hand))
            case _, CallCard():
                return Message("tarot.no_call", "the taker calls a king just after the bidding")
            case "ecart", Bury(card) if card in KINGS | OUDLERS:
                return Message("tarot.keep", "no king or oudler may go into the écart")
            case "ecart", Bury(card) if card == state.deal.called:
                return Message(
                    "tarot.keep_called", "the card that you called may not go into the écart"
                )
            case "ecart", Bury():
                return Message(
                    "tarot.keep_trumps", "a trump goes into the écart only if nothing else can"
                )
            case "ecart", _:
                left = (
                    len(state.deal.chien)
                    - state.size(ECART[state.player])
                    - state.size(ECART_TRUMPS)
                )
                first = Message("tarot.ecart_first", "first discard {left:more card|more cards}")
                return first.with_details(left=left)
            case "chelem", _:
                return Message("tarot.chelem_first", "first announce a chelem, or pass")
            case _, Bury():
                return Message("tarot.no_ecart", "only a taker who has just had the chien discards")
            case _, AnnounceChelem():
                return Message("tarot.no_chelem", "the taker announces a chelem just before play")
            case _, ShowTrump(card) if state.phase == "play":
                return poignee.why_not_show(state, card)
            case "play", Play() if poignee.is_unfinished(state):
                finish = Message("tarot.show_more", "finish showing your poignée of {size} trumps")
                return finish.with_details(size=poignee.next_size(state))
        return super().refusal(state, action)


def may_call(hand: CardSet) -> CardSet:
    """The kings and, if the hand has them all, the queens, and so on down."""
    cards = CardSet()
    for rank in COURTS:
        cards |= rank
        if not rank <= hand:
            break
    return cards


def may_bury(deal: FrenchTarotDeal) -> CardSet:
    return FREE_TO_DISCARD if deal.called is None else FREE_TO_DISCARD - [deal.called]


def first_lead(called: Card) -> Duty:
    rule = Message(
        "tarot.first_lead", "the first lead is not in the called suit, unless it is {card}"
    )
    return Duty(
        CardSet(TAROT) - (PLAIN.of_suit(called.suit) - [called]), rule.with_details(card=called)
    )

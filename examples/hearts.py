"""Hearts for four: pass three cards, then avoid the hearts and the queen of spades."""

from collections.abc import Iterable, Iterator
from typing import ClassVar

import attrs

from rummy44 import Action, Card, CardSet, Deck, Message, State, Suit
from rummy44.actions import CardAction, Play
from rummy44.engine import HAND, Points, Table, Zone
from rummy44.families import WON, TrickDeal, TrickRules
from rummy44.tricks import Duty

PACK = CardSet(Deck.standard())
TWO_OF_CLUBS, QUEEN = Card(2, Suit.CLUBS), Card(12, Suit.SPADES)
HEARTS = PACK.of_suit(Suit.HEARTS)
PENALTIES = HEARTS | [QUEEN]
PASSED = Zone("passed cards", per_seat=True, seen_by="owner")
PASS_TO = (1, 3, 2, 0)  # Left, right, across, then a deal without passing.
OPEN = Duty(CardSet([TWO_OF_CLUBS]), "the two of clubs leads the first trick")
SPARE = Duty(PACK - PENALTIES, "no penalty card goes on the first trick while you hold another")
UNBROKEN = Duty(PACK - HEARTS, "hearts may not be led until a penalty card has been played")


@attrs.frozen
class PassCard(CardAction):
    verb: ClassVar = "pass"
    from_hand: ClassVar = True
    card: Card


@attrs.frozen(kw_only=True)
class Hearts(TrickRules):
    name: ClassVar = "hearts"
    player_counts: ClassVar = (4,)
    lowest_wins: ClassVar = True
    zones: ClassVar = (*TrickRules.zones, PASSED)
    actions: ClassVar = (PassCard, Play)
    deals: int = 1

    def pack(self) -> Iterable[Card]:
        return PACK

    def begin(self, table: Table[TrickDeal]) -> None:
        table.phase = "pass"
        if not PASS_TO[table.deal_number % 4]:
            self.finish_passing(table)

    def choices(self, state: State[TrickDeal]) -> Iterable[Action]:
        return PassCard.each(state.hand) if state.phase == "pass" else super().choices(state)

    def perform(self, table: Table[TrickDeal], action: Action) -> None:
        if type(action) is PassCard:
            table.lay(action.card, PASSED[table.player])
            if table.size(PASSED[table.player]) == 3:
                table.pass_turn()
            if table.turns == 4:
                self.finish_passing(table)
        else:
            super().perform(table, action)

    def finish_passing(self, table: Table[TrickDeal]) -> None:
        for seat in range(4):
            table.move_all(PASSED[seat], HAND[(seat + PASS_TO[table.deal_number % 4]) % 4])
        table.phase = "play"
        table.player = next(seat for seat, hand in enumerate(table.hands) if TWO_OF_CLUBS in hand)
        table.show(HAND[table.player], TWO_OF_CLUBS)  # Having the lead gives it away.

    def duties_to_lead(self, state: State[TrickDeal]) -> Iterable[Duty]:
        if not state.deal.tricks:
            return (OPEN,)
        return () if state.cards(WON) & PENALTIES else (UNBROKEN,)

    def duties_if_void(self, state: State[TrickDeal]) -> Iterable[Duty]:
        return () if state.deal.tricks else (SPARE,)

    def score(self, state: State[TrickDeal]) -> Iterator[Points]:
        for seat in range(4):
            if (won := state.cards(WON[seat])) >= PENALTIES:
                yield from (Points(other, 26, "the moon") for other in self.seats_from(seat)[1:])
            else:
                yield Points(seat, len(won & HEARTS) + 13 * (QUEEN in won), "penalty cards")

    def refusal(self, state: State[TrickDeal], action: Action) -> Message | str | None:
        if state.phase == "pass":
            return "no card is played until everyone has passed three"
        return super().refusal(state, action) or "no card is passed once play has begun"

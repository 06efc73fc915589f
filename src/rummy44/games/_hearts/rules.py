"""Hearts."""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import ClassVar, Literal

import attrs

from rummy44 import Action, Card, CardSet, Deck, InvalidOptionError, Message, State, Suit
from rummy44.actions import CardAction, Play
from rummy44.engine import HAND, Points, Table, Zone
from rummy44.families import TRICK, WON, Trick, TrickDeal, TrickRules
from rummy44.games._shared.table_checks import (
    require_all_dealt,
    require_hands,
    require_known,
    require_one_of,
)
from rummy44.tricks import Duty

PACK = CardSet(Deck.standard())
ANY_CARD = CardSet(Deck.standard(jokers=1))  # A variant may add jokers.
JACK, QUEEN = Card(11, Suit.DIAMONDS), Card(12, Suit.SPADES)
QUEEN_COSTS = 13
HEARTS = PACK.of_suit(Suit.HEARTS)
PENALTIES = HEARTS | [QUEEN]
CLUBS = [Card(rank, Suit.CLUBS) for rank in (*range(2, 14), 1)]
LEFT_OUT_FIRST = Deck.standard().parse_cards(
    "2D 2C 2S 3C 3D 3S 4C 4D 4S 5C 5D 5S 6C 6D 6S 7C 7D 7S"
)
PASSED = Zone("passed cards", per_seat=True, seen_by="owner")

OPEN = tuple(
    Duty([club], Message("hearts.open", "the lowest club, {held:and}, leads the first trick"))
    for club in CLUBS
)
SPARED = Message("hearts.spare", "no penalty card goes on the first trick while you hold another")
SPARE, SPARE_HEARTS = Duty(ANY_CARD - PENALTIES, SPARED), Duty(ANY_CARD - HEARTS, SPARED)
UNBROKEN = Duty(
    ANY_CARD - HEARTS,
    Message("hearts.unbroken", "hearts are not broken yet, so you must lead another suit"),
)

BROKEN = Message("hearts.broken", "hearts are broken")
FOR_HEARTS = Message("points.hearts", "hearts taken")
FOR_THE_QUEEN = Message("points.queen_of_spades", "the queen of spades")
FOR_THE_JACK = Message("points.jack_of_diamonds", "the jack of diamonds")


@attrs.frozen
class PassCard(CardAction):
    """``pass 3C``: put aside one of the three cards that go to another player."""

    verb: ClassVar[str] = "pass"
    narration: ClassVar[str] = "{who:seat} passes {card}"
    from_hand: ClassVar[bool] = True

    card: Card
    """The card to give."""


@attrs.frozen(kw_only=True)
class HeartsDeal(TrickDeal):
    """The facts of a deal of Hearts."""

    passing_to: int = 0
    """How many seats to the left the passed cards go. It is 0 in a deal without passing."""
    broken: bool = False
    """Whether a finished trick has freed the lead of a heart."""


@attrs.frozen(kw_only=True)
class Hearts(TrickRules[HeartsDeal], lowest_wins=True):
    """Pass three cards, then avoid the hearts and the queen of spades, or take them all.

    Its phases are ``pass`` and ``play``.
    """

    name: ClassVar[str] = "hearts"
    player_counts: ClassVar = range(3, 7)
    zones: ClassVar = (TRICK, WON, PASSED)
    actions: ClassVar = (PassCard, Play)

    target: int = 100
    """The score that ends the match."""
    passing: bool = True
    """Whether cards are passed before play."""
    pass_to: Literal["each_in_turn", "left", "right", "left_and_right", "across"] = "each_in_turn"
    """Who gets them. After each of the others in turn comes a deal without passing."""
    penalties_on_first_trick: bool = False
    """Whether a player who cannot follow to the first trick may throw a penalty card."""
    queen_of_spades: bool = True
    """Whether she costs 13. If not, only hearts count, and the moon is worth 13."""
    jack_of_diamonds: bool = False
    """Whether that card takes 10 off the score of whoever wins it."""
    queen_breaks_hearts: bool = True
    """Whether the queen of spades frees the lead of a heart, as a heart does."""
    moon_takes_off: bool = False
    """Whether the moon takes 26 off one's own score, and adds nothing to the others'."""

    def check_options(self) -> None:
        super().check_options()
        require_known(self, ANY_CARD)
        require_one_of(self, PACK.of_suit(Suit.CLUBS))
        require_one_of(self, HEARTS)
        require_hands(self, at_least=3 if self.passing else 1)
        require_all_dealt(self)
        if self.pass_to == "across" and self.players % 2:
            odd = Message("hearts.nobody_across", "with {players} players, nobody sits across")
            raise InvalidOptionError(odd.with_details(players=self.players))

    def pack(self) -> Iterable[Card]:
        return PACK

    def cards_in_play(self) -> Iterable[Card]:
        """Low cards are left out, so that the hands are equal."""
        pack = CardSet(super().cards_in_play())
        return pack - [card for card in LEFT_OUT_FIRST if card in pack][: len(pack) % self.players]

    def begin(self, table: Table[HeartsDeal]) -> None:
        ways = ways_to_pass(self.pass_to, self.players)
        if self.passing and (way := ways[table.deal_number % len(ways)]):
            table.note(passing_to=way)
            table.phase = "pass"
            table.ask(self.seats_from(table.eldest), cards=3)
        else:
            self._start_play(table)

    def choices_in_pass(self, state: State[HeartsDeal]) -> Iterable[Action]:
        """Any card may be passed."""
        return state.for_each_card(PassCard)

    def perform_in_pass(self, table: Table[HeartsDeal], action: PassCard) -> None:
        """It waits aside until everyone has chosen."""
        table.lay(action.card, PASSED[table.player])

    def resolve(self, table: Table[HeartsDeal], chosen: Mapping[int, Action]) -> None:
        for seat in range(self.players):
            table.move_all(PASSED[seat], HAND[(seat + table.deal.passing_to) % self.players])
        self._start_play(table)

    def _start_play(self, table: Table[HeartsDeal]) -> None:
        table.phase = "play"
        for club in CLUBS:
            for seat, hand in enumerate(table.hands):
                if club in hand:
                    table.player = seat
                    return table.show(HAND[seat], club)  # Having the lead gives it away.
        return None

    def duties_to_lead(self, state: State[HeartsDeal]) -> Iterable[Duty]:
        if not state.deal.tricks:
            return OPEN
        return () if state.deal.broken else (UNBROKEN,)

    def duties_if_void(self, state: State[HeartsDeal]) -> Iterable[Duty]:
        if state.deal.tricks or self.penalties_on_first_trick:
            return ()
        return (SPARE if self.queen_of_spades else SPARE_HEARTS,)

    def take_trick(self, table: Table[HeartsDeal], trick: Trick) -> None:
        if not table.deal.broken:
            breakers = PENALTIES if self.queen_of_spades and self.queen_breaks_hearts else HEARTS
            if breakers & trick.cards:
                table.note(broken=True)
                table.announce(BROKEN)
        super().take_trick(table, trick)

    def score(self, state: State[HeartsDeal]) -> Iterator[Points]:
        penalties = penalty_cards(self)
        hearts = penalties.of_suit(Suit.HEARTS)
        for seat in range(self.players):
            won = state.cards(WON[seat])
            if won >= penalties:
                yield from self._moon(seat, cost(penalties))
            else:
                if taken := won & hearts:
                    yield Points(seat, len(taken), FOR_HEARTS, cards=taken)
                if self.queen_of_spades and QUEEN in won:
                    queens = len(won & penalties) - len(taken)
                    yield Points(seat, QUEEN_COSTS * queens, FOR_THE_QUEEN)
            if self.jack_of_diamonds and JACK in won:
                yield Points(seat, -10 * won.count(JACK), FOR_THE_JACK)

    def _moon(self, seat: int, worth: int) -> list[Points]:
        moon = Message("points.moon", "the moon that {seat:seat} shot", seat=seat)
        if self.moon_takes_off:
            return [Points(seat, -worth, moon)]
        return [Points(other, worth, moon) for other in range(self.players) if other != seat]

    def refusal(self, state: State[HeartsDeal], action: Action) -> Message | str | None:
        if state.phase == "pass":
            return Message("hearts.pass_first", "no card is played until everyone has passed three")
        if isinstance(action, PassCard) and state.deal.passing_to:
            return Message("hearts.passing_over", "no card is passed once play has begun")
        if isinstance(action, PassCard):
            return Message("hearts.no_passing", "no card is passed in this deal")
        return super().refusal(state, action)


@lru_cache(maxsize=32)
def ways_to_pass(pass_to: str, players: int) -> tuple[int, ...]:
    """For each deal of the cycle, how many seats to the left the cards go."""
    outwards = (way % players for step in range(1, players) for way in (step, -step))
    return {
        "each_in_turn": (*dict.fromkeys(outwards), 0),
        "left": (1,),
        "right": (players - 1,),
        "left_and_right": (1, players - 1),
        "across": (players // 2,),
    }[pass_to]


@lru_cache(maxsize=32)
def penalty_cards(rules: Hearts) -> CardSet:
    counted = PENALTIES if rules.queen_of_spades else HEARTS
    return CardSet(card for card in rules.deck if card in counted)


def cost(penalties: CardSet) -> int:
    hearts = len(penalties.of_suit(Suit.HEARTS))
    return hearts + QUEEN_COSTS * (len(penalties) - hearts)

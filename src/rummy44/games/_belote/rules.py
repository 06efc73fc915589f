"""Belote."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import ClassVar

import attrs

from rummy44 import Action, Card, CardSet, InvalidOptionError, Message, State, Suit
from rummy44.actions import Play
from rummy44.engine import (
    HAND,
    STOCK,
    Dealing,
    Ending,
    Holds,
    Lacks,
    MatchEnd,
    NextDeal,
    Points,
    SeatNumber,
    Table,
    overridable,
)
from rummy44.families import TRICK, TURN_UP, AuctionDeal, Trick, TurnUpRules
from rummy44.games._belote import announcements
from rummy44.games._belote.announcements import (
    ACE,
    JACK,
    KING,
    NAMES,
    QUEEN,
    Announce,
    Announcement,
)
from rummy44.games._shared.table_checks import require_all_dealt, require_hands, require_known
from rummy44.games._shared.trumping import trumping_duties
from rummy44.packs import PIQUET
from rummy44.tricks import Duty, Ranking

# What each rank is worth, from the weakest to the strongest.
PLAIN = {7: 0, 8: 0, 9: 0, JACK: 2, QUEEN: 3, KING: 4, 10: 10, ACE: 11}
TRUMPS = {7: 0, 8: 0, QUEEN: 3, KING: 4, 10: 10, ACE: 11, 9: 14, JACK: 20}
LAST_TRICK, CAPOT, BELOTE = 10, 100, 20


class BeloteRanking(Ranking):
    def strength(self, card: Card, trump: Suit | None) -> int:
        return list(TRUMPS if card.suit == trump else PLAIN).index(card.rank)


@attrs.frozen(kw_only=True)
class BeloteDeal(AuctionDeal):
    """The facts of a deal of Belote."""

    turn_up: Card | None = None
    """The card that was turned up."""
    belote: SeatNumber | None = None
    """The seat that has announced the king and queen of trumps."""
    held_over: int = 0
    """Points from a litige, which go to the winners of this deal."""
    announced: tuple[Announcement, ...] = ()
    """The sequences and fours named so far and, after the first trick, those that count."""


@attrs.frozen(kw_only=True)
class Belote(TurnUpRules[BeloteDeal]):
    """Name trump, and then win more card points with your partner than the other side does.

    Its phases are ``bid`` and ``play``.
    """

    name: ClassVar[str] = "belote"
    player_counts: ClassVar[Sequence[int]] = (4,)
    teams: ClassVar[int] = 2
    """Partners sit opposite each other."""
    ranking: ClassVar[Ranking] = BeloteRanking()

    target: int | None = 1001
    """The score that ends the match."""
    deals: int | None = None
    """The number of deals that ends the match, if the target has not. Passed deals do not count."""
    play_off_ties: bool = True
    """Whether sides that are level at the target play another deal, and do not share the win."""
    overtrump_partner: bool = False
    """Whether one must trump even when one's partner is winning the trick with a trump."""
    announcements: bool = False
    """Whether sequences and fours may be announced in the first trick."""
    belote_wins_when_capot: bool = True
    """Whether a side that has taken no trick can reach the target by its belote, and win."""

    def optional_actions(self) -> Iterable[type[Action]]:
        return [Announce] if self.announcements else []

    def check_options(self) -> None:
        super().check_options()
        require_known(self, PIQUET, copies=False)
        require_hands(self)
        require_all_dealt(self, later=3)
        if (self.teams or self.players) != 2:
            two = Message("belote.two_sides", "{game} needs two sides, the takers and the defence")
            raise InvalidOptionError(two.with_details(game=self.name))

    def pack(self) -> Iterable[Card]:
        return PIQUET

    def dealing(self) -> Dealing:
        return Dealing(5, packet=3)

    def begin(self, table: Table[BeloteDeal]) -> None:
        super().begin(table)
        table.note(turn_up=table.pile(TURN_UP)[0])

    def parse_action(self, text: str) -> Action:
        if isinstance(text, str):
            text = re.sub("carr(é|e\u0301)", "carre", text, flags=re.IGNORECASE)
        return super().parse_action(text)

    def close_bidding(self, table: Table[BeloteDeal]) -> None:
        for seat in self.seats_from(table.eldest):
            if seat == table.deal.taker:
                table.move_all(TURN_UP, HAND[seat])
            table.draw(STOCK, HAND[seat], 2 if seat == table.deal.taker else 3)
        super().close_bidding(table)

    def duties(self, state: State[BeloteDeal]) -> Iterable[Duty]:
        cards, trump = state.pile(TRICK), state.deal.trump
        if not cards:
            return self.duties_to_lead(state)
        place = self.winning_card(state, cards)
        led, best = cards[0].suit, cards[place]
        is_partners = (len(cards) - place) % 2 == 0
        is_free = is_partners and not (self.overtrump_partner and best.suit == trump)
        follow = trumping_duties(self, led, best, trump, must_trump=not is_free)
        return (*follow, *self.duties_if_void(state))

    def choices(self, state: State[BeloteDeal]) -> Iterable[Action]:
        if not self.announcements or state.phase != "play" or state.deal.tricks:
            return super().choices(state)
        _, left = announcements.split(state.deal.announced, state.player, state.hand)
        return (*super().choices(state), *dict.fromkeys(Announce(each.name) for each in left))

    def perform(self, table: Table[BeloteDeal], action: Action) -> None:
        seat = table.player
        if type(action) is Announce:
            return table.note(announced=(*table.deal.announced, Announcement(seat, action.name)))
        if isinstance(action, Play) and action.card in (pair := royal_pair(table.deal.trump)):
            if pair <= table.hand:
                table.note(belote=seat)
                table.announce("belote.belote", "{seat:seat} announces belote", seat=seat)
            elif table.deal.belote == seat:
                table.announce("belote.rebelote", "{seat:seat} announces rebelote", seat=seat)
        return super().perform(table, action)

    def clues(self, state: State[BeloteDeal], action: Action) -> Iterator[Lacks | Holds]:
        yield from super().clues(state, action)
        if isinstance(action, Play) and action.card in (pair := royal_pair(state.deal.trump)):
            yield (Holds if pair <= state.hand else Lacks)(state.player, pair - [action.card])

    def score(self, state: State[BeloteDeal]) -> Iterator[Points]:
        deal, taker = state.deal, state.deal.taker
        if taker is None:
            return
        defender = self.seats_from(taker)[1]
        takers, defence = self._winnings(state, taker), self._winnings(state, defender)
        lead = self._lead(state, taker)
        if lead > 0:
            yield from takers
        yield from defence
        if lead < 0:
            dedans = Message("points.dedans", "putting the takers dedans")
            yield Points(defender, total(takers), dedans)
        if deal.belote is not None:
            yield Points(deal.belote, BELOTE, Message("points.belote", "belote and rebelote"))
        if lead:
            held = Message("points.litige", "the points held over from a litige")
            yield Points(taker if lead > 0 else defender, deal.held_over, held)

    def take_trick(self, table: Table[BeloteDeal], trick: Trick) -> None:
        if table.deal.announced and len(table.deal.tricks) == 1:
            self._show_announcements(table, trick)
        super().take_trick(table, trick)
        if (
            table.ending
            and (taker := table.deal.taker) is not None
            and not self._lead(table, taker)
        ):
            table.announce(
                "belote.litige",
                "litige: the sides are level, so the takers' {points} points are held over",
                points=total(self._winnings(table, taker)),
            )

    def _show_announcements(self, table: Table[BeloteDeal], first: Trick) -> None:
        """The side with the best shows all its own. If the best two are equal, none counts."""
        deal, made = table.deal, []
        for seat, card in zip(first.seats, first.cards, strict=True):
            made += announcements.split(deal.announced, seat, table.hands[seat] + [card])[0]
        strengths = {each: announcements.strength(each, deal.trump) for each in made}
        best = {self.side_of(e.seat) for e in made if strengths[e] == max(strengths.values())}
        shown = tuple(each for each in made if best == {self.side_of(each.seat)})
        table.note(announced=shown)
        for each in shown:
            table.show(HAND[each.seat], each.cards - first.cards)
            details = {"seat": each.seat, "name": NAMES[each.name], "cards": each.cards}
            table.announce("belote.shows", "{seat:seat} shows {name}: {cards}", **details)
        if len(best) > 1:
            table.announce("belote.equal", "the best announcements are equal, so none counts")

    def match_end(self, state: State[BeloteDeal]) -> MatchEnd | None:
        if not self.belote_wins_when_capot and self._would_win_by_belote_alone(state):
            passed = sum(result.ending is Ending.REDEAL for result in state.results)
            if self.deals is None or state.deal_number + 1 - passed < self.deals:
                return None
        return super().match_end(state)

    def _would_win_by_belote_alone(self, state: State[BeloteDeal]) -> bool:
        if (seat := state.deal.belote) is None or self.target is None:
            return False
        is_capot, score = not state.deal.tricks_won(*self.side_of(seat)), state.scores[seat]
        return is_capot and score == max(state.scores) and score - BELOTE < self.target

    def next_deal(self, state: State[BeloteDeal]) -> NextDeal:
        held, taker = state.deal.held_over, state.deal.taker
        if taker is not None:
            held = 0 if self._lead(state, taker) else held + total(self._winnings(state, taker))
        return NextDeal(facts=type(state.deal)(held_over=held))

    def _winnings(self, state: State[BeloteDeal], seat: int) -> list[Points]:
        """What that seat's side has made in tricks and announcements."""
        deal, side = state.deal, self.side_of(seat)
        lines = [Points(seat, card_points(deal, side), Message("points.in_tricks", "cards won"))]
        if deal.tricks and deal.tricks_won(*side) == len(deal.tricks):
            lines.append(Points(seat, CAPOT, Message("points.capot", "a capot")))
        elif deal.tricks and deal.tricks[-1].winner in side:
            lines.append(Points(seat, LAST_TRICK, Message("points.dix_de_der", "the last trick")))
        for each in deal.announced:
            if each.seat in side and each.cards:
                lines.append(Points(seat, each.points, NAMES[each.name], cards=each.cards))
        return lines

    def _lead(self, state: State[BeloteDeal], taker: int) -> int:
        """How far the takers are ahead of the defence, belote included."""
        takers, defence = (
            total(self._winnings(state, seat)) + BELOTE * (state.deal.belote in self.side_of(seat))
            for seat in self.seats_from(taker)[:2]
        )
        return takers - defence

    def refusal(self, state: State[BeloteDeal], action: Action) -> Message | str | None:
        if not isinstance(action, Announce):
            return super().refusal(state, action)
        if state.phase != "play" or state.deal.tricks:
            return Message("belote.announce_when", "announce just before you play your first card")
        lacking = Message("belote.announce_what", "you do not have {name} left to announce")
        return lacking.with_details(name=NAMES[action.name])

    @overridable
    def adapter_ranges(self) -> dict[str, range]:
        return {
            "deal.tricks": range(len(self.deck) // self.players),
            "deal.announced": range(len(self.deck) // 3 if self.announcements else 0),
        }


def value(card: Card, trump: Suit | None) -> int:
    return (TRUMPS if card.suit == trump else PLAIN)[card.rank]


def card_points(deal: BeloteDeal, seats: Sequence[int]) -> int:
    won = (trick for trick in deal.tricks if trick.winner in seats)
    return sum(value(card, deal.trump) for trick in won for card in trick.cards)


def total(lines: Iterable[Points]) -> int:
    return sum(line.amount for line in lines)


@lru_cache(maxsize=8)
def royal_pair(trump: Suit | None) -> CardSet:
    return CardSet(card for card in PIQUET if card.suit == trump and card.rank in (QUEEN, KING))

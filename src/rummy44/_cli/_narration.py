"""Telling a match as an onlooker would: a line for each turn, and each thing said once."""

from collections.abc import Iterable, Sequence
from itertools import groupby, takewhile
from typing import NamedTuple

from rummy44._action import cards_named
from rummy44._cards import Card
from rummy44._cli._table import by_suit
from rummy44._cli._terminal import BOLD, Terminal
from rummy44._cli._voice import Voice
from rummy44._messages import Message
from rummy44._results import DealResult, Ending
from rummy44.actions import Ask, Draw, Flip, PickUp, Play, Take
from rummy44.engine import HAND, STOCK
from rummy44.engine._view import View
from rummy44.events import (
    Acted,
    Announced,
    DealEnded,
    DealStarted,
    Event,
    MatchEnded,
    Moved,
    Scored,
    Shuffled,
    as_sentence,
)
from rummy44.families import DISCARDS, MELDS, TRICK, TURN_UP
from rummy44.games._moosehead import LIMIT

# News that already says where some cards went.
_GATHERINGS = ("trick.won", "number.capture", "quatro.book")
_MOST_NAMED = 12


class _Clause(NamedTuple):
    subject: str  # Empty unless the clause starts with a player.
    rest: str


class Narrator:
    """Tells what `seat` sees: a seat's number, "spectator", or None for every card."""

    def __init__(self, terminal: Terminal, voice: Voice, seat: int | str | None) -> None:
        self._hides = seat is not None
        self._seat = seat if isinstance(seat, int) else None
        self._terminal = terminal
        self._voice = voice
        self._line: list[_Clause] = []
        self._actor: int | None = None
        self._is_lead = False

    def tell(self, events: Sequence[Event], before: View | None = None) -> None:
        """Tell a step. `before` is anyone's view of the position that it was made from."""
        trick = None if before is None else before.zones.get(TRICK.name)
        self._is_lead = trick is not None and not trick.size
        rest = [event.seen_by(self._seat) if self._hides else event for event in events]
        while rest:
            first, *rest = rest
            sequel = list(takewhile(lambda e: not isinstance(e, DealStarted | DealEnded), rest))
            rest = rest[len(sequel) :]
            if isinstance(first, DealStarted):
                self._deal(first, sequel)
            elif isinstance(first, DealEnded):
                self._result(first.result, sequel)
            elif isinstance(first, Acted):
                self._turn(first, sequel, ends_deal=bool(rest))

    def flush(self) -> None:
        """Finish the line that is being built."""
        sentences: list[str] = []
        for subject, clauses in groupby(self._line, key=lambda clause: clause.subject):
            parts = [self._repeated(c.rest, len(list(same))) for c, same in groupby(clauses)]
            sentences += [subject + self._voice.listing(parts, "and")] if subject else parts
        self._line, self._actor = [], None
        if sentences:
            self._terminal.wrap(" ".join(map(as_sentence, sentences)))

    def _repeated(self, text: str, times: int) -> str:
        repeated = Message("cli.repeated", "{text} ({times} times)", text=text, times=times)
        return text if times == 1 else self._voice.say(repeated)

    def _add(self, message: Message) -> None:
        text, details = self._voice.say(message), message.details
        if message.code.startswith(("event.moved", "event.shown")):
            self.flush()  # These are long, and need not be the player's doing.
        seat = details.get("who", details.get("seat"))
        name = self._voice.seat(seat) if isinstance(seat, int) else None
        starts = [f"{name}{link}" for link in (" : ", ": ", " ")] if name else []
        subject = next(filter(text.startswith, starts), "")
        self._line.append(_Clause(subject, text.removeprefix(subject)))

    def _deal(self, start: DealStarted, events: list[Event]) -> None:
        voice, number = self._voice, start.deal_number + 1
        self._terminal.heading(voice.say(Message("cli.deal", "Deal {number}", number=number)))
        self._add(Message("cli.deals", "{who:seat} deals", who=start.dealer))
        hands: dict[int, tuple[Card, ...] | None] = {}
        events = events[1:]  # The shuffle goes without saying.
        while events and isinstance(move := events[0], Moved):
            seat = _holder(move.destination)
            if seat is None or seat in hands or move.source != STOCK.name:
                break
            # A face-down stack has an order, which a sorted hand would belie.
            hands[seat], events = move.cards if move.visible_to != () else None, events[1:]
        self.flush()
        seen = sorted((seat, cards) for seat, cards in hands.items() if cards)
        self._terminal.rows((voice.label(seat), by_suit(cards)) for seat, cards in seen)
        self._consequences(events)
        self.flush()
        self._terminal.gap()

    def _turn(self, acted: Acted, events: list[Event], ends_deal: bool) -> None:
        # Each ask is worth a line of its own, and a flip is not.
        is_new_turn = acted.seat != self._actor or isinstance(acted.action, Ask)
        if is_new_turn and not isinstance(acted.action, Flip):
            self.flush()
        self._actor = acted.seat
        messages, told = self._action(acted, [e for e in events if isinstance(e, Moved)])
        for message in messages:
            self._add(message)
        events = [event for event in events if event not in told]
        scoring = [event for event in events if ends_deal and isinstance(event, Scored)]
        self._consequences([event for event in events if event not in scoring])
        if ends_deal or any(map(_ends_round, events)):
            self.flush()
            self._terminal.gap()
        for event in scoring:
            self._add(event.message)
            self.flush()

    def _action(self, acted: Acted, moves: list[Moved]) -> tuple[list[Message], list[Moved]]:
        """What the player did, and the card movements that need no telling after that."""
        who, action, first = acted.seat, acted.action, moves[:1]
        cards = moves[0].cards if moves else None
        if action is None:
            laid = [move for move in first if move.source == HAND[who] and not move.cards]
            if laid and acted.verb == "exchange":
                return [_exchanges(who, laid[0].count)], laid
            return [acted.message], laid
        named = cards_named(action)
        told = [move for move in moves if move.cards and set(move.cards) <= set(named)][:1]
        match action:
            case Draw() if cards:
                return [_draws(who, cards)], first
            case Draw():
                return [acted.message], first
            case Take() if cards:
                return [
                    Message("cli.takes", "{who:seat} takes {cards}", who=who, cards=cards)
                ], first
            case Flip() if cards:
                return [
                    Message("cli.flips", "{who:seat} flips {cards}", who=who, cards=cards)
                ], first
            case PickUp() if moves:
                return [_picks_up(who, moves)], moves
            case Ask() if told:
                return [acted.message, Message("cli.gets", "{who:seat} gets it", who=who)], told
            case Play(card) if told and told[0].destination == TRICK.name and self._is_lead:
                return [Message("cli.leads", "{who:seat} leads {card}", who=who, card=card)], told
        return [acted.message], told

    def _consequences(self, events: list[Event]) -> None:
        gathered = any(_is_news(event, _GATHERINGS) for event in events)
        shuffled = {event.zone for event in events if isinstance(event, Shuffled)}
        filled = {event.destination for event in events if isinstance(event, Moved)}
        named = [v for e in events if isinstance(e, Announced) for v in e.details.values()]
        for event in events:
            if isinstance(event, Moved):
                if event.cards and any(_lists(value, event.cards) for value in named):
                    continue  # The game has told of these cards in its own words.
                if event.destination in shuffled:
                    self._add(_shuffled_into(event))
                elif event.source == STOCK.name or not gathered:
                    self._add(_movement(event))
            elif not (isinstance(event, Shuffled) and event.zone in filled):
                self._add(event.message)

    def _result(self, result: DealResult, events: list[Event]) -> None:
        voice, terminal = self._voice, self._terminal
        if result.ending is Ending.TURN_LIMIT:
            self._add(Message("cli.turn_limit", "the deal stops at the turn limit"))
        elif result.ending is Ending.BLOCKED:
            self._add(Message("cli.blocked", "the deal is blocked"))
        if result.reached_max_deals:
            self._add(Message("cli.max_deals", "the match has reached its limit of deals"))
        self.flush()
        terminal.gap()
        number = result.deal_number + 1
        terminal.write(
            voice.say(Message("cli.scores", "Scores after deal {number}", number=number))
        )
        width = max(len(str(score)) for score in result.scores)
        terminal.rows(
            (voice.label(seat), f"{score:>{width}}" + (f"  ({total:+})" if total else ""))
            for seat, (score, total) in enumerate(zip(result.scores, result.totals, strict=True))
        )
        for event in events:  # The rest only gather the cards for the next deal.
            if isinstance(event, MatchEnded):
                terminal.gap()
                terminal.wrap(voice.sentence(event.message), BOLD)


def _is_news(event: Event, codes: Iterable[str]) -> bool:
    return isinstance(event, Announced) and event.code in codes


def _ends_round(event: Event) -> bool:
    if isinstance(event, Scored):
        points = event.points
        return points.code == "points.go" or (
            points.code == "points.count" and points.details["count"] == LIMIT
        )
    return _is_news(event, ["trick.won", "number.capture"])


def _lists(detail: object, cards: Sequence[Card]) -> bool:
    listed = detail if isinstance(detail, list) else [detail]
    return sorted(map(str, listed)) == sorted(map(str, cards))


def _holder(zone: str) -> int | None:
    """The seat whose hand this is, if it is a hand."""
    name, _, seat = zone.rpartition(" ")
    return int(seat) if name == HAND.name and seat.isdecimal() else None


def _movement(move: Moved) -> Message:
    cards, giver, taker = move.cards, _holder(move.source), _holder(move.destination)
    if move.source == STOCK.name and taker is not None:
        if cards:
            return _draws(taker, cards)
        return Message(
            "cli.draws_unseen", "{who:seat} draws {count:card|cards}", who=taker, count=move.count
        )
    if move.source == STOCK.name and move.destination in (DISCARDS.name, TURN_UP.name) and cards:
        return Message("cli.turned_up", "the dealer turns up {cards}", cards=cards)
    if giver is not None and move.destination == MELDS.name and cards:
        return Message("cli.lays_down", "{who:seat} lays down {cards}", who=giver, cards=cards)
    if giver is not None and move.destination == DISCARDS.name and cards and move.count == 1:
        return Message("action.discard", "{who:seat} discards {card}", who=giver, card=cards[0])
    return move.message


def _draws(who: int, cards: Sequence[Card]) -> Message:
    return Message("cli.draws", "{who:seat} draws {cards}", who=who, cards=cards)


def _exchanges(who: int, count: int) -> Message:
    return Message("cli.exchanges", "{who:seat} exchanges {count:card|cards}", who=who, count=count)


def _picks_up(who: int, moves: list[Moved]) -> Message:
    count = sum(move.count for move in moves)
    cards = sorted(card for move in moves for card in move.cards or ())
    if len(cards) == count <= _MOST_NAMED:
        return Message("cli.picks_up", "{who:seat} picks up {cards}", who=who, cards=cards)
    return Message(
        "cli.picks_up_many", "{who:seat} picks up {count:card|cards}", who=who, count=count
    )


def _shuffled_into(move: Moved) -> Message:
    return Message(
        "cli.shuffled_into",
        "{source:zone} is shuffled into {destination:zone}",
        source=move.source,
        destination=move.destination,
    )

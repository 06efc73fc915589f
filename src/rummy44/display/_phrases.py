"""Any game's events in a player's words: "draws 9D", not "9D goes from the stock to a hand"."""

from collections.abc import Iterable, Sequence

from rummy44 import Card, Message
from rummy44._action import cards_named
from rummy44._base.messages import split_zone
from rummy44.actions import Ask, Draw, Exchange, Flip, PickUp, Take
from rummy44.display._story import Story
from rummy44.display._zones import split_name, whole_of
from rummy44.engine import HAND, STOCK
from rummy44.events import Acted, Announced, DealStarted, Event, Moved, Scored, Shuffled, Turned

_MOST_NAMED = 12


def usual_words(story: Story) -> None:
    kinds = set(map(type, story.events))
    for move in story.moved(STOCK, HAND):
        story.tell(_draws(move), move)
    for event in story.events if Scored in kinds else ():
        if isinstance(event, Scored):
            story.tell(_scores(event), event)
    if Shuffled in kinds:
        _shuffles(story)
    if Turned in kinds:
        _places_turned_together(story)
    if Announced in kinds:
        _leave_out_cards_in_the_news(story)
    match story.events[0]:
        case Acted(action=None) as acted:
            _secret_action(story, acted)
        case Acted() as acted:
            _action(story, acted)
        case DealStarted() as start:
            _dealing(story, start)


def holder(zone: str) -> int | None:
    """The seat whose hand this is, if it is a hand."""
    name, owner = split_zone(zone)
    return owner if name == HAND.name else None


def _dealing(story: Story, start: DealStarted) -> None:
    story.tell(Message("story.deals", "{who:seat} deals", who=start.dealer))
    story.omit(*(event for event in story.events[1:2] if isinstance(event, Shuffled)))
    dealt: dict[int, list[Moved]] = {}
    turned_up = []
    for move in filter(story.is_told, story.moved(STOCK)):
        # The table shows what is dealt unseen. A stack has an order, which a list would belie.
        if not move.cards or move.visible_to == ():
            story.omit(move)
        elif (who := holder(move.destination)) is not None:
            dealt.setdefault(who, []).append(move)
        elif split_name(move.destination)[1] is None:
            turned_up.append(move)
    for who, moves in dealt.items():
        cards = sorted(_cards_in(moves))
        words = Message("story.dealt", "{who:seat} is dealt {cards}", who=who, cards=cards)
        _say_once(story, words, moves)
    words = Message("story.turned_up", "the dealer turns up {cards}", cards=_cards_in(turned_up))
    _say_once(story, words, turned_up)


def _places_turned_together(story: Story) -> None:
    together: dict[tuple[str, bool], list[Turned]] = {}
    for event in story.events:
        if isinstance(event, Turned) and whole_of(event.zone) != event.zone:
            together.setdefault((whole_of(event.zone), event.face_up), []).append(event)
    for (zone, face_up), turns in together.items():
        if len(turns) > 1:
            _say_once(story, Turned(zone, face_up, tuple(_cards_in(turns))).message, turns)


def _say_once(story: Story, words: Message, events: Sequence[Event]) -> None:
    story.omit(*events)
    for first in events[:1]:
        story.tell(words, first)


def _cards_in(events: Iterable[Moved | Turned]) -> list[Card]:
    return [card for event in events for card in event.cards or ()]


def _action(story: Story, acted: Acted) -> None:
    who, action, moves = acted.seat, acted.action, story.moved()
    assert action is not None
    implied = _of_cards(moves, cards_named(action))
    story.omit(*implied)
    cards = moves[0].cards if moves else None
    match action:
        case Draw() | Take() if moves and moves[0].destination == HAND[who]:
            story.omit(moves[0])
            if cards and moves[0].source == STOCK.name:
                story.tell(_draws(moves[0]))
            elif cards:
                story.tell(Message("story.takes", "{who:seat} takes {cards}", who=who, cards=cards))
        case Flip() if cards:
            story.tell(Message("story.flips", "{who:seat} flips {cards}", who=who, cards=cards))
            story.omit(moves[0])
        case PickUp() if taken := story.moved(destination=HAND[who]):
            story.tell(_picks_up(who, taken))
            story.omit(*taken)
        case Ask():
            story.closes = "turn"
            if implied:
                story.tell(Message("story.gets", "{who:seat} gets it", who=who), implied[0])


def _secret_action(story: Story, acted: Acted) -> None:
    who = acted.seat
    for move in story.moved()[:1]:
        if move.source == HAND[who] and not move.cards:
            story.omit(move)
            if acted.verb == Exchange.verb:
                story.tell(
                    Message(
                        "story.exchanges",
                        "{who:seat} exchanges {count:card|cards}",
                        who=who,
                        count=move.count,
                    )
                )


def _of_cards(moves: list[Moved], named: Iterable[Card]) -> list[Moved]:
    """The first movement of each of these cards, where no other card goes along."""
    left, found = list(named), []
    for move in moves:
        if (cards := move.cards) and all(cards.count(card) <= left.count(card) for card in cards):
            for card in cards:
                left.remove(card)
            found.append(move)
    return found


def _leave_out_cards_in_the_news(story: Story) -> None:
    details = [v for e in story.events if isinstance(e, Announced) for v in e.details.values()]
    lists = [sorted(map(str, v if isinstance(v, list) else [v])) for v in details]
    for move in story.moved() if lists else ():
        if move.cards and sorted(map(str, move.cards)) in lists:
            story.omit(move)


def _shuffles(story: Story) -> None:
    arrivals: dict[str, list[Moved]] = {}
    for event in story.events:
        if isinstance(event, Moved):
            arrivals.setdefault(event.destination, []).append(event)
        elif isinstance(event, Shuffled) and event.zone in arrivals:
            story.omit(event)
            for move in arrivals.pop(event.zone):
                words = Message(
                    "story.shuffled_into",
                    "{source:zone} is shuffled into {destination:zone}",
                    source=move.source,
                    destination=move.destination,
                )
                story.tell(words, move)


def _scores(scored: Scored) -> Message:
    points = scored.points
    if not points.cards:
        return scored.message
    reason = Message(
        "story.counted", "{reason}: {cards}", reason=points.reason, cards=tuple(points.cards)
    )
    return scored.message.with_details(reason=reason)


def _draws(move: Moved) -> Message:
    who = holder(move.destination)
    if move.cards:
        return Message("story.draws", "{who:seat} draws {cards}", who=who, cards=move.cards)
    return Message(
        "story.draws_unseen", "{who:seat} draws {count:card|cards}", who=who, count=move.count
    )


def _picks_up(who: int, moves: list[Moved]) -> Message:
    count = sum(move.count for move in moves)
    cards = sorted(_cards_in(moves))
    if len(cards) == count <= _MOST_NAMED:
        return Message("story.picks_up", "{who:seat} picks up {cards}", who=who, cards=cards)
    return Message(
        "story.picks_up_many", "{who:seat} picks up {count:card|cards}", who=who, count=count
    )
